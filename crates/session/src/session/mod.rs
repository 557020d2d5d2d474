//! The game being played. `turns` and `frames` are the two ways to run it, `journal` keeps what
//! either leaves behind, `restoring` finds saves, and `commands` does what the player asks.

mod commands;
mod frames;
mod going;
mod hinting;
mod journal;
mod replaying;
mod restoring;
mod telling;
mod turns;
mod typing;
mod understanding;

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Result, ensure};
use pawprint_database::{CARRIED, State, WORN};
use pawprint_debugger::Explainer;
use pawprint_driver::{Driver, History, Wait};
use pawprint_machine::Deck;
use pawprint_media::Tape;

use crate::game::subject_of;
use crate::hints::Hints;
use crate::map::Visited;
use crate::recording::Recording;
use crate::saves::{SavedGames, position};
use crate::transcript::Transcript;
use crate::{
    AUTOSAVE, Game, Options, Pace, PlayerMap, Reply, SaveInfo, SaveTape, Start, Unrelated,
};
use frames::Frames;
use journal::Moment;
pub use telling::picture_image;
use telling::{RoomNames, Told};

/// A game with its past, its saves and its transcript.
pub struct Session {
    /// The part being played, as it was loaded.
    game: Arc<Game>,
    /// The one that was opened.
    first_part: Arc<Game>,
    options: Options,
    driver: Driver,
    frames: Frames,
    history: History<Moment>,
    /// The game has left the history's present moment, and has yet to ask for its next command.
    is_mid_turn: bool,
    visited: Visited,
    hints: Hints,
    told: Told,
    room_names: RoomNames,
    /// The story since the game last asked for a command, for the map to learn from.
    unmapped: String,
    saves: SavedGames,
    tape: SaveTape,
    transcript: Option<Transcript>,
    recording: Option<Recording>,
    /// The line that the game has taken since the recording was last replayed.
    accepted: Option<String>,
    explainer: Option<Explainer>,
    typing: typing::Typing,
    /// What the player has been asked whether to LOAD.
    unrelated: Option<Unrelated>,
    /// Until then there is nothing worth an autosave.
    has_played: bool,
    /// Kept back until the first prompt, where it is of use.
    greeting: Option<String>,
}

impl Session {
    /// Starts to play. By turn, the reply has the game's opening.
    pub fn start(game: Game, mut options: Options) -> Result<(Self, Reply)> {
        let (game, files) = (Arc::new(game), &options.files);
        let record = |(path, heading): (std::path::PathBuf, _)| {
            // An unseen recording may not change the player's game, even after a restart.
            let seed = (!options.is_recording_unseen).then(|| Driver::own_seed(&game.machine));
            Recording::new(files.clone(), &path, heading, Some(game.clone()), seed.flatten())
        };
        let recording = options.record.take().map(record).transpose()?;
        let transcript = options.transcript.as_ref().map(|name| Transcript::open(&**files, name));
        let mut session = Self {
            driver: Driver::watch(game.machine.clone(), &options.for_driver(None)),
            frames: Frames::default(),
            history: History::new(),
            is_mid_turn: true,
            visited: Visited::default(),
            hints: Hints::default(),
            told: Told::default(),
            room_names: RoomNames::default(),
            unmapped: String::new(),
            saves: SavedGames::open(options.data.clone(), &game),
            tape: SaveTape::new(options.data.clone(), &game),
            transcript: transcript.transpose()?,
            recording,
            accepted: None,
            explainer: None,
            typing: Default::default(),
            unrelated: None,
            has_played: false,
            greeting: None,
            first_part: game.clone(),
            game,
            options,
        };
        let mut reply = session.open()?;
        session.recording.as_mut().map_or(Ok(()), Recording::write)?;
        session.finish(None, &mut reply);
        Ok((session, reply))
    }

    fn open(&mut self) -> Result<Reply> {
        // A test will see no saves but its own, so neither may its recording.
        self.tape.set_offering(self.recording.is_none() || self.options.is_recording_unseen);
        let can_resume = self.saves.has(AUTOSAVE);
        let name = match self.options.start.clone() {
            Start::Restore(name) => Some(name),
            Start::Resume if can_resume => Some(AUTOSAVE.to_owned()),
            _ => None,
        };
        if matches!(self.options.pace, Pace::Live | Pace::Untimed) {
            let offers = can_resume && name.is_none();
            let resume = if offers { " /restore autosave goes on from last time." } else { "" };
            self.greeting = Some(format!("/help lists pawprint's commands.{resume}"));
        }
        if let Some(name) = name {
            return self.restore(&name, self.options.seed);
        }
        let mut reply = self.restart()?;
        if matches!(self.options.start, Start::Resume) {
            let warning = "this game has no autosave yet, so it starts from the beginning";
            reply.warnings.push(warning.to_owned());
        }
        // Someone at the keyboard may yet get past a title page; a script has already tried.
        let is_stuck = |wait: &Wait| match self.options.pace {
            Pace::Frames => false,
            Pace::Scripted => wait.is_final() || matches!(wait, Wait::Key { .. }),
            Pace::Live | Pace::Untimed => wait.is_final(),
        };
        ensure!(
            self.driver.database().is_some() || self.driver.is_basic() || !is_stuck(self.wait()),
            "{}: no PAW game starts from this file; without --text it plays in a window",
            self.game.path.display()
        );
        Ok(reply)
    }

