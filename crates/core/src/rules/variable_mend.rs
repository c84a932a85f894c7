//! Spells an environment variable for the place where a foreign one stood.

use super::Context;
use crate::bash::{Quoting, Span, is_name};
use crate::vocabulary::environment;

/// The shortest Bash that reads the variable, for a message.
pub(super) fn shown(cx: &Context, name: &str) -> String {
    match environment::bash_name(name, cx.profile.platform) {
        name if is_name(name) => ["$", name].concat(),
        name => ["$(printenv '", name, "')"].concat(),
    }
}

/// Bash that can replace the bytes of `span`, where it is certain which variable is meant.
pub(super) fn replacement(cx: &Context, name: &str, span: &Span, quoting: Quoting) -> Option<String> {
    let is_certain =
        environment::is_well_known(name) || cx.defines_variable(name) || !name.contains(|c: char| c.is_lowercase());
    let name = if cx.defines_variable(name) { name } else { environment::bash_name(name, cx.profile.platform) };
    if !is_certain || !is_name(name) {
        return None;
    }
    let touches_name = cx.source[span.end..].starts_with(|c: char| c.is_ascii_alphanumeric() || c == '_');
    let expansion = match (cx.destroys_files(), touches_name && quoting != Quoting::Bare) {
        // An empty value would move the path to the root or to the working folder.
        (true, _) => ["${", name, ":?}"].concat(),
        (false, true) => ["${", name, "}"].concat(),
        (false, false) => ["$", name].concat(),
    };
    quoted(cx, &expansion, span, quoting)
}

/// Keeps an expansion one word. After a backslash in double quotes it would be escaped, so there is no mend.
pub(super) fn quoted(cx: &Context, expansion: &str, span: &Span, quoting: Quoting) -> Option<String> {
    let text = if quoting == Quoting::Bare { ["\"", expansion, "\""].concat() } else { expansion.to_owned() };
    (!cx.source[..span.start].ends_with('\\')).then_some(text)
}
