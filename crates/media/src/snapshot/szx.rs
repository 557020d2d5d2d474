//! The .szx (zx-state) format: a header, then blocks with an id and a length.

use std::io::Read;

use flate2::bufread::ZlibEncoder;
use flate2::{Compression, Decompress, FlushDecompress, Status};

use super::hardware::{Hardware, WantedBanks};
use super::{Registers, Snapshot, SnapshotError, SnapshotFormat, push_words, word};
use crate::{BANK_SIZE, Model};

const FORMAT: SnapshotFormat = SnapshotFormat::Szx;

pub(super) const SIGNATURE: &[u8] = b"ZXST";
const VERSION: [u8; 2] = [1, 5];
const FIRST_WITH_MEMPTR: [u8; 2] = [1, 4];

const CPU: &[u8] = b"Z80R";
const PORTS: &[u8] = b"SPCR";
const RAM: &[u8] = b"RAMP";
const AY: &[u8] = b"AY\0\0";
const KEYBOARD: &[u8] = b"KEYB";
/// Each interface's block, the flag in it for "paged in", and what the machine was then doing.
const INTERFACES: [(&[u8], u8, &str); 4] = [
    (b"IF1\0", 4, "it was running the Interface 1 ROM"),
    (b"PLSD", 1, "it was running an MGT disk interface's ROM"),
    (b"B128", 4, "it was running the TR-DOS ROM"),
    (b"OPUS", 1, "it was running the Opus Discovery's ROM"),
];

// Flags in the CPU's block.
const AFTER_EI: u8 = 1;
const HALTED: u8 = 2;
const FLAGS_JUST_SET: u8 = 4;

const COMPRESSED: u8 = 1;
const ISSUE_2: u8 = 1;
const NO_JOYSTICK: u8 = 8;
const HALT_OPCODE: u8 = 0x76;

pub(super) fn read(mut bytes: &[u8]) -> Result<Snapshot, SnapshotError> {
    let header = FORMAT.take(&mut bytes, 8, "its header")?;
    let version = [header[4], header[5]];
    if version[0] != VERSION[0] {
        return Err(FORMAT.damaged(format!("its major version is {}, not 1", version[0])));
    }
    let hardware = read_hardware(header[6])?;
    let mut snapshot = Snapshot::new(hardware.model());
    let is_128k = snapshot.model == Model::Spectrum128;
    let mut wanted = WantedBanks::new(FORMAT, hardware);
    let (mut has_cpu, mut port_1ffd) = (false, None);

    while !bytes.is_empty() {
        let header = FORMAT.take(&mut bytes, 8, "a block's header")?;
        let (id, size) = (&header[..4], long(header, 4) as usize);
        let name = id.strip_suffix(b"\0\0").unwrap_or(id).escape_ascii();
        let body = FORMAT.take(&mut bytes, size, format_args!("its {name} block"))?;
        let fields = |size| FORMAT.take(&mut { body }, size, format_args!("its {name} block"));
        match id {
            CPU => {
                read_cpu(fields(37)?, version, &mut snapshot)?;
                has_cpu = true;
            }
            PORTS => {
                let ports = fields(4)?;
                snapshot.ula_port = ports[0] & 7 | ports[3] & !7;
                snapshot.paging = if is_128k { ports[1] } else { 0 };
                port_1ffd = Some(ports[2]);
            }
            AY if is_128k => {
                let chip = fields(18)?;
                snapshot.ay_selected = chip[1] & 15;
                snapshot.ay_registers.copy_from_slice(&chip[2..]);
            }
            KEYBOARD => snapshot.issue2 = fields(4)?[0] & ISSUE_2 != 0,
            RAM => {
                let bank = usize::from(fields(3)?[2]);
                if wanted.claim(bank)? {
                    read_bank(&body[3..], body[0] & COMPRESSED != 0, &mut snapshot.banks[bank])
                        .map_err(|problem| FORMAT.damaged(format!("RAM bank {bank} {problem}")))?;
                }
            }
            _ => {
                if let Some(&(_, paged, doing)) = INTERFACES.iter().find(|it| it.0 == id)
                    && fields(1)?[0] & paged != 0
                {
                    return Err(hardware.busy(doing));
                }
            }
        }
    }

    if !has_cpu {
        return Err(FORMAT.damaged("it has no Z80R block, which holds the registers"));
    }
    if is_128k && port_1ffd.is_none() {
        return Err(FORMAT.damaged("it has no SPCR block, which holds the paging"));
    }
    hardware.check(&snapshot, port_1ffd.unwrap_or(0))?;
    wanted.finish()?;
    step_past_halt(&mut snapshot);
    Ok(snapshot)
}

fn long(bytes: &[u8], offset: usize) -> u32 {
    u32::from(word(bytes, offset)) | u32::from(word(bytes, offset + 2)) << 16
}

