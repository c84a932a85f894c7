//! Files and folders as one `find` command, which later stages narrow, sort and cut.

use super::{Item, Lines, Machine, Number, Status, Target, Word, hush, spaced};
use crate::arena::{Arena, text};

#[derive(Debug, Clone, Copy)]
pub struct Listing<'a> {
    pub roots: &'a [Word<'a>],
    /// How far below the roots: 0 is the roots themselves, and `None` has no limit.
    pub depth: Option<i64>,
    /// The roots are sure to be folders.
    pub roots_are_folders: bool,
    /// For `-type`.
    pub kind: Option<char>,
    pub shows_hidden: bool,
    pub tests: &'a [&'a str],
    /// A test looks at the whole path.
    pub needs_full_paths: bool,
    /// The `-printf` directive to sort by, and the flags for `sort`.
    pub order: Option<(&'static str, &'a str)>,
    /// `head` and `tail` commands.
    pub cuts: &'a [&'a str],
    pub quiet: bool,
}

/// A property as a `-printf` directive.
fn directive(property: &str) -> Option<&'static str> {
    Some(match property {
        "name" => "%f",
        "fullname" => "%p",
        "directoryname" | "directory" => "%h",
        "length" => "%s",
        "lastwritetime" => "%TY-%Tm-%Td %TH:%TM",
        "mode" => "%y",
        "psiscontainer" => "False",
        _ => return None,
    })
}

/// A test that any of the patterns matches.
pub fn any_of<'a>(arena: &'a Arena, test: &str, patterns: &[&str]) -> &'a str {
    let tests = arena.collect(patterns.iter().map(|pattern| text!(arena, "{test} {}", Word::literal(pattern))));
    if let [test] = tests { test } else { text!(arena, "\\( {} \\)", arena.join(tests, " -o ")) }
}

