//! `Select-String`, as grep.

use crate::rewrite::emit::{
    Content, Item, Lines, Listing, Machine, Number, Purpose, Residue, Status, Target, Word, quote, spaced,
};
use crate::rewrite::powershell::Translator;
use crate::rewrite::powershell::arguments::Arguments;
use crate::rewrite::powershell::conditions::Test;
use crate::rewrite::powershell::regex::Regex;
use crate::rewrite::powershell::value::Value;

#[derive(Debug, Clone)]
enum Source {
    Lines(Lines),
    Files(Vec<Word>),
    Listings(Vec<Listing>),
}

#[derive(Debug, Clone)]
pub struct Search {
    source: Source,
    patterns: Vec<Regex>,
    inverts: bool,
    /// grep's options for the lines around each hit.
    context: String,
    /// How many hits to take from each file.
    limit: Option<Word>,
    cuts: Vec<String>,
    quiet: bool,
}

pub fn select_string(this: &mut Translator, arguments: &mut Arguments) -> Option<Value> {
    let (is_literal, ignores_case) = (arguments.switch("SimpleMatch"), !arguments.switch("CaseSensitive"));
    let read = if is_literal { Regex::literal } else { Regex::read };
    let patterns =
        this.texts(arguments, "Pattern")?.iter().map(|text| read(text, ignores_case)).collect::<Option<Vec<_>>>()?;
    let source = match arguments.input.take() {
        Some(Value::Listing(listing)) if listing.cuts.is_empty() && listing.kind != Some('d') => {
            Source::Listings(vec![Listing { kind: Some('f'), order: None, ..*listing }])
        }
        Some(value) => Source::Lines(this.objects(value).filter(|lines| lines.item == Item::Text)?),
        None => {
            let targets = this.targets(arguments, Purpose::Read)?;
            let listing = |target| Listing { kind: Some('f'), quiet: arguments.quiet, ..Listing::of(target) };
            match targets.iter().cloned().map(Target::exact).collect() {
                Some(paths) => Source::Files(paths),
                None => Source::Listings(targets.into_iter().map(listing).collect()),
            }
        }
    };
    this.files_read.push(Word::parameter("", Content::Any));
    let context =
        this.texts(arguments, "Context")?.iter().map(|count| count.parse().ok()).collect::<Option<Vec<u32>>>()?;
    let context = match context[..] {
        [] | [0] | [0, 0] => String::new(),
        [both] => format!(" -C {both}"),
        [0, after] => format!(" -A {after}"),
        [before, after] if before == after => format!(" -C {after}"),
        [before, after] => format!(" -B {before} -A {after}"),
        _ => return None,
    };
    this.utf8(arguments)?;
    arguments.switch("AllMatches");
    let limit = (!matches!(source, Source::Lines(_)) && arguments.switch("List")).then(|| Word::literal("1"));
    let inverts = arguments.switch("NotMatch");
    // With several patterns, PowerShell's `-NotMatch` and a lone `(?i)` are not what grep's would be.
    if patterns.first()?.ignores_case != patterns.last()?.ignores_case || (inverts && patterns.len() > 1) {
        return None;
    }
    let search = Search { source, patterns, inverts, context, limit, cuts: Vec::new(), quiet: arguments.quiet };
    // `-Quiet` gives `$null` for a pipeline without a hit, and `$false` for a file.
    if matches!(search.source, Source::Files(_)) && search.is_single() && arguments.switch("Quiet") {
        return Some(Value::Truth(Test::command(search.grep(this.machine, "q", false)?.render(this.machine, false)?)));
    }
    Some(Value::Search(Box::new(search)))
}

impl Search {
    /// The lines of a stream that match, for `Where-Object`.
    pub fn filter(machine: Machine, lines: Lines, pattern: Regex, inverts: bool) -> Option<Lines> {
        let source = Source::Lines(lines);
        let search = Self {
            source,
            patterns: vec![pattern],
            inverts,
            context: String::new(),
            limit: None,
            cuts: Vec::new(),
            quiet: false,
        };
        search.lines(machine)
    }

    fn is_single(&self) -> bool {
        matches!(&self.source, Source::Lines(_)) || matches!(&self.source, Source::Files(files) if files.len() == 1)
    }

    /// Adds a `head` or `tail` command. Lines of context would be counted too, so then only grep can stop.
    pub fn cut(&mut self, filter: String, first: Option<&Number>) -> Option<()> {
        match first {
            _ if self.context.is_empty() => self.cuts.push(filter),
            Some(count) if self.is_single() && self.limit.is_none() => self.limit = Some(count.word()),
            _ => return None,
        }
        Some(())
    }

