//! The .tzx format, version 1.20: <https://worldofspectrum.net/TZXformat.html>.

use std::io::Read;

use super::block::{Block, Data, Start, Symbol, Symbols};
use super::fields::{Fault, Fields};
use super::steering::{Entry, Step, playing_order};
use super::{MAX_BLOCKS, Tape, TapeError, is_padding};
use crate::open::is_text;
use crate::{MAX_FILE_SIZE, Model};

pub(crate) const MAGIC: &[u8] = b"ZXTape!\x1A";
const HEADER_SIZE: usize = 10;
/// Unreadable bytes at the end are taken for rubbish when there are no more than this.
const MAX_RUBBISH: usize = 256;

#[derive(Default)]
struct Parser {
    blocks: Vec<Block>,
    model_hint: Option<Model>,
    /// Bytes unpacked so far, which all of a file's blocks share one limit on.
    unpacked: u64,
}

pub(super) fn read(bytes: &[u8]) -> Result<Tape, TapeError> {
    let Some((&[.., major, _], body)) = bytes.split_first_chunk::<HEADER_SIZE>() else {
        return Err(TapeError::Truncated { offset: 0, needed: HEADER_SIZE, found: bytes.len() });
    };
    if major > 1 {
        return Err(TapeError::Version { major });
    }
    let mut parser = Parser::default();
    let mut entries = Vec::new();
    let mut fields = Fields(body);
    while let tail @ &[id, ref rest @ ..] = fields.0 {
        let (offset, found) = (bytes.len() - tail.len(), tail.len());
        fields.0 = rest;
        match parser.step(id, &mut fields) {
            Ok(_) if entries.len() == MAX_BLOCKS => return Err(TapeError::TooLong),
            Ok(step) => entries.push(Entry { id, offset, step }),
            Err(Fault::Damaged(fault)) => {
                return Err(TapeError::DamagedBlock { id, offset, fault });
            }
            Err(Fault::Short(_)) if !parser.blocks.is_empty() && is_rubbish(tail) => break,
            Err(Fault::Short(missing)) if is_known(id) => {
                let needed = found.saturating_add(missing);
                return Err(TapeError::Truncated { offset, needed, found });
            }
            Err(Fault::Short(_)) => return Err(TapeError::UnknownBlock { id, offset }),
        }
    }
    let (order, repeats_from) = playing_order(&entries, &parser.blocks)?;
    let tape = Tape::new(parser.blocks, order, parser.model_hint);
    Ok(Tape { repeats_from: repeats_from.filter(|&slot| slot < tape.silent_from), ..tape })
}

fn is_known(id: u8) -> bool {
    matches!(id, 0x10..=0x19 | 0x20..=0x28 | 0x2A | 0x2B | 0x30..=0x35 | 0x40 | 0x5A)
}

/// Whether an unreadable end of the file can be dropped with no signal lost.
fn is_rubbish(tail: &[u8]) -> bool {
    let carries_signal = matches!(tail[0], 0x10..=0x19);
    is_padding(tail) || (!carries_signal && (tail.len() <= MAX_RUBBISH || is_text(tail)))
}

impl Parser {
    fn step(&mut self, id: u8, fields: &mut Fields) -> Result<Step, Fault> {
        if let Some(block) = self.playable(id, fields)? {
            self.blocks.push(block);
            return Ok(Step::Play(self.blocks.len() - 1));
        }
        // The sizes of the fixed part and of the count that follows it, in a block to be skipped.
        let (fixed, count_size) = match id {
            0x23 => return Ok(Step::Jump(fields.word()? as i16)),
            0x24 => return Ok(Step::LoopStart(fields.word()?)),
            0x25 => return Ok(Step::LoopEnd),
            0x26 => {
                let count = fields.number(2)?;
                return Ok(Step::Call(fields.words(count)?.iter().map(|&to| to as i16).collect()));
            }
            0x27 => return Ok(Step::Return),
            0x33 => {
                let count = fields.number(1)?;
                self.model_hint = self.model_hint.or(model_hint(fields.bytes(3 * count)?));
                return Ok(Step::Pass);
            }
            0x21 | 0x30 => (0, 1),
            0x22 => (0, 0),
            // A menu (0x28) only offers short cuts: with no choice made, the tape plays on.
            0x28 | 0x32 => (0, 2),
            0x31 => (1, 1),
            0x34 => (8, 0),
            0x35 => (16, 4),
            0x40 => (1, 3),
            0x5A => (9, 0),
            _ => (0, 4),
        };
        fields.bytes(fixed)?;
        fields.counted(count_size)?;
        Ok(Step::Pass)
    }

