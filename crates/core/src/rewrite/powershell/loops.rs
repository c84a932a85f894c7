//! `for`, `foreach`, `while`, and the blocks of `ForEach-Object` and `Where-Object`.

use poshtree::v2::{Node, NodeKind};

use super::conditions::Test;
use super::value::{Record, Value};
use super::{Translator, syntax};
use crate::rewrite::emit::{Content, Item, Lines, Number, Word, is_variable_name, mentions_name, spaced};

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
    Show(&'n [String]),
}

/// The start of a Bash loop over a value.
struct Head {
    /// Up to and including `do `.
    code: String,
    item: Value,
    /// Assignments that take the item apart; each is made only if the body needs it.
    parts: Vec<(String, String)>,
}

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
                    if syntax::is_variable(target, &key) && matches!(&**op, "=" | "+=" | "-=") =>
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
        let lines = self.printing(compile)?;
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
        let head = self.head(values, key)?;
        if let Body::Run(block) | Body::KeepIf(block) = body {
            // PowerShell runs the stages of a pipeline in step, and this loop runs after its input is complete.
            let is_shared = |assigned: &String| {
                assigned == key
                    || (kind == Loop::Stage && mentions_name(&head.code, assigned) && !head.code.starts_with("for"))
            };
            if syntax::assigned_in(block).iter().any(is_shared) {
                return None;
            }
            self.forget(block);
        }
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
                Body::Show(names) => {
                    let fields = names.iter().map(|name| Some((name.clone(), this.member(head.item.clone(), name)?)));
                    let mut fields = fields.collect::<Option<Vec<_>>>()?;
                    this.show(if fields.len() == 1 {
                        fields.pop()?.1
                    } else {
                        Value::Record(Record { fields, line: None })
                    })?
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
        lines
    }

    fn show(&mut self, value: Value) -> Option<String> {
        let lines = self.shown(value)?;
        Some(self.output(lines)?.0)
    }

    fn head(&mut self, values: Value, key: &str) -> Option<Head> {
        let values = match values {
            Value::Counts(counts) => return self.counting_head(&counts, key),
            Value::Range(..) | Value::Number(_) => return self.counting_head(&[values], key),
            Value::List(_) | Value::Text(_) => return self.list_head(values.into_items(), key),
            values => self.objects(values)?,
        };
        let wish = match values.item {
            Item::Entry => "file",
            Item::Match(_) => "hit",
            _ => "line",
        };
        let name = self.loop_variable(key, wish)?;
        let kind = values.item.clone();
        let code = match values.array_words() {
            Some(words) => format!("for {name} in {words}; do "),
            None => {
                let array = self.helper(&format!("{wish}s"))?;
                format!("{}; for {name} in \"${{{array}[@]}}\"; do ", self.fill(&array, values)?)
            }
        };
        if kind != Item::Match(None) {
            return Some(Head { code, item: self.item(&kind, &name)?, parts: Vec::new() });
        }
        let (file, rest) = (self.helper("found_in")?, self.helper("found")?);
        let path = Word::parameter("PWD", Content::Path)
            .then(Word::literal("/"))
            .then(Word::parameter(format!("{file}#./"), Content::Line));
        let mut item = hit(&rest, Some(path), Some(Word::parameter(format!("{file}##*/"), Content::Line)));
        item.line = Some((Word::parameter(&name, Content::Line), kind));
        let parts =
            vec![(rest.clone(), format!("{rest}=${{{name}#*:}}")), (file.clone(), format!("{file}=${{{name}%%:*}}"))];
        Some(Head { code, item: Value::Record(item), parts })
    }

    fn loop_variable(&mut self, key: &str, wish: &str) -> Option<String> {
        if key == "_" { self.helper(wish) } else { is_variable_name(key).then(|| key.to_owned()) }
    }

    fn counting_head(&mut self, counts: &[Value], key: &str) -> Option<Head> {
        let name = self.loop_variable(key, "n")?;
        let code = format!("for {name} in {}; do ", self.counting(counts)?);
        Some(Head { code, item: Value::Number(Number::Atom(name)), parts: Vec::new() })
    }

    fn list_head(&mut self, items: Vec<Value>, key: &str) -> Option<Head> {
        if items.iter().all(|item| matches!(item, Value::Number(_))) {
            return self.counting_head(&items, key);
        }
        let name = self.loop_variable(key, "item")?;
        let rows = items.iter().map(cells).collect::<Option<Vec<_>>>()?;
        let columns = rows.first()?;
        let mut fields = Vec::new();
        let mut names = Vec::new();
        for (index, (label, _)) in columns.iter().enumerate() {
            let column =
                rows.iter().map(|row| row.get(index).filter(|cell| cell.0 == *label && row.len() == columns.len()));
            let column: Vec<_> = column.map(|cell| Some(cell?.1.clone())).collect::<Option<_>>()?;
            let part = if label.is_empty() {
                name.clone()
            } else {
                self.helper(&format!("{name}{label}")).filter(|part| is_variable_name(part))?
            };
            fields.push((label.clone(), self.column(column, &part)?));
            names.push(part);
        }
        let is_plain = columns.len() == 1 && columns[0].0.is_empty();
        let words = rows.into_iter().map(|row| {
            let word = self.join(row.iter().map(|cell| cell.1.clone()).collect(), "|")?;
            (is_plain || (word.constant()?.matches(['|', '\n']).count() + 1 == row.len())).then_some(word)
        });
        let mut code = format!("for {name} in {}; do ", spaced(&words.collect::<Option<Vec<_>>>()?));
        if !is_plain {
            code += &format!("IFS='|' read -r {} <<<\"${name}\"; ", names.join(" "));
        }
        let is_like_first = |item: &Value| std::mem::discriminant(item) == std::mem::discriminant(&items[0]);
        let item = match &items[0] {
            _ if !items.iter().all(is_like_first) => return None,
            Value::Record(_) => Value::Record(Record { fields, line: None }),
            Value::List(_) => Value::List(fields.into_iter().map(|(_, value)| value).collect()),
            Value::Range(..) => Value::Range(self.number(fields.remove(0).1)?, self.number(fields.remove(0).1)?),
            _ => fields.pop()?.1,
        };
        Some(Head { code, item, parts: Vec::new() })
    }

    /// The value of a Bash variable that takes each of these values in turn.
    fn column(&self, values: Vec<Value>, name: &str) -> Option<Value> {
        if values.iter().all(|value| matches!(value, Value::Number(_))) {
            return Some(Value::Number(Number::Atom(name.to_owned())));
        }
        let mut known = Some(Vec::new());
        for value in values {
            let Value::Text(word) = value else { return None };
            known = known.zip(word.values()).map(|(known, more)| [known, more].concat());
        }
        Some(Value::Text(Word::parameter(name, known.map_or(Content::Any, Content::OneOf))))
    }

    /// The object that a line stands for, when the line is in this Bash variable.
    pub(super) fn item(&self, item: &Item, name: &str) -> Option<Value> {
        Some(match item {
            Item::Text => Value::Text(Word::parameter(name, Content::Line)),
            Item::Number => Value::Number(Number::Atom(name.to_owned())),
            Item::Entry => Value::Record(self.entry(name)),
            Item::Match(Some(file)) => {
                let file_name = file.constant().and_then(|file| Some(Word::literal(file.rsplit('/').next()?)));
                Value::Record(
                    hit(name, file.clone().absolute(), file_name.filter(|name| name.size() > 0)).shown_as(name, item),
                )
            }
            _ => return None,
        })
    }

    fn entry(&self, name: &str) -> Record {
        let path = Word::parameter(name, Content::Path);
        let part = |operator: &str, content| Value::Text(Word::parameter(format!("{name}{operator}"), content));
        let mut fields = vec![
            ("fullname".to_owned(), Value::Text(path.clone())),
            ("name".to_owned(), part("##*/", Content::Line)),
            ("directoryname".to_owned(), part("%/*", Content::Path)),
            ("psiscontainer".to_owned(), Value::Truth(Test::command(format!("[ -d {path} ]")))),
        ];
        let length = self.machine.run(format!("find {path} -maxdepth 0 -type f -printf '%s\\n'"));
        fields.extend(length.map(|command| ("length".to_owned(), Value::Number(Number::Printed(command)))));
        Record { fields, line: Some((path, Item::Entry)) }
    }
}

