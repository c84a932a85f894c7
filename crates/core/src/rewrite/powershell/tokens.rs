//! Tokens for poshtree's parser.
//!
//! Its own lexer does not know PowerShell's two modes: in arguments it sees operators (`.\build`, `"a" .`, `-f`), and
//! in expressions it sees words (`$a.Count-1`). It also accepts text that PowerShell reads in another way, and its
//! parser recurses without a limit in places. So the tokens are made here, and only for what can be translated.
//!
//! A command's name may be several tokens, so it is given as the first argument. What the parser takes for the name is
//! empty, or the call operator.

use poshtree::v2::{Node, Span, Token, TokenKind as Kind, Trivia, TriviaKind, parse_tokens};

use super::lexemes;
use crate::vocabulary::contains_ignoring_case;

/// Bounds the height of the tree, so that even a debug build translates it on 1 MB of stack.
const MAX_WEIGHT: usize = 96;
const BRACKET_WEIGHT: usize = 7;
const OPERATOR_WEIGHT: usize = 2;

/// A statement follows these.
const FLOW: &[&str] = &["exit", "return", "throw", "break", "continue"];
const COMPOUND: &[&str] = &["if", "elseif", "else", "for", "foreach", "while", "function", "param", "try", "catch"];
const UNSUPPORTED: &[&str] =
    &["switch", "do", "finally", "filter", "trap", "class", "enum", "using", "begin", "process", "end"];

#[derive(Clone, Copy, PartialEq)]
enum Mode {
    Start,
    /// After `|`, where a keyword such as `foreach` is a command.
    Stage,
    Expression,
    /// After a keyword, up to the end of its block.
    Compound,
    Arguments,
}

#[derive(Clone, Copy)]
struct Frame {
    mode: Mode,
    /// The mode in which each line begins: a hashtable's lines begin with a key.
    fresh: Mode,
    base_weight: usize,
    weight: usize,
    /// The text so far ends in one value, so a touching `.` or `[` reads from it.
    in_value: bool,
    /// Between a method's parentheses, where each argument gets a pair of its own: the parser would read
    /// `Min($a, $b - 1)` as `($a, $b) - 1`.
    in_call: bool,
}

impl Frame {
    fn new(mode: Mode, weight: usize) -> Self {
        Self { mode, fresh: mode, base_weight: weight, weight, in_value: false, in_call: false }
    }
}

struct Lexer<'a> {
    source: &'a str,
    at: usize,
    tokens: Vec<Token>,
    frame: Frame,
    outer: Vec<Frame>,
}

/// The tree of a script, unless it has an error or could be read in another way than PowerShell does.
pub fn parse(source: &str) -> Option<Node> {
    let tokens = Vec::with_capacity((source.len() / 4).min(256));
    let mut lexer = Lexer { source, at: 0, tokens, frame: Frame::new(Mode::Start, 0), outer: Vec::new() };
    while let Some(touches) = lexer.skip_blanks()? {
        lexer.token(touches)?;
        (lexer.frame.weight <= MAX_WEIGHT).then_some(())?;
    }
    lexer.mark(Kind::Eof, 0);
    let parsed = parse_tokens(source, lexer.tokens);
    parsed.errors.is_empty().then_some(parsed.script)
}

