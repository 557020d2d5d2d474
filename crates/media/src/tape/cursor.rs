//! Playing a tape: pulses are worked out one at a time, so a place on it is a few numbers.

use super::Tape;
use super::block::{Block, Data, Start, Symbols, bit};

const MILLISECOND: u32 = 3500;

/// What a tape does next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Signal {
    /// Holds a level for `length` T-states at 3.5 MHz. The next level may be the same.
    Pulse {
        high: bool,
        length: u32,
    },
    Stop,
    StopIf48K,
}

/// Something audible on a tape.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sound<'a> {
    /// A block that the ROM can read, with its number.
    Rom(usize, &'a [u8]),
    /// Anything else, which must be played to be understood.
    Other,
}

/// A place on a tape. The default is its start.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Cursor {
    slot: usize,
    phase: Phase,
    /// How far into the block: a pulse, a byte or a symbol, as suits its kind.
    step: usize,
    repeat: u16,
    pulse_in_symbol: usize,
    high: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Phase {
    #[default]
    Pulses,
    /// A pause opens with a millisecond at the level that ends the last pulse.
    LastEdge,
    Silence,
}

impl Tape {
    /// Moves the cursor on by one pulse. `None` is the end of the tape.
    pub fn advance(&self, cursor: &mut Cursor) -> Option<Signal> {
        loop {
            let Some(block) = self.slot(cursor.slot) else {
                *cursor = Cursor { high: cursor.high, ..Cursor::at(self.repeats_from?) };
                continue;
            };
            match cursor.phase {
                Phase::Pulses => match cursor.pulse(block) {
                    Some(pulse) => return Some(pulse),
                    None => cursor.phase = Phase::LastEdge,
                },
                Phase::LastEdge if block.pause() > 0 => {
                    cursor.phase = Phase::Silence;
                    return Some(Signal::Pulse { high: cursor.high, length: MILLISECOND });
                }
                Phase::LastEdge => {
                    *cursor = Cursor { high: cursor.high, ..Cursor::at(cursor.slot + 1) };
                    match *block {
                        Block::Stop => return Some(Signal::Stop),
                        Block::StopIf48K => return Some(Signal::StopIf48K),
                        Block::Level(high) => cursor.high = high,
                        // A recording ends at its last level, and not with an edge.
                        Block::Runs { ref runs, .. } if !runs.is_empty() => cursor.high ^= true,
                        _ => {}
                    }
                }
                Phase::Silence => {
                    *cursor = Cursor::at(cursor.slot + 1);
                    let length = u32::from(block.pause().saturating_sub(1)) * MILLISECOND;
                    return Some(Signal::Pulse { high: false, length });
                }
            }
        }
    }

    /// The place before block `number` and any tones that lead into it.
    pub fn cursor_before(&self, number: usize) -> Cursor {
        let Some(previous) = number.checked_sub(1) else { return Cursor::default() };
        Cursor::at(self.data_slots.get(previous).map_or(self.order.len(), |slot| slot + 1))
    }

    /// The place just after the last bit of block `number`, with its pause still to come.
    pub fn cursor_after(&self, number: usize) -> Cursor {
        let slot = self.data_slots.get(number).copied().unwrap_or(self.order.len());
        Cursor { phase: Phase::LastEdge, ..Cursor::at(slot) }
    }

    /// How many blocks lie wholly before the cursor.
    pub fn blocks_before(&self, cursor: Cursor) -> usize {
        self.data_slots.partition_point(|&slot| slot < cursor.unfinished_slot())
    }

    /// Whether nothing but silence is left.
    pub fn is_played_out(&self, cursor: Cursor) -> bool {
        self.repeats_from.is_none() && cursor.unfinished_slot() >= self.silent_from
    }

    /// What is still to be heard, before any jump back. A ROM block whose pilot has gone by
    /// is lost, and left out.
    pub fn sounds_after(&self, cursor: Cursor) -> impl Iterator<Item = Sound<'_>> {
        (cursor.unfinished_slot()..self.silent_from).filter_map(move |slot| {
            let block = self.slot(slot).filter(|block| !block.is_silent())?;
            match block.data().filter(|data| data.suits_rom()) {
                Some(data) if slot == cursor.slot && cursor.step > data.lead_in() => None,
                Some(data) => Some(Sound::Rom(self.blocks_before(Cursor::at(slot)), &data.bytes)),
                None => Some(Sound::Other),
            }
        })
    }
}

