use std::collections::BTreeMap;
use std::path::Path;
use std::sync::atomic::AtomicBool;

use pawprint_compiler::{CompileOptions, compile};
use pawprint_database::{Build, CARRIED, Database, flag};

use super::*;
use crate::rules::{Outcome, Rules};

/// A key opens a chest, whose coin buys a way into the vault, where two faults wait.
const GAME: &str = r#"
#include <english>
VOCABULARY {
  NOUN 2: "NORTH"; NOUN 3: "SOUTH"; NOUN 4: "DOWN";
  NOUN 50: "KEY"; NOUN 51: "COIN"; NOUN 52: "CHEST"; NOUN 53: "GUARD"; NOUN 54: "LEVER";
  NOUN 55: "ROPE"; NOUN 56: "BELL";
  VERB 20: "GET"; VERB 21: "DROP"; VERB 22: "OPEN"; VERB 23: "SAY"; VERB 24: "PULL";
}
LOCATION hall 0 { "Hall"; CONNECTIONS { NORTH TO gate SOUTH TO shed DOWN TO pit }; }
LOCATION shed 1 { "Shed"; CONNECTIONS { NORTH TO hall }; }
LOCATION gate 2 { "Gate"; CONNECTIONS { SOUTH TO hall }; }
LOCATION vault 3 { "Vault"; CONNECTIONS { SOUTH TO gate }; }
LOCATION pit 4 { "Pit"; }
OBJECT key 0 { "A key"; INITIALLYAT shed; WORDS KEY _; WEIGHT 1; }
OBJECT coin 1 { "A coin"; WORDS COIN _; WEIGHT 1; }
RESPONSE UNSORTED {
  PULL BELL: AT vault EQ 99 7 DONE;
  OPEN CHEST: AT hall CARRIED key DESTROY key CREATE coin DONE;
  SAY GUARD: AT gate PROCESS 3 DONE;
  NORTH _: AT gate NOTZERO 60 GOTO vault DESC;
  PULL LEVER: AT vault SET 61 DESC;
  PULL ROPE: AT vault SET 62 COPYFO 62 coin DONE;
  OPEN BELL: AT vault LET 30 100 END;
  GET _: AUTOG DONE;
  DROP _: AUTOD DONE;
}
PROCESS 1 { _ _: NOTZERO 61 DESC; }
PROCESS 2 { _ _: PLUS 70 1; }
PROCESS 3 UNSORTED {
  _ _: PARSE DONE;
  OPEN _: CARRIED coin DESTROY coin SET 60 DONE;
}
"#;

const BUDGET: Budget =
    Budget { seconds: None, turns: Some(100_000), memory: 1 << 28, seed: 1, threads: 1 };

struct Game {
    database: Database,
    rules: Rules,
    start: World,
}

impl Game {
    fn new() -> Self {
        Self::of(GAME)
    }

    fn of(source: &str) -> Self {
        let files = |_: &Path| Ok(source.into());
        let program = compile(Path::new("game.paw"), &files, &CompileOptions::default());
        let database = program.unwrap_or_else(|errors| panic!("{errors}")).database;
        let (mut flags, mut objects) = ([0; 256], [0; 256]);
        flags[usize::from(flag::MAX_CARRIED)] = 4;
        flags[usize::from(flag::STRENGTH)] = 10;
        for (place, object) in objects.iter_mut().zip(&database.objects) {
            *place = object.start;
        }
        let start = World { flags, objects, saved: None, seed: 0, has_extern: false };
        Self { rules: Rules::new(&database, Build::Free), database, start }
    }

    fn search(&self, goal: Option<Goal>, budget: Budget, is_stopped: bool) -> Finds {
        let (starts, stop) = ([self.start.clone()], AtomicBool::new(is_stopped));
        search(&self.rules, &self.database, &starts, goal, &budget, &stop, &|_| {})
    }

    /// The state after a path, and how its last turn ended.
    fn follow(&self, path: &[Command]) -> (World, Outcome) {
        let (mut world, mut outcome) = (self.start.clone(), Outcome::Prompt);
        for command in path {
            assert_eq!(outcome, Outcome::Prompt);
            outcome = self.rules.play(&mut world, command, &mut ());
        }
        (world, outcome)
    }
}

