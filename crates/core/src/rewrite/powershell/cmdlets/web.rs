//! `Invoke-WebRequest` and `Invoke-RestMethod`, as curl.

use crate::rewrite::emit::{Item, Lines, Number, Piece, Purpose, Status, Word};
use crate::rewrite::powershell::Translator;
use crate::rewrite::powershell::arguments::Arguments;
use crate::rewrite::powershell::value::{Object, Value};

pub fn request(this: &mut Translator, arguments: &mut Arguments) -> Option<Value> {
    let is_download = arguments.has("OutFile");
    let command = curl(this, arguments)?;
    if is_download {
        return Some(Value::Lines(Lines::action(command)));
    }
    // curl is a native program, so it does not know `/dev/null` on Windows.
    let status =
        format!("{command} -o {} -w '%{{http_code}}\\n'", if this.machine.is_windows() { "nul" } else { "/dev/null" });
    let fields =
        vec![("content", Value::Lines(body(command.clone()))), ("statuscode", Value::Number(Number::Printed(status)))];
    Some(Value::Object(Box::new(Object { shown: Some(body(command + " -i")), fields, exists: None })))
}

pub fn rest_method(this: &mut Translator, arguments: &mut Arguments) -> Option<Value> {
    let is_download = arguments.has("OutFile");
    let command = curl(this, arguments)?;
    Some(Value::Lines(if is_download { Lines::action(command) } else { body(command) }))
}

fn body(command: String) -> Lines {
    let mut lines = Lines::command(command, Item::Display).with_status(Status::Success);
    lines.open_end = true;
    lines
}

fn curl(this: &mut Translator, arguments: &mut Arguments) -> Option<String> {
    let mut word = |name| this.optional(arguments, name)?.map_or(Some(None), |value| this.scalar(value).map(Some));
    let (url, data, content_type) = (word("Uri")??, word("Body")?, word("ContentType")?);
    let url = url.constant().map_or(url, Word::literal);
    // curl would expand brackets and braces, and refuses spaces.
    let is_plain = |piece: &Piece| !matches!(piece, Piece::Literal(text) if text.contains(|c: char| "[]{} \\".contains(c) || !c.is_ascii()));
    let is_web = matches!(url.pieces.first()?, Piece::Literal(text) if text.starts_with("http://") || text.starts_with("https://"));
    if !is_web || !url.pieces.iter().all(is_plain) {
        return None;
    }
    let mut command = String::from("curl -fsSL");
    command += match (this.choice(arguments, "Method")?.as_deref(), data.is_some()) {
        (None | Some("get"), false) | (Some("post"), true) => "",
        (Some("post"), false) => " -d ''",
        (Some("put"), true) => " -X PUT",
        (Some("patch"), true) => " -X PATCH",
        (Some("delete"), false) => " -X DELETE",
        _ => return None,
    };
    let mut headers = match this.optional(arguments, "Headers")? {
        Some(Value::Record(record)) if record.line.is_none() => record.fields,
        Some(_) => return None,
        None => Vec::new(),
    };
    headers.extend(content_type.map(|value| ("Content-Type".to_owned(), Value::Text(value))));
    for (name, value) in headers {
        (!name.starts_with('@')).then_some(())?;
        command += &format!(" -H {}", Word::literal(name + ": ").then(this.scalar(value)?));
    }
    if let Some(data) = data {
        command += &format!(" --data-raw {data}");
    }
    if let Some(seconds) = this.amount(arguments, "TimeoutSec")? {
        command += &format!(" --connect-timeout {0} --speed-time {0}", seconds.word());
    }
    if let Some(path) = this.optional(arguments, "OutFile")? {
        command += &format!(" -o {}", this.exact_path(path, Purpose::Change)?);
    }
    arguments.switch("UseBasicParsing");
    this.act()?;
    // Counted as a program so that nothing makes the request twice.
    this.errors.programs += 1;
    this.errors.unchecked = true;
    this.machine.run(format!("{command} {url}"))
}
