//! PowerShell to Bash.
//!
//! A script is compiled statement by statement. Each expression becomes a [`value::Value`] whose kind is known here
//! and whose content Bash computes. Any function returns `None` for what it does not list, and that ends the whole
//! translation.

mod arguments;
mod assignments;
mod cmdlets;
mod conditions;
mod expressions;
mod format;
mod functions;
mod heads;
mod items;
mod lexemes;
mod loops;
mod members;
mod names;
mod parser;
mod pipeline;
mod preludes;
mod programs;
mod regex;
mod statements;
mod strings;
mod syntax;
mod tree;
mod value;
mod variables;

pub(super) use cmdlets::CMDLETS;

use super::{Sequel, Translation};
use crate::arena::{Arena, List};
use crate::rewrite::emit::{self, Item, Machine, Residue, Word};
use variables::Variable;

const MAX_VARIABLE_USES: usize = 1000;

pub fn translate<'a>(machine: Machine<'a>, source: &'a str, sequel: Sequel) -> Option<Translation<'a>> {
    let (script, mut translator) = (parse(machine, source)?, Translator::new(machine, source));
    if translator.names.len() > MAX_VARIABLE_USES || names::clash(machine.arena, translator.names) {
        return None;
    }
    translator.errors.is_conditional = sequel == Sequel::Test;
    let statements = translator.script(script, sequel == Sequel::Nothing)?;
    // A function that is never called was meant for a later command.
    (translator.functions.is_empty() || translator.calls > 0).then_some(Translation {
        statements,
        changes_shell: translator.changes_shell,
        has_status: translator.errors.status_holds,
        is_own_work: translator.effects == 0 && translator.is_plain,
    })
}

/// A command such as `Test-Path` that stands where Bash wants a condition.
pub fn translate_condition<'a>(machine: Machine<'a>, source: &'a str) -> Option<&'a str> {
    let (script, mut translator) = (parse(machine, source)?, Translator::new(machine, source));
    match translator.captured_block(script)? {
        value::Value::Truth(conditions::Test::Command(test)) if translator.hoisted.is_empty() => Some(test),
        _ => None,
    }
}

fn parse<'a>(machine: Machine<'a>, source: &'a str) -> Option<tree::Block<'a>> {
    emit::can_carry(source).then(|| parser::parse(machine.arena, source))?
}

struct Translator<'a> {
    machine: Machine<'a>,
    arena: &'a Arena,
    source: &'a str,
    /// Every name that follows a `$`.
    names: &'a [&'a str],
    variables: List<'a, Variable<'a>>,
    /// Bash variables of our own that are in use.
    helpers: List<'a, &'a str>,
    /// Variables set inside blocks, each with the depth at which it was last set before.
    reassigned: List<'a, (&'a str, usize)>,
    /// Assignments without effects that must come before the statements in hand, the innermost last.
    hoisted: List<'a, &'a str>,
    /// The body of a here-document that must follow the statement.
    document: Option<&'a str>,
    /// How many blocks and substitutions enclose it, and how many of those are loops.
    depth: usize,
    loops: usize,
    innermost_loop: Option<loops::Loop>,
    in_string: bool,
    functions: &'a [&'a tree::Function<'a>],
    calls: usize,
    parts_used: usize,
    in_function: bool,
    /// Whether nothing is printed after the statement in hand, so that its last line needs no line break.
    is_last: bool,
    /// What the block in hand has printed so far.
    printed: Item<'a>,
    residue: Residue,
    files_read: List<'a, Word<'a>>,
    has_moved: bool,
    /// Counts what may have changed files.
    effects: usize,
    /// Counts whatever could make a file read differently the next time.
    changes: usize,
    changes_shell: bool,
    /// No text, and no name of an environment variable, that a rule could take for syntax has been passed on.
    is_plain: bool,
    errors: statements::Errors<'a>,
}

impl<'a> Translator<'a> {
    fn new(machine: Machine<'a>, source: &'a str) -> Self {
        let arena = machine.arena;
        Self {
            machine,
            arena,
            source,
            names: names::in_source(arena, source),
            variables: arena.list(4),
            helpers: arena.list(4),
            reassigned: arena.list(8),
            hoisted: arena.list(2),
            document: None,
            depth: 0,
            loops: 0,
            innermost_loop: None,
            in_string: false,
            functions: &[],
            calls: 0,
            parts_used: 0,
            in_function: false,
            is_last: false,
            printed: Item::Nothing,
            residue: Residue::None,
            files_read: arena.list(4),
            has_moved: false,
            effects: 0,
            changes: 0,
            changes_shell: false,
            is_plain: true,
            errors: statements::Errors::default(),
        }
    }

    /// Whether the script has a variable of this key anywhere.
    fn mentions(&self, key: &str) -> bool {
        self.names.iter().any(|written| {
            let letters = written.bytes().filter(|byte| *byte != b'_');
            written.len() >= key.len() && letters.map(|byte| byte.to_ascii_lowercase()).eq(key.bytes())
        })
    }

    /// The script's own text, on its way into the rewrite.
    fn carry(&mut self, text: &'a str) -> Word<'a> {
        self.is_plain = self.is_plain && emit::is_inert(text);
        Word::literal(text)
    }

    /// Notes something that may change files, which must not run after a failure that would have stopped PowerShell.
    fn act(&mut self) -> Option<()> {
        self.changes += 1;
        self.effects += 1;
        (!(self.errors.stop && self.errors.unchecked)).then_some(())
    }
}
