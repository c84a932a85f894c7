//! Values and operators.

use winnow::Parser;
use winnow::ascii::Caseless;
use winnow::combinator::{opt, preceded, terminated};
use winnow::error::EmptyError;
use winnow::stream::Stream;

use super::statements::{simple_statement, statements};
use super::{
    Input, OPERATOR_WEIGHT, Parsed, blanks, bracketed, comma_separated, line_separated, lines, piece, require, rest,
    takes, weigh,
};
use crate::rewrite::powershell::tree::{Comparison, Name, Node, Operator, Step};
use crate::rewrite::powershell::{lexemes, names};
use crate::search::NAME;

/// Searching for a name takes time in proportion to its length.
const MAX_NAME_BYTES: usize = 128;

/// Whether a statement that starts here is an expression and no command.
pub fn starts_expression(input: &Input) -> bool {
    match rest(input) {
        [b'7', b'z', ..] => false,
        [b'$' | b'(' | b'@' | b'\'' | b'"' | b'[' | b'{' | b'!' | b'+' | b'-' | b'0'..=b'9', ..] => true,
        _ => false,
    }
}

/// Whether a variable, a string or a bracket comes next.
pub fn starts_value(input: &Input) -> bool {
    match rest(input) {
        [b'$'] | [b'$', b' ' | b'\n', ..] => false,
        next => matches!(next, [b'$' | b'(' | b'{' | b'@' | b'\'' | b'"', ..]),
    }
}

pub fn expression<'a>(input: &mut Input<'a>) -> Parsed<Node<'a>> {
    binary(input, 0, list)
}

/// The operators of at least this rank. In a method's arguments, `operand` takes no commas.
fn binary<'a>(input: &mut Input<'a>, lowest: u8, operand: fn(&mut Input<'a>) -> Parsed<Node<'a>>) -> Parsed<Node<'a>> {
    let mut left = operand(input)?;
    while let Some((operator, length)) = binary_operator(input).filter(|(operator, _)| rank(*operator) >= lowest) {
        input.next_slice(length);
        weigh(input, OPERATOR_WEIGHT)?;
        lines(input)?;
        left = Node::Binary(operator, input.state.arena.keep([left, binary(input, rank(operator) + 1, operand)?]));
    }
    Ok(left)
}

/// The operator that comes next, and its length.
fn binary_operator(input: &Input) -> Option<(Operator, usize)> {
    match rest(input) {
        [b'-', name @ ..] if name.first()?.is_ascii_alphabetic() => {
            let length = 1 + name.iter().take_while(|byte| byte.is_ascii_alphabetic()).count();
            let operator = match input.state.arena.lower(&input.input[1..length]) {
                "and" => Operator::And,
                "or" => Operator::Or,
                "join" => Operator::Join,
                "f" => Operator::Format,
                name => Operator::Compare(Comparison::named(name)?),
            };
            Some((operator, length))
        }
        [b'.', b'.', ..] => Some((Operator::Range, 2)),
        [_, b'=', ..] | [b'*', b'>', ..] | [b'+', b'+', ..] | [b'-', b'-', ..] => None,
        [sign @ (b'+' | b'-' | b'*' | b'%'), ..] => Some((Operator::Arithmetic(*sign), 1)),
        _ => None,
    }
}

fn rank(operator: Operator) -> u8 {
    match operator {
        Operator::And | Operator::Or => 0,
        Operator::Compare(_) | Operator::Join => 1,
        Operator::Arithmetic(b'+' | b'-') => 2,
        Operator::Arithmetic(_) => 3,
        Operator::Format => 4,
        Operator::Range => 5,
    }
}

/// A comma binds tighter than any binary operator.
fn list<'a>(input: &mut Input<'a>) -> Parsed<Node<'a>> {
    let first = unary(input)?;
    if !input.starts_with(',') {
        return Ok(first);
    }
    let mut items = input.state.arena.list(4);
    items.push(first);
    while takes(input, ',')? {
        items.push(unary(input)?);
    }
    Ok(Node::List(items.into_slice()))
}

