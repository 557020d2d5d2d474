//! Running by frame: the player works the Spectrum's keyboard, and the session watches.

use std::collections::VecDeque;

use pawprint_driver::{Wait, set_seed};
use pawprint_machine::{Audio, Keys, Signals, Video};

use super::Session;
use crate::command_history::CommandHistory;
use crate::keyboard::Keyboard;
use crate::{HostKey, KeyEvent, Reply};

/// More than it takes to rub out the longest line and type another.
const MOST_TYPING_FRAMES: usize = 5000;
/// Text is collected at each request for a line, and after this long from a program that makes none.
const MOST_FRAMES_UNCOLLECTED: u32 = 3000;
/// How long a slash waits for a busy game to finish the turn typed before it.
const MOST_FRAMES_HELD: u32 = 500;
/// Far more than a walkthrough.
const LONGEST_PASTE: usize = 1 << 16;

#[derive(Default)]
pub(super) struct Frames {
    /// For when the game first waits.
    pub seed: Option<u64>,
    keyboard: Keyboard,
    /// A slash that has yet to be told from the game's, and all that was typed after it.
    held: VecDeque<(KeyEvent, bool)>,
    frames_held: u32,
    /// The line for pawprint that is being typed.
    command_line: Option<String>,
    /// The key that answers a question of pawprint's.
    answer: Option<String>,
    history: CommandHistory,
    frames_uncollected: u32,
    signals: Signals,
    video: Video,
    audio: Option<Audio>,
}

impl Session {
    /// Takes what the player does at the host's keyboard.
    pub fn key_event(&mut self, event: KeyEvent, is_repeat: bool) {
        if let KeyEvent::Text(letter) = event
            && self.answer_to_question(&letter.to_string()).is_some()
        {
            self.frames.answer = Some(letter.to_string());
            return;
        }
        let frames = &mut self.frames;
        let may_be_command = event == KeyEvent::Text('/')
            && !frames.keyboard.is_raw()
            && self.driver.database().is_some();
        if may_be_command || frames.command_line.is_some() || !frames.held.is_empty() {
            frames.held.push_back((event, is_repeat));
        } else {
            self.pass_on(event, is_repeat);
        }
    }

    /// Types text, line ends and all, as fast as the game takes it.
    pub fn paste(&mut self, text: &str) {
        let text = text.replace("\r\n", "\n").replace('\r', "\n").replace('\t', " ");
        let letters = text.chars().filter(|&letter| letter == '\n' || !letter.is_control());
        for letter in letters.take(LONGEST_PASTE) {
            self.key_event(KeyEvent::Text(letter), false);
        }
    }

    /// Holds down the Spectrum's own keys, as a keyboard on a screen does, and no others.
    pub fn hold_keys(&mut self, keys: Keys) {
        self.frames.keyboard.hold(keys);
    }

    /// The line for pawprint that is being typed, for the front end to show.
    pub fn command_line(&self) -> Option<&str> {
        self.frames.command_line.as_deref()
    }

    /// Changes between typing by character and the Spectrum's own keys, and tells whether it is
    /// now the Spectrum's.
    pub fn switch_keyboard(&mut self) -> bool {
        self.frames.keyboard.switch()
    }

    /// Runs a frame. If it `is_shown`, it is for [`Self::video`] and [`Self::samples`].
    pub fn run_frame(&mut self, is_shown: bool) -> Reply {
        if let Some(line) = self.frames.answer.take().or_else(|| self.take_command()) {
            let reply = self.line(&line).unwrap_or_else(Reply::from);
            return Reply { typed: Some(line), ..reply };
        }
        let mut reply = Reply { typed: self.step(is_shown), ..Reply::default() };
        let event = self.tape.after_frame(self.driver.machine_mut());
        self.tell_of_tape(event, &mut reply);
        if let Some(keys) = self.frames.keyboard.newly_stalled() {
            let text = format!(
                "The program is not reading the keyboard. What you typed ({keys} of the keys) is \
                 kept until it does; Shift+Esc drops it."
            );
            reply.notes.push(text);
        }
        let wait = self.driver.watcher().wait();
        let has_begun = |_: &mut u64| wait.is_some() && self.driver.state().is_some();
        if let Some(seed) = self.frames.seed.take_if(has_begun) {
            set_seed(self.driver.machine_mut(), seed);
        }
        self.frames.frames_uncollected += 1;
        let is_due = wait.is_some_and(|wait| wait.takes_line() || wait.is_final())
            || self.frames.frames_uncollected > MOST_FRAMES_UNCOLLECTED;
        if is_due {
            reply = self.collect(reply);
        }
        if reply.typed.is_some() || reply.turn.is_some() || !reply.notes.is_empty() {
            self.finish(reply.typed.clone().as_deref(), &mut reply);
        }
        reply
    }

    /// Writes down the text of a turn that is cut short, as by leaving.
    pub fn flush(&mut self) -> Reply {
        let turn = Some(self.driver.take_turn()).filter(|turn| !turn.output.is_empty());
        let mut reply = Reply { turn, ..Reply::default() };
        self.finish(None, &mut reply);
        reply
    }

    /// The frame last shown.
    pub fn video(&self) -> &Video {
        &self.frames.video
    }

    /// Until this is called, no sound is made.
    pub fn listen(&mut self, sample_rate: u32) {
        self.frames.audio = Some(Audio::new(sample_rate));
    }

    /// The sound of the frame just shown. Ask once.
    pub fn samples(&mut self) -> &[i16] {
        let Frames { audio, signals, .. } = &mut self.frames;
        audio.as_mut().map_or(&[], |audio| audio.render(self.driver.machine(), signals))
    }

