//! Sentences that depend on the settings and the state of the machine.

use super::{Situation, join, when};
use crate::check::{Dialect, Level};
use crate::machine::{Confinement, locate};
use crate::rules::{RULES, Rule};

const UNCONFINED: &str = "Shell commands here run outside dsh's file sandbox, with the user's full rights \
    (danger-full-access), whatever file policy is stated elsewhere. Nothing stops a write, so keep to that policy \
    yourself, and do not set `sandbox_permissions` on them.";

const CANNOT_RUN_CONFINED: &str = "Niubash failed a trial run inside dsh's sandbox on this machine. If a command \
    cannot start, follow its error message and tell the user.";

impl Situation<'_> {
    /// What the model must know even when the user wants no teaching. Empty in the usual case.
    pub(super) fn notices(&self) -> String {
        let missing = format!(
            "Niubash was not found, so every command fails until it is installed; no restart is needed then. {}",
            locate::how_to_install(self.profile.platform)
        );
        let fails_confined = self.sandbox && matches!(self.profile.confinement, Confinement::Fails(_));
        join(
            &[
                when(!self.niu_found, &missing),
                when(!self.sandbox, UNCONFINED),
                when(fails_confined, CANNOT_RUN_CONFINED),
            ],
            " ",
        )
    }

    /// What the checker does under these settings, and no more than that.
    pub(super) fn refusals(&self) -> String {
        let (handoffs, dialects) = (self.refused(true), self.refused(false));
        let subject = match (handoffs != Refused::Never, dialects != Refused::Never) {
            (true, true) => "A command that starts another shell or holds PowerShell or CMD syntax",
            (true, false) => "A command that starts another shell",
            (false, true) => "A command that holds PowerShell or CMD syntax",
            (false, false) => return String::new(),
        };
        let verb = if [handoffs, dialects].contains(&Refused::InPart) { "may be" } else { "is" };
        format!("{subject} {verb} refused before any of it runs; the refusal gives the Bash to send instead.")
    }

    /// How far the rules on hand-offs, or all the others, still refuse.
    pub(super) fn refused(&self, handoffs: bool) -> Refused {
        let rules = || RULES.iter().filter(|rule| (rule.dialect == Dialect::Handoff) == handoffs);
        let refuses = |rule: &&Rule| self.settings.level_of(rule) == Level::Refuse;
        if !rules().any(refuses) {
            Refused::Never
        } else if rules().filter(|rule| rule.level == Level::Refuse).all(refuses) {
            Refused::Always
        } else {
            Refused::InPart
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Refused {
    Always,
    InPart,
    Never,
}
