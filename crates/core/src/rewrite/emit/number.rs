//! Whole numbers, as Bash arithmetic. Known ones are folded.

use std::fmt;

use super::{Content, Word, is_variable_name};

#[derive(Debug, Clone, PartialEq)]
pub enum Number {
    Known(i64),
    /// A variable, an expansion or a parenthesis.
    Atom(String),
    Sum(String),
    /// A command that prints the number.
    Printed(String),
}

impl Number {
    pub fn known(&self) -> Option<i64> {
        if let Self::Known(value) = self { Some(*value) } else { None }
    }

    pub fn plus(self, other: Self) -> Option<Self> {
        Some(match (self, other) {
            (Self::Known(left), Self::Known(right)) => Self::Known(left.checked_add(right)?),
            (Self::Known(0), other) | (other, Self::Known(0)) => other,
            (Self::Sum(code), Self::Known(1)) if code.ends_with(" - 1") => Self::Sum(code[..code.len() - 4].to_owned()),
            (left, Self::Known(right)) if right < 0 => Self::Sum(format!("{left} - {}", right.unsigned_abs())),
            (left, right) => Self::Sum(format!("{left} + {right}")),
        })
    }

    pub fn minus(self, other: Self) -> Option<Self> {
        match other {
            Self::Known(value) => self.plus(Self::Known(value.checked_neg()?)),
            other => Some(Self::Sum(format!("{self} - {}", other.operand()))),
        }
    }

    /// `*` or `%`. There is no `/`, since PowerShell's gives fractions.
    pub fn product(self, operator: &str, other: Self) -> Option<Self> {
        Some(match (self.known(), other.known()) {
            (Some(left), Some(right)) if operator == "*" => Self::Known(left.checked_mul(right)?),
            (Some(left), Some(right)) => Self::Known(left.checked_rem(right)?),
            _ => Self::Sum(format!("{} {operator} {}", self.operand(), other.operand())),
        })
    }

    /// The smaller of two for `<`, the larger for `>`.
    pub fn extreme(self, operator: char, other: Self) -> Self {
        match (self.known(), other.known()) {
            (Some(left), Some(right)) => Self::Known(if operator == '<' { left.min(right) } else { left.max(right) }),
            _ => Self::Atom(format!("({self} {operator} {other} ? {self} : {other})")),
        }
    }

    fn operand(&self) -> String {
        match self {
            Self::Sum(_) | Self::Known(..0) => format!("({self})"),
            _ => self.to_string(),
        }
    }

    pub fn word(&self) -> Word {
        match self {
            Self::Known(value) => Word::literal(value.to_string()),
            Self::Printed(command) => Word::computed(command, Content::Digits),
            Self::Atom(code) if code.starts_with('(') => Word::computed(code, Content::Digits),
            Self::Atom(code) if code.starts_with("${") => Word::parameter(&code[2..code.len() - 1], Content::Digits),
            Self::Atom(code) | Self::Sum(code) if is_variable_name(code) => Word::parameter(code, Content::Digits),
            Self::Atom(code) | Self::Sum(code) => Word::computed(format!("({code})"), Content::Digits),
        }
    }
}

impl fmt::Display for Number {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Known(value) => value.fmt(out),
            Self::Atom(code) | Self::Sum(code) => out.write_str(code),
            // A command that finds nothing prints nothing, which PowerShell counts as 0.
            Self::Printed(command) => write!(out, "($({command}) + 0)"),
        }
    }
}
