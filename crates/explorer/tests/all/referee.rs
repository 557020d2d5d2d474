//! Judges a walkthrough on the real interpreter, by a game's winning words, with no help from the
//! solver. The benchmark uses this file too.

use std::ops::Range;

use pawprint_database::flag;
use pawprint_driver::{Driver, Wait};

/// A shortened walkthrough is taken to fail once it has typed so many lines running in other rooms
/// than the whole one does. Playing each to its end would take hours for the real games.
const MOST_LINES_ASTRAY: usize = 20;

pub struct Referee<'a> {
    pub start: &'a Driver,
    /// The game is won when it prints any one of these.
    pub winning_words: &'a [&'a str],
}

/// Plays a line as `play --text` does, and gives what was printed; nothing once the game is over.
pub fn play(game: &mut Driver, line: &str) -> Option<String> {
    let turn = match (*game.wait(), line) {
        (Wait::GameOver, _) => return None,
        (Wait::Line { timeout: Some(_) }, "/wait") => game.let_time_pass(),
        (_, "/wait") => return Some(String::new()),
        _ => game.send_line(line).ok()?,
    };
    Some(format!("{} {}", turn.output.text(), turn.output.prompt()))
}

impl Referee<'_> {
    pub fn wins(&self, lines: &[String]) -> bool {
        let mut game = self.start.clone();
        lines.iter().map_while(|line| play(&mut game, line)).any(|text| self.is_win(&text))
    }

    /// The single commands and round trips without which a winning walkthrough still wins. A round
    /// trip runs from leaving a room to next being in it.
    pub fn needless(&self, lines: &[String]) -> Vec<Range<usize>> {
        let mut game = self.start.clone();
        let mut rooms = vec![game.flag(flag::LOCATION)];
        for line in lines {
            play(&mut game, line);
            rooms.push(game.flag(flag::LOCATION));
        }

        let (mut game, mut is_won, mut needless) = (self.start.clone(), false, Vec::new());
        for (at, line) in lines.iter().enumerate() {
            let back = (at + 1..rooms.len()).find(|&later| rooms[later] == rooms[at]);
            let round_trip = back.filter(|&back| back > at + 1);
            // Deleting any one of a run of equal lines comes to the same.
            let single = (at == 0 || lines[at - 1] != *line).then_some(at + 1);
            if !is_won {
                let ends = single.into_iter().chain(round_trip);
                let ends =
                    ends.filter(|&end| self.goes_on_to_win(&game, &lines[end..], &rooms[end..]));
                needless.extend(ends.map(|end| at..end));
            } else if !matches!(game.wait(), Wait::FileName | Wait::YesNo) {
                needless.push(at..at + 1);
            }
            is_won |= play(&mut game, line).is_some_and(|text| self.is_win(&text));
        }
        needless
    }

    /// `rooms` has where each line is meant to be typed.
    fn goes_on_to_win(&self, game: &Driver, lines: &[String], rooms: &[Option<u8>]) -> bool {
        let (mut game, mut astray) = (game.clone(), 0);
        for (line, &room) in lines.iter().zip(rooms) {
            astray = if game.flag(flag::LOCATION) == room { 0 } else { astray + 1 };
            match play(&mut game, line) {
                Some(text) if self.is_win(&text) => return true,
                Some(_) if astray < MOST_LINES_ASTRAY => {}
                _ => break,
            }
        }
        false
    }

    /// Spaces are left out, as games pad their lines with them.
    fn is_win(&self, text: &str) -> bool {
        let packed = |text: &str| text.split_whitespace().collect::<String>().to_lowercase();
        let text = packed(text);
        self.winning_words.iter().any(|words| text.contains(&packed(words)))
    }
}
