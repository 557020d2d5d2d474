//! Reads what was printed before watching began.

use pawprint_database::{Charmap, Database};
use pawprint_machine::{Machine, screen_text_with};

/// How the ROM announces the files on a tape.
const FILE_KINDS: [&str; 4] = ["Program:", "Bytes:", "Number array:", "Character array:"];
/// A space and ten characters.
const FILE_NAME_WIDTH: usize = 11;
/// What the 128K's menu leaves at the foot of the screen, by row. Stripes follow a title.
const MENU_WORDS: [(usize, &str); 3] =
    [(21, "Tape Loader"), (21, "128 BASIC"), (23, "To cancel - press BREAK twice")];

/// The screen's rows, with the letters that the game's fonts draw and without what loading left.
pub(crate) fn read(machine: &Machine, database: Option<&Database>, charmap: &Charmap) -> String {
    let (fonts, udgs) = database.map_or((&[][..], &[][..]), |it| (&it.fonts, &it.udgs));
    let letters = charmap.shapes(machine.roms().basic(machine.model()), fonts, udgs);
    let screen = screen_text_with(machine, &fonts.iter().collect::<Vec<_>>(), &letters);
    let rows = screen.split_inclusive('\n').enumerate();
    let is_menu = |number, row: &str| {
        MENU_WORDS.iter().any(|&(at, words)| at == number && row.starts_with(words))
    };
    rows.filter(|&(number, row)| !names_file(row) && !is_menu(number, row)).map(|it| it.1).collect()
}

fn names_file(row: &str) -> bool {
    let mut names = FILE_KINDS.iter().filter_map(|kind| row.trim_end().strip_prefix(kind));
    names.any(|name| name.chars().count() <= FILE_NAME_WIDTH)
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
