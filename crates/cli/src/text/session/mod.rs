//! The game being played, with its past, its saves and its transcript.

pub mod recording;
mod slash;

use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use pawprint_database::Origin;
use pawprint_driver::{Bookmark, Driver, History, Options, Turn, Wait};
use pawprint_testing::RecorderMark;
use pawprint_testing::debug::{Explainer, Scope};

use super::keyboard::Input;
use crate::comforts::{AUTOSAVE, Chart, ComfortOptions, SavedGames, Transcript, Visited};
use crate::game::GameOptions;
use crate::saves::SaveTape;
pub use recording::Recording;

/// Shorter pauses only pace the printing, and stopping for them would break up a sentence.
const SHORTEST_PAUSE: Duration = Duration::from_millis(500);
/// A game that pauses for ever must still show something, and be possible to leave.
const MOST_PAUSES_SKIPPED: usize = 2000;

/// Which of the game's waits reach the player.
#[derive(Clone, Copy, PartialEq)]
pub enum Pace {
    /// Lines, keys, pauses and time-outs.
    Live,
    /// Lines and keys.
    Untimed,
    /// Only lines.
    Scripted,
}

/// All that one input led to.
#[derive(Default)]
pub struct Reply {
    pub turn: Option<Turn>,
    /// What pawprint has to say of it.
    pub notes: Vec<String>,
    /// Something asked for, whose layout matters.
    pub listing: Option<Listing>,
    pub is_last: bool,
}

pub enum Listing {
    Help(String),
    Trace(String),
    Map(Chart),
}

impl Reply {
    fn note(note: impl Into<String>) -> Self {
        Self { notes: vec![note.into()], ..Self::default() }
    }
}

/// One thing done to the game. It advances by these alone, in [`Session::advance`].
enum Step<'a> {
    Line(&'a str),
    Key(char),
    TimePasses,
}

/// What goes back with the machine on an undo.
#[derive(Clone)]
struct Moment {
    bookmark: Bookmark,
    visited: Visited,
    turn: Turn,
    recorded: Option<RecorderMark>,
}

pub struct Session {
    driver: Driver,
    options: Options,
    pace: Pace,
    beginning: (Driver, Turn),
    history: History<Moment>,
    visited: Visited,
    saves: SavedGames,
    tape: SaveTape,
    transcript: Option<Transcript>,
    origin: Option<Arc<Origin>>,
    tracing: Option<(Explainer, Scope)>,
    recording: Option<Recording>,
    /// Until then there is nothing worth an autosave.
    has_played: bool,
    /// Kept back until the first prompt, where it is of use.
    greeting: Option<String>,
}

impl Session {
    pub fn start(
        path: &Path,
        game: &GameOptions,
        comforts: &ComfortOptions,
        options: Options,
        pace: Pace,
        recording: Option<Recording>,
    ) -> Result<(Self, Reply)> {
        // The driver gets past title screens itself, and reads them on the way.
        let (machine, origin) =
            if game.real_tape { game.open_unattended(path) } else { game.open(path) }?;
        let mut saves = SavedGames::open(path, game, &machine)?;
        let restored = comforts.begin(&mut saves, &machine, pace != Pace::Scripted)?;
        let name = path.display();
        let (driver, turn) = Driver::start(machine, &options).with_context(|| name.to_string())?;
        // Someone at the keyboard may yet get past a title page; a script has already tried.
        let is_stuck = turn.wait.is_final()
            || (pace == Pace::Scripted && matches!(turn.wait, Wait::Key { .. }));
        ensure!(
            driver.database().is_some() || driver.is_basic() || !is_stuck,
            "{name}: no PAW game starts from this file; without --text it plays in a window"
        );
        let mut session = Self {
            beginning: (driver.clone(), turn.clone()),
            driver,
            options,
            pace,
            history: History::default(),
            visited: Visited::default(),
            saves,
            // A test will see no saves but its own, so neither may its recording.
            tape: if recording.is_some() { SaveTape::blank(path) } else { SaveTape::open(path) },
            transcript: comforts.open_transcript()?,
            recording,
            origin,
            tracing: None,
            has_played: false,
            greeting: None,
        };
        if pace != Pace::Scripted {
            let can_resume = restored.is_none() && session.saves.has(AUTOSAVE);
            let resume = if can_resume { " /restore autosave goes on from last time." } else { "" };
            session.greeting = Some(format!("/help lists pawprint's commands.{resume}"));
        }
        let mut reply = match restored {
            Some(restored) => session.resume(restored)?,
            None => session.restart(),
        };
        // From here on a restored game keeps the luck that it was saved with, unless it is being
        // recorded: a test file's seed governs all its tests.
        session.options.seed.take_if(|_| session.recording.is_none());
        session.recording.as_mut().map_or(Ok(()), Recording::write)?;
        session.greet(&mut reply);
        session.transcribe(None, &mut reply);
        Ok((session, reply))
    }

