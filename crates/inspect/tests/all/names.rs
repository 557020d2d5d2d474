use pawprint_database::{DrawAction, Exit, Game, Pen};
use pawprint_inspect::{Map, Subject, html};
use pawprint_media::Media;

use crate::sketch::{scrambled, sketch};

/// The sketch's own two rooms are left out.
fn names(statements: &str) -> Vec<String> {
    sketch(statements).room_names().split_off(2)
}

fn assert_names(cases: &[(&str, &str)]) {
    for (description, expected) in cases {
        assert_eq!(names(&format!("room {description}")), [*expected], "{description:?}");
    }
}

#[test]
fn a_heading_is_told_by_its_line_colour_or_capitals() {
    assert_names(&[
        ("The Mill Race\rYou are on a plank.", "The Mill Race"),
        ("*** Loft (east) ***\r\rdust hangs in the air.", "Loft (east)"),
        ("\x10\x05Apple Store\x10\x07 You are in a shed.", "Apple Store"),
        ("\x14\x01DECK A\x14\x00Gulls wheel over the sea.", "DECK A"),
        ("Pump House                      You are in a shed.", "Pump House"),
        ("OLD HALL A rat runs by.", "OLD HALL"),
        ("ST. ANNE'S WELL. It is dry.", "ST. ANNE'S WELL"),
    ]);
}

#[test]
fn prose_that_is_coloured_or_wrapped_by_hand_is_no_heading() {
    assert_names(&[
        ("You are in the \x10\x05Map Room\x10\x07.", "Map Room"),
        ("\x10\x02T\x10\x07he cellar smells of tar.", "Cellar"),
        ("Rain drips into the\rold barn.", "Old barn"),
        ("YOU ARE IN A CAVE.", "CAVE"),
    ]);
}

#[test]
fn prose_gives_the_noun_phrase_of_its_place() {
    assert_names(&[
        ("You are standing in a low, damp cellar which smells of tar.", "Damp cellar"),
        ("I'm at the top of the tower, out of breath.", "Top of the tower"),
        ("You are outside a bakery. It is shut.", "Outside a bakery"),
        ("You're in front of the mill.", "In front of the mill"),
        ("You are on a track leading north.", "Track"),
        ("You are in some sort of workshop.", "Workshop"),
        ("The narrow lane bends here.", "Narrow lane"),
        ("Bats scatter as you enter the belfry.", "Belfry"),
        ("Pots of every size fill this busy kitchen.", "Busy kitchen"),
        ("You are in a room full of pikes. It is clearly the Guard Room.", "Guard Room"),
    ]);
}

#[test]
fn spanish_prose_does_too() {
    for (description, expected) in [
        ("Estas en una calle estrecha que sube a la plaza.", "Calle estrecha"),
        ("Te encuentras junto al pozo de la aldea.", "Junto al pozo de la aldea"),
        ("La sala de mapas tiene una mesa en el centro.", "Sala de mapas"),
        ("Esto es un granero muy viejo de la granja.", "Granero"),
    ] {
        let statements =
            format!("room {description}; room El fin de la senda en un claro de la selva");
        assert_eq!(names(&statements)[0], expected);
    }
}

#[test]
fn a_games_own_opening_is_learnt() {
    let rooms = "room Ada trudges into the gloom.; room Ada trudges into a snowdrift.; \
                 room Ada trudges into the wind.; room Owls hoot as Ada enters the hide.";
    assert_eq!(names(rooms), ["Gloom", "Snowdrift", "Wind", "Hide"]);
}

#[test]
fn a_blank_room_is_named_by_what_process_1_prints_there() {
    let game = "room; room; room; room; exit 2 3; exit 3 4; exit 4 5; exit 5 2; \
        message Tuesday; message THE FEN\r Reeds sway.; message You are in a punt.; message A Heron; \
        1 _ _: MES 0; 1 _ _: AT 2 ZERO 60 MES 3; 1 _ _: ATGT 1 ATLT 4 MESSAGE 1 DONE; \
        1 _ _: NOTAT 5 PROCESS 3; 3 _ _: ATGT 1 MESSAGE 2";
    assert_eq!(names(game), ["THE FEN", "THE FEN", "Punt", ""]);
}

#[test]
fn a_status_bar_names_the_rooms_but_a_lone_sign_does_not() {
    let bar =
        "message Great Hall; message Stable Yard; 2 _ _: PRINTAT 0 0 PROCESS 3; 3 _ _: AT 0 MES 0";
    assert_eq!(sketch(bar).room_names()[0], "A hall with many doors");
    let bar = sketch(&format!("{bar}; 3 _ _: AT 1 MES 1"));
    assert_eq!(bar.room_names(), ["Great Hall", "Stable Yard"]);
}