    fn playable(&mut self, id: u8, fields: &mut Fields) -> Result<Option<Block>, Fault> {
        Ok(Some(match id {
            0x10 => match (fields.word()?, fields.counted(2)?) {
                (pause, []) => Block::Pause(pause),
                (pause, bytes) => Block::Data(Data::standard(bytes.to_vec(), pause)),
            },
            0x11 => {
                let (pilot, sync) = (fields.word()?, Some([fields.word()?, fields.word()?]));
                let (bit, pilot_count) = ([fields.word()?, fields.word()?], fields.word()?);
                let (used, pause) = (fields.byte()?, fields.word()?);
                let (bytes, bit_count) = fields.bits(used)?;
                Block::Data(Data { pilot, pilot_count, sync, bit, bytes, bit_count, pause })
            }
            0x12 => Block::Tone { length: fields.word()?, count: fields.word()? },
            0x13 => {
                let count = fields.number(1)?;
                Block::Pulses(fields.words(count)?)
            }
            0x14 => {
                let bit = [fields.word()?, fields.word()?];
                let (used, pause) = (fields.byte()?, fields.word()?);
                let (bytes, bit_count) = fields.bits(used)?;
                let (pilot, pilot_count, sync) = (0, 0, None);
                Block::Data(Data { pilot, pilot_count, sync, bit, bytes, bit_count, pause })
            }
            0x15 => {
                let (length, pause, used) = (fields.word()?, fields.word()?, fields.byte()?);
                let (bits, count) = fields.bits(used)?;
                Block::Samples { length, bits, count, pause }
            }
            0x18 => fields.enclosed(|body| self.square_wave(body))?,
            0x19 => fields.enclosed(generalised)?,
            0x20 => match fields.word()? {
                0 => Block::Stop,
                pause => Block::Pause(pause),
            },
            0x2A => fields.enclosed(|_| Ok(Block::StopIf48K))?,
            0x2B => fields.enclosed(|mut body| Ok(Block::Level(body.byte()? != 0)))?,
            _ => return Ok(None),
        }))
    }

    fn square_wave(&mut self, mut fields: Fields) -> Result<Block, Fault> {
        let (pause, rate, compression) = (fields.word()?, fields.number(3)? as u32, fields.byte()?);
        let _pulse_count = fields.number(4)?;
        if rate == 0 {
            return Err(Fault::Damaged("its sample rate is 0"));
        }
        let mut runs = Vec::new();
        match compression {
            1 => runs.extend(fields.0),
            2 => {
                flate2::bufread::ZlibDecoder::new(fields.0)
                    .take(MAX_FILE_SIZE + 1 - self.unpacked)
                    .read_to_end(&mut runs)
                    .map_err(|_| Fault::Damaged("its recording cannot be unpacked"))?;
                self.unpacked += runs.len() as u64;
                if self.unpacked > MAX_FILE_SIZE {
                    return Err(Fault::Damaged("it unpacks to over the limit of 64 MiB"));
                }
            }
            _ => return Err(Fault::Damaged("its kind of compression is unknown")),
        }
        Ok(Block::Runs { rate, runs, pause })
    }
}

fn generalised(mut fields: Fields) -> Result<Block, Fault> {
    let pause = fields.word()?;
    let (pilot_count, pilot_pulses, pilot_size) =
        (fields.number(4)?, fields.byte()?, fields.byte()?);
    let (data_count, data_pulses, data_size) = (fields.number(4)?, fields.byte()?, fields.byte()?);

    let mut pilot_alphabet = Vec::new();
    let mut pilot = Vec::new();
    if pilot_count > 0 {
        pilot_alphabet = alphabet(&mut fields, pilot_size, pilot_pulses)?;
        for _ in 0..pilot_count {
            pilot.push((fields.byte()?, fields.word()?));
        }
        pilot.retain(|&(_, repeats)| repeats > 0);
    }
    if pilot.iter().any(|&(symbol, _)| usize::from(symbol) >= pilot_alphabet.len()) {
        return Err(Fault::Damaged("it uses a symbol that it does not define"));
    }

    let mut data_alphabet = Vec::new();
    if data_count > 0 {
        data_alphabet = alphabet(&mut fields, data_size, data_pulses)?;
    }
    let bit_count = data_count.saturating_mul(Symbols::bits_per_symbol(data_alphabet.len()));
    let data = fields.bytes(bit_count.div_ceil(8))?.to_vec();
    let symbols = Symbols { pilot_alphabet, pilot, data_alphabet, data, data_count, pause };
    Ok(Block::Symbols(Box::new(symbols)))
}

fn alphabet(fields: &mut Fields, size: u8, most_pulses: u8) -> Result<Vec<Symbol>, Fault> {
    // A size of 0 stands for 256.
    (0..=size.wrapping_sub(1))
        .map(|_| {
            let starts = [Start::Edge, Start::NoEdge, Start::Low, Start::High];
            let start = starts[usize::from(fields.byte()? & 3)];
            let lengths = fields.words(most_pulses.into())?;
            Ok(Symbol { start, pulses: lengths.into_iter().take_while(|&it| it > 0).collect() })
        })
        .collect()
}

/// Reads triples of hardware type, id and status.
fn model_hint(hardware: &[u8]) -> Option<Model> {
    const USES_ITS_FEATURES: u8 = 1;
    const DOES_NOT_RUN: u8 = 3;
    let says = |computer: u8, status: u8| hardware.chunks(3).any(|it| it == [0, computer, status]);
    let (spectrum_48, spectrum_128, plus_2) = (1, 3, 4);
    if says(spectrum_128, DOES_NOT_RUN) {
        Some(Model::Spectrum48)
    } else if says(spectrum_48, DOES_NOT_RUN)
        || says(spectrum_128, USES_ITS_FEATURES)
        || says(plus_2, USES_ITS_FEATURES)
    {
        Some(Model::Spectrum128)
    } else {
        None
    }
}