impl<'a> Listing<'a> {
    pub fn new(arena: &'a Arena, roots: &[Word<'a>], depth: Option<i64>) -> Self {
        let is_folder = |root: &Word<'a>| matches!(root.constant(arena), Some("." | ".."));
        Self {
            roots_are_folders: roots.iter().all(is_folder),
            roots: arena.slice(roots),
            depth,
            kind: None,
            shows_hidden: false,
            tests: &[],
            needs_full_paths: false,
            order: None,
            cuts: &[],
            quiet: false,
        }
    }

    /// The entries that a path names.
    pub fn of(arena: &'a Arena, target: Target<'a>) -> Self {
        match target {
            Target::Exact(path) => Self::new(arena, &[path], Some(0)),
            Target::Matching { folder, pattern } => {
                let tests = if pattern == "*" { &[][..] } else { arena.slice(&[any_of(arena, "-iname", &[pattern])]) };
                Self { tests, roots_are_folders: true, ..Self::new(arena, &[folder], Some(1)) }
            }
        }
    }

    pub fn narrow(&mut self, arena: &'a Arena, test: &'a str) {
        self.tests = arena.appended(self.tests, &[test]);
    }

    pub fn at_most_one(&self) -> bool {
        (self.depth == Some(0) && self.roots.len() == 1) || self.cuts.iter().any(|cut| cut.ends_with("-n 1"))
    }

    /// This flag, if a root may be a link, which PowerShell would follow.
    fn follows_roots(&self, arena: &'a Arena, flag: &'static str) -> &'static str {
        if self.roots.iter().all(|root| root.constant(arena) == Some(".")) && self.depth != Some(0) { "" } else { flag }
    }

    /// `find` with its tests and this action, before any sorting or cutting.
    pub fn find(&self, machine: Machine<'a>, full_paths: bool, action: &str) -> Option<&'a str> {
        let arena = machine.arena;
        let roots = match full_paths || self.needs_full_paths {
            true => arena.all(self.roots.iter().map(|root| root.absolute(arena)))?,
            false => self.roots,
        };
        let mut words = arena.list(8 + self.tests.len());
        words.push(text!(arena, "find {}{}", self.follows_roots(arena, "-H "), spaced(roots)));
        let skips_roots = self.depth != Some(0) && (self.roots_are_folders || self.kind == Some('d'));
        words.extend(skips_roots.then_some("-mindepth 1"));
        words.extend(self.depth.map(|depth| text!(arena, "-maxdepth {depth}")));
        let not_roots =
            || arena.concat(arena.collect(self.roots.iter().map(|root| text!(arena, " ! -samefile {root}"))));
        if !self.shows_hidden && self.depth != Some(0) {
            // Windows hides by an attribute that find cannot see. In a project, `.git` is what has it.
            let (start, hidden) = if machine.is_windows() { (".git", ".git") } else { (".", "'.*'") };
            let is_plain = |root: &Word<'a>| {
                root.constant(arena).is_some_and(|root| !root.rsplit('/').next().unwrap_or_default().starts_with(start))
            };
            let exception = if skips_roots || self.roots.iter().all(is_plain) { "" } else { not_roots() };
            words.push(text!(arena, "-name {hidden}{exception} -prune -o"));
        }
        match self.kind {
            Some(kind) => words.push(text!(arena, "-type {kind}")),
            // A root that is a file is listed itself, and one that is a folder is not.
            None if !skips_roots && self.depth != Some(0) => {
                words.push(text!(arena, "\\( -type f -o{} \\)", not_roots()))
            }
            None => {}
        }
        words.extend(self.tests);
        machine.run(text!(arena, "{} {action}{}", arena.join(&words, " "), hush(self.quiet)))
    }

    /// One line for each entry, with these directives between tabs.
    pub fn print(
        &self,
        machine: Machine<'a>,
        directives: &[&'a str],
        full_paths: bool,
        item: Item<'a>,
    ) -> Option<Lines<'a>> {
        let arena = machine.arena;
        let key = self.order.map(|(key, _)| key).filter(|key| directives != [*key]);
        let row = arena.appended(key.as_slice(), directives);
        let print = |row: &[&'a str]| match row {
            ["%p"] => "-print",
            _ => text!(arena, "-printf '{}\\n'", arena.join(row, "\\t")),
        };
        // A folder has neither a length nor a directory.
        let for_folders = arena.collect(row.iter().map(|directive| match *directive {
            "%s" | "%h" => "",
            "False" => "True",
            directive => directive,
        }));
        let action = match for_folders {
            _ if self.kind == Some('f') || for_folders == row => print(row),
            [""] => text!(arena, "-type f {}", print(row)),
            _ => text!(arena, "\\( -type f {} -o {} \\)", print(row), print(for_folders)),
        };
        let mut lines = Lines::command(self.find(machine, full_paths, action)?, item);
        let sort = self.order.map(|(_, flags)| text!(arena, "sort {flags}"));
        for filter in sort.iter().chain(self.cuts).copied().chain(key.map(|_| "cut -f2-")) {
            lines = lines.pipe(machine, filter)?;
        }
        lines.at_most_one = self.at_most_one();
        Some(lines)
    }

    pub fn entries(&self, machine: Machine<'a>) -> Option<Lines<'a>> {
        self.print(machine, &["%p"], true, Item::Entry)
    }

    pub fn count(&self, machine: Machine<'a>) -> Option<Number<'a>> {
        self.print(machine, &["%p"], false, Item::Text)?.count(machine)
    }

    /// What `Get-ChildItem -Name` gives: paths from the root.
    pub fn names(&self, machine: Machine<'a>) -> Option<Lines<'a>> {
        if self.depth == Some(1) {
            return self.property(machine, "name");
        }
        self.print(machine, &["%P"], false, Item::Text)
    }

    pub fn property(&self, machine: Machine<'a>, name: &str) -> Option<Lines<'a>> {
        if let Some(command) = self
            .plain(machine, "")
            .filter(|_| name == "name" && self.depth == Some(1) && self.may_list_names(machine.arena))
        {
            return Some(Lines::command(command, Item::Text));
        }
        let item = match name {
            "length" => Item::Number,
            "name" | "fullname" | "directoryname" => Item::Text,
            _ => Item::Row,
        };
        let directive = directive(name)?;
        // Folders drop out of these, which would shift a cut.
        let drops_folders = matches!(directive, "%s" | "%h") && self.kind != Some('f');
        (!drops_folders || (self.cuts.is_empty() && self.order.is_none())).then_some(())?;
        self.print(machine, &[directive], matches!(directive, "%p" | "%h"), item)
    }

    /// `ls` names a file by the path it was given, which must therefore be its name.
    fn may_list_names(&self, arena: &'a Arena) -> bool {
        matches!(self.roots, [root] if root.constant(arena).is_some_and(|root| !root.contains('/')))
    }

    pub fn table(&self, machine: Machine<'a>, properties: &[&str]) -> Option<Lines<'a>> {
        let directives = machine.arena.all(properties.iter().map(|name| directive(name)))?;
        self.print(machine, directives, directives.contains(&"%p") || directives.contains(&"%h"), Item::Row)
    }

    pub fn shown(&self, machine: Machine<'a>) -> Option<Lines<'a>> {
        match self.plain(machine, "l") {
            Some(command) => Some(Lines::command(command, Item::Display).with_status(Status::Success)),
            None if self.order.is_none() && self.cuts.is_empty() => {
                let action = text!(machine.arena, "-exec {} {{}} +", machine.run("ls -ld")?);
                Some(Lines::command(self.find(machine, false, action)?, Item::Row))
            }
            None => {
                self.print(machine, &[directive("mode")?, directive("lastwritetime")?, "%s", "%p"], false, Item::Row)
            }
        }
    }

    /// The `ls` for a listing that nothing narrows.
    fn plain(&self, machine: Machine<'a>, flags: &str) -> Option<&'a str> {
        let is_narrowed =
            self.kind.is_some() || !self.tests.is_empty() || self.order.is_some() || !self.cuts.is_empty();
        let more = match self.depth.filter(|_| !is_narrowed)? {
            0 => "d",
            1 if self.shows_hidden => "A",
            1 if machine.is_windows() => "A -I .git",
            1 => "",
            _ => return None,
        };
        let arena = machine.arena;
        let follows = if flags.is_empty() { "" } else { self.follows_roots(arena, "H") };
        let dash = if flags.is_empty() && more.is_empty() { "" } else { " -" };
        let is_here = self.roots == [Word::literal(".")] && self.depth != Some(0);
        let roots = if is_here { "" } else { text!(arena, " {}", spaced(self.roots)) };
        machine.run(text!(arena, "ls{dash}{flags}{follows}{more}{roots}{}", hush(self.quiet)))
    }
}
