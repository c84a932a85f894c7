//! Making, deleting, copying and moving files. Where PowerShell might do less than Bash, there is no rewrite.

use super::hushed;
use crate::rewrite::emit::{Item, Lines, Listing, Piece, Purpose, Target, Word, spaced};
use crate::rewrite::powershell::Translator;
use crate::rewrite::powershell::arguments::{Arguments, bare};
use crate::rewrite::powershell::syntax;
use crate::rewrite::powershell::value::Value;

pub fn new(this: &mut Translator, arguments: &mut Arguments) -> Option<Value> {
    match this.choice(arguments, "ItemType")?.as_deref() {
        Some("directory" | "dir" | "d") => return make_folder(this, arguments),
        None | Some("file" | "f") => {}
        _ => return None,
    }
    let [path] = &new_paths(this, arguments)?[..] else { return None };
    let write = match this.optional(arguments, "Value")? {
        Some(value) => format!("printf %s {} > {path}", this.scalar(value)?),
        None => format!(": > {path}"),
    };
    if !arguments.switch("Force") {
        return Some(Value::Lines(Lines::action(hushed(format!("(set -C; {write})"), arguments))));
    }
    let command = match path.parent()? {
        Some(folder) => format!("{{ {} && {write}; }}", this.machine.run(format!("mkdir -p {folder}"))?),
        None => write,
    };
    Some(Value::Lines(Lines::action(command)))
}

pub fn make_folder(this: &mut Translator, arguments: &mut Arguments) -> Option<Value> {
    let command = hushed(this.machine.run(format!("mkdir -p {}", spaced(&new_paths(this, arguments)?)))?, arguments);
    // Without `-Force` an existing folder is an error, which `mkdir -p` does not report.
    Some(Value::Lines(if arguments.switch("Force") {
        Lines::action(command)
    } else {
        Lines::command(command, Item::Nothing)
    }))
}

fn new_paths(this: &mut Translator, arguments: &mut Arguments) -> Option<Vec<Word>> {
    let Some(name) = this.optional(arguments, "Name")? else {
        return this.targets(arguments, Purpose::Change)?.into_iter().map(Target::exact).collect();
    };
    let name = this.exact_path(name, Purpose::Change).filter(|name| name.is_absolute() == Some(false))?;
    if !arguments.has("Path") {
        this.act()?;
        this.errors.unchecked = true;
        return Some(vec![name]);
    }
    Some(vec![this.one_path(arguments, Purpose::Change)?.then(Word::literal("/")).then(name)])
}

/// Whether a path is known not to end in a name that PowerShell leaves alone without `-Force`.
fn is_visible(this: &Translator, path: &Word) -> bool {
    let hidden = if this.machine.is_windows() { ".git" } else { "." };
    let is_visible = |path: &String| {
        let name = path.rsplit(['/', '\\']).next().unwrap_or_default();
        if hidden == "." { !name.starts_with('.') } else { !name.eq_ignore_ascii_case(hidden) }
    };
    match (path.values(), path.pieces.last()) {
        (Some(paths), _) => paths.iter().all(is_visible),
        (None, Some(Piece::Literal(end))) => end.contains('/') && is_visible(end),
        _ => false,
    }
}

/// The name in a path such as `Env:NAME`.
fn environment_drive(arguments: &Arguments) -> Option<String> {
    let name = syntax::environment_name(bare(arguments.peek("Path")?.node()?)?)?;
    Some(name.trim_start_matches(['\\', '/']).to_owned())
}

