//! Works the Spectrum's keyboard from the host's, by character or key for key.

use std::collections::VecDeque;

use pawprint_machine::{Key, Keys, Machine, Typist};

/// Even the quickest tap stays down this long, so that a program sees it.
const SHORTEST_PRESS_FRAMES: usize = 2;
const RELEASE_FRAMES: usize = 4;
const BREAK_FRAMES: usize = 5;
/// Half a minute. Typed keys that have waited so long hold nothing else up.
const STALLED_FRAMES: u32 = 1500;

/// A key of the host's.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum HostKey {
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
    PageUp,
    PageDown,
    LeftShift,
    RightShift,
    Control,
    /// Any other key, numbered only to tell it from the rest.
    Other(u8),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum KeyEvent {
    /// Comes again, with no `Up` between, while a key repeats.
    Down(HostKey),
    Up(HostKey),
    /// A character as the user's layout makes it. It follows its key's `Down`, if there is one:
    /// dead keys, and keys that an American keyboard lacks, have none.
    Text(char),
    /// Keys held now will never be seen to come up.
    FocusLost,
}

/// The Spectrum's keys and the Kempston joystick's bits at one moment.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Controls {
    keys: Keys,
    joystick: u8,
}

#[derive(Default)]
pub(crate) struct Keyboard {
    is_raw: bool,
    typist: Typist,
    held: Vec<HostKey>,
    /// What coming frames will see while the typist rests, and what the last one saw.
    coming: VecDeque<Controls>,
    current: Controls,
    last_held: Keys,
    /// The last input was a key whose character must not be typed.
    skips_text: bool,
}

impl Keyboard {
    /// Changes between typing and the raw keyboard, and tells whether it is now raw.
    pub fn switch(&mut self) -> bool {
        self.is_raw = !self.is_raw;
        self.release_all();
        self.is_raw
    }

    pub fn is_raw(&self) -> bool {
        self.is_raw
    }

    /// Whether anything typed is on its way to the game.
    pub fn is_typing(&self) -> bool {
        !self.typist.is_idle() && self.typist.frames_ignored() < STALLED_FRAMES
    }

    /// How many typed keys are waiting, in the one frame in which they have waited too long.
    pub fn newly_stalled(&self) -> Option<usize> {
        (self.typist.frames_ignored() == STALLED_FRAMES).then(|| self.typist.pending())
    }

    pub fn rub_out(&mut self) {
        self.typist.push(Keys::DELETE);
    }

    pub fn hold(&mut self, keys: Keys) {
        let mut show = |keys, frames| {
            self.coming.extend(std::iter::repeat_n(Controls { keys, joystick: 0 }, frames));
        };
        // The ROM takes the same key for a repeat unless it has been up for a while.
        if !keys.is_empty() && std::mem::replace(&mut self.last_held, keys) == keys {
            show(Keys::NONE, RELEASE_FRAMES);
        }
        show(keys, SHORTEST_PRESS_FRAMES);
    }

    /// Forgets what is held, and what was typed but has not yet reached the game.
    pub fn clear(&mut self) {
        *self = Self { is_raw: self.is_raw, ..Self::default() };
    }

    pub fn handle(&mut self, input: KeyEvent, is_repeat: bool) {
        let skips_text = std::mem::take(&mut self.skips_text);
        match input {
            KeyEvent::Down(key) => self.press(key, is_repeat),
            KeyEvent::Up(key) => {
                self.held.retain(|&held| held != key);
                self.show_held(1);
            }
            KeyEvent::Text(_) if skips_text => {}
            KeyEvent::Text(letter) => {
                for letter in spell(letter).chars() {
                    // A character that the Spectrum lacks is a key that does nothing.
                    Keys::for_char(letter)
                        .into_iter()
                        .flatten()
                        .for_each(|it| self.typist.push(it));
                }
            }
            KeyEvent::FocusLost => self.release_all(),
        }
    }

