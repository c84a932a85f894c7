//! Environment variables: Windows ignores their letter case, and Niubash does not.

use super::find_ignoring_case;
use crate::machine::Platform;

/// As Windows and common tools spell them.
#[rustfmt::skip]
const WELL_KNOWN: &[&str] = &[
    "ALLUSERSPROFILE", "ANDROID_HOME", "APPDATA", "CI", "CLASSPATH", "CommonProgramFiles", "COMPUTERNAME", "ComSpec",
    "GOPATH", "HOME", "HOMEDRIVE", "HOMEPATH", "JAVA_HOME", "LOCALAPPDATA", "LOGONSERVER", "NODE_ENV",
    "NUMBER_OF_PROCESSORS", "OneDrive", "OS", "PATH", "PATHEXT", "PROCESSOR_ARCHITECTURE", "ProgramData",
    "ProgramFiles", "ProgramFiles(x86)", "ProgramW6432", "PSModulePath", "PUBLIC", "PYTHONPATH", "SystemDrive",
    "SystemRoot", "TEMP", "TMP", "USERDOMAIN", "USERNAME", "USERPROFILE", "VIRTUAL_ENV", "windir",
];

pub fn is_well_known(name: &str) -> bool {
    find_ignoring_case(WELL_KNOWN, name).is_some()
}

/// The name under which Niubash has the variable that PowerShell or CMD knows as `name`.
pub fn bash_name(name: &str, platform: Platform) -> &str {
    match (find_ignoring_case(WELL_KNOWN, name).unwrap_or(name), platform) {
        ("USERPROFILE", Platform::Linux) => "HOME",
        ("USERNAME", Platform::Linux) => "USER",
        ("COMPUTERNAME", Platform::Linux) => "HOSTNAME",
        (name, _) => name,
    }
}
