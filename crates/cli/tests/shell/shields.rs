//! The shields, on every platform. The comparison with GNU Bash covers many more commands, but only on Unix.

use crate::scratch::{Scratch, feed, run};

fn project() -> Scratch {
    let scratch = Scratch::new();
    scratch.write("folder/file", "text\n").write("remove.sh", "rm folder\n").write("command.sh", "command rm folder\n");
    scratch
}

#[test]
fn rm_keeps_a_folder_however_it_is_reached() {
    let scratch = project();
    for command in [
        "rm folder",
        "rm -f fold*",
        "command rm folder",
        "eval 'rm folder'",
        "tool=rm; $tool folder",
        "x=`rm folder`",
        ". ./remove.sh",
        "niu remove.sh",
        "niu command.sh",
        "\"$BASH\" remove.sh",
        "niu -c 'niu -c \"rm folder\"'",
        "env \"$BASH\" -c 'rm folder'",
        "rm folder & wait $!",
    ] {
        scratch.run(command).failed_with(1, "directory");
        assert!(scratch.path("folder/file").exists(), "{command}");
    }
    scratch.run("rm -r folder; ls").printed("command.sh\nremove.sh\n");
}

#[test]
fn an_apostrophe_in_the_users_name_does_no_harm() {
    let scratch = Scratch::of_user("o'neil", toolbox::niu());
    scratch.write("folder/file", "").write("remove.sh", "command rm folder\n").write("hello.sh", "echo hello $1");
    for command in ["rm folder", "niu remove.sh", "env \"$BASH\" -c 'rm folder'", "rm folder & wait $!"] {
        scratch.run(command).failed_with(1, "directory");
    }
    scratch.run("chmod +x hello.sh; \"$PWD/hello.sh\" you; mkdir new").printed("hello you\n");
}

#[test]
fn bare_niu_has_the_fault() {
    let scratch = project();
    scratch.run_bare("rm folder").printed("");
    assert!(!scratch.path("folder").exists());
}

#[test]
fn mkdir_and_rmdir_report_failure() {
    let scratch = project();
    for command in ["mkdir folder", "mkdir no/parent", "rmdir folder", "rmdir missing"] {
        assert_eq!(scratch.run(command).code, Some(1), "{command}");
    }
}

#[test]
fn the_commonest_file_commands_start_no_program_unless_they_fail() {
    let scratch = project();
    let spied = scratch.outside("temp");
    for tool in ["rm", "rmdir", "mkdir", "touch"] {
        // Not a program that could run.
        std::fs::write(spied.join(format!("{tool}{}", std::env::consts::EXE_SUFFIX)), "\0").unwrap();
    }
    let shell = |command| run(scratch.shell(command).env("PATH", &spied));
    shell("mkdir -p d && touch d/a d/中文 && rm d/a && rm -f d/中文 d/absent && rmdir d && rm -rf folder/").printed("");
    scratch.run("echo *").printed("command.sh remove.sh\n");
    assert_ne!(shell("mkdir lock").code, Some(0));
}

#[test]
fn text_for_eval_or_a_nested_niu_is_shielded() {
    let command = r#"printf 'a\nb\n' | while read -r l; do ls folder; echo $l; done"#;
    for runner in ["eval", "niu -c"] {
        project().run(&format!("{runner} \"{}\"", command.replace('$', "\\$"))).printed("file\na\nfile\nb\n");
    }
}

#[test]
fn a_script_file_is_shielded_and_knows_itself() {
    let scratch = project();
    let script = "#!/usr/bin/env bash\nset -eu\ncd \"$(dirname \"${BASH_SOURCE[0]}\")\"\n\
        printf 'a\\nb\\n' | while read -r l; do ls; echo \"$l $1\"; done\necho $0 $LINENO; exit 4\n";
    scratch.write("bin/loop.sh", script).write("crlf/loop.sh", &script.replace('\n', "\r\n"));
    let mut starts = vec![("niu ", "bin/loop.sh"), ("cd bin && env niu ", "loop.sh")];
    if cfg!(windows) {
        starts.extend([("", "./bin/loop.sh"), ("", "crlf/loop.sh"), ("niu ", "crlf/loop.sh")]);
    }
    for (start, path) in starts {
        let ran = scratch.run(&format!("{start}{path} 'x y'"));
        assert_eq!((ran.stdout, ran.code), (format!("loop.sh\na x y\nloop.sh\nb x y\n{path} 5\n"), Some(4)));
    }
    assert_eq!(scratch.read("bin/loop.sh"), script);
    let long = script.replace("set -eu", &format!("set -eu; : {}", "\"\" ".repeat(9_000)));
    assert_eq!(scratch.write("bin/loop.sh", &long).run("niu bin/loop.sh x").stdout.lines().count(), 5);
    scratch.write("bin/loop.sh", script);
    scratch.run("echo 'echo changed $1' > bin/loop.sh; niu bin/loop.sh x").printed("changed x\n");
    scratch.write("bin/loop.sh", script).run("rm bin/loop.sh; niu bin/loop.sh").failed_with(127, "loop.sh");
}

