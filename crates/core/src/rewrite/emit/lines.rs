//! A stream of objects, as a Bash pipeline that prints one line for each.

use super::{Content, Machine, Number, Word};

/// What each line stands for.
#[derive(Debug, Clone, PartialEq)]
pub enum Item {
    /// There are no lines.
    Nothing,
    Text,
    Number,
    /// A file or folder, by its full path.
    Entry,
    /// A hit of `Select-String`: `NUMBER:LINE` in this one file, or else `FULL_PATH:NUMBER:LINE`.
    Match(Option<Word>),
    /// A row of a table, which can be shown and counted.
    Row,
    /// Output that can only be shown: lines are not objects, or the command must stay in this shell.
    Display,
}

impl Item {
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

#[derive(Debug, Clone)]
enum Source {
    File(Word),
    Array(String),
    Command(String),
}

#[derive(Debug, Clone)]
pub struct Lines {
    source: Source,
    /// Lines to drop and then to keep, held back so that several cuts become one command.
    skip: i64,
    take: Option<i64>,
    pub item: Item,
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
    pub array: Option<String>,
}

impl Lines {
    pub fn command(command: impl Into<String>, item: Item) -> Self {
        Self {
            source: Source::Command(command.into()),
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
    pub fn action(command: String) -> Self {
        Self::command(command, Item::Nothing).with_status(Status::Success)
    }

    pub fn file(path: Word) -> Self {
        let lines = Self::command("", Item::Text).raw().with_status(Status::Success);
        Self { source: Source::File(path), open_end: true, is_file_text: true, ..lines }
    }

    pub fn of_array(name: &str, item: Item) -> Self {
        Self { source: Source::Array(name.to_owned()), array: Some(name.to_owned()), ..Self::command("", item) }
    }

    pub fn with(mut self, item: Item) -> Self {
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
        self.is_from_file().then_some(self.skip)
    }

    /// The lines of an array, or of a slice of one, as words.
    pub fn array_words(&self) -> Option<String> {
        match (&self.source, self.skip, self.take) {
            (Source::Array(name), 0, None) => Some(format!("\"${{{name}[@]}}\"")),
            (Source::Array(name), skip, None) => Some(format!("\"${{{name}[@]:{skip}}}\"")),
            (Source::Array(name), skip, Some(take)) => Some(format!("\"${{{name}[@]:{skip}:{take}}}\"")),
            _ => self.array.as_ref().map(|name| format!("\"${{{name}[@]}}\"")),
        }
    }

    /// Drops `skip` lines and keeps the next `take`.
    pub fn window(mut self, skip: i64, take: Option<i64>) -> Option<Self> {
        if skip < 0
            || take.is_some_and(|take| take < 1 || self.has_effects)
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

    pub fn first(self, machine: Machine, count: &Number) -> Option<Self> {
        match count.known() {
            Some(count) => self.window(0, Some(count)),
            None if self.has_effects => None,
            None => self.pipe(machine, &format!("head -n {}", count.word())),
        }
    }

    pub fn last(self, machine: Machine, count: &Number) -> Option<Self> {
        let count_word = count.word();
        let mut lines = self.pipe(machine, &format!("tail -n {count_word}"))?;
        lines.at_most_one |= count.known() == Some(1);
        Some(lines)
    }

    /// Sends the lines through a program that also takes a file as its last operand.
    pub fn pipe(self, machine: Machine, filter: &str) -> Option<Self> {
        if !self.is_countable() {
            return None;
        }
        self.cut(machine, false)?.feed(&machine.run(filter)?)
    }

    fn feed(mut self, filter: &str) -> Option<Self> {
        let command = match &self.source {
            Source::File(path) => {
                [filter, " ", &path.to_string(), if self.quiet { " 2>/dev/null" } else { "" }].concat()
            }
            Source::Array(_) => format!("{} | {filter}", self.print_array()?),
            Source::Command(command) => [command, " | ", filter].concat(),
        };
        self.status = if self.is_from_file() { self.status } else { Status::Unknown };
        Some(Self { source: Source::Command(command), array: None, skip: 0, take: None, ..self })
    }

    /// Not one `printf`, which prints a line even for no words.
    fn print_array(&self) -> Option<String> {
        Some(format!("for _line in {}; do printf '%s\\n' \"$_line\"; done", self.array_words()?))
    }

    /// Applies the window. awk is the one tool of these that ends an open last line.
    fn cut(mut self, machine: Machine, closes: bool) -> Option<Self> {
        let first = self.skip + 1;
        let last = self.take.map(|take| self.skip + take);
        let closes = closes && self.open_end && self.status != Status::Program;
        let filter = match (first, last) {
            _ if matches!(self.source, Source::Array(_)) => return Some(self),
            (1, None) if closes => "awk 1".to_owned(),
            (1, None) => return Some(self),
            (_, None) if closes => format!("awk 'NR>={first}'"),
            (1, Some(last)) if closes => format!("awk 'NR<={last}'"),
            (_, Some(last)) if closes && last == first => format!("awk 'NR=={last}'"),
            (_, Some(last)) if closes => format!("awk 'NR>={first} && NR<={last}'"),
            (_, None) => format!("tail -n +{first}"),
            (1, Some(last)) => format!("head -n {last}"),
            (_, Some(last)) if last == first => format!("sed -n {last}p"),
            (_, Some(last)) => format!("sed -n '{first},{last}p'"),
        };
        self.open_end &= !closes;
        self.feed(&machine.run(filter)?)
    }

    /// The lines as PowerShell would see them.
    pub fn cleaned(mut self, machine: Machine) -> Option<Self> {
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
    pub fn unmarked(self, machine: Machine) -> Option<String> {
        self.pipe(machine, "sed -E $'1s/^\\ufeff//'")?.render(machine, false)
    }

    /// The command. With `closes`, its last line is sure to end in a line break.
    pub fn render(self, machine: Machine, closes: bool) -> Option<String> {
        Some(self.finish(machine, closes)?.0)
    }

    pub fn finish(self, machine: Machine, closes: bool) -> Option<(String, Status)> {
        let mut lines = self.cut(machine, closes)?;
        if lines.is_from_file() {
            lines = lines.feed(&machine.run("cat")?)?;
        }
        match lines.source {
            Source::Command(command) => Some((command, lines.status)),
            _ => Some((lines.print_array()?, lines.status)),
        }
    }

    pub fn count(self, machine: Machine) -> Option<Number> {
        match &self.array {
            Some(name) => Some(Number::Atom(format!("${{#{name}[@]}}"))),
            // Not `wc -l`, which misses a last line without its line break.
            None if self.open_end => Some(Number::Printed(self.pipe(machine, "grep -ac ''")?.render(machine, false)?)),
            None => Some(Number::Printed(self.pipe(machine, "wc -l")?.render(machine, false)?)),
        }
    }

    /// The lines as one word, with a separator of one character or none.
    pub fn joined(self, machine: Machine, separator: &str) -> Option<Word> {
        if !matches!(self.item, Item::Text | Item::Number | Item::Entry) {
            return None;
        }
        if let (Some(name), " ") = (&self.array, separator) {
            return Some(Word::parameter(format!("{name}[*]"), Content::Line));
        }
        let mut lines = self.cleaned(machine)?;
        if !lines.at_most_one {
            let is_simple = separator.len() == 1 && !separator.contains(['\\', '\n']);
            lines = lines.pipe(machine, &format!("paste -sd {}", Word::literal(is_simple.then_some(separator)?)))?;
        }
        Some(Word::computed(lines.render(machine, false)?, Content::Line))
    }
}
