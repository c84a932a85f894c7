//! Programs: their arguments, their redirects and their input.

use super::Translator;
use super::arguments::{Operand, Redirect, bare};
use super::pipeline::is_discarding;
use super::value::Value;
use crate::rewrite::emit::{Item, Lines, Piece, Purpose, Residue, Status, Word, is_program_name};
use crate::vocabulary::powershell as vocabulary;

impl Translator<'_> {
    pub(super) fn program(
        &mut self,
        name: Word,
        is_called: bool,
        operands: &[Operand],
        redirects: &[Redirect],
        input: Option<Value>,
    ) -> Option<Value> {
        let written = name.constant();
        let name = match &written {
            Some(text) if text.contains(['/', '\\']) => self.machine.path(name, Purpose::Read)?,
            Some(text) if is_program_name(text) && !vocabulary::has_cmdlet_verb(text) => name,
            None if is_called => self.machine.path(name, Purpose::Read)?,
            _ => return None,
        };
        let mut command = name.to_string();
        if written.is_some_and(|text| text.to_ascii_lowercase().ends_with(".ps1"))
            || (command.contains('=') && !is_called)
        {
            return None;
        }
        // These count on a shell to expand wildcards, so whoever wrote one meant Bash.
        let expects_expansion =
            matches!(&*command, "grep" | "sed" | "awk" | "head" | "tail" | "wc" | "du" | "tar" | "chmod");
        for (index, operand) in operands.iter().enumerate() {
            // `a\|b` and `my\ file` are Bash's escapes.
            let last = operand.0.last()?;
            let is_spaced = self.source.as_bytes().get(last.span.end).is_none_or(u8::is_ascii_whitespace);
            if bare(last).is_some_and(|text| text.ends_with('\\')) && !(is_spaced && index + 1 == operands.len()) {
                return None;
            }
            command += &self.program_arguments(operand, expects_expansion)?;
        }
        let (mut errors_join, mut is_redirected) = (false, false);
        for redirect in redirects {
            // In PowerShell `2>&1` follows the output wherever that goes, whichever is written first.
            if matches!(redirect.operator, "2>&1" | "*>&1") {
                errors_join = true;
                continue;
            }
            let operator = redirect.operator.trim_start_matches(['1', '*']);
            errors_join |= redirect.operator.starts_with('*');
            is_redirected |= operator.starts_with('>');
            command += &match operator {
                ">" | ">>" | "2>" | "2>>" if is_discarding(redirect) => format!(" {operator}/dev/null"),
                ">" | ">>" | "2>" | "2>>" => {
                    let path = self.operand(redirect.target.as_ref()?)?;
                    format!(" {operator} {}", self.exact_path(path, Purpose::Change).filter(Word::can_redirect)?)
                }
                _ => return None,
            };
        }
        self.act()?;
        self.errors.programs += 1;
        self.errors.exit_code = None;
        let ending = if errors_join { " 2>&1" } else { "" };
        let command = match input {
            Some(input) => self.fed(&command, input)? + ending,
            None => command + ending,
        };
        self.errors.last_program.clone_from(&command);
        let mut lines = Lines::command(command, if is_redirected { Item::Nothing } else { Item::Text })
            .with_status(Status::Program);
        if !is_redirected {
            (lines.residue, lines.open_end) = (Residue::CarriageReturns, true);
        }
        Some(Value::Lines(lines))
    }

    /// The words for one argument of a program, each after a space.
    fn program_arguments(&mut self, operand: &Operand, expects_expansion: bool) -> Option<String> {
        let nodes = operand.0;
        let is_bare = nodes.iter().all(|node| bare(node).is_some());
        let first = bare(&nodes[0]).unwrap_or_default();
        if is_bare {
            let text: String = nodes.iter().filter_map(bare).collect();
            let is_tight = nodes.last()?.span.end - nodes[0].span.start == text.len();
            // PowerShell cuts `-Da.b` at the dot, and has its own ideas about `~`.
            let is_cut = text.starts_with('-')
                && !text.starts_with("--")
                && (text.split(':').next()?.contains('.') || text.ends_with(':'));
            let expands = (expects_expansion || !self.machine.is_windows()) && text.contains(['*', '?', '[']);
            return match text {
                _ if !is_tight || is_cut || text.starts_with('~') => None,
                _ if expands && !expects_expansion => None,
                _ if expands => {
                    text.chars().all(|c| c.is_alphanumeric() || "*?_-./".contains(c)).then(|| format!(" {text}"))
                }
                _ => Some(format!(" {}", Word::literal(text))),
            };
        }
        if operand.is_list() || (first.starts_with('-') && !first.starts_with("--")) {
            return None;
        }
        let items = self.operand(operand)?.into_items().into_iter().map(|item| match item {
            Value::Null => Some(String::new()),
            Value::Lines(lines) if lines.array.is_some() && lines.item == Item::Text => {
                Some(format!(" {}", lines.array_words()?))
            }
            // An unset variable is no argument at all.
            Value::Text(word) if word.may_be_unset() => {
                let [Piece::Parameter(name, _)] = &word.pieces[..] else { return None };
                Some(format!(" ${{{name}:+{word}}}"))
            }
            Value::Optional(_, value) => match &*value {
                Value::Text(word)
                    if let [Piece::Parameter(name, _)] = &word.pieces[..]
                        && !name.contains(['#', '%']) =>
                {
                    Some(format!(" ${{{name}+{word}}}"))
                }
                _ => None,
            },
            item => Some(format!(" {}", self.scalar(item)?)),
        });
        items.collect()
    }

    /// The word's text, if it is best given as a here-document.
    pub(super) fn fits_document(&self, word: &Word) -> Option<String> {
        // On Windows niu doubles the backslashes of `C:\…` in a here-document, and loses track of quotes there.
        let is_possible = self.depth == 0 && self.document.is_none() && !self.source.contains(":\\");
        word.constant().filter(|body| is_possible && body.contains('\n') && !body.contains('\r'))
    }

    /// A command that is given a value on its standard input.
    pub(super) fn fed(&mut self, command: &str, input: Value) -> Option<String> {
        if let Value::Text(word) = &input
            && let Some(body) = self.fits_document(word)
        {
            let end = ["EOF", "END", "END_OF_TEXT"]
                .into_iter()
                .find(|end| !body.lines().any(|line| line.starts_with(end)))?;
            self.document = Some(format!("\n{body}\n{end}\n"));
            return Some(format!("{command} <<'{end}'"));
        }
        let source = match input {
            Value::Lines(lines) if lines.status == Status::Program => lines.render(self.machine, false)?,
            Value::Text(word) => word.printed(),
            Value::Whole(lines) if lines.is_from_file() => format!("{{ {}; echo; }}", lines.unmarked(self.machine)?),
            value => {
                let lines = self.shown(value).filter(|lines| matches!(lines.item, Item::Text | Item::Number))?;
                lines.cleaned(self.machine)?.render(self.machine, true)?
            }
        };
        Some(format!("{source} | {command}"))
    }
}
