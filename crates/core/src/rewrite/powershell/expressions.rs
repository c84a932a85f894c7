//! Literals, operators, casts and indexes.

use super::Translator;
use super::conditions::Test;
use super::loops::LINE_NUMBER;
use super::tree::{Block, Node, Operator};
use super::value::{Record, Value};
use crate::arena::{Arena, text};
use crate::rewrite::emit::{self, Content, Item, Lines, MAX_SOURCE, Number, Word};

/// A list or a word with more parts than this is given up, so that repeating a variable cannot blow it up.
const MAX_PARTS: usize = 256;
const MAX_PARTS_USED: usize = 32 * MAX_PARTS;

impl<'a> Translator<'a> {
    pub(super) fn expression(&mut self, node: Node<'a>) -> Option<Value<'a>> {
        let arena = self.arena;
        let value = match node {
            Node::Number(text) => return whole_number(text).map(Value::known),
            Node::String(raw) => Value::Text(self.string(raw)?),
            Node::Variable(name) => self.variable(*name)?,
            Node::Paren(inner @ Node::Binary(..)) => self.expression(*inner)?,
            Node::Paren(inner) => self.captured(*inner)?,
            Node::SubExpression(block) => self.captured_block(block)?,
            Node::Array(block) => self.collected(block)?,
            Node::List(items) => Value::List(self.expressions(items)?),
            Node::Hashtable(pairs) => {
                let field = |[name, value]: &[Node<'a>; 2]| {
                    Some((arena.lower(name.bare().or_else(|| self.constant(*name))?), self.captured(*value)?))
                };
                Value::Record(Record { fields: arena.all(pairs.iter().map(field))?, ..Record::default() })
            }
            Node::Binary(Operator::And | Operator::Or | Operator::Compare(_), _) | Node::Not(_) => {
                Value::Truth(self.test(node)?)
            }
            Node::Binary(Operator::Format, &[template, arguments]) => self.format(template, arguments)?,
            Node::Binary(Operator::Range, &[first, last]) => {
                Value::Range(self.number_of(first)?, self.number_of(last)?)
            }
            Node::Binary(Operator::Join, &[items, separator]) => self.joined(items, separator)?,
            Node::Binary(Operator::Arithmetic(sign), &[left, right]) => {
                let (left, right) = (self.expression(left)?, self.expression(right)?);
                self.arithmetic(left, sign.into(), right)?
            }
            Node::Negative(operand) => Value::Number(Number::Known(0).minus(arena, self.number_of(*operand)?)?),
            Node::Cast(kind, operand) => {
                let value = self.expression(*operand)?;
                self.cast(kind, value)?
            }
            Node::Index(&[target, index]) => {
                let (target, index) = (self.expression(target)?, self.expression(index)?);
                self.index(target, index)?
            }
            Node::Static("environment::newline") => Value::literal("\n"),
            Node::Member(target, "readcount") if target.is_item() => {
                self.find(LINE_NUMBER)?.value.filter(|number| matches!(number, Value::Number(_)))?
            }
            Node::Member(target, member) => {
                let target = self.expression(*target)?;
                self.member(target, member)?
            }
            Node::Call(member, arguments) => self.call(*member, arguments)?,
            _ => return None,
        };
        self.admit(&value).then_some(value)
    }

    /// Counts one more use of a value, each of which may be written out.
    pub(super) fn admit(&mut self, value: &Value) -> bool {
        let weight = weight(value);
        self.parts_used += weight;
        weight <= MAX_PARTS && self.parts_used <= MAX_PARTS_USED && !emit::is_full(self.arena)
    }

    pub(super) fn expressions(&mut self, nodes: &[Node<'a>]) -> Option<&'a [Value<'a>]> {
        self.arena.all(nodes.iter().map(|node| self.expression(*node)))
    }

    pub(super) fn number_of(&mut self, node: Node<'a>) -> Option<Number<'a>> {
        let value = self.captured(node)?;
        self.number(value)
    }

    pub(super) fn constant(&mut self, node: Node<'a>) -> Option<&'a str> {
        if let Value::Text(word) = self.expression(node)? { word.constant(self.arena) } else { None }
    }

    /// `@(…)`, which spreads each statement's items into one list.
    fn collected(&mut self, statements: Block<'a>) -> Option<Value<'a>> {
        let (mut items, mut ranges) = (self.arena.list(0), self.arena.list(0));
        for statement in statements {
            match self.captured(*statement)? {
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
        if ranges.is_empty() {
            Some(Value::List(items.into_slice()))
        } else {
            items.is_empty().then(|| Value::Counts(ranges.into_slice()))
        }
    }

    /// `-join`.
    fn joined(&mut self, items: Node<'a>, separator: Node<'a>) -> Option<Value<'a>> {
        Some(match (self.expression(items)?, self.constant(separator)?) {
            (Value::List(items), separator) => Value::Text(self.join(items, separator)?),
            (Value::Lines(lines), "\n" | "\r\n") if lines.item == Item::Text => Value::Lines(lines.with(Item::Display)),
            (Value::Lines(lines), separator) => Value::Text(lines.joined(self.machine, separator)?),
            _ => return None,
        })
    }

    /// As in PowerShell, the left operand decides what the operator means.
    pub(super) fn arithmetic(&mut self, left: Value<'a>, operator: char, right: Value<'a>) -> Option<Value<'a>> {
        Some(match (left, operator) {
            (left @ (Value::Text(_) | Value::Formatted(_)), '+') => {
                Value::Text(self.text(left)?.then(self.arena, self.text(right)?))
            }
            (Value::Optional(_, left), '+') if matches!((left, right), (Value::Text(_), Value::Text(_))) => {
                self.arithmetic(*left, operator, right)?
            }
            (Value::Text(word), '*') => {
                let (text, times) = (word.constant(self.arena)?, usize::try_from(self.number(right)?.known()?).ok()?);
                Value::literal(
                    (text.len().checked_mul(times)? <= MAX_PARTS).then(|| self.arena.copy(&text.repeat(times)))?,
                )
            }
            (left @ (Value::Range(..) | Value::Counts(_)), '+') => {
                let counts = |value| match value {
                    Value::Counts(counts) => Some(counts),
                    Value::Range(..) | Value::Number(_) => Some(self.arena.slice(&[value])),
                    _ => None,
                };
                Value::Counts(self.arena.appended(counts(left)?, counts(right)?))
            }
            (Value::Lines(first), '+') if first.item == Item::Text && !first.at_most_one && first.is_file_text => {
                let second = self.objects(right).filter(|lines| lines.item == Item::Text)?;
                let (first, second) = (first.cleaned(self.machine)?, second.cleaned(self.machine)?);
                let both = text!(
                    self.arena,
                    "{{ {}; {}; }}",
                    first.render(self.machine, true)?,
                    second.render(self.machine, true)?
                );
                let mut lines = Lines::command(both, Item::Text);
                lines.is_file_text = true;
                Value::Lines(lines)
            }
            (Value::List(items), '+') if !right.is_collection() || matches!(right, Value::List(_)) => {
                Value::List(self.arena.appended(items, right.items()))
            }
            (left, _) => {
                let (left, right) = (self.number(left)?, self.number(right)?);
                Value::Number(match operator {
                    '+' => left.plus(self.arena, right)?,
                    '-' => left.minus(self.arena, right)?,
                    _ => left.product(self.arena, operator, right)?,
                })
            }
        })
    }

    pub(super) fn cast(&self, kind: &str, value: Value<'a>) -> Option<Value<'a>> {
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

    pub(super) fn index(&mut self, target: Value<'a>, index: Value<'a>) -> Option<Value<'a>> {
        let indexes = match &index {
            Value::Counts(counts) => counts,
            Value::List(items) if items.len() > 1 && !items.iter().all(|item| matches!(item, Value::Number(_))) => {
                return None;
            }
            index => index.items(),
        };
        let lines = match (target, indexes) {
            (Value::List(items), &[Value::Number(Number::Known(at))]) => {
                let distance = usize::try_from(at.unsigned_abs()).ok()?;
                return items.get(if at < 0 { items.len().checked_sub(distance)? } else { distance }).copied();
            }
            (Value::Record(record), [Value::Text(name)]) => return record.field(name.constant(self.arena)?),
            // One object may be a string, whose index is a character.
            (Value::Lines(lines), _) if !lines.at_most_one => lines,
            (Value::Search(_), _) => self.objects(target)?,
            _ => return None,
        };
        let by_position = match indexes {
            [Value::Range(Number::Known(first @ 0..), Number::Known(last))] if first <= last => {
                lines.window(*first, Some((last - first).checked_add(1)?))
            }
            [Value::Range(Number::Known(first @ ..0), Number::Known(-1))] => {
                lines.last(self.machine, Number::Known(first.checked_neg()?))
            }
            [Value::Number(Number::Known(at @ 0..))] if lines.array.is_none() || lines.is_from_file() => {
                lines.window(*at, Some(1))
            }
            [Value::Number(Number::Known(-1))] if lines.array.is_none() => lines.last(self.machine, Number::Known(1)),
            _ => None,
        };
        if let Some(mut lines) = by_position {
            lines.at_most_one = matches!(indexes, [Value::Number(_)]);
            return Some(Value::Lines(lines));
        }
        let array = lines.array;
        if let ([Value::Number(at)], Some(array)) = (indexes, array) {
            let element = text!(self.arena, "{array}[{at}]");
            let item = self.item(lines.item, element)?;
            return Some(Value::Optional(has_element(self.arena, element), self.arena.keep(item)));
        }
        let (setup, array) = match array {
            Some(array) => ("", array),
            None => {
                let array = self.helper("lines")?;
                (text!(self.arena, "{}; ", self.fill(array, lines)?), array)
            }
        };
        let (at, positions) = (self.helper("at")?, self.counting(indexes)?);
        let element = text!(self.arena, "{array}[{at}]");
        let line = Word::parameter(element, Content::Line).printed(self.arena);
        let command = text!(
            self.arena,
            "{setup}for {at} in {positions}; do if {}; then {line}; fi; done",
            has_element(self.arena, element).code(self.arena)
        );
        Some(Value::Lines(Lines::command(command, lines.item)))
    }
}

/// Not `[[ -v … ]]`, which niu gets wrong past the end of an array.
fn has_element<'a>(arena: &'a Arena, element: &str) -> Test<'a> {
    Test::Command(text!(arena, "[ -n \"${{{element}+x}}\" ]"))
}

/// Decimal digits, with an optional `kb`, `mb` or `gb`.
pub fn whole_number(text: &str) -> Option<i64> {
    let (digits, unit) = text.split_at(text.find(|c: char| !c.is_ascii_digit()).unwrap_or(text.len()));
    let shift = ["", "kb", "mb", "gb"].iter().position(|known| unit.eq_ignore_ascii_case(known))?;
    i64::from(digits.parse::<i32>().ok()?).checked_mul(1 << (10 * shift))
}

fn weight(value: &Value) -> usize {
    match value {
        Value::Text(word) => word.pieces().len() + word.size() * MAX_PARTS / (2 * MAX_SOURCE),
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
