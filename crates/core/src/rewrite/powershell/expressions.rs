//! Literals, operators, casts and indexes.

use poshtree::v2::{Node, NodeKind};

use super::conditions::Test;
use super::loops::LINE_NUMBER;
use super::value::{Record, Value};
use super::{Translator, syntax};
use crate::rewrite::emit::{Content, Item, Lines, MAX_SOURCE, Number, Word};

/// A list or a word with more parts than this is given up, so that repeating a variable cannot blow it up.
const MAX_PARTS: usize = 256;

impl Translator<'_> {
    pub(super) fn expression(&mut self, node: &Node) -> Option<Value> {
        let value = match &node.kind {
            NodeKind::Number(text) => Value::known(whole_number(text)?),
            NodeKind::StringLiteral { value, .. } => Value::Text(self.string(value)?),
            NodeKind::Variable(_) => self.variable(syntax::variable_name(node)?)?,
            NodeKind::Paren(inner) if matches!(inner.kind, NodeKind::Binary { .. }) => self.expression(inner)?,
            NodeKind::Paren(inner) => self.captured(std::slice::from_ref(inner))?,
            NodeKind::SubExpression(_) => self.captured(syntax::statements(node))?,
            NodeKind::Array(statements) => self.collected(statements)?,
            NodeKind::ArrayLiteral(items) if items.len() == 2 => Value::List(
                syntax::list_items(node).into_iter().map(|item| self.expression(item)).collect::<Option<_>>()?,
            ),
            NodeKind::Hashtable(pairs) => {
                let field = |(name, value): &(Node, Node)| {
                    let name =
                        if let NodeKind::BareWord(name) = &name.kind { name.clone() } else { self.constant(name)? };
                    Some((name.to_ascii_lowercase(), self.captured(std::slice::from_ref(value))?))
                };
                Value::Record(Record { fields: pairs.iter().map(field).collect::<Option<_>>()?, ..Record::default() })
            }
            NodeKind::Binary { op, left, right } => self.binary(node, &op.to_ascii_lowercase(), left, right)?,
            NodeKind::Unary { op, operand } if op == "-" => {
                Value::Number(Number::Known(0).minus(self.number_of(operand)?)?)
            }
            NodeKind::Unary { op, .. } if op == "!" || op.eq_ignore_ascii_case("-not") => {
                Value::Truth(self.test(node)?)
            }
            NodeKind::Cast { type_name, operand } => {
                let value = self.expression(operand)?;
                self.cast(&type_name.to_ascii_lowercase(), value)?
            }
            NodeKind::Index { target, index } => {
                let (target, index) = (self.expression(target)?, self.expression(index)?);
                self.index(target, index)?
            }
            NodeKind::MemberAccess { target, member, is_static: true } => {
                (syntax::static_name(target, member)? == "environment::newline").then(|| Value::literal("\n"))?
            }
            NodeKind::MemberAccess { target, member, .. }
                if syntax::is_item(target) && member.eq_ignore_ascii_case("readcount") =>
            {
                self.variable(LINE_NUMBER).filter(|number| matches!(number, Value::Number(_)))?
            }
            NodeKind::MemberAccess { target, member, is_static: false } => {
                let target = self.expression(target)?;
                self.member(target, &member.to_ascii_lowercase())?
            }
            NodeKind::InvokeMember { target, member, is_static, args } => {
                self.call(target, member, *is_static, args)?
            }
            _ => return None,
        };
        (weight(&value) <= MAX_PARTS).then_some(value)
    }

    pub(super) fn number_of(&mut self, node: &Node) -> Option<Number> {
        let value = self.captured(std::slice::from_ref(node))?;
        self.number(value)
    }

    pub(super) fn constant(&mut self, node: &Node) -> Option<String> {
        if let Value::Text(word) = self.expression(node)? { word.constant() } else { None }
    }

    /// `@(…)`, which spreads each statement's items into one list.
    fn collected(&mut self, statements: &[Node]) -> Option<Value> {
        let (mut items, mut ranges) = (Vec::new(), Vec::new());
        for statement in statements {
            match self.captured(std::slice::from_ref(statement))? {
                Value::Lines(mut lines) if statements.len() == 1 => {
                    lines.at_most_one = false;
                    return Some(Value::Lines(lines));
                }
                value @ (Value::Range(..) | Value::Counts(_) | Value::Listing(_) | Value::Search(_))
                    if statements.len() == 1 =>
                {
                    return Some(value);
                }
                Value::List(more) => items.extend(more),
                range @ Value::Range(..) => ranges.push(range),
                value @ (Value::Text(_) | Value::Number(_) | Value::Record(_)) => items.push(value),
                _ => return None,
            }
        }
        if ranges.is_empty() { Some(Value::List(items)) } else { items.is_empty().then_some(Value::Counts(ranges)) }
    }

    fn binary(&mut self, node: &Node, operator: &str, left: &Node, right: &Node) -> Option<Value> {
        match operator {
            "-f" => self.format(left, right),
            ".." => Some(Value::Range(self.number_of(left)?, self.number_of(right)?)),
            "+" | "-" | "*" | "%" => {
                let (left, right) = (self.expression(left)?, self.expression(right)?);
                self.arithmetic(left, operator, right)
            }
            "-join" => match (self.expression(left)?, self.constant(right)?) {
                (Value::List(items), separator) => Some(Value::Text(self.join(items, &separator)?)),
                (Value::Lines(lines), separator)
                    if matches!(&*separator, "\n" | "\r\n") && lines.item == Item::Text =>
                {
                    Some(Value::Lines(lines.with(Item::Display)))
                }
                (Value::Lines(lines), separator) => Some(Value::Text(lines.joined(self.machine, &separator)?)),
                _ => None,
            },
            _ => Some(Value::Truth(self.test(node)?)),
        }
    }

    /// As in PowerShell, the left operand decides what the operator means.
    pub(super) fn arithmetic(&mut self, left: Value, operator: &str, right: Value) -> Option<Value> {
        Some(match (left, operator) {
            (left @ (Value::Text(_) | Value::Formatted(_)), "+") => {
                Value::Text(self.text(left)?.then(self.text(right)?))
            }
            (Value::Optional(_, left), "+") if matches!((&*left, &right), (Value::Text(_), Value::Text(_))) => {
                self.arithmetic(*left, operator, right)?
            }
            (Value::Text(word), "*") => {
                let (text, times) = (word.constant()?, usize::try_from(self.number(right)?.known()?).ok()?);
                Value::literal((text.len().checked_mul(times)? <= MAX_PARTS).then(|| text.repeat(times))?)
            }
            (left @ (Value::Range(..) | Value::Counts(_)), "+") => {
                let counts = |value| match value {
                    Value::Counts(counts) => Some(counts),
                    Value::Range(..) | Value::Number(_) => Some(vec![value]),
                    _ => None,
                };
                Value::Counts([counts(left)?, counts(right)?].concat())
            }
            (Value::Lines(first), "+") if first.item == Item::Text && !first.at_most_one && first.is_file_text => {
                let second = self.objects(right).filter(|lines| lines.item == Item::Text)?;
                let (first, second) = (first.cleaned(self.machine)?, second.cleaned(self.machine)?);
                let both =
                    format!("{{ {}; {}; }}", first.render(self.machine, true)?, second.render(self.machine, true)?);
                let mut lines = Lines::command(both, Item::Text);
                lines.is_file_text = true;
                Value::Lines(lines)
            }
            (Value::List(mut items), "+") => {
                items.extend(
                    Some(right).filter(|right| !right.is_collection() || matches!(right, Value::List(_)))?.into_items(),
                );
                Value::List(items)
            }
            (left, _) => {
                let (left, right) = (self.number(left)?, self.number(right)?);
                Value::Number(match operator {
                    "+" => left.plus(right)?,
                    "-" => left.minus(right)?,
                    _ => left.product(operator, right)?,
                })
            }
        })
    }

    pub(super) fn cast(&self, kind: &str, value: Value) -> Option<Value> {
        match (kind, value) {
            ("int" | "long", value) => Some(Value::Number(self.number(value)?)),
            ("string", value) => Some(Value::Text(self.text(value)?)),
            ("string[]" | "array", Value::Lines(lines)) if lines.item == Item::Text && !lines.at_most_one => {
                Some(Value::Lines(lines))
            }
            ("bool", value) => Some(Value::Truth(self.truth(value)?)),
            ("void", value) => Some(Value::Lines(self.discard(value)?)),
            ("pscustomobject", Value::Record(record)) => Some(Value::Record(Record { is_row: true, ..record })),
            _ => None,
        }
    }

    pub(super) fn index(&mut self, target: Value, index: Value) -> Option<Value> {
        let indexes = if let Value::Counts(counts) = index {
            counts
        } else {
            Some(index.into_items())
                .filter(|items| items.len() == 1 || items.iter().all(|item| matches!(item, Value::Number(_))))?
        };
        let lines = match (target, &indexes[..]) {
            (Value::List(items), [Value::Number(Number::Known(at))]) => {
                let at = if *at < 0 {
                    items.len().checked_sub(usize::try_from(at.unsigned_abs()).ok()?)?
                } else {
                    usize::try_from(*at).ok()?
                };
                return items.into_iter().nth(at);
            }
            (Value::Record(record), [Value::Text(name)]) => return record.field(&name.constant()?),
            // One object may be a string, whose index is a character.
            (Value::Lines(lines), _) if !lines.at_most_one => lines,
            (search @ Value::Search(_), _) => self.objects(search)?,
            _ => return None,
        };
        let by_position = match &indexes[..] {
            [Value::Range(Number::Known(first @ 0..), Number::Known(last))] if first <= last => {
                lines.clone().window(*first, Some((last - first).checked_add(1)?))
            }
            [Value::Range(Number::Known(first @ ..0), Number::Known(-1))] => {
                lines.clone().last(self.machine, &Number::Known(first.checked_neg()?))
            }
            [Value::Number(Number::Known(at @ 0..))] if lines.array.is_none() || lines.is_from_file() => {
                lines.clone().window(*at, Some(1))
            }
            [Value::Number(Number::Known(-1))] if lines.array.is_none() => {
                lines.clone().last(self.machine, &Number::Known(1))
            }
            _ => None,
        };
        if let Some(mut lines) = by_position {
            lines.at_most_one = matches!(&indexes[..], [Value::Number(_)]);
            return Some(Value::Lines(lines));
        }
        let array = lines.array.as_deref();
        if let ([Value::Number(at)], Some(array)) = (&indexes[..], array) {
            let element = format!("{array}[{at}]");
            let item = self.item(&lines.item, &element)?;
            return Some(Value::Optional(has_element(&element), Box::new(item)));
        }
        let (setup, array) = match array {
            Some(array) => (String::new(), array.to_owned()),
            None => {
                let array = self.helper("lines")?;
                (self.fill(&array, lines.clone())? + "; ", array)
            }
        };
        let (at, positions) = (self.helper("at")?, self.counting(&indexes)?);
        let line = Word::parameter(format!("{array}[{at}]"), Content::Line).printed();
        let command = format!(
            "{setup}for {at} in {positions}; do if {}; then {line}; fi; done",
            has_element(&format!("{array}[{at}]"))
        );
        Some(Value::Lines(Lines::command(command, lines.item)))
    }
}

