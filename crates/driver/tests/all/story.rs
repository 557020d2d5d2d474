//! The story of a turn: its status bar, pictures and emphasis.

use pawprint_corpus::commands::RandomCommands;
use pawprint_driver::{Block, Driver, Narrator, Options, Output, Passage, Run, Story, Turn, Wait};

use crate::playing;

const COMMANDS: usize = 60;

fn options(pictures: bool) -> Options {
    let mut options = Options::default();
    (options.seed, options.pictures) = (Some(1), pictures);
    options
}

/// The stories of the opening and of each command.
pub fn play(file: &[u8], commands: &[&str]) -> Vec<Story> {
    let machine = pawprint_loader::load(file, &Default::default()).unwrap().machine;
    let (mut driver, opening) = Driver::start(machine, &options(true)).unwrap();
    let turns = commands.iter().map(|command| driver.send_line(command).unwrap());
    let mut narrator = Narrator::default();
    [opening].into_iter().chain(turns).map(|turn| narrator.tell(&turn.output)).collect()
}

/// Two rooms with these rules. WAIT scores a point.
fn game(rules: &str) -> Vec<u8> {
    let start = r#"#include <english>
        VOCABULARY { VERB 20: "WAIT"; VERB 21: "READ"; VERB 1: "N"; }
        LOCATION 0 { "It is a wide and draughty hall, hung with flags."; CONNECTIONS { N TO 1 }; }
        LOCATION 1 { "Weeds grow between the cobbles of the old yard."; }
        RESPONSE { WAIT _: MESSAGE "Time passes." PLUS 30 1 DONE; }"#;
    format!("{start}\n{rules}").into_bytes()
}

fn picture_words(story: &Story) -> Vec<&str> {
    let words = story.passages.iter().filter_map(|passage| match passage {
        Passage::Picture { words, .. } => Some(words.as_str()),
        _ => None,
    });
    words.collect()
}

