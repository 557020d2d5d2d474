//! Every real game plays random commands, and the text that we report is the text on its screen.
//! `PAWPRINT_SEED=N` plays other commands.

use std::collections::BTreeSet;

use pawprint_corpus::Game;
use pawprint_corpus::commands::RandomCommands;
use pawprint_database::flag;
use pawprint_driver::{Block, Driver, Options, Output, Wait};

use crate::playing;

const COMMANDS: usize = 200;
/// No game asks this many other things between two commands.
const MOST_OTHER_WAITS: usize = 600;
/// The rows under the text: a prompt, with empty rows around it, and the line being typed.
const PROMPT_ROWS: usize = 4;

/// Words as the screen can tell them apart: fonts may draw both cases alike, or I, l and 1.
fn words(text: &str) -> Vec<String> {
    let text = text.to_lowercase().replace(['l', '1'], "i").replace('0', "o");
    let words = text.split(|letter: char| !letter.is_alphanumeric());
    words.filter(|word| !word.is_empty()).map(str::to_owned).collect()
}

fn letters(text: &str) -> String {
    words(text).concat()
}

fn is_wipe(block: &Block) -> bool {
    matches!(block, Block::Clear | Block::Picture(_))
}

/// One input and all that followed, as seen both ways.
struct Step<'a> {
    typed: &'a str,
    output: &'a Output,
    /// The screen before the input, and the pictures and error reports since.
    before: &'a str,
    screen: &'a str,
    /// The message for a dark room, which a status line may cover only in part.
    darkness: &'a str,
    /// How many rows scroll.
    window: usize,
}

impl Step<'_> {
    /// Words that have appeared on the screen, more often than we reported them.
    fn lost(&self) -> Vec<String> {
        let (printed, prompt) = (self.output.columns32(), self.output.prompt());
        let mut known = words(&[self.before, &printed, &prompt].join("\n"));
        let mut lost = words(self.screen);
        // A status line may have only the end of a number drawn again.
        for part in self.status() {
            let start = |word: &String| word.strip_suffix(&part).map(str::to_owned);
            let old = words(self.before);
            let was_there = |word: &String| {
                start(word).is_some_and(|start| {
                    old.iter().any(|old| old.len() == word.len() && old.starts_with(&start))
                })
            };
            known.extend(lost.iter().find(|word| **word != part && was_there(word)).cloned());
        }
        let (status, darkness) = (self.status(), letters(self.darkness));
        lost.retain(|word| {
            let mut tails = status.iter().filter_map(|start| word.strip_prefix(start));
            !tails.any(|tail| !tail.is_empty() && darkness.ends_with(tail))
        });
        lost.retain(|word| {
            let found = known.iter().position(|known| known == word);
            // The echo of a command is cut at the margin.
            found.map(|at| known.swap_remove(at)).is_none() && !letters(self.typed).contains(word)
        });
        lost
    }

    /// The words of the status lines, as last drawn.
    fn status(&self) -> Vec<String> {
        let blocks = self.output.blocks();
        let since_wipe = blocks.rsplit(is_wipe).next().unwrap();
        let lines = since_wipe.iter().filter(|block| matches!(block, Block::Status(_)));
        lines.flat_map(|line| words(&line.text())).collect()
    }

    /// The reported rows of story that cannot have been cleared or scrolled away, last first.
    fn rows_in_sight(&self) -> Vec<String> {
        let blocks = self.output.blocks();
        let since_wipe = blocks.rsplit(is_wipe).next().unwrap();
        let mut left: usize = since_wipe.iter().map(|block| letters(&block.text()).len()).sum();
        let status = self.status().concat();
        let printed = self.output.columns32();
        let rows = printed.lines().rev().take(self.window.saturating_sub(PROMPT_ROWS));
        rows.map(letters)
            .take_while(|row| left.checked_sub(row.len()).map(|rest| left = rest).is_some())
            .filter(|row| !status.contains(row))
            .collect()
    }

    /// Those of them that the screen does not show in that order, and status that it lacks.
    fn invented(&self) -> Vec<String> {
        let mut shown: Vec<String> = self.screen.lines().map(letters).collect();
        let mut status = self.status();
        status.retain(|word| !shown.iter().any(|row| row.contains(word)));
        let mut rows = self.rows_in_sight();
        rows.retain(|row| {
            let found = shown.iter().rposition(|shown| shown.contains(row));
            found.map(|at| shown.truncate(at)).is_none()
        });
        [rows, status].concat()
    }

    fn disagreement(&self) -> Option<String> {
        let (lost, invented) = (self.lost(), self.invented());
        let (text, printed) = (self.output.text(), self.output.columns32());
        // Re-joining keeps every letter, and adds only those that drop capitals draw. A status
        // line that is drawn again unchanged is told once.
        let blocks = self.output.blocks();
        let status = blocks.iter().filter(|block| matches!(block, Block::Status(_)));
        let status: Vec<String> = status.map(|line| letters(&line.text())).collect();
        let story = |text: &str| -> Vec<String> {
            text.lines().map(letters).filter(|line| !status.contains(line)).collect()
        };
        let mut to_come = &*story(&printed).concat();
        let rejoined = story(&text).into_iter().all(|paragraph| {
            let without_initial = paragraph.chars().skip(1).collect::<String>();
            let rest = to_come.strip_prefix(&paragraph).or(to_come.strip_prefix(&without_initial));
            rest.map(|rest| to_come = rest).is_some()
        }) && to_come.is_empty();
        (!lost.is_empty() || !invented.is_empty() || !rejoined).then(|| {
            let (typed, screen) = (self.typed, self.screen.trim_end());
            format!(
                "after {typed:?}: lost {lost:?}, invented {invented:?}, same letters {rejoined}\n\
                 -- reported\n{printed}\n-- screen\n{screen}"
            )
        })
    }
}

