//! Tells of a plan a grade at a time. Until the last, it names only what the player has been shown.

use pawprint_database::{CARRIED, WORN, WordKind};
use pawprint_driver::Driver;
use pawprint_explorer::StepKind;
use pawprint_inspect::Subject;

use super::plan::Step;
use crate::map::Visited;

/// More would be a list of the player's belongings, and no hint.
const MOST_THINGS: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Grade {
    Where,
    What,
    Command,
}

impl Grade {
    pub fn parse(number: &str) -> Option<Self> {
        let grades = [Self::Where, Self::What, Self::Command];
        grades.get(number.parse::<usize>().ok()?.checked_sub(1)?).copied()
    }
}

/// Remembers the last hint, so that the next about the same step says more.
#[derive(Default)]
pub(crate) struct Grader(Option<Given>);

struct Given {
    room: u8,
    line: String,
    was_there: bool,
    grade: Grade,
}

impl Grader {
    /// Of the grade that is `wanted`, or else the next. There must be a step.
    pub fn hint(
        &mut self,
        wanted: Option<Grade>,
        steps: &[Step],
        game: &Driver,
        subject: &Subject,
        visited: &Visited,
    ) -> Vec<String> {
        // Walking through known rooms needs no thought, so the hint is about what comes after.
        let is_walk =
            |pair: &&[Step]| pair[0].kind == StepKind::Move && visited.contains(pair[1].room);
        let aim = &steps[steps.windows(2).take_while(is_walk).count()];
        let is_there = aim.room == steps[0].room;
        let last = self.0.take().filter(|last| last.room == aim.room && last.line == aim.line);
        let grade = wanted.unwrap_or(match last {
            None => Grade::Where,
            Some(Given { grade: Grade::Where, .. }) => Grade::What,
            // To ask the way is not to ask what to do at the end of it.
            Some(Given { grade: Grade::Command, was_there: false, .. }) if is_there => Grade::What,
            Some(_) => Grade::Command,
        });
        self.0 = Some(Given { room: aim.room, line: aim.line.clone(), was_there: is_there, grade });
        match grade {
            Grade::Where if is_there => vec!["Hint 1 of 3: the next step is here.".to_owned()],
            Grade::Where => vec![match visited.name_of(aim.room, subject) {
                Some(name) => format!("Hint 1 of 3: go back to \"{name}\"."),
                None => "Hint 1 of 3: go back to a place that you have not seen properly.".into(),
            }],
            Grade::What => vec![format!("Hint 2 of 3: {}.", what(aim, game, subject, visited))],
            Grade::Command => {
                let unfair = "That is not fair play, but no other way to win was found.";
                let unfair = steps[0].is_unfair.then(|| unfair.to_owned());
                [format!("Try: {}", steps[0].line)].into_iter().chain(unfair).collect()
            }
        }
    }
}

fn what(step: &Step, game: &Driver, subject: &Subject, visited: &Visited) -> String {
    let is_held = |&object: &u8| matches!(game.object(object), Some(CARRIED | WORN));
    // What the player starts with is known to the map before the game has said a word of it.
    let is_shown = |object: &u8, name: &str| {
        visited.has_seen(*object)
            && (!is_held(object) || words(name).any(|it| visited.words.contains(&it)))
    };
    let named = step.objects.iter().map(|object| (object, subject.object_name(*object)));
    let shown = named.filter(|(object, name)| !name.is_empty() && is_shown(object, name));
    let mut things: Vec<String> = shown.map(|(_, name)| name).collect();

    // Doors and people are seldom objects, but the command has a noun for them.
    let noun = |typed: &str| {
        let word = game.word(typed).filter(|it| it.kind == WordKind::Noun && !it.acts_as_verb());
        word.map(|word| word.number)
    };
    let nouns: Vec<_> = words(&step.line).filter_map(|it| Some((noun(&it)?, it))).collect();
    for (number, typed) in &nouns {
        let is_meant = |word: &str| noun(word) == Some(*number);
        if !things.iter().any(|thing| words(thing).any(|word| is_meant(&word))) {
            let printed = visited.words.iter().filter(|word| is_meant(word));
            things.extend(printed.max_by_key(|word| word == typed).map(str::to_owned));
        }
    }
    things.dedup();
    things.truncate(MOST_THINGS);

    match step.kind {
        StepKind::Wait | StepKind::TimeOut => "think about what time alone may bring",
        StepKind::Answer => "think about the game's question",
        _ if !things.is_empty() => return format!("think about this: {}", things.join("; ")),
        StepKind::Move => "think about the ways out",
        _ if step.objects.iter().any(is_held) => "think about what you are carrying",
        _ if !nouns.is_empty() => "think about what you may not have noticed yet",
        _ => "think of something to do that needs no object",
    }
    .to_owned()
}

fn words(text: &str) -> impl Iterator<Item = String> {
    text.split(|it: char| !it.is_alphanumeric()).filter(|it| !it.is_empty()).map(str::to_lowercase)
}
