use std::io;
use std::os::windows::io::{AsHandle, AsRawHandle, HandleOrNull, OwnedHandle};
use std::path::Path;
use std::process::{Child, Command, ExitStatus};
use std::ptr::null;

use windows_sys::Win32::Foundation::{CompareObjectHandles, TRUE};
use windows_sys::Win32::System::Console::SetConsoleCtrlHandler;
use windows_sys::Win32::System::JobObjects::{
    AssignProcessToJobObject, CreateJobObjectW, JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE,
    JOB_OBJECT_LIMIT_SILENT_BREAKAWAY_OK, JOBOBJECT_EXTENDED_LIMIT_INFORMATION, JobObjectExtendedLimitInformation,
    SetInformationJobObject,
};
use windows_sys::core::BOOL;

/// A folder that cannot exist.
pub const NOWHERE: &str = r"\\.\nul\cache";

pub fn is_program(path: &Path) -> bool {
    // The Store's programs are links that only starting them can follow.
    path.symlink_metadata().is_ok_and(|file| !file.is_dir())
}

/// Each user has a temp folder of their own.
pub fn user_suffix() -> String {
    String::new()
}

/// Whether there now is such a folder. It inherits the privacy of the user's profile.
pub fn make_private_folder(path: &Path) -> bool {
    std::fs::create_dir_all(path).is_ok()
}

/// Rust's own stream gives a console only UTF-8, and native tools write in their code page.
pub fn raw_stderr() -> io::Result<std::fs::File> {
    Ok(io::stderr().as_handle().try_clone_to_owned()?.into())
}

pub fn stdout_is_stderr() -> bool {
    // SAFETY: the call only compares the two handles.
    unsafe { CompareObjectHandles(io::stdout().as_raw_handle(), io::stderr().as_raw_handle()) != 0 }
}

/// The console gives Ctrl-C to the child as well, and we wait for what it makes of that.
extern "system" fn outlive(_event: u32) -> BOOL {
    TRUE
}

/// Puts a process in a job, which ends it when the returned handle closes.
fn tie_to_handle(child: &Child, further_limits: u32) -> Option<OwnedHandle> {
    let mut limits = JOBOBJECT_EXTENDED_LIMIT_INFORMATION::default();
    limits.BasicLimitInformation.LimitFlags = JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | further_limits;
    // SAFETY: `limits` outlives the call that reads it, and the new job's handle is ours alone.
    unsafe {
        let job = OwnedHandle::try_from(HandleOrNull::from_raw_handle(CreateJobObjectW(null(), null()))).ok()?;
        let (class, size) = (JobObjectExtendedLimitInformation, size_of_val(&limits) as u32);
        SetInformationJobObject(job.as_raw_handle(), class, (&raw const limits).cast(), size);
        AssignProcessToJobObject(job.as_raw_handle(), child.as_raw_handle());
        Some(job)
    }
}

/// A process and all that it starts, which end when this is dropped.
pub struct Family {
    pub parent: Child,
    _job: Option<OwnedHandle>,
}

impl Family {
    pub fn start(command: &mut Command) -> io::Result<Self> {
        let parent = command.spawn()?;
        Ok(Self { _job: tie_to_handle(&parent, 0), parent })
    }
}

/// Starts a child that ends if we are killed. What the child starts is left alone, as it would be without us.
pub fn spawn_in_our_place(command: &mut Command) -> io::Result<Child> {
    let child = command.spawn()?;
    std::mem::forget(tie_to_handle(&child, JOB_OBJECT_LIMIT_SILENT_BREAKAWAY_OK));
    // SAFETY: the handler is a function that touches nothing.
    unsafe { SetConsoleCtrlHandler(Some(outlive), TRUE) };
    Ok(child)
}

/// Ends with all 32 bits of the child's exit code.
pub fn end_like(status: ExitStatus) -> ! {
    std::process::exit(status.code().unwrap_or(1))
}
