//! The .sna format, whose size tells the model.

use super::hardware::Hardware;
use super::{Registers, Snapshot, SnapshotError, SnapshotFormat, push_words, word};
use crate::{BANK_SIZE, Model};

const FORMAT: SnapshotFormat = SnapshotFormat::Sna;

const INTERRUPTS: usize = 19;
const INTERRUPT_MODE: usize = 25;
const BORDER: usize = 26;
const HEADER: usize = 27;
const SIZE_48K: usize = HEADER + 3 * BANK_SIZE;

// A 128K file carries on from where a 48K one ends.
const PC: usize = SIZE_48K;
const PORT_7FFD: usize = SIZE_48K + 2;
const TR_DOS_PAGED: usize = SIZE_48K + 3;
const OTHER_BANKS: usize = SIZE_48K + 4;
const SIZE_128K: usize = OTHER_BANKS + 5 * BANK_SIZE;
/// With bank 2 or 5 paged in, and so stored twice.
const SIZE_128K_REPEATED: usize = SIZE_128K + BANK_SIZE;

/// In `INTERRUPTS`.
const IFF2: u8 = 0x04;

pub(super) fn could_be(bytes: &[u8]) -> bool {
    matches!(bytes.len(), SIZE_48K | SIZE_128K | SIZE_128K_REPEATED) && bytes[INTERRUPT_MODE] <= 2
}

/// Reads bytes that [`could_be`] has accepted.
pub(super) fn read(bytes: &[u8]) -> Result<Snapshot, SnapshotError> {
    let model = if bytes.len() == SIZE_48K { Model::Spectrum48 } else { Model::Spectrum128 };
    let registers = Registers {
        i: bytes[0],
        hl2: word(bytes, 1),
        de2: word(bytes, 3),
        bc2: word(bytes, 5),
        af2: word(bytes, 7),
        hl: word(bytes, 9),
        de: word(bytes, 11),
        bc: word(bytes, 13),
        iy: word(bytes, 15),
        ix: word(bytes, 17),
        iff1: bytes[INTERRUPTS] & IFF2 != 0,
        iff2: bytes[INTERRUPTS] & IFF2 != 0,
        r: bytes[20],
        af: word(bytes, 21),
        sp: word(bytes, 23),
        im: bytes[INTERRUPT_MODE],
        ..Registers::default()
    };
    let mut snapshot = Snapshot { registers, ula_port: bytes[BORDER] & 7, ..Snapshot::new(model) };
    if model == Model::Spectrum128 {
        read_128k_state(bytes, &mut snapshot)?;
    }
    let mapped = bytes[HEADER..SIZE_48K].chunks(BANK_SIZE);
    for (bank, contents) in snapshot.mapped_banks().into_iter().zip(mapped) {
        snapshot.banks[bank].copy_from_slice(contents);
    }
    if model == Model::Spectrum48 {
        pop_pc(&mut snapshot)?;
    }
    Ok(snapshot)
}

fn unmapped_banks(snapshot: &Snapshot) -> Vec<usize> {
    (0..8).filter(|bank| !snapshot.mapped_banks().contains(bank)).collect()
}

fn read_128k_state(bytes: &[u8], snapshot: &mut Snapshot) -> Result<(), SnapshotError> {
    if bytes[TR_DOS_PAGED] == 1 {
        return Err(Hardware::Spectrum128.busy("it was running the TR-DOS ROM"));
    }
    snapshot.registers.pc = word(bytes, PC);
    snapshot.paging = bytes[PORT_7FFD];
    let banks = unmapped_banks(snapshot);
    let (found, expected) = (bytes.len(), OTHER_BANKS + banks.len() * BANK_SIZE);
    if found != expected {
        let paged = snapshot.paging & 7;
        let problem = format!("it has {found} bytes, not the {expected} of bank {paged} paged in");
        return Err(FORMAT.damaged(problem));
    }
    for (bank, contents) in banks.into_iter().zip(bytes[OTHER_BANKS..].chunks(BANK_SIZE)) {
        snapshot.banks[bank].copy_from_slice(contents);
    }
    Ok(())
}

fn pop_pc(snapshot: &mut Snapshot) -> Result<(), SnapshotError> {
    let sp = snapshot.registers.sp;
    let (Some(low), Some(high)) = (snapshot.peek(sp), snapshot.peek(sp.wrapping_add(1))) else {
        let problem = format!("SP is {sp:#06X}, so the stack that holds its PC is not in RAM");
        return Err(FORMAT.damaged(problem));
    };
    snapshot.registers.pc = u16::from_le_bytes([low, high]);
    snapshot.registers.sp = sp.wrapping_add(2);
    Ok(())
}

pub(super) fn write(snapshot: &Snapshot) -> Result<Vec<u8>, SnapshotError> {
    let cpu = &snapshot.registers;
    let sp = match snapshot.model {
        Model::Spectrum48 => cpu.sp.wrapping_sub(2),
        Model::Spectrum128 => cpu.sp,
    };
    let mut file = vec![cpu.i];
    push_words(&mut file, &[cpu.hl2, cpu.de2, cpu.bc2, cpu.af2]);
    push_words(&mut file, &[cpu.hl, cpu.de, cpu.bc, cpu.iy, cpu.ix]);
    file.extend([if cpu.iff2 { IFF2 } else { 0 }, cpu.r]);
    push_words(&mut file, &[cpu.af, sp]);
    file.extend([cpu.im, snapshot.ula_port & 7]);
    for bank in snapshot.mapped_banks() {
        file.extend_from_slice(&snapshot.banks[bank]);
    }
    match snapshot.model {
        Model::Spectrum48 => {
            let offset = usize::from(sp).checked_sub(BANK_SIZE).map(|offset| HEADER + offset);
            let top = offset.and_then(|offset| file.get_mut(offset..offset + 2));
            let top = top.ok_or(SnapshotError::StackInRom { sp: cpu.sp })?;
            top.copy_from_slice(&cpu.stored_pc().to_le_bytes());
        }
        Model::Spectrum128 => {
            push_words(&mut file, &[cpu.stored_pc()]);
            file.extend([snapshot.paging, 0]);
            for bank in unmapped_banks(snapshot) {
                file.extend_from_slice(&snapshot.banks[bank]);
            }
        }
    }
    Ok(file)
}
