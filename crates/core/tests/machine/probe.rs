use niubash_core::machine::Platform::Windows;
use niubash_core::machine::{Confinement, Output, Probe, ProbeOptions, Profile};

use crate::shell;

const SURVEY: &str = r"noise from the user's startup file
/begin
/folder C:\Niubash\winuxcmd\usr\bin
Sed.exe
bash.exe
/folder C:\Windows\System32
bash.exe
kernel32.dll
Recovery
/folder C:\npm
deploy.ps1
npm
npm.cmd
npm.ps1
/folder C:\Users\me\AppData\Local\Microsoft\WindowsApps
python.exe
python3.exe
/function greet
/listed
/own bash
/own C:/Niubash/winuxcmd/usr/bin/bash.exe
";

/// Every run gets the same output, and each takes what is meant for it.
fn answered(stdout: &str, stderr: &str) -> Profile {
    let probe = Probe::new(&shell(Windows), ProbeOptions { version: true, shells: true, confined: true });
    probe.read(&vec![Output { stdout: stdout.to_owned(), stderr: stderr.to_owned() }; probe.runs().len()])
}

#[test]
fn reads_programs_as_windows_finds_them() {
    let profile = answered(&SURVEY.replace('\n', "\r\n"), "");
    assert_eq!(profile.programs().collect::<Vec<_>>(), ["bash", "deploy", "greet", "npm", "sed"]);
    assert!(profile.has_program("SED.EXE"));
    assert_eq!(profile.powershell_scripts().collect::<Vec<_>>(), ["deploy"]);
}

#[test]
fn tells_the_stores_stub_from_the_stores_python() {
    assert!(answered(SURVEY, "").is_store_stub("python3"));
    let installed = answered(&SURVEY.replace("python.exe", "pip.exe"), "");
    assert!(installed.has_program("python3") && !installed.is_store_stub("python3"));
}

#[test]
fn knows_its_own_bash_in_any_spelling() {
    let profile = answered(SURVEY, "");
    for own in
        ["bash", "BASH.exe", "/bin/bash", "/c/niubash/winuxcmd/usr/bin/bash", r"C:\Niubash\winuxcmd\usr\bin\bash.exe"]
    {
        assert!(profile.is_own_shell(own), "{own}");
    }
    for stranger in ["sh", "/bin/sh", r"C:\Windows\System32\bash.exe", "C:/Niubash/git/bash.exe", "./bash"] {
        assert!(!profile.is_own_shell(stranger), "{stranger}");
    }
}

#[test]
fn a_program_installed_later_can_be_added() {
    let mut profile = answered(SURVEY, "");
    assert!(profile.program_files("jq").contains(&r"C:\npm\jq.exe".to_owned()));
    profile.add_program("JQ");
    assert!(profile.has_program("jq") && profile.has_program("sed"));
}

#[test]
fn an_answer_that_is_cut_short_leaves_every_fault_assumed() {
    let (profile, cautious) = (answered(&SURVEY[..150], "\nAccess is denied.\nmore"), Profile::cautious(Windows));
    assert_eq!((profile.faults(), profile.stand_ins()), (cautious.faults(), cautious.stand_ins()));
    assert!(!profile.probed && profile.has_program("grep") && !profile.is_own_shell("bash"));
    assert_eq!(profile.confinement, Confinement::Fails("Access is denied.".to_owned()));
}
