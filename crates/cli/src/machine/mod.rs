//! This machine: its niu, and what is known about it.

mod cache;
mod probe;

use std::path::Path;

use niubash_core::machine::{Candidate, Host, Platform, Profile, Shell, candidates};

use crate::system;
use cache::Cache;

pub struct Machine {
    pub host: Host,
    found: Option<(Candidate, Cache)>,
}

impl Machine {
    pub fn find() -> Self {
        let host = host();
        let niu = candidates(&host, None).into_iter().find(|niu| system::is_program(Path::new(&niu.path)));
        let found = niu.map(|mut niu| {
            // Commands change folder, and the probe runs in another.
            niu.path = std::path::absolute(&niu.path).map_or(niu.path, |path| path.to_string_lossy().into_owned());
            let cache = Cache::new(&host, &niu.path);
            (niu, cache)
        });
        Self { host, found }
    }

    pub fn niu(&self) -> Option<&Candidate> {
        self.found.as_ref().map(|(niu, _)| niu)
    }

    /// `arguments` go before the command.
    pub fn shell(&self, arguments: &[String]) -> Option<Shell> {
        let (niu, cache) = self.found.as_ref()?;
        Some(Shell::new(&self.host, &niu.path, arguments, &cache.folder().to_string_lossy()))
    }

    /// Asks niu only if the machine has changed since it was last asked.
    pub fn profile(&self) -> Profile {
        self.found.as_ref().and_then(|(_, cache)| cache.load()).unwrap_or_else(|| self.fresh_profile())
    }

    pub fn fresh_profile(&self) -> Profile {
        let (Some(shell), Some((_, cache))) = (self.shell(&["-c".to_owned()]), &self.found) else {
            return Profile::cautious(self.host.platform);
        };
        let profile = probe::run(&shell);
        if let Err(error) = cache.store(&profile, &shell.startup_files(&profile)) {
            eprintln!(
                "niubash-only: some shields are off, since {} is not writable: {error}",
                cache.folder().display()
            );
        }
        profile
    }
}

pub fn host() -> Host {
    let env = std::env::vars_os().filter_map(|(name, value)| name.into_string().ok().zip(value.into_string().ok()));
    let platform = if cfg!(windows) { Platform::Windows } else { Platform::Linux };
    Host { platform, env: env.collect() }
}
