//! One test, from its start to its verdict.

use std::collections::HashSet;
use std::path::Path;
use std::time::Instant;

use pawprint_driver::{Driver, Turn};
use pawprint_files::Content;
use pawprint_media::SnapshotFormat;

use super::beginnings::{Beginnings, Checkpoint};
use super::explain::{Spot, explain};
use super::games::{Games, Source};
use super::judge::{Judge, diagnose};
use super::player::{Covered, Player};
use super::schedule::Schedule;
use super::script::{Move, Scene, Script};
use super::{Failure, RunOptions, TestResult, disk};
use crate::{Action, CheckKind, Test, TestFile};

/// A game that has gone astray fails every later step, and those failures say nothing new. A step
/// does not count if it only repeats the cause of an earlier failure.
const MOST_FAILED_STEPS: usize = 10;

pub(super) struct Trial<'a> {
    /// Its place in the suite.
    pub number: usize,
    pub file: &'a TestFile,
    pub test: &'a Test,
    pub games: &'a Games<'a>,
    pub schedule: &'a Schedule,
    pub options: &'a RunOptions,
}

impl<'a> Trial<'a> {
    pub fn run(&self, beginnings: &Beginnings<'a>) -> (TestResult, Vec<Covered>) {
        let began = Instant::now();
        let (file, name, line) = (self.file.path.clone(), self.test.name.clone(), self.test.line);
        let mut result =
            TestResult { number: self.number, file, name, line, ..TestResult::default() };
        let coverage = self.play(beginnings, &mut result).unwrap_or_else(|failure| {
            result.failures.push(failure);
            Vec::new()
        });
        result.failures.iter_mut().for_each(|failure| failure.file.clone_from(&self.file.path));
        result.duration = began.elapsed();
        (result, coverage)
    }

    pub fn source(&self) -> Result<Source, Failure> {
        let path = self.test.game.as_ref().or(self.file.game.as_ref());
        let path = path.ok_or_else(|| Failure::error("no game is named; add ** game: FILE"))?;
        Ok(Source::new(path, self.file, self.options))
    }

    fn play(
        &self,
        beginnings: &Beginnings<'a>,
        result: &mut TestResult,
    ) -> Result<Vec<Covered>, Failure> {
        let checkpoint = beginnings.take(self.number);
        if self.test.is_empty {
            let message = "this test has no step and no check; add some, or delete it";
            return Err(Failure::error(message).at(self.test.line));
        }
        let script =
            Script::of(self.test).map_err(|(line, error)| Failure::error(error).at(line))?;
        let (mut player, opening) = Player::start(self, script.opens_with_key, false)
            .map_err(|failure| failure.at(self.test.game_line))?;
        result.notes.extend(self.games.notes(&self.source()?));
        let mut judge = Judge::new(self, &script);
        let mut opening = Some(opening);
        let mut spots = Vec::new();
        let mut causes = HashSet::new();
        let (mut made, mut played) = (0, 0);
        if let Some((scene, checkpoint)) = checkpoint {
            Checkpoint { player, outputs: judge.outputs, turns: result.turns, moves: made } =
                checkpoint;
            (player.number, opening, played) = (self.number, None, scene + 1);
        }
        for (number, scene) in script.scenes.iter().enumerate().skip(played) {
            let first_failure = result.failures.len();
            let mut moves = made..made;
            let checks_changes =
                scene.checks.iter().any(|it| matches!(it.kind, CheckKind::Changes(_)));
            let before = (checks_changes && number > 0).then(|| player.driver.state()).flatten();

            judge.begin_step();
            let mut fault = opening.take().and_then(|turn| hear(&mut judge, &player, None, turn));
            for next in &scene.moves {
                made += 1;
                fault = self.make(next, &mut player, &mut judge, result).map(|fault| {
                    moves.start = made - 1;
                    Failure { command: listed_command(next), ..fault }
                });
                if fault.is_some() {
                    break;
                }
            }
            moves.end = made;

            let mut is_over = fault.is_some();
            let checks = if is_over { &[] } else { scene.checks };
            result.failures.extend(fault.map(|fault| fault.at(scene.line)));
            for check in checks {
                let Err(mut failure) = judge.check(check, &player, before.as_ref(), result) else {
                    continue;
                };
                diagnose(&mut failure, check, checks, &player, before.as_ref());
                result.failures.push(failure.at(check.line));
                if check.vital {
                    is_over = true;
                    break;
                }
            }
            if result.failures.is_empty() {
                beginnings.offer(self.number, number, || Checkpoint {
                    player: player.clone(),
                    outputs: judge.outputs.clone(),
                    turns: result.turns,
                    moves: made,
                });
            }
            name_command(&mut result.failures[first_failure..], scene);
            let is_news = |it: &&Failure| it.cause.clone().is_none_or(|it| causes.insert(it));
            if result.failures[first_failure..].iter().filter(is_news).count() > 0 {
                let failures = first_failure..result.failures.len();
                spots.push(Spot { line: scene.line, moves, failures });
                let is_astray = spots.len() == MOST_FAILED_STEPS && !self.options.refresh;
                if is_astray && number + 1 < script.scenes.len() {
                    result
                        .notes
                        .push(format!("stopped after {MOST_FAILED_STEPS} steps had failed"));
                    break;
                }
            }
            if is_over {
                break;
            }
        }
        if !spots.is_empty() {
            explain(self, &script, &spots, result);
        }
        Ok(player.into_coverage())
    }

