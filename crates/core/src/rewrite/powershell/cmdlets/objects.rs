//! The cmdlets that cut, sort, count and show what the pipeline brings.

use crate::arena::text;
use crate::rewrite::emit::{Item, Lines, Listing, Number};
use crate::rewrite::powershell::Translator;
use crate::rewrite::powershell::arguments::Arguments;
use crate::rewrite::powershell::loops::{Body, Column, Loop};
use crate::rewrite::powershell::tree::Node;
use crate::rewrite::powershell::value::{Object, Value};

pub fn select<'a>(this: &mut Translator<'a>, arguments: &mut Arguments<'a>) -> Option<Value<'a>> {
    let mut value = arguments.input.take()?;
    let cuts = ["First", "Skip", "Last", "SkipLast", "Index"].iter().any(|name| arguments.has(name));
    if let Some(count) = this.amount(arguments, "Last")? {
        value = cut(this, value, text!(this.arena, "tail -n {}", count.word(this.arena)), None)?;
    } else if let Some(count) = this.amount(arguments, "SkipLast")? {
        value = cut(this, value, text!(this.arena, "head -n -{}", count.known().filter(|count| *count > 0)?), None)?;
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
                (value, _) => cut(
                    this,
                    value,
                    text!(this.arena, "tail -n +{}", skip.plus(this.arena, Number::Known(1))?.word(this.arena)),
                    None,
                )?,
            };
        }
        if let Some(count) = this.amount(arguments, "First")? {
            value = match value {
                Value::Lines(lines) => Value::Lines(lines.first(this.machine, count)?),
                value => cut(this, value, text!(this.arena, "head -n {}", count.word(this.arena)), Some(count))?,
            };
        }
    }
    value = match this.choice(arguments, "ExpandProperty")? {
        Some(name) => this.property(value, name)?,
        None => table(this, arguments, value)?,
    };
    if !cuts && arguments.switch("Unique") {
        let lines = this.objects(value).filter(|lines| matches!(lines.item, Item::Text | Item::Number))?;
        value = Value::Lines(lines.cleaned(this.machine)?.pipe(this.machine, "awk '!seen[$0]++'")?);
    }
    Some(value)
}

/// Applies a `head` or `tail` command. `first` is its count, if it keeps the first items.
fn cut<'a>(this: &Translator<'a>, value: Value<'a>, filter: &'a str, first: Option<Number<'a>>) -> Option<Value<'a>> {
    let arena = this.arena;
    Some(match value {
        Value::Listing(it) => Value::Listing(arena.keep(Listing { cuts: arena.appended(it.cuts, &[filter]), ..*it })),
        Value::Search(search) => Value::Search(arena.keep(search.cut(arena, filter, first)?)),
        Value::Object(_) | Value::Whole(_) if filter == "head -n 1" => value,
        _ => {
            let mut lines = this.objects(value)?.pipe(this.machine, filter)?;
            lines.at_most_one |= filter.ends_with("-n 1");
            Value::Lines(lines)
        }
    })
}

/// The value with only the columns of `-Property`, if that is given.
fn table<'a>(this: &mut Translator<'a>, arguments: &mut Arguments<'a>, value: Value<'a>) -> Option<Value<'a>> {
    let Some(operand) = arguments.take("Property") else { return Some(value) };
    let columns = this.arena.all(operand.words().map(|word| column(this, word)))?;
    let names = columns.iter().map(|column| if let Column::Named(name) = *column { Some(name) } else { None });
    let lines = match (value, this.arena.all(names)) {
        (Value::Listing(listing), Some(names)) => Some(listing.table(this.machine, names)?),
        (Value::Search(search), Some(names)) => search.table(this.machine, names),
        (Value::Object(_) | Value::Record(_), Some(names)) => {
            // A program's path ends in its name.
            let ([name] | [_, name]) = *names else { return None };
            let field =
                this.member(value, name).filter(|_| names.len() == 1 || (names[0] == "name" && name == "source"))?;
            Some(this.shown(field)?)
        }
        _ => None,
    };
    let lines = lines.or_else(|| this.each(value, "_", Body::Row(columns), Loop::Stage))?;
    Some(Value::Lines(if lines.is_countable() { lines.with(Item::Row) } else { lines }))
}

