//! Repairs poshtree's tokens before it parses them, and bounds its recursion.
//!
//! Its lexer does not know PowerShell's two modes. In a command's arguments it sees operators (`.\build`, `"a" .`,
//! `-f`), and in expressions it sees words (`$a.Count-1`). Here arguments become plain words, which `arguments`
//! joins again where they touch, and member names are cut to size.

use poshtree::v2::{Node, Span, Token, TokenKind as Kind, TriviaKind, lex, parse_tokens};

/// Bounds the height of the tree, so that even a debug build translates it on 1 MB of stack.
const MAX_WEIGHT: usize = 96;
const BRACKET_WEIGHT: usize = 7;
const OPERATOR_WEIGHT: usize = 2;
/// The lexer recurses at each `$(` in a string, and searches the whole rest at each here-string.
const MAX_STRING_OPENERS: usize = 48;

#[derive(Clone, Copy, PartialEq)]
enum Mode {
    Start,
    /// After `|`, where a keyword such as `foreach` is a command.
    Stage,
    Expression,
    Arguments,
}

#[derive(Clone, Copy)]
struct Frame {
    mode: Mode,
    /// The mode in which each line begins: a hashtable's lines begin with a key.
    fresh: Mode,
    base_weight: usize,
    weight: usize,
    /// In arguments: the word so far is one value, so a touching `.` or `[` reads from it.
    in_value: bool,
    /// Between a method's parentheses, where each argument gets a pair of its own: the parser would read
    /// `Min($a, $b - 1)` as `($a, $b) - 1`.
    in_call: bool,
    in_type: bool,
}

/// The tree of a script, unless it has an error or could be read in another way than PowerShell does.
pub fn parse(source: &str) -> Option<Node> {
    let is_opener = |pair: &&[u8]| matches!(pair, [b'$', b'('] | [b'@', b'\'' | b'"']);
    if source.as_bytes().windows(2).filter(is_opener).count() > MAX_STRING_OPENERS {
        return None;
    }
    let lexed = lex(source);
    let parsed = parse_tokens(source, repair(lexed.errors.is_empty().then_some(lexed.tokens)?)?);
    parsed.errors.is_empty().then_some(parsed.script)
}

