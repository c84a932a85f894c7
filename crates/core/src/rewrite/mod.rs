//! PowerShell and CMD to Bash.

use crate::bash::Script;
use crate::check::Finding;
use crate::machine::Profile;

/// The whole command in Bash, when every part of it has a certain translation.
pub fn rewrite(_script: &Script, _findings: &[Finding], _profile: &Profile) -> Option<String> {
    None
}
