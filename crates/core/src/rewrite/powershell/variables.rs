//! What each variable holds, and for how long that is known.

use poshtree::v2::Node;

use super::assignments::is_constant;
use super::conditions::Test;
use super::value::Value;
use super::{Translator, syntax};
use crate::rewrite::emit::{Content, Item, Lines, Number, Piece, Word, fill_array, is_variable_name};

/// Looking a name up takes time in proportion to this.
const MAX_VARIABLES: usize = 64;

pub struct Variable {
    key: String,
    /// In terms of the Bash variable. `None` once its value is out of reach.
    pub value: Option<Value>,
    /// The depth of the block that last set it for certain.
    depth: usize,
    /// The file lines that it holds, which can be read anew while the count of changes stays as given.
    pub origin: Option<(Lines, usize)>,
    pub was_read: bool,
}

impl Variable {
    /// Whether its readers may have been given its value itself.
    pub fn is_inlined(&self) -> bool {
        let is_known =
            |value: &Value| is_constant(value) || matches!(value, Value::Text(word) if word.values().is_some());
        self.origin.is_some() || self.value.as_ref().is_some_and(is_known)
    }
}

impl Translator<'_> {
    pub(super) fn variable(&mut self, name: &str) -> Option<Value> {
        if let Some(name) = syntax::environment_name(name) {
            let set_here = self.find(&format!("env:{}", name.to_ascii_lowercase())).and_then(|it| it.value.clone());
            return set_here
                .or_else(|| Some(Value::Text(Word::parameter(self.machine.inherited(name)?, Content::Environment))));
        }
        let key = syntax::key(name);
        let (changes, in_loop) = (self.changes, self.loops > 0);
        if let Some(variable) = self.variables.iter_mut().rfind(|variable| variable.key == key) {
            variable.was_read = true;
            return match &variable.origin {
                Some((lines, then)) if *then == changes && !in_loop => Some(Value::Lines(lines.clone())),
                _ => variable.value.clone(),
            };
        }
        match key.as_str() {
            "null" => Some(Value::Null),
            "true" | "false" => Some(Value::Truth(Test::Known(key == "true"))),
            "pwd" => Some(self.location()),
            "home" => Some(Value::Text(Word::parameter("HOME", Content::Environment))),
            "lastexitcode" => self.errors.exit_code.map(|name| Value::Number(Number::Atom(name.to_owned()))),
            _ => None,
        }
    }

    pub(super) fn find(&self, key: &str) -> Option<&Variable> {
        self.variables.iter().rfind(|variable| variable.key == key)
    }

    /// Makes a variable known until `unbind`, hiding any other of its name.
    pub(super) fn bind(&mut self, key: &str, value: Value) -> Option<()> {
        let variable =
            Variable { key: key.to_owned(), value: Some(value), depth: self.depth, origin: None, was_read: false };
        self.variables.push(variable);
        (self.variables.len() <= MAX_VARIABLES).then_some(())
    }

    pub(super) fn unbind(&mut self, key: &str) {
        if let Some(index) = self.variables.iter().rposition(|variable| variable.key == key) {
            self.variables.remove(index);
        }
    }

    /// A name for a Bash variable of our own, free until the top-level statement ends.
    pub(super) fn helper(&mut self, wish: &str) -> Option<String> {
        let mut names =
            (1..MAX_VARIABLES).map(|count| if count == 1 { wish.to_owned() } else { format!("{wish}{count}") });
        let is_free = |name: &String| !self.helpers.contains(name) && self.find(name).is_none() && !self.mentions(name);
        let name = names.find(is_free)?;
        self.helpers.push(name.clone());
        Some(name)
    }

    /// A Bash variable or array element that holds this word, so that `${…}` can work on it.
    pub(super) fn held(&mut self, word: Word) -> Option<String> {
        match &word.pieces[..] {
            [Piece::Parameter(code, _)]
                if is_variable_name(code.split_once('[').map_or(code, |(name, _)| name))
                    && !code.contains(['*', ',', '%', '#', '/', ':', '^']) =>
            {
                return Some(code.clone());
            }
            _ if word.runs_command() => return None,
            _ => {}
        }
        let name = self.helper("text")?;
        self.hoisted.push(format!("{name}={word}"));
        Some(name)
    }

    /// Forgets the contents of the variables that a block sets, which may run any number of times.
    pub(super) fn forget(&mut self, block: &Node) {
        syntax::assigned_in(block).into_iter().for_each(|key| self.forget_variable(key));
    }

    pub(super) fn forget_variable(&mut self, key: String) {
        let variable = self.variables.iter_mut().rfind(|variable| variable.key == key);
        self.reassigned.push((key.clone(), variable.as_ref().map_or(usize::MAX, |variable| variable.depth)));
        let Some(variable) = variable else { return };
        variable.origin = None;
        variable.depth = variable.depth.min(self.depth);
        variable.value = match variable.value.take() {
            Some(Value::Number(_)) => Some(Value::Number(Number::Atom(key))),
            Some(Value::Text(Word { pieces })) => match &pieces[..] {
                [Piece::Parameter(name, _)] => Some(Value::Text(Word::parameter(name, Content::Any))),
                _ => None,
            },
            Some(Value::List(items)) if items.is_empty() => Some(Value::Lines(Lines::of_array(&key, Item::Text))),
            Some(value @ (Value::Truth(_) | Value::Lines(_))) => Some(value),
            _ => None,
        };
    }

    /// Gives up the variables that blocks have set since `mark`, because those blocks run in a subshell.
    pub(super) fn lose_since(&mut self, mark: usize) -> Option<()> {
        let mut lost: Vec<String> = Vec::new();
        for (key, depth) in self.reassigned.split_off(mark) {
            if lost.contains(&key) {
                continue;
            }
            // The next round of an enclosing loop would start from the old value.
            if self.loops > 0 && depth < self.depth {
                return None;
            }
            self.variables.iter_mut().filter(|variable| variable.key == key).for_each(|variable| variable.value = None);
            lost.push(key);
        }
        Some(())
    }

    /// Reads lines into a Bash array.
    pub(super) fn fill(&self, name: &str, lines: Lines) -> Option<String> {
        if let Some(words) = lines.array_words().filter(|_| !lines.is_from_file()) {
            return Some(format!("{name}=({words})"));
        }
        Some(fill_array(name, &lines.cleaned(self.machine)?.render(self.machine, false)?))
    }

    pub(super) fn store(&mut self, key: &str, value: Value) -> Option<()> {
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
    pub(super) fn step(&mut self, node: &Node) -> Option<Number> {
        let (name, operator, is_prefix) = syntax::step(node)?;
        let key = syntax::key(name);
        let Value::Number(Number::Known(_) | Number::Atom(_)) = self.variable(name).filter(|_| key != "_")? else {
            return None;
        };
        self.forget(node);
        Some(Number::Sum(if is_prefix { format!("{operator}{key}") } else { format!("{key}{operator}") }))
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
