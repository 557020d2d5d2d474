//! Plays a game in a window.
//!
//! [`host`] and its `screen` are all that know of minifb. They feed key events to a
//! [`player::Player`], which owns the panels, the pause and the [`Session`], and gives back a picture
//! and samples each frame.

mod canvas;
mod home;
mod host;
mod input;
mod map_view;
mod overlay;
mod pace;
mod player;
mod save_list;
#[cfg_attr(any(target_os = "macos", windows), path = "desktop.rs")]
#[cfg_attr(not(any(target_os = "macos", windows)), path = "x11.rs")]
mod screen;
mod sound;
mod tapes;

use std::time::Instant;

use anyhow::Result;
use pawprint_session::{Game, Options, Session};

use crate::note;
pub(crate) use home::Home;
use host::Host;
use pace::Pace;
use player::Player;
use sound::Speaker;

/// Plays until the user closes the window.
pub(crate) fn play(
    game: Game,
    mut options: Options,
    home: Home,
    scale: Option<usize>,
    is_instant: bool,
) -> Result<()> {
    options.hands_over_searches = true;
    let (mut session, opening) = Session::start(game, options)?;
    opening.warnings.iter().for_each(note);
    let mut host = Host::open(&format!("{} - pawprint", home.name), scale)?;
    let speaker =
        Speaker::open().inspect_err(|cause| note(format_args!("{cause}; playing silently"))).ok();
    if let Some(speaker) = &speaker {
        session.listen(speaker.sample_rate());
    }
    let mut player = Player::new(session, home, is_instant);
    let mut pace = Pace::new(Instant::now());
    while host.is_open() && !player.has_quit() {
        host.poll().into_iter().for_each(|input| player.handle(input));
        let samples = player.advance();
        if let Some(speaker) = &speaker {
            speaker.play(samples);
        }
        host.show(player.picture());
        std::thread::sleep(pace.rest(player.frame_time(), Instant::now()));
    }
    player.finish()
}
