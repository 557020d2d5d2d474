//! The few classes of word by which a place is found in a sentence.

use std::collections::HashMap;
use std::sync::LazyLock;

/// Each is a `[Section]` of the word lists, which say what it holds.
#[derive(Clone, Copy, Debug)]
pub(super) enum Class {
    Determiner,
    Player,
    Stance,
    Entering,
    Copula,
    Pointer,
    Within,
    Beside,
    Of,
    And,
    Adverb,
    Verb,
    Other,
    Compass,
    Place,
    Vague,
    Part,
    Filler,
    Doorway,
    /// Any word that ends a noun phrase.
    Grammar,
    /// Any word that shows a text to be a sentence.
    Clause,
    /// Any word that a name cannot end in.
    Dangling,
}

impl Class {
    const LISTED: [Self; 19] = {
        use Class::*;
        [
            Determiner, Player, Stance, Entering, Copula, Pointer, Within, Beside, Of, And, Adverb,
            Verb, Other, Compass, Place, Vague, Part, Filler, Doorway,
        ]
    };

    const fn bits(self) -> u32 {
        use Class::*;
        const CLAUSE: u32 = Player.bit() | Copula.bit() | Verb.bit();
        const DANGLING: u32 = Determiner.bit() | Of.bit() | And.bit() | Other.bit();
        const LINKS: u32 = Entering.bit() | Within.bit() | Beside.bit();
        match self {
            Grammar => CLAUSE | DANGLING | LINKS | Pointer.bit() | Adverb.bit(),
            Clause => CLAUSE,
            Dangling => DANGLING,
            listed => listed.bit(),
        }
    }

    const fn bit(self) -> u32 {
        1 << self as u32
    }
}

/// The classes that a word is in.
#[derive(Clone, Copy)]
pub(super) struct Classes(u32);

impl Classes {
    pub fn has(self, class: Class) -> bool {
        self.0 & class.bits() != 0
    }
}

pub(super) struct Lexicon {
    classes: HashMap<&'static str, u32>,
    /// Whether adjectives follow their noun, and a verb needs no subject.
    pub is_spanish: bool,
}

static ENGLISH: LazyLock<Lexicon> =
    LazyLock::new(|| Lexicon::new(include_str!("english.txt"), false));
static SPANISH: LazyLock<Lexicon> =
    LazyLock::new(|| Lexicon::new(include_str!("spanish.txt"), true));

impl Lexicon {
    fn new(lists: &'static str, is_spanish: bool) -> Self {
        let (mut classes, mut bits) = (HashMap::new(), 0);
        for line in lists.lines() {
            match line.strip_prefix('[').and_then(|line| line.split_once(']')) {
                Some((name, _)) => {
                    let class = Class::LISTED.into_iter().find(|it| format!("{it:?}") == name);
                    bits = class.expect("a section is named after a class").bits();
                }
                None => {
                    line.split_whitespace().for_each(|it| *classes.entry(it).or_default() |= bits)
                }
            }
        }
        Self { classes, is_spanish }
    }

    /// For the language of these texts, which need not be the interpreter's.
    pub fn of(texts: &[String]) -> &'static Self {
        let words = || texts.iter().flat_map(|text| text.split_whitespace().take(12));
        let count = |common: [&str; 6]| {
            words().filter(|word| common.iter().any(|it| it.eq_ignore_ascii_case(word))).count()
        };
        let spanish = count(["el", "la", "un", "una", "en", "de"]);
        if spanish > count(["the", "an", "is", "you", "in", "of"]) { &SPANISH } else { &ENGLISH }
    }

    /// `word` is folded. A place is still one in the plural, or after a hyphen.
    pub fn classes(&self, word: &str) -> Classes {
        let listed = |word: &str| self.classes.get(word).copied().unwrap_or(0);
        let stems =
            [word.strip_suffix('s'), word.strip_suffix("es"), word.rsplit_once('-').map(|it| it.1)];
        let of_stems = stems.into_iter().flatten().fold(0, |bits, stem| bits | listed(stem));
        Classes(listed(word) | of_stems & Class::Place.bits())
    }

    pub fn is(&self, word: &str, class: Class) -> bool {
        self.classes(word).has(class)
    }
}

/// In small letters and without accents, which authors often leave out.
pub(super) fn fold(word: &str) -> String {
    deunicode::deunicode(word).to_ascii_lowercase()
}

/// Whether a full stop after this word leaves the sentence open.
pub(super) fn is_abbreviation(word: &str) -> bool {
    word.starts_with(char::is_uppercase)
        && (word.len() == 1 || ["no", "mr", "mrs", "dr", "st", "sr", "sra"].contains(&&*fold(word)))
}
