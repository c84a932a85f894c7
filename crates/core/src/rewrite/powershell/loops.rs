//! `for`, `foreach`, `while`, and the blocks of `ForEach-Object` and `Where-Object`.

use super::conditions::Test;
use super::items::LENGTH_COLUMN;
use super::statements::Compile;
use super::tree::{Block, Node};
use super::value::{Record, Value};
use super::{Translator, syntax};
use crate::arena::text;
use crate::rewrite::emit::{Lines, Number, mentions_name};

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Loop {
    Statement,
    /// A pipeline's block, in which `return` means `continue`, and `break` would end the script.
    Stage,
}

/// What is done with each item.
#[derive(Clone, Copy)]
pub enum Body<'a> {
    Run(Block<'a>),
    KeepIf(Block<'a>),
    Property(&'a str),
    Row(&'a [Column<'a>]),
}

#[derive(Clone, Copy)]
pub enum Column<'a> {
    /// In lower case.
    Named(&'a str),
    /// The block of a calculated property.
    Computed(Block<'a>),
}

/// The key of `$_.ReadCount`, which no variable of a script can have.
pub const LINE_NUMBER: &str = "line number";

impl<'a> Translator<'a> {
    pub(super) fn loop_statement(&mut self, node: Node<'a>) -> Option<Lines<'a>> {
        match node {
            Node::ForEach(it) => {
                let values = self.captured(it.items)?;
                if self.find(it.key).is_some() {
                    // The loop leaves its last item in the variable, or else the old value.
                    (self.loops == 0).then_some(())?;
                    self.changes += 1;
                    self.unbind(it.key);
                }
                self.changes_shell = true;
                self.each(values, it.key, Body::Run(it.body), Loop::Statement)
            }
            Node::For { head, body } => self.counted(head, body),
            Node::While { condition, body } => {
                self.forget(body);
                self.looping(Loop::Statement, &mut |this| {
                    let test = this.repeated_test(*condition)?.code(this.arena);
                    Some(text!(this.arena, "while {test}; do {}; done", this.block(body, None)?))
                })
            }
            _ => None,
        }
    }

    fn counted(&mut self, &[start, condition, update]: &[Node<'a>; 3], body: Block<'a>) -> Option<Lines<'a>> {
        let Node::Assignment(start) = start else { return None };
        let key = start.target.key().filter(|_| start.operator.is_none())?;
        let first = self.number_of(start.value)?;
        self.set(key, Value::Number(Number::Atom(key)))?;
        self.forget(&[update]);
        self.forget(body);
        self.looping(Loop::Statement, &mut |this| {
            let Test::Arithmetic(test) = this.repeated_test(condition)? else { return None };
            let update = match update {
                Node::Assignment(it) if it.target.key() == Some(key) => {
                    let operator = match it.operator {
                        None => "=",
                        Some('+') => "+=",
                        Some('-') => "-=",
                        Some(_) => return None,
                    };
                    Number::Sum(text!(this.arena, "{key} {operator} {}", this.number_of(it.value)?))
                }
                _ => this.step(update.step()?)?,
            };
            let head = text!(this.arena, "{key} = {first}; {test}; {update}");
            // In the head of this loop, niu reads a name with an underscore as 0.
            (!head.as_bytes().contains(&b'_')).then_some(())?;
            Some(this.arena.concat(&["for ((", head, ")); do ", this.block(body, None)?, "; done"]))
        })
    }

    /// A test that is made again in each round, so that nothing of it can be computed beforehand.
    fn repeated_test(&mut self, node: Node<'a>) -> Option<Test<'a>> {
        let hoisted = self.hoisted.len();
        self.test(node).filter(|_| self.hoisted.len() == hoisted)
    }

    /// Compiles a loop, and gives what its body prints.
    fn looping(&mut self, kind: Loop, compile: Compile<'_, 'a>) -> Option<Lines<'a>> {
        let outer_loop = self.innermost_loop.replace(kind);
        let is_last = std::mem::take(&mut self.is_last);
        let (changes, had_exit_code) = (self.effects, std::mem::take(&mut self.errors.has_exit_code));
        let programs = self.errors.programs;
        self.loops += 1;
        let mut lines = self.printing(compile)?;
        lines.has_effects = changes != self.effects;
        self.loops -= 1;
        (self.innermost_loop, self.is_last) = (outer_loop, is_last);
        self.errors.has_exit_code = had_exit_code && programs == self.errors.programs;
        // A failure late in one round would have stopped the next round's changes.
        if self.errors.stop && self.errors.unchecked && changes != self.effects {
            return None;
        }
        Some(lines)
    }

    /// A loop over the items of a value, each of which is known to the body by `key`.
    pub(super) fn each(&mut self, values: Value<'a>, key: &'a str, body: Body<'a>, kind: Loop) -> Option<Lines<'a>> {
        let arena = self.arena;
        let lines_before = if let Value::Lines(lines) = &values { lines.position_in_file() } else { None };
        let mut head = self.head(values, key)?;
        let mut line_number = Value::Null;
        if let Body::Run(block) | Body::KeepIf(block) = body {
            if let Some(count) = lines_before.filter(|_| syntax::reads_member(block, "readcount")) {
                let name = self.helper("number")?;
                self.hoisted.push(text!(arena, "{name}={count}"));
                head.code = text!(arena, "{}: $(({name}++)); ", head.code);
                line_number = Value::Number(Number::Atom(name));
            }
            // PowerShell runs the stages of a pipeline in step, and this loop runs after its input is complete.
            let is_shared = |assigned: &&str| {
                *assigned == key
                    || (kind == Loop::Stage && !head.code.starts_with("for") && mentions_name(head.code, assigned))
            };
            if syntax::assigned_in(arena, block).iter().any(is_shared) {
                return None;
            }
            self.start_counter(block)?;
            self.forget(block);
        }
        self.bind(LINE_NUMBER, line_number)?;
        self.bind(key, head.item)?;
        let lines = self.looping(kind, &mut |this| {
            let mark = this.hoisted.len();
            let command = this.body(body, head.item)?;
            let mut command = this.after_hoisted(mark, command);
            for (name, part) in head.parts {
                if mentions_name(command, name) {
                    command = text!(arena, "{part}; {command}");
                }
            }
            Some(arena.concat(&[head.code, command, "; done"]))
        });
        self.unbind(key);
        self.unbind(LINE_NUMBER);
        lines
    }

    fn body(&mut self, body: Body<'a>, item: Value<'a>) -> Option<&'a str> {
        let value = match body {
            Body::Run(block) => return self.block(block, None),
            Body::KeepIf(block) => {
                let [condition] = block else { return None };
                self.depth += 1;
                let test = self.test(*condition)?;
                self.depth -= 1;
                Value::Optional(test, self.arena.keep(item))
            }
            Body::Property(name) => self.member(item, name)?,
            Body::Row(columns) => {
                let fields = self.arena.all(columns.iter().map(|column| Some(("", self.cell(item, *column)?))))?;
                Value::Record(Record { fields, line: None, is_row: true })
            }
        };
        Some(self.output(self.shown(value)?)?.0)
    }

    /// A block that begins with `$i++` may count on `$i` being unset, which counts as 0.
    fn start_counter(&mut self, block: Block<'a>) -> Option<()> {
        if let [Node::Step(step), ..] = block
            && self.find(step.name.key).is_none()
            && self.loops == 0
        {
            let command = self.set(step.name.key, Value::known(0))?;
            self.hoisted.push(command);
        }
        Some(())
    }

    fn cell(&mut self, item: Value<'a>, column: Column<'a>) -> Option<Value<'a>> {
        match (column, item) {
            (Column::Named("length"), Value::Record(record)) if let Some(cell) = record.field(LENGTH_COLUMN) => {
                Some(cell)
            }
            (Column::Named(name), _) => self.member(item, name),
            (Column::Computed(block), _) => self.captured_block(block),
        }
    }
}
