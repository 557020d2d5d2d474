//! Drop capitals, quotation marks and split words, in play and in stored texts alike.

use std::fmt::Write;

use pawprint_database::Charmap;
use pawprint_machine::Roms;
use pawprint_media::Model;

use crate::rig;

pub fn rom_glyph(character: char) -> [u8; 8] {
    Roms::default().font(Model::Spectrum48).as_chunks().0[character as usize - 32]
}

/// Source for glyphs at consecutive codes, each as `PREFIX code { rows }`.
pub fn define(prefix: &str, first: u8, glyphs: &[[u8; 8]]) -> String {
    let mut source = String::new();
    for (code, rows) in (first..).zip(glyphs) {
        let rows = rows.map(|row| row.to_string()).join(" ");
        writeln!(source, "{prefix} {code} {{ {rows} }}").unwrap();
    }
    source
}

/// Source for a font that is the ROM's, `restyled`, but for `glyphs` from the code `first`.
pub fn font(number: u8, restyled: fn([u8; 8]) -> [u8; 8], first: u8, glyphs: &[[u8; 8]]) -> String {
    let mut all: Vec<[u8; 8]> = ('!'..='\x7f').map(rom_glyph).map(restyled).collect();
    all[usize::from(first - b'!')..][..glyphs.len()].copy_from_slice(glyphs);
    format!("FONT {number} {{ {} }}", define("", b'!', &all))
}

