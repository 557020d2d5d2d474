//! The main loop, from one prompt to the next, and the running of tables.

use pawprint_database::{NO_WORD, flag};

use super::table::Table;
use super::{Command, Observer, Outcome, Rules, Sentence, World};

pub(super) const INVALID_ARGUMENT: u8 = 10;
pub(super) const INVALID_COLOUR: u8 = 20;
pub(super) const LIMIT_REACHED: u8 = 31;
/// A turn that passes either limit is taken to hang. A loop that a flag counts stays below them.
const MOST_DESCRIPTIONS: u32 = 600;
const MOST_TABLES: u32 = 50_000;
const DEEPEST_PROCESS: u8 = 9;
/// In flag 58.
const MATCH_EVERYWHERE: u8 = 0x80;
/// In flag 29.
const DRAW_ONCE: u8 = 0x80;
/// In flag 49.
const TIMED_OUT: u8 = 0xC0;

/// Where to go after a condact.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Next {
    Condact,
    /// A condition was false.
    Failed,
    Entry,
    Return,
    /// Return, and then run what follows for each object.
    DoAll,
}

/// What abandons all tables.
#[derive(Clone, Copy)]
pub(super) enum Jump {
    Describe,
    End,
    Error(u8),
    Hang,
}

pub(super) struct Turn<'a, O> {
    pub rules: &'a Rules,
    pub world: &'a mut World,
    pub observer: &'a mut O,
    pub is_done: bool,
    pub needs_machine: bool,
    /// What PARSE will find.
    pub speech: Option<Sentence>,
    /// The next object to try, while a DOALL is active.
    pub doall: Option<u8>,
    is_response: bool,
    depth: u8,
    tables_run: u32,
    /// The process and entry that last got past their guard.
    site: (u8, u16),
}

impl<'a, O: Observer> Turn<'a, O> {
    pub fn new(rules: &'a Rules, world: &'a mut World, observer: &'a mut O) -> Self {
        Self {
            rules,
            world,
            observer,
            is_done: false,
            needs_machine: false,
            speech: None,
            doall: None,
            is_response: false,
            depth: 0,
            tables_run: 0,
            site: (0, 0),
        }
    }

    pub fn play(mut self, command: &Command) -> Outcome {
        let mut result = self.respond(command).and_then(|()| self.reach_prompt());
        for _ in 0..MOST_DESCRIPTIONS {
            let Err(Jump::Describe) = result else { break };
            result = self.describe().and_then(|()| self.reach_prompt());
        }
        let (process, entry) = self.site;
        match result {
            // A loop may only be waiting for what LOAD or the author's code would bring.
            Ok(()) | Err(Jump::Describe) if self.needs_machine => Outcome::NeedsMachine,
            Ok(()) => Outcome::Prompt,
            Err(Jump::End) => Outcome::Ended { process, entry },
            Err(Jump::Error(number)) => Outcome::Error { number, process, entry },
            Err(Jump::Hang | Jump::Describe) => Outcome::Hang { process, entry },
        }
    }

    fn respond(&mut self, command: &Command) -> Result<(), Jump> {
        if *command == Command::TIME_OUT && self.world.flag(flag::TIMEOUT) != 0 {
            self.world.change(flag::INPUT_CONTROL, |bits| bits | TIMED_OUT);
            self.forget_verb();
            return Ok(());
        }
        self.accept_line();
        self.forget_verb();
        let (sentence, speech) = self.rules.vocabulary.sentences(command);
        self.speech = speech;
        if !self.rules.vocabulary.parse(&sentence, self.world) {
            return Ok(());
        }
        self.world.change(flag::TURNS_LOW, |low| low.wrapping_add(1));
        if self.world.flag(flag::TURNS_LOW) == 0 {
            self.world.change(flag::TURNS_HIGH, |high| high.wrapping_add(1));
        }
        self.is_response = true;
        self.run_process(0)?;
        if !self.is_done && self.follow_exit(flag::LOCATION)? {
            return Err(Jump::Describe);
        }
        Ok(())
    }

    pub fn accept_line(&mut self) {
        self.world.change(flag::INPUT_CONTROL, |bits| bits & !TIMED_OUT);
    }

    pub fn forget_verb(&mut self) {
        self.world.set(flag::VERB, NO_WORD);
        self.world.set(flag::ADVERB, NO_WORD);
    }

    fn describe(&mut self) -> Result<(), Jump> {
        (self.depth, self.doall) = (0, None);
        self.count_down(flag::DESCRIBE_TIMER);
        if !self.count_down_in_dark(flag::DARK_DESCRIBE_TIMER, flag::UNLIT_DESCRIBE_TIMER) {
            self.require_location(self.world.location())?;
            self.world.change(flag::PICTURE_CONTROL, |bits| bits & !DRAW_ONCE);
        }
        self.observer.described(self.world.location());
        self.run_unmatched(1)
    }

