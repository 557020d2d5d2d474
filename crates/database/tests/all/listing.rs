//! Compares a database with unPAWs's listing of it.

use std::io::Read;

use pawprint_database::{CARRIED, Database, NO_WORD, NOT_CREATED, WORN, WordKind};

pub struct Listing(Vec<String>);

impl Listing {
    pub fn new(gzip: &[u8]) -> Self {
        let mut latin1 = Vec::new();
        flate2::read::GzDecoder::new(gzip).read_to_end(&mut latin1).unwrap();
        let text: String = latin1.into_iter().map(char::from).collect();
        Self(text.lines().map(str::to_owned).collect())
    }

    /// The lines under a heading, without the empty ones.
    fn section(&self, heading: &str) -> impl Iterator<Item = &str> {
        let start = self.0.iter().position(|line| line.trim() == heading).expect(heading);
        let lines = self.0[start + 2..].iter().map(|line| line.trim_end());
        lines.take_while(|line| !line.starts_with("----------")).filter(|line| !line.is_empty())
    }

    pub fn check(&self, name: &str, database: &Database) {
        self.check_exits(name, database);
        self.check_objects(name, database);
        for (number, process) in database.processes.iter().enumerate() {
            let heading =
                if number == 0 { "RESPONSE TABLE".into() } else { format!("PROCESS {number:3}") };
            let mut lines = self.section(&heading);
            for entry in &process.entries {
                let place = format!("{name}: entry at {:#X} of {heading}", entry.address);
                for index in 0..entry.condacts.len().max(1) {
                    let line = format!("{:17}", lines.next().expect(&place));
                    let (words, condact) = line.split_at(line.char_indices().nth(16).unwrap().0);
                    let ours = entry.condacts.get(index).map(ToString::to_string);
                    assert_eq!(squeeze(condact), ours.unwrap_or_default(), "{place}");
                    if index == 0 {
                        let (verb, noun) = words.split_at(words.char_indices().nth(6).unwrap().0);
                        assert!(names(database, verb, entry.verb), "{place}: {line}");
                        assert!(names(database, noun, entry.noun), "{place}: {line}");
                    } else {
                        assert_eq!(words.trim(), "", "{place}");
                    }
                }
            }
            assert_eq!(lines.next(), None, "{name}: {heading}");
        }
    }

    fn check_exits(&self, name: &str, database: &Database) {
        let mut lines = self.section("CONNECTIONS").filter(|line| !line.ends_with(':'));
        for (number, location) in database.locations.iter().enumerate() {
            for (index, exit) in location.exits.iter().enumerate() {
                let (from, rest) = lines.next().unwrap().split_at(15);
                let label = if index == 0 { format!("Location {number}:") } else { String::new() };
                let (word, to) = rest.rsplit_once(' ').unwrap();
                assert_eq!((squeeze(from), to), (label, &*exit.to.to_string()), "{name}");
                assert!(names(database, word, exit.word), "{name}: {word} from {number}");
            }
        }
        assert_eq!(lines.next(), None, "{name}");
    }

    fn check_objects(&self, name: &str, database: &Database) {
        let section = |heading| self.section(heading).map(squeeze).collect::<Vec<_>>();
        let [words, starts, weights] =
            ["OBJECT WORDS", "INITIALLY AT", "OBJECT WEIGHT AND TYPE"].map(section);
        assert_eq!(starts.len(), database.objects.len(), "{name}");
        for (number, object) in database.objects.iter().enumerate() {
            let start = match object.start {
                NOT_CREATED => "NC".into(),
                WORN => "W".into(),
                CARRIED => "C".into(),
                location => location.to_string(),
            };
            assert_eq!(starts[number], format!("Object {number} {start}"), "{name}");
            let container = if object.container { " C" } else { "" };
            let wearable = if object.wearable { " W" } else { "" };
            let weight = format!("Object {number}: weights {}{container}{wearable}", object.weight);
            assert_eq!(weights[number], weight, "{name}");
            let word = |kind, number| match (number, database.word(kind, number)) {
                (NO_WORD, _) => "_".into(),
                (_, word) => format!("{} {number}", spell(word.map_or(&[], |w| &w.spelling))),
            };
            let noun = word(WordKind::Noun, object.noun);
            let adjective = word(WordKind::Adjective, object.adjective);
            assert_eq!(
                words[number],
                squeeze(&format!("Object {number} {noun} {adjective}")),
                "{name}"
            );
        }
    }
}

fn squeeze(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

pub fn spell(spelling: &[u8]) -> String {
    spelling.iter().map(|&code| char::from(code)).collect::<String>().trim().to_owned()
}

/// Whether the listing's word is one with this number.
fn names(database: &Database, listed: &str, number: u8) -> bool {
    let mut words = database.vocabulary.iter().filter(|word| word.number == number);
    words.any(|word| spell(&word.spelling) == listed.trim())
}
