//! The cmdlets that cut, sort, count and show what the pipeline brings.

use poshtree::v2::{Node, NodeKind};

use crate::rewrite::emit::{Item, Lines, Number};
use crate::rewrite::powershell::arguments::{Arguments, bare};
use crate::rewrite::powershell::loops::{Body, Column, Loop};
use crate::rewrite::powershell::value::{Object, Value};
use crate::rewrite::powershell::{Translator, syntax};

pub fn select(this: &mut Translator, arguments: &mut Arguments) -> Option<Value> {
    let mut value = arguments.input.take()?;
    let cuts = ["First", "Skip", "Last", "SkipLast", "Index"].iter().any(|name| arguments.has(name));
    if let Some(count) = this.amount(arguments, "Last")? {
        value = cut(this, value, format!("tail -n {}", count.word()), None)?;
    } else if let Some(count) = this.amount(arguments, "SkipLast")? {
        value = cut(this, value, format!("head -n -{}", count.known().filter(|count| *count > 0)?), None)?;
    } else if let Some(index) = this.optional(arguments, "Index")? {
        let (first, last) = match index {
            Value::Range(first, last) => (first.known()?, last.known()?),
            index => this.number(index)?.known().map(|at| (at, at))?,
        };
        value = Value::Lines(this.objects(value)?.window(first, Some(last.checked_sub(first)? + 1))?);
    } else {
        if let Some(skip) = this.amount(arguments, "Skip")? {
            value = match (value, skip.known()) {
                (Value::Lines(lines), Some(skip)) => Value::Lines(lines.window(skip, None)?),
                (value, _) => cut(this, value, format!("tail -n +{}", skip.plus(Number::Known(1))?.word()), None)?,
            };
        }
        if let Some(count) = this.amount(arguments, "First")? {
            value = match value {
                Value::Lines(lines) => Value::Lines(lines.first(this.machine, &count)?),
                value => cut(this, value, format!("head -n {}", count.word()), Some(&count))?,
            };
        }
    }
    value = match this.choice(arguments, "ExpandProperty")? {
        Some(name) => this.property(value, &name)?,
        None => table(this, arguments, value)?,
    };
    if !cuts && arguments.switch("Unique") {
        let lines = this.objects(value).filter(|lines| matches!(lines.item, Item::Text | Item::Number))?;
        value = Value::Lines(lines.cleaned(this.machine)?.pipe(this.machine, "awk '!seen[$0]++'")?);
    }
    Some(value)
}

/// Applies a `head` or `tail` command. `first` is its count, if it keeps the first items.
fn cut(this: &Translator, mut value: Value, filter: String, first: Option<&Number>) -> Option<Value> {
    match &mut value {
        Value::Listing(listing) => listing.cuts.push(filter),
        Value::Search(search) => search.cut(filter, first)?,
        Value::Object(_) | Value::Whole(_) if filter == "head -n 1" => {}
        _ => {
            let mut lines = this.objects(value)?.pipe(this.machine, &filter)?;
            lines.at_most_one |= filter.ends_with("-n 1");
            return Some(Value::Lines(lines));
        }
    }
    Some(value)
}

/// The value with only the columns of `-Property`, if that is given.
fn table(this: &mut Translator, arguments: &mut Arguments, value: Value) -> Option<Value> {
    let Some(operand) = arguments.take("Property") else { return Some(value) };
    let columns = operand.words().map(|word| column(this, word)).collect::<Option<Vec<_>>>()?;
    let names = columns.iter().map(|column| if let Column::Named(name) = column { Some(name.clone()) } else { None });
    let lines = match (&value, names.collect::<Option<Vec<_>>>()) {
        (Value::Listing(listing), Some(names)) => Some(listing.table(this.machine, &names)?),
        (Value::Search(search), Some(names)) => search.table(this.machine, &names),
        (Value::Object(_) | Value::Record(_), Some(names)) => {
            // A program's path ends in its name.
            let ([name] | [_, name]) = &names[..] else { return None };
            let field = this
                .member(value.clone(), name)
                .filter(|_| names.len() == 1 || (names[0] == "name" && name == "source"))?;
            Some(this.shown(field)?)
        }
        _ => None,
    };
    let lines = lines.or_else(|| this.each(value, "_", Body::Row(&columns), Loop::Stage))?;
    Some(Value::Lines(if lines.is_countable() { lines.with(Item::Row) } else { lines }))
}

/// A property's name, or `@{ Name = …; Expression = { … } }`.
fn column<'n>(this: &mut Translator, word: &'n [Node]) -> Option<Column<'n>> {
    let [Node { kind: NodeKind::Hashtable(pairs), .. }] = word else {
        return Some(Column::Named(
            this.word(word).and_then(|name| this.scalar(name))?.constant()?.to_ascii_lowercase(),
        ));
    };
    let mut blocks =
        pairs.iter().filter(|(key, _)| !bare(key).is_some_and(|key| key.starts_with(['n', 'N', 'l', 'L'])));
    let (key, block) = blocks.next().filter(|_| blocks.next().is_none())?;
    (bare(key)?.starts_with(['e', 'E']) && matches!(block.kind, NodeKind::ScriptBlockExpression(_)))
        .then_some(Column::Computed(block))
}

