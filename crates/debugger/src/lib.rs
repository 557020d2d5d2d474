//! A debugger like gdb, in PAW's terms: a command line in, text out.
//!
//! - A [`Debugger`] owns a driver, and stops, steps and explains its game. [`command_names`] lists
//!   what it obeys, and its `help` command describes each.
//! - An [`Explainer`] puts the trace of any driver's turn into words: the debugger's `why`.
//!
//! ```
//! use pawprint_debugger::{DebugError, Debugger};
//!
//! fn first_condact_of_get(game: pawprint_driver::Driver) -> Result<String, DebugError> {
//!     let mut debugger = Debugger::new(game);
//!     debugger.execute("break get")?;
//!     debugger.execute("> get lamp")
//! }
//! ```
//!
//! Nothing here touches the disk, the clock or the terminal.
//! The driver stops before every condact, and breakpoints are judged here, one hop at a time.

mod arguments;
mod breakpoint;
mod command;
mod running;
mod show;
mod timeline;
mod why;
mod z80;

use std::collections::BTreeMap;
use std::sync::Arc;

use pawprint_database::{NO_WORD, Origin};
use pawprint_driver::{Driver, Step};
use pawprint_inspect::{Item, Subject};

use breakpoint::Breakpoint;
pub use command::command_names;
use command::{Command, Verb, split};
use running::Goal;
use timeline::{Timeline, Trigger};
pub use why::{Explainer, Scope};

/// Why a command was not obeyed, and what to type instead. The game is as it was.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct DebugError(String);

impl From<String> for DebugError {
    fn from(message: String) -> Self {
        Self(message)
    }
}

impl From<&str> for DebugError {
    fn from(message: &str) -> Self {
        Self(message.to_owned())
    }
}

/// A game under the user's control.
pub struct Debugger {
    timeline: Timeline,
    explainer: Explainer,
    breakpoints: BTreeMap<u16, Breakpoint>,
    last_number: u16,
    /// What an empty line stands for.
    repeat: Option<String>,
    has_quit: bool,
}

impl Debugger {
    pub fn new(driver: Driver) -> Self {
        Self {
            explainer: Explainer::new(&driver),
            timeline: Timeline::new(driver),
            breakpoints: BTreeMap::new(),
            last_number: 0,
            repeat: None,
            has_quit: false,
        }
    }

    /// Speaks in the names and lines of the source that the game was built from.
    pub fn with_origin(self, origin: Option<Arc<Origin>>) -> Self {
        Self { explainer: self.explainer.with_origin(origin), ..self }
    }

    pub fn driver(&self) -> &Driver {
        &self.timeline.now().driver
    }

    pub fn has_quit(&self) -> bool {
        self.has_quit
    }

    /// Obeys one line, and gives whole lines of text. What the game prints is marked with `|`.
    pub fn execute(&mut self, line: &str) -> Result<String, DebugError> {
        let is_gap = |it: char| it.is_whitespace() || it.is_control() || it == '\u{FEFF}';
        let words: Vec<_> = line.split(is_gap).filter(|word| !word.is_empty()).collect();
        let line = match (words.first(), self.repeat.take()) {
            (None, Some(line)) => line,
            (Some(word), _) if !word.starts_with('#') => words.join(" "),
            _ => return Ok(String::new()),
        };
        let (command, arguments) = command::read(&line)?;
        command.check(arguments)?;
        let lines = self.obey(command, arguments)?;
        self.explainer.follow(&self.timeline.now().driver);
        use Verb::{Back, Continue, Finish, Next, Step, StepInstruction, Undo};
        if matches!(command.verb, Step | Next | Finish | Continue | Back | Undo | StepInstruction) {
            self.repeat = Some(line);
        }
        Ok(lines.into_iter().map(|line| line + "\n").collect())
    }

    fn subject(&self) -> &Subject {
        &self.explainer.subject
    }

