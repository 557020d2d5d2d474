//! The whole of each word that the vocabulary cuts short.

use std::collections::BTreeMap;

use super::Driver;

/// PAW keeps, and compares, no more of a word than this.
const STORED_LETTERS: usize = 5;

impl Driver {
    /// Each word of the vocabulary, and in small letters how the game's texts spell it: `LANTE`
    /// and `lantern`.
    pub fn whole_words(&self) -> BTreeMap<String, String> {
        let (Some(database), charmap) = (self.database(), self.charmap()) else {
            return BTreeMap::new();
        };
        let texts = (database.locations.iter().map(|location| &location.text))
            .chain(database.objects.iter().map(|object| &object.text))
            .chain(&database.messages)
            .chain(&database.system_messages);
        let prose: Vec<_> = texts.map(|text| charmap.plain(text)).collect();
        spell(database.vocabulary.iter().map(|word| charmap.word(word)), &prose.join(" "))
    }
}

fn spell(vocabulary: impl Iterator<Item = String>, prose: &str) -> BTreeMap<String, String> {
    let fold = |word: &str| deunicode::deunicode(word).to_lowercase();
    let prose = prose.to_lowercase();
    let mut spellings = BTreeMap::<String, BTreeMap<&str, u32>>::new();
    for word in prose.split(|letter: char| !letter.is_alphanumeric()) {
        let stem = fold(word).chars().take(STORED_LETTERS).collect();
        *spellings.entry(stem).or_default().entry(word).or_default() += 1;
    }
    let whole = |stored: &str| {
        let seen = spellings.get(&fold(stored))?;
        // "open" for "opens" and "opened": what another spelling only extends is the root.
        let uses = |root: &str| -> u32 {
            seen.iter().filter(|(word, _)| word.starts_with(root)).map(|it| it.1).sum()
        };
        seen.keys().max_by_key(|word| uses(word)).map(|word| word.to_string())
    };
    vocabulary
        .map(|stored| (stored.clone(), whole(&stored).unwrap_or(stored.to_lowercase())))
        .collect()
}

#[test]
fn words_are_whole_where_the_texts_have_them() {
    let vocabulary = ["CAMIO", "EXAMI", "LAMP", "LANTE"].map(str::to_owned);
    let words =
        spell(vocabulary.into_iter(), "A Lantern. Lanterns, lanterns and lamps! El camión.");
    assert_eq!(Vec::from_iter(words.into_values()), ["camión", "exami", "lamp", "lantern"]);
}
