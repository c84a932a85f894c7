//! Statements, assignments and pipelines.

use winnow::Parser;
use winnow::ascii::{Caseless, alpha1};
use winnow::combinator::{not, opt, preceded, terminated};
use winnow::stream::Stream;

use super::commands::{command, redirects};
use super::expressions::{expression, starts_expression, type_name, variable};
use super::{
    Input, OPERATOR_WEIGHT, Parsed, at_end_of_statement, blanks, bracketed, comma_separated, line_separated, lines,
    piece, require, rest, weigh,
};
use crate::rewrite::powershell::lexemes;
use crate::rewrite::powershell::tree::{Assignment, Block, Flow, ForEach, Function, If, Node};

pub fn statements<'a>(input: &mut Input<'a>) -> Parsed<Block<'a>> {
    line_separated(input, |input| statement(input).map(|node| (node, ends_in_block(node))))
}

fn ends_in_block(node: Node) -> bool {
    match node {
        Node::Assignment(assignment) => ends_in_block(assignment.value),
        Node::If(_) | Node::While { .. } | Node::For { .. } | Node::ForEach(_) | Node::Function(_) | Node::Try(_) => {
            true
        }
        _ => false,
    }
}

/// The word that comes next in lower case, if it may be a keyword.
fn keyword<'a>(input: &Input<'a>) -> &'a str {
    let length = rest(input).iter().take_while(|byte| byte.is_ascii_alphabetic()).count();
    let is_whole = length > 0 && lexemes::ends_keyword(&rest(input)[length..]);
    if is_whole { input.state.arena.lower(&input.input[..length]) } else { "" }
}

/// Takes a keyword if it comes next, perhaps on a later line.
fn takes_keyword(input: &mut Input, wanted: &str) -> Parsed<bool> {
    let start = input.checkpoint();
    lines(input)?;
    if keyword(input) != wanted {
        input.reset(&start);
        return Ok(false);
    }
    input.next_slice(wanted.len());
    lines(input).map(|()| true)
}

fn statement<'a>(input: &mut Input<'a>) -> Parsed<Node<'a>> {
    match keyword(input) {
        "if" => compound(input, conditional),
        "while" => compound(input, while_loop),
        "for" => compound(input, for_loop),
        "foreach" => compound(input, foreach_loop),
        "function" => compound(input, function),
        "try" => compound(input, try_catch),
        "break" => flow(input, Flow::Break),
        "continue" => flow(input, Flow::Continue),
        "exit" => flow(input, Flow::Exit),
        "return" => flow(input, Flow::Return),
        "throw" => flow(input, Flow::Throw),
        _ => simple_statement(input),
    }
}

fn compound<'a>(input: &mut Input<'a>, after_keyword: fn(&mut Input<'a>) -> Parsed<Node<'a>>) -> Parsed<Node<'a>> {
    preceded((alpha1, lines), after_keyword).parse_next(input)
}

fn flow<'a>(input: &mut Input<'a>, flow: Flow) -> Parsed<Node<'a>> {
    (alpha1, blanks).parse_next(input)?;
    let value = if at_end_of_statement(input) { None } else { Some(input.state.arena.keep(simple_statement(input)?)) };
    Ok(Node::Flow(flow, value))
}

fn block<'a>(input: &mut Input<'a>) -> Parsed<Block<'a>> {
    lines(input)?;
    terminated(|input: &mut _| bracketed(input, "{", statements, '}'), blanks).parse_next(input)
}

fn condition<'a>(input: &mut Input<'a>) -> Parsed<Node<'a>> {
    bracketed(input, "(", simple_statement, ')')
}

fn conditional<'a>(input: &mut Input<'a>) -> Parsed<Node<'a>> {
    let (arena, base) = (input.state.arena, input.state.weight);
    let mut branches = arena.list(1);
    while branches.is_empty() || takes_keyword(input, "elseif")? {
        // The branches stand side by side, and no operator can take an `if` for its operand.
        input.state.weight = base;
        branches.push((condition, block).parse_next(input)?);
    }
    let otherwise = if takes_keyword(input, "else")? { Some(block(input)?) } else { None };
    Ok(Node::If(arena.keep(If { branches: branches.into_slice(), otherwise })))
}

fn while_loop<'a>(input: &mut Input<'a>) -> Parsed<Node<'a>> {
    let (condition, body) = (condition, block).parse_next(input)?;
    Ok(Node::While { condition: input.state.arena.keep(condition), body })
}

fn for_loop<'a>(input: &mut Input<'a>) -> Parsed<Node<'a>> {
    let head = |input: &mut Input<'a>| {
        let mut part = terminated(simple_statement, (';', lines));
        Ok([part.parse_next(input)?, part.parse_next(input)?, simple_statement(input)?])
    };
    let head = bracketed(input, "(", head, ')')?;
    Ok(Node::For { head: input.state.arena.keep(head), body: block(input)? })
}

