//! Statements about a game's state.

use std::cmp::Ordering::{self, Equal, Greater, Less};
use std::fmt;
use std::str::FromStr;

use pawprint_database::{CARRIED, HERE, NOT_CREATED, State, WORN};
use pawprint_driver::{Driver, Wait};
use pawprint_inspect::{Item, QueryError, Subject};

use super::action::Order;
use super::{Action, split_word};

/// A statement such as `flag 30 >= 100`, `location 4`, `object 3 carried` or `ended`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Condition(Claim);

#[derive(Clone, Debug, PartialEq, Eq)]
enum Claim {
    Flag(Reference, &'static Comparison, u8),
    Location(Reference),
    Object(Reference, Whereabouts),
    Ended,
    Winnable,
}

type Predicate = Box<dyn Fn(&[u8; 256], &[u8; 256]) -> bool + Sync>;

/// A sign and the orderings that satisfy it.
type Comparison = (&'static str, &'static [Ordering]);

const EQUALS: &Comparison = &("=", &[Equal]);
const COMPARISONS: &[&Comparison] = &[
    EQUALS,
    &("==", &[Equal]),
    &("!=", &[Less, Greater]),
    &("<>", &[Less, Greater]),
    &("<", &[Less]),
    &(">", &[Greater]),
    &("<=", &[Less, Equal]),
    &(">=", &[Greater, Equal]),
];
const SIGNS: [char; 4] = ['=', '!', '<', '>'];

#[derive(Clone, Debug, PartialEq, Eq)]
enum Whereabouts {
    Carried,
    Worn,
    Here,
    Absent,
    NotCreated,
    At(Reference),
}

const PLACES: &[(&str, Whereabouts)] = &[
    ("carried", Whereabouts::Carried),
    ("worn", Whereabouts::Worn),
    ("here", Whereabouts::Here),
    ("absent", Whereabouts::Absent),
    ("not created", Whereabouts::NotCreated),
];

/// A flag, object or location as a test names it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Reference {
    Number(u8),
    Name(String),
}

/// An object, and where `>{set}` puts it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Placement(Reference, Whereabouts);

/// Why a condition cannot be read, or cannot be asked of a game.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct ConditionError(String);

/// How a condition stands.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Evaluation {
    pub holds: bool,
    /// What is so, written as a condition: `flag 30 = 5`.
    pub actual: String,
}

impl Reference {
    /// The number of the flag that is meant.
    pub fn flag(&self, subject: &Subject) -> Result<u8, ConditionError> {
        self.number("flag", subject)
    }

    fn number(&self, kind: &str, subject: &Subject) -> Result<u8, ConditionError> {
        let items = subject.look_up(&format!("{kind}:{self}"));
        let refusal = |error| match error {
            QueryError::NoSuchName { .. } => {
                format!("no {kind} is called \"{self}\"; give its number")
            }
            QueryError::NoSuchNumber { last, .. } => {
                format!("there is no {kind} {self}: they are numbered from 0 to {last}")
            }
            error => error.to_string(),
        };
        match *items.map_err(refusal).map_err(ConditionError)? {
            [Item::Flag(number) | Item::Object(number) | Item::Location(number)] => Ok(number),
            _ => Err(ConditionError(format!("more than one {kind} is \"{self}\"; give a number"))),
        }
    }

    fn parse(text: &str) -> Result<Self, String> {
        let text = text.trim();
        match text.starts_with(char::is_alphabetic) {
            true => Ok(Self::Name(text.into())),
            false => byte(text).map(Self::Number),
        }
    }
}

impl Placement {
    /// The object's number and its place, as [`Driver::move_object`] takes them.
    pub fn resolve(&self, subject: &Subject) -> Result<(u8, u8), ConditionError> {
        let place = match &self.1 {
            Whereabouts::Carried => CARRIED,
            Whereabouts::Worn => WORN,
            Whereabouts::Here => HERE,
            Whereabouts::Absent | Whereabouts::NotCreated => NOT_CREATED,
            Whereabouts::At(Reference::Number(number)) => *number,
            Whereabouts::At(name) => name.number("location", subject)?,
        };
        Ok((self.0.number("object", subject)?, place))
    }
}

impl Condition {
    /// Whether it is `{winnable}`, which takes a search, and so cannot be evaluated here.
    pub fn is_winnable(&self) -> bool {
        self.0 == Claim::Winnable
    }

    pub(super) fn winnable() -> Self {
        Self(Claim::Winnable)
    }

