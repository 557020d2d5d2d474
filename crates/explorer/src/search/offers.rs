//! What is worth typing, and when: each entry read as a sentence with the conditions that it needs.

use pawprint_database::{
    ANY_WORD, Access, Condact, Database, NO_WORD, Op, Operand, WordKind, flag,
};

use super::conditions::required_value;
use super::facts::is_bookkeeping;
use super::phrasing::word_for;
use crate::rules::Sentence;

/// Sub-processes are read once for each caller, so a tangle of them needs an end.
const MOST_OFFERS: usize = 20_000;
const MOST_VISITS: usize = 400_000;

#[derive(Clone)]
pub(super) struct Offer {
    /// Its process, and its index there.
    pub entry: (u8, u16),
    /// A missing verb or noun is one that the entry leaves open.
    pub sentence: Sentence,
    pub speech: Option<Sentence>,
    /// Those of the entry and of the entries that call it.
    pub needs: Vec<Condact>,
    /// The entry's actions that change a flag, an object or the room.
    pub effects: Vec<Condact>,
    /// The entry runs by itself, in process 1 or 2, whatever is typed.
    pub automatic: bool,
}

pub(super) struct Offers {
    pub all: Vec<Offer>,
    /// Each index into `all`.
    pub every: Vec<u32>,
    /// For each room, the typed offers that name it, and so are particular to it.
    pub local: Vec<Vec<u32>>,
    /// The typed offers that name no room.
    pub general: Vec<u32>,
    /// The offers that have effects.
    pub deeds: Vec<u32>,
    /// The offers that write each flag, and those that move each object.
    pub flag_writers: Vec<Vec<u32>>,
    pub object_movers: Vec<Vec<u32>>,
    /// For each flag, the typed offers that write it and then let later entries run.
    pub passing_setters: Vec<Vec<u32>>,
    /// The sentences that pick up, put down, wear, take off, put in and take out any object.
    pub handling: Vec<(Condact, Sentence)>,
    pub verbs: Vec<u8>,
    pub nouns: Vec<u8>,
    visits: usize,
}

impl Offers {
    pub fn new(database: &Database) -> Self {
        let words = |wanted: &dyn Fn(&pawprint_database::Word) -> bool| {
            let mut numbers: Vec<u8> =
                database.vocabulary.iter().filter(|word| wanted(word)).map(|w| w.number).collect();
            numbers.sort_unstable();
            numbers.dedup();
            numbers
        };
        let mut offers = Self {
            all: Vec::new(),
            every: Vec::new(),
            local: vec![Vec::new(); 256],
            general: Vec::new(),
            deeds: Vec::new(),
            flag_writers: vec![Vec::new(); 256],
            object_movers: vec![Vec::new(); 256],
            passing_setters: vec![Vec::new(); 256],
            handling: Vec::new(),
            verbs: words(&|word| word.acts_as_verb()),
            nouns: words(&|word| word.kind == WordKind::Noun),
            visits: 0,
        };
        for process in [2, 1, 0] {
            let (needs, effects) = (Vec::new(), Vec::new());
            let automatic = process != 0;
            let (entry, sentence) = ((process, 0), Sentence::EMPTY);
            let caller = Offer { entry, sentence, speech: None, needs, effects, automatic };
            offers.read(database, &mut vec![process], &caller);
        }
        offers
    }

