//! Files and folders as one `find` command, which later stages narrow, sort and cut.

use super::{Item, Lines, Machine, Number, Status, Target, Word, quote, spaced};

#[derive(Debug, Clone)]
pub struct Listing {
    pub roots: Vec<Word>,
    /// How far below the roots: 0 is the roots themselves, and `None` has no limit.
    pub depth: Option<i64>,
    /// The roots are sure to be folders.
    pub roots_are_folders: bool,
    /// For `-type`.
    pub kind: Option<char>,
    pub shows_hidden: bool,
    pub tests: Vec<String>,
    /// A test looks at the whole path.
    pub needs_full_paths: bool,
    /// The `-printf` directive to sort by, and the flags for `sort`.
    pub order: Option<(&'static str, String)>,
    /// `head` and `tail` commands.
    pub cuts: Vec<String>,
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
pub fn any_of(test: &str, patterns: &[String]) -> String {
    let tests: Vec<_> = patterns.iter().map(|pattern| format!("{test} {}", quote(pattern))).collect();
    if let [test] = &tests[..] { test.clone() } else { format!("\\( {} \\)", tests.join(" -o ")) }
}

impl Listing {
    pub fn new(roots: Vec<Word>, depth: Option<i64>) -> Self {
        let is_folder = |root: &Word| matches!(root.constant().as_deref(), Some("." | ".."));
        Self {
            roots_are_folders: roots.iter().all(is_folder),
            roots,
            depth,
            kind: None,
            shows_hidden: false,
            tests: Vec::new(),
            needs_full_paths: false,
            order: None,
            cuts: Vec::new(),
            quiet: false,
        }
    }

    /// The entries that a path names.
    pub fn of(target: Target) -> Self {
        match target {
            Target::Exact(path) => Self::new(vec![path], Some(0)),
            Target::Matching { folder, pattern } => {
                let tests = if pattern == "*" { Vec::new() } else { vec![any_of("-iname", &[pattern])] };
                Self { tests, roots_are_folders: true, ..Self::new(vec![folder], Some(1)) }
            }
        }
    }

    pub fn at_most_one(&self) -> bool {
        (self.depth == Some(0) && self.roots.len() == 1) || self.cuts.iter().any(|cut| cut.ends_with("-n 1"))
    }

    /// This flag, if a root may be a link, which PowerShell would follow.
    fn follows_roots(&self, flag: &'static str) -> &'static str {
        if self.roots.iter().all(|root| root.constant().as_deref() == Some(".")) && self.depth != Some(0) {
            ""
        } else {
            flag
        }
    }

    /// `find` with its tests and this action, before any sorting or cutting.
    pub fn find(&self, machine: Machine, full_paths: bool, action: &str) -> Option<String> {
        let absolute = |root: &Word| {
            if full_paths || self.needs_full_paths { root.clone().absolute() } else { Some(root.clone()) }
        };
        let mut words = vec![format!(
            "find {}{}",
            self.follows_roots("-H "),
            spaced(&self.roots.iter().map(absolute).collect::<Option<Vec<_>>>()?)
        )];
        let skips_roots = self.depth != Some(0) && (self.roots_are_folders || self.kind == Some('d'));
        words.extend(skips_roots.then(|| "-mindepth 1".to_owned()));
        words.extend(self.depth.map(|depth| format!("-maxdepth {depth}")));
        let not_roots = self.roots.iter().map(|root| format!("! -samefile {root}")).collect::<Vec<_>>().join(" ");
        if !self.shows_hidden && self.depth != Some(0) {
            // Windows hides by an attribute that find cannot see. In a project, `.git` is what has it.
            let hidden = if machine.is_windows() { ".git" } else { ".*" };
            let is_plain = |root: &Word| {
                root.constant().is_some_and(|root| {
                    !root.rsplit('/').next().unwrap_or_default().starts_with(hidden.trim_end_matches('*'))
                })
            };
            let exception =
                if skips_roots || self.roots.iter().all(is_plain) { String::new() } else { format!(" {not_roots}") };
            words.push(format!("-name {}{exception} -prune -o", quote(hidden)));
        }
        match self.kind {
            Some(kind) => words.push(format!("-type {kind}")),
            // A root that is a file is listed itself, and one that is a folder is not.
            None if !skips_roots && self.depth != Some(0) => words.push(format!("\\( -type f -o {not_roots} \\)")),
            None => {}
        }
        words.extend(self.tests.iter().cloned());
        words.push(action.to_owned());
        words.extend(self.quiet.then(|| "2>/dev/null".to_owned()));
        machine.run(words.join(" "))
    }

    /// One line for each entry, with these directives between tabs.
    pub fn print(&self, machine: Machine, directives: &[&str], full_paths: bool, item: Item) -> Option<Lines> {
        let key = self.order.as_ref().map(|(key, _)| *key).filter(|key| directives != [*key]);
        let row = key.iter().chain(directives).copied().collect::<Vec<_>>().join("\\t");
        let print = |row: &str| if row == "%p" { "-print".to_owned() } else { format!("-printf '{row}\\n'") };
        let action = match self.kind {
            Some('f') => print(&row),
            _ if !row.contains("%s") && !row.contains("%h") && !row.contains("False") => print(&row),
            _ if row == "%s" || row == "%h" => format!("-type f {}", print(&row)),
            // A folder has neither a length nor a directory.
            _ => format!(
                "\\( -type f {} -o {} \\)",
                print(&row),
                print(&row.replace("%s", "").replace("%h", "").replace("False", "True"))
            ),
        };
        let mut lines = Lines::command(self.find(machine, full_paths, &action)?, item);
        let sort = self.order.as_ref().map(|(_, flags)| format!("sort {flags}"));
        for filter in sort.iter().chain(&self.cuts).map(String::as_str).chain(key.map(|_| "cut -f2-")) {
            lines = lines.pipe(machine, filter)?;
        }
        lines.at_most_one = self.at_most_one();
        Some(lines)
    }

    pub fn entries(&self, machine: Machine) -> Option<Lines> {
        self.print(machine, &["%p"], true, Item::Entry)
    }

    pub fn count(&self, machine: Machine) -> Option<Number> {
        self.print(machine, &["%p"], false, Item::Text)?.count(machine)
    }

    /// What `Get-ChildItem -Name` gives: paths from the root.
    pub fn names(&self, machine: Machine) -> Option<Lines> {
        if self.depth == Some(1) {
            return self.property(machine, "name");
        }
        self.print(machine, &["%P"], false, Item::Text)
    }

    pub fn property(&self, machine: Machine, name: &str) -> Option<Lines> {
        if let Some(command) =
            self.plain(machine, "").filter(|_| name == "name" && self.depth == Some(1) && self.may_list_names())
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
    fn may_list_names(&self) -> bool {
        matches!(&self.roots[..], [root] if root.constant().is_some_and(|root| !root.contains('/')))
    }

    pub fn table(&self, machine: Machine, properties: &[String]) -> Option<Lines> {
        let directives = properties.iter().map(|name| directive(name)).collect::<Option<Vec<_>>>()?;
        self.print(machine, &directives, directives.contains(&"%p") || directives.contains(&"%h"), Item::Row)
    }

    pub fn shown(&self, machine: Machine) -> Option<Lines> {
        match self.plain(machine, "l") {
            Some(command) => Some(Lines::command(command, Item::Display).with_status(Status::Success)),
            None if self.order.is_none() && self.cuts.is_empty() => {
                let action = format!("-exec {} {{}} +", machine.run("ls -ld")?);
                Some(Lines::command(self.find(machine, false, &action)?, Item::Row))
            }
            None => {
                self.print(machine, &[directive("mode")?, directive("lastwritetime")?, "%s", "%p"], false, Item::Row)
            }
        }
    }

    /// The `ls` for a listing that nothing narrows.
    fn plain(&self, machine: Machine, flags: &str) -> Option<String> {
        let is_narrowed =
            self.kind.is_some() || !self.tests.is_empty() || self.order.is_some() || !self.cuts.is_empty();
        let more = match self.depth.filter(|_| !is_narrowed)? {
            0 => "d",
            1 if self.shows_hidden => "A",
            1 if machine.is_windows() => "A -I .git",
            1 => "",
            _ => return None,
        };
        let flags = format!(" -{flags}{}{more}", if flags.is_empty() { "" } else { self.follows_roots("H") });
        let roots = Some(spaced(&self.roots)).filter(|roots| roots != "." || self.depth == Some(0));
        let hush = if self.quiet { " 2>/dev/null" } else { "" };
        machine.run(format!(
            "ls{}{}{hush}",
            flags.trim_end_matches(" -"),
            roots.map_or(String::new(), |roots| format!(" {roots}"))
        ))
    }
}
