//! The .z80 format: versions 1 to 3 are read, and version 3 is written.
//!
//! It has no signature. Versions 2 and 3 are known by a PC of 0 and the length of their extra
//! header; version 1 by memory that comes to exactly 48K.

use super::hardware::{Hardware, WantedBanks};
use super::{Registers, Snapshot, SnapshotError, SnapshotFormat, push_words, runs, word};
use crate::{BANK_SIZE, Model};

const FORMAT: SnapshotFormat = SnapshotFormat::Z80;

// Offsets in the header that all versions share.
const PC: usize = 6;
const FLAGS: usize = 12;
const IFF1: usize = 27;
const IFF2: usize = 28;
const MODES: usize = 29;
const BASE_HEADER: usize = 30;

// Offsets in the header of versions 2 and 3.
const LATER_PC: usize = 32;
const HARDWARE: usize = 34;
const PORT_7FFD: usize = 35;
const INTERFACE_1_PAGED: usize = 36;
const OPTIONS: usize = 37;
const AY_SELECTED: usize = 38;
const AY_REGISTERS: usize = 39;
const CLOCK_LOW: usize = 55;
const CLOCK_HIGH: usize = 57;
const MGT_PAGED: usize = 59;
const LOW_MEMORY_IS_ROM: usize = 61;
const PORT_1FFD: usize = 86;
const VERSION_2_HEADER: usize = 55;
const VERSION_3_HEADER: usize = 86;
const PLUS_3_HEADER: usize = 87;

/// In `FLAGS`.
const PACKED: u8 = 0x20;
/// In `MODES`.
const ISSUE_2: u8 = 0x04;
/// In `OPTIONS`: a 48K is a 16K, a 128K a +2, and a +3 a +2A.
const VARIANT: u8 = 0x80;

const END_MARKER: &[u8] = &[0x00, 0xED, 0xED, 0x00];
/// In place of a page's length.
const RAW_PAGE: u16 = 0xFFFF;
/// T-states for which both models hold the interrupt at the start of a frame.
const INTERRUPT_LENGTH: u32 = 32;

pub(super) fn read(bytes: &[u8]) -> Result<Snapshot, SnapshotError> {
    let unrecognised = SnapshotError::Unrecognised { size: bytes.len() };
    if bytes.len() < LATER_PC {
        return Err(unrecognised);
    }
    if word(bytes, PC) != 0 {
        return read_version_1(bytes).unwrap_or(Err(unrecognised));
    }
    match LATER_PC + usize::from(word(bytes, BASE_HEADER)) {
        size @ (VERSION_2_HEADER | VERSION_3_HEADER | PLUS_3_HEADER) => read_paged(bytes, size),
        _ => Err(unrecognised),
    }
}

fn flags(header: &[u8]) -> u8 {
    // The oldest files have 255 where they mean 1.
    if header[FLAGS] == 0xFF { 1 } else { header[FLAGS] }
}

fn read_base_header(header: &[u8], model: Model) -> Result<Snapshot, SnapshotError> {
    let registers = Registers {
        af: word(header, 0).swap_bytes(),
        bc: word(header, 2),
        hl: word(header, 4),
        pc: word(header, PC),
        sp: word(header, 8),
        i: header[10],
        r: header[11] & 0x7F | flags(header) << 7,
        de: word(header, 13),
        bc2: word(header, 15),
        de2: word(header, 17),
        hl2: word(header, 19),
        af2: word(header, 21).swap_bytes(),
        iy: word(header, 23),
        ix: word(header, 25),
        iff1: header[IFF1] != 0,
        iff2: header[IFF2] != 0,
        im: FORMAT.interrupt_mode(header[MODES] & 3)?,
        ..Registers::default()
    };
    let (ula_port, issue2) = (flags(header) >> 1 & 7, header[MODES] & ISSUE_2 != 0);
    Ok(Snapshot { registers, ula_port, issue2, ..Snapshot::new(model) })
}

