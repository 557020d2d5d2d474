//! The autosave, and those that were set aside for it: the latest of other runs, and whichever
//! have got furthest, however old they are.

use std::iter;

use anyhow::{Context, Result};
use pawprint_machine::Machine;

use super::position::{self, Notes};
use super::{AUTOSAVE, SavedGames};

/// How many are kept for being recent.
const RECENT: usize = 3;
/// No one measure tells how far every game has got, so the best by each is kept.
const MEASURES: usize = 3;

/// Every name that an autosave can have, the latest first.
pub(super) fn names() -> impl Iterator<Item = String> {
    let earlier = (1..=RECENT + MEASURES).map(|number| format!("{AUTOSAVE}-{number}"));
    iter::once(AUTOSAVE.to_owned()).chain(earlier)
}

/// Turns, rooms and score.
fn progress(notes: &Notes) -> [usize; MEASURES] {
    let (turns, rooms) = notes.visited.extent();
    [turns.into(), rooms, notes.score.unwrap_or(0).into()]
}

/// Whether one of `saves`, which are the latest first, is the latest of the best by some measure.
fn is_furthest(saves: &[&Notes], index: usize) -> bool {
    let best =
        |measure: usize| (0..saves.len()).rev().max_by_key(|&at| progress(saves[at])[measure]);
    (0..MEASURES).any(|measure| best(measure) == Some(index))
}

impl SavedGames {
    /// Call after each turn, undo or restore, but not before the player has done anything.
    pub fn autosave(&mut self, machine: &Machine, mut notes: Notes) -> Result<()> {
        let lock = self.folder.join("lock");
        let failure = || format!("cannot write {}", self.store.locate(&lock).display());
        let _lock = self.store.lock(&lock).with_context(failure)?;

        let stored = self.read(AUTOSAVE).ok();
        let old = stored.as_deref().map(|bytes| position::notes(bytes).unwrap_or_default());
        if self.run.is_none() {
            let earlier = self.earlier_autosaves();
            let latest = old.iter().chain(&earlier).filter_map(|notes| notes.run).max();
            self.run = Some(latest.map_or(1, |run| run.wrapping_add(1)));
        }
        notes.run = self.run;
        if let Some(old) = old {
            let is_own = stored.as_ref() == Some(&self.own_autosave);
            // As after a restart, a death, a restore or an undo.
            let has_gone_back =
                iter::zip(progress(&notes), progress(&old)).any(|(new, old)| new < old);
            if !is_own || has_gone_back {
                self.set_aside(&notes, &old, is_own).context("cannot keep the earlier autosave")?;
            }
        }
        self.own_autosave = position::write(machine, notes)?;
        self.write(AUTOSAVE, &self.own_autosave.clone())
    }

    fn earlier_autosaves(&self) -> Vec<Notes> {
        let stored = names().skip(1).map_while(|name| self.read(&name).ok());
        stored.map(|bytes| position::notes(&bytes).unwrap_or_default()).collect()
    }

    /// Makes the `old` autosave the first of the earlier ones; if it `is_own`, only if it is the
    /// furthest. It copies and does not rename, so that there is no moment at which one is missing.
    fn set_aside(&self, new: &Notes, old: &Notes, is_own: bool) -> Result<()> {
        let earlier = self.earlier_autosaves();
        let all: Vec<&Notes> = [new, old].into_iter().chain(&earlier).collect();
        if is_own && !is_furthest(&all, 1) {
            return Ok(());
        }
        let spare = || (0..earlier.len()).filter(|at| !is_furthest(&all, at + 2));
        // Two windows take turns here, and must not push out everything else.
        let is_superseded = |at: &usize| earlier[*at].run.is_some() && earlier[*at].run == old.run;
        let oldest = || spare().rfind(|at| at + 1 >= RECENT);
        let dropped = spare().find(is_superseded).or_else(oldest).unwrap_or(earlier.len());
        let names: Vec<String> = names().take(dropped + 2).collect();
        for pair in names.windows(2).rev() {
            self.store.copy(&self.path(&pair[0])?, &self.path(&pair[1])?)?;
        }
        Ok(())
    }
}
