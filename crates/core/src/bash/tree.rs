//! Flattens the parser's tree. This is the only file that names the Bash parser.

use shuck_ast as ast;
use shuck_parser::parser::{Parser, ShellDialect, ShellProfile};

use super::scan::Until;
use super::skim::Reader;
use super::{Command, MAX_DEPTH, PartKind, Quoting, Redirect, RedirectKind, Script, Span, Syntax, Word};

/// On failure, says what to make of the skimmer's reading.
pub(super) fn parse(source: &str) -> Result<Script<'_>, Syntax> {
    let fuel = 10_000 + 4 * source.len();
    let result =
        Parser::with_limits_and_profile(source, MAX_DEPTH, fuel, ShellProfile::native(ShellDialect::Bash)).parse();
    if result.is_err() {
        let reports = |text| result.diagnostics.iter().any(|diagnostic| diagnostic.message.contains(text));
        return Err(match (reports("too deep"), reports("fuel exhausted") || reports("too long")) {
            (true, _) => Syntax::TooDeep,
            (_, true) => Syntax::Valid,
            _ => Syntax::Broken,
        });
    }
    let mut reader = Reader::new(source);
    reader.statements(&result.file.body);
    if reader.script.syntax == Syntax::Broken {
        return Err(Syntax::Broken);
    }
    Ok(reader.script)
}

#[derive(Clone, Copy, Default)]
struct Pipes {
    before: bool,
    after: bool,
}

impl<'a> Reader<'a> {
    /// Text that came from an alias has spans outside the source; those become empty.
    fn bytes(&self, span: ast::Span) -> Span {
        let span = span.start.offset()..span.end.offset();
        if self.source.get(span.clone()).is_some() { span } else { 0..0 }
    }

    fn statements(&mut self, list: &ast::StmtSeq) {
        list.iter().for_each(|statement| self.statement(statement));
        // The parser lets a word follow a subshell, as in `(cat f).Count`.
        let is_glued =
            |pair: &[ast::Stmt]| pair[0].terminator.is_none() && pair[0].span.end.line() == pair[1].span.start.line();
        if list.as_slice().windows(2).any(is_glued) {
            self.script.syntax = Syntax::Broken;
        }
    }

    fn statement(&mut self, statement: &ast::Stmt) {
        // Chains lean left and can be a thousand long, so they are not walked by recursion.
        let mut todo = vec![(statement, Pipes::default())];
        while let Some((statement, pipes)) = todo.pop() {
            let mut command = Command { depth: self.substitution_depth, ..Command::default() };
            match &statement.command {
                ast::Command::Binary(chain) => {
                    let piped = matches!(chain.op, ast::BinaryOp::Pipe | ast::BinaryOp::PipeAll);
                    todo.push((&chain.right, Pipes { before: piped, ..pipes }));
                    todo.push((&chain.left, Pipes { after: piped, ..pipes }));
                }
                ast::Command::Simple(simple) => {
                    self.assignments(&mut command, &simple.assignments);
                    self.arguments(&mut command, [&simple.name].into_iter().chain(&simple.args));
                }
                ast::Command::Builtin(builtin) => self.builtin(&mut command, builtin),
                ast::Command::Decl(declaration) => self.declaration(&mut command, declaration),
                ast::Command::Compound(compound) => self.compound(compound),
                ast::Command::Function(function) => {
                    for entry in &function.header.entries {
                        self.script.functions.push(&self.source[self.bytes(entry.word.span)]);
                    }
                    self.statement(&function.body);
                }
                ast::Command::AnonymousFunction(function) => self.statement(&function.body),
            }
            for redirect in &statement.redirects {
                self.tree_redirect(&mut command, redirect);
            }
            if !command.is_empty() {
                self.script.commands.push(Command { piped_in: pipes.before, piped_out: pipes.after, ..command });
            }
        }
    }

