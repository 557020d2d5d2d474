//! What each of the player's commands does.

use std::num::NonZeroUsize;
use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result, bail, ensure};
use pawprint_driver::Wait;
use pawprint_inspect::Map;
use pawprint_testfile::Heading;

use super::Session;
use super::turns::Step;
use crate::commands::{self, Command};
use crate::recording::{Recording, snapshot_name};
use crate::transcript::Transcript;
use crate::{Listing, Reply, read_tape, store};

impl Session {
    pub(super) fn obey(&mut self, line: &str) -> Result<Reply> {
        let (command, argument) = commands::parse(line)?;
        let name = argument.unwrap_or_default();
        Ok(match command {
            Command::Undo | Command::Redo => {
                let turns = argument.map_or(Ok(NonZeroUsize::MIN), str::parse).ok();
                let turns = turns.with_context(|| format!("{name} is not a number of turns"))?;
                self.travel(command == Command::Undo, turns.get())
            }
            Command::Save => {
                let wait = self.wait();
                // By frame, BASIC that has stopped can still be typed to.
                let is_alive = !wait.is_final() || self.is_by_frame();
                ensure!(is_alive, "the game {wait}, so there is nothing to save");
                let name = self.saves.save(name, &self.export()?)?;
                Reply::note(format!("Saved as \"{name}\"."))
            }
            Command::Restore => self.restore(name, None)?,
            Command::Saves => self.list_saves(),
            Command::Script => self.script(argument)?,
            Command::Map => match argument {
                Some(file) => self.write_map(file.as_ref())?,
                None => Reply::listing(Listing::Map(self.map())),
            },
            Command::Go => self.go(argument)?,
            Command::Status => Reply::note(match self.status().join(", ") {
                status if status.is_empty() => "This program has no status.".to_owned(),
                status => status,
            }),
            Command::Picture => self.write_picture(argument.map(Path::new))?,
            Command::Hint | Command::Winnable | Command::Actions if self.options.no_hints => {
                Reply::note("This game has no hints.")
            }
            Command::Record if self.options.is_recording_unseen => {
                Reply::note("The page records all the time.")
            }
            Command::Hint => self.hint(argument)?,
            Command::Winnable => self.winnable()?,
            Command::Actions => self.list_actions()?,
            Command::Verbs => self.list_verbs(),
            Command::Wait => match self.wait() {
                Wait::Line { timeout: Some(_) } | Wait::Tape => self.play(Step::TimePasses)?,
                _ => Reply::note("The game has set no time limit."),
            },
            Command::Tape => self.change_tape(argument.map(Path::new))?,
            Command::Part => self.change_part(argument)?,
            Command::Record => self.record(argument)?,
            Command::Restart => {
                // A slip here must not cost the autosave.
                self.has_played = false;
                self.restart()?
            }
            Command::Help => Reply::listing(Listing::Table(commands::help())),
            Command::Quit => Reply { is_last: true, ..Reply::default() },
        })
    }

    fn write_map(&self, file: &Path) -> Result<Reply> {
        let (name, extension) = (file.display(), file.extension().unwrap_or_default());
        let format = match extension.to_ascii_lowercase().to_str() {
            Some("svg") => Map::to_svg,
            Some("trizbort") => Map::to_trizbort,
            _ => bail!("{name}: the name must end in .svg or .trizbort, to say which to write"),
        };
        let map = self.map();
        ensure!(!map.rooms().is_empty(), "there is no map yet");
        let title = self.game.path.file_stem().unwrap_or_default().to_string_lossy();
        store::write(&*self.options.files, file, format(&map.to_map(&title)).as_bytes())?;
        Ok(Reply::note(format!("The map is in {name}.")))
    }

    fn script(&mut self, file: Option<&str>) -> Result<Reply> {
        let (data, files) = (&*self.options.data, &*self.options.files);
        match (file, &self.transcript) {
            (Some(off), _) if off.eq_ignore_ascii_case("off") => self.transcript = None,
            (Some(file), _)
                if self.recording.as_ref().is_some_and(|it| it.is_in(file.as_ref())) =>
            {
                bail!("{file} is the recording; choose another name");
            }
            (Some(file), _) => self.transcript = Some(Transcript::open(files, file.as_ref())?),
            (None, None) => {
                self.transcript = Some(Transcript::open(data, &self.saves.transcript_path())?);
            }
            (None, Some(_)) => {}
        }
        Ok(Reply::note(match self.transcript() {
            Some(path) => format!("Writing to {} until /script off.", path.display()),
            None => "The transcript is off.".to_owned(),
        }))
    }

    fn record(&mut self, file: Option<&str>) -> Result<Reply> {
        let file = file.context("/record takes the name of a new test file, or off")?;
        if file.eq_ignore_ascii_case("off") {
            self.recording = None;
            self.tape.set_offering(true);
            return Ok(Reply::note("The recording is off."));
        }
        let wait = self.wait();
        ensure!(wait.takes_line(), "the game {wait}; start to record when it asks for a command");
        let (files, mut heading) = (self.options.files.clone(), Heading::default());
        heading.game = snapshot_name(&*files, file.as_ref());
        heading.charmap = self.options.charmap.clone();
        self.accepted = None;
        self.recording = Some(Recording::new(files, file.as_ref(), heading, None, None)?);
        self.record_from_here().inspect_err(|_| self.recording = None)?;
        // A test will see no saves but its own, so neither may its recording.
        self.tape.set_offering(false);
        self.deck_mut().set_saves([]);
        Ok(Reply::note(format!("Recording to {file} until /record off.")))
    }

    fn change_tape(&mut self, file: Option<&Path>) -> Result<Reply> {
        if let Some(file) = file {
            let tape = read_tape(file, &store::read(&*self.options.files, file)?)?;
            self.deck_mut().insert(tape);
            if let Some((recording, _)) = self.direct_recording() {
                recording.tape(file);
            }
        }
        let deck = self.deck_mut();
        ensure!(deck.tape().is_some(), "the deck is empty; /tape FILE puts a tape in it");
        deck.rewind();
        match self.wait() {
            Wait::Tape if !self.is_by_frame() => self.play(Step::TimePasses),
            _ => Ok(Reply::note("The tape is at its start, ready for the game's LOAD.")),
        }
    }

    /// The map, the saves and the game's own SAVEs all come along.
    fn change_part(&mut self, number: Option<&str>) -> Result<Reply> {
        let parts = self.game.parts();
        ensure!(!parts.is_empty(), "this file has only one part");
        let listed = (1..).zip(&parts).map(|(number, part)| format!("{number} \"{}\"", part.name));
        let listed = listed.collect::<Vec<_>>().join(", ");
        let Some(number) = number else { return Ok(Reply::note(format!("Parts: {listed}."))) };
        let index = number.parse().ok().and_then(|number: usize| number.checked_sub(1));
        let Some(part) = index.and_then(|index| parts.get(index)) else {
            bail!("there is no part {number}; there are: {listed}");
        };
        let game = Arc::new(self.game.load_part(part)?);
        let before = std::mem::replace(&mut self.game, game.clone());
        let entered =
            self.enter(game.machine.clone(), self.visited.clone(), self.options.seed, true);
        let mut reply = entered.inspect_err(|_| self.game = before)?;
        reply.notes.insert(0, format!("This is part {number}, \"{}\".", part.name));
        Ok(reply)
    }
}
