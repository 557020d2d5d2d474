use pawprint_database::Text;

use super::*;

/// Reads a stream: `{...}` is a control code, `#` a graphic and `|` the end of a stored text.
fn output(stream: &str) -> Output {
    let mut output = Output::default();
    let mut rest = stream;
    while let Some(character) = rest.chars().next() {
        rest = &rest[1..];
        match character {
            '{' => {
                let (name, after) = rest.split_once('}').unwrap();
                rest = after;
                output.push(control(name));
            }
            '|' => {}
            '\n' => output.push(Event::NewLine),
            '#' => output.push(Event::Char { code: 144, font: 0 }),
            _ => output.push(Event::Char { code: character as u8, font: 0 }),
        }
    }
    output
}

fn control(name: &str) -> Event {
    let words: Vec<&str> = name.split(' ').collect();
    let number = |at: usize| words[at].parse::<u8>().unwrap();
    match words[0] {
        "at" => Event::At { row: number(1), column: number(2) },
        "tab" => Event::Tab(number(1)),
        "ink" => Event::Ink(number(1)),
        "site" => Event::Source(Some(Site { process: number(1), entry: 0, condact: 0 })),
        "inverse" => Event::Inverse(true),
        "reset" => Event::ResetColours,
        "half" => Event::HalfTab,
        "left" => Event::Backspace,
        "save" => Event::SaveAt,
        "back" => Event::BackAt,
        "cls" => Event::Clear,
        "prompt" => Event::Prompt,
        _ => panic!("no such control: {name}"),
    }
}

/// As [`output`], from a game whose texts are those of the stream and `others`.
fn game_output(stream: &str, others: &str) -> Output {
    let store = |text: &str| {
        let code = |event: &Event| match *event {
            Event::Char { code, .. } => code,
            Event::NewLine => 13,
            _ => 0,
        };
        Text::from(&output(text).events.iter().map(code).collect::<Vec<u8>>()[..])
    };
    let texts: Vec<Text> = stream.split('|').chain(others.split('|')).map(store).collect();
    let database = Database { messages: texts, ..Database::default() };
    let mut output = output(stream);
    output.set_game(Arc::new(Charmap::detect(&database)), Some(Arc::new(database)));
    output
}

