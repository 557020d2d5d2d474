//! What every report takes, and the names that all of them give to a game's parts.

use std::sync::{Arc, OnceLock};

use pawprint_database::{
    ANY_WORD, CARRIED, Charmap, Condact, Database, DatabaseError, Entry, Game, HERE, Location,
    NO_WORD, NOT_CREATED, Op, Origin, SourceLine, State, Text, WORN, WordKind, flag,
};
use pawprint_machine::Machine;
use pawprint_media::Model;

use crate::Item;
use crate::roles::Purpose;

/// The longest name of a location or object, in characters.
const NAME_LENGTH: usize = 48;
/// A first line with fewer letters than this is an ornament or a drop capital, not a title.
const SHORTEST_TITLE: usize = 4;

/// A game to report on.
#[derive(Clone)]
#[non_exhaustive]
pub struct Subject {
    pub title: String,
    pub game: Game,
    pub charmap: Charmap,
    /// Character set 0, for pictures that hold text. Blank until it is set.
    pub rom_font: [u8; 768],
    /// The machine that the game was found in; none if it was read straight from a tape.
    pub model: Option<Model>,
    /// Only if the game was built from source. Reports then speak in its names and lines.
    pub origin: Option<Arc<Origin>>,
    /// Where the source has each drawing command, by location.
    pub picture_lines: Vec<Vec<SourceLine>>,
    /// Whether EXTERN is known to have nothing to call.
    pub lacks_extern_code: bool,
    /// By flag, worked out when first needed.
    pub(crate) purposes: OnceLock<Vec<Option<Purpose>>>,
}

impl Subject {
    /// Works out the letters from the game's fonts.
    pub fn new(title: impl Into<String>, game: Game) -> Self {
        let charmap = Charmap::detect(&game.database);
        Self {
            title: title.into(),
            game,
            charmap,
            rom_font: [0; 768],
            model: None,
            origin: None,
            picture_lines: Vec::new(),
            lacks_extern_code: false,
            purposes: OnceLock::new(),
        }
    }

    /// The game in a machine's memory, with its live state, its model and its ROM's font.
    pub fn from_machine(title: &str, machine: &Machine) -> Result<Self, DatabaseError> {
        let model = machine.model();
        let game = Game::from_banks(machine.banks(), model)?;
        let subject = Self::new(title.replace(char::is_control, ""), game);
        Ok(Self { model: Some(model), rom_font: *machine.roms().font(model), ..subject })
    }

    /// Reads the texts with these letters, such as a driver's, in place of those worked out.
    pub fn with_charmap(self, charmap: &Charmap) -> Self {
        Self { charmap: charmap.clone(), purposes: OnceLock::new(), ..self }
    }

    pub fn database(&self) -> &Database {
        &self.game.database
    }

    /// The live state or, if no game is running, the one that the interpreter starts a game with.
    pub fn state(&self) -> State {
        self.game.state.clone().unwrap_or_else(|| State::at_start(self.database()))
    }

    /// Plain Unicode, with line breaks and padding as the author typed them.
    pub fn text(&self, text: &Text) -> String {
        self.charmap.plain(text)
    }

    /// A text on one line, without its padding.
    pub fn line(&self, text: &Text) -> String {
        one_line(&self.text(text))
    }

    /// A short title from the start of the description. Empty if there is none.
    pub fn location_name(&self, id: u8) -> String {
        let location = self.database().locations.get(usize::from(id));
        location.map(|location| title_of(&self.text(&location.text))).unwrap_or_default()
    }

    /// Whether a location is a place for the player, and not just the inside of a container or a
    /// subroutine of other pictures. One that a game puts to both uses is a room.
    pub fn is_room(&self, id: u8) -> bool {
        let database = self.database();
        let Some(location) = database.locations.get(usize::from(id)) else { return false };
        let is_container = database.objects.get(usize::from(id)).is_some_and(|it| it.container);
        let mut drawn = database.locations.iter().flat_map(|it| &it.picture.commands);
        let is_subroutine = !location.picture.commands.is_empty()
            && (!has_picture(location) || drawn.any(|it| it.gosub() == Some(id)));
        if id == 0 || !location.exits.is_empty() || !(is_container || is_subroutine) {
            return true;
        }
        let leads_there = |condact: &Condact| match condact.op {
            Op::Goto => condact.args[0] == id,
            Op::Let => condact.args[..2] == [flag::LOCATION, id],
            _ => false,
        };
        let entries = database.processes.iter().flat_map(|it| &it.entries);
        database.locations.iter().flat_map(|it| &it.exits).any(|exit| exit.to == id)
            || entries.flat_map(|it| &it.condacts).any(leads_there)
    }

