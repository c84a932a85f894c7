//! Reading and writing text.

use super::hushed;
use crate::rewrite::emit::{Item, Lines, Purpose, Status, Target, Word, fill_array, spaced};
use crate::rewrite::powershell::Translator;
use crate::rewrite::powershell::arguments::Arguments;
use crate::rewrite::powershell::value::Value;

pub fn get(this: &mut Translator, arguments: &mut Arguments) -> Option<Value> {
    let was_unchecked = this.errors.unchecked;
    let paths: Option<Vec<_>> = this.targets(arguments, Purpose::Read)?.into_iter().map(Target::exact).collect();
    let mut paths = paths?;
    this.utf8(arguments)?;
    this.files_read.extend(paths.iter().cloned());
    if paths.len() > 1 {
        arguments.switch("Raw");
        // awk would give up at the first file that is missing.
        let command = hushed(this.machine.run(format!("grep -ah '' {}", spaced(&paths)))?, arguments);
        return Some(Value::Lines(Lines::command(command, Item::Display)));
    }
    let path = paths.pop()?;
    // A file that is missing must stop the script, which a pipe or a substitution would hide.
    let must_stop = this.errors.stop && !arguments.quiet && !this.is_last;
    if must_stop && !this.errors.is_conditional && this.loops == 0 && path.can_redirect() && !path.runs_command() {
        this.hoisted.push(format!("true < {path} || exit"));
        this.errors.unchecked = was_unchecked;
        this.stays_in_shell();
    }
    let mut lines = Lines::file(path);
    lines.quiet = arguments.quiet;
    Some(if arguments.switch("Raw") {
        Value::Whole(lines)
    } else if let Some(count) = this.amount(arguments, "TotalCount")? {
        Value::Lines(lines.first(this.machine, &count)?)
    } else if let Some(count) = this.amount(arguments, "Tail")? {
        Value::Lines(lines.last(this.machine, &count)?)
    } else {
        Value::Lines(lines)
    })
}

fn words(this: &mut Translator, arguments: &mut Arguments) -> Option<Vec<Value>> {
    std::iter::from_fn(|| arguments.take("Words")).map(|operand| this.operand(&operand)).collect()
}

pub fn write_output(this: &mut Translator, arguments: &mut Arguments) -> Option<Value> {
    let mut values = words(this, arguments)?;
    match values.len() {
        0 => arguments.input.take(),
        1 => values.pop(),
        _ => Some(Value::List(values)),
    }
}

pub fn write_host(this: &mut Translator, arguments: &mut Arguments) -> Option<Value> {
    this.choice(arguments, "ForegroundColor")?;
    let values = words(this, arguments)?;
    if let [Value::Formatted(formatted)] = &values[..]
        && !arguments.has("NoNewline")
    {
        return Some(Value::Lines(
            Lines::command(formatted.command("\\n"), Item::Display).with_status(Status::Success),
        ));
    }
    let texts = values.into_iter().map(|value| this.text(value).map(Value::Text));
    let text = this.join(texts.collect::<Option<_>>()?, " ")?;
    let command = if arguments.switch("NoNewline") { format!("printf %s {text}") } else { text.printed() };
    Some(Value::Lines(Lines::command(command, Item::Display).with_status(Status::Success)))
}

pub fn write_error(this: &mut Translator, arguments: &mut Arguments) -> Option<Value> {
    let message = this.required(arguments, "Message").and_then(|message| this.scalar(message))?;
    (!this.errors.stop && !arguments.quiet)
        .then(|| Value::Lines(Lines::command(message.printed() + " >&2", Item::Nothing)))
}

#[derive(Default)]
pub struct Writing {
    pub appends: bool,
    pub no_newline: bool,
    /// The file is left alone when there is nothing to write.
    pub needs_content: bool,
}

