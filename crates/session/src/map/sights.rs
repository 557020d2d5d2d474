//! What the player has been told of a room: its ways out, its objects and its usual text.

use std::sync::Arc;

use pawprint_database::{CARRIED, State, WORN};
use pawprint_driver::Driver;
use pawprint_inspect::Direction;

use super::visited::{Part, is_lit};

/// For each room. Past this, its text is too varied to learn.
const MAX_USUAL_SENTENCES: usize = 32;
/// "I can also see", which comes and goes with the objects.
const ALSO_SEE: usize = 1;
const ARTICLES: &str = "a an the some my your un una unos unas el la los las mi tu";

/// Only the letters count, so that neither a clock nor the layout makes a sentence new.
fn letters(text: &str) -> String {
    let mut letters = String::with_capacity(text.len());
    for letter in text.chars().filter(|it| it.is_alphabetic()) {
        match letter.is_ascii() {
            true => letters.push(letter.to_ascii_lowercase()),
            false => letters.extend(letter.to_lowercase()),
        }
    }
    letters
}

fn sentences(text: &str) -> impl Iterator<Item = String> {
    text.split(['.', '!', '?', '\n']).map(letters).filter(|it| !it.is_empty())
}

/// Stored in saves, so it must never change.
fn hash(sentence: &str) -> u16 {
    let [high, low, ..] = sha1_smol::Sha1::from(sentence).digest().bytes();
    u16::from_be_bytes([high, low])
}

/// The letters of an object's name, which a list may give with another article.
fn name_of(object: u8, game: &Driver) -> Option<String> {
    let text = game.charmap().plain(&game.database()?.objects.get(usize::from(object))?.text);
    let name = text.split('.').next()?.trim();
    let is_article = |word: &str| ARTICLES.split(' ').any(|it| it.eq_ignore_ascii_case(word));
    let rest = name.split_once(' ').filter(|(first, _)| is_article(first)).map_or(name, |it| it.1);
    Some(letters(rest)).filter(|name| !name.is_empty())
}

fn objects_at(state: &State, place: u8) -> impl Iterator<Item = u8> {
    let places = &state.objects[..state.object_count().unwrap_or(0)];
    (0..=u8::MAX).zip(places).filter(move |(_, at)| **at == place).map(|(object, _)| object)
}

impl Part {
    /// Learns from the `text` printed on the way to a prompt. `entry` is the command that has just
    /// brought the player here, if this is an arrival.
    pub(super) fn see(&mut self, game: &Driver, state: &State, text: &str, entry: Option<&str>) {
        let (here, printed) = (state.location(), letters(text));
        let held = objects_at(state, CARRIED).chain(objects_at(state, WORN));
        self.objects.extend(held.map(|object| (object, CARRIED)));
        if !is_lit(state) {
            return;
        }
        // An object that the game has never named may be one that is hidden here.
        let is_known = |object: &u8| {
            self.objects.contains_key(object)
                || name_of(*object, game).is_some_and(|name| printed.contains(&name))
        };
        let present: Vec<u8> = objects_at(state, here).filter(is_known).collect();
        self.objects.retain(|&object, &mut at| {
            let place = state.objects[usize::from(object)];
            at != here && (at != CARRIED || [CARRIED, WORN].contains(&place))
        });
        self.objects.extend(present.into_iter().map(|object| (object, here)));

        let Some(room) = self.rooms.iter_mut().find(|room| room.location == here) else { return };
        let description = game.database().and_then(|it| it.locations.get(usize::from(here)));
        let description = description.map(|it| game.charmap().plain(&it.text)).unwrap_or_default();
        let is_described =
            || sentences(&description).any(|it| it.len() > 8 && printed.contains(&it));
        if entry.is_none() && !is_described() {
            return;
        }
        // "You walk north" tells of the room that was left.
        let mut mentioned = Direction::mentioned_in(text);
        let came = Direction::mentioned_in(&entry.unwrap_or_default().to_uppercase());
        mentioned.retain(|way| {
            !came.contains(way) || Direction::mentioned_in(&description).contains(way)
        });
        let room = Arc::make_mut(room);
        room.mentions.extend(mentioned.into_iter().map(Direction::name));
        let spare = MAX_USUAL_SENTENCES.saturating_sub(room.usual.len());
        room.usual.extend(sentences(text).map(|it| hash(&it)).take(spare));
    }

    /// Whether all of a text has been printed on coming to this room before, but for its objects.
    pub(super) fn is_usual(&self, game: &Driver, state: &State, text: &str) -> bool {
        let here = state.location();
        let (Some(room), Some(database)) =
            (self.rooms.iter().find(|room| room.location == here), game.database())
        else {
            return false;
        };
        let plain = |text| letters(&game.charmap().plain(text));
        let also_see = database.system_messages.get(ALSO_SEE).map(plain);
        let description = database.locations.get(usize::from(here)).map(|it| plain(&it.text));
        let is_seen_here = |object: &u8| self.objects.get(object) == Some(&here);
        let objects =
            objects_at(state, here).filter(is_seen_here).filter_map(|it| name_of(it, game));
        let names: Vec<String> = objects.collect();
        sentences(text).all(|sentence| {
            room.usual.contains(&hash(&sentence))
                || description.as_ref().is_some_and(|it| it.contains(&sentence))
                || also_see.as_ref() == Some(&sentence)
                || names.iter().any(|name| sentence.contains(name))
        })
    }
}
