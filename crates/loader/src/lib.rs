//! Turns the bytes of any supported file into a started ZX Spectrum.
//!
//! [`load`] restores a snapshot, shows a screen, or runs a tape until its program starts, on the
//! model that the program needs. [`begin`] stops where a tape starts to play, so that loading can
//! be watched, and [`boot`] gives an empty machine. The machine's `Typist` and [`screen_text`] are
//! enough to play what was loaded:
//!
//! ```no_run
//! use pawprint_loader::{Options, load, screen_text};
//! use pawprint_machine::Typist;
//!
//! let mut machine = load(&std::fs::read("game.tzx")?, &Options::default())?.machine;
//! let mut typist = Typist::default();
//! typist.type_text("look\n")?;
//! for _ in 0..500 {
//!     typist.drive(&mut machine);
//!     machine.run_frame();
//! }
//! print!("{}", screen_text(&machine));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Source, and a database that is on a disk or has no game around it, are built on the free runtime
//! and then loaded.
//! A BASIC [`Listing`] is loaded as a tape that starts by itself.
//!
//! [`decode()`] gives the PAW game in a file instead, for reports, even from a tape that will not run.
//!
//! Nothing here knows a particular game. Tapes are judged by running them.

mod boot;
mod build;
mod decode;
mod disk;
mod editor;
mod error;
mod letters;
mod listing;
mod rom;
mod snapshot;
mod source;
mod tape;

use pawprint_database::Origin;
use pawprint_machine::{Machine, Roms};
use pawprint_media::{Media, Model, Tape};
use source::Source;

pub use boot::boot;
pub use decode::{Decoded, decode};
pub use editor::borrow_interpreter;
pub use error::LoadError;
pub use letters::{charmap, screen_text, screen_text_with};
pub use listing::Listing;
pub use source::SourceFile;
#[doc(hidden)]
pub use source::compile;
pub use tape::{count_parts, part_names};

/// What the user may decide. The default leaves everything to the loader.
#[derive(Clone, Default)]
#[non_exhaustive]
pub struct Options {
    pub model: Option<Model>,
    /// The file to take from a zip.
    pub entry: Option<String>,
    /// The game to take from a tape or disk with several, counting from 1.
    pub part: Option<usize>,
    pub roms: Option<Roms>,
    /// Load every block from its signal.
    pub real_tape: bool,
    /// Press keys through a loader's waits, such as a title screen, if a PAW game lies beyond.
    /// Otherwise loading ends at the first wait, with the deck ready to go on.
    pub press_keys: bool,
    /// From a tape or snapshot of PAW's editor, play the database instead.
    pub skip_editor: bool,
    /// Where the bytes came from. Without it, source cannot name other files.
    pub source: Option<SourceFile>,
    /// The encoding of source or a listing that is not UTF-8.
    pub encoding: Option<String>,
    /// Switches for source's `#ifdef`.
    pub defines: Vec<String>,
    /// Load on a 128K in USR 0 mode: under 48 BASIC, with paging unlocked.
    pub usr0: bool,
}

/// A machine that is ready to run.
#[non_exhaustive]
pub struct Loaded {
    pub machine: Machine,
    /// What the user should hear of, such as other games in the same file.
    pub notes: Vec<String>,
    /// The names and lines of a game that was built from source.
    pub origin: Option<Origin>,
    /// All that the compiler made of that source. Its warnings are among the notes.
    pub program: Option<pawprint_compiler::Program>,
}

/// Loads a file, known by its content. A tape is run to the start of its program.
pub fn load(bytes: &[u8], options: &Options) -> Result<Loaded, LoadError> {
    open(bytes, options, tape::Until::ProgramStarts)
}

/// As [`load`], but a tape is left about to play, with the model chosen and the command typed.
pub fn begin(bytes: &[u8], options: &Options) -> Result<Loaded, LoadError> {
    open(bytes, options, tape::Until::TapeStarts)
}

fn open(bytes: &[u8], options: &Options, until: tape::Until) -> Result<Loaded, LoadError> {
    if options.usr0 && options.model == Some(Model::Spectrum48) {
        return Err(LoadError::Usr0On48);
    }
    let mut notes = Vec::new();
    let load_built = |tape: &Tape, notes: &mut Vec<String>| {
        tape::load(tape, &Options { part: None, ..options.clone() }, until, notes)
    };
    let opened = pawprint_media::open(bytes, options.entry.as_deref());
    if let Some(listing) = Listing::find(&opened, bytes, options)? {
        let options = Options { model: options.model.or(listing.model()), ..options.clone() };
        let machine =
            tape::load(&listing.program.to_tape(&listing.name), &options, until, &mut notes)?;
        return Ok(Loaded { machine, notes, origin: None, program: None });
    }
    if let Some(source) = Source::find(&opened, bytes, options)? {
        if options.part.is_some_and(|asked| asked != 1) {
            return Err(LoadError::PartOfNoTape);
        }
        let (tape, program) = build::source(&source, options, &mut notes)?;
        let machine = load_built(&tape, &mut notes)?;
        let origin = Some(Origin { names: program.names.clone(), lines: program.lines.clone() });
        return Ok(Loaded { machine, notes, origin, program: Some(program) });
    }
    let opened = opened?;
    if let (Some(entry), None, [_, ..]) = (&opened.entry, &options.entry, &*opened.other_entries) {
        let others = opened.other_entries.join(", ");
        notes.push(format!("took {entry}; --entry picks another: {others}"));
    }
    let machine = match (opened.media, options.part) {
        (Media::Tape(tape), _) => match build::bare_database(&tape, options, &mut notes)? {
            Some(built) => load_built(&built, &mut notes)?,
            None => {
                let machine = tape::load(&tape, options, until, &mut notes)?;
                match build::under_loaded_editor(&machine, options, &mut notes)? {
                    Some(built) => load_built(&built, &mut notes)?,
                    None => machine,
                }
            }
        },
        (Media::Disk(disk), _) => {
            load_built(&disk::build(&disk, options, &mut notes)?, &mut notes)?
        }
        (_, Some(asked)) if asked != 1 => return Err(LoadError::PartOfNoTape),
        (Media::Snapshot(state), _) => match build::under_editor(&state, options, &mut notes)? {
            Some(built) => load_built(&built, &mut notes)?,
            None => snapshot::restore(state, options, &mut notes)?,
        },
        (Media::Screen(screen), _) => snapshot::show(&screen, options),
        _ => return Err(LoadError::NotRunnable),
    };
    Ok(Loaded { machine, notes, origin: None, program: None })
}

/// Applies the options that hold for a machine however it was made.
fn fit(mut machine: Machine, options: &Options) -> Machine {
    if let Some(roms) = &options.roms {
        machine.set_roms(roms.clone());
    }
    machine.deck_mut().set_instant(!options.real_tape);
    machine
}
