//! The skimmer's reading of reserved words.

use super::reader::{Reader, Shape};
use super::scan::Until;
use super::skim::Commands;
use super::word::name_length;
use super::{MAX_DEPTH, Syntax, Word};

/// Blocks nested deeper are left to the parser, which counts levels in its own way.
const MAX_PAIRED_DEPTH: usize = 4;

/// An open block, named by the word that must come next.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Awaited {
    Then,
    Fi,
    Do,
    Done,
    Brace,
    Parenthesis,
}

impl<'a> Reader<'a> {
    /// Steps over a reserved word and whatever of its clause is no command.
    pub(super) fn keyword(&mut self, word: &Word<'a>, list: &mut Commands<'a>) -> bool {
        match word.raw {
            "if" => self.open_block(list, Awaited::Then),
            "then" => self.continue_block(list, Awaited::Then, Awaited::Fi),
            "elif" => self.continue_block(list, Awaited::Fi, Awaited::Then),
            "else" => self.continue_block(list, Awaited::Fi, Awaited::Fi),
            "fi" => self.close_block(list, Awaited::Fi),
            "while" | "until" => self.open_block(list, Awaited::Do),
            "do" => self.continue_block(list, Awaited::Do, Awaited::Done),
            "done" => self.close_block(list, Awaited::Done),
            "{" => {
                list.open_braces += 1;
                self.open_block(list, Awaited::Brace);
            }
            "}" if list.open_braces == 0 => self.break_syntax(),
            "}" => {
                list.open_braces -= 1;
                self.close_block(list, Awaited::Brace);
            }
            "for" => self.iteration_clause(list),
            "select" if self.names_variable() => self.iteration_clause(list),
            "!" => self.note(Shape::Paired),
            "[[" => {
                self.conditional();
                (list.needs_command, list.after_block) = (false, true);
            }
            "function" => {
                let name = self.clause_word();
                self.found.functions.push(name.raw);
                self.note(Shape::Odd);
            }
            "case" => {
                let subject = self.clause_word();
                self.keep_expansions(subject);
                list.in_patterns = true;
                self.note(Shape::Odd);
            }
            "esac" => self.note(Shape::Odd),
            // These stay in the list, to be judged as commands.
            "select" | "time" | "coproc" | "in" | "]]" => {
                self.note(Shape::Odd);
                return false;
            }
            _ => return false,
        }
        self.found.keywords.push(word.span());
        true
    }

    pub(super) fn open_block(&mut self, list: &mut Commands<'a>, awaited: Awaited) {
        let is_odd = list.after_block || list.blocks.len() + 2 * self.substitution_depth >= MAX_PAIRED_DEPTH;
        self.note(if is_odd { Shape::Odd } else { Shape::Paired });
        list.blocks.push(awaited);
        (list.needs_command, list.after_block) = (true, false);
    }

    fn continue_block(&mut self, list: &mut Commands<'a>, awaited: Awaited, next: Awaited) {
        self.close_block(list, awaited);
        list.after_block = false;
        self.open_block(list, next);
    }

    pub(super) fn close_block(&mut self, list: &mut Commands<'a>, awaited: Awaited) {
        // An `if` without `then` is no level: batch files and PowerShell have many in a row.
        if list.blocks.len() > MAX_DEPTH
            && list.blocks.iter().rev().take(MAX_DEPTH).all(|open| !matches!(open, Awaited::Then | Awaited::Do))
        {
            self.found.syntax = Syntax::TooDeep;
        }
        if list.blocks.pop() != Some(awaited) || list.needs_command {
            self.note(Shape::Odd);
        }
        (list.needs_command, list.after_block) = (false, true);
    }

    /// `NAME in WORDS`, or the start of `((…))`.
    fn iteration_clause(&mut self, list: &mut Commands<'a>) {
        self.open_block(list, Awaited::Do);
        let name = self.clause_word();
        self.found.loop_variables.push(name.raw);
        if name.raw.is_empty() {
            if !self.rest().starts_with(b"((") {
                self.break_syntax();
            }
            return;
        }
        self.skip_blanks();
        if !super::is_name(name.raw) || !self.rest().starts_with(b"in ") {
            return self.note(Shape::Odd);
        }
        self.at += "in".len();
        while let word = self.clause_word()
            && !word.raw.is_empty()
        {
            self.found.other_words.push(word);
        }
        if self.peek(0) == Some(b'(') {
            self.break_syntax();
        }
        (list.needs_command, list.after_block) = (false, true);
    }

    /// Steps over the inside of `[[ … ]]`, where operators separate no commands.
    fn conditional(&mut self) {
        loop {
            self.at += self.rest().iter().take_while(|byte| b" \t\n;&|<>()".contains(byte)).count();
            let word = self.word(Until::WordEnd);
            if matches!(word.raw, "]]" | "") {
                return self.note(if word.raw.is_empty() { Shape::Odd } else { Shape::Paired });
            }
            self.keep_expansions(word);
        }
    }

    /// Tells Bash's `select x in` from PowerShell's `select Name`.
    fn names_variable(&self) -> bool {
        let rest = self.source[self.at..self.limit()].trim_start_matches(' ');
        let clause = rest[name_length(rest)..].trim_start_matches([' ', ';', '\n']);
        name_length(rest) > 0 && matches!(&clause[..name_length(clause)], "in" | "do")
    }

    fn clause_word(&mut self) -> Word<'a> {
        self.skip_blanks();
        if self.peek(0) == Some(b'#') {
            self.skip_to(b'\n');
        }
        self.word(Until::WordEnd)
    }
}
