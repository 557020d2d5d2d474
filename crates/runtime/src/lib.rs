//! A free interpreter for PAW databases, as Z80 code for the 48K and 128K Spectrum.
//!
//! To make a game, `CLEAR` [`Runtime::ramtop`] or less, load [`Runtime::bytes`] at
//! [`Runtime::origin`], and call [`Runtime::load_and_start`] with the database next on the tape, or
//! [`Runtime::start`] with it already in memory.
//!
//! The source is in `z80/`, and is assembled when this crate is built. `README.md` is its guide.

/// The interpreter in one language.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Runtime {
    /// The address of the first byte. The last lies just below the database, at `$92FF`.
    pub origin: u16,
    pub bytes: &'static [u8],
    /// The address of flag 0.
    pub flags: u16,
    /// The address that EXTERN calls.
    pub extvec: u16,
    /// Loads a database from tape, and starts it.
    pub load_and_start: u16,
    /// Starts the database that is in memory.
    pub start: u16,
    /// The highest value for `CLEAR`.
    pub ramtop: u16,
    /// Sorted by name.
    labels: &'static [(&'static str, u16)],
}

impl Runtime {
    /// The value of a global label of the source. Labels may change in any release.
    pub fn label(&self, name: &str) -> Option<u16> {
        let index = self.labels.binary_search_by_key(&name, |&(name, _)| name).ok()?;
        Some(self.labels[index].1)
    }
}

static ENGLISH: Runtime = include!(concat!(env!("OUT_DIR"), "/english.rs"));
static SPANISH: Runtime = include!(concat!(env!("OUT_DIR"), "/spanish.rs"));

/// The interpreter with the Spanish parser, or else the English one.
pub fn runtime(spanish: bool) -> Runtime {
    if spanish { SPANISH } else { ENGLISH }
}
