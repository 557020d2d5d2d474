use std::collections::BTreeSet;

use pawprint_database::{
    Condact, Database, Entry, Exit, Game, Location, Op, Process, Word, WordKind,
};
use pawprint_inspect::Direction::{self, *};
use pawprint_inspect::{Layout, Map, Subject, Way, WayKind};
use pawprint_media::Media;

const COMPASS: [Direction; 8] =
    [North, South, East, West, NorthEast, NorthWest, SouthEast, SouthWest];
const ANY: u8 = 255;

fn word(spelling: &str, number: u8, kind: WordKind) -> Word {
    Word { spelling: format!("{spelling:5}").as_bytes().try_into().unwrap(), number, kind }
}

fn rooms(count: usize) -> Database {
    Database { locations: vec![Location::default(); count], ..Database::default() }
}

fn map_of(title: &str, database: Database) -> Map {
    Map::new(&Subject::new(
        title,
        Game { database, interpreter: None, state: None, warnings: Vec::new() },
    ))
}

fn entry(verb: u8, noun: u8, condacts: &str) -> Entry {
    let condact = |text: &str| {
        let mut parts = text.split_whitespace();
        let op = Op::from_name(parts.next().unwrap()).unwrap();
        Condact {
            op,
            args: [(); 2].map(|()| parts.next().map_or(0, |n| n.parse().unwrap())),
            address: 0,
        }
    };
    Entry { verb, noun, condacts: condacts.split(',').map(condact).collect(), address: 0 }
}

fn both_ways(links: &[(u8, Direction, u8)]) -> Vec<Way> {
    let pair = |&(a, way, b): &(u8, Direction, u8)| {
        [Way::new(a, b, Some(way)), Way::new(b, a, Some(way.opposite()))]
    };
    links.iter().flat_map(pair).collect()
}

fn side(layout: &Layout, way: &Way) -> Option<(i32, i32)> {
    let (from, to) = (layout.cell(way.from)?, layout.cell(way.to)?);
    Some((to.column.cmp(&from.column) as i32, to.row.cmp(&from.row) as i32))
}

/// No two boxes overlap, and no line enters one.
fn assert_clear(name: &str, svg: &str) {
    let document = roxmltree::Document::parse(svg).unwrap();
    let rooms = document.descendants().filter(|node| node.has_attribute("data-location"));
    let boxes: Vec<[f32; 4]> = rooms
        .map(|room| room.children().find(|node| node.has_tag_name("rect")).unwrap())
        .map(|rect| {
            ["x", "y", "width", "height"].map(|key| rect.attribute(key).unwrap().parse().unwrap())
        })
        .map(|[x, y, width, height]: [f32; 4]| [x, y, x + width, y + height])
        .collect();
    assert!(!boxes.is_empty(), "{name}");
    let overlap =
        |a: &[f32; 4], b: &[f32; 4]| a[0] < b[2] && b[0] < a[2] && a[1] < b[3] && b[1] < a[3];
    for (index, a) in boxes.iter().enumerate() {
        assert!(!boxes[..index].iter().any(|b| overlap(a, b)), "{name}: {a:?} is overlapped");
    }
    let is_line = |class: &str| class.starts_with("way") && !class.ends_with("arrow");
    for line in document.descendants().filter(|node| node.attribute("class").is_some_and(is_line)) {
        let numbers = line.attribute("d").unwrap()[1..].split([' ', ',']);
        let numbers: Vec<f32> = numbers.map(|number| number.parse().unwrap()).collect();
        for run in numbers.windows(4).step_by(2) {
            for part in (1..32).map(|part| part as f32 / 32.0) {
                let [x, y] = [0, 1].map(|axis| run[axis] + (run[axis + 2] - run[axis]) * part);
                assert!(
                    !boxes.iter().any(|b| overlap(&[x, y, x, y], b)),
                    "{name}: {run:?} enters a box"
                );
            }
        }
    }
}

