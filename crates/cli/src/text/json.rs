//! `--json`: one object a turn, for programs that play. docs/scripting.md describes the keys.

use std::collections::BTreeMap;

use pawprint_database::{State, flag};
use pawprint_driver::{Passage, Story, Wait};
use pawprint_session::{Reply, Session};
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
    story: String,
    status: String,
    room: Option<String>,
    pictures: Vec<PictureRecord<'a>>,
    understood: Option<bool>,
    won: bool,
    actions: Option<&'a [String]>,
}

#[derive(Serialize)]
struct PictureRecord<'a> {
    location: u8,
    words: &'a str,
}

impl Json {
    /// One line, without its line end. `refusal` is why the input was not played, if it was not.
    pub fn line(&mut self, reply: &Reply, refusal: Option<String>, session: &Session) -> String {
        let (turn, state, wait) = (reply.turn.as_ref(), session.driver().state(), *session.wait());
        let text = &turn.map(|turn| turn.output.text()).unwrap_or_default();
        let prompt = &turn.map(|turn| turn.output.prompt()).unwrap_or_default();
        let failures = turn.into_iter().flat_map(|turn| &turn.errors).map(ToString::to_string);
        let mut errors: Vec<String> = failures.chain(refusal).collect();
        let listing = reply.listing.as_ref().map(ToString::to_string);
        let notes: &Vec<String> = &reply.notes.iter().cloned().chain(listing).collect();
        let passages = reply.story.iter().flat_map(|story| &story.passages);
        let pictures = passages.filter_map(|passage| match passage {
            Passage::Picture { picture, words, .. } => {
                Some(PictureRecord { location: picture.location, words })
            }
            _ => None,
        });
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
            story: reply.story.as_ref().map(Story::text).unwrap_or_default(),
            status: session.status().join("  "),
            room: session.room(),
            pictures: pictures.collect(),
            understood: reply.understood,
            won: session.has_won(),
            actions: reply.actions.as_deref(),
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
    use pawprint_session::Options;
    use serde_json::{Value, json};

    use super::*;

    #[test]
    fn the_first_record_has_the_whole_state_and_later_ones_what_changed() {
        let game = pawprint::demo::load().unwrap();
        let (mut session, opening) = Session::start(game, Options::default()).unwrap();
        let mut json = Json::default();
        let mut describe = |reply: &Reply, session: &Session| -> Value {
            let line = json.line(reply, None, session);
            assert_eq!(line.lines().count(), 1);
            serde_json::from_str(&line).unwrap()
        };
        assert_eq!(describe(&opening, &session)["flags"].as_object().unwrap().len(), 256);

        let moved = describe(&session.line("east").unwrap(), &session);
        assert_eq!((&moved["flags"]["38"], &moved["objects"]), (&moved["location"], &json!({})));
        assert_eq!((&moved["turns"], &moved["room"]), (&json!(1), &json!("Village Green")));
        assert_eq!(moved["status"], "Village Green  Score 0  Turns 1");
        assert_eq!(moved["pictures"], json!([{"location": moved["location"], "words": ""}]));
        assert_eq!((&moved["story"], &moved["understood"]), (&moved["text"], &json!(true)));
        assert_eq!(describe(&Reply::default(), &session)["flags"], json!({}));
    }
}