    fn obey(&mut self, command: &Command, text: &str) -> Result<Vec<String>, DebugError> {
        let (subject, now) = (self.subject(), self.timeline.now());
        let (driver, machine) = (&now.driver, now.driver.machine());
        let count = || arguments::count(text, 1);
        let state = || driver.state().ok_or("no PAW game is running");
        Ok(match command.verb {
            Verb::Type => self.run(Trigger::Line(text.into()), Goal::Wait)?,
            Verb::Start => self.run(Trigger::Line(text.into()), Goal::Condacts(1))?,
            Verb::Key => self.run(Trigger::Key(key(text).ok_or(command.misuse())?), Goal::Wait)?,
            Verb::Step => self.run(Trigger::RunOn, Goal::Condacts(count()?))?,
            Verb::Next => self.run(Trigger::RunOn, Goal::CondactsHere(count()?))?,
            Verb::Finish => self.run(Trigger::RunOn, Goal::EndOfProcess)?,
            Verb::Continue => self.run(Trigger::RunOn, Goal::Wait)?,
            Verb::StepInstruction => self.run(Trigger::RunOn, Goal::Instructions(count()?))?,
            Verb::Back => {
                let has_moved = self.timeline.back(count()?).map_err(|error| error.to_string())?;
                self.after_going_back(has_moved)?
            }
            Verb::Undo => {
                let has_moved = self.timeline.undo();
                self.after_going_back(has_moved)?
            }
            Verb::Why if text.is_empty() => self.why(Scope::Response),
            Verb::Why if text.eq_ignore_ascii_case("all") => self.why(Scope::All),
            Verb::Why => return Err(command.misuse()),
            Verb::Break => self.add(Breakpoint::read(text, subject, now)?),
            Verb::Watch => self.add(Breakpoint::watch(text, subject)?),
            Verb::Breakpoints if self.breakpoints.is_empty() => vec!["No breakpoints.".into()],
            Verb::Breakpoints => self.breakpoints.keys().map(|&it| self.title(it)).collect(),
            Verb::Delete => self.delete(text)?,
            Verb::Backtrace => self.backtrace(),
            Verb::List => self.list(text)?,
            Verb::Sentence => {
                let flags = state()?.flags;
                vec![show::sentence(subject, show::SENTENCE.map(|it| flags[usize::from(it)]))]
            }
            Verb::Print => {
                let items = arguments::items(subject, text)?;
                items.into_iter().map(|item| show::item(subject, driver, item)).collect()
            }
            Verb::Flags => {
                let flags = (0..=u8::MAX).zip(state()?.flags).filter(|&(_, value)| value != 0);
                flags.map(|(flag, value)| show::fact(subject, Item::Flag(flag), value)).collect()
            }
            Verb::Objects => {
                let objects =
                    (0..=u8::MAX).zip(state()?.objects).take(subject.database().objects.len());
                objects.map(|(id, place)| show::fact(subject, Item::Object(id), place)).collect()
            }
            Verb::Set | Verb::Move => {
                state()?;
                self.change(command, text)?
            }
            Verb::Registers => z80::registers(machine),
            Verb::Memory => {
                let (start, count) = self.range(text, 64)?;
                let lines = z80::memory(machine, start, count);
                self.repeat = Some(format!("memory {} {count}", start.wrapping_add(count)));
                lines
            }
            Verb::Disassemble => {
                let (start, count) = self.range(text, 10)?;
                let (lines, end) = z80::disassemble(machine, start, count);
                self.repeat = Some(format!("disassemble {end} {count}"));
                lines
            }
            Verb::Poke => {
                let (address, value) = text.split_once([' ', ',']).ok_or(command.misuse())?;
                let address = arguments::address(address, machine.cpu())?;
                let value = arguments::byte(value.trim())?;
                self.timeline.edit(|driver| driver.machine_mut().poke(address, value));
                z80::memory(self.driver().machine(), address, 1)
            }
            Verb::Help => command::help(text)?,
            Verb::Quit => {
                self.has_quit = true;
                Vec::new()
            }
        })
    }

    fn after_going_back(&mut self, has_moved: bool) -> Result<Vec<String>, DebugError> {
        self.explainer.follow(&self.timeline.now().driver);
        has_moved.then(|| self.whereabouts()).ok_or_else(|| "there is nothing earlier".into())
    }

