//! The names that a script defines for itself.

use std::collections::BTreeSet;

use super::{Invocation, Part, Script, Word, is_name};

/// Order is ignored: in a loop or a function, a later definition can precede an earlier use.
#[derive(Debug, Clone, Default)]
pub struct Definitions {
    variables: BTreeSet<String>,
    commands: BTreeSet<String>,
    /// It sources a file or changes `PATH`, so any command may exist.
    pub open_ended: bool,
    pub extended_globs: bool,
}

impl Definitions {
    pub fn of(script: &Script, invocations: &[Invocation]) -> Self {
        let mut found = Self::default();
        found.commands.extend(script.functions.iter().map(|name| (*name).to_owned()));
        script.loop_variables.iter().for_each(|name| found.add_variable(name));
        script.commands.iter().flat_map(|command| &command.assignments).for_each(|word| found.add_named(word));
        if memchr::memchr(b'{', script.source.as_bytes()).is_some() {
            script
                .words()
                .flat_map(|word| &word.parts)
                .filter_map(defaulted_variable)
                .for_each(|name| found.add_variable(name));
        }
        for call in invocations {
            let arguments = call.arguments();
            match &*call.name {
                "declare" | "typeset" | "local" | "export" | "readonly" | "read" | "mapfile" | "readarray" | "let"
                | "getopts" => arguments.iter().for_each(|word| found.add_named(word)),
                "env" | "sudo" => {
                    arguments.iter().filter_map(Word::assigned_name).for_each(|name| found.add_variable(name))
                }
                "printf" if arguments.len() > 1 && arguments[0].raw == "-v" => found.add_named(&arguments[1]),
                "alias" => {
                    let names = arguments.iter().filter_map(|word| Some(word.text().split_once('=')?.0.to_owned()));
                    found.commands.extend(names);
                }
                "shopt" => found.extended_globs |= arguments.iter().any(|word| word.raw == "extglob"),
                "source" | "." => found.open_ended = true,
                _ => {}
            }
        }
        found.open_ended |= found.has_variable("PATH");
        found
    }

    fn add_named(&mut self, word: &Word) {
        self.add_variable(word.text().split(['=', '+', '[']).next().unwrap_or_default());
    }

    fn add_variable(&mut self, name: &str) {
        if is_name(name) && !self.variables.contains(name) {
            self.variables.insert(name.to_owned());
        }
    }

    pub fn absorb(&mut self, other: Self) {
        self.variables.extend(other.variables);
        self.commands.extend(other.commands);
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
