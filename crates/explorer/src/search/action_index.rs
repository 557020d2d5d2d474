//! The model's actions, sorted for a rollout to choose among.

use pawprint_database::{ByteSet, Condact, Database, NO_WORD, Op, Word, WordKind, flag};

use super::room_graph::Way;
use super::say;
use crate::model::{Action, FIRST_VERB, Role, Slot, entry_at};
use crate::rules::{Command, Sentence};

pub(super) struct ActionIndex<'a> {
    pub all: &'a [Action],
    /// Indexes into `all`, without connections and an entry's copies for each object.
    pub every: Vec<u32>,
    /// For each room, the typed actions that name it, and so are particular to it.
    pub local: Vec<Vec<u32>>,
    /// The typed actions that name no room.
    pub general: Vec<u32>,
    /// The actions that have effects.
    pub deeds: Vec<u32>,
    /// The actions that write each flag, and those that move each object.
    pub flag_writers: Vec<Vec<u32>>,
    pub object_movers: Vec<Vec<u32>>,
    /// For each flag, the typed actions that write it and then let later entries run.
    pub passing_setters: Vec<Vec<u32>>,
    /// The sentences that pick up, put down, wear, take off, put in and take out any object.
    pub handling: Vec<(Condact, Sentence)>,
    /// What has the room described again, and so runs process 1.
    pub look: Option<Command>,
    /// The typed actions whose entries ask how much the player carries.
    pub weighing: Vec<u32>,
    pub verbs: Vec<u8>,
    pub nouns: Vec<u8>,
}

impl<'a> ActionIndex<'a> {
    pub fn new(database: &Database, all: &'a [Action]) -> Self {
        let words = |wanted: &dyn Fn(&Word) -> bool| {
            let mut numbers: Vec<u8> =
                database.vocabulary.iter().filter(|word| wanted(word)).map(|w| w.number).collect();
            numbers.sort_unstable();
            numbers.dedup();
            numbers
        };
        let is_look = |it: &&Action| {
            let is_bare = it.needs.is_empty() && it.effects.is_empty() && it.speech.is_none();
            is_bare && it.end == Some(Op::Desc) && !it.automatic && it.sentence.verb != NO_WORD
        };
        let weighs = |action: &Action| {
            let entries = action.entries.iter().map(|&id| entry_at(database, id));
            let is_about_load = |it: &Condact| {
                it.op == Op::Weight || it.condition_on(flag::CARRIED_COUNT).is_some()
            };
            let is_particular =
                action.rooms() != ByteSet::ALL && !action.automatic && action.object.is_none();
            is_particular && entries.flat_map(|it| &it.condacts).any(is_about_load)
        };
        let mut index = Self {
            all,
            every: Vec::new(),
            local: vec![Vec::new(); 256],
            general: Vec::new(),
            deeds: Vec::new(),
            flag_writers: vec![Vec::new(); 256],
            object_movers: vec![Vec::new(); 256],
            passing_setters: vec![Vec::new(); 256],
            handling: Vec::new(),
            look: all.iter().find(is_look).map(|it| say(it.sentence, None)),
            weighing: (0..).zip(all).filter(|it| weighs(it.1)).map(|it| it.0).collect(),
            verbs: words(&|word| word.acts_as_verb()),
            nouns: words(&|word| word.kind == WordKind::Noun),
        };
        (0..).zip(all).filter(|it| it.1.entry().is_some()).for_each(|(n, it)| index.add(n, it));
        index
    }

    fn add(&mut self, index: u32, action: &Action) {
        if action.object.is_some() && action.role != Role::Deed {
            return;
        }
        for write in action.writes.iter().filter(|it| it.from.is_none() || action.object.is_none())
        {
            let all = match write.slot {
                Slot::Flag(number) => &mut self.flag_writers[usize::from(number)],
                Slot::Object(number) => &mut self.object_movers[usize::from(number)],
                Slot::Prompt => continue,
            };
            // DROPALL and the like move every object, and are no way to get any one.
            if all.last() != Some(&index) && action.writes.len() < self.nouns.len().max(16) {
                all.push(index);
            }
            if let (Slot::Flag(number), None, false) = (write.slot, action.end, action.automatic) {
                self.passing_setters[usize::from(number)].push(index);
            }
        }
        if action.object.is_some() {
            return;
        }
        self.every.push(index);
        if !action.effects.is_empty() {
            self.deeds.push(index);
        }
        if action.automatic {
            return;
        }
        match action.needs.iter().find(|need| need.op == Op::At) {
            Some(at) => self.local[usize::from(at.args[0])].push(index),
            None => self.general.push(index),
        }
        let is_auto = |it: &&Condact| {
            matches!(it.op, Op::AutoG | Op::AutoD | Op::AutoW | Op::AutoR | Op::AutoP | Op::AutoT)
        };
        let Sentence { verb, noun, .. } = action.sentence;
        if verb != NO_WORD && noun == NO_WORD && action.speech.is_none() {
            self.handling
                .extend(action.effects.iter().find(is_auto).map(|&it| (it, action.sentence)));
        }
    }

    /// The connections, and the entries that do nothing but move the player.
    pub fn ways(&self) -> impl Iterator<Item = Way> {
        let moves = self.all.iter().filter(|it| it.role == Role::Move);
        moves.filter_map(|it| {
            let Sentence { verb, noun, .. } = it.sentence;
            let verb = [verb, if noun < FIRST_VERB { noun } else { NO_WORD }]
                .into_iter()
                .find(|&it| it != NO_WORD)?;
            let (from, to) = (it.rooms().single()?, it.destination()?);
            Some(Way { from, to, command: say(Sentence { verb, ..it.sentence }, it.speech) })
        })
    }
}
