//! Picks the rules that a script gives cause to run.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use super::RULES;
use crate::bash::{Invocation, Script, Signs, Syntax};

/// What a script must have for a rule to find anything in it. Any one of them is enough.
pub struct Triggers {
    /// In a word, outside single quotes.
    pub signs: Signs,
    /// In a program's word.
    pub program_signs: Signs,
    /// Programs' names.
    pub names: fn() -> Vec<&'static str>,
    pub broken_syntax: bool,
    /// For a rule that depends on the machine, and that is quick to tell so itself.
    pub always: bool,
}

impl Triggers {
    pub const NONE: Self =
        Self { signs: Signs::NONE, program_signs: Signs::NONE, names: Vec::new, broken_syntax: false, always: false };
}

/// Places in [`RULES`], as bits.
#[derive(Clone, Copy)]
pub struct RuleSet(u32);

static BY_NAME: LazyLock<FxHashMap<&'static str, u32>> = LazyLock::new(|| {
    let mut sets = FxHashMap::default();
    for (index, rule) in RULES.iter().enumerate() {
        (rule.triggers.names)().into_iter().for_each(|name| *sets.entry(name).or_default() |= 1 << index);
    }
    sets
});

impl RuleSet {
    pub const ALL: Self = Self((1 << RULES.len()) - 1);

    pub fn triggered_by(script: &Script, calls: &[Invocation]) -> Self {
        let (mut set, mut program_signs) = (0, Signs::NONE);
        for call in calls {
            set |= BY_NAME.get(call.name).unwrap_or(&0);
            program_signs |= call.signs;
        }
        for (index, rule) in RULES.iter().enumerate() {
            let triggers = &rule.triggers;
            let is_met = triggers.always
                | triggers.signs.meet(script.signs)
                | triggers.program_signs.meet(program_signs)
                | (triggers.broken_syntax & (script.syntax == Syntax::Broken));
            set |= u32::from(is_met) << index;
        }
        Self(set)
    }
}

impl Iterator for RuleSet {
    type Item = usize;

    fn next(&mut self) -> Option<usize> {
        let index = (self.0 != 0).then(|| self.0.trailing_zeros() as usize)?;
        self.0 &= self.0 - 1;
        Some(index)
    }
}
