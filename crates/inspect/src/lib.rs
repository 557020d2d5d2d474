//! Reports on a PAW adventure. Nothing here emulates or touches the disk.
//!
//! Every report takes a [`Subject`]: a decoded game with the means to read its letters.
//!
//! - [`write_listing`] lists a [`Section`] for people, and [`write_json`] everything for programs.
//! - [`html()`] is the whole game as one page for a browser; [`coverage_html`] marks what tests reached.
//! - [`mod@reference`] explains PAW itself: its condacts, system flags and system messages.
//! - [`find()`] searches the texts and words.
//! - [`Map`] finds the ways between rooms and draws them; [`Layout`] puts any of them on a grid.
//! - [`Puzzles`] draws which deed needs which.
//! - [`Subject::room_names`] says what a player would call each room.
//! - [`lint()`] finds authoring mistakes; [`diff()`] and [`diff_states`] compare versions and states.
//! - [`Xref`] says where each flag, object, location, message, word and process is used, and
//!   [`write_uses`] lists that.
//!
//! No report lets a game's control codes through.

mod bits;
mod choice;
mod diff;
mod explain;
mod find;
mod html;
mod json;
mod lint;
mod listing;
mod map;
mod names;
mod origin;
mod pictures;
mod query;
pub mod reference;
mod roles;
mod subject;
mod uses;
mod xref;

pub use diff::{Change, Difference, Topic, diff, diff_states};
pub use find::{Match, find};
pub use html::{Ending, Gauge, Mark, Reach, coverage_html, html, html_with_design};
pub use json::write_json;
pub use lint::{Code as LintCode, Finding, Place as FindingPlace, Severity, lint, lint_parts};
pub use listing::{Section, SectionError, write_listing};
pub use map::{Cell, Deed, Direction, Layout, Map, Puzzles, SeenRoom, Way, WayKind};
pub use query::QueryError;
pub use subject::Subject;
pub use uses::{write_matches_json, write_uses, write_uses_json};
pub use xref::{Item, Place, Site, Use, Xref};
