//! `Select-String`, as grep.

use crate::arena::{Arena, text};
use crate::rewrite::emit::{
    Content, Item, Lines, Listing, Machine, Number, Purpose, Residue, Status, Word, hush, spaced,
};
use crate::rewrite::powershell::Translator;
use crate::rewrite::powershell::arguments::Arguments;
use crate::rewrite::powershell::conditions::Test;
use crate::rewrite::powershell::regex::Regex;
use crate::rewrite::powershell::value::Value;

#[derive(Debug, Clone, Copy)]
enum Source<'a> {
    Lines(Lines<'a>),
    Files(&'a [Word<'a>]),
    Listings(&'a [Listing<'a>]),
}

#[derive(Debug, Clone, Copy)]
pub struct Search<'a> {
    source: Source<'a>,
    patterns: Patterns<'a>,
    inverts: bool,
    /// grep's options for the lines around each hit.
    context: &'a str,
    /// How many hits to take from each file.
    limit: Option<Word<'a>>,
    cuts: &'a [&'a str],
    quiet: bool,
}

#[derive(Debug, Clone, Copy)]
struct Patterns<'a> {
    /// `E` or `F`, after an `i` if case is ignored.
    flags: &'a str,
    /// For lines as PowerShell sees them.
    clean: &'a [Word<'a>],
    /// For lines as they stand in a file, if there is such a form.
    raw: Option<&'a [Word<'a>]>,
}

impl<'a> Patterns<'a> {
    fn of(arena: &'a Arena, regexes: &[Regex<'a>]) -> Option<Self> {
        let ignores_case = regexes.first()?.ignores_case;
        regexes.iter().all(|regex| regex.ignores_case == ignores_case).then(|| Self {
            flags: if ignores_case { "iE" } else { "E" },
            clean: arena.collect(regexes.iter().map(|regex| Word::literal(regex.code))),
            raw: arena.all(regexes.iter().map(|regex| regex.for_files.map(Word::literal))),
        })
    }

    fn read(arena: &'a Arena, words: &'a [Word<'a>], is_literal: bool, ignores_case: bool) -> Option<Self> {
        let regex = |text: &&str| Regex::read(arena, text, ignores_case);
        if let Some(texts) = arena.all(words.iter().map(|word| word.constant(arena))).filter(|_| !is_literal) {
            return Self::of(arena, arena.all(texts.iter().map(regex))?);
        }
        // A variable is passed on as it is, so each of its values must mean the same to grep.
        let is_same = |text: &&str| match is_literal {
            true => !text.is_empty() && !text.contains(['\n', '\r']),
            false => regex(text).is_some_and(|regex| regex.for_files == Some(text)),
        };
        let flags = text!(arena, "{}{}", if ignores_case { "i" } else { "" }, if is_literal { 'F' } else { 'E' });
        let is_known = |word: &Word<'a>| word.values(arena).is_some_and(|texts| texts.iter().all(is_same));
        (!words.is_empty() && words.iter().all(is_known)).then_some(Self { flags, raw: Some(words), clean: words })
    }
}