    /// Whether the program is at something that the player does not care to watch: reading a
    /// tape's signal or, if text `is_instant`, printing, drawing or calculating.
    pub fn should_hurry(&self, is_instant: bool) -> bool {
        let (watcher, machine) = (self.driver.watcher(), self.driver.machine());
        machine.deck().is_playing() && machine.deck().is_instant()
            || is_instant && (watcher.is_printing_or_drawing() || watcher.is_calculating(machine))
    }

    /// Forgets what belonged to a machine that has been replaced.
    pub(super) fn reset_frames(&mut self) {
        let frames = &mut self.frames;
        frames.keyboard.clear();
        frames.history.rewind();
        if self.is_by_frame() {
            self.frames.video.draw_still(self.driver.machine());
        }
    }

    /// Runs the machine for a frame, and gives any line that the game has taken.
    fn step(&mut self, is_shown: bool) -> Option<String> {
        let frames = &mut self.frames;
        frames.keyboard.drive(self.driver.machine_mut());
        let line = self.driver.run_frame(is_shown.then_some(&mut frames.signals));
        if is_shown {
            frames.video.draw(self.driver.machine(), &frames.signals);
        }
        let line = line?;
        self.visited.command(&line);
        self.typing.command(&line);
        frames.history.add(&line);
        self.accepted = Some(line.clone());
        (self.is_mid_turn, self.has_played) = (true, true);
        Some(line)
    }

    /// A time-out ends a turn too, but is no step of undo: waiting must not bury the last command.
    fn collect(&mut self, reply: Reply) -> Reply {
        self.frames.frames_uncollected = 0;
        let turn = self.driver.take_turn();
        let is_at_prompt = matches!(turn.wait, Wait::Line { .. }) && self.driver.state().is_some();
        let has_ended = is_at_prompt && self.is_mid_turn;
        if turn.output.is_empty() && !has_ended {
            return reply;
        }
        self.end_turn(turn, has_ended, reply)
    }

    /// Sorts what was held back into the game's keys and pawprint's, up to a whole command.
    fn take_command(&mut self) -> Option<String> {
        while let Some(&(event, is_repeat)) = self.frames.held.front() {
            let (watcher, frames) = (self.driver.watcher(), &mut self.frames);
            if event == KeyEvent::Text('/') && frames.command_line.is_none() {
                let is_busy = frames.keyboard.is_typing() || watcher.wait().is_none();
                frames.frames_held += u32::from(!frames.keyboard.is_typing());
                if is_busy && frames.frames_held < MOST_FRAMES_HELD {
                    return None;
                }
                frames.frames_held = 0;
                if watcher.typed_line(self.driver.machine()).is_none_or(|typed| typed.is_empty()) {
                    frames.command_line = Some(String::new());
                }
            }
            frames.held.pop_front();
            match (&mut frames.command_line, event) {
                (Some(_), KeyEvent::Text('\n') | KeyEvent::Down(HostKey::Enter)) => {
                    return frames.command_line.take();
                }
                (Some(line), KeyEvent::Text(letter)) => line.push(letter),
                (Some(line), KeyEvent::Down(HostKey::Backspace)) if line.len() > 1 => {
                    line.pop();
                }
                (Some(_), KeyEvent::Down(HostKey::Backspace | HostKey::Escape)) => {
                    frames.command_line = None;
                }
                (Some(_), KeyEvent::Down(_)) => {}
                _ => self.pass_on(event, is_repeat),
            }
        }
        None
    }

    fn pass_on(&mut self, event: KeyEvent, is_repeat: bool) {
        let can_recall = !self.frames.keyboard.is_raw() && self.driver.watcher().is_reading_line();
        match event {
            KeyEvent::Down(key @ (HostKey::Up | HostKey::Down)) if can_recall => {
                // A long line takes longer to type than the key does to repeat.
                if !is_repeat {
                    self.recall(if key == HostKey::Up { 1 } else { -1 });
                }
            }
            KeyEvent::Text(typed) => {
                let key = self.key_for(typed);
                self.frames.keyboard.handle(KeyEvent::Text(key), is_repeat);
            }
            _ => self.frames.keyboard.handle(event, is_repeat),
        }
    }

    /// The character to type for one of the host's, such as the game's own code for ñ. The game
    /// is looked at each time, since it may have been loading when play began.
    fn key_for(&self, typed: char) -> char {
        if typed.is_ascii() {
            return typed;
        }
        let charmap =
            pawprint_loader::charmap(self.driver.machine(), self.options.charmap.as_ref());
        charmap.and_then(|charmap| charmap.key(typed)).unwrap_or(typed)
    }

    /// Replaces the line being typed with an older (1) or newer (-1) command, by typing at speed.
    fn recall(&mut self, back: isize) {
        self.finish_typing();
        let Some(typed) = self.driver.watcher().typed_line(self.driver.machine()) else { return };
        let Some(line) = self.frames.history.step(back, &typed).map(str::to_owned) else { return };
        let kept = typed.chars().zip(line.chars()).take_while(|(old, new)| old == new).count();
        typed.chars().skip(kept).for_each(|_| self.frames.keyboard.rub_out());
        line.chars().skip(kept).for_each(|letter| self.pass_on(KeyEvent::Text(letter), false));
        self.finish_typing();
    }

    fn finish_typing(&mut self) {
        for _ in 0..MOST_TYPING_FRAMES {
            let watcher = self.driver.watcher();
            let is_echoed = !self.frames.keyboard.is_typing() && watcher.wait().is_some();
            if is_echoed || !watcher.is_reading_line() {
                break;
            }
            if let Some(line) = self.step(false) {
                self.finish(Some(&line), &mut Reply::default());
            }
        }
    }
}
