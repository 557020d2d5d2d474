//! Borders, dividers, bullets and icons in the story.

use pawprint_driver::{Narrator, Passage, Run, Story};

use crate::letters::{define, font, game, rom_glyph};
use crate::rig;
use crate::story::play;

const HEART: [u8; 8] = [0x66, 0xFF, 0xFF, 0xFF, 0x7E, 0x3C, 0x18, 0];
const FRAME: [[u8; 8]; 3] = [
    [0xFF, 0x80, 0x80, 0x80, 0x80, 0x80, 0x80, 0x80],
    [0xFF, 0, 0, 0, 0, 0, 0, 0],
    [0xFF, 1, 1, 1, 1, 1, 1, 1],
];

/// The glyphs that have ink.
pub fn ornaments(story: &Story) -> Vec<[u8; 8]> {
    let mut all = Vec::new();
    for passage in &story.passages {
        let Passage::Paragraph { runs, .. } = passage else { continue };
        for run in runs {
            if let Run::Ornament { glyphs, .. } = run {
                all.extend(glyphs.iter().filter(|glyph| **glyph != [0; 8]));
            }
        }
    }
    all
}

#[rustfmt::skip]
#[test]
fn drawings_are_ornaments_with_their_pixels() {
    let patched = |first, glyphs| font(1, |it| it, first, glyphs);
    let cases = [
        ("a divider of digits", patched(b'1', &[HEART; 2]), "Mill^{1}1212121212{0}^It is dusty.", "Mill\n\nIt is dusty.", vec![HEART; 10]),
        ("a border of letters", patched(b'a', &FRAME), "{1}abc{0}^Mill", "Mill", FRAME.to_vec()),
        ("an icon at a sign", patched(b'!', &[HEART]), "{1}!{0} Mill", "Mill", vec![HEART]),
        ("a bullet in the text's font", patched(b'#', &[HEART]), "{1}# Some rope.^# One lamp.", "Some rope.\nOne lamp.", vec![HEART; 2]),
        ("graphics among words", define("UDG", 144, &[HEART]), "{144} Mill{144}Lane {144} End {144}", "Mill Lane End", vec![HEART; 4]),
        ("a block graphic", String::new(), "{131}Mill", "Mill", vec![[255, 255, 255, 255, 0, 0, 0, 0]]),
        ("a plain rule", String::new(), "Mill^-----^It is dusty.", "Mill\n\nIt is dusty.", vec![rom_glyph('-'); 5]),
        ("stars around a title", String::new(), "*** Mill ***", "Mill", vec![rom_glyph('*'); 6]),
    ];
    for (why, graphics, description, text, glyphs) in cases {
        let story = &play(&game(&graphics, description, ""), &[])[0];
        assert_eq!((story.text().as_str(), ornaments(story)), (text, glyphs), "{why}");
    }
}

#[test]
fn odd_letters_digits_and_punctuation_are_text() {
    type Restyle = fn([u8; 8]) -> [u8; 8];
    let styles: [(&str, Restyle); 4] = [
        ("bold", |rows| rows.map(|row| row | row >> 1)),
        ("very heavy", |rows| rows.map(|row| row | row >> 1 | row << 1)),
        ("italic", |rows| std::array::from_fn(|y| if y < 4 { rows[y] >> 1 } else { rows[y] << 1 })),
        ("in mirror writing", |rows| rows.map(u8::reverse_bits)),
    ];
    for (why, style) in styles {
        let fonts = font(1, style, b'!', &[]);
        for text in
            ["Dial 1234 (now!) & pay 50%...", "Aaaaaaaaargh! A f*** up?", "10000000", "I", "?!"]
        {
            let story = &play(&game(&fonts, &format!("Mill^^{{1}}{text}"), ""), &[])[0];
            assert_eq!(
                (story.text(), ornaments(story).len()),
                (format!("Mill\n\n{text}"), 0),
                "{why}"
            );
        }
    }
}

#[test]
fn real_dividers_are_ornaments_and_all_that_was_printed_keeps_them() {
    let Some(corpus) = pawprint_corpus::find() else { return };
    let (mut driver, _) = rig::start(rig::load(&corpus.game("four-symbols-1").prompt));
    // The game opens with questions.
    let mut outputs = (0..6).map(|_| driver.send_line("no").unwrap().output);
    let output = &outputs.find(|output| output.text().contains("12341234")).unwrap();
    let story = Narrator::default().tell(output);
    assert!(!story.text().contains("1234") && ornaments(&story).len() >= 32, "{story:?}");
}
