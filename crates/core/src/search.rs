//! Searches in short text, for which `str`'s own take longer to prepare than to run.

// memchr's vector code is large, so there is one copy of each of these.
#[inline(never)]
pub fn find(byte: u8, text: &[u8]) -> Option<usize> {
    memchr::memchr(byte, text)
}

#[inline(never)]
pub fn find_any([first, second, third]: [u8; 3], text: &[u8]) -> Option<usize> {
    memchr::memchr3(first, second, third, text)
}

/// Each place of a byte.
pub fn find_all(byte: u8, text: &[u8]) -> impl Iterator<Item = usize> {
    std::iter::successors(find(byte, text), move |at| Some(at + 1 + find(byte, &text[at + 1..])?))
}

/// Each place at which `needle` starts in `text`.
pub fn places<'t>(text: &'t str, needle: &'t str) -> impl Iterator<Item = usize> + 't {
    let (text, needle) = (text.as_bytes(), needle.as_bytes());
    find_all(needle.first().copied().unwrap_or_default(), text).filter(move |at| text[*at..].starts_with(needle))
}

#[inline(never)]
pub fn holds(text: &str, needle: &str) -> bool {
    places(text, needle).next().is_some()
}

/// `str::is_ascii`, which for WebAssembly goes through the last bytes one by one.
#[inline(never)]
pub fn is_ascii(text: &str) -> bool {
    let text = text.as_bytes();
    let Some(last) = text.last_chunk() else { return text.is_ascii() };
    let words = text.as_chunks().0.iter().map(|word| u64::from_ne_bytes(*word));
    words.fold(u64::from_ne_bytes(*last), |bits, word| bits | word) & u64::from_ne_bytes([0x80; 8]) == 0
}

/// A set of ASCII characters.
pub struct Marks([bool; 256]);

impl Marks {
    pub const fn of(marks: &str) -> Self {
        let (mut table, mut index) = ([false; 256], 0);
        while index < marks.len() {
            table[marks.as_bytes()[index] as usize] = true;
            index += 1;
        }
        Self(table)
    }

    /// These marks, and the ASCII letters and digits.
    pub const fn alphanumeric_and(marks: &str) -> Self {
        let (Self(mut table), mut byte) = (Self::of(marks), 0u8);
        while byte.is_ascii() {
            table[byte as usize] |= byte.is_ascii_alphanumeric();
            byte += 1;
        }
        Self(table)
    }

    pub fn has(&self, byte: u8) -> bool {
        self.0[usize::from(byte)]
    }

    /// How many bytes at the start of the text are marks.
    pub fn run(&self, text: &[u8]) -> usize {
        text.iter().position(|byte| !self.has(*byte)).unwrap_or(text.len())
    }

    /// How many bytes come before the first mark.
    pub fn before(&self, text: &[u8]) -> usize {
        text.iter().position(|byte| self.has(*byte)).unwrap_or(text.len())
    }

    pub fn make_up(&self, text: &str) -> bool {
        self.run(text.as_bytes()) == text.len()
    }

    pub fn occur_in(&self, text: &str) -> bool {
        self.before(text.as_bytes()) < text.len()
    }
}

/// The characters of a variable's name, in each of the three shells.
pub static NAME: Marks = Marks::alphanumeric_and("_");
/// What means nothing to any shell, and is most of a command.
pub static PLAIN: Marks = Marks::alphanumeric_and("-./_");

#[cfg(test)]
mod tests {
    #[test]
    fn a_character_beyond_ascii_is_seen_at_any_place() {
        for (before, after) in (0..20).flat_map(|before| [0, 1, 9].map(|after| ("a".repeat(before), "~".repeat(after))))
        {
            assert!(super::is_ascii(&format!("{before}{after}")));
            assert!(!super::is_ascii(&format!("{before}é{after}")));
        }
    }
}
