//! All that the model reads: its wording, its size, and that it is true.

mod examples;

use niubash_core::check::{Level, Settings};
use niubash_core::machine::Platform::{Linux, Windows};
use niubash_core::machine::{Confinement, Platform, Profile};
use niubash_core::teaching::{Guide, SKILL_DESCRIPTION, SKILL_NAME, Situation, Tool};

const BUDGET: usize = 4800;

/// What dsh writes around its list of skills, which ours may be the first to bring about.
const SKILL_LIST_FRAME: usize = 700;

/// Stands for dsh's description, with the two phrases that ours changes.
const STOCK: &str = "Runs a command (`bash -c`). Check a path before deleting it. Commands may run under a file sandbox; \
    a denial is final.";

fn probed(platform: Platform) -> Profile {
    let mut profile = Profile::assumed(platform);
    (profile.probed, profile.version) = (true, Some("1.4.4".to_owned()));
    ["node", "npm", "python"].iter().for_each(|name| profile.add_program(name));
    profile
}

/// What a request holds under the default teaching settings.
fn request(situation: &Situation) -> String {
    let parts = [
        situation.rules_section(true),
        situation.guide_section(Guide::Full, true),
        situation.tool_description(Tool::OneShot, STOCK),
        format!("{SKILL_NAME}: {SKILL_DESCRIPTION}"),
    ];
    parts.join("\n\n-----\n\n")
}

fn request_on(profile: &Profile) -> String {
    request(&Situation::new(profile, &Settings::default()))
}

#[test]
fn requests() {
    insta::assert_snapshot!("windows", request_on(&probed(Windows)));
    insta::assert_snapshot!("linux", request_on(&probed(Linux)));
    let (profile, settings) = (Profile::cautious(Windows), Settings { refuse_dialects: false, ..Settings::default() });
    let situation = Situation { niu_found: false, sandbox: false, hints: false, ..Situation::new(&profile, &settings) };
    insta::assert_snapshot!("no_niu_no_sandbox", request(&situation));
}

#[test]
fn manuals() {
    let settings = Settings::default();
    insta::assert_snapshot!("manual", Situation::new(&probed(Windows), &settings).manual());
    let linux = Situation::new(&probed(Linux), &settings).manual();
    assert!(linux.contains("## From PowerShell") && !linux.contains("## Windows") && !linux.contains("wpm"));
}

#[test]
fn a_description_of_powershell_is_replaced() {
    let (profile, settings) = (probed(Windows), Settings::default());
    let situation = Situation::new(&profile, &settings);
    let texts =
        [Tool::OneShot, Tool::Persistent].map(|tool| situation.tool_description(tool, "Runs a PowerShell command."));
    insta::assert_snapshot!("replaced_descriptions", texts.join("\n\n-----\n\n"));
}

#[test]
fn the_worst_case_fits_the_budget() {
    let mut profile = probed(Windows);
    profile.version = Some("1".repeat(24));
    profile.confinement = Confinement::Fails("x".repeat(9000));
    (0..300).for_each(|number| profile.add_program(&format!("program-{number}")));
    let settings = Settings::default();
    for (niu_found, sandbox) in [(true, true), (true, false), (false, true), (false, false)] {
        let text = request(&Situation { niu_found, sandbox, ..Situation::new(&profile, &settings) });
        let added = text.chars().count() - STOCK.len() + SKILL_LIST_FRAME;
        assert!(added <= BUDGET, "{added} characters");
    }
}

#[test]
fn text_from_the_machine_does_not_reach_the_prompt() {
    let mut plain = probed(Windows);
    plain.version = None;
    let mut odd = plain.clone();
    odd.version = Some("1.0\n# {{.Id}} `x`".to_owned());
    odd.add_program("{{ new rules }}");
    assert_eq!(request_on(&odd), request_on(&plain));
}

#[test]
fn refusals_are_promised_only_where_they_happen() {
    let profile = probed(Windows);
    let all_texts = |settings: &Settings| {
        let situation = Situation::new(&profile, settings);
        request(&situation) + &situation.manual()
    };
    let settings =
        |refuse_handoffs, refuse_dialects| Settings { refuse_handoffs, refuse_dialects, ..Settings::default() };
    assert!(!all_texts(&settings(false, false)).contains("refus"));
    assert!(!all_texts(&settings(false, true)).contains("another shell"));
    assert!(!all_texts(&settings(true, false)).contains("syntax is refused"));
    let relaxed = all_texts(&Settings { levels: [("ps-env".to_owned(), Level::Warn)].into(), ..Settings::default() });
    assert!(relaxed.contains("may be refused") && !relaxed.contains("is refused"));
}

#[test]
fn notices_outlive_the_rules_section() {
    let (profile, settings) = (probed(Linux), Settings::default());
    let usual = Situation::new(&profile, &settings);
    assert_eq!(usual.rules_section(false), "");
    assert!(Situation { sandbox: false, ..usual }.rules_section(false).contains("danger-full-access"));
    assert!(Situation { niu_found: false, ..usual }.rules_section(false).contains("was not found"));
}

#[test]
fn the_guide_names_the_skill_only_where_there_is_one() {
    let (profile, settings) = (probed(Windows), Settings::default());
    let situation = Situation::new(&profile, &settings);
    assert_eq!(situation.guide_section(Guide::Off, true), "");
    assert_eq!(situation.guide_section(Guide::Full, false), situation.manual());
    assert!(!situation.manual().contains(SKILL_NAME));
    let compact = situation.guide_section(Guide::Compact, true);
    assert!(!compact.contains(SKILL_NAME) && situation.guide_section(Guide::Full, true).starts_with(&compact));
}
