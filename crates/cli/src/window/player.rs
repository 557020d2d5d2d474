//! All that lies between the user and the running game: function keys, panels, notices and speed.

use std::time::{Duration, Instant};

use anyhow::Result;

use super::input::{Action, HostKey, Input, help};
use super::overlay::{Overlay, Panel};
use super::session::Session;
use super::tapes::TapeList;
use crate::note;

const NOTICE_FRAMES: u32 = 125;
/// How many times as fast as a Spectrum the fast-forward key runs.
const FAST_FORWARD: usize = 10;
/// The part of each frame's time that hurrying may use, leaving the rest for keys and picture.
const HURRY_TIME: Duration = Duration::from_millis(15);

/// Something that covers the game, stops it and takes the keys.
enum Dialog {
    Help,
    Tapes(TapeList),
}

impl Dialog {
    fn panel(&self) -> Panel {
        match self {
            Self::Help => help(),
            Self::Tapes(list) => list.panel(),
        }
    }
}

pub(super) struct Player {
    session: Session,
    overlay: Overlay,
    dialog: Option<Dialog>,
    notice: String,
    notice_frames: u32,
    /// The key that went down last, while it stays down: the only one that can repeat.
    last_down: Option<HostKey>,
    is_paused: bool,
    is_fast: bool,
    is_muted: bool,
    picture: Vec<u8>,
}

impl Player {
    pub fn new(session: Session) -> Self {
        Self {
            session,
            overlay: Overlay::new(),
            dialog: None,
            notice: "F1 for help".to_owned(),
            notice_frames: NOTICE_FRAMES,
            last_down: None,
            is_paused: false,
            is_fast: false,
            is_muted: false,
            picture: Vec::new(),
        }
    }

    pub fn handle(&mut self, input: Input) {
        let is_repeat = self.is_repeat(input);
        match input {
            Input::Down(key @ HostKey::Function(_)) => {
                if let Some(action) = Action::of(key).filter(|_| !is_repeat) {
                    let outcome = self.act(action);
                    self.report(outcome);
                }
            }
            Input::Down(key) if self.dialog.is_some() => self.steer_dialog(key, is_repeat),
            Input::Down(_) | Input::Text(_) if self.is_stopped() => {}
            Input::Text(typed) => {
                let key = self.session.key_for(typed);
                self.session.keyboard().handle(Input::Text(key), is_repeat);
            }
            _ => self.session.keyboard().handle(input, is_repeat),
        }
    }

    /// Runs the game for one frame of the window's, and returns the sound to play.
    pub fn advance(&mut self) -> &[i16] {
        self.notice_frames = self.notice_frames.saturating_sub(1);
        if self.is_stopped() {
            return &[];
        }
        let (start, mut skipped) = (Instant::now(), 0);
        while (self.session.waits_for_tape() || self.is_fast && skipped + 1 < FAST_FORWARD)
            && start.elapsed() < HURRY_TIME
        {
            self.session.skip_frame();
            skipped += 1;
        }
        self.session.show_frame();
        let outcome = self.session.store_saves();
        self.report(outcome.map(|stored| stored.map(|_| "Your SAVE is kept".to_owned())));
        if self.is_muted || skipped > 0 { &[] } else { self.session.samples() }
    }

    /// The game's picture with whatever is drawn over it.
    pub fn picture(&mut self) -> &[u8] {
        self.session.pixels().clone_into(&mut self.picture);
        if let Some(dialog) = &self.dialog {
            self.overlay.draw_panel(&mut self.picture, &dialog.panel());
        }
        let notices = [
            (self.notice_frames > 0, self.notice.as_str()),
            (self.is_paused, "Paused (F3)"),
            (self.session.machine().deck().is_starved(), "Tape wanted: F6, or Shift+Esc"),
            (self.is_fast, "Fast-forward (F4)"),
        ];
        if let Some((_, text)) = notices.into_iter().find(|&(applies, _)| applies) {
            self.overlay.draw_notice(&mut self.picture, text);
        }
        &self.picture
    }

