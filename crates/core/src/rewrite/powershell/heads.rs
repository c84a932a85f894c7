//! The start of a Bash loop over a value, and what the loop's variable then stands for.

use super::Translator;
use super::value::{Fields, Record, Value};
use crate::arena::text;
use crate::bash::is_name;
use crate::rewrite::emit::{Content, Item, Number, Word, spaced};

/// The start of a Bash loop over a value.
pub struct Head<'a> {
    /// Up to and including `do `.
    pub code: &'a str,
    pub item: Value<'a>,
    /// Assignments that take the item apart; each is made only if the body needs it.
    pub parts: &'a [(&'a str, &'a str)],
}

impl<'a> Translator<'a> {
    pub(super) fn head(&mut self, values: Value<'a>, key: &'a str) -> Option<Head<'a>> {
        let values = match values {
            Value::Counts(counts) => return self.counting_head(counts, key),
            Value::Range(..) | Value::Number(_) => return self.counting_head(&[values], key),
            Value::List(_) | Value::Text(_) => return self.list_head(values.items(), key),
            values => self.objects(values)?,
        };
        let wish = match values.item {
            Item::Entry => "file",
            Item::Match(_) => "hit",
            _ => "line",
        };
        let name = self.loop_variable(key, wish)?;
        let kind = values.item;
        let code = match values.array_words(self.arena) {
            Some(words) => text!(self.arena, "for {name} in {words}; do "),
            None => {
                let array = self.helper(text!(self.arena, "{wish}s"))?;
                text!(self.arena, "{}; for {name} in \"${{{array}[@]}}\"; do ", self.fill(array, values)?)
            }
        };
        if kind != Item::Match(None) {
            return Some(Head { code, item: self.item(kind, name)?, parts: &[] });
        }
        let (file, rest) = (self.helper("file")?, self.helper("found")?);
        let (path, file_name) =
            (Word::parameter(file, Content::Path), Word::parameter(text!(self.arena, "{file}##*/"), Content::Line));
        let line = Some((Word::parameter(name, Content::Line), kind));
        let item =
            Value::Record(Record { fields: self.hit_fields(rest, Some(path), Some(file_name)), line, is_row: false });
        // The name ends at the first colon before a digit, which a drive's colon is not.
        let parts = self.arena.slice(&[
            (rest, text!(self.arena, "{rest}=${{{name}:${{#{file}}}+1}}")),
            (file, text!(self.arena, "{file}=${{{name}%%:[0-9]*}}")),
        ]);
        Some(Head { code, item, parts })
    }

    fn loop_variable(&mut self, key: &'a str, wish: &'a str) -> Option<&'a str> {
        if key == "_" { self.helper(wish) } else { is_name(key).then_some(key) }
    }

    fn counting_head(&mut self, counts: &[Value<'a>], key: &'a str) -> Option<Head<'a>> {
        let name = self.loop_variable(key, "n")?;
        let code = text!(self.arena, "for {name} in {}; do ", self.counting(counts)?);
        Some(Head { code, item: Value::Number(Number::Atom(name)), parts: &[] })
    }

    fn list_head(&mut self, items: &[Value<'a>], key: &'a str) -> Option<Head<'a>> {
        if items.iter().all(|item| matches!(item, Value::Number(_))) {
            return self.counting_head(items, key);
        }
        let (arena, name) = (self.arena, self.loop_variable(key, "item")?);
        let rows = arena.all(items.iter().map(|item| self.cells(*item)))?;
        let columns = *rows.first()?;
        let (mut fields, mut names) = (arena.list(columns.len()), arena.list(columns.len()));
        for (index, (label, _)) in columns.iter().enumerate() {
            let cell = |row: &Fields<'a>| row.get(index).filter(|cell| cell.0 == *label && row.len() == columns.len());
            let column = arena.all(rows.iter().map(|row| Some(cell(row)?.1)))?;
            let part = match *label {
                "" => name,
                label => self.helper(text!(arena, "{name}{label}")).filter(|part| is_name(part))?,
            };
            fields.push((*label, self.column(column, part)?));
            names.push(part);
        }
        let is_plain = matches!(columns, [("", _)]);
        let words = arena.all(rows.iter().map(|row| {
            let word = self.join(arena.collect(row.iter().map(|cell| cell.1)), "|")?;
            (is_plain || (word.constant(arena)?.matches(['|', '\n']).count() + 1 == row.len())).then_some(word)
        }))?;
        let split =
            if is_plain { "" } else { text!(arena, "IFS='|' read -r {} <<<\"${name}\"; ", arena.join(&names, " ")) };
        let is_like_first = |item: &Value<'a>| std::mem::discriminant(item) == std::mem::discriminant(&items[0]);
        let fields = fields.into_slice();
        let item = match items[0] {
            _ if !items.iter().all(is_like_first) => return None,
            Value::Record(first) => Value::Record(Record { fields, line: None, is_row: first.is_row }),
            Value::List(_) => Value::List(arena.collect(fields.iter().map(|(_, value)| *value))),
            Value::Range(..) => Value::Range(self.number(fields[0].1)?, self.number(fields[1].1)?),
            _ => fields.last()?.1,
        };
        Some(Head { code: text!(arena, "for {name} in {}; do {split}", spaced(words)), item, parts: &[] })
    }

    /// The value of a Bash variable that takes each of these values in turn.
    fn column(&self, values: &[Value<'a>], name: &'a str) -> Option<Value<'a>> {
        let arena = self.arena;
        if values.iter().all(|value| matches!(value, Value::Number(_))) {
            return Some(Value::Number(Number::Atom(name)));
        }
        let words =
            arena.all(values.iter().map(|value| if let Value::Text(word) = value { Some(word) } else { None }))?;
        let known = arena.all(words.iter().map(|word| word.values(arena)));
        let content =
            known.map_or(Content::Any, |lists| Content::OneOf(arena.collect(lists.iter().copied().flatten().copied())));
        Some(Value::Text(Word::parameter(name, content)))
    }

    /// The labelled parts of a list's item. A plain item is one part without a label.
    fn cells(&self, item: Value<'a>) -> Option<Fields<'a>> {
        let arena = self.arena;
        let numbered =
            |values: &[Value<'a>]| arena.collect((0..).zip(values).map(|(at, value)| (arena.number(at), *value)));
        Some(match item {
            Value::Text(_) => arena.slice(&[("", item)]),
            Value::Record(Record { fields, line: None, .. }) if fields.len() > 1 => fields,
            Value::List(values) if values.len() > 1 => numbered(values),
            Value::Range(first, last) => numbered(&[Value::Number(first), Value::Number(last)]),
            _ => return None,
        })
    }
}
