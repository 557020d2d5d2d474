//! The tables of two databases. Items are paired by number, as that is how condacts name them.

use std::collections::{BTreeMap, BTreeSet};

use pawprint_database::{Defaults, Location, Object, Picture, Text, WordKind};

use super::state::place_text;
use super::{Difference, Topic, by_number, entries};
use crate::Subject;

/// What changed from one version of a game to another. Where things are stored and how texts are
/// compressed make no difference.
pub fn diff(old: &Subject, new: &Subject) -> Vec<Difference> {
    let mut pair = Pair { old, new, found: Vec::new() };
    let (before, after) = (old.database(), new.database());
    for (id, was, is) in by_number(&before.locations, &after.locations) {
        pair.location(id, was, is);
    }
    for (id, was, is) in by_number(&before.messages, &after.messages) {
        pair.text(Topic::Message { id }, was, is);
    }
    for (id, was, is) in by_number(&before.system_messages, &after.system_messages) {
        pair.text(Topic::SystemMessage { id }, was, is);
    }
    for (id, was, is) in by_number(&before.objects, &after.objects) {
        pair.compare(Topic::Object { id }, was, is, object_lines);
    }
    pair.vocabulary();
    for (id, was, is) in by_number(&before.processes, &after.processes) {
        pair.compare(Topic::Process { id }, was.map(|_| &()), is.map(|_| &()), |_, _, _| {
            Vec::new()
        });
        let [was, is] = [was, is].map(|table| table.map_or(&[][..], |table| &table.entries));
        pair.found.extend(entries::diff(id, (old, was), (new, is)));
    }
    for (index, was, is) in by_number(&before.fonts, &after.fonts) {
        let [was, is] = [was, is].map(|font| font.map(|font| &font[..]));
        pair.glyphs(Topic::Font { id: index + 1 }, 32, was, is);
    }
    pair.glyphs(
        Topic::Udgs,
        144,
        Some(before.udgs.as_flattened()),
        Some(after.udgs.as_flattened()),
    );
    pair.glyphs(
        Topic::Shades,
        0,
        Some(before.shades.as_flattened()),
        Some(after.shades.as_flattened()),
    );
    pair.compare(
        Topic::Defaults,
        Some(&before.defaults),
        Some(&after.defaults),
        |_, defaults, _| {
            let Defaults { charset, ink, paper, flash, bright, inverse, over, border } = *defaults;
            let names = ["charset", "ink", "paper", "flash", "bright", "inverse", "over", "border"];
            let values = [charset, ink, paper, flash, bright, inverse, over, border];
            names.iter().zip(values).map(|(name, value)| format!("{name} {value}")).collect()
        },
    );
    pair.found
}

/// How to describe an item.
#[derive(Clone, Copy, PartialEq)]
enum Style {
    /// As a player would read it. This depends on the fonts and the vocabulary.
    Readable,
    /// By its own bytes and numbers alone.
    Exact,
}

struct Pair<'a> {
    old: &'a Subject,
    new: &'a Subject,
    found: Vec<Difference>,
}

