//! Functions that a script defines, compiled anew at each call.

use super::tree::{Function, Operand};
use super::value::Value;
use super::{Translator, names, syntax};
use crate::arena::text;
use crate::rewrite::emit::Item;
use crate::search;

/// Each call takes time in proportion to the function's length.
const MAX_CALLS: usize = 24;

impl<'a> Translator<'a> {
    pub(super) fn define(&mut self, function: &'a Function<'a>) -> Option<&'a str> {
        self.functions = self.arena.appended(self.functions, &[function]);
        (self.depth == 0).then_some("")
    }

    /// The function of this name, if the script has defined one.
    pub(super) fn function(&self, name: &str) -> Option<&'a Function<'a>> {
        self.functions.iter().copied().rfind(|function| function.name.eq_ignore_ascii_case(name))
    }

    pub(super) fn call_function(&mut self, function: &Function<'a>, operands: &[Operand<'a>]) -> Option<Value<'a>> {
        let values = self.parameter_values(function, operands)?;
        // A function's variables are its own, and Bash's would be the script's.
        self.calls += 1;
        let locals = syntax::assigned_in(self.arena, function.body);
        let is_shared =
            |key: &&str| self.find(key).is_some() || function.parameters.iter().any(|(name, _)| name == key);
        if locals.iter().any(is_shared)
            || search::holds(self.source, "$script:")
            || self.calls > MAX_CALLS
            || self.in_function
        {
            return None;
        }
        for ((key, _), value) in function.parameters.iter().zip(values) {
            self.bind(key, *value)?;
        }
        let outer_loop = self.innermost_loop.take();
        self.in_function = true;
        let mut lines =
            self.printing(&mut |this| Some(text!(this.arena, "{{ {}; }}", this.block(function.body, None)?)))?;
        (self.in_function, self.innermost_loop) = (false, outer_loop);
        lines.has_effects = true;
        function.parameters.iter().map(|(key, _)| key).chain(locals).for_each(|key| self.unbind(key));
        Some(Value::Lines(if self.is_last { lines.with(Item::Display) } else { lines }))
    }

    /// One value for each parameter, given all by position or all by name.
    fn parameter_values(&mut self, function: &Function<'a>, operands: &[Operand<'a>]) -> Option<&'a [Value<'a>]> {
        let arena = self.arena;
        let keys = arena.collect(operands.iter().map(|it| Some(names::key(arena, it.bare()?.strip_prefix('-')?))));
        let is_named = keys.iter().any(Option::is_some);
        (operands.len() == function.parameters.len() * (1 + usize::from(is_named))).then_some(())?;
        arena.all(function.parameters.iter().enumerate().map(|(index, (key, kind))| {
            let named = || Some(2 * keys.iter().step_by(2).position(|given| *given == Some(key))? + 1);
            let value = self.operand(&operands[if is_named { named()? } else { index }])?;
            // The value is written wherever the parameter is, so it must be quick and stay the same.
            match (*kind, value) {
                ("" | "string", Value::Text(word)) if !word.runs_command() => Some(value),
                ("" | "int", Value::Number(number)) if !number.word(arena).runs_command() => Some(value),
                _ => None,
            }
        }))
    }
}
