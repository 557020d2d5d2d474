//! Makes a test's moves on its own copy of a game.

use std::path::Path;
use std::sync::Arc;

use pawprint_database::Database;
use pawprint_driver::{Chance, Coverage, Driver, InputError, Options, Turn, Wait};
use pawprint_inspect::Subject;
use pawprint_machine::{Keys, Machine, Typist};
use pawprint_media::Media;

use super::games::{self, Adventure, Games, Source};
use super::schedule::Schedule;
use super::script::Move;
use super::trial::Trial;
use super::{Failure, disk};
use crate::{Action, Luck};

/// A game that pauses this often on the way to a wait for a key has none coming.
const MOST_PAUSES: usize = 2000;
/// What `>{timer}` gives a program that has no time-out of its own: a second.
const TIMER_FRAMES: usize = 50;
/// A program that takes no key in this time, a minute, is not listening.
const TYPING_FRAMES: usize = 3000;

pub(super) type Covered = (Arc<Adventure>, Coverage);

#[derive(Clone)]
pub(super) struct Player<'a> {
    games: &'a Games<'a>,
    schedule: &'a Schedule,
    /// The test's place in the suite.
    pub number: usize,
    source: Source,
    options: Options,
    chance: Chance,
    pub driver: Driver,
    /// The databases that this driver has run, the present one last.
    adventures: Vec<(Arc<Database>, Arc<Adventure>)>,
    /// Of the drivers before this one.
    covered: Vec<Covered>,
    /// What the game has saved, in this part and those before it.
    saves: Vec<Vec<u8>>,
    has_own_tape: bool,
}

impl<'a> Player<'a> {
    /// With `explain`, output tells what printed it, and no coverage is gathered.
    pub fn start(
        trial: &Trial<'a>,
        before_key: bool,
        explain: bool,
    ) -> Result<(Self, Turn), Failure> {
        let (file, source) = (trial.file, trial.source()?);
        let mut options = Options::default();
        options.charmap = file.charmap.clone().or_else(|| trial.options.charmap.clone());
        (options.seed, options.stop_at_keys) = (file.seed, before_key);
        (options.sources, options.coverage) = (explain, trial.options.coverage && !explain);
        let start = trial.games.start(&source, &options).map_err(Failure::error)?;
        let mut player = Self {
            games: trial.games,
            schedule: trial.schedule,
            number: trial.number,
            source,
            options,
            chance: Chance::Random,
            driver: start.driver.clone(),
            adventures: start
                .driver
                .database()
                .cloned()
                .zip(start.adventure.clone())
                .into_iter()
                .collect(),
            covered: Vec::new(),
            saves: Vec::new(),
            has_own_tape: false,
        };
        let opening = player.settle(start.opening.clone());
        Ok((player, opening))
    }

    /// Absent if the program is not a PAW adventure.
    pub fn subject(&self) -> Option<&Subject> {
        self.adventure().map(|adventure| &adventure.subject)
    }

    pub fn adventure(&self) -> Option<&Adventure> {
        self.adventures.last().map(|(_, adventure)| &**adventure)
    }

    /// Gives a turn if the game ran. Writes no file, so that a test can be replayed.
    pub fn make(&mut self, next: &Move) -> Result<Option<Turn>, Failure> {
        self.options.stop_at_keys = next.before_key;
        self.driver.set_stop_at_keys(next.before_key);
        if let Some(placement) = next.placement {
            let found = placement.resolve(self.running("objects")?);
            let (object, place) = found.map_err(|error| Failure::error(error.to_string()))?;
            self.driver.move_object(object, place);
        }
        let turn = match &*next.action {
            Action::Line(line) => Some(self.type_line(line)?),
            &Action::Key(key) => Some(self.press(key)?),
            Action::Timer => Some(self.wait()?),
            Action::Part(path) => Some(self.go_on_in(path)?),
            Action::Tape(path) => self.insert_tape(path)?,
            action => self.arrange(action).map(|()| None)?,
        };
        Ok(turn.map(|turn| self.settle(turn)))
    }

