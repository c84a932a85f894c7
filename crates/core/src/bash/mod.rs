//! A command's text as flat lists of simple commands and words, with byte spans.
//!
//! The skimmer reads any text in one pass, and is the gate that spares most commands a full parse. Its reading stands
//! for plain lists and pipelines, and for text that is not Bash. Otherwise the parser's tree replaces it.

mod definitions;
mod draft;
mod invocation;
mod keywords;
mod loops;
mod nested;
mod reader;
mod redirects;
mod scan;
mod signs;
mod skim;
mod tree;
mod values;
mod word;
mod wrappers;

use std::ops::Range;

pub use definitions::Definitions;
pub use invocation::Invocation;
pub use loops::WhileLoop;
pub use nested::NestedScript;
pub use signs::Signs;
pub use word::{Part, PartKind, Quoting, Word, is_name};

use crate::arena::Arena;
use reader::Shape;

pub type Span = Range<usize>;

/// How deep commands and substitutions may nest. The parser needs 768 KiB of stack for this many levels.
pub const MAX_DEPTH: usize = 24;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub enum Syntax {
    #[default]
    Valid,
    /// Bash cannot parse the text, so the lists are the skimmer's best reading.
    Broken,
    TooDeep,
}

pub struct Script<'a> {
    pub source: &'a str,
    pub syntax: Syntax,
    /// Every simple command, also inside compound commands and `$(…)`, ordered by where it starts.
    pub commands: &'a [Command<'a>],
    /// Expanded text outside any command's own words: loop lists, `case` subjects, `[[ … ]]`, arithmetic, the inside
    /// of `${…}` and the bodies of unquoted here-docs.
    pub other_words: &'a [Word<'a>],
    pub heredocs: &'a [HereDoc],
    pub functions: &'a [&'a str],
    pub loop_variables: &'a [&'a str],
    /// The skimmer's reserved words in command position. The parser's reading has none, and no `groups`.
    keywords: &'a [Span],
    groups: &'a [Span],
    /// Those of its words, outside single quotes and the text of here-docs.
    pub signs: Signs,
    /// How much of this reading the parser has yet to confirm.
    shape: Shape,
    arena: &'a Arena,
}

/// A simple command. Redirects of a compound command appear as a command without words.
#[derive(Debug)]
pub struct Command<'a> {
    pub span: Span,
    /// Leading `NAME=value` words.
    pub assignments: &'a [Word<'a>],
    /// The program and its arguments.
    pub words: &'a [Word<'a>],
    pub redirects: &'a [Redirect<'a>],
    /// Whether it stands right after a `|`.
    pub piped_in: bool,
    /// Whether it stands right before a `|`.
    pub piped_out: bool,
    /// How many substitutions enclose it.
    pub depth: usize,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum RedirectKind {
    Input,
    Output,
    /// The target is the delimiter; see [`Script::heredoc_of`].
    HereDoc,
    HereString,
}

#[derive(Debug)]
pub struct Redirect<'a> {
    /// From the descriptor or operator to the end of the target.
    pub span: Span,
    pub kind: RedirectKind,
    pub target: Word<'a>,
}

#[derive(Debug, Clone)]
pub struct HereDoc {
    /// Where its delimiter word starts. `Script::heredocs` is ordered by this.
    pub delimiter_start: usize,
    /// The lines up to the closing delimiter, with the last newline.
    pub body: Span,
    pub quoted: bool,
    /// For an unquoted one, the body's index in `Script::other_words`.
    expanded: Option<usize>,
}

impl<'a> Script<'a> {
    pub fn read(arena: &'a Arena, source: &'a str) -> Self {
        Self::read_with(arena, source, true)
    }

    /// With `gate` off every text goes to the parser, which must make no difference to any result.
    pub fn read_with(arena: &'a Arena, source: &'a str, gate: bool) -> Self {
        let skimmed = skim::skim(arena, source);
        if gate && skimmed.shape == Shape::Plain { skimmed } else { skimmed.confirmed() }
    }

    /// Like [`Self::read`], but trusts the skimmer with blocks too. That reading misses no command, yet a fault seen in
    /// it needs the parser's word.
    pub fn glance(arena: &'a Arena, source: &'a str) -> Self {
        let skimmed = skim::skim(arena, source);
        if skimmed.shape == Shape::Odd { skimmed.confirmed() } else { skimmed }
    }

    /// Whether it is a glance at blocks.
    pub fn is_provisional(&self) -> bool {
        self.shape == Shape::Paired && self.syntax == Syntax::Valid
    }

    /// The parser's reading in place of this skimmed one, if it has one.
    pub fn confirmed(mut self) -> Self {
        let shape = std::mem::replace(&mut self.shape, Shape::Plain);
        if self.syntax == Syntax::Valid {
            match tree::parse(self.arena, self.source) {
                Ok(parsed) => return Self { shape: Shape::Plain, ..parsed },
                Err(tree::Failure::TooDeep) if shape == Shape::Odd => self.syntax = Syntax::TooDeep,
                Err(tree::Failure::Rejected) if shape == Shape::Odd => self.syntax = Syntax::Broken,
                Err(_) => {}
            }
        }
        self
    }

    pub fn arena(&self) -> &'a Arena {
        self.arena
    }

    /// Reserved words in command position, in broken text.
    pub fn keywords(&self) -> &'a [Span] {
        if self.syntax == Syntax::Broken { self.keywords } else { &[] }
    }

    /// Unquoted `( … )` in broken text, ordered by start. One that is never closed ends with the text.
    pub fn groups(&self) -> &'a [Span] {
        if self.syntax == Syntax::Broken { self.groups } else { &[] }
    }

    /// Every word that Bash expands.
    pub fn words(&self) -> impl Iterator<Item = &Word<'a>> {
        self.commands.iter().flat_map(Command::expanded_words).chain(self.other_words)
    }

    pub fn heredoc_of(&self, redirect: &Redirect) -> Option<&HereDoc> {
        let index = self.heredocs.binary_search_by_key(&redirect.target.start, |heredoc| heredoc.delimiter_start);
        self.heredocs.get(index.ok()?)
    }
}

impl<'a> Command<'a> {
    /// Its assignments, words and redirect targets.
    pub fn expanded_words(&self) -> impl Iterator<Item = &Word<'a>> {
        let files = self.redirects.iter().filter(|redirect| redirect.kind != RedirectKind::HereDoc);
        self.assignments.iter().chain(self.words).chain(files.map(|redirect| &redirect.target))
    }
}
