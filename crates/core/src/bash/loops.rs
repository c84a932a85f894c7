//! Where `while` loops and their bodies lie, also inside substitutions.

use super::{Script, Span, skim};
use crate::search;

#[derive(Debug)]
pub struct WhileLoop {
    /// From `while` to the end of `done`.
    pub span: Span,
    /// Between `do` and `done`.
    pub body: Span,
    /// Whether it stands right after a `|`.
    pub piped_in: bool,
}

impl Script<'_> {
    /// The reserved words in command position, at any depth.
    pub fn reserved_words(&self) -> Vec<Span> {
        skim::skim(self.arena, self.source).keywords.to_vec()
    }

    /// Unlike `Command::piped_in`, this is false for the first command inside a compound that is piped into.
    pub fn follows_pipe(&self, at: usize) -> bool {
        let before = self.source[..at].trim_end_matches([' ', '\t', '\n', '\\']);
        before.ends_with('|') && !before.ends_with("||")
    }

    /// Ordered by start. None are given if the reserved words of some loop do not pair up.
    pub fn while_loops(&self) -> Vec<WhileLoop> {
        let source = self.source;
        if !search::holds(source, "while") {
            return Vec::new();
        }
        let (mut loops, mut open) = (Vec::new(), Vec::<(Span, Option<usize>)>::new());
        for keyword in self.reserved_words() {
            match (&source[keyword.clone()], open.last_mut()) {
                ("while" | "until" | "for" | "select", _) => open.push((keyword, None)),
                ("do", Some((_, body @ None))) => *body = Some(keyword.end),
                ("done", Some((opener, Some(body)))) => {
                    let piped_in = self.follows_pipe(opener.start);
                    if &source[opener.clone()] == "while" {
                        loops.push(WhileLoop { span: opener.start..keyword.end, body: *body..keyword.start, piped_in });
                    }
                    open.pop();
                }
                ("do" | "done", _) => return Vec::new(),
                _ => {}
            }
        }
        crate::order::by(&mut loops, |it| (it.span.start, 0));
        loops
    }
}
