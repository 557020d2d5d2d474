//! Follows a TZX file's jumps, loops and calls once, so that playing it never has to.

use super::block::Block;
use super::{MAX_BLOCKS, MAX_PULSES, TapeError};

/// One block of the file, as far as the order of playing goes. Distances count blocks.
pub(super) enum Step {
    /// Plays the block with this index.
    Play(usize),
    Pass,
    Jump(i16),
    LoopStart(u16),
    LoopEnd,
    Call(Vec<i16>),
    Return,
}

pub(super) struct Entry {
    pub id: u8,
    pub offset: usize,
    pub step: Step,
}

/// The indexes of `blocks` in the order in which they play, and the place in that order to which
/// the tape goes back at its end. Only a tape that stops each time round may go round for ever.
pub(super) fn playing_order(
    entries: &[Entry],
    blocks: &[Block],
) -> Result<(Vec<usize>, Option<usize>), TapeError> {
    let pulse_counts: Vec<u64> = blocks.iter().map(Block::pulse_count).collect();
    let mut order: Vec<usize> = Vec::new();
    // For each entry, how much had been played when it was reached outside any loop or call.
    let mut reached_after = vec![None; entries.len()];
    let mut pulses = 0;
    // Where the loop's body starts and the passes left; where the call is and its targets left.
    let mut open_loop: Option<(usize, u16)> = None;
    let mut open_call: Option<(usize, &[i16])> = None;
    let mut last_jump_back = None;
    let mut at = 0;
    for _ in 0..=MAX_BLOCKS {
        let Some(entry) = entries.get(at) else { return Ok((order, None)) };
        if open_loop.is_none()
            && open_call.is_none()
            && let Some(from) = reached_after[at].replace(order.len())
        {
            let has = |stop| order[from..].iter().any(|&index| blocks[index] == stop);
            let repeats_from = has(Block::Stop).then_some(from);
            if repeats_from.is_none() && !has(Block::StopIf48K) {
                break;
            }
            return Ok((order, repeats_from));
        }
        let target = |from: usize, distance: i16| {
            let Entry { id, offset, .. } = entries[from];
            let fault = "it leads to a block that is not on the tape";
            let to = from.checked_add_signed(distance.into()).filter(|&to| to <= entries.len());
            to.ok_or(TapeError::DamagedBlock { id, offset, fault })
        };
        let mut next = at + 1;
        match &entry.step {
            Step::Play(index) => {
                order.push(*index);
                pulses = pulse_counts[*index].saturating_add(pulses);
                if pulses > MAX_PULSES {
                    break;
                }
            }
            Step::Pass => {}
            Step::Jump(distance) => {
                next = target(at, *distance)?;
                if next <= at {
                    last_jump_back = Some(entry.offset);
                }
            }
            Step::LoopStart(passes) => open_loop = Some((next, *passes)),
            Step::LoopEnd => {
                if let Some((body, passes @ 2..)) = open_loop.take() {
                    open_loop = Some((body, passes - 1));
                    next = body;
                }
            }
            Step::Call(distances) => {
                if let Some((&first, rest)) = distances.split_first() {
                    // Calls do not nest, so one made inside another can only be going round.
                    if open_call.replace((at, rest)).is_some() {
                        last_jump_back = Some(entry.offset);
                    }
                    next = target(at, first)?;
                }
            }
            Step::Return => match open_call.take() {
                Some((call, [first, rest @ ..])) => {
                    open_call = Some((call, rest));
                    next = target(call, *first)?;
                }
                Some((call, [])) => next = call + 1,
                None => {}
            },
        }
        at = next;
    }
    Err(last_jump_back.map_or(TapeError::TooLong, |offset| TapeError::Endless { offset }))
}