    /// Reads the last process of `calls`.
    fn read(&mut self, database: &Database, calls: &mut Vec<u8>, caller: &Offer) {
        let Some(&number) = calls.last() else { return };
        let process = database.processes.get(usize::from(number));
        let mut caller = Offer { effects: Vec::new(), ..caller.clone() };
        for (entry, index) in process.iter().flat_map(|process| &process.entries).zip(0..) {
            self.visits += 1;
            if self.all.len() >= MOST_OFFERS || self.visits >= MOST_VISITS {
                return;
            }
            let mut offer = Offer { entry: (number, index), ..caller.clone() };
            let said = offer.speech.as_mut().unwrap_or(&mut offer.sentence);
            let fits = narrow(&mut said.verb, entry.verb) && narrow(&mut said.noun, entry.noun);
            if !fits && !offer.automatic {
                continue;
            }
            // Effects that come before a condition are on offer without it.
            let mut offered = 0;
            for &condact in &entry.condacts {
                let [a, b] = condact.args;
                let said = offer.speech.as_mut().unwrap_or(&mut offer.sentence);
                if let Some((flag, number)) = required_value(&condact)
                    && let Some(word) = word_for(said, flag)
                {
                    *word = number;
                    continue;
                }
                match (condact.op, a) {
                    (Op::Eq, flag::LOCATION) if offer.effects.is_empty() => {
                        offer.needs.push(Condact { op: Op::At, args: [b, 0], ..condact });
                    }
                    (Op::Parse, _) => {
                        // The entries that follow answer what is said in quotes.
                        caller = Offer {
                            speech: Some(Sentence::EMPTY),
                            effects: Vec::new(),
                            ..offer.clone()
                        };
                    }
                    (Op::Process, _) if calls.len() < 5 && !calls.contains(&a) => {
                        calls.push(a);
                        self.read(database, calls, &offer);
                        calls.pop();
                    }
                    (Op::AutoG | Op::AutoD | Op::AutoW | Op::AutoR | Op::AutoP | Op::AutoT, _)
                        if !offer.automatic && offer.speech.is_none() =>
                    {
                        let Sentence { verb, noun, .. } = offer.sentence;
                        if verb != NO_WORD && noun == NO_WORD {
                            self.handling.push((condact, offer.sentence));
                        }
                    }
                    (op, _) if op.is_condition() => {
                        // The condition may be about what the entry itself has just done.
                        let is_own =
                            offer.effects.iter().any(|it| it.op == Op::Goto || it.args[0] == a);
                        if !is_own && !condact.operands().any(is_bookkeeping_flag) {
                            if offer.effects.len() > offered {
                                offered = offer.effects.len();
                                self.add(offer.clone(), true);
                            }
                            offer.needs.push(condact);
                        }
                    }
                    _ if is_effect(&condact) => offer.effects.push(condact),
                    _ => {}
                }
            }
            let is_wild = entry.heading_conditions().next().is_none();
            let is_silent = offer.automatic || calls.len() > 1 && is_wild;
            let adds_nothing = offer.sentence == caller.sentence && offer.speech == caller.speech;
            if !(offer.effects.is_empty() && is_silent && (offer.automatic || adds_nothing)) {
                self.add(offer, !entry.condacts.iter().any(|it| it.op.ends_table()));
            }
        }
    }

    fn add(&mut self, offer: Offer, passes_on: bool) {
        let index = self.all.len() as u32;
        self.every.push(index);
        if !offer.automatic {
            match offer.needs.iter().find(|need| need.op == Op::At) {
                Some(at) => self.local[usize::from(at.args[0])].push(index),
                None => self.general.push(index),
            }
        }
        if !offer.effects.is_empty() {
            self.deeds.push(index);
        }
        for (operand, number) in offer.effects.iter().flat_map(Condact::operands) {
            let number = usize::from(number);
            match operand {
                Operand::Flag(access) if access.writes() => {
                    self.flag_writers[number].push(index);
                    if passes_on && !offer.automatic {
                        self.passing_setters[number].push(index);
                    }
                }
                Operand::Object(access) if access.writes() => {
                    self.object_movers[number].push(index);
                }
                _ => {}
            }
        }
        self.all.push(offer);
    }
}

/// Fills an open word from an entry's heading. False if the two cannot both match.
fn narrow(word: &mut u8, heading: u8) -> bool {
    if matches!(heading, ANY_WORD | NO_WORD) {
        return true;
    }
    if *word == NO_WORD {
        *word = heading;
    }
    *word == heading
}

fn is_bookkeeping_flag((operand, number): (Operand, u8)) -> bool {
    matches!(operand, Operand::Flag(_)) && is_bookkeeping(number)
}

fn is_effect(condact: &Condact) -> bool {
    matches!(condact.op, Op::Goto | Op::Reset | Op::End | Op::PutO)
        || condact.operands().any(|(operand, number)| match operand {
            Operand::Flag(access) => access.writes() && !is_bookkeeping(number),
            Operand::Object(access) => access != Access::Read,
            _ => false,
        })
}
