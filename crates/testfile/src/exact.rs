//! The checks that allow nothing but what they list.

use std::fmt;

use pawprint_database::{State, flag};
use pawprint_inspect::{Item, Subject};

use super::{Condition, ConditionError, Evaluation};

/// The whole of a step's output. Space at the end of a line or of the text does not count.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ExactText(String);

impl ExactText {
    /// Puts a game's output in the form that is compared.
    pub fn of(output: &str) -> Self {
        Self(output.lines().map(str::trim_end).collect::<Vec<_>>().join("\n"))
    }

    /// Puts a prompt in the form that is compared: its words, with one space between.
    pub fn on_one_line(output: &str) -> Self {
        Self(output.split_whitespace().collect::<Vec<_>>().join(" "))
    }

    pub fn as_str(&self) -> &str {
        self.0.trim_end()
    }

    pub fn matches(&self, output: &str) -> bool {
        self.as_str() == Self::of(output).as_str()
    }

    pub(super) fn push_line(&mut self, line: &Self) {
        self.0.extend(["\n", &line.0]);
    }
}

/// Conditions that hold after a step, which changed no flag or object that they leave out.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Changes(Vec<Condition>);

impl Changes {
    pub fn between(before: &State, after: &State) -> Self {
        Self(differences(before, after).map(|(_, condition)| condition).collect())
    }

    /// `before` is absent for the opening, or if no game was running: then a new game's state
    /// stands in. What is `actual` lists only the surprises.
    pub fn evaluate(
        &self,
        before: Option<&State>,
        after: Option<&State>,
        subject: Option<&Subject>,
    ) -> Result<Evaluation, ConditionError> {
        let Some((after, subject)) = after.zip(subject) else {
            return Ok(Evaluation { holds: false, actual: "no PAW game is running".into() });
        };
        let before = before.cloned().unwrap_or_else(|| State::at_start(subject.database()));
        let mut unlisted: Vec<_> = differences(&before, after).collect();
        let mut surprises = Vec::new();
        for condition in &self.0 {
            // What is exactly as listed needs no names looked up.
            if let Some(at) = unlisted.iter().position(|(_, change)| change == condition) {
                unlisted.remove(at);
                continue;
            }
            let item = condition.item(subject)?;
            unlisted.retain(|(changed, _)| Some(*changed) != item);
            let found = condition.evaluate_state(after, false, subject)?;
            if !found.holds {
                surprises.push(format!("{} (expected {condition})", found.actual));
            }
        }
        surprises.extend(unlisted.iter().map(|(_, change)| format!("{change} (not listed)")));
        Ok(Evaluation { holds: surprises.is_empty(), actual: surprises.join(", ") })
    }

    pub(super) fn is_literal(&self) -> bool {
        self.0.iter().all(Condition::is_literal)
    }

    pub(super) fn parse(text: &str) -> Result<Self, String> {
        if text.eq_ignore_ascii_case("none") {
            return Ok(Self(Vec::new()));
        }
        let condition = |text: &str| match text.trim().to_lowercase().as_str() {
            "" | "ended" => Err("list flags, objects and the location, or write none".to_owned()),
            _ => text.parse().map_err(|error: ConditionError| error.to_string()),
        };
        text.split(',').map(condition).collect::<Result<_, _>>().map(Self)
    }
}

/// The location first, then objects, then flags.
fn differences(before: &State, after: &State) -> impl Iterator<Item = (Item, Condition)> {
    let changed = |old: &[u8], new: &[u8]| -> Vec<(u8, u8)> {
        let pairs = (0..=u8::MAX).zip(old.iter().zip(new));
        pairs.filter(|(_, (old, new))| old != new).map(|(at, (_, &new))| (at, new)).collect()
    };
    let placed = &after.objects[..after.object_count().unwrap_or_default()];
    let objects = changed(&before.objects, placed).into_iter();
    let flags = changed(&before.flags, &after.flags).into_iter();
    let (moves, flags): (Vec<_>, Vec<_>) = flags.partition(|&(at, _)| at == flag::LOCATION);
    (moves.into_iter().map(|(at, to)| (Item::Flag(at), Condition::player_is_at(to))))
        .chain(objects.map(|(at, to)| (Item::Object(at), Condition::object_is_at(at, to))))
        .chain(flags.into_iter().map(|(at, to)| (Item::Flag(at), Condition::flag_is(at, to))))
}

impl fmt::Display for Changes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let conditions: Vec<_> = self.0.iter().map(Condition::to_string).collect();
        if conditions.is_empty() {
            f.write_str("none")
        } else {
            f.write_str(&conditions.join(", "))
        }
    }
}
