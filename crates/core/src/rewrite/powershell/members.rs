//! Properties, string methods, and the few .NET calls that agents use.

use super::conditions::Test;
use super::format::zero_padding;
use super::loops::{Body, Loop};
use super::tree::Node;
use super::value::{Record, Value};
use super::{Translator, preludes};
use crate::arena::text;
use crate::rewrite::emit::{Content, Item, Lines, Number, Purpose, Word};

impl<'a> Translator<'a> {
    /// A property, by its name in lower case. On a collection it is read from each item.
    pub(super) fn member(&mut self, target: Value<'a>, name: &'a str) -> Option<Value<'a>> {
        let counts = name == "count" || name == "length";
        match target {
            Value::Record(record) => record.field(name),
            Value::Object(object) => object.field(name),
            Value::Optional(test, value) => match self.member(*value, name)? {
                Value::Number(number) if counts => Some(Value::Number(number)),
                value => Some(Value::Optional(test, self.arena.keep(value))),
            },
            Value::Text(word) if name == "length" => {
                Some(Value::Number(Number::Atom(text!(self.arena, "${{#{}}}", self.held(word)?))))
            }
            Value::List(items) if counts => Some(Value::known(items.len().try_into().ok()?)),
            Value::Listing(listing) if name == "count" => Some(Value::Number(listing.count(self.machine)?)),
            Value::Listing(listing) if name != "length" || listing.at_most_one() => {
                Some(Value::Lines(listing.property(self.machine, name)?))
            }
            Value::Search(search) if name == "count" => Some(Value::Number(search.count(self.machine)?)),
            Value::Search(search) if !counts => self.property(Value::Search(search), name),
            Value::Lines(lines) if name == "count" || (counts && lines.is_file_text && !lines.at_most_one) => {
                Some(Value::Number(lines.count(self.machine)?))
            }
            Value::Lines(lines) if !counts => self.property(Value::Lines(lines), name),
            _ => None,
        }
    }

    /// One property of each item.
    pub(super) fn property(&mut self, values: Value<'a>, name: &'a str) -> Option<Value<'a>> {
        let lines = match values {
            Value::Listing(listing) => return Some(Value::Lines(listing.property(self.machine, name)?)),
            Value::Record(_) | Value::Object(_) => return self.member(values, name),
            Value::Search(search) if name == "line" => return Some(Value::Lines(search.lines(self.machine)?)),
            values => self.objects(values)?,
        };
        let at_most_one = lines.at_most_one;
        let mut lines = match (lines.item, name) {
            (Item::Match(Some(_)), "linenumber") => lines.pipe(self.machine, "cut -d: -f1")?.with(Item::Number),
            _ => self.each(Value::Lines(lines), "_", Body::Property(name), Loop::Stage)?,
        };
        lines.at_most_one = at_most_one;
        Some(Value::Lines(lines))
    }

    pub(super) fn call(&mut self, member: Node<'a>, mut nodes: &[Node<'a>]) -> Option<Value<'a>> {
        let programs = self.errors.programs;
        let (receiver, name) = match member {
            Node::Member(target, name) => (Some(self.expression(*target)?), name),
            Node::Static(name) => (None, name),
            _ => return None,
        };
        if let [before @ .., last] = nodes
            && name.starts_with("io.file::read")
            && preludes::is_utf8(*last)
        {
            nodes = before;
        }
        let values = self.expressions(nodes)?;
        // An operand may be written twice below, and a program must run once.
        if self.errors.programs != programs {
            return None;
        }
        if let Some(receiver) = receiver {
            return self.method(receiver, name, values);
        }
        let (first, last) = match *values {
            [last] => (None, last),
            [first, last] => (Some(first), last),
            _ => return None,
        };
        Some(match (name, first) {
            ("math::min", Some(first)) => {
                Value::Number(self.number(first)?.extreme(self.arena, '<', self.number(last)?))
            }
            ("math::max", Some(first)) => {
                Value::Number(self.number(first)?.extreme(self.arena, '>', self.number(last)?))
            }
            ("io.file::readalllines" | "io.file::readlines", None) => Value::Lines(self.dotnet_file(last)?),
            ("io.file::readalltext", None) => Value::Whole(self.dotnet_file(last)?),
            ("string::isnullorempty", None) => {
                Value::Truth(Test::Command(text!(self.arena, "[ -z {} ]", self.scalar(last)?)))
            }
            ("string::isnullorwhitespace", None) => {
                Value::Truth(Test::Command(text!(self.arena, "[[ {} != *[![:space:]]* ]]", self.scalar(last)?)))
            }
            ("console::writeline", None) => {
                Value::Lines(Lines::command(self.scalar(last)?.printed(self.arena), Item::Display))
            }
            ("environment::getenvironmentvariable", None) => {
                self.variable_named(text!(self.arena, "env:{}", self.known_text(last)?))?
            }
            _ => return None,
        })
    }

    /// .NET does not follow `Set-Location`, so a relative path is understood only before any.
    fn dotnet_file(&mut self, path: Value<'a>) -> Option<Lines<'a>> {
        let path = self.machine.path(self.scalar(path)?, Purpose::Read)?;
        self.errors.unchecked = true;
        self.files_read.push(path);
        (!self.has_moved || path.is_absolute()?).then(|| Lines::file(path))
    }

    fn method(&mut self, receiver: Value<'a>, name: &str, arguments: &'a [Value<'a>]) -> Option<Value<'a>> {
        let word = match receiver {
            Value::Number(number) if name == "tostring" && arguments.is_empty() => {
                return Some(Value::Text(number.word(self.arena)));
            }
            Value::Number(number) if let ("tostring", [Value::Text(style)]) = (name, arguments) => {
                let digits = zero_padding(style.constant(self.arena)?)?;
                return Some(Value::Text(Word::computed(
                    text!(self.arena, "printf %.{digits}d {}", number.word(self.arena)),
                    Content::Digits,
                )));
            }
            Value::Optional(_, value) => return self.method(*value, name, arguments),
            Value::Text(word) => word,
            _ => return None,
        };
        let content = if word.is_one_line() { Content::Line } else { Content::Any };
        let matches = |word: &Word, pattern: &str| {
            Some(Value::Truth(Test::Command(text!(self.arena, "[[ {word} == {pattern} ]]"))))
        };
        let operator = match (name, arguments) {
            ("tostring", []) => return Some(Value::Text(word)),
            ("contains", [Value::Text(part)]) => return matches(&word, text!(self.arena, "*{part}*")),
            ("startswith", [Value::Text(part)]) => return matches(&word, text!(self.arena, "{part}*")),
            ("endswith", [Value::Text(part)]) => return matches(&word, text!(self.arena, "*{part}")),
            ("padleft" | "padright", [Value::Number(Number::Known(width @ 1..1000))]) if content == Content::Line => {
                let side = if name == "padleft" { "" } else { "-" };
                return Some(Value::Text(Word::computed(text!(self.arena, "printf %{side}{width}s {word}"), content)));
            }
            ("trim", []) if content == Content::Line && !word.runs_command() => {
                let trimmed = self.helper("trimmed")?;
                self.hoisted.push(text!(self.arena, "read -r {trimmed} <<<{word}"));
                return Some(Value::Text(Word::parameter(trimmed, content)));
            }
            ("substring", [Value::Number(Number::Known(0)), Value::Number(length)]) => {
                return Some(Value::Text(Word::parameter(
                    text!(self.arena, "{}:0:{}", self.held(word)?, length.word(self.arena)),
                    content,
                )));
            }
            ("trimend", []) => "%\"${@##*[![:space:]]}\"",
            ("trimstart", []) => "#\"${@%%[![:space:]]*}\"",
            ("tolower" | "tolowerinvariant", []) => ",,",
            ("toupper" | "toupperinvariant", []) => "^^",
            _ => return None,
        };
        let held = self.held(word)?;
        Some(Value::Text(Word::parameter(text!(self.arena, "{held}{}", operator.replace('@', held)), content)))
    }

    /// `$PWD`.
    pub(super) fn location(&self) -> Value<'a> {
        self.path_record(Word::parameter("PWD", Content::Path))
    }

    /// What `Get-Location` and `Resolve-Path` give.
    pub(super) fn path_record(&self, path: Word<'a>) -> Value<'a> {
        let fields = self.arena.slice(&[("path", Value::Text(path))]);
        Value::Record(Record { fields, line: Some((path, Item::Entry)), is_row: false })
    }
}
