//! Plays a game in a window.
//!
//! [`host`], with its `keys` and `screen`, is all that knows of minifb. It feeds key events to a
//! [`player::Player`], which owns the panels, the pause and the [`Session`], and gives back a picture
//! and samples each frame.

mod canvas;
mod home;
mod host;
mod input;
mod keys;
mod map_view;
mod overlay;
mod pace;
mod player;
mod save_list;
#[cfg_attr(any(target_os = "macos", windows), path = "desktop.rs")]
#[cfg_attr(not(any(target_os = "macos", windows)), path = "x11.rs")]
mod screen;
#[cfg_attr(all(target_os = "linux", not(feature = "sound")), path = "sound/absent.rs")]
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
    let (session, opening) = Session::start(game, options)?;
    opening.warnings.iter().for_each(note);
    let mut host = Host::open(&format!("{} - pawprint", home.name), scale)?;
    let mut speaker = Speaker::open();
    let mut player = Player::new(session, home, is_instant);
    let mut pace = Pace::new(Instant::now());
    while host.is_open() && !player.has_quit() {
        host.poll().into_iter().for_each(|input| player.handle(input));
        if let Some(sample_rate) = speaker.poll() {
            player.listen(sample_rate);
        }
        speaker.play(player.advance());
        host.show(player.picture());
        std::thread::sleep(pace.rest(player.frame_time(), Instant::now()));
    }
    player.finish()
}
