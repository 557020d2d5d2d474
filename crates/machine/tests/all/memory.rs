//! Paging, the devices on the ports, and the machine as a plain value.

use pawprint_machine::{Key, Keys, Machine, Signals};
use pawprint_media::Model;

use crate::probe::{MODELS, blank, execute, input, output};

const PAGING: u16 = 0x7FFD;
const AY_SELECT: u16 = 0xFFFD;
const AY_DATA: u16 = 0xBFFD;

/// Each bank has its number at 0x100. It is early in the frame, so the bus floats at 0xFF.
fn labelled(model: Model) -> Machine {
    let mut snapshot = blank(model);
    for (number, bank) in (0..).zip(snapshot.banks.iter_mut()) {
        bank[0x100] = number;
    }
    Machine::from_snapshot(&snapshot)
}

/// As the CPU reads it, which need not take the path that `peek` does.
fn read(machine: &mut Machine, addr: u16) -> u8 {
    machine.cpu_mut().hl = addr;
    execute(machine, &[0x7E]);
    assert_eq!(machine.cpu().a(), machine.peek(addr));
    machine.cpu().a()
}

fn write(machine: &mut Machine, addr: u16, value: u8) {
    machine.cpu_mut().hl = addr;
    execute(machine, &[0x36, value]);
}

fn mapped_banks(machine: &mut Machine) -> [u8; 3] {
    [0x4100, 0x8100, 0xC100].map(|addr| read(machine, addr))
}

#[test]
fn any_bank_can_be_paged_at_0xc000_and_two_of_them_then_appear_twice() {
    let mut machine = labelled(Model::Spectrum128);
    for bank in 0..8 {
        output(&mut machine, PAGING, bank);
        assert_eq!(mapped_banks(&mut machine), [5, 2, bank]);
        write(&mut machine, 0xFFFF, 0xA0 + bank);
    }
    assert_eq!(machine.banks().map(|bank| bank[0x3FFF]), std::array::from_fn(|n| 0xA0 + n as u8));
    assert_eq!([0x7FFF, 0xBFFF].map(|addr| read(&mut machine, addr)), [0xA5, 0xA2]);
}

#[test]
fn bit_4_chooses_the_rom() {
    let mut machine = labelled(Model::Spectrum128);
    // The second byte of each: LD BC,nn in the editor, XOR A in BASIC.
    for (paging, second_byte, is_basic) in [(0x10, 0xAF, true), (0x00, 0x01, false)] {
        output(&mut machine, PAGING, paging);
        assert_eq!((read(&mut machine, 1), machine.basic_rom_is_paged()), (second_byte, is_basic));
    }
}

#[test]
fn writes_to_rom_change_nothing() {
    for model in MODELS {
        let mut machine = labelled(model);
        for addr in [0x0000, 0x1234, 0x3FFF] {
            let (byte, mut expected) = (machine.peek(addr), *machine.banks());
            write(&mut machine, addr, !byte);
            expected[2][..2].copy_from_slice(&[0x36, !byte]); // the instruction itself
            assert!(*machine.banks() == expected, "{model}");
            assert_eq!(read(&mut machine, addr), byte, "{model}");
        }
    }
}

#[test]
fn the_lock_lets_its_own_write_through_and_holds_until_reset() {
    let mut machine = labelled(Model::Spectrum128);
    output(&mut machine, PAGING, 0x33);
    output(&mut machine, PAGING, 0x0C);
    assert_eq!((machine.paging(), mapped_banks(&mut machine)), (0x33, [5, 2, 3]));
    let mut restored = Machine::from_snapshot(&machine.snapshot());
    output(&mut restored, PAGING, 0x0C);
    assert_eq!(restored.paging(), 0x33, "the lock is part of a snapshot");
    machine.reset();
    assert_eq!(machine.paging(), 0);
    output(&mut machine, PAGING, 4);
    assert_eq!(machine.paging(), 4);
}

#[test]
fn the_shadow_screen_is_shown_without_changing_the_map() {
    let mut machine = labelled(Model::Spectrum128);
    for (paging, shown) in [(0x08, 7), (0x00, 5)] {
        output(&mut machine, PAGING, paging);
        assert_eq!((machine.screen()[0x100], mapped_banks(&mut machine)), (shown, [5, 2, 0]));
    }
}

#[test]
fn a_48k_has_no_paging_and_no_ay() {
    let mut machine = labelled(Model::Spectrum48);
    for (port, value) in [(PAGING, 0x0B), (AY_SELECT, 0), (AY_DATA, 0x55)] {
        output(&mut machine, port, value);
    }
    assert_eq!((mapped_banks(&mut machine), machine.screen()[0x100]), ([5, 2, 0], 5));
    assert_eq!((input(&mut machine, AY_SELECT), machine.basic_rom_is_paged()), (0xFF, true));
}

#[test]
fn ports_are_partly_decoded_so_one_write_can_reach_two_devices() {
    // Whether the write reaches the ULA, the paging latch, the AY's selector and its data.
    for (port, expected) in [
        (0x00FE, [true, false, false, false]),
        (0x1232, [true, false, false, false]),
        (0x7FFD, [false, true, false, false]),
        (0x0001, [false, true, false, false]),
        (0x1FFD, [false, true, false, false]),
        (0x7FFC, [true, true, false, false]),
        (0xC001, [false, false, true, false]),
        (0xFFFC, [true, false, true, false]),
        (0x8001, [false, false, false, true]),
        (0xBFFC, [true, false, false, true]),
        (0x7FFF, [false; 4]),
        (0xBFFF, [false; 4]),
        (0xFFFF, [false; 4]),
    ] {
        let mut machine = labelled(Model::Spectrum128);
        output(&mut machine, port, 3);
        let after = machine.snapshot();
        let held = [after.ula_port, after.paging, after.ay_selected, after.ay_registers[0]];
        assert_eq!(held.map(|value| value == 3), expected, "{port:04X}");
    }
}

