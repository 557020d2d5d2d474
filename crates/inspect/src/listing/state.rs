//! The game in progress.

use std::io;

use pawprint_database::{State, flag};

use super::Listing;
use crate::Item;

impl Listing<'_> {
    pub(super) fn flags(&mut self) -> io::Result<()> {
        self.caveat()?;
        let state = self.subject.state();
        self.numbered(0, &state.flags).into_iter().try_for_each(|(id, &value)| self.flag(id, value))
    }

    pub(super) fn state(&mut self) -> io::Result<()> {
        self.caveat()?;
        let (subject, state) = (self.subject, self.subject.state());
        writeln!(self.out, "The player is {}\n\nFlags that are not 0:", self.whereabouts(&state))?;
        for (id, &value) in self.numbered(0, &state.flags) {
            if value != 0 {
                self.flag(id, value)?;
            }
        }
        writeln!(self.out, "\nObjects:")?;
        for (id, object) in self.numbered(0, &subject.database().objects) {
            let place = state.objects[usize::from(id)];
            let moved = if place == object.start { "" } else { " (moved)" };
            let (name, at) = (subject.explain_object(id), subject.explain_place(place));
            self.commented(
                &format!("Object {id:3} at {place:3}"),
                0,
                &format!("{name}: {at}{moved}"),
            )?;
        }
        Ok(())
    }

    /// For example `at location 3: The hall; turns 12, score 0`.
    pub(super) fn whereabouts(&self, state: &State) -> String {
        let value = |flag: u8| state.flags[usize::from(flag)];
        let turns = u16::from_le_bytes([flag::TURNS_LOW, flag::TURNS_HIGH].map(value));
        let place = self.subject.describe(Item::Location(state.location()));
        format!("at {place} (turns {turns}, score {})", value(flag::SCORE))
    }

    fn flag(&mut self, id: u8, value: u8) -> io::Result<()> {
        self.items += 1;
        let name = self.subject.known_flag_name(id).map(str::to_owned);
        let name = name.or_else(|| self.subject.flag_purpose(id)).unwrap_or_default();
        let comment = match self.subject.explain_flag(id, value).as_str() {
            "" => name,
            place if flag::name(id).is_none() => format!("{name} (now {place})"),
            meaning => format!("{name} = {meaning}"),
        };
        self.commented(&format!("Flag {id:3} = {value:3}"), 0, &comment)
    }

    fn caveat(&mut self) -> io::Result<()> {
        match self.subject.game.state {
            Some(_) => Ok(()),
            None => writeln!(self.out, "No game is running; this is how one would start.\n"),
        }
    }
}
