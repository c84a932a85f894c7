//! The start of a Bash loop over a value, and what the loop's variable then stands for.

use super::Translator;
use super::items::hit_fields;
use super::value::{Record, Value};
use crate::rewrite::emit::{Content, Item, Number, Word, is_variable_name, spaced};

/// The start of a Bash loop over a value.
pub struct Head {
    /// Up to and including `do `.
    pub code: String,
    pub item: Value,
    /// Assignments that take the item apart; each is made only if the body needs it.
    pub parts: Vec<(String, String)>,
}

impl Translator<'_> {
    pub(super) fn head(&mut self, values: Value, key: &str) -> Option<Head> {
        let values = match values {
            Value::Counts(counts) => return self.counting_head(&counts, key),
            Value::Range(..) | Value::Number(_) => return self.counting_head(&[values], key),
            Value::List(_) | Value::Text(_) => return self.list_head(values.into_items(), key),
            values => self.objects(values)?,
        };
        let wish = match values.item {
            Item::Entry => "file",
            Item::Match(_) => "hit",
            _ => "line",
        };
        let name = self.loop_variable(key, wish)?;
        let kind = values.item.clone();
        let code = match values.array_words() {
            Some(words) => format!("for {name} in {words}; do "),
            None => {
                let array = self.helper(&format!("{wish}s"))?;
                format!("{}; for {name} in \"${{{array}[@]}}\"; do ", self.fill(&array, values)?)
            }
        };
        if kind != Item::Match(None) {
            return Some(Head { code, item: self.item(&kind, &name)?, parts: Vec::new() });
        }
        let (file, rest) = (self.helper("file")?, self.helper("found")?);
        let (path, file_name) =
            (Word::parameter(&file, Content::Path), Word::parameter(format!("{file}##*/"), Content::Line));
        let line = Some((Word::parameter(&name, Content::Line), kind));
        let item =
            Value::Record(Record { fields: hit_fields(&rest, Some(path), Some(file_name)), line, is_row: false });
        // The name ends at the first colon before a digit, which a drive's colon is not.
        let parts = vec![
            (rest.clone(), format!("{rest}=${{{name}:${{#{file}}}+1}}")),
            (file.clone(), format!("{file}=${{{name}%%:[0-9]*}}")),
        ];
        Some(Head { code, item, parts })
    }

    fn loop_variable(&mut self, key: &str, wish: &str) -> Option<String> {
        if key == "_" { self.helper(wish) } else { is_variable_name(key).then(|| key.to_owned()) }
    }

    fn counting_head(&mut self, counts: &[Value], key: &str) -> Option<Head> {
        let name = self.loop_variable(key, "n")?;
        let code = format!("for {name} in {}; do ", self.counting(counts)?);
        Some(Head { code, item: Value::Number(Number::Atom(name)), parts: Vec::new() })
    }

    fn list_head(&mut self, items: Vec<Value>, key: &str) -> Option<Head> {
        if items.iter().all(|item| matches!(item, Value::Number(_))) {
            return self.counting_head(&items, key);
        }
        let name = self.loop_variable(key, "item")?;
        let rows = items.iter().map(cells).collect::<Option<Vec<_>>>()?;
        let columns = rows.first()?;
        let mut fields = Vec::new();
        let mut names = Vec::new();
        for (index, (label, _)) in columns.iter().enumerate() {
            let column =
                rows.iter().map(|row| row.get(index).filter(|cell| cell.0 == *label && row.len() == columns.len()));
            let column: Vec<_> = column.map(|cell| Some(cell?.1.clone())).collect::<Option<_>>()?;
            let part = if label.is_empty() {
                name.clone()
            } else {
                self.helper(&format!("{name}{label}")).filter(|part| is_variable_name(part))?
            };
            fields.push((label.clone(), self.column(column, &part)?));
            names.push(part);
        }
        let is_plain = columns.len() == 1 && columns[0].0.is_empty();
        let words = rows.into_iter().map(|row| {
            let word = self.join(row.iter().map(|cell| cell.1.clone()).collect(), "|")?;
            (is_plain || (word.constant()?.matches(['|', '\n']).count() + 1 == row.len())).then_some(word)
        });
        let mut code = format!("for {name} in {}; do ", spaced(&words.collect::<Option<Vec<_>>>()?));
        if !is_plain {
            code += &format!("IFS='|' read -r {} <<<\"${name}\"; ", names.join(" "));
        }
        let is_like_first = |item: &Value| std::mem::discriminant(item) == std::mem::discriminant(&items[0]);
        let item = match &items[0] {
            _ if !items.iter().all(is_like_first) => return None,
            Value::Record(first) => Value::Record(Record { fields, line: None, is_row: first.is_row }),
            Value::List(_) => Value::List(fields.into_iter().map(|(_, value)| value).collect()),
            Value::Range(..) => Value::Range(self.number(fields.remove(0).1)?, self.number(fields.remove(0).1)?),
            _ => fields.pop()?.1,
        };
        Some(Head { code, item, parts: Vec::new() })
    }

    /// The value of a Bash variable that takes each of these values in turn.
    fn column(&self, values: Vec<Value>, name: &str) -> Option<Value> {
        if values.iter().all(|value| matches!(value, Value::Number(_))) {
            return Some(Value::Number(Number::Atom(name.to_owned())));
        }
        let mut known = Some(Vec::new());
        for value in values {
            let Value::Text(word) = value else { return None };
            known = known.zip(word.values()).map(|(known, more)| [known, more].concat());
        }
        Some(Value::Text(Word::parameter(name, known.map_or(Content::Any, Content::OneOf))))
    }
}

/// The labelled parts of a list's item. A plain item is one part without a label.
fn cells(item: &Value) -> Option<Vec<(String, Value)>> {
    let numbered =
        |values: Vec<Value>| values.into_iter().enumerate().map(|(index, value)| (index.to_string(), value)).collect();
    Some(match item {
        Value::Text(_) => vec![(String::new(), item.clone())],
        Value::Record(Record { fields, line: None, .. }) if fields.len() > 1 => fields.clone(),
        Value::List(values) if values.len() > 1 => numbered(values.clone()),
        Value::Range(first, last) => numbered(vec![Value::Number(first.clone()), Value::Number(last.clone())]),
        _ => return None,
    })
}
