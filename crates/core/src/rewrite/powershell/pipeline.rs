//! Pipelines: which stage is a cmdlet and which a program, and their redirects.

use poshtree::v2::{Node, NodeKind};

use super::arguments::{self, Redirect, bare};
use super::cmdlets::{self, Writing};
use super::value::Value;
use super::{Translator, syntax};
use crate::rewrite::emit::{Item, Lines, Purpose, Status};

impl Translator<'_> {
    /// The value of a statement whose output is used, and which therefore runs in a subshell.
    pub(super) fn captured(&mut self, statements: &[Node]) -> Option<Value> {
        let [node] = statements else { return None };
        let mark = self.reassigned.len();
        let outer = (std::mem::take(&mut self.is_last), self.innermost_loop.take());
        self.depth += 1;
        let value = match &node.kind {
            NodeKind::For { .. } | NodeKind::ForEach { .. } => Value::Lines(self.loop_statement(node)?),
            NodeKind::If { conditions, blocks, else_block } => {
                Value::Lines(self.printing(|this| this.branches(conditions, blocks, else_block.as_deref(), None))?)
            }
            _ => self.pipeline(node)?,
        };
        self.depth -= 1;
        (self.is_last, self.innermost_loop) = outer;
        self.lose_since(mark)?;
        Some(match value {
            Value::Lines(lines) if lines.status == Status::Program => Value::Lines(lines.with_status(Status::Unknown)),
            value => value,
        })
    }

    pub(super) fn pipeline(&mut self, node: &Node) -> Option<Value> {
        let stages = if let NodeKind::Pipeline(stages) = &node.kind { stages } else { std::slice::from_ref(node) };
        // Blocks run in step, so what a later one sets is not a constant to an earlier one.
        let is_block = |node: &Node| matches!(node.kind, NodeKind::ScriptBlockExpression(_));
        let has_block =
            |stage: &&Node| matches!(&stage.kind, NodeKind::Command { elements, .. } if elements.iter().any(is_block));
        stages.iter().filter(has_block).skip(1).for_each(|stage| self.forget(stage));
        let mut value = None;
        let mut mark = self.reassigned.len();
        for stage in stages {
            self.lose_since(mark)?;
            mark = self.reassigned.len();
            value = Some(match (&stage.kind, value) {
                (NodeKind::Command { name, elements, .. }, input) => {
                    self.command(elements, bare(name) == Some("&"), input)?
                }
                (_, None) => self.expression(stage)?,
                _ => return None,
            });
        }
        value
    }

    fn command(&mut self, nodes: &[Node], is_called: bool, input: Option<Value>) -> Option<Value> {
        let (operands, redirects) = arguments::split(nodes)?;
        let mark = self.reassigned.len();
        let value = if bare(nodes.first()?).is_some_and(arguments::is_redirect) {
            input.filter(|_| operands.is_empty())?
        } else {
            let (name, operands) = operands.split_first()?;
            let Value::Text(name) = self.operand(name)? else { return None };
            let mut lower = name.constant().unwrap_or_default();
            lower.make_ascii_lowercase();
            if let Some(function) = self.function(&lower) {
                return self.call_function(&function, operands).filter(|_| input.is_none() && redirects.is_empty());
            }
            if !cmdlets::is_meant(&lower, operands) {
                return self.program(name, is_called, operands, &redirects, input);
            }
            let is_quiet = redirects.iter().any(|redirect| redirect.operator == "2>" && is_discarding(redirect));
            self.cmdlet(&lower, operands, input, is_quiet)?
        };
        redirects.iter().try_fold(value, |value, redirect| match (redirect.operator, is_discarding(redirect)) {
            ("2>&1", _) if redirects.len() == 1 => Some(value),
            ("2>", true) => Some(value),
            (">" | "1>", true) => Some(Value::Lines(self.discard(value)?)),
            (operator @ (">" | ">>"), false) if redirects.len() == 1 => {
                self.lose_since(mark)?;
                let path = self.operand(redirect.target.as_ref()?)?;
                let path = self.exact_path(path, Purpose::Change)?;
                self.write(value, path, Writing { appends: operator == ">>", ..Writing::default() })
            }
            _ => None,
        })
    }

    /// `| Out-Null`, for a command that is run for its effect.
    pub(super) fn discard(&self, value: Value) -> Option<Lines> {
        match value {
            Value::Lines(lines) if lines.item == Item::Nothing => Some(lines),
            Value::Lines(lines) if lines.status == Status::Program => {
                let command = lines.render(self.machine, false)?;
                let command = match command.strip_suffix(" 2>&1") {
                    Some(command) => format!("{command} >/dev/null 2>&1"),
                    None => command + " >/dev/null",
                };
                Some(Lines::action(command).with_status(Status::Program))
            }
            _ => None,
        }
    }
}

pub fn is_discarding(redirect: &Redirect) -> bool {
    let target = redirect.target.and_then(|target| target.node());
    target.is_some_and(|node| bare(node) == Some("/dev/null") || syntax::is_variable(node, "null"))
}
