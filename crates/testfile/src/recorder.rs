//! Writes a play-through down as a test file.

use std::fmt::Write;

use pawprint_database::{Charmap, State};
use pawprint_driver::{Driver, Turn, Wait};
use pawprint_media::Model;

use super::{Changes, ExactText};

/// The settings at the top of a recorded file.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Heading {
    /// Relative to the test file.
    pub game: String,
    pub charmap: Option<Charmap>,
    pub seed: Option<u64>,
    pub entry: Option<String>,
    pub part: Option<usize>,
    pub model: Option<Model>,
    pub usr0: bool,
    pub encoding: Option<String>,
    pub defines: Vec<String>,
}

/// Turns a play-through into a test that any change to its text or state will fail.
///
/// Call [`begin`](Self::begin), and then tell it each input, followed by
/// [`observe`](Self::observe) with each turn that comes of that input.
#[derive(Clone, Debug)]
pub struct Recorder {
    heading: Heading,
    /// Every finished step, taken back or not, after the one that it follows.
    steps: Vec<Finished>,
    present: RecorderMark,
}

#[derive(Clone, Debug)]
struct Finished {
    previous: Option<usize>,
    text: String,
    /// The length of this and all the steps that lead to it.
    end: usize,
}

/// A moment of a recording, to go back or forward to.
#[derive(Clone, Debug, Default)]
pub struct RecorderMark {
    last_finished: Option<usize>,
    tests: usize,
    /// The lines that open the step in hand.
    input: String,
    before: Option<State>,
    after: Option<State>,
    turn: Option<Turn>,
}

impl Recorder {
    pub fn new(heading: Heading) -> Self {
        Self { heading, steps: Vec::new(), present: RecorderMark::default() }
    }

    /// Starts a test, of the heading's game or of another.
    pub fn begin(&mut self, game: Option<&str>) {
        let name = match self.present.tests + 1 {
            1 => "playthrough".to_owned(),
            number => format!("playthrough {number}"),
        };
        let game = game.map(|game| format!("\n** game: {}", quoted(game))).unwrap_or_default();
        self.begin_named(&(name + &game));
    }

    /// Starts a test of the heading's game.
    pub fn begin_named(&mut self, name: &str) {
        self.present.tests += 1;
        self.finish_step(self.present.ends_turn());
        self.present.input = format!("* {name}");
        self.present.before = None;
    }

    pub fn line(&mut self, line: &str) {
        self.step(line_step(line));
    }

    /// One typed line and its checks, as a recording has them, after any `seed` that it was given.
    pub fn step_text(
        seed: Option<u64>,
        line: &str,
        turn: &Turn,
        before: Option<State>,
        after: Option<State>,
    ) -> String {
        let seed = seed.map(|seed| seed_step(seed) + "\n").unwrap_or_default();
        let (input, turn) = (seed + line_step(line).trim_end(), Some(turn.clone()));
        RecorderMark { input, before, after, turn, ..RecorderMark::default() }.text(true)
    }

    pub fn key(&mut self, key: char) {
        self.step(match key {
            '\r' | '\n' => ">{char} return".into(),
            ' ' => ">{char} space".into(),
            _ if key.is_ascii_graphic() || key.is_alphanumeric() => format!(">{{char}} {key}"),
            _ => format!(">{{char}} {:#04x}", u32::from(key)),
        });
    }

    /// A time limit ran out. The end of a pause is no input: only observe what follows it.
    pub fn timer(&mut self) {
        self.step(">{timer}".into());
    }

    /// Fixes the game's luck from here on.
    pub fn seed(&mut self, seed: u64) {
        self.step(seed_step(seed));
    }

    /// The file is relative to the test file.
    pub fn tape(&mut self, file: &str) {
        self.step(format!(">{{tape}} {}", quoted(file)));
    }

    /// Adds to what the latest input led to.
    pub fn observe(&mut self, turn: &Turn, driver: &Driver) {
        let present = &mut self.present;
        match &mut present.turn {
            Some(earlier) => {
                earlier.output.append(turn.output.clone());
                earlier.wait = turn.wait;
            }
            None => present.turn = Some(turn.clone()),
        }
        present.after = driver.state();
        if present.before.is_none() {
            present.before = driver.database().map(|database| State::at_start(database));
        }
    }

    pub fn mark(&self) -> RecorderMark {
        self.present.clone()
    }

