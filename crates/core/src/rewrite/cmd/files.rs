//! CMD's commands for files and folders.

use super::Translator;
use super::commands::Call;
use super::scan::Token;
use crate::rewrite::emit::{Item, Listing, Purpose, Target, Word, spaced};

impl Translator<'_> {
    pub(super) fn target(&self, token: &Token, purpose: Purpose) -> Option<Target> {
        // To CMD `~` is a name and `/` begins a switch; whoever writes them means Bash.
        let is_foreign = |text: String| {
            text.starts_with('~')
                || (text.contains('/') && !token.is_quoted && purpose == Purpose::Change && text.contains('*'))
        };
        let is_device =
            |text: String| ["nul", "con", "prn", "aux"].iter().any(|device| text.eq_ignore_ascii_case(device));
        if token.value.constant().is_some_and(|text| is_foreign(text.clone()) || is_device(text)) {
            return None;
        }
        match self.machine.target(token.value.clone(), purpose, &[])? {
            Target::Matching { folder, pattern } if pattern == "*.*" => {
                Some(Target::Matching { folder, pattern: "*".to_owned() })
            }
            // In the wildcards of DOS, `?` and a final `.*` also match nothing.
            Target::Matching { pattern, .. }
                if pattern.contains('?') || pattern.ends_with(".*") || pattern.ends_with('.') =>
            {
                None
            }
            target => Some(target),
        }
    }

    pub(super) fn exact_path(&self, token: &Token, purpose: Purpose) -> Option<Word> {
        self.target(token, purpose)?.exact()
    }

    fn exact_paths(&self, tokens: &[Token], purpose: Purpose) -> Option<Vec<Word>> {
        tokens
            .iter()
            .map(|token| self.exact_path(token, purpose))
            .collect::<Option<Vec<_>>>()
            .filter(|paths| !paths.is_empty())
    }

    /// The entries that a wildcard matches. A leading dot hides nothing from CMD.
    fn matching(&self, target: Target) -> Listing {
        Listing { shows_hidden: !self.machine.is_windows(), ..Listing::of(target) }
    }
}

pub fn list(this: &mut Translator, call: &Call) -> Option<String> {
    let target = match &call.operands[..] {
        [] => Target::Exact(Word::literal(".")),
        [token] => this.target(token, Purpose::Read)?,
        _ => return None,
    };
    let mut listing = match target {
        // With `/s`, a name that is no folder is searched for everywhere.
        Target::Exact(path)
            if call.has("s") && path.constant()?.rsplit('/').next()?.trim_start_matches('.').contains('.') =>
        {
            return None;
        }
        Target::Exact(path) => Listing::new(vec![path], Some(1)),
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

pub fn show(this: &mut Translator, call: &Call) -> Option<String> {
    match &call.operands[..] {
        [only] if only.keyword().as_deref() == Some("nul") => Some(":".to_owned()),
        tokens => this.machine.run(format!("cat {}", spaced(&this.exact_paths(tokens, Purpose::Read)?))),
    }
}

pub fn delete(this: &mut Translator, call: &Call) -> Option<String> {
    if let Some(paths) = this.exact_paths(&call.operands, Purpose::Change) {
        return (!call.has("s")).then(|| this.machine.run_real(format!("rm -f {}", spaced(&paths))))?;
    }
    let [token] = &call.operands[..] else { return None };
    let mut listing = Listing { kind: Some('f'), ..this.matching(this.target(token, Purpose::Change)?) };
    // For everything in a folder CMD asks first, and it leaves hidden files, which find cannot tell.
    if listing.tests.is_empty() {
        return None;
    }
    listing.depth = listing.depth.filter(|_| !call.has("s"));
    listing.tests.extend((!call.has("f")).then(|| "-writable".to_owned()));
    listing.shows_hidden |= !call.has("s");
    listing.find(this.machine, false, &format!("-exec {} {{}} +", this.machine.run("rm -f")?))
}

pub fn remove_folder(this: &mut Translator, call: &Call) -> Option<String> {
    let paths =
        this.exact_paths(&call.operands, Purpose::Change).filter(|paths| !paths.iter().any(Word::may_enclose_here))?;
    match (call.has("s"), call.has("q"), &paths[..]) {
        (false, ..) => this.machine.run_real(format!("rmdir {}", spaced(&paths))),
        // It leaves a file of that name alone.
        (true, true, [path]) => Some(format!("[ -d {path} ] && {}", this.machine.run(format!("rm -rf {path}"))?)),
        _ => None,
    }
}

pub fn make_folder(this: &mut Translator, call: &Call) -> Option<String> {
    this.machine.run(format!("mkdir -p {}", spaced(&this.exact_paths(&call.operands, Purpose::Change)?)))
}

pub fn copy(this: &mut Translator, call: &Call) -> Option<String> {
    transfer(this, call, "cp")
}

pub fn move_entry(this: &mut Translator, call: &Call) -> Option<String> {
    transfer(this, call, "mv")
}

fn transfer(this: &mut Translator, call: &Call, program: &str) -> Option<String> {
    let [source, destination] = &call.operands[..] else { return None };
    let slash = if destination.value.ends_with(&['/', '\\']) { "/" } else { "" };
    let destination = this.exact_path(destination, Purpose::Change)?.then(Word::literal(slash));
    match this.target(source, Purpose::Change)? {
        Target::Exact(path) if path.may_enclose_here() => None,
        Target::Exact(path) => this.machine.run_real(format!("{program} {path} {destination}")),
        target => {
            let listing = Listing { kind: Some('f'), shows_hidden: true, ..Listing::of(target) };
            listing.find(this.machine, false, &format!("-exec {} -t {destination} {{}} +", this.machine.run(program)?))
        }
    }
}

pub fn rename(this: &mut Translator, call: &Call) -> Option<String> {
    let [path, name] = &call.operands[..] else { return None };
    this.machine.rename(&this.exact_path(path, Purpose::Change)?, &name.value.constant()?)
}

pub fn link(this: &mut Translator, call: &Call) -> Option<String> {
    let [link, target] = &this.exact_paths(&call.operands, Purpose::Change)?[..] else { return None };
    this.machine.run(format!("ln {} {target} {link}", if call.has("h") { "-T" } else { "-sT" }))
}
