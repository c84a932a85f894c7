//! Reading one line of stderr: who speaks, and whether it reports an error or only quotes one.

#[derive(Debug, Clone, Copy)]
pub struct Line<'a> {
    /// Without its line end.
    pub text: &'a str,
    /// What stands before the phrase.
    pub before: &'a str,
    pub phrase: &'a str,
    pub after: &'a str,
}

/// A line in the form `niu: line 1: MESSAGE`.
#[derive(Debug, Clone, Copy)]
pub struct ShellError<'a> {
    /// The shell, or the script that it was reading.
    pub origin: &'a str,
    pub message: &'a str,
}

/// Room for an error that quotes a long PATH twice.
const LONGEST: usize = 16 * 1024;

const SHELLS: [&str; 5] = ["niu", "bash", "sh", "-bash", "rubash"];
const TEST_WORDS: [&str; 6] = ["assert", "expected:", "expected output", "received:", "actual:", "should "];
const TEST_MARKS: [&str; 14] = ["✓", "✔", "✗", "✕", "✖", "×", "●", "#", "+ ", "- ", "ok ", "not ok ", "test ", "FAIL"];

impl<'a> Line<'a> {
    /// `None` for a line too long to be an error message.
    pub fn around(stderr: &'a str, at: usize, phrase: &'a str) -> Option<Self> {
        let (bytes, phrase_end) = (stderr.as_bytes(), at + phrase.len());
        let start = memchr::memrchr(b'\n', &bytes[..at]).map_or(0, |newline| newline + 1);
        let end = memchr::memchr(b'\n', &bytes[phrase_end..]).map_or(bytes.len(), |length| phrase_end + length);
        (end - start <= LONGEST).then(|| {
            let after = stderr[phrase_end..end].trim_end();
            Self { text: &stderr[start..phrase_end + after.len()], before: &stderr[start..at], phrase, after }
        })
    }

    /// Whether the phrase stands in a quotation, a test's report, a dated log line or a search result.
    pub fn merely_quotes(&self) -> bool {
        let lead = self.before.trim_start();
        let lower = lead.to_ascii_lowercase();
        (inside_quotes(lead) && self.shell_error().is_none())
            || TEST_WORDS.iter().any(|word| lower.split(['/', '\\']).next().is_some_and(|head| head.contains(word)))
            || TEST_MARKS.iter().any(|mark| lead.starts_with(mark))
            || lead.trim_start_matches('[').starts_with(|first: char| first.is_ascii_digit())
            || is_search_result(lead)
    }

    pub fn shell_error(&self) -> Option<ShellError<'a>> {
        let (origin, rest) = self.text.split_once(": ")?;
        let rest = ["-c: ", "eval: "].iter().find_map(|way| rest.strip_prefix(way)).unwrap_or(rest);
        let numbered = rest.split_once(": ").filter(|(place, _)| is_line_number(place)).map(|(_, message)| message);
        let named = numbered.is_some() || SHELLS.contains(&file_stem(origin));
        (named && is_path(origin)).then_some(ShellError { origin, message: numbered.unwrap_or(rest) })
    }

    /// The program and the message of `ls: MESSAGE`, also behind a folder or the shell's own prefix.
    pub fn tool_error(&self) -> Option<(&'a str, &'a str)> {
        let (program, message) = self.shell_error().map_or(self.text, |error| error.message).split_once(": ")?;
        is_path(program).then(|| (file_stem(program), message))
    }
}

fn is_line_number(place: &str) -> bool {
    let number = place.trim_start_matches("line").trim_matches([' ', '第', '行']);
    !number.is_empty() && number.bytes().all(|byte| byte.is_ascii_digit())
}

/// Only a path that starts with a folder may hold spaces: other such text is a sentence.
fn is_path(text: &str) -> bool {
    let without_drive = if text.get(1..2) == Some(":") { &text[2..] } else { text };
    let starts_with_folder = without_drive.starts_with(['/', '\\', '.']);
    !text.is_empty() && !without_drive.contains(':') && (starts_with_folder || !text.contains([' ', '\t', '[']))
}

pub fn file_stem(path: &str) -> &str {
    path.rsplit(['/', '\\']).next().unwrap_or(path).trim_end_matches(".exe")
}

/// `notes.md:12:text`, as grep prints it. A compiler puts a space after the number.
fn is_search_result(lead: &str) -> bool {
    let Some((file, rest)) = lead.split_once(':') else { return false };
    let is_numbered = |(number, text): (&str, &str)| number.parse::<u32>().is_ok() && !text.starts_with(' ');
    !file.contains(' ') && rest.split_once(':').is_some_and(is_numbered)
}

fn inside_quotes(text: &str) -> bool {
    let (mut open, mut previous) = (None, ' ');
    for character in text.chars() {
        match (open, character) {
            (Some('`'), '\'') => open = None,
            (Some(quote), _) if quote == character => open = None,
            // After a letter it is an apostrophe: "can't open".
            (None, '"' | '\'' | '`') if !previous.is_alphanumeric() => open = Some(character),
            _ => {}
        }
        previous = character;
    }
    open.is_some()
}

pub fn unquoted(text: &str) -> &str {
    text.trim_matches(['\'', '"', '`', '‘', '’', '“', '”'])
}

/// Text from the command or its output as a code span, if it is short and cannot break out of one.
pub fn code(text: &str) -> Option<String> {
    let is_plain = !text.is_empty() && text.len() <= 200 && !text.contains(|c: char| c.is_control() || c == '`');
    is_plain.then(|| format!("`{text}`"))
}
