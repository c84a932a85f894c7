//! A command's words, joined again from poshtree's pieces, and bound to a cmdlet's parameters.

use poshtree::v2::{Node, NodeKind};

use super::expressions::whole_number;
use super::strings::has_curled_quote;
use super::value::Value;
use super::{Translator, syntax};
use crate::rewrite::emit::Word;

/// One argument: a word, or several with commas between them. A word is a run of touching nodes.
#[derive(Clone)]
pub struct Operand<'n>(pub Vec<Vec<&'n Node>>);

pub struct Redirect<'n> {
    pub operator: &'n str,
    pub target: Option<Operand<'n>>,
}

pub fn bare(node: &Node) -> Option<&str> {
    if let NodeKind::BareWord(text) = &node.kind { Some(text) } else { None }
}

/// Splits the nodes of a command into its arguments and its redirects.
pub fn split<'n>(nodes: impl Iterator<Item = &'n Node>) -> Option<(Vec<Operand<'n>>, Vec<Redirect<'n>>)> {
    let (mut operands, mut redirects): (Vec<Operand>, Vec<Redirect>) = (Vec::new(), Vec::new());
    let (mut end, mut after_comma, mut in_redirect) = (None, false, false);
    for node in nodes {
        let text = bare(node).unwrap_or_default();
        if text.contains(['`', '<']) || text.starts_with(['–', '—', '―']) || has_curled_quote(text) {
            return None;
        }
        let touches = end.replace(node.span.end) == Some(node.span.start);
        let awaited = redirects.last_mut().filter(|last| last.target.is_none() && !last.operator.contains('&'));
        if text.contains('>') {
            redirects.push(Redirect { operator: text, target: None });
            end = None;
        } else if let Some(redirect) = awaited {
            (redirect.target, in_redirect) = (Some(Operand(vec![vec![node]])), true);
        } else if text == "," {
            (!in_redirect && !std::mem::replace(&mut after_comma, true)).then_some(())?;
        } else if std::mem::take(&mut after_comma) {
            operands.last_mut()?.0.push(vec![node]);
        } else if touches {
            let operand = if in_redirect { redirects.last_mut()?.target.as_mut() } else { operands.last_mut() };
            operand?.0.last_mut()?.push(node);
        } else {
            operands.push(Operand(vec![vec![node]]));
            in_redirect = false;
        }
    }
    (!after_comma).then_some((operands, redirects))
}

impl<'n> Operand<'n> {
    /// The node, if the argument is just one.
    pub fn node(&self) -> Option<&'n Node> {
        match &self.0[..] {
            [word] if word.len() == 1 => Some(word[0]),
            _ => None,
        }
    }

    pub fn block(&self) -> Option<&'n Node> {
        self.node().filter(|node| matches!(node.kind, NodeKind::ScriptBlockExpression(_)))
    }

    /// The name in `-Name`.
    fn parameter(&self) -> Option<&'n str> {
        bare(self.0[0][0])?
            .strip_prefix('-')
            .filter(|name| name.starts_with(|c: char| c.is_alphabetic() || c == '-' || c == '?'))
    }
}

impl Translator<'_> {
    pub(super) fn operand(&mut self, operand: &Operand) -> Option<Value> {
        match &operand.0[..] {
            [word] => self.word(word),
            words => Some(Value::List(words.iter().map(|word| self.word(word)).collect::<Option<_>>()?)),
        }
    }

    pub(super) fn word(&mut self, nodes: &[&Node]) -> Option<Value> {
        if let [node] = nodes {
            let Some(text) = bare(node) else { return self.expression(node) };
            let number = whole_number(text).filter(|number| number.to_string() == text);
            // `007` is 7 to some cmdlets and text to others.
            let is_both = number.is_none() && text.bytes().all(|byte| byte.is_ascii_digit());
            return (!is_both).then(|| number.map_or_else(|| Value::literal(text), Value::known));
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
        self.names().next().unwrap_or_default()
    }

    fn names(self) -> impl Iterator<Item = &'static str> {
        self.0.trim_end_matches(['?', '#']).split('|')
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
    pub fn bind(list: &'static str, operands: Vec<Operand<'n>>, input: Option<Value>) -> Option<Self> {
        let parameters = || Parameter::all(list).chain([Parameter("ErrorAction|EA")]);
        let mut arguments = Self { bound: Vec::new(), input, quiet: false };
        let mut positional = Vec::new();
        let mut operands = operands.into_iter();
        while let Some(operand) = operands.next() {
            let Some(written) = operand.parameter() else {
                positional.push(operand);
                continue;
            };
            let (written, setting) = match (written.strip_suffix(':'), &operand.0[..]) {
                (Some(written), [word]) if word.len() == 2 => (written, Some(word[1])),
                _ => (operand.node().and(Some(written))?, None),
            };
            let parameter = parameters()
                .find(|known| known.names().any(|name| name.eq_ignore_ascii_case(written)))
                .or_else(|| {
                    let mut candidates = parameters().filter(|known| known.is_meant_by(written));
                    candidates.next().filter(|_| candidates.next().is_none())
                })?;
            let value = match (parameter.0.ends_with('?'), setting) {
                _ if arguments.has(parameter.name()) => return None,
                (true, Some(setting)) if syntax::is_variable(setting, "false") => continue,
                (true, Some(setting)) if !syntax::is_variable(setting, "true") => return None,
                (true, _) => None,
                (false, Some(setting)) => Some(Operand(vec![vec![setting]])),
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
