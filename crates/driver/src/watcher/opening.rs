//! Joins a game at any moment.
//!
//! Until a hook tells what the interpreter was doing, its characters may be the story, or the rest
//! of a prompt, an echo, "More..." or a picture. They are held back until that is known.

use pawprint_machine::Machine;

use super::Watcher;
use super::print::{Opening, font};
use crate::hooks::{Hook, Loop};
use crate::output::Event;
use crate::screen;

const MARKER_MESSAGE: u8 = 33;
const LONGEST_WORD: u8 = 32;

impl Watcher {
    pub(super) fn open(&mut self, machine: &Machine) {
        let screen = screen::read(machine, self.database.as_deref(), &self.charmap);
        let scene = self.scene(machine);
        let mut events = Vec::new();
        if let Some(length) = self.game().and_then(|layout| layout.pending_word) {
            let letters = 1..=u16::from(machine.peek(length).min(LONGEST_WORD));
            let codes = letters.map(|offset| machine.peek(length.wrapping_add(offset)));
            events.extend(codes.map(|code| Event::Char { code, font: font(machine) }));
        }
        let lacks_word = !events.is_empty();
        self.printer.opening = Some(Box::new(Opening { screen, lacks_word, scene, events }));
        if !self.is_running {
            self.show_opening(true);
        }
    }

    pub(super) fn close_opening(&mut self, machine: &Machine, hook: Hook) {
        let Some(opening) = &self.printer.opening else { return };
        match hook {
            Hook::Char | Hook::RomChar | Hook::Parameter | Hook::Clear | Hook::NewCode => {}
            Hook::FileFound | Hook::FileFoundEnd => {}
            // The wait itself closes it, once it is known to be for a line or not.
            Hook::Editor | Hook::WaitEnd | Hook::Wait(Loop::Key | Loop::TimedKey) => {
                // A prompt starts by printing the story's last word, which must not go with it.
                if opening.lacks_word {
                    self.open(machine);
                }
                self.printer.opening.iter_mut().for_each(|opening| opening.events.clear());
            }
            Hook::Accept | Hook::InputEnd | Hook::PictureEnd | Hook::Start => {
                self.show_opening(false);
            }
            _ => self.show_opening(true),
        }
    }

    pub(super) fn show_opening(&mut self, with_held_text: bool) {
        let Some(opening) = self.printer.opening.take() else { return };
        let rows = opening.screen.trim_end().trim_start_matches('\n');
        if !rows.is_empty() {
            let top = opening.screen.bytes().take_while(|&byte| byte == b'\n').count();
            opening.scene.into_iter().for_each(|scene| self.printer.push(scene));
            self.printer.push(Event::ScreenTop(top as u8));
            self.printer.push(Event::Screen(format!("{rows}\n")));
        }
        if with_held_text {
            opening.events.into_iter().for_each(|event| self.printer.push(event));
        } else {
            self.printer.forget_colours();
        }
    }

    /// Moves the prompt from the screen's text to where a prompt belongs.
    pub(super) fn show_opening_at_prompt(&mut self, message: u8, typed: u8) {
        let (Some(opening), Some(database)) = (&mut self.printer.opening, &self.database) else {
            return self.show_opening(false);
        };
        let [question, marker] = [message, MARKER_MESSAGE].map(|number| {
            let text = database.system_messages.get(usize::from(number));
            text.map(|text| self.charmap.plain(text)).unwrap_or_default()
        });
        // The cursor may read as a character too.
        let slack = marker.len() + usize::from(typed) + 2;
        let find = |text: &String| screen::find_last(&opening.screen, text, slack);
        if let Some(start) = find(&question).or_else(|| find(&marker)) {
            opening.screen.truncate(start);
        }
        self.show_opening(false);
        self.printer.begin_prompt();
        self.printer.push(Event::Screen(format!("{question}{marker}\n")));
    }
}
