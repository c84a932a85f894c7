//! Questions about the tree.

use super::tree::{Block, Node, Operand, Redirect, Step, walk};
use crate::arena::Arena;
use crate::search;

impl<'a> Node<'a> {
    /// The node inside any parentheses.
    pub fn unwrapped(self) -> Self {
        if let Self::Paren(inner) = self { inner.unwrapped() } else { self }
    }

    /// The variable in `[int]$n`, or else the node itself.
    pub fn uncast(self) -> Self {
        if let Self::Cast(_, operand) = self { *operand } else { self }
    }

    pub fn bare(self) -> Option<&'a str> {
        if let Self::Bare(text) = self { Some(text) } else { None }
    }

    pub fn step(self) -> Option<&'a Step<'a>> {
        if let Self::Step(step) = self { Some(step) } else { None }
    }

    /// A variable's key.
    pub fn key(self) -> Option<&'a str> {
        if let Self::Variable(name) = self { Some(name.key) } else { None }
    }

    pub fn is_variable(self, name: &str) -> bool {
        matches!(self, Self::Variable(it) if it.written.eq_ignore_ascii_case(name))
    }

    pub fn is_item(self) -> bool {
        self.key() == Some("_")
    }

    /// The member in `$_.Name`.
    pub fn item_member(self) -> Option<&'a str> {
        match self.unwrapped() {
            Self::Member(target, member) if target.is_item() => Some(member),
            _ => None,
        }
    }

    /// Whether it is a value that does not depend on the item, and that takes no command to compute.
    pub fn is_fixed(self) -> bool {
        let mut is_fixed = true;
        walk(&[self], &mut |node| {
            is_fixed &= match node {
                Self::String(text) => {
                    !(text.starts_with('"') && (search::holds(text, "$_") || search::holds(text, "$(")))
                }
                Self::Command(_) => false,
                node => !node.is_item(),
            }
        });
        is_fixed
    }
}

impl<'a> Operand<'a> {
    pub fn words(&self) -> impl Iterator<Item = &'a [Node<'a>]> + use<'a> {
        self.nodes.split(|node| matches!(node, Node::Bare(",")))
    }

    /// The node, if the argument is just one.
    pub fn node(&self) -> Option<Node<'a>> {
        if let [node] = self.nodes { Some(*node) } else { None }
    }

    pub fn bare(&self) -> Option<&'a str> {
        self.node()?.bare()
    }

    pub fn block(&self) -> Option<Block<'a>> {
        if let [Node::ScriptBlock(block)] = self.nodes { Some(block) } else { None }
    }
}

impl Redirect<'_> {
    pub fn is_discarding(&self) -> bool {
        let target = self.target.and_then(|target| target.node());
        target.is_some_and(|node| node.bare() == Some("/dev/null") || node.is_variable("null"))
    }
}

/// Whether a member of this lower-case name may be read anywhere in a block, also in a string.
pub fn reads_member(block: Block, name: &str) -> bool {
    let mut reads = false;
    walk(block, &mut |node| {
        reads |= match node {
            Node::Member(_, member) => member == name,
            Node::String(text) => {
                text.as_bytes().windows(name.len()).any(|it| it.eq_ignore_ascii_case(name.as_bytes()))
            }
            _ => false,
        }
    });
    reads
}

/// The keys of the variables that are set anywhere in the nodes.
pub fn assigned_in<'a>(arena: &'a Arena, nodes: &[Node<'a>]) -> &'a [&'a str] {
    let mut keys = arena.list(0);
    walk(nodes, &mut |node| match node {
        Node::Assignment(assignment) => keys.extend(assignment.target.uncast().key()),
        Node::ForEach(each) => keys.push(each.key),
        Node::Step(step) => keys.push(step.name.key),
        _ => {}
    });
    keys.into_slice()
}