fn foreach_loop<'a>(input: &mut Input<'a>) -> Parsed<Node<'a>> {
    let head = |input: &mut Input<'a>| {
        let key = variable(input)?.key;
        require(takes_keyword(input, "in")?)?;
        Ok((key, simple_statement(input)?))
    };
    let (key, items) = bracketed(input, "(", head, ')')?;
    Ok(Node::ForEach(input.state.arena.keep(ForEach { key, items, body: block(input)? })))
}

fn function<'a>(input: &mut Input<'a>) -> Parsed<Node<'a>> {
    let arena = input.state.arena;
    let name = arena.lower(piece(input, Some(lexemes::bare_word(rest(input))))?);
    lines(input)?;
    let listed = if input.starts_with('(') { Some(terminated(parameters, lines).parse_next(input)?) } else { None };
    let body = |input: &mut Input<'a>| {
        let declared = if takes_keyword(input, "param")? { Some(parameters(input)?) } else { None };
        Ok((declared, statements(input)?))
    };
    let (declared, body) = bracketed(input, "{", body, '}')?;
    require(listed.is_none() || declared.is_none())?;
    Ok(Node::Function(arena.keep(Function { name, parameters: listed.or(declared).unwrap_or_default(), body })))
}

fn parameters<'a>(input: &mut Input<'a>) -> Parsed<&'a [(&'a str, &'a str)]> {
    fn parameter<'a>(input: &mut Input<'a>) -> Parsed<(&'a str, &'a str)> {
        let (kind, (), name, ()) = (opt(type_name), lines, variable, lines).parse_next(input)?;
        Ok((name.key, kind.unwrap_or_default()))
    }
    bracketed(input, "(", |input| comma_separated(input, parameter), ')')
}

fn try_catch<'a>(input: &mut Input<'a>) -> Parsed<Node<'a>> {
    let (body, (), _, (), _, _) = (block, lines, Caseless("catch"), lines, opt(type_name), block).parse_next(input)?;
    Ok(Node::Try(body))
}

/// An assignment, or pipelines joined by `&&` and `||`.
#[rustfmt::skip]
pub fn simple_statement<'a>(input: &mut Input<'a>) -> Parsed<Node<'a>> {
    require(!matches!(keyword(input),
        "begin" | "break" | "catch" | "class" | "continue" | "do" | "else" | "elseif" | "end" | "enum" | "exit"
        | "filter" | "finally" | "for" | "foreach" | "function" | "if" | "param" | "process" | "return" | "switch"
        | "throw" | "trap" | "try" | "using" | "while"))?;
    let first = first_stage(input)?;
    match rest(input) {
        [b'=', ..] => assignment(input, first, None),
        [operator @ (b'+' | b'-' | b'*'), b'=', ..] => assignment(input, first, Some(char::from(*operator))),
        _ => chain(input, first),
    }
}

fn assignment<'a>(input: &mut Input<'a>, target: Node<'a>, operator: Option<char>) -> Parsed<Node<'a>> {
    input.next_slice(1 + usize::from(operator.is_some()));
    weigh(input, 2 * OPERATOR_WEIGHT)?;
    let value = preceded(lines, statement).parse_next(input)?;
    Ok(Node::Assignment(input.state.arena.keep(Assignment { target, operator, value })))
}

fn chain<'a>(input: &mut Input<'a>, first: Node<'a>) -> Parsed<Node<'a>> {
    let mut left = pipeline(input, first)?;
    loop {
        let operator = match rest(input) {
            [b'&', b'&', ..] => "&&",
            [b'|', b'|', ..] => "||",
            _ => return Ok(left),
        };
        (operator, lines).parse_next(input)?;
        weigh(input, OPERATOR_WEIGHT)?;
        let first = first_stage(input)?;
        left = Node::Chain(operator, input.state.arena.keep([left, pipeline(input, first)?]));
    }
}

/// Only the first stage of a pipeline may be an expression.
fn first_stage<'a>(input: &mut Input<'a>) -> Parsed<Node<'a>> {
    if starts_expression(input) { expression(input) } else { command(input) }
}

fn pipeline<'a>(input: &mut Input<'a>, first: Node<'a>) -> Parsed<Node<'a>> {
    let is_redirected = lexemes::redirect(rest(input)).is_some();
    if !is_redirected && !at_pipe(input) {
        return Ok(first);
    }
    let mut stages = input.state.arena.list(4);
    stages.push(first);
    if is_redirected {
        stages.push(redirects(input)?);
    }
    while at_pipe(input) {
        // `|&` is Bash's.
        (lines, '|', not('&'), lines).parse_next(input)?;
        weigh(input, 1)?;
        require(!starts_expression(input))?;
        stages.push(command(input)?);
    }
    Ok(Node::Pipeline(stages.into_slice()))
}

/// A pipe may also begin the next line.
fn at_pipe(input: &Input) -> bool {
    let mut next = rest(input).strip_prefix(b"\n").unwrap_or(rest(input));
    while let [b' ' | b'\t', later @ ..] = next {
        next = later;
    }
    matches!(next, [b'|', later @ ..] if !later.starts_with(b"|"))
}
