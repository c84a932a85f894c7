//! The objects that lines stand for.

use super::Translator;
use super::conditions::Test;
use super::value::{Fields, Record, Value};
use crate::arena::text;
use crate::rewrite::emit::{Content, Item, Number, Word};

/// The field that a table shows for `Length`, which differs from its value. No script can name it.
pub const LENGTH_COLUMN: &str = "length column";

impl<'a> Translator<'a> {
    /// The object for the line in this Bash variable.
    pub(super) fn item(&self, item: Item<'a>, name: &'a str) -> Option<Value<'a>> {
        Some(match item {
            Item::Text => Value::Text(Word::parameter(name, Content::Line)),
            Item::Number => Value::Number(Number::Atom(name)),
            Item::Entry => Value::Record(self.entry(name)),
            Item::Match(Some(file)) => {
                let file_name = file.constant(self.arena).and_then(|file| file.rsplit('/').next()).map(Word::literal);
                let fields =
                    self.hit_fields(name, file.absolute(self.arena), file_name.filter(|name| !name.is_empty()));
                Value::Record(Record {
                    fields,
                    line: Some((Word::parameter(name, Content::Line), item)),
                    is_row: false,
                })
            }
            _ => return None,
        })
    }

    fn entry(&self, name: &'a str) -> Record<'a> {
        let (arena, path) = (self.arena, Word::parameter(name, Content::Path));
        let part = |operator, content| Value::Text(Word::parameter(arena.concat(&[name, operator]), content));
        let mut fields = arena.list(6);
        fields.push(("fullname", Value::Text(path)));
        fields.push(("name", part("##*/", Content::Line)));
        fields.push(("directoryname", part("%/*", Content::Path)));
        fields.push(("psiscontainer", Value::Truth(Test::Command(text!(arena, "[ -d {path} ]")))));
        if let Some(size) = self.machine.run(text!(arena, "find -H {path} -maxdepth 0 -type f -printf '%s\\n'")) {
            // A folder's `Length` is that of any lone object, 1, though a table leaves it blank.
            fields.push(("length", Value::Number(Number::Printed(text!(arena, "{size} -o -printf '1\\n'")))));
            fields.push((LENGTH_COLUMN, Value::Number(Number::Printed(size))));
        }
        Record { fields: fields.into_slice(), line: Some((path, Item::Entry)), is_row: false }
    }

    /// A hit of `Select-String`, from a variable that holds `NUMBER:LINE`.
    pub(super) fn hit_fields(&self, name: &str, path: Option<Word<'a>>, file_name: Option<Word<'a>>) -> Fields<'a> {
        let mut fields = self.arena.list(4);
        fields.push(("linenumber", Value::Number(Number::Atom(text!(self.arena, "${{{name}%%:*}}")))));
        fields.push(("line", Value::Text(Word::parameter(text!(self.arena, "{name}#*:"), Content::Line))));
        fields.extend(path.map(|path| ("path", Value::Text(path))));
        fields.extend(file_name.map(|name| ("filename", Value::Text(name))));
        fields.into_slice()
    }
}
