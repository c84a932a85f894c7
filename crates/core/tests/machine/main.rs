//! Locating, probing and launching, as plain data. The command line's tests run the same on the real niu.

mod launch;
mod locate;
mod probe;

use niubash_core::machine::{Host, Platform, Shell};

fn host(platform: Platform, env: &[(&str, &str)]) -> Host {
    Host { platform, env: env.iter().map(|&(name, value)| (name.to_owned(), value.to_owned())).collect() }
}

fn shell(platform: Platform) -> Shell {
    Shell::new(&host(platform, &[]), "niu", &["-c".to_owned()], "/cache")
}
