//! Settings, the machine and earlier commands change the verdict.

use niubash_core::arena::Arena;
use niubash_core::check::{Checker, Level, Report, Session, Settings};
use niubash_core::machine::{Platform, Profile};

use crate::{check, checker, rules};

fn with(settings: Settings) -> Checker {
    Checker::new(Profile::assumed(Platform::Windows), &settings).unwrap()
}

fn with_level(rule: &str, level: Level) -> Checker {
    with(Settings { levels: [(rule.to_owned(), level)].into(), ..Settings::default() })
}

#[test]
fn a_warning_runs_with_its_note() {
    let report = with_level("ps-env", Level::Warn).check("echo $env:PATH").unwrap();
    assert!(!report.refused && report.rewrite.is_none());
    assert!(report.message.starts_with("Niubash note") && report.message.contains("`$PATH`"), "{}", report.message);
}

#[test]
fn a_rule_that_is_off_leaves_the_others_on() {
    assert_eq!(rules(with_level("PS-ENV", Level::Off).check("echo $env:PATH %TEMP%")), ["cmd-variable"]);
}

#[test]
fn a_permitted_hand_off_still_gets_its_arguments_checked() {
    let command = "pwsh -c \"echo $env:PATH\"";
    assert_eq!(rules(check(command)), ["handoff"]);
    assert_eq!(rules(with_level("handoff", Level::Warn).check(command)), ["handoff", "ps-env"]);
    assert_eq!(rules(with(Settings { refuse_handoffs: false, ..Settings::default() }).check(command)), ["ps-env"]);
}

#[test]
fn the_dialect_switch_leaves_hand_offs_refused() {
    let checker = with(Settings { refuse_dialects: false, ..Settings::default() });
    assert_eq!(rules(checker.check("Get-Date; cmd /c dir")), ["handoff"]);
}

#[test]
fn an_unknown_rule_is_named_beside_the_known_ones() {
    let settings = Settings { levels: [("ps-evn".to_owned(), Level::Off)].into(), ..Settings::default() };
    let error = Checker::new(Profile::assumed(Platform::Linux), &settings).err().unwrap().to_string();
    assert!(error.contains("`ps-evn`") && error.contains("ps-env,"), "{error}");
}

#[test]
fn no_host_is_sent_to_look_for_a_well_known_cmdlet() {
    assert!(check("Get-Content a | Select-Object -First 1").unwrap().absent_programs.is_empty());
    let mut profile = Profile::assumed(Platform::Windows);
    profile.add_program("Get-Date");
    assert_eq!(Checker::new(profile, &Settings::default()).unwrap().check("Get-Date"), None);
}

#[test]
fn an_installed_program_silences_its_rule() {
    for (command, program) in [("del a", "del"), ("Get-Thing", "Get-Thing"), ("start /b x", "start"), ("gc a", "gc")] {
        assert_eq!(check(command).unwrap().absent_programs, [program]);
        let mut profile = Profile::assumed(Platform::Windows);
        profile.add_program(program);
        assert_eq!(Checker::new(profile, &Settings::default()).unwrap().check(command), None);
    }
}

#[test]
fn a_bash_that_may_be_a_stranger_is_refused() {
    let checker = Checker::new(Profile::cautious(Platform::Windows), &Settings::default()).unwrap();
    let report = checker.check("bash build.sh").unwrap();
    assert_eq!((report.findings[0].rule, &*report.findings[0].mends[0].text), ("foreign-bash", "niu"));
}

#[test]
fn a_session_remembers_only_what_ran() {
    let (checker, mut session) = (checker(Platform::Windows), Session::default());
    let mut check = |command| checker.check_in(&Arena::default(), command, Some(&mut session)).map(Report::into_owned);
    assert!(check("env=prod; Get-Date").is_some());
    assert_eq!(rules(check("echo $env:latest")), ["ps-env"]);
    assert_eq!(check("env=prod; copy() { :; }"), None);
    assert_eq!(check("echo $env:latest; copy a b"), None);
}
