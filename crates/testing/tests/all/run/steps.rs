//! Each step and check, passing and failing.

use pawprint_database::{State, flag};
use pawprint_media::{Header, HeaderKind, Tape, block};

use super::Project;

/// AT 3, ZERO 13, MES 0, ANYKEY: the start of the answer to SEARCH STRAW.
const SEARCH: &[u8] = &[0, 3, 11, 13, 77, 0, 24];

#[test]
fn checks_pass_when_they_hold_and_fail_when_not() {
    let project = Project::adventure();
    project.expect(&[
        ("castle courtyard;> e;castle stables", ""),
        ("> e;castle courtyard", "\"castle courtyard\" is not in the output"),
        ("> quit;Do you mean it", ""),
        ("> e;/see a h.rse", ""),
        ("> e;/^horse", "/^horse is not in"),
        ("> e;!dragon", ""),
        ("> e;!horse", "should not be"),
        ("> i;{count=2} nothing", ""),
        ("> i;{count=3} nothing", "is 2, not 3 or more"),
        ("> i;{status} courtyard", ""),
        ("> i;{status} dragon", "is not on the screen"),
        ("> look;{exact} You see nothing special.", ""),
        ("> look;{exact} You see nothing", "- You see nothing\n  + You see nothing special."),
        ("{location 1};> e;{location 3};!{location 1}", ""),
        ("> e;{location 1}", "+ location 3"),
        ("> e;!{location 3}", "- not location 3"),
        ("> e;> e;{object 5 here};> get saddle;{object 5 carried}", ""),
        ("{object 5 carried}", "+ object 5 at 4"),
        ("{flag nonesuch = 1}", "nonesuch"),
        ("> e;{changes none}", "location 3 (not listed)"),
        (">{set flag 90 = 5};{changes flag 90 = 5};> i;{flag 90 > 4}", ""),
        ("> quit;> y;{ended}", ""),
        ("> i;{ended}", "waits for a command"),
        ("> i;{vital} dragon;> i;griffin", "dragon"),
    ]);
}

#[test]
fn a_wait_for_a_key_is_answered_unless_a_key_comes_next() {
    let project = Project::adventure();
    project.expect(&[
        ("> e;> search straw;castle stables;{flag 13 = 255}", ""),
        ("> e;> search straw;{flag 13 = 0};>{char} x;castle stables;{flag 13 = 255}", ""),
        ("> e;> search straw;>{seed 1};{flag 13 = 0};>{char};{flag 13 = 255}", ""),
        ("> e;> search straw;castle stables;>{char}", "is not in the output"),
    ]);
}

#[test]
fn luck_and_time_can_be_forced() {
    let project = Project::adventure();
    // CHANCE 50, in place of AT 3.
    project.patch("game.z80", SEARCH, &[10, 50]);
    let found = |steps: &str| {
        project.test(&format!("{steps};> search straw;{{flag 13 > 0}}"), false).passed()
    };
    let luck = |chance: &str| -> Vec<bool> {
        (0..12).map(|seed| found(&format!(">{{seed {}}};{chance}", seed * 20))).collect()
    };
    assert_eq!(luck(">{chance pass}"), [true; 12]);
    assert_eq!(luck(">{chance fail}"), [false; 12]);
    let random = luck(">{chance fail};>{chance random}");
    assert!(random.contains(&true) && random.contains(&false));
    assert_eq!(random, luck(""));
    project.expect(&[
        (">{set flag 48 = 9};> i;>{timer};A moment goes by", ""),
        ("> i;>{timer};A moment goes by", "is not in the output"),
    ]);
}

#[test]
fn a_list_of_commands_plays_the_same_however_it_was_saved() {
    let project = Project::adventure();
    let wide = "\u{FEFF}e\r\ne\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>();
    for list in [b"e\ne\n", "\u{FEFF}e \r\n\r\n> E".as_bytes(), &wide] {
        project.write("walk.txt", list);
        project.expect(&[(">{commands walk.txt};castle stables;{location 4}", "")]);
    }
    project.write("empty.txt", "\n");
    project.write("latin.txt", b"ca\xF1a\n");
    project.write("long.txt", format!("e\n{}\n", "x".repeat(200)));
    project.expect(&[
        (">{commands none.txt}", "a.test:3: cannot read"),
        (">{commands empty.txt}", "holds no commands"),
        (">{commands latin.txt}", "is not UTF-8"),
        (">{commands long.txt}", "long.txt:2"),
    ]);
}

