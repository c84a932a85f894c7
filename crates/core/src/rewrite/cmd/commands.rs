//! One CMD command: a built-in from the table, or a program.

use super::scan::{Token, written};
use super::{NOTHING, Translator, files};
use crate::arena::text;
use crate::bash::is_name;
use crate::rewrite::emit::{Piece, Purpose, Word, is_program_name, spaced, with_folder_stack};
use crate::search;
use crate::vocabulary::cmd;

type Translate = for<'a> fn(&mut Translator<'a>, &Call<'a>) -> Option<&'a str>;

pub struct Command {
    pub names: &'static [&'static str],
    /// The switches that it understands. `None` if it takes its text as it is.
    pub switches: Option<&'static [&'static str]>,
    translate: Translate,
}

pub struct Call<'a> {
    /// In lower case, without the slash.
    switches: Vec<&'a str>,
    pub operands: Vec<Token<'a>>,
    is_piped: bool,
}

impl Call<'_> {
    pub fn has(&self, switch: &str) -> bool {
        self.switches.contains(&switch)
    }
}

const fn row(
    names: &'static [&'static str],
    switches: Option<&'static [&'static str]>,
    translate: Translate,
) -> Command {
    Command { names, switches, translate }
}

pub const COMMANDS: &[Command] = &[
    row(&["cd", "chdir"], Some(&["d"]), change_folder),
    row(&["pushd"], Some(&[]), |this, call| {
        Some(with_folder_stack(this.arena, text!(this.arena, "pushd {}", folder(this, call)?)))
    }),
    row(&["popd"], Some(&[]), |this, call| call.operands.is_empty().then(|| with_folder_stack(this.arena, "popd"))),
    row(&["set"], None, set),
    row(&["echo"], None, echo),
    row(&["dir"], Some(&["b", "s", "a", "ad", "a-d"]), files::list),
    row(&["type"], Some(&[]), files::show),
    row(&["del", "erase"], Some(&["q", "f", "s"]), files::delete),
    row(&["rd", "rmdir"], Some(&["s", "q"]), files::remove_folder),
    row(&["md", "mkdir"], Some(&[]), files::make_folder),
    row(&["copy"], Some(&["y", "b"]), files::copy),
    row(&["move"], Some(&["y"]), files::move_entry),
    row(&["ren", "rename"], Some(&[]), files::rename),
    row(&["mklink"], Some(&["d", "h"]), files::link),
    row(&["find"], Some(&["i", "v", "c"]), find),
    row(&["sort"], Some(&["r"]), |this, call| {
        (call.is_piped && call.operands.is_empty())
            .then(|| this.machine.run(if call.has("r") { "sort -rf" } else { "sort -f" }))?
    }),
    row(&["timeout"], Some(&["t", "nobreak"]), |this, call| {
        this.machine.run(text!(this.arena, "sleep {}", number(call)?))
    }),
    row(&["exit"], Some(&["b"]), |this, call| {
        this.changes_shell = true;
        Some(if call.operands.is_empty() { "exit" } else { text!(this.arena, "exit {}", number(call)?) })
    }),
    row(&["call"], None, |this, call| this.program(&call.operands)),
    row(&["cls"], Some(&[]), |this, _| this.machine.run("clear")),
    row(&["chcp"], Some(&[]), |_, call| (number(call)? == 65001).then_some(NOTHING)),
];

