//! Plays a game in a window.
//!
//! [`host`] and its `screen` are all that know of minifb. They feed [`input::Input`] to a
//! [`player::Player`], which owns the panels, the pause and the running [`Session`], and gives back
//! a picture and samples each frame. The session's [`Journal`] follows the turns of a PAW game.

mod canvas;
mod host;
mod input;
mod journal;
mod keyboard;
mod map_view;
mod overlay;
mod pace;
mod player;
mod recall;
mod save_list;
#[cfg_attr(any(target_os = "macos", windows), path = "desktop.rs")]
#[cfg_attr(not(any(target_os = "macos", windows)), path = "x11.rs")]
mod screen;
mod session;
mod sound;
mod tapes;

use std::time::Instant;

use anyhow::Result;

use crate::note;
use host::Host;
pub(crate) use journal::Journal;
use pace::Pace;
use player::Player;
pub(crate) use session::{Home, Session};
use sound::Speaker;

/// Plays until the user closes the window.
pub(crate) fn play(mut session: Session, scale: Option<usize>) -> Result<()> {
    let mut host = Host::open(session.title(), scale)?;
    let speaker =
        Speaker::open().inspect_err(|cause| note(format_args!("{cause}; playing silently"))).ok();
    if let Some(speaker) = &speaker {
        session.listen(speaker.sample_rate());
    }
    let mut player = Player::new(session);
    let mut pace = Pace::new(Instant::now());
    while host.is_open() {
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
