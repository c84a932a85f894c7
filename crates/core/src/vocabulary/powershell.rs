//! PowerShell's words.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use super::{Spelling, contains_ignoring_case, spelling, strip_prefix_ignoring_case};

#[derive(Debug)]
pub struct Cmdlet {
    pub name: &'static str,
    /// Lower case. Some are also real programs; see [`SHARED_ALIASES`] and [`is_ambiguous_alias`].
    pub aliases: &'static [&'static str],
    /// The Bash for its usual work. Capitals stand for what the caller fills in.
    pub bash: &'static str,
    /// Parameters that change its Bash, each with that Bash. The first that is given wins.
    variants: &'static [(&'static str, &'static str)],
}

const fn row(name: &'static str, aliases: &'static [&'static str], bash: &'static str) -> Cmdlet {
    Cmdlet { name, aliases, bash, variants: &[] }
}

/// The cmdlets that have a Bash spelling, the most used first.
#[rustfmt::skip]
pub const CMDLETS: &[Cmdlet] = &[
    row("Get-Content", &["gc", "cat", "type"], "cat FILE").with(&[
        ("Tail", "tail -n N FILE"), ("TotalCount", "head -n N FILE"), ("Head", "head -n N FILE"),
    ]),
    row("Select-Object", &["select"], "head -n N").with(&[
        ("Skip", "sed -n 'FROM,TOp'"), ("Last", "tail -n N"), ("Unique", "sort -u"), ("ExpandProperty", "cut -f N"),
    ]),
    row("Select-String", &["sls"], "grep -ni PATTERN FILE").with(&[
        ("Context", "grep -ni -C N PATTERN FILE"), ("SimpleMatch", "grep -niF TEXT FILE"),
    ]),
    row("Get-ChildItem", &["gci", "ls", "dir"], "ls DIR").with(&[
        ("Recurse", "find DIR -name 'GLOB'"), ("Force", "ls -A DIR"),
    ]),
    row("ForEach-Object", &["foreach", "%"], "while read -r x; do ...; done"),
    row("Where-Object", &["where", "?"], "grep PATTERN"),
    row("Test-Path", &[], "[ -e PATH ]"),
    row("Get-Item", &["gi"], "stat PATH"),
    row("Measure-Object", &["measure"], "wc -l"),
    row("Sort-Object", &["sort"], "sort").with(&[("Descending", "sort -r"), ("Unique", "sort -u")]),
    row("New-Item", &["ni", "mkdir"], "mkdir -p DIR"),
    row("Remove-Item", &["ri", "rm", "rmdir"], "rm FILE").with(&[("WhatIf", "ls -d PATH"), ("Recurse", "rm -r DIR")]),
    row("Copy-Item", &["cpi", "cp"], "cp FROM TO").with(&[("WhatIf", "ls -d FROM TO"), ("Recurse", "cp -r FROM TO")]),
    row("Move-Item", &["mi", "mv"], "mv FROM TO").with(&[("WhatIf", "ls -d FROM TO")]),
    row("Rename-Item", &["rni"], "mv OLD NEW"),
    row("Set-Content", &[], "echo TEXT > FILE"),
    row("Add-Content", &["ac"], "echo TEXT >> FILE"),
    row("Clear-Content", &["clc"], ": > FILE"),
    row("Out-File", &[], "COMMAND > FILE").with(&[("Append", "COMMAND >> FILE")]),
    row("Out-Null", &[], "COMMAND > /dev/null"),
    row("Out-String", &[], "cat"),
    row("Tee-Object", &["tee"], "tee FILE").with(&[("Append", "tee -a FILE")]),
    row("Write-Output", &["echo"], "echo TEXT").with(&[("NoNewline", "printf %s TEXT")]),
    row("Write-Host", &[], "echo TEXT").with(&[("NoNewline", "printf %s TEXT")]),
    row("Write-Error", &[], "echo TEXT >&2"),
    row("Write-Warning", &[], "echo TEXT >&2"),
    row("Read-Host", &[], "read -r NAME"),
    row("Set-Location", &["sl", "cd"], "cd DIR"),
    row("Get-Location", &["gl", "pwd"], "pwd"),
    row("Push-Location", &["pushd"], "pushd DIR"),
    row("Pop-Location", &[], "popd"),
    row("Resolve-Path", &["rvpa"], "realpath PATH"),
    row("Split-Path", &[], "dirname PATH"),
    row("Join-Path", &[], "\"$dir/NAME\""),
    row("Get-Command", &["gcm"], "command -v NAME"),
    row("Get-Help", &["man"], "PROGRAM --help"),
    row("Get-Date", &[], "date"),
    row("Start-Sleep", &["sleep"], "sleep SECONDS"),
    row("Get-Process", &["gps", "ps"], "pgrep -l NAME"),
    row("Stop-Process", &["spps", "kill"], "pkill NAME").with(&[("WhatIf", "pgrep -l NAME"), ("Id", "kill PID")]),
    row("Start-Process", &["saps"], "PROGRAM &"),
    row("Start-Job", &["sajb"], "COMMAND &"),
    row("Wait-Job", &["wjb"], "wait"),
    row("Invoke-WebRequest", &["iwr", "curl", "wget"], "curl -fsSL URL").with(&[
        ("OutFile", "curl -fsSL -o FILE URL"), ("Method", "curl -fsSL -X POST -d BODY URL"),
    ]),
    row("Invoke-RestMethod", &["irm"], "curl -fsSL URL").with(&[("Method", "curl -fsSL -X POST -d BODY URL")]),
    row("Invoke-Expression", &["iex"], "eval TEXT"),
    row("Test-NetConnection", &["tnc"], "curl -sI HOST:PORT"),
    row("Get-NetTCPConnection", &[], "netstat -an"),
    row("Get-FileHash", &[], "sha256sum FILE"),
    row("Compare-Object", &["diff"], "diff A B"),
    row("Group-Object", &["group"], "sort | uniq -c"),
    row("Get-Unique", &["gu"], "uniq"),
    row("Format-Table", &["ft"], "cat"),
    row("Format-List", &["fl"], "cat"),
    row("Format-Hex", &["fhx"], "xxd FILE"),
    row("Expand-Archive", &[], "tar -xf ARCHIVE -C DIR"),
    row("Compress-Archive", &[], "tar -caf ARCHIVE PATH"),
    row("Measure-Command", &[], "time COMMAND"),
    row("Get-Random", &[], "echo $RANDOM"),
    row("Get-Variable", &["gv"], "declare -p"),
    row("Set-Variable", &[], "NAME=VALUE"),
    row("Get-PSDrive", &["gdr"], "df -h"),
    row("Clear-Host", &[], "clear"),
];

impl Cmdlet {
    const fn with(self, variants: &'static [(&'static str, &'static str)]) -> Self {
        Self { variants, ..self }
    }

    /// The Bash for a call with these arguments, in which parameters may be abbreviated.
    pub fn bash_for<'a>(&self, arguments: impl Iterator<Item = &'a str> + Clone) -> &'static str {
        let given = arguments.filter_map(|argument| argument.strip_prefix('-')).filter(|name| name.len() > 1);
        let is_given = |parameter| given.clone().any(|name| strip_prefix_ignoring_case(parameter, name).is_some());
        self.variants.iter().find(|(parameter, _)| is_given(parameter)).map_or(self.bash, |(_, bash)| bash)
    }
}

