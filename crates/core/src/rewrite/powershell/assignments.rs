//! Assignments: the Bash that sets a variable of each kind.

use poshtree::v2::{Node, NodeKind};

use super::conditions::Test;
use super::value::Value;
use super::{Translator, syntax};
use crate::rewrite::emit::{Content, Item, Lines, Number, Piece, Word, is_variable_name, spaced};

impl Translator<'_> {
    pub(super) fn assignment(&mut self, target: &Node, operator: &str, source: &Node) -> Option<String> {
        let name = syntax::variable_name(syntax::uncast(target))?;
        let key = syntax::key(name);
        if operator == "=" {
            if let Some(command) = self.preference(&key, source) {
                return command;
            }
            if let NodeKind::If { conditions, blocks, else_block: Some(otherwise) } = &source.kind {
                return self.branches(conditions, blocks, Some(otherwise), Some(target));
            }
        }
        let mut value = self.captured(std::slice::from_ref(source))?;
        if let NodeKind::Cast { type_name, .. } = &target.kind {
            // The type would also convert whatever is assigned later.
            let is_once = self.source.matches(&format!("${name} =")).count()
                + self.source.matches(&format!("${name}=")).count()
                == 1;
            value = self.cast(&type_name.to_ascii_lowercase(), value).filter(|_| is_once)?;
        }
        match (operator, self.variable_for_update(name, operator)) {
            ("=", _) => {}
            ("+=", Some(Value::Lines(lines))) if lines.item == Item::Text && lines.array.is_some() => {
                let word = self.scalar(value).filter(Word::is_one_line)?;
                self.store(&key, Value::Lines(Lines::of_array(&key, Item::Text)))?;
                return Some(format!("{key}+=({word})"));
            }
            ("+=" | "-=" | "*=", Some(old)) => value = self.arithmetic(old, &operator[..1], value)?,
            _ => return None,
        }
        match syntax::environment_name(name) {
            Some(name) => self.export(name, value),
            None => self.set(&key, value),
        }
    }

    fn variable_for_update(&mut self, name: &str, operator: &str) -> Option<Value> {
        if operator == "=" { None } else { self.variable(name) }
    }

    pub(super) fn export(&mut self, name: &str, value: Value) -> Option<String> {
        let key = format!("env:{}", name.to_ascii_lowercase());
        let name = match self.find(&key).and_then(|earlier| earlier.value.as_ref()) {
            Some(Value::Text(Word { pieces })) if let [Piece::Parameter(spelling, _)] = &pieces[..] => spelling.clone(),
            _ => self.machine.variable(name)?,
        };
        self.changes += 1;
        self.stays_in_shell();
        if matches!(value, Value::Null) {
            self.store(&key, Value::Text(Word::parameter(&name, Content::Environment)))?;
            return Some(format!("unset {name}"));
        }
        let word = self.text(value)?;
        self.store(&key, Value::Text(Word::parameter(&name, word.content())))?;
        Some(format!("export {name}={word}"))
    }

    /// Notes a command that would have no effect in a subshell, and that must not outlive a hand-off.
    pub(super) fn stays_in_shell(&mut self) {
        self.changes_shell = true;
        self.printed = Item::Display;
    }

    pub(super) fn set(&mut self, key: &str, value: Value) -> Option<String> {
        if !is_variable_name(key)
            || poshtree::v2::is_automatic_variable(key)
            || poshtree::v2::is_preference_variable(key)
        {
            return None;
        }
        self.changes_shell = true;
        let mut origin = None;
        let (command, held) = match value {
            Value::Number(number) => {
                let held = number.known().map_or(Number::Atom(key.to_owned()), Number::Known);
                (format!("{key}={}", number.word()), Value::Number(held))
            }
            Value::Truth(test) => (test.assigned(key), Value::Truth(Test::Arithmetic(key.to_owned()))),
            Value::List(items) if items.is_empty() => (format!("{key}=()"), Value::List(items)),
            // Written-out values need no variable: each use has them again.
            value @ (Value::List(_) | Value::Range(..) | Value::Counts(_) | Value::Record(_))
                if is_constant(&value) =>
            {
                let words =
                    value.clone().into_items().into_iter().map(|item| self.scalar(item)).collect::<Option<Vec<_>>>();
                (words.map_or(String::new(), |words| format!("{key}=({})", spaced(&words))), value)
            }
            value @ (Value::Text(_) | Value::Formatted(_) | Value::Optional(..) | Value::Record(_)) => {
                let is_entry = matches!(value, Value::Record(_));
                let is_text = !matches!(&value, Value::Optional(_, inner) if !matches!(**inner, Value::Text(_)));
                let word = self.text(is_text.then_some(value)?)?;
                let held = if is_entry {
                    self.item(&Item::Entry, key)?
                } else {
                    Value::Text(Word::parameter(key, word.content()))
                };
                (format!("{key}={word}"), held)
            }
            Value::Null | Value::Whole(_) => return None,
            value => {
                let lines = self
                    .objects(value)
                    .filter(|lines| !matches!(lines.item, Item::Nothing | Item::Row | Item::Display))?;
                let item = lines.item.clone();
                if lines.is_from_file() && !lines.at_most_one && self.depth == 0 {
                    origin = Some(lines.clone());
                }
                if lines.at_most_one && item != Item::Match(None) {
                    // Only an array tells an empty line from none.
                    let (command, mark) = match item {
                        Item::Text => (self.fill(key, lines)?, "+x"),
                        _ => (format!("{key}=$({})", lines.cleaned(self.machine)?.render(self.machine, false)?), ""),
                    };
                    let is_there =
                        Test::command(format!("[ -n {} ]", Word::parameter(format!("{key}{mark}"), Content::Line)));
                    (command, Value::Optional(is_there, Box::new(self.item(&item, key)?)))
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
        if let Some(mut lines) = origin.filter(|_| is_new || command.matches(key).count() == 1) {
            lines.array = Some(key.to_owned());
            self.variables.last_mut()?.origin = Some((lines, self.changes));
        }
        Some(command)
    }
}

pub fn is_constant(value: &Value) -> bool {
    match value {
        Value::Text(word) => word.pieces.iter().all(|piece| matches!(piece, Piece::Literal(_))),
        Value::Number(Number::Known(_)) | Value::Range(Number::Known(_), Number::Known(_)) => true,
        Value::List(items) | Value::Counts(items) => items.iter().all(is_constant),
        Value::Record(record) => record.line.is_none() && record.fields.iter().all(|(_, value)| is_constant(value)),
        _ => false,
    }
}
