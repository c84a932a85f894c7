//! The arguments that agents pass to a shell.

use std::ffi::OsString;

use anyhow::{Context, Result};

#[derive(Debug, PartialEq)]
pub struct Request {
    /// For niu, ending in `-c`.
    pub options: Vec<String>,
    pub command: String,
    /// `$0`, `$1` and so on.
    pub operands: Vec<OsString>,
}

impl Request {
    /// `None` unless there is a `c` among the leading options, as in `-c`, `-lc`, `-c -l` or `-euo pipefail -c`.
    pub fn parse(arguments: impl Iterator<Item = OsString>) -> Result<Option<Self>> {
        let mut arguments = arguments.peekable();
        let (mut options, mut has_command) = (Vec::new(), false);
        while let Some(option) = arguments.next_if(is_option) {
            let option = option.to_string_lossy();
            let mut value = || arguments.next().map(|value| value.to_string_lossy().into_owned());
            match &*option {
                "--" => break,
                "--rcfile" | "--init-file" => options.extend([option.to_string()].into_iter().chain(value())),
                _ if option.starts_with("--") => options.push(option.to_string()),
                _ => {
                    let (sign, letters) = option.split_at(1);
                    has_command |= letters.contains('c');
                    for letter in letters.chars().filter(|&letter| letter != 'c') {
                        options.push(format!("{sign}{letter}"));
                        options.extend(matches!(letter, 'o' | 'O').then(&mut value).flatten());
                    }
                }
            }
        }
        if !has_command {
            return Ok(None);
        }
        options.push("-c".to_owned());
        let command = arguments.next().context("-c needs a command")?;
        let command = command.into_string().ok().context("the command is not valid UTF-8")?;
        // niu would take it for an option, even after `--`.
        let command = if command.starts_with(['-', '+']) { format!(" {command}") } else { command };
        Ok(Some(Self { options, command, operands: arguments.collect() }))
    }
}

fn is_option(argument: &OsString) -> bool {
    let is_name = |name: &[u8]| name.iter().all(|&byte| byte.is_ascii_alphabetic() || byte == b'-');
    matches!(argument.as_encoded_bytes(), [b'-' | b'+', name @ ..] if !name.is_empty() && is_name(name))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parse(arguments: &[&str]) -> Option<String> {
        let request = Request::parse(arguments.iter().map(OsString::from)).unwrap()?;
        Some(format!("{} [{}] {:?}", request.options.join(" "), request.command, request.operands))
    }

    #[test]
    fn reads_the_ways_in_which_a_shell_is_called() {
        assert_eq!(parse(&["-c", "ls -l"]).unwrap(), "-c [ls -l] []");
        assert_eq!(parse(&["-lc", "ls"]).unwrap(), "-l -c [ls] []");
        assert_eq!(parse(&["-c", "-l", "ls"]).unwrap(), "-l -c [ls] []");
        assert_eq!(parse(&["--norc", "-euo", "pipefail", "-c", "ls"]).unwrap(), "--norc -e -u -o pipefail -c [ls] []");
        assert_eq!(parse(&["-c", "--", "-x", "name", "-c"]).unwrap(), r#"-c [ -x] ["name", "-c"]"#);
    }

    #[test]
    fn leaves_everything_else_to_the_subcommands() {
        for arguments in [&[][..], &["check", "-c"], &["--help"], &["-V"], &["--", "-c"]] {
            assert_eq!(parse(arguments), None);
        }
    }
}