pub fn for_each(this: &mut Translator, arguments: &mut Arguments) -> Option<Value> {
    let (input, mut operand) = (arguments.input.take()?, arguments.take("Process")?);
    // Of two blocks, the first is run once.
    let begin = match arguments.take("RemainingScripts") {
        Some(second) => Some(std::mem::replace(&mut operand, second)),
        None => arguments.take("Begin"),
    };
    let Some(block) = operand.block() else {
        let name = this.operand(&operand).and_then(|name| this.scalar(name))?.constant().filter(|_| begin.is_none())?;
        return this.property(input, &name.to_ascii_lowercase());
    };
    if let Some(begin) = begin {
        for statement in syntax::statements(begin.block()?) {
            let is_plain = matches!(&statement.kind, NodeKind::Assignment { op, value, .. } if op == "=" && super::filters::is_fixed(value));
            let command = this.statement(is_plain.then_some(statement)?)?;
            this.hoisted.push(command);
        }
    }
    if let [only] = syntax::statements(block)
        && let Some(name) = syntax::item_member(only)
        && let Value::Listing(listing) = &input
        && (name != "length" || listing.kind == Some('f'))
        && let Some(lines) = listing.property(this.machine, &name)
    {
        return Some(Value::Lines(lines));
    }
    if let (Value::Search(_), [Node { kind: NodeKind::InvokeMember { target, member, args, .. }, .. }]) =
        (&input, syntax::statements(block))
        && syntax::is_item(target)
        && member.eq_ignore_ascii_case("tostring")
        && args.is_empty()
    {
        return this.shown(input).map(Value::Lines);
    }
    this.each(input, "_", Body::Run(block), Loop::Stage).map(Value::Lines)
}

pub fn sort(this: &mut Translator, arguments: &mut Arguments) -> Option<Value> {
    let property = this.choice(arguments, "Property")?;
    let reverse = if arguments.switch("Descending") { "r" } else { "" };
    match (arguments.input.take()?, property.as_deref()) {
        (Value::Listing(mut listing), Some(property)) if listing.cuts.is_empty() => {
            let (key, flag) = match property {
                "name" => ("%f", 'f'),
                "fullname" => ("%p", 'f'),
                "length" if listing.kind == Some('f') => ("%s", 'n'),
                "lastwritetime" => ("%T@", 'n'),
                _ => return None,
            };
            listing.order = Some((key, format!("-{reverse}{flag}")));
            Some(Value::Listing(listing))
        }
        (value, None) => {
            let lines = this.objects(value).filter(|lines| matches!(lines.item, Item::Text | Item::Number))?;
            let unique = if arguments.switch("Unique") { "u" } else { "" };
            let filter = format!("sort -{reverse}{unique}{}", if lines.item == Item::Number { 'n' } else { 'f' });
            let mut lines = lines.cleaned(this.machine)?.pipe(this.machine, &filter)?;
            lines.open_end = false;
            Some(Value::Lines(lines))
        }
        _ => None,
    }
}

pub fn measure(this: &mut Translator, arguments: &mut Arguments) -> Option<Value> {
    let mut value = arguments.input.take()?;
    if let Some(name) = this.choice(arguments, "Property")? {
        value = this.property(value, &name)?;
    }
    let (field, number) = if arguments.switch("Line") {
        // It counts the lines that are not empty.
        let lines = this.objects(value).filter(|lines| lines.item == Item::Text)?;
        (
            "lines",
            Number::Printed(
                lines.cleaned(this.machine)?.pipe(this.machine, "grep -acv '^$'")?.render(this.machine, false)?,
            ),
        )
    } else if arguments.switch("Sum") {
        let lines = this.objects(value).filter(|lines| lines.item == Item::Number)?;
        let filter = "awk '{ sum += $1 } END { printf \"%.0f\\n\", sum }'";
        ("sum", Number::Printed(lines.pipe(this.machine, filter)?.render(this.machine, false)?))
    } else {
        ("count", this.member(value, "count").and_then(|count| this.number(count))?)
    };
    let shown = this.shown(Value::Number(number.clone()))?.with(Item::Row);
    Some(Value::Object(Box::new(Object {
        shown: Some(shown),
        fields: vec![(field, Value::Number(number))],
        exists: None,
    })))
}

pub fn format(this: &mut Translator, arguments: &mut Arguments) -> Option<Value> {
    while arguments.any_switch().is_some() {}
    let value = arguments.input.take()?;
    table(this, arguments, value).and_then(|value| displayed(this, value))
}

pub fn out_string(this: &mut Translator, arguments: &mut Arguments) -> Option<Value> {
    this.amount(arguments, "Width")?;
    displayed(this, arguments.input.take()?)
}

fn displayed(this: &Translator, value: Value) -> Option<Value> {
    let lines = this.shown(value)?;
    Some(Value::Lines(Lines::command(lines.render(this.machine, !this.is_last)?, Item::Display)))
}

pub fn out_null(this: &mut Translator, arguments: &mut Arguments) -> Option<Value> {
    this.discard(arguments.input.take()?).map(Value::Lines)
}