fn repair(mut pending: Vec<Token>) -> Option<Vec<Token>> {
    let mut repaired: Vec<Token> = Vec::with_capacity(pending.len() + 4);
    let mut outer = Vec::new();
    let mut frame = Frame::new(Mode::Start, 0);
    pending.reverse();
    while let Some(mut token) = pending.pop() {
        let previous = repaired.last();
        let before = previous.map_or(Kind::Semicolon, |previous| previous.kind);
        let touches = previous.is_some_and(|previous| previous.span.end == token.span.start);
        if token.trailing.first().is_some_and(|trivia| trivia.kind == TriviaKind::LineComment)
            && frame.mode == Mode::Arguments
        {
            return None;
        }
        let continues = matches!(before, Kind::Pipe | Kind::Comma | Kind::LParen)
            || previous.is_some_and(|previous| before == Kind::Operator && !matches!(&*previous.value, "++" | "--"));
        if previous.is_some_and(Token::ends_line) && !continues {
            if matches!(token.kind, Kind::Operator | Kind::Comma | Kind::Pipe) && frame.mode != Mode::Start {
                return None;
            }
            (frame.mode, frame.weight) = (frame.fresh, frame.base_weight);
        }
        if matches!(before, Kind::Dot | Kind::DoubleColon) {
            touches.then(|| cut_member_name(&mut token, &mut pending))??;
            frame.weight += OPERATOR_WEIGHT;
            repaired.push(token);
            continue;
        }
        let is_chain = token.kind == Kind::Operator && matches!(&*token.value, "&&" | "||");
        match token.kind {
            Kind::Unknown | Kind::VerbatimArgs => return None,
            Kind::Eof => {}
            Kind::Semicolon => (frame.mode, frame.weight) = (frame.fresh, frame.base_weight),
            Kind::Pipe => (frame.mode, frame.weight) = (Mode::Stage, frame.weight + 1),
            _ if is_chain => (frame.mode, frame.weight) = (Mode::Stage, frame.weight + OPERATOR_WEIGHT),
            Kind::RParen | Kind::RBrace => {
                repaired.extend(frame.in_call.then(|| beside(&token, Kind::RParen)));
                frame = outer.pop()?;
            }
            Kind::Comma if frame.in_call => {
                repaired.extend([beside(&token, Kind::RParen), beside(&token, Kind::Comma)]);
                (token.kind, frame.weight) = (Kind::LParen, frame.weight + 1);
            }
            // The parser would take the next line for the operand of a cast.
            Kind::RBracket if frame.in_type && token.ends_line() => return None,
            Kind::RBracket if frame.mode != Mode::Arguments => frame = outer.pop()?,
            _ => {
                let declares = repaired.iter().nth_back(1).is_some_and(|token| token.value_eq_ci("function"));
                let is_call = !declares
                    && token.kind == Kind::LParen
                    && touches
                    && before == Kind::Generic
                    && (frame.mode == Mode::Expression || frame.in_value);
                match frame.mode {
                    Mode::Start | Mode::Stage => frame.begin(&mut token, pending.last()),
                    Mode::Arguments => frame.argument(&mut token, previous.filter(|_| touches))?,
                    // The parser has no redirect after an expression, so `1 > f` becomes `1 | > f`.
                    Mode::Expression if token.kind == Kind::Redirect => {
                        repaired.push(beside(&token, Kind::Pipe));
                        (token.kind, frame.mode) = (Kind::Generic, Mode::Arguments);
                    }
                    Mode::Expression => frame.expression(&token, before, touches)?,
                }
                let fresh = match token.kind {
                    Kind::LBracket | Kind::AtBrace => Some(Mode::Expression),
                    Kind::LParen if is_call => Some(Mode::Expression),
                    Kind::LParen | Kind::DollarParen | Kind::AtParen | Kind::LBrace => Some(Mode::Start),
                    _ => None,
                };
                if let Some(fresh) = fresh {
                    frame.weight += OPERATOR_WEIGHT * usize::from(token.kind == Kind::LBracket);
                    outer.push(frame);
                    frame = Frame::new(fresh, frame.weight + BRACKET_WEIGHT);
                    frame.in_type = token.kind == Kind::LBracket
                        && !(touches && matches!(before, Kind::Variable | Kind::RParen | Kind::Generic));
                    frame.in_call = is_call && pending.last()?.kind != Kind::RParen;
                    repaired.extend(frame.in_call.then(|| beside(&token, Kind::LParen)));
                }
            }
        }
        if frame.weight > MAX_WEIGHT {
            return None;
        }
        // `strings` reads the quotes itself; this spares the parser its own, unrepaired pass over `"$(…)"`.
        if matches!(token.kind, Kind::StringDq | Kind::HereStringDq | Kind::HereStringSq) {
            token.kind = Kind::StringSq;
        }
        repaired.push(token);
    }
    Some(repaired)
}

impl Frame {
    fn new(mode: Mode, weight: usize) -> Self {
        Self { mode, fresh: mode, base_weight: weight, weight, in_value: false, in_call: false, in_type: false }
    }

