//! The folder in which each case runs, and what is in it afterwards.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

pub const FILES: &[(&str, &str)] = &[
    ("plain.txt", "alpha\nBeta 12\n\n  gamma  \nALPHA beta\ndelta.txt\n-n\nomega 7\n"),
    (
        "windows.txt",
        "\u{feff}# Title\r\n\r\nfor r\r\n  it's $HOME `x` \\n * %s \"q\"\r\nelse:\r\ntrailing  \r\n中文 last",
    ),
    ("empty.txt", ""),
    ("my notes.txt", "one note\ntwo notes\n"),
    ("[id].txt", "bracketed\nname\n"),
    ("i.txt", "what the brackets match\n"),
    ("it's.txt", "quoted\nname\n"),
    ("-rf", "dashed\nname\n"),
    ("a=b.txt", "assigned\nname"),
    ("中文 文件.md", "第一行\n第二行 alpha\n"),
    ("src/main.rs", "fn main() {\n    alpha(1);\n}\n"),
    ("src/Util.RS", "\u{feff}fn util() {}\r\nfn other() {}\r\n"),
    ("src/deep/inner.rs", "// Alpha\nfn inner() {}\n"),
    ("src/deep/notes.md", "alpha\n"),
    ("src/node_modules/dep.js", "alpha();\n"),
    ("src/.git/config.rs", "hidden alpha\n"),
    ("out dir/old.tmp", "old\n"),
    ("out dir/NEW.TMP", "newer\n"),
    ("out dir/keep.log", "keep this\n"),
];

pub fn create(folder: &Path) {
    let numbered: String = (1..=60).map(|number| format!("line {number}\n")).collect();
    for (age, (name, text)) in FILES.iter().copied().chain([("long.txt", numbered.as_str())]).enumerate() {
        let path = folder.join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, text).unwrap();
        let modified = std::time::UNIX_EPOCH + std::time::Duration::from_secs(1_700_000_000 + 3600 * age as u64);
        fs::File::options().write(true).open(path).unwrap().set_modified(modified).unwrap();
    }
    fs::create_dir(folder.join("vacant")).unwrap();
}

/// Every entry below a folder, with a file's text or a link's target.
pub fn tree(folder: &Path) -> BTreeMap<String, String> {
    let mut entries = BTreeMap::new();
    for entry in fs::read_dir(folder).unwrap().map(Result::unwrap) {
        let name = entry.file_name().into_string().unwrap();
        if let Ok(target) = fs::read_link(entry.path()) {
            entries.insert(name, format!("-> {}", target.display()));
        } else if entry.path().is_dir() {
            entries.extend(tree(&entry.path()).into_iter().map(|(inner, text)| (format!("{name}/{inner}"), text)));
            entries.insert(name + "/", String::new());
        } else {
            entries.insert(name, fs::read_to_string(entry.path()).unwrap());
        }
    }
    entries
}
