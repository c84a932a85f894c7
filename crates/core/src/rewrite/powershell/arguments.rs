//! A command's words, joined from the pieces that touch, and bound to a cmdlet's parameters.

use poshtree::v2::{Node, NodeKind};

use super::strings::has_curled_quote;
use super::value::Value;
use super::{Translator, lexemes, syntax};
use crate::rewrite::emit::Word;

/// One argument: a word, or several with commas between them. A word is a run of touching nodes.
#[derive(Clone, Copy)]
pub struct Operand<'n>(pub &'n [Node]);

pub struct Redirect<'n> {
    pub operator: &'n str,
    pub target: Option<Operand<'n>>,
}

pub fn bare(node: &Node) -> Option<&str> {
    if let NodeKind::BareWord(text) = &node.kind { Some(text) } else { None }
}

pub fn is_redirect(word: &str) -> bool {
    lexemes::redirect(word.as_bytes()).is_some()
}

/// Splits the nodes of a command into its arguments and its redirects.
pub fn split(mut nodes: &[Node]) -> Option<(Vec<Operand<'_>>, Vec<Redirect<'_>>)> {
    let (mut operands, mut redirects) = (Vec::with_capacity(nodes.len()), Vec::new());
    while let Some(first) = nodes.first() {
        if let Some(operator) = bare(first).filter(|word| is_redirect(word)) {
            nodes = &nodes[1..];
            let target = if operator.contains('&') { None } else { Some(next_operand(&mut nodes, false)?) };
            redirects.push(Redirect { operator, target });
        } else {
            operands.push(next_operand(&mut nodes, operands.is_empty())?);
        }
    }
    Some((operands, redirects))
}

fn next_operand<'n>(nodes: &mut &'n [Node], is_name: bool) -> Option<Operand<'n>> {
    let is_apart = |pair: &[Node]| {
        // As in `%{ … }` and `Test-Path($p)`.
        let opens = matches!(pair[1].kind, NodeKind::ScriptBlockExpression(_))
            || (is_name && matches!(pair[1].kind, NodeKind::Paren(_)));
        (opens || pair[0].span.end != pair[1].span.start) && !is_comma(&pair[0]) && !is_comma(&pair[1])
    };
    let operand = Operand(nodes.split_off(..nodes.windows(2).position(is_apart).map_or(nodes.len(), |last| last + 1))?);
    // PowerShell has its own meanings for these dashes, quotes and spaces.
    let is_odd = |text: &str| {
        is_redirect(text)
            || (!text.is_ascii()
                && (text.starts_with(['–', '—', '―']) || has_curled_quote(text) || text.contains(char::is_whitespace)))
    };
    (!operand.words().any(<[Node]>::is_empty) && !operand.0.iter().filter_map(bare).any(is_odd)).then_some(operand)
}

fn is_comma(node: &Node) -> bool {
    bare(node) == Some(",")
}

impl<'n> Operand<'n> {
    pub fn words(self) -> impl Iterator<Item = &'n [Node]> {
        self.0.split(is_comma)
    }

    pub fn is_list(self) -> bool {
        self.0.iter().any(is_comma)
    }

    /// The node, if the argument is just one.
    pub fn node(&self) -> Option<&'n Node> {
        if let [node] = self.0 { Some(node) } else { None }
    }

    pub fn block(&self) -> Option<&'n Node> {
        self.node().filter(|node| matches!(node.kind, NodeKind::ScriptBlockExpression(_)))
    }

    /// The name in `-Name`.
    fn parameter(&self) -> Option<&'n str> {
        bare(&self.0[0])?
            .strip_prefix('-')
            .filter(|name| name.starts_with(|c: char| c.is_alphabetic() || c == '-' || c == '?'))
    }
}

impl Translator<'_> {
    pub(super) fn operand(&mut self, operand: &Operand) -> Option<Value> {
        if !operand.is_list() {
            return self.word(operand.0);
        }
        Some(Value::List(operand.words().map(|word| self.word(word)).collect::<Option<_>>()?))
    }

    pub(super) fn word(&mut self, nodes: &[Node]) -> Option<Value> {
        if let [node] = nodes {
            let Some(text) = bare(node) else { return self.expression(node) };
            return match text.as_bytes() {
                digits if !digits.iter().all(u8::is_ascii_digit) => Some(Value::literal(text)),
                // `007` is 7 to some cmdlets and text to others.
                [b'0', _, ..] => None,
                _ => text.parse::<i32>().ok().map(|number| Value::known(number.into())),
            };
        }
        let mut word = Word::default();
        for (index, node) in nodes.iter().enumerate() {
            match &node.kind {
                NodeKind::BareWord(text) => word.push_text(text),
                // After a leading string or `$(…)`, PowerShell starts a new argument.
                NodeKind::StringLiteral { value, .. } if index > 0 && !value.starts_with('@') => {
                    word.push(self.string(value)?)
                }
                NodeKind::Variable(_) | NodeKind::SubExpression(_)
                    if index > 0 || syntax::variable_name(node).is_some() =>
                {
                    let value = self.expression(node)?;
                    word.push(self.text(value)?);
                }
                _ => return None,
            }
        }
        Some(Value::Text(word))
    }
}