    fn builtin(&mut self, command: &mut Command<'a>, builtin: &ast::BuiltinCommand) {
        use ast::BuiltinCommand::{Break, Continue, Exit, Return};
        let (assignments, first, rest, span) = match builtin {
            Break(it) => (&it.assignments, &it.depth, &it.extra_args, it.span),
            Continue(it) => (&it.assignments, &it.depth, &it.extra_args, it.span),
            Return(it) => (&it.assignments, &it.code, &it.extra_args, it.span),
            Exit(it) => (&it.assignments, &it.code, &it.extra_args, it.span),
        };
        self.assignments(command, assignments);
        // The tree keeps no word for the built-in's name.
        if assignments.is_empty() {
            let name = self.within(self.bytes(span).start..self.limit, |reader| reader.word(Until::WordEnd));
            add_word(command, name);
        }
        self.arguments(command, first.iter().chain(rest));
    }

    fn declaration(&mut self, command: &mut Command<'a>, declaration: &ast::DeclClause) {
        self.assignments(command, &declaration.assignments);
        add_word(command, self.spanned(declaration.variant_span));
        for operand in &declaration.operands {
            let word = match operand {
                ast::DeclOperand::Flag(word) | ast::DeclOperand::Dynamic(word) => self.tree_word(word),
                ast::DeclOperand::Name(name) => self.spanned(name.span),
                ast::DeclOperand::Assignment(assignment) => self.assignment(assignment),
            };
            add_word(command, word);
        }
    }

    fn compound(&mut self, compound: &ast::CompoundCommand) {
        use ast::CompoundCommand as Compound;
        match compound {
            Compound::If(it) => {
                let branches = it.elif_branches.iter().flat_map(|(condition, body)| [condition, body]);
                for list in [&it.condition, &it.then_branch].into_iter().chain(branches).chain(&it.else_branch) {
                    self.statements(list);
                }
            }
            Compound::For(it) => {
                let variable = it.targets.first().map_or(it.span, |target| target.span);
                self.iteration(variable, it.words.as_deref().unwrap_or_default(), &it.body);
            }
            Compound::Select(it) => self.iteration(it.variable_span, &it.words, &it.body),
            Compound::ArithmeticFor(it) => {
                self.other_text(it.left_paren_span.merge(it.right_paren_span));
                self.statements(&it.body);
            }
            Compound::While(it) => [&it.condition, &it.body].into_iter().for_each(|list| self.statements(list)),
            Compound::Until(it) => [&it.condition, &it.body].into_iter().for_each(|list| self.statements(list)),
            Compound::Case(it) => {
                let subject = self.tree_word(&it.word);
                self.script.other_words.push(subject);
                for item in &it.cases {
                    item.patterns.iter().for_each(|pattern| self.other_text(pattern.span));
                    self.statements(&item.body);
                }
            }
            Compound::Subshell(list) | Compound::BraceGroup(list) => self.statements(list),
            Compound::Arithmetic(it) => self.other_text(it.span),
            Compound::Conditional(it) => self.other_text(it.span),
            Compound::Time(it) => it.command.iter().for_each(|statement| self.statement(statement)),
            Compound::Coproc(it) => self.statement(&it.body),
            Compound::Repeat(_) | Compound::Foreach(_) | Compound::Always(_) => self.script.syntax = Syntax::Broken,
        }
    }

    fn iteration(&mut self, variable: ast::Span, words: &[ast::Word], body: &ast::StmtSeq) {
        self.script.loop_variables.push(&self.source[self.bytes(variable)]);
        for word in words {
            let word = self.tree_word(word);
            self.script.other_words.push(word);
        }
        self.statements(body);
    }

    /// Keeps the expansions of text whose literal parts are patterns or operators, not arguments.
    fn other_text(&mut self, span: ast::Span) {
        let mut word = self.spanned(span);
        word.parts.retain(|part| !part.is_literal());
        self.script.other_words.push(word);
    }

    fn assignments(&mut self, command: &mut Command<'a>, assignments: &[ast::Assignment]) {
        for assignment in assignments {
            let word = self.assignment(assignment);
            command.cover(word.span());
            command.assignments.push(word);
        }
    }

