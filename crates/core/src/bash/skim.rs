//! Splits any text into simple commands in one pass, without checking Bash's grammar.

use std::mem::take;

use super::scan::Until;
use super::word::name_length;
use super::{Command, MAX_DEPTH, Quoting, Redirect, RedirectKind, Script, Span, Syntax, Word};

struct PendingHereDoc {
    delimiter: String,
    delimiter_start: usize,
    quoted: bool,
    strip_tabs: bool,
}

pub(super) struct Reader<'a> {
    pub source: &'a str,
    pub at: usize,
    pub limit: usize,
    pub script: Script<'a>,

    pub substitution_depth: usize,
    depth: usize,
    is_plain: bool,
    pending: Vec<PendingHereDoc>,
}

/// The state of one list of commands.
#[derive(Default)]
struct List<'a> {
    command: Command<'a>,
    /// Indexes into `Script::groups`.
    open_groups: Vec<usize>,
    /// After `|`, `&&` or `||`.
    needs_command: bool,
    open_braces: usize,
    /// Words are `case` patterns until the next `)`.
    in_patterns: bool,
}

/// The reading, and whether the text is all plain lists and pipelines.
pub(super) fn skim(source: &str) -> (Script<'_>, bool) {
    let mut reader = Reader::new(source);
    reader.list(false);
    (reader.script, reader.is_plain)
}

impl<'a> Reader<'a> {
    pub(super) fn new(source: &'a str) -> Self {
        Self {
            source,
            at: 0,
            limit: source.len(),
            script: Script { source, ..Script::default() },

            substitution_depth: 0,
            depth: 0,
            is_plain: true,
            pending: Vec::new(),
        }
    }

