//! What is kept of play, at either pace: the moments of undo, the map, the autosave, the recording
//! and the transcript.

use std::sync::Arc;

use anyhow::{Context, Result};
use pawprint_database::{Origin, flag};
use pawprint_driver::{Bookmark, Driver, Story, Turn, Wait};
use pawprint_machine::Machine;

use super::Session;
use super::telling::Told;
use crate::hints::Past;
use crate::map::Visited;
use crate::recording::{Mark, Recording};
use crate::saves::position::Notes;
use crate::saves::rebuilt::Numbering;
use crate::{Game, Pace, Reply};

/// What goes back with the machine on an undo.
#[derive(Clone)]
pub(super) struct Moment {
    bookmark: Bookmark,
    recorded: Option<Mark>,
    game: Arc<Game>,
    visited: Visited,
    told: Told,
    turn: Turn,
    story: Story,
}

impl Session {
    /// Notes where a turn has led. If it `is_step`, undo comes back here.
    pub(super) fn end_turn(&mut self, mut turn: Turn, is_step: bool, mut reply: Reply) -> Reply {
        // A game that fails as it starts fails again after every key.
        for error in std::mem::take(&mut turn.errors) {
            if !self.told.errors.contains(&error) {
                self.told.errors.push(error);
                turn.errors.push(error);
            }
        }
        if let Wait::Line { .. } = turn.wait {
            self.told.errors.clear();
        }
        self.read_turn(&turn, &mut reply);
        reply.check(self.replay(&turn));
        let story = self.tell(&turn.output);
        self.unmapped += &(story.text() + "\n");
        if let Wait::Line { .. } = turn.wait {
            self.visited.arrive(&self.driver, &std::mem::take(&mut self.unmapped));
        } else if self.driver.database().is_none() {
            self.unmapped.clear();
        }
        self.told.has_ended |= turn.wait == Wait::GameOver;
        if matches!(turn.wait, Wait::Line { .. }) && std::mem::take(&mut self.told.has_ended) {
            // The last game's ending is not this one's.
            self.driver.set_coverage(false);
            self.driver.set_coverage(true);
        }
        reply.story = Some(story.clone());
        if is_step {
            let (machine, bookmark) = self.driver.split();
            let recorded = self.recording.as_ref().map(Recording::mark);
            let (game, visited) = (self.game.clone(), self.visited.clone());
            let (told, turn) = (self.told.clone(), turn.clone());
            let moment = Moment { bookmark, recorded, game, visited, told, turn, story };
            self.history.push(machine, moment);
            self.is_mid_turn = false;
        }
        reply.notes.extend(turn.errors.iter().map(|error| format!("The game failed: {error}.")));
        self.arrive(turn, reply)
    }

    /// Autosaves, and says what can be done about a game that will take no command.
    fn arrive(&mut self, turn: Turn, mut reply: Reply) -> Reply {
        self.typing.arrive(&self.driver);
        // By frame, only a PAW game has turns.
        let is_followed = !self.is_by_frame() || self.driver.state().is_some();
        self.unrelated = None;
        match turn.wait {
            Wait::Line { .. } if self.has_played && self.options.autosave && is_followed => {
                let saved = self.saves.autosave(self.driver.machine(), self.notes());
                // So that a failure is told only once.
                self.options.autosave = reply.check(saved.context("autosave is now off")).is_some();
            }
            // The screen shows these.
            _ if self.is_by_frame() => {}
            Wait::Tape => reply.notes.push(match self.tape.unrelated(self.driver.machine()) {
                Some(save) => self.ask_about(save),
                None => "The game's LOAD finds nothing. /tape FILE gives it a tape; any command gives up."
                    .to_owned(),
            }),
            wait if wait.is_final() => {
                let ways = "You can /undo, /restore, /restart or /quit.";
                reply.notes.push(format!("The game {wait}. {ways}"));
            }
            _ => {}
        }
        Reply { turn: Some(turn), ..reply }
    }

    /// What goes in a save besides the machine.
    pub(super) fn notes(&self) -> Notes {
        let mut notes = Notes::new(&self.visited);
        notes.part = Some(self.game.part()).filter(|_| !Arc::ptr_eq(&self.game, &self.first_part));
        notes.score = self.driver.flag(flag::SCORE);
        let is_running =
            |origin: &&Arc<Origin>| self.driver.database().is_some_and(|it| origin.fits(it));
        notes.numbering =
            self.game.origin.as_ref().filter(is_running).map(|it| Numbering::of(&it.names));
        notes
    }

