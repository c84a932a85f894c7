//! Comparisons and truth, as Bash tests.

use std::fmt;

use poshtree::v2::{Node, NodeKind};

use super::Translator;
use super::regex::Regex;
use super::syntax::{self, Comparison};
use super::value::Value;
use crate::rewrite::emit::{Content, Item, Word, quote};

#[derive(Debug, Clone)]
pub enum Test {
    Known(bool),
    /// The inside of `((…))`.
    Arithmetic(String),
    Command(String),
    /// Commands joined by `&&` or `||`.
    Chain(String),
}

impl Test {
    pub fn command(command: String) -> Self {
        Self::Command(command)
    }

    pub fn negated_if(self, negated: bool) -> Self {
        match self {
            test if !negated => test,
            Self::Known(value) => Self::Known(!value),
            Self::Arithmetic(code) => Self::Arithmetic(format!("!({code})")),
            Self::Command(command) if command.starts_with("! ") => Self::Command(command[2..].to_owned()),
            test => Self::Command(format!("! {}", test.grouped())),
        }
    }

    /// PowerShell's `-and` and `-or` bind alike and from the left, as in a Bash list but not in arithmetic.
    pub fn joined(self, operator: &str, other: Self) -> Self {
        let operand = |code: String| {
            if code.contains("||") || (operator == "||" && code.contains("&&")) { format!("({code})") } else { code }
        };
        match (self, other) {
            (Self::Arithmetic(left), Self::Arithmetic(right)) => {
                Self::Arithmetic(format!("{} {operator} {}", operand(left), operand(right)))
            }
            (left, right) => Self::Chain(format!("{left} {operator} {}", right.grouped())),
        }
    }

    fn grouped(&self) -> String {
        if let Self::Chain(list) = self { format!("{{ {list}; }}") } else { self.to_string() }
    }

    pub fn printed(&self) -> String {
        match self {
            Self::Known(_) => self.word().printed(),
            test => format!("if {test}; then echo True; else echo False; fi"),
        }
    }

    pub fn word(&self) -> Word {
        match self {
            Self::Known(value) => Word::literal(if *value { "True" } else { "False" }),
            Self::Arithmetic(_) | Self::Chain(_) => Word::computed(self.printed(), Content::Line),
            test => Word::computed(format!("{test} && echo True || echo False"), Content::Line),
        }
    }

    pub fn assigned(&self, name: &str) -> String {
        match self {
            Self::Known(value) => format!("{name}={}", u8::from(*value)),
            test => format!("if {test}; then {name}=1; else {name}=0; fi"),
        }
    }
}

impl fmt::Display for Test {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Known(value) => value.fmt(out),
            Self::Arithmetic(code) if code.starts_with('(') => write!(out, "(( {code} ))"),
            Self::Arithmetic(code) => write!(out, "(({code}))"),
            Self::Command(command) | Self::Chain(command) => out.write_str(command),
        }
    }
}