#[rustfmt::skip]
#[test]
fn a_bar_is_status_however_it_is_drawn() {
    let cases = [
        ("the cursor is put back",
            r#"PROCESS 1 { * *: NEWLINE; } PROCESS 2 { * *: SAVEAT PRINTAT 20 0 MES "Score: " PRINT 30 BACKAT; }"#),
        ("the cursor is moved on",
            r#"PROCESS 2 { * *: PRINTAT 0 20 MES "Score: " PRINT 30 PRINTAT 15 0; }
               PROCESS 1 { * *: CLS PRINTAT 3 0 MESSAGE "The old hall and the old yard are wide and draughty."; }"#),
        ("only the figure is drawn again",
            r#"PROCESS 1 { * *: NEWLINE SAVEAT PRINTAT 20 0 MES "Score:" BACKAT; }
               PROCESS 2 { * *: SAVEAT PRINTAT 20 7 PRINT 30 BACKAT; }"#),
        ("it comes with the prompt", r#"PROCESS 1 { * *: NEWLINE; } PROCESS 2 { * *: MES "Score: " PRINT 30 NEWLINE; }"#),
        ("it covers the description", r#"PROCESS 2 { * *: SAVEAT PRINTAT 0 0 MES "Score: " PRINT 30 BACKAT; }"#),
        ("it is protected",
            r#"PROCESS 2 { * *: CLS MODE 3 0 NEWLINE MES "Score: " PRINT 30 NEWLINE PROTECT MESSAGE "The wind blows."; }"#),
        ("it heads each cleared screen",
            r#"PROCESS 2 { * *: CLS MES "Score: " PRINT 30 NEWLINE MESSAGE "The wind blows."; }"#),
    ];
    for (why, rules) in cases {
        let stories = play(&game(rules), &["wait", "wait"]);
        for (score, story) in stories.iter().enumerate() {
            assert_eq!(story.status, [format!("Score: {score}")], "{why}");
            assert!(!story.text().contains("Score"), "{why}: {}", story.text());
            assert_eq!(story.heading, None, "{why}");
        }
        assert!(stories[1].text().starts_with("Time passes."), "{why}");
    }
}

#[test]
fn the_field_that_names_the_room_is_a_heading_when_it_changes() {
    let rules = r#"PROCESS 1 {
        * *: NEWLINE SAVEAT PRINTAT 20 20 MES "Score: " PRINT 30 PRINTAT 20 0;
        * *: AT 0 MES "Great Hall"; * *: AT 1 MES "Yard"; * *: BACKAT; }"#;
    let stories = play(&game(rules), &["wait", "n"]);
    let headings = Vec::from_iter(stories.iter().map(|story| story.heading.as_deref()));
    assert_eq!(headings, [Some("Great Hall"), None, Some("Yard")]);
    assert_eq!(stories[1].status, ["Great Hall", "Score: 0"]);
    assert_eq!(stories[2].status, ["Yard", "Score: 1"]);
}

#[test]
fn text_that_is_placed_once_is_story() {
    let rules = r#"PROCESS 1 {
            * *: ZERO 100 SET 100 CLS PRINTAT 0 10 MES "THE MILL" PRINTAT 5 9 MES "Part: 1" ANYKEY DESC; }
        RESPONSE { READ _: SAVEAT PRINTAT 18 4 MES "Keep Out" BACKAT DONE; }"#;
    let stories = play(&game(rules), &["read", "read"]);
    assert!(stories[0].text().contains("THE MILL\n\nPart: 1"), "{}", stories[0].text());
    assert_eq!(stories[2].text(), "Keep Out");
    assert!(stories.iter().all(|story| story.status.is_empty()));
}

#[test]
fn a_bar_hides_the_darkness_that_it_is_printed_over() {
    let rules = r#"RESPONSE { READ _: SET 0 DESC; }
        PROCESS 1 { * *: NEWLINE SAVEAT PRINTAT 0 0 MES "Cellar" BACKAT MESSAGE "It is damp."; }"#;
    let rules = format!(r#"SYSMESSAGES {{ 0: "It is dark."; }} {rules}"#);
    let story = &play(&game(&rules), &["read"])[1];
    assert_eq!((story.text().as_str(), &story.status[..]), ("It is damp.", &["Cellar".into()][..]));
}

#[test]
fn real_rooms_are_named_by_a_bar_only_if_there_is_one() {
    let Some(corpus) = pawprint_corpus::find() else { return };
    let cases = [
        ("jekyll-hyde", "w", Some("The Corridor")),
        ("knight-life", "sw", Some("Courtyard")),
        ("dark-tower", "n", None),
    ];
    for (name, command, heading) in cases {
        let story = &play(&std::fs::read(corpus.game(name).prompt).unwrap(), &[command])[1];
        assert_eq!(story.heading.as_deref(), heading, "{name}");
        assert_eq!(story.status.first().map(String::as_str), heading, "{name}");
    }
}

#[test]
fn a_picture_has_its_words_and_leaves_a_sentence_whole() {
    let rules = r#"PICTURE 1 { TEXT 3 15 78 TEXT 4 15 79 }
        RESPONSE { READ _: MES "The sign " PICTURE 1 MESSAGE "is new." DONE; }"#;
    let story = &play(&game(rules), &["read"])[1];
    assert_eq!((picture_words(story), story.text().as_str()), (vec!["NO"], "The sign is new."));
    assert!(
        matches!(&story.passages[0], Passage::Picture { picture, .. } if picture.number == Some(1))
    );
}

#[rustfmt::skip]
#[test]
fn only_colour_that_singles_out_words_is_emphasis() {
    let cases: [(&str, &str, &[&str]); 5] = [
        ("words in a sentence", "A path leads {16}{2}north{16}{7} to the old mill.", &["north"]),
        ("a whole paragraph", "{16}{2}A path leads north.", &[]),
        ("a heading", "{16}{2}THE PATH{16}{7} It leads north to the mill.", &[]),
        ("a label", "{16}{2}Exits:{16}{7} north and south.", &[]),
        ("a coloured initial", "{16}{2}T{16}{7}he path leads north.", &[]),
    ];
    for (why, text, expected) in cases {
        let rules = format!(r#"RESPONSE {{ READ _: MESSAGE "{text}" DONE; }}"#);
        let story = &play(&game(&rules), &["read"])[1];
        let Passage::Paragraph { runs, .. } = &story.passages[0] else { panic!("{why}") };
        let marked = runs.iter().filter(|run| matches!(run, Run::Text { is_emphasised: true, .. }));
        assert_eq!(Vec::from_iter(marked.map(|run| run.text().trim())), expected, "{why}");
    }
}

#[test]
fn real_bars_are_status_from_the_first_turn() {
    let Some(corpus) = pawprint_corpus::find() else { return };
    let cases: [(&str, &[&str], &[&str]); 5] = [
        ("jason-128sna", &["000"], &["000"]),
        ("jekyll-hyde", &["The Drawing Room", "August 22nd"], &["The Drawing Room", "August 22nd"]),
        ("knight-life", &["The Stable", "020", "021"], &["The Stable", "020", "021"]),
        ("raven", &["Fri 5:55pm"], &["Fri 5:56pm"]),
        ("the-beast", &["YOUR OFFICE.", "TIME:9.21"], &["YOUR OFFICE.", "TIME:9.22"]),
    ];
    for (name, first, second) in cases {
        let stories = play(&std::fs::read(corpus.game(name).prompt).unwrap(), &["i"]);
        for (story, fields) in stories.iter().zip([first, second]) {
            assert_eq!(story.status.join(" "), fields.join(" "), "{name}");
            assert!(fields.iter().all(|field| !story.text().contains(field)), "{name}");
        }
    }
}

/// The castle, the demo and each real game, before their first turn.
fn games() -> Vec<(String, pawprint_machine::Machine)> {
    let mut games = pawprint_corpus::castle_and_real_games();
    let demo = concat!(env!("CARGO_MANIFEST_DIR"), "/../../assets/demo/moon.paw");
    games.push(pawprint_corpus::Game {
        name: "demo".into(),
        prompt: demo.into(),
        ..games[0].clone()
    });
    let load = |game: pawprint_corpus::Game| {
        let mut options = pawprint_loader::Options::default();
        options.source = Some(pawprint_loader::SourceFile {
            path: game.prompt.clone(),
            read: |path| std::fs::read(path),
        });
        let file = std::fs::read(&game.prompt).unwrap();
        (game.name, pawprint_loader::load(&file, &options).unwrap().machine)
    };
    games.into_iter().map(load).collect()
}

fn random_turns(machine: &pawprint_machine::Machine, pictures: bool) -> Vec<Turn> {
    let (mut driver, opening) = Driver::start(machine.clone(), &options(pictures)).unwrap();
    let mut commands = RandomCommands::new(driver.database().unwrap(), driver.charmap(), 1);
    let mut turns = vec![opening];
    while turns.len() < COMMANDS && !driver.wait().is_final() {
        turns.push(match driver.wait() {
            Wait::Line { .. } => driver.send_line(&commands.command()).unwrap(),
            _ => playing::answer(&mut driver).1,
        });
    }
    turns
}

fn paragraphs(output: &Output) -> Vec<String> {
    output.blocks().iter().map(Block::text).filter(|text| !text.is_empty()).collect()
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty())
}

/// The words of `printed` that a story has less often. A bar says once what was drawn many times,
/// and has the whole of a figure whose end was drawn.
fn lost_words<'a>(printed: &'a str, story: &Story) -> Vec<&'a str> {
    let (text, bar) = (story.text(), [&story.status[..], &story.replaced].concat().join(" "));
    let mut told: Vec<&str> = words(&text).collect();
    let mut is_told = |word| told.iter().position(|it| *it == word).map(|at| told.swap_remove(at));
    let is_in_bar = |word| words(&bar).any(|it| it.ends_with(word));
    words(printed).filter(|&word| is_told(word).is_none() && !is_in_bar(word)).collect()
}

/// Whether the story has the word's glyphs, in one of the fonts, as an ornament.
fn is_drawn(word: &str, story: &Story, fonts: &[[u8; 768]]) -> bool {
    let drawn = crate::ornaments::ornaments(story);
    fonts.iter().any(|font| {
        let glyph = |code: u8| font.as_chunks::<8>().0.get(usize::from(code) - 32);
        drawn.windows(word.len()).any(|run| run.iter().map(Some).eq(word.bytes().map(glyph)))
    })
}

#[test]
fn story_and_status_lose_no_word_and_pictures_change_none() {
    for (name, machine) in games() {
        let game = pawprint_database::Game::from_banks(machine.banks(), machine.model());
        let fonts = game.map(|game| game.database.fonts).unwrap_or_default();
        let mut narrator = Narrator::default();
        for (with, without) in
            random_turns(&machine, true).iter().zip(random_turns(&machine, false))
        {
            let [texts, expected] =
                [&with.output, &without.output].map(|it| [it.text(), it.prompt(), it.columns32()]);
            assert_eq!(texts, expected, "{name}");
            let story = narrator.tell(&with.output);
            assert_eq!(paragraphs(&with.output), paragraphs(&without.output), "{name}");
            let mut lost = lost_words(&texts[0], &story);
            lost.retain(|word| !is_drawn(word, &story, &fonts));
            assert_eq!(lost, [""; 0], "{name}: {}\n{story:?}", texts[0]);
        }
    }
}

#[test]
fn the_comparison_notices_a_lost_word() {
    let story = &play(&game(""), &["wait"])[1];
    assert_eq!(lost_words("Time passes. Time flies.", story), ["Time", "flies"]);
}