fn read_hardware(code: u8) -> Result<Hardware, SnapshotError> {
    match code {
        0 => Ok(Hardware::Spectrum16),
        1 => Ok(Hardware::Spectrum48),
        2 => Ok(Hardware::Spectrum128),
        3 => Ok(Hardware::Plus2),
        4 => Ok(Hardware::Plus2A),
        5 | 6 => Ok(Hardware::Plus3),
        7 => Ok(Hardware::Pentagon),
        8 => Err(Hardware::other("a Timex TC2048")),
        9 => Err(Hardware::other("a Timex TC2068")),
        10 => Err(Hardware::other("a Scorpion")),
        11 => Err(Hardware::other("a Spectrum SE")),
        12 => Err(Hardware::other("a Timex TS2068")),
        13 => Err(Hardware::other("a Pentagon 512")),
        14 => Err(Hardware::other("a Pentagon 1024")),
        15 => Err(Hardware::other("an NTSC Spectrum")),
        16 => Err(Hardware::other("a Spectrum 128Ke")),
        _ => Err(Hardware::other(format!("an unknown machine (.szx machine {code})"))),
    }
}

fn read_cpu(block: &[u8], version: [u8; 2], snapshot: &mut Snapshot) -> Result<(), SnapshotError> {
    let [af, bc, de, hl, af2, bc2, de2, hl2, ix, iy, sp, pc] =
        std::array::from_fn(|index| word(block, 2 * index));
    let flags = block[34];
    snapshot.registers = Registers {
        af,
        bc,
        de,
        hl,
        af2,
        bc2,
        de2,
        hl2,
        ix,
        iy,
        sp,
        pc,
        i: block[24],
        r: block[25],
        iff1: block[26] != 0,
        iff2: block[27] != 0,
        im: FORMAT.interrupt_mode(block[28])?,
        after_ei: flags & AFTER_EI != 0,
        halted: flags & HALTED != 0,
        flags_just_set: flags & FLAGS_JUST_SET != 0,
        memptr: if version >= FIRST_WITH_MEMPTR { word(block, 35) } else { 0 },
    };
    snapshot.t_state = long(block, 29) % snapshot.model.frame_t_states();
    Ok(())
}

fn read_bank(data: &[u8], compressed: bool, bank: &mut [u8]) -> Result<(), String> {
    let size = if compressed {
        let mut zlib = Decompress::new(true);
        match zlib.decompress(data, bank, FlushDecompress::Finish) {
            Ok(Status::StreamEnd) => zlib.total_out() as usize,
            _ => return Err(format!("is not a sound zlib stream of {BANK_SIZE} bytes")),
        }
    } else {
        if data.len() == BANK_SIZE {
            bank.copy_from_slice(data);
        }
        data.len()
    };
    if size == BANK_SIZE { Ok(()) } else { Err(format!("has {size} bytes, not {BANK_SIZE}")) }
}

/// The format does not say where a halted CPU's PC is. Fuse leaves it on the HALT, which is
/// assumed unless memory shows it to be past one already.
fn step_past_halt(snapshot: &mut Snapshot) {
    let pc = snapshot.registers.pc;
    let is_halt = |addr| snapshot.peek(addr) == Some(HALT_OPCODE);
    let is_past = !is_halt(pc) && is_halt(pc.wrapping_sub(1));
    if snapshot.registers.halted && !is_past {
        snapshot.registers.pc = pc.wrapping_add(1);
    }
}

pub(super) fn write(snapshot: &Snapshot) -> Vec<u8> {
    let is_128k = snapshot.model == Model::Spectrum128;
    let mut file = [SIGNATURE, &VERSION, &[if is_128k { 2 } else { 1 }, 0]].concat();
    let mut block = |id: &[u8], body: &[u8]| {
        file.extend_from_slice(id);
        file.extend((body.len() as u32).to_le_bytes());
        file.extend_from_slice(body);
    };
    block(CPU, &write_cpu(snapshot));
    let paging = if is_128k { snapshot.paging } else { 0 };
    block(PORTS, &[snapshot.ula_port & 7, paging, 0, snapshot.ula_port, 0, 0, 0, 0]);
    block(KEYBOARD, &[snapshot.issue2.into(), 0, 0, 0, NO_JOYSTICK]);
    if is_128k {
        block(AY, &[&[0, snapshot.ay_selected], &snapshot.ay_registers[..]].concat());
    }
    for &bank in Hardware::of(snapshot.model).banks() {
        let mut body = vec![COMPRESSED, 0, bank as u8];
        ZlibEncoder::new(&snapshot.banks[bank][..], Compression::default())
            .read_to_end(&mut body)
            .expect("compressing in memory does not fail");
        block(RAM, &body);
    }
    file
}

fn write_cpu(snapshot: &Snapshot) -> Vec<u8> {
    let cpu = &snapshot.registers;
    let mut body = Vec::new();
    push_words(&mut body, &[cpu.af, cpu.bc, cpu.de, cpu.hl, cpu.af2, cpu.bc2, cpu.de2, cpu.hl2]);
    push_words(&mut body, &[cpu.ix, cpu.iy, cpu.sp, cpu.stored_pc()]);
    body.extend([cpu.i, cpu.r, cpu.iff1.into(), cpu.iff2.into(), cpu.im]);
    body.extend(snapshot.t_state.to_le_bytes());
    let interrupt_length: u32 = if snapshot.model == Model::Spectrum128 { 36 } else { 32 };
    let interrupt_left = interrupt_length.saturating_sub(snapshot.t_state) as u8;
    let flag = |is_set, flag| if is_set { flag } else { 0 };
    let flags = flag(cpu.after_ei, AFTER_EI)
        | flag(cpu.halted, HALTED)
        | flag(cpu.flags_just_set, FLAGS_JUST_SET);
    body.extend([interrupt_left, flags]);
    push_words(&mut body, &[cpu.memptr]);
    body
}
