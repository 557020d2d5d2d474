//! How a game's texts use each code: inside words or not, and as which Spanish letter.

use super::{FIRST_UDG, LAST_UDG};
use crate::{Database, Language, Text};

/// Surroundings that are typical of each letter, which `_` stands for. A space is a word's end.
#[rustfmt::skip]
const SURROUNDINGS: [(char, &[&str]); 7] = [
    ('á', &["est_ ", "est_s", "est_n", "m_s ", "tr_s ", " _rb", "m_gi", "r_pi", "l_mp", "m_qu",
            "_tic", "f_ci", "ll_ ", "ar_ ", "er_ ", "dr_ ", "ar_s", "er_s", "cu_l", "t_li", "c_ma"]),
    ('é', &[" qu_ ", "bi_n", "qui_n", "pu_s", "av_s", " _l ", " _st", "d_bi", "l_ct", "i_nd", " s_ ",
            "caf_", "n_ti", "h_ro"]),
    ('í', &["aqu_", "all_", "ah_ ", " as_ ", "r_a ", "r_as", "d_a", "b_a", "v_a", "n_a ", "g_a ",
            "c_a ", "c_o ", "r_o ", "f_ci", "l_qu", "_sim", " s_ ", "a_d", "rd_n"]),
    ('ó', &["ci_n ", "si_n ", "mi_n ", "gi_n ", "c_mo", "d_nd", "s_lo", "t_n ", "j_n ", "ag_n ",
            "z_n ", "l_n ", "c_n ", "r_n ", "s_ta", "i_ ", "l_gi", "r_xi"]),
    ('ú', &["lg_n", "ng_n", "eg_n", " a_n ", " _ni", "_til", " _lt", " t_ ", "m_si", "t_ne", "n_me",
            "h_me", "ba_l", "b_s ", "p_bl"]),
    ('ñ', &["ue_o", "ue_a", "a_a", "a_o", "se_a", "se_o", "ni_", "le_a", "pu_", "mu_e", "ru_"]),
    ('ü', &["g_e", "g_i"]),
];

/// Uses of one code that are looked at closely; more would only repeat them.
const SAMPLE: u32 = 24;
/// Characters that are read on each side of a code.
const REACH: usize = 3;
/// How far an opening sign's closing one is looked for.
const SENTENCE: usize = 120;
/// Bytes of text that the language is judged by.
const LANGUAGE_SAMPLE: usize = 2000;

/// Counts among the sampled uses of one code.
#[derive(Clone, Default)]
pub(super) struct Usage {
    pub count: u32,
    pub beside_letter: u32,
    pub beside_small_letter: u32,
    pub after_letter: u32,
    pub after_small_letter: u32,
    /// The uses that were typical of each small letter or opening sign.
    votes: Vec<(char, u32)>,
}

impl Usage {
    pub fn is_in_words(&self) -> bool {
        self.count > 0 && 2 * self.beside_letter >= self.count
    }

    pub fn votes_for(&self, letter: char) -> u32 {
        let small = letter.to_lowercase().next();
        let votes = self.votes.iter().find(|vote| Some(vote.0) == small);
        votes.map_or(0, |vote| vote.1)
    }

    pub fn favourite(&self) -> Option<(char, u32)> {
        self.votes.iter().copied().max_by_key(|vote| vote.1)
    }

    fn note(&mut self, text: &[u8], at: usize, is_spanish: bool) {
        let before: [u8; REACH] = printed(text, (0..at).rev());
        let after: [u8; REACH] = printed(text, at + 1..text.len());
        let (previous, next) = (before[0], after[0]);
        self.count += 1;
        self.beside_letter += u32::from(previous != b' ' || next != b' ');
        self.beside_small_letter +=
            u32::from(previous.is_ascii_lowercase() || next.is_ascii_lowercase());
        self.after_letter += u32::from(previous != b' ');
        self.after_small_letter += u32::from(previous.is_ascii_lowercase());
        if !is_spanish || previous == b' ' && next == b' ' {
            return;
        }

        let mut window = [b'_'; 2 * REACH + 1];
        for distance in 0..REACH {
            window[REACH - 1 - distance] = before[distance].to_ascii_lowercase();
            window[REACH + 1 + distance] = after[distance].to_ascii_lowercase();
        }
        let window = pack(&window, REACH).0;
        for (mask, pattern, letter) in PATTERNS.iter().copied().take_while(|it| it.0 != 0) {
            if window & mask == pattern {
                self.vote(letter);
            }
        }
        if previous == b' ' {
            match text[at + 1..].iter().take(SENTENCE).find(|code| b"?!.".contains(code)) {
                Some(b'?') => self.vote('¿'),
                Some(b'!') => self.vote('¡'),
                _ => {}
            }
        }
    }

