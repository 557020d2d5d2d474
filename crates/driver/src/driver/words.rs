//! The game's words as people write them: the vocabulary keeps only the start of each.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use pawprint_database::{Charmap, Database, Language, Text, Word, WordKind};

use super::Driver;
use super::common_words::common_words;

/// PAW keeps, and compares, no more of a word than this.
const STORED_LETTERS: usize = 5;
/// Shorter words that are not in our list are likely to be abbreviations.
const SHORTEST_WORD: usize = 3;

impl Driver {
    /// What the parser takes a typed word for, if the game knows it.
    pub fn word(&self, typed: &str) -> Option<Word> {
        find(self.database()?, self.charmap(), typed)
    }

    /// Each word of the vocabulary, and in small letters the whole of it, as the game's texts or
    /// our list of common words have it: `LANTE` and `lantern`.
    pub fn whole_words(&self) -> BTreeMap<String, String> {
        let pair = |it: Spelling| (self.charmap().word(&it.word), it.whole);
        self.spellings().into_iter().map(pair).collect()
    }

    /// For each kind and number of word that can be typed, the synonym that a person would choose,
    /// whole and in small letters.
    pub fn word_names(&self) -> BTreeMap<(WordKind, u8), String> {
        let mut spellings = self.spellings();
        spellings.retain(|it| self.word(&it.whole) == Some(it.word));
        // The last of each word's synonyms stays.
        spellings.reverse();
        spellings.sort_by_key(|it| it.merit);
        spellings.into_iter().map(|it| ((it.word.kind, it.word.number), it.whole)).collect()
    }

    fn spellings(&self) -> Vec<Spelling> {
        let Some(database) = self.database() else { return Vec::new() };
        let speller = Speller::new(database, self.charmap());
        database.vocabulary.iter().map(|word| speller.spell(*word)).collect()
    }
}

fn find(database: &Database, charmap: &Charmap, typed: &str) -> Option<Word> {
    let codes = charmap.encode_line(typed).ok()?;
    let is_letter = |code: &u8| {
        code.is_ascii_alphanumeric()
            || (database.language == Language::Spanish && b"#$%&@\\".contains(code))
    };
    if codes.is_empty() || !codes.iter().all(is_letter) {
        return None;
    }
    let spelling = std::array::from_fn(|at| codes.get(at).copied().unwrap_or(b' '));
    database.vocabulary.iter().find(|word| word.spelling == spelling).copied()
}

struct Spelling {
    word: Word,
    whole: String,
    merit: Merit,
}

/// Why to prefer a word to its synonyms, from the weakest reason to the strongest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Merit {
    /// Nothing spells it. One that is shorter than the stored letters is at least whole.
    Unseen {
        is_whole: bool,
        letters: usize,
    },
    InTexts {
        uses: u32,
    },
    Common {
        rank: Reverse<usize>,
    },
    /// An object that it stands for is called so.
    NamesObject {
        uses: u32,
    },
}

/// How often each word is used, by its stored letters.
type Uses = BTreeMap<String, BTreeMap<String, u32>>;

struct Speller<'a> {
    database: &'a Database,
    charmap: &'a Charmap,
    prose: Uses,
    /// By stored letters, with each one's place in the list.
    common: BTreeMap<String, (usize, &'static str)>,
}

impl<'a> Speller<'a> {
    fn new(database: &'a Database, charmap: &'a Charmap) -> Self {
        let texts = (database.locations.iter().map(|location| &location.text))
            .chain(database.objects.iter().map(|object| &object.text))
            .chain(&database.messages)
            .chain(&database.system_messages);
        let mut common = BTreeMap::new();
        for (rank, word) in common_words(database.language).enumerate() {
            common.entry(stem(word)).or_insert((rank, word));
        }
        Self { database, charmap, prose: count_uses(texts, charmap), common }
    }

    fn spell(&self, word: Word) -> Spelling {
        let stored = self.charmap.word(&word).to_lowercase();
        let (stem, letters) = (stem(&stored), stored.chars().count());
        let is_thing = matches!(word.kind, WordKind::Noun | WordKind::Adjective);
        let in_texts = || {
            let (whole, uses) = self.root(word, self.prose.get(&stem)?)?;
            (letters >= SHORTEST_WORD).then_some((whole, Merit::InTexts { uses }))
        };
        let common = || {
            let &(rank, whole) = self.common.get(&stem)?;
            let merit = Merit::Common { rank: Reverse(rank) };
            self.is_read_as(whole, word).then(|| (whole.to_owned(), merit))
        };
        let found = match is_thing && !word.acts_as_verb() {
            true => self.in_object_names(word, &stem).or_else(in_texts).or_else(|| {
                // Our list is mostly of verbs, so it says nothing of which noun is best.
                common().map(|(whole, _)| (whole, Merit::InTexts { uses: 0 }))
            }),
            false => common().or_else(in_texts),
        };
        let is_whole = (SHORTEST_WORD..STORED_LETTERS).contains(&letters);
        let (whole, merit) = found.unwrap_or((stored, Merit::Unseen { is_whole, letters }));
        Spelling { word, whole, merit }
    }

