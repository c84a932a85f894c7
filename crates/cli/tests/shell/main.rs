//! `niubash-only -c` and `niubash-only doctor`, on the real niu.

#[cfg(unix)]
mod comparison;
mod doctor;
mod running;
mod scratch;
mod shields;
#[cfg(unix)]
mod unix;
#[cfg(windows)]
mod windows;
