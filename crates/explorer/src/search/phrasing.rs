//! Puts entries into words.

use pawprint_database::{NO_WORD, NOT_CREATED, flag};

use super::conditions::holds;
use super::offers::Offer;
use super::outing::Outing;
use super::say;
use crate::rules::{Command, Sentence};

impl Outing<'_> {
    /// A command that some entry could answer here and now or, rarely, one that only might.
    pub fn any_command(&mut self) -> Command {
        let offers = &self.search.offers;
        let local = &offers.local[usize::from(self.here())];
        for _ in 0..12 {
            let among = if self.rng.bool() { local } else { &offers.general };
            let Some(offer) = self.offer(among) else { continue };
            if offer.needs.iter().all(|need| holds(need, self.world())) || self.rng.u8(..32) == 0 {
                return self.command(offer);
            }
        }
        self.rng
            .choice(self.search.atlas.ways(self.here()))
            .map_or(Command::Nonsense, |w| w.command)
    }

    /// An offer's sentence, with the words that it leaves open filled in.
    pub fn command(&mut self, offer: &Offer) -> Command {
        if offer.automatic && offer.sentence == Sentence::EMPTY {
            return self.any_command();
        }
        let sentence = self.fill(offer.sentence);
        say(sentence, offer.speech.map(|speech| self.fill(speech)))
    }

    fn fill(&mut self, mut sentence: Sentence) -> Sentence {
        let (offers, here) = (&self.search.offers, self.here());
        if sentence.verb == NO_WORD {
            // Directions have the lowest numbers, and are what an open verb most often stands for.
            let among =
                if self.rng.bool() { offers.verbs.len().min(12) } else { offers.verbs.len() };
            sentence.verb = self.rng.choice(&offers.verbs[..among]).copied().unwrap_or(NO_WORD);
        }
        let wants_second = sentence.noun != NO_WORD && self.rng.u8(..8) == 0;
        let wants_first =
            sentence.noun2 != NO_WORD || (sentence.verb > 13 && self.rng.u8(..4) != 0);
        let (noun, adjective) = match sentence {
            Sentence { noun: NO_WORD, .. } if wants_first => {
                (&mut sentence.noun, &mut sentence.adjective)
            }
            Sentence { noun2: NO_WORD, .. } if wants_second => {
                (&mut sentence.noun2, &mut sentence.adjective2)
            }
            _ => return sentence,
        };
        let anywhere = self.rng.u8(..8) == 0;
        let at_hand = self.any_object(|_, place| anywhere || place == here || place > NOT_CREATED);
        match at_hand.filter(|_| self.rng.u8(..8) != 0) {
            Some(object) => {
                let object = &self.search.database.objects[usize::from(object)];
                *noun = object.noun;
                if *adjective == NO_WORD {
                    *adjective = object.adjective;
                }
            }
            None => *noun = self.rng.choice(&offers.nouns).copied().unwrap_or(NO_WORD),
        }
        sentence
    }
}

/// The part of a sentence that the parser puts in a flag.
pub(super) fn word_for(sentence: &mut Sentence, number: u8) -> Option<&mut u8> {
    Some(match number {
        flag::VERB => &mut sentence.verb,
        flag::NOUN1 => &mut sentence.noun,
        flag::ADJECTIVE1 => &mut sentence.adjective,
        flag::ADVERB => &mut sentence.adverb,
        flag::PREPOSITION => &mut sentence.preposition,
        flag::NOUN2 => &mut sentence.noun2,
        flag::ADJECTIVE2 => &mut sentence.adjective2,
        _ => return None,
    })
}

/// The command, with the words that another entry names in place of its own.
pub(super) fn blend(command: Command, other: &Offer) -> Command {
    let Command::Say { sentence, speech } = command else { return command };
    let overlay = |mut sentence: Sentence, mut other: Sentence| {
        for (word, other) in sentence.parts().into_iter().zip(other.parts()) {
            if *other != NO_WORD {
                *word = *other;
            }
        }
        sentence
    };
    let speech = speech.map(|speech| overlay(speech, other.speech.unwrap_or(Sentence::EMPTY)));
    say(overlay(sentence, other.sentence), speech)
}
