//! A test as the moves that make it up, with its lists of commands read.

use std::borrow::Cow;
use std::path::Path;

use super::disk;
use crate::{Action, Check, CheckKind, Placement, Test, read_commands};

/// The opening or a step, and what must be so after it.
pub(super) struct Scene<'a> {
    pub line: usize,
    /// As written; none for the opening.
    pub source: Option<&'a str>,
    pub moves: Vec<Move<'a>>,
    pub checks: &'a [Check],
}

/// One thing done to the game.
pub(super) struct Move<'a> {
    pub action: Cow<'a, Action>,
    pub placement: Option<&'a Placement>,
    /// The list of commands that it comes from, and the line there.
    pub listed: Option<(&'a Path, usize)>,
    /// The next input is a key, so a wait for one must be left to it.
    pub before_key: bool,
}

pub(super) struct Script<'a> {
    /// The first is the opening, which has no moves.
    pub scenes: Vec<Scene<'a>>,
    pub opens_with_key: bool,
}

impl<'a> Script<'a> {
    /// The error has the line of a step whose list cannot be read.
    pub fn of(test: &'a Test) -> Result<Self, (usize, String)> {
        let opening =
            Scene { line: test.game_line, source: None, moves: Vec::new(), checks: &test.opening };
        let mut scenes = vec![opening];
        for step in &test.steps {
            let moves = match &step.action {
                Action::Commands(path) => listed(path).map_err(|error| (step.line, error))?,
                action => {
                    let (action, placement) = (Cow::Borrowed(action), step.placement.as_ref());
                    vec![Move { action, placement, listed: None, before_key: false }]
                }
            };
            let source = Some(step.source.trim());
            scenes.push(Scene { line: step.line, source, moves, checks: &step.checks });
        }
        let mut key_is_next = false;
        for next in scenes.iter_mut().flat_map(|scene| &mut scene.moves).rev() {
            next.before_key = key_is_next;
            match *next.action {
                Action::Key(_) => key_is_next = true,
                Action::Line(_) | Action::Timer | Action::Part(_) => key_is_next = false,
                _ => {}
            }
        }
        Ok(Self { scenes, opens_with_key: key_is_next })
    }

    pub fn transcribes(&self) -> bool {
        let mut checks = self.scenes.iter().flat_map(|scene| scene.checks);
        checks.any(|check| matches!(check.kind, CheckKind::Transcript(_)))
    }
}

fn listed(path: &Path) -> Result<Vec<Move<'_>>, String> {
    let commands = read_commands(&disk::read_text(path)?);
    if commands.is_empty() {
        return Err(format!("{} holds no commands", path.display()));
    }
    let moves = commands.into_iter().map(|command| Move {
        action: Cow::Owned(Action::Line(command.text)),
        placement: None,
        listed: Some((path, command.line)),
        before_key: false,
    });
    Ok(moves.collect())
}
