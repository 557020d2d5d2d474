//! Tells which of a font's characters have been redrawn as pictures.
//!
//! An ornate letter can be as far from the ROM's as a picture is, so a glyph is judged with its
//! neighbours: authors draw over a run of codes, and leave the rest of the font as it was.

use std::ops::RangeInclusive;

use pawprint_database::glyphs::Likeness;

// Distances from the ROM's character.
const CHANGED: u32 = 20;
const ODD: u32 = 30;
const UNLIKE: u32 = 45;
/// This many signs that are unlike the ROM's show that a font's signs were given up for pictures.
const MANY_SIGNS: usize = 8;
/// This many of the ROM's own glyphs show that an alphabet began as a copy of it.
const FEW_KEPT: usize = 2;
const ALPHABETS: [RangeInclusive<u8>; 3] = [b'0'..=b'9', b'A'..=b'Z', b'a'..=b'z'];

/// What the shape of a glyph says of it.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub(super) enum Look {
    Itself,
    /// It might be an ornate character.
    Odd,
    Redrawn,
    /// Redrawn, with more ink in one place than any character of the font has.
    Solid,
}

/// The look of each code from 32. `is_letter` tells the codes that are read as other letters.
pub(super) fn looks(
    font: &[u8; 768],
    rom: &[u8; 768],
    is_letter: impl Fn(u8) -> bool,
) -> Vec<Look> {
    let glyph = |font: &[u8; 768], code: u8| font.as_chunks::<8>().0[usize::from(code - b' ')];
    let is_kept = |code: u8| glyph(font, code) == glyph(rom, code);
    let measure = |code: u8| {
        if is_kept(code) || is_letter(code) {
            return 0;
        }
        let drawing = Likeness::of(&glyph(font, code));
        // Small letters may be drawn as capitals, and any letter bold.
        let capital = code.is_ascii_lowercase().then(|| code.to_ascii_uppercase());
        let plain = capital.into_iter().chain([code]).map(|code| glyph(rom, code));
        let weights = plain.flat_map(|rows| [rows, rows.map(|row| row | row >> 1)]);
        weights.map(|rows| Likeness::of(&rows).distance(&drawing)).fold(u32::MAX, u32::min)
    };
    let distances: Vec<u32> = (b' '..128).map(measure).collect();
    let distance = |code: u8| distances[usize::from(code - b' ')];
    let has_blot = |code: u8| has_blot(&glyph(font, code));
    // In a heavy font, letters have blots and still look like themselves.
    let is_heavy = (b'0'..=b'z').filter(|&it| has_blot(it) && distance(it) < CHANGED).count() > 4;
    let is_solid = |code: u8| has_blot(code) && !is_heavy && distance(code) >= CHANGED;
    let signs = (b'!'..127).filter(u8::is_ascii_punctuation);
    let has_lost_signs =
        signs.filter(|&it| distance(it) >= UNLIKE || is_solid(it)).count() >= MANY_SIGNS;

    let look = |code: u8| {
        let is_redrawn = match ALPHABETS.into_iter().find(|codes| codes.contains(&code)) {
            Some(alphabet) => {
                let count =
                    |test: &dyn Fn(u8) -> bool| alphabet.clone().filter(|&it| test(it)).count();
                let is_lost = 2 * count(&|it| distance(it) >= UNLIKE) > alphabet.len();
                let is_in_run = [code - 1, code + 1]
                    .iter()
                    .any(|it| alphabet.contains(it) && distance(*it) >= ODD);
                is_lost || count(&is_kept) >= FEW_KEPT && distance(code) >= ODD && is_in_run
            }
            // A small sign is a few pixels, which any font draws in its own way.
            None => has_lost_signs || distance(code) >= UNLIKE && !b".,:;!?'\"-".contains(&code),
        };
        match () {
            () if is_kept(code) || is_letter(code) => Look::Itself,
            () if is_solid(code) => Look::Solid,
            () if is_redrawn => Look::Redrawn,
            () if distance(code) >= ODD => Look::Odd,
            () => Look::Itself,
        }
    };
    (b' '..128).map(look).collect()
}

/// Whether it has a patch of ink four pixels wide and three high.
fn has_blot(glyph: &[u8; 8]) -> bool {
    glyph
        .windows(3)
        .map(|rows| rows[0] & rows[1] & rows[2])
        .any(|ink| ink & ink >> 1 & ink >> 2 & ink >> 3 != 0)
}
