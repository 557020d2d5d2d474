//! `--json`: one object a turn, for programs that play. docs/bots.md describes the keys.

use std::collections::BTreeMap;

use pawprint_database::{State, flag};
use pawprint_driver::{Turn, Wait};
use serde::Serialize;

/// Keys may be added under the same number, but never changed.
const SCHEMA: u32 = 1;

/// Describes turns, each against the state that the one before it left.
#[derive(Default)]
pub struct Json {
    last: Option<State>,
}

#[derive(Serialize)]
struct Record<'a> {
    schema: u32,
    text: &'a str,
    prompt: &'a str,
    wait: &'static str,
    location: Option<u8>,
    score: Option<u8>,
    turns: Option<u16>,
    flags: BTreeMap<u8, u8>,
    objects: BTreeMap<u8, u8>,
    errors: Vec<String>,
    notes: &'a [String],
}

/// What is told of one input, whether or not the game saw it.
pub struct Report<'a> {
    pub text: &'a str,
    pub prompt: &'a str,
    pub wait: Wait,
    /// The game's run-time errors, or why the input was refused.
    pub errors: Vec<String>,
    /// What pawprint itself has to say.
    pub notes: &'a [String],
}

impl Json {
    /// One line, without its line end. `state` is the game's after the turn.
    pub fn turn(&mut self, turn: &Turn, state: Option<State>, notes: &[String]) -> String {
        let (text, prompt) = (&turn.output.text(), &turn.output.prompt());
        let errors = turn.errors.iter().map(ToString::to_string).collect();
        self.report(Report { text, prompt, wait: turn.wait, errors, notes }, state)
    }

    /// As [`Self::turn`], for what is not just a turn of the game.
    pub fn report(&mut self, report: Report, state: Option<State>) -> String {
        let Report { text, prompt, wait, mut errors, notes } = report;
        if matches!(wait, Wait::Hang { .. }) {
            errors.push(format!("the game {wait}"));
        }
        let flag = |number: u8| state.as_ref().map(|state| state.flags[usize::from(number)]);
        let changes = |values: fn(&State) -> &[u8]| {
            let [before, after] = [&self.last, &state].map(|s| s.as_ref().map_or(&[][..], values));
            let numbered = (0..=u8::MAX).zip(after.iter().copied());
            numbered.filter(|(n, value)| before.get(usize::from(*n)) != Some(value)).collect()
        };
        let turns = flag(flag::TURNS_LOW).zip(flag(flag::TURNS_HIGH));
        let record = Record {
            schema: SCHEMA,
            text,
            prompt,
            wait: name(wait),
            location: flag(flag::LOCATION),
            score: flag(flag::SCORE),
            turns: turns.map(|(low, high)| u16::from_le_bytes([low, high])),
            flags: changes(|state| &state.flags),
            objects: changes(|state| &state.objects[..state.object_count().unwrap_or(0)]),
            errors,
            notes,
        };
        self.last = state;
        serde_json::to_string(&record).expect("a record holds only text and numbers")
    }
}

fn name(wait: Wait) -> &'static str {
    match wait {
        Wait::Line { .. } => "line",
        Wait::Key { .. } => "key",
        Wait::YesNo => "yes_no",
        Wait::FileName => "file_name",
        Wait::Pause(_) => "pause",
        Wait::Tape => "tape",
        Wait::GameOver => "game_over",
        Wait::Reset => "reset",
        Wait::Hang { .. } => "hang",
        _ => "other",
    }
}

#[cfg(test)]
mod tests {
    use pawprint_database::{CARRIED, Database, Object};
    use serde_json::{Value, json};

    use super::*;

    fn describe(json: &mut Json, state: Option<&State>) -> Value {
        let report =
            Report { text: "a\n\"b\"", prompt: ">", wait: Wait::YesNo, errors: vec![], notes: &[] };
        let line = json.report(report, state.cloned());
        assert_eq!(line.lines().count(), 1);
        serde_json::from_str(&line).unwrap()
    }

    #[test]
    fn the_first_record_has_the_whole_state_and_later_ones_what_changed() {
        let database = Database { objects: vec![Object::default(); 2], ..Database::default() };
        let mut state = State::at_start(&database);
        let mut json = Json::default();
        assert_eq!(describe(&mut json, None)["location"], Value::Null);

        let first = describe(&mut json, Some(&state));
        assert_eq!(first["flags"].as_object().unwrap().len(), 256);
        assert_eq!(first["objects"], json!({"0": 0, "1": 0}));

        (state.flags[30], state.flags[32], state.flags[38]) = (5, 1, 7);
        state.objects[1] = CARRIED;
        let expected = json!({
            "schema": 1, "text": "a\n\"b\"", "prompt": ">", "wait": "yes_no",
            "location": 7, "score": 5, "turns": 256,
            "flags": {"30": 5, "32": 1, "38": 7}, "objects": {"1": 254},
            "errors": [], "notes": [],
        });
        assert_eq!(describe(&mut json, Some(&state)), expected);
        assert_eq!(describe(&mut json, Some(&state))["flags"], json!({}));
    }
}
