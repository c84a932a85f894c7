//! The programs that a script starts, through wrappers and variables.

use std::borrow::Cow;
use std::collections::BTreeMap;

use super::{Command, MAX_DEPTH, Part, PartKind, Quoting, Script, Span, Word, wrappers};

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

/// The last literal value given to each variable.
type Values<'a> = BTreeMap<&'a str, String>;

/// Longer values are not followed, so that a value used many times costs little.
const MAX_VALUE_LENGTH: usize = 512;

impl<'s, 'a> Invocation<'s, 'a> {
    fn new(command: &'s Command<'a>, words: &'s [Word<'a>], wrapped: bool, values: &Values) -> Self {
        let program = meant_program(&words[0], values);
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

fn meant_program<'a>(word: &Word<'a>, values: &Values) -> Cow<'a, str> {
    if matches!(word.parts.as_slice(), [part] if part.kind == PartKind::Text) {
        return word.text();
    }
    let is_windows_path = word.raw.contains(":\\") || word.raw.starts_with(['.', '$', '%']);
    let mut program = String::new();
    for part in &word.parts {
        // `${c[@]}` starts with the array's first element.
        let variable = part.plain_variable().or_else(|| part.variable().filter(|_| part.raw.ends_with("[@]}")));
        match (part.kind, variable.and_then(|name| values.get(name))) {
            (_, Some(value)) if part.quoting == Quoting::Bare => program += value.split(' ').next().unwrap_or_default(),
            (_, Some(value)) => program += value,
            (PartKind::Escape, _) if part.raw == "\\\n" => {}
            (PartKind::Escape, _) if !is_windows_path || part.raw == "\\ " => program += &part.raw[1..],
            _ => program += looked_up(part).unwrap_or(part.raw),
        }
    }
    program.into()
}

/// The name in `$(which NAME)` or `$(command -v NAME)`.
fn looked_up<'a>(part: &Part<'a>) -> Option<&'a str> {
    let inner = match part.kind {
        PartKind::Substitution => part.raw.strip_prefix("$(")?.strip_suffix(')')?,
        PartKind::Backticks => part.raw.trim_matches('`'),
        _ => return None,
    };
    ["which ", "command -v ", "type -p ", "type -P "]
        .iter()
        .find_map(|lookup| inner.strip_prefix(lookup))?
        .split(' ')
        .next()
}

fn remember<'a>(values: &mut Values<'a>, word: &Word<'a>) {
    let Some(name) = word.assigned_name() else { return };
    let known = |part: &Part| part.is_literal() || part.kind == PartKind::Parameter || looked_up(part).is_some();
    if word.raw.len() > MAX_VALUE_LENGTH || !word.raw[name.len()..].starts_with('=') || !word.parts.iter().all(known) {
        values.remove(name);
        return;
    }
    let text = if word.parts.iter().all(Part::is_literal) { word.text() } else { meant_program(word, &Values::new()) };
    let value = text.get(name.len() + 1..).unwrap_or_default();
    let first_element = value.strip_prefix('(').and_then(|array| array.split_whitespace().next());
    values.insert(name, first_element.map_or(value, |element| element.trim_end_matches(')')).to_owned());
}

impl<'a> Script<'a> {
    /// Every program start in order, each wrapper followed by what it runs. `None` if wrappers nest too deep.
    pub fn invocations(&self) -> Option<Vec<Invocation<'_, 'a>>> {
        let (mut found, mut values) = (Vec::with_capacity(self.commands.len()), Values::new());
        for command in &self.commands {
            match command.words.first().map(|word| word.raw) {
                None => command.assignments.iter().for_each(|word| remember(&mut values, word)),
                Some("export" | "local" | "declare" | "readonly") => {
                    command.words.iter().for_each(|word| remember(&mut values, word));
                }
                Some(_) => {}
            }
            if !command.words.is_empty() {
                unwrap(&mut found, command, &command.words, 0, &values)?;
            }
        }
        Some(found)
    }
}

fn unwrap<'s, 'a>(
    found: &mut Vec<Invocation<'s, 'a>>,
    command: &'s Command<'a>,
    words: &'s [Word<'a>],
    depth: usize,
    values: &Values,
) -> Option<()> {
    let call = Invocation::new(command, words, depth > 0, values);
    let inner = wrappers::wrapped(&call.name, call.arguments());
    found.push(call);
    inner
        .into_iter()
        .try_for_each(|words| if depth < MAX_DEPTH { unwrap(found, command, words, depth + 1, values) } else { None })
}
