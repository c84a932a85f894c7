//! One CMD command: a built-in from the table, or a program.

use super::scan::{Token, written};
use super::{NOTHING, Translator, files};
use crate::rewrite::emit::{Piece, Purpose, Word, is_program_name, is_variable_name, spaced, with_folder_stack};
use crate::vocabulary::cmd;

pub struct Command {
    pub names: &'static [&'static str],
    /// The switches that it understands. `None` if it takes its text as it is.
    pub switches: Option<&'static [&'static str]>,
    translate: fn(&mut Translator, &Call) -> Option<String>,
}

pub struct Call {
    /// In lower case, without the slash.
    switches: Vec<String>,
    pub operands: Vec<Token>,
    is_piped: bool,
}

impl Call {
    pub fn has(&self, switch: &str) -> bool {
        self.switches.iter().any(|given| given == switch)
    }
}

const fn row(
    names: &'static [&'static str],
    switches: Option<&'static [&'static str]>,
    translate: fn(&mut Translator, &Call) -> Option<String>,
) -> Command {
    Command { names, switches, translate }
}

pub const COMMANDS: &[Command] = &[
    row(&["cd", "chdir"], Some(&["d"]), change_folder),
    row(&["pushd"], Some(&[]), |this, call| Some(with_folder_stack(&format!("pushd {}", folder(this, call)?)))),
    row(&["popd"], Some(&[]), |_, call| call.operands.is_empty().then(|| with_folder_stack("popd"))),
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
    row(&["timeout"], Some(&["t", "nobreak"]), |this, call| this.machine.run(format!("sleep {}", number(call)?))),
    row(&["exit"], Some(&["b"]), |this, call| {
        this.changes_shell = true;
        Some(if call.operands.is_empty() { "exit".to_owned() } else { format!("exit {}", number(call)?) })
    }),
    row(&["call"], None, |this, call| this.program(&call.operands)),
    row(&["cls"], Some(&[]), |this, _| this.machine.run("clear")),
    row(&["chcp"], Some(&[]), |_, call| (number(call)? == 65001).then(|| NOTHING.to_owned())),
];

impl Translator<'_> {
    pub(super) fn simple_command(&mut self, is_piped: bool) -> Option<String> {
        let (mut tokens, redirects) = self.tokens()?;
        let mut name = tokens.first()?.keyword().unwrap_or_default();
        match name.as_str() {
            "echo." | "echo(" | "echo:" if tokens.len() == 1 => return Some(format!("echo{redirects}")),
            "cd.." if tokens.len() == 1 => {
                self.changes_shell = true;
                return Some(format!("cd ..{redirects}"));
            }
            "start" if tokens.get(1).and_then(Token::keyword).as_deref() == Some("/b") => {
                let is_alone = self.is_last && self.rest.trim().is_empty() && self.depth == 0 && !is_piped;
                // A first word in quotes would be the window's title.
                let program = tokens.get(2).filter(|token| !token.is_quoted && is_alone)?.keyword();
                program.filter(|name| !name.starts_with('/') && !name.contains(':'))?;
                return Some(format!("{}{redirects} &", self.program(&tokens[2..])?));
            }
            // Bash's names with CMD's switches.
            "rm" | "cp" | "mv" => {
                let has = |switch| tokens.iter().any(|token| token.keyword().as_deref() == Some(switch));
                match name.as_str() {
                    "rm" if has("/s") => name = "rd".to_owned(),
                    "rm" if has("/f") || has("/q") => name = "del".to_owned(),
                    "cp" if has("/y") => name = "copy".to_owned(),
                    "mv" if has("/y") => name = "move".to_owned(),
                    _ => {}
                }
            }
            _ => {}
        }
        let Some(command) = COMMANDS.iter().find(|command| command.names.contains(&name.as_str())) else {
            return Some(self.program(&tokens)? + &redirects);
        };
        let mut call = Call { switches: Vec::new(), operands: Vec::new(), is_piped };
        for token in tokens.drain(1..) {
            match (token.keyword(), command.switches) {
                (Some(text), Some(known)) if text.starts_with('/') => {
                    for switch in text[1..].split('/') {
                        let switch = switch.replace(':', "");
                        call.switches.push(known.contains(&switch.as_str()).then_some(switch)?);
                    }
                }
                // A dash means Bash's command of this name, and these signs separate operands.
                (Some(text), Some(_)) if text.starts_with('-') || text.contains([',', ';', '=', '+']) => return None,
                _ => call.operands.push(token),
            }
        }
        Some((command.translate)(self, &call)? + &redirects)
    }

    fn program(&mut self, tokens: &[Token]) -> Option<String> {
        const ONLY_CMD: &str = "start date time more tree break verify setx doskey echo. echo: cd.";
        let (program, arguments) = tokens.split_first()?;
        let written = program.value.constant().unwrap_or_default();
        let file = written.rsplit(['/', '\\']).next()?.to_ascii_lowercase();
        let (stem, extension) = file.rsplit_once('.').unwrap_or((&file, ""));
        let is_builtin = cmd::builtin(&file).is_some()
            || ONLY_CMD.split(' ').any(|name| name == file)
            || written.to_ascii_lowercase().starts_with("echo");
        // A batch file can set variables for the commands after it, which a program under Niubash cannot.
        let is_batch = matches!(extension, "bat" | "cmd") && !is_launcher(stem);
        let activates = |text: &str| {
            ["activate", "vcvars", "vsdevcmd", "setvars", "refreshenv"].iter().any(|word| text.contains(word))
        };
        let is_followed = !self.is_last
            || !self.rest.trim().is_empty() && !self.rest.trim_start().starts_with('|')
            || self.rest.contains(['&', '\n'])
            || self.rest.contains("||");
        let sets_variables =
            activates(stem) || arguments.first().and_then(Token::keyword).is_some_and(|word| activates(&word));
        if is_builtin || sets_variables || (is_batch && is_followed) || written.contains(['*', '?', '=', ',', ';']) {
            return None;
        }
        let name = if written.is_empty() || written.contains(['/', '\\']) {
            self.machine.path(program.value.clone(), Purpose::Read)?
        } else if !is_program_name(&written) {
            return None;
        } else if matches!(stem, "gradlew" | "mvnw") || (is_batch && !self.machine.0.has_program(stem)) {
            // CMD looks in the working folder first, and that is where a project keeps its scripts.
            Word::literal(format!("./{written}"))
        } else {
            program.value.clone()
        };
        let words: Vec<_> = [name].into_iter().chain(arguments.iter().map(|token| token.value.clone())).collect();
        // A program takes `\"` for a quote, where CMD does not.
        let escapes_quote = |token: &Token| {
            token.written.pieces.iter().any(|piece| matches!(piece, Piece::Literal(text) if text.contains("\\\"")))
        };
        (!arguments.iter().any(escapes_quote)).then(|| spaced(&words))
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
    operand.keyword()?.parse().ok()
}

