//! What a tape is made of. Lengths are in T-states at 3.5 MHz, pauses in milliseconds.

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Block {
    Data(Data),
    Tone {
        length: u16,
        count: u16,
    },
    Pulses(Vec<u16>),
    /// Counts, which are never 0, and lengths.
    Tones(Vec<(u16, u32)>),
    /// One level for each bit.
    Samples {
        length: u16,
        bits: Vec<u8>,
        count: usize,
        pause: u16,
    },
    /// CSW: a byte of samples for each pulse, or a zero and four bytes.
    Runs {
        rate: u32,
        runs: Vec<u8>,
        pause: u16,
    },
    Symbols(Box<Symbols>),
    Pause(u16),
    /// One pulse that carries nothing: it ends the data before it, or is a pause.
    Rest(u32),
    Stop,
    StopIf48K,
    Level(bool),
}

/// A pilot tone, two sync pulses, and two pulses for each bit.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Data {
    pub pilot: u16,
    pub pilot_count: u16,
    pub sync: Option<[u16; 2]>,
    /// The pulse lengths of a 0 and of a 1.
    pub bit: [u16; 2],
    pub bytes: Vec<u8>,
    pub bit_count: usize,
    pub pause: u16,
}

/// Generalised data: a pilot and data, each spelled in its own alphabet of pulse patterns.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Symbols {
    pub pilot_alphabet: Vec<Symbol>,
    /// A symbol and its repeat count, which is never 0.
    pub pilot: Vec<(u8, u16)>,
    pub data_alphabet: Vec<Symbol>,
    pub data: Vec<u8>,
    pub data_count: usize,
    pub pause: u16,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Symbol {
    pub start: Start,
    pub pulses: Vec<u16>,
}

/// The level at which a symbol begins.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Start {
    Edge,
    NoEdge,
    Low,
    High,
}

impl Block {
    pub fn data(&self) -> Option<&Data> {
        match self {
            Self::Data(data) if !data.bytes.is_empty() => Some(data),
            _ => None,
        }
    }

    /// The silence that follows the block's pulses.
    pub fn pause(&self) -> u16 {
        match self {
            Self::Data(Data { pause, .. })
            | Self::Samples { pause, .. }
            | Self::Runs { pause, .. }
            | Self::Pause(pause) => *pause,
            Self::Symbols(symbols) => symbols.pause,
            _ => 0,
        }
    }

    /// An upper bound on the block's pulses, which is 0 only for a silent block.
    pub fn pulse_count(&self) -> u64 {
        match self {
            Self::Data(data) => (data.lead_in() + 2 * data.bit_count) as u64,
            Self::Tone { count, .. } => u64::from(*count),
            Self::Pulses(lengths) => lengths.len() as u64,
            Self::Tones(tones) => tones.iter().map(|&(count, _)| u64::from(count)).sum(),
            Self::Samples { count, .. } => *count as u64,
            Self::Runs { runs, .. } => runs.len() as u64,
            Self::Symbols(symbols) => {
                let longest = |alphabet: &[Symbol]| {
                    alphabet.iter().map(|symbol| symbol.pulses.len() as u64).fold(1, u64::max)
                };
                let repeats: u64 = symbols.pilot.iter().map(|&(_, count)| u64::from(count)).sum();
                repeats * longest(&symbols.pilot_alphabet)
                    + symbols.data_count as u64 * longest(&symbols.data_alphabet)
            }
            _ => 0,
        }
    }

    pub fn is_silent(&self) -> bool {
        match self {
            Self::Symbols(symbols) => symbols.pilot.is_empty() && symbols.data_count == 0,
            _ => self.pulse_count() == 0,
        }
    }
}

impl Data {
    pub fn standard(bytes: Vec<u8>, pause: u16) -> Self {
        let is_header = bytes.first().is_some_and(|&flag| flag < 0x80);
        Self {
            pilot: 2168,
            pilot_count: if is_header { 8063 } else { 3223 },
            sync: Some([667, 735]),
            bit: [855, 1710],
            bit_count: 8 * bytes.len(),
            bytes,
            pause,
        }
    }

    /// The number of pulses before the first bit.
    pub fn lead_in(&self) -> usize {
        usize::from(self.pilot_count) + if self.sync.is_some() { 2 } else { 0 }
    }

    /// Tapes sampled from cassettes often store ordinary blocks with their measured timing.
    pub fn suits_rom(&self) -> bool {
        (1950..=2400).contains(&self.pilot)
            && self.pilot_count >= 1024
            && self.sync.is_some_and(|[first, second]| first <= 900 && second <= 1100)
            && (700..=1000).contains(&self.bit[0])
            && (1500..=2000).contains(&self.bit[1])
            && self.bit_count == 8 * self.bytes.len()
    }
}

impl Symbols {
    pub fn bits_per_symbol(alphabet_size: usize) -> usize {
        alphabet_size.next_power_of_two().trailing_zeros() as usize
    }

    pub fn data_symbol(&self, index: usize) -> Option<&Symbol> {
        let width = Self::bits_per_symbol(self.data_alphabet.len());
        let bits = (index < self.data_count).then(|| index * width..(index + 1) * width)?;
        let number = bits.fold(0, |number, at| number << 1 | usize::from(bit(&self.data, at)));
        self.data_alphabet.get(number)
    }
}

/// Bit `index`, counted from the top of the first byte.
pub(super) fn bit(bytes: &[u8], index: usize) -> bool {
    bytes[index / 8] & (0x80 >> (index % 8)) != 0
}