#[test]
fn rooms_lie_where_the_compass_says() {
    let cases: [(&str, Vec<_>); 5] = [
        ("a star", (1..).zip(COMPASS).map(|(room, way)| (0, way, room)).collect()),
        ("a triangle", vec![(0, East, 1), (1, North, 2), (2, SouthWest, 0)]),
        (
            "a loop with a long side",
            vec![(0, East, 1), (1, East, 2), (2, South, 3), (3, West, 4), (4, North, 0)],
        ),
        (
            "two rooms that want one cell",
            vec![(0, East, 1), (1, South, 2), (0, South, 3), (3, East, 4)],
        ),
        ("a spiral", vec![(0, North, 1), (1, East, 2), (2, South, 3), (3, West, 4), (4, North, 5)]),
    ];
    for (why, links) in cases {
        let ways = both_ways(&links);
        let layout = Layout::new(ways.iter().map(|way| way.from), &ways);
        for way in &ways {
            assert_eq!(side(&layout, way), way.direction.unwrap().step(), "{why}: {way:?}");
        }
        let cells: BTreeSet<_> = layout.cells().map(|(_, cell)| cell).collect();
        assert_eq!(cells.len(), layout.cells().count(), "{why}");
    }
}

#[test]
fn up_is_above_and_only_the_given_rooms_are_laid_out() {
    let ways = both_ways(&[(0, Up, 1), (0, Down, 2), (0, East, 3)]);
    let layout = Layout::new([0, 1, 2], &ways);
    let cells: Vec<_> = layout.cells().map(|(room, cell)| (room, cell.column, cell.row)).collect();
    assert_eq!(cells, [(0, 0, 1), (1, 0, 0), (2, 0, 2)]);
}

#[test]
fn directions_are_known_by_spelling() {
    let cases: [(&[&str], u8, _); 8] = [
        (&["SOUTH"], 9, Some(South)),
        (&["NORTH", "NE"], 2, Some(NorthEast)),
        (&["ARRIB", "NORTE"], 5, Some(North)),
        (&["BAJAR"], 40, Some(Down)),
        (&["O"], 4, Some(West)),
        (&["NO"], 6, Some(NorthWest)),
        (&["SO"], 8, Some(SouthWest)),
        (&["XYZZY"], 2, None),
    ];
    for (spellings, number, expected) in cases {
        for is_spanish in [true, false] {
            let mut database = rooms(2);
            database.locations[0].exits.push(Exit { word: number, to: 1 });
            database
                .vocabulary
                .extend(spellings.iter().map(|text| word(text, number, WordKind::Verb)));
            database.vocabulary.extend(is_spanish.then(|| word("OESTE", 13, WordKind::Noun)));
            let expected =
                expected.filter(|_| is_spanish || !["O", "NO", "SO"].contains(&spellings[0]));
            assert_eq!(map_of("", database).ways()[0].direction, expected, "{spellings:?}");
        }
    }
}

#[test]
fn entries_make_ways_from_the_rooms_they_test_for() {
    let (north, jump, go, out) = (2, 30, 31, 5);
    let called = vec![entry(ANY, ANY, "NOTAT 4, DONE"), entry(ANY, ANY, "GOTO 5, PROCESS 3")];
    let cases: [(Entry, &[_]); 10] = [
        (entry(north, ANY, "AT 1, GOTO 2"), &[(1, 2, Some(North), "N")]),
        (entry(ANY, north, "EQ 38 1, LET 38 2"), &[(1, 2, Some(North), "N")]),
        (entry(ANY, ANY, "AT 1, EQ 33 30, GOTO 2"), &[(1, 2, None, "JUMP")]),
        (entry(go, ANY, "AT 1, PREP 5, GOTO 2"), &[(1, 2, Some(Out), "GO OUT")]),
        (
            entry(jump, ANY, "ATGT 1, ATLT 4, PLUS 38 5"),
            &[(2, 7, None, "JUMP"), (3, 8, None, "JUMP")],
        ),
        (entry(north, ANY, "PROCESS 3"), &[(4, 5, Some(North), "N")]),
        (entry(jump, ANY, "GOTO 2"), &[]),
        (entry(jump, ANY, "AT 1, GOTO 2, COPYFF 60 38"), &[]),
        (entry(jump, ANY, "AT 1, DONE, GOTO 2"), &[]),
        (entry(jump, ANY, "AT 1, GOTO 99"), &[]),
    ];
    for (entry, expected) in cases {
        let mut database = rooms(12);
        database.vocabulary = vec![
            word("NORTH", north, WordKind::Noun),
            word("N", north, WordKind::Noun),
            word("JUMP", jump, WordKind::Verb),
            word("GO", go, WordKind::Verb),
            word("OUT", out, WordKind::Preposition),
        ];
        let tables = [vec![entry.clone()], vec![], vec![], called.clone()];
        database.processes = tables.map(|entries| Process { entries, address: 0 }).into();
        let map = map_of("", database);
        assert!(map.ways().iter().all(|way| way.kind == WayKind::Entry));
        let found: Vec<_> =
            map.ways().iter().map(|way| (way.from, way.to, way.direction, &*way.words)).collect();
        assert_eq!(found, expected, "{entry:?}");
    }
}

