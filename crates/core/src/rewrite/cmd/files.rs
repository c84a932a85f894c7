//! CMD's commands for files and folders.

use super::Translator;
use super::commands::Call;
use super::scan::Token;
use crate::arena::text;
use crate::rewrite::emit::{Item, Listing, Purpose, Target, Word, spaced};
use crate::search::Marks;

impl<'a> Translator<'a> {
    pub(super) fn target(&self, token: &Token<'a>, purpose: Purpose) -> Option<Target<'a>> {
        // To CMD `~` is a name and `/` begins a switch; whoever writes them means Bash.
        let is_foreign = |text: &str| {
            text.starts_with('~')
                || (text.contains('/') && !token.is_quoted && purpose == Purpose::Change && text.contains('*'))
        };
        let is_device =
            |text: &str| ["nul", "con", "prn", "aux"].iter().any(|device| text.eq_ignore_ascii_case(device));
        if token.value.constant(self.arena).is_some_and(|text| is_foreign(text) || is_device(text)) {
            return None;
        }
        match self.machine.target(token.value, purpose, &const { Marks::of("") })? {
            Target::Matching { folder, pattern: "*.*" } => Some(Target::Matching { folder, pattern: "*" }),
            // In the wildcards of DOS, `?` and a final `.*` also match nothing.
            Target::Matching { pattern, .. }
                if pattern.contains('?') || pattern.ends_with(".*") || pattern.ends_with('.') =>
            {
                None
            }
            target => Some(target),
        }
    }

    pub(super) fn exact_path(&self, token: &Token<'a>, purpose: Purpose) -> Option<Word<'a>> {
        self.target(token, purpose)?.exact()
    }

    fn exact_paths(&self, tokens: &[Token<'a>], purpose: Purpose) -> Option<Vec<Word<'a>>> {
        tokens
            .iter()
            .map(|token| self.exact_path(token, purpose))
            .collect::<Option<Vec<_>>>()
            .filter(|paths| !paths.is_empty())
    }

    /// The entries that a wildcard matches. A leading dot hides nothing from CMD.
    fn matching(&self, target: Target<'a>) -> Listing<'a> {
        Listing { shows_hidden: !self.machine.is_windows(), ..Listing::of(self.arena, target) }
    }
}

pub fn list<'a>(this: &mut Translator<'a>, call: &Call<'a>) -> Option<&'a str> {
    let target = match &call.operands[..] {
        [] => Target::Exact(Word::literal(".")),
        [token] => this.target(token, Purpose::Read)?,
        _ => return None,
    };
    let mut listing = match target {
        // With `/s`, a name that is no folder is searched for everywhere.
        Target::Exact(path)
            if call.has("s")
                && path.constant(this.arena)?.rsplit('/').next()?.trim_start_matches('.').contains('.') =>
        {
            return None;
        }
        Target::Exact(path) => Listing::new(this.arena, &[path], Some(1)),
        target => this.matching(target),
    };
    listing.kind = if call.has("ad") { Some('d') } else { call.has("a-d").then_some('f') };
    listing.shows_hidden = call.has("a") || listing.kind.is_some() || !this.machine.is_windows();
    listing.depth = listing.depth.filter(|_| !call.has("s"));
    let lines = match (call.has("b"), call.has("s")) {
        (true, true) => listing.entries(this.machine)?,
        (true, false) => listing.property(this.machine, "name")?,
        (false, _) => listing.shown(this.machine)?,
    };
    lines.with(Item::Text).render(this.machine, false)
}

pub fn show<'a>(this: &mut Translator<'a>, call: &Call<'a>) -> Option<&'a str> {
    match &call.operands[..] {
        [only] if only.keyword == Some("nul") => Some(":"),
        tokens => this.machine.run(text!(this.arena, "cat {}", spaced(&this.exact_paths(tokens, Purpose::Read)?))),
    }
}

pub fn delete<'a>(this: &mut Translator<'a>, call: &Call<'a>) -> Option<&'a str> {
    if let Some(paths) = this.exact_paths(&call.operands, Purpose::Change) {
        return (!call.has("s")).then(|| this.machine.run_real(text!(this.arena, "rm -f {}", spaced(&paths))))?;
    }
    let [token] = &call.operands[..] else { return None };
    let mut listing = Listing { kind: Some('f'), ..this.matching(this.target(token, Purpose::Change)?) };
    // For everything in a folder CMD asks first, and it leaves hidden files, which find cannot tell.
    if listing.tests.is_empty() {
        return None;
    }
    listing.depth = listing.depth.filter(|_| !call.has("s"));
    if !call.has("f") {
        listing.narrow(this.arena, "-writable");
    }
    listing.shows_hidden |= !call.has("s");
    listing.find(this.machine, false, text!(this.arena, "-exec {} {{}} +", this.machine.run("rm -f")?))
}

pub fn remove_folder<'a>(this: &mut Translator<'a>, call: &Call<'a>) -> Option<&'a str> {
    let paths = this
        .exact_paths(&call.operands, Purpose::Change)
        .filter(|paths| !paths.iter().any(|path| path.may_enclose_here(this.arena)))?;
    match (call.has("s"), call.has("q"), &paths[..]) {
        (false, ..) => this.machine.run_real(text!(this.arena, "rmdir {}", spaced(&paths))),
        // It leaves a file of that name alone.
        (true, true, [path]) => {
            Some(text!(this.arena, "[ -d {path} ] && {}", this.machine.run(text!(this.arena, "rm -rf {path}"))?))
        }
        _ => None,
    }
}

pub fn make_folder<'a>(this: &mut Translator<'a>, call: &Call<'a>) -> Option<&'a str> {
    this.machine.run(text!(this.arena, "mkdir -p {}", spaced(&this.exact_paths(&call.operands, Purpose::Change)?)))
}

pub fn copy<'a>(this: &mut Translator<'a>, call: &Call<'a>) -> Option<&'a str> {
    transfer(this, call, "cp")
}

pub fn move_entry<'a>(this: &mut Translator<'a>, call: &Call<'a>) -> Option<&'a str> {
    transfer(this, call, "mv")
}

fn transfer<'a>(this: &mut Translator<'a>, call: &Call<'a>, program: &'a str) -> Option<&'a str> {
    let [source, destination] = &call.operands[..] else { return None };
    let slash = if destination.value.ends_with(&['/', '\\']) { "/" } else { "" };
    let destination = this.exact_path(destination, Purpose::Change)?.then(this.arena, Word::literal(slash));
    match this.target(source, Purpose::Change)? {
        Target::Exact(path) if path.may_enclose_here(this.arena) => None,
        Target::Exact(path) => this.machine.run_real(text!(this.arena, "{program} {path} {destination}")),
        target => {
            let listing = Listing { kind: Some('f'), shows_hidden: true, ..Listing::of(this.arena, target) };
            listing.find(
                this.machine,
                false,
                text!(this.arena, "-exec {} -t {destination} {{}} +", this.machine.run(program)?),
            )
        }
    }
}

pub fn rename<'a>(this: &mut Translator<'a>, call: &Call<'a>) -> Option<&'a str> {
    let [path, name] = &call.operands[..] else { return None };
    this.machine.rename(this.exact_path(path, Purpose::Change)?, name.value.constant(this.arena)?)
}

pub fn link<'a>(this: &mut Translator<'a>, call: &Call<'a>) -> Option<&'a str> {
    let [link, target] = &this.exact_paths(&call.operands, Purpose::Change)?[..] else { return None };
    this.machine.run(text!(this.arena, "ln {} {target} {link}", if call.has("h") { "-T" } else { "-sT" }))
}
