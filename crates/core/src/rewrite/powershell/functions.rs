//! Functions that a script defines, compiled anew at each call.

use std::rc::Rc;

use poshtree::v2::{Node, NodeKind};

use super::arguments::{Operand, bare};
use super::value::Value;
use super::{Translator, syntax};
use crate::rewrite::emit::Item;

/// Each call takes time in proportion to the function's length.
const MAX_CALLS: usize = 24;

pub struct Function {
    name: String,
    /// Each with its type in lower case, which may be empty.
    parameters: Vec<(String, String)>,
    body: Node,
}

impl Translator<'_> {
    pub(super) fn define(&mut self, node: &Node) -> Option<String> {
        let NodeKind::Function { name, filter: false, parameters, body, .. } = &node.kind else { return None };
        let (mut parameters, mut statements) = (&parameters[..], syntax::statements(body));
        if let [Node { kind: NodeKind::ParamBlock(declared), .. }, rest @ ..] = statements {
            (parameters, statements) = (declared, rest);
        }
        let parameters = parameters.iter().map(|parameter| match &parameter.kind {
            NodeKind::Parameter { attributes, name, default: None, .. } => {
                let kind = match &attributes[..] {
                    [] => String::new(),
                    [Node { kind: NodeKind::TypeExpression(kind), .. }] => kind.to_ascii_lowercase(),
                    _ => return None,
                };
                Some((syntax::key(name.strip_prefix('$')?), kind))
            }
            _ => None,
        });
        let body = Node { kind: NodeKind::Script(statements.to_vec()), span: body.span, range: body.range };
        let function =
            Function { name: name.to_ascii_lowercase(), parameters: parameters.collect::<Option<_>>()?, body };
        self.functions.push(Rc::new(function));
        (self.depth == 0).then(String::new)
    }

    /// The function of this lower-case name, if the script has defined one.
    pub(super) fn function(&self, name: &str) -> Option<Rc<Function>> {
        self.functions.iter().rfind(|function| function.name == name).cloned()
    }

    pub(super) fn call_function(&mut self, function: &Function, operands: &[Operand]) -> Option<Value> {
        let values = self.parameter_values(function, operands)?;
        // A function's variables are its own, and Bash's would be the script's.
        self.calls += 1;
        let locals = syntax::assigned_in(&function.body);
        let is_shared =
            |key: &String| self.find(key).is_some() || function.parameters.iter().any(|(name, _)| name == key);
        if locals.iter().any(is_shared)
            || self.source.contains("$script:")
            || self.calls > MAX_CALLS
            || self.in_function
        {
            return None;
        }
        for ((key, _), value) in function.parameters.iter().zip(values) {
            self.bind(key, value)?;
        }
        let outer_loop = self.innermost_loop.take();
        self.in_function = true;
        let mut lines = self.printing(|this| Some(format!("{{ {}; }}", this.block(&function.body, None)?)))?;
        (self.in_function, self.innermost_loop) = (false, outer_loop);
        lines.has_effects = true;
        function.parameters.iter().map(|(key, _)| key).chain(&locals).for_each(|key| self.unbind(key));
        Some(Value::Lines(if self.is_last { lines.with(Item::Display) } else { lines }))
    }

    /// One value for each parameter, given all by position or all by name.
    fn parameter_values(&mut self, function: &Function, operands: &[Operand]) -> Option<Vec<Value>> {
        let name_of = |operand: &Operand| operand.node().and_then(bare)?.strip_prefix('-').map(syntax::key);
        let is_named = operands.iter().any(|operand| name_of(operand).is_some());
        (operands.len() == function.parameters.len() * (1 + usize::from(is_named))).then_some(())?;
        let values = function.parameters.iter().enumerate().map(|(index, (key, kind))| {
            let named = || Some(&operands.chunks(2).find(|pair| name_of(&pair[0]).as_ref() == Some(key))?[1]);
            let value = self.operand(if is_named { named()? } else { &operands[index] })?;
            // The value is written wherever the parameter is, so it must be quick and stay the same.
            match (kind.as_str(), value) {
                ("" | "string", Value::Text(word)) if !word.runs_command() => Some(Value::Text(word)),
                ("" | "int", Value::Number(number)) if !number.word().runs_command() => Some(Value::Number(number)),
                _ => None,
            }
        });
        values.collect()
    }
}
