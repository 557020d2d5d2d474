//! The databases on a +3 disk. Its own programs need a +3, so they are never run.

use pawprint_database::{Game, Op};
use pawprint_media::{Disk, MediaError, Tape};

use crate::decode::{Decoded, read_database};
use crate::{LoadError, Options, build};

const MAX_LISTED: usize = 12;

pub(crate) fn decode(disk: &Disk, options: &Options) -> Result<(String, Decoded), LoadError> {
    let databases = Game::all_on_tape(&disk.to_tape());
    if databases.is_empty() {
        let cause = disk.protection.as_ref().or(disk.faults.first());
        return Err(match cause {
            Some(cause) => MediaError::from(cause.clone()).into(),
            None => LoadError::NoDatabaseOnDisk { files: list(disk) },
        });
    }
    // The editor's disk also holds the one room that new games start from.
    let is_game = |game: &Game| game.database.locations.len() > 1;
    match (read_database(databases, options.part, is_game), disk.faults.first()) {
        (Ok((name, mut found)), _) => {
            let faults = disk.faults.iter().take(MAX_LISTED);
            found.notes.extend(faults.map(|fault| format!("warning: {fault}")));
            Ok((name, found))
        }
        (Err(LoadError::UnreadablePart { .. }), Some(fault)) => {
            Err(MediaError::from(fault.clone()).into())
        }
        (Err(LoadError::NoSuchPart { asked, parts }), _) => {
            Err(LoadError::NoSuchPartOnDisk { asked, parts })
        }
        (Err(error), _) => Err(error),
    }
}

/// A tape of the chosen database on the free runtime.
pub(crate) fn build(
    disk: &Disk,
    options: &Options,
    notes: &mut Vec<String>,
) -> Result<Tape, LoadError> {
    let (title, Decoded { game, notes: found, .. }) = decode(disk, options)?;
    notes.extend(found);
    notes.push("this is a +3 disk, so its database plays on the free runtime".into());
    let entries = game.database.processes.iter().flat_map(|process| &process.entries);
    if entries.flat_map(|entry| &entry.condacts).any(|condact| condact.op == Op::Extern) {
        notes.push(
            "warning: the game uses EXTERN, which does nothing without the disk's own code".into(),
        );
    }
    build::wrap(title, &game, options, notes)
}

fn list(disk: &Disk) -> String {
    let names: Vec<&str> = disk.files.iter().take(MAX_LISTED).map(|(name, _)| &name[..]).collect();
    match disk.files.len() {
        0 => "no files".into(),
        1..=MAX_LISTED => names.join(", "),
        count => format!("{} and {} more", names.join(", "), count - MAX_LISTED),
    }
}