#[rustfmt::skip]
#[test]
fn layout_for_32_columns_is_undone() {
    let cases = [
        ("wrapped prose is one line", "The lamp gutters and the room is dark again. Something stirs.",
            "The lamp gutters and the room is dark again. Something stirs."),
        ("a new line with room to spare stays", "Cellar\nIt is damp.", "Cellar\nIt is damp."),
        ("padding to the margin is a line break", "Cellar                          It is damp.", "Cellar\nIt is damp."),
        ("two spaces at the margin are not", "You wait, and the hours go by.  Nothing comes.",
            "You wait, and the hours go by. Nothing comes."),
        ("a space saved at the margin returns", "Before the tide turns, you shall{ink 9}need a boat.",
            "Before the tide turns, you shall need a boat."),
        ("a stop stays with its word", "Before the tide turns, find {ink 2}oars{ink 9}.", "Before the tide turns, find oars."),
        ("a drop capital stays with its word", "The sign over the door reads: {ink 2}W{ink 9}elcome",
            "The sign over the door reads: Welcome"),
        ("a word wider than the screen is whole", "Aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaargh", "Aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaargh"),
        ("a compound keeps its hyphen", "A narrow path runs to the north- east.", "A narrow path runs to the north-east."),
        ("an ending loses its hyphen", "A narrow path runs on, meander- ing.", "A narrow path runs on, meandering."),
        ("a hanging indent joins", "(1) To see what you carry with\n    you, type I.", "(1) To see what you carry with you, type I."),
        ("an inset quotation joins", "  \"We had a carter from the\n   neighbouring mill to supper\"", "\"We had a carter from the neighbouring mill to supper\""),
        ("a dash keeps its spaces", "A narrow path runs to the mill - carefully.", "A narrow path runs to the mill - carefully."),
        ("justified rows join", "The  miller  looks  up  from his\nsacks and  nods  at  you.  Flour\nhangs in the air.",
            "The miller looks up from his sacks and nods at you. Flour hangs in the air."),
        ("a row of such prose may end a sentence", "The miller looks up from his\nsacks and nods at you slowly.\nFlour hangs in the air.",
            "The miller looks up from his sacks and nods at you slowly. Flour hangs in the air."),
        ("two full sentences stay apart", "The door is locked and barred.\nSomebody coughs.", "The door is locked and barred.\nSomebody coughs."),
        ("a wide heading stays apart", "THE GREAT HALL OF THE OLD KINGS\nBanners hang here.", "THE GREAT HALL OF THE OLD KINGS\nBanners hang here."),
        ("titles lose their margins", "\n\n            THE MILL\n\n\n\n           by  Nobody\n", "THE MILL\n\nby Nobody"),
        ("verse keeps its lines", "  The wheel goes round,\n  the corn is ground", "The wheel goes round,\nthe corn is ground"),
        ("a row of graphics is a gap", "Mill\n################################It is dusty.", "Mill\n\nIt is dusty."),
        ("so is a rule", "Mill\n-=-=-=-=-=-=-=-=\nIt is dusty.", "Mill\n\nIt is dusty."),
        ("and a short one of one sign", "Mill\n          * * *\nIt is dusty.", "Mill\n\nIt is dusty."),
        ("a graphic parts words", "## Mill#Lane ##", "Mill Lane"),
        ("tabs part words", "rope{half}lamp{half}key{tab 9}oar", "rope lamp\nkey oar"),
        ("an underline does not replace its letter", "No{left}_ way", "No way"),
        ("addressed text is read by row and column", "{cls}{at 5 9}three{at 4 8}two{at 4 0}one", "one two\nthree"),
        ("story that is printed over was still read", "{at 5 0}Day one{at 5 0}Day two", "Day one\n\nDay two"),
        ("a status line comes once, as last drawn",
            "You go{save}{at 0 0}Mill{tab 20}Turns 1{back} north.{save}{at 0 26}2{back}", "Mill  Turns 2\nYou go north."),
        ("one at the foot comes last", "{save}{at 21 0}Score 5{back}Taken.", "Taken.\nScore 5"),
    ];
    for (why, stream, expected) in cases {
        assert_eq!(output(stream).text(), expected, "{why}");
    }
}

#[rustfmt::skip]
#[test]
fn the_games_other_texts_settle_what_position_cannot() {
    let habit = "The old road climbs to the moun tain|The old road drops to a wide val ley|\
                 The old road ends at a small vil lage|mountain valley village";
    let cases = [
        ("a hyphen goes from a known word", "The old road climbs to the moun- tain", "a mountain",
            "The old road climbs to the mountain"),
        ("an author who splits words has them mended", "The old road leads to a new cas tle", &*format!("{habit} castle"),
            "The old road leads to a new castle"),
        ("two rare words are left", "The old road leads to a new elm grove", habit, "The old road leads to a new elm grove"),
        ("one chance match is no habit", "On the old road you can just see saw marks", "a seesaw",
            "On the old road you can just see saw marks"),
        ("bullets are no capital", "** N exit\n** S exit", "in", "** N exit\n** S exit"),
        ("a narrow column of prose joins", "A wide and beau-\ntiful stair goes\nup", "beautiful", "A wide and beautiful stair goes up"),
        ("items of a list stay apart", "a very long coil of tarred rope|\n|a lamp", "", "a very long coil of tarred rope\na lamp"),
    ];
    for (why, stream, others, expected) in cases {
        assert_eq!(game_output(stream, others).text(), expected, "{why}");
    }
}

#[rustfmt::skip]
#[test]
fn columns32_wraps_as_the_interpreter_does() {
    let cases = [
        ("a word that does not fit moves down", "The lamp gutters and the room grows dark", "The lamp gutters and the room\ngrows dark"),
        ("spaces vanish after a full row", "The lamp gutters and the room is   dark", "The lamp gutters and the room is\ndark"),
        ("a new line after one adds no row", "The lamp gutters and the room is\n  dark", "The lamp gutters and the room is\n  dark"),
        ("a colour lets a word break", "The lamp gutters and the room gr{ink 1}ows", "The lamp gutters and the room gr\nows"),
        ("a word runs on across messages", "The lamp gutters and the room gr{site 1}ows", "The lamp gutters and the room\ngrows"),
        ("gaps are kept", " a  b\n\n\nc{half}d", " a  b\n\n\nc               d"),
    ];
    for (why, stream, expected) in cases {
        assert_eq!(output(stream).columns32(), expected, "{why}");
    }
}

