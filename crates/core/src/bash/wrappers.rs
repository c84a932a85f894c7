//! Programs that run another program, and where in their arguments it stands.

use super::Word;
use crate::arena::Arena;

/// The options that take the next word as their value, and how many operands precede the program.
fn grammar(name: &str) -> Option<(&'static [&'static str], usize)> {
    Some(match name {
        "builtin" | "busybox" | "call" | "chronic" | "command" | "coproc" | "nohup" | "setsid" | "toybox"
        | "unbuffer" | "winpty" | "cross-env" => (&[], 0),
        "exec" => (&["-a"], 0),
        "env" => (&["-u", "--unset", "-C", "--chdir"], 0),
        "time" => (&["-f", "--format", "-o", "--output"], 0),
        "timeout" => (&["-k", "--kill-after", "-s", "--signal"], 1),
        "nice" => (&["-n", "--adjustment"], 0),
        "ionice" => (&["-c", "-n", "--class", "--classdata"], 0),
        "stdbuf" => (&["-i", "-o", "-e"], 0),
        "watch" => (&["-n", "--interval"], 0),
        "flock" => (&["-w", "--timeout", "-E"], 1),
        "taskset" | "chrt" => (&[], 1),
        "strace" | "ltrace" => (&["-o", "-e", "-s", "-p", "-u"], 0),
        "parallel" => (&["-j", "--jobs", "-n", "-N", "-I", "-a"], 0),
        "sudo" | "gsudo" | "doas" => {
            (&["-u", "--user", "-g", "--group", "-C", "-D", "--chdir", "-p", "-r", "-t", "-T"], 0)
        }
        "xargs" => (
            &["-a", "--arg-file", "-d", "--delimiter", "-E", "-I", "-L", "-n", "--max-args", "-P", "--max-procs", "-s"],
            0,
        ),
        _ => return None,
    })
}

/// The commands that a call of `name` with these arguments runs, each with its program first. Some may be empty.
pub(super) fn wrapped<'a>(arena: &'a Arena, name: &str, arguments: &'a [Word<'a>]) -> &'a [&'a [Word<'a>]] {
    match name {
        "find" => executed(arena, arguments, &["-exec", "-execdir", "-ok", "-okdir"]),
        "fd" => executed(arena, arguments, &["-x", "-X", "--exec", "--exec-batch"]),
        "start" => arena.slice(&[started(arguments)]),
        _ => after_options(name, arguments).map_or(&[], |words| arena.slice(&[words])),
    }
}

fn after_options<'s, 'a>(name: &str, mut words: &'s [Word<'a>]) -> Option<&'s [Word<'a>]> {
    let (valued, mut operands) = grammar(name)?;
    loop {
        let word = words.first()?;
        let text = word.text();
        let only_looks_up = matches!((name, &*text), ("command", "-v" | "-V" | "-pv" | "-pV") | ("sudo", "-l" | "-e"));
        if only_looks_up || (name == "env" && matches!(&*text, "-S" | "--split-string")) {
            return None;
        }
        let skipped = if let Some(letters) = text.strip_prefix('-') {
            // In a cluster such as `-rn 1`, the last letter takes the value.
            let ends_cluster = |option: &&str| option.len() == 2 && text.len() <= 4 && text.ends_with(&option[1..]);
            let is_cluster = letters.bytes().all(|byte| byte.is_ascii_lowercase() || byte == b'0') && name == "xargs";
            1 + usize::from(valued.contains(&&*text) || (is_cluster && valued.iter().any(ends_cluster)))
        } else if text.split_once('=').is_some_and(|(variable, _)| super::is_name(variable)) {
            1
        } else if operands > 0 {
            operands -= 1;
            1
        } else {
            return Some(words);
        };
        words = words.get(skipped..)?;
    }
}

fn executed<'a>(arena: &'a Arena, arguments: &'a [Word<'a>], options: &[&str]) -> &'a [&'a [Word<'a>]] {
    let clauses = arguments.split(|word| matches!(word.raw, "\\;" | "';'" | "\";\"" | "+"));
    arena.collect(
        clauses.filter_map(|words| Some(&words[words.iter().position(|word| options.contains(&word.raw))? + 1..])),
    )
}

/// CMD's `start ["title"] [/switch…] program`.
fn started<'s, 'a>(mut words: &'s [Word<'a>]) -> &'s [Word<'a>] {
    let mut titled = false;
    while let [word, rest @ ..] = words {
        let switch =
            word.raw.strip_prefix('/').map(|name| name.trim_start_matches('/')).filter(|name| !name.contains('/'));
        words = match switch {
            Some("d" | "D") => rest.get(1..).unwrap_or_default(),
            Some(_) => rest,
            None if !titled && word.raw.starts_with(['"', '\'']) && !rest.is_empty() => {
                titled = true;
                rest
            }
            None => break,
        };
    }
    words
}
