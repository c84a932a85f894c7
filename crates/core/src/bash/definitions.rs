//! The names that a script defines for itself.

use std::borrow::Cow;

use rustc_hash::FxHashSet;

use super::{Invocation, Part, Script, Signs, Word, is_name};
use crate::arena::Arena;

/// Order is ignored: in a loop or a function, a later definition can precede an earlier use.
#[derive(Debug, Clone, Default)]
pub struct Definitions<'a> {
    variables: FxHashSet<Cow<'a, str>>,
    commands: FxHashSet<Cow<'a, str>>,
    /// It sources a file or changes `PATH`, so any command may exist.
    pub open_ended: bool,
    pub extended_globs: bool,
}

impl<'a> Definitions<'a> {
    pub fn of(script: &Script<'a>, invocations: &[Invocation<'_, 'a>]) -> Self {
        let mut found = Self::default();
        for name in script.functions {
            found.commands.insert(Cow::Borrowed(name));
        }
        script.loop_variables.iter().for_each(|name| found.add_variable(name));
        script
            .commands
            .iter()
            .flat_map(|command| command.assignments)
            .for_each(|word| found.add_named(script.arena, word));
        if script.signs.meet(const { Signs::of("=") }) && script.signs.meet(const { Signs::of("$") }) {
            script
                .words()
                .flat_map(|word| word.parts)
                .filter_map(defaulted_variable)
                .for_each(|name| found.add_variable(name));
        }
        for call in invocations {
            let arguments = call.arguments();
            match call.name {
                "declare" | "typeset" | "local" | "export" | "readonly" | "read" | "mapfile" | "readarray" | "let"
                | "getopts" => arguments.iter().for_each(|word| found.add_named(script.arena, word)),
                "env" | "sudo" => {
                    arguments.iter().filter_map(Word::assigned_name).for_each(|name| found.add_variable(name))
                }
                "printf" if arguments.len() > 1 && arguments[0].raw == "-v" => {
                    found.add_named(script.arena, &arguments[1])
                }
                "alias" => {
                    let names = arguments.iter().filter_map(|word| Some(word.text().split_once('=')?.0.to_owned()));
                    found.commands.extend(names.map(Cow::Owned));
                }
                "shopt" => found.extended_globs |= arguments.iter().any(|word| word.raw == "extglob"),
                "source" | "." => found.open_ended = true,
                _ => {}
            }
        }
        found.open_ended |= found.has_variable("PATH");
        found
    }

    fn add_named(&mut self, arena: &'a Arena, word: &Word<'a>) {
        let text = word.assigned_name().unwrap_or_else(|| arena.copy(&word.text()));
        self.add_variable(&text[..text.bytes().position(|byte| b"=+[".contains(&byte)).unwrap_or(text.len())]);
    }

    fn add_variable(&mut self, name: &'a str) {
        if is_name(name) {
            self.variables.insert(name.into());
        }
    }

    /// Copies the names, which may then outlive their script.
    pub fn absorb(&mut self, other: &Definitions) {
        self.variables.extend(other.variables.iter().map(|name| name.to_string().into()));
        self.commands.extend(other.commands.iter().map(|name| name.to_string().into()));
        self.open_ended |= other.open_ended;
        self.extended_globs |= other.extended_globs;
    }

    pub fn has_variable(&self, name: &str) -> bool {
        self.variables.contains(name)
    }

    pub fn has_commands(&self) -> bool {
        !self.commands.is_empty()
    }

    /// Whether it is one of the script's functions or aliases.
    pub fn has_command(&self, name: &str) -> bool {
        self.commands.contains(name)
    }
}

/// The variable that `${name:=value}` sets.
fn defaulted_variable<'a>(part: &Part<'a>) -> Option<&'a str> {
    let name = part.variable()?;
    part.raw.strip_prefix("${")?[name.len()..].trim_start_matches(':').starts_with('=').then_some(name)
}
