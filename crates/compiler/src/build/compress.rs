//! Chooses the 90 abbreviations that suit a game's texts, and spells each text with them.

use std::cmp::Reverse;

use pawprint_database::Database;
use pawprint_database::layout::{END, END_OF_TEXT, FIRST_TOKEN, TOKEN_COUNT};

/// The interpreter reads these without expanding them: the worn tag, which it measures, yes and
/// no, and the cursor.
const PLAIN_SYSTEM_MESSAGES: [usize; 4] = [10, 30, 31, 34];
/// The entry before the first real one.
const DUMMY: [u8; 2] = [0, 0x80];
const LAST_LETTER: u8 = 0x80;
/// Stands for a byte that no abbreviation may cover.
const FIXED: u8 = 0;
const LETTERS: usize = 128;
/// Letters, then abbreviations, of which there are more than will be kept while choosing.
const SYMBOLS: usize = 256;
const LONGEST: usize = 40;

/// For each round of choosing: how many abbreviations to keep, and how many new ones to try.
#[rustfmt::skip]
const ROUNDS: [(usize, usize); 14] = [
    (0, 30), (30, 30), (60, 30), (80, 30), (90, 30), (90, 30), (95, 25), (95, 20),
    (95, 15), (95, 10), (98, 0), (94, 0), (92, 0), (TOKEN_COUNT, 0),
];

/// A text, with what may be abbreviated in it.
pub(super) struct Prose<'a> {
    bytes: &'a [u8],
    /// The same bytes, or [`FIXED`].
    open: Vec<u8>,
    has_keyword: bool,
    /// How much a byte saved here counts.
    pub weight: u32,
}

/// In the order of [`super::all_texts`].
pub(super) fn prose(database: &Database) -> Vec<Prose<'_>> {
    let mut all: Vec<_> = super::all_texts(database).map(|text| Prose::new(&text.bytes)).collect();
    let (objects, rest) = all.split_at_mut(database.objects.len());
    objects.iter_mut().for_each(Prose::keep_name_readable);
    for (number, text) in rest[..database.system_messages.len()].iter_mut().enumerate() {
        if PLAIN_SYSTEM_MESSAGES.contains(&number) {
            text.open.fill(FIXED);
        }
    }
    all
}

impl<'a> Prose<'a> {
    fn new(bytes: &'a [u8]) -> Self {
        let (mut parameters, mut has_keyword) = (0, false);
        let open = bytes.iter().map(|&code| {
            match code {
                _ if parameters > 0 => parameters -= 1,
                16..=21 => parameters = 1,
                22 | 23 => parameters = 2,
                b'_' => {}
                32..128 => return code,
                FIRST_TOKEN.. => has_keyword |= code != END,
                _ => {}
            }
            FIXED
        });
        Self { bytes, open: open.collect(), has_keyword, weight: 1 }
    }

    /// To name an object, the interpreter skips its first word and stops at a full stop.
    fn keep_name_readable(&mut self) {
        let is_letter = |&code: &u8| code > b' ';
        let word = self.open.iter().position(is_letter).unwrap_or(0);
        let space = self.bytes[word..].iter().position(|&code| code == b' ');
        let end = space.map_or(self.bytes.len(), |space| word + space + 1);
        self.open[..end].fill(FIXED);
        self.open.iter_mut().filter(|code| **code == b'.').for_each(|code| *code = FIXED);
    }
}

/// Abbreviations, with a trie to find them by.
pub(super) struct Dictionary {
    entries: Vec<Vec<u8>>,
    /// The next node by node and letter. Node 0 is the root, to which nothing leads.
    next: Vec<[u16; LETTERS]>,
    /// The symbol that ends at each node, or 0.
    ends: Vec<u8>,
}

/// The shortest spelling of the rest of a text, from one of its bytes.
#[derive(Clone, Copy, Default)]
struct Step {
    cost: u32,
    symbol: u8,
    length: u16,
}

impl Dictionary {
    fn new(entries: Vec<Vec<u8>>) -> Self {
        let (mut next, mut ends) = (vec![[0; LETTERS]], vec![0]);
        for (index, entry) in entries.iter().enumerate() {
            if entry.contains(&FIXED) {
                continue;
            }
            let mut node = 0;
            for &letter in entry {
                if next[node][usize::from(letter)] == 0 {
                    next[node][usize::from(letter)] = next.len() as u16;
                    next.push([0; LETTERS]);
                    ends.push(0);
                }
                node = next[node][usize::from(letter)].into();
            }
            ends[node] = (LETTERS + index) as u8;
        }
        Self { entries, next, ends }
    }

    /// A game's own dictionary, if it has one that can be used.
    pub fn inherit(entries: &[Vec<u8>], prose: &[Prose]) -> Option<Self> {
        let is_sound = |entry: &Vec<u8>| (1..=LONGEST).contains(&entry.len()) && entry.is_ascii();
        let usable = entries.len() == TOKEN_COUNT && entries.iter().all(is_sound);
        (usable && !has_keywords(prose)).then(|| Self::new(entries.to_vec()))
    }

