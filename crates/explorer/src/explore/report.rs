//! What an exploration has shown, for people and for programs.

use std::collections::BTreeMap;
use std::fmt;

use pawprint_database::Op;
use pawprint_inspect::{Item, Place, Subject, Xref};
use serde::Serialize;

use super::replay::{Evidence, Observation, Proof, entries, ids};
use super::suite::Plan;
use crate::model::{EndingKind, EntryId, entry_at, with_comment};

const FORMAT_VERSION: u32 = 1;

/// All that the real interpreter showed. It displays as the report, and serializes as its JSON.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Exploration {
    version: u32,
    /// By the search, on the native rules.
    pub turns_played: u64,
    pub rooms_reached: Vec<u8>,
    /// Every location, even those that are not rooms.
    pub rooms_total: usize,
    /// The containers and picture subroutines among them, unless the player has been there.
    pub not_rooms: Vec<u8>,
    /// The total without those.
    pub rooms_to_reach: usize,
    /// Those whose conditions all held.
    pub entries_run: usize,
    pub entries_total: usize,
    pub best_score: u8,
    /// To the goal or the win, or else to the best result.
    pub walkthrough: Vec<String>,
    pub goal: Option<Finding>,
    pub endings: Vec<Finding>,
    pub faults: Vec<Finding>,
    pub rooms: Vec<Finding>,
    pub objects: Vec<Finding>,
    pub entries: Vec<Finding>,
    pub messages: Vec<Finding>,
    /// The time ran out before every find was replayed.
    pub is_cut_short: bool,
    #[serde(skip)]
    pub(super) plan: Plan,
}

/// One thing, reached or not.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Finding {
    /// Such as `location 4` or `process 0 entry 12`.
    pub what: String,
    pub text: String,
    /// From the start of the game. Absent if it was not reached.
    pub commands: Option<Vec<String>>,
    /// What stood in the way, if it was not reached.
    pub unmet: Option<String>,
    /// Only an ending has one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub outcome: Option<EndingKind>,
}

pub(super) struct Reporter<'a> {
    pub subject: &'a Subject,
    pub evidence: &'a Evidence,
    /// For each entry, the furthest condition at which the search saw it fail.
    pub nearest_misses: &'a BTreeMap<EntryId, usize>,
    /// For each ending, how many commands it takes that do more than let time pass.
    pub deeds: &'a BTreeMap<Observation, usize>,
}

