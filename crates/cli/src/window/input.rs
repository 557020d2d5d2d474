//! What the function keys mean.

use pawprint_session::HostKey;

use super::overlay::Panel;

/// Something asked of the emulator and not of the game.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Action {
    Help,
    SwitchKeyboard,
    Pause,
    FastForward,
    QuickSave,
    Tapes,
    Rewind,
    Mute,
    QuickLoad,
    Screenshot,
    Instant,
    Save,
    Restore,
    Map,
    Transcript,
    Undo,
    Redo,
}

/// Each function key's number and action, and its action with Shift if that differs.
const FUNCTION_KEYS: &[(u8, Action, Option<Action>)] = &[
    (1, Action::Help, None),
    (2, Action::SwitchKeyboard, None),
    (3, Action::Pause, None),
    (4, Action::FastForward, Some(Action::Instant)),
    (5, Action::QuickSave, Some(Action::Save)),
    (6, Action::Tapes, None),
    (7, Action::Rewind, None),
    (8, Action::Mute, None),
    (9, Action::QuickLoad, Some(Action::Restore)),
    (10, Action::Map, None),
    (12, Action::Screenshot, Some(Action::Transcript)),
];

const HELP: &str = "\
PgUp, PgDn Undo, redo a turn
Up, Down   Earlier commands
/help      More      Ctrl+V  Paste
F2         PC typing / Spectrum keys
F3         Pause
F4         Fast-forward
Shift+F4   Instant text and pictures
F5, F9     Quick save, quick load
Shift+F5   Save by name
Shift+F9   Restore a save, autosave
F6, F7     Choose a tape, rewind it
F8         Mute
F10        Map of the rooms so far
F12        Screenshot
Shift+F12  Transcript on or off
Shift+Esc  BREAK     Home    EDIT
With Spectrum keys:
Left Shift         CAPS SHIFT
Right Shift, Ctrl  SYMBOL SHIFT
Arrows, Tab        Kempston joystick";

impl Action {
    pub fn of(key: HostKey, is_shifted: bool) -> Option<Self> {
        match key {
            HostKey::PageUp => Some(Self::Undo),
            HostKey::PageDown => Some(Self::Redo),
            _ => (FUNCTION_KEYS.iter().find(|row| key == HostKey::Function(row.0)))
                .map(|&(_, plain, shifted)| shifted.filter(|_| is_shifted).unwrap_or(plain)),
        }
    }
}

pub(super) fn help() -> Panel {
    let lines = HELP.lines().map(str::to_owned).collect();
    Panel { title: "pawprint                  Esc closes", lines, chosen: None }
}

#[cfg(test)]
mod tests {
    use super::super::overlay::{COLUMNS, PANEL_LINES};
    use super::*;

    #[test]
    fn the_help_names_every_function_key_but_its_own() {
        let words: Vec<&str> = HELP.split([' ', ',', '\n']).collect();
        for (number, _, shifted) in &FUNCTION_KEYS[1..] {
            assert!(words.contains(&format!("F{number}").as_str()), "F{number}");
            assert_eq!(words.contains(&format!("Shift+F{number}").as_str()), shifted.is_some());
        }
    }

    #[test]
    fn the_help_fits_the_picture() {
        let Panel { title, lines, .. } = help();
        assert!(lines.len() <= PANEL_LINES && title.len() <= COLUMNS);
        assert_eq!(lines.iter().find(|line| line.len() > COLUMNS), None);
    }
}
