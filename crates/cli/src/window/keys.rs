//! Turns minifb's keys into [`KeyEvent`]s that are the same on every system.

use minifb::Key;
use pawprint_session::{HostKey, KeyEvent};

const MODIFIERS: [Key; 4] = [Key::LeftShift, Key::RightShift, Key::LeftCtrl, Key::RightCtrl];

/// The modifiers that are down, side by side: when any one changes, macOS reports them all.
#[derive(Default)]
pub(super) struct Modifiers(Vec<Key>);

impl Modifiers {
    /// The event for a key, unless it only says again what is known.
    pub fn event(&mut self, key: Key, is_down: bool) -> Option<KeyEvent> {
        let name = host_key(key);
        if MODIFIERS.contains(&key) {
            let was_held = self.holds(name);
            self.0.retain(|&held| held != key);
            self.0.extend(is_down.then_some(key));
            if self.holds(name) == was_held {
                return None;
            }
        }
        Some(if is_down { KeyEvent::Down(name) } else { KeyEvent::Up(name) })
    }

    fn holds(&self, name: HostKey) -> bool {
        self.0.iter().any(|&held| host_key(held) == name)
    }
}

/// The event for a character, if it is text.
pub(super) fn text(code: u32) -> Option<KeyEvent> {
    // Enter and the like come as keys too, and macOS gives arrows codes for private use.
    // A line feed has no key: it is how programs that type for the user end a line.
    let is_text = |&letter: &char| {
        letter == '\n' || !(letter.is_control() || (0xF700..=0xF8FF).contains(&code))
    };
    char::from_u32(code).filter(is_text).map(KeyEvent::Text)
}

fn host_key(key: Key) -> HostKey {
    let place_among =
        |first: Key, last: Key| (first..=last).contains(&key).then(|| key as u8 - first as u8);
    let place = place_among(Key::Key0, Key::Z).or(place_among(Key::NumPad0, Key::NumPad9));
    if let Some(label) = place.and_then(|place| char::from_digit(place.into(), 36)) {
        return HostKey::Labelled(label);
    }
    if let Some(place) = place_among(Key::F1, Key::F12) {
        return HostKey::Function(place + 1);
    }
    match key {
        Key::Space => HostKey::Labelled(' '),
        Key::Enter | Key::NumPadEnter => HostKey::Enter,
        Key::Backspace | Key::Delete => HostKey::Backspace,
        Key::Escape => HostKey::Escape,
        Key::Tab => HostKey::Tab,
        Key::Left => HostKey::Left,
        Key::Right => HostKey::Right,
        Key::Up => HostKey::Up,
        Key::Down => HostKey::Down,
        Key::PageUp => HostKey::PageUp,
        Key::PageDown => HostKey::PageDown,
        Key::Home => HostKey::Home,
        Key::LeftShift => HostKey::LeftShift,
        Key::RightShift => HostKey::RightShift,
        Key::LeftCtrl | Key::RightCtrl => HostKey::Control,
        other => HostKey::Other(other as u8),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn runs_of_keys_are_named_from_end_to_end() {
        let labelled = [Key::Key0, Key::Key9, Key::A, Key::Z, Key::NumPad0, Key::NumPad9];
        assert_eq!(labelled.map(host_key), ['0', '9', 'a', 'z', '0', '9'].map(HostKey::Labelled));
        assert_eq!([Key::F1, Key::F12].map(host_key), [1, 12].map(HostKey::Function));
    }

    #[test]
    fn a_modifier_is_held_until_its_own_side_comes_up() {
        let mut modifiers = Modifiers::default();
        let mut report = |held: &[Key]| -> Vec<KeyEvent> {
            let event = |key| modifiers.event(key, held.contains(&key));
            MODIFIERS.into_iter().filter_map(event).collect()
        };
        assert_eq!(report(&[Key::LeftShift]), [KeyEvent::Down(HostKey::LeftShift)]);
        assert_eq!(report(&[Key::LeftShift, Key::LeftCtrl]), [KeyEvent::Down(HostKey::Control)]);
        assert_eq!(report(&[Key::LeftCtrl, Key::RightCtrl]), [KeyEvent::Up(HostKey::LeftShift)]);
        assert_eq!(report(&[Key::RightCtrl]), []);
        assert_eq!(report(&[]), [KeyEvent::Up(HostKey::Control)]);
    }
}