    pub fn frame_time(&self) -> Duration {
        let model = self.session.machine().model();
        Duration::from_secs(model.frame_t_states().into()) / model.clock_hz()
    }

    fn is_stopped(&self) -> bool {
        self.is_paused || self.dialog.is_some()
    }

    fn is_repeat(&mut self, input: Input) -> bool {
        match input {
            Input::Down(key) => return self.last_down.replace(key) == Some(key),
            Input::Up(key) if self.last_down == Some(key) => self.last_down = None,
            Input::FocusLost => self.last_down = None,
            Input::Up(_) | Input::Text(_) => {}
        }
        false
    }

    /// Returns the notice to show, if any.
    fn act(&mut self, action: Action) -> Result<Option<String>> {
        let notice = match action {
            Action::Help => {
                let was_open = matches!(self.dialog, Some(Dialog::Help));
                self.dialog = (!was_open).then_some(Dialog::Help);
                ""
            }
            Action::Tapes => {
                let was_open = matches!(self.dialog, Some(Dialog::Tapes(_)));
                self.dialog = (!was_open).then(|| Dialog::Tapes(self.session.tape_list()));
                ""
            }
            Action::Pause => {
                self.is_paused = !self.is_paused;
                ""
            }
            Action::FastForward => {
                self.is_fast = !self.is_fast;
                ""
            }
            Action::Mute => {
                self.is_muted = !self.is_muted;
                if self.is_muted { "Sound off" } else { "Sound on" }
            }
            Action::SwitchKeyboard => {
                if self.session.keyboard().switch() {
                    "Spectrum keyboard"
                } else {
                    "PC typing"
                }
            }
            Action::Rewind => {
                self.session.deck().rewind();
                "Tape rewound"
            }
            Action::QuickSave => self.session.quick_save().map(|()| "Saved; F9 comes back here")?,
            Action::QuickLoad => match self.session.quick_load()? {
                true => "Back at the quick save",
                false => "No quick save yet; F5 makes one",
            },
            Action::Screenshot => {
                note(format_args!("wrote {}", self.session.screenshot()?.display()));
                "Screenshot saved"
            }
        };
        Ok(Some(notice.to_owned()))
    }

    fn steer_dialog(&mut self, key: HostKey, is_repeat: bool) {
        match (&mut self.dialog, key) {
            (Some(Dialog::Tapes(list)), HostKey::Up) => list.step(-1),
            (Some(Dialog::Tapes(list)), HostKey::Down) => list.step(1),
            (Some(Dialog::Tapes(list)), HostKey::Enter) if !is_repeat => {
                let outcome = list.choose(self.session.deck());
                self.dialog = None;
                self.report(outcome);
            }
            (_, HostKey::Escape | HostKey::Enter) if !is_repeat => self.dialog = None,
            _ => {}
        }
    }

    /// Shows a notice; an empty one takes the last away. A failure never ends the game, which
    /// would lose the player's progress.
    fn report(&mut self, outcome: Result<Option<String>>) {
        self.notice = match outcome {
            Ok(None) => return,
            Ok(Some(notice)) => notice,
            Err(error) => {
                note(format_args!("{error:#}"));
                "That failed; the terminal says why".to_owned()
            }
        };
        self.notice_frames = if self.notice.is_empty() { 0 } else { NOTICE_FRAMES };
    }
}

#[cfg(test)]
mod tests {
    use pawprint_media::{Header, HeaderKind, Model, Tape, block};
    use tempfile::TempDir;

    use super::*;
    use crate::saves::SaveTape;
    use crate::window::Home;

    fn player() -> (Player, TempDir) {
        let data = TempDir::new().unwrap();
        let machine = pawprint_loader::boot(Model::Spectrum48, &Default::default());
        let home = Home {
            title: String::new(),
            file_name: "game".to_owned(),
            game_folder: data.path().to_owned(),
            data_folder: data.path().to_owned(),
        };
        let mut session = Session::new(machine, home, SaveTape::open(&data.path().join("game")));
        session.listen(48_000);
        (Player::new(session), data)
    }

