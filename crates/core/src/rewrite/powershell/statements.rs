//! Statements, blocks, and what happens after an error.

use super::conditions::Test;
use super::loops::Loop;
use super::tree::{Block, Flow, If, Node};
use super::value::Value;
use super::{Translator, preludes, syntax};
use crate::arena::text;
use crate::rewrite::emit::{self, Item, Lines, MAX_SOURCE, Residue, Status, mentions_name, starts_by_filling};
use crate::search::{self, holds};

/// No rewrite grows past this, whatever its variables repeat.
const MAX_REWRITE: usize = 2 * MAX_SOURCE;
const MAX_STATEMENTS: usize = 200;
/// The Bash variable that stands for `$LASTEXITCODE`.
pub const EXIT_CODE: &str = "status";

#[derive(Default)]
pub struct Errors<'a> {
    /// `$ErrorActionPreference` is `Stop`: a cmdlet's error ends the script, and a program's does not.
    pub stop: bool,
    /// It is `SilentlyContinue`.
    pub quiet: bool,
    /// A cmdlet may have failed without the rewrite noticing.
    pub unchecked: bool,
    /// [`EXIT_CODE`] is up to date.
    pub has_exit_code: bool,
    /// How many programs have been started.
    pub programs: usize,
    pub last_program: &'a str,
    /// The command in hand is part of a condition: its status counts, and nothing that can fail may go before it.
    pub is_conditional: bool,
    /// Bash's `$?` now says what PowerShell's does.
    pub status_holds: bool,
}

/// Compiles one compound command.
pub type Compile<'c, 'a> = &'c mut dyn FnMut(&mut Translator<'a>) -> Option<&'a str>;