    /// Undoes or redoes. The mark must be one of this recorder's.
    pub fn go_to(&mut self, mark: RecorderMark) {
        self.present = mark;
    }

    /// The whole file.
    pub fn text(&self) -> String {
        self.text_since(None).1
    }

    /// How the file differs from what it was at a mark: how many bytes stay, and what follows them.
    pub fn text_since(&self, mark: Option<&RecorderMark>) -> (usize, String) {
        let (mut old, mut new) = (mark.and_then(|it| it.last_finished), self.present.last_finished);
        let mut added = vec![self.present.text(self.present.ends_turn())];
        while let Some(later) = old.max(new).filter(|_| old != new) {
            let step = &self.steps[later];
            if old > new {
                old = step.previous;
            } else {
                new = step.previous;
                added.push(step.text.clone());
            }
        }
        let added: String = added.into_iter().rev().collect();
        match mark {
            Some(_) => (self.settings().len() + self.end_of(new), added),
            None => (0, self.settings() + &added),
        }
    }

    fn end_of(&self, step: Option<usize>) -> usize {
        step.map_or(0, |step| self.steps[step].end)
    }

    fn settings(&self) -> String {
        let Heading { game, charmap, seed, entry, part, model, usr0, encoding, defines } =
            &self.heading;
        let settings = [
            ("game", Some(quoted(game))),
            ("entry", entry.clone()),
            ("part", part.map(|part| part.to_string())),
            ("model", model.map(|m| if m == Model::Spectrum48 { "48" } else { "128" }.into())),
            ("usr0", usr0.then(|| "yes".into())),
            ("encoding", encoding.clone()),
            ("define", (!defines.is_empty()).then(|| defines.join(" "))),
            ("charmap", charmap.as_ref().map(Charmap::to_string)),
            ("seed", seed.map(|seed| seed.to_string())),
        ];
        let mut text = String::new();
        for (key, value) in settings.into_iter().filter_map(|(key, value)| Some((key, value?))) {
            let _ = writeln!(text, "** {key}: {value}");
        }
        text
    }

    fn step(&mut self, input: String) {
        self.finish_step(true);
        self.present.input = input.trim_end().into();
    }

    fn finish_step(&mut self, with_checks: bool) {
        let (previous, text) = (self.present.last_finished, self.present.text(with_checks));
        self.steps.push(Finished { previous, end: self.end_of(previous) + text.len(), text });
        let present = &mut self.present;
        present.last_finished = Some(self.steps.len() - 1);
        if present.turn.take().is_some() {
            present.before = present.after.take();
        }
    }
}

fn line_step(line: &str) -> String {
    let line = line.replace(char::is_control, " ");
    let line = line.trim_start_matches('\u{FEFF}').trim();
    format!(">{} {line}", if line.starts_with('{') { "{line}" } else { "" })
}

fn seed_step(seed: u64) -> String {
    format!(">{{seed {seed}}}")
}

/// Spaces at either end of a file's name count only inside quotes.
fn quoted(file: &str) -> String {
    if file.trim() == file { file.into() } else { format!("\"{file}\"") }
}

impl RecorderMark {
    /// At the end of a test the runner goes on past keys and pauses, to text that nobody saw.
    fn ends_turn(&self) -> bool {
        !matches!(self.turn, Some(Turn { wait: Wait::Key { .. } | Wait::Pause(_), .. }))
    }

    fn text(&self, with_checks: bool) -> String {
        if self.input.is_empty() {
            return String::new();
        }
        let mut lines = vec![String::new(), self.input.clone()];
        if let Some(turn) = self.turn.as_ref().filter(|_| with_checks) {
            let output = ExactText::of(&turn.output.text());
            let exact = |line| format!("{{exact}} {line}").trim_end().to_owned();
            lines.extend(output.as_str().split('\n').map(exact));
            let prompt = ExactText::on_one_line(&turn.output.prompt());
            lines.push(format!("{{prompt}} {}", prompt.as_str()).trim_end().into());
            if let Some((before, after)) = self.before.as_ref().zip(self.after.as_ref()) {
                lines.push(format!("{{changes {}}}", Changes::between(before, after)));
            }
            if matches!(turn.wait, Wait::GameOver | Wait::Reset) {
                lines.push("{ended}".into());
            }
        }
        lines.join("\n") + "\n"
    }
}
