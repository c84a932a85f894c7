//! Reading and writing text.

use crate::arena::{Arena, text};
use crate::rewrite::emit::{Item, Lines, Purpose, Status, Word, fill_array, spaced};
use crate::rewrite::powershell::Translator;
use crate::rewrite::powershell::arguments::Arguments;
use crate::rewrite::powershell::value::Value;

pub fn get<'a>(this: &mut Translator<'a>, arguments: &mut Arguments<'a>) -> Option<Value<'a>> {
    let was_unchecked = this.errors.unchecked;
    let paths = this.targets(arguments, Purpose::Read).and_then(|targets| this.exact(targets))?;
    this.utf8(arguments)?;
    this.files_read.extend(paths);
    let &[path] = paths else {
        arguments.switch("Raw");
        // awk would give up at the first file that is missing.
        let command = this.machine.run(text!(this.arena, "grep -ah '' {}", spaced(paths)))?;
        return Some(Value::Lines(Lines::command(this.hushed(command, arguments), Item::Display)));
    };
    // A file that is missing must stop the script, which a pipe or a substitution would hide.
    let must_stop = this.errors.stop && !arguments.quiet && !this.is_last;
    if must_stop && !this.errors.is_conditional && this.loops == 0 && path.can_redirect() && !path.runs_command() {
        this.hoisted.push(text!(this.arena, "true < {path} || exit"));
        (this.errors.unchecked, this.is_plain) = (was_unchecked, false);
        this.stays_in_shell();
    }
    let mut lines = Lines::file(path);
    lines.quiet = arguments.quiet;
    Some(if arguments.switch("Raw") {
        Value::Whole(lines)
    } else if let Some(count) = this.amount(arguments, "TotalCount")? {
        Value::Lines(lines.first(this.machine, count)?)
    } else if let Some(count) = this.amount(arguments, "Tail")? {
        Value::Lines(lines.last(this.machine, count)?)
    } else {
        Value::Lines(lines)
    })
}

fn words<'a>(this: &mut Translator<'a>, arguments: &Arguments<'a>) -> Option<&'a [Value<'a>]> {
    this.arena.all(arguments.words.iter().map(|operand| this.operand(operand)))
}

pub fn write_output<'a>(this: &mut Translator<'a>, arguments: &mut Arguments<'a>) -> Option<Value<'a>> {
    match words(this, arguments)? {
        [] => arguments.input.take(),
        [value] => Some(*value),
        values => Some(Value::List(values)),
    }
}

pub fn write_host<'a>(this: &mut Translator<'a>, arguments: &mut Arguments<'a>) -> Option<Value<'a>> {
    this.choice(arguments, "ForegroundColor")?;
    let values = words(this, arguments)?;
    if let [Value::Formatted(formatted)] = values
        && !arguments.has("NoNewline")
    {
        return Some(Value::Lines(
            Lines::command(formatted.command(this.arena, "\\n"), Item::Display).with_status(Status::Success),
        ));
    }
    let texts = values.iter().map(|value| this.text(*value).map(Value::Text));
    let text = this.join(this.arena.all(texts)?, " ")?;
    let command =
        if arguments.switch("NoNewline") { text!(this.arena, "printf %s {text}") } else { text.printed(this.arena) };
    Some(Value::Lines(Lines::command(command, Item::Display).with_status(Status::Success)))
}

pub fn write_error<'a>(this: &mut Translator<'a>, arguments: &mut Arguments<'a>) -> Option<Value<'a>> {
    let message = this.required(arguments, "Message").and_then(|message| this.scalar(message))?;
    (!this.errors.stop && !arguments.quiet)
        .then(|| Value::Lines(Lines::command(text!(this.arena, "{} >&2", message.printed(this.arena)), Item::Nothing)))
}

#[derive(Default)]
pub struct Writing {
    pub appends: bool,
    pub no_newline: bool,
    /// The file is left alone when there is nothing to write.
    pub needs_content: bool,
}

pub fn set<'a>(this: &mut Translator<'a>, arguments: &mut Arguments<'a>) -> Option<Value<'a>> {
    write_arguments(this, arguments, Writing { needs_content: true, ..Writing::default() })
}

pub fn add<'a>(this: &mut Translator<'a>, arguments: &mut Arguments<'a>) -> Option<Value<'a>> {
    write_arguments(this, arguments, Writing { needs_content: true, appends: true, ..Writing::default() })
}