pub fn set(this: &mut Translator, arguments: &mut Arguments) -> Option<Value> {
    write_arguments(this, arguments, Writing { needs_content: true, ..Writing::default() })
}

pub fn add(this: &mut Translator, arguments: &mut Arguments) -> Option<Value> {
    write_arguments(this, arguments, Writing { needs_content: true, appends: true, ..Writing::default() })
}

pub fn out_file(this: &mut Translator, arguments: &mut Arguments) -> Option<Value> {
    let appends = arguments.switch("Append");
    write_arguments(this, arguments, Writing { appends, ..Writing::default() })
}

fn write_arguments(this: &mut Translator, arguments: &mut Arguments, writing: Writing) -> Option<Value> {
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
    let is_ascii =
        |value: &Value| matches!(value, Value::Text(word) if word.constant().is_some_and(|text| text.is_ascii()));
    match this.choice(arguments, "Encoding")?.as_deref() {
        None | Some("utf8" | "utf-8" | "utf8nobom") => {}
        Some("ascii") if is_ascii(&value) => {}
        _ => return None,
    }
    this.write(value, path, Writing { no_newline: arguments.switch("NoNewline"), ..writing })
}

impl Translator<'_> {
    pub(in crate::rewrite::powershell) fn write(
        &mut self,
        value: Value,
        path: Word,
        writing: Writing,
    ) -> Option<Value> {
        self.act()?;
        self.errors.unchecked = true;
        let redirect = match (path.can_redirect(), writing.appends) {
            (true, appends) => format!("{} {path}", if appends { ">>" } else { ">" }),
            (false, appends) => {
                format!("| {} >/dev/null", self.machine.run(format!("tee {}{path}", if appends { "-a " } else { "" }))?)
            }
        };
        let is_written_out = |value: &Value| matches!(value, Value::Text(_) | Value::Number(_) | Value::Formatted(_));
        let items = value.clone().into_items();
        let command = if !items.is_empty() && items.iter().all(is_written_out) {
            let words = items.into_iter().map(|item| self.text(item)).collect::<Option<Vec<_>>>()?;
            match &words[..] {
                _ if writing.no_newline => format!("printf %s {} {redirect}", spaced(&words)),
                [word] if path.can_redirect() && self.fits_document(word).is_some() => {
                    self.fed(&self.machine.run(format!("cat {redirect}"))?, value)?
                }
                [word] => format!("{} {redirect}", word.printed()),
                _ => format!("printf '%s\\n' {} {redirect}", spaced(&words)),
            }
        } else {
            let Value::Lines(lines) = value else { return None };
            // Bash empties the file before anything reads it, and an edit in place would change its line endings.
            let name = file_name(&path)?;
            let is_other = |read: &Word| file_name(read).is_some_and(|read| read != name);
            let is_safe = self.files_read.iter().all(is_other) && matches!(lines.item, Item::Text | Item::Number);
            let source = lines.cleaned(self.machine)?.render(self.machine, true)?;
            if !is_safe || writing.no_newline || source.to_lowercase().contains(&name) || self.document.is_some() {
                return None;
            }
            // Into memory first, so that the source is done before the file is touched.
            let array = self.helper("output")?;
            let print = format!("printf '%s\\n' \"${{{array}[@]}}\" {redirect}");
            let otherwise = if writing.needs_content { String::new() } else { format!(" else : {redirect};") };
            let command =
                format!("{}; if ((${{#{array}[@]}})); then {print};{otherwise} fi", fill_array(&array, &source));
            let is_direct = !writing.needs_content && self.depth == 0 && !self.source.contains('(');
            return Some(Value::Lines(Lines::command(
                if is_direct { format!("{source} {redirect}") } else { command },
                Item::Nothing,
            )));
        };
        Some(Value::Lines(Lines::action(command)))
    }
}

fn file_name(path: &Word) -> Option<String> {
    Some(path.constant()?.rsplit(['/', '\\']).next()?.to_lowercase())
}
