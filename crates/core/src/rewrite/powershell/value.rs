//! What an expression or a pipeline stands for, and how one kind becomes another.

use super::Translator;
use super::cmdlets::Search;
use super::conditions::Test;
use crate::rewrite::emit::{Content, Item, Lines, Listing, Number, Piece, Status, Word, spaced};

#[derive(Debug, Clone)]
pub enum Value {
    Null,
    Text(Word),
    Number(Number),
    Truth(Test),
    Formatted(Formatted),
    /// Values written out in the script.
    List(Vec<Value>),
    Range(Number, Number),
    /// Ranges and numbers run together, as by `1..3 + 7..9`.
    Counts(Vec<Value>),
    Record(Record),
    Object(Box<Object>),
    /// A value that is `$null` unless the test passes.
    Optional(Test, Box<Value>),
    Lines(Lines),
    /// A file's text in one piece, which can be passed on whole and nothing more.
    Whole(Lines),
    Listing(Box<Listing>),
    Search(Box<Search>),
}

/// The result of `-f`.
#[derive(Debug, Clone)]
pub struct Formatted {
    /// For `printf`.
    pub template: String,
    pub arguments: Vec<Word>,
    /// The same text as one word, if nothing is padded.
    pub joined: Option<Word>,
    /// An argument has `++` or `--`, which a subshell would lose.
    pub steps: bool,
}

#[derive(Debug, Clone, Default)]
pub struct Record {
    /// By name in lower case.
    pub fields: Vec<(String, Value)>,
    /// How the whole is printed, and what kind of line that is.
    pub line: Option<(Word, Item)>,
    /// It prints as a table's row. A hashtable does not, since it shows its keys too.
    pub is_row: bool,
}

/// An object that takes a command to get, and a different one for each way of looking at it.
#[derive(Debug, Clone, Default)]
pub struct Object {
    pub shown: Option<Lines>,
    pub fields: Vec<(&'static str, Value)>,
    pub exists: Option<Test>,
}

impl Object {
    pub fn field(self, name: &str) -> Option<Value> {
        self.fields.into_iter().find(|(field, _)| *field == name).map(|(_, value)| value)
    }
}

impl Record {
    pub fn field(&self, name: &str) -> Option<Value> {
        self.fields.iter().find(|(field, _)| field.eq_ignore_ascii_case(name)).map(|(_, value)| value.clone())
    }
}

impl Value {
    pub fn literal(text: impl Into<String>) -> Self {
        Self::Text(Word::literal(text))
    }

    pub fn known(number: i64) -> Self {
        Self::Number(Number::Known(number))
    }

    pub fn is_collection(&self) -> bool {
        match self {
            Self::Lines(lines) => !lines.at_most_one,
            Self::Listing(listing) => !listing.at_most_one(),
            _ => matches!(self, Self::List(_) | Self::Range(..) | Self::Counts(_) | Self::Search(_)),
        }
    }

    /// The items of a list, or the value alone.
    pub fn into_items(self) -> Vec<Value> {
        if let Self::List(items) = self { items } else { vec![self] }
    }
}

impl Translator<'_> {
    /// A value as it reads inside a string.
    pub(super) fn text(&self, value: Value) -> Option<Word> {
        match value {
            Value::Null => Some(Word::default()),
            Value::Text(word) | Value::Record(Record { line: Some((word, Item::Entry)), .. }) => Some(word),
            Value::Number(number) => Some(number.word()),
            Value::Truth(test) => Some(test.word()),
            Value::Formatted(formatted) => formatted.into_word(),
            Value::Optional(_, value) => self.text(*value),
            Value::List(items) => self.join(items, " "),
            Value::Lines(lines) => lines.joined(self.machine, " "),
            _ => None,
        }
    }

    /// The text of a value that must not be several.
    pub(super) fn scalar(&self, value: Value) -> Option<Word> {
        self.text(Some(value).filter(|value| !value.is_collection())?)
    }

    pub(super) fn join(&self, items: Vec<Value>, separator: &str) -> Option<Word> {
        let mut joined = Word::default();
        for (index, item) in items.into_iter().enumerate() {
            joined.push_text(if index == 0 { "" } else { separator });
            joined.push(self.scalar(item)?);
        }
        Some(joined)
    }

    pub(super) fn number(&self, value: Value) -> Option<Number> {
        match value {
            Value::Number(number) => Some(number),
            Value::Optional(_, value) => self.number(*value),
            // Several numbers are an error in Bash's arithmetic, as they are in PowerShell's.
            Value::Lines(Lines { array: Some(name), item: Item::Number, .. }) => {
                Some(Number::Atom(format!("(${{{name}[*]}} + 0)")))
            }
            Value::Lines(lines) if lines.item == Item::Number => {
                Some(Number::Printed(lines.render(self.machine, false)?))
            }
            _ => None,
        }
    }