    fn assignment(&mut self, assignment: &ast::Assignment) -> Word<'a> {
        match &assignment.value {
            ast::AssignmentValue::Scalar(value) => self.read_substitutions(&value.parts),
            ast::AssignmentValue::Compound(array) => {
                array.elements.iter().for_each(|element| self.read_substitutions(&element.value().word.parts));
            }
        }
        self.spanned(assignment.span)
    }

    fn arguments<'t>(&mut self, command: &mut Command<'a>, words: impl Iterator<Item = &'t ast::Word>) {
        for word in words {
            add_word(command, self.tree_word(word));
        }
    }

    fn tree_redirect(&mut self, command: &mut Command<'a>, redirect: &ast::Redirect) {
        let (kind, target) = match (&redirect.target, redirect.kind) {
            (ast::RedirectTarget::Heredoc(heredoc), _) => (RedirectKind::HereDoc, self.heredoc(heredoc)),
            (ast::RedirectTarget::Word(word), kind) => {
                use ast::RedirectKind::{DupInput, HereString, Input, ReadWrite};
                let kind = match kind {
                    HereString => RedirectKind::HereString,
                    Input | DupInput | ReadWrite => RedirectKind::Input,
                    _ => RedirectKind::Output,
                };
                (kind, self.tree_word(word))
            }
        };
        let span = self.bytes(redirect.span);
        command.cover(span.clone());
        command.redirects.push(Redirect { span, kind, target });
    }

    /// Records a here-doc and returns its delimiter.
    fn heredoc(&mut self, heredoc: &ast::Heredoc) -> Word<'a> {
        let (delimiter, body) = (self.spanned(heredoc.delimiter.span), self.bytes(heredoc.body.span));
        for part in &heredoc.body.parts {
            if let ast::HeredocBodyPart::CommandSubstitution { body, .. } = &part.kind {
                self.read_substitution(part.span, body);
            }
        }
        self.record_heredoc(delimiter.start, body, heredoc.delimiter.quoted);
        delimiter
    }

    fn tree_word(&mut self, word: &ast::Word) -> Word<'a> {
        self.read_substitutions(&word.parts);
        let word = self.spanned(word.span);
        if has_stray_parenthesis(&word) {
            self.script.syntax = Syntax::Broken;
        }
        word
    }

    fn spanned(&mut self, span: ast::Span) -> Word<'a> {
        self.within(self.bytes(span), |reader| reader.word(Until::Limit))
    }

    fn read_substitutions(&mut self, parts: &[ast::WordPartNode]) {
        for part in parts {
            match &part.kind {
                ast::WordPart::DoubleQuoted { parts, .. } => self.read_substitutions(parts),
                ast::WordPart::CommandSubstitution { body, .. } | ast::WordPart::ProcessSubstitution { body, .. } => {
                    self.read_substitution(part.span, body);
                }
                _ => {}
            }
        }
    }

    /// Backticks are left out: their text is unescaped and read as a script of its own. So is a body that the parser
    /// gave up on, which it leaves empty; the skimmer reads that one.
    fn read_substitution(&mut self, span: ast::Span, body: &ast::StmtSeq) {
        let span = self.bytes(span);
        if body.is_empty() || !matches!(self.source[span.clone()].as_bytes(), [b'$' | b'<' | b'>', b'(', .., b')']) {
            return;
        }
        self.substitution_depth += 1;
        self.statements(body);
        self.substitution_depth -= 1;
        self.substitutions.insert(span.start, span.end);
    }
}

fn add_word<'a>(command: &mut Command<'a>, word: Word<'a>) {
    if !word.raw.is_empty() {
        command.cover(word.span());
        command.words.push(word);
    }
}

/// The parser takes `f (x)` and `f(x)` for words, as zsh does. Bash allows a `(` there only in an extended glob.
fn has_stray_parenthesis(word: &Word) -> bool {
    let mut texts = word.parts.iter().filter(|part| part.kind == PartKind::Text && part.quoting == Quoting::Bare);
    let before = texts.find_map(|part| part.raw.split_once('(')).map(|(before, _)| before);
    before.is_some_and(|before| !before.ends_with(['@', '!', '+', '*', '?', '=']))
}