pub fn game(graphics: &str, description: &str, others: &str) -> Vec<u8> {
    let texts = format!(r#"LOCATION 0 {{ "{description}"; }} LOCATION 1 {{ "{others}"; }}"#);
    format!("#include <english>\n{graphics}\n{texts}").into_bytes()
}

/// The tiles of a letter that is `scale` times as large as the ROM's.
fn enlarged(letter: char, scale: usize) -> Vec<[u8; 8]> {
    let glyph = rom_glyph(letter);
    let pixel = |x: usize, y: usize| glyph[y / scale] >> (7 - x / scale) & 1;
    let row = |left: usize, y| (left..left + 8).fold(0, |row, x| row << 1 | pixel(x, y));
    let tile = |at: usize| std::array::from_fn(|y| row(at % scale * 8, at / scale * 8 + y));
    (0..scale * scale).map(tile).collect()
}

/// Checks the first room, as it is played and as it is listed.
fn check(why: &str, source: &[u8], expected: &str) {
    let (driver, opening) =
        rig::start(pawprint_loader::load(source, &Default::default()).unwrap().machine);
    let stored = driver.charmap().plain(&driver.database().unwrap().locations[0].text);
    let story = pawprint_driver::Narrator::default().tell(&opening.output).text();
    for (form, text) in [("played", opening.output.text()), ("told", story), ("stored", stored)] {
        assert_eq!(Vec::from_iter(text.split_whitespace()).join(" "), expected, "{why}, {form}");
    }
}

#[rustfmt::skip]
#[test]
fn drop_capitals_belong_to_their_words() {
    let udgs = |letter, scale| define("UDG", 144, &enlarged(letter, scale));
    let main_font = font(1, |it| it, b'!', &[]) + "DEFAULTS { CHARSET: 1; }";
    let frame = define("UDG", 144, &[[0x81; 8]; 6]);
    let cases = [
        ("boxed", frame.clone(),
            "{144}{145}{146}he gardener leant on an^{147}T{147}old rake and watched the^{148}{145}{149}swallows.",
            "The gardener leant on an old rake and watched the swallows."),
        ("boxed, with the word beside the letter", frame.clone(),
            "{144}{145}{146}^{147}W{147}ater drips from the roof^{148}{145}{149}of the cave.", "Water drips from the roof of the cave."),
        ("tiled", udgs('T', 2), "{144}{145}he mill stands by the river^{146}{147}and its weir.", "The mill stands by the river and its weir."),
        ("three tiles high", udgs('R', 3), "{144}{145}{146}ain falls on^{147}{148}{149} the mill and^{150}{151}{152} its weir.",
            "Rain falls on the mill and its weir."),
        ("raised", udgs('R', 2), "  {144}{145}^  {146}{147}AIN AT THE MILL", "RAIN AT THE MILL"),
        ("its shape chooses among words", main_font.clone() + &udgs('P', 2), "{144}{145}ain fills^{146}{147}you.", "Pain fills you."),
        ("in another font's letters", main_font.clone() + &font(2, |it| it, b'a', &enlarged('R', 2)),
            "{2}ab{1}ain falls on^{2}cd{1}the mill.", "Rain falls on the mill."),
        ("one graphic", main_font + &udgs('R', 1), "{144}ain falls.", "Rain falls."),
        ("an icon is none", udgs('*', 2), "{144}{145} THE MILL^{146}{147} Rain falls.", "THE MILL Rain falls."),
        ("nor is a bullet", udgs('*', 1), "{144}rain^{144}mill", "rain mill"),
    ];
    for (why, graphics, text, expected) in cases {
        check(why, &game(&graphics, text, "A train, a pain, the rain, the rain."), expected);
    }
}

#[rustfmt::skip]
#[test]
fn redrawn_quotation_marks_are_read() {
    let marks = [
        [0, 0, 0x12, 0x24, 0x48, 0x24, 0x12, 0], [0, 0, 0x48, 0x24, 0x12, 0x24, 0x48, 0],
        [0x22, 0x44, 0x66, 0x66, 0, 0, 0, 0], [0x66, 0x66, 0x22, 0x44, 0, 0, 0, 0],
    ];
    let in_font = font(1, |it| it, b'#', &marks) + "DEFAULTS { CHARSET: 1; }";
    let cases = [
        ("in a font", in_font.clone(), "He says #go home$ and %stay there!&", "He says «go home» and “stay there!”"),
        ("in UDGs", define("UDG", 144, &marks), "{144}Go{145}, {146}stay{147}.", "«Go», “stay”."),
        ("one mark for both ends", in_font.clone(), "It says %push% here.", "It says \"push\" here."),
        ("other signs stay", in_font, "A <sign> and a ~wave~.", "A <sign> and a ~wave~."),
    ];
    for (why, graphics, text, expected) in cases {
        check(why, &game(&graphics, text, ""), expected);
    }
}

#[rustfmt::skip]
#[test]
fn words_split_at_the_margin_are_joined_and_pairs_are_not() {
    let habit = "The old road climbs to the moun tain^The old road drops to a wide val ley^\
        The old road ends at a small vil lage^A mountain, a valley, a village along the way.";
    let cases = [
        ("a word found nowhere else", "The old road leads to a new cas tle.", habit, "The old road leads to a new castle."),
        ("a prefix", "The plain beyond the hill is ex tensive.", habit, "The plain beyond the hill is extensive."),
        ("two words that make a third", "The old road leads you on for a long way.", habit, "The old road leads you on for a long way."),
        ("two rare words", "The old road leads past one elm stump.", habit, "The old road leads past one elm stump."),
        ("a name", "The old road leads to where Zog dwells.", habit, "The old road leads to where Zog dwells."),
        ("a doubt, with no habit", "The old road leads to a new orc keep.", "", "The old road leads to a new orc keep."),
    ];
    for (why, text, others, expected) in cases {
        check(why, &game("", text, others), expected);
    }
}

#[test]
fn real_games_are_corrected_only_where_they_need_it() {
    let corrected = [
        ("gods-of-war", &["GODS OF WAR."][..]),
        (
            "jason-128sna",
            &["se extiende desde", "la cumbre de", "las paredes ilumina", "susurro suave"],
        ),
        ("jekyll-hyde", &["LIGHT falls", "A LAMP has", "I CROSS the", "“ONE everlastingly"]),
        ("knight-life", &["“Quest for the Holey Socks.”", "‘guests'"]),
    ];
    for (name, driver) in rig::games_at_prompt() {
        let (database, charmap) = (driver.database().unwrap(), driver.charmap());
        let texts = || database.locations.iter().map(|it| &it.text).chain(&database.messages);
        let read = |charmap: &Charmap| texts().map(|it| charmap.plain(it)).collect::<String>();
        let all = read(charmap);
        if let Some((_, phrases)) = corrected.iter().find(|it| it.0 == name) {
            phrases.iter().for_each(|phrase| assert!(all.contains(phrase), "{name}: {phrase}"));
        } else {
            let length = read(&Charmap::default()).chars().count();
            assert!(all.chars().count() == length && !all.contains(['“', '‘', '«']), "{name}");
        }
    }
}
