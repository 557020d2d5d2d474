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
//! Nothing here knows a particular game. Tapes are judged by running them.

mod boot;
mod error;
mod letters;
mod rom;
mod snapshot;
mod tape;

use pawprint_machine::{Machine, Roms};
use pawprint_media::{Media, Model};

pub use boot::boot;
pub use error::LoadError;
pub use letters::{charmap, screen_text, screen_text_with};
pub use tape::count_parts;

/// What the user may decide. The default leaves everything to the loader.
#[derive(Clone, Default)]
#[non_exhaustive]
pub struct Options {
    pub model: Option<Model>,
    /// The file to take from a zip.
    pub entry: Option<String>,
    /// The game to take from a tape with several, counting from 1.
    pub part: Option<usize>,
    pub roms: Option<Roms>,
    /// Load every block from its signal.
    pub real_tape: bool,
    /// Press keys through a loader's waits, such as a title screen, if a PAW game lies beyond.
    /// Otherwise loading ends at the first wait, with the deck ready to go on.
    pub press_keys: bool,
}

/// A machine that is ready to run.
#[non_exhaustive]
pub struct Loaded {
    pub machine: Machine,
    /// What the user should hear of, such as other games in the same file.
    pub notes: Vec<String>,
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
    let opened = pawprint_media::open(bytes, options.entry.as_deref())?;
    let mut notes = Vec::new();
    if let (Some(entry), None, [_, ..]) = (&opened.entry, &options.entry, &*opened.other_entries) {
        let others = opened.other_entries.join(", ");
        notes.push(format!("took {entry}; --entry picks another: {others}"));
    }
    let machine = match (opened.media, options.part) {
        (Media::Tape(tape), _) => tape::load(&tape, options, until, &mut notes)?,
        (_, Some(asked)) if asked != 1 => return Err(LoadError::PartOfNoTape),
        (Media::Snapshot(state), _) => snapshot::restore(state, options, &mut notes)?,
        (Media::Screen(screen), _) => snapshot::show(&screen, options),
        _ => return Err(LoadError::NotRunnable),
    };
    Ok(Loaded { machine, notes })
}

/// Applies the options that hold for a machine however it was made.
fn fit(mut machine: Machine, options: &Options) -> Machine {
    if let Some(roms) = &options.roms {
        machine.set_roms(roms.clone());
    }
    machine.deck_mut().set_instant(!options.real_tape);
    machine
}
