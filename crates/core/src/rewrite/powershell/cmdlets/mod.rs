//! Calls a cmdlet's translation, and reads its arguments for it.

mod children;
mod content;
mod files;
mod filters;
mod objects;
mod search;
mod system;
mod table;
mod web;

pub use content::Writing;
pub use search::Search;
pub use table::{CMDLETS, Cmdlet, Meaning, meaning};

use super::Translator;
use super::arguments::Arguments;
use super::tree::Operand;
use super::value::Value;
use crate::arena::text;
use crate::rewrite::emit::{Number, Purpose, Target, Word, hush};
use crate::search::Marks;

impl<'a> Translator<'a> {
    pub(in crate::rewrite::powershell) fn cmdlet(
        &mut self,
        cmdlet: &Cmdlet,
        operands: &'a [Operand<'a>],
        input: Option<Value<'a>>,
        is_quiet: bool,
    ) -> Option<Value<'a>> {
        let mut arguments = Arguments::new(self.arena, input);
        arguments.bind(self.arena, cmdlet.parameters, operands)?;
        let action = self.choice(&mut arguments, "ErrorAction")?;
        let (stops, was_unchecked) = (self.errors.stop, self.errors.unchecked);
        let carries_on = matches!(action, Some("silentlycontinue" | "ignore" | "0"));
        arguments.quiet = is_quiet || carries_on || (action.is_none() && self.errors.quiet);
        // A stop for this one cmdlet is only free when nothing comes after it.
        let is_final = || self.is_last && self.depth == 0 && !self.source.contains(['|', '&', ',']);
        if action.is_some() && !carries_on && !(action == Some("stop") && (stops || is_final())) {
            return None;
        }
        let value = (cmdlet.translate)(self, &mut arguments).filter(|_| arguments.is_spent())?;
        if carries_on {
            self.errors.unchecked = was_unchecked;
        }
        Some(value)
    }

    /// An argument that may be absent, which is `Some(None)`.
    fn optional(&mut self, arguments: &mut Arguments<'a>, name: &str) -> Option<Option<Value<'a>>> {
        arguments.take(name).map_or(Some(None), |operand| self.operand(operand).map(Some))
    }

    fn required(&mut self, arguments: &mut Arguments<'a>, name: &str) -> Option<Value<'a>> {
        self.optional(arguments, name)?
    }

    /// An argument's known texts: none if it is absent.
    fn texts(&mut self, arguments: &mut Arguments<'a>, name: &str) -> Option<&'a [&'a str]> {
        let Some(value) = self.optional(arguments, name)? else { return Some(&[]) };
        self.arena.all(value.items().iter().map(|item| self.known_text(*item))).filter(|texts| !texts.is_empty())
    }

    /// An argument that is one known word, in lower case.
    fn choice(&mut self, arguments: &mut Arguments<'a>, name: &str) -> Option<Option<&'a str>> {
        let Some(value) = self.optional(arguments, name)? else { return Some(None) };
        Some(Some(self.arena.lower(self.known_text(value)?)))
    }

    fn amount(&mut self, arguments: &mut Arguments<'a>, name: &str) -> Option<Option<Number<'a>>> {
        let Some(value) = self.optional(arguments, name)? else { return Some(None) };
        self.number(value).filter(|number| number.known().is_none_or(|known| known >= 0)).map(Some)
    }

    /// `-Encoding`, which may only be the one that Bash has.
    fn utf8(&mut self, arguments: &mut Arguments<'a>) -> Option<()> {
        matches!(self.choice(arguments, "Encoding")?, None | Some("utf8" | "utf-8" | "utf8nobom")).then_some(())
    }

    /// `-Path` or `-LiteralPath`. Either may fail, which `$ErrorActionPreference` has to know.
    fn targets(&mut self, arguments: &mut Arguments<'a>, purpose: Purpose) -> Option<&'a [Target<'a>]> {
        let is_literal = arguments.has("LiteralPath");
        let paths = self.required(arguments, if is_literal { "LiteralPath" } else { "Path" })?;
        if purpose == Purpose::Change {
            self.act()?;
        }
        self.errors.unchecked = true;
        self.arena.all(Some(paths.items()).filter(|paths| !paths.is_empty())?.iter().map(|path| match is_literal {
            true => self.machine.path(self.scalar(*path)?, purpose).map(Target::Exact),
            false => self.target(*path, purpose),
        }))
    }

    fn target(&self, path: Value<'a>, purpose: Purpose) -> Option<Target<'a>> {
        static OTHER_WILDCARDS: Marks = Marks::of("[]`");
        self.machine.target(self.scalar(path)?, purpose, &OTHER_WILDCARDS)
    }

    /// The paths, unless one has wildcards.
    fn exact(&self, targets: &[Target<'a>]) -> Option<&'a [Word<'a>]> {
        self.arena.all(targets.iter().map(Target::exact))
    }

    /// One path without wildcards, from `-Path` or `-LiteralPath`.
    fn one_path(&mut self, arguments: &mut Arguments<'a>, purpose: Purpose) -> Option<Word<'a>> {
        if let [target] = self.targets(arguments, purpose)? { target.exact() } else { None }
    }

    pub(in crate::rewrite::powershell) fn exact_path(&self, path: Value<'a>, purpose: Purpose) -> Option<Word<'a>> {
        self.target(path, purpose)?.exact()
    }

    /// A command with its errors hidden if they are to be.
    fn hushed(&self, command: &'a str, arguments: &Arguments) -> &'a str {
        text!(self.arena, "{command}{}", hush(arguments.quiet))
    }
}