#[test]
fn faults_and_endings_behind_a_puzzle_are_found_with_paths_that_lead_to_them() {
    let game = Game::new();
    let mut kinds = Vec::new();
    for Find { what, path, .. } in game.search(None, BUDGET, false).finds {
        let (world, outcome) = game.follow(&path);
        match what {
            What::Ending { .. } => kinds.push("ending"),
            What::Error { .. } => kinds.push("error"),
            What::Hang { .. } => kinds.push("hang"),
            What::NoWayOut(room) => {
                assert_eq!((room, world.location()), (4, 4));
                kinds.push("trap");
                continue;
            }
            _ => continue,
        }
        assert_eq!(What::of(outcome), Some(what));
    }
    assert_eq!(kinds, ["ending", "error", "hang", "trap"]);
}

/// Each way to set flag 99 hides among so many words that luck would not find it in time.
#[test]
fn conditions_that_an_entry_does_not_name_are_worked_out() {
    let nouns: String = (50..250).map(|n| format!("NOUN {n}: \"N{n}\";")).collect();
    let cases = [
        (
            "an earlier entry wants words",
            "SAY N50: NOTEQ 44 77 DONE; SAY N50: NOTEQ 45 9 DONE; SAY N50: SET 99;",
        ),
        (
            "an earlier entry notes who is spoken to",
            "_ N88: NOUN2 N77 LET 60 1; SAY _: ADJECT1 RED EQ 60 1 SET 99; _ _: CLEAR 60;",
        ),
    ];
    for (case, entries) in cases {
        let game = Game::of(&format!(
            "#include <english>
            VOCABULARY {{ VERB 20: \"SAY\"; ADJECTIVE 9: \"RED\"; {nouns} }}
            LOCATION hall 0 {{ \"Hall\"; }} OBJECT coin 0 {{ \"A coin\"; }}
            RESPONSE UNSORTED {{ {entries} }}"
        ));
        let goal = |world: &World| world.flags[99] != 0;
        let found = game.search(Some(&goal), Budget { turns: Some(2000), ..BUDGET }, false);
        assert!(found.finds.iter().any(|find| find.what == What::Goal), "{case}");
    }
}

#[test]
fn an_entry_that_never_runs_has_its_furthest_failed_condition() {
    let finds = Game::new().search(None, BUDGET, false);
    assert_eq!(finds.nearest_miss, BTreeMap::from([((0, 0), 1)]));
}

#[test]
fn the_result_is_the_same_for_any_number_of_threads() {
    let game = Game::new();
    let [one, two, five] = [1, 2, 5]
        .map(|threads| game.search(None, Budget { threads, turns: Some(30_001), ..BUDGET }, false));
    assert_eq!(one.turns_played, 30_001);
    assert_eq!(one, two);
    assert_eq!(one, five);
}

#[test]
fn the_goal_ends_the_search() {
    let game = Game::new();
    let goal = |world: &World| world.flags[30] >= 100;
    let finds = game.search(Some(&goal), BUDGET, false);
    let find = finds.finds.iter().find(|find| find.what == What::Goal).unwrap();
    assert!(goal(&game.follow(&find.path).0));
    assert!(finds.turns_played < BUDGET.turns.unwrap());
}

#[test]
fn a_stopped_search_gives_what_it_has() {
    let finds = Game::new().search(None, Budget { turns: None, ..BUDGET }, true);
    assert_eq!(finds.turns_played, 0);
    assert_eq!(finds.finds[0], Find { what: What::Room(0), start: 0, path: Vec::new() });
}

#[test]
fn paths_fit_the_memory() {
    let memory = 30_000;
    let finds = Game::new().search(None, Budget { memory, ..BUDGET }, false).finds;
    let longest = finds.iter().map(|find| find.path.len()).max().unwrap();
    assert!((1..5).contains(&longest), "{longest}");
}

#[test]
fn a_state_is_its_objects_and_flags_but_not_its_counters() {
    let Game { database, start, .. } = Game::new();
    let facts = Facts::new(&database);
    let counts = [flag::TURNS_LOW, flag::TURN_TIMER_1, flag::VERB, 70].map(|flag| (flag, true));
    let others = [flag::DARK, flag::SCORE, flag::LOCATION, 11].into_iter().chain(71..=255);
    for (flag, is_same) in counts.into_iter().chain(others.map(|flag| (flag, false))) {
        let mut world = start.clone();
        world.flags[usize::from(flag)] += 1;
        assert_eq!(facts.same(&start, &world), is_same, "flag {flag}");
    }
    for object in 0..2 {
        let mut world = start.clone();
        world.objects[object] = CARRIED;
        assert!(!facts.same(&start, &world), "object {object}");
    }
}
