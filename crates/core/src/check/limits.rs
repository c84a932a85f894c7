//! Refusals that no setting turns off, because the command cannot be checked or run.

use super::{Dialect, Finding, Level, Report};
use crate::arena::{Arena, text};
use crate::bash::{MAX_DEPTH, Span};
use crate::search;

pub const MAX_COMMAND_BYTES: usize = 1 << 20;

/// The names that these refusals have in place of a rule's.
pub(super) const NAMES: [&str; 4] = [TOO_LONG, NUL_BYTE, TOO_DEEP, INTERNAL_FAULT];
const TOO_LONG: &str = "too-long";
const NUL_BYTE: &str = "nul-byte";
const TOO_DEEP: &str = "too-deep";
const INTERNAL_FAULT: &str = "internal-fault";

fn refusal<'a>(rule: &'static str, span: Span, message: &'a str) -> Finding<&'a str> {
    Finding { rule, level: Level::Refuse, dialect: Dialect::Slip, message, span, mends: Vec::new(), encloses: false }
}

pub(super) fn unrunnable(command: &str) -> Option<Finding<&'static str>> {
    if command.len() > MAX_COMMAND_BYTES {
        let message = "The command is over 1 MiB. Write large content to files in smaller pieces.";
        return Some(refusal(TOO_LONG, 0..0, message));
    }
    let at = search::find(0, command.as_bytes())?;
    let message = "The command holds a NUL character, which no shell can receive. Produce one with `printf '\\0'`.";
    Some(refusal(NUL_BYTE, at..at + 1, message))
}

pub(super) fn too_deep(arena: &Arena) -> Finding<&str> {
    let message = text!(arena, "The command nests more than {MAX_DEPTH} levels deep. Split it into simpler steps.");
    refusal(TOO_DEEP, 0..0, message)
}

/// The refusal for a command on which the checker itself failed.
pub fn internal_fault(arena: &Arena) -> Report<&str> {
    let message = "The checker failed on this command. Write it another way, or split it; other commands still work.";
    Report::new(arena, vec![refusal(INTERNAL_FAULT, 0..0, message)], None, Vec::new())
}
