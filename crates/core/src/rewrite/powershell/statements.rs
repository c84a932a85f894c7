//! Statements, blocks, and what happens after an error.

use poshtree::v2::{Node, NodeKind};

use super::conditions::Test;
use super::loops::Loop;
use super::value::Value;
use super::{Translator, preludes, syntax};
use crate::rewrite::emit::{Item, Lines, MAX_SOURCE, Residue, Status, mentions_name, starts_by_filling};

/// No rewrite grows past this, whatever its variables repeat.
const MAX_REWRITE: usize = 2 * MAX_SOURCE;
const MAX_STATEMENTS: usize = 200;
/// The Bash variable that stands for `$LASTEXITCODE`.
const EXIT_CODE: &str = "status";

#[derive(Default)]
pub struct Errors {
    /// `$ErrorActionPreference` is `Stop`: a cmdlet's error ends the script, and a program's does not.
    pub stop: bool,
    /// It is `SilentlyContinue`.
    pub quiet: bool,
    /// A cmdlet may have failed without the rewrite noticing.
    pub unchecked: bool,
    /// The Bash variable for `$LASTEXITCODE`, while it is up to date.
    pub exit_code: Option<&'static str>,
    /// How many programs have been started.
    pub programs: usize,
    pub last_program: String,
    /// The command in hand is part of a condition: its status counts, and nothing that can fail may go before it.
    pub is_conditional: bool,
    /// Bash's `$?` now says what PowerShell's does.
    pub status_holds: bool,
}

