//! What each slash command does.

use std::num::NonZeroUsize;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use pawprint_driver::{Driver, Wait};

use super::{Listing, Recording, Reply, Session, Step};
use crate::comforts::{Restored, Transcript, Visited};
use crate::explore::subject_of;
use crate::game::read_tape;
use crate::text::commands::{self, Command};

impl Session {
    pub(super) fn obey(&mut self, line: &str) -> Result<Reply> {
        let (command, argument) = commands::parse(line)?;
        let name = argument.unwrap_or_default();
        let listing = |listing| Reply { listing: Some(listing), ..Reply::default() };
        Ok(match command {
            Command::Undo | Command::Redo => {
                let turns = argument.map_or(Ok(NonZeroUsize::MIN), str::parse).ok();
                let turns = turns.with_context(|| format!("{name} is not a number of turns"))?;
                self.travel(command == Command::Undo, turns.get())
            }
            Command::Save => {
                let wait = self.driver.wait();
                ensure!(!wait.is_final(), "the game {wait}, so there is nothing to save");
                let name = self.saves.save(name, self.driver.machine(), &self.visited)?;
                Reply::note(format!("Saved as \"{name}\"."))
            }
            Command::Restore => {
                let restored = self.saves.restore(name, self.driver.machine())?;
                self.resume(restored)?
            }
            Command::Saves => Reply::note(match self.saves.names().join(", ").as_str() {
                "" => "This game has no saves yet.".to_owned(),
                names => format!("Saves: {names}."),
            }),
            Command::Script => self.script(argument)?,
            Command::Map => {
                let letters = self.options.charmap.as_ref();
                listing(Listing::Map(self.visited.chart(self.driver.machine(), letters)))
            }
            Command::Hint => {
                let subject = subject_of(&self.driver)?;
                let is_visited = |room| self.visited.contains(room);
                Reply::note(match pawprint_explorer::hint(&self.driver, &subject, &is_visited)? {
                    Some(command) => format!("Try: {command}"),
                    None => "A short search found no new room and no higher score.".to_owned(),
                })
            }
            Command::Wait => match self.driver.wait() {
                Wait::Line { timeout: Some(_) } | Wait::Tape => self.play(Step::TimePasses)?,
                _ => Reply::note("The game has set no time limit."),
            },
            Command::Tape => self.change_tape(argument)?,
            Command::Restart => {
                // A slip here must not cost the autosave.
                self.has_played = false;
                self.restart()
            }
            Command::Help => listing(Listing::Help(commands::help())),
            Command::Quit => Reply { is_last: true, ..Reply::default() },
        })
    }

    pub(super) fn restart(&mut self) -> Reply {
        let (driver, turn) = self.beginning.clone();
        if let Some(Recording { recorder, .. }) = &mut self.recording {
            recorder.begin(None);
            recorder.observe(&turn, &driver);
        }
        self.replace(driver, Visited::default());
        self.conclude(turn)
    }

    pub(super) fn resume(&mut self, restored: Restored) -> Result<Reply> {
        let (driver, turn) = Driver::start(restored.machine.clone(), &self.options)?;
        if let Some(recording) = &mut self.recording {
            recording.begin_at(&restored.machine)?;
            recording.recorder.observe(&turn, &driver);
        }
        self.replace(driver, restored.visited);
        let mut reply = self.conclude(turn);
        reply.notes.insert(0, "Restored.".to_owned());
        Ok(reply)
    }

    fn replace(&mut self, driver: Driver, visited: Visited) {
        (self.driver, self.visited) = (driver, visited);
        self.tape.attach(self.driver.machine_mut());
    }

    /// Goes as many of `turns` as there are, and shows again the turn that it comes to.
    fn travel(&mut self, is_back: bool, turns: usize) -> Reply {
        let step = |_| if is_back { self.history.undo() } else { self.history.redo() };
        let Some((last, (machine, moment))) = (0..turns).map_while(step).enumerate().last() else {
            return Reply::note(if is_back { "Nothing to undo." } else { "Nothing to redo." });
        };
        self.replace(Driver::join(machine, moment.bookmark), moment.visited);
        if let Some((recording, mark)) = self.recording.as_mut().zip(moment.recorded) {
            recording.recorder.go_to(mark);
        }
        let way = if is_back { "Back" } else { "Forward" };
        let note = match last {
            0 => format!("{way} one turn."),
            _ => format!("{way} {} turns.", last + 1),
        };
        self.arrive(moment.turn, vec![note])
    }

    fn script(&mut self, file: Option<&str>) -> Result<Reply> {
        match (file, &self.transcript) {
            (Some(off), _) if off.eq_ignore_ascii_case("off") => self.transcript = None,
            (Some(file), _) => self.transcript = Some(Transcript::open(Path::new(file))?),
            (None, None) => {
                self.transcript = Some(Transcript::open(&self.saves.transcript_path())?)
            }
            (None, Some(_)) => {}
        }
        Ok(Reply::note(match &self.transcript {
            Some(open) => format!("Writing to {} until /script off.", open.path().display()),
            None => "The transcript is off.".to_owned(),
        }))
    }

    fn change_tape(&mut self, file: Option<&str>) -> Result<Reply> {
        let deck = self.driver.machine_mut().deck_mut();
        if let Some(file) = file {
            deck.insert(read_tape(Path::new(file))?);
            self.recording.as_mut().map_or(Ok(()), |recording| recording.tape(Path::new(file)))?;
        }
        ensure!(deck.tape().is_some(), "the deck is empty; /tape FILE puts a tape in it");
        deck.rewind();
        match self.driver.wait() {
            Wait::Tape => self.play(Step::TimePasses),
            _ => Ok(Reply::note("The tape is at its start, ready for the game's LOAD.")),
        }
    }
}
