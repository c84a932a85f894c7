//! CMD's parentheses, `if` and `for`.

use super::Translator;
use super::scan::Token;
use crate::arena::text;
use crate::rewrite::emit::{
    Item, Lines, Listing, Machine, Purpose, Residue, Target, Word, fill_array, spaced, starts_by_filling,
};
use crate::search;

impl<'a> Translator<'a> {
    /// After `(`.
    pub(super) fn group(&mut self) -> Option<&'a str> {
        let list = self.block()?;
        let (tokens, redirects) = self.tokens()?;
        tokens.is_empty().then(|| text!(self.arena, "{{ {list}; }}{redirects}"))
    }

    fn block(&mut self) -> Option<&'a str> {
        let mut lists = Vec::new();
        self.groups += 1;
        while self.skip_blank_lines() && !self.rest.starts_with(')') {
            lists.push(self.list()?);
        }
        self.groups -= 1;
        (self.eat(")") && !lists.is_empty()).then(|| self.arena.join(&lists, "; "))
    }

    /// What an `if` or a `for` runs: a block, or else the whole rest of the line.
    fn body(&mut self) -> Option<(&'a str, bool)> {
        if !self.eat("(") {
            return Some((self.list()?, false));
        }
        let block = self.block()?;
        // Anything but `else` after the block would still belong to the body.
        (!self.rest.trim_start_matches([' ', '\t']).starts_with(['&', '|', '>', '<'])).then_some((block, true))
    }

    /// After `if`.
    pub(super) fn conditional(&mut self) -> Option<&'a str> {
        let not = if self.eat_word("not") { "! " } else { "" };
        let test = if self.eat_word("exist") {
            let path = self.token()??;
            let flag = if path.value.ends_with(&['\\', '/']) { 'd' } else { 'e' };
            text!(self.arena, "-{flag} {}", self.exact_path(&path, Purpose::Read)?)
        } else if self.eat_word("defined") {
            let name = self.token()??.value.constant(self.arena)?;
            let known = self.known_variable(name);
            text!(self.arena, "-n \"${}\"", known.or_else(|| self.machine.inherited(name))?)
        } else {
            let (left, right) = self.rest.split_once("==")?;
            let (left, right) = (self.side(left)?, self.side(right)?);
            (left.1.trim().is_empty() && left.2 == right.2).then(|| self.rest = right.1)?;
            text!(self.arena, "{} = {}", left.0, right.0)
        };
        let (body, is_block) = self.body()?;
        let otherwise =
            if is_block && self.eat_word("else") { text!(self.arena, " else {};", self.body()?.0) } else { "" };
        Some(text!(self.arena, "if [ {not}{test} ]; then {body};{otherwise} fi"))
    }

    /// The side of a comparison that `text` begins with, the rest of the text, and whether it is quoted.
    fn side(&mut self, text: &'a str) -> Option<(Word<'a>, &'a str, bool)> {
        self.rest = text;
        let token = self.token()??;
        Some((token.value, self.rest, token.is_quoted))
    }

    /// After `for`.
    pub(super) fn for_loop(&mut self) -> Option<&'a str> {
        let stands_alone = self.commands == 1;
        let options = match self.eat_word("/f") {
            true if self.rest.trim_start().starts_with('"') => Some(self.token()??.value.constant(self.arena)?),
            true => Some("tokens=1"),
            false => None,
        };
        self.eat("%").then(|| self.eat("%"))?;
        let name = self.rest.chars().next().filter(char::is_ascii_alphabetic)?;
        self.rest = &self.rest[1..];
        (self.eat_word("in") && self.eat("(")).then_some(())?;
        let head = match options {
            Some(options) => over_lines(self.machine, name, self.fields(options)?)?,
            None => self.set_head(name)?,
        };
        self.eat_word("do").then_some(())?;
        self.loop_variables.push(name);
        let (body, _) = self.body()?;
        self.loop_variables.pop();
        let command = text!(self.arena, "{head}; do {body}; done");
        // Filling the array is a command of its own, which an operator before the loop must cover too.
        Some(if starts_by_filling(head) && !stands_alone { text!(self.arena, "{{ {command}; }}") } else { command })
    }

    fn set(&mut self) -> Option<Vec<Token<'a>>> {
        self.groups += 1;
        let (tokens, redirects) = self.tokens()?;
        self.groups -= 1;
        (self.eat(")") && redirects.is_empty() && !tokens.is_empty()).then_some(tokens)
    }

    fn set_head(&mut self, name: char) -> Option<&'a str> {
        let tokens = self.set()?;
        let is_plain =
            |word: &Word<'a>| word.constant(self.arena).is_some_and(|text| !text.contains(['*', '?', ',', ';', '=']));
        let words: Vec<_> = tokens.iter().map(|token| token.value).collect();
        if tokens.iter().all(|token| !token.is_quoted && is_plain(&token.value)) {
            return Some(text!(self.arena, "for {name} in {}", spaced(&words)));
        }
        let [token] = &tokens[..] else { return None };
        let target @ Target::Matching { .. } = self.target(token, Purpose::Read)? else { return None };
        let mut listing = Listing { kind: Some('f'), shows_hidden: true, ..Listing::of(self.arena, target) };
        let directive = if listing.roots[0].constant(self.arena) == Some(".") { "%P" } else { "%p" };
        listing.order = Some((directive, "-f"));
        over_lines(self.machine, name, listing.print(self.machine, &[directive], false, Item::Text)?)
    }

    /// The lines of `for /f`: one field of each line of a file or of a command's output.
    fn fields(&mut self, options: &str) -> Option<Lines<'a>> {
        let lines = if self.eat("'") {
            let (command, rest) = self.rest.split_once("')")?;
            self.rest = rest;
            let command = self.arena.copy(&command.replace("^|", "|").replace("^>", ">").replace("^&", "&"));
            let mut inner = Translator { depth: self.depth, ..Translator::new(self.machine, command, true) };
            (inner.variables, inner.set_on_line) = (self.variables.clone(), self.set_on_line.clone());
            let pipeline = inner.pipeline().filter(|_| inner.rest.is_empty() && !command.contains('%'))?;
            let mut lines = Lines::command(pipeline, Item::Text);
            lines.residue = Residue::CarriageReturns;
            // The columns of `dir` are not those of `ls`.
            (!command.trim_start().to_ascii_lowercase().starts_with("dir") || search::holds(command, "/b"))
                .then_some(lines)?
        } else {
            let [file] = &self.set()?[..] else { return None };
            Lines::file(self.exact_path(Some(file).filter(|file| !file.is_quoted)?, Purpose::Read)?)
        };
        // CMD skips empty lines and those that begin with `;`.
        let program = match options.strip_prefix("tokens=").map(str::parse::<u8>) {
            Some(Ok(field @ 1..32)) => text!(self.arena, "NF >= {field} && $1 !~ /^;/ {{ print ${field} }}"),
            _ if options == "delims=" => "/^[^;]/",
            _ => return None,
        };
        lines.cleaned(self.machine)?.pipe(self.machine, text!(self.arena, "awk {}", Word::literal(program)))
    }
}

fn over_lines<'a>(machine: Machine<'a>, name: char, lines: Lines<'a>) -> Option<&'a str> {
    Some(text!(
        machine.arena,
        "{}; for {name} in \"${{{name}s[@]}}\"",
        fill_array(machine.arena, text!(machine.arena, "{name}s"), lines.render(machine, false)?)
    ))
}