impl Cursor {
    fn at(slot: usize) -> Self {
        Self { slot, ..Self::default() }
    }

    /// The level that follows the last pulse given out.
    pub fn is_high(&self) -> bool {
        self.high
    }

    fn unfinished_slot(&self) -> usize {
        self.slot + usize::from(self.phase != Phase::Pulses)
    }

    fn pulse(&mut self, block: &Block) -> Option<Signal> {
        let length = match block {
            Block::Data(data) => data_pulse(data, self.step)?.into(),
            Block::Tone { length, count } => {
                (self.step < (*count).into()).then_some(*length)?.into()
            }
            Block::Pulses(lengths) => (*lengths.get(self.step)?).into(),
            Block::Tones(tones) => {
                let &(count, length) = tones.get(self.step)?;
                self.repeat = (self.repeat + 1) % count;
                self.step += usize::from(self.repeat == 0);
                return Some(self.flip_after(length));
            }
            Block::Rest(length) => (self.step == 0).then_some(*length)?,
            Block::Runs { rate, runs, .. } => {
                let mut samples = u32::from(*runs.get(self.step)?);
                if samples == 0 {
                    samples = u32::from_le_bytes(*runs[self.step + 1..].first_chunk()?);
                    self.step += 4;
                }
                let length = u64::from(samples) * u64::from(1000 * MILLISECOND) / u64::from(*rate);
                length.try_into().unwrap_or(u32::MAX)
            }
            Block::Samples { length, bits, count, .. } => {
                self.high = (self.step < *count).then(|| bit(bits, self.step))?;
                self.step += 1;
                return Some(Signal::Pulse { high: self.high, length: (*length).into() });
            }
            Block::Symbols(symbols) => return self.symbol_pulse(symbols),
            Block::Pause(_) | Block::Stop | Block::StopIf48K | Block::Level(_) => return None,
        };
        self.step += 1;
        Some(self.flip_after(length))
    }

    fn flip_after(&mut self, length: u32) -> Signal {
        self.high = !self.high;
        Signal::Pulse { high: !self.high, length }
    }

    fn symbol_pulse(&mut self, symbols: &Symbols) -> Option<Signal> {
        let (symbol, repeats) = match symbols.pilot.get(self.step) {
            Some(&(number, repeats)) => (symbols.pilot_alphabet.get(usize::from(number))?, repeats),
            None => (symbols.data_symbol(self.step - symbols.pilot.len())?, 1),
        };
        // An empty symbol still gives a pulse, so that no call has unbounded work to do.
        let mut pulse = Signal::Pulse { high: !self.high, length: 0 };
        if let Some(&length) = symbol.pulses.get(self.pulse_in_symbol) {
            match symbol.start {
                Start::NoEdge if self.pulse_in_symbol == 0 => self.high = !self.high,
                Start::Low if self.pulse_in_symbol == 0 => self.high = false,
                Start::High if self.pulse_in_symbol == 0 => self.high = true,
                _ => {}
            }
            pulse = self.flip_after(length.into());
        }
        self.pulse_in_symbol += 1;
        if self.pulse_in_symbol >= symbol.pulses.len() {
            self.pulse_in_symbol = 0;
            self.repeat += 1;
            if self.repeat >= repeats {
                self.repeat = 0;
                self.step += 1;
            }
        }
        Some(pulse)
    }
}

fn data_pulse(data: &Data, step: usize) -> Option<u16> {
    if let Some(half_bit) = step.checked_sub(data.lead_in()) {
        let index = half_bit / 2;
        return (index < data.bit_count).then(|| data.bit[usize::from(bit(&data.bytes, index))]);
    }
    match step.checked_sub(data.pilot_count.into()) {
        Some(index) => data.sync.map(|sync| sync[index]),
        None => Some(data.pilot),
    }
}
