//! The part of .NET's regular expressions that has an exact extended POSIX form.
//!
//! Only whether a line matches is kept, so lazy quantifiers and groups that do not capture make no difference.

use std::iter::Peekable;
use std::str::Chars;

use crate::arena::{Arena, text};

fn is_special(c: char) -> bool {
    matches!(c, '\\' | '.' | '[' | ']' | '{' | '}' | '(' | ')' | '*' | '+' | '?' | '^' | '$' | '|')
}

#[derive(Debug, Clone, Copy)]
pub struct Regex<'a> {
    pub code: &'a str,
    /// The same for lines that still have a carriage return or a byte order mark. `None` if those could be taken
    /// for text, as by `\s+$`.
    pub for_files: Option<&'a str>,
    pub ignores_case: bool,
}

/// What the pattern so far could end with.
#[derive(Clone, Copy, PartialEq)]
enum End {
    Nothing,
    Anchor,
    Plain,
    /// Something that matches a carriage return.
    Loose,
}

impl<'a> Regex<'a> {
    pub fn read(arena: &'a Arena, pattern: &str, ignores_case: bool) -> Option<Self> {
        let (pattern, ignores_case) = pattern.strip_prefix("(?i)").map_or((pattern, ignores_case), |rest| (rest, true));
        let (mut code, mut for_files) = (arena.text(pattern.len() + 16), arena.text(pattern.len() + 16));
        let (mut end, mut is_fragile, mut depth) = (End::Nothing, false, 0usize);
        let mut chars = pattern.chars().peekable();
        while let Some(c) = chars.next() {
            let (atom, this) = match c {
                '\n' | '\r' | '*' | '+' | '?' => return None,
                '^' | '$' | '|' | '(' => {
                    is_fragile |= end == End::Loose && c != '(';
                    if c == '(' {
                        depth += 1;
                        if chars.next_if_eq(&'?').is_some() {
                            chars.next_if_eq(&':')?;
                        }
                    } else if c == '|' && (code.is_empty() || code.ends_with(['|', '(']) && end == End::Nothing) {
                        return None;
                    }
                    code.push(c);
                    for_files += match c {
                        '^' => "^(\u{feff})?",
                        '$' => "\r?$",
                        '|' => "|",
                        _ => "(",
                    };
                    end = match c {
                        '^' => End::Anchor,
                        '(' if end == End::Anchor => end,
                        '$' => End::Plain,
                        _ => End::Nothing,
                    };
                    continue;
                }
                ')' => {
                    depth = depth.checked_sub(1).filter(|_| end != End::Nothing)?;
                    (")", if end == End::Loose { end } else { End::Plain })
                }
                '.' => (".", End::Loose),
                '[' => class(arena, &mut chars)?,
                '\\' => escape(arena, chars.next()?)?,
                '{' if chars.peek().is_some_and(char::is_ascii_digit) => return None,
                c => (literal(arena, c), End::Plain),
            };
            let quantifier = quantifier(arena, &mut chars)?;
            let is_optional = quantifier.starts_with(['*', '?']) || quantifier.starts_with("{0");
            if atom.starts_with("\\b") && !quantifier.is_empty() {
                return None;
            }
            // `^.` would take a byte order mark for the first character.
            is_fragile |= end == End::Anchor && this == End::Loose && atom != "\\s" && !is_optional;
            end = match (is_optional, end) {
                (true, End::Nothing) => End::Plain,
                (true, _) if atom != ")" => end,
                _ => this,
            };
            for text in [&mut code, &mut for_files] {
                text.extend([atom, quantifier].into_iter().flat_map(str::chars));
            }
        }
        let for_files = (!is_fragile && end != End::Loose).then(|| for_files.into_bump_str());
        (depth == 0 && end != End::Nothing).then(|| Self { code: code.into_bump_str(), for_files, ignores_case })
    }

