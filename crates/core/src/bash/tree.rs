//! Flattens the parser's tree. This is the only file that names the Bash parser.
//!
//! The tree gives the grammar: which words are commands, patterns or loop lists. The inside of each word is scanned
//! again, because the parser drops commands from substitutions that it finds hard, and reports no error.

use shuck_ast as ast;
use shuck_parser::parser::{Parser, ShellDialect, ShellProfile};

use super::draft::Draft;
use super::reader::Reader;
use super::scan::Until;
use super::{MAX_DEPTH, Redirect, RedirectKind, Script, Span, Syntax, Word};
use crate::arena::Arena;

/// The parser takes quadratic time over some text, such as `()()()…`, so longer commands are only skimmed.
const MAX_PARSED_BYTES: usize = 8 << 10;

pub(super) enum Failure {
    Rejected,
    TooDeep,
    /// The parser ran out of room, or divided a word otherwise than Bash does: it also accepts some of zsh.
    NoVerdict,
}

pub(super) fn parse<'a>(arena: &'a Arena, source: &'a str) -> Result<Script<'a>, Failure> {
    if source.len() > MAX_PARSED_BYTES {
        return Err(Failure::NoVerdict);
    }
    let fuel = 10_000 + 4 * source.len();
    let profile = ShellProfile::native(ShellDialect::Bash);
    let result = Parser::with_limits_and_profile(&in_ascii(source), MAX_DEPTH, fuel, profile).parse();
    if result.is_err() {
        let reports = |text| result.diagnostics.iter().any(|diagnostic| diagnostic.message.contains(text));
        return Err(match (reports("too deep"), reports("fuel exhausted") || reports("too long")) {
            (true, _) => Failure::TooDeep,
            (_, true) => Failure::NoVerdict,
            _ => Failure::Rejected,
        });
    }
    let mut reader = Reader::new(arena, source);
    reader.statements(&result.file.body).ok_or(Failure::NoVerdict)?;
    if reader.found.syntax == Syntax::Valid { Ok(reader.into_script()) } else { Err(Failure::NoVerdict) }
}

/// The text with each other character spelled in as many ASCII bytes, which no variable's name can hold. After a
/// continued line the parser's offsets can slip, and it panics where that is into a character.
fn in_ascii(source: &str) -> String {
    const DIGITS: &[u8; 64] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789._";
    let spelled = |byte: u8| match byte {
        ..0x80 => byte,
        // Different words stay different, since one may end a here-doc.
        0x80..0xc0 => DIGITS[usize::from(byte - 0x80)],
        0xc0.. => b'.',
    };
    source.bytes().map(spelled).map(char::from).collect()
}

/// Each method returns `None` where the tree does not fit the source.
impl<'a> Reader<'a> {
    fn bytes(&self, span: ast::Span) -> Option<Span> {
        Some(span.start.offset()..span.end.offset()).filter(|span| self.source.get(span.clone()).is_some())
    }

    fn statements(&mut self, list: &ast::StmtSeq) -> Option<()> {
        let is_glued =
            |pair: &[ast::Stmt]| pair[0].terminator.is_none() && pair[0].span.end.line() == pair[1].span.start.line();
        let is_disowned = |statement: &ast::Stmt| matches!(statement.terminator, Some(ast::StmtTerminator::Background(kind)) if kind != ast::BackgroundOperator::Plain);
        if list.as_slice().windows(2).any(is_glued) || list.iter().any(is_disowned) {
            return None;
        }
        list.iter().try_for_each(|statement| self.statement(statement))
    }

    fn statement(&mut self, statement: &ast::Stmt) -> Option<()> {
        let mut command = Draft::new(self.arena);
        // Chains lean left and can be a thousand long, so they are not walked by recursion.
        let mut todo = vec![(statement, false, false)];
        while let Some((statement, piped_in, piped_out)) = todo.pop() {
            (command.piped_in, command.piped_out) = (piped_in, piped_out);
            match &statement.command {
                ast::Command::Binary(chain) => {
                    let piped = matches!(chain.op, ast::BinaryOp::Pipe | ast::BinaryOp::PipeAll);
                    todo.extend([(&*chain.right, piped, piped_out), (&*chain.left, piped_in, piped)]);
                }
                // Without extended globs, `!(…)` negates a subshell.
                ast::Command::Simple(simple) if self.source[self.bytes(simple.name.span)?].starts_with("!(") => {
                    return None;
                }
                ast::Command::Simple(simple) => {
                    self.assignments(&mut command, &simple.assignments)?;
                    self.arguments(&mut command, [&simple.name].into_iter().chain(&simple.args).map(|word| word.span))?;
                }
                ast::Command::Builtin(builtin) => self.builtin(&mut command, builtin)?,
                ast::Command::Decl(declaration) => self.declaration(&mut command, declaration)?,
                ast::Command::Compound(compound) => self.compound(compound)?,
                ast::Command::Function(function) => {
                    let name = self.bytes(function.header.entries.first()?.word.span)?;
                    self.found.functions.push(&self.source[name]);
                    self.statement(&function.body)?;
                }
                ast::Command::AnonymousFunction(_) => return None,
            }
            statement.redirects.iter().try_for_each(|redirect| self.tree_redirect(&mut command, redirect))?;
            if !command.is_empty() {
                self.record(&mut command);
            }
        }
        Some(())
    }

