//! Typing as in modern interactive fiction: L, X, I, Z, AGAIN, OOPS and UNDO, where the game has no
//! such word itself, and a note of the word that it does not know.

use pawprint_database::{ANY_WORD, Language, NO_WORD, Op, State, WordKind};
use pawprint_driver::{Driver, Turn, Wait};

use super::Session;
use super::understanding::judge;
use crate::{Completer, Pace, Reply, completion};

// What games call each thing, in English and Spanish, best first.
const LOOK: &[&str] = &["look", "mirar", "mira", "miro", "examine"];
const REDESCRIBE: &[&str] = &["redescribe", "r", "look", "describir", "mirar", "m"];
const EXAMINE: &[&str] = &["examine", "exam", "ex", "inspect", "look", "mirar"];
const INVENTORY: &[&str] = &["inventory", "inve", "inv", "list"];
const WAIT: &[&str] = &["wait", "esperar"];

#[derive(Default)]
pub(super) struct Typing {
    /// The game when it last asked for a command, until it asks for anything else.
    at_prompt: Option<State>,
    /// The last command that the game was given.
    last: Option<String>,
    /// The state in which it was given, until its outcome has been judged.
    unjudged: Option<State>,
    /// The word of it that the game does not know.
    unknown: Option<String>,
}

impl Typing {
    /// Call whenever a turn ends or is gone back to.
    pub fn arrive(&mut self, game: &Driver) {
        self.at_prompt = game.state().filter(|_| matches!(game.wait(), Wait::Line { .. }));
        self.unjudged = None;
    }

    /// Call with each line that the game is given.
    pub fn command(&mut self, line: &str) {
        self.unjudged = self.at_prompt.take();
        if self.unjudged.is_some() {
            (self.last, self.unknown) = (Some(line.to_owned()), None);
        }
    }

    /// The last command, with `word` for the one that the game does not know.
    fn corrected(&self, word: &str) -> Option<String> {
        let (last, unknown) = (self.last.as_ref()?, self.unknown.as_ref()?);
        let correct = |piece: &str| match piece.trim_end_matches(|it: char| !it.is_alphanumeric()) {
            typed if typed == unknown => format!("{word}{}", &piece[typed.len()..]),
            _ => piece.to_owned(),
        };
        Some(last.split_inclusive(|it: char| !it.is_alphanumeric()).map(correct).collect())
    }
}

impl Session {
    /// Where the last word of `typed` starts, in bytes, and what it could become: a slash command, a
    /// verb, a direction, or a noun or adjective that the game has shown the player.
    pub fn complete(&self, typed: &str) -> (usize, Vec<String>) {
        self.completer().complete(typed)
    }

    pub fn completer(&self) -> Completer {
        Completer { game: self.driver.clone(), seen: self.visited.words.clone() }
    }

    pub(super) fn list_verbs(&self) -> Reply {
        let verbs = Vec::from_iter(completion::verbs(&self.driver));
        Reply::note(match verbs.is_empty() {
            true => "No PAW game is running, so there are no verbs to list.".to_owned(),
            false => format!("Verbs: {}.", verbs.join(", ")),
        })
    }

    /// Plays a line that is no slash command, as the player means it.
    pub(super) fn type_as_meant(&mut self, line: &str) -> anyhow::Result<Reply> {
        let (first, rest) =
            line.trim().split_once(char::is_whitespace).unwrap_or((line.trim(), ""));
        let (first, rest, game) = (first.to_lowercase(), rest.trim(), &self.driver);
        let is_command = matches!(game.wait(), Wait::Line { .. }) && game.state().is_some();
        // AGAINST is stored as AGAIN, but makes no command on its own.
        let is_games = (game.word(&first))
            .is_some_and(|word| matches!(word.kind, WordKind::Verb | WordKind::Noun));
        let is_over = *game.wait() == Wait::GameOver || game.wait().is_final();
        let is_ours = self.is_for_person() && is_command && !is_games;
        let meant = match (&*first, rest) {
            ("undo" | "deshacer", "") if is_ours || (is_over && self.is_for_person()) => {
                return self.obey("/undo");
            }
            _ if !is_ours => None,
            ("g" | "again" | "repetir", "") => match &self.typing.last {
                None => return Ok(Reply::note("There is no command to repeat.")),
                last => last.clone(),
            },
            ("oops", "") => return Ok(Reply::note("OOPS takes the word that you meant.")),
            ("oops", word) => match self.typing.corrected(word) {
                None => return Ok(Reply::note("There is no word to correct.")),
                corrected => corrected,
            },
            ("l", "") => redescribe(game).or_else(|| verb(game, LOOK)).map(str::to_owned),
            ("l", _) => verb(game, LOOK).map(|verb| format!("{verb} {rest}")),
            ("x", _) => verb(game, EXAMINE).map(|verb| format!("{verb} {rest}")),
            ("i", "") => verb(game, INVENTORY).map(str::to_owned),
            ("z", "") => verb(game, WAIT).map(str::to_owned),
            _ => None,
        };
        self.traced(|session| session.type_line(meant.as_deref().map_or(line, str::trim_end)))
    }

    /// Notes the words that a turn shows, and what the game made of the line that began it.
    pub(super) fn read_turn(&mut self, turn: &Turn, reply: &mut Reply) {
        self.visited.words.read(&turn.output, &self.driver);
        let is_for_person = self.is_for_person();
        let Typing { last, unjudged, unknown, .. } = &mut self.typing;
        let given = last.as_ref().zip(unjudged.take());
        let verdict = given.and_then(|(line, before)| judge(line, &before, &self.driver));
        let Some(verdict) = verdict else { return };
        reply.understood = Some(verdict.is_understood);
        *unknown = verdict.unknown.map(str::to_owned);
        if let Some(word) = unknown.as_ref().filter(|_| is_for_person) {
            reply.notes.push(format!("The game does not know the word \"{word}\"."));
        }
    }

    fn is_for_person(&self) -> bool {
        matches!(self.options.pace, Pace::Live | Pace::Untimed)
    }
}

/// The first of these that the game takes as a verb.
fn verb(game: &Driver, names: &[&'static str]) -> Option<&'static str> {
    let name = names.iter().find(|name| game.word(name).is_some_and(|word| word.acts_as_verb()))?;
    Some(in_language(game, name))
}

/// Where both languages' words start alike, the game's.
fn in_language(game: &Driver, name: &'static str) -> &'static str {
    let language = game.database().map(|database| database.language);
    match (name, language == Some(Language::Spanish)) {
        ("examine", true) => "examinar",
        ("inventory", true) => "inventario",
        _ => name,
    }
}

/// The verb that describes the room again. In many games LOOK only examines.
fn redescribe(game: &Driver) -> Option<&'static str> {
    let responses = &game.database()?.processes.first()?.entries;
    let describes = |name: &&str| {
        let Some(word) = game.word(name).filter(|word| word.acts_as_verb()) else { return false };
        responses.iter().any(|entry| {
            entry.verb == word.number
                && [ANY_WORD, NO_WORD].contains(&entry.noun)
                && entry.condacts.iter().any(|condact| condact.op == Op::Desc)
        })
    };
    REDESCRIBE.iter().copied().find(describes)
}
