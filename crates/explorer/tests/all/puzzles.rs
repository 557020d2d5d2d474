//! Small games, each of which needs one thing of the solver.

use pawprint_explorer::{EndingKind, Solution, StepKind, Verdict};

use crate::generator::WINNING_WORDS;
use crate::referee::play;
use crate::solving::{Game, lines};

/// A key opens the way from the yard to the tower. One can die, and quit.
const HOUSE: &str = r#"
#include <english>
VOCABULARY {
  NOUN 2: "NORTH"; NOUN 3: "SOUTH"; NOUN 4: "EAST"; NOUN 5: "WEST"; NOUN 6: "UP"; NOUN 7: "DOWN";
  VERB: "GET"; VERB: "DROP"; VERB: "OPEN"; VERB: "RING"; VERB: "WAIT"; VERB: "JUMP"; VERB: "QUIT";
  VERB: "SCORE"; VERB: "READ"; VERB: "PUSH"; VERB: "SAY"; VERB: "SAVE";
  NOUN: "KEY"; NOUN: "DOOR"; NOUN: "BELL"; NOUN: "NOTE"; NOUN: "GUARD";
}
LOCATION hall 0 { "A hall."; CONNECTIONS { NORTH TO yard EAST TO shed }; }
LOCATION shed { "A shed, with a note to read."; CONNECTIONS { WEST TO hall }; }
LOCATION yard { "A yard, with a guard and a door to open."; CONNECTIONS { SOUTH TO hall }; }
LOCATION tower { "A tower, with a bell to ring or push."; CONNECTIONS { DOWN TO yard }; }
OBJECT lamp 0 { "a lamp"; }
OBJECT key { "a key"; INITIALLYAT shed; WORDS KEY _; }
FLAG is_open;
"#;
const HOUSE_RESPONSES: &str = r#"
  OPEN DOOR: AT yard CARRIED key SET is_open OK;
  UP _: AT yard NOTZERO is_open GOTO tower DESC;
  JUMP _: AT yard MESSAGE "You fall down a well." END;
  GET _: AUTOG DONE;
  DROP _: AUTOD DONE;
  WAIT _: OK;
  SAVE _: SAVE;
  QUIT _: QUIT END;
"#;
const TO_TOWER: &str = "EAST, GET KEY, WEST, NORTH, OPEN DOOR, UP";
const BELL_WINS: &str = r#"RING BELL: AT tower MESSAGE "WIN" END;"#;
const BELL_WINS_IF_60: &str = r#"RING BELL: AT tower NOTZERO 60 MESSAGE "WIN" END;"#;

/// The house, with `responses` before its own. `WIN` stands for the winning words.
pub fn source(responses: &str, more: &str) -> String {
    let source = format!("{HOUSE}RESPONSE UNSORTED {{\n{responses}{HOUSE_RESPONSES}}}\n{more}\n");
    source.replace("WIN", WINNING_WORDS)
}

fn from_tower(commands: &str) -> Vec<String> {
    lines(&format!("{TO_TOWER}, {commands}"))
}

#[track_caller]
fn assert_solved_fairly(game: &Game, answer: &[String]) -> Solution {
    let solution = game.assert_solved(answer);
    assert!(solution.unfair.is_empty(), "{:?}", solution.unfair);
    solution
}

#[test]
fn it_waits_for_the_one_right_turn() {
    let responses = r#"
        PUSH BELL: AT tower ZERO 61 SET 61 LET 60 40 OK;
        RING BELL: AT tower NOTZERO 61 EQ 60 1 MESSAGE "WIN" END;
        RING BELL: AT tower MESSAGE "The bell falls and kills you." END;"#;
    let game = Game::new("waiting", &source(responses, "PROCESS 2 { _ _: MINUS 60 1; }"));
    assert_solved_fairly(
        &game,
        &from_tower(&format!("PUSH BELL, {}RING BELL", "WAIT, ".repeat(38))),
    );
}

#[test]
fn it_lets_time_run_out() {
    let more = "PROCESS 1 { _ _: TIME 5 0; } PROCESS 2 { _ _: AT tower TIMEOUT SET 60; }";
    let game = Game::new("time-out", &source(BELL_WINS_IF_60, more));
    let solution = assert_solved_fairly(&game, &from_tower("/wait, RING BELL"));
    assert!(solution.walkthrough.contains(&"/wait".into()));
    assert!(solution.steps.iter().all(|it| (it.kind == StepKind::TimeOut) == (it.line == "/wait")));
}