impl Pair<'_> {
    /// Decides by the exact description, and shows the readable one if the change is seen there.
    fn compare<T>(
        &mut self,
        topic: Topic,
        was: Option<&T>,
        is: Option<&T>,
        lines: impl Fn(&Subject, &T, Style) -> Vec<String>,
    ) {
        let between = |style| {
            let before = was.map(|item| lines(self.old, item, style));
            Difference::between(topic.clone(), before, is.map(|item| lines(self.new, item, style)))
        };
        let Some(exact) = between(Style::Exact) else { return };
        let owner = if is.is_some() { self.new } else { self.old };
        let name = match topic {
            Topic::Exits { id } | Topic::Picture { id } => owner.location_name(id as u8),
            Topic::Object { id } => owner.object_name(id as u8),
            _ => String::new(),
        };
        let difference = between(Style::Readable).unwrap_or(exact);
        self.found.push(difference.named(name));
    }

    fn text(&mut self, topic: Topic, was: Option<&Text>, is: Option<&Text>) {
        self.compare(topic, was, is, text_lines);
    }

    fn location(&mut self, id: usize, was: Option<&Location>, is: Option<&Location>) {
        self.text(Topic::Location { id }, was.map(|room| &room.text), is.map(|room| &room.text));
        let [old, new] = [was, is].map(|room| room.filter(|room| !room.exits.is_empty()));
        self.compare(Topic::Exits { id }, old, new, |subject, room, style| {
            let exits = room.exits.iter();
            exits
                .map(|exit| {
                    format!("{} to {}", word(subject, WordKind::Verb, exit.word, style), exit.to)
                })
                .collect()
        });
        // A new location's empty picture is not worth a word, but a lasting one's colour is.
        let in_both = was.is_some() && is.is_some();
        let [old, new] = [was, is].map(|room| {
            room.map(|room| &room.picture).filter(|picture| in_both || !picture.commands.is_empty())
        });
        self.compare(Topic::Picture { id }, old, new, |_, picture, _| picture_lines(picture));
    }

    /// Words are paired by spelling.
    fn vocabulary(&mut self) {
        let [old, new] = [self.old, self.new].map(|subject| {
            let mut words: BTreeMap<[u8; 5], (String, Vec<String>)> = BTreeMap::new();
            for word in &subject.database().vocabulary {
                let (_, meanings) = words
                    .entry(word.spelling)
                    .or_insert_with(|| (subject.charmap.word(word), Vec::new()));
                meanings.push(format!("{} {}", word.kind, word.number));
            }
            words
        });
        for spelling in old.keys().chain(new.keys()).collect::<BTreeSet<_>>() {
            let (was, is) = (old.get(spelling), new.get(spelling));
            let word = is.or(was).map(|(word, _)| word.clone()).unwrap_or_default();
            self.compare(Topic::Word { word }, was, is, |_, (_, meanings), _| meanings.clone());
        }
    }

    /// Lists only the glyphs that differ, and none for a set that one side lacks.
    fn glyphs(&mut self, topic: Topic, first: usize, was: Option<&[u8]>, is: Option<&[u8]>) {
        let unlike = |own: &[u8], other: Option<&[u8]>| {
            let pairs = own.chunks(8).zip(other.unwrap_or_default().chunks(8));
            let differing = (first..).zip(pairs).filter(|(_, (own, other))| own != other);
            differing.map(|(code, (rows, _))| format!("{code}: {rows:02X?}")).collect()
        };
        let (before, after) = (was.map(|own| unlike(own, is)), is.map(|own| unlike(own, was)));
        self.found.extend(Difference::between(topic, before, after));
    }
}

fn text_lines(subject: &Subject, text: &Text, style: Style) -> Vec<String> {
    if style == Style::Readable {
        return subject.text(text).split('\n').map(str::to_owned).collect();
    }
    let spell = |&byte: &u8| match byte {
        b' '..=b'z' => char::from(byte).to_string(),
        _ => format!("{{{byte}}}"),
    };
    vec![text.bytes.iter().map(spell).collect()]
}

fn word(subject: &Subject, kind: WordKind, number: u8, style: Style) -> String {
    match style {
        Style::Readable => subject.word_name(kind, number),
        Style::Exact => number.to_string(),
    }
}

fn object_lines(subject: &Subject, object: &Object, style: Style) -> Vec<String> {
    let start = place_text((style == Style::Readable).then_some(subject), object.start);
    let mut lines = text_lines(subject, &object.text, style);
    lines.extend([
        format!("noun {}", word(subject, WordKind::Noun, object.noun, style)),
        format!("adjective {}", word(subject, WordKind::Adjective, object.adjective, style)),
        format!("weight {}", object.weight),
        format!("start {start}"),
    ]);
    lines.extend(object.container.then(|| "container".to_owned()));
    lines.extend(object.wearable.then(|| "wearable".to_owned()));
    lines
}

fn picture_lines(picture: &Picture) -> Vec<String> {
    let kind = if picture.colour & 0x80 == 0 { "subroutine" } else { "picture" };
    let colours = format!("{kind}, ink {}, paper {}", picture.colour & 7, picture.colour >> 3 & 7);
    [colours].into_iter().chain(picture.commands.iter().map(ToString::to_string)).collect()
}
