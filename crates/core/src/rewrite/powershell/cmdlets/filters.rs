//! `Where-Object`: as tests of `find`, as grep, or else as a loop.

use super::search::Search;
use crate::arena::text;
use crate::rewrite::emit::{Item, Lines, Listing, any_of};
use crate::rewrite::powershell::arguments::Arguments;
use crate::rewrite::powershell::loops::{Body, Loop};
use crate::rewrite::powershell::regex::{self, Regex};
use crate::rewrite::powershell::tree::{Comparison, Node, Operator, Relation};
use crate::rewrite::powershell::value::Value;
use crate::rewrite::powershell::{Translator, expressions::whole_number};

pub fn where_object<'a>(this: &mut Translator<'a>, arguments: &mut Arguments<'a>) -> Option<Value<'a>> {
    let (input, operand) = (arguments.input.take()?, arguments.take("FilterScript")?);
    let Some(block) = operand.block() else {
        let Value::Listing(&(mut listing)) = input else { return None };
        let property = this.arena.lower(this.operand(operand).and_then(|name| this.known_text(name))?);
        let comparison = Comparison::named(this.arena.lower(arguments.any_switch()?))?;
        let value = this.required(arguments, "Value")?;
        let test = property_test(this, &mut listing, property, comparison, value)?;
        return narrowed(this, listing, test);
    };
    let &[condition] = block else { return None };
    let (hoisted, programs) = (this.hoisted.len(), this.errors.programs);
    let shortcut = match input {
        Value::Listing(&(mut listing)) => {
            find_test(this, &mut listing, condition).and_then(|test| narrowed(this, listing, test))
        }
        Value::Lines(lines) if lines.item == Item::Text => line_filter(this, lines, condition).map(Value::Lines),
        _ => None,
    };
    if shortcut.is_some() || (hoisted, programs) != (this.hoisted.len(), this.errors.programs) {
        return shortcut;
    }
    this.each(input, "_", Body::KeepIf(block), Loop::Stage).map(Value::Lines)
}

fn narrowed<'a>(this: &Translator<'a>, mut listing: Listing<'a>, test: &'a str) -> Option<Value<'a>> {
    listing.narrow(this.arena, test);
    listing.cuts.is_empty().then(|| Value::Listing(this.arena.keep(listing)))
}

fn line_filter<'a>(this: &mut Translator<'a>, lines: Lines<'a>, condition: Node<'a>) -> Option<Lines<'a>> {
    let (pattern, ignores_case, inverts) = match condition.unwrapped() {
        _ if condition.is_item() => (".", false, false),
        Node::Binary(Operator::Compare(comparison), &[left, right]) if left.is_item() && right.is_fixed() => {
            match (comparison.relation, this.constant(right)?) {
                (Relation::Match, pattern) => (pattern, !comparison.minds_case, comparison.negated),
                (Relation::Eq, "") => (".", false, !comparison.negated),
                _ => return None,
            }
        }
        _ => return None,
    };
    Search::filter(this.machine, lines, Regex::read(this.arena, pattern, ignores_case)?, inverts)
}

fn find_test<'a>(this: &mut Translator<'a>, listing: &mut Listing<'a>, condition: Node<'a>) -> Option<&'a str> {
    let arena = this.arena;
    let mut test = |node| find_test(this, listing, node);
    match condition.unwrapped() {
        Node::Not(operand) => Some(text!(arena, "! \\( {} \\)", test(*operand)?)),
        Node::Binary(Operator::And, &[left, right]) => Some(text!(arena, "{} {}", test(left)?, test(right)?)),
        Node::Binary(Operator::Or, &[left, right]) => Some(text!(arena, "\\( {} -o {} \\)", test(left)?, test(right)?)),
        Node::Binary(Operator::Compare(comparison), &[left, right]) if right.is_fixed() => {
            let (property, value) = (left.item_member()?, this.expression(right)?);
            property_test(this, listing, property, comparison, value)
        }
        _ => (condition.item_member()? == "psiscontainer").then_some("-type d"),
    }
}

fn property_test<'a>(
    this: &Translator<'a>,
    listing: &mut Listing<'a>,
    property: &str,
    comparison: Comparison,
    value: Value<'a>,
) -> Option<&'a str> {
    let texts = this.arena.all(value.items().iter().map(|item| this.known_text(*item)))?;
    let first = texts.first().filter(|_| texts.len() == 1 || comparison.relation == Relation::In)?;
    if property == "length" {
        let size = whole_number(first)?;
        // A folder's length counts as 1 in PowerShell.
        (listing.kind == Some('f')).then_some(())?;
        return Some(match (comparison.relation, comparison.negated) {
            (Relation::Gt, _) => text!(this.arena, "-size +{size}c"),
            (Relation::Lt, _) => text!(this.arena, "-size -{size}c"),
            (Relation::Ge, _) => text!(this.arena, "! -size -{size}c"),
            (Relation::Le, _) => text!(this.arena, "! -size +{size}c"),
            (Relation::Eq, negated) => text!(this.arena, "{}-size {size}c", if negated { "! " } else { "" }),
            _ => return None,
        });
    }
    let on_windows = this.machine.is_windows();
    let has = |characters: &[char]| texts.iter().any(|text| text.is_empty() || text.contains(characters));
    let patterns = match comparison.relation {
        Relation::Eq | Relation::In if !has(&['*', '?', '[', '\\', '/']) => texts,
        Relation::Like if !has(&['[', ']', '`', if on_windows { '/' } else { '\\' }]) => {
            this.arena.slice(&[this.machine.slashed(first)])
        }
        Relation::Match => {
            this.arena.collect(regex::as_wildcards(first, on_windows)?.iter().map(|it| this.arena.copy(it)))
        }
        _ => return None,
    };
    let is_extension = |pattern: &&str| pattern.strip_prefix('.').is_some_and(|rest| !rest.contains(['.', '*', '?']));
    let case = if comparison.minds_case { "" } else { "i" };
    let test = match property {
        "name" if !patterns.iter().any(|pattern| pattern.contains('/')) => {
            any_of(this.arena, text!(this.arena, "-{case}name"), patterns)
        }
        "extension" if patterns.iter().all(is_extension) => any_of(
            this.arena,
            text!(this.arena, "-{case}name"),
            this.arena.collect(patterns.iter().map(|pattern| text!(this.arena, "*{pattern}"))),
        ),
        // The start of a full path is spelled differently in Bash.
        "fullname" if patterns.iter().all(|pattern| pattern.starts_with('*')) => {
            listing.needs_full_paths = true;
            any_of(this.arena, text!(this.arena, "-{case}path"), patterns)
        }
        _ => return None,
    };
    Some(if comparison.negated { text!(this.arena, "! {test}") } else { test })
}
