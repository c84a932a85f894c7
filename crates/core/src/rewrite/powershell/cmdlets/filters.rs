//! `Where-Object`: as tests of `find`, as grep, or else as a loop.

use poshtree::v2::{Node, NodeKind};

use super::search::Search;
use crate::rewrite::emit::{Item, Lines, Listing, any_of};
use crate::rewrite::powershell::arguments::Arguments;
use crate::rewrite::powershell::loops::{Body, Loop};
use crate::rewrite::powershell::regex::{self, Regex};
use crate::rewrite::powershell::syntax::{self, Comparison};
use crate::rewrite::powershell::value::Value;
use crate::rewrite::powershell::{Translator, expressions::whole_number};

pub fn where_object(this: &mut Translator, arguments: &mut Arguments) -> Option<Value> {
    let (input, operand) = (arguments.input.take()?, arguments.take("FilterScript")?);
    let Some(block) = operand.block() else {
        let Value::Listing(mut listing) = input else { return None };
        let property = this.operand(&operand).and_then(|name| this.scalar(name))?.constant()?.to_ascii_lowercase();
        let comparison = Comparison::read(&format!("-{}", arguments.any_switch()?))?;
        let value = this.required(arguments, "Value")?;
        let test = property_test(this, &mut listing, &property, &comparison, value)?;
        return narrowed(*listing, test);
    };
    let [condition] = syntax::statements(block) else { return None };
    let (hoisted, programs) = (this.hoisted.len(), this.errors.programs);
    let shortcut = match &input {
        Value::Listing(listing) => {
            let mut listing = (**listing).clone();
            find_test(this, &mut listing, condition).and_then(|test| narrowed(listing, test))
        }
        Value::Lines(lines) if lines.item == Item::Text => line_filter(this, lines, condition).map(Value::Lines),
        _ => None,
    };
    if shortcut.is_some() || (hoisted, programs) != (this.hoisted.len(), this.errors.programs) {
        return shortcut;
    }
    this.each(input, "_", Body::KeepIf(block), Loop::Stage).map(Value::Lines)
}

fn narrowed(mut listing: Listing, test: String) -> Option<Value> {
    listing.tests.push(test);
    listing.cuts.is_empty().then(|| Value::Listing(Box::new(listing)))
}

/// Whether a node is a value that does not depend on the item, and that takes no command to compute.
pub fn is_fixed(node: &Node) -> bool {
    let mut is_fixed = true;
    node.walk(&mut |node: &Node| {
        let interpolates = matches!(&node.kind, NodeKind::StringLiteral { value, .. } if value.starts_with('"') && (value.contains("$_") || value.contains("$(")));
        is_fixed &= !syntax::is_item(node) && !interpolates && !matches!(node.kind, NodeKind::Command { .. });
    });
    is_fixed
}

fn line_filter(this: &mut Translator, lines: &Lines, condition: &Node) -> Option<Lines> {
    let (pattern, inverts) = match &syntax::unwrapped(condition).kind {
        _ if syntax::is_item(condition) => (Regex::read(".", false)?, false),
        NodeKind::Binary { op, left, right } if syntax::is_item(left) && is_fixed(right) => {
            let (comparison, text) = (Comparison::read(op)?, this.constant(right)?);
            let ignores_case = !comparison.minds_case;
            match comparison.name {
                "match" => (Regex::read(&text, ignores_case)?, comparison.negated),
                "eq" if text.is_empty() => (Regex::read(".", false)?, !comparison.negated),
                _ => return None,
            }
        }
        _ => return None,
    };
    Search::filter(this.machine, lines.clone(), pattern, inverts)
}

fn find_test(this: &mut Translator, listing: &mut Listing, condition: &Node) -> Option<String> {
    match &syntax::unwrapped(condition).kind {
        NodeKind::Unary { op, operand } if op == "!" || op.eq_ignore_ascii_case("-not") => {
            Some(format!("! \\( {} \\)", find_test(this, listing, operand)?))
        }
        NodeKind::Binary { op, left, right } if op.eq_ignore_ascii_case("-and") => {
            Some(format!("{} {}", find_test(this, listing, left)?, find_test(this, listing, right)?))
        }
        NodeKind::Binary { op, left, right } if op.eq_ignore_ascii_case("-or") => {
            Some(format!("\\( {} -o {} \\)", find_test(this, listing, left)?, find_test(this, listing, right)?))
        }
        NodeKind::Binary { op, left, right } if is_fixed(right) => {
            let (property, comparison) = (syntax::item_member(left)?, Comparison::read(op)?);
            let value = this.expression(right)?;
            property_test(this, listing, &property, &comparison, value)
        }
        _ => (syntax::item_member(condition)? == "psiscontainer").then(|| "-type d".to_owned()),
    }
}

fn property_test(
    this: &Translator,
    listing: &mut Listing,
    property: &str,
    comparison: &Comparison,
    value: Value,
) -> Option<String> {
    let texts = value.into_items().into_iter().map(|item| this.scalar(item)?.constant()).collect::<Option<Vec<_>>>()?;
    let first = texts.first().filter(|_| texts.len() == 1 || comparison.name == "in")?;
    if property == "length" {
        let size = whole_number(first)?;
        // A folder's length counts as 1 in PowerShell.
        (listing.kind == Some('f')).then_some(())?;
        return Some(match (comparison.name, comparison.negated) {
            ("gt", _) => format!("-size +{size}c"),
            ("lt", _) => format!("-size -{size}c"),
            ("ge", _) => format!("! -size -{size}c"),
            ("le", _) => format!("! -size +{size}c"),
            ("eq", negated) => format!("{}-size {size}c", if negated { "! " } else { "" }),
            _ => return None,
        });
    }
    let on_windows = this.machine.is_windows();
    let has = |characters: &[char]| texts.iter().any(|text| text.is_empty() || text.contains(characters));
    let patterns = match comparison.name {
        "eq" | "in" if !has(&['*', '?', '[', '\\', '/']) => texts,
        "like" if !has(&['[', ']', '`', if on_windows { '/' } else { '\\' }]) => vec![first.replace('\\', "/")],
        "match" => regex::as_wildcards(first, on_windows)?,
        _ => return None,
    };
    let is_extension = |pattern: &String| pattern.strip_prefix('.').is_some_and(|rest| !rest.contains(['.', '*', '?']));
    let case = if comparison.minds_case { "" } else { "i" };
    let test = match property {
        "name" if !patterns.iter().any(|pattern| pattern.contains('/')) => any_of(&format!("-{case}name"), &patterns),
        "extension" if patterns.iter().all(is_extension) => {
            any_of(&format!("-{case}name"), &patterns.iter().map(|pattern| format!("*{pattern}")).collect::<Vec<_>>())
        }
        // The start of a full path is spelled differently in Bash.
        "fullname" if patterns.iter().all(|pattern| pattern.starts_with('*')) => {
            listing.needs_full_paths = true;
            any_of(&format!("-{case}path"), &patterns)
        }
        _ => return None,
    };
    Some(if comparison.negated { format!("! {test}") } else { test })
}
