//! Reads what was printed before watching began.

use pawprint_database::{Charmap, Database};
use pawprint_machine::{Machine, screen_text_with};

use crate::rom;

const FIRST_UDG: u8 = 144;

/// The screen's rows, with the letters that the game's fonts draw.
pub(crate) fn read(machine: &Machine, database: Option<&Database>, charmap: &Charmap) -> String {
    let fonts: Vec<_> = database.iter().flat_map(|database| &database.fonts).collect();
    let mut sets = vec![machine.roms().basic(machine.model())[rom::FONT..].as_chunks::<8>().0];
    sets.extend(fonts.iter().map(|font| font.as_chunks().0));

    let mut letters = Vec::new();
    for (font, code, letter) in charmap.letters() {
        let Some(set) = sets.get(usize::from(font)) else { continue };
        let glyph = |code: u8| match code.checked_sub(FIRST_UDG) {
            Some(udg) => database?.udgs.get(usize::from(udg)),
            None => set.get(usize::from(code.checked_sub(b' ')?)),
        };
        // A font may draw ¡ just as it draws i, which is far commoner.
        let mut plain = (b'A'..=b'z')
            .filter(|&c| c.is_ascii_alphabetic() && charmap.char(font, c) == Some(c.into()));
        let shape = glyph(code).filter(|&shape| !plain.any(|other| glyph(other) == Some(shape)));
        letters.extend(shape.map(|&shape| (shape, letter)));
    }
    screen_text_with(machine, &fonts, &letters)
}

/// Where the row starts on which `text` last begins, however it was wrapped, provided that no more
/// than `slack` characters follow it.
pub(crate) fn find_last(screen: &str, text: &str, slack: usize) -> Option<usize> {
    let visible = |text: &str| text.split_whitespace().collect::<String>();
    let wanted = visible(text);
    let mut rows = screen.rmatch_indices('\n').map(|(end, _)| end + 1).chain([0]);
    rows.find(|&start| {
        let rest = visible(&screen[start..]);
        !wanted.is_empty() && rest.strip_prefix(&wanted).is_some_and(|r| r.chars().count() <= slack)
    })
}