    fn why(&mut self, scope: Scope) -> Vec<String> {
        let now = self.timeline.now();
        let mut lines = self.explainer.why(&now.driver, &now.trace, scope);
        let is_sentence = |step: &Step| matches!(step, Step::Sentence { verb, noun, .. } if [*verb, *noun] != [NO_WORD; 2]);
        if !now.trace.iter().any(is_sentence) && scope == Scope::Response {
            lines.push(
                "No sentence has been understood this turn; \"why all\" shows what ran.".into(),
            );
        }
        lines.extend(lines.is_empty().then(|| "Nothing has run this turn.".into()));
        lines
    }

    fn add(&mut self, breakpoint: Breakpoint) -> Vec<String> {
        self.last_number = self.last_number.wrapping_add(1);
        self.breakpoints.insert(self.last_number, breakpoint);
        vec![self.title(self.last_number)]
    }

    fn title(&self, number: u16) -> String {
        let breakpoint = &self.breakpoints[&number];
        format!("{} {number}: {}", breakpoint.kind(), breakpoint.describe(self.subject()))
    }

    fn delete(&mut self, text: &str) -> Result<Vec<String>, DebugError> {
        let known = |word: &str| {
            let number = word.parse().ok().filter(|number| self.breakpoints.contains_key(number));
            number.ok_or(format!("there is no breakpoint {word}; \"breakpoints\" lists them"))
        };
        let numbers: Vec<u16> = match text {
            "" | "all" => self.breakpoints.keys().copied().collect(),
            _ => text.split(' ').map(known).collect::<Result<_, _>>()?,
        };
        self.breakpoints.retain(|number, _| !numbers.contains(number));
        Ok(vec![format!("Deleted {}; {} left.", numbers.len(), self.breakpoints.len())])
    }

    fn backtrace(&self) -> Vec<String> {
        let frames = self.driver().call_stack().into_iter().enumerate();
        let frame = |(depth, site)| format!("#{depth} {}", show::site(self.subject(), site));
        let mut lines =
            if self.timeline.now().site().is_some() { Vec::new() } else { self.whereabouts() };
        lines.extend(frames.map(frame));
        lines
    }

    fn list(&self, text: &str) -> Result<Vec<String>, DebugError> {
        let now = self.driver().call_stack().first().copied();
        let entries = match (text, now) {
            ("", Some(site)) => vec![(site.process, site.entry)],
            ("", None) => {
                return Err("no entry is running; try \"list 0 12\" or \"list get\"".into());
            }
            _ => match arguments::sites_on_line(self.subject(), text) {
                Some(sites) => sites?.iter().map(|site| (site.process, site.entry)).collect(),
                None => arguments::entries(self.subject(), text)?,
            },
        };
        let listing = |(process, entry)| show::listing(self.subject(), process, entry, now);
        Ok(entries.into_iter().flat_map(listing).collect())
    }

    /// Sets a flag or moves an object.
    fn change(&mut self, command: &Command, text: &str) -> Result<Vec<String>, DebugError> {
        let (subject, text) = (self.subject(), text.to_lowercase());
        let parts = text.split_once('=').or(text.split_once(" to ")).or(text.rsplit_once(' '));
        let (name, value) = parts.map(|(a, b)| (a.trim(), b.trim())).ok_or(command.misuse())?;
        let item = if command.verb == Verb::Set && split(name).0 != "object" {
            let (flag, value) = (arguments::one(subject, "flag", name)?, arguments::byte(value)?);
            self.timeline.edit(|driver| driver.set_flag(flag, value));
            Item::Flag(flag)
        } else {
            let object = arguments::one(subject, "object", name)?;
            let place = arguments::place(subject, value)?;
            self.timeline.edit(|driver| driver.move_object(object, place));
            Item::Object(object)
        };
        Ok(vec![show::item(self.subject(), self.driver(), item)])
    }

    /// An address, or else that of the next instruction, and a count.
    fn range(&self, text: &str, usual_count: u16) -> Result<(u16, u16), DebugError> {
        let (address, count) = split(if text.is_empty() { "pc" } else { text });
        let address = arguments::address(address, self.driver().machine().cpu())?;
        Ok((address, arguments::count(count, usual_count)?))
    }
}

fn key(text: &str) -> Option<char> {
    match &*text.to_lowercase() {
        "" | "enter" => Some('\n'),
        "space" => Some(' '),
        _ => text.parse().ok(),
    }
}