#[test]
fn rows_read_off_the_screen_join_only_where_they_could_have_wrapped() {
    let mut output = Output::default();
    let rows = "                      Mill Lane.\nDear Sir,\nThe flour you sent us was damp.\nSend more.\n";
    output.push(Event::Screen(rows.to_owned()));
    assert_eq!(output.text(), "Mill Lane.\nDear Sir,\nThe flour you sent us was damp. Send more.");
}

#[test]
fn blocks_carry_styles_and_centring() {
    let span = |text: &str, style| Span { text: text.to_owned(), style };
    let red = Style { ink: Some(2), ..Style::default() };
    let blocks = output("{cls}{cls}             {ink 2}Mill{reset}\nA {inverse}rat").blocks();
    let rat = vec![
        span("A ", Style::default()),
        span("rat", Style { inverse: true, ..Style::default() }),
    ];
    let expected = [
        Block::Clear,
        Block::Paragraph { spans: vec![span("Mill", red)], centred: true },
        Block::Paragraph { spans: rat, centred: false },
    ];
    assert_eq!(blocks, expected);
}

#[test]
fn only_the_prompt_still_waiting_is_kept() {
    let mut turns = output("Taken.\n{prompt}\nWhat now?\n>");
    assert_eq!((turns.text().as_str(), turns.prompt().as_str()), ("Taken.", "What now?\n>"));
    turns.append(output("Time passes.\n"));
    assert_eq!((turns.text().as_str(), turns.prompt().as_str()), ("Taken.\nTime passes.", ""));
}

#[test]
fn sources_name_the_condact_that_printed() {
    let sources = output("Mill{site 1}{site 2}A rat.\n{prompt}>").sources();
    let found: Vec<_> =
        sources.iter().map(|(site, text)| (site.map(|site| site.process), text.as_str())).collect();
    assert_eq!(found, [(None, "Mill"), (Some(2), "A rat.\n"), (None, ">")]);
}

fn random_stream(random: &mut fastrand::Rng, controls: &[&str]) -> String {
    let piece = |_| match random.u8(..10) {
        0..4 => (0..random.usize(1..12)).map(|_| random.alphanumeric()).collect(),
        4..6 => " ".to_owned(),
        6 => " ".repeat(random.usize(..40)),
        _ => random.choice(controls).unwrap().to_string(),
    };
    (0..60).map(piece).collect()
}

const FLOWING: &[&str] =
    &["\n", "-", ".", "#", "\u{1b}", "{ink 3}", "{half}", "{tab 7}", "{cls}", "{site 1}"];

fn letters(text: &str) -> String {
    text.chars().filter(|character| character.is_alphanumeric()).collect()
}

#[test]
fn every_letter_survives_in_order_and_no_control_code_does() {
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..1000 {
        let stream = random_stream(&mut random, FLOWING);
        let output = game_output(&stream, "");
        let printed: String = output.sources().iter().map(|(_, text)| letters(text)).collect();
        for text in [output.text(), output.columns32()] {
            assert_eq!(letters(&text), printed, "{stream:?}");
            assert!(!text.contains(|c: char| c.is_control() && c != '\n'), "{stream:?}");
        }
        assert!(output.columns32().lines().all(|row| row.len() <= 32), "{stream:?}");
    }
}

#[test]
fn no_letter_of_the_story_is_lost_to_cursor_moves() {
    let mut random = fastrand::Rng::with_seed(2);
    let controls = [FLOWING, &["{at 0 0}", "{at 3 30}", "{at 21 5}", "{at 255 255}"]].concat();
    for _ in 0..1000 {
        let stream = random_stream(&mut random, &controls);
        let output = output(&stream);
        let text = output.text();
        for (_, printed) in output.sources() {
            assert!(letters(&printed).chars().all(|letter| text.contains(letter)), "{stream:?}");
        }
    }
}