#[test]
fn each_test_has_a_tape_of_its_own_which_it_keeps_between_parts() {
    let project = Project::adventure();
    let driver = pawprint_driver::Driver::start(project.machine.clone(), &Default::default());
    let mut state: State = driver.unwrap().0.state().unwrap();
    state.flags[usize::from(flag::LOCATION)] = 4;
    let (kind, name, length) = (HeaderKind::Code, *b"POS      #", State::SIZE as u16);
    let header = Header { kind, name, length, parameter1: 0, parameter2: 0 };
    let blocks = [header.to_block(), block(0xFF, &state.to_bytes())];
    project.write("saved.tap", Tape::from_blocks(blocks).to_tap());
    project.expect(&[
        ("> e;> save;> pos;> w;> load;> pos;{location 3}", ""),
        ("> load;> pos;> i;nothing;{location 1}", ""),
        ("> e;> save;> pos;>{part game.z80};courtyard;{location 1};> load;> pos;{location 3}", ""),
        ("> e;> save;> pos;>{part game.z80};>{part game.z80};> load;> pos;{location 3}", ""),
        (">{tape saved.tap};> load;> pos;{location 4}", ""),
        ("> load;> pos;>{tape saved.tap};{location 4}", ""),
        (">{tape saved.tap};>{part game.z80};> load;> pos;{location 4}", ""),
        (">{tape game.z80}", "this is not a tape"),
        (">{part none.z80}", "cannot read"),
    ]);
}

#[test]
fn a_hang_or_an_error_fails_only_its_test() {
    let project = Project::adventure();
    // The title's ANYKEY, GOTO 1, DESC now goes back to the title.
    project.patch("hangs.z80", &[0, 0, 24, 37, 1, 19], &[0, 0, 24, 37, 0]);
    // PROCESS 0 calls itself.
    project.patch("fails.z80", SEARCH, &[75, 0]);
    let tests = "* hangs\n** game: hangs.z80\n>{set flag 38 = 0}\n> save\n> pos\n\
                 * fails\n** game: fails.z80\n> search straw\n\
                 * absent\n** game: none.z80\n> i\n\
                 * passes\n> e\nstables";
    let results = project.run(tests, &Default::default()).results;
    let expected = [(6, "hangs in process 1"), (9, "Limit reached"), (11, "cannot read")];
    for (result, (line, message)) in results.iter().zip(expected) {
        let [failure] = &result.failures[..] else { panic!("{result:?}") };
        assert!(failure.line == line && failure.message.contains(message), "{failure:?}");
        assert_eq!(result.has_error(), result.name == "absent");
    }
    assert!(results[3].passed());
}

#[test]
fn a_failure_tells_what_its_step_did_and_leaves_the_position_before_it() {
    let project = Project::adventure();
    let result = project.test("> e;> search straw;gold;> w", false);
    let [failure] = &result.failures[..] else { panic!("{result:?}") };
    let shown = failure.render(false);
    for part in
        ["a.test:5: ", "> search straw", "- gold", "flag 13: 0 -> 255", "object 3", "STRAW), MES 0"]
    {
        assert!(shown.contains(part), "{part} is not in\n{shown}");
    }
    assert!(!shown.contains('\x1B') && failure.render(true).contains('\x1B'));
    std::fs::copy(&failure.files[0], project.path("game.z80")).unwrap();
    project.expect(&[("{location 3};{flag 13 = 0};> search straw;{flag 13 = 255}", "")]);
}

#[test]
fn other_programs_are_tested_by_keys_and_screen_text() {
    // LD A,2; CALL CHAN-OPEN; then for ever: wait for a new key, and print it.
    let echo = [
        0x3E, 2, 0xCD, 0x01, 0x16, 0xFB, 0xFD, 0xCB, 1, 0x6E, 0x28, 0xFA, 0xFD, 0xCB, 1, 0xAE,
        0x3A, 0x08, 0x5C, 0xD7, 0x18, 0xF0,
    ];
    Project::program(&echo).expect(&[
        (">{char} 7;>{char} 5;{status} 75;>{timer};75", ""),
        (">{char} 7;75", "is not in the output"),
        ("{flag 1 = 0}", "no PAW game"),
        (">{set flag 1 = 0}", "no PAW game"),
    ]);
}

#[test]
fn keys_that_a_program_does_not_take_fail_the_test() {
    // DI; HALT.
    Project::program(&[0xF3, 0x76]).expect(&[
        ("> go", "3 keys were never typed"),
        (">{char} 7", "1 key was never typed"),
        (">{timer}", ""),
    ]);
}
