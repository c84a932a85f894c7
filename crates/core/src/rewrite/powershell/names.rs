//! The names of variables.

use crate::arena::Arena;
use crate::search::{self, NAME};
use crate::vocabulary::strip_prefix_ignoring_case;

/// The names of the variables in a source, also inside strings, without scopes.
pub fn in_source<'a>(arena: &'a Arena, source: &'a str) -> &'a [&'a str] {
    let length = |text: &str| NAME.run(text.as_bytes());
    let name_after = |dollar: usize| {
        let rest = source[dollar + 1..].trim_start_matches('{');
        let rest = rest[length(rest)..].strip_prefix(':').filter(|scoped| length(scoped) > 0).unwrap_or(rest);
        &rest[..length(rest)]
    };
    arena.collect(search::find_all(b'$', source.as_bytes()).map(name_after))
}

/// The name after `env:`.
pub fn in_environment(name: &str) -> Option<&str> {
    strip_prefix_ignoring_case(name, "env:")
}

/// The key under which a variable is kept: PowerShell's names ignore case, and these scripts have one scope.
pub fn key<'a>(arena: &'a Arena, name: &'a str) -> &'a str {
    match arena.lower(name) {
        "psitem" => "_",
        name if name.len() == 1 || name.bytes().all(|byte| byte.is_ascii_alphanumeric()) => name,
        name => match name.split_once(':') {
            Some(("script" | "global", bare)) if !bare.contains(':') => key(arena, bare),
            Some(_) => name,
            // niu misreads a name with an underscore in the head of a `for` loop.
            None => arena.replace(name, b'_', ""),
        },
    }
}

/// Whether two different names would get the same key.
pub fn clash<'a>(arena: &'a Arena, names: &[&'a str]) -> bool {
    if !names.iter().any(|name| name.len() > 1 && name.as_bytes().contains(&b'_')) {
        return false;
    }
    let mut spellings: Vec<_> = names.iter().map(|name| arena.lower(name)).collect();
    spellings.sort_unstable();
    spellings.dedup();
    let mut keys: Vec<_> = spellings.iter().map(|name| key(arena, name)).filter(|key| *key != "_").collect();
    keys.sort_unstable();
    keys.windows(2).any(|pair| pair[0] == pair[1])
}

/// Whether a key is that of a variable which PowerShell sets or reads by itself.
#[rustfmt::skip]
pub fn is_reserved(key: &str) -> bool {
    let is_short_one = matches!(key,
        "_" | "args" | "error" | "event" | "false" | "foreach" | "home" | "host" | "input" | "matches" | "null" | "ofs"
        | "pid" | "profile" | "pwd" | "sender" | "shellid" | "switch" | "this" | "true");
    let is_long_one = matches!(key,
        "consolefilename" | "enabledexperimentalfeatures" | "errorview" | "eventargs" | "eventsubscriber"
        | "formatenumerationlimit" | "iscoreclr" | "maximumhistorycount" | "nestedpromptlevel" | "psdebugcontext"
        | "psemailserver" | "pssenderinfo" | "stacktrace" | "transcript");
    is_short_one
        || is_long_one
        || key.ends_with("preference")
        || key.starts_with("psnative")
        || key.starts_with("pssession")
        || (key.starts_with("log") && key.ends_with("event"))
        || crate::vocabulary::powershell::is_automatic_variable(key)
}
