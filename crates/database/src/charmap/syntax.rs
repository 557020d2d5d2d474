//! A map as text: `@=á, #=é, 2:|=ñ, 144=ü`, where `none` first discards what was detected.

use std::fmt;
use std::str::FromStr;

use super::{Charmap, FONTS, LAST_UDG, spectrum_char, spectrum_code};

const NONE: &str = "none";

/// Why a map could not be read. Each names the entry at fault.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum CharmapError {
    #[error("the map is empty; give entries such as @=á,#=é, or none")]
    Empty,
    #[error("{0:?} is not CODE=LETTER, such as @=á; a comma as a code is written 44")]
    NotAnEntry(String),
    #[error("in {0:?}, the font must be from 0 to 5")]
    Font(String),
    #[error(
        "in {0:?}, the code before = must be one Spectrum character or a number from 32 to 162, \
         as in @=á or 144=á"
    )]
    Code(String),
    #[error("in {0:?}, one printable letter must follow =; commas separate entries")]
    Letter(String),
    #[error("{0:?} gives a second letter to a code that already has one")]
    Repeated(String),
}

impl FromStr for Charmap {
    type Err = CharmapError;

    fn from_str(text: &str) -> Result<Charmap, CharmapError> {
        let mut map = Charmap::default();
        let mut entries = Vec::new();
        for entry in text.trim_start_matches('\u{FEFF}').split([',', '\n']).map(str::trim) {
            if entry.eq_ignore_ascii_case(NONE) {
                map.stands_alone = true;
            } else if !entry.is_empty() {
                let (font, code, letter) = parse_entry(entry)?;
                match entries.iter().find(|&&(f, c, _)| (f, c) == (font, code)) {
                    None => entries.push((font, code, letter)),
                    Some(&(.., earlier)) if earlier == letter => {}
                    Some(_) => return Err(CharmapError::Repeated(entry.into())),
                }
            }
        }
        if entries.is_empty() && !map.stands_alone {
            return Err(CharmapError::Empty);
        }
        // An entry for one font beats one for all, in whatever order they come.
        entries.sort_unstable();
        for (font, code, letter) in entries {
            for font in font.map_or(0..FONTS as u8, |font| font..font + 1) {
                map.set(font, code, letter);
            }
        }
        Ok(map)
    }
}

fn parse_entry(entry: &str) -> Result<(Option<u8>, u8, char), CharmapError> {
    let fault = |kind: fn(String) -> CharmapError| kind(entry.into());
    let digits = entry.bytes().take_while(u8::is_ascii_digit).count();
    let (font, rest) = match entry[digits..].trim_start().strip_prefix(':') {
        Some(rest) if digits > 0 => {
            let font = entry[..digits].parse().ok().filter(|&font| usize::from(font) < FONTS);
            (Some(font.ok_or_else(|| fault(CharmapError::Font))?), rest.trim_start())
        }
        _ => (None, entry),
    };
    // The code itself may be `=`.
    let equals = rest.char_indices().skip(1).find(|&(_, character)| character == '=');
    let (equals, _) = equals.ok_or_else(|| fault(CharmapError::NotAnEntry))?;
    let code = parse_code(rest[..equals].trim()).ok_or_else(|| fault(CharmapError::Code))?;
    let letter = rest[equals + 1..].trim().parse().ok().filter(|it: &char| !it.is_control());
    Ok((font, code, letter.ok_or_else(|| fault(CharmapError::Letter))?))
}

fn parse_code(text: &str) -> Option<u8> {
    if let Ok(character) = text.parse() {
        return spectrum_code(character);
    }
    let number = match text.to_ascii_lowercase().strip_prefix("0x") {
        Some(hex) => u8::from_str_radix(hex, 16),
        None => text.parse(),
    };
    number.ok().filter(|code| (b' '..=LAST_UDG).contains(code))
}

impl fmt::Display for Charmap {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut entries = Vec::new();
        if self.stands_alone || self.letters.is_empty() {
            entries.push(NONE.to_owned());
        }
        let entry = |code: u8, letter: char| match spectrum_char(code) {
            Some(character) if !" ,:=".contains(character) => format!("{character}={letter}"),
            _ => format!("{code}={letter}"),
        };
        let mut by_font = Vec::new();
        for (font, code, letter) in self.letters() {
            if self.letters[usize::from(code)] != [Some(letter); FONTS] {
                by_font.push((font, code, letter));
            } else if font == 0 {
                entries.push(entry(code, letter));
            }
        }
        by_font.sort_unstable();
        for (font, code, letter) in by_font {
            entries.push(format!("{font}:{}", entry(code, letter)));
        }
        f.write_str(&entries.join(","))
    }
}
