//! docs/rewrites.md lists what is translated, and the cases cover all that it lists.

use crate::differential::{CHANGING, LANGUAGE, MIXED, READING};
use crate::outside::{STOPPING, STOPPING_BY_NAME, WEB};

#[test]
fn the_page_is_current() {
    const MARK: &str =
        "<!-- Generated from the translators' tables. To refresh: UPDATE_DOCS=1 cargo test -p niubash-core -->\n\n";
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/rewrites.md");
    let page = std::fs::read_to_string(path).unwrap();
    let current = format!("{}{MARK}{}", page.split_once(MARK).unwrap().0, niubash_core::rewrite::tables());
    if std::env::var_os("UPDATE_DOCS").is_some_and(|value| value == "1") {
        return std::fs::write(path, current).unwrap();
    }
    assert!(page == current, "docs/rewrites.md is stale: run this test with UPDATE_DOCS=1");
}

#[test]
fn every_parameter_and_switch_has_a_case() {
    let cases = [READING, LANGUAGE, CHANGING, MIXED, WEB, STOPPING, STOPPING_BY_NAME].join("\n").to_lowercase();
    let mut missing = Vec::new();
    for row in niubash_core::rewrite::tables().to_lowercase().lines().filter(|row| row.starts_with("| `")) {
        let (options, names): (Vec<_>, Vec<_>) =
            row.split('`').skip(1).step_by(2).partition(|word| word.starts_with(['-', '/']));
        let aliases = niubash_core::vocabulary::powershell::cmdlet(names[0]).map_or(&[][..], |cmdlet| cmdlet.aliases);
        let commands =
            cases.split(['\n', '|', ';', '&']).map(|command| command.split([' ', '(', ')', ':']).collect::<Vec<_>>());
        let uses: Vec<_> =
            commands.filter(|words| names.iter().chain(aliases).any(|name| words.contains(name))).flatten().collect();
        missing.extend(
            options.iter().filter(|option| !uses.contains(option)).map(|option| format!("{} {option}", names[0])),
        );
    }
    assert_eq!(missing, [""; 0]);
}
