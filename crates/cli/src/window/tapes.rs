//! The list from which the user picks a block of the tape in the deck, or another tape.

use std::path::{Path, PathBuf};

use anyhow::Result;
use pawprint_machine::Deck;
use pawprint_media::{Header, HeaderKind};

use super::overlay::Panel;
use crate::game::read_tape;

#[derive(Debug)]
enum Choice {
    Block(usize),
    Tape(PathBuf),
}

pub(super) struct TapeList {
    /// Each line, with what choosing it does; headings do nothing.
    rows: Vec<(String, Option<Choice>)>,
    chosen: Option<usize>,
}

impl TapeList {
    /// The deck's blocks, then the tapes in each folder under that folder's heading.
    pub fn new(deck: &Deck, folders: &[(&str, PathBuf)]) -> Self {
        let mut list = Self { rows: Vec::new(), chosen: None };
        let blocks = deck.tape().into_iter().flat_map(|tape| tape.data_blocks()).enumerate();
        let block_row = |(number, block)| {
            let mark = if number == deck.position() { '>' } else { ' ' };
            (format!("{mark}{:>3} {}", number + 1, describe(block)), Choice::Block(number))
        };
        list.add_section("In the deck", blocks.map(block_row));
        if deck.position() + 1 < list.rows.len() {
            list.chosen = Some(deck.position() + 1);
        }
        for (heading, folder) in folders {
            let tape_row = |path: PathBuf| {
                let name = path.file_name().unwrap_or_default();
                (format!("  {}", name.display()), Choice::Tape(path))
            };
            list.add_section(heading, tapes_in(folder).into_iter().map(tape_row));
        }
        if list.rows.is_empty() {
            list.rows.push(("No tapes; put one beside the game".to_owned(), None));
        }
        list
    }

    pub fn panel(&self) -> Panel {
        let lines = self.rows.iter().map(|row| row.0.clone()).collect();
        Panel { title: "Tapes    Up, Down, Enter  Esc closes", lines, chosen: self.chosen }
    }

    /// Moves one choice up (-1) or down (1), going round at the ends.
    pub fn step(&mut self, direction: isize) {
        let Some(chosen) = &mut self.chosen else { return };
        loop {
            *chosen = (*chosen as isize + direction).rem_euclid(self.rows.len() as isize) as usize;
            if self.rows[*chosen].1.is_some() {
                return;
            }
        }
    }

    /// Does what the chosen line offers, and returns a notice of it.
    pub fn choose(&self, deck: &mut Deck) -> Result<Option<String>> {
        Ok(match self.chosen.and_then(|chosen| self.rows[chosen].1.as_ref()) {
            Some(&Choice::Block(number)) => {
                deck.seek(number);
                Some(format!("Wound to block {}", number + 1))
            }
            Some(Choice::Tape(path)) => {
                deck.insert(read_tape(path)?);
                Some(format!("Inserted {}", path.file_name().unwrap_or_default().display()))
            }
            None => None,
        })
    }

    fn add_section(&mut self, heading: &str, rows: impl Iterator<Item = (String, Choice)>) {
        let mut rows = rows.map(|(line, choice)| (line, Some(choice))).peekable();
        if rows.peek().is_some() {
            self.rows.push((format!("{heading}:"), None));
            self.chosen.get_or_insert(self.rows.len());
            self.rows.extend(rows);
        }
    }
}

fn describe(block: &[u8]) -> String {
    let Some(header) = Header::parse(block) else {
        return format!("  {} bytes", block.len().saturating_sub(2));
    };
    let kind = match header.kind {
        HeaderKind::Program => "Program",
        HeaderKind::Code => "Bytes",
        HeaderKind::NumberArray | HeaderKind::CharacterArray => "Array",
    };
    format!("{kind}: {}", header.printable_name())
}

/// Goes by name, since a folder of downloads is too much to read while the user waits.
fn tapes_in(folder: &Path) -> Vec<PathBuf> {
    let is_tape = |path: &PathBuf| {
        let extension = path.extension().unwrap_or_default();
        ["tap", "tzx", "pzx", "zip"].iter().any(|it| extension.eq_ignore_ascii_case(it))
            && path.is_file()
    };
    let entries = std::fs::read_dir(folder).into_iter().flatten().flatten();
    let mut tapes: Vec<PathBuf> = entries.map(|entry| entry.path()).filter(is_tape).collect();
    tapes.sort();
    tapes
}

#[cfg(test)]
mod tests {
    use pawprint_media::{Tape, block};

    use super::*;

    #[test]
    fn blocks_and_tapes_are_listed_and_can_be_chosen() {
        let folder = tempfile::tempdir().unwrap();
        let (kind, name) = (HeaderKind::Code, *b"cave      ");
        let header = Header { kind, name, length: 3, parameter1: 0, parameter2: 0 };
        let tape = Tape::from_blocks([header.to_block(), block(0xFF, &[1, 2, 3])]).to_tap();
        for (name, bytes) in [("B.TAP", &tape[..]), ("a.tzx", b"junk"), ("notes.txt", b"")] {
            std::fs::write(folder.path().join(name), bytes).unwrap();
        }
        let folders = [("Here", folder.path().to_owned()), ("Gone", folder.path().join("gone"))];
        let mut deck = Deck::default();
        TapeList::new(&deck, &folders).choose(&mut deck).unwrap();

        let mut list = TapeList::new(&deck, &folders);
        let blocks = ["In the deck:", ">  1 Bytes: cave", "   2   3 bytes"];
        assert_eq!(list.panel().lines, [blocks, ["Here:", "  B.TAP", "  a.tzx"]].concat());
        list.step(1);
        list.choose(&mut deck).unwrap();
        assert_eq!(deck.position(), 1);

        (0..2).for_each(|_| list.step(-1));
        assert!(list.choose(&mut deck).unwrap_err().to_string().contains("a.tzx"));
        assert_eq!(deck.position(), 1, "a bad tape leaves the deck alone");
    }

    #[test]
    fn an_empty_list_has_nothing_to_choose() {
        let mut list = TapeList::new(&Deck::default(), &[]);
        list.step(1);
        assert_eq!(list.choose(&mut Deck::default()).unwrap(), None);
    }
}
