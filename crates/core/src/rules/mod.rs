//! One file a rule. Its doc comment is the user's documentation, and its examples are its tests.

/// Declares a rule, which runs where the `TRIGGERS` of its file are met. Its doc comment starts with one sentence that says what it finds.
macro_rules! rule {
    ($(#[doc = $doc:literal])+ $name:literal, $dialect:ident, $level:ident, $check:ident) => {
        $(#[doc = $doc])+
        pub const RULE: $crate::rules::Rule = $crate::rules::Rule {
            name: $name,
            dialect: $crate::check::Dialect::$dialect,
            level: $crate::check::Level::$level,
            doc: concat!($($doc, "\n"),+),
            triggers: TRIGGERS,
            check: $check,
        };
    };
}

/// Commands on which the rule of this file must fire, and commands that no rule may touch.
macro_rules! examples {
    ($($test:ident on $platform:ident { fires: [$($fires:expr),* $(,)?], clean: [$($clean:expr),* $(,)?] $(,)? })+) => {
        #[cfg(test)]
        mod tests {
            $(#[test]
            fn $test() {
                let platform = $crate::machine::Platform::$platform;
                $crate::rules::assert_examples(&super::RULE, platform, &[$($fires),*], &[$($clean),*]);
            })+
        }
    };
}

mod backslash_path;
mod cmd_builtin;
mod cmd_switch;
mod cmd_syntax;
mod cmd_variable;
mod comma_list;
mod context;
mod foreign_bash;
mod gate;
mod handoff;
mod msys_habit;
mod ps1_script;
mod ps_cmdlet;
mod ps_control;
mod ps_env;
mod ps_flag;
mod ps_quoting;
mod ps_syntax;
mod ps_variable;
mod sink;
mod typography;
mod variable_mend;
mod windows_only;

pub(crate) use context::{Context, Scope};
pub(crate) use gate::RuleSet;
use gate::Triggers;
pub(crate) use sink::Sink;

use crate::check::{Dialect, Level, UnknownRule};

pub struct Rule {
    pub name: &'static str,
    pub dialect: Dialect,
    /// What it does unless the user says otherwise.
    pub level: Level,
    doc: &'static str,
    triggers: Triggers,
    check: fn(&Context, &mut Sink),
}

pub const RULES: &[&Rule] = &[
    &handoff::RULE,
    &foreign_bash::RULE,
    &ps1_script::RULE,
    &ps_env::RULE,
    &ps_variable::RULE,
    &ps_cmdlet::RULE,
    &ps_flag::RULE,
    &ps_syntax::RULE,
    &ps_control::RULE,
    &ps_quoting::RULE,
    &comma_list::RULE,
    &cmd_variable::RULE,
    &cmd_builtin::RULE,
    &cmd_switch::RULE,
    &cmd_syntax::RULE,
    &backslash_path::RULE,
    &msys_habit::RULE,
    &windows_only::RULE,
    &typography::RULE,
];

pub fn named(name: &str) -> Result<&'static Rule, UnknownRule> {
    RULES.iter().copied().find(|rule| rule.name.eq_ignore_ascii_case(name)).ok_or_else(|| UnknownRule(name.to_owned()))
}

impl Rule {
    /// Its documentation, in Markdown.
    pub fn explanation(&self) -> String {
        self.doc.lines().flat_map(|line| [line.strip_prefix(' ').unwrap_or(line), "\n"]).collect()
    }

    pub fn summary(&self) -> &'static str {
        self.doc.lines().next().unwrap_or_default().trim()
    }
}

#[cfg(test)]
fn assert_examples(rule: &Rule, platform: crate::machine::Platform, fires: &[&str], clean: &[&str]) {
    let checker =
        || crate::check::Checker::new(crate::machine::Profile::assumed(platform), &Default::default()).unwrap();
    let mut wrong = Vec::new();
    for checker in [checker(), checker().without_gate()] {
        let is_found =
            |command: &&str| checker.check(command).is_some_and(|it| it.findings.iter().any(|it| it.rule == rule.name));
        wrong.extend(fires.iter().filter(|command| !is_found(command)).map(|command| format!("missed: {command}")));
        wrong
            .extend(clean.iter().filter_map(|command| Some(format!("{command}: {}", checker.check(command)?.message))));
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}
