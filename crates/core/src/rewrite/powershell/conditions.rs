//! Comparisons and truth, as Bash tests.

use super::Translator;
use super::regex::Regex;
use super::tree::{Comparison, Node, Operator, Relation};
use super::value::Value;
use crate::arena::{Arena, text};
use crate::rewrite::emit::{Content, Item, Number, Word};
use crate::search::holds;

#[derive(Debug, Clone, Copy)]
pub enum Test<'a> {
    Known(bool),
    /// The inside of `((…))`.
    Arithmetic(&'a str),
    Command(&'a str),
    /// Commands joined by `&&` or `||`.
    Chain(&'a str),
}

impl<'a> Test<'a> {
    pub fn negated_if(self, arena: &'a Arena, negated: bool) -> Self {
        match self {
            test if !negated => test,
            Self::Known(value) => Self::Known(!value),
            Self::Arithmetic(code) => Self::Arithmetic(text!(arena, "!({code})")),
            Self::Command(command) if let Some(command) = command.strip_prefix("! ") => Self::Command(command),
            test => Self::Command(text!(arena, "! {}", test.grouped(arena))),
        }
    }

    /// PowerShell's `-and` and `-or` bind alike and from the left, as in a Bash list but not in arithmetic.
    pub fn joined(self, arena: &'a Arena, operator: &str, other: Self) -> Self {
        let operand = |code| {
            if holds(code, "||") || (operator == "||" && holds(code, "&&")) { text!(arena, "({code})") } else { code }
        };
        match (self, other) {
            (Self::Arithmetic(left), Self::Arithmetic(right)) => {
                Self::Arithmetic(text!(arena, "{} {operator} {}", operand(left), operand(right)))
            }
            (left, right) => Self::Chain(text!(arena, "{} {operator} {}", left.code(arena), right.grouped(arena))),
        }
    }

    /// The command that makes the test.
    pub fn code(self, arena: &'a Arena) -> &'a str {
        match self {
            Self::Known(true) => "true",
            Self::Known(false) => "false",
            Self::Arithmetic(code) if code.starts_with('(') => text!(arena, "(( {code} ))"),
            Self::Arithmetic(code) => text!(arena, "(({code}))"),
            Self::Command(command) | Self::Chain(command) => command,
        }
    }

    fn grouped(self, arena: &'a Arena) -> &'a str {
        if let Self::Chain(list) = self { text!(arena, "{{ {list}; }}") } else { self.code(arena) }
    }

    pub fn printed(self, arena: &'a Arena) -> &'a str {
        match self {
            Self::Known(_) => self.word(arena).printed(arena),
            test => text!(arena, "if {}; then echo True; else echo False; fi", test.code(arena)),
        }
    }

    pub fn word(self, arena: &'a Arena) -> Word<'a> {
        match self {
            Self::Known(value) => Word::literal(if value { "True" } else { "False" }),
            Self::Arithmetic(_) | Self::Chain(_) => Word::computed(self.printed(arena), Content::Line),
            Self::Command(test) => Word::computed(text!(arena, "{test} && echo True || echo False"), Content::Line),
        }
    }

    pub fn assigned(self, arena: &'a Arena, name: &str) -> &'a str {
        match self {
            Self::Known(value) => text!(arena, "{name}={}", u8::from(value)),
            test => text!(arena, "if {}; then {name}=1; else {name}=0; fi", test.code(arena)),
        }
    }
}

impl<'a> Translator<'a> {
    pub(super) fn test(&mut self, node: Node<'a>) -> Option<Test<'a>> {
        match node.unwrapped() {
            Node::Not(operand) => Some(self.test(*operand)?.negated_if(self.arena, true)),
            Node::Binary(operator @ (Operator::And | Operator::Or), &[left, right]) => {
                let operator = if operator == Operator::And { "&&" } else { "||" };
                Some(self.test(left)?.joined(self.arena, operator, self.test(right)?))
            }
            Node::Binary(Operator::Compare(comparison), &[left, right]) => {
                let (left, right) = (self.expression(left)?, self.expression(right)?);
                self.compare(left, comparison, right)
            }
            Node::Binary(..) => None,
            _ => {
                let value = self.captured(node)?;
                self.truth(value)
            }
        }
    }

    fn is_not_zero(&self, number: Number<'a>) -> Option<Test<'a>> {
        Some(Test::Arithmetic(text!(self.arena, "{number}")))
    }

    pub(super) fn truth(&self, value: Value<'a>) -> Option<Test<'a>> {
        match value {
            Value::Truth(test) => Some(test),
            Value::Number(number) => self.is_not_zero(number),
            Value::Optional(test, value) if matches!(*value, Value::Record(_)) => Some(test),
            Value::Optional(_, value) => self.truth(*value),
            Value::Text(word) => Some(Test::Command(text!(self.arena, "[ -n {word} ]"))),
            Value::Lines(lines) if lines.at_most_one && lines.item == Item::Text => {
                self.truth(Value::Text(lines.joined(self.machine, " ")?))
            }
            value => self.exists(value),
        }
    }

    /// Whether a value is anything but `$null`.
    fn exists(&self, value: Value<'a>) -> Option<Test<'a>> {
        match value {
            Value::Optional(test, _) => Some(test),
            Value::Object(object) => object.exists,
            Value::Text(word) if word.may_be_unset() => self.truth(Value::Text(word)),
            Value::Search(search) => self.is_not_zero(search.count(self.machine)?),
            Value::Listing(listing) => self.is_not_zero(listing.count(self.machine)?),
            Value::Lines(lines) if lines.item != Item::Number => self.is_not_zero(lines.count(self.machine)?),
            _ => None,
        }
    }

    fn compare(&mut self, left: Value<'a>, comparison: Comparison, right: Value<'a>) -> Option<Test<'a>> {
        let Comparison { relation, negated, minds_case } = comparison;
        self.admit(&left).then_some(())?;
        let test = match (left, relation, right) {
            (Value::Null, Relation::Eq, value) => self.exists(value)?.negated_if(self.arena, true),
            (value, Relation::Eq, Value::Null) if !value.is_collection() => {
                self.exists(value)?.negated_if(self.arena, true)
            }
            (list @ (Value::List(_) | Value::Range(..) | Value::Counts(_)), Relation::Contains, item)
            | (item, Relation::In, list @ (Value::List(_) | Value::Range(..) | Value::Counts(_))) => {
                self.is_among(item, list, minds_case)?
            }
            // On a collection, an operator filters.
            (left, ..) if left.is_collection() => return None,
            (Value::Truth(test), Relation::Eq, Value::Truth(Test::Known(wanted))) => {
                test.negated_if(self.arena, !wanted)
            }
            (left, _, right) if let Some(left) = self.number(left) => {
                let operator = match relation {
                    Relation::Eq if negated => "!=",
                    Relation::Eq => "==",
                    Relation::Lt => "<",
                    Relation::Le => "<=",
                    Relation::Gt => ">",
                    Relation::Ge => ">=",
                    _ => return None,
                };
                return Some(Test::Arithmetic(text!(self.arena, "{left} {operator} {}", self.number(right)?)));
            }
            // `$null` is not the empty string.
            (Value::Optional(test, value), Relation::Eq, right) => {
                test.joined(self.arena, "&&", self.compare(*value, Comparison { negated: false, ..comparison }, right)?)
            }
            (Value::Optional(_, value), _, right) => return self.compare(*value, comparison, right),
            (Value::Text(left), Relation::Eq, right @ (Value::Text(_) | Value::Number(_))) => {
                let right = self.text(right)?;
                if left.may_be_unset() && right.is_empty() {
                    return None;
                }
                let folds = !minds_case && right.constant(self.arena).is_none_or(has_case);
                let (left, right) = if folds { (self.lowered(left)?, self.lowered(right)?) } else { (left, right) };
                return Some(Test::Command(text!(
                    self.arena,
                    "[ {left} {} {right} ]",
                    if negated { "!=" } else { "=" }
                )));
            }
            (Value::Text(left), Relation::Like, Value::Text(pattern)) => {
                let pattern = pattern
                    .constant(self.arena)
                    .filter(|pattern| !pattern.is_empty() && !pattern.contains(['[', ']', '`']))?;
                let folds = !minds_case && has_case(pattern);
                let (left, pattern) = if folds {
                    (self.lowered(left)?, self.arena.copy(&pattern.to_lowercase()))
                } else {
                    (left, pattern)
                };
                Test::Command(text!(self.arena, "[[ {left} == {} ]]", glob(self.arena, pattern)))
            }
            (Value::Text(left), Relation::Match, Value::Text(pattern)) if left.is_one_line() => {
                let regex = Regex::read(self.arena, pattern.constant(self.arena)?, !minds_case)?;
                let (left, code) = if regex.ignores_case {
                    (self.lowered(left)?, regex.lowered(self.arena)?)
                } else {
                    (left, regex.code)
                };
                // niu misreads some patterns that are written in place.
                let name = self.helper("pattern")?;
                self.hoisted.push(text!(self.arena, "{name}={}", Word::literal(code)));
                Test::Command(text!(self.arena, "[[ {left} =~ ${name} ]]"))
            }
            _ => return None,
        };
        Some(test.negated_if(self.arena, negated))
    }

    fn is_among(&mut self, item: Value<'a>, list: Value<'a>, minds_case: bool) -> Option<Test<'a>> {
        if matches!(&item, Value::Text(word) if word.runs_command()) || matches!(item, Value::Lines(_)) {
            return None;
        }
        let arena = self.arena;
        if let Value::Counts(counts) = list {
            let tests = counts.iter().map(|count| self.is_among(item, *count, minds_case));
            return tests.reduce(|left, right| Some(left?.joined(arena, "||", right?)))?;
        }
        if let Value::Range(first, last) = list {
            let (at, first, last) = (self.number(item)?, first.known()?, last.known()?);
            return Some(Test::Arithmetic(text!(
                self.arena,
                "{at} >= {} && {at} <= {}",
                first.min(last),
                first.max(last)
            )));
        }
        let equal = Comparison { relation: Relation::Eq, negated: false, minds_case };
        let tests = list.items().iter().map(|candidate| self.compare(item, equal, *candidate));
        tests.reduce(|left, right| Some(left?.joined(arena, "||", right?)))?
    }

    fn lowered(&mut self, word: Word<'a>) -> Option<Word<'a>> {
        match word.constant(self.arena) {
            Some(text) => Some(Word::literal(self.arena.copy(&text.to_lowercase()))),
            None => Some(Word::parameter(text!(self.arena, "{},,", self.held(word)?), Content::Line)),
        }
    }
}

fn has_case(text: &str) -> bool {
    text.chars().any(|c| c.is_lowercase() || c.is_uppercase())
}

/// A wildcard pattern with everything but `*` and `?` quoted.
fn glob<'a>(arena: &'a Arena, pattern: &'a str) -> &'a str {
    let quoted = pattern.split_inclusive(['*', '?']).map(|part| {
        let (text, wildcard) = part.split_at(part.trim_end_matches(['*', '?']).len());
        if text.is_empty() { wildcard } else { text!(arena, "{}{wildcard}", Word::literal(text)) }
    });
    arena.concat(arena.collect(quoted))
}
