//! Turns `flag:38` or `object:lamp` into the items that are meant.

use pawprint_database::{WordKind, flag};

use crate::choice::choose;
use crate::find::{Phrase, fold, spells};
use crate::{Item, Subject, find};

const MOST_SUGGESTED: usize = 12;

#[derive(Clone, Copy)]
enum Kind {
    Flag,
    Object,
    Location,
    Message,
    SystemMessage,
    Process,
    Word(Option<WordKind>),
}

const KINDS: &[(Kind, &[&str])] = &[
    (Kind::Flag, &["flag"]),
    (Kind::Object, &["object"]),
    (Kind::Location, &["location", "room"]),
    (Kind::Message, &["message", "msg"]),
    (Kind::SystemMessage, &["system-message", "sysmess", "sysmsg", "sm"]),
    (Kind::Process, &["process"]),
    (Kind::Word(None), &["word"]),
    (Kind::Word(Some(WordKind::Verb)), &["verb"]),
    (Kind::Word(Some(WordKind::Noun)), &["noun"]),
    (Kind::Word(Some(WordKind::Adjective)), &["adjective"]),
    (Kind::Word(Some(WordKind::Adverb)), &["adverb"]),
    (Kind::Word(Some(WordKind::Preposition)), &["preposition"]),
];

/// Why a query names nothing.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum QueryError {
    #[error(
        "\"{query}\" is not KIND:NUMBER or KIND:NAME, such as flag:38 or object:lamp; the kinds are {}",
        KINDS.iter().map(|(_, names)| names[0]).collect::<Vec<_>>().join(", ")
    )]
    Form { query: String },
    #[error("nothing in this game answers to \"{query}\"; give a number, or --find a text first")]
    NoSuchName { query: String },
    #[error("there is no \"{query}\": they are numbered from 0 to {last}")]
    NoSuchNumber { query: String, last: usize },
    #[error("\"{query}\" fits {count} things; give the number of one:\n{examples}")]
    TooMany { query: String, count: usize, examples: String },
}

impl Subject {
    /// The items that `KIND:NUMBER` or `KIND:NAME` stands for. A name is the source's, or else that
    /// of a system flag, a word, an object's noun, or part of a text.
    pub fn look_up(&self, query: &str) -> Result<Vec<Item>, QueryError> {
        let query = query.trim().to_owned();
        let at_digit = query.find(|c: char| c.is_ascii_digit()).map(|at| query.split_at(at));
        let splits = [query.split_once([':', '=']), at_digit, query.split_once(' ')];
        let read = splits
            .iter()
            .flatten()
            .find_map(|&(kind, key)| Some((choose(kind, KINDS).ok()?, key.trim())));
        let Some((kind, key)) = read.filter(|(_, key)| !key.is_empty()) else {
            return Err(QueryError::Form { query });
        };
        let is_number = key.bytes().all(|byte| byte.is_ascii_digit());
        // A word may be spelt in digits, and then it is meant as well as any of that number.
        let mut spelt = match kind {
            Kind::Word(_) if is_number => self.by_name(kind, key),
            _ => Vec::new(),
        };
        let mut items = match (kind, is_number) {
            (Kind::Word(kind), _) if !spelt.is_empty() => {
                spelt.extend(self.words(kind, |word| key.parse() == Ok(word.number)));
                spelt
            }
            (_, true) => self.by_number(kind, key.parse().ok()).map_err(|count| {
                QueryError::NoSuchNumber { query: query.clone(), last: count.saturating_sub(1) }
            })?,
            (_, false) => self.by_name(kind, key),
        };
        items.sort();
        items.dedup();
        match items.len() {
            0 => Err(QueryError::NoSuchName { query }),
            count if count > MOST_SUGGESTED => {
                let first = items[..MOST_SUGGESTED].iter();
                let lines: Vec<_> =
                    first.map(|&item| format!("  {}", self.describe(item))).collect();
                Err(QueryError::TooMany { query, count, examples: lines.join("\n") })
            }
            _ => Ok(items),
        }
    }

    /// The error is the size of the table.
    fn by_number(&self, kind: Kind, number: Option<u8>) -> Result<Vec<Item>, usize> {
        let database = self.database();
        let (item, count): (fn(u8) -> Item, usize) = match kind {
            Kind::Flag => (Item::Flag, 256),
            Kind::Object => (Item::Object, database.objects.len()),
            Kind::Location => (Item::Location, database.locations.len()),
            Kind::Message => (Item::Message, database.messages.len()),
            Kind::SystemMessage => (Item::SystemMessage, database.system_messages.len()),
            Kind::Process => (Item::Process, database.processes.len()),
            Kind::Word(kind) => {
                let number = number.ok_or(256_usize)?;
                let words = self.words(kind, |word| word.number == number);
                // Entries can use a number that has no spelling.
                let unspelt =
                    kind.map(|kind| Item::Word(kind, number)).filter(|_| words.is_empty());
                return Ok(words.into_iter().chain(unspelt).collect());
            }
        };
        let number = number.filter(|&number| usize::from(number) < count).ok_or(count)?;
        Ok(vec![item(number)])
    }

    fn by_name(&self, kind: Kind, name: &str) -> Vec<Item> {
        let mut declared = self.named_in_source(name);
        declared.retain(|&item| self.by_number(kind, Some(item.number())) == Ok(vec![item]));
        if !declared.is_empty() {
            return declared;
        }
        let spelt = |kind| self.words(kind, |word| spells(name, &self.charmap.word(word)));
        let by_text = |is_wanted: fn(&Item) -> bool| {
            find(self, name).into_iter().map(|found| found.item).filter(is_wanted).collect()
        };
        let or_else = |items: Vec<Item>, is_wanted| match items.is_empty() {
            true => by_text(is_wanted),
            false => items,
        };
        match kind {
            Kind::Flag => flag::by_name(name).map(Item::Flag).into_iter().collect(),
            Kind::Word(kind) => spelt(kind),
            Kind::Process if fold(name) == "response" => vec![Item::Process(0)],
            Kind::Process => Vec::new(),
            Kind::Message => by_text(|item| matches!(item, Item::Message(_))),
            Kind::SystemMessage => by_text(|item| matches!(item, Item::SystemMessage(_))),
            Kind::Location => {
                let phrase = Phrase::new(name);
                let titled = (0..=u8::MAX).filter(|&id| phrase.is_in(&self.location_name(id)));
                or_else(titled.map(Item::Location).collect(), |item| {
                    matches!(item, Item::Location(_))
                })
            }
            Kind::Object => {
                let nouns = spelt(Some(WordKind::Noun));
                let named = (0..=u8::MAX).zip(&self.database().objects);
                let named =
                    named.filter(|(_, o)| nouns.contains(&Item::Word(WordKind::Noun, o.noun)));
                let named = named.map(|(id, _)| Item::Object(id)).collect();
                or_else(named, |item| matches!(item, Item::Object(_)))
            }
        }
    }

    fn words(
        &self,
        kind: Option<WordKind>,
        is_wanted: impl Fn(&pawprint_database::Word) -> bool,
    ) -> Vec<Item> {
        let words = self.database().vocabulary.iter().filter(|word| match kind {
            Some(WordKind::Verb) => word.acts_as_verb(),
            Some(kind) => word.kind == kind,
            None => word.kind != WordKind::Reserved,
        });
        words
            .filter(|word| is_wanted(word))
            .map(|word| Item::Word(word.kind, word.number))
            .collect()
    }
}