#[test]
fn the_title_page_is_set_aside_and_titles_are_short() {
    let mut database = rooms(3);
    database.vocabulary.push(word("N", 2, WordKind::Noun));
    database.locations[1].exits.push(Exit { word: 2, to: 2 });
    database.locations[1].text = b"You are in a damp cellar. It drips."[..].into();
    database.locations[2].text = b"OLD HALL It is cold."[..].into();
    database.processes = vec![Process::default(); 2];
    database.processes[1].entries.push(entry(ANY, ANY, "AT 0, ANYKEY, GOTO 1, DESC"));
    let map = map_of("", database);
    assert_eq!((map.start(), map.layout().cell(0)), (Some(1), None));
    assert_eq!([map.room_title(1), map.room_title(2)], ["Damp cellar", "OLD HALL"]);
    assert!(map.to_trizbort().contains("flow=\"oneWay\" style=\"dashed\""));
}

#[test]
fn a_games_text_stays_text() {
    let hostile = "a</text><script>\"&]]>\\";
    let mut database = rooms(2);
    database.vocabulary.push(word("<&\">", 2, WordKind::Verb));
    database.locations[0].exits.push(Exit { word: 2, to: 1 });
    database.locations[0].text = hostile.as_bytes().into();
    let map = map_of(&format!("{hostile}\u{1}"), database);
    for file in [map.to_svg(), map.to_trizbort()] {
        let document = roxmltree::Document::parse(&file).unwrap();
        assert!(!document.descendants().any(|node| node.has_tag_name("script")));
        assert!(
            document
                .descendants()
                .any(|node| node.text().is_some_and(|text| text.contains(hostile)))
        );
    }
    assert!(map.to_dot().starts_with(r#"digraph "a</text><script>\"&amp;]]>\\"#));
}

#[test]
fn random_mazes_are_drawn_clear() {
    let mut random = fastrand::Rng::with_seed(1);
    for count in [2, 3, 5, 9, 20, 60, 252] {
        let mut database = rooms(count.into());
        let spellings = "N S E W NE NW SE SW U D".split(' ');
        database.vocabulary =
            (2..).zip(spellings).map(|(n, text)| word(text, n, WordKind::Noun)).collect();
        for location in &mut database.locations {
            location.exits =
                (0..4).map(|_| Exit { word: random.u8(2..12), to: random.u8(..count) }).collect();
        }
        assert_clear(&format!("{count} rooms"), &map_of("", database).to_svg());
    }
}

#[test]
fn real_games_are_drawn_clear_and_by_the_compass() {
    let Some(corpus) = pawprint_corpus::find() else { return };
    let (mut total_agreed, mut total) = (0, 0);
    for game in corpus.paw_games() {
        let bytes = std::fs::read(&game.prompt).unwrap();
        let Media::Snapshot(snapshot) = pawprint_media::open(&bytes, None).unwrap().media else {
            panic!("{} is not a snapshot", game.name)
        };
        let subject = Subject::new("", Game::from_banks(&snapshot.banks, snapshot.model).unwrap());
        let map = Map::new(&subject);
        assert_clear(&game.name, &map.to_svg());
        assert_eq!(map.to_svg(), Map::new(&subject).to_svg(), "{}", game.name);
        roxmltree::Document::parse(&map.to_trizbort()).unwrap();
        let agreements: Vec<bool> = (map.ways().iter().filter(|way| way.from != way.to))
            .filter_map(|way| Some(side(map.layout(), way)? == way.direction?.step()?))
            .collect();
        let (agreed, all) = (agreements.iter().filter(|&&agrees| agrees).count(), agreements.len());
        println!("{}: {agreed} of {all}", game.name);
        (total_agreed, total) = (total_agreed + agreed, total + all);
    }
    // Mazes and bent passages contradict themselves, so no layout can obey every exit.
    assert!(total_agreed * 10 >= total * 9, "{total_agreed} of {total} exits agree");
}