#[test]
fn without_the_real_tools_the_imitations_are_guarded() {
    // niu prints the guards back as text for a background job.
    for ending in ["", " & wait $!"] {
        let scratch = project();
        scratch.write("one file", "").write("-f", "");
        let shell = |command| run(scratch.shell(&format!("{command}{ending}")).env("PATH", scratch.outside("temp")));
        shell("rm folder").failed_with(1, "Is a directory");
        shell("rm -rf folder/.").failed_with(1, "Invalid argument");
        shell("rm --help 'one file'").failed_with(1, "It has only rm -r, rm -f and mkdir -p");
        shell("command rm -i 'one file'").failed_with(1, "cannot honour -i");
        shell("rm missing").failed_with(1, "No such file");
        shell("rmdir folder").failed_with(1, "Directory not empty");
        shell("mkdir folder").failed_with(1, "File exists");
        shell("mkdir no/parent").failed_with(1, "No such file");
        scratch.run("echo * folder/*").printed("-f command.sh folder one file remove.sh folder/file\n");
        shell("mkdir -pv a").failed_with(1, "cannot honour -pv");
        shell("mkdir --parents a/b && mkdir c && rmdir c && touch t && cp t u").printed("");
        shell("rm -f missing '' && rm -fR folder && rm -- -f 'one file'").printed("");
        scratch.run("echo * a/*").printed("a command.sh remove.sh t u a/b\n");
    }
}

#[test]
fn the_users_own_startup_file_keeps_working() {
    let scratch = project();
    scratch.write("own file.sh", "greet() { echo \"hello $1\"; }\ntouch() { echo own touch; }\nCOUNT=$COUNT.\n");
    scratch.write("other.sh", "echo the wrong file\n");
    for variable in ["NIU_ENV", "BASH_ENV"] {
        let shell = |command| {
            let mut shell = scratch.shell(command);
            run(shell.env("BASH_ENV", scratch.path("other.sh")).env(variable, scratch.path("own file.sh")))
        };
        shell("greet $COUNT; touch x; niu -c 'greet again'").printed("hello .\nown touch\nhello again\n");
        shell("rm folder").failed_with(1, "directory");
    }
    std::fs::write(scratch.outside("home").join("start.sh"), "echo from home\n").unwrap();
    run(scratch.shell("true").env("NIU_ENV", "~/start.sh")).printed("from home\n");
    run(scratch.shell("true").env("NIU_ENV", "missing.sh")).printed("");
    scratch.run("BASH_ENV=other.sh niu -c true").printed("the wrong file\n");
}

#[test]
fn line_numbers_and_exit_codes_hold() {
    let scratch = project();
    for first_line in ["true", "rm -f x", "env true", "while read -r l; do ls; done <<< \"$(echo a)\""] {
        scratch.run(&format!("{first_line}\n\nno-such-program")).failed_with(127, "niu: line 3: no-such-program");
    }
    scratch.run("rm missing 2>/dev/null; echo $? $0 $#").printed("1 niu 0\n");
}

#[test]
fn an_apostrophe_reaches_a_pipeline() {
    project().run("basename \"it's $(echo x)\" | sort; env echo \"it's $(echo y)\" | sort").printed("it's x\nit's y\n");
}

#[test]
fn a_read_loop_sees_every_line() {
    project().run("printf 'a\\nb\\n' | while read -r l; do ls folder; echo $l; done").printed("file\na\nfile\nb\n");
}

#[test]
fn pushd_moves_programs_too() {
    project().run("pushd folder > /dev/null; ls; popd > /dev/null; echo f*").printed("file\nfolder\n");
}

#[test]
fn a_name_with_brackets_is_no_wildcard() {
    let scratch = project();
    scratch.write("i.txt", "kept\n");
    scratch.run("echo new > '[id].txt'; cat '[id].txt'; rm '[id].txt'; cat i.txt").printed("new\nkept\n");
}

/// Longer than we pass on niu's command line, yet within what the system lets us receive.
#[test]
fn a_long_command_keeps_its_input_and_leaves_nothing() {
    let scratch = project();
    let line = "it's \"quoted\" $HOME `x` C:\\dir 中文 a=(b (c))\n";
    let body = line.repeat(if cfg!(windows) { 26_000 } else { 125_000 } / line.len());
    scratch.run("true").printed("");
    let cached = scratch.cached_files();
    let rest = "read -r l; all=($(echo 1 2)); echo \"$l $0 ${#all[@]}\"; env > vars; rm folder; no-such-program";
    let ran = feed(&mut scratch.shell(&format!("cat > long <<'END'\n{body}END\n{rest}")), "input\n");
    assert_eq!(ran.stdout, "input niu 2\n");
    ran.failed_with(127, &format!("line {}: no-such-program", body.lines().count() + 3));
    assert!(scratch.read("long") == body && scratch.path("folder").exists());
    assert!(!scratch.read("vars").contains("quoted"));
    assert_eq!(scratch.cached_files(), cached);
}