    /// Whether it gives one value, by number alone, as a recording does.
    pub(super) fn is_literal(&self) -> bool {
        use Reference::{Name, Number};
        match &self.0 {
            Claim::Flag(Number(_), ("=", _), _) | Claim::Location(Number(_)) => true,
            Claim::Object(Number(_), place) => {
                !matches!(place, Whereabouts::Here | Whereabouts::Absent | Whereabouts::At(Name(_)))
            }
            _ => false,
        }
    }

    /// Asks it of a running game. The subject is absent if the program is not a PAW adventure.
    pub fn evaluate(
        &self,
        driver: &Driver,
        subject: Option<&Subject>,
    ) -> Result<Evaluation, ConditionError> {
        let wait = driver.wait();
        let has_ended = matches!(wait, Wait::GameOver | Wait::Reset);
        match (&self.0, driver.state().zip(subject)) {
            (Claim::Ended, _) => {
                Ok(Evaluation { holds: has_ended, actual: format!("the game {wait}") })
            }
            (_, Some((state, subject))) => self.evaluate_state(&state, has_ended, subject),
            (_, None) => Err(ConditionError("no PAW game is running, so it has no state".into())),
        }
    }

    /// Asks it of a position.
    pub fn evaluate_state(
        &self,
        state: &State,
        has_ended: bool,
        subject: &Subject,
    ) -> Result<Evaluation, ConditionError> {
        let (holds, actual) = match &self.0 {
            Claim::Ended => {
                let actual = if has_ended { "ended" } else { "not ended" };
                return Ok(Evaluation { holds: has_ended, actual: actual.into() });
            }
            Claim::Winnable => return Err(ConditionError("only a search can tell that".into())),
            Claim::Flag(flag, (_, orderings), wanted) => {
                let value = state.flags[usize::from(flag.flag(subject)?)];
                (orderings.contains(&value.cmp(wanted)), Claim::Flag(flag.clone(), EQUALS, value))
            }
            Claim::Location(wanted) => (
                state.location() == wanted.number("location", subject)?,
                Claim::Location(Reference::Number(state.location())),
            ),
            Claim::Object(object, wanted) => {
                let place = state.objects[usize::from(object.number("object", subject)?)];
                let holds = match wanted {
                    Whereabouts::Carried => place == CARRIED,
                    Whereabouts::Worn => place == WORN,
                    Whereabouts::Here => place == state.location(),
                    Whereabouts::Absent => ![CARRIED, WORN, state.location()].contains(&place),
                    Whereabouts::NotCreated => place == NOT_CREATED,
                    // Games also keep objects at numbers that are no location.
                    Whereabouts::At(Reference::Number(number)) => place == *number,
                    Whereabouts::At(name) => place == name.number("location", subject)?,
                };
                (holds, Claim::Object(object.clone(), Whereabouts::of(place)))
            }
        };
        Ok(Evaluation { holds, actual: Self(actual).to_string() })
    }

    /// The same test of flags and objects' places, quick enough for a search. `ended` has none.
    pub fn predicate(&self, subject: &Subject) -> Result<Option<Predicate>, ConditionError> {
        let mut state = subject.state();
        let mut holds = |change: &dyn Fn(&mut State)| {
            change(&mut state);
            self.evaluate_state(&state, false, subject).map(|it| it.holds)
        };
        let location = usize::from(pawprint_database::flag::LOCATION);
        Ok(match self.item(subject)? {
            Some(Item::Flag(number)) => {
                let number = usize::from(number);
                let table = (0..=u8::MAX).map(|value| holds(&|it| it.flags[number] = value));
                let table = table.collect::<Result<Vec<_>, _>>()?;
                Some(Box::new(move |flags, _| table[usize::from(flags[number])]))
            }
            Some(Item::Object(number)) => {
                let number = usize::from(number);
                // For each place, with the player elsewhere and then there.
                let mut table = Vec::new();
                for place in 0..=u8::MAX {
                    for player in [place ^ 1, place] {
                        let put = |it: &mut State| {
                            (it.objects[number], it.flags[location]) = (place, player);
                        };
                        table.push(holds(&put)?);
                    }
                }
                Some(Box::new(move |flags, objects| {
                    let place = objects[number];
                    table[2 * usize::from(place) + usize::from(place == flags[location])]
                }))
            }
            _ => None,
        })
    }

    pub(super) fn flag_is(flag: u8, value: u8) -> Self {
        Self(Claim::Flag(Reference::Number(flag), EQUALS, value))
    }

    pub(super) fn player_is_at(location: u8) -> Self {
        Self(Claim::Location(Reference::Number(location)))
    }

