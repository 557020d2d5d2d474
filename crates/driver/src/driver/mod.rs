//! Plays a machine turn by turn. `run` is the loop that takes it from one wait to the next.

mod common_words;
mod frames;
mod observe;
mod run;
mod words;

use std::sync::Arc;

use pawprint_database::{CARRIED, Charmap, Database, Glance, Op, State, flag};
use pawprint_machine::{Keys, Machine};

use crate::watcher::{Reader, Waiting};
use crate::{InputError, Listener, Options, StartError, Turn, Wait, Watcher, basic, rom};
use run::{DELETE, ENTER, Input, Progress};

/// The most characters that PAW takes in a line.
const LINE_LIMIT: usize = 125;
/// Titles and menus that need more presses than this are not on the way to a game.
const TITLE_KEYS: u32 = 24;
/// 2^64 over the golden ratio, which sends neighbouring numbers far apart.
const SCATTER: u64 = 0x9E37_79B9_7F4A_7C15;

/// A game, stopped where it waits for the player. A clone is a saved game.
#[derive(Clone)]
pub struct Driver {
    machine: Machine,
    rest: Bookmark,
}

/// All of a [`Driver`] but its machine: a few hundred bytes.
#[derive(Clone)]
pub struct Bookmark {
    watcher: Watcher,
    wait: Wait,
    stop_at_keys: bool,
    /// For the next start of a game.
    seed: Option<u8>,
    /// What the latest start had.
    start_seed: Option<u8>,
    /// The turn that a stop has cut short.
    suspended: Option<Box<Progress>>,
    listener: Option<Listener>,
    /// For the next [`Turn`].
    keys_left: usize,
}

impl Driver {
    /// Gives what is on the screen, and runs on to the first wait.
    pub fn start(machine: Machine, options: &Options) -> Result<(Driver, Turn), StartError> {
        let mut driver = Driver::watch(machine, options);
        driver.machine.set_keys(Keys::NONE);
        if let Some(seed) = options.seed {
            driver.set_seed(seed);
        }
        let looks_like_editor =
            Glance::find(driver.machine.banks()).is_some_and(|game| game.is_under_editor());
        driver.run(Input::default());

        let is_at_key = matches!(driver.rest.wait, Wait::Key { .. });
        if driver.rest.watcher.starts() == 0 {
            if looks_like_editor && (is_at_key || driver.rest.wait.takes_line()) {
                return Err(StartError::Editor);
            }
            // Only trying tells a title screen from a program that is no adventure.
            if is_at_key && !options.stop_at_keys {
                let mut trial = driver.clone();
                trial.run(Input { title_keys: TITLE_KEYS, ..Input::default() });
                if trial.rest.watcher.starts() > 0 {
                    driver = trial;
                }
            }
        }
        let turn = driver.take_turn();
        Ok((driver, turn))
    }

    /// Types a line as a person would write it, in place of any that is half typed. Code that
    /// reads the real keyboard is given its keys one by one.
    pub fn send_line(&mut self, line: &str) -> Result<Turn, InputError> {
        let line: String =
            line.trim_start_matches('\u{FEFF}').trim().replace(['\t', '\r', '\n'], " ");
        let mut input = Input::default();
        let (mut codes, typed) = match self.reader() {
            Some(Reader::Editor { typed }) => {
                let codes = self.charmap().encode_line(&line).map_err(InputError::Untypable)?;
                // The editor ignores ENTER on an empty line.
                (if codes.is_empty() { vec![b' '] } else { codes }, typed)
            }
            Some(Reader::BasicEditor { typed }) => {
                // Between the quotes that INPUT supplies, a quote is written twice.
                let is_quoted = self.machine.peek(self.machine.peek_word(rom::WORKSP)) == b'"';
                let line = if is_quoted { line.replace('"', "\"\"") } else { line };
                (self.plain_codes(&line)?, typed)
            }
            Some(Reader::Matrix | Reader::BasicPause) => {
                let codes = self.plain_codes(&line)?;
                for &code in codes.iter().chain(&[ENTER]) {
                    input.press(code);
                }
                (codes, 0)
            }
            _ => return Err(InputError::NotWanted(self.rest.wait)),
        };
        if codes.len() > LINE_LIMIT {
            return Err(InputError::TooLong { length: codes.len(), limit: LINE_LIMIT });
        }
        if input.typist.is_idle() {
            codes.push(ENTER);
            input.line = std::iter::repeat_n(DELETE, typed.into()).chain(codes).collect();
        }
        let is_for_basic = matches!(self.reader(), Some(Reader::BasicEditor { .. }));
        let before = is_for_basic.then(|| self.clone());
        let turn = self.play(input);
        // The ROM's editor keeps a line that it finds fault with.
        if let (Some(before), Some(Reader::BasicEditor { typed: 1.. })) = (before, self.reader()) {
            *self = before;
            return Err(InputError::NotANumber);
        }
        Ok(turn)
    }

