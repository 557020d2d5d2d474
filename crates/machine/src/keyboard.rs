//! The forty keys, sets of them, and the chords that type each character.

use std::ops::{BitOr, BitOrAssign};

/// One key. The order is that of the matrix: eight half-rows of five, each from its outer end.
#[rustfmt::skip]
#[allow(missing_docs)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Key {
    CapsShift, Z, X, C, V,
    A, S, D, F, G,
    Q, W, E, R, T,
    Num1, Num2, Num3, Num4, Num5,
    Num0, Num9, Num8, Num7, Num6,
    P, O, I, U, Y,
    Enter, L, K, J, H,
    Space, SymbolShift, M, N, B,
}

/// Stands where a key gives no single character.
const NONE: char = '\0';

/// Each key in matrix order, with what it types alone, with SYMBOL SHIFT, and with SYMBOL SHIFT in
/// extended mode.
#[rustfmt::skip]
const LEGENDS: [(Key, char, char, char); 40] = {
    use Key::*;
    [
        (CapsShift, NONE, NONE, NONE), (Z, 'z', ':', NONE), (X, 'x', '£', NONE), (C, 'c', '?', NONE), (V, 'v', '/', NONE),
        (A, 'a', NONE, '~'), (S, 's', NONE, '|'), (D, 'd', NONE, '\\'), (F, 'f', NONE, '{'), (G, 'g', NONE, '}'),
        (Q, 'q', NONE, NONE), (W, 'w', NONE, NONE), (E, 'e', NONE, NONE), (R, 'r', '<', NONE), (T, 't', '>', NONE),
        (Num1, '1', '!', NONE), (Num2, '2', '@', NONE), (Num3, '3', '#', NONE), (Num4, '4', '$', NONE), (Num5, '5', '%', NONE),
        (Num0, '0', '_', NONE), (Num9, '9', ')', NONE), (Num8, '8', '(', NONE), (Num7, '7', '\'', NONE), (Num6, '6', '&', NONE),
        (P, 'p', '"', '©'), (O, 'o', ';', NONE), (I, 'i', NONE, NONE), (U, 'u', NONE, ']'), (Y, 'y', NONE, '['),
        (Enter, '\n', NONE, NONE), (L, 'l', '=', NONE), (K, 'k', '+', NONE), (J, 'j', '-', NONE), (H, 'h', '^', NONE),
        (Space, ' ', NONE, NONE), (SymbolShift, NONE, NONE, NONE), (M, 'm', '.', NONE), (N, 'n', ',', NONE), (B, 'b', '*', NONE),
    ]
};

impl Key {
    /// All forty keys.
    pub fn all() -> impl Iterator<Item = Key> {
        LEGENDS.iter().map(|legend| legend.0)
    }

    /// The key marked with this letter (in either case) or digit; also space and `\n`.
    pub fn from_char(character: char) -> Option<Key> {
        let plain = character.to_ascii_lowercase();
        LEGENDS.iter().find(|legend| legend.1 == plain && plain != NONE).map(|legend| legend.0)
    }
}

/// A set of keys held down together.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Keys(u64);

impl Keys {
    /// No key.
    pub const NONE: Keys = Keys(0);
    /// ENTER.
    pub const ENTER: Keys = Keys::of(Key::Enter);
    /// CAPS SHIFT with 1.
    pub const EDIT: Keys = Keys::caps(Key::Num1);
    /// CAPS SHIFT with 2.
    pub const CAPS_LOCK: Keys = Keys::caps(Key::Num2);
    /// CAPS SHIFT with 5.
    pub const LEFT: Keys = Keys::caps(Key::Num5);
    /// CAPS SHIFT with 6.
    pub const DOWN: Keys = Keys::caps(Key::Num6);
    /// CAPS SHIFT with 7.
    pub const UP: Keys = Keys::caps(Key::Num7);
    /// CAPS SHIFT with 8.
    pub const RIGHT: Keys = Keys::caps(Key::Num8);
    /// CAPS SHIFT with 0.
    pub const DELETE: Keys = Keys::caps(Key::Num0);
    /// CAPS SHIFT with SPACE.
    pub const BREAK: Keys = Keys::caps(Key::Space);
    /// Both shifts.
    pub const EXTENDED_MODE: Keys = Keys::caps(Key::SymbolShift);