    pub(super) fn object_is_at(object: u8, place: u8) -> Self {
        Self(Claim::Object(Reference::Number(object), Whereabouts::of(place)))
    }

    /// The flag or object that it speaks of.
    pub fn item(&self, subject: &Subject) -> Result<Option<Item>, ConditionError> {
        Ok(match &self.0 {
            Claim::Flag(flag, ..) => Some(Item::Flag(flag.flag(subject)?)),
            Claim::Location(_) => Some(Item::Flag(pawprint_database::flag::LOCATION)),
            Claim::Object(object, _) => Some(Item::Object(object.number("object", subject)?)),
            Claim::Ended | Claim::Winnable => None,
        })
    }
}

impl Whereabouts {
    fn of(place: u8) -> Self {
        match place {
            CARRIED => Self::Carried,
            WORN => Self::Worn,
            NOT_CREATED => Self::NotCreated,
            _ => Self::At(Reference::Number(place)),
        }
    }
}

impl FromStr for Condition {
    type Err = ConditionError;

    fn from_str(text: &str) -> Result<Self, ConditionError> {
        claim(text).map(Self).map_err(ConditionError)
    }
}

fn claim(text: &str) -> Result<Claim, String> {
    let (word, rest) = split_word(text);
    match word.as_str() {
        "ended" if rest.is_empty() => Ok(Claim::Ended),
        "location" => Reference::parse(rest.strip_prefix('=').unwrap_or(rest)).map(Claim::Location),
        "flag" => flag_claim(rest),
        "object" => object_claim(rest),
        _ => Err(format!(
            "\"{}\" is not a condition such as flag 30 >= 100, location 4, object 3 carried or ended",
            text.trim()
        )),
    }
}

fn flag_claim(text: &str) -> Result<Claim, String> {
    let form = "compare a flag with a number, as in flag 30 = 10; the signs are = != < > <= >=";
    let (flag, rest) = text.split_at(text.find(SIGNS).ok_or(form)?);
    let (sign, value) = rest.split_at(rest.find(|c| !SIGNS.contains(&c)).ok_or(form)?);
    let comparison = COMPARISONS.iter().find(|(known, _)| *known == sign).ok_or(form)?;
    Ok(Claim::Flag(Reference::parse(flag)?, comparison, byte(value.trim())?))
}

fn object_claim(text: &str) -> Result<Claim, String> {
    let text = text.split_whitespace().collect::<Vec<_>>().join(" ").to_lowercase();
    for (name, place) in PLACES {
        if let Some(object) = text.strip_suffix(name).and_then(|rest| rest.strip_suffix(' ')) {
            return Ok(Claim::Object(Reference::parse(object)?, place.clone()));
        }
    }
    let (object, location) = text.split_once(" at ").ok_or(
        "say where an object is, as in object 3 carried; or worn, here, absent, not created, at 7",
    )?;
    Ok(Claim::Object(Reference::parse(object)?, Whereabouts::At(Reference::parse(location)?)))
}

/// Reads `flag 30 = 5` or `object 3 carried`.
pub(super) fn assignment(text: &str) -> Result<Order, String> {
    let form = "write {set flag 30 = 5}, with a value from 0 to 255, or {set object 3 carried}; \
                or worn, here, not created, at 7";
    match claim(text) {
        Ok(Claim::Flag(flag, ("=", _), value)) => Ok(Order::Do(Action::SetFlag { flag, value })),
        Ok(Claim::Object(object, place)) if place != Whereabouts::Absent => {
            Ok(Order::Place(Placement(object, place)))
        }
        _ => Err(form.into()),
    }
}

fn byte(text: &str) -> Result<u8, String> {
    text.parse().map_err(|_| format!("expected a number from 0 to 255, not \"{text}\""))
}

impl fmt::Display for Reference {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => write!(f, "{number}"),
            Self::Name(name) => f.write_str(name),
        }
    }
}

impl fmt::Display for Condition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Claim::Flag(flag, (sign, _), value) => write!(f, "flag {flag} {sign} {value}"),
            Claim::Location(location) => write!(f, "location {location}"),
            Claim::Object(object, Whereabouts::At(place)) => {
                write!(f, "object {object} at {place}")
            }
            Claim::Object(object, place) => {
                let name = PLACES.iter().find(|(_, known)| known == place).map(|(name, _)| *name);
                write!(f, "object {object} {}", name.unwrap_or_default())
            }
            Claim::Ended => f.write_str("ended"),
            Claim::Winnable => f.write_str("winnable"),
        }
    }
}