    /// The object's text up to its first full stop. Empty if there is none.
    pub fn object_name(&self, id: u8) -> String {
        let object = self.database().objects.get(usize::from(id));
        object.map(|object| title_of(&self.line(&object.text))).unwrap_or_default()
    }

    /// Where an object is: `carried`, `worn`, `not created`, `here`, or a location's name.
    pub fn place_name(&self, place: u8) -> String {
        match place {
            NOT_CREATED => "not created".into(),
            WORN => "worn".into(),
            CARRIED => "carried".into(),
            HERE => "here".into(),
            _ => self.location_name(place),
        }
    }

    /// The author's or the interpreter's name for a flag, or else `flag 61, set by OPEN DOOR`.
    pub fn flag_name(&self, number: u8) -> String {
        match (self.known_flag_name(number), self.flag_setter(number)) {
            (Some(name), _) => name.to_owned(),
            (None, Some(setter)) => format!("flag {number}, {setter}"),
            (None, None) => format!("flag {number}"),
        }
    }

    /// A word's first spelling; `*` or `_`; or its number if the vocabulary lacks it.
    /// A verb may be a noun that acts as one.
    pub fn word_name(&self, kind: WordKind, number: u8) -> String {
        let word = match kind {
            WordKind::Verb => self.database().verb(number),
            _ => self.database().word(kind, number),
        };
        match (word, number) {
            (Some(word), _) => self.charmap.word(word),
            (None, ANY_WORD) => "*".into(),
            (None, NO_WORD) => "_".into(),
            (None, _) => number.to_string(),
        }
    }

    /// For example `GET LAMP`.
    pub fn entry_heading(&self, entry: &Entry) -> String {
        let verb = self.word_name(WordKind::Verb, entry.verb);
        format!("{verb} {}", self.word_name(WordKind::Noun, entry.noun))
    }

    /// For example `MESSAGE 12`, or with the source's names `GOTO cellar`.
    pub fn condact(&self, condact: &Condact) -> String {
        condact.operands().fold(condact.op.to_string(), |text, (operand, value)| {
            match Item::of(operand, value).and_then(|item| self.source_name(item)) {
                Some(name) => format!("{text} {name}"),
                None => format!("{text} {value}"),
            }
        })
    }
}

/// Whether a picture is shown on entering. Other drawings are only subroutines.
pub(crate) fn has_picture(location: &Location) -> bool {
    location.picture.colour & 0x80 != 0 && !location.picture.commands.is_empty()
}

pub(crate) fn one_line(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// Cuts a line at a word so that it has at most `most` characters, counting the ellipsis.
pub(crate) fn shorten(line: &str, most: usize) -> String {
    let Some((limit, _)) = line.char_indices().nth(most) else { return line.to_owned() };
    let end = line[..limit].rfind(' ').filter(|&space| space > limit / 2);
    let end = end.or_else(|| line[..limit].char_indices().next_back().map(|(at, _)| at));
    format!("{}…", line[..end.unwrap_or(0)].trim_end_matches([' ', ',', ';', ':']))
}

/// The first line or sentence that says something.
fn title_of(text: &str) -> String {
    let mut letters = 0;
    let end = text.char_indices().find(|&(_, character)| {
        letters += usize::from(character.is_alphanumeric());
        letters >= SHORTEST_TITLE && matches!(character, '\n' | '.' | '!' | '?')
    });
    let title = one_line(&text[..end.map_or(text.len(), |(at, _)| at)]);
    let is_ornament =
        |character: char| !character.is_alphanumeric() && !"\"'()¡¿".contains(character);
    shorten(title.trim_matches(is_ornament), NAME_LENGTH)
}
