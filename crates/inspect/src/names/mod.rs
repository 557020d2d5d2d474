//! What a player would call each room: the heading that the game prints for it, or else the noun
//! phrase by which its description names the place.
//!
//! `printed` finds the texts that are shown for a room besides its description, `heading` tells a
//! heading from prose, and `phrase` reads prose with the help of the lists in `lexicon`.

mod heading;
mod lexicon;
mod phrase;
mod printed;

use std::collections::HashSet;

use pawprint_database::{ByteSet, Text};

use crate::Subject;
use heading::Headings;
use lexicon::Lexicon;
use phrase::Phrases;

/// The longest name, in characters.
const LONGEST: usize = 40;

/// A name, or none, for each location.
type Names = Vec<Option<String>>;

impl Subject {
    /// What a player would call each location, by its number. Empty where nothing names it.
    /// This reads the whole game, so keep the result.
    pub fn room_names(&self) -> Vec<String> {
        let locations = || (0..=u8::MAX).zip(&self.database().locations);
        let rooms = rooms(self);
        let prints = printed::prints(self.database(), rooms);
        let prints_in = |room| prints.iter().filter(move |print| print.rooms.contains(room));

        // A room with no description of its own has it from process 1.
        let texts: Vec<Vec<&Text>> = locations()
            .map(|(id, location)| match self.text(&location.text).contains(char::is_alphabetic) {
                true => vec![&location.text],
                false => prints_in(id).filter(|it| it.on_entering).map(|it| it.text).collect(),
            })
            .collect();
        let prose: Vec<String> = (texts.iter())
            .map(|texts| texts.iter().map(|text| self.text(text)).collect::<Vec<_>>().join(" "))
            .collect();
        let lexicon = Lexicon::of(&prose);
        let (headings, phrases) =
            (Headings { subject: self, lexicon }, Phrases::new(lexicon, &prose));

        // A short text may be a sign or a remark, so these count only as a habit of the game.
        let status_bar = locations().map(|(id, _)| {
            prints_in(id).filter(|print| print.is_placed).find_map(|it| headings.whole(it.text))
        });
        let mut habits = vec![status_bar.collect(), headings.in_pictures(&prose)];
        let offsets = printed::location_offsets(self.database());
        habits.extend(offsets.into_iter().map(|offset| headings.in_other_locations(offset)));
        let habit = habits.iter().find(|names| is_habit(names, rooms));

        let name = |(id, texts): (usize, &Vec<&Text>)| {
            (habit.and_then(|names| names[id].clone()))
                .or_else(|| texts.iter().find_map(|text| headings.opening(text)))
                .or_else(|| phrases.name(&prose[id]))
                .unwrap_or_default()
        };
        texts.iter().enumerate().map(name).collect()
    }
}

/// The locations that have connections; or all, in a game that moves the player by entries.
fn rooms(subject: &Subject) -> ByteSet {
    let locations = || (0..=u8::MAX).zip(&subject.database().locations);
    let joined: ByteSet =
        locations().filter(|(_, it)| !it.exits.is_empty()).map(|(id, _)| id).collect();
    if joined.is_empty() { locations().map(|(id, _)| id).collect() } else { joined }
}

/// Whether most rooms have a name here, and not all the same few.
fn is_habit(names: &Names, rooms: ByteSet) -> bool {
    let found: Vec<_> = rooms.iter().filter_map(|id| names[usize::from(id)].as_ref()).collect();
    let different = found.iter().collect::<HashSet<_>>().len();
    found.len() * 2 > rooms.iter().count() && different > 1 && different * 4 > found.len()
}
