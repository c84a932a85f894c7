//! Picks the rules that a script gives cause to run.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use super::{RULES, Rule};
use crate::bash::{Invocation, Script, Signs, Syntax};

/// What a script must have for a rule to find anything in it. Any one of them is enough.
pub struct Triggers {
    /// In a word, outside single quotes. Digits and `-./_` are not looked for there.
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

/// The rules that each thing triggers.
struct Index {
    by_sign: [u32; 64],
    by_program_sign: [u32; 64],
    by_name: FxHashMap<&'static str, u32>,
    by_broken_syntax: u32,
    always: u32,
}

static INDEX: LazyLock<Index> = LazyLock::new(|| {
    let by_name = FxHashMap::default();
    let mut index = Index { by_sign: [0; 64], by_program_sign: [0; 64], by_name, by_broken_syntax: 0, always: 0 };
    for (place, Rule { triggers, .. }) in RULES.iter().enumerate() {
        triggers.signs.places().for_each(|sign| index.by_sign[sign] |= 1 << place);
        triggers.program_signs.places().for_each(|sign| index.by_program_sign[sign] |= 1 << place);
        (triggers.names)().into_iter().for_each(|name| *index.by_name.entry(name).or_default() |= 1 << place);
        index.by_broken_syntax |= u32::from(triggers.broken_syntax) << place;
        index.always |= u32::from(triggers.always) << place;
    }
    index
});

impl RuleSet {
    pub const ALL: Self = Self((1 << RULES.len()) - 1);

    pub fn triggered_by(script: &Script, calls: &[Invocation]) -> Self {
        let (index, mut program_signs) = (&*INDEX, Signs::NONE);
        let mut set = index.always | if script.syntax == Syntax::Broken { index.by_broken_syntax } else { 0 };
        for call in calls {
            set |= index.by_name.get(call.name).unwrap_or(&0);
            program_signs |= call.signs;
        }
        script.signs.places().for_each(|sign| set |= index.by_sign[sign]);
        program_signs.places().for_each(|sign| set |= index.by_program_sign[sign]);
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
