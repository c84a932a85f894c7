//! The objects that lines stand for.

use super::Translator;
use super::conditions::Test;
use super::value::{Record, Value};
use crate::rewrite::emit::{Content, Item, Number, Word};

impl Translator<'_> {
    /// The object for the line in this Bash variable.
    pub(super) fn item(&self, item: &Item, name: &str) -> Option<Value> {
        Some(match item {
            Item::Text => Value::Text(Word::parameter(name, Content::Line)),
            Item::Number => Value::Number(Number::Atom(name.to_owned())),
            Item::Entry => Value::Record(self.entry(name)),
            Item::Match(Some(file)) => {
                let file_name = file.constant().and_then(|file| Some(Word::literal(file.rsplit('/').next()?)));
                let fields = hit_fields(name, file.clone().absolute(), file_name.filter(|name| name.size() > 0));
                Value::Record(Record {
                    fields,
                    line: Some((Word::parameter(name, Content::Line), item.clone())),
                    is_row: false,
                })
            }
            _ => return None,
        })
    }

    fn entry(&self, name: &str) -> Record {
        let path = Word::parameter(name, Content::Path);
        let part = |operator: &str, content| Value::Text(Word::parameter(format!("{name}{operator}"), content));
        let mut fields = vec![
            ("fullname".to_owned(), Value::Text(path.clone())),
            ("name".to_owned(), part("##*/", Content::Line)),
            ("directoryname".to_owned(), part("%/*", Content::Path)),
            ("psiscontainer".to_owned(), Value::Truth(Test::command(format!("[ -d {path} ]")))),
        ];
        if let Some(size) = self.machine.run(format!("find -H {path} -maxdepth 0 -type f -printf '%s\\n'")) {
            // A folder's `Length` is that of any lone object, 1, though a table leaves it blank.
            fields.push(("length".to_owned(), Value::Number(Number::Printed(format!("{size} -o -printf '1\\n'")))));
            fields.push((column_field("length"), Value::Number(Number::Printed(size))));
        }
        Record { fields, line: Some((path, Item::Entry)), is_row: false }
    }
}

/// The field that a table shows for a property, where that differs from its value. No script can name it.
pub fn column_field(name: &str) -> String {
    format!("{name} column")
}

/// A hit of `Select-String`, from a variable that holds `NUMBER:LINE`.
pub fn hit_fields(name: &str, path: Option<Word>, file_name: Option<Word>) -> Vec<(String, Value)> {
    let mut fields = vec![
        ("linenumber".to_owned(), Value::Number(Number::Atom(format!("${{{name}%%:*}}")))),
        ("line".to_owned(), Value::Text(Word::parameter(format!("{name}#*:"), Content::Line))),
    ];
    fields.extend(path.map(|path| ("path".to_owned(), Value::Text(path))));
    fields.extend(file_name.map(|name| ("filename".to_owned(), Value::Text(name))));
    fields
}