    /// Sets the keys for the machine's next frame.
    pub fn drive(&mut self, machine: &mut Machine) {
        let was_typing = self.is_typing();
        self.typist.drive(machine);
        if !was_typing && !self.is_typing() {
            self.current = self.coming.pop_front().unwrap_or(self.current);
            machine.set_keys(self.current.keys);
        }
        // Always fitted, because programs look for it once, as they start.
        machine.set_joystick(Some(self.current.joystick));
    }

    fn press(&mut self, key: HostKey, is_repeat: bool) {
        if !is_repeat {
            self.held.push(key);
            self.show_held(SHORTEST_PRESS_FRAMES);
        }
        if self.is_raw {
            self.skips_text = matches!(key, HostKey::Labelled(_));
        } else if is_repeat && !(self.typist.is_idle() && self.held.contains(&key)) {
            // The host repeats faster than the ROM reads: a backlog would run on after the release.
            self.skips_text = true;
        } else if key == HostKey::Escape {
            // BREAK restarts a busy PAW game, so a stray Esc must not send it.
            if !self.held.iter().any(|key| matches!(key, HostKey::LeftShift | HostKey::RightShift))
            {
                return;
            }
            // The typist waits for a program that wants keys, and BREAK is for one that does not.
            self.typist.clear();
            self.coming = [Controls { keys: Keys::BREAK, joystick: 0 }; BREAK_FRAMES].into();
            self.coming.push_back(Controls::default());
        } else if let Some(chord) = editing_chord(key) {
            self.typist.push(chord);
        }
    }

    fn release_all(&mut self) {
        self.held.clear();
        self.coming.push_back(Controls::default());
    }

    fn show_held(&mut self, frames: usize) {
        if self.is_raw {
            let all = self.held.iter().map(|&key| raw_controls(key)).reduce(|all, one| Controls {
                keys: all.keys | one.keys,
                joystick: all.joystick | one.joystick,
            });
            self.coming.extend(std::iter::repeat_n(all.unwrap_or_default(), frames));
        }
    }
}

/// What to type on the Spectrum for a character of the host's: accents fold to plain letters.
fn spell(letter: char) -> String {
    match Keys::for_char(letter) {
        Some(_) => letter.to_string(),
        None => deunicode::deunicode_char(letter).unwrap_or_default().to_owned(),
    }
}

fn editing_chord(key: HostKey) -> Option<Keys> {
    Some(match key {
        HostKey::Enter => Keys::ENTER,
        HostKey::Backspace => Keys::DELETE,
        HostKey::Escape => Keys::BREAK,
        HostKey::Home => Keys::EDIT,
        HostKey::Left => Keys::LEFT,
        HostKey::Right => Keys::RIGHT,
        HostKey::Up => Keys::UP,
        HostKey::Down => Keys::DOWN,
        _ => return None,
    })
}

fn raw_controls(key: HostKey) -> Controls {
    let stick = |bit: u8| Controls { keys: Keys::NONE, joystick: 1 << bit };
    let keys = match key {
        HostKey::Right => return stick(0),
        HostKey::Left => return stick(1),
        HostKey::Down => return stick(2),
        HostKey::Up => return stick(3),
        HostKey::Tab => return stick(4),
        HostKey::LeftShift => Some(Keys::of(Key::CapsShift)),
        HostKey::RightShift | HostKey::Control => Some(Keys::of(Key::SymbolShift)),
        HostKey::Labelled(label) => Key::from_char(label).map(Keys::of),
        other => editing_chord(other),
    };
    Controls { keys: keys.unwrap_or_default(), joystick: 0 }
}

#[cfg(test)]
mod tests {
    use HostKey::{Backspace, Control, Labelled, LeftShift, RightShift, Tab};
    use KeyEvent::{Down, FocusLost, Text, Up};
    use pawprint_media::Model;

    use super::*;

    /// Each different set of keys that the machine is shown until the keyboard has long been still.
    fn seen(keyboard: &mut Keyboard) -> Vec<Keys> {
        let mut machine = pawprint_loader::boot(Model::Spectrum48, &Default::default());
        let frame = |_| {
            keyboard.drive(&mut machine);
            machine.run_frame();
            machine.keys()
        };
        let mut seen: Vec<Keys> = (0..200).map(frame).collect();
        seen.dedup();
        seen
    }

