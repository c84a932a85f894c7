use std::fs::{self, DirBuilder, File};
use std::io;
use std::os::fd::{AsFd, BorrowedFd};
use std::os::unix::fs::{DirBuilderExt, MetadataExt};
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::path::Path;
use std::process::{Child, Command, ExitStatus};
use std::sync::atomic::{AtomicI32, Ordering};

/// A folder that cannot exist.
pub const NOWHERE: &str = "/dev/null/cache";

pub fn is_program(path: &Path) -> bool {
    fs::metadata(path).is_ok_and(|file| file.is_file() && file.mode() & 0o111 != 0)
}

fn user() -> u32 {
    // SAFETY: it takes nothing and cannot fail.
    unsafe { libc::geteuid() }
}

/// Keeps users apart in the temp folder, which they share.
pub fn user_suffix() -> String {
    format!("-{}", user())
}

/// Whether there now is such a folder, and only this user can write in it.
pub fn make_private_folder(path: &Path) -> bool {
    let is_private = |folder: fs::Metadata| folder.is_dir() && folder.uid() == user() && folder.mode() & 0o022 == 0;
    let is_writable = |path: std::ffi::CString| {
        // SAFETY: the path is a C string that outlives the call.
        unsafe { libc::access(path.as_ptr(), libc::W_OK) == 0 }
    };
    DirBuilder::new().recursive(true).mode(0o700).create(path).is_ok()
        && fs::symlink_metadata(path).is_ok_and(is_private)
        && std::ffi::CString::new(path.as_os_str().as_encoded_bytes()).is_ok_and(is_writable)
}

pub fn raw_stderr() -> io::Result<File> {
    Ok(io::stderr().as_fd().try_clone_to_owned()?.into())
}

pub fn stdout_is_stderr() -> bool {
    let identity = |stream: BorrowedFd| {
        let file = File::from(stream.try_clone_to_owned().ok()?).metadata().ok()?;
        Some((file.dev(), file.ino()))
    };
    identity(io::stdout().as_fd()).is_some_and(|out| identity(io::stderr().as_fd()) == Some(out))
}

/// A process and all that it starts, which end when this is dropped.
pub struct Family {
    pub parent: Child,
}

impl Family {
    pub fn start(command: &mut Command) -> io::Result<Self> {
        Ok(Self { parent: command.process_group(0).spawn()? })
    }
}

impl Drop for Family {
    fn drop(&mut self) {
        // SAFETY: sending a signal touches no memory of ours.
        unsafe { libc::killpg(self.parent.id().cast_signed(), libc::SIGKILL) };
        let _ = self.parent.wait();
    }
}

static CHILD: AtomicI32 = AtomicI32::new(0);

extern "C" fn forward(signal: libc::c_int, info: *mut libc::siginfo_t, _context: *mut libc::c_void) {
    // SAFETY: the kernel passes a valid `info`, and `kill` may be called in a handler.
    unsafe {
        // A key such as Ctrl-C signals the whole process group, so the child has that one already.
        let is_from_key = matches!(signal, libc::SIGINT | libc::SIGQUIT) && (*info).si_pid() == 0;
        if !is_from_key {
            libc::kill(CHILD.load(Ordering::Relaxed), signal);
        }
    }
}

/// Starts a child that gets our signals, and on Linux ends if we are killed.
pub fn spawn_in_our_place(command: &mut Command) -> io::Result<Child> {
    #[cfg(target_os = "linux")]
    // SAFETY: the closure makes one system call and allocates nothing.
    unsafe {
        command.pre_exec(|| {
            libc::prctl(libc::PR_SET_PDEATHSIG, libc::SIGKILL);
            Ok(())
        });
    }
    let child = command.spawn()?;
    CHILD.store(child.id().cast_signed(), Ordering::Relaxed);
    for signal in [libc::SIGHUP, libc::SIGINT, libc::SIGQUIT, libc::SIGTERM, libc::SIGUSR1, libc::SIGUSR2] {
        // SAFETY: zeroes are a valid `sigaction`, and `forward` has the signature that SA_SIGINFO asks for.
        unsafe {
            let mut action: libc::sigaction = std::mem::zeroed();
            action.sa_sigaction = forward as *const () as usize;
            action.sa_flags = libc::SA_SIGINFO | libc::SA_RESTART;
            libc::sigaction(signal, &action, std::ptr::null_mut());
        }
    }
    Ok(child)
}

/// Ends with the child's exit code, or by its signal.
pub fn end_like(status: ExitStatus) -> ! {
    if let Some(signal) = status.signal() {
        // SAFETY: restoring a default action and raising a signal touch no memory of ours.
        unsafe {
            libc::signal(signal, libc::SIG_DFL);
            libc::raise(signal);
        }
    }
    std::process::exit(status.code().unwrap_or(128 + status.signal().unwrap_or(0)))
}
