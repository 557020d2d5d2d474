//! A game's rules and state as lines of text.

use pawprint_database::{Condact, Entry, NO_WORD, NOT_CREATED, flag};
use pawprint_driver::{Driver, Site};
use pawprint_inspect::{FindingPlace as Place, Item, Subject};

pub(super) fn entry_at(subject: &Subject, process: u8, entry: u16) -> Option<&Entry> {
    subject.database().processes.get(usize::from(process))?.entries.get(usize::from(entry))
}

pub(super) fn condact_at(subject: &Subject, site: Site) -> Option<&Condact> {
    entry_at(subject, site.process, site.entry)?.condacts.get(usize::from(site.condact))
}

/// Where a condact was written, if the game was built from source.
fn position(subject: &Subject, Site { process, entry, condact }: Site) -> Option<String> {
    let (entry, condact) = (entry.into(), condact.into());
    subject.source_position(Place::Condact { process, entry, condact })
}

/// For example `process 0 entry 12 (GET LAMP)`, and then `at game.paw:40` if that is known.
pub(super) fn heading(subject: &Subject, site: Site) -> String {
    let place = Place::Entry { process: site.process, entry: site.entry.into() };
    title(subject, site) + &at(subject.source_position(place))
}

/// As [`heading`], with the line of the condact itself.
pub(super) fn heading_at(subject: &Subject, site: Site) -> String {
    title(subject, site) + &at(position(subject, site))
}

fn at(position: Option<String>) -> String {
    position.map(|position| format!(" at {position}")).unwrap_or_default()
}

fn title(subject: &Subject, Site { process, entry, .. }: Site) -> String {
    let words = entry_at(subject, process, entry).map(|entry| subject.entry_heading(entry));
    let name = subject.source_name(Item::Process(process));
    let process = name.map_or(process.to_string(), str::to_owned);
    format!("process {process} entry {entry} ({})", words.unwrap_or_default())
}

/// A condact, with what its numbers stand for.
pub(super) fn explained(subject: &Subject, condact: &Condact) -> String {
    match subject.explain(condact) {
        comment if comment.is_empty() => subject.condact(condact),
        comment => format!("{:<14} ; {comment}", subject.condact(condact)),
    }
}

/// A whole place on one line.
pub(super) fn site(subject: &Subject, site: Site) -> String {
    let condact = condact_at(subject, site).map(|condact| explained(subject, condact));
    format!("{}: {}", heading_at(subject, site), condact.unwrap_or_default())
}

/// An entry, with an arrow at the condact that is about to run.
pub(super) fn listing(
    subject: &Subject,
    process: u8,
    entry: u16,
    now: Option<Site>,
) -> Vec<String> {
    let first = Site { process, entry, condact: 0 };
    let condacts = entry_at(subject, process, entry).into_iter().flat_map(|it| &it.condacts);
    let lines = (0..).zip(condacts).map(|(index, condact)| {
        let arrow = if now == Some(Site { condact: index, ..first }) { "=>" } else { "" };
        format!("{arrow:<2} {index:>2}  {}", explained(subject, condact))
    });
    std::iter::once(heading(subject, first)).chain(lines).collect()
}

pub(super) fn value_of(driver: &Driver, item: Item) -> Option<u8> {
    match item {
        Item::Flag(number) => driver.flag(number),
        Item::Object(number) => driver.object(number),
        _ => None,
    }
}

/// For example `flag 38 (location)` or `object 3 (A lamp)`.
pub(super) fn name(subject: &Subject, item: Item) -> String {
    let described = subject.describe(item);
    described.split_once(": ").map_or(described.clone(), |(it, name)| format!("{it} ({name})"))
}

/// A flag's value or an object's place, with what it stands for.
pub(super) fn value(subject: &Subject, item: Item, value: u8) -> String {
    match item {
        Item::Flag(flag) => glossed(value.to_string(), subject.explain_flag(flag, value)),
        _ => place(subject, value),
    }
}

/// For example `carried` or `at 4 (The cellar)`.
pub(super) fn place(subject: &Subject, place: u8) -> String {
    let declared = subject.source_name(Item::Location(place));
    let name = declared.map_or_else(|| subject.place_name(place), str::to_owned);
    if place >= NOT_CREATED { name } else { glossed(format!("at {place}"), name) }
}

fn glossed(text: String, meaning: String) -> String {
    if meaning.is_empty() { text } else { format!("{text} ({meaning})") }
}

pub(super) fn fact(subject: &Subject, item: Item, held: u8) -> String {
    format!("{} is {}", name(subject, item), value(subject, item, held))
}

pub(super) fn change(subject: &Subject, item: Item, from: u8, to: u8) -> String {
    let [from, to] = [from, to].map(|held| value(subject, item, held));
    format!("{}: {from} -> {to}", name(subject, item))
}

/// Anything that can be named: its value if it has one, or else its text.
pub(super) fn item(subject: &Subject, driver: &Driver, item: Item) -> String {
    let (database, index) = (subject.database(), usize::from(item.number()));
    let text = match item {
        Item::Message(_) => database.messages.get(index),
        Item::SystemMessage(_) => database.system_messages.get(index),
        Item::Location(_) => database.locations.get(index).map(|location| &location.text),
        _ => None,
    };
    match (value_of(driver, item), text) {
        (Some(held), _) => fact(subject, item, held),
        (None, Some(text)) => format!("{item}: \"{}\"", subject.line(text)),
        (None, None) => subject.describe(item),
    }
}

/// The flags that hold a sentence, in the order spoken.
pub(super) const SENTENCE: [u8; 7] = {
    use flag::*;
    [VERB, ADVERB, ADJECTIVE1, NOUN1, PREPOSITION, ADJECTIVE2, NOUN2]
};

/// From the values of [`SENTENCE`].
pub(super) fn sentence(subject: &Subject, words: [u8; 7]) -> String {
    let given = SENTENCE.into_iter().zip(words).filter(|&(_, number)| number != NO_WORD);
    let word = |(flag, number)| {
        format!("{} {} ({number})", subject.flag_name(flag), subject.explain_flag(flag, number))
    };
    let words: Vec<_> = given.map(word).collect();
    format!("Sentence: {}", if words.is_empty() { "no words".into() } else { words.join(", ") })
}