    /// Writes down what an input has led to. A transcript that fails is closed, and play goes on.
    pub(super) fn finish(&mut self, line: Option<&str>, reply: &mut Reply) {
        reply.check(self.recording.as_mut().map_or(Ok(()), Recording::write));
        reply.notes.extend(self.greeting.take_if(|_| self.driver.wait().takes_line()));
        let written = self.transcript.as_mut().map_or(Ok(()), |it| it.add(line, reply));
        if reply.check(written).is_none() {
            self.transcript = None;
        }
    }

    pub(super) fn restart(&mut self) -> Result<Reply> {
        self.enter(self.game.machine.clone(), Visited::default(), self.options.seed, true)
    }

    /// Goes on in another machine. That counts as a turn, so it can be undone.
    pub(super) fn enter(
        &mut self,
        machine: Machine,
        visited: Visited,
        seed: Option<u64>,
        is_beginning: bool,
    ) -> Result<Reply> {
        // A test file's seed governs all its tests.
        let seed = self
            .recording
            .as_ref()
            .filter(|_| !self.options.is_recording_unseen)
            .map_or(seed, |it| it.seed);
        let options = self.options.for_driver(seed);
        let is_loaded =
            is_beginning && self.recording.as_ref().is_some_and(|it| it.loads(&self.game));
        self.recording.iter_mut().for_each(Recording::drop_replay);
        if self.is_by_frame() {
            self.replace(Driver::watch(machine, &options), visited);
            (self.frames.seed, self.is_mid_turn) = (seed, true);
            return Ok(Reply::default());
        }
        let started = Driver::start(machine.clone(), &options);
        let (mut driver, turn) = started.with_context(|| self.game.path.display().to_string())?;
        if let Some((recording, _)) = self.direct_recording() {
            match is_loaded {
                true => recording.recorder.begin(None),
                false => recording.begin_at(&machine)?,
            }
            recording.recorder.observe(&turn, &driver);
            if !is_loaded {
                recording.keep_luck(&machine, &mut driver);
            }
        } else if is_loaded {
            self.begin_replay(machine, true)?;
        }
        self.replace(driver, visited);
        self.is_mid_turn = true;
        Ok(self.conclude(turn))
    }

    fn replace(&mut self, driver: Driver, visited: Visited) {
        (self.driver, self.visited) = (driver, visited);
        self.typing.arrive(&self.driver);
        self.driver.set_stop_at_keys(self.options.pace != Pace::Scripted);
        self.tape.attach(self.driver.machine_mut());
        (self.told, self.unmapped, self.unrelated, self.accepted) = Default::default();
        self.reset_frames();
    }

    /// Where [`Self::travel`] would come to, going back one turn more each time.
    pub(super) fn past(&self) -> Past {
        let mut history = self.history.clone();
        let first = history.present().filter(|_| self.is_mid_turn);
        let moments = first.into_iter().chain(std::iter::from_fn(move || history.undo()));
        Box::new(moments.map(|(machine, moment)| Driver::join(machine, moment.bookmark)))
    }

    /// Goes as many of `turns` as there are, and shows again the turn that it comes to. From the
    /// middle of a turn, the first step back is to its start.
    pub(super) fn travel(&mut self, is_back: bool, turns: usize) -> Reply {
        let step = |number| match (is_back, self.is_mid_turn && number == 0) {
            (true, true) => self.history.present(),
            (true, false) => self.history.undo(),
            (false, true) => None,
            (false, false) => self.history.redo(),
        };
        let Some((last, (machine, moment))) = (0..turns).map_while(step).enumerate().last() else {
            return Reply::note(if is_back { "Nothing to undo." } else { "Nothing to redo." });
        };
        self.replace(Driver::join(machine, moment.bookmark), moment.visited);
        (self.game, self.told, self.is_mid_turn) = (moment.game, moment.told, false);
        let way = if is_back { "Back" } else { "Forward" };
        let mut reply = Reply::note(match last {
            0 => format!("{way} one turn."),
            _ => format!("{way} {} turns.", last + 1),
        });
        reply.story = Some(moment.story);
        let is_by_replay = self.records_by_replay();
        let marked = self.recording.as_mut().zip(moment.recorded);
        if !marked.is_some_and(|(recording, mark)| recording.go_to(mark, is_by_replay)) {
            reply.check(self.record_from_here());
        }
        self.arrive(moment.turn, reply)
    }
}
