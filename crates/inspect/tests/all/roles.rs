//! What the author's flags are taken to be for.

use pawprint_inspect::{Item, diff_states};

use crate::sketch::sketch;

const WORDS: &str = "verb OPEN 30; verb PUSH 31; verb SCORE 32; noun DOOR 60";

#[test]
fn a_flag_is_described_by_how_the_rules_use_it() {
    let cases = [
        ("0 30 60: SET 61; 0 31 60: CLEAR 61", "a switch, set by OPEN DOOR"),
        (
            "0 31 _: LET 61 1; 0 30 60: LET 61 2",
            "one of several states, set by OPEN DOOR and others",
        ),
        ("0 30 60: LET 61 9; 2 _ _: MINUS 61 1", "a countdown, set by OPEN DOOR"),
        ("0 30 60: LET 61 9; 0 31 _: MINUS 61 1", "a counter, set by OPEN DOOR"),
        ("0 30 _: MOVE 61; 1 _ _: SAME 61 38", "a character's place, set by OPEN"),
        ("0 30 _: COPYFF 38 61 MOVE 61 NOTSAME 61 38", "a location, set by OPEN"),
        ("1 _ _: COPYFF 38 61", "a location, set in process 1"),
        ("0 30 60: PLUS 61 5; 0 32 _: PRINT 61", "the score, set by OPEN DOOR"),
        ("0 30 60: PLUS 61 5; 0 31 _: COPYFF 61 30", "the score, set by OPEN DOOR"),
        ("2 _ _: PLUS 61 1; 0 32 _: PRINT 61", "a counter, set in process 2"),
        ("2 30 60: RANDOM 61", "a random number, set in process 2"),
        ("0 30 _: COPYFF 34 61", "a word, set by OPEN"),
        ("0 30 _: COPYOF 0 61", "an object's place, set by OPEN"),
        ("0 30 _: WEIGHT 61", "a working value, set by OPEN"),
        ("0 30 _: PROCESS 2; 2 _ 60: SET 61 PROCESS 2", "a switch, set by OPEN DOOR"),
        ("0 30 _: ZERO 61", "set by no rule"),
    ];
    for (rules, expected) in cases {
        let described = sketch(&format!("{WORDS}; {rules}")).describe(Item::Flag(61));
        assert_eq!(described, format!("flag 61: {expected}"), "{rules}");
    }
    assert_eq!(sketch("0 30 _: RAMLOAD 61 EXTERN 61").flag_role(61), None);
}

#[test]
fn a_changed_flag_has_its_role_and_its_place() {
    let game = sketch(&format!("{WORDS}; 0 30 _: MOVE 61 SAME 61 38"));
    let (old, mut new) = (game.state(), game.state());
    new.flags[61] = 1;
    let text = diff_states(&old, &new, Some(&game))[0].to_string();
    assert!(text.contains("flag 61 (a character's place, set by OPEN)"), "{text}");
    assert_eq!(game.explain_flag(61, 1), "A yard open to the sky");
}
