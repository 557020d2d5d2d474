//! The window itself: turns minifb's keys into [`KeyEvent`]s and shows pictures in it.

use std::sync::mpsc::{Receiver, Sender, channel};

use anyhow::{Result, anyhow};
use minifb::{InputCallback, Key, ScaleMode, Window, WindowOptions};
use pawprint_machine::Video;
use pawprint_session::{HostKey, KeyEvent};

use super::canvas::{Canvas, first_scale};
use super::screen::Screen;

pub(super) struct Host {
    // Dropped in this order: the screen draws in the window, and the window from the canvas.
    screen: Screen,
    window: Window,
    canvas: Canvas,
    inputs: Receiver<KeyEvent>,
    has_focus: bool,
}

impl Host {
    /// Call this before starting any thread.
    pub fn open(title: &str, scale: Option<usize>) -> Result<Self> {
        let refusal = |cause: String| {
            anyhow!(
                "cannot open a window: {cause}. Without one, use `pawprint play GAME --text` or \
                 `pawprint run GAME --frames 250 --keys 'LOOK\\n' --screen-text`"
            )
        };
        let mut screen = Screen::open().map_err(refusal)?;
        let scale = scale.unwrap_or_else(|| first_scale(screen.size()));
        let options =
            WindowOptions { resize: true, scale_mode: ScaleMode::Stretch, ..Default::default() };
        let mut window = Window::new(title, Video::WIDTH * scale, Video::HEIGHT * scale, options)
            .map_err(|error| refusal(format!("{error:?}")))?;
        let (sender, inputs) = channel();
        window.set_input_callback(Box::new(Forwarder(sender)));
        window.set_target_fps(0);
        window.update();
        screen.attach(&window);
        Ok(Self { screen, window, canvas: Canvas::default(), inputs, has_focus: false })
    }

    pub fn is_open(&self) -> bool {
        self.window.is_open()
    }

    /// All that the user did since the last call, in order.
    pub fn poll(&mut self) -> Vec<KeyEvent> {
        self.window.update();
        let mut inputs: Vec<KeyEvent> = self.inputs.try_iter().collect();
        let had_focus = std::mem::replace(&mut self.has_focus, self.window.is_active());
        if had_focus && !self.has_focus {
            inputs.push(KeyEvent::FocusLost);
        }
        inputs
    }

    pub fn show(&mut self, picture: &[u8]) {
        let changed = self.canvas.paint(picture, self.window.get_size());
        self.screen.show(&mut self.window, &self.canvas, changed);
    }
}

/// Polling minifb would miss a key that goes down and up within a frame; its callback misses none.
struct Forwarder(Sender<KeyEvent>);

impl InputCallback for Forwarder {
    fn add_char(&mut self, code: u32) {
        // Enter and the like come as keys too, and macOS gives arrows codes for private use.
        // A line feed has no key: it is how programs that type for the user end a line.
        let is_text = |&letter: &char| {
            letter == '\n' || !(letter.is_control() || (0xF700..=0xF8FF).contains(&code))
        };
        if let Some(letter) = char::from_u32(code).filter(is_text) {
            let _ = self.0.send(KeyEvent::Text(letter));
        }
    }

    fn set_key_state(&mut self, key: Key, is_down: bool) {
        let key = host_key(key);
        let _ = self.0.send(if is_down { KeyEvent::Down(key) } else { KeyEvent::Up(key) });
    }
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
}