impl<'a> Translator<'a> {
    pub(super) fn simple_command(&mut self, is_piped: bool) -> Option<&'a str> {
        let (mut tokens, redirects) = self.tokens()?;
        let mut name = tokens.first()?.keyword.unwrap_or_default();
        match name {
            "echo." | "echo(" | "echo:" if tokens.len() == 1 => return Some(text!(self.arena, "echo{redirects}")),
            "cd.." if tokens.len() == 1 => {
                self.changes_shell = true;
                return Some(text!(self.arena, "cd ..{redirects}"));
            }
            "start" if tokens.get(1).and_then(|token| token.keyword) == Some("/b") => {
                let is_alone = self.is_last && self.rest.trim().is_empty() && self.depth == 0 && !is_piped;
                // A first word in quotes would be the window's title.
                let program = tokens.get(2).filter(|token| !token.is_quoted && is_alone)?.keyword;
                program.filter(|name| !name.starts_with('/') && !name.contains(':'))?;
                return Some(text!(self.arena, "{}{redirects} &", self.program(&tokens[2..])?));
            }
            // Bash's names with CMD's switches.
            "rm" | "cp" | "mv" => {
                let has = |switch| tokens.iter().any(|token| token.keyword == Some(switch));
                match name {
                    "rm" if has("/s") => name = "rd",
                    "rm" if has("/f") || has("/q") => name = "del",
                    "cp" if has("/y") => name = "copy",
                    "mv" if has("/y") => name = "move",
                    _ => {}
                }
            }
            _ => {}
        }
        let Some(command) = COMMANDS.iter().find(|command| command.names.contains(&name)) else {
            return Some(text!(self.arena, "{}{redirects}", self.program(&tokens)?));
        };
        let mut call = Call { switches: Vec::new(), operands: Vec::new(), is_piped };
        for token in tokens.drain(1..) {
            match (token.keyword, command.switches) {
                (Some(text), Some(known)) if text.starts_with('/') => {
                    for switch in text[1..].split('/') {
                        let switch = self.arena.replace(switch, b':', "");
                        call.switches.push(known.contains(&switch).then_some(switch)?);
                    }
                }
                // A dash means Bash's command of this name, and these signs separate operands.
                (Some(text), Some(_)) if text.starts_with('-') || text.contains([',', ';', '=', '+']) => return None,
                _ => call.operands.push(token),
            }
        }
        Some(text!(self.arena, "{}{redirects}", (command.translate)(self, &call)?))
    }

    fn program(&mut self, tokens: &[Token<'a>]) -> Option<&'a str> {
        const ONLY_CMD: &str = "start date time more tree break verify setx doskey echo. echo: cd.";
        let (program, arguments) = tokens.split_first()?;
        let written = program.value.constant(self.arena).unwrap_or_default();
        let file = written.rsplit(['/', '\\']).next()?.to_ascii_lowercase();
        let (stem, extension) = file.rsplit_once('.').unwrap_or((&file, ""));
        let is_builtin = cmd::builtin(&file).is_some()
            || crate::text::is_among(ONLY_CMD, &file)
            || written.to_ascii_lowercase().starts_with("echo");
        // A batch file can set variables for the commands after it, which a program under Niubash cannot.
        let is_batch = matches!(extension, "bat" | "cmd") && !is_launcher(stem);
        let activates = |text: &str| {
            ["activate", "vcvars", "vsdevcmd", "setvars", "refreshenv"].iter().any(|word| text.contains(word))
        };
        let is_followed = !self.is_last
            || !self.rest.trim().is_empty() && !self.rest.trim_start().starts_with('|')
            || self.rest.contains(['&', '\n'])
            || search::holds(self.rest, "||");
        let sets_variables =
            activates(stem) || arguments.first().and_then(|token| token.keyword).is_some_and(activates);
        if is_builtin || sets_variables || (is_batch && is_followed) || written.contains(['*', '?', '=', ',', ';']) {
            return None;
        }
        let name = if written.is_empty() || written.contains(['/', '\\']) {
            self.machine.path(program.value, Purpose::Read)?
        } else if !is_program_name(written) {
            return None;
        } else if matches!(stem, "gradlew" | "mvnw") || (is_batch && !self.machine.profile.has_program(stem)) {
            // CMD looks in the working folder first, and that is where a project keeps its scripts.
            Word::literal(text!(self.arena, "./{written}"))
        } else {
            program.value
        };
        let words: Vec<_> = [name].into_iter().chain(arguments.iter().map(|token| token.value)).collect();
        // A program takes `\"` for a quote, where CMD does not.
        let escapes_quote = |token: &Token| {
            token
                .written
                .pieces()
                .iter()
                .any(|piece| matches!(piece, Piece::Literal(text) if search::holds(text, "\\\"")))
        };
        (!arguments.iter().any(escapes_quote)).then(|| text!(self.arena, "{}", spaced(&words)))
    }
}

/// Batch files that only start a program.
fn is_launcher(stem: &str) -> bool {
    matches!(
        stem,
        "npm"
            | "npx"
            | "pnpm"
            | "yarn"
            | "tsc"
            | "flutter"
            | "dart"
            | "gradle"
            | "gradlew"
            | "mvn"
            | "mvnw"
            | "code"
            | "az"
            | "gcloud"
    )
}

fn number(call: &Call) -> Option<u32> {
    let [operand] = &call.operands[..] else { return None };
    operand.keyword?.parse().ok()
}

fn change_folder<'a>(this: &mut Translator<'a>, call: &Call<'a>) -> Option<&'a str> {
    Some(if call.operands.is_empty() { "pwd" } else { text!(this.arena, "cd {}", folder(this, call)?) })
}

/// `cd` needs no quotes around a name with spaces.
fn folder<'a>(this: &mut Translator<'a>, call: &Call<'a>) -> Option<Word<'a>> {
    let mut token = *call.operands.first()?;
    if call.operands.len() > 1 {
        token.value =
            call.operands.iter().all(|token| !token.is_quoted).then(|| written(this.arena, &call.operands))?;
    }
    this.changes_shell = true;
    this.exact_path(&token, Purpose::Read)
}

fn set<'a>(this: &mut Translator<'a>, call: &Call<'a>) -> Option<&'a str> {
    let computes = call.operands.first()?.keyword == Some("/a");
    let text = match &call.operands[usize::from(computes)..] {
        [token] if token.written.split_start().0.trim_start().starts_with('"') => {
            let quotes = |piece: &Piece| if let Piece::Literal(text) = piece { text.matches('"').count() } else { 0 };
            (token.written.pieces().iter().map(quotes).sum::<usize>() == 2 && token.written.ends_with(&['"']))
                .then_some(token.value)?
        }
        tokens => written(this.arena, tokens),
    };
    let (start, rest) = text.split_start();
    let (name, value) = start.split_once('=').filter(|(name, _)| is_name(name))?;
    let known = this.known_variable(name);
    let (name, value) = (known.or_else(|| this.machine.variable(name))?, Word::literal(value).then(this.arena, rest));
    // Only on Windows does a semicolon separate the folders of a path.
    if (name == "PATH" && !this.machine.is_windows()) || this.variables.len() > 64 {
        return None;
    }
    this.changes_shell = true;
    this.variables.push(name);
    this.set_on_line.push(name);
    Some(match value.constant(this.arena) {
        Some(sum)
            if computes
                && sum.chars().all(|c| c.is_ascii_digit() || "+-*/() ".contains(c))
                && !search::holds(sum, "**") =>
        {
            text!(this.arena, "export {name}=$(({sum}))")
        }
        _ if computes => return None,
        _ if value.is_empty() => text!(this.arena, "unset {name}"),
        _ => text!(this.arena, "export {name}={value}"),
    })
}

fn echo<'a>(this: &mut Translator<'a>, call: &Call<'a>) -> Option<&'a str> {
    match &call.operands[..] {
        [] => None,
        [only] if only.keyword == Some("off") => Some(NOTHING),
        [only] if matches!(only.keyword, Some("on" | "/?")) => None,
        tokens => Some(written(this.arena, tokens).printed(this.arena)),
    }
}

/// Windows' `find`, on a pipe.
fn find<'a>(this: &mut Translator<'a>, call: &Call<'a>) -> Option<&'a str> {
    let [text] = &call.operands[..] else { return None };
    let flags: String = ["i", "v", "c"].into_iter().filter(|flag| call.has(flag)).collect();
    // Empty text matches no line, where grep's matches all; `find /c /v ""` is CMD's way to count.
    let command = match (text.value.is_empty(), &*flags) {
        (true, "vc") => "grep -ac ''",
        (true, _) => return None,
        (false, _) => text!(this.arena, "grep -a{flags}F -e {}", text.value),
    };
    (call.is_piped && text.is_quoted).then(|| this.machine.run(command))?
}