    fn given(is_raw: bool, inputs: &[KeyEvent]) -> Keyboard {
        let mut keyboard = Keyboard { is_raw, ..Keyboard::default() };
        inputs.iter().for_each(|&input| keyboard.handle(input, false));
        keyboard
    }

    fn chords(keyboard: &mut Keyboard) -> Vec<Keys> {
        seen(keyboard).into_iter().filter(|keys| !keys.is_empty()).collect()
    }

    #[test]
    fn typing_goes_by_character_and_not_by_key() {
        let (l, s) = (Keys::of(Key::L), Keys::of(Key::S));
        let cases: &[(&str, &[KeyEvent], &[Keys])] = &[
            (
                "Shift does not leak into a German quote",
                &[Down(LeftShift), Down(Labelled('2')), Text('"')],
                &[Keys::symbol(Key::P)],
            ),
            ("a double letter is pressed twice", &[Text('l'), Text('l')], &[l, l]),
            ("accents fold", &[Text('Ñ'), Text('ß')], &[Keys::caps(Key::N), s, s]),
            ("the Spectrum's own pound stays", &[Text('£')], &[Keys::symbol(Key::X)]),
            ("a character it lacks does nothing", &[Text('`'), Text('l')], &[l]),
            ("editing keeps its turn", &[Text('l'), Down(Backspace)], &[l, Keys::DELETE]),
            ("Esc alone does nothing", &[Text('l'), Down(HostKey::Escape)], &[l]),
            (
                "BREAK jumps the queue",
                &[Text('l'), Down(LeftShift), Down(HostKey::Escape)],
                &[Keys::BREAK],
            ),
        ];
        for &(why, inputs, expected) in cases {
            assert_eq!(chords(&mut given(false, inputs)), expected, "{why}");
        }
    }

    #[test]
    fn a_held_key_repeats_no_faster_than_it_is_read() {
        let mut keyboard = given(false, &[Down(Backspace)]);
        for _ in 0..2 {
            (0..30).for_each(|_| keyboard.handle(Down(Backspace), true));
            assert_eq!(chords(&mut keyboard), [Keys::DELETE]);
        }
    }

    #[test]
    fn the_raw_keyboard_holds_what_the_user_holds() {
        let (q, none) = (Keys::of(Key::Q), Keys::NONE);
        let (caps, symbol) = (Keys::of(Key::CapsShift), Keys::of(Key::SymbolShift));
        let cases: &[(&str, &[KeyEvent], &[Keys])] = &[
            ("a key stays down", &[Down(Labelled('q')), Text('q')], &[q]),
            ("a tap within a frame", &[Down(Labelled('q')), Up(Labelled('q'))], &[q, none]),
            ("both shifts", &[Down(LeftShift), Down(RightShift)], &[caps, caps | symbol]),
            ("two keys for one", &[Down(Control), Down(RightShift), Up(Control)], &[symbol]),
            ("leaving the window lets go", &[Down(LeftShift), FocusLost], &[caps, none]),
        ];
        for &(why, inputs, expected) in cases {
            assert_eq!(seen(&mut given(true, inputs)), expected, "{why}");
        }
    }

    #[test]
    fn the_raw_keyboard_types_characters_that_have_no_key() {
        let french_digit = [Down(LeftShift), Text('1')];
        assert_eq!(chords(&mut given(true, &french_digit))[0], Keys::of(Key::Num1));
    }

    #[test]
    fn arrows_and_tab_are_the_joystick_until_the_keyboard_is_switched() {
        let mut keyboard = given(true, &[Down(HostKey::Up), Down(HostKey::Right), Down(Tab)]);
        assert_eq!(seen(&mut keyboard), [Keys::NONE]);
        assert_eq!(keyboard.current.joystick, 0b11001);
        keyboard.switch();
        seen(&mut keyboard);
        assert_eq!(keyboard.current.joystick, 0);
    }
}
