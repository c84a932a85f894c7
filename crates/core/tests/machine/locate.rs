use niubash_core::machine::Platform::{Linux, Windows};
use niubash_core::machine::{Host, candidates, missing};

use crate::host;

fn paths(host: &Host, niu_path: Option<&str>) -> Vec<String> {
    candidates(host, niu_path).into_iter().map(|candidate| candidate.path).collect()
}

fn windows() -> Host {
    let env = [
        ("dsh_niu_path", r"D:\tools\niu.exe"),
        ("Path", r#"C:\bin\;.;relative;"C:\a b""#),
        ("LOCALAPPDATA", r"C:\Users\王\AppData\Local"),
        ("PROGRAMFILES", r"C:\PF"),
        ("ProgramFiles(x86)", r"C:\PF86"),
    ];
    host(Windows, &env)
}

#[test]
fn looks_in_the_setting_the_variable_path_and_the_install_folders() {
    let mut paths = paths(&windows(), Some(r#" "E:\my shell\NIU.EXE" "#));
    paths.retain(|path| !path.to_lowercase().ends_with(r".exe\niu.exe"));
    let installed = r"C:\Users\王\AppData\Local\Programs\Niubash\niu.exe";
    let named = [r"E:\my shell\NIU.EXE", r"D:\tools\niu.exe", r"C:\bin\niu.exe", r"C:\a b\niu.exe"];
    assert_eq!(paths, [&named[..], &[installed, r"C:\PF\Niubash\niu.exe", r"C:\PF86\Niubash\niu.exe"]].concat());
}

#[test]
fn a_setting_may_name_a_folder_or_a_program_on_path() {
    assert_eq!(paths(&windows(), Some(r"E:\Niubash"))[..2], [r"E:\Niubash.exe", r"E:\Niubash\niu.exe"]);
    let linux = host(Linux, &[("HOME", "/home/me"), ("PATH", "/bin::.")]);
    assert_eq!(paths(&linux, Some("~/bin")), ["/home/me/bin", "/home/me/bin/niu", "/bin/niu"]);
    assert_eq!(paths(&linux, Some("niu-next")), ["/bin/niu-next", "/bin/niu"]);
    assert_eq!(paths(&linux, Some(" ")), ["/bin/niu"]);
}

#[test]
fn says_where_it_looked_and_how_to_install() {
    let message = missing(&windows(), Some(r"E:\typo"));
    for part in [r"niuPath (E:\typo), DSH_NIU_PATH (D:\tools\niu.exe), PATH, C:\Users", r"C:\PF86", "winget install"] {
        assert!(message.contains(part), "{message}");
    }
}

#[test]
fn keeps_its_files_out_of_the_folder_that_the_sandbox_hides() {
    let folders = host(Linux, &[("XDG_CACHE_HOME", "/tmp/cache"), ("HOME", "/home/me")]).storage_folders();
    assert_eq!(folders, ["/home/me/.cache/dsh-niubash-only"]);
}
