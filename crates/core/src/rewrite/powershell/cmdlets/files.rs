//! Making, deleting, copying and moving files. Where PowerShell might do less than Bash, there is no rewrite.

use crate::arena::text;
use crate::rewrite::emit::{Item, Lines, Listing, Piece, Purpose, Target, Word, spaced};
use crate::rewrite::powershell::Translator;
use crate::rewrite::powershell::arguments::Arguments;
use crate::rewrite::powershell::names;
use crate::rewrite::powershell::value::Value;
use crate::search;

pub fn new<'a>(this: &mut Translator<'a>, arguments: &mut Arguments<'a>) -> Option<Value<'a>> {
    match this.choice(arguments, "ItemType")? {
        Some("directory" | "dir" | "d") => return make_folder(this, arguments),
        None | Some("file" | "f") => {}
        _ => return None,
    }
    let [path] = new_paths(this, arguments)? else { return None };
    let write = match this.optional(arguments, "Value")? {
        Some(value) => text!(this.arena, "printf %s {} > {path}", this.scalar(value)?),
        None => text!(this.arena, ": > {path}"),
    };
    if !arguments.switch("Force") {
        return Some(Value::Lines(Lines::action(this.hushed(text!(this.arena, "(set -C; {write})"), arguments))));
    }
    let command = match path.parent(this.arena)? {
        Some(folder) => {
            text!(this.arena, "{{ {} && {write}; }}", this.machine.run(text!(this.arena, "mkdir -p {folder}"))?)
        }
        None => write,
    };
    Some(Value::Lines(Lines::action(command)))
}

pub fn make_folder<'a>(this: &mut Translator<'a>, arguments: &mut Arguments<'a>) -> Option<Value<'a>> {
    let paths = new_paths(this, arguments)?;
    let command = this.hushed(this.machine.run(text!(this.arena, "mkdir -p {}", spaced(paths)))?, arguments);
    // Without `-Force` an existing folder is an error, which `mkdir -p` does not report.
    Some(Value::Lines(if arguments.switch("Force") {
        Lines::action(command)
    } else {
        Lines::command(command, Item::Nothing)
    }))
}

fn new_paths<'a>(this: &mut Translator<'a>, arguments: &mut Arguments<'a>) -> Option<&'a [Word<'a>]> {
    let Some(name) = this.optional(arguments, "Name")? else {
        return this.targets(arguments, Purpose::Change).and_then(|targets| this.exact(targets));
    };
    let name = this.exact_path(name, Purpose::Change).filter(|name| name.is_absolute() == Some(false))?;
    if !arguments.has("Path") {
        this.act()?;
        this.errors.unchecked = true;
        return Some(this.arena.slice(&[name]));
    }
    Some(this.arena.slice(&[this.one_path(arguments, Purpose::Change)?.child(this.arena, name)]))
}

/// Whether a path is known not to end in a name that PowerShell leaves alone without `-Force`.
fn is_visible<'a>(this: &Translator<'a>, path: &Word<'a>) -> bool {
    let hidden = if this.machine.is_windows() { ".git" } else { "." };
    let is_visible = |path: &&str| {
        let name = path.rsplit(['/', '\\']).next().unwrap_or_default();
        if hidden == "." { !name.starts_with('.') } else { !name.eq_ignore_ascii_case(hidden) }
    };
    match (path.values(this.arena), path.pieces().last()) {
        (Some(paths), _) => paths.iter().all(is_visible),
        (None, Some(Piece::Literal(end))) => end.contains('/') && is_visible(end),
        _ => false,
    }
}

/// The name in a path such as `Env:NAME`.
fn environment_drive<'a>(arguments: &Arguments<'a>) -> Option<&'a str> {
    let name = names::in_environment(arguments.peek("Path")?.bare()?)?;
    Some(name.trim_start_matches(['\\', '/']))
}

