use pawprint_machine::{Key, Keys, Machine, Typist, UntypableChar, screen_text};
use pawprint_media::Model::{Spectrum48, Spectrum128};
use pawprint_media::Snapshot;

use crate::program::{ORIGIN, basic, running};

const SENTENCE: &str = "SAY \"HELLO\", GO N.";
const RECEIVED: u16 = 0x9000;

/// Types `text` and lets the program finish with it. Returns the frames that typing took.
fn type_into(machine: &mut Machine, text: &str) -> u32 {
    let mut typist = Typist::new();
    typist.type_text(text).unwrap();
    let mut frames = 0;
    while !typist.is_idle() {
        typist.drive(machine);
        let keys = machine.keys();
        assert!(!(keys.contains(Key::CapsShift) && keys.contains(Key::Space)), "BREAK");
        machine.run_frame();
        frames += 1;
        assert!(frames < 10_000, "still typing {text:?}");
    }
    (0..50).for_each(|_| machine.run_frame());
    frames
}

fn received(machine: &Machine) -> Vec<u8> {
    (RECEIVED..).map(|addr| machine.peek(addr)).take_while(|&byte| byte != 0).collect()
}

/// A program that takes keys from the ROM. After each it is busy for `busy` frames, and then
/// throws away whatever was pressed meanwhile.
fn rom_reader(busy: u8) -> Machine {
    #[rustfmt::skip]
    let code = [
        0x21, 0x00, 0x90,       //       LD HL,RECEIVED
        0xFD, 0xCB, 0x01, 0xAE, // next  RES 5,(FLAGS)
        0xFD, 0xCB, 0x01, 0x6E, // wait  BIT 5,(FLAGS)
        0x28, 0xFA,             //       JR Z,wait
        0xFD, 0xCB, 0x01, 0xAE, //       RES 5,(FLAGS)
        0x3A, 0x08, 0x5C,       //       LD A,(LAST_K)
        0x77, 0x23,             //       LD (HL),A; INC HL
        0x06, busy + 1,         //       LD B,busy+1
        0x18, 0x04,             //       JR count
        0x76, 0xCD, 0x54, 0x1F, // pause HALT; CALL BREAK-KEY
        0x10, 0xFA,             // count DJNZ pause
        0x18, 0xE1,             //       JR next
    ];
    let mut machine = basic();
    (ORIGIN..).zip(code).for_each(|(addr, byte)| machine.poke(addr, byte));
    // Letter mode, not keyword mode.
    machine.poke(0x5C3B, machine.peek(0x5C3B) | 8);
    let cpu = machine.cpu_mut();
    (cpu.pc, cpu.halted) = (ORIGIN, false);
    machine
}

#[test]
fn every_character_reaches_basic() {
    let all: Vec<char> = (' '..='~').filter(|&c| c != '`').chain(['£', '©']).collect();
    for line in all.chunks(24).map(String::from_iter).chain([SENTENCE.to_owned()]) {
        let mut machine = basic();
        // The E key gives REM.
        type_into(&mut machine, &format!("1e{line}\r\n"));
        let listing = screen_text(&machine, &[]).replace('\n', "");
        assert!(listing.contains(&line.replace('^', "↑")), "{line:?} became {listing:?}");
    }
}

#[test]
fn the_128k_editor_takes_a_line_typed_while_the_machine_boots() {
    let mut machine = Machine::new(Spectrum128);
    let mut typist = Typist::new();
    typist.push(Keys::DOWN);
    typist.type_text("\nprint 111*11\n").unwrap();
    for _ in 0..250 {
        typist.drive(&mut machine);
        machine.run_frame();
    }
    assert_eq!(screen_text(&machine, &[]).lines().nth(1), Some("1221"));
}