impl Reporter<'_> {
    pub fn report(&self, goal: Option<String>, turns_played: u64) -> Exploration {
        let (subject, database) = (self.subject, self.subject.database());
        let xref = Xref::new(database);
        let item = |item: Item, observation, text| {
            self.finding(observation, item.to_string(), text, || self.obstacle(&xref, item))
        };
        let room = |id| item(Item::Location(id), Observation::Room(id), subject.location_name(id));
        let object = |id| item(Item::Object(id), Observation::Object(id), subject.object_name(id));
        let message =
            |(id, text)| item(Item::Message(id), Observation::Message(id), subject.line(text));
        let rules: Vec<_> = entries(database)
            .map(|(id, entry)| {
                let heading = subject.entry_heading(entry);
                self.finding(Observation::Entry(id), name(Some(id)), heading, || self.unmet(id))
            })
            .collect();

        let (mut endings, mut faults, mut best_score) = (Vec::new(), Vec::new(), 0);
        for (&observation, proof) in &self.evidence.0 {
            let found = |what, text| self.finding(observation, what, text, String::new);
            let fault = || proof.fault.clone().unwrap_or_default();
            match observation {
                Observation::Score(score) => best_score = score,
                Observation::Ending(id) => endings.push(Finding {
                    outcome: Some(proof.outcome),
                    ..found(name(id), self.ending(id, proof))
                }),
                Observation::Error(_) => faults.push(found("error".into(), fault())),
                Observation::Hang(_) => faults.push(found("hang".into(), fault())),
                Observation::NoWayOut(id) => {
                    let text = format!("location {id} {}", subject.location_name(id));
                    faults.push(found("no way out found".into(), text));
                }
                _ => {}
            }
        }
        let unmet_goal = || "no commands were found that make it so".into();
        let not_rooms: Vec<_> = ids(database.locations.len())
            .filter(|&id| !self.has(Observation::Room(id)) && !subject.is_room(id))
            .collect();
        Exploration {
            version: FORMAT_VERSION,
            turns_played,
            rooms_reached: ids(database.locations.len())
                .filter(|&id| self.has(Observation::Room(id)))
                .collect(),
            rooms_total: database.locations.len(),
            rooms_to_reach: database.locations.len() - not_rooms.len(),
            not_rooms,
            entries_run: reached(&rules),
            entries_total: rules.len(),
            best_score,
            walkthrough: self.best(best_score).map(|it| it.lines.to_vec()).unwrap_or_default(),
            goal: goal.map(|text| self.finding(Observation::Goal, "goal".into(), text, unmet_goal)),
            endings,
            faults,
            rooms: ids(database.locations.len()).map(room).collect(),
            objects: ids(database.objects.len()).map(object).collect(),
            entries: rules,
            messages: (0..=u8::MAX).zip(&database.messages).map(message).collect(),
            is_cut_short: false,
            plan: Plan::default(),
        }
    }

    fn has(&self, observation: Observation) -> bool {
        self.evidence.0.contains_key(&observation)
    }

    fn finding(
        &self,
        observation: Observation,
        what: String,
        text: String,
        unmet: impl FnOnce() -> String,
    ) -> Finding {
        let commands = self.evidence.0.get(&observation).map(|proof| proof.lines.to_vec());
        Finding { what, text, unmet: commands.is_none().then(unmet), commands, outcome: None }
    }

    /// The entry's first message, or else its room, which usually says how the game went.
    fn ending(&self, id: Option<EntryId>, proof: &Proof) -> String {
        let database = self.subject.database();
        let entry = entries(database).find(|&(it, _)| Some(it) == id);
        let argument = |ops: &[Op]| {
            entry?.1.condacts.iter().find(|condact| ops.contains(&condact.op)).map(|it| it.args[0])
        };
        let message = argument(&[Op::Message, Op::Mes])
            .and_then(|id| database.messages.get(usize::from(id)))
            .map(|text| self.subject.line(text));
        let text = (message
            .or_else(|| (proof.outcome == EndingKind::Quit).then(|| "giving up".into())))
        .or_else(|| argument(&[Op::At]).map(|id| self.subject.location_name(id)));
        format!("(score {}) {}", proof.score, text.unwrap_or_default()).trim_end().into()
    }

    /// The goal or the win; or else the hardest ending with the best score, that score, or the furthest room.
    fn best(&self, best_score: u8) -> Option<&Proof> {
        let proofs = &self.evidence.0;
        let sound = proofs.iter().filter(|(_, it)| it.fault.is_none() && !it.lines.is_empty());
        let rooms =
            sound.clone().filter(|(observation, _)| matches!(observation, Observation::Room(_)));
        let furthest = rooms.map(|(_, proof)| proof).max_by_key(|proof| proof.lines.len());
        let scored =
            sound.clone().find(|&(&observation, _)| observation == Observation::Score(best_score));
        let endings = sound.filter(|(observation, proof)| {
            matches!(observation, Observation::Ending(_))
                && proof.score == best_score
                && proof.outcome != EndingKind::Quit
        });
        let hardest =
            endings.max_by_key(|&(observation, _)| self.deeds.get(observation)).map(|it| it.1);
        // With no score to go by, an early death is not the best that a game has.
        let is_late = |ending: &&Proof| {
            scored.is_some() || furthest.is_none_or(|it| 2 * ending.lines.len() >= it.lines.len())
        };
        (proofs.get(&Observation::Goal).or(hardest.filter(is_late)))
            .or(scored.map(|it| it.1))
            .or(furthest)
    }

    fn unmet(&self, id: EntryId) -> String {
        let entry = entry_at(self.subject.database(), id);
        match self.nearest_misses.get(&id).and_then(|&index| entry.condacts.get(index)) {
            Some(condact) => format!("needs {}", with_comment(self.subject, condact)),
            None => "was not entered in any replay".into(),
        }
    }

    /// Names one of the ways to an item, and why it was not taken.
    fn obstacle(&self, xref: &Xref, item: Item) -> String {
        let uses = xref.uses(item).iter();
        let ways = uses.filter(|it| it.access.writes() || matches!(item, Item::Message(_)));
        let mut reasons: Vec<(u8, String)> = Vec::new();
        let missed_room = |id: u8| format!("needs location {id}");
        for way in ways {
            match way.place {
                Place::Condact(site) => {
                    let id = (site.process, site.entry as u16);
                    let (rank, why) = match self.has(Observation::Entry(id)) {
                        true => (3, "ran without showing it".into()),
                        false => (
                            2 - 2 * u8::from(self.nearest_misses.contains_key(&id)),
                            self.unmet(id),
                        ),
                    };
                    reasons.push((rank, format!("{} {why}", name(Some(id)))));
                }
                Place::Exit { location, .. } if self.has(Observation::Room(location)) => {
                    reasons.push((1, format!("the exit from location {location} was not taken")));
                }
                Place::Exit { location, .. } => reasons.push((1, missed_room(location))),
                _ => {}
            }
        }
        let database = self.subject.database();
        if let Item::Object(id) = item {
            let start = database.objects[usize::from(id)].start;
            if usize::from(start) < database.locations.len() && !self.has(Observation::Room(start))
            {
                reasons.push((0, missed_room(start)));
            }
        }
        let best = reasons.into_iter().min_by_key(|&(rank, _)| rank);
        best.map_or_else(|| "no exit or entry names a way to it".into(), |(_, reason)| reason)
    }
}

