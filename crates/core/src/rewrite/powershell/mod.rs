//! PowerShell to Bash. The only place that names the PowerShell parser.
//!
//! A script is compiled statement by statement. Each expression becomes a [`value::Value`] whose kind is known here
//! and whose content Bash computes. Any function returns `None` for what it does not list, and that ends the whole
//! translation.

mod arguments;
mod assignments;
mod cmdlets;
mod conditions;
mod expressions;
mod functions;
mod heads;
mod items;
mod lexemes;
mod loops;
mod members;
mod pipeline;
mod preludes;
mod programs;
mod regex;
mod statements;
mod strings;
mod syntax;
mod tokens;
mod value;
mod variables;

pub(super) use cmdlets::CMDLETS;

use super::{Sequel, Translation};
use crate::machine::Profile;
use crate::rewrite::emit::{self, Item, Machine, Residue, Word};
use variables::Variable;

const MAX_VARIABLE_USES: usize = 1000;

pub fn translate(source: &str, profile: &Profile, sequel: Sequel) -> Option<Translation> {
    if !emit::can_carry(source) {
        return None;
    }
    let script = tokens::parse(source)?;
    let mut translator = Translator::new(Machine(profile), source);
    if translator.names.len() > MAX_VARIABLE_USES || syntax::has_clash(&translator.names) {
        return None;
    }
    translator.errors.is_conditional = sequel == Sequel::Test;
    let statements = translator.script(syntax::statements(&script), sequel == Sequel::Nothing)?;
    // A function that is never called was meant for a later command.
    (translator.functions.is_empty() || translator.calls > 0).then_some(Translation {
        statements,
        changes_shell: translator.changes_shell,
        has_status: translator.errors.status_holds,
    })
}

/// A command such as `Test-Path` that stands where Bash wants a condition.
pub fn translate_condition(source: &str, profile: &Profile) -> Option<String> {
    let script = tokens::parse(Some(source).filter(|source| emit::can_carry(source))?)?;
    let mut translator = Translator::new(Machine(profile), source);
    match translator.captured(syntax::statements(&script))? {
        value::Value::Truth(conditions::Test::Command(test)) if translator.hoisted.is_empty() => Some(test),
        _ => None,
    }
}

struct Translator<'a> {
    machine: Machine<'a>,
    source: &'a str,
    /// Every name that follows a `$`.
    names: Vec<&'a str>,
    variables: Vec<Variable>,
    /// Bash variables of our own that are in use.
    helpers: Vec<String>,
    /// Variables set inside blocks, each with the depth at which it was last set before.
    reassigned: Vec<(String, usize)>,
    /// Assignments without effects that must come before the statement in hand.
    hoisted: Vec<String>,
    /// The body of a here-document that must follow it.
    document: Option<String>,
    /// How many blocks and substitutions enclose it, and how many of those are loops.
    depth: usize,
    loops: usize,
    innermost_loop: Option<loops::Loop>,
    in_string: bool,
    functions: Vec<std::rc::Rc<functions::Function>>,
    calls: usize,
    in_function: bool,
    /// Whether nothing is printed after the statement in hand, so that its last line needs no line break.
    is_last: bool,
    /// What the block in hand has printed so far.
    printed: Item,
    residue: Residue,
    files_read: Vec<Word>,
    has_moved: bool,
    /// Counts what may have changed files.
    effects: usize,
    /// Counts whatever could make a file read differently the next time.
    changes: usize,
    changes_shell: bool,
    errors: statements::Errors,
}

impl<'a> Translator<'a> {
    fn new(machine: Machine<'a>, source: &'a str) -> Self {
        Self {
            machine,
            source,
            names: syntax::variable_names(source),
            variables: Vec::new(),
            helpers: Vec::new(),
            reassigned: Vec::new(),
            hoisted: Vec::new(),
            document: None,
            depth: 0,
            loops: 0,
            innermost_loop: None,
            in_string: false,
            functions: Vec::new(),
            calls: 0,
            in_function: false,
            is_last: false,
            printed: Item::Nothing,
            residue: Residue::None,
            files_read: Vec::new(),
            has_moved: false,
            effects: 0,
            changes: 0,
            changes_shell: false,
            errors: statements::Errors::default(),
        }
    }

    /// Whether the script has a variable of this name anywhere.
    fn mentions(&self, name: &str) -> bool {
        self.names.iter().any(|written| {
            written.eq_ignore_ascii_case(name) || (written.contains('_') && syntax::key(written) == name)
        })
    }

    /// Notes something that may change files, which must not run after a failure that would have stopped PowerShell.
    fn act(&mut self) -> Option<()> {
        self.changes += 1;
        self.effects += 1;
        (!(self.errors.stop && self.errors.unchecked)).then_some(())
    }
}
