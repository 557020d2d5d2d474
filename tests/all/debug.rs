//! `pawprint debug` and `play --trace`, with their commands piped in.

use std::path::Path;

use crate::fixtures::castle;
use crate::sandbox::{Output, Sandbox};

fn pipe(arguments: &[&str], game: &Path, script: &str) -> Output {
    let arguments = [arguments, &[game.to_str().unwrap()]].concat();
    Sandbox::new().pipe(&arguments, script.replace("; ", "\n"))
}

/// The answer to each command of a script that has no mistake.
fn answers(game: &Path, script: &str) -> Vec<String> {
    let output = pipe(&["debug"], game, script);
    assert_eq!((output.status, output.stderr.as_str()), (Some(0), ""), "{script}");
    let answer = |part: &str| part.split_once('\n').unwrap().1.to_owned();
    output.stdout.split("(paw) ").skip(1).map(answer).collect()
}

#[test]
fn each_command_answers_in_the_games_terms() {
    let game = castle();
    let cases = [
        ("> u; > open door; why", "NO  ATLT 1         ; the player is at 1"),
        ("> u; why", "No entry in the response table matches"),
        ("> i; why all", "NO  ZERO 5         ; flag 5 (turn_timer_1) is 29"),
        ("break process 3; > i", "=> process 3 entry 0 "),
        ("break process 3; > i; bt", "#1 process 2 entry 0 (_ _): PROCESS 3"),
        ("break process 3; > i; list", "=>  0  ZERO 16"),
        ("break process 3; > i; finish", "The game waits for a command"),
        ("break process 2; > i; step", "=> process 3 entry 0 "),
        ("break process 2; > i; next", "The game waits for a command"),
        ("break entry 3 1 1; > i", "EQ 5 10"),
        ("break open door; > open door", "=> process 0 entry 2 "),
        ("break autog; > get torch; sentence", "noun1 TORCH (51)"),
        ("break sysmess 9; > i", "=> process 0 entry 0 (I _): SYSMESS 9"),
        ("break room 1; > u", "Breakpoint 1, location 1"),
        ("break room 1; delete 1; > u", "The game waits for a command"),
        ("watch object 1; > u; > get torch", "-> carried\n   by process 0 entry 1"),
        ("watch flag 5; > i", "Watch 1, flag 5 (turn_timer_1): 29 -> 28"),
        ("move 1 to carried; > i", "unlit torch"),
        ("set location = 1; > get torch; print object 1", "is carried"),
        (
            "break process 3; > i; set 16 = 1; c; why all",
            "NO  ZERO 16        ; flag 16 (set by no rule) is 1",
        ),
        ("set score 5; back; p score", "is 0"),
        ("> u; undo; p location", "is 0 "),
        ("break *$38; > i; stepi; registers", "PC  $0039"),
        ("poke $F000 $C9; disassemble 61440 1", "$F000  C9           RET"),
        ("poke 0xF000 65; x $F000 1", "$F000  41 "),
        ("\u{FEFF}SET Flag 30=7 \r\n\r\n# a comment\r\n  P  SCORE\r", "is 7"),
    ];
    for (script, expected) in cases {
        let last = answers(game, script).pop().unwrap();
        assert!(last.contains(expected), "{script}:\n{last}");
    }
}

#[test]
fn stepping_back_retraces_the_machine_exactly() {
    let game = castle();
    let look = "registers; flags; objects; why all";
    let seen = |script: &str| {
        let answers = answers(game, &format!("> u; {script}; {look}"));
        answers[answers.len() - 4..].concat()
    };
    let cases = [
        ("start get torch; step 6; back 4", "start get torch; step 2"),
        ("start get torch; s; s; s; back 3", "start get torch"),
        ("start get torch; step; stepi 9; back", "start get torch; step"),
        ("start get torch; back", "help"),
        ("> get torch; back 3; continue", "> get torch"),
    ];
    for (there_and_back, direct) in cases {
        assert_eq!(seen(there_and_back), seen(direct), "{there_and_back}");
    }
    assert_ne!(seen("start get torch"), seen("start get torch; step"));
}

#[test]
fn a_mistake_gets_advice_and_the_session_goes_on() {
    let game = castle();
    let cases = [
        ("brek", "did you mean \"break\""),
        ("get lamp", "To tell the game: > get lamp"),
        ("print scor", "did you mean \"score\""),
        ("break entry 0 999", "from 0 to 11"),
        ("set 30 = 300", "from 0 to 255"),
        ("watch h", "object 1: an unlit torch"),
        ("step", "start TEXT"),
        ("back", "nothing earlier"),
        ("x", "memory ADDRESS"),
    ];
    for (mistake, advice) in cases {
        let output = pipe(&["debug"], game, &format!("{mistake}; print score"));
        assert!(output.stderr.contains("line 1: ") && output.stderr.contains(advice), "{output:?}");
        assert!(output.status == Some(2) && output.stdout.ends_with("is 0\n"), "{output:?}");
    }
}

#[test]
fn play_traces_each_turn_as_why_explains_it() {
    let game = castle();
    for (option, why) in [("--trace", "why"), ("--trace=all", "why all")] {
        let played = pipe(&["--text", option], game, "u; d; /undo; get torch").stdout;
        let last_turn = played.rsplit("\n> ").next().unwrap().lines();
        let traced: Vec<_> = last_turn.filter_map(|line| line.strip_prefix(":: ")).collect();
        let explained = answers(game, &format!("> u; > get torch; {why}")).pop().unwrap();
        assert_eq!(traced, explained.lines().collect::<Vec<_>>());
    }
}

#[test]
fn every_game_can_be_stepped_forwards_and_back() {
    let Some(corpus) = pawprint_corpus::find() else { return };
    for game in corpus.paw_games() {
        let script = "start i; registers; step 40; back 500; start i; registers; why all";
        let output = pipe(&["debug"], &game.prompt, script);
        let registers: Vec<_> = output.stdout.lines().filter(|it| it.contains("T-state")).collect();
        assert!(matches!(registers[..], [a, b] if a == b), "{}: {output:?}", game.name);
    }
}

#[test]
fn extern_can_be_followed_into_machine_code() {
    let Some(corpus) = pawprint_corpus::find() else { return };
    let script = "break EXTERN; > memsave; stepi 30; backtrace";
    let answers = answers(&corpus.game("jekyll-hyde").prompt, script);
    assert!(answers[1].contains(": EXTERN "), "{answers:?}");
    assert!(answers[3].starts_with("=> $") && answers[3].contains(": EXTERN "), "{answers:?}");
}
