//! Statements that only steer PowerShell, and that mostly leave no trace in Bash.

use poshtree::v2::{Node, NodeKind};

use super::arguments::bare;
use super::{Translator, syntax};

impl Translator<'_> {
    /// The Bash for setting a preference variable. `None` if this is no such variable.
    pub(super) fn preference(&mut self, key: &str, source: &Node) -> Option<Option<String>> {
        Some(match key {
            "null" => self.pipeline(source).and_then(|value| self.discard(value)?.render(self.machine, false)),
            "progresspreference" => self.constant(source).map(|_| String::new()),
            "erroractionpreference" => self.constant(source).filter(|_| self.depth == 0).and_then(|action| {
                let action = action.to_ascii_lowercase();
                (self.errors.stop, self.errors.quiet) = (action == "stop", action == "silentlycontinue");
                self.errors.unchecked = false;
                (self.errors.stop || self.errors.quiet || action == "continue").then(String::new)
            }),
            _ => return None,
        })
    }
}

/// Whether a statement only switches the console to UTF-8, which it always is under Niubash.
pub fn sets_utf8(node: &Node) -> bool {
    match &node.kind {
        NodeKind::Assignment { target, op, value } if op == "=" => match &target.kind {
            NodeKind::Index { target, index } => {
                syntax::is_variable(target, "PSDefaultParameterValues")
                    && ends_with(index, ":encoding")
                    && ends_with(value, "utf8")
            }
            _ => is_console_encoding(target) && is_utf8(value),
        },
        NodeKind::Try { body, finally_block: None, .. } => syntax::statements(body).iter().all(sets_utf8),
        // `chcp 65001 > $null` or `chcp 65001 | Out-Null`.
        NodeKind::Command { elements, .. } => {
            matches!(&elements[..], [name, page, arrow, null] if is_chcp(name, page) && bare(arrow) == Some(">") && syntax::is_variable(null, "null"))
        }
        NodeKind::Pipeline(stages) => match &stages[..] {
            [first, second] => {
                matches!((words(first), words(second)), ([name, page], [sink]) if is_chcp(name, page) && ends_with(sink, "out-null"))
            }
            _ => false,
        },
        _ => false,
    }
}

fn words(node: &Node) -> &[Node] {
    if let NodeKind::Command { elements, .. } = &node.kind { elements } else { &[] }
}

fn is_chcp(name: &Node, page: &Node) -> bool {
    bare(page) == Some("65001") && bare(name).is_some_and(|name| name.eq_ignore_ascii_case("chcp"))
}

/// Whether a word or a string ends in this lower-case text.
fn ends_with(node: &Node, end: &str) -> bool {
    let (NodeKind::BareWord(text) | NodeKind::StringLiteral { value: text, .. }) = &node.kind else { return false };
    text.trim_end_matches(['\'', '"']).to_ascii_lowercase().ends_with(end)
}

fn is_console_encoding(node: &Node) -> bool {
    let NodeKind::MemberAccess { target, member, is_static: true } = &node.kind else {
        return syntax::is_variable(node, "OutputEncoding");
    };
    matches!(syntax::static_name(target, member).as_deref(), Some("console::outputencoding" | "console::inputencoding"))
}

/// Whether an expression is the UTF-8 encoding.
pub fn is_utf8(node: &Node) -> bool {
    const NAMES: [&str; 3] = ["text.encoding::utf8", "text.utf8encoding::utf8", "text.utf8encoding::new"];
    let node = syntax::unwrapped(node);
    match &node.kind {
        _ if is_console_encoding(node) => true,
        NodeKind::Assignment { .. } => sets_utf8(node),
        NodeKind::MemberAccess { target, member, .. } | NodeKind::InvokeMember { target, member, .. } => {
            syntax::static_name(target, member).is_some_and(|name| NAMES.contains(&name.as_str()))
        }
        _ => {
            matches!(words(node), [name, rest @ ..] if ends_with(name, "new-object") && rest.iter().any(|word| ends_with(word, "text.utf8encoding")))
        }
    }
}