fn change_folder(this: &mut Translator, call: &Call) -> Option<String> {
    Some(if call.operands.is_empty() { "pwd".to_owned() } else { format!("cd {}", folder(this, call)?) })
}

/// `cd` needs no quotes around a name with spaces.
fn folder(this: &mut Translator, call: &Call) -> Option<Word> {
    let mut token = call.operands.first()?.clone();
    if call.operands.len() > 1 {
        token.value = call.operands.iter().all(|token| !token.is_quoted).then(|| written(&call.operands))?;
    }
    this.changes_shell = true;
    this.exact_path(&token, Purpose::Read)
}

fn set(this: &mut Translator, call: &Call) -> Option<String> {
    let computes = call.operands.first()?.keyword().as_deref() == Some("/a");
    let mut text =
        match &call.operands[usize::from(computes)..] {
            [token]
                if token.written.pieces.first().is_some_and(
                    |first| matches!(first, Piece::Literal(text) if text.trim_start().starts_with('"')),
                ) =>
            {
                let quotes = token
                    .written
                    .pieces
                    .iter()
                    .map(|piece| if let Piece::Literal(text) = piece { text.matches('"').count() } else { 0 });
                (quotes.sum::<usize>() == 2 && token.written.ends_with(&['"'])).then(|| token.value.clone())?
            }
            tokens => written(tokens),
        };
    let Piece::Literal(start) = text.pieces.first_mut()? else { return None };
    let (name, value) = start.split_once('=').filter(|(name, _)| is_variable_name(name))?;
    let known = this.variables.iter().find(|known| known.eq_ignore_ascii_case(name)).cloned();
    let (name, value) = (known.or_else(|| this.machine.variable(name))?, Word::literal(value));
    let value = value.then(Word { pieces: text.pieces.split_off(1) });
    // Only on Windows does a semicolon separate the folders of a path.
    if (name == "PATH" && !this.machine.is_windows()) || this.variables.len() > 64 {
        return None;
    }
    this.changes_shell = true;
    this.variables.push(name.clone());
    this.set_on_line.push(name.clone());
    Some(match value.constant() {
        Some(sum)
            if computes && sum.chars().all(|c| c.is_ascii_digit() || "+-*/() ".contains(c)) && !sum.contains("**") =>
        {
            format!("export {name}=$(({sum}))")
        }
        _ if computes => return None,
        _ if value.pieces.is_empty() => format!("unset {name}"),
        _ => format!("export {name}={value}"),
    })
}

fn echo(_: &mut Translator, call: &Call) -> Option<String> {
    match &call.operands[..] {
        [] => None,
        [only] if only.keyword().as_deref() == Some("off") => Some(NOTHING.to_owned()),
        [only] if matches!(only.keyword().as_deref(), Some("on" | "/?")) => None,
        tokens => Some(written(tokens).printed()),
    }
}

/// Windows' `find`, on a pipe.
fn find(this: &mut Translator, call: &Call) -> Option<String> {
    let [text] = &call.operands[..] else { return None };
    let flags: String = ["i", "v", "c"].into_iter().filter(|flag| call.has(flag)).collect();
    // Empty text matches no line, where grep's matches all; `find /c /v ""` is CMD's way to count.
    let command = match (text.value.pieces.is_empty(), &*flags) {
        (true, "vc") => "grep -ac ''".to_owned(),
        (true, _) => return None,
        (false, _) => format!("grep -a{flags}F -e {}", text.value),
    };
    (call.is_piped && text.is_quoted).then(|| this.machine.run(command))?
}
