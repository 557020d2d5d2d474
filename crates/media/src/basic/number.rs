//! Numbers, as written and in the calculator's five bytes.

use super::span;

fn after_hex_mark(text: &str) -> Option<&str> {
    let digits = text.strip_prefix("0x").or(text.strip_prefix("0X"));
    digits.filter(|digits| digits.starts_with(|it: char| it.is_ascii_hexdigit()))
}

/// A byte in C's notation: decimal, `0x` and hexadecimal, or `0` and octal.
pub(super) fn c_integer(text: &str) -> Option<u8> {
    let radix = if text.starts_with('0') { 8 } else { 10 };
    let (digits, radix) = after_hex_mark(text).map_or((text, radix), |digits| (digits, 16));
    u8::from_str_radix(digits, radix).ok()
}

pub(super) fn is_next(text: &str) -> bool {
    matches!(text.as_bytes(), [b'0'..=b'9', ..] | [b'.', b'0'..=b'9', ..])
}

/// The length of the number that the text starts with, and its value.
pub(super) fn read(text: &str, is_binary: bool) -> Result<(usize, [u8; 5]), String> {
    let digits = |from: usize| from + span(&text[from..], |it| it.is_ascii_digit());
    let whole = |digits: &str, radix| u64::from_str_radix(digits, radix).ok().map(|it| it as f64);
    let (length, value) = if let Some(hex) = after_hex_mark(text) {
        let count = span(hex, |it| it.is_ascii_hexdigit());
        (2 + count, whole(&hex[..count], 16))
    } else if is_binary {
        (digits(0), whole(&text[..digits(0)], 2))
    } else {
        let mut length = digits(0);
        if text[length..].starts_with('.') {
            length = digits(length + 1);
        }
        match text.as_bytes()[length..] {
            [b'e' | b'E', b'0'..=b'9', ..] => length = digits(length + 1),
            [b'e' | b'E', b'+' | b'-', b'0'..=b'9', ..] => length = digits(length + 2),
            _ => {}
        }
        (length, text[..length].parse().ok())
    };
    let bytes = value.and_then(five_bytes);
    let fault = || format!("has {:.40}, which is no number that BASIC can hold", &text[..length]);
    Ok((length, bytes.ok_or_else(fault)?))
}

fn five_bytes(value: f64) -> Option<[u8; 5]> {
    if value == f64::from(value as u16) {
        let [low, high] = (value as u16).to_le_bytes();
        return Some([0, 0, low, high, 0]);
    }
    // Rounds 52 bits of fraction to 31, but as zmakebas does, never up to a power of two.
    let bits = value.to_bits() >> 21;
    let bits = bits + (value.to_bits() >> 20 & u64::from(bits & 0x7FFF_FFFF != 0x7FFF_FFFF));
    let exponent = u8::try_from((bits >> 31).checked_sub(1022 - 128)?).ok()?;
    let [a, b, c, d] = (bits as u32 & 0x7FFF_FFFF).to_be_bytes();
    Some([exponent, a, b, c, d])
}