pub fn select_string<'a>(this: &mut Translator<'a>, arguments: &mut Arguments<'a>) -> Option<Value<'a>> {
    let (is_literal, ignores_case) = (arguments.switch("SimpleMatch"), !arguments.switch("CaseSensitive"));
    let words = this.required(arguments, "Pattern").and_then(|patterns| this.scalars(patterns.items()))?;
    let patterns = Patterns::read(this.arena, words, is_literal, ignores_case)?;
    let source = match arguments.input.take() {
        Some(Value::Listing(listing)) if listing.cuts.is_empty() && listing.kind != Some('d') => {
            Source::Listings(this.arena.slice(&[Listing { kind: Some('f'), order: None, ..*listing }]))
        }
        Some(Value::Search(search)) if matches!(search.source, Source::Lines(_)) && search.context.is_empty() => {
            Source::Lines(search.lines(this.machine)?)
        }
        Some(value) => Source::Lines(this.objects(value).filter(|lines| lines.item == Item::Text)?),
        None => {
            let targets = this.targets(arguments, Purpose::Read)?;
            let listing =
                |target| Listing { kind: Some('f'), quiet: arguments.quiet, ..Listing::of(this.arena, target) };
            match this.exact(targets) {
                Some(paths) => Source::Files(paths),
                None => Source::Listings(this.arena.collect(targets.iter().copied().map(listing))),
            }
        }
    };
    this.files_read.push(Word::parameter("", Content::Any));
    let context = this.arena.all(this.texts(arguments, "Context")?.iter().map(|count| count.parse::<u32>().ok()))?;
    let context = match context[..] {
        [] | [0] | [0, 0] => "",
        [both] => text!(this.arena, " -C {both}"),
        [0, after] => text!(this.arena, " -A {after}"),
        [before, after] if before == after => text!(this.arena, " -C {after}"),
        [before, after] => text!(this.arena, " -B {before} -A {after}"),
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
    let search = Search { source, patterns, inverts, context, limit, cuts: &[], quiet: arguments.quiet };
    // `-Quiet` gives `$null` for a pipeline without a hit, and `$false` for a file.
    if matches!(search.source, Source::Files(_)) && search.is_single() && arguments.switch("Quiet") {
        return Some(Value::Truth(Test::Command(search.grep(this.machine, "q", false)?.render(this.machine, false)?)));
    }
    Some(Value::Search(this.arena.keep(search)))
}

impl<'a> Search<'a> {
    /// The lines of a stream that match, for `Where-Object`.
    pub fn filter(machine: Machine<'a>, lines: Lines<'a>, pattern: Regex<'a>, inverts: bool) -> Option<Lines<'a>> {
        let source = Source::Lines(lines);
        let search = Self {
            source,
            patterns: Patterns::of(machine.arena, &[pattern])?,
            inverts,
            context: "",
            limit: None,
            cuts: &[],
            quiet: false,
        };
        search.lines(machine)
    }

    fn is_single(&self) -> bool {
        matches!(&self.source, Source::Lines(_)) || matches!(&self.source, Source::Files(files) if files.len() == 1)
    }

    /// Adds a `head` or `tail` command. Lines of context would be counted too, so then only grep can stop.
    pub fn cut(mut self, arena: &'a Arena, filter: &'a str, first: Option<Number<'a>>) -> Option<Self> {
        match first {
            _ if self.context.is_empty() => self.cuts = arena.appended(self.cuts, &[filter]),
            Some(count) if self.is_single() && self.limit.is_none() => self.limit = Some(count.word(arena)),
            _ => return None,
        }
        Some(self)
    }

    /// grep with these further flags. With `is_read`, its lines are for a program and must be clean.
    fn grep(&self, machine: Machine<'a>, flags: &str, is_read: bool) -> Option<Lines<'a>> {
        let (arena, Patterns { flags: kind, clean, raw }) = (machine.arena, self.patterns);
        let command = |patterns: &[Word<'a>]| {
            let is_plain = patterns.len() == 1 && patterns[0].values(arena)?.iter().all(|text| !text.starts_with('-'));
            let option = if is_plain { "" } else { " -e" };
            let patterns =
                arena.concat(arena.collect(patterns.iter().map(|pattern| text!(arena, "{option} {pattern}"))));
            let limit = self.limit.map_or("", |limit| text!(arena, " -m {limit}"));
            let inverts = if self.inverts { "v" } else { "" };
            // `-a`, or grep would take a GBK file for binary.
            machine.run(text!(arena, "grep -a{flags}{inverts}{kind}{}{limit}{patterns}", self.context))
        };
        let mut lines = match self.source {
            Source::Lines(lines) if raw == Some(clean) && !is_read => lines.pipe(machine, command(clean)?)?,
            Source::Lines(lines) => lines.cleaned(machine)?.pipe(machine, command(clean)?)?,
            Source::Files(&[path]) if is_read || raw.is_none() => {
                let label = if flags.contains('H') { text!(arena, " --label={path}") } else { "" };
                let mut file = Lines::file(path);
                file.quiet = self.quiet;
                file.cleaned(machine)?.pipe(machine, arena.concat(&[command(clean)?, label]))?
            }
            Source::Files(files) => {
                let files = if is_read { arena.all(files.iter().map(|file| file.absolute(arena)))? } else { files };
                Lines::command(text!(arena, "{} {}{}", command(raw?)?, spaced(files), hush(self.quiet)), Item::Text)
                    .raw()
            }
            Source::Listings(listings) => {
                let action = text!(arena, "-exec {} {{}} +", command(raw?)?);
                let command = match arena.all(listings.iter().map(|listing| listing.find(machine, is_read, action)))? {
                    [find] => find,
                    finds => text!(arena, "{{ {}; }}", arena.join(finds, "; ")),
                };
                Lines::command(command, Item::Text).raw()
            }
        };
        lines.open_end = false;
        for filter in self.cuts {
            lines = lines.pipe(machine, filter)?;
        }
        lines.at_most_one = self.cuts.iter().any(|cut| cut.ends_with("-n 1"));
        Some(lines.with_status(Status::Unknown))
    }

    pub fn shown(&self, machine: Machine<'a>) -> Option<Lines<'a>> {
        let flags = if matches!(self.source, Source::Lines(_)) { "" } else { "Hn" };
        Some(self.grep(machine, flags, false)?.with(if self.context.is_empty() { Item::Row } else { Item::Display }))
    }

    fn without_context(&self) -> Self {
        Self { context: "", ..*self }
    }

    /// The text of the lines that match.
    pub fn lines(&self, machine: Machine<'a>) -> Option<Lines<'a>> {
        self.without_context().grep(machine, if self.is_single() { "" } else { "h" }, false)
    }

    pub fn count(&self, machine: Machine<'a>) -> Option<Number<'a>> {
        if self.is_single() && self.cuts.is_empty() {
            return Some(Number::Printed(self.without_context().grep(machine, "c", false)?.render(machine, false)?));
        }
        self.lines(machine)?.count(machine)
    }

    /// The hits as objects. Their context is lost, so it must not have been asked for.
    pub fn matches(&self, machine: Machine<'a>) -> Option<Lines<'a>> {
        let (flags, item) = match self.source {
            _ if !self.context.is_empty() => return None,
            Source::Lines(_) => ("n", Item::Match(Some(&Word::Several(&[])))),
            Source::Files([file]) => ("n", Item::Match(Some(file))),
            _ => ("Hn", Item::Match(None)),
        };
        let mut lines = self.grep(machine, flags, true)?.with(item);
        lines.residue = lines.residue.min(Residue::CarriageReturns);
        Some(lines)
    }

    /// The tables that grep prints by itself.
    pub fn table(&self, machine: Machine<'a>, properties: &[&'a str]) -> Option<Lines<'a>> {
        let flags = match properties {
            ["linenumber", "line"] => "hn",
            ["path", "linenumber", "line"] if !matches!(self.source, Source::Lines(_)) => "Hn",
            _ => return None,
        };
        Some(self.without_context().grep(machine, flags, false)?.with(Item::Row))
    }
}
