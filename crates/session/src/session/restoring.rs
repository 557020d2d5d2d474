//! Going back to a save, pawprint's or the game's own, and making sure that it is the right one.

use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use pawprint_driver::Wait;

use super::Session;
use super::turns::Step;
use crate::saves::position::{self, Restored};
use crate::saves::rebuilt::{self, are_versions, fingerprint};
use crate::{Listing, Pace, Reply, TapeEvent, Unrelated, store};

impl Session {
    /// Goes back to the save of this name or, if there is none, to that in the file of this name.
    pub(super) fn restore(&mut self, name: &str, seed: Option<u64>) -> Result<Reply> {
        let (files, file) = (&*self.options.files, Path::new(name));
        let is_file = files.contains(file) || file.extension().is_some_and(|it| it == "szx");
        let restored = match is_file && !self.saves.has(name) {
            true => (self.read_position(&store::read(files, file)?))
                .with_context(|| format!("cannot restore {name}"))?,
            false => self.saves.restore(name, self.driver.machine())?,
        };
        self.saves.go_on_from(name);
        self.resume(restored, seed)
    }

    /// Reads a save that may have come from anywhere.
    pub(super) fn read_position(&self, bytes: &[u8]) -> Result<Restored> {
        let present = self.driver.machine();
        let save = position::read(bytes, present)?;
        let is_ours = |ours: u32| {
            fingerprint(&save.machine)
                .is_some_and(|theirs| theirs == ours || self.visited.has_part(theirs))
                || save.visited.has_part(ours)
                || are_versions(&save.machine, present)
        };
        ensure!(
            fingerprint(present).is_none_or(is_ours),
            "it is a position of another game; to play that, open the file as a game"
        );
        Ok(save)
    }

    /// A restored game keeps the luck that it was saved with, unless it is given a `seed`.
    pub(super) fn resume(&mut self, mut save: Restored, seed: Option<u64>) -> Result<Reply> {
        // So that a restart is of the part that was saved.
        self.game = match save.part.take() {
            Some(part) if part == self.game.part() => self.game.clone(),
            Some(part) => self.game.load_part(&part).map_or_else(|_| self.game.clone(), Arc::new),
            None => self.first_part.clone(),
        };
        let origin = self.game.origin.as_ref();
        let change =
            origin.and_then(|it| rebuilt::update(&mut save, &self.game.machine, &it.names));
        let mut reply = self.enter(save.machine, save.visited, seed, false)?;
        reply.notes.splice(0..0, ["Restored."].into_iter().chain(change).map(str::to_owned));
        Ok(reply)
    }

    pub(super) fn list_saves(&self) -> Reply {
        let names = self.saves();
        if names.is_empty() {
            return Reply::note("This game has no saves yet.");
        }
        let row = |name: &String| (name.clone(), self.describe_save(name).to_string());
        let mut reply = Reply::listing(Listing::Table(names.iter().map(row).collect()));
        match self.options.pace {
            Pace::Scripted => reply.notes.push(format!("Saves: {}.", names.join(", "))),
            Pace::Frames => {}
            _ => reply.notes.push(format!("Each is a file in {}.", self.saves.locate().display())),
        }
        reply
    }

    pub(super) fn tell_of_tape(&mut self, event: Result<Option<TapeEvent>>, reply: &mut Reply) {
        let note = match reply.check(event).flatten() {
            // Its path differs from run to run, which a script's output must not.
            Some(TapeEvent::Saved(_)) => "The position is kept for the game's LOAD.".to_owned(),
            Some(TapeEvent::Borrowed(note)) => note,
            Some(TapeEvent::Unrelated(save)) => self.ask_about(save),
            Some(TapeEvent::Wanted(advice)) => return reply.warnings.push(advice),
            None => return,
        };
        reply.notes.push(note);
    }

    /// A script is not asked, since its next line was meant for the game.
    pub(super) fn ask_about(&mut self, save: Unrelated) -> String {
        if self.options.pace == Pace::Scripted {
            let file = save.file.display();
            return format!("{save} /tape {file} loads it all the same; any command gives up.");
        }
        format!("{} Load it all the same? (y/n)", self.unrelated.insert(save))
    }

    /// Whether a line says yes or no to a question of pawprint's, if one is open.
    pub(super) fn answer_to_question(&self, line: &str) -> Option<bool> {
        self.unrelated.as_ref().filter(|_| *self.wait() == Wait::Tape)?;
        match &*line.trim().to_lowercase() {
            "y" | "yes" | "s" | "si" | "sí" => Some(true),
            "n" | "no" => Some(false),
            _ => None,
        }
    }

    pub(super) fn load_unrelated(&mut self, is_yes: bool) -> Result<Reply> {
        if let Some(save) = self.unrelated.take().filter(|_| is_yes) {
            self.tape.allow(self.driver.machine_mut(), &save);
            return self.play(Step::TimePasses);
        }
        let turn = self.driver.give_up_loading();
        self.is_mid_turn = true;
        Ok(self.conclude(turn))
    }
}
