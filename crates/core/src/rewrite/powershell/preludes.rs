//! Statements that only steer PowerShell, and that mostly leave no trace in Bash.

use super::Translator;
use super::tree::{Assignment, Command, Node, Operand};

impl<'a> Translator<'a> {
    /// The Bash for setting a preference variable. `None` if this is no such variable.
    pub(super) fn preference(&mut self, key: &str, source: Node<'a>) -> Option<Option<&'a str>> {
        Some(match key {
            "null" => self.pipeline(source).and_then(|value| self.discard(value)?.render(self.machine, false)),
            "progresspreference" => self.constant(source).map(|_| ""),
            "erroractionpreference" => self.constant(source).filter(|_| self.depth == 0).and_then(|action| {
                let action = self.arena.lower(action);
                (self.errors.stop, self.errors.quiet) = (action == "stop", action == "silentlycontinue");
                self.errors.unchecked = false;
                (self.errors.stop || self.errors.quiet || action == "continue").then_some("")
            }),
            _ => return None,
        })
    }
}

/// Whether a statement only switches the console to UTF-8, which it always is under Niubash.
pub fn sets_utf8(node: Node) -> bool {
    match node {
        Node::Assignment(Assignment { target: Node::Index([table, key]), operator: None, value }) => {
            table.is_variable("PSDefaultParameterValues") && ends_with(*key, ":encoding") && ends_with(*value, "utf8")
        }
        Node::Assignment(Assignment { target, operator: None, value }) => {
            is_console_encoding(*target) && is_utf8(*value)
        }
        Node::Try(body) => body.iter().all(|node| sets_utf8(*node)),
        // `chcp 65001 > $null` or `chcp 65001 | Out-Null`.
        Node::Command(Command { operands, redirects: [redirect], .. }) => {
            is_chcp(operands) && redirect.operator == ">" && redirect.is_discarding()
        }
        Node::Pipeline([first, second]) => {
            is_chcp(words(*first)) && matches!(words(*second), [name] if is(name, "Out-Null"))
        }
        _ => false,
    }
}

fn words<'a>(node: Node<'a>) -> &'a [Operand<'a>] {
    if let Node::Command(Command { operands, redirects: [], .. }) = node { operands } else { &[] }
}

fn is(word: &Operand, text: &str) -> bool {
    word.written.eq_ignore_ascii_case(text)
}

fn is_chcp(words: &[Operand]) -> bool {
    matches!(words, [name, page] if is(name, "chcp") && is(page, "65001"))
}

/// Whether a word or a string ends in this text, in any case.
fn ends_with(node: Node, end: &str) -> bool {
    let (Node::Bare(text) | Node::String(text)) = node else { return false };
    let text = text.trim_end_matches(['\'', '"']).as_bytes();
    text[text.len().saturating_sub(end.len())..].eq_ignore_ascii_case(end.as_bytes())
}

fn is_console_encoding(node: Node) -> bool {
    matches!(node, Node::Static("console::outputencoding" | "console::inputencoding"))
        || node.is_variable("OutputEncoding")
}

/// Whether an expression is the UTF-8 encoding.
pub fn is_utf8(node: Node) -> bool {
    match node.unwrapped() {
        Node::Static("text.encoding::utf8" | "text.utf8encoding::utf8") => true,
        Node::Call(Node::Static("text.utf8encoding::new"), _) => true,
        node @ Node::Assignment(_) => sets_utf8(node),
        node if let [name, rest @ ..] = words(node) => {
            is(name, "New-Object")
                && rest.iter().flat_map(|word| word.nodes).any(|it| ends_with(*it, "text.utf8encoding"))
        }
        node => is_console_encoding(node),
    }
}