    /// One key alone.
    pub const fn of(key: Key) -> Keys {
        Keys(1 << (key as u8 / 5 * 8 + key as u8 % 5))
    }

    /// A key with CAPS SHIFT.
    pub const fn caps(key: Key) -> Keys {
        Keys::of(Key::CapsShift).with(key)
    }

    /// A key with SYMBOL SHIFT.
    pub const fn symbol(key: Key) -> Keys {
        Keys::of(Key::SymbolShift).with(key)
    }

    /// These keys and one more.
    #[must_use]
    pub const fn with(self, key: Key) -> Keys {
        Keys(self.0 | Keys::of(key).0)
    }

    /// These keys less one.
    #[must_use]
    pub const fn without(self, key: Key) -> Keys {
        Keys(self.0 & !Keys::of(key).0)
    }

    /// Whether `key` is held.
    pub const fn contains(self, key: Key) -> bool {
        self.0 & Keys::of(key).0 != 0
    }

    /// Whether nothing is held.
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// The held keys, in matrix order.
    pub fn iter(self) -> impl Iterator<Item = Key> {
        Key::all().filter(move |&key| self.contains(key))
    }

    /// The chords that type `character`, one after the other: a single one, or for `[]{}\|~©` two,
    /// of which the first enters extended mode. `None` if the Spectrum has no such character.
    pub fn for_char(character: char) -> Option<impl Iterator<Item = Keys>> {
        let character = match character {
            NONE => return None,
            '↑' => '^',
            // Word processors and phones put these in for the plain marks.
            '‘' | '’' => '\'',
            '“' | '”' => '"',
            '\u{A0}' | '\t' => ' ',
            other => other,
        };
        let (prefix, chord) = LEGENDS.iter().find_map(|&(key, plain, symbol, extended)| {
            if character == plain {
                Some((None, Keys::of(key)))
            } else if character == plain.to_ascii_uppercase() {
                Some((None, Keys::caps(key)))
            } else if character == symbol {
                Some((None, Keys::symbol(key)))
            } else {
                (character == extended).then_some((Some(Keys::EXTENDED_MODE), Keys::symbol(key)))
            }
        })?;
        Some(prefix.into_iter().chain([chord]))
    }

    /// The code under which the ROM tracks this chord: its main key's legend, in capitals.
    pub(crate) fn main_code(self) -> u8 {
        const EXTENDED_MODE: u8 = 14;
        match self.iter().map(|key| LEGENDS[key as usize].1).find(|&plain| plain != NONE) {
            Some('\n') => b'\r',
            Some(plain) => plain.to_ascii_uppercase() as u8,
            None => EXTENDED_MODE,
        }
    }

    /// The low five bits of port 0xFE, 0 for pressed, over the half-rows whose address line is low.
    #[inline]
    pub(crate) fn read(self, high_byte: u8) -> u8 {
        if self.is_empty() {
            return 0x1F;
        }
        let half_rows = self.0.to_le_bytes();
        let selected = (0..8).filter(|row| high_byte >> row & 1 == 0);
        !selected.fold(0, |pressed, row| pressed | half_rows[row]) & 0x1F
    }
}

impl From<Key> for Keys {
    fn from(key: Key) -> Keys {
        Keys::of(key)
    }
}

impl FromIterator<Key> for Keys {
    fn from_iter<I: IntoIterator<Item = Key>>(keys: I) -> Keys {
        keys.into_iter().fold(Keys::NONE, Keys::with)
    }
}

impl BitOr for Keys {
    type Output = Keys;

    fn bitor(self, other: Keys) -> Keys {
        Keys(self.0 | other.0)
    }
}

impl BitOrAssign for Keys {
    fn bitor_assign(&mut self, other: Keys) {
        self.0 |= other.0;
    }
}

impl std::fmt::Debug for Keys {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_set().entries(self.iter()).finish()
    }
}
