//! A command's words, and how they are bound to a cmdlet's parameters.

use super::Translator;
use super::tree::{Node, Operand};
use super::value::Value;
use crate::arena::{Arena, List};
use crate::rewrite::emit::Word;
use crate::vocabulary::{contains_ignoring_case, same_ignoring_case, strip_prefix_ignoring_case};

impl<'a> Translator<'a> {
    pub(super) fn operand(&mut self, operand: &Operand<'a>) -> Option<Value<'a>> {
        if !operand.is_list {
            return self.word(operand.nodes);
        }
        Some(Value::List(self.arena.all(operand.words().map(|word| self.word(word)))?))
    }

    pub(super) fn word(&mut self, nodes: &[Node<'a>]) -> Option<Value<'a>> {
        if let [node] = nodes {
            let Some(text) = node.bare() else { return self.expression(*node) };
            return match text.as_bytes() {
                digits if !digits.iter().all(u8::is_ascii_digit) => Some(Value::Text(self.carry(text))),
                // `007` is 7 to some cmdlets and text to others.
                [b'0', _, ..] => None,
                _ => text.parse::<i32>().ok().map(|number| Value::known(number.into())),
            };
        }
        let arena = self.arena;
        let words = nodes.iter().enumerate().map(|(index, node)| match *node {
            Node::Bare(text) => Some(self.carry(text)),
            // After a leading string or `$(…)`, PowerShell starts a new argument.
            Node::String(_) | Node::SubExpression(_) if index == 0 => None,
            Node::String(_) | Node::SubExpression(_) | Node::Variable(_) => {
                self.expression(*node).and_then(|value| self.text(value))
            }
            _ => None,
        });
        Some(Value::Text(Word::concat(arena, arena.all(words)?)))
    }
}

pub struct Parameter {
    pub name: &'static str,
    /// Prefixes of under three letters count only where they are listed here: PowerShell may find them ambiguous.
    aliases: &'static [&'static str],
    kind: Kind,
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Named,
    /// It may also go by position.
    Placed,
    Switch,
    /// It takes every argument that has no name, as in `Write-Host a b`.
    Words,
}

pub const fn named(name: &'static str) -> Parameter {
    Parameter { name, aliases: &[], kind: Kind::Named }
}

pub const fn placed(name: &'static str) -> Parameter {
    Parameter { kind: Kind::Placed, ..named(name) }
}

pub const fn switch(name: &'static str) -> Parameter {
    Parameter { kind: Kind::Switch, ..named(name) }
}

pub const WORDS: Parameter = Parameter { kind: Kind::Words, ..named("Words") };
const ERROR_ACTION: Parameter = named("ErrorAction").or(&["EA"]);

impl Parameter {
    pub const fn or(self, aliases: &'static [&'static str]) -> Self {
        Self { aliases, ..self }
    }

    pub fn has_name(&self) -> bool {
        self.kind != Kind::Words
    }
}

fn find(parameters: &'static [Parameter], written: &str) -> Option<&'static Parameter> {
    let is_named =
        |known: &&Parameter| same_ignoring_case(known.name, written) || contains_ignoring_case(known.aliases, written);
    let all = parameters.iter().chain([&ERROR_ACTION]).filter(|known| known.has_name());
    all.clone().find(is_named).or_else(|| {
        let mut longer = all.filter(|known| strip_prefix_ignoring_case(known.name, written).is_some());
        longer.next().filter(|_| written.len() >= 3 && longer.next().is_none())
    })
}

/// The name in `-Name`.
fn parameter_name<'a>(operand: &Operand<'a>) -> Option<&'a str> {
    let name = operand.nodes[0].bare()?.strip_prefix('-')?;
    name.starts_with(|c: char| c.is_alphabetic() || c == '-' || c == '?').then_some(name)
}

/// A cmdlet's bound arguments. Its translation takes them out, and fails if any is left.
pub struct Arguments<'a> {
    bound: List<'a, (&'static str, Option<&'a Operand<'a>>)>,
    pub words: &'a [&'a Operand<'a>],
    pub input: Option<Value<'a>>,
    /// Errors are not to be shown.
    pub quiet: bool,
}

impl<'a> Arguments<'a> {
    pub fn new(arena: &'a Arena, input: Option<Value<'a>>) -> Self {
        Self { bound: arena.list(4), words: &[], input, quiet: false }
    }

    pub fn bind(
        &mut self,
        arena: &'a Arena,
        parameters: &'static [Parameter],
        operands: &'a [Operand<'a>],
    ) -> Option<()> {
        let mut positional = arena.list(operands.len());
        let mut operands = operands.iter();
        while let Some(operand) = operands.next() {
            let Some(written) = parameter_name(operand) else {
                positional.push(operand);
                continue;
            };
            let (written, setting) = match (written.strip_suffix(':'), operand.nodes) {
                (Some(written), [_, setting]) => (written, Some(setting)),
                (_, [_]) => (written, None),
                _ => return None,
            };
            let parameter = find(parameters, written).filter(|parameter| !self.has(parameter.name))?;
            let value = match (parameter.kind, setting) {
                (Kind::Switch, Some(setting)) if setting.is_variable("false") => continue,
                (Kind::Switch, Some(setting)) if !setting.is_variable("true") => return None,
                (Kind::Switch, _) => None,
                (_, Some(setting)) => Some(arena.keep(Operand { nodes: std::slice::from_ref(setting), ..*operand })),
                (_, None) => Some(operands.next().filter(|value| parameter_name(value).is_none())?),
            };
            self.bound.push((parameter.name, value));
        }
        if parameters.first().is_some_and(|first| first.kind == Kind::Words) {
            self.words = positional.into_slice();
            return Some(());
        }
        let mut places = parameters.iter().filter(|parameter| parameter.kind == Kind::Placed).map(|it| it.name);
        for &operand in positional.iter() {
            let is_taken = |name| self.has(name) || (name == "Path" && self.has("LiteralPath"));
            let name = places.find(|name| !is_taken(name))?;
            self.bound.push((name, Some(operand)));
        }
        Some(())
    }

    fn position(&self, name: &str) -> Option<usize> {
        self.bound.iter().position(|(bound, _)| *bound == name)
    }

    pub fn has(&self, name: &str) -> bool {
        self.position(name).is_some()
    }

    pub fn switch(&mut self, name: &str) -> bool {
        self.position(name).map(|index| self.bound.swap_remove(index)).is_some()
    }

    pub fn take(&mut self, name: &str) -> Option<&'a Operand<'a>> {
        self.position(name).and_then(|index| self.bound.swap_remove(index).1)
    }

    pub fn peek(&self, name: &str) -> Option<&'a Operand<'a>> {
        self.bound[self.position(name)?].1
    }

    /// Takes a switch that is left.
    pub fn any_switch(&mut self) -> Option<&'static str> {
        let index = self.bound.iter().position(|(_, value)| value.is_none())?;
        Some(self.bound.swap_remove(index).0)
    }

    pub fn is_spent(&self) -> bool {
        self.bound.is_empty() && self.input.is_none()
    }
}