    fn in_object_names(&self, word: Word, stem: &str) -> Option<(String, Merit)> {
        let objects = self.database.objects.iter().filter(|object| {
            word.number == if word.kind == WordKind::Noun { object.noun } else { object.adjective }
        });
        let names = count_uses(objects.map(|object| &object.text), self.charmap);
        let (whole, _) = self.root(word, names.get(stem).filter(|_| stem.len() > 1)?)?;
        Some((whole, Merit::NamesObject { uses: self.prose.get(stem)?.values().sum() }))
    }

    /// Of the texts' words that start as this one does, the one to type, and how much it is used.
    fn root(&self, word: Word, seen: &BTreeMap<String, u32>) -> Option<(String, u32)> {
        // "open" for "opens" and "opened": what another spelling only extends is the root.
        let uses = |root: &str| -> u32 {
            seen.iter().filter(|(word, _)| word.starts_with(root)).map(|it| it.1).sum()
        };
        let form = |seen: &String| match (word.kind, self.database.language) {
            (WordKind::Verb, Language::Spanish) => spanish_command(seen),
            (WordKind::Verb, _) => Some(english_command(seen)),
            _ => Some(seen.clone()),
        };
        let forms = seen.keys().filter_map(|seen| Some((form(seen)?, uses(seen))));
        forms.filter(|(whole, _)| self.is_read_as(whole, word)).max_by_key(|&(_, uses)| uses)
    }

    fn is_read_as(&self, whole: &str, word: Word) -> bool {
        find(self.database, self.charmap, whole).is_some_and(|it| it.spelling == word.spelling)
    }
}

fn stem(word: &str) -> String {
    deunicode::deunicode(word).chars().take(STORED_LETTERS).collect()
}

fn count_uses<'a>(texts: impl Iterator<Item = &'a Text>, charmap: &Charmap) -> Uses {
    let mut uses = Uses::new();
    for text in texts {
        let text = charmap.plain(text).to_lowercase();
        for word in text.split(|it: char| !it.is_alphanumeric()).filter(|it| !it.is_empty()) {
            *uses.entry(stem(word)).or_default().entry(word.to_owned()).or_default() += 1;
        }
    }
    uses
}

/// "polish" for "polished", and "wriggle" for "wriggling".
fn english_command(seen: &str) -> String {
    const BEFORE_SILENT_E: [&str; 16] = [
        "c", "v", "z", "u", "bl", "dl", "gl", "kl", "pl", "tl", "dg", "rg", "at", "is", "ur", "os",
    ];
    let without = |ending| seen.strip_suffix(ending).filter(|it| it.len() >= STORED_LETTERS);
    if let Some(root) = without("ing").or_else(|| without("ed").filter(|it| !it.ends_with('e'))) {
        return match root.as_bytes() {
            [.., a, b] if a == b && b"bdgmnpt".contains(b) => root[..root.len() - 1].to_owned(),
            _ if BEFORE_SILENT_E.iter().any(|it| root.ends_with(it)) => format!("{root}e"),
            _ => root.to_owned(),
        };
    }
    if let Some(root) = without("ies") {
        return format!("{root}y");
    }
    let hisses = |root: &&str| ["sh", "ch", "ss", "x"].iter().any(|it| root.ends_with(it));
    let singular = || without("s").filter(|it| !it.ends_with(['s', 'u', 'i']));
    without("es").filter(hisses).or_else(singular).unwrap_or(seen).to_owned()
}

/// Only an infinitive or the stored letters themselves: other endings are tenses and pronouns.
fn spanish_command(seen: &str) -> Option<String> {
    let is_infinitive = ["ar", "er", "ir", "rse"].iter().any(|ending| seen.ends_with(ending));
    (is_infinitive || seen.chars().count() <= STORED_LETTERS).then(|| seen.to_owned())
}

#[test]
fn an_english_verb_loses_its_ending() {
    let seen = "polished wriggling strapped vanishes whispers caress inflated proceed bring empowers purifies";
    let commands: Vec<_> = seen.split(' ').map(english_command).collect();
    let expected =
        "polish wriggle strap vanish whisper caress inflate proceed bring empower purify";
    assert_eq!(commands.join(" "), expected);
}