#[test]
fn it_turns_a_dial_that_is_far_from_its_mark() {
    let responses = r#"
        PUSH BELL: AT tower PLUS 62 10 OK;
        RING BELL: AT tower SAME 61 62 MESSAGE "WIN" END;"#;
    let game = Game::new("far-dial", &source(responses, "PROCESS 1 { _ _: LET 61 250; }"));
    assert_solved_fairly(&game, &from_tower(&format!("{}RING BELL", "PUSH BELL, ".repeat(25))));
}

#[test]
fn it_idles_until_luck_is_with_it() {
    let responses = r#"
        RING BELL: AT tower CHANCE 5 MESSAGE "WIN" END;
        RING BELL: AT tower MESSAGE "The bell falls and kills you." END;"#;
    let game = Game::new("luck", &source(responses, ""));
    let answers = (0..200).map(|idle| from_tower(&format!("{}RING BELL", "WAIT, ".repeat(idle))));
    let is_lucky = |answer: &Vec<String>| {
        let mut before = game.after(&answer[..answer.len() - 1]);
        play(&mut before, "RING BELL").unwrap().contains(WINNING_WORDS)
    };
    assert_solved_fairly(&game, &{ answers }.find(is_lucky).unwrap());
}

const NOTE: &str = r#"
    READ NOTE: AT shed ZERO 61 RANDOM 61;
    READ NOTE: AT shed PRINT 61 NEWLINE DONE;
    RING BELL: AT tower NOTZERO 61 SAME 61 62 MESSAGE "WIN" END;
    RING BELL: AT tower MESSAGE "The bell falls and kills you." END;"#;

/// Reads the note, and then gives the bell what `enter` makes of its number.
fn answer_to_note(game: &Game, enter: impl Fn(usize) -> String) -> Vec<String> {
    let note = play(&mut game.after(&lines("EAST")), "READ NOTE").unwrap();
    let number = note.split_whitespace().find_map(|word| word.parse().ok()).unwrap();
    lines(&format!("EAST, READ NOTE, WEST, {TO_TOWER}, {}RING BELL", enter(number)))
}

#[test]
fn it_types_back_a_number_that_the_game_made_up() {
    let numbers: String = (1..=100).map(|it| format!("NOUN {}: \"{it}\"; ", 100 + it)).collect();
    let responses = format!("{NOTE} SAY _: AT tower COPYFF noun1 62 MINUS 62 100 OK;");
    let game = Game::new("number", &source(&responses, &format!("VOCABULARY {{ {numbers} }}")));
    assert_solved_fairly(&game, &answer_to_note(&game, |number| format!("SAY {number}, ")));
}

#[test]
fn it_counts_up_to_a_number_that_the_game_made_up() {
    let responses =
        format!("{NOTE} PUSH BELL: AT tower PLUS 62 10 OK; PUSH DOOR: AT tower PLUS 62 1 OK;");
    let game = Game::new("dial", &source(&responses, ""));
    let enter = |number| "PUSH BELL, ".repeat(number / 10) + &"PUSH DOOR, ".repeat(number % 10);
    assert_solved_fairly(&game, &answer_to_note(&game, enter));
}

#[test]
fn it_gives_orders_to_a_character() {
    let responses = format!("{BELL_WINS_IF_60} SAY GUARD: AT yard PROCESS 3 DONE;");
    let orders = r#"PROCESS 3 UNSORTED {
        _ _: PARSE MESSAGE "Eh?" DONE;
        GET KEY: ISAT key yard DESTROY key SET 61 OK;
        PUSH BELL: NOTZERO 61 SET 60 OK;
    }"#;
    let answer = r#"DOWN, DROP KEY, SAY GUARD "GET KEY", SAY GUARD "PUSH BELL", UP, RING BELL"#;
    assert_solved_fairly(&Game::new("orders", &source(&responses, orders)), &from_tower(answer));
}

#[test]
fn it_goes_on_past_a_save_that_it_did_not_ask_for() {
    let more = "PROCESS 1 { _ _: AT yard ZERO 60 SET 60 SAVE; }";
    let answer = lines("EAST, GET KEY, WEST, NORTH, a name, OPEN DOOR, UP, RING BELL");
    assert_solved_fairly(&Game::new("unasked-save", &source(BELL_WINS, more)), &answer);
}

#[test]
fn it_takes_what_the_authors_machine_code_does() {
    let responses = format!("{BELL_WINS_IF_60} PUSH BELL: AT tower EXTERN 0 OK;");
    // LD (IX+60),1 and RET. IX is the flags' address.
    let game = Game::new("extern", &source(&responses, "CODE { 221 54 60 1 201 };"));
    assert_solved_fairly(&game, &from_tower("PUSH BELL, RING BELL"));
}

