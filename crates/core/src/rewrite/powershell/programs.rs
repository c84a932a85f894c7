//! Programs: their arguments, their redirects and their input.

use super::Translator;
use super::tree::{Command, Node, Operand};
use super::value::Value;
use crate::arena::text;
use crate::rewrite::emit::{Item, Lines, Piece, Purpose, Residue, Status, Word, is_program_name};
use crate::search::{self, holds};
use crate::vocabulary::powershell as vocabulary;

impl<'a> Translator<'a> {
    pub(super) fn program(
        &mut self,
        name: Word<'a>,
        call: &Command<'a>,
        input: Option<Value<'a>>,
    ) -> Option<Value<'a>> {
        let (arena, operands) = (self.arena, &call.operands[1..]);
        let name = match name.constant(arena) {
            Some(text) if arena.lower(text).ends_with(".ps1") => return None,
            Some(text) if text.ends_with(['/', '\\']) => return None,
            Some(text) if text.contains(['/', '\\']) => self.machine.path(name, Purpose::Read)?,
            Some(text) if is_program_name(text) && !vocabulary::has_cmdlet_verb(text) => name,
            None if call.is_called => self.machine.path(name, Purpose::Read)?,
            _ => return None,
        };
        let name = Some(name.code(arena)).filter(|name| call.is_called || !name.as_bytes().contains(&b'='))?;
        // These count on a shell to expand wildcards, so whoever wrote one meant Bash.
        let expects_expansion =
            matches!(name, "grep" | "sed" | "awk" | "head" | "tail" | "wc" | "du" | "tar" | "chmod");
        let mut words = arena.list(call.operands.len() + 2);
        words.push(name);
        for (index, operand) in operands.iter().enumerate() {
            // `a\|b` and `my\ file` are Bash's escapes.
            if operand.written.ends_with('\\') && (operand.is_touched || index + 1 < operands.len()) {
                return None;
            }
            if operand.nodes.iter().all(|node| matches!(node, Node::Bare(_))) {
                words.push(self.bare_argument(operand, expects_expansion)?);
                continue;
            }
            let first = operand.nodes[0].bare().unwrap_or_default();
            if operand.is_list || (first.starts_with('-') && !first.starts_with("--")) {
                return None;
            }
            for item in self.operand(operand)?.items().iter().filter(|item| !matches!(item, Value::Null)) {
                words.push(self.argument(*item)?);
            }
        }
        let (mut errors_join, mut is_redirected) = (false, false);
        for redirect in call.redirects {
            // In PowerShell `2>&1` follows the output wherever that goes, whichever is written first.
            if matches!(redirect.operator, "2>&1" | "*>&1") {
                errors_join = true;
                continue;
            }
            let operator = redirect.operator.trim_start_matches(['1', '*']);
            errors_join |= redirect.operator.starts_with('*');
            is_redirected |= operator.starts_with('>');
            words.push(match operator {
                ">" | ">>" | "2>" | "2>>" if redirect.is_discarding() => text!(arena, "{operator}/dev/null"),
                ">" | ">>" | "2>" | "2>>" => {
                    let path = self.operand(redirect.target.as_ref()?)?;
                    text!(arena, "{operator} {}", self.exact_path(path, Purpose::Change).filter(Word::can_redirect)?)
                }
                _ => return None,
            });
        }
        self.act()?;
        self.errors.programs += 1;
        self.errors.has_exit_code = false;
        let command = arena.join(&words, " ");
        let command = input.map_or(Some(command), |input| self.fed(command, input))?;
        let command = if errors_join { text!(arena, "{command} 2>&1") } else { command };
        self.errors.last_program = command;
        let mut lines = Lines::command(command, if is_redirected { Item::Nothing } else { Item::Text })
            .with_status(Status::Program);
        if !is_redirected {
            (lines.residue, lines.open_end) = (Residue::CarriageReturns, true);
        }
        Some(Value::Lines(lines))
    }

    /// An argument without quotes or variables.
    fn bare_argument(&self, operand: &Operand<'a>, expects_expansion: bool) -> Option<&'a str> {
        let text = operand.written;
        let is_tight = !operand.is_list || !text.contains([' ', '\t', '\n']);
        // PowerShell cuts `-Da.b` at the dot, and has its own ideas about `~`.
        let is_cut = text.starts_with('-')
            && !text.starts_with("--")
            && (text.bytes().take_while(|byte| *byte != b':').any(|byte| byte == b'.') || text.ends_with(':'));
        let expands = (expects_expansion || !self.machine.is_windows()) && text.contains(['*', '?', '[']);
        match text {
            _ if !is_tight || is_cut || text.starts_with('~') => None,
            _ if !expands => Some(Word::literal(text).code(self.arena)),
            _ => {
                (expects_expansion && text.chars().all(|c| c.is_alphanumeric() || "*?_-./".contains(c))).then_some(text)
            }
        }
    }

    fn argument(&self, value: Value<'a>) -> Option<&'a str> {
        match value {
            Value::Lines(lines) if lines.array.is_some() && lines.item == Item::Text => lines.array_words(self.arena),
            // An unset variable is no argument at all.
            Value::Text(word @ Word::One(Piece::Parameter(name, _))) if word.may_be_unset() => {
                Some(text!(self.arena, "${{{name}:+{word}}}"))
            }
            Value::Optional(_, Value::Text(word @ Word::One(Piece::Parameter(name, _))))
                if !name.contains(['#', '%']) =>
            {
                Some(text!(self.arena, "${{{name}+{word}}}"))
            }
            Value::Optional(..) => None,
            value => Some(self.scalar(value)?.code(self.arena)),
        }
    }

    /// The word's text, if it is best given as a here-document.
    pub(super) fn fits_document(&self, word: &Word<'a>) -> Option<&'a str> {
        // On Windows niu doubles the backslashes of `C:\…` in a here-document, and loses track of quotes there.
        let is_possible = self.depth == 0 && self.document.is_none() && !holds(self.source, ":\\");
        word.constant(self.arena).filter(|body| is_possible && holds(body, "\n") && !holds(body, "\r"))
    }

    /// A command that is given a value on its standard input.
    pub(super) fn fed(&mut self, command: &str, input: Value<'a>) -> Option<&'a str> {
        if let Value::Text(word) = &input
            && let Some(body) = self.fits_document(word)
        {
            let end = ["EOF", "END", "END_OF_TEXT"]
                .into_iter()
                .find(|end| !search::places(body, end).any(|at| at == 0 || body[..at].ends_with('\n')))?;
            self.document = Some(self.arena.concat(&["\n", body, "\n", end, "\n"]));
            return Some(text!(self.arena, "{command} <<'{end}'"));
        }
        let source = match input {
            Value::Lines(lines) if lines.status == Status::Program => lines.render(self.machine, false)?,
            Value::Text(word) => word.printed(self.arena),
            Value::Whole(lines) if lines.is_from_file() => {
                text!(self.arena, "{{ {}; echo; }}", lines.unmarked(self.machine)?)
            }
            value => {
                let lines = self.shown(value).filter(|lines| matches!(lines.item, Item::Text | Item::Number))?;
                lines.cleaned(self.machine)?.render(self.machine, true)?
            }
        };
        Some(text!(self.arena, "{source} | {command}"))
    }
}
