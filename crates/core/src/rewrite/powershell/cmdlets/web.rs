//! `Invoke-WebRequest` and `Invoke-RestMethod`, as curl.

use crate::arena::text;
use crate::rewrite::emit::{Item, Lines, Number, Piece, Purpose, Status, Word};
use crate::rewrite::powershell::Translator;
use crate::rewrite::powershell::arguments::Arguments;
use crate::rewrite::powershell::value::{Object, Value};

pub fn request<'a>(this: &mut Translator<'a>, arguments: &mut Arguments<'a>) -> Option<Value<'a>> {
    let is_download = arguments.has("OutFile");
    let command = curl(this, arguments)?;
    if is_download {
        return Some(Value::Lines(Lines::action(command)));
    }
    // curl is a native program, so it does not know `/dev/null` on Windows.
    let status = text!(
        this.arena,
        "{command} -o {} -w '%{{http_code}}\\n'",
        if this.machine.is_windows() { "nul" } else { "/dev/null" }
    );
    let fields = this
        .arena
        .slice(&[("content", Value::Lines(body(command))), ("statuscode", Value::Number(Number::Printed(status)))]);
    Some(Value::Object(this.arena.keep(Object {
        shown: Some(body(text!(this.arena, "{command} -i"))),
        fields,
        exists: None,
    })))
}

pub fn rest_method<'a>(this: &mut Translator<'a>, arguments: &mut Arguments<'a>) -> Option<Value<'a>> {
    let is_download = arguments.has("OutFile");
    let command = curl(this, arguments)?;
    Some(Value::Lines(if is_download { Lines::action(command) } else { body(command) }))
}

fn body<'a>(command: &'a str) -> Lines<'a> {
    let mut lines = Lines::command(command, Item::Display).with_status(Status::Success);
    lines.open_end = true;
    lines
}

fn curl<'a>(this: &mut Translator<'a>, arguments: &mut Arguments<'a>) -> Option<&'a str> {
    let mut word = |name| this.optional(arguments, name)?.map_or(Some(None), |value| this.scalar(value).map(Some));
    let (url, data, content_type) = (word("Uri")??, word("Body")?, word("ContentType")?);
    let url = url.settled(this.arena);
    // curl would expand brackets and braces, and refuses spaces.
    let is_plain = |piece: &Piece| !matches!(piece, Piece::Literal(text) if text.contains(|c: char| "[]{} \\".contains(c) || !c.is_ascii()));
    let is_web = matches!(url.pieces().first()?, Piece::Literal(text) if text.starts_with("http://") || text.starts_with("https://"));
    if !is_web || !url.pieces().iter().all(is_plain) {
        return None;
    }
    let mut command = String::from("curl -fsSL");
    command += match (this.choice(arguments, "Method")?, data.is_some()) {
        (None | Some("get"), false) | (Some("post"), true) => "",
        (Some("post"), false) => " -d ''",
        (Some("put"), true) => " -X PUT",
        (Some("patch"), true) => " -X PATCH",
        (Some("delete"), false) => " -X DELETE",
        _ => return None,
    };
    let headers = match this.optional(arguments, "Headers")? {
        Some(Value::Record(record)) if record.line.is_none() => record.fields,
        Some(_) => return None,
        None => &[],
    };
    for (name, value) in headers.iter().copied().chain(content_type.map(|it| ("Content-Type", Value::Text(it)))) {
        (!name.starts_with('@')).then_some(())?;
        command += text!(
            this.arena,
            " -H {}",
            Word::literal(text!(this.arena, "{name}: ")).then(this.arena, this.scalar(value)?)
        );
    }
    if let Some(data) = data {
        command += text!(this.arena, " --data-raw {data}");
    }
    if let Some(seconds) = this.amount(arguments, "TimeoutSec")? {
        command += text!(this.arena, " --connect-timeout {0} --speed-time {0}", seconds.word(this.arena));
    }
    if let Some(path) = this.optional(arguments, "OutFile")? {
        command += text!(this.arena, " -o {}", this.exact_path(path, Purpose::Change)?);
    }
    arguments.switch("UseBasicParsing");
    this.act()?;
    // Counted as a program so that nothing makes the request twice.
    this.errors.programs += 1;
    this.errors.unchecked = true;
    this.machine.run(text!(this.arena, "{command} {url}"))
}
