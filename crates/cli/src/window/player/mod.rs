//! All that lies between the user and the running game: function keys, panels, notices and speed.

use std::time::{Duration, Instant};

use anyhow::Result;

use super::input::{Action, HostKey, Input, help};
use super::map_view::MapView;
use super::overlay::Overlay;
use super::save_list::SaveList;
use super::session::Session;
use super::tapes::TapeList;
use crate::comforts::{AUTOSAVE, QUICK};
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
    Saves(SaveList),
    Map(MapView),
}

impl Dialog {
    /// The action that opens it, and closes it again.
    fn action(&self) -> Action {
        match self {
            Self::Help => Action::Help,
            Self::Tapes(_) => Action::Tapes,
            Self::Saves(list) if list.is_saving() => Action::Save,
            Self::Saves(_) => Action::Restore,
            Self::Map(_) => Action::Map,
        }
    }

    fn draw(&self, overlay: &Overlay, picture: &mut [u8]) {
        match self {
            Self::Help => overlay.draw_panel(picture, &help()),
            Self::Tapes(list) => overlay.draw_panel(picture, &list.panel()),
            Self::Saves(list) => overlay.draw_panel(picture, &list.panel()),
            Self::Map(view) => view.draw(overlay, picture),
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
    is_shifted: bool,
    is_paused: bool,
    is_fast: bool,
    is_muted: bool,
    picture: Vec<u8>,
}

impl Player {
    pub fn new(mut session: Session) -> Self {
        let notice = match session.journal().saves().has(AUTOSAVE) {
            true => "F1 for help; Shift+F9 to resume",
            false => "F1 for help",
        };
        Self {
            session,
            overlay: Overlay::new(),
            dialog: None,
            notice: notice.to_owned(),
            notice_frames: NOTICE_FRAMES,
            last_down: None,
            is_shifted: false,
            is_paused: false,
            is_fast: false,
            is_muted: false,
            picture: Vec::new(),
        }
    }

    pub fn handle(&mut self, input: Input) {
        let is_repeat = self.is_repeat(input);
        match input {
            Input::Down(HostKey::LeftShift | HostKey::RightShift) => self.is_shifted = true,
            Input::Up(HostKey::LeftShift | HostKey::RightShift) | Input::FocusLost => {
                self.is_shifted = false;
            }
            _ => {}
        }
        match input {
            Input::Down(key @ (HostKey::Function(_) | HostKey::PageUp | HostKey::PageDown)) => {
                if let Some(action) = Action::of(key, self.is_shifted).filter(|_| !is_repeat) {
                    let outcome = self.act(action);
                    self.report(outcome);
                }
            }
            Input::Down(key) if self.dialog.is_some() => self.steer_dialog(key, is_repeat),
            Input::Text('\n') if self.dialog.is_some() => self.steer_dialog(HostKey::Enter, false),
            Input::Text(letter) if self.is_stopped() => {
                if let Some(Dialog::Saves(list)) = &mut self.dialog {
                    list.type_letter(letter);
                }
            }
            Input::Down(_) if self.is_stopped() => {}
            Input::Down(key @ (HostKey::Up | HostKey::Down)) if self.session.can_recall() => {
                // A long line takes longer to type than the key does to repeat.
                if !is_repeat {
                    self.session.recall(if key == HostKey::Up { 1 } else { -1 });
                }
            }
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
        while (self.session.should_hurry() || self.is_fast && skipped + 1 < FAST_FORWARD)
            && start.elapsed() < HURRY_TIME
        {
            self.session.skip_frame();
            skipped += 1;
        }
        self.session.show_frame();
        let outcome = self.session.store_saves();
        self.report(outcome.map(|stored| stored.map(|_| "Your SAVE is kept".to_owned())));
        let outcome = self.session.journal().take_failure();
        self.report(outcome.map(|()| None));
        if self.is_muted || skipped > 0 { &[] } else { self.session.samples() }
    }

    /// Writes the text of a turn that the window's closing has cut short.
    pub fn finish(mut self) -> Result<()> {
        self.session.journal().collect_text();
        self.session.journal().take_failure()
    }

    /// The game's picture with whatever is drawn over it.
    pub fn picture(&mut self) -> &[u8] {
        self.session.pixels().clone_into(&mut self.picture);
        if let Some(dialog) = &self.dialog {
            dialog.draw(&self.overlay, &mut self.picture);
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
            _ if self.dialog.take_if(|open| open.action() == action).is_some() => "",
            Action::Help => self.open(Dialog::Help),
            Action::Tapes => self.open(Dialog::Tapes(self.session.tape_list())),
            Action::Save | Action::Restore => {
                let list =
                    if action == Action::Save { SaveList::to_save } else { SaveList::to_restore };
                let names = self.session.journal().saves().names();
                self.open(Dialog::Saves(list(names)))
            }
            Action::Map => match self.session.map() {
                Some(view) => self.open(Dialog::Map(view)),
                None => "No map until a PAW game begins",
            },
            // The page keys are easily pressed in a list or a map, where a step would go unseen.
            Action::Undo | Action::Redo if self.dialog.is_some() => "",
            Action::Undo if self.session.undo() => "Undone; PgDn redoes",
            Action::Undo => "Nothing to undo",
            Action::Redo if self.session.redo() => "Redone",
            Action::Redo => "Nothing to redo",
            Action::Instant => {
                self.session.is_instant ^= true;
                if self.session.is_instant { "Instant text on" } else { "Instant text off" }
            }
            Action::Transcript => match self.session.journal().switch_transcript()? {
                true => "Transcript on; see the terminal",
                false => "Transcript off",
            },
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
            Action::QuickSave => self.session.save(QUICK).map(|_| "Saved; F9 comes back here")?,
            Action::QuickLoad if self.session.journal().saves().has(QUICK) => {
                self.session.restore(QUICK)?;
                self.dialog = None;
                "Back at the quick save"
            }
            Action::QuickLoad => "No quick save yet; F5 makes one",
            Action::Screenshot => {
                note(format_args!("wrote {}", self.session.screenshot()?.display()));
                "Screenshot saved"
            }
        };
        Ok(Some(notice.to_owned()))
    }

    /// Returns the empty notice, which clears the way for the dialog.
    fn open(&mut self, dialog: Dialog) -> &'static str {
        self.dialog = Some(dialog);
        ""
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
            (Some(Dialog::Saves(list)), HostKey::Up) => list.step(-1),
            (Some(Dialog::Saves(list)), HostKey::Down) => list.step(1),
            (Some(Dialog::Saves(list)), HostKey::Backspace) => list.rub_out(),
            (Some(Dialog::Saves(list)), HostKey::Enter) if !is_repeat => {
                let Some(name) = list.name() else { return };
                let outcome = match list.is_saving() {
                    true => self.session.save(name).map(|name| format!("Saved {name}")),
                    false => self.session.restore(name).map(|()| format!("Restored {name}")),
                };
                self.dialog.take_if(|_| outcome.is_ok());
                self.report(outcome.map(Some));
            }
            (Some(Dialog::Map(view)), HostKey::Left) => view.scroll([-1, 0]),
            (Some(Dialog::Map(view)), HostKey::Right) => view.scroll([1, 0]),
            (Some(Dialog::Map(view)), HostKey::Up) => view.scroll([0, -1]),
            (Some(Dialog::Map(view)), HostKey::Down) => view.scroll([0, 1]),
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
mod tests;
