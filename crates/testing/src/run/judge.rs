//! Makes the checks, and keeps golden files.

use std::cell::OnceCell;
use std::collections::HashSet;
use std::path::{Path, PathBuf};

use pawprint_database::State;
use pawprint_driver::Output;
use pawprint_explorer::Solution;
use pawprint_files::Content;

use super::cause::Cause;
use super::picture::{self, Picture};
use super::player::Player;
use super::script::Script;
use super::trial::Trial;
use super::{Failure, TestResult, disk, explain, winnable};
use crate::{Action, Changes, Check, CheckKind, ConditionError, ExactText, Pattern};

pub(super) struct Judge<'a> {
    trial: &'a Trial<'a>,
    /// Of the last step that ran the game. It is laid out only if a check reads it.
    pub outputs: Vec<Output>,
    text: OnceCell<String>,
    /// Whether `outputs` is from an earlier step.
    is_stale: bool,
    /// Kept only for a test that checks it.
    transcript: Option<String>,
    /// Golden files that this test has met, and so must not write again.
    settled: HashSet<PathBuf>,
    solution: Option<Solution>,
}

impl<'a> Judge<'a> {
    pub fn new(trial: &'a Trial, script: &Script) -> Self {
        Self {
            trial,
            outputs: Vec::new(),
            text: OnceCell::new(),
            is_stale: true,
            transcript: script.transcribes().then(String::new),
            settled: HashSet::new(),
            solution: None,
        }
    }

    pub fn begin_step(&mut self) {
        self.is_stale = true;
    }

    pub fn hear(&mut self, cause: Option<&Action>, output: Output) {
        if std::mem::take(&mut self.is_stale) {
            self.outputs.clear();
        }
        self.text.take();
        if let Some(transcript) = &mut self.transcript {
            transcribe(transcript, cause, &output);
        }
        self.outputs.push(output);
    }

    /// `before` is the state before the step, for a check of its changes.
    pub fn check(
        &mut self,
        check: &Check,
        player: &Player,
        before: Option<&State>,
        result: &mut TestResult,
    ) -> Result<(), Failure> {
        let unanswerable = |error: ConditionError| Failure::error(error.to_string());
        match &check.kind {
            CheckKind::Text { pattern, count } => self.find(check, pattern, *count, player),
            CheckKind::Exact(expected) if expected.matches(self.text()) => Ok(()),
            CheckKind::Exact(expected) => Err(Failure::new("the output differs")
                .between(expected.as_str(), ExactText::of(self.text()).as_str())),
            CheckKind::Prompt(expected) => {
                let prompt = self.outputs.last().map(Output::prompt).unwrap_or_default();
                match ExactText::on_one_line(&prompt) {
                    actual if actual == *expected => Ok(()),
                    actual => Err(Failure::new("the prompt differs")
                        .between(expected.as_str(), actual.as_str())),
                }
            }
            CheckKind::State(condition) if condition.is_winnable() => {
                winnable::check(!check.negated, player, &mut self.solution)
            }
            CheckKind::State(condition) => {
                let found =
                    condition.evaluate(&player.driver, player.subject()).map_err(|error| {
                        // A game that has ended is a finding; a name that it lacks is a mistake.
                        Failure { is_error: player.driver.state().is_some(), ..unanswerable(error) }
                    })?;
                if found.holds != check.negated {
                    return Ok(());
                }
                let expected = format!("{}{condition}", if check.negated { "not " } else { "" });
                Err(Failure::new(format!("{} does not hold", check.source))
                    .between(&expected, &found.actual))
            }
            CheckKind::Changes(changes) => {
                let found =
                    changes.evaluate(before, player.driver.state().as_ref(), player.subject());
                match found.map_err(unanswerable)? {
                    found if found.holds => Ok(()),
                    found => Err(Failure::new("the flags and objects changed in another way")
                        .between(&changes.to_string(), &found.actual)),
                }
            }
            CheckKind::Screen(path) => self.check_screen(path, check.line, player, result),
            CheckKind::Transcript(path) => self.check_transcript(path, result),
        }
    }

    fn text(&self) -> &str {
        self.text
            .get_or_init(|| self.outputs.iter().map(Output::text).collect::<Vec<_>>().join("\n"))
    }

    fn find(
        &self,
        check: &Check,
        pattern: &Pattern,
        wanted: usize,
        player: &Player,
    ) -> Result<(), Failure> {
        let count = |text: &str| pattern.count(text).map_err(Failure::error);
        let mut found = 0;
        let mut shown = String::new();
        if !check.on_screen {
            found = count(self.text())?;
            if found >= wanted && !check.negated {
                return Ok(());
            }
            let prompt = self.outputs.last().map(Output::prompt).unwrap_or_default();
            found += count(&prompt)?;
            shown = format!("{}\n{prompt}", self.text());
        }
        // Other programs may print by their own means, which leave text only on the screen.
        if check.on_screen || (player.subject().is_none() && found < wanted) {
            let charmap = Some(player.driver.charmap());
            shown = pawprint_loader::screen_text_with(player.driver.machine(), charmap);
            found = count(&shown)?;
        }
        if (found >= wanted) != check.negated {
            return Ok(());
        }
        let place = if check.on_screen { "on the screen" } else { "in the output" };
        let sought = match pattern.is_regex() {
            true => format!("/{}", pattern.as_str()),
            false => format!("\"{}\"", pattern.as_str()),
        };
        let message = match (check.negated, wanted) {
            (false, 1) => format!("{sought} is not {place}"),
            (true, 1) => format!("{sought} is {place}, and should not be"),
            (false, _) => format!("the count of {sought} {place} is {found}, not {wanted} or more"),
            (true, _) => format!("the count of {sought} {place} is {found}, not under {wanted}"),
        };
        Err(Failure::new(message).between(&check.source, shown.trim_matches('\n').trim_end()))
    }

