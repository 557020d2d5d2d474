//! Programs with no PAW in them.

use pawprint_driver::{Wait, Watcher};
use pawprint_media::{Header, HeaderKind, Tape, block};

use crate::rig::{basic, start};

const PRINT: char = '\u{F5}';
const INPUT: char = '\u{EE}';
const PAUSE: char = '\u{F2}';
const INKEY: char = '\u{A6}';
const FOR: char = '\u{EB}';
const TO: char = '\u{CC}';
const NEXT: char = '\u{F3}';
const LET: char = '\u{F1}';
const LEN: char = '\u{B1}';
const PEEK: char = '\u{BE}';
const LOAD: char = '\u{EF}';
const CODE: char = '\u{AF}';
const TAB: char = '\u{AD}';

#[test]
fn print_is_text_and_input_is_a_line() {
    let line = format!("{PRINT}\"Hello\":{INPUT}\"Name?\";a$:{PRINT}a$;{TAB}8;6*7:{PAUSE}0");
    let (mut program, opening) = start(basic(&line));
    assert!(opening.output.columns32().ends_with("Hello\nName?"), "{:?}", opening.output);
    assert_eq!(opening.wait, Wait::Line { timeout: None });
    let turn = program.send_line("Ada").unwrap();
    assert_eq!((&*turn.output.columns32(), turn.wait), ("Ada     42", Wait::Key { timeout: None }));
    let turn = program.send_key(' ');
    assert!(turn.output.text().contains("0 OK"), "{turn:?}");
    assert_eq!(turn.wait, Wait::Reset);
}

#[test]
fn a_loop_on_the_keyboard_is_a_wait_for_a_key() {
    let line = format!("{FOR}i=0{TO}0:{LET}k$={INKEY}:{LET}i={LEN}k$-1:{NEXT}i:{PRINT}\"got \";k$");
    let (mut program, opening) = start(basic(&line));
    assert_eq!(opening.wait, Wait::Key { timeout: None });
    let text = program.send_key('q').output.text();
    assert!(text.starts_with("got q"), "{text}");
}

#[test]
fn a_loop_on_the_roms_record_of_held_keys_is_a_wait_too() {
    let line = format!("{FOR}i=0{TO}0:{LET}i=-({PEEK}23556=255):{NEXT}i:{PRINT}\"on\"");
    let (mut program, opening) = start(basic(&line));
    assert_eq!(opening.wait, Wait::Key { timeout: None });
    assert!(program.send_key('q').output.text().starts_with("on"));
}

#[test]
fn nothing_is_lost_to_scrolling() {
    let (_, opening) = start(basic(&format!("{FOR}i=101{TO}160:{PRINT}i:{NEXT}i:{PAUSE}0")));
    let numbers: Vec<_> = (101..=160).map(|number| number.to_string()).collect();
    assert!(opening.output.columns32().ends_with(&numbers.join("\n")), "{:?}", opening.output);
}

#[test]
fn the_roms_names_for_files_on_tape_are_not_text() {
    let line = format!("{PRINT}\"before\":{LOAD}\"b\"{CODE}:{PRINT}\"after\":{PAUSE}0");
    let file = |name: u8| {
        let (kind, name) = (HeaderKind::Code, [name, 32, 32, 32, 32, 32, 32, 32, 32, 32]);
        let header = Header { kind, name, length: 1, parameter1: 40000, parameter2: 0 };
        [header.to_block(), block(0xFF, &[0])]
    };
    let mut machine = basic(&line);
    machine.deck_mut().insert(Tape::from_blocks(file(b'a').into_iter().chain(file(b'b'))));
    machine.deck_mut().set_instant(true);
    let (watched, as_printed) = start(machine);
    assert!(pawprint_loader::screen_text(watched.machine()).contains("Bytes: b"));
    let (_, from_screen) = start(watched.machine().clone());
    for text in [as_printed, from_screen].map(|turn| turn.output.text()) {
        assert!(text.split_whitespace().collect::<String>().ends_with("beforeafter"), "{text}");
    }
}

#[test]
fn basic_is_calculating_only_between_its_notes_pauses_and_inputs() {
    let cases = [
        ("FOR i=1 TO 1e4: NEXT i", true),
        ("BEEP 9,0", false),
        ("PAUSE 400", false),
        ("INPUT a", false),
    ];
    for (line, expected) in cases {
        let loaded = pawprint_loader::load(line.as_bytes(), &Default::default());
        let mut machine = loaded.unwrap().machine;
        let mut watcher = Watcher::new(&machine, &Default::default());
        (0..50).for_each(|_| watcher.run_frame(&mut machine, None));
        assert_eq!(watcher.is_calculating(&machine), expected, "{line}");
    }
}
