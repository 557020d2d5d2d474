//! The .pzx format, version 1.0: <http://zxds.raxoft.cz/docs/pzx.txt>.

use super::block::{Block, Data, Start, Symbol, Symbols};
use super::fields::{Fault, Fields};
use super::{MAX_BLOCKS, MAX_PULSES, Tape, TapeError, is_padding};

pub(crate) const MAGIC: &[u8] = b"PZXT";
/// In a pulse's first word it marks a count, and in its length a second word.
const MORE: u16 = 0x8000;

pub(super) fn read(bytes: &[u8]) -> Result<Tape, TapeError> {
    let mut blocks = Vec::new();
    let mut fields = Fields(bytes);
    while !fields.0.is_empty() {
        let (tail, offset) = (fields.0, bytes.len() - fields.0.len());
        let error = |fault| match fault {
            Fault::Short(missing) => {
                let found = tail.len();
                TapeError::Truncated { offset, needed: found.saturating_add(missing), found }
            }
            Fault::Damaged(fault) => TapeError::BadPzxBlock { offset, fault },
        };
        let tag = fields.bytes(4).unwrap_or_default();
        match fields.enclosed(|body| add(tag, body, &mut blocks)) {
            Err(Fault::Short(_)) if is_padding(tail) || tail.trim_ascii().is_empty() => break,
            outcome => outcome.map_err(error)?,
        }
        if blocks.len() > MAX_BLOCKS {
            return Err(TapeError::TooLong);
        }
    }
    if blocks.iter().map(Block::pulse_count).fold(0, u64::saturating_add) > MAX_PULSES {
        return Err(TapeError::TooLong);
    }
    let order = (0..blocks.len()).collect();
    Ok(Tape::new(blocks, order, None))
}

fn add(tag: &[u8], mut fields: Fields, blocks: &mut Vec<Block>) -> Result<(), Fault> {
    match tag {
        MAGIC if fields.byte()? != 1 => return Err(Fault::Damaged("only version 1 is known")),
        b"PULS" => blocks.extend(pulses(fields)?),
        b"DATA" => add_data(fields, blocks)?,
        b"PAUS" => {
            let (high, length) = level_and_number(&mut fields)?;
            blocks.extend([Block::Level(high), Block::Rest(length as u32)]);
        }
        b"STOP" => blocks.push(if fields.word()? == 1 { Block::StopIf48K } else { Block::Stop }),
        _ => {}
    }
    Ok(())
}

fn level_and_number(fields: &mut Fields) -> Result<(bool, usize), Fault> {
    let both = fields.number(4)?;
    Ok((both >> 31 != 0, both & 0x7FFF_FFFF))
}

fn pulses(mut fields: Fields) -> Result<[Block; 2], Fault> {
    let (mut high, mut tones) = (false, Vec::new());
    while !fields.0.is_empty() {
        let (count, word) = match fields.word()? {
            count if count > MORE => (count & !MORE, fields.word()?),
            word => (1, word),
        };
        let mut length = u32::from(word & !MORE);
        if word >= MORE {
            length = length << 16 | u32::from(fields.word()?);
        }
        // Empty pulses are how a block starts high.
        if length == 0 && tones.is_empty() {
            high ^= count % 2 == 1;
        } else {
            tones.push((count, length));
        }
    }
    Ok([Block::Level(high), Block::Tones(tones)])
}

fn add_data(mut fields: Fields, blocks: &mut Vec<Block>) -> Result<(), Fault> {
    let (high, bit_count) = level_and_number(&mut fields)?;
    let (tail, counts) = (fields.word()?, [fields.byte()?, fields.byte()?]);
    let (zero, one) = (fields.words(counts[0].into())?, fields.words(counts[1].into())?);
    let bytes = fields.bytes(bit_count.div_ceil(8))?.to_vec();
    match (&zero[..], &one[..]) {
        (&[zero, zero_again], &[one, one_again]) if (zero, one) == (zero_again, one_again) => {
            let (pilot, pilot_count, sync) = take_lead_in(blocks, high).unwrap_or_else(|| {
                blocks.push(Block::Level(high));
                (0, 0, None)
            });
            let (bit, pause) = ([zero, one], 0);
            let data = Data { pilot, pilot_count, sync, bit, bytes, bit_count, pause };
            blocks.push(Block::Data(data));
        }
        _ => {
            let symbols = Symbols {
                pilot_alphabet: Vec::new(),
                pilot: Vec::new(),
                data_alphabet: [zero, one]
                    .map(|pulses| Symbol { start: Start::Edge, pulses })
                    .into(),
                data: bytes,
                data_count: bit_count,
                pause: 0,
            };
            blocks.extend([Block::Level(high), Block::Symbols(Box::new(symbols))]);
        }
    }
    if tail > 0 {
        blocks.push(Block::Rest(tail.into()));
    }
    Ok(())
}

/// Takes a pilot tone and two sync pulses off the end of the tape, if they lead with an edge into
/// data that starts at this level. With them in one block, the data can load in an instant.
fn take_lead_in(blocks: &mut [Block], high: bool) -> Option<(u16, u16, Option<[u16; 2]>)> {
    let [.., Block::Level(start), Block::Tones(tones)] = blocks else { return None };
    let (taken, (count, pilot), first, second) = match tones[..] {
        [.., pilot, (1, first), (1, second)] => (3, pilot, first, second),
        [.., pilot, (2, both)] => (2, pilot, both, both),
        _ => return None,
    };
    let word = |length: u32| u16::try_from(length).ok();
    let lead_in = (word(pilot)?, count, Some([word(first)?, word(second)?]));
    let ends_high = tones.iter().fold(*start, |high, (count, _)| high ^ (count % 2 == 1));
    (ends_high == high).then(|| {
        tones.truncate(tones.len() - taken);
        lead_in
    })
}