    pub fn driver(&self) -> &Driver {
        &self.driver
    }

    /// Has each turn from now on explained.
    pub fn trace(&mut self, scope: Scope) {
        self.tracing = Some((Explainer::new(&self.driver).with_origin(self.origin.clone()), scope));
    }

    fn explain(&mut self, reply: &mut Reply) {
        let Some((explainer, scope)) = &mut self.tracing else { return };
        let steps = self.driver.take_trace();
        let lines = explainer.why(&self.driver, &steps, *scope);
        let text: String = lines.iter().map(|line| format!(":: {line}\n")).collect();
        reply.listing = (!text.is_empty()).then_some(Listing::Trace(text));
    }

    /// After an error, play can go on.
    pub fn answer(&mut self, input: Input) -> Result<Reply> {
        self.has_played |= matches!(input, Input::Line(_));
        // An undo or a restore may have brought another driver, with steps that are no news.
        self.driver.set_tracing(self.tracing.is_some());
        self.driver.take_trace();
        let mut reply = match &input {
            Input::Line(line) if line.starts_with('/') => self.obey(line)?,
            Input::Line(line) => self.type_line(line)?,
            Input::Key(key) => self.play(Step::Key(*key))?,
            Input::Silence => self.play(Step::TimePasses)?,
            Input::Blank => return Ok(Reply::note("A blank line is not played.")),
            Input::Unreadable(why) => return Err((*why).into()),
            Input::End => Reply { is_last: true, ..Reply::default() },
        };
        if let Some(Err(error)) = self.recording.as_mut().map(Recording::write) {
            reply.notes.push(format!("{error:#}"));
        }
        if input.line().is_none_or(|line| !line.starts_with('/')) {
            self.explain(&mut reply);
        }
        self.greet(&mut reply);
        self.transcribe(input.line(), &mut reply);
        Ok(reply)
    }

    fn greet(&mut self, reply: &mut Reply) {
        reply.notes.extend(self.greeting.take_if(|_| self.driver.wait().takes_line()));
    }

    fn type_line(&mut self, line: &str) -> Result<Reply> {
        if *self.driver.wait() != Wait::Tape {
            return self.play(Step::Line(line));
        }
        let turn = self.driver.give_up_loading();
        if matches!(turn.wait, Wait::Line { .. }) {
            return self.play(Step::Line(line));
        }
        // In a test too, it is the line that gives up.
        if let Some(Recording { recorder, .. }) = &mut self.recording {
            recorder.line(line);
            recorder.observe(&turn, &self.driver);
        }
        Ok(self.conclude(turn))
    }

    fn play(&mut self, step: Step) -> Result<Reply> {
        let turn = self.advance(step)?;
        Ok(self.conclude(turn))
    }