    /// Plays a line: one of the player's [commands](crate::commands) if it starts with a slash, and
    /// otherwise the game's. After an error, play can go on.
    pub fn line(&mut self, line: &str) -> Result<Reply> {
        let is_command = line.starts_with('/');
        let answer = self.answer_to_question(line);
        if self.is_by_frame() && !is_command && answer.is_none() {
            self.paste(&format!("{line}\n"));
            return Ok(Reply::default());
        }
        self.has_played = true;
        let mut reply = match answer {
            Some(is_yes) => self.load_unrelated(is_yes)?,
            None if is_command => self.obey(line)?,
            None => self.type_as_meant(line)?,
        };
        self.finish(Some(line), &mut reply);
        Ok(reply)
    }

    /// Goes on at another pace. On leaving [`Pace::Frames`], the game runs to its next wait.
    pub fn set_pace(&mut self, pace: Pace) -> Reply {
        let was = std::mem::replace(&mut self.options.pace, pace);
        if was == pace {
            return Reply::default();
        }
        self.driver.set_stop_at_keys(pace != Pace::Scripted);
        self.reset_frames();
        let turn = (was == Pace::Frames).then(|| self.driver.run_to_wait());
        let changes_recording =
            !self.options.is_recording_unseen && [was, pace].contains(&Pace::Frames);
        let recorded = if changes_recording { self.record_from_here() } else { Ok(()) };
        self.accepted.take_if(|_| changes_recording);
        let mut reply = turn.map(|turn| self.conclude(turn)).unwrap_or_default();
        reply.check(recorded);
        self.finish(None, &mut reply);
        reply
    }

    pub fn pace(&self) -> Pace {
        self.options.pace
    }

    /// By frame, a busy game is in a pause of no length.
    pub fn wait(&self) -> &Wait {
        self.driver.wait()
    }

    /// For the game's state, words and machine.
    pub fn driver(&self) -> &Driver {
        &self.driver
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    pub fn deck_mut(&mut self) -> &mut Deck {
        self.driver.machine_mut().deck_mut()
    }

    /// The rooms seen so far.
    pub fn map(&self) -> PlayerMap {
        self.visited.map(&self.driver)
    }

    /// The name of each of this game's saves, autosaves too, in alphabetical order.
    pub fn saves(&self) -> Vec<String> {
        self.saves.names()
    }

    /// What the game's own SAVE has kept, the newest first: each one's name, and its blob.
    pub fn positions(&self) -> Vec<(String, PathBuf)> {
        self.tape.own_positions(self.driver.machine())
    }

    /// Adds a tape to those that the game's LOAD finds, as if the game had saved it.
    pub fn add_position(&mut self, tape: &Tape) -> Result<Reply> {
        ensure!(!State::all_on_tape(tape).is_empty(), "there is no saved position on this tape");
        self.tape.add(self.driver.machine_mut(), tape)?;
        match self.wait() {
            Wait::Tape if !self.is_by_frame() => self.let_time_pass(),
            _ => Ok(Reply::note("The position is kept for the game's LOAD.")),
        }
    }

    /// The names of the objects that the player carries or wears.
    pub fn carried(&self) -> Vec<String> {
        let (Ok(subject), Some(state)) = (subject_of(&self.driver), self.driver.state()) else {
            return Vec::new();
        };
        let places = (0..=u8::MAX).zip(state.objects).take(subject.database().objects.len());
        let held = places.filter(|(_, place)| [CARRIED, WORN].contains(place));
        held.map(|(object, _)| subject.object_name(object)).filter(|it| !it.is_empty()).collect()
    }

    /// What a save tells of itself.
    pub fn describe_save(&self, name: &str) -> SaveInfo {
        self.saves.describe(name, self.driver.machine())
    }

    /// The game as it stands, with its map, as an .szx snapshot.
    pub fn export(&self) -> Result<Vec<u8>> {
        position::write(self.driver.machine(), self.notes())
    }

    /// Goes on from a snapshot, such as [`Self::export`] gives. This can be undone.
    pub fn import(&mut self, bytes: &[u8]) -> Result<Reply> {
        let restored = self.read_position(bytes)?;
        self.has_played = true;
        let mut reply = self.resume(restored, None)?;
        self.finish(None, &mut reply);
        Ok(reply)
    }

    /// Where the transcript is going, while it is on.
    pub fn transcript(&self) -> Option<&std::path::Path> {
        self.transcript.as_ref().map(|transcript| &*transcript.path)
    }

    fn is_by_frame(&self) -> bool {
        self.options.pace == Pace::Frames
    }
}