/// Not `[[ -v … ]]`, which niu gets wrong past the end of an array.
fn has_element(element: &str) -> Test {
    Test::command(format!("[ -n \"${{{element}+x}}\" ]"))
}

/// Decimal digits, with an optional `kb`, `mb` or `gb`.
pub fn whole_number(text: &str) -> Option<i64> {
    let (digits, unit) = text.split_at(text.find(|c: char| !c.is_ascii_digit()).unwrap_or(text.len()));
    let shift = ["", "kb", "mb", "gb"].iter().position(|known| unit.eq_ignore_ascii_case(known))?;
    i64::from(digits.parse::<i32>().ok()?).checked_mul(1 << (10 * shift))
}

fn weight(value: &Value) -> usize {
    match value {
        Value::Text(word) => word.pieces.len() + word.size() * MAX_PARTS / (2 * MAX_SOURCE),
        Value::Number(Number::Atom(code) | Number::Sum(code) | Number::Printed(code)) => code.len() / 8,
        Value::List(items) => {
            1 + items.iter().map(weight).sum::<usize>()
                + 8 * usize::from(items.iter().any(|item| matches!(item, Value::List(_))))
        }
        Value::Lines(lines) => lines.size() / 64,
        Value::Counts(counts) => 4 * counts.len(),
        Value::Record(record) => 2 + record.fields.iter().map(|(_, value)| weight(value)).sum::<usize>(),
        _ => 1,
    }
}
