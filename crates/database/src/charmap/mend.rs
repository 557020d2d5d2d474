//! Puts together the words that a game's texts take apart for the screen's sake.

use std::collections::BTreeMap;

use super::capitals::{self, Capitals, Initial};
use super::layout::Layout;
use super::splits::{self, Margin};
use super::words::Words;
use super::{Charmap, usage};
use crate::{Database, Text};

/// Bytes of text in which a split word is looked for, before all of it is laid out.
const SAMPLE: usize = 8000;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Mends {
    /// Each text that has a drop capital or a split word, and the same with its words whole.
    pub texts: BTreeMap<Vec<u8>, Vec<u8>>,
    pub capitals: Capitals,
    pub splits_words: bool,
}

pub(super) fn find(database: &Database, map: &Charmap, is_spanish: bool) -> Mends {
    let texts: Vec<&Text> = usage::texts(database).collect();
    let margins = |text: &Text, layout: &Layout| splits::margins(text, layout, is_spanish);
    let size: usize = texts.iter().map(|text| text.bytes.len()).sum();
    let sample = texts.iter().step_by(size / SAMPLE + 1);
    let sample = sample.flat_map(|text| margins(text, &Layout::new(text, map)));
    let may_split = splits::may_split(&Vec::from_iter(sample));
    let tiles = capitals::tile_codes(map);
    let chosen = texts.iter().filter(|text| may_split || capitals::may_have_tiles(text, &tiles));
    let layouts: Vec<(&Text, Layout)> =
        chosen.map(|&text| (text, Layout::new(text, map))).collect();
    let initials: Vec<Vec<Initial>> =
        layouts.iter().map(|(_, layout)| capitals::initials(&layout.rows())).collect();
    let margins: Vec<Vec<Margin>> = (layouts.iter())
        .map(|(text, layout)| if may_split { margins(text, layout) } else { Vec::new() })
        .collect();
    let all_initials: Vec<&Initial> = initials.iter().flatten().collect();
    let all_margins: Vec<&Margin> = margins.iter().flatten().collect();
    if all_initials.is_empty() && !may_split {
        return Mends::default();
    }

    let mut words = Words::new(&texts, map);
    let vocabulary = database.vocabulary.iter().map(|word| map.word(word));
    // The shortest are abbreviations.
    vocabulary.filter(|word| word.len() > 3).for_each(|word| words.add(&word));
    let capitals = Capitals::learn(&all_initials, &words, database, map.text_font);
    let (are_split, splits_words) = splits::judge(&all_margins, &words, is_spanish);
    let mut are_split = are_split.into_iter();
    let mut mended = BTreeMap::new();
    for (at, (text, layout)) in layouts.iter().enumerate() {
        let split = margins[at].iter().filter(|_| are_split.next() == Some(true));
        let mut changes: BTreeMap<usize, Option<u8>> = split.map(|it| (it.offset, None)).collect();
        for edit in capitals.edits(&initials[at], &layout.rows()) {
            let offsets: Vec<usize> =
                edit.columns.filter_map(|x| layout.offset(edit.row, x)).collect();
            changes.extend(offsets.iter().map(|&offset| (offset, None)));
            let (Some(&first), Some(&last)) = (offsets.first(), offsets.last()) else { continue };
            let code_of =
                |letter| (33..=u8::MAX).find(|&code| map.char(map.text_font, code) == Some(letter));
            if let Some(letter) = edit.letter {
                changes.insert(
                    last,
                    u8::try_from(letter).ok().filter(u8::is_ascii).or_else(|| code_of(letter)),
                );
            } else if text.bytes[..first].last().is_some_and(|&code| code > b' ') {
                // Only the margin parted this row from the last.
                changes.insert(first, Some(b' '));
            }
        }
        if !changes.is_empty() {
            let bytes = text.bytes.iter().enumerate();
            let bytes =
                bytes.filter_map(|(at, &code)| changes.get(&at).copied().unwrap_or(Some(code)));
            mended.insert(text.bytes.clone(), bytes.collect());
        }
    }
    Mends { texts: mended, capitals, splits_words }
}