/// A property's name, or `@{ Name = …; Expression = { … } }`.
fn column<'a>(this: &mut Translator<'a>, word: &[Node<'a>]) -> Option<Column<'a>> {
    let [Node::Hashtable(pairs)] = word else {
        return Some(Column::Named(this.arena.lower(this.word(word).and_then(|name| this.known_text(name))?)));
    };
    let mut blocks =
        pairs.iter().filter(|[key, _]| !key.bare().is_some_and(|key| key.starts_with(['n', 'N', 'l', 'L'])));
    let (Some([Node::Bare(key), Node::ScriptBlock(block)]), None) = (blocks.next(), blocks.next()) else { return None };
    key.starts_with(['e', 'E']).then_some(Column::Computed(block))
}

pub fn for_each<'a>(this: &mut Translator<'a>, arguments: &mut Arguments<'a>) -> Option<Value<'a>> {
    let (input, mut operand) = (arguments.input.take()?, arguments.take("Process")?);
    // Of two blocks, the first is run once.
    let begin = match arguments.take("RemainingScripts") {
        Some(second) => Some(std::mem::replace(&mut operand, second)),
        None => arguments.take("Begin"),
    };
    let Some(block) = operand.block() else {
        let name = this.operand(operand).and_then(|name| this.known_text(name)).filter(|_| begin.is_none())?;
        return this.property(input, this.arena.lower(name));
    };
    for statement in begin.map_or(Some(&[][..]), |begin| begin.block())? {
        let is_plain = matches!(statement, Node::Assignment(it) if it.operator.is_none() && it.value.is_fixed());
        let command = this.statement(is_plain.then_some(*statement)?)?;
        this.hoisted.push(command);
    }
    match (input, block) {
        (Value::Listing(listing), [only])
            if let Some(name) = only.item_member()
                && (name != "length" || listing.kind == Some('f'))
                && let Some(lines) = listing.property(this.machine, name) =>
        {
            Some(lines)
        }
        (Value::Search(_), [Node::Call(member, [])]) if member.item_member() == Some("tostring") => this.shown(input),
        _ => this.each(input, "_", Body::Run(block), Loop::Stage),
    }
    .map(Value::Lines)
}

pub fn sort<'a>(this: &mut Translator<'a>, arguments: &mut Arguments<'a>) -> Option<Value<'a>> {
    let property = this.choice(arguments, "Property")?;
    let reverse = if arguments.switch("Descending") { "r" } else { "" };
    match (arguments.input.take()?, property) {
        (Value::Listing(&(mut listing)), Some(property)) if listing.cuts.is_empty() => {
            let (key, flag) = match property {
                "name" => ("%f", 'f'),
                "fullname" => ("%p", 'f'),
                "length" if listing.kind == Some('f') => ("%s", 'n'),
                "lastwritetime" => ("%T@", 'n'),
                _ => return None,
            };
            listing.order = Some((key, text!(this.arena, "-{reverse}{flag}")));
            Some(Value::Listing(this.arena.keep(listing)))
        }
        (value, None) => {
            let lines = this.objects(value).filter(|lines| matches!(lines.item, Item::Text | Item::Number))?;
            let unique = if arguments.switch("Unique") { "u" } else { "" };
            let filter =
                text!(this.arena, "sort -{reverse}{unique}{}", if lines.item == Item::Number { 'n' } else { 'f' });
            let mut lines = lines.cleaned(this.machine)?.pipe(this.machine, filter)?;
            lines.open_end = false;
            Some(Value::Lines(lines))
        }
        _ => None,
    }
}

pub fn measure<'a>(this: &mut Translator<'a>, arguments: &mut Arguments<'a>) -> Option<Value<'a>> {
    let mut value = arguments.input.take()?;
    if let Some(name) = this.choice(arguments, "Property")? {
        value = this.property(value, name)?;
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
    let shown = this.shown(Value::Number(number))?.with(Item::Row);
    Some(Value::Object(this.arena.keep(Object {
        shown: Some(shown),
        fields: this.arena.slice(&[(field, Value::Number(number))]),
        exists: None,
    })))
}

pub fn format<'a>(this: &mut Translator<'a>, arguments: &mut Arguments<'a>) -> Option<Value<'a>> {
    while arguments.any_switch().is_some() {}
    let value = arguments.input.take()?;
    table(this, arguments, value).and_then(|value| displayed(this, value))
}

pub fn out_string<'a>(this: &mut Translator<'a>, arguments: &mut Arguments<'a>) -> Option<Value<'a>> {
    this.amount(arguments, "Width")?;
    displayed(this, arguments.input.take()?)
}

fn displayed<'a>(this: &Translator<'a>, value: Value<'a>) -> Option<Value<'a>> {
    let lines = this.shown(value)?;
    Some(Value::Lines(Lines::command(lines.render(this.machine, !this.is_last)?, Item::Display)))
}

pub fn out_null<'a>(this: &mut Translator<'a>, arguments: &mut Arguments<'a>) -> Option<Value<'a>> {
    this.discard(arguments.input.take()?).map(Value::Lines)
}