#[test]
fn headings_may_be_kept_in_other_locations() {
    let mut subject = sketch("room The Buttery; room The Close; 0 _ _: PLUS 38 2 DESC");
    for location in &mut subject.game.database.locations[..2] {
        location.text = b"It is cold here."[..].into();
    }
    assert_eq!(subject.room_names()[..2], ["The Buttery", "The Close"]);
}

#[test]
fn a_pictures_caption_names_its_room_but_tiles_do_not() {
    let drawn = |captions: [&str; 2]| {
        let mut subject = sketch("");
        for (location, caption) in subject.game.database.locations.iter_mut().zip(captions) {
            let letter = |(column, character)| {
                DrawAction::Text { character, font: 0, column, row: 1, pen: Pen::default() }.into()
            };
            location.picture.commands = (4..).zip(caption.bytes()).map(letter).collect();
        }
        subject.room_names()
    };
    assert_eq!(drawn(["MOOT HALL", "TILT YARD"]), ["MOOT HALL", "TILT YARD"]);
    assert_eq!(drawn(["ABABAB", "CDCDCD"]), sketch("").room_names());
}

#[test]
fn maps_and_the_report_use_the_names() {
    let mut subject = sketch("room; message THE FEN; 1 _ _: AT 2 MESSAGE 0");
    subject.game.database.locations[1].exits.push(Exit { word: 3, to: 2 });
    assert_eq!(Map::new(&subject).room_title(2), "THE FEN");
    assert!(html(&subject).contains(">2 THE FEN</a>"));
}

fn assert_whole(names: &[String]) {
    for name in names {
        let last = name.rsplit(' ').next().unwrap().to_lowercase();
        let dangling = ["the", "of", "which", "el", "la", "de", "del", "que"];
        assert!(!dangling.contains(&&*last) && name.chars().count() <= 40, "{name:?}");
    }
}

#[test]
fn no_text_gives_a_name_that_is_long_or_cut_short() {
    let mut random = fastrand::Rng::with_seed(1);
    let english = "You are in the The of which hall end front by to and , . \r This is standing one \
                   entrance north HALL THE OF extraordinarily";
    let spanish = "Estas en el la La de del que sala junto al parte y , . \r Esto es entrada DE";
    for words in [english, spanish].repeat(400) {
        let words: Vec<&str> = words.split(' ').collect();
        let text: Vec<&str> =
            (0..random.usize(..16)).map(|_| words[random.usize(..words.len())]).collect();
        let mut subject = sketch("");
        subject.game.database.locations[0].text = text.join(" ").as_bytes().into();
        subject.game.database.locations[1].text = words.join(" ").as_bytes().into();
        assert_whole(&subject.room_names());
        let scrambled = scrambled(&mut random);
        assert_eq!(scrambled.room_names().len(), scrambled.database().locations.len().min(256));
    }
}

#[test]
fn real_games_rooms_have_their_names() {
    let Some(corpus) = pawprint_corpus::find() else { return };
    let expected = [
        ("dark-tower", 10, "THE FOREST"),
        ("knight-life", 7, "The Stable"),
        ("jekyll-hyde", 4, "The Drawing Room"),
        ("hibernated1", 6, "LABORATORY"),
        ("bardic-rite", 83, "Bottom of the well"),
    ];
    for game in corpus.paw_games() {
        let bytes = std::fs::read(&game.prompt).unwrap();
        let Media::Snapshot(snapshot) = pawprint_media::open(&bytes, None).unwrap().media else {
            panic!("{} is not a snapshot", game.name)
        };
        let subject = Subject::new("", Game::from_banks(&snapshot.banks, snapshot.model).unwrap());
        let names = subject.room_names();
        assert_whole(&names);
        for &(_, room, name) in expected.iter().filter(|(name, ..)| *name == game.name) {
            assert_eq!(names[room], name);
        }
    }
}

#[test]
fn containers_and_picture_subroutines_are_rooms_only_if_the_player_can_be_there() {
    let cases = [
        ("a location that nothing leads to", "", true),
        ("the inside of a container", "object 0; container 0", false),
        ("a container to climb into", "object 0; container 0; 0 _ _: GOTO 2", true),
        ("a subroutine", "gosub 2 1; gosub 0 2", false),
        ("a subroutine with a way in", "gosub 2 1; exit 0 2", true),
        ("a subroutine with a way out", "gosub 2 1; exit 2 0", true),
        ("one that LET leads to", "gosub 2 1; 0 _ _: LET 38 2", true),
    ];
    for (why, statements, expected) in cases {
        assert_eq!(sketch(&format!("room Third; {statements}")).is_room(2), expected, "{why}");
    }
}
