//! What a `>` line does.

use std::path::{Path, PathBuf};

use super::condition::{Placement, Reference, assignment};
use super::{path_in, split_directive};

/// What a step does to the game.
#[derive(Clone, Debug, PartialEq)]
pub enum Action {
    Line(String),
    /// ENTER is `'\r'`.
    Key(char),
    /// Lets a time-out or a pause run out.
    Timer,
    SetFlag {
        flag: Reference,
        value: u8,
    },
    Seed(u64),
    Chance(Luck),
    /// Writes a snapshot.
    Save(PathBuf),
    /// Plays a list of commands; see [`read_commands`](super::read_commands).
    Commands(PathBuf),
    Tape(PathBuf),
    Part(PathBuf),
    /// No input: one of RegTest's events that a Spectrum never has, such as a resized window, or a
    /// step with a [`Placement`].
    Nothing,
}

/// What CHANCE is made to do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Luck {
    Pass,
    Fail,
    Random,
}

pub(super) enum Order {
    Do(Action),
    Place(Placement),
    Include(String),
}

/// The Spectrum's codes for RegTest's names of keys.
const KEY_NAMES: &[(&str, char)] = &[
    ("", '\r'),
    ("return", '\r'),
    ("enter", '\r'),
    ("space", ' '),
    ("left", '\x08'),
    ("right", '\x09'),
    ("down", '\x0A'),
    ("up", '\x0B'),
    ("delete", '\x0C'),
    ("escape", '\x1B'),
];
/// Keys that a Spectrum lacks. A game can have wanted them only as "any key".
const MISSING_KEYS: &[&str] = &["tab", "pageup", "pagedown", "home", "end"];

/// Reads what follows the `>`.
pub(super) fn parse(text: &str, folder: &Path) -> Result<Order, String> {
    if !text.starts_with('{') {
        return Ok(Order::Do(Action::Line(text.into())));
    }
    let (word, inside, after) = split_directive(text)?;
    // RegTest puts an argument after the brace; either place will do.
    let argument = match (inside, after.trim()) {
        (argument, "") | ("", argument) => argument,
        (_, after) => return Err(format!("\"{after}\" needs a line of its own")),
    };
    let path = || path_in(folder, argument);
    Ok(Order::Do(match word.as_str() {
        "include" if argument.is_empty() => return Err("{include} needs a test's name".into()),
        "include" => return Ok(Order::Include(argument.into())),
        "line" | "fileref_prompt" => Action::Line(argument.into()),
        "char" => Action::Key(key(argument)?),
        "timer" if argument.is_empty() => Action::Timer,
        "timer" => return Err("{timer} takes nothing after it".into()),
        "set" => return assignment(argument),
        "seed" => Action::Seed(seed(argument)?),
        "chance" => Action::Chance(match argument.to_lowercase().as_str() {
            "pass" => Luck::Pass,
            "fail" => Luck::Fail,
            "random" => Luck::Random,
            _ => return Err("write {chance pass}, {chance fail} or {chance random}".into()),
        }),
        "save" => Action::Save(path()?),
        "commands" => Action::Commands(path()?),
        "tape" => Action::Tape(path()?),
        "part" => Action::Part(path()?),
        "arrange" | "refresh" | "debug" => Action::Nothing,
        "hyperlink" | "mouse" => {
            return Err(format!("a Spectrum game has no {word} input; type a command instead"));
        }
        _ => {
            return Err(format!(
                "{{{word}}} is not a step; the steps are char, timer, include, set, seed, chance, \
                 save, commands, tape and part"
            ));
        }
    }))
}

pub(super) fn seed(text: &str) -> Result<u64, String> {
    text.parse().map_err(|_| format!("a seed is a whole number from 0, not \"{text}\""))
}

fn key(text: &str) -> Result<char, String> {
    if let Ok(character) = text.parse() {
        return Ok(character);
    }
    let name = text.to_lowercase();
    let is_function_key = name.strip_prefix("func").is_some_and(|n| n.parse::<u8>().is_ok());
    if is_function_key || MISSING_KEYS.contains(&name.as_str()) {
        return Ok('\r');
    }
    let code = match name.strip_prefix("0x") {
        Some(digits) => u32::from_str_radix(digits, 16).ok(),
        None => name.parse().ok(),
    };
    let named = KEY_NAMES.iter().find(|(known, _)| *known == name).map(|&(_, key)| key);
    named.or_else(|| char::from_u32(code?)).ok_or_else(|| {
        format!("\"{text}\" is not a key; give one character, its code, space or return")
    })
}
