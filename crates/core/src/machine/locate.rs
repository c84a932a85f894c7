//! Where niu is looked for, and what to say when it is nowhere.

use serde::{Deserialize, Serialize};

use super::{Host, Platform};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Source {
    #[serde(rename = "niuPath")]
    Setting,
    #[serde(rename = "DSH_NIU_PATH")]
    Variable,
    #[serde(rename = "PATH")]
    Path,
    #[serde(rename = "install folder")]
    InstallFolder,
}

impl Source {
    pub fn name(self) -> &'static str {
        match self {
            Self::Setting => "niuPath",
            Self::Variable => "DSH_NIU_PATH",
            Self::Path => "PATH",
            Self::InstallFolder => "the install folder",
        }
    }
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Candidate {
    pub path: String,
    pub source: Source,
}

/// Every place where niu may be, in order. The first that is an executable file is the shell.
pub fn candidates(host: &Host, niu_path: Option<&str>) -> Vec<Candidate> {
    let named = |value: Option<&str>| value.map(|value| spellings(host, value)).unwrap_or_default();
    let places = [
        (Source::Setting, named(niu_path)),
        (Source::Variable, named(host.variable("DSH_NIU_PATH"))),
        (Source::Path, on_path(host, executable(host.platform))),
        (Source::InstallFolder, installed(host)),
    ];
    places
        .into_iter()
        .flat_map(|(source, paths)| paths.into_iter().map(move |path| Candidate { path, source }))
        .collect()
}

/// The error for a call that found no niu.
pub fn missing(host: &Host, niu_path: Option<&str>) -> String {
    format!("Nothing ran: {} {}", not_found(host, niu_path), how_to_install(host.platform))
}

pub(crate) fn not_found(host: &Host, niu_path: Option<&str>) -> String {
    let mut places: Vec<String> =
        named_places(host, niu_path).map(|(source, value)| format!("{} ({value})", source.name())).collect();
    places.push("PATH".to_owned());
    places.extend(installed(host));
    format!("Niubash (`niu`) was not found. Looked in: {}.", places.join(", "))
}

pub(crate) fn how_to_install(platform: Platform) -> String {
    let command = match platform {
        Platform::Windows => "winget install --id Unixwin.Niubash",
        Platform::Linux => "cargo install niubash --locked",
    };
    format!("The user can install it with `{command}`, or name it in DSH_NIU_PATH or dsh's `niuPath` setting.")
}

/// The places that the user named, as written.
pub(crate) fn named_places<'a>(host: &'a Host, niu_path: Option<&'a str>) -> impl Iterator<Item = (Source, &'a str)> {
    [(Source::Setting, niu_path), (Source::Variable, host.variable("DSH_NIU_PATH"))]
        .into_iter()
        .filter_map(|(source, value)| Some((source, value.filter(|value| !value.trim().is_empty())?)))
}

fn executable(platform: Platform) -> &'static str {
    if platform == Platform::Windows { "niu.exe" } else { "niu" }
}

/// People name the file, its folder or a program on PATH, and Explorer's "Copy as path" adds quotes.
fn spellings(host: &Host, value: &str) -> Vec<String> {
    let platform = host.platform;
    let value = value.trim().trim_matches('"');
    let in_home = value.strip_prefix('~').and_then(|rest| rest.strip_prefix(platform.separators()));
    let path = in_home.zip(host.home()).map_or_else(|| value.to_owned(), |(rest, home)| platform.join(home, rest));
    let lacks_extension = platform == Platform::Windows && !path.to_ascii_lowercase().ends_with(".exe");
    let file = if lacks_extension { format!("{path}.exe") } else { path.clone() };
    match path.contains(platform.separators()) {
        _ if path.is_empty() => Vec::new(),
        true => vec![file, platform.join(&path, executable(platform))],
        false => on_path(host, &file),
    }
}

fn on_path(host: &Host, name: &str) -> Vec<String> {
    let folders = host.platform.search_folders(host.variable("PATH").unwrap_or_default());
    folders.map(|folder| host.platform.join(folder, name)).collect()
}

fn installed(host: &Host) -> Vec<String> {
    if host.platform != Platform::Windows {
        return Vec::new();
    }
    [
        ("LOCALAPPDATA", r"Programs\Niubash\niu.exe"),
        ("ProgramFiles", r"Niubash\niu.exe"),
        ("ProgramFiles(x86)", r"Niubash\niu.exe"),
    ]
    .into_iter()
    .filter_map(|(variable, rest)| Some(host.platform.join(host.variable(variable)?, rest)))
    .collect()
}
