//! What the user does at the host's keyboard, and what the function keys mean.

use super::overlay::Panel;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum HostKey {
    /// A digit, a small letter or the space bar.
    Labelled(char),
    Function(u8),
    Enter,
    Backspace,
    Escape,
    Tab,
    Left,
    Right,
    Up,
    Down,
    Home,
    LeftShift,
    RightShift,
    Control,
    /// Any other key, numbered only to tell it from the rest.
    Other(u8),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Input {
    /// Comes again, with no `Up` between, while a key repeats.
    Down(HostKey),
    Up(HostKey),
    /// A character as the user's layout makes it. It follows its key's `Down`, if there is one:
    /// dead keys, and keys that an American keyboard lacks, have none.
    Text(char),
    /// Keys held now will never be seen to come up.
    FocusLost,
}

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
}

/// Each function key's number, action and line of help.
const FUNCTION_KEYS: &[(u8, Action, &str)] = &[
    (1, Action::Help, "This help"),
    (2, Action::SwitchKeyboard, "PC typing / Spectrum keyboard"),
    (3, Action::Pause, "Pause"),
    (4, Action::FastForward, "Fast-forward"),
    (5, Action::QuickSave, "Quick save"),
    (6, Action::Tapes, "Choose a tape or a block"),
    (7, Action::Rewind, "Rewind the tape"),
    (8, Action::Mute, "Mute"),
    (9, Action::QuickLoad, "Quick load"),
    (12, Action::Screenshot, "Screenshot"),
];

const OTHER_KEYS: &[&str] = &[
    "Shift+Esc  BREAK   Home  EDIT",
    "",
    "On the Spectrum keyboard:",
    "Left Shift         CAPS SHIFT",
    "Right Shift, Ctrl  SYMBOL SHIFT",
    "Arrows, Tab        Kempston joystick",
];

impl Action {
    pub fn of(key: HostKey) -> Option<Self> {
        FUNCTION_KEYS.iter().find(|row| key == HostKey::Function(row.0)).map(|row| row.1)
    }
}

pub(super) fn help() -> Panel {
    let function_keys = FUNCTION_KEYS.iter().map(|(number, _, help)| format!("F{number:<4}{help}"));
    let lines = function_keys.chain(OTHER_KEYS.iter().map(|&line| line.to_owned())).collect();
    Panel { title: "pawprint                  Esc closes", lines, chosen: None }
}

#[cfg(test)]
mod tests {
    use super::super::overlay::{COLUMNS, PANEL_LINES};
    use super::*;

    #[test]
    fn the_help_fits_the_picture() {
        let Panel { title, lines, .. } = help();
        assert!(lines.len() <= PANEL_LINES && title.len() <= COLUMNS);
        assert_eq!(lines.iter().find(|line| line.len() > COLUMNS), None);
    }
}