    /// Whether a turn ended in a way that fails a test.
    pub fn fault(&self, turn: &Turn) -> Option<Failure> {
        match (turn.errors.first(), turn.wait) {
            (Some(error), _) => Some(Failure::new(format!("the game failed: {error}"))),
            // Other programs may well run for ever without a word.
            (_, wait @ Wait::Hang { .. }) if self.subject().is_some() => {
                Some(Failure::new(format!("the game {wait}")))
            }
            _ => None,
        }
    }

    pub fn into_coverage(mut self) -> Vec<Covered> {
        self.retire_driver();
        self.covered
    }

    fn type_line(&mut self, line: &str) -> Result<Turn, Failure> {
        match self.driver.wait() {
            Wait::Tape => match self.driver.give_up_loading() {
                turn if !matches!(turn.wait, Wait::Line { .. }) => return Ok(turn),
                _ => {}
            },
            Wait::Hang { .. } => return self.run_by_hand(typist_of(&format!("{line}\n"))?),
            _ => {}
        }
        self.driver.send_line(line).map_err(|error| match error {
            InputError::NotWanted(_) => Failure::new(error.to_string()),
            _ => Failure::error(error.to_string()),
        })
    }

    fn press(&mut self, key: char) -> Result<Turn, Failure> {
        let wait = *self.driver.wait();
        if self.subject().is_some() && wait.is_final() {
            return Err(Failure::new(format!("the game takes no key now: it {wait}")));
        }
        if let Some(chord) = editing_key(key).filter(|_| self.subject().is_none()) {
            let mut typist = Typist::new();
            typist.push(chord);
            return self.run_by_hand(typist);
        }
        if wait.is_final() {
            return self.run_by_hand(typist_of(&key.to_string().replace('\r', "\n"))?);
        }
        let mut turn = self.driver.send_key(key);
        let is_at_title = matches!(turn.wait, Wait::Key { .. }) && self.driver.state().is_none();
        if is_at_title && !self.options.stop_at_keys {
            // Only a driver that is starting presses keys to look for a game.
            let start = self.start_on(self.driver.machine().clone())?;
            if start.driver.state().is_some() {
                extend(&mut turn, self.adopt(start));
            }
        }
        Ok(turn)
    }

    fn wait(&mut self) -> Result<Turn, Failure> {
        match self.driver.wait() {
            Wait::Key { timeout: None } | Wait::Hang { .. } if self.subject().is_none() => {
                self.run_by_hand(Typist::new())
            }
            _ => Ok(self.driver.let_time_pass()),
        }
    }

    /// For a program whose waits the driver does not know: real keys, and then a second to act.
    fn run_by_hand(&mut self, mut typist: Typist) -> Result<Turn, Failure> {
        let mut machine = self.driver.machine().clone();
        let mut frames_waited = 0;
        while !typist.is_idle() {
            let pending = typist.pending();
            if frames_waited == TYPING_FRAMES {
                let keys =
                    if pending == 1 { "1 key was".into() } else { format!("{pending} keys were") };
                return Err(Failure::new(format!(
                    "{keys} never typed: the program did not read the keyboard for a minute"
                )));
            }
            typist.drive(&mut machine);
            machine.run_frame();
            frames_waited = if typist.pending() < pending { 0 } else { frames_waited + 1 };
        }
        machine.set_keys(Keys::NONE);
        (0..TIMER_FRAMES).for_each(|_| machine.run_frame());
        let start = self.start_on(machine)?;
        Ok(self.adopt(start))
    }

    fn running(&self, wanted: &str) -> Result<&Subject, Failure> {
        let subject = self.subject().filter(|_| self.driver.state().is_some());
        subject
            .ok_or_else(|| Failure::new(format!("no PAW game is running, so it has no {wanted}")))
    }

    fn arrange(&mut self, action: &Action) -> Result<(), Failure> {
        match action {
            Action::SetFlag { flag, value } => {
                let subject = self.running("flags")?;
                let flag = flag.flag(subject).map_err(|error| Failure::error(error.to_string()))?;
                self.driver.set_flag(flag, *value);
            }
            &Action::Seed(seed) => {
                self.options.seed = Some(seed);
                self.driver.set_seed(seed);
            }
            Action::Chance(luck) => {
                self.chance = match luck {
                    Luck::Pass => Chance::Pass,
                    Luck::Fail => Chance::Fail,
                    Luck::Random => Chance::Random,
                };
                self.driver.set_chance(self.chance);
            }
            _ => {}
        }
        Ok(())
    }

