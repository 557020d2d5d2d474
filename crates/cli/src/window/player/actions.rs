//! Does what a function key asks for.

use anyhow::Result;
use pawprint_session::{QUICK, Reply};

use super::{Dialog, Player};
use crate::note;
use crate::window::input::Action;
use crate::window::save_list::SaveList;

impl Player {
    pub(super) fn act(&mut self, action: Action) -> Result<Reply> {
        let switch = |state: &mut bool, on: &'static str, off: &'static str| {
            *state ^= true;
            if *state { on } else { off }
        };
        let notice = match action {
            _ if self.dialog.take_if(|open| open.action() == Some(action)).is_some() => "",
            Action::Help => self.open(Dialog::Help),
            Action::Tapes => self
                .open(Dialog::Tapes(self.home.tape_list(self.session.driver().machine().deck()))),
            Action::Save => self.open(Dialog::Saves(SaveList::to_save(self.saves()))),
            Action::Restore => self.open(Dialog::Saves(SaveList::to_restore(self.saves()))),
            Action::Map => return self.session.line("/map"),
            // The page keys are easily pressed in a list or a map, where a step would go unseen.
            Action::Undo | Action::Redo if self.dialog.is_some() => "",
            Action::Undo => return self.session.line("/undo"),
            Action::Redo => return self.session.line("/redo"),
            Action::Transcript => {
                let open = self.session.transcript().map(|path| path.display().to_string());
                let file = if open.is_some() { "off" } else { &self.transcript };
                let reply = self.session.line(&format!("/script {file}"));
                self.transcript = open.unwrap_or_default();
                return reply;
            }
            Action::Instant => switch(&mut self.is_instant, "Instant text on", "Instant text off"),
            Action::Pause => switch(&mut self.is_paused, "", ""),
            Action::FastForward => switch(&mut self.is_fast, "", ""),
            Action::Mute => switch(&mut self.is_muted, "Sound off", "Sound on"),
            Action::SwitchKeyboard => {
                self.session.switch_keyboard();
                switch(&mut self.is_raw, "Spectrum keyboard", "PC typing")
            }
            Action::Rewind => {
                self.session.deck_mut().rewind();
                "Tape rewound"
            }
            Action::QuickSave => self.session.line("/save").map(|_| "Saved; F9 comes back here")?,
            Action::QuickLoad if self.session.saves().iter().any(|name| name == QUICK) => {
                self.dialog = None;
                return self.session.line("/restore");
            }
            Action::QuickLoad => "No quick save yet; F5 makes one",
            Action::Screenshot => {
                note(format_args!(
                    "wrote {}",
                    self.home.screenshot(self.session.video())?.display()
                ));
                "Screenshot saved"
            }
        };
        Ok(Reply::note(notice))
    }

    /// Each save's name, and what it tells of itself.
    fn saves(&self) -> Vec<(String, String)> {
        let describe = |name: String| (name.clone(), self.session.describe_save(&name).to_string());
        self.session.saves().into_iter().map(describe).collect()
    }
}
