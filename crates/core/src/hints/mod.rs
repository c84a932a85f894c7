//! One line that explains a failure, from what stderr really says.

use crate::machine::Profile;

/// What a finished command left behind.
#[derive(Debug, Clone, Copy, Default)]
pub struct Outcome<'a> {
    pub command: &'a str,
    pub stdout: &'a str,
    pub stderr: &'a str,
    /// `None` when a signal ended the command.
    pub exit_code: Option<i32>,
    /// Whether dsh's sandbox confined the command.
    pub confined: bool,
}

pub fn hint(_outcome: &Outcome, _profile: &Profile) -> Option<String> {
    None
}
