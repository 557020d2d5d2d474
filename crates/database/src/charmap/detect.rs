//! Decides which letter, if any, each glyph of a game is.

use super::shape::{self, Alphabet};
use super::usage::{self, Usage};
use super::{Charmap, FIRST_UDG, FONTS, WORD_LENGTH, capital, mend, quotes};
use crate::Database;

// Distances of a glyph from a letter. The further it is, the more its usage must agree.
const EXACT: u32 = 4;
const CLEAR: u32 = 9;
const PLAUSIBLE: u32 = 18;
const LIKELY: u32 = 30;
/// The most that usage typical of a letter takes off its distance, in choosing among letters.
const USAGE_WEIGHT: u32 = 24;
/// Added for a letter of the wrong case for its neighbours.
const WRONG_CASE: u32 = 20;
/// Uses typical of one letter that identify a glyph too ornate to read.
const CONVINCING_VOTES: u32 = 3;
/// The Spanish parser's code for Ñ.
const ENYE: u8 = b'\\';

pub(super) fn detect(database: &Database) -> Charmap {
    let is_spanish = usage::is_spanish(database);
    let usages = usage::survey(database, is_spanish);
    let usage = |code: u8| &usages[usize::from(code)];
    let is_candidate = |code: u8| {
        usage::can_be_redrawn(code, is_spanish)
            && if is_spanish && !code.is_ascii_alphanumeric() {
                true
            } else {
                usage(code).beside_small_letter * 2 > usage(code).count
            }
    };
    let fonts = &database.fonts[..database.fonts.len().min(FONTS - 1)];
    let mut map = Charmap {
        last_font: Some(fonts.len() as u8),
        special_words: special_words(database),
        ..Charmap::default()
    };

    let candidates: Vec<u8> = (b' '..128).filter(|&code| is_candidate(code)).collect();
    for (number, font) in (1..).zip(fonts) {
        let alphabet = Alphabet::new([font]);
        let read = |&code: &u8| {
            let readings = alphabet.readings(&shape::glyph(font, code));
            Some((code, choose(&readings, code, usage(code), is_spanish)?))
        };
        let mut found: Vec<(u8, char)> = candidates.iter().filter_map(read).collect();
        tell_capitals(&mut found, &usages);
        found.into_iter().for_each(|(code, letter)| map.set(number, code, letter));
    }
    quotes::detect(database, &mut map);
    map.text_font = text_font(&map, database.defaults.charset, &usages);

    let text_font = usize::from(map.text_font).checked_sub(1).and_then(|font| fonts.get(font));
    let alphabet = Alphabet::new(text_font);
    for (code, glyph) in (FIRST_UDG..).zip(&database.udgs) {
        // Every game has UDGs, and few of them are letters.
        if is_candidate(code) && usage(code).is_in_words() && map.letter(0, code).is_none() {
            let letter = choose(&alphabet.readings(glyph), code, usage(code), is_spanish);
            if let Some(letter) = letter.or_else(|| by_usage(glyph, code, usage(code))) {
                (0..FONTS as u8).for_each(|font| map.set(font, code, letter));
            }
        }
    }
    if let Some(font) = text_font {
        for code in candidates {
            if !map.replaces(code)
                && let Some(letter) = by_usage(&shape::glyph(font, code), code, usage(code))
            {
                map.set(map.text_font, code, letter);
            }
        }
    }
    let is_spelt = map.special_words.iter().any(|word| word.contains(&ENYE));
    if is_spanish && is_spelt && map.letter(map.text_font, ENYE).is_none() {
        map.set(map.text_font, ENYE, 'Ñ');
    }
    map.mends = mend::find(database, &map, is_spanish);
    map
}