pub fn out_file<'a>(this: &mut Translator<'a>, arguments: &mut Arguments<'a>) -> Option<Value<'a>> {
    let appends = arguments.switch("Append");
    write_arguments(this, arguments, Writing { appends, ..Writing::default() })
}

fn write_arguments<'a>(
    this: &mut Translator<'a>,
    arguments: &mut Arguments<'a>,
    writing: Writing,
) -> Option<Value<'a>> {
    let value = this.optional(arguments, "Value")?.or_else(|| arguments.input.take())?;
    let path = match this.optional(arguments, "FilePath")? {
        Some(path) => this.exact_path(path, Purpose::Change)?,
        None => {
            let was_unchecked = this.errors.unchecked;
            let path = this.one_path(arguments, Purpose::Change)?;
            this.errors.unchecked = was_unchecked;
            path
        }
    };
    let is_ascii = |value: &Value<'a>| matches!(value, Value::Text(word) if word.constant(this.arena).is_some_and(|text| text.is_ascii()));
    match this.choice(arguments, "Encoding")? {
        None | Some("utf8" | "utf-8" | "utf8nobom") => {}
        Some("ascii") if is_ascii(&value) => {}
        _ => return None,
    }
    this.write(value, path, Writing { no_newline: arguments.switch("NoNewline"), ..writing })
}

impl<'a> Translator<'a> {
    pub(in crate::rewrite::powershell) fn write(
        &mut self,
        value: Value<'a>,
        path: Word<'a>,
        writing: Writing,
    ) -> Option<Value<'a>> {
        self.act()?;
        self.errors.unchecked = true;
        let redirect = match (path.can_redirect(), writing.appends) {
            (true, appends) => text!(self.arena, "{} {path}", if appends { ">>" } else { ">" }),
            (false, appends) => {
                text!(
                    self.arena,
                    "| {} >/dev/null",
                    self.machine.run(text!(self.arena, "tee {}{path}", if appends { "-a " } else { "" }))?
                )
            }
        };
        let is_written_out = |value: &Value| matches!(value, Value::Text(_) | Value::Number(_) | Value::Formatted(_));
        let items = value.items();
        let command = if !items.is_empty() && items.iter().all(is_written_out) {
            let words = self.scalars(items)?;
            match words {
                _ if writing.no_newline => text!(self.arena, "printf %s {} {redirect}", spaced(words)),
                [word] if path.can_redirect() && self.fits_document(word).is_some() => {
                    self.fed(self.machine.run(text!(self.arena, "cat {redirect}"))?, value)?
                }
                [word] => text!(self.arena, "{} {redirect}", word.printed(self.arena)),
                _ => text!(self.arena, "printf '%s\\n' {} {redirect}", spaced(words)),
            }
        } else {
            let Value::Lines(lines) = value else { return None };
            // Bash empties the file before anything reads it, and an edit in place would change its line endings.
            let name = file_name(self.arena, &path)?;
            let is_other = |read: &Word<'a>| file_name(self.arena, read).is_some_and(|read| read != name);
            let is_safe = self.files_read.iter().all(is_other) && matches!(lines.item, Item::Text | Item::Number);
            let source = lines.cleaned(self.machine)?.render(self.machine, true)?;
            if !is_safe || writing.no_newline || source.to_lowercase().contains(&name) || self.document.is_some() {
                return None;
            }
            // Into memory first, so that the source is done before the file is touched.
            let array = self.helper("output")?;
            let print = text!(self.arena, "printf '%s\\n' \"${{{array}[@]}}\" {redirect}");
            let otherwise = if writing.needs_content { "" } else { text!(self.arena, " else : {redirect};") };
            let command = text!(
                self.arena,
                "{}; if ((${{#{array}[@]}})); then {print};{otherwise} fi",
                fill_array(self.arena, array, source)
            );
            let is_direct = !writing.needs_content && self.depth == 0 && !self.source.contains('(');
            return Some(Value::Lines(Lines::command(
                if is_direct { text!(self.arena, "{source} {redirect}") } else { command },
                Item::Nothing,
            )));
        };
        Some(Value::Lines(Lines::action(command)))
    }
}

fn file_name<'a>(arena: &'a Arena, path: &Word<'a>) -> Option<String> {
    Some(path.constant(arena)?.rsplit(['/', '\\']).next()?.to_lowercase())
}