pub fn remove(this: &mut Translator, arguments: &mut Arguments) -> Option<Value> {
    let (recurses, forces) = (arguments.switch("Recurse"), arguments.switch("Force"));
    if let Some(name) = environment_drive(arguments) {
        arguments.take("Path");
        return Some(Value::Lines(Lines::command(this.export(&name, Value::Null)?, Item::Nothing)));
    }
    // Without `-Force`, a tree keeps its hidden and read-only files.
    if recurses && !forces {
        return None;
    }
    let rm = if recurses { "rm -rf" } else { "rm -d" };
    let mut targets = this.targets(arguments, Purpose::Change)?;
    if let Some(paths) = targets.iter().cloned().map(Target::exact).collect::<Option<Vec<_>>>() {
        if paths.iter().any(|path| path.may_enclose_here() || !(forces || is_visible(this, path))) {
            return None;
        }
        let command = format!("{rm} {}", spaced(&paths));
        return Some(Value::Lines(match &paths[..] {
            _ if !recurses => Lines::action(hushed(this.machine.run_real(command)?, arguments)),
            // `-f` hides that a path is missing, which for PowerShell is a failure.
            [path] if this.errors.is_conditional || this.errors.stop => {
                Lines::action(format!("{{ [ -e {path} ] && {}; }}", this.machine.run(command)?))
            }
            _ => Lines::command(this.machine.run(command)?, Item::Nothing),
        }));
    }
    let target = targets.pop().filter(|_| targets.is_empty())?;
    let Target::Matching { pattern, .. } = &target else { return None };
    // With `-Recurse` some versions apply a pattern further down too. Without, a folder that matches ends the command.
    let has_extension = pattern.rsplit_once('.').is_some_and(|(_, extension)| !extension.contains(['*', '?']));
    (if recurses { pattern == "*" } else { has_extension }).then_some(())?;
    let mut listing = Listing { shows_hidden: forces, quiet: arguments.quiet, ..Listing::of(target) };
    listing.kind = (!recurses).then_some('f');
    listing.tests.extend((!forces).then(|| "-writable".to_owned()));
    let action = format!("-exec {} {{}} +", this.machine.run(rm)?);
    Some(Value::Lines(Lines::command(listing.find(this.machine, false, &action)?, Item::Nothing)))
}

pub fn copy(this: &mut Translator, arguments: &mut Arguments) -> Option<Value> {
    let forces = arguments.switch("Force");
    let command = match (arguments.switch("Recurse"), forces) {
        (true, true) => "cp -rLf",
        (true, false) => "cp -rL",
        (false, true) => "cp -f",
        (false, false) => "cp",
    };
    transfer(this, arguments, command, forces)
}

pub fn move_item(this: &mut Translator, arguments: &mut Arguments) -> Option<Value> {
    let forces = arguments.switch("Force");
    transfer(this, arguments, if forces { "mv -f" } else { "mv -n" }, forces)
}

fn transfer(this: &mut Translator, arguments: &mut Arguments, command: &str, forces: bool) -> Option<Value> {
    let destination = this.required(arguments, "Destination")?;
    let written = this.scalar(destination.clone())?;
    let ends_in_slash = written.ends_with(&['/', '\\']);
    let destination = this.exact_path(destination, Purpose::Change)?;
    let folder = destination.parent();
    let destination = destination.then(Word::literal(if ends_in_slash { "/" } else { "" }));
    let mut sources = this.targets(arguments, Purpose::Change)?;
    let command = match sources.iter().cloned().map(Target::exact).collect::<Option<Vec<_>>>() {
        Some(paths) if paths.iter().any(Word::may_enclose_here) && command != "cp" => return None,
        Some(paths) => {
            let copy = hushed(this.machine.run_real(format!("{command} {} {destination}", spaced(&paths)))?, arguments);
            match (&paths[..], folder) {
                // A tree that is copied gets the folders above it made too.
                ([path], Some(Some(folder))) if command.starts_with("cp -r") => {
                    format!("{{ [ ! -d {path} ] || {}; {copy}; }}", this.machine.run(format!("mkdir -p {folder}"))?)
                }
                _ => copy,
            }
        }
        None => {
            let source = sources.pop().filter(|_| sources.is_empty())?;
            let listing = Listing { shows_hidden: forces, quiet: arguments.quiet, ..Listing::of(source) };
            listing.find(
                this.machine,
                false,
                &format!("-exec {} -t {destination} {{}} +", this.machine.run(command)?),
            )?
        }
    };
    // `mv -n` does not always say that it left a file alone.
    Some(Value::Lines(if command.contains("mv -n") || command.starts_with("find") {
        Lines::command(command, Item::Nothing)
    } else {
        Lines::action(command)
    }))
}

pub fn rename(this: &mut Translator, arguments: &mut Arguments) -> Option<Value> {
    let name = this.required(arguments, "NewName").and_then(|name| this.scalar(name))?.constant()?;
    let path = this.one_path(arguments, Purpose::Change)?;
    let command = hushed(this.machine.rename(&path, &name)?, arguments);
    Some(Value::Lines(Lines::command(command, Item::Nothing)))
}