    fn vote(&mut self, letter: char) {
        match self.votes.iter_mut().find(|vote| vote.0 == letter) {
            Some(vote) => vote.1 += 1,
            None => self.votes.push((letter, 1)),
        }
    }
}

/// [`SURROUNDINGS`] as mask, pattern and letter, so that each is one comparison.
const PATTERNS: [(u64, u64, char); 128] = {
    let mut patterns = [(0, 0, ' '); 128];
    let (mut count, mut row) = (0, 0);
    while row < SURROUNDINGS.len() {
        let (letter, surroundings) = SURROUNDINGS[row];
        let mut column = 0;
        while column < surroundings.len() {
            let bytes = surroundings[column].as_bytes();
            let mut centre = 0;
            while bytes[centre] != b'_' {
                centre += 1;
            }
            let (pattern, mask) = pack(bytes, centre);
            patterns[count] = (mask, pattern, letter);
            count += 1;
            column += 1;
        }
        row += 1;
    }
    patterns
};

/// The bytes as one number with `centre` in a fixed place, and a mask of the places they fill.
const fn pack(bytes: &[u8], centre: usize) -> (u64, u64) {
    let (mut packed, mut mask, mut at) = (0, 0, 0);
    while at < bytes.len() {
        let shift = 8 * (at + REACH - centre);
        packed |= (bytes[at] as u64) << shift;
        mask |= 0xFF << shift;
        at += 1;
    }
    (packed, mask)
}

/// The first characters printed at the given places, with a space for whatever is no letter.
/// Changes of font and colour do not break a word.
fn printed<const N: usize>(text: &[u8], places: impl Iterator<Item = usize>) -> [u8; N] {
    let is_parameter = |at: usize| at > 0 && (16..=21).contains(&text[at - 1]);
    let is_silent = |at: usize| matches!(text[at], 0..=5 | 16..=21) || is_parameter(at);
    let mut codes = places.filter(|&at| !is_silent(at)).map(|at| text[at]);
    std::array::from_fn(|_| codes.next().filter(u8::is_ascii_alphabetic).unwrap_or(b' '))
}

/// Whether a game could give up this code for a letter. Spanish can spare k and w.
pub(super) fn can_be_redrawn(code: u8, is_spanish: bool) -> bool {
    match code {
        b'_' | b'.' => false,
        b'k' | b'w' | b'K' | b'W' | b'0'..=b'9' => is_spanish,
        _ if is_sentence_mark(code) => is_spanish,
        33..128 => !code.is_ascii_alphabetic(),
        _ => (FIRST_UDG..=LAST_UDG).contains(&code),
    }
}

/// Whether the code's usual character stands next to letters anyway.
pub(super) fn is_sentence_mark(code: u8) -> bool {
    b",:;!?\"'()".contains(&code)
}

/// The usage of every code. Which font a text is printed in depends on the game's rules, so all
/// fonts share one count.
pub(super) fn survey(database: &Database, is_spanish: bool) -> Vec<Usage> {
    let mut usages = vec![Usage::default(); 256];
    let mut wanted: [bool; 256] =
        std::array::from_fn(|code| can_be_redrawn(code as u8, is_spanish));
    let words = database.vocabulary.iter().map(|word| &word.spelling[..]);
    for text in texts(database).map(|text| &text.bytes[..]).chain(words) {
        for (at, &code) in text.iter().enumerate() {
            if wanted[usize::from(code)] {
                let usage = &mut usages[usize::from(code)];
                // Rows of one character are ornaments, and would crowd words out of the sample.
                if text.get(at + 1) != Some(&code) && text[..at].last() != Some(&code) {
                    usage.note(text, at, is_spanish);
                    wanted[usize::from(code)] = usage.count < SAMPLE;
                }
            }
        }
    }
    usages
}

/// Spanish games were also written with the English interpreter, so the words have a say.
pub(super) fn is_spanish(database: &Database) -> bool {
    let bytes = texts(database).flat_map(|text| text.bytes.iter().chain(b" "));
    let sample: Vec<u8> = bytes.take(LANGUAGE_SAMPLE).map(u8::to_ascii_lowercase).collect();
    let balance = sample.split(|code| !code.is_ascii_alphabetic()).map(|word| match word {
        b"el" | b"la" | b"de" | b"que" | b"una" | b"un" | b"en" | b"hay" | b"los" | b"del" => 1,
        b"the" | b"you" | b"of" | b"and" | b"is" | b"to" | b"in" => -1,
        _ => 0,
    });
    database.language == Language::Spanish || balance.sum::<i32>() > 2
}

pub(super) fn texts(database: &Database) -> impl Iterator<Item = &Text> {
    let locations = database.locations.iter().map(|location| &location.text);
    let objects = database.objects.iter().map(|object| &object.text);
    locations.chain(&database.messages).chain(objects).chain(&database.system_messages)
}