    /// Gives the failure that ends the test, if there is one.
    fn make(
        &self,
        next: &Move,
        player: &mut Player,
        judge: &mut Judge,
        result: &mut TestResult,
    ) -> Option<Failure> {
        if let Action::Save(path) = &*next.action {
            return self.save(path, &player.driver, result).map_err(Failure::error).err();
        }
        match player.make(next) {
            Ok(turn) => {
                let turn = turn?;
                let is_input =
                    matches!(*next.action, Action::Line(_) | Action::Key(_) | Action::Timer);
                result.turns += usize::from(is_input);
                hear(judge, player, Some(&next.action), turn)
            }
            Err(failure) => Some(failure),
        }
    }

    /// Refuses a path that is the test's own file or game, which `--update` would write over.
    pub fn spare_inputs(&self, path: &Path) -> Result<(), String> {
        let game = self.test.game.as_ref().or(self.file.game.as_ref());
        for (input, what) in [(Some(&self.file.path), "this test file"), (game, "this test's game")]
        {
            if input.is_some_and(|input| disk::identity(input) == disk::identity(path)) {
                return Err(format!("{} is {what}; choose another name", path.display()));
            }
        }
        Ok(())
    }

    fn save(&self, path: &Path, driver: &Driver, result: &mut TestResult) -> Result<(), String> {
        self.spare_inputs(path)?;
        let name = path.display();
        let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        let format = match extension.as_str() {
            "z80" => SnapshotFormat::Z80,
            "sna" => SnapshotFormat::Sna,
            "szx" => SnapshotFormat::Szx,
            _ => return Err(format!("{name}: the name must end in .z80, .sna or .szx")),
        };
        let bytes = driver.machine().snapshot().write(format);
        let bytes = bytes.map_err(|error| format!("cannot write {name}: {error}"))?;
        if disk::peek(path).is_ok_and(|old| old == bytes) {
            return Ok(());
        }
        if !self.schedule.may_write(self.number, path) {
            return Err(format!("an earlier test saves another position as {name}; rename one"));
        }
        let is_ours = result.written.iter().any(|written| written == path);
        if path.exists() && !self.options.update && !is_ours {
            result.notes.push(format!("{name} holds another position; --update replaces it"));
            return Ok(());
        }
        disk::write(path, &bytes, Content::LaterSnapshot)?;
        result.written.extend((!is_ours).then(|| path.to_owned()));
        Ok(())
    }
}

fn hear(judge: &mut Judge, player: &Player, cause: Option<&Action>, turn: Turn) -> Option<Failure> {
    let fault = player.fault(&turn);
    let fault = fault.map(|fault| Failure { actual: turn.output.text(), ..fault });
    judge.hear(cause, turn.output);
    fault
}

fn listed_command(next: &Move) -> Option<String> {
    let (Some((list, line)), Action::Line(command)) = (next.listed, &*next.action) else {
        return None;
    };
    Some(format!("{command}   ({}:{line})", list.display()))
}

fn name_command(failures: &mut [Failure], scene: &Scene) {
    for failure in failures.iter_mut().filter(|failure| failure.command.is_none()) {
        failure.command = scene.source.map(str::to_owned);
    }
}