/// One entry of a cmdlet's parameter list: `Name|Alias`, then `?` for a switch or `#` if it may go by position.
#[derive(Clone, Copy)]
pub struct Parameter(&'static str);

impl Parameter {
    pub fn all(list: &'static str) -> impl Iterator<Item = Self> {
        list.split_ascii_whitespace().map(Self)
    }

    pub fn name(self) -> &'static str {
        &self.0[..lexemes::name(self.0.as_bytes())]
    }

    fn is_named(self, written: &str) -> bool {
        self.0
            .as_bytes()
            .split(|byte| !byte.is_ascii_alphabetic())
            .any(|name| name.eq_ignore_ascii_case(written.as_bytes()) && !name.is_empty())
    }

    /// Shorter prefixes count only where they are listed as aliases: PowerShell may find them ambiguous.
    fn is_meant_by(self, written: &str) -> bool {
        let is_prefix = self.name().get(..written.len()).is_some_and(|start| start.eq_ignore_ascii_case(written));
        is_prefix && written.len() >= 3
    }
}

/// A cmdlet's bound arguments. Its translation takes them out, and fails if any is left.
pub struct Arguments<'n> {
    bound: Vec<(&'static str, Option<Operand<'n>>)>,
    pub input: Option<Value>,
    /// Errors are not to be shown.
    pub quiet: bool,
}

impl<'n> Arguments<'n> {
    pub fn bind(list: &'static str, operands: &[Operand<'n>], input: Option<Value>) -> Option<Self> {
        let parameters = || Parameter::all(list).chain([Parameter("ErrorAction|EA")]);
        let mut arguments = Self { bound: Vec::new(), input, quiet: false };
        let mut positional = Vec::new();
        let mut operands = operands.iter().copied();
        while let Some(operand) = operands.next() {
            let Some(written) = operand.parameter() else {
                positional.push(operand);
                continue;
            };
            let (written, setting) = match (written.strip_suffix(':'), operand.0) {
                (Some(written), [_, setting]) => (written, Some(setting)),
                _ => (operand.node().and(Some(written))?, None),
            };
            let parameter = parameters().find(|known| known.is_named(written)).or_else(|| {
                let mut candidates = parameters().filter(|known| known.is_meant_by(written));
                candidates.next().filter(|_| candidates.next().is_none())
            })?;
            let value = match (parameter.0.ends_with('?'), setting) {
                _ if arguments.has(parameter.name()) => return None,
                (true, Some(setting)) if syntax::is_variable(setting, "false") => continue,
                (true, Some(setting)) if !syntax::is_variable(setting, "true") => return None,
                (true, _) => None,
                (false, Some(setting)) => Some(Operand(std::slice::from_ref(setting))),
                (false, None) => Some(operands.next().filter(|value| value.parameter().is_none())?),
            };
            arguments.bound.push((parameter.name(), value));
        }
        let mut places = parameters().filter(|parameter| parameter.0.ends_with('#')).map(Parameter::name);
        for operand in positional {
            let is_taken = |name| arguments.has(name) || (name == "Path" && arguments.has("LiteralPath"));
            match places.find(|name| !is_taken(name)) {
                Some(name) => arguments.bound.push((name, Some(operand))),
                // `Write-Host a b` takes any number of words.
                None if list.contains("Words#") => arguments.bound.push(("Words", Some(operand))),
                None => return None,
            }
        }
        Some(arguments)
    }

    pub fn has(&self, name: &str) -> bool {
        self.bound.iter().any(|(bound, _)| *bound == name)
    }

    pub fn switch(&mut self, name: &str) -> bool {
        let index = self.bound.iter().position(|(bound, _)| *bound == name);
        index.map(|index| self.bound.remove(index)).is_some()
    }

    pub fn take(&mut self, name: &str) -> Option<Operand<'n>> {
        let index = self.bound.iter().position(|(bound, _)| *bound == name)?;
        self.bound.remove(index).1
    }

    pub fn peek(&self, name: &str) -> Option<&Operand<'n>> {
        self.bound.iter().find(|(bound, _)| *bound == name)?.1.as_ref()
    }

    /// Takes the first switch that is left.
    pub fn any_switch(&mut self) -> Option<&'static str> {
        let index = self.bound.iter().position(|(_, value)| value.is_none())?;
        Some(self.bound.remove(index).0)
    }

    pub fn is_spent(&self) -> bool {
        self.bound.is_empty() && self.input.is_none()
    }
}
