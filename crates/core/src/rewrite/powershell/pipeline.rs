//! Pipelines: which stage is a cmdlet and which a program, and their redirects.

use super::Translator;
use super::cmdlets::{self, Meaning, Writing};
use super::tree::{Block, Command, Node};
use super::value::Value;
use crate::arena::text;
use crate::rewrite::emit::{Item, Lines, Purpose, Status};

impl<'a> Translator<'a> {
    pub(super) fn captured_block(&mut self, block: Block<'a>) -> Option<Value<'a>> {
        if let [node] = block { self.captured(*node) } else { None }
    }

    /// The value of a statement whose output is used, and which therefore runs in a subshell.
    pub(super) fn captured(&mut self, node: Node<'a>) -> Option<Value<'a>> {
        let mark = self.reassigned.len();
        let outer = (std::mem::take(&mut self.is_last), self.innermost_loop.take());
        self.depth += 1;
        let mut value = match node {
            Node::For { .. } | Node::ForEach(_) => Value::Lines(self.loop_statement(node)?),
            Node::If(it) => Value::Lines(self.printing(&mut |this| this.branches(it, None))?),
            _ => self.pipeline(node)?,
        };
        self.depth -= 1;
        (self.is_last, self.innermost_loop) = outer;
        self.lose_since(mark)?;
        if let Value::Lines(Lines { status: status @ Status::Program, .. }) = &mut value {
            *status = Status::Unknown;
        }
        Some(value)
    }

    pub(super) fn pipeline(&mut self, node: Node<'a>) -> Option<Value<'a>> {
        let stages = match node {
            Node::Pipeline(stages) => stages,
            Node::Command(command) => return self.command(command, None),
            _ => return self.expression(node),
        };
        // Blocks run in step, so what a later one sets is not a constant to an earlier one.
        let has_block =
            |stage: &&Node| matches!(stage, Node::Command(it) if it.operands.iter().any(|it| it.block().is_some()));
        stages.iter().filter(has_block).skip(1).for_each(|stage| self.forget(&[*stage]));
        let mut mark = self.reassigned.len();
        let mut value = self.pipeline(stages[0])?;
        for stage in &stages[1..] {
            let Node::Command(command) = stage else { return None };
            self.lose_since(mark)?;
            mark = self.reassigned.len();
            value = self.command(command, Some(value))?;
        }
        Some(value)
    }

    fn command(&mut self, command: &Command<'a>, input: Option<Value<'a>>) -> Option<Value<'a>> {
        let (redirects, mark) = (command.redirects, self.reassigned.len());
        let mut value = match command.operands.split_first() {
            None => input?,
            Some((name, operands)) => {
                let Value::Text(name) = self.operand(name)? else { return None };
                let written = name.constant(self.arena).unwrap_or_default();
                if let Some(function) = self.function(written) {
                    return self.call_function(function, operands).filter(|_| input.is_none() && redirects.is_empty());
                }
                let is_quiet = redirects.iter().any(|redirect| redirect.operator == "2>" && redirect.is_discarding());
                match cmdlets::meaning(self.arena, written, operands) {
                    Meaning::Cmdlet(cmdlet) => self.cmdlet(cmdlet, operands, input, is_quiet)?,
                    Meaning::Program => return self.program(name, command, input),
                    Meaning::Untranslated => return None,
                }
            }
        };
        for redirect in redirects {
            value = match (redirect.operator, redirect.is_discarding()) {
                ("2>&1", _) if redirects.len() == 1 => value,
                ("2>", true) => value,
                (">" | "1>", true) => Value::Lines(self.discard(value)?),
                (operator @ (">" | ">>"), false) if redirects.len() == 1 => {
                    self.lose_since(mark)?;
                    let path = self.operand(redirect.target.as_ref()?)?;
                    let path = self.exact_path(path, Purpose::Change)?;
                    self.write(value, path, Writing { appends: operator == ">>", ..Writing::default() })?
                }
                _ => return None,
            };
        }
        Some(value)
    }

    /// `| Out-Null`, for a command that is run for its effect.
    pub(super) fn discard(&self, value: Value<'a>) -> Option<Lines<'a>> {
        match value {
            Value::Lines(lines) if lines.item == Item::Nothing => Some(lines),
            Value::Lines(lines) if lines.status == Status::Program => {
                let command = lines.render(self.machine, false)?;
                let (command, errors) = command.split_at(command.strip_suffix(" 2>&1").unwrap_or(command).len());
                Some(Lines::action(text!(self.arena, "{command} >/dev/null{errors}")).with_status(Status::Program))
            }
            _ => None,
        }
    }
}
