//! The window itself: takes the user's keys, and shows pictures.

use std::sync::mpsc::{Receiver, Sender, channel};

use anyhow::{Result, anyhow};
use minifb::{InputCallback, Key, ScaleMode, Window, WindowOptions};
use pawprint_machine::Video;
use pawprint_session::KeyEvent;

use super::canvas::{Canvas, first_scale};
use super::keys::{self, Modifiers};
use super::screen::Screen;

pub(super) struct Host {
    // Dropped in this order: the screen draws in the window, and the window from the canvas.
    screen: Screen,
    /// Boxed, since on macOS minifb keeps pointers into it from the first `update` on.
    window: Box<Window>,
    canvas: Canvas,
    inputs: Receiver<Input>,
    modifiers: Modifiers,
    has_focus: bool,
    is_closed: bool,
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
            .map(Box::new)
            .map_err(|error| refusal(format!("{error:?}")))?;
        let (sender, inputs) = channel();
        window.set_input_callback(Box::new(Forwarder(sender)));
        window.set_target_fps(0);
        window.update();
        screen.attach(&window);
        let (canvas, modifiers) = Default::default();
        Ok(Self { screen, window, canvas, inputs, modifiers, has_focus: false, is_closed: false })
    }

    pub fn is_open(&self) -> bool {
        self.window.is_open() && !self.is_closed
    }

    /// All that the user did since the last call, in order.
    pub fn poll(&mut self) -> Vec<KeyEvent> {
        self.window.update();
        let mut events = Vec::new();
        for input in self.inputs.try_iter() {
            match input {
                Input::Key(key, is_down) => events.extend(self.modifiers.event(key, is_down)),
                Input::Char(code) => events.extend(keys::text(code)),
                Input::Close => self.is_closed = true,
            }
        }
        let had_focus = std::mem::replace(&mut self.has_focus, Screen::has_focus(&mut self.window));
        if had_focus && !self.has_focus {
            self.modifiers = Modifiers::default();
            events.push(KeyEvent::FocusLost);
        }
        events
    }

    pub fn show(&mut self, picture: &[u8]) {
        let changed = self.canvas.paint(picture, self.window.get_size());
        self.screen.show(&mut self.window, &self.canvas, changed);
    }
}

enum Input {
    Key(Key, bool),
    Char(u32),
    Close,
}

/// Polling minifb would miss a key that goes down and up within a frame; its callback misses none.
struct Forwarder(Sender<Input>);

impl InputCallback for Forwarder {
    fn add_char(&mut self, code: u32) {
        let _ = self.0.send(Input::Char(code));
    }

    fn set_key_state(&mut self, key: Key, is_down: bool) {
        let closes = is_down && Screen::is_closing_key(key);
        let _ = self.0.send(if closes { Input::Close } else { Input::Key(key, is_down) });
    }
}
