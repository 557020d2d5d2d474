//! What solving has come to, for people and for programs.

use std::sync::Arc;

use serde::Serialize;

use crate::rules::{Command, World};

const FORMAT_VERSION: u32 = 1;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Verdict {
    Won,
    Unknown,
    /// It is proved that there is no way.
    Impossible,
}

/// A walkthrough that the real interpreter has replayed. It serializes as the JSON of `solve`.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Solution {
    version: u32,
    pub outcome: Verdict,
    /// To the win or, failing that, as near to it as the search came.
    pub walkthrough: Vec<String>,
    /// What the game printed as it was won.
    pub ending: Option<String>,
    pub score: Option<u32>,
    /// The lines that cheat, or act on what is absent.
    pub unfair: Vec<String>,
    /// Unless won, the condition that is in the way.
    pub obstacle: Option<String>,
    /// By the search, on the native rules.
    pub turns_played: u64,
    /// One for each line of the walkthrough.
    #[serde(skip)]
    pub steps: Vec<Step>,
    /// By location.
    #[serde(skip)]
    pub(super) room_names: Arc<[String]>,
    /// Each command, after the world in which it is typed.
    #[serde(skip)]
    pub(super) trace: Arc<[(World, Command)]>,
}

/// One line of a walkthrough.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Step {
    pub line: String,
    /// Where it is typed.
    pub room: u8,
    pub kind: StepKind,
    /// The objects that it uses or moves.
    pub objects: Vec<u8>,
    /// The entries that ran in its turn and changed something, each as a process and an index.
    pub entries: Vec<(u8, u16)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum StepKind {
    Move,
    Deed,
    /// It only lets a turn pass.
    Wait,
    /// Nothing is typed, and the game's time limit runs out. Its line is the command for that in `play`.
    TimeOut,
    /// To a question of the interpreter's, such as the name for a SAVE.
    Answer,
}

impl Solution {
    pub(super) fn new(outcome: Verdict, steps: Vec<Step>) -> Self {
        Self {
            version: FORMAT_VERSION,
            outcome,
            walkthrough: steps.iter().map(|step| step.line.clone()).collect(),
            ending: None,
            score: None,
            unfair: Vec::new(),
            obstacle: None,
            turns_played: 0,
            steps,
            room_names: Arc::default(),
            trace: Arc::default(),
        }
    }

    /// The walkthrough, with the name of each room as a `#` comment over what is done there. Rooms that
    /// are only walked through get none.
    pub fn text(&self) -> String {
        let mut text = String::new();
        for (index, visit) in self.steps.chunk_by(|a, b| a.room == b.room).enumerate() {
            if index == 0 || visit.iter().any(|step| step.kind != StepKind::Move) {
                let room = visit[0].room;
                let name = self.room_names.get(usize::from(room)).filter(|it| !it.is_empty());
                let name =
                    name.map_or(format!("Location {room}"), |it| it.replace(char::is_control, " "));
                text += &format!("{}# {name}\n", if index == 0 { "" } else { "\n" });
            }
            text.extend(visit.iter().flat_map(|step| [&step.line, "\n"]));
        }
        text
    }
}
