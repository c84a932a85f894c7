//! What an expression or a pipeline stands for, and how one kind becomes another.

use super::Translator;
use super::cmdlets::Search;
use super::conditions::Test;
use super::format::Formatted;
use crate::arena::text;
use crate::rewrite::emit::{Content, Item, Lines, Listing, Number, Piece, Status, Word, spaced};

#[derive(Debug, Clone, Copy)]
pub enum Value<'a> {
    Null,
    Text(Word<'a>),
    Number(Number<'a>),
    Truth(Test<'a>),
    Formatted(Formatted<'a>),
    /// Values written out in the script.
    List(&'a [Value<'a>]),
    Range(Number<'a>, Number<'a>),
    /// Ranges and numbers run together, as by `1..3 + 7..9`.
    Counts(&'a [Value<'a>]),
    Record(Record<'a>),
    Object(&'a Object<'a>),
    /// A value that is `$null` unless the test passes.
    Optional(Test<'a>, &'a Value<'a>),
    Lines(Lines<'a>),
    /// A file's text in one piece, which can be passed on whole and nothing more.
    Whole(Lines<'a>),
    Listing(&'a Listing<'a>),
    Search(&'a Search<'a>),
}

/// By name in lower case.
pub type Fields<'a> = &'a [(&'a str, Value<'a>)];

#[derive(Debug, Clone, Copy, Default)]
pub struct Record<'a> {
    pub fields: Fields<'a>,
    /// How the whole is printed, and what kind of line that is.
    pub line: Option<(Word<'a>, Item<'a>)>,
    /// It prints as a table's row. A hashtable does not, since it shows its keys too.
    pub is_row: bool,
}

/// An object that takes a command to get, and a different one for each way of looking at it.
#[derive(Debug, Clone, Copy)]
pub struct Object<'a> {
    pub shown: Option<Lines<'a>>,
    pub fields: Fields<'a>,
    pub exists: Option<Test<'a>>,
}

impl<'a> Object<'a> {
    pub fn field(&self, name: &str) -> Option<Value<'a>> {
        self.fields.iter().find(|(field, _)| *field == name).map(|(_, value)| *value)
    }
}

impl<'a> Record<'a> {
    pub fn field(&self, name: &str) -> Option<Value<'a>> {
        self.fields.iter().find(|(field, _)| field.eq_ignore_ascii_case(name)).map(|(_, value)| *value)
    }
}

impl<'a> Value<'a> {
    pub fn literal(text: &'a str) -> Self {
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
    pub fn items(&self) -> &[Self] {
        if let Self::List(items) = self { items } else { std::slice::from_ref(self) }
    }
}

impl<'a> Translator<'a> {
    /// A value as it reads inside a string.
    pub(super) fn text(&self, value: Value<'a>) -> Option<Word<'a>> {
        match value {
            Value::Null => Some(Word::default()),
            Value::Text(word) | Value::Record(Record { line: Some((word, Item::Entry)), .. }) => Some(word),
            Value::Number(number) => Some(number.word(self.arena)),
            Value::Truth(test) => Some(test.word(self.arena)),
            Value::Formatted(formatted) => formatted.word(self.arena),
            Value::Optional(_, value) => self.text(*value),
            Value::List(items) => self.join(items, " "),
            Value::Lines(lines) => lines.joined(self.machine, " "),
            _ => None,
        }
    }

    /// The text of a value that must not be several.
    pub(super) fn scalar(&self, value: Value<'a>) -> Option<Word<'a>> {
        self.text(Some(value).filter(|value| !value.is_collection())?)
    }

    /// The known text of such a value.
    pub(super) fn known_text(&self, value: Value<'a>) -> Option<&'a str> {
        self.scalar(value)?.constant(self.arena)
    }

    pub(super) fn scalars(&self, items: &[Value<'a>]) -> Option<&'a [Word<'a>]> {
        self.arena.all(items.iter().map(|item| self.scalar(*item)))
    }

    pub(super) fn join(&self, items: &[Value<'a>], separator: &'a str) -> Option<Word<'a>> {
        let words = self.scalars(items)?.iter().flat_map(|word| [Word::literal(separator), *word]).skip(1);
        Some(Word::concat(self.arena, self.arena.collect(words)))
    }

    pub(super) fn number(&self, value: Value<'a>) -> Option<Number<'a>> {
        match value {
            Value::Number(number) => Some(number),
            Value::Optional(_, value) => self.number(*value),
            // Several numbers are an error in Bash's arithmetic, as they are in PowerShell's.
            Value::Lines(Lines { array: Some(name), item: Item::Number, .. }) => {
                Some(Number::Atom(text!(self.arena, "(${{{name}[*]}} + 0)")))
            }
            Value::Lines(lines) if lines.item == Item::Number => {
                Some(Number::Printed(lines.render(self.machine, false)?))
            }
            _ => None,
        }
    }

    /// The objects of a value, for a command that reads them.
    pub(super) fn objects(&self, value: Value<'a>) -> Option<Lines<'a>> {
        match value {
            Value::Listing(listing) => listing.entries(self.machine),
            Value::Search(search) => search.matches(self.machine),
            Value::Lines(lines) => Some(lines),
            Value::Whole(_) | Value::Truth(_) | Value::Object(_) | Value::Null => None,
            value => self.shown(value),
        }
    }

    /// A value as PowerShell prints it.
    pub(super) fn shown(&self, value: Value<'a>) -> Option<Lines<'a>> {
        let one = |command, item| Some(Lines::command(command, item).single().with_status(Status::Success));
        let text_item = |is_one_line| if is_one_line { Item::Text } else { Item::Display };
        match value {
            Value::Null => Some(Lines::action(":")),
            Value::Text(word) => one(word.printed(self.arena), text_item(word.is_one_line())),
            Value::Number(Number::Printed(command)) => Some(Lines::command(command, Item::Number).single()),
            Value::Number(number) => one(text!(self.arena, "echo {}", number.word(self.arena)), Item::Number),
            Value::Truth(test) => Some(Lines::command(test.printed(self.arena), Item::Row).single()),
            Value::Formatted(formatted) => {
                one(formatted.command(self.arena, "\\n"), text_item(formatted.is_one_line()))
            }
            Value::Optional(test, value) => {
                let lines = self.shown(*value)?;
                let item = lines.item;
                one(
                    text!(self.arena, "if {}; then {}; fi", test.code(self.arena), lines.render(self.machine, true)?),
                    item,
                )
            }
            Value::Record(Record { line: Some((word, item)), .. }) => match *word.pieces() {
                [Piece::Computed(command, Content::Path)] => one(command, item),
                [Piece::Parameter("PWD", _)] => one("pwd", item),
                _ => one(word.printed(self.arena), item),
            },
            Value::Record(Record { is_row: false, .. }) => None,
            Value::Record(Record { fields, .. }) => {
                let template = self.arena.join(self.arena.collect(fields.iter().map(|_| "%s")), "\\t");
                let cells = self.arena.all(fields.iter().map(|(_, value)| self.scalar(*value)))?;
                one(text!(self.arena, "printf '{template}\\n' {}", spaced(cells)), Item::Row)
            }
            Value::Object(object) => object.shown,
            Value::List(items) => self.shown_list(items),
            Value::Range(..) => self.shown(Value::Counts(self.arena.slice(&[value]))),
            Value::Counts(counts) => {
                Some(Lines::command(text!(self.arena, "printf '%s\\n' {}", self.counting(counts)?), Item::Number))
            }
            Value::Lines(lines) => Some(lines),
            Value::Whole(lines) => Some(lines.with(Item::Display)),
            Value::Listing(listing) => listing.shown(self.machine),
            Value::Search(search) => search.shown(self.machine),
        }
    }

    fn shown_list(&self, items: &'a [Value<'a>]) -> Option<Lines<'a>> {
        let kind = |value: &Value| match value {
            Value::Number(_) => Some(Item::Number),
            Value::Text(word) => Some(if word.is_one_line() { Item::Text } else { Item::Display }),
            _ => None,
        };
        if let Some(Some(item)) = items.iter().map(kind).reduce(|one, other| Some(one?.and(other?))) {
            return Some(Lines::command(text!(self.arena, "printf '%s\\n' {}", spaced(self.scalars(items)?)), item));
        }
        // A list in a list is one object to the next command, so this can only be shown.
        let commands = self.arena.all(items.iter().map(|item| self.shown(*item)?.render(self.machine, true)));
        let commands = commands.filter(|commands| !commands.is_empty())?;
        Some(Lines::command(text!(self.arena, "{{ {}; }}", self.arena.join(commands, "; ")), Item::Display))
    }

    /// Numbers and ranges as words. Like PowerShell's, a range counts down if it must.
    pub(super) fn counting(&self, items: &[Value<'a>]) -> Option<&'a str> {
        let words = items.iter().map(|item| match item {
            Value::Number(number) => Some(text!(self.arena, "{}", number.word(self.arena))),
            // niu leaves `{1..1}` as it is.
            Value::Range(Number::Known(first), Number::Known(last)) if first == last => Some(self.arena.number(*first)),
            Value::Range(Number::Known(first), Number::Known(last)) => {
                (first.abs_diff(*last) <= 100_000).then(|| text!(self.arena, "{{{first}..{last}}}"))
            }
            Value::Range(first, last) => {
                let (from, to) = (first.word(self.arena), last.word(self.arena));
                Some(text!(
                    self.arena,
                    "$({})",
                    self.machine.run(text!(self.arena, "seq {from} $(({first} > {last} ? -1 : 1)) {to}"))?
                ))
            }
            _ => None,
        });
        Some(self.arena.join(self.arena.all(words).filter(|words| !words.is_empty())?, " "))
    }
}