#[test]
fn no_key_is_lost_or_doubled_however_busy_the_program() {
    let mut random = fastrand::Rng::with_seed(2);
    for busy in [0, 1, 2, 3, 5, 8, 60] {
        let noise = (0..30).map(|_| char::from(*random.choice(b"aAb ,\"p").unwrap()));
        let text: String = SENTENCE.chars().chain(noise).collect();
        let mut machine = rom_reader(busy);
        type_into(&mut machine, &text);
        assert_eq!(String::from_utf8_lossy(&received(&machine)), text, "busy for {busy} frames");
    }
}

#[test]
fn a_ready_program_gets_a_key_every_three_frames() {
    assert!(type_into(&mut rom_reader(0), "abcdefghijklmnopqrst") <= 20 * 3 + 5);
}

#[test]
fn a_program_that_reads_the_matrix_sees_each_press_and_release() {
    #[rustfmt::skip]
    let code = [
        0x21, 0x00, 0x90,             //      LD HL,RECEIVED
        0x3E, 0xFD, 0xDB, 0xFE,       // up   LD A,FD; IN A,(FE)
        0x2F, 0xE6, 0x1F, 0x20, 0xF7, //      CPL; AND 1F; JR NZ,up
        0x3E, 0xFD, 0xDB, 0xFE,       // down LD A,FD; IN A,(FE)
        0x2F, 0xE6, 0x1F, 0x28, 0xF7, //      CPL; AND 1F; JR Z,down
        0x77, 0x23,                   //      LD (HL),A; INC HL
        0x0B, 0x78, 0xB1, 0x20, 0xFB, // busy DEC BC; LD A,B; OR C; JR NZ,busy (24 frames)
        0x18, 0xE5,                   //      JR up
    ];
    let mut machine = running(Spectrum48, 0, &code);
    let frames = type_into(&mut machine, "aasxgg");
    assert_eq!(received(&machine), [1, 1, 2, 16, 16]);
    assert!(frames < 200, "X, which the program does not watch, held the queue up");
}

#[test]
fn keys_wait_for_as_long_as_the_program_ignores_the_keyboard() {
    let (mut machine, mut typist) = (running(Spectrum48, 0, &[0x76]), Typist::new());
    typist.type_text("abcdef").unwrap();
    for _ in 0..2000 {
        typist.drive(&mut machine);
        machine.run_frame();
    }
    assert_eq!((typist.pending(), typist.frames_ignored()), (6, 2000));
}

#[test]
fn a_program_that_only_stores_the_keys_is_given_them() {
    #[rustfmt::skip]
    let code = [
        0x3E, 0xFD, 0xDB, 0xFE, // next LD A,FD; IN A,(FE)
        0x21, 0x00, 0x90,       //      LD HL,RECEIVED
        0x2F, 0xE6, 0x1F,       //      CPL; AND 1F
        0xB6, 0x77, 0xAF,       //      OR (HL); LD (HL),A; XOR A
        0x76, 0x18, 0xF0,       //      HALT; JR next
    ];
    let mut machine = basic();
    (ORIGIN..).zip(code).for_each(|(addr, byte)| machine.poke(addr, byte));
    let cpu = machine.cpu_mut();
    (cpu.pc, cpu.halted) = (ORIGIN, false);
    type_into(&mut machine, "ad");
    assert_eq!(received(&machine), [0b101]);
}

#[test]
fn text_with_an_untypable_character_is_refused_whole() {
    let mut typist = Typist::new();
    assert_eq!(typist.type_text("año"), Err(UntypableChar('ñ')));
    assert!(typist.is_idle());
}

#[test]
fn real_games_echo_a_sentence_whole() {
    let Some(corpus) = pawprint_corpus::find() else { return };
    for game in corpus.paw_games() {
        let snapshot = Snapshot::read(&std::fs::read(&game.prompt).unwrap()).unwrap();
        let mut machine = Machine::from_snapshot(&snapshot);
        type_into(&mut machine, "say \"HELLO\", go n.");
        let text = screen_text(&machine, &[]);
        let echoed = text.to_uppercase().replace('\n', "").contains(SENTENCE);
        assert!(echoed, "{}:\n{text}", game.name);
    }
}