/// The best of a glyph's readings that there is enough evidence for.
fn choose(readings: &[(char, u32)], code: u8, usage: &Usage, is_spanish: bool) -> Option<char> {
    let share = |part: u32, weight: u32| weight * part.min(usage.count) / usage.count.max(1);
    let is_credible = |&&(letter, distance): &&(char, u32)| {
        tolerance(letter, code, usage, is_spanish).is_some_and(|most| distance <= most)
    };
    let cost = |&&(letter, distance): &&(char, u32)| {
        let wrong_case = match (letter.is_uppercase(), letter.is_lowercase()) {
            (true, _) => share(usage.after_small_letter, WRONG_CASE),
            (_, true) => share(usage.beside_letter - usage.beside_small_letter, WRONG_CASE / 4),
            _ => 0,
        };
        distance + wrong_case + USAGE_WEIGHT - share(usage.votes_for(letter), USAGE_WEIGHT)
    };
    readings.iter().filter(is_credible).min_by_key(cost).map(|reading| reading.0)
}

/// How far a glyph may be from a letter, given how its code is used, and still be that letter.
fn tolerance(letter: char, code: u8, usage: &Usage, is_spanish: bool) -> Option<u32> {
    let is_sign = !letter.is_alphabetic();
    let votes = usage.votes_for(letter);
    let most_votes = usage.favourite().map_or(0, |(_, votes)| votes);
    let is_used_as_another = most_votes >= CONVINCING_VOTES && 3 * votes < most_votes;
    // The dot of ¿ and ¡ says much, and no letter suffers more from squashing than N.
    let clear = if is_sign || letter == 'Ñ' { PLAUSIBLE } else { CLEAR };
    if is_sign && 2 * usage.after_letter > usage.count {
        None
    } else if !is_spanish {
        (!is_sign).then_some(EXACT)
    } else if code.is_ascii_alphanumeric() || usage::is_sentence_mark(code) {
        (votes > 0).then_some(clear)
    } else if usage.count > 0 && usage.beside_letter == 0 || is_used_as_another {
        Some(EXACT)
    } else if !usage.is_in_words() {
        Some(clear)
    } else if votes > 0 {
        Some(LIKELY)
    } else {
        // These join words in any language.
        Some(if b"-/".contains(&code) { clear } else { PLAUSIBLE })
    }
}

/// A squashed Ó may look just like ó. If a font seems to have a letter twice, the one that never
/// follows a small letter is the capital.
fn tell_capitals(found: &mut [(u8, char)], usages: &[Usage]) {
    let is_inner = |code: u8| usages[usize::from(code)].after_small_letter > 0;
    for at in 0..found.len() {
        let (code, letter) = found[at];
        let has_twin = found.iter().any(|&(other, same)| same == letter && is_inner(other));
        if has_twin && !is_inner(code) {
            found[at].1 = capital(letter);
        }
    }
}

/// The letter that most uses of a code are typical of.
fn by_usage(glyph: &[u8; 8], code: u8, usage: &Usage) -> Option<char> {
    let (letter, votes) = usage.favourite()?;
    let is_free = !code.is_ascii_alphanumeric() && !usage::is_sentence_mark(code);
    let is_convincing = votes >= CONVINCING_VOTES && 2 * votes > usage.count;
    (is_free && is_convincing && shape::has_room_for_mark(glyph)).then_some(letter)
}

/// A game may leave its default font at once, so the font whose letters the texts use most wins.
fn text_font(map: &Charmap, default: u8, usages: &[Usage]) -> u8 {
    let uses = |font: u8| -> u32 {
        let letters = map.letters().filter(|letter| letter.0 == font);
        letters.map(|(_, code, _)| usages[usize::from(code)].beside_letter).sum()
    };
    let last = map.last_font.unwrap_or(0);
    let default = if default <= last { default } else { 0 };
    let best = (1..=last).rev().max_by_key(|&font| uses(font));
    best.filter(|&best| uses(best) > 2 * uses(default)).unwrap_or(default)
}

fn special_words(database: &Database) -> Vec<[u8; WORD_LENGTH]> {
    let is_special = |code: &u8| !matches!(code, b'A'..=b'Z' | b'0'..=b'9' | b' ' | b'*' | b'_');
    let spellings = database.vocabulary.iter().map(|word| word.spelling);
    spellings.filter(|spelling| spelling.iter().any(is_special)).collect()
}
