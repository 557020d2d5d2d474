//! The panels that cover the game, and the keys that work in them.

use pawprint_session::{HostKey, Reply};

use super::Player;
use crate::window::input::{Action, help};
use crate::window::map_view::MapView;
use crate::window::overlay::{Overlay, PANEL_LINES, Panel};
use crate::window::save_list::SaveList;
use crate::window::tapes::TapeList;

/// Something that covers the game, stops it and takes the keys.
pub(super) enum Dialog {
    Help,
    /// Lines to read, and the first on show.
    Text(Vec<String>, usize),
    Tapes(TapeList),
    Saves(SaveList),
    Map(MapView),
}

impl Dialog {
    /// The action that opens it, and closes it again.
    pub fn action(&self) -> Option<Action> {
        Some(match self {
            Self::Help => Action::Help,
            Self::Text(..) => return None,
            Self::Tapes(_) => Action::Tapes,
            Self::Saves(list) if list.is_saving() => Action::Save,
            Self::Saves(_) => Action::Restore,
            Self::Map(_) => Action::Map,
        })
    }

    pub fn draw(&self, overlay: &Overlay, picture: &mut [u8]) {
        match self {
            Self::Help => overlay.draw_panel(picture, &help()),
            Self::Text(lines, first) => {
                let (title, lines) =
                    ("Up, Down scroll           Esc closes", lines[*first..].to_vec());
                overlay.draw_panel(picture, &Panel { title, lines, chosen: None });
            }
            Self::Tapes(list) => overlay.draw_panel(picture, &list.panel()),
            Self::Saves(list) => {
                overlay.draw_panel(picture, &list.panel());
                overlay.draw_notice(picture, list.details());
            }
            Self::Map(view) => view.draw(overlay, picture),
        }
    }
}

impl Player {
    /// Returns the empty notice, which clears the way for the dialog.
    pub(super) fn open(&mut self, dialog: Dialog) -> &'static str {
        self.dialog = Some(dialog);
        ""
    }

    pub(super) fn steer_dialog(&mut self, key: HostKey, is_repeat: bool) {
        match (&mut self.dialog, key) {
            (Some(Dialog::Tapes(list)), HostKey::Up) => list.step(-1),
            (Some(Dialog::Tapes(list)), HostKey::Down) => list.step(1),
            (Some(Dialog::Tapes(list)), HostKey::Enter) if !is_repeat => {
                let outcome = list.choose(self.session.deck_mut());
                self.dialog = None;
                self.report(outcome.map(|notice| Reply::note(notice.unwrap_or_default())));
            }
            (Some(Dialog::Saves(list)), HostKey::Up) => list.step(-1),
            (Some(Dialog::Saves(list)), HostKey::Down) => list.step(1),
            (Some(Dialog::Saves(list)), HostKey::Backspace) => list.rub_out(),
            (Some(Dialog::Saves(list)), HostKey::Enter) if !is_repeat => {
                let Some(name) = list.name() else { return };
                let command = if list.is_saving() { "/save" } else { "/restore" };
                let outcome = self.session.line(&format!("{command} {name}"));
                self.dialog.take_if(|_| outcome.is_ok());
                self.report(outcome);
            }
            (Some(Dialog::Text(_, first)), HostKey::Up) => *first = first.saturating_sub(1),
            (Some(Dialog::Text(lines, first)), HostKey::Down) => {
                *first += usize::from(*first + PANEL_LINES < lines.len());
            }
            (Some(Dialog::Map(view)), HostKey::Left) => view.scroll([-1, 0]),
            (Some(Dialog::Map(view)), HostKey::Right) => view.scroll([1, 0]),
            (Some(Dialog::Map(view)), HostKey::Up) => view.scroll([0, -1]),
            (Some(Dialog::Map(view)), HostKey::Down) => view.scroll([0, 1]),
            (_, HostKey::Escape | HostKey::Enter) if !is_repeat => self.dialog = None,
            _ => {}
        }
    }
}
