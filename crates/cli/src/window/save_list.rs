//! The panel in which a save is named or chosen.

use pawprint_session::AUTOSAVE;

use super::overlay::{COLUMNS, Panel};

const NAME_LABEL: &str = "Name: ";
const LONGEST_NAME: usize = COLUMNS - NAME_LABEL.len() - 1;

pub(super) struct SaveList {
    /// When saving, the first is the name being typed.
    names: Vec<String>,
    details: Vec<String>,
    chosen: usize,
    is_saving: bool,
}

impl SaveList {
    /// `saves` are names, each with its date, room and turn.
    pub fn to_save(mut saves: Vec<(String, String)>) -> Self {
        saves.retain(|(name, _)| !name.starts_with(AUTOSAVE));
        saves.insert(0, Default::default());
        Self { chosen: 0, is_saving: true, ..Self::to_restore(saves) }
    }

    /// Opens at the autosave, so that resuming takes one more key.
    pub fn to_restore(saves: Vec<(String, String)>) -> Self {
        let chosen = saves.iter().position(|(name, _)| name == AUTOSAVE).unwrap_or(0);
        let (names, details) = saves.into_iter().unzip();
        Self { names, details, chosen, is_saving: false }
    }

    /// Of the save that is chosen.
    pub fn details(&self) -> &str {
        self.details.get(self.chosen).map_or("", String::as_str)
    }

    pub fn is_saving(&self) -> bool {
        self.is_saving
    }

    pub fn name(&self) -> Option<&str> {
        self.names.get(self.chosen).map(|name| name.trim()).filter(|name| !name.is_empty())
    }

    pub fn panel(&self) -> Panel {
        let line = |(index, name): (usize, &String)| match index {
            _ if !self.is_saving => name.clone(),
            0 => format!("{NAME_LABEL}{name}_"),
            _ => format!("Replace {name}"),
        };
        let mut lines: Vec<String> = self.names.iter().enumerate().map(line).collect();
        let chosen = (!lines.is_empty()).then_some(self.chosen);
        if lines.is_empty() {
            lines.push("No saves yet; Shift+F5 makes one".to_owned());
        }
        let title = match self.is_saving {
            true => "Save   Type, then Enter   Esc closes",
            false => "Restore  Up, Down, Enter  Esc closes",
        };
        Panel { title, lines, chosen }
    }

    /// Moves one line up (-1) or down (1), going round at the ends.
    pub fn step(&mut self, direction: isize) {
        let count = self.names.len().max(1) as isize;
        self.chosen = (self.chosen as isize + direction).rem_euclid(count) as usize;
    }

    /// Adds to the new name, or goes to the next save that begins with the letter.
    pub fn type_letter(&mut self, letter: char) {
        if self.is_saving {
            self.chosen = 0;
            if self.names[0].chars().count() < LONGEST_NAME {
                self.names[0].push(letter);
            }
            return;
        }
        let (count, letter) = (self.names.len(), letter.to_lowercase().to_string());
        let mut onward = (1..=count).map(|step| (self.chosen + step) % count);
        self.chosen = onward.find(|&at| self.names[at].starts_with(&letter)).unwrap_or(self.chosen);
    }

    pub fn rub_out(&mut self) {
        if self.is_saving {
            self.chosen = 0;
            self.names[0].pop();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn names() -> Vec<(String, String)> {
        ["attic", "autosave", "cave"].map(|name| (name.into(), name.to_uppercase())).into()
    }

    #[test]
    fn a_save_takes_a_typed_name_or_an_old_one_but_never_an_autosaves() {
        let mut list = SaveList::to_save(names());
        assert_eq!(list.name(), None);
        "añox".chars().for_each(|letter| list.type_letter(letter));
        list.rub_out();
        for expected in ["año", "attic", "cave", "año"] {
            assert_eq!(list.name(), Some(expected));
            list.step(1);
        }
        (0..99).for_each(|_| list.type_letter('x'));
        assert_eq!(list.panel().lines[0].chars().count(), COLUMNS);
    }

    #[test]
    fn restoring_starts_at_the_autosave_and_a_letter_finds_a_save() {
        let mut list = SaveList::to_restore(names());
        for (letter, expected) in [('z', "autosave"), ('C', "cave"), ('a', "attic")] {
            list.type_letter(letter);
            assert_eq!((list.name(), list.details()), (Some(expected), &*expected.to_uppercase()));
        }
        let mut empty = SaveList::to_restore(Vec::new());
        empty.step(1);
        empty.type_letter('a');
        assert_eq!((empty.name(), empty.panel().chosen), (None, None));
    }
}
