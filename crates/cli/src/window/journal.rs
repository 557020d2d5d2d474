//! Follows the game's turns, and keeps what each comfort needs of them.

use std::path::PathBuf;

use anyhow::Result;
use pawprint_driver::{History, Options, Wait, Watcher, set_seed};
use pawprint_machine::{Machine, Signals};

use super::recall::Recall;
use crate::comforts::{Chart, SavedGames, Transcript, Visited};
use crate::note;

/// Text is collected at each request for a line, and after this long from a program that makes none.
const MOST_FRAMES_UNCOLLECTED: u32 = 3000;

pub(crate) struct Journal {
    options: Options,
    watcher: Watcher,
    visited: Visited,
    history: History<(Watcher, Visited)>,
    saves: SavedGames,
    transcript: Option<Transcript>,
    /// Where the transcript goes when it is turned on.
    transcript_path: PathBuf,
    pub(super) recall: Recall,
    /// The game has left the history's present moment, and has yet to ask for its next command.
    is_mid_turn: bool,
    has_played: bool,
    frames_uncollected: u32,
    failure: Option<anyhow::Error>,
}

impl Journal {
    pub fn new(
        machine: &Machine,
        visited: Visited,
        options: Options,
        saves: SavedGames,
        transcript: Option<Transcript>,
    ) -> Self {
        let chosen_path = transcript.as_ref().map(|transcript| transcript.path().to_owned());
        Self {
            watcher: Watcher::new(machine, &options),
            options,
            visited,
            history: History::new(),
            transcript_path: chosen_path.unwrap_or_else(|| saves.transcript_path()),
            saves,
            transcript,
            recall: Recall::default(),
            is_mid_turn: true,
            has_played: false,
            frames_uncollected: 0,
            failure: None,
        }
    }

    pub(super) fn watcher(&self) -> &Watcher {
        &self.watcher
    }

    pub(super) fn run_frame(&mut self, machine: &mut Machine, signals: Option<&mut Signals>) {
        self.watcher.run_frame(machine, signals);
        if let Some(line) = self.watcher.take_accepted_line() {
            self.write(|transcript| transcript.command(&line));
            self.visited.command(&line);
            self.recall.add(&line);
            (self.is_mid_turn, self.has_played) = (true, true);
        }
        let wait = self.watcher.wait();
        let has_begun = |_: &mut u64| wait.is_some() && self.watcher.state(machine).is_some();
        if let Some(seed) = self.options.seed.take_if(has_begun) {
            set_seed(machine, seed);
        }
        self.frames_uncollected += 1;
        if wait.is_some_and(|wait| wait.takes_line() || wait.is_final())
            || self.frames_uncollected > MOST_FRAMES_UNCOLLECTED
        {
            let has_printed = self.collect_text();
            if matches!(wait, Some(Wait::Line { .. })) && (has_printed || self.is_mid_turn) {
                self.end_turn(machine);
            }
        }
    }

    /// Why the transcript or the autosave has just stopped, if one has.
    pub(super) fn take_failure(&mut self) -> Result<()> {
        self.failure.take().map_or(Ok(()), Err)
    }

    /// The machine as it was before the last command, be that command finished or not.
    pub(super) fn undo(&mut self) -> Option<Machine> {
        let moment = if self.is_mid_turn { self.history.present() } else { self.history.undo() };
        Some(self.go_to(moment?, "[Undone]"))
    }

    pub(super) fn redo(&mut self) -> Option<Machine> {
        let moment = if self.is_mid_turn { None } else { self.history.redo() };
        Some(self.go_to(moment?, "[Redone]"))
    }

    pub(super) fn saves(&self) -> &SavedGames {
        &self.saves
    }

    /// Returns the name as it is listed.
    pub(super) fn save(&self, name: &str, machine: &Machine) -> Result<String> {
        self.saves.save(name, machine, &self.visited)
    }

    /// Restoring counts as a turn, so it can be undone.
    pub(super) fn restore(&mut self, name: &str, present: &Machine) -> Result<Machine> {
        let restored = self.saves.restore(name, present)?;
        self.collect_text();
        self.write(|transcript| transcript.text(&format!("\n[Restored \"{name}\"]")));
        self.watcher = Watcher::new(&restored.machine, &self.options);
        self.visited = restored.visited;
        (self.is_mid_turn, self.has_played) = (true, true);
        Ok(restored.machine)
    }

    pub(super) fn chart(&self, machine: &Machine) -> Chart {
        self.visited.chart(machine, self.options.charmap.as_ref())
    }

    /// Starts or stops the transcript, and tells whether it is now on.
    pub(super) fn switch_transcript(&mut self) -> Result<bool> {
        self.collect_text();
        if self.transcript.take().is_none() {
            self.transcript = Some(Transcript::open(&self.transcript_path)?);
            note(format_args!("adding to {}", self.transcript_path.display()));
        }
        Ok(self.transcript.is_some())
    }

    /// Moves what the game has printed to the transcript, and tells whether there was anything.
    pub(super) fn collect_text(&mut self) -> bool {
        self.frames_uncollected = 0;
        let output = self.watcher.take_output();
        if !output.is_empty() {
            self.write(|transcript| transcript.text(&output.text()));
        }
        !output.is_empty()
    }

    /// A time-out ends a turn too, but is no step of undo: waiting must not bury the last command.
    fn end_turn(&mut self, machine: &Machine) {
        let Some(state) = self.watcher.state(machine) else { return };
        self.visited.arrive(machine, &state);
        if std::mem::take(&mut self.is_mid_turn) {
            self.history.push(machine, (self.watcher.clone(), self.visited.clone()));
        }
        if self.has_played {
            self.autosave(machine);
        }
    }

    fn go_to(&mut self, (machine, rest): (Machine, (Watcher, Visited)), remark: &str) -> Machine {
        self.collect_text();
        self.write(|transcript| transcript.text(&format!("\n{remark}")));
        (self.watcher, self.visited) = rest;
        self.is_mid_turn = false;
        self.recall.rewind();
        self.autosave(&machine);
        machine
    }

    fn autosave(&mut self, machine: &Machine) {
        if let Err(error) = self.saves.autosave(machine, &self.visited) {
            self.failure = Some(error);
        }
    }

    fn write(&mut self, add: impl FnOnce(&mut Transcript) -> Result<()>) {
        if let Some(Err(error)) = self.transcript.as_mut().map(add) {
            (self.transcript, self.failure) = (None, Some(error));
        }
    }
}
