//! Puts entries into words.

use pawprint_database::{NO_WORD, NOT_CREATED, Op};

use super::conditions::holds;
use super::rollout::Rollout;
use super::say;
use crate::model::{Action, FIRST_VERB, word_for};
use crate::rules::{Command, Sentence};

impl Rollout<'_> {
    /// A command that some entry could answer here and now or, rarely, one that only might.
    pub fn any_command(&mut self) -> Command {
        let index = &self.search.index;
        let local = &index.local[usize::from(self.here())];
        for _ in 0..12 {
            let among = if self.rng.bool() { local } else { &index.general };
            let Some(action) = self.any_action(among) else { continue };
            if action.needs.iter().all(|need| holds(need, self.world())) || self.rng.u8(..32) == 0 {
                return self.command(action);
            }
        }
        self.rng
            .choice(self.search.rooms.ways(self.here()))
            .map_or(Command::Nonsense, |w| w.command)
    }

    /// An action's sentence, with the words that it leaves open filled in.
    pub fn command(&mut self, action: &Action) -> Command {
        if action.has(Op::Timeout) && self.can_time_out() {
            return Command::TIME_OUT;
        }
        if action.automatic && action.sentence == Sentence::EMPTY {
            let is_on_description = action.entries.first().is_some_and(|it| it.0 == 1);
            return match self.search.index.look.filter(|_| is_on_description) {
                Some(look) if self.rng.u8(..4) != 0 => look,
                _ if self.plan.is_some() && self.rng.bool() => Command::Nonsense,
                _ => self.any_command(),
            };
        }
        let sentence = self.fill(action.sentence);
        say(sentence, action.speech.map(|speech| self.fill(speech)))
    }

    /// The command, with the words that the action wants repeated from its flags.
    pub fn echo(&self, action: &Action, mut command: Command) -> Command {
        if let Command::Say { sentence, speech } = &mut command {
            for &(part, flag) in &action.echoes {
                let word = word_for(speech.as_mut().unwrap_or(sentence), part);
                word.into_iter().for_each(|it| *it = self.world().flags[usize::from(flag)]);
            }
        }
        command
    }

    fn fill(&mut self, mut sentence: Sentence) -> Sentence {
        let (index, here) = (&self.search.index, self.here());
        if sentence.verb == NO_WORD && sentence.noun < FIRST_VERB && self.rng.u8(..8) != 0 {
            sentence.verb = sentence.noun;
        } else if sentence.verb == NO_WORD {
            // Directions have the lowest numbers, and are what an open verb most often stands for.
            let among = if self.rng.bool() { index.verbs.len().min(12) } else { index.verbs.len() };
            sentence.verb = self.rng.choice(&index.verbs[..among]).copied().unwrap_or(NO_WORD);
        }
        let wants_second = sentence.noun != NO_WORD && self.rng.u8(..8) == 0;
        let wants_first =
            sentence.noun2 != NO_WORD || (sentence.verb >= FIRST_VERB && self.rng.u8(..4) != 0);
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
                let object = &self.search.task.database.objects[usize::from(object)];
                *noun = object.noun;
                if *adjective == NO_WORD {
                    *adjective = object.adjective;
                }
            }
            None => *noun = self.rng.choice(&index.nouns).copied().unwrap_or(NO_WORD),
        }
        sentence
    }
}

/// The command, with the words that another entry names in place of its own.
pub(super) fn blend(command: Command, other: &Action) -> Command {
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
