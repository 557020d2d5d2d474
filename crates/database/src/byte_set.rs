//! A set of byte values: what a flag may hold, or where an object may be.

use std::ops::{BitAnd, BitOr, BitOrAssign, Not};

/// Any of the 256 values of a byte. `|`, `&` and `!` are union, intersection and complement.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct ByteSet([u128; 2]);

impl ByteSet {
    pub const EMPTY: Self = Self([0; 2]);
    pub const ALL: Self = Self([u128::MAX; 2]);

    #[inline]
    pub fn of(value: u8) -> Self {
        let mut set = Self::EMPTY;
        set.0[usize::from(value >> 7)] = 1 << (value & 127);
        set
    }

    /// The values from 0 up to, but not including, `end`.
    #[inline]
    pub fn below(end: usize) -> Self {
        let low_bits = |count: usize| if count < 128 { (1 << count) - 1 } else { u128::MAX };
        Self([low_bits(end), low_bits(end.saturating_sub(128))])
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        self == Self::EMPTY
    }

    /// The value, if there is exactly one.
    #[inline]
    pub fn single(self) -> Option<u8> {
        self.iter().next().filter(|&value| self == Self::of(value))
    }

    #[inline]
    pub fn contains(self, value: u8) -> bool {
        self.0[usize::from(value >> 7)] >> (value & 127) & 1 != 0
    }

    #[inline]
    pub fn meets(self, other: Self) -> bool {
        !(self & other).is_empty()
    }

    #[inline]
    pub fn is_within(self, other: Self) -> bool {
        !self.meets(!other)
    }

    /// In rising order.
    #[inline]
    pub fn iter(mut self) -> impl Iterator<Item = u8> {
        std::iter::from_fn(move || {
            let (half, base) = self.0.iter_mut().zip([0, 128]).find(|(half, _)| **half != 0)?;
            let bit = half.trailing_zeros() as u8;
            *half &= *half - 1;
            Some(base + bit)
        })
    }
}

impl FromIterator<u8> for ByteSet {
    fn from_iter<I: IntoIterator<Item = u8>>(values: I) -> Self {
        values.into_iter().fold(Self::EMPTY, |set, value| set | Self::of(value))
    }
}

impl BitOr for ByteSet {
    type Output = Self;
    #[inline]
    fn bitor(self, other: Self) -> Self {
        Self([self.0[0] | other.0[0], self.0[1] | other.0[1]])
    }
}

impl BitOrAssign for ByteSet {
    #[inline]
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}

impl BitAnd for ByteSet {
    type Output = Self;
    #[inline]
    fn bitand(self, other: Self) -> Self {
        Self([self.0[0] & other.0[0], self.0[1] & other.0[1]])
    }
}

impl Not for ByteSet {
    type Output = Self;
    #[inline]
    fn not(self) -> Self {
        Self(self.0.map(|half| !half))
    }
}