/// `None` if the bytes are no such file.
fn read_version_1(bytes: &[u8]) -> Option<Result<Snapshot, SnapshotError>> {
    let (header, data) = bytes.split_at(BASE_HEADER);
    // Any value is legal, but writers store a truth value or the P/V flag.
    let usual_header = header[IFF1..=IFF2].iter().all(|iff| matches!(iff, 0 | 1 | 4 | 0xFF));
    let mut memory = vec![0; 3 * BANK_SIZE];
    if flags(header) & PACKED == 0 {
        if !usual_header || data.len() != memory.len() {
            return None;
        }
        memory.copy_from_slice(data);
    } else {
        let problem = match runs::unpack(data, &mut memory) {
            Ok(rest) if rest.starts_with(END_MARKER) => None,
            Ok(_) => Some("is not followed by the end marker 00 ED ED 00".to_owned()),
            Err(problem) => Some(problem),
        };
        if let Some(problem) = problem {
            let damaged = data.ends_with(END_MARKER) || usual_header && runs::has_run(data);
            return damaged.then(|| Err(FORMAT.damaged(format!("its memory {problem}"))));
        }
    }
    Some(read_base_header(header, Model::Spectrum48).map(|mut snapshot| {
        for (bank, contents) in snapshot.mapped_banks().into_iter().zip(memory.chunks(BANK_SIZE)) {
            snapshot.banks[bank].copy_from_slice(contents);
        }
        snapshot
    }))
}

fn read_paged(mut bytes: &[u8], header_size: usize) -> Result<Snapshot, SnapshotError> {
    let header = FORMAT.take(&mut bytes, header_size, "its header")?;
    let hardware = read_hardware(header)?;
    let mut snapshot = read_base_header(header, hardware.model())?;
    snapshot.registers.pc = word(header, LATER_PC);
    if snapshot.model == Model::Spectrum128 {
        snapshot.paging = header[PORT_7FFD];
        snapshot.ay_selected = header[AY_SELECTED] & 15;
        snapshot.ay_registers.copy_from_slice(&header[AY_REGISTERS..][..16]);
    }
    if header_size >= VERSION_3_HEADER {
        // The low counter runs down through each quarter of the frame.
        let quarter = hardware.frame_t_states() / 4;
        let (low, high) = (u32::from(word(header, CLOCK_LOW)), u32::from(header[CLOCK_HIGH]));
        if low < quarter {
            snapshot.t_state = ((high + 1) % 4 + 1) * quarter - (low + 1);
        }
    }
    hardware.check(&snapshot, header.get(PORT_1FFD).copied().unwrap_or(0))?;
    read_pages(bytes, hardware, &mut snapshot)?;
    Ok(snapshot)
}

fn read_hardware(header: &[u8]) -> Result<Hardware, SnapshotError> {
    // Version 3 put the 48K with an MGT interface at 3 and moved the 128Ks up.
    let code = match header[HARDWARE] {
        code @ (3 | 4) if header.len() == VERSION_2_HEADER => code + 1,
        code => code,
    };
    let hardware = match (code, header[OPTIONS] & VARIANT != 0) {
        (0 | 1 | 3, false) => Hardware::Spectrum48,
        (0 | 1 | 3, true) => Hardware::Spectrum16,
        (4..=6, false) => Hardware::Spectrum128,
        (4..=6, true) | (12, _) => Hardware::Plus2,
        (7 | 8, false) => Hardware::Plus3,
        (7 | 8, true) | (13, _) => Hardware::Plus2A,
        (2, _) => return Err(Hardware::other("a Spectrum with SamRam")),
        (9, _) => Hardware::Pentagon,
        (10, _) => return Err(Hardware::other("a Scorpion")),
        (11, _) => return Err(Hardware::other("a Didaktik Kompakt")),
        (14, _) => return Err(Hardware::other("a Timex TC2048")),
        (15, _) => return Err(Hardware::other("a Timex TC2068")),
        (128, _) => return Err(Hardware::other("a Timex TS2068")),
        _ => return Err(Hardware::other(format!("an unknown machine (.z80 hardware {code})"))),
    };
    match code {
        1 | 5 if header[INTERFACE_1_PAGED] == 0xFF => {
            Err(hardware.busy("it was running the Interface 1 ROM"))
        }
        3 | 6 if header.get(MGT_PAGED) == Some(&0xFF) => {
            Err(hardware.busy("it was running an MGT disk interface's ROM"))
        }
        _ => Ok(hardware),
    }
}

