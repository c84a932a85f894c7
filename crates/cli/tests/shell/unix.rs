//! Signals, file modes, and shells that a script stands in for.

use std::fs;
use std::io::{BufRead, BufReader, Read};
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::os::unix::process::ExitStatusExt;
use std::process::{Child, Command, Stdio};

use crate::doctor::{doctor, faults, report};
use crate::scratch::{Scratch, run};

fn start_until_ready(scratch: &Scratch, command: &str) -> Child {
    let mut child = scratch.shell(command).stdout(Stdio::piped()).spawn().unwrap();
    BufReader::new(child.stdout.as_mut().unwrap()).read_line(&mut String::new()).unwrap();
    child
}

fn signal(child: &Child, name: &str) {
    assert!(Command::new("bash").args(["-c", &format!("kill -{name} {}", child.id())]).status().unwrap().success());
}

const WAIT: &str = "echo ready; for i in {1..300}; do sleep 0.1; done; echo survived";

#[test]
fn a_signal_reaches_the_commands_trap() {
    let scratch = Scratch::new();
    for name in ["TERM", "INT", "HUP"] {
        let mut child = start_until_ready(&scratch, &format!("trap 'exit 42' {name}; {WAIT}"));
        signal(&child, name);
        assert_eq!(child.wait().unwrap().code(), Some(42), "{name}");
    }
}

#[test]
fn ends_by_the_signal_that_ended_niu() {
    assert_eq!(Scratch::new().shell("env kill -KILL $$").status().unwrap().signal(), Some(9));
}

#[test]
#[cfg(target_os = "linux")]
fn killing_us_ends_niu() {
    let scratch = Scratch::new();
    let mut child = start_until_ready(&scratch, WAIT);
    child.kill().unwrap();
    let mut rest = String::new();
    child.stdout.take().unwrap().read_to_string(&mut rest).unwrap();
    assert_eq!((&*rest, child.wait().unwrap().signal()), ("", Some(9)));
}

#[test]
fn a_closed_reader_ends_a_writer() {
    let scratch = Scratch::new();
    let pipeline = "timeout 30 \"$0\" -c 'yes' 2>&1 | head -1; [ ${PIPESTATUS[0]} != 124 ]";
    run(scratch.command("bash").args(["-c", pipeline, crate::scratch::CLI])).printed("y\n");
}

#[test]
fn a_shell_without_faults_gets_commands_as_they_are() {
    let scratch = Scratch::on(toolbox::on_path(&["bash"]).unwrap());
    assert_eq!(faults(&report(&run(&mut doctor(&scratch)))), [""; 0]);
    let command = "echo \"$BASH_EXECUTION_STRING\" | sed s/^//; type -t rm; umask 077";
    scratch.run(command).printed(&format!("{command}\nfile\n"));
}

#[test]
fn a_probe_that_hangs_is_ended_with_its_children_and_the_shields_stay_on() {
    let scratch = Scratch::new();
    let (niu, marker) = (scratch.outside("niu"), scratch.path("outlived"));
    let hang = format!("(sleep 11.5; : > '{}') & wait; exit", marker.display());
    let script = format!("#!/bin/sh\ncase $2 in rm*) exec '{}' \"$@\" ;; esac\n{hang}\n", toolbox::niu().display());
    scratch.write("niu.txt", &script).write("folder/file", "");
    assert!(scratch.command("install").arg("niu.txt").arg(&niu).status().unwrap().success());
    run(scratch.shell("rm folder").env("DSH_NIU_PATH", niu)).failed_with(1, "Is a directory");
    std::thread::sleep(std::time::Duration::from_secs(3));
    assert!(!marker.exists());
}

#[test]
fn umask_is_refused_with_a_form_that_works() {
    let scratch = Scratch::new();
    scratch.run("umask 077; echo secret > key").failed_with(1, "install -m 600 /dev/null FILE");
    assert!(!scratch.path("key").exists());
    scratch.run("umask 022; install -m 600 /dev/null key; echo secret > key; stat -c %a key").printed("600\n");
}

#[test]
fn a_script_may_answer_cp_with_yes() {
    let scratch = Scratch::new();
    scratch.write("copy.sh", "yes | cp -f copy.sh again.sh\n");
    let limited = "ulimit -v 2000000; \"$0\" -c 'niu copy.sh; ls'";
    run(scratch.command("bash").args(["-c", limited, crate::scratch::CLI])).printed("again.sh\ncopy.sh\n");
}

#[test]
fn a_cache_that_others_can_write_is_not_used() {
    let scratch = Scratch::new();
    scratch.run("true").printed("");
    let files = scratch.cached_files();
    let folder = files[0].ancestors().nth(2).unwrap();
    assert_eq!((folder.metadata().unwrap().mode() & 0o77, files[0].metadata().unwrap().mode() & 0o77), (0, 0));
    fs::set_permissions(folder, fs::Permissions::from_mode(0o777)).unwrap();
    files.iter().filter(|file| file.ends_with("shields.sh")).for_each(|file| fs::write(file, "echo planted").unwrap());
    let ran = scratch.run("eval true");
    assert!(ran.stdout.is_empty() && ran.stderr.contains("some shields are off"), "{ran:#?}");
}
