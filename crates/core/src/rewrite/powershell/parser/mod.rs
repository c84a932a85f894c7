//! The grammar of the PowerShell that can be translated. Anything else is an error, and so is text that PowerShell
//! might read in another way.
//!
//! One byte or word decides each choice, so nothing is read twice. Each parser starts at a token and stops after the
//! blanks that follow its last one, unless it says otherwise.

mod commands;
mod expressions;
mod statements;

use winnow::Parser;
use winnow::combinator::{eof, opt, terminated};
use winnow::error::EmptyError;
use winnow::stream::{Stateful, Stream};

use super::tree::Block;
use crate::arena::Arena;
use crate::search;

/// Bounds the height of the tree, so that even a debug build translates it on 1 MB of stack.
const MAX_WEIGHT: usize = 128;
const BRACKET_WEIGHT: usize = 8;
const OPERATOR_WEIGHT: usize = 2;

type Input<'a> = Stateful<&'a str, State<'a>>;
type Parsed<T> = Result<T, EmptyError>;

struct State<'a> {
    arena: &'a Arena,
    /// Of the open brackets, and of all the operators in the statements that are being read.
    weight: usize,
}

impl std::fmt::Debug for State<'_> {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        self.weight.fmt(out)
    }
}

pub fn parse<'a>(arena: &'a Arena, source: &'a str) -> Option<Block<'a>> {
    let mut input = Input { input: source, state: State { arena, weight: 0 } };
    terminated(statements::statements, eof).parse_next(&mut input).ok()
}

fn rest<'a>(input: &Input<'a>) -> &'a [u8] {
    input.input.as_bytes()
}

fn require(condition: bool) -> Parsed<()> {
    condition.then_some(()).ok_or(EmptyError)
}

/// Takes a piece whose length was found by looking ahead, without the blanks after it.
fn piece<'a>(input: &mut Input<'a>, length: Option<usize>) -> Parsed<&'a str> {
    length.filter(|length| *length > 0).map(|length| input.next_slice(length)).ok_or(EmptyError)
}

/// Takes a mark if it comes next, and the blanks and line breaks after it.
fn takes(input: &mut Input, mark: char) -> Parsed<bool> {
    opt((mark, lines)).map(|taken| taken.is_some()).parse_next(input)
}

/// Blanks, continued lines and a comment.
fn blanks(input: &mut Input) -> Parsed<()> {
    let (text, mut length) = (rest(input), 0);
    while let Some(byte) = text.get(length) {
        length += match byte {
            b' ' | b'\t' => 1,
            b'`' if length > 0 && text.get(length + 1) == Some(&b'\n') => 2,
            b'#' => search::find(b'\n', &text[length..]).unwrap_or(text.len() - length),
            _ => break,
        };
    }
    input.next_slice(length);
    Ok(())
}

/// Blanks over any number of lines.
fn lines(input: &mut Input) -> Parsed<()> {
    loop {
        match rest(input) {
            [b'\n', ..] => _ = input.next_slice(1),
            [b' ' | b'\t' | b'#', ..] => blanks(input)?,
            _ => return Ok(()),
        }
    }
}

fn weigh(input: &mut Input, weight: usize) -> Parsed<()> {
    input.state.weight += weight;
    require(input.state.weight <= MAX_WEIGHT)
}

/// What stands between an opening and a closing bracket. The blanks after them are left.
fn bracketed<'a, T>(
    input: &mut Input<'a>,
    open: &'static str,
    inside: fn(&mut Input<'a>) -> Parsed<T>,
    close: char,
) -> Parsed<T> {
    weigh(input, BRACKET_WEIGHT)?;
    let (_, (), value, (), _) = (open, lines, inside, lines, close).parse_next(input)?;
    input.state.weight -= BRACKET_WEIGHT;
    Ok(value)
}

/// Items with commas between them, up to a `)`.
fn comma_separated<'a, T: Copy>(input: &mut Input<'a>, item: fn(&mut Input<'a>) -> Parsed<T>) -> Parsed<&'a [T]> {
    let mut items = input.state.arena.list(2);
    if !input.starts_with(')') {
        items.push(item(input)?);
        while takes(input, ',')? {
            items.push(item(input)?);
        }
    }
    Ok(items.into_slice())
}

/// Items with line breaks or semicolons between them, up to a closing bracket. An item says if it needs neither.
fn line_separated<'a, T: Copy>(
    input: &mut Input<'a>,
    item: fn(&mut Input<'a>) -> Parsed<(T, bool)>,
) -> Parsed<&'a [T]> {
    let (mut items, base, mut heaviest) = (input.state.arena.list(2), input.state.weight, input.state.weight);
    loop {
        lines(input)?;
        match rest(input) {
            [b';', ..] => _ = input.next_slice(1),
            [] | [b')' | b'}', ..] => break,
            _ => {
                input.state.weight = base;
                let (item, is_closed) = item(input)?;
                require(is_closed || at_end_of_statement(input))?;
                items.push(item);
                heaviest = heaviest.max(input.state.weight);
            }
        }
    }
    input.state.weight = heaviest;
    Ok(items.into_slice())
}

fn at_end_of_statement(input: &Input) -> bool {
    matches!(rest(input), [] | [b';' | b'\n' | b')' | b'}', ..])
}
