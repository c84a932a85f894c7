//! Locations, programs, processes and time.

use super::{Meaning, meaning};
use crate::arena::text;
use crate::rewrite::emit::{Content, Item, Lines, Piece, Purpose, Status, Word, is_program_name, with_folder_stack};
use crate::rewrite::powershell::Translator;
use crate::rewrite::powershell::arguments::Arguments;
use crate::rewrite::powershell::conditions::Test;
use crate::rewrite::powershell::value::{Object, Value};
use crate::vocabulary::powershell::has_cmdlet_verb;

pub fn set_location<'a>(this: &mut Translator<'a>, arguments: &mut Arguments<'a>) -> Option<Value<'a>> {
    let folder = folder(this, arguments)?;
    moved(this, this.hushed(text!(this.arena, "cd {folder}"), arguments))
}

pub fn push_location<'a>(this: &mut Translator<'a>, arguments: &mut Arguments<'a>) -> Option<Value<'a>> {
    let folder = folder(this, arguments)?;
    moved(this, this.hushed(with_folder_stack(this.arena, text!(this.arena, "pushd {folder}")), arguments))
}

pub fn pop_location<'a>(this: &mut Translator<'a>, _: &mut Arguments<'a>) -> Option<Value<'a>> {
    moved(this, with_folder_stack(this.arena, "popd"))
}

fn folder<'a>(this: &mut Translator<'a>, arguments: &mut Arguments<'a>) -> Option<Word<'a>> {
    // `-` and `+` walk through the history.
    this.one_path(arguments, Purpose::Read).filter(|folder| !matches!(folder.constant(this.arena), Some("./-" | "+")))
}

fn moved<'a>(this: &mut Translator<'a>, command: &'a str) -> Option<Value<'a>> {
    this.changes += 1;
    this.has_moved = true;
    this.stays_in_shell();
    Some(Value::Lines(Lines::action(command)))
}

pub fn get_location<'a>(this: &mut Translator<'a>, _: &mut Arguments<'a>) -> Option<Value<'a>> {
    Some(this.location())
}

pub fn resolve_path<'a>(this: &mut Translator<'a>, arguments: &mut Arguments<'a>) -> Option<Value<'a>> {
    let path = this.one_path(arguments, Purpose::Read)?;
    Some(this.path_record(Word::computed(
        this.hushed(this.machine.run(text!(this.arena, "realpath -es {path}"))?, arguments),
        Content::Path,
    )))
}

pub fn join_path<'a>(this: &mut Translator<'a>, arguments: &mut Arguments<'a>) -> Option<Value<'a>> {
    let mut part = |name| {
        let word = this.required(arguments, name).and_then(|value| this.scalar(value))?;
        let slashed = |_, piece| match piece {
            Piece::Literal(text) => Some(Word::literal(this.machine.slashed(text))),
            piece => Some(Word::One(piece)),
        };
        word.settled(this.arena).map(this.arena, slashed).filter(|word| !word.is_empty())
    };
    let (folder, child) = (part("Path")?, part("ChildPath")?);
    let (ends_in_slash, starts_with_slash) = (folder.ends_with(&['/']), child.split_start().0.starts_with('/'));
    // With an unset variable PowerShell fails, where this would give a path from the root.
    let folder = match folder {
        Word::One(Piece::Parameter(name, content @ Content::Environment)) => {
            Word::parameter(text!(this.arena, "{name}:?"), content)
        }
        _ => folder,
    };
    let slash = if ends_in_slash || starts_with_slash { "" } else { "/" };
    (!(ends_in_slash && starts_with_slash))
        .then(|| Value::Text(folder.then(this.arena, Word::literal(slash)).then(this.arena, child)))
}

pub fn get_command<'a>(this: &mut Translator<'a>, arguments: &mut Arguments<'a>) -> Option<Value<'a>> {
    let names = this.texts(arguments, "Name")?;
    let is_program = |name: &&str| {
        is_program_name(name)
            && !name.contains('/')
            && matches!(meaning(this.arena, name, &[]), Meaning::Program)
            && !has_cmdlet_verb(name)
    };
    if names.is_empty() || !names.iter().all(is_program) {
        return None;
    }
    this.errors.unchecked = true;
    let command = text!(this.arena, "command -v {}", names.join(" "));
    let mut paths = Lines::command(command, Item::Text).with_status(Status::Success);
    paths.at_most_one = names.len() == 1;
    let exists = paths.at_most_one.then(|| Test::Command(text!(this.arena, "{command} >/dev/null")));
    let fields = this.arena.slice(&["source", "path"].map(|name| (name, Value::Lines(paths))));
    Some(Value::Object(this.arena.keep(Object { shown: Some(paths.with(Item::Row)), fields, exists })))
}

