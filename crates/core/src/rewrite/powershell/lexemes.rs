//! The length in bytes of the piece of PowerShell that some text begins with.

use crate::search::{self, Marks, NAME};

/// What ends an unquoted argument or has a meaning in it.
static NOT_BARE: Marks = Marks::of(" \t\n\"$&'(),;<>`{|}");

pub fn bare_word(text: &[u8]) -> usize {
    NOT_BARE.before(text)
}

/// Whether a keyword can end before this text. With a quote or a variable touching it, it is part of a longer word.
pub fn ends_keyword(rest: &[u8]) -> bool {
    rest.first().is_none_or(|byte| NOT_BARE.has(*byte) && !matches!(byte, b'$' | b'"' | b'\'' | b'`'))
}

/// `$name`, `$scope:name`, `${name}` or `$?`.
pub fn variable(text: &[u8]) -> Option<usize> {
    let mut length = match text {
        [b'$', b'?', ..] => return Some(2),
        [b'$', b'{', ..] => return Some(search::find(b'}', text)? + 1),
        [b'$', name @ ..] => 1 + NAME.run(name),
        _ => return None,
    };
    if text.get(length) == Some(&b':') {
        length += 1 + NAME.run(&text[length + 1..]);
    }
    // PowerShell would read on, since its names may hold any letter and `?`.
    (length > 1 && text.get(length).is_none_or(|byte| byte.is_ascii() && !b"?:".contains(byte))).then_some(length)
}

pub fn string(text: &[u8]) -> Option<usize> {
    let (quote, mut at) = match text {
        [b'@', quote @ (b'\'' | b'"'), ..] => {
            return Some(search::find_all(b'@', text).find(|at| text[..*at].ends_with(&[b'\n', *quote]))? + 1);
        }
        [quote @ (b'\'' | b'"'), ..] => (*quote, 1),
        _ => return None,
    };
    loop {
        at += match text.get(at..)? {
            [first, second, ..] if *first == quote && *second == quote => 2,
            [first, ..] if *first == quote => return Some(at + 1),
            [b'`', ..] if quote == b'"' => 2,
            [b'$', b'(', ..] if quote == b'"' => 1 + parenthesis(&text[at + 1..])?,
            [] => return None,
            [_, rest @ ..] => 1 + search::find_any([quote, b'`', b'$'], rest)?,
        };
    }
}

/// `(…)` inside a string. Only plain strings may be nested in it.
pub fn parenthesis(text: &[u8]) -> Option<usize> {
    let (mut depth, mut quote) = (0, None);
    for (at, byte) in text.iter().enumerate() {
        match (byte, quote) {
            (b'`' | b'#', _) | (b'(' | b')', Some(_)) => return None,
            (b'"', _) if text.get(at + 1) == Some(&b'"') => return None,
            (b'\'' | b'"', None) => quote = Some(byte),
            (_, Some(open)) if open == byte => quote = None,
            (b'(', None) => depth += 1,
            (b')', None) if depth == 1 => return Some(at + 1),
            (b')', None) => depth -= 1,
            _ => {}
        }
    }
    None
}

/// `>`, `2>>`, `*>&1` and their like.
pub fn redirect(text: &[u8]) -> Option<usize> {
    let stream = usize::from(matches!(text, [b'1'..=b'6' | b'*', ..]));
    match &text[stream..] {
        [b'>', b'&', b'1' | b'2', ..] => Some(stream + 3),
        [b'>', b'>', ..] => Some(stream + 2),
        [b'>', ..] => Some(stream + 1),
        _ => None,
    }
}

/// After `[`: a name such as `System.IO.File` or `string[]`, up to the closing bracket.
pub fn type_name(text: &[u8]) -> Option<usize> {
    let length = text.iter().position(|byte| !byte.is_ascii_alphanumeric() && *byte != b'.')?;
    match &text[length..] {
        [b']', ..] => Some(length),
        [b'[', b']', b']', ..] => Some(length + 2),
        _ => None,
    }
}