fn screen(driver: &Driver) -> String {
    pawprint_loader::screen_text(driver.machine())
}

/// What can be read in the pictures of an output.
fn lettering(driver: &Driver, output: &Output) -> String {
    let read = |block| {
        let Block::Picture(picture) = block else { return None };
        let mut machine = driver.machine().clone();
        (0x4000..).zip(picture.screen.iter()).for_each(|(at, &byte)| machine.poke(at, byte));
        Some(pawprint_loader::screen_text(&machine))
    };
    output.blocks().into_iter().filter_map(read).collect()
}

fn window(driver: &Driver) -> usize {
    match driver.flag(flag::SCROLL_TOP) {
        Some(top @ 4..=24) => usize::from(top) - 2,
        _ => 10,
    }
}

/// Plays one game, and says what went wrong.
fn soak(game: &Game, seed: u64) -> Vec<String> {
    let mut options = Options::default();
    (options.seed, options.pictures, options.stop_at_keys) = (Some(seed), true, true);
    let (first, _) = playing::start(game, &options);
    let mut commands = RandomCommands::new(first.database().unwrap(), first.charmap(), seed);

    let darkness = &first.charmap().plain(&first.database().unwrap().system_messages[0]);
    let mut driver = first.clone();
    let mut before = screen(&driver);
    let mut faults = Vec::new();
    let mut rows_compared = BTreeSet::new();
    let (mut sent, mut other_waits) = (0, 0);
    while sent < COMMANDS {
        let (typed, turn) = match *driver.wait() {
            wait @ Wait::Hang { .. } => return vec![format!("command {sent}: the game {wait}")],
            Wait::Reset => {
                driver = first.clone();
                before = screen(&driver);
                continue;
            }
            Wait::Line { .. } => {
                (sent, other_waits) = (sent + 1, 0);
                let command = commands.command();
                let turn = driver.send_line(&command).unwrap();
                (command, turn)
            }
            wait => {
                other_waits += 1;
                assert!(other_waits < MOST_OTHER_WAITS, "{} {wait}, for ever", game.name);
                let (typed, turn) = playing::answer(&mut driver);
                (typed.to_owned(), turn)
            }
        };
        let mut output = turn.output;
        // A pause may come while a word is still in the interpreter's buffer.
        while matches!(driver.wait(), Wait::Pause(_)) {
            output.append(driver.let_time_pass().output);
        }
        if driver.wait().is_final() {
            continue;
        }
        before += &lettering(&driver, &output);
        before.extend(turn.errors.iter().map(|error| error.name().to_owned() + "\n"));
        let (screen, window) = (screen(&driver), window(&driver));
        let step = Step {
            typed: &typed,
            output: &output,
            before: &before,
            screen: &screen,
            darkness,
            window,
        };
        faults.extend(step.disagreement().map(|fault| format!("command {sent}, {fault}")));
        rows_compared.extend(step.rows_in_sight());
        before = screen;
    }
    if rows_compared.len() < 10 {
        faults.push(format!("only these rows were compared: {rows_compared:?}"));
    }
    faults
}

#[test]
fn every_game_plays_random_commands_and_its_text_is_what_the_screen_shows() {
    let seed = std::env::var("PAWPRINT_SEED").map_or(1, |seed| seed.parse().unwrap());
    let games = pawprint_corpus::castle_and_real_games();
    let faults = std::thread::scope(|scope| {
        let runs = Vec::from_iter(games.iter().map(|game| scope.spawn(move || soak(game, seed))));
        Vec::from_iter(runs.into_iter().map(|run| run.join().unwrap_or(vec!["panic".into()])))
    });
    for (game, faults) in games.iter().zip(&faults) {
        for fault in faults.iter().take(2) {
            println!("==== {} ({} faults), {fault}", game.name, faults.len());
        }
    }
    assert!(faults.iter().all(Vec::is_empty));
}

#[test]
fn the_comparison_notices_a_word_too_many_or_too_few() {
    let (mut driver, _) = playing::start(&pawprint_corpus::castle(), &Options::default());
    let before = &screen(&driver);
    let output = &driver.send_line("U").unwrap().output;
    let (true_screen, window) = (screen(&driver), window(&driver));
    let judge = |screen: &str| {
        let step = Step { typed: "U", output, before, screen, darkness: "", window };
        (step.lost().len(), step.invented().len())
    };
    let text = output.text();
    let last_word = text.split_whitespace().last().unwrap();
    assert_eq!(judge(&true_screen), (0, 0));
    assert_eq!(judge(&format!("{true_screen} unreported")), (1, 0));
    assert_eq!(judge(&true_screen.replace(last_word, "")), (0, 1));
}

#[test]
fn each_walkthrough_reaches_its_ending() {
    let Some(corpus) = pawprint_corpus::find() else { return };
    let endings = [
        ("pawguide", "You have finished the adventure!"),
        ("supervivencia", "has completado la aventura"),
    ];
    for (name, ending) in endings {
        let (mut driver, _) = playing::start(&corpus.game(name), &Options::default());
        let commands = String::from_utf8(corpus.read(&format!("games/walkthroughs/{name}.txt")));
        let commands = commands.unwrap();
        let texts = commands.lines().map(|line| driver.send_line(line).unwrap().output.text());
        let texts: Vec<String> = texts.collect();
        let reached = texts.iter().position(|text| text.contains(ending));
        assert_eq!(reached, Some(texts.len() - 1), "{name}: {texts:#?}");
        assert_eq!(*driver.wait(), Wait::GameOver, "{name}");
    }
}
