//! CMD to Bash: lists, pipelines, `if` and `for` here, and single commands in `commands`.

mod commands;
mod control;
mod files;
mod scan;

pub(super) use commands::COMMANDS;

use super::emit::{self, Machine};
use super::{Sequel, Translation};
use crate::arena::{Arena, text};
use crate::search;

const MAX_DEPTH: usize = 8;

pub fn translate<'a>(machine: Machine<'a>, source: &'a str, sequel: Sequel) -> Option<Translation<'a>> {
    if !emit::can_carry(source) {
        return None;
    }
    let mut translator = Translator::new(machine, source, sequel == Sequel::Nothing);
    let mut statements = Vec::new();
    while translator.skip_blank_lines() {
        translator.set_on_line.clear();
        translator.commands = 0;
        statements.push(translator.list()?);
        if !translator.rest.is_empty() && !translator.rest.starts_with('\n') {
            return None;
        }
    }
    statements.retain(|statement| *statement != NOTHING);
    let changes_shell = translator.changes_shell;
    (!statements.is_empty()).then_some(Translation {
        statements: machine.arena.slice(&statements),
        changes_shell,
        has_status: true,
        is_own_work: false,
    })
}

/// The translation of a command that has nothing to do under Niubash.
const NOTHING: &str = ":";

struct Translator<'a> {
    machine: Machine<'a>,
    arena: &'a Arena,
    rest: &'a str,
    /// No command follows the source that could count on what a batch file leaves in the environment.
    is_last: bool,
    /// How many `if`, `for` and parentheses enclose the command in hand, and how many of those are parentheses.
    depth: usize,
    groups: usize,
    /// How many commands of this line have begun.
    commands: usize,
    loop_variables: Vec<char>,
    /// Variables that earlier commands set, as they spelled them.
    variables: Vec<&'a str>,
    /// CMD expands a whole line before it runs any of it, so these would still have their old values.
    set_on_line: Vec<&'a str>,
    changes_shell: bool,
}

impl<'a> Translator<'a> {
    fn new(machine: Machine<'a>, rest: &'a str, is_last: bool) -> Self {
        let (loop_variables, variables, set_on_line) = Default::default();
        Self {
            machine,
            arena: machine.arena,
            rest,
            is_last,
            depth: 0,
            groups: 0,
            commands: 0,
            loop_variables,
            variables,
            set_on_line,
            changes_shell: false,
        }
    }

    fn skip_blank_lines(&mut self) -> bool {
        self.rest = self.rest.trim_start_matches([' ', '\t', '\n']);
        !self.rest.is_empty()
    }

    /// A variable's name as an earlier command spelled it.
    fn known_variable(&self, name: &str) -> Option<&'a str> {
        self.variables.iter().copied().find(|known| known.eq_ignore_ascii_case(name))
    }

    /// Takes an operator, if it comes next.
    fn eat(&mut self, operator: &str) -> bool {
        self.rest = self.rest.trim_start_matches([' ', '\t']);
        self.rest.strip_prefix(operator).map(|rest| self.rest = rest).is_some()
    }

    /// Takes a word in any case, if it comes next.
    fn eat_word(&mut self, word: &str) -> bool {
        self.rest = self.rest.trim_start_matches([' ', '\t']);
        let rest = crate::vocabulary::strip_prefix_ignoring_case(self.rest, word);
        rest.filter(|rest| rest.is_empty() || rest.starts_with([' ', '\t', '(', '\n']))
            .map(|rest| self.rest = rest)
            .is_some()
    }

    /// Commands joined by `&`, `&&` and `||`, up to the end of the line.
    fn list(&mut self) -> Option<&'a str> {
        let mut list = vec![self.pipeline()?];
        let mut after_or = false;
        loop {
            let operator = if self.eat("&&") {
                // In CMD `a || b && c` is `a || (b && c)`.
                (!after_or).then_some(" && ")?
            } else if self.eat("||") {
                " || "
            } else if self.eat("&") {
                "; "
            } else {
                return Some(self.arena.concat(&list));
            };
            after_or = operator == " || ";
            let next = self.pipeline()?;
            list.push(operator);
            list.push(if after_or && search::holds(next, " && ") { text!(self.arena, "{{ {next}; }}") } else { next });
        }
    }

    fn pipeline(&mut self) -> Option<&'a str> {
        let mut stages = vec![self.command(false)?];
        while !self.rest.trim_start_matches([' ', '\t']).starts_with("||") && self.eat("|") {
            stages.push(self.command(true)?);
        }
        Some(self.arena.join(&stages, " | "))
    }

    fn command(&mut self, is_piped: bool) -> Option<&'a str> {
        self.eat("@");
        self.commands += 1;
        if self.eat_word("rem") || self.eat("::") {
            self.rest = &self.rest[self.rest.find('\n').unwrap_or(self.rest.len())..];
            return Some(NOTHING);
        }
        let compound = if self.eat("(") {
            Self::group
        } else if self.eat_word("if") {
            Self::conditional
        } else if self.eat_word("for") {
            Self::for_loop
        } else {
            return self.simple_command(is_piped);
        };
        self.depth += 1;
        let command = (self.depth <= MAX_DEPTH && !is_piped).then(|| compound(self))?;
        self.depth -= 1;
        command
    }
}
