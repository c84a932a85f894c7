//! The words of other shells and their Bash spellings, shared by rules, rewrites, hints and the manual.

pub mod cmd;
pub mod environment;
pub mod powershell;
pub mod programs;

/// A foreign form and the Bash for it. Capitals stand for what the caller fills in.
#[derive(Debug, Clone, Copy)]
pub struct Spelling {
    pub foreign: &'static str,
    pub bash: &'static str,
}

const fn spelling(foreign: &'static str, bash: &'static str) -> Spelling {
    Spelling { foreign, bash }
}

/// `eq_ignore_ascii_case`, but quicker where the case is the same, as it mostly is.
pub fn same_ignoring_case(one: &str, other: &str) -> bool {
    one.len() == other.len() && one.bytes().zip(other.bytes()).all(|(a, b)| a == b || a.eq_ignore_ascii_case(&b))
}

/// The list's own spelling of `word`, in whatever case it was written.
pub fn find_ignoring_case(list: &[&'static str], word: &str) -> Option<&'static str> {
    list.iter().copied().find(|entry| same_ignoring_case(entry, word))
}

pub fn contains_ignoring_case(list: &[&'static str], word: &str) -> bool {
    find_ignoring_case(list, word).is_some()
}

/// What follows `prefix`, if `text` starts with it in any case.
pub fn strip_prefix_ignoring_case<'a>(text: &'a str, prefix: &str) -> Option<&'a str> {
    text.split_at_checked(prefix.len()).filter(|(start, _)| same_ignoring_case(start, prefix)).map(|(_, rest)| rest)
}
