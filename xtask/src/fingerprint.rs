//! Tells whether built files are current, by the hashes of their sources and of themselves.
//!
//! Comparing with a rebuild would not do: the bytes differ between compilers and machines.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use sha2::{Digest, Sha256};

/// The hashes of `files`, which are relative to `root`, in the format of `sha256sum`.
pub fn of(root: &Path, files: &[PathBuf]) -> Result<String> {
    let names: BTreeSet<_> = files.iter().map(|file| file.to_string_lossy().replace('\\', "/")).collect();
    names.iter().map(|name| Ok(format!("{}  {name}\n", hash(&root.join(name))?))).collect()
}

/// The files in `fingerprint` that have since changed or gone.
pub fn changed<'a>(root: &Path, fingerprint: &'a str) -> Vec<&'a str> {
    let rows = fingerprint.lines().map(|line| line.split_once("  ").unwrap_or(("", line)));
    rows.filter(|(then, name)| !hash(&root.join(name)).is_ok_and(|now| now == *then)).map(|(_, name)| name).collect()
}

/// The sources that one of Cargo's `.d` files lists.
pub fn sources(dep_info: &str) -> Vec<PathBuf> {
    let (_, sources) = dep_info.split_once(": ").unwrap_or_default();
    sources.replace("\\ ", "\0").split_whitespace().map(|source| source.replace('\0', " ").into()).collect()
}

fn hash(file: &Path) -> Result<String> {
    let bytes = fs::read(file).with_context(|| format!("cannot read {}", file.display()))?;
    Ok(format!("{:x}", Sha256::digest(bytes)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_the_files_that_changed_or_went() {
        let root = tempfile::tempdir().unwrap();
        let files = ["edited", "removed", "same one"].map(PathBuf::from);
        for file in &files {
            fs::write(root.path().join(file), "before").unwrap();
        }
        let fingerprint = of(root.path(), &files).unwrap();
        assert!(changed(root.path(), &fingerprint).is_empty());

        fs::write(root.path().join("edited"), "after").unwrap();
        fs::remove_file(root.path().join("removed")).unwrap();
        assert_eq!(changed(root.path(), &fingerprint), ["edited", "removed"]);
    }

    #[test]
    fn reads_sources_with_spaces() {
        let listed = sources("C:\\my\\ app\\m.wasm: C:\\my\\ app\\a.rs C:\\b.rs\n");
        assert_eq!(listed, ["C:\\my app\\a.rs", "C:\\b.rs"].map(PathBuf::from));
    }
}