    /// The first token of a statement or of a pipeline's stage.
    fn begin(&mut self, token: &mut Token, next: Option<&Token>) {
        let runs_on = next.is_some_and(|next| next.span.start == token.span.end);
        let is_command = match token.kind {
            Kind::Generic | Kind::Amp => true,
            Kind::Keyword => self.mode == Mode::Stage,
            Kind::Dot => runs_on,
            Kind::Operator => matches!(&*token.value, "%" | "?" | ".."),
            _ => false,
        };
        self.in_value = false;
        self.weight +=
            OPERATOR_WEIGHT * usize::from(matches!(token.kind, Kind::Operator | Kind::Comma | Kind::Keyword));
        self.mode = if is_command {
            if token.kind != Kind::Amp {
                token.kind = Kind::Generic;
            }
            Mode::Arguments
        } else if token.kind == Kind::Keyword && ["exit", "return", "throw"].iter().any(|word| token.value_eq_ci(word))
        {
            Mode::Start
        } else {
            Mode::Expression
        };
    }

    fn argument(&mut self, token: &mut Token, touched: Option<&Token>) -> Option<()> {
        let begins_word = touched
            .is_none_or(|touched| touched.value == "," || touched.value.ends_with('>') || touched.kind == Kind::Amp);
        match token.kind {
            Kind::Amp => return None,
            Kind::Redirect if !begins_word => return None,
            Kind::Dot | Kind::LBracket | Kind::LParen if self.in_value && !begins_word => {}
            kind if starts_value(kind) || matches!(kind, Kind::LParen | Kind::LBrace) => self.in_value = begins_word,
            _ => (token.kind, self.in_value) = (Kind::Generic, false),
        }
        Some(())
    }

    fn expression(&mut self, token: &Token, before: Kind, touches: bool) -> Option<()> {
        let after_value =
            matches!(before, Kind::Variable | Kind::Number | Kind::StringSq | Kind::RParen | Kind::Generic);
        let assigns = token.kind == Kind::Operator && token.value.ends_with('=');
        match token.kind {
            // A statement may follow a block without a semicolon.
            Kind::Generic | Kind::Amp if before == Kind::RBrace => self.mode = Mode::Arguments,
            // The parameters of `function Name (…)`.
            Kind::LParen if before == Kind::Generic && !touches => {}
            Kind::Keyword if token.value_eq_ci("in") => self.mode = Mode::Start,
            _ if assigns => (self.mode, self.weight) = (Mode::Start, self.weight + OPERATOR_WEIGHT),
            Kind::Operator => self.weight += OPERATOR_WEIGHT,
            Kind::Comma => self.weight += 1,
            Kind::Parameter | Kind::Amp => return None,
            Kind::Dot | Kind::LBracket if after_value && !touches => return None,
            Kind::LParen if after_value && !(touches && before == Kind::Generic) => return None,
            kind if after_value
                && (starts_value(kind) || matches!(kind, Kind::Generic | Kind::Number | Kind::Keyword)) =>
            {
                return None;
            }
            _ => {}
        }
        Some(())
    }
}

fn starts_value(kind: Kind) -> bool {
    use Kind::*;
    matches!(kind, Variable | StringSq | StringDq | HereStringSq | HereStringDq | DollarParen | AtParen | AtBrace)
}

/// A token to insert before another.
fn beside(token: &Token, kind: Kind) -> Token {
    Token { kind, value: String::new(), span: token.span, leading: Vec::new(), trailing: Vec::new() }
}

/// Leaves the name in `token`, and puts what the lexer glued to it back among the pending tokens.
fn cut_member_name(token: &mut Token, pending: &mut Vec<Token>) -> Option<()> {
    let length = token.value.find(|c: char| !c.is_ascii_alphanumeric() && c != '_').unwrap_or(token.value.len());
    if length == 0 {
        return None;
    }
    token.kind = Kind::Generic;
    if length < token.value.len() {
        let mut rest = lex(&token.value.split_off(length)).tokens;
        rest.pop();
        token.span = Span::new(token.span.start, token.span.start + length);
        rest.last_mut()?.trailing = std::mem::take(&mut token.trailing);
        for mut part in rest.into_iter().rev() {
            part.span = Span::new(token.span.end + part.span.start, token.span.end + part.span.end);
            pending.push(part);
        }
    }
    Some(())
}