impl<'a> Translator<'a> {
    pub(super) fn script(&mut self, nodes: Block<'a>, is_last: bool) -> Option<&'a [&'a str]> {
        let (mut commands, mut idle, mut size) = (self.arena.list(nodes.len()), self.arena.list(0), 0);
        for (index, node) in nodes.iter().enumerate() {
            self.is_last = is_last && index + 1 == nodes.len();
            let command = self.statement(*node)?;
            let command = self.document.take().map_or(command, |body| self.arena.concat(&[command, body]));
            size += command.len();
            if size > MAX_REWRITE || index > MAX_STATEMENTS {
                return None;
            }
            self.helpers.clear();
            if !command.is_empty() {
                idle.extend(self.idle_assignment(*node).map(|key| (commands.len(), key)));
                commands.push(command);
            }
        }
        // An assignment goes if its value went straight to every place that read it.
        for &(index, key) in idle.iter().rev() {
            let overwrites = |later: &str| {
                let rest = later.strip_prefix("mapfile -t ").and_then(|rest| rest.strip_prefix(key));
                rest.is_some_and(|rest| rest.starts_with(' ')) && search::places(later, key).count() == 1
            };
            let mut readers = commands[index + 1..].iter().take_while(|later| !overwrites(later));
            if self.find(key).is_some_and(|it| it.was_read) && !readers.any(|later| mentions_name(later, key)) {
                commands.remove(index);
            }
        }
        (!commands.is_empty()).then(|| commands.into_slice())
    }

    /// The variable that a statement sets, if setting it is all that the statement does.
    fn idle_assignment(&self, node: Node<'a>) -> Option<&'a str> {
        let Node::Assignment(assignment) = node else { return None };
        let key = assignment.target.uncast().key().filter(|key| !key.as_bytes().contains(&b':'))?;
        (self.find(key)?.is_inlined(self.arena) && syntax::assigned_in(self.arena, &[assignment.value]).is_empty())
            .then_some(key)
    }

    pub(super) fn statement(&mut self, node: Node<'a>) -> Option<&'a str> {
        let mark = self.hoisted.len();
        let status_held = std::mem::take(&mut self.errors.status_holds);
        let command = match node {
            _ if emit::is_full(self.arena) => return None,
            _ if preludes::sets_utf8(node) => "",
            Node::Function(function) => self.define(function)?,
            Node::Assignment(it) => self.assignment(it.target, it.operator, it.value)?,
            Node::If(it) => {
                self.errors.status_holds = status_held;
                self.branches(it, None)?
            }
            Node::For { .. } | Node::ForEach(_) | Node::While { .. } => {
                let lines = self.loop_statement(node)?;
                self.output(lines)?.0
            }
            Node::Flow(flow, value) => self.flow(flow, value)?,
            Node::Step(step) => text!(self.arena, ": {}", self.step(step)?.word(self.arena)),
            _ => self.pipelines(node)?,
        };
        Some(self.after_hoisted(mark, command))
    }

    /// Puts before a command what was hoisted since `mark`.
    pub(super) fn after_hoisted(&mut self, mark: usize, command: &'a str) -> &'a str {
        self.hoisted.push(command);
        let commands = self.arena.join(&self.hoisted[mark..], "; ");
        self.hoisted.truncate(mark);
        commands
    }

    /// A pipeline, or several joined by `&&` and `||`, with the care that its exit status needs.
    fn pipelines(&mut self, node: Node<'a>) -> Option<&'a str> {
        let (programs, was_unchecked) = (self.errors.programs, self.errors.unchecked);
        let (command, status) = self.chain(node)?;
        self.errors.status_holds = status != Status::Unknown;
        let is_chain = matches!(node, Node::Chain(..));
        let wants_code = self.errors.programs > programs
            && !self.is_last
            && self.mentions("lastexitcode")
            && !self.mentions(EXIT_CODE);
        // A filter that stops early would end the program.
        let is_filtered = |filters: &str| {
            filters.starts_with(" | ") && !is_chain && !holds(filters, "head ") && !holds(filters, " -m ")
        };
        if wants_code
            && (status == Status::Program || command.strip_prefix(self.errors.last_program).is_some_and(is_filtered))
        {
            (self.errors.has_exit_code, self.errors.status_holds) = (true, false);
            let code = if status == Status::Program { "$?" } else { "${PIPESTATUS[0]}" };
            return Some(text!(self.arena, "{command}; {EXIT_CODE}={code}"));
        }
        if self.errors.stop && self.errors.unchecked && !was_unchecked && !is_chain {
            let is_checkable =
                status == Status::Success && (self.errors.programs == programs || command.starts_with("curl -fsSL"));
            if is_checkable && !self.is_last && !holds(command, "$(") {
                self.errors.unchecked = false;
                self.stays_in_shell();
                return Some(text!(self.arena, "{command} || exit"));
            }
        }
        Some(command)
    }

    fn chain(&mut self, node: Node<'a>) -> Option<(&'a str, Status)> {
        let Node::Chain(operator, [left, right]) = node else {
            let value = self.pipeline(node)?;
            return self.output(self.shown(value)?);
        };
        let is_last = std::mem::take(&mut self.is_last);
        let was_conditional = std::mem::replace(&mut self.errors.is_conditional, true);
        self.depth += 1;
        let (left, first) = self.chain(*left).filter(|(_, status)| *status != Status::Unknown)?;
        self.is_last = is_last;
        let (right, second) = self.chain(*right)?;
        self.depth -= 1;
        self.errors.is_conditional = was_conditional;
        let right = if starts_by_filling(right) { text!(self.arena, "{{ {right}; }}") } else { right };
        Some((text!(self.arena, "{left} {operator} {right}"), first.min(second)))
    }

    pub(super) fn output(&mut self, lines: Lines<'a>) -> Option<(&'a str, Status)> {
        self.printed = self.printed.and(lines.item);
        self.residue = self.residue.max(lines.residue);
        lines.finish(self.machine, !self.is_last)
    }

    /// Compiles a compound command, and gives what its statements print.
    pub(super) fn printing(&mut self, compile: Compile<'_, 'a>) -> Option<Lines<'a>> {
        let item = std::mem::replace(&mut self.printed, Item::Nothing);
        let residue = std::mem::replace(&mut self.residue, Residue::None);
        let command = compile(self)?;
        let mut lines = Lines::command(command, std::mem::replace(&mut self.printed, item));
        lines.residue = std::mem::replace(&mut self.residue, residue);
        Some(lines)
    }

    /// The statements of a block, as a Bash list.
    pub(super) fn block(&mut self, nodes: Block<'a>, assigned: Option<Node<'a>>) -> Option<&'a str> {
        let is_last = self.is_last;
        let (mut commands, mut size) = (self.arena.list(nodes.len()), 0);
        self.depth += 1;
        for (index, node) in nodes.iter().enumerate() {
            self.is_last = is_last && index + 1 == nodes.len();
            let command = match assigned {
                Some(_) if nodes.len() > 1 => return None,
                Some(target) => self.assignment(target, None, *node)?,
                None => self.statement(*node)?,
            };
            size += command.len();
            if size > MAX_REWRITE {
                return None;
            }
            if !command.is_empty() {
                commands.push(command);
            }
        }
        self.depth -= 1;
        self.is_last = is_last;
        self.errors.status_holds = false;
        self.forget(nodes);
        if let Some(target) = assigned {
            self.forget_variable(target.key().filter(|_| !nodes.is_empty())?);
        }
        Some(if commands.is_empty() { ":" } else { self.arena.join(&commands, "; ") })
    }

    /// An `if`. With `assigned`, each branch sets that variable to its one value.
    pub(super) fn branches(&mut self, it: &If<'a>, assigned: Option<Node<'a>>) -> Option<&'a str> {
        let (arena, programs) = (self.arena, self.errors.programs);
        let mut pieces = arena.list(5 * it.branches.len() + 4);
        for (condition, block) in it.branches {
            let keyword = if pieces.is_empty() { "if " } else { "; elif " };
            pieces.extend([keyword, self.condition(*condition)?.code(arena), "; then ", self.block(block, assigned)?]);
        }
        if let Some(block) = it.otherwise {
            pieces.extend(["; else ", self.block(block, assigned)?]);
        }
        pieces.push("; fi");
        self.errors.has_exit_code &= programs == self.errors.programs;
        Some(arena.concat(&pieces))
    }

    /// The condition of an `if`. `$?` is understood only as the whole of the first one.
    fn condition(&mut self, node: Node<'a>) -> Option<Test<'a>> {
        let status_holds = std::mem::take(&mut self.errors.status_holds);
        let (operand, test) =
            if let Node::Not(operand) = node { (*operand, "[ $? != 0 ]") } else { (node, "[ $? = 0 ]") };
        if operand.is_variable("?") {
            return status_holds.then_some(Test::Command(test));
        }
        let was_conditional = std::mem::replace(&mut self.errors.is_conditional, true);
        let test = self.test(node);
        self.errors.is_conditional = was_conditional;
        test
    }

    fn flow(&mut self, flow: Flow, value: Option<&Node<'a>>) -> Option<&'a str> {
        let value = match value {
            Some(node) => Some(self.captured(*node)?),
            None => None,
        };
        match (flow, value, self.innermost_loop) {
            (Flow::Break, None, Some(Loop::Statement)) => Some("break"),
            (Flow::Continue, None, Some(Loop::Statement)) | (Flow::Return, None, Some(Loop::Stage)) => Some("continue"),
            (Flow::Exit, value, _) => {
                let code = self.number(value.unwrap_or(Value::known(0)))?;
                self.stays_in_shell();
                Some(text!(self.arena, "exit {}", code.word(self.arena)))
            }
            (Flow::Throw, Some(message), _) => {
                self.stays_in_shell();
                Some(text!(self.arena, "{} >&2; exit 1", self.scalar(message)?.printed(self.arena)))
            }
            _ => None,
        }
    }
}
