use serde_json::Value;

use crate::scratch::{CLI, Ran, Scratch, run};

pub fn report(ran: &Ran) -> Value {
    serde_json::from_str(&ran.stdout).unwrap()
}

pub fn fact(report: &Value, name: &str) -> String {
    let facts = report["facts"].as_array().unwrap();
    facts.iter().find(|fact| fact["name"] == name).unwrap()["value"].as_str().unwrap().to_owned()
}

pub fn faults(report: &Value) -> Vec<&str> {
    report["faults"].as_array().unwrap().iter().map(|fault| fault["name"].as_str().unwrap()).collect()
}

pub fn doctor(scratch: &Scratch) -> std::process::Command {
    let mut command = scratch.command(CLI);
    command.args(["doctor", "--format", "json"]);
    command
}

#[test]
fn names_the_niu_and_its_faults() {
    let scratch = Scratch::new();
    let report = report(&run(&mut doctor(&scratch)));
    assert_eq!(fact(&report, "niu"), format!("{} (from DSH_NIU_PATH)", scratch.niu.display()));
    assert_eq!(fact(&report, "version"), "1.4.4");
    let own = if cfg!(windows) { "carriage-return drive-paths inline-scripts" } else { "umask" };
    let shared = "stand-ins directory-stack redirect-target read-loop counting-loop regex-escape held-pipeline \
        apostrophe escape substituted-backslash piped-cd job-arguments private-use";
    assert_eq!(faults(&report).join(" "), format!("{shared} {own}"));

    let text = run(scratch.command(CLI).arg("doctor")).stdout;
    assert!(text.contains("version: 1.4.4\n") && text.contains("- read-loop: "), "{text}");
}

#[test]
fn gives_each_problem_its_fix() {
    let scratch = Scratch::on("no-such-folder/niu".into());
    let problems = |path: &std::path::Path| {
        let ran = run(doctor(&scratch).env("PATH", path));
        assert_eq!(ran.code, Some(1));
        let problems = report(&ran)["problems"].as_array().unwrap().clone();
        assert!(problems.iter().all(|problem| problem["fix"].as_str().unwrap().len() > 10));
        problems.iter().map(|problem| problem["problem"].as_str().unwrap()).collect::<Vec<_>>().join("\n")
    };
    assert!(problems(&scratch.outside("temp")).starts_with("Niubash (`niu`) was not found."));
    let with_lone_niu = problems(toolbox::niu().parent().unwrap());
    assert!(with_lone_niu.contains("DSH_NIU_PATH is \"no-such-folder/niu\", which is no program"), "{with_lone_niu}");
    assert!(with_lone_niu.contains("Basic tools are missing: ls cat"), "{with_lone_niu}");
}

#[test]
fn assumes_every_fault_when_niu_does_not_answer() {
    let scratch = Scratch::new();
    scratch.write("start.sh", "echo no entry >&2; exit 3");
    let ran = run(doctor(&scratch).env("NIU_ENV", scratch.path("start.sh")));
    assert!(report(&ran)["problems"][0]["problem"].as_str().unwrap().contains("no entry"), "{ran:#?}");
    assert!(faults(&report(&ran)).contains(&"stand-ins"));
}

#[test]
fn tells_a_link_to_niu_from_a_stranger_in_a_folder_named_niubash() {
    let exe = std::env::consts::EXE_SUFFIX;
    let mut scratch = Scratch::new();
    let (bin, niu) = (scratch.path("Niubash"), scratch.path(&format!("niu{exe}")));
    std::fs::create_dir(&bin).unwrap();
    std::fs::copy(&scratch.niu, &niu).unwrap();
    std::fs::hard_link(&niu, bin.join(format!("bash{exe}"))).unwrap();
    std::fs::copy(CLI, bin.join(format!("sh{exe}"))).unwrap();
    scratch.niu = niu;
    let report = report(&run(doctor(&scratch).env("PATH", &bin)));
    assert_eq!(fact(&report, "bash"), "Niubash");
    assert!(fact(&report, "sh").starts_with("not known to be Niubash"));

    let shell = |command: &str| run(scratch.shell(command).env("PATH", &bin));
    shell("bash -c 'echo own'").printed("own\n");
    shell(&format!("\"{}/bash{exe}\" -c 'echo by path'", bin.display().to_string().replace('\\', "/")))
        .printed("by path\n");
    shell("sh -c 'echo stranger'").failed_with(1, "`niu`");
}
