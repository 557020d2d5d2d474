//! Snapshots: outside examples, round trips, other machines, bad files and other tools.

mod bad_files;
mod interop;
mod machines;
mod real_files;
mod round_trip;

use fastrand::Rng;
use pawprint_media::SnapshotFormat::{Sna, Szx, Z80};
use pawprint_media::{Model, Registers, Snapshot, SnapshotFormat};

const FORMATS: [SnapshotFormat; 3] = [Z80, Sna, Szx];
const MODELS: [Model; 2] = [Model::Spectrum48, Model::Spectrum128];

/// A running machine with every field random. Its memory is noise, or runs that are rich in EDs.
fn random(model: Model, seed: u64) -> Snapshot {
    let mut rng = Rng::with_seed(seed);
    let mut snapshot = Snapshot::new(model);
    snapshot.registers = Registers {
        af: rng.u16(..),
        bc: rng.u16(..),
        de: rng.u16(..),
        hl: rng.u16(..),
        af2: rng.u16(..),
        bc2: rng.u16(..),
        de2: rng.u16(..),
        hl2: rng.u16(..),
        ix: rng.u16(..),
        iy: rng.u16(..),
        sp: rng.u16(0x4002..),
        pc: rng.u16(..),
        memptr: rng.u16(..),
        i: rng.u8(..),
        r: rng.u8(..),
        im: rng.u8(..3),
        iff1: rng.bool(),
        iff2: rng.bool(),
        halted: false,
        after_ei: rng.bool(),
        flags_just_set: rng.bool(),
    };
    snapshot.ula_port = rng.u8(..);
    snapshot.t_state = rng.u32(..model.frame_t_states());
    snapshot.issue2 = rng.bool();
    let mut banks = vec![5, 2, 0];
    if model == Model::Spectrum128 {
        banks = (0..8).collect();
        snapshot.paging = rng.u8(..);
        snapshot.ay_selected = rng.u8(..16);
        rng.fill(&mut snapshot.ay_registers);
    }
    for bank in banks {
        let mut rest = &mut snapshot.banks[bank][..];
        let longest_run = [1, 7, 600][rng.usize(..3)];
        while let Some(run) = rest.split_off_mut(..rng.usize(1..=longest_run)) {
            run.fill(if rng.u8(..4) == 0 { 0xED } else { rng.u8(..) });
        }
    }
    snapshot
}

/// What docs/files.md says that a format keeps of a machine that is not halted.
fn kept(snapshot: &Snapshot, format: SnapshotFormat) -> Snapshot {
    let mut kept = snapshot.clone();
    let cpu = &mut kept.registers;
    if format != Szx {
        (cpu.memptr, cpu.after_ei, cpu.flags_just_set) = (0, false, false);
        kept.ula_port &= 7;
    }
    if format == Sna {
        cpu.iff1 = cpu.iff2;
        (kept.t_state, kept.issue2, kept.ay_selected, kept.ay_registers) = (0, false, 0, [0; 16]);
        if kept.model == Model::Spectrum48 {
            for (depth, byte) in [1, 2].into_iter().zip(cpu.pc.to_be_bytes()) {
                let addr = usize::from(cpu.sp.wrapping_sub(depth));
                kept.banks[[5, 2, 0][addr / 0x4000 - 1]][addr % 0x4000] = byte;
            }
        }
    }
    kept
}

fn write(snapshot: &Snapshot, format: SnapshotFormat) -> Vec<u8> {
    snapshot.write(format).unwrap()
}

fn reread(snapshot: &Snapshot, format: SnapshotFormat) -> Snapshot {
    Snapshot::read(&write(snapshot, format)).unwrap()
}

fn patched(file: &[u8], patches: &[(usize, u8)]) -> Vec<u8> {
    let mut file = file.to_vec();
    for &(offset, byte) in patches {
        file[offset] = byte;
    }
    file
}

/// A blank 48K as a packed version 1 .z80.
fn version_1() -> Vec<u8> {
    let header = patched(&[0; 30], &[(7, 0x80), (12, 0x20)]);
    [header, [0xED, 0xED, 192, 0].repeat(256), vec![0, 0xED, 0xED, 0]].concat()
}
