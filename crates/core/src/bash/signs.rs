//! Which punctuation a text has, as bits. Most commands have little, and most rules then have nothing to look for.

use std::ops::{BitOr, BitOrAssign};

/// The blanks are one sign, and so are the digits, the capitals and the characters beyond ASCII.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Signs(u64);

static BITS: [u64; 256] = {
    let (mut bits, mut index, mut next) = ([0; 256], 0, 8);
    while index < bits.len() {
        bits[index] = match index as u8 {
            b' ' | b'\t' | b'\n' => 1,
            b'0'..=b'9' => 2,
            0x80.. => 4,
            b'A'..=b'Z' => 8,
            byte if byte.is_ascii_punctuation() => {
                next <<= 1;
                next
            }
            _ => 0,
        };
        index += 1;
    }
    bits
};

impl Signs {
    pub const NONE: Self = Self(0);

    pub const fn of(text: &str) -> Self {
        let (mut bits, mut rest) = (0, text.as_bytes());
        while let [byte, later @ ..] = rest {
            (bits, rest) = (bits | BITS[*byte as usize], later);
        }
        Self(bits)
    }

    pub fn meet(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    /// How many bytes come before the first of `stops`. The signs among them are added to these.
    pub(super) fn gather(&mut self, text: &[u8], stops: Self) -> usize {
        let mut seen = self.0;
        let length = text
            .iter()
            .map(|byte| BITS[usize::from(*byte)])
            .take_while(|bit| bit & stops.0 == 0)
            .inspect(|bit| seen |= bit)
            .count();
        self.0 = seen;
        length
    }

    /// The place of each of its bits.
    pub fn places(mut self) -> impl Iterator<Item = usize> {
        std::iter::from_fn(move || {
            let place = (self.0 != 0).then(|| self.0.trailing_zeros() as usize)?;
            self.0 &= self.0 - 1;
            Some(place)
        })
    }

    pub(super) fn add(&mut self, byte: u8) {
        self.0 |= BITS[usize::from(byte)];
    }
}

impl BitOr for Signs {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitOrAssign for Signs {
    fn bitor_assign(&mut self, other: Self) {
        self.0 |= other.0;
    }
}