fn unary<'a>(input: &mut Input<'a>) -> Parsed<Node<'a>> {
    let arena = input.state.arena;
    let node = match rest(input) {
        [b'+', b'+', ..] | [b'-', b'-', ..] => {
            let operator = input.next_slice(2);
            let name = preceded(blanks, variable).parse_next(input)?;
            Node::Step(arena.keep(Step { name, operator, is_prefix: true }))
        }
        [b'-', letter, ..] if letter.is_ascii_alphabetic() => {
            Caseless("-not").parse_next(input)?;
            require(!rest(input).first().is_some_and(u8::is_ascii_alphabetic))?;
            Node::Not(prefixed(input, lines)?)
        }
        [b'-', ..] => Node::Negative(prefixed(input, preceded('-', lines))?),
        [b'!', ..] => Node::Not(prefixed(input, preceded('!', lines))?),
        [b'[', ..] => {
            let kind = type_name(input)?;
            if opt("::").parse_next(input)?.is_some() {
                let name = [kind.strip_prefix("system.").unwrap_or(kind), "::", member_name(input)?];
                let member = called(input, Node::Static(arena.concat(&name)))?;
                postfix(input, member)?
            } else {
                Node::Cast(kind, prefixed(input, blanks)?)
            }
        }
        [b'0'..=b'9', ..] => Node::Number(input.next_slice(NAME.run(rest(input)))),
        _ => value(input).and_then(|value| postfix(input, value))?,
    };
    blanks(input)?;
    match (node, rest(input)) {
        (Node::Variable(name), [b'+', b'+', ..] | [b'-', b'-', ..]) => {
            let operator = input.next_slice(2);
            blanks(input).map(|()| Node::Step(arena.keep(Step { name, operator, is_prefix: false })))
        }
        _ => Ok(node),
    }
}

/// The operand after a prefix.
fn prefixed<'a>(input: &mut Input<'a>, prefix: impl Parser<Input<'a>, (), EmptyError>) -> Parsed<&'a Node<'a>> {
    weigh(input, OPERATOR_WEIGHT)?;
    Ok(input.state.arena.keep(preceded(prefix, unary).parse_next(input)?))
}

/// `[System.IO.File]` or `[string[]]`, without the blanks after it.
pub fn type_name<'a>(input: &mut Input<'a>) -> Parsed<&'a str> {
    let name = |input: &mut Input<'a>| piece(input, lexemes::type_name(rest(input)));
    let (_, name, _) = ('[', name, ']').parse_next(input)?;
    Ok(input.state.arena.lower(name))
}

/// The members and indexes that touch a value, without the blanks after them.
pub fn postfix<'a>(input: &mut Input<'a>, mut node: Node<'a>) -> Parsed<Node<'a>> {
    let arena = input.state.arena;
    loop {
        node = match rest(input) {
            [b'.', letter, ..] if letter.is_ascii_alphabetic() => {
                let member = Node::Member(arena.keep(node), preceded('.', member_name).parse_next(input)?);
                called(input, member)?
            }
            [b'[', ..] => Node::Index(arena.keep([node, bracketed(input, "[", expression, ']')?])),
            _ => return Ok(node),
        };
        weigh(input, OPERATOR_WEIGHT)?;
    }
}

fn member_name<'a>(input: &mut Input<'a>) -> Parsed<&'a str> {
    piece(input, Some(NAME.run(rest(input)))).map(|name| input.state.arena.lower(name))
}

/// The member, or its call if arguments follow.
fn called<'a>(input: &mut Input<'a>, member: Node<'a>) -> Parsed<Node<'a>> {
    if !input.starts_with('(') {
        return Ok(member);
    }
    let arguments = bracketed(input, "(", |input| comma_separated(input, |input| binary(input, 0, unary)), ')')?;
    Ok(Node::Call(input.state.arena.keep(member), arguments))
}

/// A variable, a string or a bracket, without the blanks after it.
pub fn value<'a>(input: &mut Input<'a>) -> Parsed<Node<'a>> {
    Ok(match rest(input) {
        [b'(', ..] => Node::Paren(input.state.arena.keep(bracketed(input, "(", simple_statement, ')')?)),
        [b'{', ..] => Node::ScriptBlock(bracketed(input, "{", statements, '}')?),
        [b'$', b'(', ..] => Node::SubExpression(bracketed(input, "$(", statements, ')')?),
        [b'@', b'(', ..] => Node::Array(bracketed(input, "@(", statements, ')')?),
        [b'@', b'{', ..] => Node::Hashtable(bracketed(input, "@{", |input| line_separated(input, entry), '}')?),
        [b'$', ..] => Node::Variable(variable(input)?),
        text => Node::String(piece(input, lexemes::string(text))?),
    })
}

pub fn variable<'a>(input: &mut Input<'a>) -> Parsed<&'a Name<'a>> {
    let arena = input.state.arena;
    let name = &piece(input, lexemes::variable(rest(input)).filter(|length| *length <= MAX_NAME_BYTES))?[1..];
    let written = name.strip_prefix('{').and_then(|name| name.strip_suffix('}')).unwrap_or(name);
    Ok(arena.keep(Name { written, key: names::key(arena, written) }))
}

/// One `key = value` of a hashtable.
fn entry<'a>(input: &mut Input<'a>) -> Parsed<([Node<'a>; 2], bool)> {
    let key = match rest(input) {
        [b'A'..=b'Z' | b'a'..=b'z' | b'_', ..] => Node::Bare(input.next_slice(NAME.run(rest(input)))),
        _ => unary(input)?,
    };
    terminated(blanks, ('=', lines)).parse_next(input)?;
    Ok(([key, simple_statement(input)?], false))
}
