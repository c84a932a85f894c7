//! `Select-String`, as grep.

use crate::rewrite::emit::{
    Content, Item, Lines, Listing, Machine, Number, Purpose, Residue, Status, Target, Word, spaced,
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
    patterns: Patterns,
    inverts: bool,
    /// grep's options for the lines around each hit.
    context: String,
    /// How many hits to take from each file.
    limit: Option<Word>,
    cuts: Vec<String>,
    quiet: bool,
}

#[derive(Debug, Clone)]
struct Patterns {
    /// `E` or `F`, after an `i` if case is ignored.
    flags: String,
    /// For lines as PowerShell sees them.
    clean: Vec<Word>,
    /// For lines as they stand in a file, if there is such a form.
    raw: Option<Vec<Word>>,
}

impl Patterns {
    fn of(regexes: &[Regex]) -> Option<Self> {
        let ignores_case = regexes.first()?.ignores_case;
        regexes.iter().all(|regex| regex.ignores_case == ignores_case).then(|| Self {
            flags: if ignores_case { "iE" } else { "E" }.to_owned(),
            clean: regexes.iter().map(|regex| Word::literal(&regex.code)).collect(),
            raw: regexes.iter().map(|regex| regex.for_files.as_ref().map(Word::literal)).collect(),
        })
    }

    fn read(words: Vec<Word>, is_literal: bool, ignores_case: bool) -> Option<Self> {
        let regex = |text: &String| Regex::read(text, ignores_case);
        if let Some(texts) = words.iter().map(Word::constant).collect::<Option<Vec<_>>>().filter(|_| !is_literal) {
            return Self::of(&texts.iter().map(regex).collect::<Option<Vec<_>>>()?);
        }
        // A variable is passed on as it is, so each of its values must mean the same to grep.
        let is_same = |text: &String| match is_literal {
            true => !text.is_empty() && !text.contains(['\n', '\r']),
            false => regex(text).is_some_and(|regex| regex.for_files.as_ref() == Some(text)),
        };
        let flags = format!("{}{}", if ignores_case { "i" } else { "" }, if is_literal { 'F' } else { 'E' });
        let is_known =
            !words.is_empty() && words.iter().all(|word| word.values().is_some_and(|texts| texts.iter().all(is_same)));
        is_known.then(|| Self { flags, raw: Some(words.clone()), clean: words })
    }
}

pub fn select_string(this: &mut Translator, arguments: &mut Arguments) -> Option<Value> {
    let (is_literal, ignores_case) = (arguments.switch("SimpleMatch"), !arguments.switch("CaseSensitive"));
    let words = this.required(arguments, "Pattern")?.into_items().into_iter().map(|pattern| this.scalar(pattern));
    let patterns = Patterns::read(words.collect::<Option<_>>()?, is_literal, ignores_case)?;
    let source = match arguments.input.take() {
        Some(Value::Listing(listing)) if listing.cuts.is_empty() && listing.kind != Some('d') => {
            Source::Listings(vec![Listing { kind: Some('f'), order: None, ..*listing }])
        }
        Some(Value::Search(search)) if matches!(search.source, Source::Lines(_)) && search.context.is_empty() => {
            Source::Lines(search.lines(this.machine)?)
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
    // With several patterns, PowerShell's `-NotMatch` is not grep's.
    if inverts && patterns.clean.len() > 1 {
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
            patterns: Patterns::of(&[pattern])?,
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
        let Patterns { flags: kind, clean, raw } = &self.patterns;
        let command = |patterns: &[Word]| {
            let is_plain = patterns.len() == 1 && patterns[0].values()?.iter().all(|text| !text.starts_with('-'));
            let patterns: String =
                patterns.iter().map(|pattern| format!("{} {pattern}", if is_plain { "" } else { " -e" })).collect();
            let limit = self.limit.as_ref().map_or(String::new(), |limit| format!(" -m {limit}"));
            // `-a`, or grep would take a GBK file for binary.
            machine.run(format!(
                "grep -a{flags}{}{kind}{}{limit}{patterns}",
                if self.inverts { "v" } else { "" },
                self.context
            ))
        };
        let mut lines = match &self.source {
            Source::Lines(lines) if raw.as_ref() == Some(clean) && !is_read => {
                lines.clone().pipe(machine, &command(clean)?)?
            }
            Source::Lines(lines) => lines.clone().cleaned(machine)?.pipe(machine, &command(clean)?)?,
            Source::Files(files) if self.is_single() && (is_read || raw.is_none()) => {
                let label = if flags.contains('H') { format!(" --label={}", files[0]) } else { String::new() };
                let mut file = Lines::file(files[0].clone());
                file.quiet = self.quiet;
                file.cleaned(machine)?.pipe(machine, &(command(clean)? + &label))?
            }
            Source::Files(files) => {
                let hush = if self.quiet { " 2>/dev/null" } else { "" };
                let files = files.iter().map(|file| if is_read { file.clone().absolute() } else { Some(file.clone()) });
                let files = &files.collect::<Option<Vec<_>>>()?;
                Lines::command(format!("{} {}{hush}", command(raw.as_ref()?)?, spaced(files)), Item::Text).raw()
            }
            Source::Listings(listings) => {
                let action = format!("-exec {} {{}} +", command(raw.as_ref()?)?);
                let finds = listings
                    .iter()
                    .map(|listing| listing.find(machine, is_read, &action))
                    .collect::<Option<Vec<_>>>()?;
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
        let (flags, item) = match &self.source {
            _ if !self.context.is_empty() => return None,
            Source::Lines(_) => ("n", Item::Match(Some(Word::default()))),
            Source::Files(files) if files.len() == 1 => ("n", Item::Match(Some(files[0].clone()))),
            _ => ("Hn", Item::Match(None)),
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
