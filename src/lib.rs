//! A ZX Spectrum for adventures written with Gilsoft's Professional Adventure Writer (PAW): play
//! them as text, read their databases and run their tests.
//!
//! Depend on it with `default-features = false`, which leaves out the `pawprint` command. The
//! `pawprint-*` crates under this one give finer control; `pawprint-session` is the place to start.
//!
//! # Playing
//!
//! A game runs on its own interpreter, and touches no file.
//!
//! ```
//! let mut game = pawprint::Game::demo()?;
//! assert!(game.text().contains("THE MOON IS LATE"));
//! assert!(game.play("read note")?.contains("put the moon up"));
//!
//! let (kitchen, saved) = (game.location(), game.save()?);
//! game.play("east")?;
//! assert_ne!(game.location(), kitchen);
//! assert!(game.undo());
//! assert_eq!(game.location(), kitchen);
//!
//! game.play("east")?;
//! game.restore(&saved)?;
//! assert_eq!(game.location(), kitchen);
//! # Ok::<(), pawprint::Error>(())
//! ```
//!
//! # Reading a game
//!
//! [`Game::open`] takes the bytes of a snapshot, a tape, a +3 disk, a zip of one, or source.
//!
//! ```
//! let source = br#"#include <english>
//!     LOCATION hall { "A hall."; }
//!     LOCATION yard { "A yard."; }"#;
//! let game = pawprint::Game::open(source)?;
//! assert_eq!(game.rooms(), ["A hall.", "A yard."]);
//! # Ok::<(), pawprint::Error>(())
//! ```
//!
//! # Testing
//!
//! ```
//! let report = pawprint::run_tests("assets/demo/tests/walkthrough.test")?;
//! assert!(report.passed());
//! assert_eq!(report.results[0].name, "the moon goes up");
//! # Ok::<(), pawprint::Error>(())
//! ```

#![deny(missing_docs)]

#[doc(hidden)]
pub mod demo;
mod game;
#[doc(hidden)]
pub mod publish;

use std::path::Path;

pub use game::Game;
pub use pawprint_driver::Wait;
pub use pawprint_session::Error;
pub use pawprint_testing::Report;
use pawprint_testing::{RunOptions, Suite, TestFile, read_text};

/// Makes the README's example a test.
#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;

/// Runs the tests in a test file, as `pawprint test` does.
pub fn run_tests(path: impl AsRef<Path>) -> Result<Report, Error> {
    let path = path.as_ref();
    let file = TestFile::parse(path, &read_text(path).map_err(Error::msg)?).map_err(|errors| {
        let lines: Vec<_> = errors.iter().map(|it| format!("{}: {it}", path.display())).collect();
        Error::msg(lines.join("\n"))
    })?;
    let mut options = RunOptions::default();
    options.loader = demo::options();
    Ok(Suite::new(vec![file], &options).run(|_| {}))
}