    fn tap(player: &mut Player, key: HostKey) {
        player.handle(Input::Down(key));
        player.handle(Input::Up(key));
    }

    fn function(player: &mut Player, number: u8) {
        tap(player, HostKey::Function(number));
    }

    /// Types, lets two seconds pass and reads the screen.
    fn enter(player: &mut Player, text: &str) -> String {
        text.chars().for_each(|letter| player.handle(Input::Text(letter)));
        for _ in 0..100 {
            player.advance();
        }
        pawprint_loader::screen_text(player.session.machine()).trim().to_owned()
    }

    /// The frames that the game runs in one of the window's, and whether they are heard.
    fn advance(player: &mut Player) -> (u64, bool) {
        let before = player.session.machine().frames();
        let is_heard = !player.advance().is_empty();
        (player.session.machine().frames() - before, is_heard)
    }

    #[test]
    fn function_keys_change_speed_and_sound_until_pressed_again() {
        let cases =
            [("help", 1, 0..=0), ("pause", 3, 0..=0), ("fast", 4, 2..=10), ("mute", 8, 1..=1)];
        let (mut player, _data) = player();
        for (why, number, frames) in cases {
            // The second is the key's auto-repeat.
            player.handle(Input::Down(HostKey::Function(number)));
            function(&mut player, number);
            let (ran, is_heard) = advance(&mut player);
            assert!(frames.contains(&ran) && !is_heard, "{why}: {ran} frames");
            function(&mut player, number);
            assert_eq!(advance(&mut player), (1, true), "after {why}");
        }
    }

    #[test]
    fn keys_pressed_over_a_panel_never_reach_the_game() {
        let (mut player, _data) = player();
        function(&mut player, 1);
        assert!(player.picture().to_vec() != player.session.pixels());
        player.handle(Input::Text('1'));
        player.handle(Input::Down(HostKey::Escape));
        tap(&mut player, HostKey::Escape);
        assert!(enter(&mut player, "2").starts_with('2'));
        assert!(player.picture().to_vec() == player.session.pixels());
    }

    #[test]
    fn a_quick_load_returns_to_the_quick_save_and_keeps_the_tape() {
        let (mut player, _data) = player();
        function(&mut player, 9);
        assert!(player.notice.starts_with("No quick save"));
        enter(&mut player, "12");
        function(&mut player, 5);
        assert!(enter(&mut player, "34").starts_with("1234"));
        player.session.deck().insert(Tape::from_blocks([block(0xFF, &[0])]));
        function(&mut player, 9);
        assert!(enter(&mut player, "5").starts_with("125"));
        assert!(player.session.deck().tape().is_some());
    }

    #[test]
    fn screenshots_never_overwrite_and_a_failure_does_not_end_the_game() {
        let (mut player, data) = player();
        function(&mut player, 12);
        function(&mut player, 12);
        assert_eq!(data.path().join("screenshots").read_dir().unwrap().count(), 2);
        std::fs::write(data.path().join("quick"), "a file in the folder's way").unwrap();
        function(&mut player, 5);
        assert!(player.notice.contains("failed"));
        assert_eq!(advance(&mut player), (1, true));
    }

    #[test]
    fn a_tapes_signal_is_hurried_unless_real_speed_was_asked_for() {
        let (kind, name) = (HeaderKind::Program, [b'x'; 10]);
        let header = Header { kind, name, length: 1, parameter1: 40000, parameter2: 0 };
        for is_instant in [true, false] {
            let (mut player, _data) = player();
            player.session.deck().insert(Tape::from_blocks([header.to_block()]));
            player.session.deck().set_instant(false);
            enter(&mut player, "j\"\"");
            tap(&mut player, HostKey::Enter);
            enter(&mut player, "");
            assert!(player.session.deck().is_playing());
            player.session.deck().set_instant(is_instant);
            assert_eq!(advance(&mut player).0 > 1, is_instant);
        }
    }
}