impl Record {
    fn shown_as(self, name: &str, item: &Item) -> Self {
        Self { line: Some((Word::parameter(name, Content::Line), item.clone())), ..self }
    }
}

/// A hit of `Select-String`, from a variable that holds `NUMBER:LINE`.
fn hit(name: &str, path: Option<Word>, file_name: Option<Word>) -> Record {
    let mut fields = vec![
        ("linenumber".to_owned(), Value::Number(Number::Atom(format!("${{{name}%%:*}}")))),
        ("line".to_owned(), Value::Text(Word::parameter(format!("{name}#*:"), Content::Line))),
    ];
    fields.extend(path.map(|path| ("path".to_owned(), Value::Text(path))));
    fields.extend(file_name.map(|name| ("filename".to_owned(), Value::Text(name))));
    Record { fields, line: None }
}

/// The labelled parts of a list's item. A plain item is one part without a label.
fn cells(item: &Value) -> Option<Vec<(String, Value)>> {
    let numbered =
        |values: Vec<Value>| values.into_iter().enumerate().map(|(index, value)| (index.to_string(), value)).collect();
    Some(match item {
        Value::Text(_) => vec![(String::new(), item.clone())],
        Value::Record(Record { fields, line: None }) if fields.len() > 1 => fields.clone(),
        Value::List(values) if values.len() > 1 => numbered(values.clone()),
        Value::Range(first, last) => numbered(vec![Value::Number(first.clone()), Value::Number(last.clone())]),
        _ => return None,
    })
}
