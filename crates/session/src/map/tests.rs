use pawprint_database::{Database, Game, Location, State, Text, Word, WordKind, flag};
use pawprint_inspect::Subject;

use super::{PlayerMap, Visited};

const ROOMS: [&str; 6] = ["Vault", "Hall", "Yard", "Attic", "Kitchen garden by the wall", "Pond"];
const PART: u32 = 7;
/// A command, the turn count after it, and where the player then is.
type Step = (&'static str, u8, u8);

fn subject() -> Subject {
    let room = |name: &str| Location { text: Text::from(name.as_bytes()), ..Location::default() };
    let word = |(spelling, number): (&str, u8)| Word {
        spelling: format!("{spelling:5}").as_bytes().try_into().unwrap(),
        number,
        kind: if number < 20 { WordKind::Noun } else { WordKind::Verb },
    };
    let compass = "N S E W NE NW SE SW UP IN".split(' ').zip(2..);
    let database = Database {
        locations: ROOMS.map(room).into(),
        vocabulary: compass.chain([("NORTH", 2), ("GO", 20), ("PUT", 21)]).map(word).collect(),
        ..Database::default()
    };
    Subject::new("", Game { database, ..Game::default() })
}

fn state(turns: u8, location: u8) -> State {
    let mut state = State::at_start(&Database::default());
    state.flags[usize::from(flag::TURNS_LOW)] = turns;
    state.flags[usize::from(flag::LOCATION)] = location;
    state
}

/// Starts in the hall.
fn walk(steps: &[Step]) -> Visited {
    let mut visited = Visited::default();
    visited.arrive_in(PART, &state(0, 1));
    for &(command, turns, location) in steps {
        visited.command(command);
        visited.arrive_in(PART, &state(turns, location));
    }
    visited
}

fn map(visited: &Visited) -> PlayerMap {
    visited.map_of(PART, &subject()).unwrap()
}

#[test]
fn only_a_single_move_that_was_really_made_joins_two_rooms() {
    let cases: &[(&str, Step, &str)] = &[
        ("a direction", ("n", 1, 2), " Ways taken: north to room 2, Yard."),
        ("in a sentence", (" Go  Northwards", 1, 2), " Ways taken: north to room 2, Yard."),
        ("another command", ("Put it IN", 1, 2), " Ways taken: \"put it in\" to room 2, Yard."),
        ("two moves on one line", ("n, e", 2, 2), ""),
        ("a position loaded", ("load", 40, 2), ""),
    ];
    for &(why, step, ways) in cases {
        let expected = format!("You are in room 2, Yard.\nRoom 1, Hall.{ways}\n");
        assert_eq!(map(&walk(&[step])).words(), expected, "{why}");
    }
    assert_eq!(map(&walk(&[("n", 1, 1)])).words(), "You are in room 1, Hall.\n", "no way north");
}

#[test]
fn a_room_has_no_name_until_it_has_been_seen_in_the_light() {
    let (mut visited, mut dark) = (Visited::default(), state(0, 3));
    dark.flags[usize::from(flag::DARK)] = 1;
    for (lamp, title) in [(1, "Darkness"), (3, "Attic"), (1, "Attic")] {
        dark.objects[0] = lamp;
        visited.arrive_in(PART, &dark);
        assert_eq!(map(&visited).words(), format!("You are in room 1, {title}.\n"));
    }
}

#[test]
fn a_copy_kept_for_undo_and_another_part_each_have_a_map_of_their_own() {
    let before = walk(&[]);
    let mut after = before.clone();
    after.arrive_in(PART, &state(1, 2));
    after.arrive_in(PART + 1, &state(2, 5));
    assert_eq!(map(&before).words(), "You are in room 1, Hall.\n");
    assert_eq!(after.map_of(PART + 1, &subject()).unwrap().words(), "You are in room 1, Pond.\n");
}

#[test]
fn compass_moves_are_lines_and_the_rest_are_listed() {
    let steps = [("e", 1, 2), ("w", 2, 1), ("s", 3, 4), ("ne", 4, 2), ("s", 5, 5), ("up", 6, 1)];
    let expected = "\
╔1══════════╗   ┌2──────────┐
║   Hall    ║───│   Yard    │
╚═══════════╝   └───────────┘
      ↓       ↗       ↓
┌3──────────┐   ┌4──────────┐
│Kitchen ga…│   │   Pond    │
└───────────┘   └───────────┘
4 → 1: up
";
    assert_eq!(map(&walk(&steps)).boxes(29), expected);
}

#[test]
fn any_walk_fits_the_width_shows_the_player_and_hides_the_unvisited() {
    let mut random = fastrand::Rng::with_seed(4);
    let commands = ["n", "s", "e", "w", "ne", "nw", "se", "sw", "up"];
    for _ in 0..200 {
        let step = |turn| (random.choice(commands).unwrap(), turn, random.u8(1..6));
        let steps: Vec<Step> = (1..12).map(step).collect();
        let (map, width) = (map(&walk(&steps)), random.usize(24..120));
        let boxes = map.boxes(width);
        assert!(boxes.lines().all(|line| line.chars().count() <= width), "{width}:\n{boxes}");
        assert_eq!(boxes.matches('║').count(), 2, "{boxes}");
        assert!(!(boxes + &map.words()).contains(ROOMS[0]));
    }
}
