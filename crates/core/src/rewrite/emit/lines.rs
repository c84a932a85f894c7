//! A stream of objects, as a Bash pipeline that prints one line for each.

use super::{Content, Machine, Number, Word, hush};
use crate::arena::{Arena, text};

/// What each line stands for.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Item<'a> {
    /// There are no lines.
    Nothing,
    Text,
    Number,
    /// A file or folder, by its full path.
    Entry,
    /// A hit of `Select-String`: `NUMBER:LINE` in this one file, or else `FULL_PATH:NUMBER:LINE`.
    Match(Option<&'a Word<'a>>),
    /// A row of a table, which can be shown and counted.
    Row,
    /// Output that can only be shown: lines are not objects, or the command must stay in this shell.
    Display,
}

impl Item<'_> {
    /// The kind of a stream that has both.
    pub fn and(self, other: Self) -> Self {
        match (self, other) {
            (Self::Nothing, item) | (item, Self::Nothing) => item,
            (one, other) if one == other => one,
            (Self::Text | Self::Number, Self::Text | Self::Number) => Self::Text,
            _ => Self::Display,
        }
    }
}

/// What Windows files and programs put in their lines, and PowerShell takes out. Showing them does no harm.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Residue {
    None,
    CarriageReturns,
    AlsoByteOrderMark,
}

/// What a command's exit status tells.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    Unknown,
    /// Whether PowerShell's would have succeeded, so `&&` and `||` may follow.
    Success,
    /// It is also `$LASTEXITCODE`: the output is a program's own, untouched.
    Program,
}