pub(super) fn name(id: Option<EntryId>) -> String {
    id.map_or("outside the tables".into(), |(process, entry)| {
        format!("process {process} entry {entry}")
    })
}

fn reached(findings: &[Finding]) -> usize {
    findings.iter().filter(|finding| finding.commands.is_some()).count()
}

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const LONGEST_TEXT: usize = 120;
        let text: String = self.text.chars().take(LONGEST_TEXT).collect();
        let outcome = self.outcome.map(|it| format!(", {it}")).unwrap_or_default();
        let cut = if text.len() < self.text.len() { "..." } else { "" };
        writeln!(
            f,
            "  {}",
            format!("{}{outcome}: {text}{cut}", self.what).trim_end_matches([':', ' '])
        )?;
        match self.commands.as_deref() {
            Some([]) => writeln!(f, "    at the start"),
            Some(commands) => writeln!(f, "    > {}", commands.join(" / ")),
            None => writeln!(f, "    {}", self.unmet.as_deref().unwrap_or_default()),
        }
    }
}

/// The summary comes last, where a terminal leaves it in view.
impl fmt::Display for Exploration {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let rooms = (0..=u8::MAX).zip(&self.rooms).filter(|(id, _)| !self.not_rooms.contains(id));
        let rooms: Vec<_> = rooms.map(|(_, room)| room.clone()).collect();
        let kinds = [
            ("Messages", &self.messages),
            ("Entries", &self.entries),
            ("Objects", &self.objects),
            ("Rooms", &rooms),
        ];
        let mut section = |title: &str, findings: &[Finding], is_reached: bool| {
            let mut listed = findings.iter().filter(|it| it.commands.is_some() == is_reached);
            let Some(first) = listed.next() else { return Ok(()) };
            write!(f, "{title}\n{first}")?;
            listed.try_for_each(|finding| write!(f, "{finding}"))?;
            writeln!(f)
        };
        if self.goal.is_none() {
            for (kind, findings) in kinds {
                section(&format!("{kind} not reached"), findings, false)?;
            }
            section("Rooms reached", &self.rooms, true)?;
            section("Endings", &self.endings, true)?;
        }
        section("Faults", &self.faults, true)?;
        section("Goal reached", self.goal.as_slice(), true)?;
        section("Goal not reached", self.goal.as_slice(), false)?;
        for (kind, findings) in kinds.into_iter().rev() {
            writeln!(f, "{kind:<13}{} of {}", reached(findings), findings.len())?;
        }
        writeln!(f, "Best score   {}", self.best_score)?;
        writeln!(f, "Endings      {}", self.endings.len())?;
        writeln!(f, "Faults       {}", self.faults.len())?;
        writeln!(f, "Turns played {}", self.turns_played)
    }
}
