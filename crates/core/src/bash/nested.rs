//! The text that a script runs as further scripts.

use std::borrow::Cow;

use super::{Command, Invocation, Part, PartKind, Quoting, RedirectKind, Script, Span, Word};

/// Text that a script hands to `eval`, `trap`, backticks or another Bash.
#[derive(Debug)]
pub struct NestedScript<'a> {
    pub text: Cow<'a, str>,
    /// Where the text stands in the outer script.
    pub span: Span,
    /// Whether those bytes are the text itself, so that spans carry over.
    pub verbatim: bool,
    /// Whether `"` and `$` can be written there without the outer shell acting on them.
    pub takes_double_quotes: bool,
    /// Whether it runs in the same shell, so that its definitions stay.
    pub shares_shell: bool,
}

impl<'a> NestedScript<'a> {
    fn verbatim(text: &'a str, start: usize, takes_double_quotes: bool) -> Self {
        Self {
            text: text.into(),
            span: start..start + text.len(),
            verbatim: true,
            takes_double_quotes,
            shares_shell: false,
        }
    }

    fn derived(text: String, span: Span) -> Self {
        Self { text: text.into(), span, verbatim: false, takes_double_quotes: false, shares_shell: false }
    }
}

impl<'a> Script<'a> {
    pub fn nested_scripts(&self, invocations: &[Invocation<'_, 'a>]) -> Vec<NestedScript<'a>> {
        let backticks = self.words().flat_map(|word| &word.parts).filter(|part| part.kind == PartKind::Backticks);
        let mut found: Vec<_> = backticks.filter_map(backtick_script).collect();
        for (index, call) in invocations.iter().enumerate() {
            let arguments = call.arguments();
            found.extend(match &*call.name {
                "eval" => self.joined(arguments).map(|script| NestedScript { shares_shell: true, ..script }),
                "trap" => arguments
                    .iter()
                    .find(|word| !word.raw.starts_with('-'))
                    .and_then(|word| self.joined(std::slice::from_ref(word))),
                "env" => self.option_value(arguments, |option| option == "-S" || option == "--split-string"),
                "watch" => arguments
                    .last()
                    .filter(|word| word.raw.starts_with(['\'', '"']))
                    .and_then(|word| self.joined(std::slice::from_ref(word))),
                "flock" | "su" => self.option_value(arguments, |option| option == "-c"),
                "bash" | "sh" | "niu" => {
                    self.shell_input(call, index.checked_sub(1).map(|before| &invocations[before]))
                }
                _ => None,
            });
        }
        // A chain of wrappers may each claim the same text.
        found.dedup_by_key(|script| script.span.start);
        found
    }

    /// The script that a nested Bash gets by `-c` or on its standard input.
    fn shell_input(
        &self,
        call: &Invocation<'_, 'a>,
        previous: Option<&Invocation<'_, 'a>>,
    ) -> Option<NestedScript<'a>> {
        let arguments = call.arguments();
        let mut runs_string = false;
        for (index, word) in arguments.iter().enumerate() {
            if word.raw.starts_with(['-', '+']) {
                if !word.raw.starts_with("--") && word.raw.contains('n') {
                    return None;
                }
                runs_string |= !word.raw.starts_with("--") && word.raw.contains('c');
            } else if index == 0 || !arguments[index - 1].raw.ends_with(['o', 'O']) {
                return self.joined(&arguments[index..=index]).filter(|_| runs_string);
            }
        }
        let feeder = previous.filter(|previous| call.command.piped_in && !call.wrapped && previous.command.piped_out);
        match feeder.map(|feeder| (&*feeder.name, feeder)) {
            Some(("echo", feeder)) => self.joined(feeder.arguments()),
            Some(("cat", feeder)) => self.standard_input(feeder.command),
            _ => self.standard_input(call.command),
        }
    }

    fn standard_input(&self, command: &Command<'a>) -> Option<NestedScript<'a>> {
        command.redirects.iter().rev().find_map(|redirect| match redirect.kind {
            RedirectKind::HereString => self.joined(std::slice::from_ref(&redirect.target)),
            RedirectKind::HereDoc => {
                let heredoc = self.heredoc_of(redirect)?;
                let span = &heredoc.body;
                Some(NestedScript::verbatim(&self.source[span.clone()], span.start, heredoc.quoted))
            }
            _ => None,
        })
    }

    fn option_value(&self, arguments: &[Word<'a>], is_option: fn(&str) -> bool) -> Option<NestedScript<'a>> {
        self.joined(&arguments.windows(2).find(|pair| is_option(pair[0].raw))?[1..])
    }

    /// The words as one script. What the outer shell expands becomes an unknown value: it is checked out there.
    fn joined(&self, words: &[Word<'a>]) -> Option<NestedScript<'a>> {
        if let [word] = words
            && let [part] = word.parts.as_slice()
            && part.kind == PartKind::Text
        {
            return Some(NestedScript::verbatim(part.raw, part.start, part.quoting == Quoting::Single));
        }
        let mut text = String::new();
        for word in words {
            word.parts.iter().for_each(|part| text += if part.is_literal() { part.value() } else { "${1}" });
            text.push(' ');
        }
        let span = words.first()?.start..words.last()?.end();
        Some(NestedScript::derived(text, span))
    }
}

fn backtick_script<'a>(part: &Part<'a>) -> Option<NestedScript<'a>> {
    let inner = part.raw.get(1..)?.strip_suffix('`')?;
    let mut text = String::new();
    let mut characters = inner.chars().peekable();
    while let Some(character) = characters.next() {
        let is_escaped =
            |next: &char| matches!(next, '`' | '\\' | '$') || (*next == '"' && part.quoting == Quoting::Double);
        text.push(characters.next_if(|next| character == '\\' && is_escaped(next)).unwrap_or(character));
    }
    let start = part.start + 1;
    Some(if text == inner {
        NestedScript::verbatim(inner, start, false)
    } else {
        NestedScript::derived(text, start..part.end() - 1)
    })
}