/// Aliases of cmdlets that have no Bash spelling.
#[rustfmt::skip]
const OTHER_ALIASES: &[&str] = &[
    "gm", "gp", "gpv", "gsv", "gwmi", "gcim", "gal", "sal", "nal", "ipmo", "gmo", "ipcsv", "epcsv", "icm", "ii", "ogv",
    "sasv", "spsv", "gjb", "rcjb", "gcb", "scb", "nsn", "gsn", "etsn", "gbp", "sbp", "ghy", "fw",
];

static BY_NAME: LazyLock<FxHashMap<String, Option<&'static Cmdlet>>> = LazyLock::new(|| {
    let mut index: FxHashMap<_, _> = OTHER_ALIASES.iter().map(|alias| ((*alias).to_owned(), None)).collect();
    for cmdlet in CMDLETS {
        index.extend(cmdlet.aliases.iter().chain([&cmdlet.name]).map(|name| (name.to_ascii_lowercase(), Some(cmdlet))));
    }
    index
});

/// The row for a cmdlet's name or alias, given in lower case.
pub fn cmdlet(name: &str) -> Option<&'static Cmdlet> {
    *BY_NAME.get(name)?
}

/// Whether this lower-case word is an alias in PowerShell and no Unix command.
pub fn is_foreign_alias(name: &str) -> bool {
    BY_NAME.contains_key(name) && !name.contains('-') && !SHARED_ALIASES.contains(&name)
}

pub fn foreign_aliases() -> Vec<&'static str> {
    BY_NAME.keys().map(String::as_str).filter(|name| is_foreign_alias(name)).collect()
}

/// Aliases that name a command in Bash too, which takes other options.
#[rustfmt::skip]
pub const SHARED_ALIASES: &[&str] = &[
    "cat", "type", "ls", "dir", "sort", "mkdir", "rm", "rmdir", "cp", "mv", "tee", "echo", "cd", "pwd", "pushd", "man",
    "sleep", "ps", "kill", "curl", "wget", "diff",
];

