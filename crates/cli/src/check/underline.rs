//! A report for a person at a terminal.

use std::io::{self, Write};

use annotate_snippets::{AnnotationKind, Group, Renderer, Snippet};
use niubash_core::check::{Level, Report};

pub fn print(command: &str, report: &Report) -> io::Result<()> {
    writeln!(anstream::stdout(), "{}", render(&Renderer::styled(), command, report))
}

fn render(renderer: &Renderer, command: &str, report: &Report) -> String {
    let diagnostics = report.findings.iter().map(|finding| {
        let level = if finding.level == Level::Refuse {
            annotate_snippets::Level::ERROR
        } else {
            annotate_snippets::Level::WARNING
        };
        let underlined = Snippet::source(command).annotation(AnnotationKind::Primary.span(finding.span.clone()));
        // A limit concerns the whole command and has no span.
        let snippet = (!finding.span.is_empty()).then_some(underlined);
        let group = Group::with_title(level.primary_title(&finding.message).id(finding.rule)).elements(snippet);
        renderer.render(&[group])
    });
    let rewrite = report.rewrite.iter().map(|rewrite| format!("In Bash:\n{rewrite}"));
    diagnostics.chain(rewrite).collect::<Vec<_>>().join("\n\n")
}

#[cfg(test)]
mod tests {
    use niubash_core::check::{Checker, Settings};
    use niubash_core::machine::{Platform, Profile};

    use super::*;

    #[test]
    fn the_underline_allows_two_columns_for_a_chinese_character() {
        let command = "echo 你好 $env:PATH";
        let report = Checker::new(Profile::assumed(Platform::Windows), &Settings::default()).unwrap().check(command);
        let text = render(&Renderer::plain(), command, &report.unwrap());
        assert!(text.contains("1 | echo 你好 $env:PATH\n  |           ^^^^^^^^^"), "{text}");
    }
}
