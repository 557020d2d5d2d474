//! Test files for PAW adventures, as data. Nothing here runs a test or touches the disk.
//!
//! - [`TestFile::parse`] reads a test file: RegTest's syntax, with checks on the game's state.
//! - A [`Condition`] is one such check, like `flag 30 >= 100`.
//! - A [`Recorder`] turns a play-through into a test file.
//! - A [`Refresh`] brings a recorded check up to date.
//! - [`read_commands`] reads a plain list of commands.
//!
//! ```
//! use pawprint_testfile::{Action, TestFile};
//!
//! let text = "** game: bell.paw\n* ringing\n> ring bell\nDong!\n";
//! let file = TestFile::parse("bell.test", text).unwrap();
//! assert_eq!(file.tests[0].steps[0].action, Action::Line("ring bell".into()));
//! ```

mod action;
mod check;
mod commands;
mod condition;
mod exact;
mod file;
mod include;
mod python;
mod recorder;
mod refresh;

use std::path::PathBuf;

pub use action::{Action, Luck};
pub use check::{Check, CheckKind, Pattern};
pub use commands::{Command, read_commands};
pub use condition::{Condition, ConditionError, Evaluation, Placement, Reference};
pub use exact::{Changes, ExactText};
pub use recorder::{Heading, Recorder, RecorderMark};
pub use refresh::Refresh;

/// A parsed test file. Every path in it has been joined to the file's folder.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct TestFile {
    pub path: PathBuf,
    /// Absent only if every test names its own.
    pub game: Option<PathBuf>,
    pub charmap: Option<pawprint_database::Charmap>,
    /// `** seed:`, for the driver's options: unlike `>{seed}` it also governs the opening.
    pub seed: Option<u64>,
    /// `** entry:`, the game's file within a zip.
    pub entry: Option<String>,
    /// `** part:`, which program of a tape to load, from 1.
    pub part: Option<usize>,
    /// `** model:`, the machine to load a tape on.
    pub model: Option<pawprint_media::Model>,
    /// `** usr0:`, whether to load it in USR 0 mode.
    pub usr0: bool,
    /// `** encoding:`, that of the game's source or listing.
    pub encoding: Option<String>,
    /// `** define:`, switches for the source's `#ifdef`.
    pub defines: Vec<String>,
    pub tests: Vec<Test>,
}

/// One run of a game from its start.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Test {
    pub name: String,
    pub line: usize,
    /// In place of the file's game.
    pub game: Option<PathBuf>,
    /// The line that names this test's game, whether its own or the file's.
    pub game_line: usize,
    /// Checks on what comes before the first step.
    pub opening: Vec<Check>,
    /// With `** pre:` commands in front, and includes spliced in.
    pub steps: Vec<Step>,
    /// It has no step and no check, `** pre:` aside.
    pub is_empty: bool,
}

impl Test {
    /// Whether it exists only to be included, and runs only when asked for by name.
    pub fn is_fragment(&self) -> bool {
        self.name.starts_with(['-', '_'])
    }
}

/// A `>` line and the checks under it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Step {
    pub line: usize,
    /// As written, without the `>`.
    pub source: String,
    pub action: Action,
    /// Of `>{set object 3 carried}`, whose action is [`Action::Nothing`].
    pub placement: Option<Placement>,
    pub checks: Vec<Check>,
}

/// A mistake in a test file. Lines count from 1.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {message}")]
#[non_exhaustive]
pub struct SyntaxError {
    pub line: usize,
    pub message: String,
}

/// Each line with its end: LF, after any number of CRs, or else one CR.
fn lines(text: &str) -> impl Iterator<Item = &str> {
    text.split_inclusive('\n').flat_map(|line| {
        let start = line.trim_end_matches(['\r', '\n']).rfind('\r').map_or(0, |at| at + 1);
        line[..start].split_inclusive('\r').chain([&line[start..]])
    })
}

/// Numbered lines without the padding that editors add. Blank lines and comments are left out.
fn meaningful_lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let trimmed = lines(text).map(|line| line.trim_start_matches(['\u{FEFF}', '\u{1A}']).trim());
    (1..).zip(trimmed).filter(|(_, line)| !line.is_empty() && !line.starts_with('#'))
}

/// `{Word inside} after` as its lower-case word, the inside and what comes after.
fn split_directive(text: &str) -> Result<(String, &str, &str), String> {
    let (inside, after) = text[1..].split_once('}').ok_or("this { has no } to close it")?;
    let (word, inside) = split_word(inside);
    Ok((word, inside, after))
}

/// The leading letters in lower case, and the rest.
fn split_word(text: &str) -> (String, &str) {
    let text = text.trim();
    let end = text.find(|c: char| !c.is_alphabetic() && c != '_').unwrap_or(text.len());
    (text[..end].to_lowercase(), text[end..].trim())
}

/// A file's name as either kind of system writes it, perhaps in quotes.
fn path_in(folder: &std::path::Path, name: &str) -> Result<PathBuf, String> {
    match name.trim_matches('"') {
        "" => Err("a file's name is missing".into()),
        name => Ok(folder.join(name.replace('\\', "/"))),
    }
}
