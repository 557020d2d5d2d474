//! The Spectrum view: keys in; picture and sound out.

use pawprint_machine::{Key, Keys};
use pawprint_media::PALETTE;
use pawprint_session::{HostKey, KeyEvent};
use serde::Deserialize;
use serde_json::json;
use wasm_bindgen::prelude::*;

use crate::{Player, refusal};

/// While a tape plays, this many go unseen for each that is shown.
const FRAMES_HURRIED: u32 = 20;

#[derive(Deserialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
enum Event {
    #[serde(rename_all = "camelCase")]
    Down {
        key: String,
        is_repeat: bool,
    },
    Up {
        key: String,
    },
    Text {
        text: String,
    },
    Blur,
    Hold {
        keys: Vec<String>,
    },
    Switch,
}

fn host_key(name: &str) -> HostKey {
    use HostKey::*;
    let named = [
        Enter, Backspace, Escape, Tab, Left, Right, Up, Down, Home, LeftShift, RightShift, Control,
    ];
    let key = named.into_iter().find(|key| format!("{key:?}") == name);
    key.or_else(|| name.parse().ok().map(Labelled)).unwrap_or(Other(0))
}

fn spectrum_key(name: &str) -> Option<Key> {
    match name {
        "enter" => Some(Key::Enter),
        "caps" => Some(Key::CapsShift),
        "symbol" => Some(Key::SymbolShift),
        label => Key::from_char(label.parse().ok()?),
    }
}

#[wasm_bindgen]
impl Player {
    /// Takes the events and runs the frames. Their picture and sound can then be asked for.
    pub fn frames(&mut self, events: &str, count: u32) -> Result<String, JsError> {
        let session = &mut self.session;
        for event in serde_json::from_str::<Vec<Event>>(events).map_err(refusal)? {
            match event {
                Event::Down { key, is_repeat } => {
                    session.key_event(KeyEvent::Down(host_key(&key)), is_repeat)
                }
                Event::Up { key } => session.key_event(KeyEvent::Up(host_key(&key)), false),
                Event::Text { text } => session.paste(&text),
                Event::Blur => session.key_event(KeyEvent::FocusLost, false),
                Event::Hold { keys } => {
                    let keys = keys.iter().filter_map(|name| spectrum_key(name));
                    session.hold_keys(keys.fold(Keys::NONE, Keys::with));
                }
                Event::Switch => _ = session.switch_keyboard(),
            }
        }
        let mut updates = Vec::new();
        for _ in 0..count {
            if self.search.is_some() {
                break;
            }
            let skipped = if self.session.should_hurry(false) { FRAMES_HURRIED } else { 0 };
            for is_shown in (0..=skipped).map(|frame| frame == skipped) {
                let reply = self.session.run_frame(is_shown);
                if reply.typed.is_some() || reply.turn.is_some() || !reply.notes.is_empty() {
                    updates.push(self.update(reply));
                }
                if self.search.is_some() {
                    break;
                }
            }
            self.samples.extend(self.session.samples());
        }
        Ok(json!({"commandLine": self.session.command_line(), "updates": updates}).to_string())
    }

    /// The last frame as RGBA, unless the page has it already.
    pub fn pixels(&mut self) -> Option<Vec<u8>> {
        let pixels = Some(self.session.video().pixels()).filter(|&pixels| pixels != self.shown)?;
        pixels.clone_into(&mut self.shown);
        let rgba = PALETTE.map(|rgb| (rgb << 8 | 0xFF).to_be_bytes());
        Some(
            pixels
                .iter()
                .map(|&pixel| rgba[usize::from(pixel & 15)])
                .collect::<Vec<_>>()
                .into_flattened(),
        )
    }
}