impl<'a> Lexer<'a> {
    fn rest(&self) -> &'a [u8] {
        &self.source.as_bytes()[self.at..]
    }

    fn last_kind(&self) -> Kind {
        self.tokens.last().map_or(Kind::Semicolon, |token| token.kind)
    }

    /// Adds a token whose text the parser does not need.
    fn mark(&mut self, kind: Kind, length: usize) {
        let span = Span::new(self.at, self.at + length);
        self.tokens.push(Token { kind, value: String::new(), span, leading: Vec::new(), trailing: Vec::new() });
        self.at += length;
    }

    fn push(&mut self, kind: Kind, length: usize) -> Option<()> {
        let text = self.source.get(self.at..self.at + length).filter(|text| !text.is_empty())?;
        self.mark(kind, length);
        self.tokens.last_mut()?.value = text.to_owned();
        Some(())
    }

    fn restart(&mut self, mode: Mode, weight: usize) {
        (self.frame.mode, self.frame.weight, self.frame.in_value) = (mode, weight, false);
    }

    /// Whether the next token touches the last, which is `Some(None)` at the end.
    fn skip_blanks(&mut self) -> Option<Option<bool>> {
        let start = self.at;
        loop {
            self.at += match self.rest() {
                [] => return Some(None),
                [b' ' | b'\t', ..] => 1,
                [b'`', b'\n', ..] if self.at > start => 2,
                [b'#', ..] if self.at == start && self.frame.mode == Mode::Arguments => return None,
                rest @ [b'#', ..] => memchr::memchr(b'\n', rest).unwrap_or(rest.len()),
                [b'\n', ..] => self.end_line()?,
                _ => return Some(Some(self.at == start)),
            };
        }
    }

    fn end_line(&mut self) -> Option<usize> {
        let Some(last) = self.tokens.last_mut().filter(|last| last.trailing.is_empty()) else { return Some(1) };
        let continues = match last.kind {
            Kind::Operator => !self.frame.in_value,
            // The parser would take the next line for the operand of a cast.
            Kind::RBracket if !self.frame.in_value => return None,
            kind => {
                matches!(kind, Kind::Pipe | Kind::Comma | Kind::LParen)
                    || last.value == ","
                    || self.frame.mode == Mode::Compound
            }
        };
        if !continues {
            last.trailing.push(Trivia {
                kind: TriviaKind::Newline,
                text: String::new(),
                span: Span::new(self.at, self.at + 1),
            });
            self.restart(self.frame.fresh, self.frame.base_weight);
        }
        Some(1)
    }

    fn token(&mut self, touches: bool) -> Option<()> {
        let (rest, weight) = (self.rest(), self.frame.weight);
        let reads_value = self.frame.in_value && touches;
        match rest {
            [b';', ..] => {
                self.mark(Kind::Semicolon, 1);
                self.restart(self.frame.fresh, self.frame.base_weight);
            }
            [b'&', b'&', ..] | [b'|', b'|', ..] => {
                self.push(Kind::Operator, 2)?;
                self.restart(Mode::Stage, weight + OPERATOR_WEIGHT);
            }
            [b'|', b'&', ..] => return None,
            [b'|', ..] => {
                self.mark(Kind::Pipe, 1);
                self.restart(Mode::Stage, weight + 1);
            }
            [b')', ..] => self.close(Kind::RParen)?,
            [b'}', ..] => self.close(Kind::RBrace)?,
            [b'.', next, ..] if reads_value && next.is_ascii_alphabetic() => self.member(Kind::Dot, 1)?,
            [b'[', ..] if reads_value => self.open(Kind::LBracket, 1, Mode::Expression, weight + OPERATOR_WEIGHT),
            _ => match self.frame.mode {
                Mode::Start | Mode::Stage => self.begin()?,
                Mode::Arguments => self.argument(touches)?,
                Mode::Expression | Mode::Compound => self.expression(touches)?,
            },
        }
        Some(())
    }

    /// Opens a bracket, after which the enclosing text has this weight.
    fn open(&mut self, kind: Kind, length: usize, mode: Mode, weight: usize) {
        self.mark(kind, length);
        self.outer.push(Frame { weight, ..self.frame });
        self.frame = Frame::new(mode, weight + BRACKET_WEIGHT);
    }

    fn close(&mut self, kind: Kind) -> Option<()> {
        if self.frame.in_call {
            self.mark(Kind::RParen, 0);
        }
        self.mark(kind, 1);
        self.frame = self.outer.pop()?;
        if kind == Kind::RBrace && self.frame.mode == Mode::Compound {
            self.restart(Mode::Start, self.frame.base_weight);
        }
        Some(())
    }

    fn member(&mut self, kind: Kind, length: usize) -> Option<()> {
        self.mark(kind, length);
        self.push(Kind::Generic, lexemes::name(self.rest()))?;
        (self.frame.in_value, self.frame.weight) = (true, self.frame.weight + OPERATOR_WEIGHT);
        if let [b'(', next, ..] = self.rest() {
            self.open(Kind::LParen, 1, Mode::Expression, self.frame.weight);
            self.frame.in_call = *next != b')';
            if self.frame.in_call {
                self.mark(Kind::LParen, 0);
            }
        }
        Some(())
    }

    /// The first token of a statement or of a pipeline's stage.
    fn begin(&mut self) -> Option<()> {
        let rest = self.rest();
        let length = lexemes::bare_word(rest);
        let word = self.source.get(self.at..self.at + length)?;
        let mode = match rest[0] {
            b'&' => {
                self.frame.mode = Mode::Arguments;
                return self.push(Kind::Generic, 1);
            }
            // The parser would join it to the line before.
            b'+' | b'-' | b','
                if self.tokens.last().is_some_and(Token::ends_line) && self.last_kind() != Kind::LBrace =>
            {
                return None;
            }
            b'$' | b'(' | b'@' | b'\'' | b'"' | b'[' | b'{' | b'!' | b'+' | b'-' => Mode::Expression,
            b'0'..=b'9' if !word.starts_with("7z") => Mode::Expression,
            _ if self.frame.mode == Mode::Stage => Mode::Arguments,
            _ if contains_ignoring_case(FLOW, word) => Mode::Start,
            _ if contains_ignoring_case(COMPOUND, word) => Mode::Compound,
            _ if contains_ignoring_case(UNSUPPORTED, word) => return None,
            _ => Mode::Arguments,
        };
        self.frame.mode = mode;
        match mode {
            Mode::Expression => self.expression(false),
            Mode::Arguments => {
                self.mark(Kind::Generic, 0);
                self.push(Kind::Generic, length).filter(|()| word != ".")
            }
            _ => {
                self.frame.weight += OPERATOR_WEIGHT;
                self.push(Kind::Keyword, length)?;
                // `param (…)` has no block.
                self.frame.mode = if word.eq_ignore_ascii_case("param") { Mode::Stage } else { mode };
                Some(())
            }
        }
    }

    /// Takes a variable, a string or a bracket. `Some(false)` if none comes next.
    fn value(&mut self) -> Option<bool> {
        let (rest, weight) = (self.rest(), self.frame.weight);
        match rest {
            [b'(', ..] => self.open(Kind::LParen, 1, Mode::Start, weight),
            [b'{', ..] => self.open(Kind::LBrace, 1, Mode::Start, weight),
            [b'$', b'(', ..] => self.open(Kind::DollarParen, 2, Mode::Start, weight),
            [b'@', b'(', ..] => self.open(Kind::AtParen, 2, Mode::Start, weight),
            [b'@', b'{', ..] => self.open(Kind::AtBrace, 2, Mode::Expression, weight),
            [b'$', ..] => self.push(Kind::Variable, lexemes::variable(rest)?)?,
            // As a literal string, since `strings` reads the quotes itself.
            [b'\'' | b'"' | b'@', ..] => self.push(Kind::StringSq, lexemes::string(rest)?)?,
            _ => return Some(false),
        }
        Some(true)
    }

    fn argument(&mut self, touches: bool) -> Option<()> {
        let rest = self.rest();
        let last = self.tokens.last()?;
        let begins_word = !touches || last.value == "&" || last.value == "," || last.value.ends_with('>');
        self.frame.in_value = begins_word;
        let is_lone_dollar = matches!(rest, [b'$'] | [b'$', b' ' | b'\n', ..]);
        if !is_lone_dollar && self.value()? {
            return (rest[0] != b'@' || begins_word).then_some(());
        }
        self.frame.in_value = false;
        let length = match lexemes::redirect(rest) {
            Some(length) => begins_word.then_some(length)?,
            None if rest[0] == b',' || is_lone_dollar => 1,
            None if rest.starts_with(b"--%") => return None,
            None => lexemes::bare_word(rest),
        };
        self.push(Kind::Generic, length)
    }

    fn expression(&mut self, touches: bool) -> Option<()> {
        let (rest, weight) = (self.rest(), self.frame.weight);
        let after_value = std::mem::take(&mut self.frame.in_value);
        if let Some(length) = lexemes::redirect(rest).filter(|_| after_value) {
            // The parser has no redirect after an expression, so `1 > f` becomes `1 | > f`.
            self.mark(Kind::Pipe, 0);
            self.mark(Kind::Generic, 0);
            self.frame.mode = Mode::Arguments;
            return self.push(Kind::Generic, length);
        }
        match rest {
            [b']', ..] => self.close(Kind::RBracket),
            [b',', ..] if self.frame.in_call => {
                [(Kind::RParen, 0), (Kind::Comma, 1), (Kind::LParen, 0)]
                    .into_iter()
                    .for_each(|(kind, length)| self.mark(kind, length));
                self.frame.weight += 1;
                Some(())
            }
            [b',', ..] => {
                self.frame.weight += 1;
                self.push(Kind::Comma, 1)
            }
            [b':', b':', ..] if touches && self.last_kind() == Kind::RBracket => self.member(Kind::DoubleColon, 2),
            _ if let Some(length) = lexemes::operator(rest) => {
                self.frame.weight += OPERATOR_WEIGHT;
                self.frame.in_value = after_value && matches!(&rest[..length], b"++" | b"--");
                if rest[length - 1] == b'=' {
                    self.frame.mode = Mode::Start;
                }
                self.push(Kind::Operator, length)
            }
            [b'i' | b'I', b'n' | b'N', ..] if after_value && lexemes::name(rest) == 2 => {
                self.restart(Mode::Start, weight + OPERATOR_WEIGHT);
                self.push(Kind::Keyword, 2)
            }
            // Two values in a row are an error, which the parser would read as two statements.
            _ if after_value && self.frame.mode != Mode::Compound => None,
            [b'[', ..] => {
                self.mark(Kind::LBracket, 1);
                self.at += lexemes::type_name(&rest[1..])?;
                self.mark(Kind::RBracket, 1);
                self.frame.weight += OPERATOR_WEIGHT;
                Some(())
            }
            _ => {
                self.frame.in_value = true;
                match rest[0] {
                    _ if self.value()? => Some(()),
                    b'0'..=b'9' => self.push(Kind::Number, lexemes::name(rest)),
                    // A function's name, or a hashtable's key.
                    _ if self.frame.mode == Mode::Compound => self.push(Kind::Generic, lexemes::bare_word(rest)),
                    _ => self.push(Kind::Generic, lexemes::name(rest)),
                }
            }
        }
    }
}