#[derive(Debug, Clone, Copy)]
enum Source<'a> {
    File(Word<'a>),
    Array(&'a str),
    Command(&'a str),
}

#[derive(Debug, Clone, Copy)]
pub struct Lines<'a> {
    source: Source<'a>,
    /// Lines to drop and then to keep, held back so that several cuts become one command.
    skip: u32,
    take: Option<u32>,
    pub item: Item<'a>,
    pub residue: Residue,
    /// The last line may lack its line break.
    pub open_end: bool,
    pub at_most_one: bool,
    pub quiet: bool,
    pub status: Status,
    /// These are a file's lines, so a script that asks for their `Length` means how many they are.
    pub is_file_text: bool,
    /// It is a loop that does more than print, and PowerShell would stop it once it had enough lines.
    pub has_effects: bool,
    /// A Bash array with the same lines.
    pub array: Option<&'a str>,
}

impl<'a> Lines<'a> {
    pub fn command(command: &'a str, item: Item<'a>) -> Self {
        Self {
            source: Source::Command(command),
            skip: 0,
            take: None,
            item,
            residue: Residue::None,
            open_end: false,
            at_most_one: false,
            quiet: false,
            status: Status::Unknown,
            is_file_text: false,
            has_effects: false,
            array: None,
        }
    }

    /// A command that prints nothing and fails when PowerShell's would.
    pub fn action(command: &'a str) -> Self {
        Self::command(command, Item::Nothing).with_status(Status::Success)
    }

    pub fn file(path: Word<'a>) -> Self {
        let lines = Self::command("", Item::Text).raw().with_status(Status::Success);
        Self { source: Source::File(path), open_end: true, is_file_text: true, ..lines }
    }

    pub fn of_array(name: &'a str, item: Item<'a>) -> Self {
        Self { source: Source::Array(name), array: Some(name), ..Self::command("", item) }
    }

    pub fn with(mut self, item: Item<'a>) -> Self {
        self.item = item;
        self
    }

    pub fn with_status(mut self, status: Status) -> Self {
        self.status = status;
        self
    }

    /// Marks the lines as being as they stand in their files.
    pub fn raw(mut self) -> Self {
        self.residue = Residue::AlsoByteOrderMark;
        self
    }

    pub fn single(mut self) -> Self {
        self.at_most_one = true;
        self
    }

    /// Whether each line is one object.
    pub fn is_countable(&self) -> bool {
        !matches!(self.item, Item::Display | Item::Nothing)
    }

    /// The bytes of its command so far.
    pub fn size(&self) -> usize {
        if let Source::Command(command) = &self.source { command.len() } else { 0 }
    }

    pub fn is_from_file(&self) -> bool {
        matches!(self.source, Source::File(_))
    }

    /// How many of the file's lines come before these.
    pub fn position_in_file(&self) -> Option<i64> {
        self.is_from_file().then_some(self.skip.into())
    }

    /// The lines of an array, or of a slice of one, as words.
    pub fn array_words(&self, arena: &'a Arena) -> Option<&'a str> {
        Some(match (self.source, self.skip, self.take) {
            (Source::Array(name), skip, Some(take)) => text!(arena, "\"${{{name}[@]:{skip}:{take}}}\""),
            (Source::Array(name), skip @ 1.., None) => text!(arena, "\"${{{name}[@]:{skip}}}\""),
            (Source::Array(name), ..) => text!(arena, "\"${{{name}[@]}}\""),
            _ => text!(arena, "\"${{{}[@]}}\"", self.array?),
        })
    }

    /// Drops `skip` lines and keeps the next `take`.
    pub fn window(mut self, skip: i64, take: Option<i64>) -> Option<Self> {
        let (skip, take) = (u32::try_from(skip).ok()?, take.map(u32::try_from).transpose().ok()?);
        if take.is_some_and(|take| take == 0 || self.has_effects)
            || self.take.is_some_and(|kept| kept <= skip)
            || !self.is_countable()
        {
            return None;
        }
        let left = self.take.map(|kept| kept - skip);
        self.take = take.into_iter().chain(left).min();
        self.skip = self.skip.checked_add(skip).filter(|skip| skip.checked_add(self.take.unwrap_or(1)).is_some())?;
        self.at_most_one |= self.take == Some(1);
        self.array = None;
        self.status = if self.is_from_file() { self.status } else { Status::Unknown };
        if self.skip > 0 && self.residue == Residue::AlsoByteOrderMark {
            self.residue = Residue::CarriageReturns;
        }
        Some(self)
    }

    pub fn first(self, machine: Machine<'a>, count: Number<'a>) -> Option<Self> {
        match count.known() {
            Some(count) => self.window(0, Some(count)),
            None if self.has_effects => None,
            None => self.pipe(machine, text!(machine.arena, "head -n {}", count.word(machine.arena))),
        }
    }

    pub fn last(self, machine: Machine<'a>, count: Number<'a>) -> Option<Self> {
        let mut lines = self.pipe(machine, text!(machine.arena, "tail -n {}", count.word(machine.arena)))?;
        lines.at_most_one |= count.known() == Some(1);
        Some(lines)
    }

    /// Sends the lines through a program that also takes a file as its last operand.
    pub fn pipe(self, machine: Machine<'a>, filter: &'a str) -> Option<Self> {
        if !self.is_countable() {
            return None;
        }
        self.cut(machine, false)?.feed(machine.arena, machine.run(filter)?)
    }

    fn feed(mut self, arena: &'a Arena, filter: &str) -> Option<Self> {
        let command = match self.source {
            Source::File(path) => text!(arena, "{filter} {path}{}", hush(self.quiet)),
            Source::Array(_) => text!(arena, "{} | {filter}", self.print_array(arena)?),
            Source::Command(command) => text!(arena, "{command} | {filter}"),
        };
        self.status = if self.is_from_file() { self.status } else { Status::Unknown };
        Some(Self { source: Source::Command(command), array: None, skip: 0, take: None, ..self })
    }

    /// Not one `printf`, which prints a line even for no words.
    fn print_array(&self, arena: &'a Arena) -> Option<&'a str> {
        Some(text!(arena, "for _line in {}; do printf '%s\\n' \"$_line\"; done", self.array_words(arena)?))
    }

    /// Applies the window. awk is the one tool of these that ends an open last line.
    fn cut(mut self, machine: Machine<'a>, closes: bool) -> Option<Self> {
        let first = self.skip + 1;
        let last = self.take.map(|take| self.skip + take);
        let closes = closes && self.open_end && self.status != Status::Program;
        let filter = match (first, last) {
            _ if matches!(self.source, Source::Array(_)) => return Some(self),
            (1, None) if closes => "awk 1",
            (1, None) => return Some(self),
            (_, None) if closes => text!(machine.arena, "awk 'NR>={first}'"),
            (1, Some(last)) if closes => text!(machine.arena, "awk 'NR<={last}'"),
            (_, Some(last)) if closes && last == first => text!(machine.arena, "awk 'NR=={last}'"),
            (_, Some(last)) if closes => text!(machine.arena, "awk 'NR>={first} && NR<={last}'"),
            (_, None) => text!(machine.arena, "tail -n +{first}"),
            (1, Some(last)) => text!(machine.arena, "head -n {last}"),
            (_, Some(last)) if last == first => text!(machine.arena, "sed -n {last}p"),
            (_, Some(last)) => text!(machine.arena, "sed -n '{first},{last}p'"),
        };
        self.open_end &= !closes;
        self.feed(machine.arena, machine.run(filter)?)
    }

    /// The lines as PowerShell would see them.
    pub fn cleaned(mut self, machine: Machine<'a>) -> Option<Self> {
        // In a pipeline, a flag keeps niu from using its own partial sed.
        let is_piped = !self.is_from_file() || self.skip > 0 || self.take.is_some();
        match std::mem::replace(&mut self.residue, Residue::None) {
            Residue::None => Some(self),
            Residue::CarriageReturns if is_piped => self.pipe(machine, "tr -d '\\r'"),
            _ if is_piped => self.pipe(machine, "sed -E $'1s/^\\ufeff//; s/\\r$//'"),
            _ => self.pipe(machine, "sed $'1s/^\\ufeff//; s/\\r$//'"),
        }
    }

    /// The command that prints a file without its byte order mark.
    pub fn unmarked(self, machine: Machine<'a>) -> Option<&'a str> {
        self.pipe(machine, "sed -E $'1s/^\\ufeff//'")?.render(machine, false)
    }

    /// The command. With `closes`, its last line is sure to end in a line break.
    pub fn render(self, machine: Machine<'a>, closes: bool) -> Option<&'a str> {
        Some(self.finish(machine, closes)?.0)
    }

    pub fn finish(self, machine: Machine<'a>, closes: bool) -> Option<(&'a str, Status)> {
        let mut lines = self.cut(machine, closes)?;
        if lines.is_from_file() {
            lines = lines.feed(machine.arena, machine.run("cat")?)?;
        }
        match lines.source {
            Source::Command(command) => Some((command, lines.status)),
            _ => Some((lines.print_array(machine.arena)?, lines.status)),
        }
    }

    pub fn count(self, machine: Machine<'a>) -> Option<Number<'a>> {
        match &self.array {
            Some(name) => Some(Number::Atom(text!(machine.arena, "${{#{name}[@]}}"))),
            // Not `wc -l`, which misses a last line without its line break.
            None if self.open_end => Some(Number::Printed(self.pipe(machine, "grep -ac ''")?.render(machine, false)?)),
            None => Some(Number::Printed(self.pipe(machine, "wc -l")?.render(machine, false)?)),
        }
    }

    /// The lines as one word, with a separator of one character or none.
    pub fn joined(self, machine: Machine<'a>, separator: &'a str) -> Option<Word<'a>> {
        if !matches!(self.item, Item::Text | Item::Number | Item::Entry) {
            return None;
        }
        if let (Some(name), " ") = (&self.array, separator) {
            return Some(Word::parameter(text!(machine.arena, "{name}[*]"), Content::Line));
        }
        let mut lines = self.cleaned(machine)?;
        if !lines.at_most_one {
            let is_simple = separator.len() == 1 && !separator.contains(['\\', '\n']);
            lines = lines
                .pipe(machine, text!(machine.arena, "paste -sd {}", Word::literal(is_simple.then_some(separator)?)))?;
        }
        Some(Word::computed(lines.render(machine, false)?, Content::Line))
    }
}
