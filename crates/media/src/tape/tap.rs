//! The .tap format: blocks, each after its two-byte length. It has no signature.

use super::{Header, MAX_BLOCKS, Tape, TapeError, is_padding, parity};

/// Takes one whole block off the front of `rest`.
fn take_block<'a>(rest: &mut &'a [u8]) -> Option<&'a [u8]> {
    let (length, body) = rest.split_first_chunk()?;
    let (block, after) = body.split_at_checked(u16::from_le_bytes(*length).into())?;
    *rest = after;
    Some(block)
}

/// Runs of zeros have a right checksum too, and any kind of file has those.
fn is_intact(block: &[u8]) -> bool {
    parity(block) == 0 && block.iter().any(|&byte| byte != 0)
}

/// Whether the file is a tape beyond doubt, even if its size is a snapshot's or a screen's.
pub(crate) fn is_certain(mut rest: &[u8]) -> bool {
    while let Some(block) = take_block(&mut rest).filter(|block| is_intact(block)) {
        if rest.is_empty() || Header::parse(block).is_some() {
            return true;
        }
    }
    false
}

/// Whether the file starts as a tape does, allowing for damage.
fn is_plausible(bytes: &[u8]) -> bool {
    let mut rest = bytes;
    let blocks: Vec<&[u8]> = std::iter::from_fn(|| take_block(&mut rest))
        .take(64)
        .filter(|block| !block.is_empty())
        .take(3)
        .collect();
    let is_usual = |block: &[u8]| block[0] == 0xFF || Header::parse(block).is_some();
    matches!(bytes, [19, 0, 0, 0..=3, ..])
        || is_certain(bytes)
        || blocks.iter().any(|block| is_usual(block) && is_intact(block))
        || (rest.is_empty() && !blocks.is_empty() && blocks.iter().all(|block| is_usual(block)))
}

pub(super) fn read(bytes: &[u8]) -> Result<Tape, TapeError> {
    if !is_plausible(bytes) {
        return Err(TapeError::NotATape);
    }
    let mut rest = bytes;
    let blocks: Vec<&[u8]> = std::iter::from_fn(|| take_block(&mut rest))
        .filter(|block| !block.is_empty())
        .take(MAX_BLOCKS + 1)
        .collect();
    if blocks.len() > MAX_BLOCKS {
        return Err(TapeError::TooLong);
    }
    // What is left over is rubbish, unless it starts like a block or a header has promised one.
    let is_promised = blocks.last().is_some_and(|block| Header::parse(block).is_some());
    let is_begun = matches!(rest, [19, 0, 0, ..] | [_, _, 0xFF, ..]);
    if !rest.is_empty() && !is_padding(rest) && (is_promised || is_begun) {
        let length = rest.first_chunk().map_or(0, |&length| u16::from_le_bytes(length));
        return Err(TapeError::Truncated {
            offset: bytes.len() - rest.len(),
            needed: 2 + usize::from(length),
            found: rest.len(),
        });
    }
    Ok(Tape::from_blocks(blocks.into_iter().map(<[u8]>::to_vec)))
}