    fn reach_prompt(&mut self) -> Result<(), Jump> {
        self.run_unmatched(2)?;
        (flag::TURN_TIMER_1..=flag::TURN_TIMER_4).for_each(|timer| self.count_down(timer));
        self.count_down_in_dark(flag::DARK_TURN_TIMER, flag::UNLIT_TURN_TIMER);
        if !(1..self.rules.system_messages).contains(&self.world.flag(flag::PROMPT).into()) {
            // Choosing a prompt uses up a random number.
            self.world.random();
        }
        Ok(())
    }

    fn count_down(&mut self, timer: u8) {
        self.world.change(timer, |left| left.saturating_sub(1));
    }

    /// Whether it is too dark to see.
    fn count_down_in_dark(&mut self, dark_timer: u8, unlit_timer: u8) -> bool {
        if self.world.flag(flag::DARK) == 0 {
            return false;
        }
        self.count_down(dark_timer);
        let is_unlit = !self.world.is_present(0);
        if is_unlit {
            self.count_down(unlit_timer);
        }
        is_unlit
    }

    pub fn require_location(&self, location: u8) -> Result<(), Jump> {
        let exists = usize::from(location) < self.rules.exits.len();
        if exists { Ok(()) } else { Err(Jump::Error(INVALID_ARGUMENT)) }
    }

    /// Moves the location in a flag along its exit for the verb, if it has one.
    pub fn follow_exit(&mut self, walker: u8) -> Result<bool, Jump> {
        let from = self.world.flag(walker);
        self.require_location(from)?;
        let verb = self.world.flag(flag::VERB);
        let exit = self.rules.exits[usize::from(from)].iter().find(|exit| exit.word == verb);
        Ok(exit.inspect(|exit| self.world.set(walker, exit.to)).is_some())
    }

    fn run_unmatched(&mut self, process: u8) -> Result<(), Jump> {
        self.is_response = false;
        if !self.rules.build.is_early() {
            self.world.change(flag::MATCH_WORDS, |bits| bits & !MATCH_EVERYWHERE);
        }
        self.run_process(process)
    }

    pub fn call(&mut self, process: u8) -> Result<(), Jump> {
        if self.depth == DEEPEST_PROCESS {
            return Err(Jump::Error(LIMIT_REACHED));
        }
        self.depth += 1;
        self.run_process(process)?;
        self.depth -= 1;
        Ok(())
    }

    fn run_process(&mut self, process: u8) -> Result<(), Jump> {
        self.tables_run += 1;
        if self.tables_run > MOST_TABLES {
            return Err(Jump::Hang);
        }
        let Some(table) = self.rules.tables.get(usize::from(process)) else {
            // The interpreter would run whatever lies past its list of tables.
            self.needs_machine = true;
            return Ok(());
        };
        if let Some(rest) = self.run_from(table, process, (0, 0))? {
            while self.take_next_of_all() {
                self.run_from(table, process, rest)?;
            }
            self.doall = None;
        }
        Ok(())
    }

    /// Runs a table from an entry and a step of it. Gives the place after a DOALL, if it met one.
    fn run_from(
        &mut self,
        table: &Table,
        process: u8,
        (mut index, mut first_step): (usize, usize),
    ) -> Result<Option<(usize, usize)>, Jump> {
        loop {
            if first_step == 0 {
                let Some(found) = self.enter_next(table, process, index) else { return Ok(None) };
                index = found;
            }
            let (entry, body) = (index as u16, &table.bodies[index]);
            self.site = (process, entry);
            for at in std::mem::take(&mut first_step).. {
                if at == body.conditions_end {
                    self.observer.completed(process, entry);
                }
                let Some(step) = body.steps.get(at) else { break };
                match self.run_step(step)? {
                    Next::Condact => self.site = (process, entry),
                    Next::Failed => {
                        self.observer.failed(process, entry, at as u16);
                        break;
                    }
                    Next::Entry => break,
                    Next::Return => return Ok(None),
                    Next::DoAll => return Ok(Some((index, at + 1))),
                }
            }
            index += 1;
        }
    }

    /// The first entry, from `index` on, that gets past its words and its guard.
    #[inline]
    fn enter_next(&mut self, table: &Table, process: u8, mut index: usize) -> Option<usize> {
        let world = &*self.world;
        let must_match = self.is_response
            || (world.flag(flag::MATCH_WORDS) & MATCH_EVERYWHERE != 0
                && !self.rules.build.is_early());
        loop {
            if must_match {
                index = table.next_match(index, world.flag(flag::VERB), world.flag(flag::NOUN1))?;
            }
            let heading = table.headings.get(index)?;
            self.observer.entered(process, index as u16);
            if heading.guard.holds(world) {
                return Some(index);
            }
            self.observer.failed(process, index as u16, 0);
            index += 1;
        }
    }
}
