//! Whether the game made sense of a line, and if not, which word it lacks.
//!
//! The interpreter counts a turn for each phrase that it parses, and leaves the verb in a flag. The
//! vocabulary then tells which words it passed over.

use pawprint_database::{NO_WORD, State, Word, WordKind, flag};
use pawprint_driver::Driver;

use crate::map::turns;

/// Games get by without knowing these, so they are seldom to blame.
const FILLERS: &str = "the a an some my to at in on of for with from go please around about game \
    here now el la los las un una unos unas mi al del de en con por hacia ir voy ve partida";

pub(super) struct Verdict<'a> {
    pub is_understood: bool,
    /// A word that the game does not know, in the place of a verb or a noun.
    pub unknown: Option<&'a str>,
}

/// Words as they were typed, each with what the game takes it for.
#[derive(Default)]
struct Phrase<'a>(Vec<(&'a str, Option<Word>)>);

impl<'a> Phrase<'a> {
    fn has(&self, kinds: &[WordKind]) -> bool {
        self.0.iter().any(|(_, word)| word.is_some_and(|word| kinds.contains(&word.kind)))
    }

    fn has_noun(&self) -> bool {
        self.has(&[WordKind::Noun, WordKind::Pronoun])
    }

    fn unknown(&self) -> impl Iterator<Item = &'a str> {
        self.0.iter().filter(|(_, word)| word.is_none()).map(|&(typed, _)| typed)
    }

    fn suspect(&self) -> Option<&'a str> {
        let is_filler = |typed| FILLERS.split(' ').any(|it| it.eq_ignore_ascii_case(typed));
        self.unknown().find(|typed| !is_filler(typed))
    }
}

/// As the parser divides a line. It passes over what is in quotes.
fn phrases<'a>(line: &'a str, game: &Driver) -> Vec<Phrase<'a>> {
    let mut phrases = vec![Phrase::default()];
    for unquoted in line.split(['"', '“', '”']).step_by(2) {
        for piece in unquoted.split_inclusive(|it: char| !it.is_alphanumeric()) {
            let typed = piece.trim_end_matches(|it: char| !it.is_alphanumeric());
            let word = game.word(typed);
            let is_conjunction = word.is_some_and(|word| word.kind == WordKind::Conjunction);
            if let Some(phrase) = phrases.last_mut().filter(|_| !is_conjunction) {
                phrase.0.extend((!typed.is_empty()).then_some((typed, word)));
            }
            if is_conjunction || !piece[typed.len()..].trim().is_empty() {
                phrases.push(Phrase::default());
            }
        }
    }
    phrases.retain(|phrase| !phrase.0.is_empty());
    phrases
}

/// Of a line that was typed in the state `before`, and has brought the `game` to where it is.
pub(super) fn judge<'a>(line: &'a str, before: &State, game: &Driver) -> Option<Verdict<'a>> {
    let (after, phrases) = (game.state()?, phrases(line, game));
    let parsed = usize::from(turns(&after).wrapping_sub(turns(before)));
    let has_verb = after.flags[usize::from(flag::VERB)] != NO_WORD;
    let has_moved = after.location() != before.location();
    let refused = |phrase: Option<&Phrase<'a>>| Verdict {
        is_understood: false,
        unknown: phrase.and_then(|it| it.suspect().or(it.unknown().next())),
    };
    // A game may change the count and the verb itself, so neither is trusted alone.
    let is_empty = |phrase: &&Phrase| !phrase.has(&[WordKind::Verb]) && !phrase.has_noun();
    if (parsed == 0 && !has_verb) || phrases.first().is_none_or(|it| is_empty(&it)) {
        return Some(refused(phrases.first()));
    }
    if let Some(stopped_at) = phrases.get(parsed).filter(is_empty) {
        return Some(refused(Some(stopped_at)));
    }
    let last = phrases.get(parsed.wrapping_sub(1)).or(phrases.last())?;
    // A noun alone may be an answer, but after a strange word it has lost its verb.
    let acts = |&(_, word): &(_, Option<Word>)| word.is_some_and(|word| word.acts_as_verb());
    if !has_verb && !has_moved && !last.0.iter().any(acts) && last.suspect().is_some() {
        return Some(refused(Some(last)));
    }
    let unknown = last.suspect().filter(|_| !last.has_noun() && !has_moved);
    Some(Verdict { is_understood: true, unknown })
}
