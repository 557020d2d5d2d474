//! The commands that give something away: `/hint`, `/winnable` and `/actions`.

use std::sync::atomic::AtomicBool;

use anyhow::{Context, Result, ensure};
use pawprint_driver::Wait;

use super::Session;
use crate::hints::{Grade, Position, Question, TurnsBack};
use crate::{Reply, Search};

const WINNABLE: &str = "Yes: the game can still be won.";

impl Session {
    /// Whether the game has reached an ending that ranks as a win, or as the way to its next part.
    /// It holds until a new game begins.
    pub fn has_won(&self) -> bool {
        self.hints.has_won(&self.driver)
    }

    /// Answers the line whose [`Reply::search`] this was.
    pub fn finish_search(&mut self, search: Search) -> Reply {
        let mut reply = self.answer_from(search);
        self.finish(None, &mut reply);
        reply
    }

    /// Answers the line whose [`Reply::search`] has been dropped.
    pub fn cancel_search(&mut self) -> Reply {
        let mut reply = Reply::note("The search is cancelled.");
        self.finish(None, &mut reply);
        reply
    }

    pub(super) fn hint(&mut self, grade: Option<&str>) -> Result<Reply> {
        let grade = grade.map(|it| Grade::parse(it).context("/hint takes a grade: 1, 2 or 3"));
        let grade = grade.transpose()?;
        if self.has_won() {
            return Ok(Reply::note("You have won already."));
        }
        if self.is_over() {
            return Ok(Reply::note("The game is over. /winnable says how far to go back."));
        }
        self.ensure_prompt()?;
        self.hint_from_plan(grade).map_or_else(|| self.search(Question::Hint(grade)), Ok)
    }

    pub(super) fn winnable(&mut self) -> Result<Reply> {
        if self.has_won() {
            return Ok(Reply::note("Yes: you have won already."));
        }
        if !self.is_over() {
            self.ensure_prompt()?;
        }
        match self.hints.is_known_winnable(Position::of(&self.driver)) {
            true => Ok(Reply::note(WINNABLE)),
            false => self.search(Question::Winnable),
        }
    }

    pub(super) fn list_actions(&self) -> Result<Reply> {
        self.ensure_prompt()?;
        let actions = self.hints.solver(&self.driver)?.actions(&self.driver.silent_clone());
        let note = match actions.is_empty() {
            true => "No command would change anything here.".to_owned(),
            false => format!("Actions: {}.", actions.join(", ")),
        };
        Ok(Reply { actions: Some(actions), ..Reply::note(note) })
    }

    fn is_over(&self) -> bool {
        *self.wait() == Wait::GameOver || self.wait().is_final()
    }

    fn ensure_prompt(&self) -> Result<()> {
        ensure!(self.driver.database().is_some(), "no PAW game is running");
        let wait = self.wait();
        let is_asking = matches!(wait, Wait::Line { .. } | Wait::YesNo);
        ensure!(is_asking, "the game {wait}; ask again when it wants a command");
        Ok(())
    }

    fn search(&mut self, question: Question) -> Result<Reply> {
        let past = match question {
            Question::Winnable => self.past(),
            Question::Hint(_) => Box::new(std::iter::empty()),
        };
        let mut search = self.hints.search(question, &self.driver, &self.visited, past)?;
        if self.options.hands_over_searches {
            return Ok(Reply { search: Some(search), ..Reply::default() });
        }
        search.run(&AtomicBool::new(false));
        Ok(self.answer_from(search))
    }

    fn answer_from(&mut self, mut search: Search) -> Reply {
        self.hints.learn(&mut search);
        if search.position != Position::of(&self.driver) {
            return Reply::note("The game has moved on since you asked, so ask again.");
        }
        let Question::Hint(grade) = search.question else { return self.verdict(&search) };
        let nothing = || Reply::note("A short search found no win, new room or higher score.");
        let mut reply = self.hint_from_plan(grade).unwrap_or_else(nothing);
        if search.is_lost {
            let lost = "The game can no longer be won. /winnable says how far to go back.";
            reply.notes.insert(0, lost.to_owned());
        }
        reply
    }

    fn hint_from_plan(&mut self, grade: Option<Grade>) -> Option<Reply> {
        let position = Position::of(&self.driver);
        let (solver, plan) =
            (self.hints.solver(&self.driver).ok()?, self.hints.plan_for(position)?);
        let steps = plan.steps_from(position)?;
        let mut notes =
            self.hints.grader.hint(grade, steps, &self.driver, solver.subject(), &self.visited);
        if !plan.is_winning {
            notes.insert(0, "No way to win was found, so this only leads to progress.".to_owned());
        }
        Some(Reply { notes, ..Reply::default() })
    }

    fn verdict(&self, search: &Search) -> Reply {
        if !search.is_lost {
            return Reply::note(match self.hints.is_known_winnable(search.position) {
                true => WINNABLE,
                false if search.knows_a_win() => {
                    "I don't know: no win was found, but there may be one. Ask again to search on."
                }
                false => "I don't know: none of this game's endings looks like a win.",
            });
        }
        let offer = match search.turns_back {
            TurnsBack { to_winnable: Some(turns), .. } => {
                format!("/undo {turns} goes back to the last turn known to be winnable.")
            }
            TurnsBack { to_doubtful: Some(turns), .. } => format!(
                "No earlier turn is known to be winnable. /undo {turns} goes back to the last that may be."
            ),
            _ => {
                "No earlier turn is known to be winnable. You can /restore or /restart.".to_owned()
            }
        };
        let notes = vec!["No: the game can no longer be won.".to_owned(), offer];
        Reply { notes, ..Reply::default() }
    }
}
