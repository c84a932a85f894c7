use niubash_core::machine::Platform;

use crate::generated::{cases, noise, script_around};
use crate::labelled::hard_rows;
use crate::{check, checker, rules};

#[test]
fn every_rewrite_may_run() {
    let found_by_fuzzing = ["&<A你 f", "\u{a0}\u{a0}&]", "a\\b.c ||  &py"].map(String::from);
    for text in cases().map(|mut rng| noise(&mut rng)).chain(found_by_fuzzing) {
        if let Some(rewrite) = check(&text).and_then(|report| report.rewrite) {
            assert!(check(&rewrite).is_none_or(|report| !report.refused), "{text:?} became {rewrite:?}");
        }
    }
}

#[test]
fn any_text_gets_spans_on_character_boundaries() {
    let checkers = [checker(Platform::Windows), checker(Platform::Linux).without_gate()];
    for text in cases().map(|mut rng| noise(&mut rng)) {
        for finding in checkers.iter().filter_map(|checker| checker.check(&text)).flat_map(|report| report.findings) {
            assert!(text.get(finding.span.clone()).is_some(), "{text:?} {finding:?}");
        }
    }
}

#[test]
fn the_gate_changes_no_result() {
    let (gated, ungated) = (checker(Platform::Windows), checker(Platform::Windows).without_gate());
    let rows = hard_rows();
    let scripts = cases().map(|mut rng| {
        let payload = &rows[rng.usize(..rows.len())].command;
        script_around(&mut rng, payload, 1)
    });
    let texts = cases().map(|mut rng| noise(&mut rng)).chain(scripts).chain(["a &!^".to_owned()]);
    let different: Vec<_> = texts.filter(|text| gated.check(text) != ungated.check(text)).collect();
    assert!(different.is_empty(), "{different:#?}");
}

#[test]
fn any_text_is_allowed_as_data() {
    for text in cases().map(|mut rng| noise(&mut rng)) {
        let quoted = text.replace('\'', "'\\''");
        for command in [
            format!("echo '{quoted}'"),
            format!("if :; then git commit -m '{quoted}'; fi"),
            format!("cat > f <<'END'\n{text}\nEND"),
            format!("for f in a; do git commit -m \"$(cat <<'END'\n{text}\nEND\n)\"; done"),
        ] {
            assert_eq!(check(&command), None, "{command:?}");
        }
    }
}

#[test]
fn a_command_is_found_wherever_it_stands_and_nothing_else_is() {
    for mut rng in cases() {
        let script = script_around(&mut rng, "PAYLOAD", 3);
        // The comment takes it past the length up to which the parser is asked.
        for script in [format!("{script}\n#{}", " ".repeat(9000)), script] {
            assert_eq!(check(&script.replace("PAYLOAD", "true")), None, "{script:?}");
            assert_eq!(rules(check(&script.replace("PAYLOAD", "cmd /c dir"))), ["handoff"], "{script:?}");
        }
    }
}

#[test]
fn line_ends_and_a_byte_order_mark_change_nothing() {
    for command in hard_rows().into_iter().map(|row| row.command) {
        let saved = format!("\u{feff}{}", command.replace('\n', "\r\n"));
        assert_eq!(check(&saved).map(|report| report.message), check(&command).map(|report| report.message));
    }
}
