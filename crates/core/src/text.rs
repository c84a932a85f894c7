//! Small jobs on text that the shields and the hints share.

/// Text as one Bash word.
pub fn quote(text: &str) -> String {
    let is_plain = !text.is_empty() && text.chars().all(|it| it.is_alphanumeric() || "/._-:".contains(it));
    if is_plain { text.to_owned() } else { format!("'{}'", text.replace('\'', r"'\''")) }
}

/// Whether a list with spaces between its names has this one.
pub fn is_among(names: &str, name: &str) -> bool {
    names.split(' ').any(|listed| listed == name)
}

/// `/c/work`, as niu's `pwd` prints it, the way Windows takes it.
pub fn drive_path(path: &str) -> Option<String> {
    let rooted = ["/mnt", "/cygdrive"].iter().find_map(|mount| path.strip_prefix(mount)).unwrap_or(path);
    match rooted.as_bytes() {
        [b'/', drive] | [b'/', drive, b'/', ..] if drive.is_ascii_alphabetic() => {
            Some(format!("{}:/{}", char::from(drive.to_ascii_uppercase()), rooted.get(3..).unwrap_or_default()))
        }
        _ => None,
    }
}