    /// Presses one key; ENTER stands in for one that the Spectrum lacks. A pause ends as well.
    pub fn send_key(&mut self, key: char) -> Turn {
        let plain = self.plain_codes(key.encode_utf8(&mut [0; 4])).ok();
        let code = plain.and_then(|codes| codes.first().copied()).unwrap_or(ENTER);
        let mut input = Input::default();
        match self.reader() {
            Some(Reader::Editor { .. }) => input.line.push_back(code.to_ascii_uppercase()),
            Some(Reader::BasicEditor { .. }) => input.line.push_back(code),
            Some(Reader::Matrix | Reader::BasicPause) => input.press(code),
            Some(Reader::LastKey | Reader::Formality) => input.key = Some(code),
            _ => return self.let_time_pass(),
        }
        self.play(input)
    }

    /// Ends a pause, forces a time-out, looks at the tape again, or gives a hung game more time.
    /// A stopped turn is resumed. Any other wait stays as it is.
    pub fn let_time_pass(&mut self) -> Turn {
        if self.rest.suspended.is_some() {
            return self.resume();
        }
        let Some(Waiting { wait, reader }) = self.rest.watcher.waiting() else {
            return self.play(Input::default());
        };
        let times_out =
            matches!(wait, Wait::Line { timeout: Some(_) } | Wait::Key { timeout: Some(_) });
        if times_out && reader != Reader::BasicPause {
            // The loop compares the frame counter with DE.
            self.machine.poke_word(rom::FRAMES, self.machine.cpu().de);
        }
        self.play(Input { sit_out: times_out || reader == Reader::Clock, ..Input::default() })
    }

    /// Abandons a LOAD that finds nothing. After PAW's own the game goes on as it was, where BREAK
    /// would have restarted it; any other program is given BREAK.
    pub fn give_up_loading(&mut self) -> Turn {
        if self.rest.wait != Wait::Tape {
            return self.take_turn();
        }
        let mut input = Input::default();
        match self.rest.watcher.game().filter(|game| game.last_ran(&self.machine, Op::Load)) {
            Some(game) => {
                // DESC, which follows every LOAD, resets the stack.
                self.machine.poke_word(self.machine.cpu().sp, game.describe);
                // The ROM took room for a header, and enough such LOADs would use up the memory.
                let workspace = self.machine.peek_word(rom::WORKSP);
                self.machine.poke_word(rom::STKBOT, workspace);
                self.machine.poke_word(rom::STKEND, workspace);
                let cpu = self.machine.cpu_mut();
                (cpu.pc, cpu.ix) = (rom::TAPE_EXIT, game.flag_address(0));
            }
            None => input.typist.push(Keys::BREAK),
        }
        self.play(input)
    }

    pub fn wait(&self) -> &Wait {
        &self.rest.wait
    }

    /// The flags and objects, while a game runs.
    pub fn state(&self) -> Option<State> {
        self.rest.watcher.state(&self.machine)
    }

    pub fn flag(&self, number: u8) -> Option<u8> {
        Some(self.machine.peek(self.rest.watcher.game()?.flag_address(number)))
    }

    /// Does nothing unless a game runs.
    pub fn set_flag(&mut self, number: u8, value: u8) {
        if let Some(game) = self.rest.watcher.game() {
            self.machine.poke(game.flag_address(number), value);
        }
    }

    /// Where an object is, if the game has it.
    pub fn object(&self, number: u8) -> Option<u8> {
        self.object_address(number).map(|address| self.machine.peek(address))
    }

    /// Moves an object that the game has, keeping the count of those carried right.
    /// [`HERE`](pawprint_database::HERE) is the player's location.
    pub fn move_object(&mut self, number: u8, to: u8) {
        let (Some(address), Some(here), Some(carried)) = (
            self.object_address(number),
            self.flag(flag::LOCATION),
            self.flag(flag::CARRIED_COUNT),
        ) else {
            return;
        };
        let to = if to == pawprint_database::HERE { here } else { to };
        let change = i8::from(to == CARRIED) - i8::from(self.machine.peek(address) == CARRIED);
        self.machine.poke(address, to);
        self.set_flag(flag::CARRIED_COUNT, carried.saturating_add_signed(change));
    }

    /// Replaces the flags and the objects' places. Does nothing unless a game runs.
    pub fn set_state(&mut self, state: &State) {
        let Some(game) = self.rest.watcher.game() else { return };
        for number in 0..=u8::MAX {
            self.machine.poke(game.flag_address(number), state.flags[usize::from(number)]);
            self.machine.poke(game.object_address(number), state.objects[usize::from(number)]);
        }
    }

    /// The machine of a game that waits for a line, about to describe its location as after a LOAD.
    pub fn about_to_describe(mut self) -> Option<Machine> {
        let game = self.rest.watcher.game()?;
        // DESC resets the stack.
        let cpu = self.machine.cpu_mut();
        (cpu.pc, cpu.ix) = (game.describe, game.flag_address(0));
        Some(self.machine)
    }