/// Aliases that are also the name of some well-known program.
pub fn is_ambiguous_alias(name: &str) -> bool {
    matches!(
        name,
        "where" | "ni" | "ri" | "sl" | "ac" | "iex" | "gm" | "gp" | "gv" | "gu" | "gcm" | "gps" | "ii" | "gl"
    )
}

/// The first halves of cmdlet names.
#[rustfmt::skip]
const VERBS: &[&str] = &[
    "get", "set", "new", "remove", "select", "where", "foreach", "test", "out", "write", "add", "start", "stop", "invoke",
    "sort", "format", "measure", "copy", "move", "rename", "clear", "convert", "convertfrom", "convertto", "import",
    "export", "approve", "assert", "backup", "block", "checkpoint", "close", "compare", "complete", "compress",
    "confirm", "connect", "debug", "deny", "disable", "disconnect", "dismount", "edit", "enable", "enter", "exit",
    "expand", "find", "grant", "group", "hide", "initialize", "install", "join", "limit", "lock", "merge", "mount",
    "open", "optimize", "pop", "protect", "publish", "push", "read", "receive", "register", "repair", "reset", "resize",
    "resolve", "restart", "restore", "resume", "revoke", "save", "search", "send", "show", "split", "suspend", "switch",
    "sync", "tee", "trace", "unblock", "uninstall", "unlock", "unprotect", "unpublish", "unregister", "update", "use",
    "wait",
];

/// Second halves that give a cmdlet away even when it is typed in lower case.
#[rustfmt::skip]
const NOUNS: &[&str] = &[
    "acl", "alias", "appxpackage", "archive", "childitem", "clipboard", "clixml", "command", "computer", "computerinfo",
    "connection", "content", "credential", "csv", "date", "debug", "disk", "dnsname", "error", "eventlog",
    "executionpolicy", "expression", "file", "gridview", "history", "host", "item", "itemproperty", "job", "json",
    "localuser", "location", "member", "module", "object", "path", "process", "scheduledtask", "securestring", "service",
    "strictmode", "string", "timespan", "timezone", "type", "variable", "verbose", "volume", "winevent",
];

/// Whether a command name is a cmdlet by its verb and shape. Unix programs such as `update-alternatives` are not.
pub fn is_cmdlet(name: &str) -> bool {
    let Some((verb, noun)) = split_verb(name) else { return false };
    let capitalised = |half: &str| half.starts_with(|c: char| c.is_ascii_uppercase());
    if capitalised(verb) && capitalised(noun) && name.bytes().any(|byte| byte.is_ascii_lowercase()) {
        return true;
    }
    let lower = name.to_ascii_lowercase();
    let family = ["cim", "wmi", "net", "ps"].iter().any(|family| lower[verb.len() + 1..].starts_with(family));
    contains_ignoring_case(VERBS, verb)
        && (lower != name || family || contains_ignoring_case(NOUNS, noun) || cmdlet(&lower).is_some())
}

/// Whether the name could be a cmdlet, given further evidence.
pub fn has_cmdlet_verb(name: &str) -> bool {
    split_verb(name).is_some_and(|(verb, _)| contains_ignoring_case(VERBS, verb))
}

fn split_verb(name: &str) -> Option<(&str, &str)> {
    let (verb, rest) = name.split_at(name.bytes().take_while(u8::is_ascii_alphabetic).count());
    let noun = rest.strip_prefix('-').filter(|noun| verb.len() > 1 && !noun.is_empty())?;
    noun.bytes().all(|byte| byte.is_ascii_alphanumeric()).then_some((verb, noun))
}

/// Named parameters of the cmdlets behind the shared aliases. None is a valid cluster of Unix options.
#[rustfmt::skip]
pub const PARAMETERS: &[&str] = &[
    "Recurse", "Force", "Path", "LiteralPath", "Filter", "Include", "Exclude", "Name", "Directory", "File", "Depth",
    "Hidden", "Attributes", "ErrorAction", "WhatIf", "Confirm", "Verbose", "Destination", "ItemType", "PassThru", "Raw",
    "Tail", "Head", "TotalCount", "First", "Last", "Encoding", "Wait", "ReadCount", "Seconds", "Milliseconds",
    "Descending", "Unique", "Property", "Id", "ProcessName", "FilePath", "Append", "Variable", "Uri", "Method", "Body",
    "Headers", "OutFile", "ContentType", "UseBasicParsing", "TimeoutSec", "ReferenceObject", "DifferenceObject",
    "InputObject", "NoNewline", "ForegroundColor",
];

/// Properties of files, processes and lists.
#[rustfmt::skip]
pub const PROPERTIES: &[&str] = &[
    "Count", "Length", "Name", "FullName", "BaseName", "Extension", "LastWriteTime", "CreationTime", "LineNumber", "Id",
    "CPU", "ProcessName",
];