    pub(super) fn rest(&self) -> &'a [u8] {
        &self.source.as_bytes()[self.at..self.limit]
    }

    pub(super) fn peek(&self, ahead: usize) -> Option<u8> {
        self.rest().get(ahead).copied()
    }

    pub(super) fn skip_to(&mut self, byte: u8) {
        self.at = memchr::memchr(byte, self.rest()).map_or(self.limit, |offset| self.at + offset);
    }

    fn skip_blanks(&mut self) {
        loop {
            match self.rest() {
                [b' ' | b'\t', ..] => self.at += 1,
                [b'\\', b'\n', ..] => self.at += 2,
                _ => return,
            }
        }
    }

    /// Leaves the grammar to the parser.
    fn doubt(&mut self) {
        self.is_plain = false;
    }

    /// Only for what Bash is sure to reject.
    pub(super) fn break_syntax(&mut self) {
        if self.script.syntax == Syntax::Valid {
            self.script.syntax = Syntax::Broken;
        }
    }

    pub(super) fn nested(&mut self, read: impl FnOnce(&mut Self)) {
        if self.depth == MAX_DEPTH {
            self.script.syntax = Syntax::TooDeep;
            self.at = self.limit;
            return;
        }
        self.depth += 1;
        read(self);
        self.depth -= 1;
    }

    pub(super) fn within<T>(&mut self, span: Span, read: impl FnOnce(&mut Self) -> T) -> T {
        let outer = (self.at, self.limit);
        (self.at, self.limit) = (span.start, span.end);
        let result = read(self);
        (self.at, self.limit) = outer;
        result
    }

    /// Reads commands up to the limit or, in a substitution, up to its `)`.
    pub(super) fn list(&mut self, in_substitution: bool) {
        let mut list = List::default();
        let outer_heredocs = take(&mut self.pending);
        loop {
            self.skip_blanks();
            let digits = self.rest().iter().take_while(|byte| byte.is_ascii_digit()).count();
            match &self.rest()[digits..] {
                [b'<' | b'>', b'(', ..] => self.next_word(&mut list),
                [b'<' | b'>', ..] => self.redirect(&mut list.command, digits),
                _ if digits > 0 => self.next_word(&mut list),
                [] => break,
                [b')', ..] if in_substitution && list.open_groups.is_empty() && !list.in_patterns => break,
                [b'&', b'>', ..] => self.redirect(&mut list.command, 1),
                [b'#', ..] => self.skip_to(b'\n'),
                [b'\n', ..] => {
                    self.finish(&mut list);
                    self.at += 1;
                    self.read_heredocs();
                }
                [b';' | b'&' | b'|', ..] => self.operator(&mut list),
                [b'!', b'(', ..] if list.command.is_empty() && !list.in_patterns => self.at += 1,
                [b'(', ..] if list.in_patterns => self.at += 1,
                [b'(', ..] => self.open_group(&mut list),
                [b')', ..] => self.close_group(&mut list),
                _ => self.next_word(&mut list),
            }
        }
        self.finish(&mut list);
        if list.needs_command || !self.pending.is_empty() {
            self.doubt();
        }
        self.pending = outer_heredocs;
    }

    fn finish(&mut self, list: &mut List<'a>) {
        if !list.command.is_empty() {
            list.needs_command = false;
            self.script.commands.push(Command { depth: self.substitution_depth, ..take(&mut list.command) });
        }
    }

    fn operator(&mut self, list: &mut List<'a>) {
        if list.command.is_empty() {
            self.doubt();
        }
        let (length, pipe, joins) = match self.rest() {
            [b'&', b'&', ..] | [b'|', b'|', ..] => (2, false, true),
            [b'|', b'&', ..] => (2, true, true),
            [b'|', ..] => (1, true, true),
            [b';', b';' | b'&', ..] => {
                self.doubt();
                list.in_patterns = true;
                (2, false, false)
            }
            _ => (1, false, false),
        };
        self.at += length;
        list.command.piped_out = pipe;
        self.finish(list);
        list.command = Command { piped_in: pipe && !list.in_patterns, ..Command::default() };
        list.needs_command = joins;
    }

    fn open_group(&mut self, list: &mut List<'a>) {
        let words = &list.command.words;
        let is_one_name = matches!(words.as_slice(), [name] if name.bare().is_some_and(|name| !name.starts_with('[')));
        let defines_function = is_one_name && self.rest()[1..].trim_ascii_start().starts_with(b")");
        if defines_function {
            self.script.functions.push(words[0].raw);
            list.command = Command::default();
        }
        // Subshells and definitions are the only places left for a `(`.
        match list.command.words.first().map(|word| word.raw) {
            None | Some("time" | "coproc") => self.doubt(),
            Some(_) => self.break_syntax(),
        }
        list.open_groups.push(self.script.groups.len());
        self.script.groups.push(self.at..self.limit);
        if list.command.is_empty() && self.peek(1) == Some(b'(') && self.at_arithmetic(0) {
            self.enclosed(1, b'(', b')', Quoting::Bare);
            self.end_group(list);
        } else {
            self.finish(list);
            self.at += 1;
        }
    }

    fn close_group(&mut self, list: &mut List<'a>) {
        self.doubt();
        self.finish(list);
        self.at += 1;
        if !take(&mut list.in_patterns)
            && let Some(group) = self.end_group(list)
        {
            self.skip_blanks();
            if matches!(self.peek(0), Some(b'.' | b'[' | b'-' | b'{')) && !is_function_header(&self.source[group]) {
                self.break_syntax();
            }
        }
    }

    fn end_group(&mut self, list: &mut List<'a>) -> Option<Span> {
        let group = &mut self.script.groups[list.open_groups.pop()?];
        group.end = self.at;
        Some(group.clone())
    }

    fn next_word(&mut self, list: &mut List<'a>) {
        let word = self.word(Until::WordEnd);
        if list.in_patterns {
            list.in_patterns = word.raw != "esac";
            self.keep_expansions(word);
        } else if !list.command.is_empty() || !self.keyword(&word, list) {
            let command = &mut list.command;
            command.cover(word.span());
            if command.words.is_empty() && word.assigned_name().is_some() {
                command.assignments.push(word);
            } else {
                // `name[a b]=x` is one word to Bash.
                if command.words.is_empty() && word.raw.find('[').is_some_and(|at| at > 0) && !word.raw.contains(']') {
                    self.doubt();
                }
                list.open_braces += usize::from(
                    word.raw == "{"
                        && command.words.first().is_some_and(|first| matches!(first.raw, "time" | "coproc")),
                );
                command.words.push(word);
            }
        }
    }

    /// Steps over a reserved word and whatever of its clause is no command.
    fn keyword(&mut self, word: &Word<'a>, list: &mut List<'a>) -> bool {
        match word.raw {
            "if" | "then" | "elif" | "else" | "fi" | "while" | "until" | "do" | "done" | "esac" | "!" => {}
            "{" => list.open_braces += 1,
            "}" if list.open_braces > 0 => list.open_braces -= 1,
            "}" => self.break_syntax(),
            "function" => {
                let name = self.clause_word();
                self.script.functions.push(name);
            }
            "for" | "select" if word.raw == "for" || self.names_variable() => {
                let name = self.clause_word();
                self.script.loop_variables.push(name);
                if name.is_empty() && !self.rest().starts_with(b"((") {
                    self.break_syntax();
                }
            }
            "case" => {
                self.skip_blanks();
                let subject = self.word(Until::WordEnd);
                self.keep_expansions(subject);
                list.in_patterns = true;
            }
            "[[" => self.conditional(),
            // These stay in the list, to be judged as commands.
            "select" | "time" | "coproc" | "in" | "]]" => {
                self.doubt();
                return false;
            }
            _ => return false,
        }
        self.doubt();
        self.script.keywords.push(word.span());
        true
    }

    /// Steps over the inside of `[[ … ]]`, where operators separate no commands.
    fn conditional(&mut self) {
        loop {
            self.at += self.rest().iter().take_while(|byte| b" \t\n;&|<>()".contains(byte)).count();
            let word = self.word(Until::WordEnd);
            if matches!(word.raw, "]]" | "") {
                return;
            }
            self.keep_expansions(word);
        }
    }

    /// Tells Bash's `select x in` from PowerShell's `select Name`.
    fn names_variable(&self) -> bool {
        let rest = self.source[self.at..self.limit].trim_start_matches(' ');
        let clause = rest[name_length(rest)..].trim_start_matches([' ', ';', '\n']);
        name_length(rest) > 0 && matches!(&clause[..name_length(clause)], "in" | "do")
    }

    fn clause_word(&mut self) -> &'a str {
        self.skip_blanks();
        self.word(Until::WordEnd).raw
    }

    fn redirect(&mut self, command: &mut Command<'a>, prefix_length: usize) {
        let start = self.at;
        self.at += prefix_length;
        let (length, kind) = match self.rest() {
            [b'<', b'<', b'<', ..] => (3, RedirectKind::HereString),
            [b'<', b'<', b'-', ..] => (3, RedirectKind::HereDoc),
            [b'<', b'<', ..] => (2, RedirectKind::HereDoc),
            [b'<', b'&' | b'>', ..] => (2, RedirectKind::Input),
            [b'<', ..] => (1, RedirectKind::Input),
            [_, b'>' | b'&' | b'|', ..] => (2, RedirectKind::Output),
            _ => (1, RedirectKind::Output),
        };
        self.at += length;
        self.skip_blanks();
        let target = self.word(Until::WordEnd);
        if target.raw.is_empty() || target.raw.starts_with('#') {
            self.break_syntax();
        }
        if kind == RedirectKind::HereDoc {
            self.pending.push(PendingHereDoc {
                delimiter: target.text().into_owned(),
                delimiter_start: target.start,
                quoted: target.raw.contains(['\'', '"', '\\']),
                strip_tabs: length == 3,
            });
        }
        command.cover(start..self.at);
        command.redirects.push(Redirect { span: start..self.at, kind, target });
    }

    fn read_heredocs(&mut self) {
        for PendingHereDoc { delimiter, delimiter_start, quoted, strip_tabs } in take(&mut self.pending) {
            let mut body = self.at..self.limit;
            while self.at < self.limit {
                let line_start = self.at;
                self.skip_to(b'\n');
                let line = &self.source[line_start..self.at];
                self.at = self.limit.min(self.at + 1);
                if delimiter == if strip_tabs { line.trim_start_matches('\t') } else { line } {
                    body.end = line_start;
                    break;
                }
            }
            if body.end == self.limit {
                self.doubt();
            }
            self.record_heredoc(delimiter_start, body, quoted);
        }
    }
}

fn is_function_header(group: &str) -> bool {
    group[1..].trim_start() == ")"
}
