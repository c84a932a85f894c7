//! What a rule may ask about the script and the machine.

use std::cell::OnceCell;

use crate::bash::{Definitions, Invocation, Part, PartKind, RedirectKind, Script, Span, Syntax, Word};
use crate::machine::{Platform, Profile};
use crate::vocabulary::programs;

/// A script's own definitions, then those of the scripts around it.
pub(crate) struct Scope<'c> {
    pub definitions: &'c Definitions<'c>,
    pub outer: Option<&'c Scope<'c>>,
}

impl<'c> Scope<'c> {
    fn all(&self) -> impl Iterator<Item = &Definitions<'c>> {
        std::iter::successors(Some(self), |scope| scope.outer).map(|scope| scope.definitions)
    }
}

pub(crate) struct Context<'c, 'a> {
    pub script: &'c Script<'a>,
    pub source: &'a str,
    pub calls: &'c [Invocation<'c, 'a>],
    pub profile: &'c Profile,
    words: OnceCell<&'c [Place<'c, 'a>]>,
    destroys_files: OnceCell<bool>,
    defines_commands: bool,
    scope: &'c Scope<'c>,
}

/// A word, and the program that it is given to.
#[derive(Clone, Copy)]
pub(crate) struct Place<'c, 'a> {
    pub word: &'c Word<'a>,
    pub role: Role,
    /// The lower-case name of the innermost program that receives it as an argument, or nothing.
    pub receiver: &'c str,
    /// The argument before it.
    pub previous: &'a str,
    /// Whether it is text for a file, a pattern or another machine, in which foreign syntax may be meant literally.
    pub is_content: bool,
    /// Whether its command writes a script or prose to a file.
    pub writes_script: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Role {
    Program,
    Argument,
    Assignment,
    File,
    Other,
}

impl<'c, 'a> Context<'c, 'a> {
    pub fn new(
        script: &'c Script<'a>,
        calls: &'c [Invocation<'c, 'a>],
        profile: &'c Profile,
        scope: &'c Scope<'c>,
    ) -> Self {
        let (words, destroys_files) = Default::default();
        let defines_commands = scope.all().any(Definitions::has_commands);
        Self { script, source: script.source, calls, profile, words, destroys_files, defines_commands, scope }
    }

    /// Every word that Bash expands.
    pub fn words(&self) -> &'c [Place<'c, 'a>] {
        self.words.get_or_init(|| places(self.script, self.calls))
    }

    /// Whether some command in it can delete or overwrite files.
    pub fn destroys_files(&self) -> bool {
        *self.destroys_files.get_or_init(|| self.calls.iter().any(|call| programs::destroys_files(call.name)))
    }

    pub fn on_windows(&self) -> bool {
        self.profile.platform == Platform::Windows
    }

    pub fn is_broken(&self) -> bool {
        self.script.syntax == Syntax::Broken
    }

    pub fn defines_variable(&self, name: &str) -> bool {
        self.scope.all().any(|definitions| definitions.has_variable(name))
    }

    /// Whether the call reaches one of the script's own functions or aliases.
    pub fn defines_command(&self, call: &Invocation) -> bool {
        // Text that Bash cannot parse defines nothing: its `function Get-Thing {` is PowerShell's.
        let skipped = usize::from(self.is_broken());
        self.defines_commands && self.scope.all().skip(skipped).any(|definitions| definitions.has_command(call.program))
    }

    /// Whether the script defines what the call names, or the machine was seen to have it.
    pub fn knows_of(&self, call: &Invocation) -> bool {
        let comparable = if self.on_windows() && call.is_bare() { call.name } else { call.program };
        self.defines_command(call) || self.profile.has_program(comparable)
    }

    /// Whether a sourced file or a changed `PATH` may provide commands that we cannot see.
    pub fn may_have_unseen_commands(&self) -> bool {
        self.scope.all().any(|definitions| definitions.open_ended)
    }

    pub fn has_extended_globs(&self) -> bool {
        self.scope.all().any(|definitions| definitions.extended_globs)
    }

