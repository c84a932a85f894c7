//! The programs that a script starts, through wrappers and variables.

use std::cell::OnceCell;

use super::values::Values;
use super::{Command, MAX_DEPTH, Script, Signs, Span, Word, wrappers};
use crate::arena::List;

#[derive(Debug)]
pub struct Invocation<'s, 'a> {
    pub command: &'s Command<'a>,
    /// The program and its arguments: all the command's words, or those that a wrapper runs.
    pub words: &'a [Word<'a>],
    /// The program as it is meant: unquoted, with a Windows path's backslashes, and a known variable filled in.
    pub program: &'a str,
    /// The program's file name in lower case, without `.exe`.
    pub name: &'a str,
    /// Whether a wrapper such as `env` or `xargs` runs it, which sees no functions.
    pub wrapped: bool,
    /// Those of the program, as it is written and as it is meant.
    pub signs: Signs,
    is_bare: bool,
}

impl<'a> Invocation<'_, 'a> {
    pub fn arguments(&self) -> &'a [Word<'a>] {
        &self.words[1..]
    }

    pub fn span(&self) -> Span {
        self.words[0].start..self.words[self.words.len() - 1].end()
    }

    /// Whether the program is named without a folder, so that the shell looks it up.
    pub fn is_bare(&self) -> bool {
        self.is_bare
    }
}

impl<'a> Script<'a> {
    /// Every program start in order, each wrapper followed by what it runs. `None` if wrappers nest too deep.
    pub fn invocations(&self) -> Option<&[Invocation<'_, 'a>]> {
        let (mut found, values) = (self.arena.list(self.commands.len()), OnceCell::new());
        for command in self.commands.iter().filter(|command| !command.words.is_empty()) {
            self.unwrap(&mut found, command, command.words, 0, &values)?;
        }
        Some(found.into_slice())
    }

    fn unwrap<'s>(
        &self,
        found: &mut List<'s, Invocation<'s, 'a>>,
        command: &'s Command<'a>,
        words: &'a [Word<'a>],
        depth: usize,
        values: &OnceCell<Values<'a>>,
    ) -> Option<()> {
        let (mut program, mut signs) = (words[0].raw, Signs::of(words[0].raw));
        if words[0].bare().is_none() {
            program = values.get_or_init(|| Values::of(self)).program(&words[0]);
            signs |= Signs::of(program);
        }
        let slash = signs.meet(const { Signs::of("/\\") }).then(|| program.rfind(['/', '\\'])).flatten();
        let file = &program[slash.map_or(0, |at| at + 1)..];
        let file = if signs.meet(const { Signs::of("A") }) { self.arena.lower(file) } else { file };
        let name = file.strip_suffix(".exe").unwrap_or(file);
        found.push(Invocation { command, words, program, name, wrapped: depth > 0, signs, is_bare: slash.is_none() });
        for inner in wrappers::wrapped(self.arena, name, &words[1..]).iter().filter(|inner| !inner.is_empty()) {
            (depth < MAX_DEPTH).then(|| self.unwrap(found, command, inner, depth + 1, values))??;
        }
        Some(())
    }
}
