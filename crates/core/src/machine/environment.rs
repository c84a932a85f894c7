//! Scripts that travel in environment variables. Unlike a file, these need no place that a sandbox lets through and
//! leave nothing behind; unlike standard input, they leave that to the script.

use super::Platform;

/// Windows allows a variable 32,767 characters.
pub const MAX_VARIABLE_BYTES: usize = 30_000;

#[derive(Default)]
pub struct Environment(pub Vec<(String, String)>);

impl Environment {
    pub fn next_name(&self) -> String {
        format!("NIUBASH_ONLY_{}", self.0.len())
    }

    /// Returns the new variable's name.
    pub fn add(&mut self, value: &str) -> String {
        let name = self.next_name();
        self.0.push((name.clone(), value.to_owned()));
        name
    }

    /// Adds a script of any length, and returns the command that runs it.
    pub fn add_script(&mut self, mut script: &str) -> String {
        let lenient = lenient_eval(script);
        let (mut names, mut pieces) = (String::new(), String::new());
        while !script.is_empty() {
            let (piece, rest) = script.split_at(script.floor_char_boundary(MAX_VARIABLE_BYTES));
            let name = self.add(piece);
            names += &format!(" {name}");
            pieces += &format!("${name}");
            script = rest;
        }
        format!("eval \"unset{names}; {lenient}{pieces}\"")
    }
}

/// Leaves room for the arguments of a sandbox's runner.
pub fn fits_command_line(text: &str, platform: Platform) -> bool {
    match platform {
        Platform::Windows => text.len() + text.matches(['"', '\\']).count() <= 24_000,
        Platform::Linux => text.len() <= 120_000,
    }
}

/// niu's `eval` takes `list=($(…))` for a syntax error, unless the text may hold a here-doc.
pub fn lenient_eval(script: &str) -> &'static str {
    if script.contains("=(") { ": '<<'; " } else { "" }
}
