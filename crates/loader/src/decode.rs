//! Any file to the PAW game in it.

use pawprint_database::{DatabaseError, Game, Origin};
use pawprint_media::{Media, Model, Tape};

use crate::{LoadError, Options};

/// A game that was read out of a file.
#[non_exhaustive]
pub struct Decoded {
    pub game: Game,
    /// The machine that the game was found in; none if it was read straight from a tape or disk.
    pub model: Option<Model>,
    /// What the user should hear of, such as other games in the same file.
    pub notes: Vec<String>,
    /// The names and lines of a game that was built from source.
    pub origin: Option<Origin>,
    /// All that the compiler made of that source. Its warnings are among the notes.
    pub program: Option<pawprint_compiler::Program>,
}

/// Decodes the game in a file, known by its content. A tape is run, with keys pressed through its
/// waits; if its game does not start, or has no loader, the database is read from its blocks.
pub fn decode(bytes: &[u8], options: &Options) -> Result<Decoded, LoadError> {
    // What cannot be opened here is left to `load`, to run or to refuse.
    let Ok(opened) = pawprint_media::open(bytes, options.entry.as_deref()) else {
        return run(bytes, options);
    };
    let is_plain = options.part.is_none() && options.model.is_none();
    match opened.media {
        Media::Snapshot(snapshot) if is_plain && opened.other_entries.is_empty() => {
            let game = Game::from_snapshot(&snapshot)?;
            Ok(Decoded {
                game,
                model: Some(snapshot.model),
                notes: Vec::new(),
                origin: None,
                program: None,
            })
        }
        Media::Tape(tape) => decode_tape(&tape, bytes, options),
        Media::Disk(disk) => Ok(crate::disk::decode(&disk, options)?.1),
        _ => run(bytes, options),
    }
}

fn run(bytes: &[u8], options: &Options) -> Result<Decoded, LoadError> {
    let loaded = crate::load(bytes, &Options { press_keys: true, ..options.clone() })?;
    let model = loaded.machine.model();
    let game = Game::from_snapshot(&loaded.machine.snapshot())
        .map_err(|cause| LoadError::NoGame { cause, notes: loaded.notes.clone() })?;
    Ok(Decoded {
        game,
        model: Some(model),
        notes: loaded.notes,
        origin: loaded.origin,
        program: loaded.program,
    })
}

fn decode_tape(tape: &Tape, bytes: &[u8], options: &Options) -> Result<Decoded, LoadError> {
    let databases = Game::all_on_tape(tape);
    let programs = crate::count_parts(tape);
    if databases.len() > programs {
        // Some have no loader of their own, so it is the databases that --part counts.
        let mut found = read_database(databases, options.part, |_| true)?.1;
        // The editor's interpreter shows only once it is loaded.
        if found.game.interpreter.is_none() && options.part.unwrap_or(1) <= programs {
            let loaded = run(bytes, options).ok().map(|loaded| loaded.game);
            let same = loaded.filter(|game| game.database == found.game.database);
            found.game.interpreter = same.and_then(|game| game.interpreter);
        }
        return Ok(found);
    }
    run(bytes, options).or_else(|error| {
        if databases.is_empty() || options.part.is_some() && databases.len() != programs {
            return Err(error);
        }
        let mut found = read_database(databases, options.part, |_| true)?.1;
        found.notes.push("the game does not start, so its database was read from the tape".into());
        Ok(found)
    })
}

/// The part asked for, or else the first that is readable and, if any is, `is_likely`; with its name.
pub(crate) fn read_database(
    mut databases: Vec<(String, Result<Game, DatabaseError>)>,
    part: Option<usize>,
    is_likely: fn(&Game) -> bool,
) -> Result<(String, Decoded), LoadError> {
    let mut names: Vec<String> =
        (1..).zip(&databases).map(|(number, (name, _))| format!("{number} \"{name}\"")).collect();
    let first =
        |fits: fn(&Game) -> bool| databases.iter().position(|it| it.1.as_ref().is_ok_and(fits));
    let asked = part.unwrap_or_else(|| first(is_likely).or(first(|_| true)).unwrap_or(0) + 1);
    if !(1..=databases.len()).contains(&asked) {
        return Err(LoadError::NoSuchPart { asked, parts: names.join(", ") });
    }
    let (taken, (name, game)) = (names.remove(asked - 1), databases.swap_remove(asked - 1));
    let game = game.map_err(|cause| LoadError::UnreadablePart { part: taken.clone(), cause })?;
    let mut notes = Vec::new();
    if part.is_none() && !names.is_empty() {
        notes.push(format!("took {taken}; --part picks another: {}", names.join(", ")));
    }
    Ok((name, Decoded { game, model: None, notes, origin: None, program: None }))
}
