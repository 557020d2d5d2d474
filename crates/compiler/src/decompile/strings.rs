//! Bytes as string literals.

use std::collections::BTreeMap;
use std::fmt::{self, Write};

use pawprint_database::{Charmap, Text};

const NEW_LINE: u8 = 7;
const POUND: u8 = 96;
const COPYRIGHT: u8 = 127;

/// The accented letters that a game's fonts draw, each of which stands for one code.
pub(super) struct Letters<'a> {
    charmap: &'a Charmap,
    codes: BTreeMap<char, u8>,
}

impl<'a> Letters<'a> {
    pub fn new(charmap: &'a Charmap) -> Self {
        let mut letters: Vec<_> = charmap.letters().collect();
        letters.retain(|(.., letter)| !letter.is_ascii() && !"£©↑".contains(*letter));
        // Where fonts disagree the last wins, and that should be the one that most text is in.
        letters.sort_by_key(|&(font, ..)| font == charmap.text_font());
        Self { charmap, codes: letters.into_iter().map(|(_, code, it)| (it, code)).collect() }
    }

    pub fn declare(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut codes = self.codes.iter();
        codes.try_for_each(|(letter, code)| writeln!(f, "SUBCHAR \"{letter}\" \"{{{code}}}\";"))
    }

    pub fn quoted(&self, text: &Text) -> String {
        let mut font = self.charmap.text_font();
        quote_with(&text.bytes, |code| {
            font = if code <= 5 { code } else { font };
            self.charmap.char(font, code).filter(|letter| self.codes.get(letter) == Some(&code))
        })
    }
}

pub(super) fn quoted(bytes: &[u8]) -> String {
    quote_with(bytes, |_| None)
}

/// `letter` sees every byte that is not a control code's parameter.
fn quote_with(bytes: &[u8], mut letter: impl FnMut(u8) -> Option<char>) -> String {
    let mut text = String::from('"');
    let mut bytes = bytes.iter().copied();
    while let Some(code) = bytes.next() {
        match (letter(code), code) {
            (Some(letter), _) => text.push(letter),
            (_, NEW_LINE) => text.push('^'),
            (_, POUND) => text.push('£'),
            (_, COPYRIGHT) => text.push('©'),
            (_, b'"' | b'\\' | b'{' | b'^') => text.extend(['\\', code.into()]),
            (_, b' '..=b'~') => text.push(code.into()),
            _ => {
                let parameters = match code {
                    16..=21 => 1,
                    22 | 23 => 2,
                    _ => 0,
                };
                for byte in [code].into_iter().chain(bytes.by_ref().take(parameters)) {
                    let _ = write!(text, "{{{byte}}}");
                }
            }
        }
    }
    text + "\""
}
