use niubash_core::arena::Arena;
use niubash_core::bash::{Script, Syntax};
use niubash_core::machine::Platform::{Linux, Windows};
use niubash_core::machine::{Profile, Shell};

use crate::{host, shell};

#[test]
fn a_command_that_no_fault_can_touch_is_passed_as_it_is() {
    for platform in [Windows, Linux] {
        for command in ["true", "ls -la src | sort | tail -3", "mkdir -p a/b", "cat > notes <<'E'\nrm -r; it's $(x)\nE"]
        {
            let launch = shell(platform).launch(&Profile::cautious(platform), command, &|_, _| None).unwrap();
            assert_eq!((launch.argv, launch.env), (["niu", "-c", command].map(String::from).into(), vec![]));
        }
    }
}

#[test]
fn the_users_arguments_go_before_the_command() {
    let shell = Shell::new(&host(Linux, &[]), "niu", &["-o", "pipefail", "-c"].map(String::from), "/cache");
    let launch = shell.launch(&Profile::cautious(Linux), "rm x", &|_, _| None).unwrap();
    assert_eq!(launch.argv, ["niu", "-o", "pipefail", "-c", "rm x"]);
    assert_eq!(launch.env, [("NIU_ENV".to_owned(), "/cache/shields.sh".to_owned())]);
}

#[test]
fn no_argument_or_variable_is_longer_than_windows_allows() {
    for piece in ["a", "\"", "\\", "中", "😀"] {
        for bytes in [20_000, 32_000, 1 << 20] {
            let command = format!("echo '{}'", piece.repeat((bytes - 7) / piece.len()));
            let launch = shell(Windows).launch(&Profile::assumed(Windows), &command, &|_, _| None).unwrap();
            let script = launch.argv.last().unwrap();
            assert!(script.encode_utf16().count() + script.matches(['"', '\\']).count() < 30_000);
            assert!(launch.env.iter().all(|(_, value)| value.encode_utf16().count() < 32_767));
            assert!(*script == command || launch.env.iter().map(|(_, value)| &**value).collect::<String>() == command);
        }
    }
}

#[test]
fn a_command_of_a_mebibyte_runs() {
    let shell = Shell::new(&host(Linux, &[]), &toolbox::niu().to_string_lossy(), &["-c".to_owned()], "/cache");
    let command = format!("wc -c <<'END'\n{}END", "0123456789abcde\n".repeat(65_534));
    let launch = shell.launch(&Profile::cautious(Linux), &command, &|_, _| None).unwrap();
    let output = std::process::Command::new(&launch.argv[0]).args(&launch.argv[1..]).envs(launch.env).output().unwrap();
    assert_eq!(String::from_utf8_lossy(&output.stdout).trim(), "1048544");
}

#[test]
fn a_persistent_shell_gets_short_lines_and_the_shields() {
    let folder = tempfile::tempdir().unwrap();
    let (profile, niu) = (Profile::cautious(Linux), toolbox::niu());
    let shell = Shell::new(&host(Linux, &[]), &niu.to_string_lossy(), &[], &folder.path().to_string_lossy());
    let long = format!("echo {} | wc -c; more=($(echo 3)); echo $more", "x".repeat(9_999));
    let mut files = Vec::from(shell.startup_files(&profile));
    let mut typed = Vec::new();
    for command in ["mkdir d; all=($(echo 1 2))", "rm d || echo ${all[1]}", &long, "rm() { echo own; }", "rm d"] {
        let input = shell.terminal_input(&profile, command, 1).unwrap();
        assert!(input.text.len() < 500);
        typed.push(input.text);
        files.extend(input.file);
    }
    files.iter().for_each(|file| std::fs::write(&file.path, &file.text).unwrap());
    let mut session = std::process::Command::new(niu);
    session.current_dir(&folder).args(["-c", r#"for line; do eval -- "$line"; done"#, "niu"]).args(typed);
    assert_eq!(String::from_utf8_lossy(&session.output().unwrap().stdout), "2\n10000\n3\nown\n");
}

const PIECES: &str = "rm x¦sed s/a/b/¦yes¦cd d¦echo¦read l¦./a.sh¦ ¦ ¦ ¦; ¦ | ¦ && ¦\n¦\"¦'¦`¦\\¦\\ ¦\\*¦$(¦)¦$(echo x)¦\
    \"it's $(a)$b\"¦while read l; do ¦; done ¦for ((i_j=0; i_j<2; i_j++)); do ¦[[ a =~ \\.b ]]¦ <<< ¦ > '[a]'¦ 2>&1¦\
    <(awk {})¦ <<'E'\n¦\nE\n¦ C:\\a\\¦# ¦\u{e000}¦中¦{ ¦; } ¦ $1¦ & ¦(¦ && ((1 & $1))¦eval 'sed s/a/b/ <f'¦\r\n";

#[test]
fn shields_keep_any_text_on_its_lines_and_valid_bash_valid() {
    let (pieces, mut random): (Vec<_>, _) = (PIECES.split('¦').collect(), fastrand::Rng::with_seed(5));
    for round in 0..30_000 {
        let command: String = (0..random.usize(1..12)).map(|_| random.choice(&pieces).copied().unwrap()).collect();
        let platform = if round % 2 == 0 { Windows } else { Linux };
        let launch = shell(platform).launch(&Profile::cautious(platform), &command, &|_, _| None).unwrap();
        let text =
            launch.env.iter().find(|(_, value)| !value.starts_with("/cache")).map_or(&launch.argv[2], |it| &it.1);
        assert_eq!(text.matches('\n').count(), command.matches('\n').count(), "{command:?}");
        if Script::read(&Arena::default(), &command.replace('\r', "")).syntax == Syntax::Valid
            && !command.contains(":\\")
        {
            assert_eq!(Script::read(&Arena::default(), text).syntax, Syntax::Valid, "{command:?} became {text:?}");
        }
    }
}