    /// The calls that the shell makes itself, rather than a wrapper.
    pub fn direct_calls(&self) -> impl Iterator<Item = &'c Invocation<'c, 'a>> {
        self.calls.iter().filter(|call| !call.wrapped)
    }

    /// The first word of each statement, where another language would have its keywords.
    pub fn statement_heads(&self) -> impl Iterator<Item = Span> {
        let programs = self.direct_calls().filter(|call| !self.defines_command(call)).map(|call| call.words[0].span());
        self.script.keywords().iter().cloned().chain(programs)
    }

    /// Every `$name` and `${name…}` that the script does not set itself.
    pub fn unset_variables(&self) -> impl Iterator<Item = (&Place<'c, 'a>, &'c Part<'a>, &'a str)> {
        self.parts(PartKind::Parameter)
            .filter_map(|(place, part)| Some((place, part, part.variable()?)))
            .filter(|(_, _, name)| !self.defines_variable(name))
    }

    pub fn parts(&self, kind: PartKind) -> impl Iterator<Item = (&Place<'c, 'a>, &'c Part<'a>)> {
        let of_place = move |place: &Place<'c, 'a>| place.word.parts.iter().filter(move |part| part.kind == kind);
        self.words().iter().flat_map(move |place| of_place(place).map(move |part| (place, part)))
    }

    /// The source from `at` on, without leading blanks.
    pub fn after(&self, at: usize) -> &'a str {
        self.source[at..].trim_start_matches([' ', '\t'])
    }

    /// The source up to `at`, without trailing blanks.
    pub fn before(&self, at: usize) -> &'a str {
        self.source[..at].trim_end_matches([' ', '\t'])
    }
}

fn places<'c, 'a>(script: &'c Script<'a>, mut calls: &'c [Invocation<'c, 'a>]) -> &'c [Place<'c, 'a>] {
    let mut places = script.arena().list(script.commands.iter().map(|command| command.words.len() + 1).sum());
    let place = |word, role| Place { word, role, receiver: "", previous: "", is_content: false, writes_script: false };
    for command in script.commands {
        places.extend(command.assignments.iter().map(|word| place(word, Role::Assignment)));
        let writes_script = command
            .redirects
            .iter()
            .any(|it| it.kind == RedirectKind::Output && it.target.raw.len() > 3 && is_script_or_prose(it.target.raw));
        let (mut receiver, mut previous, mut takes_patterns) = ("", "", false);
        for word in command.words {
            if let [call, later @ ..] = calls
                && call.words[0].start == word.start
            {
                (receiver, calls, takes_patterns) = (call.name, later, programs::takes_patterns(call.name));
                places.push(place(word, Role::Program));
            } else {
                let is_content = writes_script || takes_patterns || takes_text(receiver, previous, word.raw);
                places.push(Place { receiver, previous, is_content, writes_script, ..place(word, Role::Argument) });
            }
            previous = word.raw;
        }
        for redirect in command.redirects.iter().filter(|redirect| redirect.kind != RedirectKind::HereDoc) {
            let role = if redirect.kind == RedirectKind::HereString { Role::Other } else { Role::File };
            places.push(place(&redirect.target, role));
        }
    }
    places.extend(script.other_words.iter().map(|word| place(word, Role::Other)));
    places.into_slice()
}

fn is_script_or_prose(file: &str) -> bool {
    let extension = file.trim_end_matches(['"', '\'']).rsplit_once('.').map_or("", |(_, extension)| extension);
    crate::vocabulary::contains_ignoring_case(&["ps1", "psm1", "bat", "cmd", "md", "reg", "iss", "nsi"], extension)
}

fn takes_text(receiver: &str, previous: &str, argument: &str) -> bool {
    match receiver {
        "git" | "gh" | "glab" => matches!(
            previous,
            "-m" | "-am" | "--message" | "--title" | "--body" | "-t" | "-b" | "-S" | "--grep" | "grep"
        ),
        "python" | "python3" | "py" | "node" | "ruby" | "php" | "deno" | "bun" => {
            matches!(previous, "-c" | "-e" | "-p" | "-r" | "eval")
        }
        "ssh" => previous != receiver,
        "npm" | "pnpm" => argument.starts_with("scripts."),
        _ => programs::runs_elsewhere(receiver) && argument.contains(' '),
    }
}
