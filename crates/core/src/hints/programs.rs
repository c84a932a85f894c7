//! What to do without a program: an installed alternative, a near spelling, or how to install it.

use crate::machine::{Platform, Profile};
use crate::text::is_among;
use crate::vocabulary::programs::FOREIGN_SHELLS;

/// The missing names, and commands that do their work, best first. `NAME` stands for the missing name.
type Alternatives = &'static [(&'static str, &'static [&'static str])];

const PYTHON_TOOLS: &str = "pytest mypy ruff black flake8 uvicorn";
const NODE_TOOLS: &str = "tsc tsx ts-node vite vitest jest mocha eslint prettier webpack next cross-env rimraf";

const ANYWHERE: Alternatives = &[
    ("python3 python py", &["python", "python3", "py"]),
    ("pip pip3", &["python -m pip", "python3 -m pip", "py -m pip"]),
    (PYTHON_TOOLS, &["python -m NAME", "python3 -m NAME", "py -m NAME"]),
    ("pnpm yarn", &["npx NAME"]),
    ("nodejs", &["node"]),
    ("docker-compose", &["docker compose"]),
    ("wget", &["curl -fLO URL"]),
    ("jq", &["node -p \"require('./FILE.json').KEY\"", "python -m json.tool FILE", "python3 -m json.tool FILE"]),
    ("bc", &["awk 'BEGIN { print 7 / 2 }'"]),
    ("gawk", &["awk"]),
    ("rg ag ack findstr", &["grep -rn PATTERN ."]),
    ("fd", &["find . -name 'PATTERN'"]),
    ("tree", &["find . -maxdepth 2"]),
    ("dos2unix", &["sed -i 's/\\r$//' FILE"]),
    ("xxd hexdump", &["od -A x -t x1z FILE"]),
    ("shasum", &["sha256sum"]),
    ("md5", &["md5sum"]),
];

const ON_WINDOWS: Alternatives = &[
    ("unzip", &["tar -xf FILE.zip"]),
    ("zip", &["tar -a -cf FILE.zip FOLDER"]),
    ("make", &["mingw32-make"]),
    ("ifconfig ip", &["ipconfig"]),
    ("ss lsof", &["netstat -ano"]),
    ("pkill killall", &["taskkill /IM PROGRAM.exe"]),
    ("dig host", &["nslookup"]),
    ("traceroute", &["tracert"]),
    ("open xdg-open", &["explorer PATH"]),
    ("apt apt-get brew dnf yum pacman", &["wpm install PACKAGE", "winget install PACKAGE"]),
];

const ON_LINUX: Alternatives = &[
    ("unzip", &["python3 -m zipfile -e FILE.zip ."]),
    ("zip", &["python3 -m zipfile -c FILE.zip FOLDER"]),
    ("ifconfig ipconfig", &["ip addr"]),
    ("netstat", &["ss -ltnp"]),
    ("tasklist", &["ps aux"]),
    ("taskkill", &["kill PID"]),
    ("where", &["which"]),
    ("xcopy robocopy", &["cp -r FROM TO"]),
];

/// Real programs whose names lie one letter from a common one.
const NO_MISSPELLINGS: [&str; 12] =
    ["node", "make", "java", "javac", "perl", "ruby", "cmake", "gzip", "ncat", "sudo", "code", "gcc"];

pub fn instead_of(name: &str, profile: &Profile) -> String {
    let windows = profile.platform == Platform::Windows;
    match name.trim_end_matches(".exe") {
        "bash" | "sh" => return "Start a script with `niu FILE`.".to_owned(),
        "sudo" if windows => return "Leave it out. What needs an administrator is for the user to run.".to_owned(),
        shell if FOREIGN_SHELLS.contains(&shell) => {
            return "This shell is Bash already: write the command in Bash and send it directly.".to_owned();
        }
        // Without `--no`, npx would fetch whatever package has the program's name.
        tool if is_among(NODE_TOOLS, tool) => {
            return format!("Install the project's dependencies; its own copy then runs as `npx --no -- {tool}`.");
        }
        _ => {}
    }
    let mut listed = ANYWHERE.iter().chain(if windows { ON_WINDOWS } else { ON_LINUX });
    let row = listed.find(|(names, _)| is_among(names, name));
    if let Some(other_way) = row.and_then(|(_, commands)| alternative(name, commands, profile)) {
        return format!("{other_way} Otherwise {}", how_to_install(name, profile));
    }
    match near_spelling(name, profile).filter(|_| row.is_none()) {
        Some(near) => format!("Did you mean `{near}`? If not, it has to be installed."),
        None => format!("If it is needed, {}", how_to_install(name, profile)),
    }
}

fn alternative(name: &str, commands: &[&str], profile: &Profile) -> Option<String> {
    fn program(command: &str) -> &str {
        command.split(' ').next().unwrap_or(command)
    }
    let others = || commands.iter().filter(|command| program(command) != name);
    if let Some(command) = others().find(|command| profile.has_program(program(command))) {
        return Some(format!("Use `{}`.", command.replace("NAME", name)));
    }
    // Without a probe only the usual programs are known, and the others may well be there.
    let guesses: Vec<String> = others().map(|command| command.replace("NAME", name)).collect();
    (!profile.probed && !guesses.is_empty()).then(|| format!("Try `{}`.", guesses.join("` or `")))
}

fn how_to_install(name: &str, profile: &Profile) -> String {
    match profile.platform {
        _ if is_among(PYTHON_TOOLS, name) => "install it in the project's Python environment.".to_owned(),
        Platform::Windows if profile.has_program("wpm") => {
            format!("install it: `wpm install {name}` if `wpm search {name}` lists it, or else with winget.")
        }
        Platform::Windows => format!("install it: `winget search {name}` finds its package."),
        Platform::Linux => "install it with the project's or the system's package manager.".to_owned(),
    }
}

fn near_spelling<'a>(name: &str, profile: &'a Profile) -> Option<&'a str> {
    if NO_MISSPELLINGS.contains(&name) {
        return None;
    }
    let slips = profile.programs().filter(|&program| program != name && super::line::code(program).is_some());
    slips.filter_map(|program| Some((slip(name.as_bytes(), program.as_bytes())?, program))).min().map(|(_, near)| near)
}

/// The kind of the one slip that turns `meant` into `typed`, the likeliest lowest.
fn slip(typed: &[u8], meant: &[u8]) -> Option<u8> {
    let same = typed.iter().zip(meant).take_while(|(a, b)| a == b).count();
    let (long_enough, doubled) = (typed.len() >= 4 && same > 0, same > 0 && typed.get(same) == typed.get(same - 1));
    match (&typed[same..], &meant[same..]) {
        (typed, meant) if typed.eq_ignore_ascii_case(meant) => Some(0),
        ([a, b, typed @ ..], [c, d, meant @ ..]) if (a, b) == (d, c) && typed == meant => Some(1),
        ([_, typed @ ..], meant) if (long_enough || doubled) && typed == meant => Some(2),
        (typed, [_, meant @ ..]) if long_enough && typed == meant => Some(2),
        ([_, typed @ ..], [_, meant @ ..]) if long_enough && typed == meant => Some(3),
        _ => None,
    }
}
