//! Splits any text into simple commands in one pass, and checks only part of Bash's grammar.

use std::mem::{replace, take};

use super::draft::Draft;
use super::keywords::Awaited;
use super::reader::{Reader, Shape};
use super::scan::Until;
use super::{Quoting, Script, Signs, Span, Word};
use crate::arena::{Arena, List};
use crate::search::Marks;

/// The state of one list of commands.
pub(super) struct Commands<'a> {
    command: Draft<'a>,
    /// Indexes into `Script::groups`.
    open_groups: List<'a, usize>,
    pub blocks: List<'a, Awaited>,
    pub open_braces: usize,
    /// After `|`, `&&`, `||` or the start of a block.
    pub needs_command: bool,
    /// A block has just ended, so an operator or a redirect may follow, and a word may not.
    pub after_block: bool,
    /// Words are `case` patterns until the next `)`.
    pub in_patterns: bool,
}

static STARTS_NO_PLAIN_WORD: Marks = Marks::of("0123456789<>()&#\n;|!");

pub(super) fn skim<'a>(arena: &'a Arena, source: &'a str) -> Script<'a> {
    let mut reader = Reader::new(arena, source);
    reader.list(false);
    reader.into_script()
}

impl<'a> Reader<'a> {
    /// Reads commands up to the limit or, in a substitution, up to its `)`.
    pub(super) fn list(&mut self, in_substitution: bool) {
        let mut list = Commands {
            command: Draft::new(self.arena),
            open_groups: self.arena.list(4),
            blocks: self.arena.list(8),
            open_braces: 0,
            needs_command: false,
            after_block: false,
            in_patterns: false,
        };
        let outer_heredocs = replace(&mut self.pending, self.arena.list(0));
        loop {
            self.skip_blanks();
            if self.peek(0).is_some_and(|byte| !STARTS_NO_PLAIN_WORD.has(byte)) {
                self.next_word(&mut list);
                continue;
            }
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
                    list.after_block = false;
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
        if list.blocks.contains(&Awaited::Then) {
            self.break_syntax();
        } else if list.needs_command || !list.blocks.is_empty() || !self.pending.is_empty() {
            self.note(Shape::Odd);
        }
        self.pending = outer_heredocs;
    }

    fn finish(&mut self, list: &mut Commands<'a>) {
        if !list.command.is_empty() {
            list.needs_command = false;
            self.record(&mut list.command);
        }
    }

    fn operator(&mut self, list: &mut Commands<'a>) {
        if list.command.is_empty() && !list.after_block {
            self.note(Shape::Odd);
        }
        let (length, pipe, joins) = match self.rest() {
            [b'&', b'&', ..] | [b'|', b'|', ..] => (2, false, true),
            [b'|', b'&', ..] => (2, true, true),
            [b'|', ..] => (1, true, true),
            [b';', b';' | b'&', ..] => {
                self.note(Shape::Odd);
                list.in_patterns = true;
                (2, false, false)
            }
            _ => (1, false, false),
        };
        self.at += length;
        list.command.piped_out = pipe;
        self.finish(list);
        (list.command.piped_in, list.command.piped_out) = (pipe && !list.in_patterns, false);
        (list.needs_command, list.after_block) = (joins, false);
    }

    fn open_group(&mut self, list: &mut Commands<'a>) {
        let words = list.command.words();
        let is_one_name = matches!(words, [name] if name.bare().is_some_and(|name| !name.starts_with('[')));
        let defines_function = is_one_name && self.rest()[1..].trim_ascii_start().starts_with(b")");
        if defines_function {
            self.found.functions.push(words[0].raw);
            list.command = Draft::new(self.arena);
        }
        // Subshells and definitions are the only places left for a `(`.
        match list.command.words().first().map(|word| word.raw) {
            None if list.command.is_empty() && !defines_function => {}
            None | Some("time" | "coproc") => self.note(Shape::Odd),
            Some(_) => self.break_syntax(),
        }
        list.open_groups.push(self.found.groups.len());
        self.found.groups.push(self.at..self.limit());
        if list.command.is_empty() && self.peek(1) == Some(b'(') && self.at_arithmetic(0) {
            self.enclosed(1, b'(', b')', Quoting::Bare);
            self.end_group(list);
            self.note(Shape::Paired);
            (list.needs_command, list.after_block) = (false, true);
        } else {
            self.finish(list);
            self.open_block(list, Awaited::Parenthesis);
            self.at += 1;
        }
    }

    fn close_group(&mut self, list: &mut Commands<'a>) {
        self.finish(list);
        self.at += 1;
        if take(&mut list.in_patterns) {
            return;
        }
        self.close_block(list, Awaited::Parenthesis);
        if let Some(group) = self.end_group(list) {
            self.skip_blanks();
            if matches!(self.peek(0), Some(b'.' | b'[' | b'-' | b'{')) && !is_function_header(&self.source[group]) {
                self.break_syntax();
            }
        }
    }

    fn end_group(&mut self, list: &mut Commands<'a>) -> Option<Span> {
        let group = &mut self.found.groups[list.open_groups.pop()?];
        group.end = self.at;
        Some(group.clone())
    }

    fn next_word(&mut self, list: &mut Commands<'a>) {
        let word = self.plain_word().unwrap_or_else(|| self.word(Until::WordEnd));
        if list.in_patterns {
            list.in_patterns = word.raw != "esac";
            self.keep_expansions(word);
        } else if !list.command.is_empty() || !self.keyword(&word, list) {
            if list.after_block {
                self.note(Shape::Odd);
            }
            self.add_word(word, list);
        }
    }

    fn add_word(&mut self, word: Word<'a>, list: &mut Commands<'a>) {
        let may_assign = self.found.signs.meet(const { Signs::of("=[") });
        match list.command.words().first() {
            None if may_assign && word.assigned_name().is_some() => return list.command.add_assignment(word),
            // `name[a b]=x` is one word to Bash.
            None if may_assign && word.raw.bytes().skip(1).any(|byte| byte == b'[') && !word.raw.contains(']') => {
                self.note(Shape::Odd)
            }
            Some(first) if word.raw == "{" && matches!(first.raw, "time" | "coproc") => list.open_braces += 1,
            _ => {}
        }
        list.command.add_word(word);
        // No plain word after the program's has any bearing on the grammar.
        while self.peek(0) == Some(b' ') {
            self.at += 1;
            let Some(word) = self.plain_word() else { break };
            list.command.add_word(word);
        }
    }
}

fn is_function_header(group: &str) -> bool {
    group[1..].trim_start() == ")"
}