#[test]
fn reading_the_paging_port_latches_the_floating_bus() {
    let mut machine = labelled(Model::Spectrum128);
    assert_eq!(input(&mut machine, PAGING), 0xFF);
    assert_eq!((machine.paging() & 0x3F, mapped_banks(&mut machine)), (0x3F, [5, 2, 7]));
}

#[test]
fn ay_registers_keep_only_the_bits_they_have() {
    let masks = [255, 15, 255, 15, 255, 15, 31, 255, 31, 31, 31, 255, 255, 15];
    let mut machine = labelled(Model::Spectrum128);
    for (register, mask) in (0..).zip(masks) {
        output(&mut machine, AY_SELECT, register);
        for value in [0xFF, 0x5A] {
            output(&mut machine, AY_DATA, value);
            assert_eq!(input(&mut machine, AY_SELECT), value & mask, "register {register}");
        }
    }
}

#[test]
fn the_ay_port_reads_its_idle_lines_anded_with_any_output() {
    for (mixer, expected) in [(0x00, 0xBF), (0x40, 0xB0)] {
        let mut machine = labelled(Model::Spectrum128);
        for (register, value) in [(7, mixer), (14, 0xF0)] {
            output(&mut machine, AY_SELECT, register);
            output(&mut machine, AY_DATA, value);
        }
        assert_eq!(input(&mut machine, AY_SELECT), expected);
    }
}

#[test]
fn a_kempston_joystick_answers_only_when_fitted() {
    for model in MODELS {
        for (joystick, port, expected) in [
            (None, 0x001F, 0xFF),
            (Some(0), 0x001F, 0),
            (Some(0x11), 0x001F, 0x11),
            (Some(0x11), 0xAB03, 0x11),
            (Some(0x11), 0x003F, 0xFF),
        ] {
            let mut machine = labelled(model);
            machine.set_joystick(joystick);
            assert_eq!(input(&mut machine, port), expected, "{model}, {joystick:?}, {port:04X}");
        }
    }
}

#[test]
fn the_half_rows_that_a_port_selects_are_anded() {
    let mut machine = labelled(Model::Spectrum48);
    machine.set_keys(Keys::of(Key::Z).with(Key::G));
    for (port, expected) in [(0xFEFE, 0xBD), (0xFDFE, 0xAF), (0xFC02, 0xAD), (0x03FE, 0xBF)] {
        assert_eq!(input(&mut machine, port), expected, "{port:04X}");
    }
}

#[test]
fn ear_echoes_the_speaker_and_on_an_issue_2_the_mic_too() {
    for (model, issue2, expected) in [
        (Model::Spectrum48, false, [0xBF, 0xBF, 0xFF, 0xFF]),
        (Model::Spectrum48, true, [0xBF, 0xFF, 0xFF, 0xFF]),
        (Model::Spectrum128, false, [0xBF, 0xBF, 0xFF, 0xFF]),
    ] {
        let mut snapshot = blank(model);
        snapshot.issue2 = issue2;
        let mut machine = Machine::from_snapshot(&snapshot);
        let echoes = [0x00, 0x08, 0x10, 0x18].map(|value| {
            output(&mut machine, 0x00FE, value);
            input(&mut machine, 0xFFFE)
        });
        assert_eq!(echoes, expected, "{model}, issue 2: {issue2}");
    }
}

#[test]
fn every_field_of_a_snapshot_survives_the_machine() {
    let mut snapshot = blank(Model::Spectrum128);
    fastrand::Rng::with_seed(1).fill(snapshot.banks.as_flattened_mut());
    (snapshot.paging, snapshot.ula_port, snapshot.t_state) = (0x3B, 0x15, 54321);
    (snapshot.ay_selected, snapshot.ay_registers) = (9, std::array::from_fn(|n| 15 - n as u8));
    let r = &mut snapshot.registers;
    [r.af, r.bc, r.de, r.hl, r.af2, r.bc2, r.de2, r.hl2, r.ix, r.iy, r.sp, r.pc, r.memptr] =
        std::array::from_fn(|n| 0x1112 * (n as u16 + 1));
    (r.i, r.r, r.im) = (0x3F, 0xC5, 2);
    for set in 0..5 {
        let r = &mut snapshot.registers;
        [r.iff1, r.iff2, r.halted, r.after_ei, r.flags_just_set] =
            std::array::from_fn(|n| n == set);
        let back = Machine::from_snapshot(&snapshot).snapshot();
        assert_eq!(back.registers, snapshot.registers);
        assert!(back == snapshot);
    }
}

#[test]
fn a_clone_on_another_thread_a_restored_snapshot_and_a_watched_machine_all_run_alike() {
    let run = |mut machine: Machine| {
        for _ in 0..80 {
            machine.run_frame();
        }
        machine
    };
    for model in MODELS {
        let mut start = Machine::new(model);
        for _ in 0..20 {
            start.run_frame();
        }
        let expected = run(start.clone());
        assert!(expected.snapshot() != start.snapshot());

        let clone = start.clone();
        assert!(std::thread::spawn(move || run(clone)).join().unwrap() == expected, "{model}");
        let restored = Machine::from_snapshot(&start.snapshot());
        assert!(run(restored).snapshot() == expected.snapshot(), "{model}");
        let mut signals = Signals::default();
        for _ in 0..80 {
            start.record_frame(&mut signals);
        }
        assert!(start == expected, "{model}");
    }
}
