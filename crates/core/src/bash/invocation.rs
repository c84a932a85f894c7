//! The programs that a script starts, through wrappers and variables.

use std::borrow::Cow;
use std::cell::LazyCell;

use super::values::Values;
use super::{Command, MAX_DEPTH, Script, Span, Word, wrappers};

#[derive(Debug)]
pub struct Invocation<'s, 'a> {
    pub command: &'s Command<'a>,
    /// The program and its arguments: all the command's words, or those that a wrapper runs.
    pub words: &'s [Word<'a>],
    /// The program as it is meant: unquoted, with a Windows path's backslashes, and a known variable filled in.
    pub program: Cow<'a, str>,
    /// The program's file name in lower case, without `.exe`.
    pub name: Cow<'a, str>,
    /// Whether a wrapper such as `env` or `xargs` runs it, which sees no functions.
    pub wrapped: bool,
}

impl<'s, 'a> Invocation<'s, 'a> {
    fn new(command: &'s Command<'a>, words: &'s [Word<'a>], wrapped: bool, program: Cow<'a, str>) -> Self {
        let name = match &program {
            Cow::Borrowed(program) => program_name(program),
            Cow::Owned(program) => Cow::Owned(program_name(program).into_owned()),
        };
        Self { command, words, program, name, wrapped }
    }

    pub fn arguments(&self) -> &'s [Word<'a>] {
        &self.words[1..]
    }

    pub fn span(&self) -> Span {
        self.words[0].start..self.words[self.words.len() - 1].end()
    }

    /// Whether the program is named without a folder, so that the shell looks it up.
    pub fn is_bare(&self) -> bool {
        !self.program.contains(['/', '\\'])
    }
}

fn program_name(program: &str) -> Cow<'_, str> {
    let file = &program[program.bytes().rposition(|byte| byte == b'/' || byte == b'\\').map_or(0, |at| at + 1)..];
    let stem = match file.split_at_checked(file.len().saturating_sub(4)) {
        Some((stem, extension)) if extension.eq_ignore_ascii_case(".exe") => stem,
        _ => file,
    };
    if stem.bytes().any(|byte| byte.is_ascii_uppercase()) { stem.to_ascii_lowercase().into() } else { stem.into() }
}

impl<'a> Script<'a> {
    /// Every program start in order, each wrapper followed by what it runs. `None` if wrappers nest too deep.
    pub fn invocations(&self) -> Option<Vec<Invocation<'_, 'a>>> {
        let (mut found, values) = (Vec::with_capacity(self.commands.len()), LazyCell::new(|| Values::of(self)));
        for command in self.commands.iter().filter(|command| !command.words.is_empty()) {
            unwrap(&mut found, command, &command.words, 0, &|word| values.program(word))?;
        }
        Some(found)
    }
}

fn unwrap<'s, 'a>(
    found: &mut Vec<Invocation<'s, 'a>>,
    command: &'s Command<'a>,
    words: &'s [Word<'a>],
    depth: usize,
    resolve: &dyn Fn(&Word<'a>) -> Cow<'a, str>,
) -> Option<()> {
    let call =
        Invocation::new(command, words, depth > 0, words[0].bare().map_or_else(|| resolve(&words[0]), Cow::Borrowed));
    let inner = wrappers::wrapped(&call.name, call.arguments());
    found.push(call);
    inner
        .into_iter()
        .try_for_each(|words| if depth < MAX_DEPTH { unwrap(found, command, words, depth + 1, resolve) } else { None })
}
