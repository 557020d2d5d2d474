use pawprint_media::SnapshotError;

use super::*;

#[test]
fn writing_then_reading_keeps_all_that_the_format_holds() {
    for seed in 0..16 {
        for model in MODELS {
            let snapshot = random(model, seed);
            for format in FORMATS {
                assert_eq!(reread(&snapshot, format), kept(&snapshot, format), "{format} {seed}");
            }
        }
    }
}

#[test]
fn a_128k_sna_keeps_every_bank_whichever_is_paged() {
    let mut snapshot = random(Model::Spectrum128, 1);
    for bank in 0..8 {
        snapshot.paging = bank;
        let size = if bank == 2 || bank == 5 { 147_487 } else { 131_103 };
        assert_eq!(write(&snapshot, Sna).len(), size);
        assert_eq!(reread(&snapshot, Sna), kept(&snapshot, Sna));
    }
}

#[test]
fn the_z80_clock_is_exact_at_the_edges_of_each_quarter() {
    for model in MODELS {
        let quarter = model.frame_t_states() / 4;
        for t_state in (0..4).flat_map(|n| [n * quarter, (n + 1) * quarter - 1]) {
            let snapshot = Snapshot { t_state, ..Snapshot::new(model) };
            assert_eq!(reread(&snapshot, Z80).t_state, t_state);
        }
    }
}

#[test]
fn a_48k_sna_needs_its_stack_in_ram() {
    for (sp, fits) in [(0, true), (1, false), (0x4001, false), (0x4002, true), (0x8001, true)] {
        let mut snapshot = random(Model::Spectrum48, 2);
        snapshot.registers.sp = sp;
        if fits {
            assert_eq!(reread(&snapshot, Sna), kept(&snapshot, Sna));
        } else {
            assert_eq!(snapshot.write(Sna), Err(SnapshotError::StackInRom { sp }));
        }
    }
}

/// Halted by the instruction at 0x8000.
pub(super) fn halted(t_state: u32, iff1: bool) -> Snapshot {
    let mut snapshot = Snapshot { t_state, ..Snapshot::new(Model::Spectrum48) };
    snapshot.banks[2][0] = 0x76;
    snapshot.registers = Registers { pc: 0x8001, halted: true, iff1, ..Registers::default() };
    snapshot
}

#[test]
fn a_halted_cpu_waits_for_the_same_interrupt_in_every_format() {
    let cases = [
        (".szx has a flag", Szx, 1000, true, (0x8001, true)),
        (".z80 runs the HALT again", Z80, 1000, true, (0x8000, false)),
        (".sna runs the HALT again", Sna, 1000, true, (0x8000, false)),
        ("an interrupt that is due ends the HALT", Z80, 2, true, (0x8001, false)),
        ("but not one that is disabled", Z80, 2, false, (0x8000, false)),
    ];
    for (why, format, t_state, iff1, expected) in cases {
        let cpu = reread(&halted(t_state, iff1), format).registers;
        assert_eq!((cpu.pc, cpu.halted), expected, "{why}");
    }
}

#[test]
fn a_halted_szx_may_have_its_pc_on_the_halt_or_past_it() {
    const PC_LOW: usize = 38;
    let snapshot = halted(1000, true);
    let file = write(&snapshot, Szx);
    assert_eq!(file[PC_LOW..][..2], [0x00, 0x80]);
    assert_eq!(Snapshot::read(&patched(&file, &[(PC_LOW, 1)])), Ok(snapshot));
}
