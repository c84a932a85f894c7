//! Whole numbers, as Bash arithmetic. Known ones are folded.

use std::fmt::{self, Display};

use super::{Content, Word};
use crate::arena::{Arena, text};
use crate::bash::is_name;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Number<'a> {
    Known(i64),
    /// A variable, an expansion or a parenthesis.
    Atom(&'a str),
    Sum(&'a str),
    /// A command that prints the number.
    Printed(&'a str),
}

impl<'a> Number<'a> {
    pub fn known(self) -> Option<i64> {
        if let Self::Known(value) = self { Some(value) } else { None }
    }

    pub fn plus(self, arena: &'a Arena, other: Self) -> Option<Self> {
        Some(match (self, other) {
            (Self::Known(left), Self::Known(right)) => Self::Known(left.checked_add(right)?),
            (Self::Known(0), other) | (other, Self::Known(0)) => other,
            (Self::Sum(code), Self::Known(1)) if let Some(code) = code.strip_suffix(" - 1") => Self::Sum(code),
            (left, Self::Known(right)) if right < 0 => Self::Sum(text!(arena, "{left} - {}", right.unsigned_abs())),
            (left, right) => Self::Sum(text!(arena, "{left} + {right}")),
        })
    }

    pub fn minus(self, arena: &'a Arena, other: Self) -> Option<Self> {
        match other {
            Self::Known(value) => self.plus(arena, Self::Known(value.checked_neg()?)),
            other => Some(Self::Sum(text!(arena, "{self} - {}", other.operand()))),
        }
    }

    /// `*` or `%`. There is no `/`, since PowerShell's gives fractions.
    pub fn product(self, arena: &'a Arena, operator: char, other: Self) -> Option<Self> {
        Some(match (self.known(), other.known()) {
            (Some(left), Some(right)) if operator == '*' => Self::Known(left.checked_mul(right)?),
            (Some(left), Some(right)) => Self::Known(left.checked_rem(right)?),
            _ => Self::Sum(text!(arena, "{} {operator} {}", self.operand(), other.operand())),
        })
    }

    /// The smaller of two for `<`, the larger for `>`.
    pub fn extreme(self, arena: &'a Arena, operator: char, other: Self) -> Self {
        match (self.known(), other.known()) {
            (Some(left), Some(right)) => Self::Known(if operator == '<' { left.min(right) } else { left.max(right) }),
            _ => Self::Atom(text!(arena, "({self} {operator} {other} ? {self} : {other})")),
        }
    }

    fn operand(self) -> impl Display {
        fmt::from_fn(move |out| match self {
            Self::Sum(_) | Self::Known(..0) => write!(out, "({self})"),
            _ => self.fmt(out),
        })
    }

    pub fn word(self, arena: &'a Arena) -> Word<'a> {
        match self {
            Self::Known(value) => Word::literal(arena.number(value)),
            Self::Printed(command) => Word::computed(command, Content::Digits),
            Self::Atom(code) if code.starts_with('(') => Word::computed(code, Content::Digits),
            Self::Atom(code) if code.starts_with("${") => Word::parameter(&code[2..code.len() - 1], Content::Digits),
            Self::Atom(code) | Self::Sum(code) if is_name(code) => Word::parameter(code, Content::Digits),
            Self::Atom(code) | Self::Sum(code) => Word::computed(text!(arena, "({code})"), Content::Digits),
        }
    }
}

impl Display for Number<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Known(value) => out.write_str(itoa::Buffer::new().format(*value)),
            Self::Atom(code) | Self::Sum(code) => out.write_str(code),
            // A command that finds nothing prints nothing, which PowerShell counts as 0.
            Self::Printed(command) => write!(out, "($({command}) + 0)"),
        }
    }
}
