//! Searches in short text, for which `str`'s own take longer to prepare than to run.

/// Where `needle` starts in `text`. It is not empty, and does not overlap itself.
pub fn places<'t>(text: &'t str, needle: &'t str) -> impl Iterator<Item = usize> + 't {
    let (text, needle) = (text.as_bytes(), needle.as_bytes());
    memchr::memchr_iter(needle[0], text).filter(move |at| text[*at..].starts_with(needle))
}

pub fn holds(text: &str, needle: &str) -> bool {
    places(text, needle).next().is_some()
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
