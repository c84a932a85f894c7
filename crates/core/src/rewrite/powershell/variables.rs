//! What each variable holds, and for how long that is known.

use super::assignments::is_constant;
use super::conditions::Test;
use super::statements::EXIT_CODE;
use super::tree::{Name, Node, Step};
use super::value::Value;
use super::{Translator, names, syntax};
use crate::arena::{Arena, text};
use crate::bash::is_name;
use crate::rewrite::emit::{Content, Item, Lines, Number, Piece, Word, fill_array};

/// Looking a name up takes time in proportion to this.
const MAX_VARIABLES: usize = 64;

pub struct Variable<'a> {
    key: &'a str,
    /// In terms of the Bash variable. `None` once its value is out of reach.
    pub value: Option<Value<'a>>,
    /// The depth of the block that last set it for certain.
    depth: usize,
    /// The file lines that it holds, which can be read anew while the count of changes stays as given.
    pub origin: Option<(&'a Lines<'a>, usize)>,
    pub was_read: bool,
}

impl<'a> Variable<'a> {
    /// Whether its readers may have been given its value itself.
    pub fn is_inlined(&self, arena: &'a Arena) -> bool {
        let is_known = |value: &Value<'a>| {
            is_constant(value) || matches!(value, Value::Text(word) if word.values(arena).is_some())
        };
        self.origin.is_some() || self.value.as_ref().is_some_and(is_known)
    }
}

