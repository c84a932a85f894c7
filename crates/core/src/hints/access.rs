//! Files that are locked, not executable, or beyond the sandbox.

use super::case::{Case, Clue};
use super::line::code;
use crate::text::quote;

/// `STATUS_DLL_INIT_FAILED`.
const COULD_NOT_START: i32 = 0xC000_0142_u32.cast_signed();

pub fn locked(clue: &Clue) -> Option<String> {
    let way = match (clue.case.on_windows(), clue.line.phrase) {
        (true, _) => "`tasklist` lists processes and `taskkill /PID N` ends one",
        (false, "Text file busy") => "`pgrep -a NAME` finds it",
        // Elsewhere a busy file is a mount point or a device.
        (false, _) => return None,
    };
    clue.is_from_this_run().then(|| {
        format!(
            "The file is in use by another process, often a server or program started earlier. If you started it, \
             stop it and retry ({way}); otherwise ask the user to close it."
        )
    })
}

pub fn not_executable(clue: &Clue) -> Option<String> {
    let file = clue.line.shell_error()?.message.strip_suffix(clue.line.phrase)?;
    clue.case.call_of(file).filter(|_| clue.case.exited_with(126) && !clue.case.on_windows())?;
    let fix = format!("chmod +x {}", quote(file));
    Some(format!("{} is not executable. If it is a program, run {} first.", code(file)?, code(&fix)?))
}

pub fn denied(clue: &Clue) -> Option<String> {
    let (case, line) = (clue.case, &clue.line);
    // Linux's sandbox mounts read-only; there a plain denial is the file's own permissions.
    let fits_sandbox = case.on_windows() || ["ead-only", "只读"].iter().any(|word| line.phrase.contains(word));
    let from_ssh = line.after.starts_with(" (publickey") || line.after.starts_with(", please try again");
    (case.outcome.confined && fits_sandbox && !from_ssh && clue.is_from_this_run()).then(|| {
        "This ran in dsh's sandbox, which denies writes that the file policy does not allow. If this was one, do not \
         work around it: ask for wider access, with `sandbox_permissions` where the tool has it."
            .to_owned()
    })
}

pub fn piped_child(clue: &Clue) -> Option<String> {
    (clue.case.outcome.confined && clue.case.on_windows() && clue.is_own_failure()).then(|| {
        "In dsh's Windows sandbox a program cannot capture a child's output through named pipes, as Node does. Use \
         `stdio: 'inherit'`, or ask for wider access with `sandbox_permissions`."
            .to_owned()
    })
}

pub fn could_not_start(case: &Case) -> Option<String> {
    (case.outcome.confined && case.on_windows() && case.exited_with(COULD_NOT_START)).then(|| {
        "A program could not start (0xC0000142), which happens in dsh's Windows sandbox to one without a console. Ask \
         for wider access with `sandbox_permissions`; the user can look into it with `/niubash doctor`."
            .to_owned()
    })
}
