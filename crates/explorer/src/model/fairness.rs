//! What a player would not type: an author's cheat word, or a command about something that is not there.

use std::collections::{BTreeMap, BTreeSet};

use pawprint_database::{ByteSet, HERE, NO_WORD, NOT_CREATED, Op, Variable, WordKind};
use pawprint_inspect::Subject;

use super::actions::{Action, Actions, Source};
use super::knowledge::{Clause, Literal, Slot, held};
use super::{EntryId, FIRST_VERB, is_bookkeeping};
use crate::rules::World;

const STORED_LETTERS: usize = 5;

pub(crate) struct Fairness {
    /// An entry is fair only with one of these objects present. A cheat has none.
    entries: BTreeMap<EntryId, ByteSet>,
    /// The same for the relaxation, by action.
    preconditions: Vec<Option<Clause>>,
}

impl Fairness {
    pub fn new(subject: &Subject, actions: &Actions) -> Self {
        let database = subject.database();
        let texts = (database.locations.iter().map(|it| &it.text))
            .chain(database.objects.iter().map(|it| &it.text))
            .chain(database.messages.iter().chain(&database.system_messages));
        let mut mentioned = BTreeSet::<String>::new();
        for text in texts.map(|it| subject.text(it).to_uppercase()) {
            let words = text.split(|it: char| !it.is_alphanumeric());
            mentioned.extend(words.map(|it| it.chars().take(STORED_LETTERS).collect()));
        }
        let is_secret = |verb: u8| {
            let mut words = database.synonyms(WordKind::Verb, verb).peekable();
            verb >= FIRST_VERB
                && words.peek().is_some()
                && words.all(|word| !mentioned.contains(&subject.charmap.word(word)))
        };
        let wanted = |action: &Action| {
            if action.automatic || action.writes.is_empty() || action.speech.is_some() {
                return None;
            }
            if action.needs.is_empty() && is_gift(action) && is_secret(action.sentence.verb) {
                return Some(ByteSet::EMPTY);
            }
            let noun = action.sentence.noun;
            let objects = database.objects.iter().zip(0..u8::MAX);
            let named = objects.filter(|it| noun != NO_WORD && it.0.noun == noun).map(|it| it.1);
            Some(named.collect()).filter(|&named| takes_for_granted(action, named))
        };
        let wanted: Vec<_> = actions.all.iter().map(wanted).collect();
        let mut entries = BTreeMap::<_, Option<ByteSet>>::new();
        for (action, &objects) in actions.all.iter().zip(&wanted) {
            if let Some(entry) = action.entry().filter(|_| !action.writes.is_empty()) {
                let all = entries.entry(entry).or_insert(objects);
                *all = all.zip(objects).map(|(all, more)| all | more);
            }
        }
        let present = |object| {
            let slot = Slot::Object(object);
            [Literal::In(slot, held()), Literal::Here(slot, Slot::Prompt)]
        };
        let clause = |objects: ByteSet| objects.iter().flat_map(present).collect();
        Self {
            entries: entries.into_iter().filter_map(|(entry, it)| Some((entry, it?))).collect(),
            preconditions: wanted.into_iter().map(|it| it.map(clause)).collect(),
        }
    }

    pub(super) fn precondition(&self, action: usize) -> Option<&Clause> {
        self.preconditions[action].as_ref()
    }

    /// The entries that can be used unfairly.
    pub fn entries(&self) -> impl Iterator<Item = EntryId> {
        self.entries.keys().copied()
    }

    /// Whether it is fair to run an entry in a turn that begins in this world.
    pub fn allows(&self, entry: EntryId, before: &World) -> bool {
        self.entries.get(&entry).is_none_or(|it| it.iter().any(|it| before.is_present(it)))
    }
}

/// Whether it moves the player, hands over an object or ends the game.
fn is_gift(action: &Action) -> bool {
    action.has(Op::End)
        || action.writes.iter().any(|it| match it.slot {
            Slot::Object(_) => it.from.is_none() && it.source != Source::Number(NOT_CREATED),
            slot => slot.is_location() && matches!(it.source, Source::Number(_)),
        })
}

/// Whether it acts on one of the objects without asking if it is there. In a particular room the word
/// may mean a piece of scenery, so there only using the object up counts.
fn takes_for_granted(action: &Action, named: ByteSet) -> bool {
    let variables = action.needs.iter().filter_map(|it| Some(it.condition()?.variable));
    let asks = variables.clone().any(|it| match it {
        Variable::Nearness(_) | Variable::Position(_) | Variable::Same(..) => true,
        // A flag may stand for an object's place, or for what the player has been told.
        Variable::Flag(number) => {
            let is_set = |it: &pawprint_database::Condact| {
                it.condition_on(number).is_some_and(|values| !values.contains(0))
            };
            !Slot::Flag(number).is_location()
                && !is_bookkeeping(number)
                && action.needs.iter().any(is_set)
        }
    });
    let mut moved = (action.writes.iter())
        .filter(|it| matches!(it.slot, Slot::Object(object) if named.contains(object)));
    let makes = action.effects.iter().any(|it| match it.op {
        Op::Create | Op::Swap => true,
        Op::Place => it.args[1] > NOT_CREATED || it.args[1] == HERE,
        _ => false,
    });
    let is_anywhere = action.rooms() == ByteSet::ALL;
    let is_used_up = moved.clone().any(|it| it.source == Source::Number(NOT_CREATED));
    let is_made = makes && moved.any(|it| it.source != Source::Number(NOT_CREATED));
    !named.is_empty() && action.object.is_none() && !asks && !is_made && (is_anywhere || is_used_up)
}
