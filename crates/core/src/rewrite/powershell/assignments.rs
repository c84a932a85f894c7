//! Assignments: the Bash that sets a variable of each kind.

use super::conditions::Test;
use super::tree::{If, Name, Node};
use super::value::Value;
use super::{Translator, names};
use crate::arena::text;
use crate::bash::is_name;
use crate::rewrite::emit::{Content, Item, Lines, Number, Piece, Word, spaced};
use crate::search;

impl<'a> Translator<'a> {
    pub(super) fn assignment(&mut self, target: Node<'a>, operator: Option<char>, source: Node<'a>) -> Option<&'a str> {
        let Node::Variable(&name) = target.uncast() else { return None };
        let Name { written, key } = name;
        if operator.is_none() {
            if let Some(command) = self.preference(key, source) {
                return command;
            }
            if let Node::If(it @ If { otherwise: Some(_), .. }) = source {
                return self.branches(it, Some(target));
            }
        }
        let mut value = self.captured(source)?;
        if let Node::Cast(kind, _) = target {
            // The type would also convert whatever is assigned later.
            let count = |equals| search::places(self.source, text!(self.arena, "${written}{equals}")).count();
            value = self.cast(kind, value).filter(|_| count(" =") + count("=") == 1)?;
        }
        if let Some(operator) = operator {
            value = match self.variable(name)? {
                Value::Lines(Lines { item: Item::Text, array: Some(_), .. }) if operator == '+' => {
                    let word = self.scalar(value).filter(Word::is_one_line)?;
                    self.store(key, Value::Lines(Lines::of_array(key, Item::Text)))?;
                    return Some(text!(self.arena, "{key}+=({word})"));
                }
                old => self.arithmetic(old, operator, value)?,
            };
        }
        match names::in_environment(written) {
            Some(name) => self.export(name, value),
            None => self.set(key, value),
        }
    }

    pub(super) fn export(&mut self, name: &'a str, value: Value<'a>) -> Option<&'a str> {
        let key = text!(self.arena, "env:{}", self.arena.lower(name));
        let name = match self.find(key).and_then(|earlier| earlier.value) {
            Some(Value::Text(Word::One(Piece::Parameter(spelling, _)))) => spelling,
            _ => self.machine.variable(name)?,
        };
        self.changes += 1;
        self.is_plain = false;
        self.stays_in_shell();
        if matches!(value, Value::Null) {
            self.store(key, Value::Text(Word::parameter(name, Content::Environment)))?;
            return Some(text!(self.arena, "unset {name}"));
        }
        let word = self.text(value)?;
        self.store(key, Value::Text(Word::parameter(name, word.content(self.arena))))?;
        Some(text!(self.arena, "export {name}={word}"))
    }

    /// Notes a command that would have no effect in a subshell, and that must not outlive a hand-off.
    pub(super) fn stays_in_shell(&mut self) {
        self.changes_shell = true;
        self.printed = Item::Display;
    }

    pub(super) fn set(&mut self, key: &'a str, value: Value<'a>) -> Option<&'a str> {
        if !is_name(key) || names::is_reserved(key) {
            return None;
        }
        self.changes_shell = true;
        let mut origin = None;
        let (command, held) = match value {
            Value::Number(number) => {
                let held = number.known().map_or(Number::Atom(key), Number::Known);
                (text!(self.arena, "{key}={}", number.word(self.arena)), Value::Number(held))
            }
            Value::Truth(test) => (test.assigned(self.arena, key), Value::Truth(Test::Arithmetic(key))),
            Value::List(items) if items.is_empty() => (text!(self.arena, "{key}=()"), Value::List(items)),
            // Written-out values need no variable: each use has them again.
            value @ (Value::List(_) | Value::Range(..) | Value::Counts(_) | Value::Record(_))
                if is_constant(&value) =>
            {
                let words = self.scalars(value.items());
                (words.map_or("", |words| text!(self.arena, "{key}=({})", spaced(words))), value)
            }
            value @ (Value::Text(_) | Value::Formatted(_) | Value::Optional(..) | Value::Record(_)) => {
                let is_entry = matches!(value, Value::Record(_));
                let is_text = !matches!(&value, Value::Optional(_, inner) if !matches!(**inner, Value::Text(_)));
                let word = self.text(is_text.then_some(value)?)?;
                let held = if is_entry {
                    self.item(Item::Entry, key)?
                } else {
                    Value::Text(Word::parameter(key, word.content(self.arena)))
                };
                (text!(self.arena, "{key}={word}"), held)
            }
            Value::Null | Value::Whole(_) => return None,
            value => {
                let lines = self
                    .objects(value)
                    .filter(|lines| !matches!(lines.item, Item::Nothing | Item::Row | Item::Display))?;
                let item = lines.item;
                if lines.is_from_file() && !lines.at_most_one && self.depth == 0 {
                    origin = Some(lines);
                }
                if lines.at_most_one && item != Item::Match(None) {
                    // Only an array tells an empty line from none.
                    let (command, mark) = match item {
                        Item::Text => (self.fill(key, lines)?, "+x"),
                        _ => (
                            text!(self.arena, "{key}=$({})", lines.cleaned(self.machine)?.render(self.machine, false)?),
                            "",
                        ),
                    };
                    let is_there = Test::Command(text!(
                        self.arena,
                        "[ -n {} ]",
                        Word::parameter(text!(self.arena, "{key}{mark}"), Content::Line)
                    ));
                    (command, Value::Optional(is_there, self.arena.keep(self.item(item, key)?)))
                } else {
                    let mut held = Lines::of_array(key, item);
                    held.is_file_text = lines.is_file_text;
                    (self.fill(key, lines)?, Value::Lines(held))
                }
            }
        };
        let is_new = self.find(key).is_none();
        self.store(key, held)?;
        // The file's name may have come from this very variable.
        if let Some(mut lines) = origin.filter(|_| is_new || search::places(command, key).count() == 1) {
            lines.array = Some(key);
            self.variables.last_mut()?.origin = Some((self.arena.keep(lines), self.changes));
        }
        Some(command)
    }
}

pub fn is_constant(value: &Value) -> bool {
    match value {
        Value::Text(word) => word.pieces().iter().all(|piece| matches!(piece, Piece::Literal(_))),
        Value::Number(Number::Known(_)) | Value::Range(Number::Known(_), Number::Known(_)) => true,
        Value::List(items) | Value::Counts(items) => items.iter().all(is_constant),
        Value::Record(record) => record.line.is_none() && record.fields.iter().all(|(_, value)| is_constant(value)),
        _ => false,
    }
}