    /// The pattern for text in lower case.
    pub fn lowered(&self, arena: &'a Arena) -> Option<&'a str> {
        let has_capital_escape = ["\\S", "\\W", "\\B"].iter().any(|escape| self.code.contains(escape));
        (!has_capital_escape).then(|| arena.copy(&self.code.to_lowercase()))
    }
}

fn literal(arena: &Arena, c: char) -> &str {
    if is_special(c) { text!(arena, "\\{c}") } else { arena.copy(c.encode_utf8(&mut [0; 4])) }
}

fn escape(arena: &Arena, c: char) -> Option<(&str, End)> {
    Some(match c {
        'd' => ("[0-9]", End::Plain),
        'D' => ("[^0-9]", End::Loose),
        's' | 'W' => (text!(arena, "\\{c}"), End::Loose),
        'S' | 'w' | 'b' => (text!(arena, "\\{c}"), End::Plain),
        't' => ("\t", End::Plain),
        c if c.is_alphanumeric() || c == '_' || c == '<' => return None,
        c => (literal(arena, c), End::Plain),
    })
}

/// After `[`. POSIX has no escapes between brackets, so `]` goes first and `-` last.
fn class<'a>(arena: &'a Arena, chars: &mut Peekable<Chars>) -> Option<(&'a str, End)> {
    let negated = chars.next_if_eq(&'^').is_some();
    let (mut members, mut has_dash, mut has_space) = (String::new(), false, false);
    let mut previous = None;
    loop {
        let c = chars.next()?;
        let plain = previous.take();
        match c {
            ']' if !members.is_empty() || has_dash => break,
            ']' | '[' | '\n' | '\r' => return None,
            '-' if plain.is_some() && chars.peek() != Some(&']') => {
                let (first, last): (char, char) = (plain?, chars.next()?);
                let kinds: [fn(&char) -> bool; 3] =
                    [char::is_ascii_digit, char::is_ascii_lowercase, char::is_ascii_uppercase];
                (first <= last && kinds.iter().any(|kind| kind(&first) && kind(&last))).then_some(())?;
                members.extend(['-', last]);
            }
            '-' => has_dash = true,
            '\\' => match chars.next()? {
                'd' => members += "0-9",
                'w' => members += "[:alnum:]_",
                's' => (members, has_space) = (members + "[:space:]", true),
                't' => members.push('\t'),
                '-' => has_dash = true,
                '\\' => members += "\\\\",
                ']' if !members.starts_with(']') => members.insert(0, ']'),
                c if c.is_alphanumeric() || "[]^".contains(c) => return None,
                c => members.push(c),
            },
            c => {
                members.push(c);
                previous = Some(c);
            }
        }
    }
    let code = text!(arena, "[{}{members}{}]", if negated { "^" } else { "" }, if has_dash { "-" } else { "" });
    let is_misread = members.starts_with(':') && members.ends_with(':');
    (!is_misread).then_some((code, if negated == has_space { End::Plain } else { End::Loose }))
}

fn quantifier<'a>(arena: &'a Arena, chars: &mut Peekable<Chars>) -> Option<&'a str> {
    let quantifier = match chars.peek().copied() {
        Some('*' | '+' | '?') => arena.copy(chars.next()?.encode_utf8(&mut [0; 4])),
        Some('{') if chars.clone().nth(1).is_some_and(|c| c.is_ascii_digit()) => {
            let bounds: String = chars.by_ref().skip(1).take_while(|c| *c != '}').collect();
            let (low, high) = bounds.split_once(',').unwrap_or((&bounds, ""));
            (low.parse::<u8>().ok()? <= if high.is_empty() { u8::MAX } else { high.parse().ok()? }).then_some(())?;
            text!(arena, "{{{bounds}}}")
        }
        _ => return Some(""),
    };
    chars.next_if_eq(&'?');
    Some(quantifier)
}

/// Wildcard patterns that together match what a pattern of literals, `.`, `.*`, anchors and alternatives does.
/// With `on_windows`, `\\` stands for the separator and `/` never matches; otherwise the reverse.
pub fn as_wildcards(pattern: &str, on_windows: bool) -> Option<Vec<String>> {
    let mut chars = pattern.chars().peekable();
    let alternatives = alternatives(&mut chars, on_windows, false)?;
    let wildcards = alternatives.into_iter().map(|text| {
        let text = text.strip_prefix('\x01').map_or_else(|| format!("*{text}"), str::to_owned);
        let text = text.strip_suffix('\x02').map_or_else(|| format!("{text}*"), str::to_owned);
        (!text.contains(['\x01', '\x02'])).then(|| text.replace("**", "*"))
    });
    wildcards.collect()
}

/// Anchors come out as the bytes 1 and 2.
fn alternatives(chars: &mut Peekable<Chars>, on_windows: bool, in_group: bool) -> Option<Vec<String>> {
    let (mut finished, mut open) = (Vec::new(), vec![String::new()]);
    loop {
        let one = |text: &str| Some(vec![text.to_owned()]);
        let endings = match chars.next() {
            end @ (None | Some(')')) => return (end.is_some() == in_group).then(|| [finished, open].concat()),
            Some('|') => {
                finished.append(&mut open);
                open.push(String::new());
                continue;
            }
            Some('(') if !in_group => alternatives(chars, on_windows, true),
            Some('^') => one("\x01"),
            Some('$') => one("\x02"),
            Some('.') => one(if chars.next_if_eq(&'*').is_some() { "*" } else { "?" }),
            Some('[') => match &*chars.by_ref().take_while(|c| *c != ']').collect::<String>() {
                "\\\\/" | "/\\\\" => one("/"),
                _ => None,
            },
            Some('\\') => match chars.next()? {
                '\\' if on_windows => one("/"),
                c @ ('.' | '-' | '(' | ')' | '+' | '$') => one(&c.to_string()),
                _ => None,
            },
            Some(c) if is_special(c) || (c == '/' && on_windows) => None,
            Some(c) => one(&c.to_string()),
        }?;
        if finished.len() + open.len() * endings.len() > 16 || open[0].len() > 200 {
            return None;
        }
        open = open.iter().flat_map(|start| endings.iter().map(move |end| format!("{start}{end}"))).collect();
    }
}
