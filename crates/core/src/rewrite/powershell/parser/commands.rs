//! A command's arguments and redirects. Here unquoted text is a word, whatever operators it holds.

use winnow::stream::{Offset, Stream};

use super::expressions::{postfix, starts_value, value};
use super::{Input, Parsed, at_end_of_statement, blanks, piece, require, rest, takes};
use crate::arena::List;
use crate::rewrite::powershell::lexemes;
use crate::rewrite::powershell::strings::has_curled_quote;
use crate::rewrite::powershell::tree::{Command, Node, Operand, Redirect};
use crate::search::PLAIN;

pub fn command<'a>(input: &mut Input<'a>) -> Parsed<Node<'a>> {
    let is_called = input.starts_with('&') && !input.starts_with("&&");
    if is_called {
        input.next_slice(1);
        blanks(input)?;
    }
    require(lexemes::redirect(rest(input)).is_none() || !is_called)?;
    let name = operand(input, true)?;
    // Dot-sourcing.
    require(is_called || !matches!(name.nodes, [Node::Bare("."), ..]))?;
    arguments(input, is_called, Some(name))
}

/// The redirects after an expression.
pub fn redirects<'a>(input: &mut Input<'a>) -> Parsed<Node<'a>> {
    arguments(input, false, None)
}

fn arguments<'a>(input: &mut Input<'a>, is_called: bool, name: Option<Operand<'a>>) -> Parsed<Node<'a>> {
    let arena = input.state.arena;
    let (mut operands, mut redirects) = (arena.list(6), arena.list(0));
    if let Some(name) = name {
        operands.push(name);
    }
    while !at_end_of_statement(input) && !matches!(rest(input), [b'|', ..] | [b'&', b'&', ..]) {
        if let length @ Some(_) = lexemes::redirect(rest(input)) {
            let operator = piece(input, length)?;
            let stream = |operator: &str| if operator.starts_with('>') { b'1' } else { operator.as_bytes()[0] };
            require(redirects.iter().all(|earlier: &Redirect| stream(earlier.operator) != stream(operator)))?;
            let has_target = operator.ends_with('>');
            require(has_target || ends_operand(input))?;
            blanks(input)?;
            require(!has_target || lexemes::redirect(rest(input)).is_none())?;
            redirects.push(Redirect { operator, target: if has_target { Some(operand(input, false)?) } else { None } });
        } else {
            require(name.is_some())?;
            operands.push(operand(input, false)?);
        }
    }
    let (operands, redirects) = (operands.into_slice(), redirects.into_slice());
    Ok(Node::Command(arena.keep(Command { is_called, operands, redirects })))
}

fn ends_operand(input: &Input) -> bool {
    at_end_of_statement(input) || matches!(rest(input), [b' ' | b'\t' | b'|', ..] | [b'&', b'&', ..])
}

fn operand<'a>(input: &mut Input<'a>, is_name: bool) -> Parsed<Operand<'a>> {
    // Most are plain text, with one space before whatever comes next.
    let length = PLAIN.run(rest(input));
    let spaces = match rest(input)[length..] {
        [] | [b'\n', ..] => Some(0),
        [b' ', next, ..] if !matches!(next, b' ' | b'\t' | b'`' | b'#' | b',') => Some(1),
        _ => None,
    };
    if let (1.., Some(spaces)) = (length, spaces) {
        let written = &input.next_slice(length + spaces)[..length];
        let nodes = std::slice::from_ref(input.state.arena.keep(Node::Bare(written)));
        return Ok(Operand { nodes, is_list: false, written, is_touched: false });
    }
    let (start, mut nodes, mut is_list) = (input.input, input.state.arena.list(1), false);
    loop {
        word(input, &mut nodes, is_name)?;
        let written = &start[..input.input.offset_from(&start)];
        let is_touched = !matches!(rest(input), [] | [b' ' | b'\t' | b'\n', ..]);
        blanks(input)?;
        if !input.starts_with(',') {
            return Ok(Operand { nodes: nodes.into_slice(), is_list, written, is_touched });
        }
        // `-Wl,x` is a parameter, and then a comma without an argument.
        require(
            !matches!(written.as_bytes(), [b'-', letter, ..] if letter.is_ascii_alphabetic() && !written.contains(':')),
        )?;
        is_list = takes(input, ',')?;
        nodes.push(Node::Bare(","));
    }
}

/// A run of touching text and values, without the blanks after it.
fn word<'a>(input: &mut Input<'a>, nodes: &mut List<'a, Node<'a>>, is_name: bool) -> Parsed<()> {
    let first = if starts_value(input) { value(input).and_then(|value| postfix(input, value))? } else { text(input)? };
    // `$name.$extension` reads a member too.
    require(matches!(first, Node::Bare(_)) || !input.starts_with('.') || input.starts_with(".."))?;
    nodes.push(first);
    loop {
        match rest(input) {
            // As in `%{ … }` and `Test-Path($p)`.
            [b'{' | b',', ..] => return Ok(()),
            [b'(', ..] if is_name => return Ok(()),
            _ if ends_operand(input) => return Ok(()),
            next => require(!matches!(next, [b'#' | b'@', ..]) && lexemes::redirect(next).is_none())?,
        }
        nodes.push(if starts_value(input) { value(input)? } else { text(input)? });
    }
}

fn text<'a>(input: &mut Input<'a>) -> Parsed<Node<'a>> {
    let length = if input.starts_with('$') { 1 } else { lexemes::bare_word(rest(input)) };
    let text = piece(input, Some(length))?;
    // PowerShell has its own meanings for these dashes, quotes and spaces.
    let is_odd = || text.starts_with(['–', '—', '―']) || has_curled_quote(text) || text.contains(char::is_whitespace);
    require(!text.starts_with("--%") && (text.is_ascii() || !is_odd()))?;
    Ok(Node::Bare(text))
}