pub fn get_date<'a>(this: &mut Translator<'a>, arguments: &mut Arguments<'a>) -> Option<Value<'a>> {
    const FIELDS: [(&str, &str); 6] =
        [("yyyy", "%Y"), ("MM", "%m"), ("dd", "%d"), ("HH", "%H"), ("mm", "%M"), ("ss", "%S")];
    let Some(format) = this.texts(arguments, "Format")?.last() else {
        return Some(Value::Lines(Lines::command(this.machine.run("date")?, Item::Row).with_status(Status::Success)));
    };
    let mut directives = String::from("+");
    for run in format.as_bytes().chunk_by(|one, next| one == next) {
        directives += match FIELDS.iter().find(|(field, _)| field.as_bytes() == run) {
            Some((_, directive)) => directive,
            None if b"-_:. T".contains(&run[0]) && format.len() > 1 => str::from_utf8(run).ok()?,
            None => return None,
        };
    }
    Some(Value::Text(Word::computed(
        this.machine.run(text!(this.arena, "date {}", Word::literal(&directives)))?,
        Content::Digits,
    )))
}

pub fn sleep<'a>(this: &mut Translator<'a>, arguments: &mut Arguments<'a>) -> Option<Value<'a>> {
    let seconds = match this.amount(arguments, "Milliseconds")? {
        Some(milliseconds) => {
            let milliseconds = milliseconds.known()?;
            text!(this.arena, "{}.{:03}", milliseconds / 1000, milliseconds % 1000)
                .trim_end_matches('0')
                .trim_end_matches('.')
        }
        None => this
            .choice(arguments, "Seconds")?
            .filter(|text| text.split('.').count() <= 2 && text.split('.').all(|part| part.parse::<u32>().is_ok()))?,
    };
    // Files may well be different afterwards.
    this.changes += 1;
    Some(Value::Lines(Lines::action(this.machine.run(text!(this.arena, "sleep {seconds}"))?)))
}

/// Only for `Stop-Process`.
pub fn get_process<'a>(this: &mut Translator<'a>, arguments: &mut Arguments<'a>) -> Option<Value<'a>> {
    let names = this.required(arguments, "Name")?;
    Some(Value::Object(this.arena.keep(Object {
        shown: None,
        fields: this.arena.slice(&[(PROCESS_NAMES, names)]),
        exists: None,
    })))
}

/// A field that no script can name.
const PROCESS_NAMES: &str = "Process names";

pub fn stop_process<'a>(this: &mut Translator<'a>, arguments: &mut Arguments<'a>) -> Option<Value<'a>> {
    arguments.switch("Force");
    let is_by_id = arguments.has("Id");
    let targets = match arguments.input.take() {
        Some(Value::Object(object)) if !is_by_id => object.field(PROCESS_NAMES)?,
        Some(_) => return None,
        None => this.required(arguments, if is_by_id { "Id" } else { "Name" })?,
    };
    let targets = targets.items().iter().map(|target| match target {
        Value::Number(id) if is_by_id => id.known().filter(|id| *id > 0).map(|id| this.arena.number(id)),
        // A name with `.exe` matches nothing in PowerShell.
        Value::Text(name) if !is_by_id => {
            name.constant(this.arena).filter(|name| is_program_name(name) && !name.contains(['.', '/', '+']))
        }
        _ => None,
    });
    let targets = this.arena.all(targets).filter(|targets| !targets.is_empty())?;
    let command = match (this.machine.is_windows(), is_by_id) {
        (true, true) => {
            this.machine.run(text!(this.arena, "taskkill /F /PID {} >/dev/null", targets.join(" /PID ")))?
        }
        (true, false) => {
            this.machine.run(text!(this.arena, "taskkill /F /IM {}.exe >/dev/null", targets.join(".exe /IM ")))?
        }
        (false, true) => text!(this.arena, "kill -9 {}", targets.join(" ")),
        (false, false) => this.machine.run(text!(this.arena, "pkill -9 -ix {}", Word::literal(&targets.join("|"))))?,
    };
    this.act()?;
    this.errors.unchecked = true;
    Some(Value::Lines(Lines::action(this.hushed(command, arguments))))
}
