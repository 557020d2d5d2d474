//! The native rules beside the real interpreter, turn by turn, on real games.

use fastrand::Rng;
use pawprint_database::{ANY_WORD, Database, Entry, Interpreter, NO_WORD, Op, WordKind, flag};
use pawprint_driver::{Driver, Options, Wait};
use pawprint_explorer::{Command, Outcome, Rules, Sentence, World};

/// A game that asks more questions than this in one turn is given up.
const MOST_QUESTIONS: usize = 20;

fn pick<'a, T>(random: &mut Rng, items: &'a [T]) -> Option<&'a T> {
    items.get(random.u32(..items.len().max(1) as u32) as usize)
}

fn any_word(random: &mut Rng, database: &Database, kind: WordKind) -> u8 {
    let words: Vec<_> = database.vocabulary.iter().filter(|word| word.kind == kind).collect();
    pick(random, &words).map_or(NO_WORD, |word| word.number)
}

/// A sentence that matches one of the entries, often naming an object that is at hand.
fn sentence_for(
    random: &mut Rng,
    database: &Database,
    world: &World,
    entries: &[&Entry],
) -> Sentence {
    let Some(entry) = pick(random, entries) else { return Sentence::EMPTY };
    let mut sentence = Sentence::new(entry.verb, entry.noun);
    if matches!(entry.verb, ANY_WORD | NO_WORD) {
        sentence.verb = any_word(random, database, WordKind::Verb);
    }
    if matches!(entry.noun, ANY_WORD | NO_WORD) {
        let objects = database.objects.iter().zip(world.objects);
        let near: Vec<_> = objects.filter(|&(_, at)| at == world.location() || at > 252).collect();
        let object = pick(random, &near).filter(|_| random.u8(..4) > 0);
        (sentence.noun, sentence.adjective) =
            object.map_or((NO_WORD, NO_WORD), |(object, _)| (object.noun, object.adjective));
    }
    for condact in &entry.condacts {
        let word = condact.args[0];
        match condact.op {
            Op::Adject1 => sentence.adjective = word,
            Op::Adverb => sentence.adverb = word,
            Op::Prep => sentence.preposition = word,
            Op::Noun2 => sentence.noun2 = word,
            Op::Adject2 => sentence.adjective2 = word,
            _ => {}
        }
    }
    sentence
}

fn any_command(random: &mut Rng, database: &Database, world: &World) -> Command {
    let here = world.location();
    let could_run = |entry: &&Entry| {
        entry.condacts.first().is_none_or(|first| first.op != Op::At || first.args[0] == here)
    };
    let responses: Vec<_> = database.processes[0].entries.iter().filter(could_run).collect();
    let mut sentence = sentence_for(random, database, world, &responses);
    let mut speech = None;
    match random.u8(..20) {
        0 => return *pick(random, &[Command::Nonsense, Command::Yes, Command::No]).unwrap(),
        1..=5 => {
            let exits = database.locations.get(usize::from(here)).map(|room| &room.exits[..]);
            if let Some(exit) = pick(random, exits.unwrap_or_default()) {
                sentence = Sentence::new(exit.word, NO_WORD);
            }
        }
        6 => {
            let mut word = |kind| match random.bool() {
                true => any_word(random, database, kind),
                false => NO_WORD,
            };
            sentence = Sentence {
                verb: word(WordKind::Verb),
                noun: word(WordKind::Noun),
                adjective: word(WordKind::Adjective),
                adverb: word(WordKind::Adverb),
                preposition: word(WordKind::Preposition),
                noun2: word(WordKind::Noun),
                adjective2: word(WordKind::Adjective),
            };
        }
        7..=9 => {
            let has = |entry: &Entry, op| entry.condacts.iter().any(|condact| condact.op == op);
            let calls: Vec<_> = responses
                .into_iter()
                .filter(|entry| has(entry, Op::Process) || has(entry, Op::Parse))
                .collect();
            let tables = database.processes.iter().map(|table| &table.entries);
            let heard: Vec<_> = tables
                .filter(|entries| entries.iter().any(|entry| has(entry, Op::Parse)))
                .flatten()
                .collect();
            sentence = sentence_for(random, database, world, &calls);
            speech = random.bool().then(|| sentence_for(random, database, world, &heard));
        }
        _ => {}
    }
    Command::Say { sentence, speech }
}

