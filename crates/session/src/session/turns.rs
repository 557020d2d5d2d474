//! Running by turn: each input takes the game to its next wait.

use std::time::Duration;

use anyhow::Result;
use pawprint_debugger::Explainer;
use pawprint_driver::{Turn, Wait};

use super::Session;
use crate::recording::Recording;
use crate::{Listing, Pace, Reply};

/// Shorter pauses only pace the printing, and stopping for them would break up a sentence.
const SHORTEST_PAUSE: Duration = Duration::from_millis(500);
/// A game that pauses for ever must still show something, and be possible to leave.
const MOST_PAUSES_SKIPPED: usize = 2000;

/// One thing done to the game. It advances by these alone, in [`Session::advance`].
pub(super) enum Step<'a> {
    Line(&'a str),
    Key(char),
    TimePasses,
}

impl Session {
    /// Presses a key, by turn.
    pub fn key(&mut self, key: char) -> Result<Reply> {
        self.answer(Step::Key(key))
    }

    /// Ends a pause, or lets a time limit run out, by turn.
    pub fn let_time_pass(&mut self) -> Result<Reply> {
        self.answer(Step::TimePasses)
    }

    fn answer(&mut self, step: Step) -> Result<Reply> {
        let mut reply = self.traced(|session| session.play(step))?;
        self.finish(None, &mut reply);
        Ok(reply)
    }

    /// Plays, and explains what ran if that is wanted.
    pub(super) fn traced(
        &mut self,
        play: impl FnOnce(&mut Self) -> Result<Reply>,
    ) -> Result<Reply> {
        let Some(scope) = self.options.trace else { return play(self) };
        // An undo or a restore may have brought another driver, with steps that are no news.
        self.driver.set_tracing(true);
        self.driver.take_trace();
        let mut reply = play(self)?;
        let steps = self.driver.take_trace();
        let new = || Explainer::new(&self.driver).with_origin(self.game.origin.clone());
        let lines = self.explainer.get_or_insert_with(new).why(&self.driver, &steps, scope);
        let text: String = lines.iter().map(|line| format!(":: {line}\n")).collect();
        reply.listing = (!text.is_empty()).then_some(Listing::Trace(text));
        Ok(reply)
    }

    pub(super) fn type_line(&mut self, line: &str) -> Result<Reply> {
        if *self.driver.wait() != Wait::Tape {
            return self.play(Step::Line(line));
        }
        let turn = self.driver.give_up_loading();
        self.is_mid_turn = true;
        if matches!(turn.wait, Wait::Line { .. }) {
            self.typing.arrive(&self.driver);
            return self.play(Step::Line(line));
        }
        // In a test too, it is the line that gives up.
        if let Some((Recording { recorder, .. }, driver)) = self.direct_recording() {
            recorder.line(line);
            recorder.observe(&turn, driver);
        }
        Ok(self.conclude(turn))
    }

    pub(super) fn play(&mut self, step: Step) -> Result<Reply> {
        let turn = self.advance(step)?;
        self.is_mid_turn = true;
        Ok(self.conclude(turn))
    }

    fn advance(&mut self, step: Step) -> Result<Turn> {
        let wait = *self.driver.wait();
        let turn = match step {
            Step::Line(line) => {
                let turn = self.driver.send_line(line)?;
                self.visited.command(line);
                self.typing.command(line);
                self.accepted = Some(line.to_owned());
                turn
            }
            Step::Key(key) => self.driver.send_key(key),
            Step::TimePasses => self.driver.let_time_pass(),
        };
        if let Some((Recording { recorder, .. }, driver)) = self.direct_recording() {
            match (step, wait) {
                (Step::Line(line), _) => recorder.line(line),
                // A test passes these by itself.
                (_, Wait::Pause(_) | Wait::Tape) => {}
                (Step::Key(key), _) => recorder.key(key),
                (Step::TimePasses, _) => recorder.timer(),
            }
            recorder.observe(&turn, driver);
        }
        Ok(turn)
    }

    /// Takes a turn past the waits that need no player, and keeps what should be kept of it.
    pub(super) fn conclude(&mut self, mut turn: Turn) -> Reply {
        let (mut reply, mut has_offered_saves) = (Reply::default(), false);
        if let left @ 1.. = turn.keys_left {
            reply.notes.push(format!("The game did not take the last {left} of those keys."));
        }
        let skips_pauses = matches!(self.options.pace, Pace::Untimed | Pace::Scripted);
        for _ in 0..MOST_PAUSES_SKIPPED {
            let event = self.tape.after_turn(self.driver.machine_mut());
            self.tell_of_tape(event, &mut reply);
            match turn.wait {
                Wait::Pause(length) if length < SHORTEST_PAUSE || skips_pauses => {}
                Wait::Tape if !has_offered_saves => has_offered_saves = true,
                _ => break,
            }
            let Ok(next) = self.advance(Step::TimePasses) else { break };
            turn.output.append(next.output);
            turn.errors.extend(next.errors);
            turn.wait = next.wait;
        }
        let is_step = !matches!(turn.wait, Wait::Key { .. } | Wait::Pause(_));
        self.end_turn(turn, is_step && self.is_mid_turn, reply)
    }
}