impl<'a> Translator<'a> {
    pub(super) fn variable(&mut self, Name { written, key }: Name<'a>) -> Option<Value<'a>> {
        if let Some(name) = names::in_environment(written) {
            self.is_plain = false;
            let inherited = || Some(Value::Text(Word::parameter(self.machine.inherited(name)?, Content::Environment)));
            return self.find(key).and_then(|set_here| set_here.value).or_else(inherited);
        }
        let (changes, in_loop) = (self.changes, self.loops > 0);
        if let Some(variable) = self.variables.iter_mut().rfind(|variable| variable.key == key) {
            variable.was_read = true;
            return match variable.origin {
                Some((lines, then)) if then == changes && !in_loop => Some(Value::Lines(*lines)),
                _ => variable.value,
            };
        }
        match key {
            "null" => Some(Value::Null),
            "true" | "false" => Some(Value::Truth(Test::Known(key == "true"))),
            "pwd" => Some(self.location()),
            "home" => Some(Value::Text(Word::parameter("HOME", Content::Environment))),
            "lastexitcode" => self.errors.has_exit_code.then_some(Value::Number(Number::Atom(EXIT_CODE))),
            _ => None,
        }
    }

    pub(super) fn variable_named(&mut self, written: &'a str) -> Option<Value<'a>> {
        self.variable(Name { written, key: names::key(self.arena, written) })
    }

    pub(super) fn find(&self, key: &str) -> Option<&Variable<'a>> {
        self.variables.iter().rfind(|variable| variable.key == key)
    }

    /// Makes a variable known until `unbind`, hiding any other of its name.
    pub(super) fn bind(&mut self, key: &'a str, value: Value<'a>) -> Option<()> {
        let variable = Variable { key, value: Some(value), depth: self.depth, origin: None, was_read: false };
        self.variables.push(variable);
        (self.variables.len() <= MAX_VARIABLES).then_some(())
    }

    pub(super) fn unbind(&mut self, key: &str) {
        if let Some(index) = self.variables.iter().rposition(|variable| variable.key == key) {
            self.variables.remove(index);
        }
    }

    /// A name for a Bash variable of our own, free until the top-level statement ends.
    pub(super) fn helper(&mut self, wish: &'a str) -> Option<&'a str> {
        let mut names =
            (1..MAX_VARIABLES).map(|count| if count == 1 { wish } else { text!(self.arena, "{wish}{count}") });
        let name =
            names.find(|name| !self.helpers.contains(name) && self.find(name).is_none() && !self.mentions(name))?;
        self.helpers.push(name);
        Some(name)
    }

    /// A Bash variable or array element that holds this word, so that `${…}` can work on it.
    pub(super) fn held(&mut self, word: Word<'a>) -> Option<&'a str> {
        match *word.pieces() {
            [Piece::Parameter(code, _)]
                if is_name(code.split_once('[').map_or(code, |(name, _)| name))
                    && !code.contains(['*', ',', '%', '#', '/', ':', '^']) =>
            {
                return Some(code);
            }
            _ if word.runs_command() => return None,
            _ => {}
        }
        let name = self.helper("text")?;
        self.hoisted.push(text!(self.arena, "{name}={word}"));
        Some(name)
    }

    /// Forgets the contents of the variables that a block sets, which may run any number of times.
    pub(super) fn forget(&mut self, block: &[Node<'a>]) {
        syntax::assigned_in(self.arena, block).iter().for_each(|key| self.forget_variable(key));
    }

    pub(super) fn forget_variable(&mut self, key: &'a str) {
        let variable = self.variables.iter_mut().rfind(|variable| variable.key == key);
        self.reassigned.push((key, variable.as_ref().map_or(usize::MAX, |variable| variable.depth)));
        let Some(variable) = variable else { return };
        variable.origin = None;
        variable.depth = variable.depth.min(self.depth);
        variable.value = match variable.value.take() {
            Some(Value::Number(_)) => Some(Value::Number(Number::Atom(key))),
            Some(Value::Text(Word::One(Piece::Parameter(name, _)))) => {
                Some(Value::Text(Word::parameter(name, Content::Any)))
            }
            Some(Value::List([])) => Some(Value::Lines(Lines::of_array(key, Item::Text))),
            Some(value @ (Value::Truth(_) | Value::Lines(_))) => Some(value),
            _ => None,
        };
    }

    /// Gives up the variables that blocks have set since `mark`, because those blocks run in a subshell.
    pub(super) fn lose_since(&mut self, mark: usize) -> Option<()> {
        for (index, (key, depth)) in self.reassigned[mark..].iter().enumerate() {
            // The next round of an enclosing loop would start from the old value.
            let is_first = || !self.reassigned[mark..mark + index].iter().any(|(earlier, _)| earlier == key);
            if self.loops > 0 && *depth < self.depth && is_first() {
                return None;
            }
            self.variables
                .iter_mut()
                .filter(|variable| variable.key == *key)
                .for_each(|variable| variable.value = None);
        }
        self.reassigned.truncate(mark);
        Some(())
    }

    /// Reads lines into a Bash array.
    pub(super) fn fill(&self, name: &str, lines: Lines<'a>) -> Option<&'a str> {
        if let Some(words) = lines.array_words(self.arena).filter(|_| !lines.is_from_file()) {
            return Some(text!(self.arena, "{name}=({words})"));
        }
        Some(fill_array(self.arena, name, lines.cleaned(self.machine)?.render(self.machine, false)?))
    }

    pub(super) fn store(&mut self, key: &'a str, value: Value<'a>) -> Option<()> {
        let was_read = self.find(key).is_some_and(|old| old.was_read);
        if let Some(old) = self.find(key) {
            // Code after a block, or earlier in a loop, was compiled for the old kind of value.
            if self.depth > 0 && old.value.as_ref().is_none_or(|old| !is_same_kind(old, &value)) {
                return None;
            }
            self.changes += 1;
            self.unbind(key);
        }
        self.bind(key, value)?;
        self.variables.last_mut()?.was_read = was_read;
        Some(())
    }

    /// `$i++` and its like, as an operand.
    pub(super) fn step(&mut self, &Step { name, operator, is_prefix }: &Step<'a>) -> Option<Number<'a>> {
        let Value::Number(Number::Known(_) | Number::Atom(_)) = self.variable(*name).filter(|_| name.key != "_")?
        else {
            return None;
        };
        self.forget_variable(name.key);
        Some(Number::Sum(self.arena.concat(&if is_prefix { [operator, name.key] } else { [name.key, operator] })))
    }
}

fn is_same_kind(old: &Value, new: &Value) -> bool {
    match (old, new) {
        (Value::Lines(old), Value::Lines(new)) => old.item == new.item,
        (Value::Text(_), Value::Text(_))
        | (Value::Number(_), Value::Number(_))
        | (Value::Truth(_), Value::Truth(_)) => true,
        _ => false,
    }
}
