//! All that lies between the user and the running game: function keys, panels, notices and speed.

mod actions;
mod dialog;

use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use pawprint_session::{
    AUTOSAVE, HostKey, KeyEvent, Listing, MapRoom, Reply, RunningSearch, Session,
};

use super::home::Home;
use super::input::Action;
use super::map_view::MapView;
use super::overlay::{Overlay, wrap};
use crate::note;
use dialog::Dialog;

/// For each line of it.
const NOTICE_FRAMES: u32 = 125;
/// What was asked for in words, such as a hint, is read this many times as slowly.
const ANSWER_SLOWNESS: u32 = 3;
/// How many times as fast as a Spectrum the fast-forward key runs.
const FAST_FORWARD: usize = 10;
/// The part of each frame's time that hurrying may use, leaving the rest for keys and picture.
const HURRY_TIME: Duration = Duration::from_millis(15);

pub(super) struct Player {
    session: Session,
    home: Home,
    /// Where the transcript went before it was turned off, if anywhere.
    transcript: String,
    overlay: Overlay,
    dialog: Option<Dialog>,
    /// It stops the game, so that no time limit runs out meanwhile.
    search: Option<RunningSearch>,
    notice: String,
    notice_frames: u32,
    /// The key that went down last, while it stays down: the only one that can repeat.
    last_down: Option<HostKey>,
    /// Whether the left one is down, and the right.
    shifts: [bool; 2],
    has_control: bool,
    is_raw: bool,
    /// Whether to run ahead while the game prints or draws.
    is_instant: bool,
    is_paused: bool,
    is_fast: bool,
    is_muted: bool,
    has_quit: bool,
    has_failed: bool,
    picture: Vec<u8>,
}

impl Player {
    pub fn new(session: Session, home: Home, is_instant: bool) -> Self {
        let notice = match session.saves().iter().any(|name| name == AUTOSAVE) {
            true => "F1 for help; Shift+F9 to resume",
            false => "F1 for help",
        };
        Self {
            transcript: String::new(),
            session,
            home,
            overlay: Overlay::new(),
            dialog: None,
            search: None,
            notice: notice.to_owned(),
            notice_frames: NOTICE_FRAMES,
            last_down: None,
            shifts: [false; 2],
            has_control: false,
            is_raw: false,
            is_instant,
            is_paused: false,
            is_fast: false,
            is_muted: false,
            has_quit: false,
            has_failed: false,
            picture: Vec::new(),
        }
    }

    pub fn handle(&mut self, event: KeyEvent) {
        use HostKey::{Control, Function, Labelled, LeftShift, PageDown, PageUp, RightShift};
        let is_repeat = self.is_repeat(event);
        let is_down = matches!(event, KeyEvent::Down(_));
        match event {
            KeyEvent::Down(key) | KeyEvent::Up(key) => match key {
                LeftShift => self.shifts[0] = is_down,
                RightShift => self.shifts[1] = is_down,
                Control => self.has_control = is_down,
                _ => {}
            },
            KeyEvent::FocusLost => (self.shifts, self.has_control) = ([false; 2], false),
            KeyEvent::Text(_) => {}
        }
        // On the Spectrum's keyboard, Ctrl is SYMBOL SHIFT.
        let is_shortcut = self.has_control && !self.is_raw;
        match event {
            KeyEvent::Down(key @ (Function(_) | PageUp | PageDown)) => {
                let is_shifted = self.shifts.contains(&true);
                if let Some(action) = Action::of(key, is_shifted).filter(|_| !is_repeat) {
                    let outcome = self.act(action);
                    self.report(outcome);
                }
            }
            KeyEvent::Down(key) if self.dialog.is_some() => self.steer_dialog(key, is_repeat),
            KeyEvent::Down(HostKey::Escape) if self.search.is_some() => {
                self.search = None;
                let reply = self.session.cancel_search();
                self.report(Ok(reply));
            }
            KeyEvent::Text('\n') if self.dialog.is_some() => {
                self.steer_dialog(HostKey::Enter, false)
            }
            KeyEvent::Text(letter) if self.is_stopped() => {
                if let Some(Dialog::Saves(list)) = &mut self.dialog {
                    list.type_letter(letter);
                }
            }
            KeyEvent::Down(_) if self.is_stopped() => {}
            KeyEvent::Down(Labelled('v')) if is_shortcut && !is_repeat => {
                let text = arboard::Clipboard::new().and_then(|mut it| it.get_text());
                let pasted = text.map(|text| self.session.paste(&text));
                self.report(pasted.map(|()| Reply::default()).context("there is no text to paste"));
            }
            KeyEvent::Text('v' | 'V') if is_shortcut => {}
            _ => self.session.key_event(event, is_repeat),
        }
    }

    pub fn listen(&mut self, sample_rate: u32) {
        self.session.listen(sample_rate);
    }