    fn builtin(&mut self, command: &mut Draft<'a>, builtin: &ast::BuiltinCommand) -> Option<()> {
        use ast::BuiltinCommand::{Break, Continue, Exit, Return};
        let (assignments, first, rest, span) = match builtin {
            Break(it) => (&it.assignments, &it.depth, &it.extra_args, it.span),
            Continue(it) => (&it.assignments, &it.depth, &it.extra_args, it.span),
            Return(it) => (&it.assignments, &it.code, &it.extra_args, it.span),
            Exit(it) => (&it.assignments, &it.code, &it.extra_args, it.span),
        };
        // The tree keeps no word for the built-in's name, so it must come first.
        let name = self.word_at(self.bytes(span)?.start);
        if !assignments.is_empty() || !matches!(name.raw, "break" | "continue" | "return" | "exit") {
            return None;
        }
        command.add_word(name);
        self.arguments(command, first.iter().chain(rest).map(|word| word.span))
    }

    fn declaration(&mut self, command: &mut Draft<'a>, declaration: &ast::DeclClause) -> Option<()> {
        self.assignments(command, &declaration.assignments)?;
        let operands = declaration.operands.iter().map(|operand| match operand {
            ast::DeclOperand::Flag(word) | ast::DeclOperand::Dynamic(word) => word.span,
            ast::DeclOperand::Name(name) => name.span,
            ast::DeclOperand::Assignment(assignment) => assignment.span,
        });
        self.arguments(command, [declaration.variant_span].into_iter().chain(operands))
    }

    fn compound(&mut self, compound: &ast::CompoundCommand) -> Option<()> {
        use ast::CompoundCommand as Compound;
        match compound {
            Compound::If(it) => {
                let branches = it.elif_branches.iter().flat_map(|(condition, body)| [condition, body]);
                let mut lists = [&it.condition, &it.then_branch].into_iter().chain(branches).chain(&it.else_branch);
                lists.try_for_each(|list| self.statements(list))
            }
            Compound::For(it) => {
                self.iteration(it.targets.first()?.span, it.words.as_deref().unwrap_or_default(), &it.body)
            }
            Compound::Select(it) => self.iteration(it.variable_span, &it.words, &it.body),
            Compound::ArithmeticFor(it) => {
                self.other_text(it.left_paren_span.merge(it.right_paren_span))?;
                self.statements(&it.body)
            }
            Compound::While(it) => self.statements(&it.condition).and_then(|()| self.statements(&it.body)),
            Compound::Until(it) => self.statements(&it.condition).and_then(|()| self.statements(&it.body)),
            Compound::Case(it) => {
                self.other_text(it.word.span)?;
                it.cases.iter().try_for_each(|item| {
                    item.patterns.iter().try_for_each(|pattern| self.other_text(pattern.span))?;
                    self.statements(&item.body)
                })
            }
            Compound::Subshell(list) | Compound::BraceGroup(list) => self.statements(list),
            Compound::Arithmetic(it) => self.other_text(it.span),
            Compound::Conditional(it) => self.other_text(it.span),
            Compound::Time(it) => it.command.iter().try_for_each(|statement| self.statement(statement)),
            Compound::Coproc(it) => self.statement(&it.body),
            Compound::Repeat(_) | Compound::Foreach(_) | Compound::Always(_) => None,
        }
    }

    fn iteration(&mut self, variable: ast::Span, words: &[ast::Word], body: &ast::StmtSeq) -> Option<()> {
        self.found.loop_variables.push(&self.source[self.bytes(variable)?]);
        for word in words {
            let word = self.whole_word(word.span)?;
            self.found.other_words.push(word);
        }
        self.statements(body)
    }

    /// Keeps the expansions of text whose literal parts are patterns or operators, not arguments.
    fn other_text(&mut self, span: ast::Span) -> Option<()> {
        let word = self.within(self.bytes(span)?, |reader| reader.word(Until::Limit));
        self.keep_expansions(word);
        Some(())
    }

    fn assignments(&mut self, command: &mut Draft<'a>, assignments: &[ast::Assignment]) -> Option<()> {
        for assignment in assignments {
            let word = self.whole_word(assignment.span)?;
            command.add_assignment(word);
        }
        Some(())
    }

    fn arguments(&mut self, command: &mut Draft<'a>, spans: impl Iterator<Item = ast::Span>) -> Option<()> {
        // A command of assignments alone has an empty name.
        for span in spans.filter(|span| span.start != span.end) {
            let word = self.whole_word(span)?;
            command.add_word(word);
        }
        Some(())
    }

    fn tree_redirect(&mut self, command: &mut Draft<'a>, redirect: &ast::Redirect) -> Option<()> {
        use ast::RedirectKind::{DupInput, HereString, Input, ReadWrite};
        let (kind, target) = match (&redirect.target, redirect.kind) {
            (ast::RedirectTarget::Heredoc(heredoc), _) => {
                let (delimiter, body) = (self.whole_word(heredoc.delimiter.span)?, self.bytes(heredoc.body.span)?);
                self.record_heredoc(delimiter.start, body, heredoc.delimiter.quoted);
                (RedirectKind::HereDoc, delimiter)
            }
            (ast::RedirectTarget::Word(word), HereString) => (RedirectKind::HereString, self.whole_word(word.span)?),
            (ast::RedirectTarget::Word(word), Input | DupInput | ReadWrite) => {
                (RedirectKind::Input, self.whole_word(word.span)?)
            }
            (ast::RedirectTarget::Word(word), _) => (RedirectKind::Output, self.whole_word(word.span)?),
        };
        let span = self.bytes(redirect.span)?.start..target.end();
        command.add_redirect(Redirect { span, kind, target });
        Some(())
    }

    fn word_at(&mut self, start: usize) -> Word<'a> {
        self.within(start..self.source.len(), |reader| reader.word(Until::WordEnd))
    }

    fn whole_word(&mut self, span: ast::Span) -> Option<Word<'a>> {
        let span = self.bytes(span)?;
        Some(self.word_at(span.start)).filter(|word| word.end() == span.end)
    }
}