pub fn remove<'a>(this: &mut Translator<'a>, arguments: &mut Arguments<'a>) -> Option<Value<'a>> {
    let (recurses, forces) = (arguments.switch("Recurse"), arguments.switch("Force"));
    if let Some(name) = environment_drive(arguments) {
        arguments.take("Path");
        return Some(Value::Lines(Lines::command(this.export(name, Value::Null)?, Item::Nothing)));
    }
    // Without `-Force`, a tree keeps its hidden and read-only files.
    if recurses && !forces {
        return None;
    }
    let rm = if recurses { "rm -rf" } else { "rm -d" };
    let targets = this.targets(arguments, Purpose::Change)?;
    if let Some(paths) = this.exact(targets) {
        if paths.iter().any(|path| path.may_enclose_here(this.arena) || !(forces || is_visible(this, path))) {
            return None;
        }
        let command = text!(this.arena, "{rm} {}", spaced(paths));
        return Some(Value::Lines(match paths {
            _ if !recurses => Lines::action(this.hushed(this.machine.run_real(command)?, arguments)),
            // `-f` hides that a path is missing, which for PowerShell is a failure.
            [path] if this.errors.is_conditional || this.errors.stop => {
                Lines::action(text!(this.arena, "{{ [ -e {path} ] && {}; }}", this.machine.run(command)?))
            }
            _ => Lines::command(this.machine.run(command)?, Item::Nothing),
        }));
    }
    let &[target @ Target::Matching { pattern, .. }] = targets else { return None };
    // With `-Recurse` some versions apply a pattern further down too. Without, a folder that matches ends the command.
    let has_extension = pattern.rsplit_once('.').is_some_and(|(_, extension)| !extension.contains(['*', '?']));
    (if recurses { pattern == "*" } else { has_extension }).then_some(())?;
    let mut listing = Listing { shows_hidden: forces, quiet: arguments.quiet, ..Listing::of(this.arena, target) };
    listing.kind = (!recurses).then_some('f');
    if !forces {
        listing.narrow(this.arena, "-writable");
    }
    let action = text!(this.arena, "-exec {} {{}} +", this.machine.run(rm)?);
    Some(Value::Lines(Lines::command(listing.find(this.machine, false, action)?, Item::Nothing)))
}

pub fn copy<'a>(this: &mut Translator<'a>, arguments: &mut Arguments<'a>) -> Option<Value<'a>> {
    let forces = arguments.switch("Force");
    let command = match (arguments.switch("Recurse"), forces) {
        (true, true) => "cp -rLf",
        (true, false) => "cp -rL",
        (false, true) => "cp -f",
        (false, false) => "cp",
    };
    transfer(this, arguments, command, forces)
}

pub fn move_item<'a>(this: &mut Translator<'a>, arguments: &mut Arguments<'a>) -> Option<Value<'a>> {
    let forces = arguments.switch("Force");
    transfer(this, arguments, if forces { "mv -f" } else { "mv -n" }, forces)
}

fn transfer<'a>(
    this: &mut Translator<'a>,
    arguments: &mut Arguments<'a>,
    command: &'a str,
    forces: bool,
) -> Option<Value<'a>> {
    let destination = this.required(arguments, "Destination")?;
    let written = this.scalar(destination)?;
    let ends_in_slash = written.ends_with(&['/', '\\']);
    let destination = this.exact_path(destination, Purpose::Change)?;
    let folder = destination.parent(this.arena);
    let destination = destination.then(this.arena, Word::literal(if ends_in_slash { "/" } else { "" }));
    let sources = this.targets(arguments, Purpose::Change)?;
    let command = match this.exact(sources) {
        Some(paths) if paths.iter().any(|path| path.may_enclose_here(this.arena)) && command != "cp" => return None,
        Some(paths) => {
            let copy = this.hushed(
                this.machine.run_real(text!(this.arena, "{command} {} {destination}", spaced(paths)))?,
                arguments,
            );
            match (paths, folder) {
                // A tree that is copied gets the folders above it made too.
                ([path], Some(Some(folder))) if command.starts_with("cp -r") => {
                    text!(
                        this.arena,
                        "{{ [ ! -d {path} ] || {}; {copy}; }}",
                        this.machine.run(text!(this.arena, "mkdir -p {folder}"))?
                    )
                }
                _ => copy,
            }
        }
        None => {
            let &[source] = sources else { return None };
            let listing = Listing { shows_hidden: forces, quiet: arguments.quiet, ..Listing::of(this.arena, source) };
            listing.find(
                this.machine,
                false,
                text!(this.arena, "-exec {} -t {destination} {{}} +", this.machine.run(command)?),
            )?
        }
    };
    // `mv -n` does not always say that it left a file alone.
    Some(Value::Lines(if search::holds(command, "mv -n") || command.starts_with("find") {
        Lines::command(command, Item::Nothing)
    } else {
        Lines::action(command)
    }))
}

pub fn rename<'a>(this: &mut Translator<'a>, arguments: &mut Arguments<'a>) -> Option<Value<'a>> {
    let name = this.required(arguments, "NewName").and_then(|name| this.known_text(name))?;
    let path = this.one_path(arguments, Purpose::Change)?;
    let command = this.hushed(this.machine.rename(path, name)?, arguments);
    Some(Value::Lines(Lines::command(command, Item::Nothing)))
}
