//! Searches a game's texts and words as a player remembers them.

use pawprint_database::{Text, WordKind};

use crate::subject::one_line;
use crate::{Item, Subject};

/// As many letters of a word as the vocabulary keeps.
const WORD_LENGTH: usize = 5;

/// A text or word that holds what was searched for.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Match {
    pub item: Item,
    /// All of it, on one line.
    pub text: String,
}

/// Every location, message, system message, object and word that holds `wanted`, whatever the
/// letter case, accents and padding.
pub fn find(subject: &Subject, wanted: &str) -> Vec<Match> {
    let database = subject.database();
    let phrase = Phrase::new(wanted);
    let mut matches = Vec::new();
    let mut search = |item: fn(u8) -> Item, texts: &mut dyn Iterator<Item = &Text>| {
        let all = (0..=u8::MAX).zip(texts);
        let all = all.map(|(id, text)| Match { item: item(id), text: subject.line(text) });
        matches.extend(all.filter(|candidate| phrase.is_in(&candidate.text)));
    };
    search(Item::Location, &mut database.locations.iter().map(|location| &location.text));
    search(Item::Message, &mut database.messages.iter());
    search(Item::SystemMessage, &mut database.system_messages.iter());
    search(Item::Object, &mut database.objects.iter().map(|object| &object.text));
    for word in database.vocabulary.iter().filter(|word| word.kind != WordKind::Reserved) {
        let text = subject.charmap.word(word);
        if phrase.is_in(&text) || spells(wanted, &text) {
            matches.push(Match { item: Item::Word(word.kind, word.number), text });
        }
    }
    matches
}

/// Whether the parser would take one typed word for this spelling, accents aside.
pub(crate) fn spells(typed: &str, spelling: &str) -> bool {
    let typed = fold(typed);
    !typed.contains(' ') && typed.chars().take(WORD_LENGTH).eq(fold(spelling).chars())
}

/// Words to be found in order.
pub(crate) struct Phrase(Vec<String>);

impl Phrase {
    pub(crate) fn new(wanted: &str) -> Self {
        Self(fold(wanted).split_whitespace().map(str::to_owned).collect())
    }

    /// The space between two words is optional, as authors leave it out at the end of a full row.
    pub(crate) fn is_in(&self, text: &str) -> bool {
        let Some(first) = self.0.first() else { return false };
        let text = fold(text);
        let follows = |start: usize| {
            let mut words = self.0.iter();
            words.try_fold(&text[start..], |rest, word| rest.trim_start().strip_prefix(word))
        };
        (0..text.len()).any(|start| text[start..].starts_with(first) && follows(start).is_some())
    }
}

/// Lower-case ASCII on one line.
pub(crate) fn fold(text: &str) -> String {
    one_line(&deunicode::deunicode(text)).to_ascii_lowercase()
}