impl Translator<'_> {
    pub(super) fn script(&mut self, nodes: &[Node], is_last: bool) -> Option<Vec<String>> {
        let mut compiled: Vec<(String, Option<String>)> = Vec::new();
        let mut size = 0;
        for (index, node) in nodes.iter().enumerate() {
            self.is_last = is_last && index + 1 == nodes.len();
            let mut command = self.statement(node)?;
            if let Some(body) = self.document.take() {
                command += &body;
            }
            size += command.len();
            if size > MAX_REWRITE || index > MAX_STATEMENTS {
                return None;
            }
            self.helpers.clear();
            compiled.push((command, self.idle_assignment(node)));
        }
        // An assignment goes if its value went straight to every place that read it.
        let mut kept: Vec<String> = Vec::new();
        for (command, key) in compiled.into_iter().rev() {
            let is_spent = |key: &String| {
                let is_overwritten = |later: &&String| {
                    later.starts_with(&format!("mapfile -t {key} ")) && later.matches(key.as_str()).count() == 1
                };
                self.find(key).is_some_and(|variable| variable.was_read)
                    && !kept
                        .iter()
                        .rev()
                        .take_while(|later| !is_overwritten(later))
                        .any(|later| mentions_name(later, key))
            };
            if !command.is_empty() && !key.as_ref().is_some_and(is_spent) {
                kept.push(command);
            }
        }
        kept.reverse();
        (!kept.is_empty()).then_some(kept)
    }

    /// The variable that a statement sets, if setting it is all that the statement does.
    fn idle_assignment(&self, node: &Node) -> Option<String> {
        let NodeKind::Assignment { target, value, .. } = &node.kind else { return None };
        let key = syntax::key(syntax::variable_name(syntax::uncast(target))?);
        let is_idle = self.find(&key)?.is_inlined() && syntax::assigned_in(value).is_empty();
        (is_idle && !key.contains(':')).then_some(key)
    }

    pub(super) fn statement(&mut self, node: &Node) -> Option<String> {
        let outer = std::mem::take(&mut self.hoisted);
        let status_held = std::mem::take(&mut self.errors.status_holds);
        let command = match &node.kind {
            _ if preludes::sets_utf8(node) => String::new(),
            NodeKind::Function { .. } => self.define(node)?,
            NodeKind::Assignment { target, op, value } => self.assignment(target, op, value)?,
            NodeKind::If { conditions, blocks, else_block } => {
                self.errors.status_holds = status_held;
                self.branches(conditions, blocks, else_block.as_deref(), None)?
            }
            NodeKind::For { .. } | NodeKind::ForEach { .. } | NodeKind::While { .. } => {
                let lines = self.loop_statement(node)?;
                self.output(lines)?.0
            }
            NodeKind::Flow { keyword, value } => self.flow(keyword, value.as_deref())?,
            _ if syntax::step(node).is_some() => format!(": {}", self.step(node)?.word()),
            _ => self.pipelines(node)?,
        };
        let mut commands = std::mem::replace(&mut self.hoisted, outer);
        if commands.is_empty() {
            return Some(command);
        }
        commands.push(command);
        Some(commands.join("; "))
    }

    /// A pipeline, or several joined by `&&` and `||`, with the care that its exit status needs.
    fn pipelines(&mut self, node: &Node) -> Option<String> {
        let (programs, was_unchecked) = (self.errors.programs, self.errors.unchecked);
        let (mut command, status) = self.chain(node)?;
        self.errors.status_holds = status != Status::Unknown;
        let is_chain = matches!(node.kind, NodeKind::PipelineChain { .. });
        let wants_code = self.errors.programs > programs
            && !self.is_last
            && self.mentions("lastexitcode")
            && !self.mentions(EXIT_CODE);
        // A filter that stops early would end the program.
        let is_filtered = |filters: &str| {
            filters.starts_with(" | ") && !is_chain && !filters.contains("head ") && !filters.contains(" -m ")
        };
        if wants_code
            && (status == Status::Program || command.strip_prefix(&self.errors.last_program).is_some_and(is_filtered))
        {
            command += &format!("; {EXIT_CODE}={}", if status == Status::Program { "$?" } else { "${PIPESTATUS[0]}" });
            (self.errors.exit_code, self.errors.status_holds) = (Some(EXIT_CODE), false);
        } else if self.errors.stop && self.errors.unchecked && !was_unchecked && !is_chain {
            let is_checkable =
                status == Status::Success && (self.errors.programs == programs || command.starts_with("curl -fsSL"));
            if is_checkable && !self.is_last && !command.contains("$(") {
                self.errors.unchecked = false;
                self.stays_in_shell();
                command += " || exit";
            }
        }
        Some(command)
    }

    fn chain(&mut self, node: &Node) -> Option<(String, Status)> {
        let NodeKind::PipelineChain { left, op, right } = &node.kind else {
            let value = self.pipeline(node)?;
            return self.output(self.shown(value)?);
        };
        let is_last = std::mem::take(&mut self.is_last);
        let was_conditional = std::mem::replace(&mut self.errors.is_conditional, true);
        self.depth += 1;
        let (left, first) = self.chain(left).filter(|(_, status)| *status != Status::Unknown)?;
        self.is_last = is_last;
        let (right, second) = self.chain(right)?;
        self.depth -= 1;
        self.errors.is_conditional = was_conditional;
        let right = if starts_by_filling(&right) { format!("{{ {right}; }}") } else { right };
        Some((format!("{left} {op} {right}"), first.min(second)))
    }

    pub(super) fn output(&mut self, lines: Lines) -> Option<(String, Status)> {
        self.printed = self.printed.clone().and(lines.item.clone());
        self.residue = self.residue.max(lines.residue);
        lines.finish(self.machine, !self.is_last)
    }

    /// Compiles a compound command, and gives what its statements print.
    pub(super) fn printing(&mut self, compile: impl FnOnce(&mut Self) -> Option<String>) -> Option<Lines> {
        let item = std::mem::replace(&mut self.printed, Item::Nothing);
        let residue = std::mem::replace(&mut self.residue, Residue::None);
        let command = compile(self)?;
        let mut lines = Lines::command(command, std::mem::replace(&mut self.printed, item));
        lines.residue = std::mem::replace(&mut self.residue, residue);
        Some(lines)
    }

    /// The statements of a block, as a Bash list.
    pub(super) fn block(&mut self, block: &Node, assigned: Option<&Node>) -> Option<String> {
        let nodes = syntax::statements(block);
        let is_last = self.is_last;
        let mut commands = Vec::new();
        let mut size = 0;
        self.depth += 1;
        for (index, node) in nodes.iter().enumerate() {
            self.is_last = is_last && index + 1 == nodes.len();
            let command = match assigned {
                Some(_) if nodes.len() > 1 => return None,
                Some(target) => self.assignment(target, "=", node)?,
                None => self.statement(node)?,
            };
            size += command.len();
            if size > MAX_REWRITE {
                return None;
            }
            commands.extend(Some(command).filter(|command| !command.is_empty()));
        }
        self.depth -= 1;
        self.is_last = is_last;
        self.errors.status_holds = false;
        self.forget(block);
        if let Some(target) = assigned {
            self.forget_variable(syntax::key(syntax::variable_name(target).filter(|_| !nodes.is_empty())?));
        }
        Some(if commands.is_empty() { ":".to_owned() } else { commands.join("; ") })
    }

    /// An `if`. With `assigned`, each branch sets that variable to its one value.
    pub(super) fn branches(
        &mut self,
        conditions: &[Node],
        blocks: &[Node],
        otherwise: Option<&Node>,
        assigned: Option<&Node>,
    ) -> Option<String> {
        let mut command = String::new();
        let programs = self.errors.programs;
        for (condition, block) in conditions.iter().zip(blocks) {
            let keyword = if command.is_empty() { "if" } else { "elif" };
            let test = self.condition(condition)?;
            command += &format!("{keyword} {test}; then {}; ", self.block(block, assigned)?);
        }
        if let Some(block) = otherwise {
            command += &format!("else {}; ", self.block(block, assigned)?);
        }
        self.errors.exit_code.take_if(|_| programs != self.errors.programs);
        Some(command + "fi")
    }

    /// The condition of an `if`. `$?` is understood only as the whole of the first one.
    fn condition(&mut self, node: &Node) -> Option<Test> {
        let status_holds = std::mem::take(&mut self.errors.status_holds);
        let (operand, wanted) = match &node.kind {
            NodeKind::Unary { op, operand } if op == "!" || op.eq_ignore_ascii_case("-not") => (&**operand, "!="),
            _ => (node, "="),
        };
        if syntax::is_variable(operand, "?") {
            return status_holds.then(|| Test::command(format!("[ $? {wanted} 0 ]")));
        }
        let was_conditional = std::mem::replace(&mut self.errors.is_conditional, true);
        let test = self.test(node);
        self.errors.is_conditional = was_conditional;
        test
    }

    fn flow(&mut self, keyword: &str, value: Option<&Node>) -> Option<String> {
        let value = match value {
            Some(node) => Some(self.captured(std::slice::from_ref(node))?),
            None => None,
        };
        match (keyword, value, self.innermost_loop) {
            ("break" | "continue", None, Some(Loop::Statement)) => Some(keyword.to_owned()),
            ("return", None, Some(Loop::Stage)) => Some("continue".to_owned()),
            ("exit", value, _) => {
                let code = self.number(value.unwrap_or(Value::known(0)))?;
                self.stays_in_shell();
                Some(format!("exit {}", code.word()))
            }
            ("throw", Some(message), _) => {
                self.stays_in_shell();
                Some(format!("{} >&2; exit 1", self.scalar(message)?.printed()))
            }
            _ => None,
        }
    }
}
