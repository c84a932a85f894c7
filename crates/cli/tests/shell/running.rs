//! `-c` as the shell of an agent.

use std::fs::{self, File};

use crate::scratch::{CLI, Scratch, feed, run};

#[test]
fn passes_on_input_output_and_the_exit_code() {
    let ran = feed(&mut Scratch::new().shell("read -r line; echo \"$line\"; echo 错误 >&2; exit 7"), "你好 \"x\"\n");
    assert_eq!((&*ran.stdout, &*ran.stderr, ran.code), ("你好 \"x\"\n", "错误\n", Some(7)));
}

#[test]
fn takes_the_options_and_operands_of_a_shell() {
    let scratch = Scratch::new();
    let shell = |arguments: &[&str]| run(scratch.command(CLI).args(arguments));
    shell(&["-c", "echo \"$0|$1|$2|$#\"", "name", "a b", "-c"]).printed("name|a b|-c|2\n");
    shell(&["--noprofile", "--norc", "-c", "--", "echo ok"]).printed("ok\n");
    shell(&["-c", ""]).printed("");
    assert_eq!(shell(&["-euo", "pipefail", "-c", "false | true; echo reached"]).code, Some(1));
    shell(&["-c"]).failed_with(2, "-c needs a command");
    scratch.write("folder/file", "");
    for options in [&["-lc"][..], &["-c", "-l"], &["-l", "-c"], &["-ic"]] {
        shell(&[options, &["rm folder"]].concat()).failed_with(1, "directory");
    }
}

#[test]
fn a_command_saved_with_a_byte_order_mark_and_crlf_runs_as_typed() {
    let scratch = Scratch::new();
    scratch.run("\u{feff}mkdir made\r\nif true; then\r\n  cat <<E\r\ntext\r\nE\r\nfi\r\n").printed("text\n");
    scratch.run("cd made\necho 'a\r\nb' > data\necho c >> data\r\n").printed("");
    assert_eq!(scratch.read("made/data"), "a\r\nb\nc\n");
    for padding in [0, 25_000] {
        scratch.run(&format!("cat > a.bat <<'E'\n@echo off\r\n\r\nE\n: {}", "x".repeat(padding))).printed("");
        assert_eq!(scratch.read("a.bat"), "@echo off\r\n\r\n");
    }
    assert!(scratch.path("made").is_dir());
}

#[test]
fn refuses_before_anything_runs() {
    let scratch = Scratch::new();
    scratch.run("echo ran > marker; echo $env:PATH").failed_with(1, "Nothing ran");
    scratch.run("echo ran > marker; pwsh -Command ls").failed_with(1, "Nothing ran");
    assert!(!scratch.path("marker").exists());
}

#[test]
fn ends_a_failure_with_one_hint() {
    let ran = Scratch::new().run("no-such-program");
    ran.failed_with(127, "no-such-program: command not found");
    assert!(ran.stderr.lines().last().unwrap().starts_with("Niubash hint ("), "{ran:#?}");
    assert_eq!(ran.stderr.matches("Niubash hint").count(), 1);
}

/// On Windows niu itself delays what it writes to a pipe.
#[test]
#[cfg(unix)]
fn keeps_the_order_of_streams_that_share_a_file() {
    let scratch = Scratch::new();
    let log = File::create(scratch.path("log")).unwrap();
    let mut shell = scratch.shell("for i in {1..200}; do echo out $i; echo err $i >&2; done");
    assert!(shell.stdout(log.try_clone().unwrap()).stderr(log).status().unwrap().success());
    assert_eq!(scratch.read("log"), (1..=200).map(|i| format!("out {i}\nerr {i}\n")).collect::<String>());
}

#[test]
fn passes_on_all_of_a_long_stderr() {
    let ran = Scratch::new().run("seq 100000 >&2");
    assert_eq!((ran.stderr.lines().count(), ran.stderr.lines().last()), (100_000, Some("100000")));
}

#[test]
fn leaves_a_background_program_running_and_able_to_write() {
    let scratch = Scratch::new();
    let job = "for i in {1..600}; do [ -e go ] && break; sleep 0.1; done; echo late >&2; echo > finished";
    let mut shell = scratch.shell(&format!("( {job} ) > /dev/null &"));
    assert!(shell.stderr(File::create(scratch.path("log")).unwrap()).status().unwrap().success());
    assert!(!scratch.path("finished").exists());
    scratch.write("go", "");
    let has_ended = |_| {
        std::thread::sleep(std::time::Duration::from_millis(50));
        scratch.path("finished").exists() && scratch.read("log") == "late\n"
    };
    assert!((0..600).any(has_ended), "{}", scratch.read("log"));
}

#[test]
fn says_where_it_looked_for_niu() {
    let scratch = Scratch::on("no-such-folder/niu".into());
    let ran = run(scratch.shell("true").env("PATH", scratch.outside("temp")));
    ran.failed_with(127, "Looked in: DSH_NIU_PATH (no-such-folder/niu), PATH");
    ran.failed_with(127, "install");
}

#[test]
fn makes_niu_a_command_where_it_is_not_on_path() {
    let scratch = Scratch::new();
    run(scratch.shell("niu -c 'echo nested'").env("PATH", scratch.outside("temp"))).printed("nested\n");
}

#[test]
fn asks_niu_again_only_when_the_machine_changes() {
    let scratch = Scratch::new();
    // The survey reads the user's startup file, as every command does.
    let starts = scratch.path("starts").display().to_string().replace('\\', "/");
    scratch.write("start.sh", &format!("echo >> \"{starts}\"")).write("starts", "").write("bin/readme", "");
    let starts_in_a_call = || {
        let before = scratch.read("starts").len();
        run(scratch.shell("true").env("NIU_ENV", scratch.path("start.sh")).env("PATH", scratch.path("bin")))
            .printed("");
        scratch.read("starts").len() - before
    };
    assert_eq!([starts_in_a_call(), starts_in_a_call(), starts_in_a_call()], [2, 1, 1]);
    scratch.write("bin/new-tool", "");
    assert_eq!([starts_in_a_call(), starts_in_a_call()], [2, 1]);
    scratch.cached_files().iter().for_each(|file| fs::write(file, "damaged").unwrap());
    assert_eq!([starts_in_a_call(), starts_in_a_call()], [2, 1]);
    scratch.cached_files().iter().for_each(|file| fs::remove_file(file).unwrap());
    assert_eq!([starts_in_a_call(), starts_in_a_call()], [2, 1]);
}

#[test]
fn first_calls_may_overlap() {
    let scratch = Scratch::new();
    scratch.write("folder/file", "");
    std::thread::scope(|scope| {
        for _ in 0..6 {
            scope.spawn(|| scratch.run("rm folder 2>/dev/null || echo kept").printed("kept\n"));
        }
    });
}