    fn check_transcript(&mut self, path: &Path, result: &mut TestResult) -> Result<(), Failure> {
        self.trial.spare_inputs(path).map_err(Failure::error)?;
        let may_write = self.may_write(path);
        let actual = tidy(self.transcript.as_deref().unwrap_or_default());
        match disk::peek(path)
            .and_then(|bytes| disk::decode(path, &bytes))
            .map(|golden| tidy(&golden))
        {
            Ok(golden) if golden == actual => Ok(()),
            _ if may_write => write(path, format!("{actual}\n").as_bytes(), result),
            Ok(golden) => Err(self.differs("transcript", path).between(&golden, &actual)),
            Err(error) => Err(unreadable(path, error)),
        }
    }

    fn check_screen(
        &mut self,
        path: &Path,
        line: usize,
        player: &Player,
        result: &mut TestResult,
    ) -> Result<(), Failure> {
        if !path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("png")) {
            return Err(Failure::error(format!("{}: the name must end in .png", path.display())));
        }
        let may_write = self.may_write(path);
        let golden = Picture::read(path);
        let screen = picture::capture(player.driver.machine(), golden.as_ref().ok());
        let actual = Picture::from(&screen);
        match golden {
            Ok(golden) if golden == actual => Ok(()),
            _ if may_write => write(path, &screen.to_png(), result),
            Ok(golden) => {
                let mut failure = self.differs("screen", path);
                failure.actual = actual.difference_from(&golden);
                let sheet = picture::comparison(&golden, &actual);
                let left = explain::leave(self.trial, line, "png", &sheet, &mut result.notes);
                failure.files.extend(left);
                Err(failure)
            }
            Err(error) => Err(unreadable(path, error)),
        }
    }

    fn may_write(&mut self, path: &Path) -> bool {
        let Trial { options, schedule, number, .. } = self.trial;
        options.update
            && schedule.may_write(*number, path)
            && self.settled.insert(disk::identity(path))
    }

    fn differs(&self, what: &str, path: &Path) -> Failure {
        let advice = match self.trial.options.update {
            true => ", which an earlier check also uses; give each a file of its own",
            false => "; if it should, run with --update",
        };
        Failure::new(format!("the {what} differs from {}{advice}", path.display()))
    }
}

/// Gives the failure of a check its cause and, if the check is a recorded one, its refresh.
pub(super) fn diagnose(
    failure: &mut Failure,
    check: &Check,
    of_same_step: &[Check],
    player: &Player,
    before: Option<&State>,
) {
    let mut actual = failure.actual.clone();
    match &check.kind {
        _ if failure.is_error => return,
        CheckKind::Exact(_) | CheckKind::Prompt(_) => {
            let texts = player.adventure().map(|adventure| adventure.texts());
            failure.cause = Some(Cause::of_text(&failure.expected, &actual, texts));
        }
        CheckKind::Changes(_) => {
            let Some((after, subject)) = player.driver.state().zip(player.subject()) else {
                return;
            };
            let before = before.cloned().unwrap_or_else(|| State::at_start(subject.database()));
            failure.cause = Some(Cause::of_changes(&actual));
            actual = Changes::between(&before, &after).to_string();
        }
        _ => {}
    }
    failure.refresh = check.refresh(&actual, of_same_step);
}

fn write(path: &Path, bytes: &[u8], result: &mut TestResult) -> Result<(), Failure> {
    disk::write(path, bytes, Content::Other).map_err(Failure::error)?;
    result.written.push(path.to_owned());
    Ok(())
}

fn unreadable(path: &Path, error: String) -> Failure {
    match path.exists() {
        true => Failure::error(error),
        false => Failure::new(format!("{} is missing; --update writes it", path.display())),
    }
}

/// In the form of the transcripts that play keeps.
fn transcribe(transcript: &mut String, cause: Option<&Action>, output: &Output) {
    if let Some(Action::Line(line)) = cause {
        transcript.extend(["\n> ", line.trim(), "\n"]);
    }
    let prompt = output.prompt();
    let question: Vec<_> = prompt.lines().filter(|it| it.contains(char::is_alphanumeric)).collect();
    for text in [&output.text(), question.join("\n").trim_end_matches(['>', ' '])] {
        if !text.trim().is_empty() {
            transcript.extend([text.trim_end(), "\n"]);
        }
    }
}

/// Without what editors add and take away: carriage returns, and space at the ends.
fn tidy(text: &str) -> String {
    ExactText::of(text).as_str().trim_start_matches('\n').to_owned()
}