#[test]
fn a_hand_over_to_the_next_part_is_a_win() {
    let by_end = source(r#"RING BELL: AT tower MESSAGE "WIN Now load part two." END;"#, "");
    let by_save = source(
        "RING BELL: AT tower GOTO ship DESC;",
        r#"LOCATION ship { "WIN Save your position, and load it into part two."; }
        PROCESS 1 { _ _: AT ship ZERO 60 SET 60 SAVE; }"#,
    );
    for (name, source) in [("hand-over-by-end", by_end), ("hand-over-by-save", by_save)] {
        let game = Game::new(name, &source);
        assert_solved_fairly(&game, &from_tower("RING BELL"));
        assert_eq!(game.solver.endings()[0].kind, EndingKind::HandOver, "{name}");
    }
}

#[test]
fn a_win_needs_no_end() {
    let ship = r#"LOCATION ship { "WIN Thank you for playing."; }"#;
    let game = Game::new("no-end", &source("RING BELL: AT tower GOTO ship DESC;", ship));
    assert_solved_fairly(&game, &from_tower("RING BELL"));
}

#[test]
fn a_cheat_word_is_used_only_if_nothing_else_wins_and_is_then_owned_up_to() {
    let responses = format!("{BELL_WINS} ZQXJ _: PLACE key CARRIED SET is_open GOTO tower DESC;");
    let source = source(&responses, r#"VOCABULARY { VERB: "ZQXJ"; }"#);
    let fair = assert_solved_fairly(&Game::new("cheat", &source), &from_tower("RING BELL"));
    assert_eq!(fair.walkthrough, from_tower("RING BELL"));

    let keyless = Game::new("cheat-needed", &source.replace("INITIALLYAT shed;", ""));
    assert_eq!(keyless.assert_solved(&lines("ZQXJ, RING BELL")).unfair, ["ZQXJ"]);
}

#[test]
fn what_is_absent_is_acted_on_only_if_nothing_else_wins_and_is_then_owned_up_to() {
    // The author has forgotten to ask where the bell is.
    let bell = r#"OBJECT bell { "a bell"; INITIALLYAT tower; WORDS BELL _; WEIGHT 60; }"#;
    let source = source(r#"PUSH BELL: SET 60 OK; RING BELL: NOTZERO 60 MESSAGE "WIN" END;"#, bell);
    let answer = from_tower("PUSH BELL, RING BELL");
    let game = Game::new("absent", &source);
    // The referee, which knows nothing of fairness, would cut the way to the bell.
    let fair = game.solve(&game.start, 1);
    assert_eq!((fair.outcome, fair.walkthrough, fair.unfair), (Verdict::Won, answer, vec![]));

    let keyless = Game::new("absent-needed", &source.replace("INITIALLYAT shed;", ""));
    assert_eq!(keyless.assert_solved(&lines("PUSH BELL, RING BELL")).unfair, ["PUSH BELL"]);
}

#[test]
fn the_score_is_read_where_the_game_keeps_it() {
    let cases = [
        ("score-in-190", "PLUS 190 40", "PLUS 190 60", "PRINT 190", 100),
        ("score-in-two", "PLUS 200 70 PROCESS 3", "PLUS 200 55 PROCESS 3", "PROCESS 4", 125),
    ];
    let hundreds = r#"
        PROCESS 3 { _ _: GT 200 99 MINUS 200 100 PLUS 201 1; }
        PROCESS 4 UNSORTED { _ _: NOTZERO 201 PRINT 201 LT 200 10 MES "0"; _ _: PRINT 200; }"#;
    for (name, first, last, print, total) in cases {
        let responses = format!(
            r#"OPEN DOOR: AT yard CARRIED key ZERO is_open {first};
            RING BELL: AT tower {last} MESSAGE "WIN" END;
            SCORE _: MES "You have scored " {print} MESSAGE " points." DONE;"#
        );
        let game = Game::new(name, &source(&responses, hundreds));
        let solution = assert_solved_fairly(&game, &from_tower("RING BELL"));
        assert_eq!(solution.score, Some(total), "{name}");
    }
}

#[test]
fn a_score_that_can_be_farmed_is_no_lure() {
    let responses = format!("{BELL_WINS} READ NOTE: AT shed PLUS score 5 OK; SCORE _: SCORE DONE;");
    let game = Game::new("farm", &source(&responses, ""));
    let answer = from_tower("RING BELL");
    assert_eq!(assert_solved_fairly(&game, &answer).walkthrough, answer);
}

#[test]
fn a_game_that_cannot_be_won_is_proved_so() {
    let cases = [
        ("key-locked-in", source(BELL_WINS, "").replace("INITIALLYAT shed", "INITIALLYAT tower")),
        ("key-never-made", source(BELL_WINS, "").replace("INITIALLYAT shed;", "")),
        ("flag-never-set", source(BELL_WINS_IF_60, "")),
    ];
    for (name, source) in cases {
        let game = Game::new(name, &source);
        let Solution { outcome, ending, obstacle, .. } = game.solve(&game.start, 1);
        assert_eq!((outcome, ending), (Verdict::Impossible, None), "{name}");
        assert!(obstacle.is_some() && game.solver.is_lost(&game.start), "{name}");
    }
}

/// Each step is possible, so only trying them all could prove it.
#[test]
fn a_game_whose_one_key_is_needed_twice_is_not_called_won() {
    let responses = r#"
        OPEN DOOR: AT yard CARRIED key DESTROY key SET is_open OK;
        RING BELL: AT tower CARRIED key MESSAGE "WIN" END;"#;
    let game = Game::new("key-needed-twice", &source(responses, ""));
    let Solution { outcome, obstacle, .. } = game.solve(&game.start, 1);
    assert!(outcome != Verdict::Won && obstacle.is_some(), "{outcome:?}");
}

#[test]
fn a_direction_is_typed_as_a_verb_where_its_noun_would_be_fatal() {
    let responses =
        format!(r#"{BELL_WINS} _ _: AT yard LT noun1 14 MESSAGE "The guard shoots you." END;"#);
    let game = Game::new("verb-only", &source(&responses, r#"VOCABULARY { VERB 6: "CLIMB"; }"#));
    let answer = lines("EAST, GET KEY, WEST, NORTH, OPEN DOOR, CLIMB, RING BELL");
    assert_eq!(assert_solved_fairly(&game, &answer).walkthrough, answer);
}

#[test]
fn it_puts_things_down_to_climb_and_walks_a_road_that_is_one_room() {
    let responses =
        format!("{BELL_WINS} NORTH _: AT hall LT 60 3 PLUS 60 1 DESC; UP _: AT yard NOTZERO 1 OK;");
    let game = Game::new("laden", &source(&responses, ""));
    let answer =
        "EAST, GET KEY, WEST, NORTH, NORTH, NORTH, NORTH, OPEN DOOR, DROP KEY, UP, RING BELL";
    assert_solved_fairly(&game, &lines(answer));
}

#[test]
fn the_chart_says_which_deed_needs_which() {
    let chart = |name, responses: &str, more| {
        let game = Game::new(name, &source(responses, more));
        let chart = game.solver.puzzles(&game.solve(&game.start, 1));
        let command = |deed: usize| chart.deeds[deed].command.to_uppercase();
        let mut arrows = Vec::new();
        for (to, deed) in chart.deeds.iter().enumerate() {
            arrows
                .extend(deed.needs.iter().map(|&it| format!("{} > {}", command(it), command(to))));
        }
        arrows.sort();
        (arrows.join(", "), chart.unsolved)
    };
    let cases = [
        (
            "a gate counts toward the next deed, and an implied need is dropped",
            r#"RING BELL: AT tower CARRIED key MESSAGE "WIN" END;"#,
            "",
            "GET KEY > OPEN DOOR, OPEN DOOR > RING BELL",
        ),
        (
            "a rule that would bar the way counts",
            r#"READ NOTE: AT shed SET 60 OK; RING BELL: ZERO 60 OK;
               RING BELL: AT tower MESSAGE "WIN" END;"#,
            "",
            "GET KEY > OPEN DOOR, OPEN DOOR > RING BELL, READ NOTE > RING BELL",
        ),
        (
            "what a timer does is put down to the deed that set it",
            r#"READ NOTE: AT shed ZERO 61 LET 61 3 OK;
               RING BELL: AT tower NOTZERO 60 MESSAGE "WIN" END;"#,
            "PROCESS 2 { _ _: EQ 61 1 SET 60; _ _: GT 61 1 MINUS 61 1; }",
            "GET KEY > OPEN DOOR, OPEN DOOR > RING BELL, READ NOTE > RING BELL",
        ),
        (
            "so is a timer that is still running",
            r#"READ NOTE: AT shed LET 61 50 OK; RING BELL: AT tower NOTZERO 61 MESSAGE "WIN" END;"#,
            "PROCESS 2 { _ _: NOTZERO 61 MINUS 61 1; }",
            "GET KEY > OPEN DOOR, OPEN DOOR > RING BELL, READ NOTE > RING BELL",
        ),
    ];
    for (why, responses, more, arrows) in cases {
        assert_eq!(chart("chart", responses, more), (arrows.into(), None), "{why}");
    }
    let (_, unsolved) = chart("chart-unsolved", BELL_WINS_IF_60, "");
    assert!(unsolved.is_some_and(|why| why.starts_with("No win")));
}
