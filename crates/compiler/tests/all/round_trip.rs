//! Real games survive being written as source and built again.

use std::path::Path;

use pawprint_compiler::{Borrowed, BuildOptions, CompileOptions, build, compile, write_source};
use pawprint_corpus::commands::RandomCommands;
use pawprint_database::{Charmap, Code, Database, Game};
use pawprint_driver::{Driver, Options, Turn, Wait};
use pawprint_machine::Machine;

const SEED: u64 = 1;
const PIXELS: std::ops::Range<u16> = 0x4000..0x5800;
const TURNS: usize = 100;
/// Its low byte is 255 until an interpreter starts a game.
const P_RAMT: u16 = 0x5CB4;

fn load(bytes: &[u8]) -> Machine {
    let mut options = pawprint_loader::Options::default();
    options.press_keys = true;
    pawprint_loader::load(bytes, &options).unwrap().machine
}

fn decode(machine: &Machine) -> Database {
    Game::from_banks(machine.banks(), machine.model()).unwrap().database
}

/// A real game at the start of its own interpreter.
fn at_start(game: &pawprint_corpus::Game) -> Machine {
    let start_of = |machine: &Machine| Code::new(machine.banks()).game_start();
    let mut machine = load(&std::fs::read(&game.original).unwrap());
    if start_of(&machine) != Some(machine.cpu().pc) {
        machine = load(&std::fs::read(&game.prompt).unwrap());
        machine.cpu_mut().pc = start_of(&machine).unwrap();
    }
    machine.poke(P_RAMT, 0xFF);
    machine
}

fn rebuild(database: &Database, options: &BuildOptions) -> Result<Machine, String> {
    let source = write_source(database, "game", &Charmap::detect(database), &|it| it.to_string());
    let files = |_: &Path| Ok(source.clone().into_bytes());
    let program = compile(Path::new("game.paw"), &files, &CompileOptions::default());
    let program = program.map_err(|errors| errors.to_string())?;
    let built = build(&program.database, &program.extras, options).map_err(|it| it.to_string())?;
    Ok(load(&built.tape.to_tap()))
}

/// All that the author wrote, a line for each item: no addresses, and no damaged pictures.
fn contents(mut database: Database) -> Vec<String> {
    let mut lines = Vec::new();
    for location in &mut database.locations {
        location.text.address = 0;
        if std::mem::take(&mut location.picture.damaged) {
            location.picture.commands.clear();
        }
        lines.push(format!("{location:?}"));
    }
    for object in &mut database.objects {
        object.text.address = 0;
        lines.push(format!("{object:?}"));
    }
    let texts = database.messages.iter().chain(&database.system_messages);
    lines.extend(texts.map(|text| format!("{} {}", text.page, text.bytes.escape_ascii())));
    lines.extend(database.vocabulary.iter().map(|word| format!("{word:?}")));
    for process in &database.processes {
        lines.push("process".into());
        for entry in &process.entries {
            lines.push(format!("entry {} {}", entry.verb, entry.noun));
            lines.extend(entry.condacts.iter().map(ToString::to_string));
        }
    }
    let Database { fonts, udgs, shades, defaults, dictionary, language, version, .. } = &database;
    lines.extend([format!("{fonts:?}"), format!("{udgs:?} {shades:?}"), format!("{dictionary:?}")]);
    lines.push(format!("{defaults:?} {language} {version}"));
    lines
}

fn same(original: &[String], rebuilt: &[String]) -> Result<(), String> {
    let lines = 0..original.len().max(rebuilt.len());
    match lines.map(|at| (at, original.get(at), rebuilt.get(at))).find(|(_, a, b)| a != b) {
        Some((at, a, b)) => Err(format!("at {at}\n  original: {a:?}\n  rebuilt:  {b:?}")),
        None => Ok(()),
    }
}

fn transcript(mut machine: Machine) -> Result<Vec<String>, String> {
    // What loading left on the screen would be read as part of the opening.
    PIXELS.for_each(|address| machine.poke(address, 0));
    let mut options = Options::default();
    options.seed = Some(SEED);
    let (mut game, opening) = Driver::start(machine, &options).unwrap();
    // An EXTERN in the opening may have taken a new seed from the clock.
    game.set_seed(SEED);
    let beginning = game.clone();
    let database = game.database().ok_or(format!("no game starts: it {}", opening.wait))?;
    let mut commands = RandomCommands::new(database, game.charmap(), SEED);
    let show = |turn: Turn| format!("{} {:?} {:?}", turn.output.text(), turn.wait, turn.errors);
    let mut lines = vec![show(opening)];
    for _ in 0..TURNS {
        if game.wait().is_final() {
            game = beginning.clone();
        }
        let command = commands.command();
        let turn = match game.wait() {
            Wait::Tape => game.give_up_loading(),
            // A word may hold a character that no key gives.
            _ => game.send_line(&command).unwrap_or_else(|_| game.let_time_pass()),
        };
        lines.push(format!("> {command}: {}", show(turn)));
    }
    Ok(lines)
}

fn for_every_game(check: fn(&pawprint_corpus::Game) -> Result<(), String>) {
    let Some(corpus) = pawprint_corpus::find() else { return };
    let games = corpus.paw_games();
    let failures = games.iter().filter_map(|it| Some(format!("{}: {}", it.name, check(it).err()?)));
    let failures: Vec<_> = failures.collect();
    assert!(failures.is_empty(), "of {} games:\n{}", games.len(), failures.join("\n"));
}

#[test]
fn a_real_games_source_builds_the_same_database() {
    for_every_game(|game| {
        let original = decode(&load(&std::fs::read(&game.prompt).unwrap()));
        let mut rebuilt = decode(&rebuild(&original, &BuildOptions::default())?);
        // A game that was not compressed is given a dictionary.
        if original.dictionary.is_empty() {
            rebuilt.dictionary.clear();
        }
        same(&contents(original), &contents(rebuilt))
    });
}

#[test]
fn rebuilt_on_its_own_interpreter_a_real_game_plays_alike() {
    for_every_game(|game| {
        let original = at_start(game);
        let mut options = BuildOptions::default();
        let borrowed = Borrowed::from_banks(original.banks()).map_err(|it| it.to_string())?;
        options.interpreter = Some(borrowed);
        let rebuilt = rebuild(&decode(&original), &options)?;
        same(&transcript(original)?, &transcript(rebuilt).map_err(|it| format!("rebuilt, {it}"))?)
    });
}