    /// Decides the game's luck from here on, and after restarts. PAW has only 256 seeds, and those
    /// below 256 all differ.
    pub fn set_seed(&mut self, seed: u64) {
        self.rest.seed = Some(set_seed(&mut self.machine, seed));
        if self.database().is_none() {
            // BASIC's first RND is nearly the seed itself, and RANDOMIZE takes the clock for one.
            let scattered = (seed.wrapping_mul(SCATTER) >> 48) as u16;
            self.machine.poke_word(rom::SEED, scattered);
            self.machine.poke_word(rom::FRAMES, scattered);
        }
    }

    /// The seed with which [`Self::set_seed`] would leave a running game's luck as it is.
    pub fn seed(&self) -> Option<u64> {
        self.rest.watcher.game().map(|_| self.machine.peek(rom::SEED).into())
    }

    /// The seed that the game last started with. None if it was already under way when it was found.
    pub fn start_seed(&self) -> Option<u64> {
        self.rest.start_seed.map(u64::from)
    }

    /// The seed that gives the luck which this machine has without one. That luck comes from the
    /// time that loading took, so another build of the game has it only if it is given the seed.
    pub fn own_seed(machine: &Machine) -> Option<u64> {
        let options = Options::default();
        let (started, _) = Driver::start(machine.clone(), &options).ok()?;
        started.start_seed().or_else(|| Driver::watch(machine.clone(), &options).seed())
    }

    /// A copy that no [`Listener`] hears.
    pub fn silent_clone(&self) -> Driver {
        let mut copy = self.clone();
        copy.rest.listener = None;
        copy
    }

    /// Whether this is a BASIC program, and not machine code that BASIC has started.
    pub fn is_basic(&self) -> bool {
        self.database().is_none()
            && basic::is_in_charge(&self.machine, &basic::basic_listing(&self.machine))
    }

    /// Another part of a game brings another database.
    pub fn database(&self) -> Option<&Arc<Database>> {
        self.rest.watcher.database()
    }

    pub fn charmap(&self) -> &Charmap {
        self.rest.watcher.charmap()
    }

    pub fn machine(&self) -> &Machine {
        &self.machine
    }

    /// For the deck and for memory. To run or replace the machine, start another driver.
    pub fn machine_mut(&mut self) -> &mut Machine {
        &mut self.machine
    }

    /// See [`Options::stop_at_keys`].
    pub fn set_stop_at_keys(&mut self, stop: bool) {
        self.rest.stop_at_keys = stop;
    }

    /// The two halves, so that a history can store machines as differences.
    pub fn split(&self) -> (&Machine, Bookmark) {
        (&self.machine, self.rest.clone())
    }

    pub fn join(machine: Machine, bookmark: Bookmark) -> Driver {
        Driver { machine, rest: bookmark }
    }

    fn reader(&self) -> Option<Reader> {
        let waiting = self
            .rest
            .watcher
            .waiting()
            .filter(|_| !matches!(self.rest.wait, Wait::Reset | Wait::Stopped(_)));
        waiting.map(|waiting| waiting.reader)
    }

    fn object_address(&self, number: u8) -> Option<u16> {
        let exists = usize::from(number) < self.database()?.objects.len();
        Some(self.rest.watcher.game().filter(|_| exists)?.object_address(number))
    }

    /// Outside PAW's parser, letters keep their case.
    fn plain_codes(&self, text: &str) -> Result<Vec<u8>, InputError> {
        let code = |typed: char| match typed {
            ' '..='~' => Ok(typed as u8),
            _ => match self.charmap().encode(typed).ok_or(InputError::Untypable(typed))? {
                code if typed.is_lowercase() => Ok(code.to_ascii_lowercase()),
                code => Ok(code),
            },
        };
        text.chars().map(code).collect()
    }

    fn play(&mut self, input: Input) -> Turn {
        self.rest.watcher.forget_unhooked_wait();
        self.run(input);
        self.take_turn()
    }

    /// All that has been printed and has failed since the last turn.
    pub fn take_turn(&mut self) -> Turn {
        let watcher = &mut self.rest.watcher;
        watcher.take_accepted_line();
        let (output, errors) = (watcher.take_output(), watcher.take_errors());
        let keys_left = std::mem::take(&mut self.rest.keys_left);
        Turn { output, wait: self.rest.wait, errors, keys_left }
    }
}

/// Varies the luck of a running game that has no [`Driver`], until it restarts. Returns the one byte
/// of the seed that the interpreter uses.
pub fn set_seed(machine: &mut Machine, seed: u64) -> u8 {
    let seed = seed.to_le_bytes().into_iter().fold(0, u8::wrapping_add);
    machine.poke_word(rom::SEED, seed.into());
    seed
}
