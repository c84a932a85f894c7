//! Questions about poshtree's nodes.

use poshtree::v2::{Node, NodeKind};

use super::lexemes;

/// The statements of a script or of `{ … }`.
pub fn statements(node: &Node) -> &[Node] {
    match &node.kind {
        NodeKind::Script(statements) => statements,
        NodeKind::ScriptBlockExpression(script) | NodeKind::SubExpression(script) => statements(script),
        _ => std::slice::from_ref(node),
    }
}

/// The node inside any parentheses.
pub fn unwrapped(node: &Node) -> &Node {
    match &node.kind {
        NodeKind::Paren(inner) => unwrapped(inner),
        _ => node,
    }
}

/// The variable in `[int]$n`, or else the node itself.
pub fn uncast(node: &Node) -> &Node {
    if let NodeKind::Cast { operand, .. } = &node.kind { operand } else { node }
}

/// Whether `$_` has this lower-case member read anywhere in a node, also in a string.
pub fn reads_member(node: &Node, name: &str) -> bool {
    let mut reads = false;
    node.walk(&mut |node: &Node| {
        reads |= matches!(&node.kind, NodeKind::MemberAccess { member: text, .. } | NodeKind::StringLiteral { value: text, .. }
            if text.to_ascii_lowercase().contains(name));
    });
    reads
}

/// The items of `a, b, c`, which the parser nests to the right. Any other node is a list of one.
pub fn list_items(mut node: &Node) -> Vec<&Node> {
    let mut items = Vec::new();
    while let NodeKind::ArrayLiteral(pair) = &node.kind
        && let [first, rest] = &pair[..]
    {
        items.push(first);
        node = rest;
    }
    items.push(node);
    items
}

/// A variable's name as written, without `$` and braces.
pub fn variable_name(node: &Node) -> Option<&str> {
    let NodeKind::Variable(raw) = &node.kind else { return None };
    let name = raw.strip_prefix('$')?;
    Some(name.strip_prefix('{').and_then(|name| name.strip_suffix('}')).unwrap_or(name))
}

/// The names of the variables in a source, also inside strings, without scopes.
pub fn variable_names(source: &str) -> Vec<&str> {
    let name_after = |dollar: usize| {
        let mut rest = source[dollar + 1..].trim_start_matches('{');
        if let Some(scoped) = rest[lexemes::name(rest.as_bytes())..].strip_prefix(':')
            && lexemes::name(scoped.as_bytes()) > 0
        {
            rest = scoped;
        }
        &rest[..lexemes::name(rest.as_bytes())]
    };
    source.bytes().enumerate().filter(|(_, byte)| *byte == b'$').map(|(dollar, _)| name_after(dollar)).collect()
}

pub fn is_variable(node: &Node, name: &str) -> bool {
    variable_name(node).is_some_and(|written| written.eq_ignore_ascii_case(name))
}

/// The name after `env:`.
pub fn environment_name(name: &str) -> Option<&str> {
    crate::vocabulary::strip_prefix_ignoring_case(name, "env:")
}

/// The key under which a variable is kept: PowerShell's names ignore case, and these scripts have one scope.
pub fn key(name: &str) -> String {
    let name = name.to_ascii_lowercase();
    match name.as_str() {
        "psitem" => "_".to_owned(),
        _ if name.len() == 1 || name.bytes().all(|byte| byte.is_ascii_alphanumeric()) => name,
        _ => match name.split_once(':') {
            Some(("script" | "global", bare)) if !bare.contains(':') => key(bare),
            Some(_) => name,
            // niu misreads a name with an underscore in the head of a `for` loop.
            None => name.replace('_', ""),
        },
    }
}

/// Whether two different names would get the same key.
pub fn has_clash(names: &[&str]) -> bool {
    let mut with_underscore = names.iter().filter(|name| name.len() > 1 && name.contains('_')).take(64);
    with_underscore.any(|name| names.iter().any(|other| !other.eq_ignore_ascii_case(name) && key(other) == key(name)))
}

/// For `$i++` or `--$i`: the variable, the operator, and whether it comes first.
pub fn step(node: &Node) -> Option<(&str, &str, bool)> {
    let (NodeKind::Unary { op, operand } | NodeKind::PostfixUnary { op, operand }) = &node.kind else { return None };
    let is_prefix = matches!(node.kind, NodeKind::Unary { .. });
    matches!(op.as_str(), "++" | "--").then_some((variable_name(operand)?, op, is_prefix))
}

/// The keys of the variables that are set anywhere in a node.
pub fn assigned_in(node: &Node) -> Vec<String> {
    let mut keys = Vec::new();
    node.walk(&mut |node: &Node| {
        let name = match &node.kind {
            NodeKind::Assignment { target, .. } | NodeKind::ForEach { variable: target, .. } => {
                variable_name(uncast(target))
            }
            _ => step(node).map(|(name, ..)| name),
        };
        keys.extend(name.map(key));
    });
    keys
}

/// For `$_.Name`: the member's name in lower case.
pub fn item_member(node: &Node) -> Option<String> {
    match &unwrapped(node).kind {
        NodeKind::MemberAccess { target, member, is_static: false } if is_item(target) => {
            Some(member.to_ascii_lowercase())
        }
        _ => None,
    }
}

pub fn is_item(node: &Node) -> bool {
    is_variable(node, "_") || is_variable(node, "PSItem")
}

/// For `[System.IO.File]::ReadAllText`: `io.file::readalltext`.
pub fn static_name(target: &Node, member: &str) -> Option<String> {
    let NodeKind::TypeExpression(name) = &target.kind else { return None };
    let name = format!("{name}::{member}").to_ascii_lowercase();
    Some(name.strip_prefix("system.").unwrap_or(&name).to_owned())
}

/// A comparison operator without its dash and prefixes: `-cnotlike` is `like`, negated and minding case.
pub struct Comparison {
    pub name: &'static str,
    pub negated: bool,
    pub minds_case: bool,
}

impl Comparison {
    pub fn read(operator: &str) -> Option<Self> {
        let operator = operator.strip_prefix('-')?.to_ascii_lowercase();
        let plain = |word: &str, minds_case| {
            let (word, negated) = match word {
                "ne" => ("eq", true),
                _ => word.strip_prefix("not").map_or((word, false), |word| (word, true)),
            };
            let names = ["eq", "lt", "le", "gt", "ge", "like", "match", "in", "contains"];
            names.into_iter().find(|name| *name == word).map(|name| Self { name, negated, minds_case })
        };
        plain(&operator, false)
            .or_else(|| plain(operator.strip_prefix('c')?, true))
            .or_else(|| plain(operator.strip_prefix('i')?, false))
    }
}