impl Translator<'_> {
    pub(super) fn test(&mut self, node: &Node) -> Option<Test> {
        match &syntax::unwrapped(node).kind {
            NodeKind::Unary { op, operand } if op == "!" || op.eq_ignore_ascii_case("-not") => {
                Some(self.test(operand)?.negated_if(true))
            }
            NodeKind::Binary { op, left, right }
                if op.eq_ignore_ascii_case("-and") || op.eq_ignore_ascii_case("-or") =>
            {
                Some(self.test(left)?.joined(if op.len() == 4 { "&&" } else { "||" }, self.test(right)?))
            }
            NodeKind::Binary { op, left, right } => {
                let comparison = Comparison::read(op)?;
                let (left, right) = (self.expression(left)?, self.expression(right)?);
                self.compare(left, &comparison, right)
            }
            _ => {
                let value = self.captured(std::slice::from_ref(node))?;
                self.truth(value)
            }
        }
    }

    pub(super) fn truth(&self, value: Value) -> Option<Test> {
        match value {
            Value::Truth(test) => Some(test),
            Value::Number(number) => Some(Test::Arithmetic(number.to_string())),
            Value::Optional(test, value) if matches!(*value, Value::Record(_)) => Some(test),
            Value::Optional(_, value) => self.truth(*value),
            Value::Text(word) => Some(Test::command(format!("[ -n {word} ]"))),
            Value::Lines(lines) if lines.at_most_one && lines.item == Item::Text => {
                self.truth(Value::Text(lines.joined(self.machine, " ")?))
            }
            value => self.exists(value),
        }
    }

    /// Whether a value is anything but `$null`.
    fn exists(&self, value: Value) -> Option<Test> {
        match value {
            Value::Optional(test, _) => Some(test),
            Value::Object(object) => object.exists,
            Value::Text(word) if word.may_be_unset() => self.truth(Value::Text(word)),
            Value::Search(search) => Some(Test::Arithmetic(search.count(self.machine)?.to_string())),
            Value::Listing(listing) => Some(Test::Arithmetic(listing.count(self.machine)?.to_string())),
            Value::Lines(lines) if lines.item != Item::Number => {
                Some(Test::Arithmetic(lines.count(self.machine)?.to_string()))
            }
            _ => None,
        }
    }

    fn compare(&mut self, left: Value, comparison: &Comparison, right: Value) -> Option<Test> {
        let Comparison { name, negated, minds_case } = *comparison;
        let test = match (left, name, right) {
            (Value::Null, "eq", value) => self.exists(value)?.negated_if(true),
            (value, "eq", Value::Null) if !value.is_collection() => self.exists(value)?.negated_if(true),
            (list @ (Value::List(_) | Value::Range(..) | Value::Counts(_)), "contains", item)
            | (item, "in", list @ (Value::List(_) | Value::Range(..) | Value::Counts(_))) => {
                self.is_among(item, list, minds_case)?
            }
            // On a collection, an operator filters.
            (left, ..) if left.is_collection() => return None,
            (Value::Truth(test), "eq", Value::Truth(Test::Known(wanted))) => test.negated_if(!wanted),
            (left, _, right) if self.number(left.clone()).is_some() => {
                let operators =
                    [("eq", if negated { "!=" } else { "==" }), ("lt", "<"), ("le", "<="), ("gt", ">"), ("ge", ">=")];
                let (_, operator) = operators.into_iter().find(|(known, _)| *known == name)?;
                return Some(Test::Arithmetic(format!("{} {operator} {}", self.number(left)?, self.number(right)?)));
            }
            // `$null` is not the empty string.
            (Value::Optional(test, value), "eq", right) => {
                test.joined("&&", self.compare(*value, &Comparison { negated: false, ..*comparison }, right)?)
            }
            (Value::Optional(_, value), _, right) => return self.compare(*value, comparison, right),
            (Value::Text(left), "eq", right @ (Value::Text(_) | Value::Number(_))) => {
                let right = self.text(right)?;
                if left.may_be_unset() && right.pieces.is_empty() {
                    return None;
                }
                let folds = !minds_case && right.constant().is_none_or(|text| has_case(&text));
                let (left, right) = if folds { (self.lowered(left)?, self.lowered(right)?) } else { (left, right) };
                return Some(Test::command(format!("[ {left} {} {right} ]", if negated { "!=" } else { "=" })));
            }
            (Value::Text(left), "like", Value::Text(pattern)) => {
                let pattern =
                    pattern.constant().filter(|pattern| !pattern.is_empty() && !pattern.contains(['[', ']', '`']))?;
                let folds = !minds_case && has_case(&pattern);
                let (left, pattern) =
                    if folds { (self.lowered(left)?, pattern.to_lowercase()) } else { (left, pattern) };
                Test::command(format!("[[ {left} == {} ]]", glob(&pattern)))
            }
            (Value::Text(left), "match", Value::Text(pattern)) if left.is_one_line() => {
                let regex = Regex::read(&pattern.constant()?, !minds_case)?;
                let (left, code) =
                    if regex.ignores_case { (self.lowered(left)?, regex.lowered()?) } else { (left, regex.code) };
                // niu misreads some patterns that are written in place.
                let name = self.helper("pattern")?;
                self.hoisted.push(format!("{name}={}", quote(&code)));
                Test::command(format!("[[ {left} =~ ${name} ]]"))
            }
            _ => return None,
        };
        Some(test.negated_if(negated))
    }

    fn is_among(&mut self, item: Value, list: Value, minds_case: bool) -> Option<Test> {
        if matches!(&item, Value::Text(word) if word.runs_command()) || matches!(item, Value::Lines(_)) {
            return None;
        }
        if let Value::Counts(counts) = list {
            let tests = counts.into_iter().map(|count| self.is_among(item.clone(), count, minds_case));
            return tests.reduce(|left, right| Some(left?.joined("||", right?)))?;
        }
        if let Value::Range(first, last) = list {
            let (at, first, last) = (self.number(item)?, first.known()?, last.known()?);
            return Some(Test::Arithmetic(format!("{at} >= {} && {at} <= {}", first.min(last), first.max(last))));
        }
        let equal = Comparison { name: "eq", negated: false, minds_case };
        let tests = list.into_items().into_iter().map(|candidate| self.compare(item.clone(), &equal, candidate));
        tests.reduce(|left, right| Some(left?.joined("||", right?)))?
    }

    fn lowered(&mut self, word: Word) -> Option<Word> {
        match word.constant() {
            Some(text) => Some(Word::literal(text.to_lowercase())),
            None => Some(Word::parameter(self.held(word)? + ",,", Content::Line)),
        }
    }
}

fn has_case(text: &str) -> bool {
    text.chars().any(|c| c.is_lowercase() || c.is_uppercase())
}

/// A wildcard pattern with everything but `*` and `?` quoted.
fn glob(pattern: &str) -> String {
    let quoted = pattern.split_inclusive(['*', '?']).map(|part| {
        let (text, wildcard) = part.split_at(part.trim_end_matches(['*', '?']).len());
        if text.is_empty() { wildcard.to_owned() } else { quote(text) + wildcard }
    });
    quoted.collect()
}