    fn insert_tape(&mut self, path: &Path) -> Result<Option<Turn>, Failure> {
        let refuse = |why: &str| Failure::error(format!("{}: {why}", path.display()));
        let opened = pawprint_media::open(&disk::read(path).map_err(Failure::error)?, None);
        let Media::Tape(tape) = opened.map_err(|error| refuse(&error.to_string()))?.media else {
            return Err(refuse("this is not a tape; the deck takes .tap, .tzx and .pzx"));
        };
        self.driver.machine_mut().deck_mut().insert(tape);
        self.has_own_tape = true;
        Ok((*self.driver.wait() == Wait::Tape).then(|| self.driver.let_time_pass()))
    }

    fn go_on_in(&mut self, path: &Path) -> Result<Turn, Failure> {
        let Self { games, schedule, number, .. } = *self;
        self.source = self.source.sequel(path);
        // A snapshot that this test saves may change between two loads.
        let machine = match schedule.may_write(number, path) {
            true => games.load(&self.source),
            false => games.machine(&self.source),
        };
        let mut machine = machine.map_err(Failure::error)?;
        self.saves.extend(self.driver.machine_mut().deck_mut().take_saved());
        let deck = self.driver.machine().deck().clone();
        machine.deck_mut().set_saves(self.saves.iter().cloned());
        let start = self.start_on(machine)?;
        let mut turn = self.adopt(start);
        // Not sooner, since the part may have had more to read from its own tape.
        if self.has_own_tape {
            *self.driver.machine_mut().deck_mut() = deck;
            if turn.wait == Wait::Tape {
                extend(&mut turn, self.driver.let_time_pass());
            }
        }
        Ok(turn)
    }

    fn start_on(&self, machine: Machine) -> Result<games::Start, Failure> {
        games::start(&self.source, machine, &self.options, self.games).map_err(Failure::error)
    }

    fn adopt(&mut self, start: games::Start) -> Turn {
        self.retire_driver();
        self.driver = start.driver;
        self.driver.set_chance(self.chance);
        self.adventures.extend(self.driver.database().cloned().zip(start.adventure));
        start.opening
    }

    fn retire_driver(&mut self) {
        let adventures = std::mem::take(&mut self.adventures);
        for coverage in self.driver.coverages() {
            let mut known = adventures.iter();
            let found = known.find(|(database, _)| Coverage::new(database).is_comparable(coverage));
            self.covered.extend(found.map(|(_, adventure)| (adventure.clone(), coverage.clone())));
        }
    }

    /// Passes the pauses on the way to a wait for a key, and notices a part that the game loaded.
    fn settle(&mut self, mut turn: Turn) -> Turn {
        for _ in 0..MOST_PAUSES {
            let Wait::Pause(_) = turn.wait else { break };
            extend(&mut turn, self.driver.let_time_pass());
        }
        if let Some(database) = self.driver.database()
            && self.adventures.last().is_none_or(|(known, _)| !Arc::ptr_eq(known, database))
            && let Some(adventure) = Adventure::find(&self.source, &self.driver, self.games)
        {
            self.adventures.push((database.clone(), adventure));
        }
        turn
    }
}

fn extend(turn: &mut Turn, next: Turn) {
    turn.output.append(next.output);
    turn.errors.extend(next.errors);
    turn.wait = next.wait;
}

fn typist_of(text: &str) -> Result<Typist, Failure> {
    let mut typist = Typist::new();
    typist.type_text(text).map_err(|error| Failure::error(error.to_string()))?;
    Ok(typist)
}

/// The keys that have a code but no character.
fn editing_key(key: char) -> Option<Keys> {
    Some(match key {
        '\x08' => Keys::LEFT,
        '\x09' => Keys::RIGHT,
        '\x0A' => Keys::DOWN,
        '\x0B' => Keys::UP,
        '\x0C' => Keys::DELETE,
        '\x1B' => Keys::BREAK,
        _ => return None,
    })
}