/// The number under which a bank is stored.
fn page_of(model: Model, bank: usize) -> u8 {
    match (model, bank) {
        (Model::Spectrum48, 2) => 4,
        (Model::Spectrum48, 0) => 5,
        _ => bank as u8 + 3,
    }
}

fn read_pages(
    mut bytes: &[u8],
    hardware: Hardware,
    snapshot: &mut Snapshot,
) -> Result<(), SnapshotError> {
    let mut wanted = WantedBanks::new(FORMAT, hardware);
    // What follows the last bank is a ROM, level data or padding.
    while !bytes.is_empty() && wanted.first_missing().is_some() {
        let header = FORMAT.take(&mut bytes, 3, "a page's header")?;
        let (length, page) = (word(header, 0), header[2]);
        let size = if length == RAW_PAGE { BANK_SIZE } else { length.into() };
        let data = FORMAT.take(&mut bytes, size, format_args!("page {page}"))?;
        let bank = hardware.banks().iter().find(|&&bank| page_of(snapshot.model, bank) == page);
        let Some(&bank) = bank else { continue };
        wanted.claim(bank)?;
        let memory = &mut snapshot.banks[bank];
        if length == RAW_PAGE {
            memory.copy_from_slice(data);
            continue;
        }
        let damaged = |problem| FORMAT.damaged(format!("page {page} {problem}"));
        let rest = runs::unpack(data, memory).map_err(damaged)?;
        if !rest.is_empty() && rest != END_MARKER {
            return Err(damaged(format!("unpacks to more than {BANK_SIZE} bytes")));
        }
    }
    wanted.finish()
}

pub(super) fn write(snapshot: &Snapshot) -> Vec<u8> {
    let mut file = write_header(snapshot);
    for &bank in Hardware::of(snapshot.model).banks() {
        let memory = &snapshot.banks[bank][..];
        let packed = runs::pack(memory);
        let (length, data) = match packed.len() {
            length @ ..BANK_SIZE => (length as u16, &packed[..]),
            _ => (RAW_PAGE, memory),
        };
        push_words(&mut file, &[length]);
        file.push(page_of(snapshot.model, bank));
        file.extend_from_slice(data);
    }
    file
}

fn write_header(snapshot: &Snapshot) -> Vec<u8> {
    let cpu = &snapshot.registers;
    let frame = snapshot.model.frame_t_states();
    let (t_state, quarter) = (snapshot.t_state % frame, frame / 4);
    // An interrupt that is due ends the HALT. Were PC put back, it would wait a second frame.
    let interrupt_is_due = cpu.iff1 && t_state < INTERRUPT_LENGTH;
    let pc = if interrupt_is_due { cpu.pc } else { cpu.stored_pc() };
    let (hardware, paging) = match snapshot.model {
        Model::Spectrum48 => (0, 0),
        Model::Spectrum128 => (4, snapshot.paging),
    };

    let mut file = Vec::new();
    push_words(&mut file, &[cpu.af.swap_bytes(), cpu.bc, cpu.hl, 0, cpu.sp]);
    file.extend([cpu.i, cpu.r & 0x7F, cpu.r >> 7 | (snapshot.ula_port & 7) << 1]);
    push_words(&mut file, &[cpu.de, cpu.bc2, cpu.de2, cpu.hl2, cpu.af2.swap_bytes()]);
    push_words(&mut file, &[cpu.iy, cpu.ix]);
    let modes = cpu.im & 3 | if snapshot.issue2 { ISSUE_2 } else { 0 };
    file.extend([cpu.iff1.into(), cpu.iff2.into(), modes]);
    push_words(&mut file, &[(VERSION_3_HEADER - LATER_PC) as u16, pc]);
    file.extend([hardware, paging, 0, 0, snapshot.ay_selected]);
    file.extend(snapshot.ay_registers);
    push_words(&mut file, &[(quarter - t_state % quarter - 1) as u16]);
    file.push((t_state / quarter + 3) as u8 % 4);
    file.resize(VERSION_3_HEADER, 0);
    file[LOW_MEMORY_IS_ROM..][..2].fill(0xFF);
    file
}