    /// The objects of a value, for a command that reads them.
    pub(super) fn objects(&self, value: Value) -> Option<Lines> {
        match value {
            Value::Listing(listing) => listing.entries(self.machine),
            Value::Search(search) => search.matches(self.machine),
            Value::Lines(lines) => Some(lines),
            Value::Whole(_) | Value::Truth(_) | Value::Object(_) | Value::Null => None,
            value => self.shown(value),
        }
    }

    /// A value as PowerShell prints it.
    pub(super) fn shown(&self, value: Value) -> Option<Lines> {
        let one = |command: String, item| Some(Lines::command(command, item).single().with_status(Status::Success));
        let text_item = |is_one_line| if is_one_line { Item::Text } else { Item::Display };
        match value {
            Value::Null => Some(Lines::action(":".to_owned())),
            Value::Text(word) => one(word.printed(), text_item(word.is_one_line())),
            Value::Number(Number::Printed(command)) => Some(Lines::command(command, Item::Number).single()),
            Value::Number(number) => one(format!("echo {}", number.word()), Item::Number),
            Value::Truth(test) => Some(Lines::command(test.printed(), Item::Row).single()),
            Value::Formatted(formatted) => one(formatted.command("\\n"), text_item(formatted.is_one_line())),
            Value::Optional(test, value) => {
                let lines = self.shown(*value)?;
                let item = lines.item.clone();
                one(format!("if {test}; then {}; fi", lines.render(self.machine, true)?), item)
            }
            Value::Record(Record { line: Some((word, item)), .. }) => match &word.pieces[..] {
                [Piece::Computed(command, Content::Path)] => one(command.clone(), item),
                [Piece::Parameter(name, _)] if name == "PWD" => one("pwd".to_owned(), item),
                _ => one(word.printed(), item),
            },
            Value::Record(Record { is_row: false, .. }) => None,
            Value::Record(Record { fields, .. }) => {
                let template = vec!["%s"; fields.len()].join("\\t");
                let cells: Option<Vec<_>> = fields.into_iter().map(|(_, value)| self.scalar(value)).collect();
                one(format!("printf '{template}\\n' {}", spaced(&cells?)), Item::Row)
            }
            Value::Object(object) => object.shown,
            Value::List(items) => self.shown_list(items),
            range @ Value::Range(..) => self.shown(Value::Counts(vec![range])),
            Value::Counts(counts) => {
                Some(Lines::command(format!("printf '%s\\n' {}", self.counting(&counts)?), Item::Number))
            }
            Value::Lines(lines) => Some(lines),
            Value::Whole(lines) => Some(lines.with(Item::Display)),
            Value::Listing(listing) => listing.shown(self.machine),
            Value::Search(search) => search.shown(self.machine),
        }
    }

    fn shown_list(&self, items: Vec<Value>) -> Option<Lines> {
        let kind = |value: &Value| match value {
            Value::Number(_) => Some(Item::Number),
            Value::Text(word) => Some(if word.is_one_line() { Item::Text } else { Item::Display }),
            _ => None,
        };
        if let Some(Some(item)) = items.iter().map(kind).reduce(|one, other| Some(one?.and(other?))) {
            let words: Option<Vec<_>> = items.into_iter().map(|item| self.text(item)).collect();
            return Some(Lines::command(format!("printf '%s\\n' {}", spaced(&words?)), item));
        }
        // A list in a list is one object to the next command, so this can only be shown.
        let commands: Option<Vec<_>> =
            items.into_iter().map(|item| self.shown(item)?.render(self.machine, true)).collect();
        let commands = commands.filter(|commands| !commands.is_empty())?;
        Some(Lines::command(format!("{{ {}; }}", commands.join("; ")), Item::Display))
    }

    /// Numbers and ranges as words. Like PowerShell's, a range counts down if it must.
    pub(super) fn counting(&self, items: &[Value]) -> Option<String> {
        let words = items.iter().map(|item| match item {
            Value::Number(number) => Some(number.word().to_string()),
            // niu leaves `{1..1}` as it is.
            Value::Range(Number::Known(first), Number::Known(last)) if first == last => Some(first.to_string()),
            Value::Range(Number::Known(first), Number::Known(last)) => {
                (first.abs_diff(*last) <= 100_000).then(|| format!("{{{first}..{last}}}"))
            }
            Value::Range(first, last) => {
                let (from, to) = (first.word(), last.word());
                Some(format!("$({})", self.machine.run(format!("seq {from} $(({first} > {last} ? -1 : 1)) {to}"))?))
            }
            _ => None,
        });
        Some(words.collect::<Option<Vec<_>>>().filter(|words| !words.is_empty())?.join(" "))
    }
}