/// Operators between two values, without their dash.
#[rustfmt::skip]
pub const OPERATORS: &[&str] = &[
    "eq", "ne", "gt", "ge", "lt", "le", "like", "notlike", "match", "notmatch", "replace", "split", "join", "contains",
    "notcontains", "in", "notin", "is", "isnot", "as", "and", "or", "xor", "band", "bor", "bxor", "shl", "shr", "f",
    "ceq", "cne", "clike", "cmatch", "creplace", "csplit", "ieq", "ilike", "imatch", "ireplace",
];

/// Automatic variables, without their `$`, and what stands for them in Bash.
pub const VARIABLES: &[Spelling] = &[
    spelling("null", "/dev/null"),
    spelling("true", "true"),
    spelling("false", "false"),
    spelling("LASTEXITCODE", "$?"),
    spelling("PSScriptRoot", "$PWD"),
    spelling("PSCommandPath", "$0"),
    spelling("PSVersionTable", "$BASH_VERSION"),
    spelling("ErrorActionPreference", "set -e"),
    spelling("IsWindows", "$OSTYPE"),
    spelling("IsLinux", "$OSTYPE"),
    spelling("IsMacOS", "$OSTYPE"),
];

/// Automatic variables that have no counterpart.
#[rustfmt::skip]
pub const OTHER_VARIABLES: &[&str] = &[
    "PSHOME", "PSItem", "PSCmdlet", "PSBoundParameters", "PSDefaultParameterValues", "PSEdition", "PSCulture",
    "PSUICulture", "PSStyle", "MyInvocation", "ExecutionContext", "OutputEncoding", "ProgressPreference",
    "VerbosePreference", "WarningPreference", "DebugPreference", "ConfirmPreference", "InformationPreference",
];

pub fn automatic_variable(name: &str) -> Option<&'static Spelling> {
    VARIABLES.iter().find(|variable| variable.foreign.eq_ignore_ascii_case(name))
}

pub fn is_automatic_variable(name: &str) -> bool {
    automatic_variable(name).is_some() || contains_ignoring_case(OTHER_VARIABLES, name)
}

pub const READ_ENVIRONMENT: Spelling = spelling("$env:NAME", "$NAME");
pub const SET_ENVIRONMENT: Spelling = spelling("$env:NAME = 'x'", "export NAME='x'");
pub const ASSIGNMENT: Spelling = spelling("$name = 1", "name=1");
pub const ARRAY: Spelling = spelling("@(1, 2)", "list=(1 2)");
pub const TABLE: Spelling = spelling("@{ key = 1 }", "declare -A table=([key]=1)");
pub const INDEX: Spelling = spelling("$list[0]", "${list[0]}");
pub const IF: Spelling = spelling("if ($a -eq 1) { ... }", "if [ \"$a\" = 1 ]; then ...; fi");
pub const COMPARISON: Spelling = spelling("$a -eq 1", "[ \"$a\" = 1 ]");
pub const FOREACH: Spelling = spelling("foreach ($x in $list) { ... }", "for x in ...; do ...; done");
pub const FOR: Spelling = spelling("for ($i=0; $i -lt 3; $i++) { ... }", "for ((i=0; i<3; i++)); do ...; done");
pub const WHILE: Spelling = spelling("while (...) { ... }", "while TEST; do ...; done");
pub const SWITCH: Spelling = spelling("switch ($x) { ... }", "case $x in ...) ...;; esac");
pub const TRY: Spelling = spelling("try { A } catch { B }", "A || B");
pub const THROW: Spelling = spelling("throw 'TEXT'", "echo 'TEXT' >&2; exit 1");
pub const FUNCTION: Spelling = spelling("function f($x) { ... }", "f() { local x=$1; ...; }");
pub const SUBEXPRESSION: Spelling = spelling("(COMMAND)", "$(COMMAND)");
pub const CALL: Spelling = spelling("& 'PROGRAM' ARGUMENTS", "'PROGRAM' ARGUMENTS");
pub const LIST: Spelling = spelling("a, b", "a b");
pub const ALL_STREAMS: Spelling = spelling("*>&1", "2>&1");
pub const HERE_STRING: Spelling = spelling("@'...'@", "\"$(cat <<'EOF' ... EOF)\"");
pub const ESCAPE: Spelling = spelling("\"a`nb\"", "$'a\\nb'");
pub const CONTINUATION: Spelling = spelling("`", "\\");

/// PowerShell's syntax, for the manual.
#[rustfmt::skip]
pub const SYNTAX: &[Spelling] = &[
    READ_ENVIRONMENT, SET_ENVIRONMENT, ASSIGNMENT, ARRAY, TABLE, INDEX, IF, COMPARISON, FOREACH, FOR, WHILE, SWITCH, TRY,
    THROW, FUNCTION, SUBEXPRESSION, CALL, LIST, ALL_STREAMS, HERE_STRING, ESCAPE, CONTINUATION,
];
