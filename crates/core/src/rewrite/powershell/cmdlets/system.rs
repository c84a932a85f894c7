//! Locations, programs, processes and time.

use super::hushed;
use crate::rewrite::emit::{
    Content, Item, Lines, Piece, Purpose, Status, Word, is_program_name, quote, with_folder_stack,
};
use crate::rewrite::powershell::Translator;
use crate::rewrite::powershell::arguments::Arguments;
use crate::rewrite::powershell::conditions::Test;
use crate::rewrite::powershell::members::path_record;
use crate::rewrite::powershell::value::{Object, Value};

pub fn set_location(this: &mut Translator, arguments: &mut Arguments) -> Option<Value> {
    let folder = folder(this, arguments)?;
    moved(this, hushed(format!("cd {folder}"), arguments))
}

pub fn push_location(this: &mut Translator, arguments: &mut Arguments) -> Option<Value> {
    let folder = folder(this, arguments)?;
    moved(this, hushed(with_folder_stack(&format!("pushd {folder}")), arguments))
}

pub fn pop_location(this: &mut Translator, _: &mut Arguments) -> Option<Value> {
    moved(this, with_folder_stack("popd"))
}

fn folder(this: &mut Translator, arguments: &mut Arguments) -> Option<Word> {
    // `-` and `+` walk through the history.
    this.one_path(arguments, Purpose::Read).filter(|folder| !matches!(folder.constant().as_deref(), Some("./-" | "+")))
}

fn moved(this: &mut Translator, command: String) -> Option<Value> {
    this.changes += 1;
    this.has_moved = true;
    this.stays_in_shell();
    Some(Value::Lines(Lines::action(command)))
}

pub fn get_location(this: &mut Translator, _: &mut Arguments) -> Option<Value> {
    Some(this.location())
}

pub fn resolve_path(this: &mut Translator, arguments: &mut Arguments) -> Option<Value> {
    let path = this.one_path(arguments, Purpose::Read)?;
    Some(path_record(Word::computed(
        hushed(this.machine.run(format!("realpath -es {path}"))?, arguments),
        Content::Path,
    )))
}

pub fn join_path(this: &mut Translator, arguments: &mut Arguments) -> Option<Value> {
    let mut part = |name| {
        let word = this.required(arguments, name).and_then(|value| this.scalar(value))?;
        let mut word = word.constant().map_or(word, Word::literal);
        for piece in &mut word.pieces {
            if let Piece::Literal(text) = piece {
                *text = text.replace('\\', "/");
            }
        }
        Some(word).filter(|word| !word.pieces.is_empty())
    };
    let (folder, child) = (part("Path")?, part("ChildPath")?);
    let ends_in_slash = folder.ends_with(&['/']);
    let starts_with_slash = matches!(child.pieces.first(), Some(Piece::Literal(text)) if text.starts_with('/'));
    // With an unset variable PowerShell fails, where this would give a path from the root.
    let folder = match &folder.pieces[..] {
        [Piece::Parameter(name, Content::Environment)] => Word::parameter(format!("{name}:?"), Content::Environment),
        _ => folder,
    };
    let slash = if ends_in_slash || starts_with_slash { "" } else { "/" };
    (!(ends_in_slash && starts_with_slash)).then(|| Value::Text(folder.then(Word::literal(slash)).then(child)))
}

pub fn get_command(this: &mut Translator, arguments: &mut Arguments) -> Option<Value> {
    let names = this.texts(arguments, "Name")?;
    let is_program = |name: &String| {
        is_program_name(name)
            && !name.contains('/')
            && !super::is_meant(&name.to_ascii_lowercase(), &[])
            && !super::vocabulary::has_cmdlet_verb(name)
    };
    if names.is_empty() || !names.iter().all(is_program) {
        return None;
    }
    this.errors.unchecked = true;
    let command = format!("command -v {}", names.join(" "));
    let mut paths = Lines::command(&command, Item::Text).with_status(Status::Success);
    paths.at_most_one = names.len() == 1;
    let exists = paths.at_most_one.then(|| Test::command(command + " >/dev/null"));
    let fields = ["source", "path"].map(|name| (name, Value::Lines(paths.clone()))).into();
    Some(Value::Object(Box::new(Object { shown: Some(paths.with(Item::Row)), fields, exists })))
}

pub fn get_date(this: &mut Translator, arguments: &mut Arguments) -> Option<Value> {
    const FIELDS: [(&str, &str); 6] =
        [("yyyy", "%Y"), ("MM", "%m"), ("dd", "%d"), ("HH", "%H"), ("mm", "%M"), ("ss", "%S")];
    let Some(format) = this.texts(arguments, "Format")?.pop() else {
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
    Some(Value::Text(Word::computed(this.machine.run(format!("date {}", quote(&directives)))?, Content::Digits)))
}

pub fn sleep(this: &mut Translator, arguments: &mut Arguments) -> Option<Value> {
    let seconds = match this.amount(arguments, "Milliseconds")? {
        Some(milliseconds) => {
            let milliseconds = milliseconds.known()?;
            format!("{}.{:03}", milliseconds / 1000, milliseconds % 1000)
                .trim_end_matches('0')
                .trim_end_matches('.')
                .to_owned()
        }
        None => this
            .choice(arguments, "Seconds")?
            .filter(|text| text.split('.').count() <= 2 && text.split('.').all(|part| part.parse::<u32>().is_ok()))?,
    };
    // Files may well be different afterwards.
    this.changes += 1;
    Some(Value::Lines(Lines::action(this.machine.run(format!("sleep {seconds}"))?)))
}

/// Only for `Stop-Process`.
pub fn get_process(this: &mut Translator, arguments: &mut Arguments) -> Option<Value> {
    let names = this.required(arguments, "Name")?;
    Some(Value::Object(Box::new(Object { shown: None, fields: vec![(PROCESS_NAMES, names)], exists: None })))
}

/// A field that no script can name.
const PROCESS_NAMES: &str = "Process names";

pub fn stop_process(this: &mut Translator, arguments: &mut Arguments) -> Option<Value> {
    arguments.switch("Force");
    let is_by_id = arguments.has("Id");
    let targets = match arguments.input.take() {
        Some(Value::Object(object)) if !is_by_id => object.field(PROCESS_NAMES)?,
        Some(_) => return None,
        None => this.required(arguments, if is_by_id { "Id" } else { "Name" })?,
    };
    let targets = targets.into_items().into_iter().map(|target| match target {
        Value::Number(id) if is_by_id => id.known().filter(|id| *id > 0).map(|id| id.to_string()),
        // A name with `.exe` matches nothing in PowerShell.
        Value::Text(name) if !is_by_id => {
            name.constant().filter(|name| is_program_name(name) && !name.contains(['.', '/', '+']))
        }
        _ => None,
    });
    let targets = targets.collect::<Option<Vec<_>>>().filter(|targets| !targets.is_empty())?;
    let command = match (this.machine.is_windows(), is_by_id) {
        (true, true) => this.machine.run(format!("taskkill /F /PID {} >/dev/null", targets.join(" /PID ")))?,
        (true, false) => this.machine.run(format!("taskkill /F /IM {}.exe >/dev/null", targets.join(".exe /IM ")))?,
        (false, true) => format!("kill -9 {}", targets.join(" ")),
        (false, false) => this.machine.run(format!("pkill -9 -ix {}", quote(&targets.join("|"))))?,
    };
    this.act()?;
    this.errors.unchecked = true;
    Some(Value::Lines(Lines::action(hushed(command, arguments))))
}
