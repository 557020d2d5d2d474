//! The lines that start with a slash, which are for pawprint and never reach the game.

use anyhow::{Result, bail};
use pawprint_database::did_you_mean;

#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Command {
    Undo,
    Redo,
    Save,
    Restore,
    Saves,
    Script,
    Map,
    Go,
    Status,
    Picture,
    Hint,
    Verbs,
    Wait,
    Tape,
    Part,
    Record,
    Restart,
    Help,
    Quit,
    Winnable,
    Actions,
}

/// Each command, its name, what may follow the name, and what it does.
const COMMANDS: &[(Command, &str, &str, &str)] = &[
    (Command::Undo, "/undo", "[N]", "Take back a turn, or N"),
    (Command::Redo, "/redo", "[N]", "Play again what was taken back"),
    (Command::Save, "/save", "[NAME]", "Keep the game as it stands"),
    (Command::Restore, "/restore", "[NAME|FILE]", "Go back to a save"),
    (Command::Saves, "/saves", "", "List this game's saves"),
    (Command::Script, "/script", "[FILE|off]", "Write a transcript from here on"),
    (
        Command::Map,
        "/map",
        "[FILE]",
        "Show the rooms seen so far, or write them as .svg or .trizbort",
    ),
    (Command::Go, "/go", "ROOM", "Walk to a room on the map, by its name or number"),
    (Command::Status, "/status", "", "Show the status bar"),
    (Command::Picture, "/picture", "[FILE]", "Write the latest picture as a .png"),
    (
        Command::Hint,
        "/hint",
        "[1|2|3]",
        "Say where to go, then what to think about, then what to type",
    ),
    (Command::Winnable, "/winnable", "", "Say whether the game can still be won"),
    (Command::Actions, "/actions", "", "List the commands that would change something here"),
    (Command::Verbs, "/verbs", "", "List the game's verbs"),
    (Command::Wait, "/wait", "", "Let the game's time limit run out"),
    (Command::Tape, "/tape", "[FILE]", "Put a tape in the deck, or rewind it"),
    (Command::Part, "/part", "[N]", "List the parts of the tape, disk or zip, or go on in one"),
    (Command::Record, "/record", "FILE|off", "Write what is played from here on as a test"),
    (Command::Restart, "/restart", "", "Start again"),
    (Command::Help, "/help", "", "Show this list"),
    (Command::Quit, "/quit", "", "Leave"),
];

/// What other story players call the same things.
const OTHER_NAMES: &[(&str, &str)] =
    &[("/load", "/restore"), ("/transcript", "/script"), ("/exit", "/quit"), ("/q", "/quit")];

pub fn names() -> impl Iterator<Item = &'static str> {
    COMMANDS.iter().map(|row| row.1)
}

pub(crate) fn help() -> Vec<(String, String)> {
    let row = |&(_, name, argument, does): &(_, &str, &str, &str)| {
        (format!("{name} {argument}").trim_end().to_owned(), does.to_owned())
    };
    COMMANDS.iter().map(row).collect()
}

/// A line that starts with a slash, as its command and what follows that.
pub fn parse(line: &str) -> Result<(Command, Option<&str>)> {
    let line = line.trim_start_matches('/').trim_start();
    let (typed, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
    let typed = format!("/{}", typed.to_lowercase());
    // Terminals put quotes round the name of a file that is dropped on them.
    let rest = rest.trim().trim_matches(['"', '\'', '“', '”', '‘', '’']);
    match COMMANDS.iter().find(|row| row.1 == typed) {
        Some((_, name, "", _)) if !rest.is_empty() => bail!("{name} takes nothing after it"),
        Some(row) => Ok((row.0, Some(rest).filter(|rest| !rest.is_empty()))),
        None => match suggestion(&typed) {
            Some(name) => bail!("there is no {typed}; did you mean {name}?"),
            None => bail!("there is no {typed}; /help lists the commands"),
        },
    }
}

fn suggestion(typed: &str) -> Option<&'static str> {
    let known = || names().map(|name| (name, name)).chain(OTHER_NAMES.iter().copied());
    let near = did_you_mean(&typed[1..], known().map(|(name, _)| &name[1..]))?;
    known().find(|(name, _)| name[1..] == *near).map(|(_, meant)| meant)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn commands_are_read_as_people_type_them() {
        let cases = [
            ("/UNDO", Ok((Command::Undo, None))),
            ("/ save  “At the Gate” ", Ok((Command::Save, Some("At the Gate")))),
            ("/udno", Err("there is no /udno; did you mean /undo?")),
            ("/load x", Err("there is no /load; did you mean /restore?")),
            ("/xyzzy", Err("there is no /xyzzy; /help lists the commands")),
            ("/", Err("there is no /; /help lists the commands")),
            ("/restart now", Err("/restart takes nothing after it")),
        ];
        for (line, expected) in cases {
            let parsed = parse(line).map_err(|error| error.to_string());
            assert_eq!(parsed, expected.map_err(str::to_owned), "{line}");
        }
    }
}