/// Answers questions until the game wants a command or is over. Gives the first error's number.
fn send(driver: &mut Driver, line: &str, yes: &str) -> Option<u8> {
    let mut turn = driver.send_line(line).unwrap();
    for _ in 0..MOST_QUESTIONS {
        turn = match turn.wait {
            _ if !turn.errors.is_empty() => break,
            Wait::YesNo | Wait::FileName => driver.send_line(yes).unwrap(),
            Wait::Key { .. } => driver.send_key(' '),
            Wait::Tape => driver.give_up_loading(),
            _ => break,
        };
    }
    turn.errors.first().map(|error| error.number)
}

/// Flag 39, which follows the cursor, and the flags that the game copies it to.
fn cursor_flags(database: &Database) -> Vec<u8> {
    let entries = database.processes.iter().flat_map(|table| &table.entries);
    let copies = entries
        .flat_map(|entry| &entry.condacts)
        .filter(|condact| condact.op == Op::CopyFF && condact.args[0] == flag::SCROLL_TOP);
    copies.map(|copy| copy.args[1]).chain([flag::SCROLL_TOP]).collect()
}

fn differences(native: &World, real: &World, cursor_flags: &[u8]) -> Vec<String> {
    let mut found = Vec::new();
    let mut compare = |what: &str, native: &[u8], real: &[u8]| {
        let is_cursor = |at| what.ends_with("flag") && cursor_flags.contains(&(at as u8));
        for (at, (native, real)) in native.iter().zip(real).enumerate() {
            if native != real && !is_cursor(at) {
                found.push(format!("{what} {at} is {native}, not {real}"));
            }
        }
    };
    compare("flag", &native.flags, &real.flags);
    compare("object", &native.objects, &real.objects);
    compare("seed", &[native.seed], &[real.seed]);
    compare("has saved", &[native.saved.is_some().into()], &[real.saved.is_some().into()]);
    if let (Some(native), Some(real)) = (&native.saved, &real.saved) {
        compare("saved flag", &native[0], &real[0]);
        compare("saved object", &native[1], &real[1]);
    }
    found
}

/// Plays one game, and gives how many turns were compared.
fn play_both(mut driver: Driver, commands: usize) -> Result<usize, String> {
    // A later part of a game starts with LOAD, so it is put in the first location that it accepts.
    for location in 1..=u8::MAX {
        if matches!(driver.wait(), Wait::FileName | Wait::YesNo) {
            driver.send_line("Y").unwrap();
        }
        if *driver.wait() == Wait::Tape {
            driver.set_flag(flag::LOCATION, location);
            driver.give_up_loading();
        }
    }
    let start = driver.clone();
    let database = start.database().ok_or("no database")?;
    let rules = Rules::new(database, Interpreter::find(start.machine().banks()).unwrap().build);
    let yes = rules.typed(&Command::Yes, start.charmap()).unwrap();
    let mut world = World::of(&start).ok_or(format!("the game {}", start.wait()))?;
    let mut random = Rng::with_seed(1);
    let (cursor_flags, mut compared) = (cursor_flags(database), 0);
    for number in 0..commands {
        let (command, line) = loop {
            let command = any_command(&mut random, database, &world);
            if let Some(line) = rules.typed(&command, start.charmap()) {
                break (command, line);
            }
        };
        let outcome = rules.play(&mut world, &command, &mut ());
        let error = send(&mut driver, &line, &yes);
        let real = World::of(&driver).filter(|_| driver.database() == Some(database));
        let problems = match (outcome, error, *driver.wait(), &real) {
            (Outcome::NeedsMachine, ..) => vec![],
            (Outcome::Prompt, None, _, Some(real)) => differences(&world, real, &cursor_flags),
            (Outcome::Ended { .. }, None, Wait::GameOver, _) => vec![],
            (Outcome::Hang { .. }, None, Wait::Hang { .. }, _) => vec![],
            (Outcome::Error { number, .. }, Some(real), ..) if number == real => vec![],
            (_, _, wait, _) => vec![format!("{outcome:?}, but the game {wait} (error {error:?})")],
        };
        if !problems.is_empty() {
            return Err(format!("command {number}, {line}: {}", problems.join("; ")));
        }
        compared += usize::from(outcome != Outcome::NeedsMachine);
        match real {
            Some(_) if outcome == Outcome::Prompt => {}
            Some(real) => world = real,
            None => {
                driver = start.clone();
                driver.set_seed(random.u64(..));
                world = World::of(&driver).unwrap();
            }
        }
    }
    Ok(compared)
}

