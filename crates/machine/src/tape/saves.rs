//! The tape that SAVE records on.

use std::sync::Arc;

/// A program that saves in an endless loop must not fill the host's memory.
const MAX_RECORDED: usize = 16 << 20;

#[derive(Clone, Default, PartialEq)]
pub(super) struct Saves {
    blocks: Arc<Vec<Arc<[u8]>>>,
    /// How many blocks the host already has.
    taken: usize,
    /// Blocks from here on were saved after the user last chose a tape, and so outrank it.
    fresh_from: usize,
    recorded_bytes: usize,
    /// The block last loaded, unless the inserted tape has been read since.
    pub last_loaded: Option<usize>,
}

impl Saves {
    pub fn new(blocks: impl IntoIterator<Item = Vec<u8>>) -> Self {
        let blocks: Vec<Arc<[u8]>> =
            blocks.into_iter().filter(|block| !block.is_empty()).map(Arc::from).collect();
        let count = blocks.len();
        Self { blocks: Arc::new(blocks), taken: count, fresh_from: count, ..Self::default() }
    }

    pub fn blocks(&self) -> &[Arc<[u8]>] {
        &self.blocks
    }

    pub fn is_fresh(&self, index: usize) -> bool {
        index >= self.fresh_from
    }

    pub fn yield_to_tape(&mut self) {
        self.fresh_from = self.blocks.len();
        self.last_loaded = None;
    }

    pub fn is_full(&self) -> bool {
        self.recorded_bytes >= MAX_RECORDED
    }

    pub fn record(&mut self, block: Vec<u8>) {
        self.recorded_bytes += block.len() + size_of::<Vec<u8>>();
        self.last_loaded = None;
        Arc::make_mut(&mut self.blocks).push(block.into());
    }

    pub fn take_new(&mut self) -> Vec<Vec<u8>> {
        let from = std::mem::replace(&mut self.taken, self.blocks.len());
        self.blocks[from..].iter().map(|block| block.to_vec()).collect()
    }
}
