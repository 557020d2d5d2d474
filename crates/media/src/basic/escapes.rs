//! How a listing writes the Spectrum's characters.

use super::number::c_integer;

const POUND: u8 = 96;
const COPYRIGHT: u8 = 127;
const FIRST_BLOCK: u8 = 128;
const FIRST_UDG: u8 = 144;
const LAST_UDG: u8 = 164;
/// A block's left or right half: empty, its top, its bottom, or both.
const HALVES: [u8; 4] = *b" '.:";

/// The code that the text starts with, and the rest.
pub(super) fn read(text: &str) -> Result<(u8, &str), String> {
    let mut letters = text.chars();
    let code = match letters.next().unwrap_or(' ') {
        '\\' => return escape(letters.as_str()),
        '£' => POUND,
        '©' => COPYRIGHT,
        '↑' => b'^',
        letter @ ' '..='~' => letter as u8,
        char::REPLACEMENT_CHARACTER => {
            return Err("is not UTF-8; name its encoding, as in --encoding windows-1252".into());
        }
        letter => return Err(format!("has {letter:?}, which the Spectrum lacks; use CHR$")),
    };
    Ok((code, letters.as_str()))
}

fn escape(text: &str) -> Result<(u8, &str), String> {
    let half = |drawn: &u8| HALVES.iter().position(|it| it == drawn).map(|bits| bits as u8);
    let (code, length) = match text.as_bytes() {
        [letter @ (b'a'..=b'u' | b'A'..=b'U'), ..] => (FIRST_UDG + (letter & 31) - 1, 1),
        [b'*', ..] => (COPYRIGHT, 1),
        [b'{', ..] => {
            let inside = text[1..].split_once('}').map(|(inside, _)| inside);
            let code =
                inside.and_then(|inside| Some((c_integer(inside.trim())?, inside.len() + 2)));
            code.ok_or("has a \\{ that needs a code up to 255 and a }, as in \\{17}")?
        }
        [left, rest @ ..] if HALVES.contains(left) => {
            let halves = half(left).zip(rest.first().and_then(half));
            let (left, right) = halves.ok_or("has half a block graphic; draw two, as in \\:.")?;
            let quarters = |half: u8| half & 1 | (half & 2) << 1;
            (FIRST_BLOCK | quarters(left) << 1 | quarters(right), 2)
        }
        [b'\\', ..] => (b'\\', 1),
        // Any other character stands for itself, as `\@` does.
        _ => return read(text),
    };
    Ok((code, &text[length..]))
}

pub(super) fn write(code: u8, out: &mut String) {
    match code {
        b'\\' => out.push_str("\\\\"),
        b' '..=b'~' => out.push(code.into()),
        COPYRIGHT => out.push_str("\\*"),
        FIRST_BLOCK..FIRST_UDG => {
            let half = |bits: u8| char::from(HALVES[usize::from(bits & 1 | bits >> 1 & 2)]);
            out.extend(['\\', half(code >> 1), half(code)]);
        }
        FIRST_UDG..=LAST_UDG => out.extend(['\\', char::from(b'a' + (code - FIRST_UDG))]),
        _ => out.push_str(&format!("\\{{{code}}}")),
    }
}
