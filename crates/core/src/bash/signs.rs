//! Which punctuation a text has, as bits. Most commands have little, and most rules then have nothing to look for.

use std::ops::{BitOr, BitOrAssign};

/// The blanks are one sign, the digits another, and the characters beyond ASCII a third.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Signs(u64);

static BITS: [u64; 256] = {
    let (mut bits, mut index, mut next) = ([0; 256], 0, 8);
    while index < bits.len() {
        bits[index] = match index as u8 {
            b' ' | b'\t' | b'\n' => 1,
            b'0'..=b'9' => 2,
            0x80.. => 4,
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
    #[inline]
    pub(super) fn gather(&mut self, text: &[u8], stops: Self) -> usize {
        let (mut seen, mut length) = (0, 0);
        while let Some(bit) = text.get(length).map(|byte| BITS[usize::from(*byte)]).filter(|bit| bit & stops.0 == 0) {
            (seen, length) = (seen | bit, length + 1);
        }
        self.0 |= seen;
        length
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