    /// grep with these further flags. With `is_read`, its lines are for a program and must be clean.
    fn grep(&self, machine: Machine, flags: &str, is_read: bool) -> Option<Lines> {
        let for_files: Option<Vec<_>> = self.patterns.iter().map(|pattern| pattern.for_files.clone()).collect();
        let codes: Vec<_> = self.patterns.iter().map(|pattern| pattern.code.clone()).collect();
        let is_indifferent = for_files.as_ref() == Some(&codes);
        let command = |patterns: &[String]| {
            // `-a`, or grep would take a GBK file for binary.
            let wanted =
                [("a", true), (flags, true), ("i", self.patterns[0].ignores_case), ("v", self.inverts), ("E", true)];
            let flags: String = wanted.iter().filter(|(_, is_wanted)| *is_wanted).map(|(flag, _)| *flag).collect();
            let option = if patterns.len() > 1 || patterns[0].starts_with('-') { " -e" } else { "" };
            let limit = self.limit.as_ref().map_or(String::new(), |limit| format!(" -m {limit}"));
            let patterns: String = patterns.iter().map(|pattern| format!("{option} {}", quote(pattern))).collect();
            machine.run(format!("grep -{flags}{}{limit}{patterns}", self.context))
        };
        let mut lines = match &self.source {
            Source::Lines(lines) if is_indifferent && !is_read => lines.clone().pipe(machine, &command(&codes)?)?,
            Source::Lines(lines) => lines.clone().cleaned(machine)?.pipe(machine, &command(&codes)?)?,
            Source::Files(files) if self.is_single() && (is_read || for_files.is_none()) => {
                let label = if flags.contains('H') { format!(" --label={}", files[0]) } else { String::new() };
                let mut file = Lines::file(files[0].clone());
                file.quiet = self.quiet;
                file.cleaned(machine)?.pipe(machine, &(command(&codes)? + &label))?
            }
            Source::Files(files) => {
                let hush = if self.quiet { " 2>/dev/null" } else { "" };
                Lines::command(format!("{} {}{hush}", command(&for_files?)?, spaced(files)), Item::Text).raw()
            }
            Source::Listings(listings) => {
                let action = format!("-exec {} {{}} +", command(&for_files?)?);
                let finds =
                    listings.iter().map(|listing| listing.find(machine, false, &action)).collect::<Option<Vec<_>>>()?;
                Lines::command(
                    if let [find] = &finds[..] { find.clone() } else { format!("{{ {}; }}", finds.join("; ")) },
                    Item::Text,
                )
                .raw()
            }
        };
        lines.open_end = false;
        for filter in &self.cuts {
            lines = lines.pipe(machine, filter)?;
        }
        lines.at_most_one = self.cuts.iter().any(|cut| cut.ends_with("-n 1"));
        Some(lines.with_status(Status::Unknown))
    }

    pub fn shown(&self, machine: Machine) -> Option<Lines> {
        let flags = if matches!(self.source, Source::Lines(_)) { "" } else { "Hn" };
        Some(self.grep(machine, flags, false)?.with(if self.context.is_empty() { Item::Row } else { Item::Display }))
    }

    fn without_context(&self) -> Self {
        Self { context: String::new(), ..self.clone() }
    }

    /// The text of the lines that match.
    pub fn lines(&self, machine: Machine) -> Option<Lines> {
        self.without_context().grep(machine, if self.is_single() { "" } else { "h" }, false)
    }

    pub fn count(&self, machine: Machine) -> Option<Number> {
        if self.is_single() && self.cuts.is_empty() {
            return Some(Number::Printed(self.without_context().grep(machine, "c", false)?.render(machine, false)?));
        }
        self.lines(machine)?.count(machine)
    }

    /// The hits as objects. Their context is lost, so it must not have been asked for.
    pub fn matches(&self, machine: Machine) -> Option<Lines> {
        let is_relative = |file: &Word| file.is_absolute() == Some(false);
        let (flags, item) = match &self.source {
            _ if !self.context.is_empty() => return None,
            Source::Lines(_) => ("n", Item::Match(Some(Word::default()))),
            Source::Files(files) if files.len() == 1 => ("n", Item::Match(Some(files[0].clone()))),
            // A drive's colon would be taken for the end of the name.
            Source::Files(files) if files.iter().all(is_relative) => ("Hn", Item::Match(None)),
            Source::Listings(listings) if listings.iter().all(Listing::has_relative_roots) => ("Hn", Item::Match(None)),
            _ => return None,
        };
        let mut lines = self.grep(machine, flags, true)?.with(item);
        lines.residue = lines.residue.min(Residue::CarriageReturns);
        Some(lines)
    }

    /// The tables that grep prints by itself.
    pub fn table(&self, machine: Machine, properties: &[String]) -> Option<Lines> {
        let flags = match &properties.iter().map(String::as_str).collect::<Vec<_>>()[..] {
            ["linenumber", "line"] => "hn",
            ["path", "linenumber", "line"] if !matches!(self.source, Source::Lines(_)) => "Hn",
            _ => return None,
        };
        Some(self.without_context().grep(machine, flags, false)?.with(Item::Row))
    }
}