    fn advance(&mut self, step: Step) -> Result<Turn> {
        let wait = *self.driver.wait();
        let turn = match step {
            Step::Line(line) => {
                let turn = self.driver.send_line(line)?;
                self.visited.command(line);
                turn
            }
            Step::Key(key) => self.driver.send_key(key),
            Step::TimePasses => self.driver.let_time_pass(),
        };
        if let Some(Recording { recorder, .. }) = &mut self.recording {
            match (step, wait) {
                (Step::Line(line), _) => recorder.line(line),
                // A test passes these by itself.
                (_, Wait::Pause(_) | Wait::Tape) => {}
                (Step::Key(key), _) => recorder.key(key),
                (Step::TimePasses, _) => recorder.timer(),
            }
            recorder.observe(&turn, &self.driver);
        }
        Ok(turn)
    }

    /// Takes a turn past the waits that need no player, and keeps what should be kept of it.
    fn conclude(&mut self, mut turn: Turn) -> Reply {
        let (mut notes, mut has_offered_saves) = (Vec::new(), false);
        for _ in 0..MOST_PAUSES_SKIPPED {
            match self.tape.after_turn(self.driver.machine_mut()) {
                // Its path differs from run to run, which a script's output must not.
                Ok(Some(_)) => notes.push("The position is kept for the game's LOAD.".to_owned()),
                Ok(None) => {}
                Err(error) => notes.push(format!("{error:#}")),
            }
            match turn.wait {
                Wait::Pause(length) if length < SHORTEST_PAUSE || self.pace != Pace::Live => {}
                Wait::Tape if !has_offered_saves => has_offered_saves = true,
                _ => break,
            }
            let Ok(next) = self.advance(Step::TimePasses) else { break };
            turn.output.append(next.output);
            turn.errors.extend(next.errors);
            turn.wait = next.wait;
        }
        if let (Wait::Line { .. }, Some(state)) = (turn.wait, self.driver.state()) {
            self.visited.arrive(self.driver.machine(), &state);
        }
        if !matches!(turn.wait, Wait::Key { .. } | Wait::Pause(_)) {
            let (machine, bookmark) = self.driver.split();
            let recorded = self.recording.as_ref().map(|recording| recording.recorder.mark());
            let moment =
                Moment { bookmark, visited: self.visited.clone(), turn: turn.clone(), recorded };
            self.history.push(machine, moment);
        }
        notes.extend(turn.errors.iter().map(|error| format!("The game failed: {error}.")));
        self.arrive(turn, notes)
    }

    /// Autosaves, and says what can be done about a game that will take no command.
    fn arrive(&mut self, turn: Turn, mut notes: Vec<String>) -> Reply {
        match turn.wait {
            Wait::Line { .. } if self.has_played => {
                let saved = self.saves.autosave(self.driver.machine(), &self.visited);
                notes.extend(saved.err().map(|error| format!("{error:#}")));
            }
            Wait::Tape => notes.push(
                "The game's LOAD finds nothing. /tape FILE gives it a tape; any command gives up."
                    .to_owned(),
            ),
            wait if wait.is_final() => {
                notes.push(format!("The game {wait}. You can /undo, /restore, /restart or /quit."));
            }
            _ => {}
        }
        Reply { turn: Some(turn), notes, ..Reply::default() }
    }

    /// A transcript that fails is closed, and the game goes on.
    fn transcribe(&mut self, line: Option<&str>, reply: &mut Reply) {
        let Some(transcript) = &mut self.transcript else { return };
        let mut write = || {
            line.map_or(Ok(()), |line| transcript.command(line))?;
            if let Some(turn) = &reply.turn {
                transcript.text(&turn.output.text())?;
                transcript.text(&super::view::question(&turn.output))?;
            }
            reply.notes.iter().try_for_each(|note| transcript.text(&format!("[{note}]")))
        };
        if let Err(error) = write() {
            reply.notes.push(format!("{error:#}"));
            self.transcript = None;
        }
    }
}