fn agree_on_every_game(commands: usize) {
    let Some(corpus) = pawprint_corpus::find() else { return };
    let mut failures = Vec::new();
    for game in corpus.paw_games() {
        let bytes = std::fs::read(&game.prompt).unwrap();
        let machine = pawprint_loader::load(&bytes, &Default::default()).unwrap().machine;
        match play_both(Driver::start(machine, &Options::default()).unwrap().0, commands) {
            Ok(compared) if compared > commands / 2 => println!("{}: {compared}", game.name),
            Ok(compared) => failures.push(format!("{}: only {compared} compared", game.name)),
            Err(problem) => failures.push(format!("{}: {problem}", game.name)),
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

#[test]
fn native_rules_keep_step_with_the_interpreter() {
    agree_on_every_game(200);
}

#[test]
#[ignore = "slow: plays 2,000 commands on every real game"]
fn native_rules_keep_step_with_the_interpreter_for_long() {
    agree_on_every_game(2000);
}

/// Errors, an ending, and the rules that real games seldom reach.
const CORNERS: &str = r#"
#include <english>
VOCABULARY {
  NOUN 5: "N"; NOUN 20: "ALL"; NOUN 50: "BAG"; NOUN 51: "HAT"; ADJECTIVE: "RED"; ADVERB: "FAST";
  VERB: "GET"; VERB: "DROP"; VERB: "SAY"; VERB: "KEEP"; VERB: "BACK"; VERB: "STRAY";
  VERB: "DEEP"; VERB: "QUIT"; VERB: "AGAIN"; VERB: "ROLL"; VERB: "NIGHT";
}
LOCATION hall { "Hall."; CONNECTIONS { N TO yard }; }
LOCATION yard { "Yard."; CONNECTIONS { N TO hall }; }
OBJECT bag { "A bag"; INITIALLYAT hall; WORDS BAG _; }
OBJECT hat { "A hat"; INITIALLYAT yard; WORDS HAT RED; }
RESPONSE UNSORTED {
  GET ALL: DOALL 255;
  GET _: AUTOG DONE;
  DROP ALL: DOALL 254;
  DROP _: AUTOD DONE;
  SAY _: PROCESS 3 DONE;
  KEEP _: RAMSAVE DONE;
  BACK _: RAMLOAD 60 DESC;
  STRAY _: CHANCE 20 PLUS 38 9;
  DEEP _: CHANCE 20 PROCESS 4;
  QUIT _: QUIT CHANCE 20 END;
  AGAIN _: RESET hall;
  ROLL _: RANDOM 61 ADD 61 62 COPYFF 61 3 COPYFF 61 4 COPYFF 61 10 WEIGHT 63;
  NIGHT _: RANDOM 0 MINUS 0 50 DESC;
}
PROCESS 1 { _ _: LISTOBJ; }
PROCESS 2 { _ _: WHATO; }
PROCESS 3 { _ _: PARSE PLUS 64 1 DONE; GET HAT: PLUS 65 1 PARSE NOTDONE; N _: MOVE 66; }
PROCESS 4 { _ _: PROCESS 4; }
"#;

#[test]
fn native_rules_keep_step_with_the_free_runtime() {
    let machine = pawprint_loader::load(CORNERS.as_bytes(), &Default::default()).unwrap().machine;
    let driver = Driver::start(machine, &Options::default()).unwrap().0;
    assert_eq!(play_both(driver, 1000), Ok(1000));
}
