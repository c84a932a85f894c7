//! What the model reads in a refusal, and what users read about the rules.

use std::fmt::Write;

use niubash_core::rules::RULES;

use crate::check;
use crate::labelled::hard_rows;

#[test]
fn every_refusal_of_a_hard_command() {
    let mut all = String::new();
    for (row, report) in hard_rows().iter().filter_map(|row| Some((row, check(&row.command)?))) {
        assert!(report.message.chars().count() < 600, "{}", report.message);
        writeln!(all, "$ {}\n{}\n", row.command, report.message).unwrap();
    }
    insta::assert_snapshot!(all);
}

#[test]
fn faults_are_merged_and_capped() {
    let command: String = (0..9).map(|n| format!("echo $env:A $env:A; Do-Thing{n}; echo $env:B{n}; ")).collect();
    let report = check(&command).unwrap();
    assert_eq!(report.findings.len(), 36);
    assert_eq!(report.message.matches("$env:A").count(), 1);
    assert!(
        report.message.contains("\n- `Do-Thing0` (also `Do-Thing1`, `Do-Thing2`, `Do-Thing3`, ...) is PowerShell.")
    );
    assert!(report.message.ends_with("\n- And 6 more."), "{}", report.message);
}

#[test]
fn prose_is_not_rewritten_to_hold_a_value() {
    for command in ["git commit -m \"Read $env:TOKEN at startup\"", "echo \"Set $env:TOKEN first\" >> README.md"] {
        assert_eq!(check(command).unwrap().rewrite, None);
    }
}

#[test]
fn a_slash_is_not_offered_where_it_could_do_harm_or_be_wrong() {
    for command in ["rm -rf $dir\\*", "n=$1; rm -rf \"C:\\work\\$n\"", "pytest -k case\\d"] {
        assert_eq!(check(command).unwrap().rewrite, None, "{command}");
    }
    assert_eq!(check("rm -rf $env:TEMP\\out").unwrap().rewrite.unwrap(), "rm -rf \"${TEMP:?}\"/out");
}

#[test]
fn the_call_in_the_sandbox_diagnosis_skill_is_mended() {
    let call = "'C:\\skill\\scripts\\diagnose-windows-sandbox-acl.ps1' -Path 'C:\\w' -Out 'C:\\o'";
    let report = check(&format!("& {call}\nexit $LASTEXITCODE")).unwrap();
    assert_eq!(report.rewrite, Some(format!("{call}\nexit $?")));
}

#[test]
fn spans_count_the_bytes_that_were_sent() {
    let command = "\u{feff}echo 你好\r\n\r\ncd 目录 && echo \"$env:PATH\"\r\nbash -c 'Get-Date'";
    let fragments: Vec<_> =
        check(command).unwrap().findings.into_iter().map(|finding| &command[finding.span]).collect();
    assert_eq!(fragments, ["$env:PATH", "Get-Date"]);
}

#[test]
fn each_rule_documents_a_real_fault_and_a_clean_cure() {
    for rule in RULES {
        let explanation = rule.explanation();
        let blocks: Vec<_> =
            explanation.split("```text\n").skip(1).map(|rest| rest.split("\n```").next().unwrap()).collect();
        let platform = if rule.name == "windows-only" { crate::Platform::Linux } else { crate::Platform::Windows };
        let checker = crate::checker(platform);
        assert!(crate::rules(checker.check(blocks[0])).contains(&rule.name), "{}", rule.name);
        assert_eq!(checker.check(blocks[1]), None, "{}", rule.name);
    }
}

#[test]
fn the_page_of_rules_is_current() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/rules.md");
    let page = std::fs::read_to_string(path).unwrap();
    let marker = "<!-- The rest is generated from the rules' doc comments: UPDATE_DOCS=1 cargo test -->\n";
    let mut current = [page.split(marker).next().unwrap(), marker].concat();
    current += "\n| Rule | Default | It fires when a command… |\n| --- | --- | --- |\n";
    for rule in RULES {
        writeln!(current, "| [{0}](#{0}) | {1} | {2} |", rule.name, rule.level.name(), rule.summary()).unwrap();
    }
    for rule in RULES {
        write!(current, "\n## {}\n\n{}", rule.name, rule.explanation()).unwrap();
    }
    if std::env::var_os("UPDATE_DOCS").is_some() {
        std::fs::write(path, &current).unwrap();
    } else {
        assert!(page == current, "docs/rules.md is stale: run this test with UPDATE_DOCS=1");
    }
}
