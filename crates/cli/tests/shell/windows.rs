//! Faults that only the Windows build of niu has.

use crate::doctor::{doctor, fact, report};
use crate::scratch::{CLI, Scratch, run};

const HEREDOC: &str = "cat > out <<'END'\ndir=C:\\tools\\bin\nEND\n";

#[test]
fn a_heredoc_keeps_its_backslashes_and_so_does_a_path_beside_it() {
    let scratch = Scratch::new();
    scratch.run_bare(HEREDOC).printed("");
    assert_eq!(scratch.read("out"), "dir=C:\\\\tools\\\\bin\n");
    scratch.run(&format!("{HEREDOC}echo C:\\Users\\me $LINENO")).printed("C:\\Users\\me 4\n");
    assert_eq!(scratch.read("out"), "dir=C:\\tools\\bin\n");
}

#[test]
fn so_do_they_in_a_script_file() {
    let scratch = Scratch::new();
    scratch.write("run.sh", &format!("{HEREDOC}echo C:\\Users\\me")).run("niu run.sh").printed("C:\\Users\\me\n");
    assert_eq!(scratch.read("out"), "dir=C:\\tools\\bin\n");
    scratch.write("run.sh", r#"[[ a =~ a\.* ]] && printf '[%s]' 'b\"' "c\\" '%PATH%' '/c/d' 中文"#);
    scratch.run("./run.sh | cat; niu run.sh").printed(&r#"[b\"][c\][%PATH%][/c/d][中文]"#.repeat(2));
}

#[test]
fn a_stray_quote_does_not_change_later_paths() {
    let scratch = Scratch::new();
    assert_eq!(scratch.run_bare("# it's here\necho C:\\Users\\me").stdout, "C:Usersme\n");
    for before in ["# it's here", ": it\\'s", ": \"a \\\" b\"", ": <<'END'\nit's\nEND"] {
        let ran = scratch.run(&format!("{before}\necho C:\\Users\\me ' D:\\a' \" E:\\b\"; cd C:\\windows\\ && pwd"));
        ran.printed("C:\\Users\\me  D:\\a  E:\\b\n/c/windows\n");
    }
}

#[test]
fn a_command_after_a_path_that_ends_in_a_backslash_is_shielded() {
    let scratch = Scratch::new();
    scratch.write("folder/file", "").run("echo C:\\x\\;rm folder").failed_with(1, "directory");
}

#[test]
fn a_script_run_by_its_path_is_shielded_and_otherwise_unchanged() {
    let scratch = Scratch::new();
    let script = format!("{HEREDOC}echo \"$0|$1|$#|$BASH_SOURCE\"; rm folder || exit 5");
    scratch.write("folder/file", "").write("run.sh", &script);
    let ran = scratch.run("./run.sh 'a \"b\"'");
    assert_eq!((&*ran.stdout, ran.code), ("./run.sh|a \"b\"|1|./run.sh\n", Some(5)));
    assert_eq!(scratch.read("out"), "dir=C:\\tools\\bin\n");
    scratch.run("./missing.sh").failed_with(127, "missing.sh");
}

#[test]
fn a_script_without_an_extension_is_shielded_and_a_program_still_runs() {
    let scratch = Scratch::new();
    scratch.write("folder/file", "").write("bin/clean", "#!/usr/bin/env bash\r\necho \"$1\"; rm folder || exit 5\r\n");
    let ran = scratch.run("bin/clean 'a b'");
    assert_eq!((&*ran.stdout, ran.code), ("a b\n", Some(5)));
    assert!(scratch.path("folder/file").exists());
    scratch.run("cp \"$(type -P tr)\" bin/tr.exe; echo a | ./bin/tr a b").printed("b\n");
}

#[test]
fn a_script_that_niu_runs_in_its_own_process_is_shielded() {
    let scratch = Scratch::new();
    scratch.write("folder/file", "").write("remove.sh", "rm folder").write("bin/remove", "command rm folder");
    scratch
        .write("outer.sh", "set -eu; \"$@\"")
        .write(".hidden", "rm folder")
        .write("later.sh", "./outer.sh ./remove.sh & wait $!");
    let path = toolbox::path_with(scratch.niu.parent().unwrap()).unwrap();
    for command in [
        "bin/remove",
        "./.hidden",
        "command ./remove.sh",
        "script=./remove.sh; $script",
        "eval \"$(echo ./remove.sh)\"",
        "./outer.sh ./remove.sh",
        "./outer.sh ./outer.sh ./outer.sh bin/remove",
        "./outer.sh ./later.sh",
        "./outer.sh ./outer.sh niu -e outer.sh ./remove.sh",
        "./outer.sh ./outer.sh \"$BASH\" remove.sh",
        "niu outer.sh ./remove.sh",
        ". ./outer.sh ./remove.sh",
    ] {
        run(scratch.shell(command).env("PATH", &path)).failed_with(1, "directory");
        assert!(scratch.path("folder/file").exists(), "{command}");
    }
}

#[test]
fn such_a_script_keeps_its_own_functions_and_a_yes_that_works() {
    let scratch = Scratch::new();
    let inner =
        "touch() { echo own; }\nmkdir d; touch x; pushd d >/dev/null; cp /dev/null f; popd >/dev/null; echo d/* $-";
    scratch
        .write("outer.sh", "\"$@\"")
        .write("inner.sh", inner)
        .write("copy.sh", "yes | cp -f copy.sh again; echo ag*");
    scratch.write("many.sh", "yes 'a & b' | head -n 20000 | wc -c; yes | head -n 1");
    scratch.run("./outer.sh ./inner.sh").printed("own\nd/f hB\n");
    scratch.run("./outer.sh ./copy.sh; ./outer.sh ./many.sh").printed("again\n120000\ny\n");
    scratch.run("./outer.sh niu -c '! declare -F yes && [[ $- != *a* ]]'").printed("");
}

#[test]
fn what_only_the_imitations_can_do_still_works() {
    let scratch = Scratch::new();
    for index in 0..400 {
        scratch.write(&format!("many/{index}{}", "x".repeat(90)), "");
    }
    scratch.write("many/folder/file", "").write("full", "text");
    scratch.run("rm many/*").failed_with(1, "Is a directory");
    scratch.run("cp /dev/null full; cat full; echo many/*").printed("many/folder\n");
}

#[test]
fn tools_take_every_spelling_of_a_path() {
    let command = r#"mkdir "$PWD/a b" 中文 && touch "$PWD/a b/f" && cp "a b/f" 中文/ && rm -r "$PWD/a b" && echo */*"#;
    Scratch::new().run(command).printed("中文/f\n");
}

#[test]
fn an_exit_code_and_quotes_survive_both_command_lines() {
    let ran = Scratch::new().run(r#"printf '%s\n' 'a\"b' "c\\" '%PATH' ''; exit 200"#);
    assert_eq!((&*ran.stdout, ran.code), ("a\\\"b\nc\\\n%PATH\n\n", Some(200)));
}

#[test]
fn finds_an_install_and_trusts_the_forwarders_of_its_layout() {
    let scratch = Scratch::new();
    let root = scratch.outside("home").join(r"Programs\Niubash");
    let tools = root.join(r"winuxcmd\usr\bin");
    std::fs::create_dir_all(&tools).unwrap();
    std::fs::copy(&scratch.niu, root.join("niu.exe")).unwrap();
    std::fs::copy(CLI, tools.join("bash.exe")).unwrap();
    scratch.write("bin/deploy.ps1", "").write("bin/npm.ps1", "").write("bin/npm.cmd", "");
    let path = std::env::join_paths([tools, scratch.path("bin")]).unwrap();
    let report = report(&run(doctor(&scratch).env_remove("DSH_NIU_PATH").env("PATH", path)));
    assert_eq!(fact(&report, "niu"), format!("{} (from the install folder)", root.join("niu.exe").display()));
    assert_eq!(fact(&report, "bash"), "Niubash");
    assert_eq!(fact(&report, "PowerShell scripts on PATH"), "deploy");
}