    /// Runs the game for one frame of the window's, and returns the sound to play.
    pub fn advance(&mut self) -> &[i16] {
        self.notice_frames = self.notice_frames.saturating_sub(1);
        if let Some(ended) = self.search.as_mut().and_then(RunningSearch::poll) {
            self.search = None;
            let outcome = ended.map(|search| self.session.finish_search(search));
            self.report(outcome);
            self.notice_frames *= ANSWER_SLOWNESS;
        }
        let (start, mut skipped) = (Instant::now(), 0);
        while !self.is_stopped() {
            let is_skipped = (self.session.should_hurry(self.is_instant)
                || self.is_fast && skipped + 1 < FAST_FORWARD)
                && start.elapsed() < HURRY_TIME;
            let reply = self.session.run_frame(!is_skipped);
            self.report(Ok(reply));
            if !is_skipped {
                return if self.is_muted || skipped > 0 { &[] } else { self.session.samples() };
            }
            skipped += 1;
        }
        &[]
    }

    pub fn has_quit(&self) -> bool {
        self.has_quit
    }

    /// Writes the text of a turn that the window's closing has cut short.
    pub fn finish(mut self) -> Result<()> {
        let reply = self.session.flush();
        self.report(Ok(reply));
        ensure!(!self.has_failed, "not all that was played could be written");
        Ok(())
    }

    /// The game's picture with whatever is drawn over it.
    pub fn picture(&mut self) -> &[u8] {
        self.session.video().pixels().clone_into(&mut self.picture);
        if let Some(dialog) = &self.dialog {
            dialog.draw(&self.overlay, &mut self.picture);
        }
        let typed = self.session.command_line().map(|line| format!("{line}_"));
        let notices = [
            (typed.is_some(), typed.as_deref().unwrap_or_default()),
            (self.search.is_some(), "Searching; Esc cancels"),
            (self.notice_frames > 0, self.notice.as_str()),
            (self.is_paused, "Paused (F3)"),
            (self.session.driver().machine().deck().is_starved(), "Tape wanted: F6, or Shift+Esc"),
            (self.is_fast, "Fast-forward (F4)"),
        ];
        if let Some((_, text)) = notices.into_iter().find(|&(applies, _)| applies) {
            self.overlay.draw_notice(&mut self.picture, text);
        }
        &self.picture
    }

    pub fn frame_time(&self) -> Duration {
        let model = self.session.driver().machine().model();
        Duration::from_secs(model.frame_t_states().into()) / model.clock_hz()
    }

    fn is_stopped(&self) -> bool {
        self.is_paused || self.dialog.is_some() || self.search.is_some()
    }

    fn is_repeat(&mut self, event: KeyEvent) -> bool {
        match event {
            KeyEvent::Down(key) => return self.last_down.replace(key) == Some(key),
            KeyEvent::Up(key) if self.last_down == Some(key) => self.last_down = None,
            KeyEvent::FocusLost => self.last_down = None,
            KeyEvent::Up(_) | KeyEvent::Text(_) => {}
        }
        false
    }

    /// Shows a reply's listing, or its notes as a notice; an empty one takes the last away. A
    /// failure never ends the game, which would lose the player's progress.
    fn report(&mut self, outcome: Result<Reply>) {
        let mut reply = outcome.unwrap_or_else(Reply::from);
        reply.warnings.iter().chain(reply.notes.iter().filter(|_| reply.has_failed)).for_each(note);
        match reply.search.take().map(|search| search.spawn()) {
            Some(Ok(search)) => self.search = Some(search),
            Some(Err(error)) => reply = error.into(),
            None => {}
        }
        self.has_quit |= reply.is_last;
        self.has_failed |= reply.has_failed;
        let notice = reply.listing.map(|listing| match listing {
            Listing::Map(map) if map.rooms().is_empty() => "No map until a PAW game begins",
            Listing::Map(map) => {
                let titles = map.rooms().iter().map(|room| room.name.clone()).collect();
                let here = map.here().map(|room| &map.rooms()[usize::from(room)]);
                reply.notes.extend(here.into_iter().flat_map(MapRoom::remarks));
                self.open(Dialog::Map(MapView::new(titles, map.ways().to_vec(), map.here())))
            }
            Listing::Table(rows) => {
                let row = |(term, text)| wrap(&format!("{term}: {text}"));
                self.open(Dialog::Text(rows.into_iter().flat_map(row).collect(), 0))
            }
            other => self.open(Dialog::Text(wrap(&other.to_string()), 0)),
        });
        reply.notes.extend(notice.map(str::to_owned));
        if !reply.notes.is_empty() {
            self.notice = reply.notes.join("\n").trim().to_owned();
            let lines = if self.notice.is_empty() { 0 } else { wrap(&self.notice).len() };
            let slowness = if reply.typed.is_some() { ANSWER_SLOWNESS } else { 1 };
            self.notice_frames = NOTICE_FRAMES * slowness * lines as u32;
        }
    }
}

#[cfg(test)]
mod tests;
