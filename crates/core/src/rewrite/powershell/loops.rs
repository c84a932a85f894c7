//! `for`, `foreach`, `while`, and the blocks of `ForEach-Object` and `Where-Object`.

use poshtree::v2::{Node, NodeKind};

use super::conditions::Test;
use super::items::column_field;
use super::value::{Record, Value};
use super::{Translator, syntax};
use crate::rewrite::emit::{Lines, Number, mentions_name};

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Loop {
    Statement,
    /// A pipeline's block, in which `return` means `continue`, and `break` would end the script.
    Stage,
}

/// What is done with each item.
pub enum Body<'n> {
    Run(&'n Node),
    KeepIf(&'n Node),
    Property(&'n str),
    Row(&'n [Column<'n>]),
}

pub enum Column<'n> {
    /// In lower case.
    Named(String),
    /// The block of a calculated property.
    Computed(&'n Node),
}

/// The key of `$_.ReadCount`, which no variable of a script can have.
pub const LINE_NUMBER: &str = "line number";

impl Translator<'_> {
    pub(super) fn loop_statement(&mut self, node: &Node) -> Option<Lines> {
        match &node.kind {
            NodeKind::ForEach { variable, iterable, body } => {
                let key = syntax::key(syntax::variable_name(variable)?);
                let values = self.captured(std::slice::from_ref(iterable))?;
                if self.find(&key).is_some() {
                    // The loop leaves its last item in the variable, or else the old value.
                    (self.loops == 0).then_some(())?;
                    self.changes += 1;
                    self.unbind(&key);
                }
                self.changes_shell = true;
                self.each(values, &key, Body::Run(body), Loop::Statement)
            }
            NodeKind::For { init, condition, update, body } => {
                self.counted(init.as_deref()?, condition.as_deref()?, update.as_deref()?, body)
            }
            NodeKind::While { condition, body } => {
                self.forget(body);
                self.looping(Loop::Statement, |this| {
                    let test = this.repeated_test(condition)?;
                    Some(format!("while {test}; do {}; done", this.block(body, None)?))
                })
            }
            _ => None,
        }
    }

    fn counted(&mut self, start: &Node, condition: &Node, update: &Node, body: &Node) -> Option<Lines> {
        let NodeKind::Assignment { target, op, value } = &start.kind else { return None };
        let key = syntax::key(syntax::variable_name(target).filter(|_| op == "=")?);
        let first = self.number_of(value)?;
        self.set(&key, Value::Number(Number::Atom(key.clone())))?;
        self.forget(update);
        self.forget(body);
        self.looping(Loop::Statement, |this| {
            let Test::Arithmetic(test) = this.repeated_test(condition)? else { return None };
            let update = match &update.kind {
                NodeKind::Assignment { target, op, value }
                    if syntax::variable_name(target).map(syntax::key).as_ref() == Some(&key)
                        && matches!(&**op, "=" | "+=" | "-=") =>
                {
                    format!("{key} {op} {}", this.number_of(value)?)
                }
                _ => this.step(update)?.to_string(),
            };
            // In the head of this loop, niu reads a name with an underscore as 0.
            let head = Some(format!("{key} = {first}; {test}; {update}")).filter(|head| !head.contains('_'))?;
            Some(format!("for (({head})); do {}; done", this.block(body, None)?))
        })
    }

    /// A test that is made again in each round, so that nothing of it can be computed beforehand.
    fn repeated_test(&mut self, node: &Node) -> Option<Test> {
        let hoisted = self.hoisted.len();
        self.test(node).filter(|_| self.hoisted.len() == hoisted)
    }

    /// Compiles a loop, and gives what its body prints.
    fn looping(&mut self, kind: Loop, compile: impl FnOnce(&mut Self) -> Option<String>) -> Option<Lines> {
        let outer_loop = self.innermost_loop.replace(kind);
        let is_last = std::mem::take(&mut self.is_last);
        let (changes, exit_code) = (self.effects, self.errors.exit_code.take());
        let programs = self.errors.programs;
        self.loops += 1;
        let mut lines = self.printing(compile)?;
        lines.has_effects = changes != self.effects;
        self.loops -= 1;
        (self.innermost_loop, self.is_last) = (outer_loop, is_last);
        self.errors.exit_code = exit_code.filter(|_| programs == self.errors.programs);
        // A failure late in one round would have stopped the next round's changes.
        if self.errors.stop && self.errors.unchecked && changes != self.effects {
            return None;
        }
        Some(lines)
    }

    /// A loop over the items of a value, each of which is known to the body by `key`.
    pub(super) fn each(&mut self, values: Value, key: &str, body: Body, kind: Loop) -> Option<Lines> {
        let lines_before = if let Value::Lines(lines) = &values { lines.position_in_file() } else { None };
        let mut head = self.head(values, key)?;
        let mut line_number = Value::Object(Box::default());
        if let Body::Run(block) | Body::KeepIf(block) = body
            && let Some(count) = lines_before.filter(|_| syntax::reads_member(block, "readcount"))
        {
            let name = self.helper("number")?;
            self.hoisted.push(format!("{name}={count}"));
            head.code += &format!(": $(({name}++)); ");
            line_number = Value::Number(Number::Atom(name));
        }
        if let Body::Run(block) | Body::KeepIf(block) = body {
            // PowerShell runs the stages of a pipeline in step, and this loop runs after its input is complete.
            let is_shared = |assigned: &String| {
                assigned == key
                    || (kind == Loop::Stage && mentions_name(&head.code, assigned) && !head.code.starts_with("for"))
            };
            if syntax::assigned_in(block).iter().any(is_shared) {
                return None;
            }
            self.start_counter(block)?;
            self.forget(block);
        }
        self.bind(LINE_NUMBER, line_number)?;
        self.bind(key, head.item.clone())?;
        let lines = self.looping(kind, |this| {
            let outer = std::mem::take(&mut this.hoisted);
            let mut command = match body {
                Body::Run(block) => this.block(block, None)?,
                Body::KeepIf(block) => {
                    let [condition] = syntax::statements(block) else { return None };
                    this.depth += 1;
                    let test = this.test(condition)?;
                    this.depth -= 1;
                    this.show(Value::Optional(test, Box::new(head.item)))?
                }
                Body::Property(name) => {
                    let value = this.member(head.item, name)?;
                    this.show(value)?
                }
                Body::Row(columns) => {
                    let fields = columns.iter().map(|column| Some((String::new(), this.cell(&head.item, column)?)));
                    let fields = fields.collect::<Option<_>>()?;
                    this.show(Value::Record(Record { fields, line: None, is_row: true }))?
                }
            };
            for hoisted in std::mem::replace(&mut this.hoisted, outer).into_iter().rev() {
                command = format!("{hoisted}; {command}");
            }
            for (name, part) in head.parts {
                if mentions_name(&command, &name) {
                    command = format!("{part}; {command}");
                }
            }
            Some(format!("{}{command}; done", head.code))
        });
        self.unbind(key);
        self.unbind(LINE_NUMBER);
        lines
    }

    /// A block that begins with `$i++` may count on `$i` being unset, which counts as 0.
    fn start_counter(&mut self, block: &Node) -> Option<()> {
        let key = syntax::statements(block).first().and_then(syntax::step).map(|(name, ..)| syntax::key(name));
        if let Some(key) = key.filter(|key| self.find(key).is_none() && self.loops == 0) {
            let command = self.set(&key, Value::known(0))?;
            self.hoisted.push(command);
        }
        Some(())
    }

    fn cell(&mut self, item: &Value, column: &Column) -> Option<Value> {
        match column {
            Column::Named(name) => {
                self.member(item.clone(), &column_field(name)).or_else(|| self.member(item.clone(), name))
            }
            Column::Computed(block) => self.captured(syntax::statements(block)),
        }
    }

    fn show(&mut self, value: Value) -> Option<String> {
        let lines = self.shown(value)?;
        Some(self.output(lines)?.0)
    }
}