    /// Each round spells the texts, drops the abbreviations that save least, and tries the
    /// commonest pairs of symbols as new ones. It is empty if abbreviating saves nothing.
    pub fn choose(prose: &[Prose]) -> Self {
        let mut dictionary = Self::new(Vec::new());
        if has_keywords(prose) {
            return dictionary;
        }
        let mut counts = vec![0; SYMBOLS * SYMBOLS];
        for (keep, add) in ROUNDS {
            dictionary = dictionary.improve(prose, keep, add, &mut counts);
        }
        let saved = |text: &Prose| text.bytes.len() + 1 - dictionary.store(text).len();
        let pays = prose.iter().map(saved).sum::<usize>() > dictionary.bytes().len();
        if pays { dictionary } else { Self::new(Vec::new()) }
    }

    /// `counts` has room to count each pair of symbols, and is left full of zeros as it came.
    fn improve(&self, prose: &[Prose], keep: usize, add: usize, counts: &mut [i64]) -> Self {
        let (mut uses, mut pairs) = ([0; SYMBOLS], Vec::new());
        let mut steps = Vec::new();
        for text in prose {
            self.spell(&text.open, 0, &mut steps);
            let (mut at, mut previous) = (0, 0);
            while at < text.open.len() {
                let symbol = usize::from(steps[at].symbol);
                uses[symbol] += i64::from(text.weight);
                if previous != 0 && symbol != 0 && add > 0 {
                    let pair = previous * SYMBOLS + symbol;
                    if counts[pair] == 0 {
                        pairs.push(pair);
                    }
                    counts[pair] += i64::from(text.weight);
                }
                (at, previous) = (at + usize::from(steps[at].length), symbol);
            }
        }
        // The dictionary lies on page 0, with the first text.
        let price = |length: usize| (length as i64 - 1) * i64::from(prose[0].weight);

        let old = self.entries.iter().zip(LETTERS..).map(|(entry, symbol)| {
            self.spell(entry, symbol as u8, &mut steps);
            (uses[symbol] * (i64::from(steps[0].cost) - 1) - price(entry.len()), entry)
        });
        let old = best(old.filter(|(_, entry)| entry.len() <= LONGEST));
        let mut entries: Vec<_> = old.take(keep).cloned().collect();

        let alphabet: [u8; LETTERS] = std::array::from_fn(|letter| letter as u8);
        let letters = |symbol: usize| match symbol.checked_sub(LETTERS) {
            Some(index) => &self.entries[index][..],
            None => &alphabet[symbol..=symbol],
        };
        pairs.sort_unstable();
        let new = pairs.into_iter().filter_map(|pair| {
            let count = std::mem::take(&mut counts[pair]);
            let halves = [letters(pair / SYMBOLS), letters(pair % SYMBOLS)];
            let length = halves[0].len() + halves[1].len();
            (count > 1 && length <= LONGEST).then(|| (count - price(length), halves))
        });
        let full = entries.len() + add;
        for entry in best(new).map(|halves| halves.concat()) {
            if entries.len() == full {
                break;
            } else if !entries.contains(&entry) {
                entries.push(entry);
            }
        }
        Self::new(entries)
    }

    /// Finds the shortest spelling that does without the symbol `banned`.
    fn spell(&self, open: &[u8], banned: u8, steps: &mut Vec<Step>) {
        steps.clear();
        steps.resize(open.len() + 1, Step::default());
        let (steps, next, ends) = (&mut steps[..], &self.next[..], &self.ends[..]);
        let mut start = open.len();
        while start > 0 {
            start -= 1;
            let mut best = Step { cost: steps[start + 1].cost + 1, symbol: open[start], length: 1 };
            let (mut node, mut end) = (0, start);
            while end < open.len() {
                node = next[node][open[end] as usize] as usize;
                end += 1;
                if node == 0 {
                    break;
                }
                let (symbol, cost) = (ends[node], steps[end].cost + 1);
                if symbol != 0 && symbol != banned && cost <= best.cost {
                    best = Step { cost, symbol, length: (end - start) as u16 };
                }
            }
            steps[start] = best;
        }
    }

    /// A text as a page holds it.
    pub fn store(&self, text: &Prose) -> Vec<u8> {
        let (mut steps, mut stored, mut at) = (Vec::new(), Vec::new(), 0);
        self.spell(&text.open, 0, &mut steps);
        while at < text.bytes.len() {
            let index = steps[at].symbol.checked_sub(LETTERS as u8);
            stored.push(!index.map_or(text.bytes[at], |index| FIRST_TOKEN + index));
            at += usize::from(steps[at].length);
        }
        stored.push(!END_OF_TEXT);
        stored
    }

    /// The dictionary as page 0 holds it.
    pub fn bytes(&self) -> Vec<u8> {
        if self.entries.is_empty() {
            return vec![END];
        }
        let mut bytes = DUMMY.to_vec();
        for index in 0..TOKEN_COUNT {
            bytes.extend(self.entries.get(index).map_or(&b" "[..], Vec::as_slice));
            *bytes.last_mut().expect("it has the dummy") |= LAST_LETTER;
        }
        bytes
    }
}

/// Those that gain anything, the best first.
fn best<T>(valued: impl Iterator<Item = (i64, T)>) -> impl Iterator<Item = T> {
    let mut valued: Vec<_> = valued.filter(|&(gain, _)| gain > 0).collect();
    valued.sort_by_key(|&(gain, _)| Reverse(gain));
    valued.into_iter().map(|(_, entry)| entry)
}

/// BASIC's keywords have the codes that abbreviations would take.
fn has_keywords(prose: &[Prose]) -> bool {
    prose.iter().any(|text| text.has_keyword)
}
