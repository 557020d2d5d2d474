//! What a caller may decide.

use pawprint_database::Charmap;

use crate::Listener;

/// How to watch and play. The default suits a script.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    /// Letters to lay over those detected in the game's fonts.
    pub charmap: Option<Charmap>,
    /// Varies the game's luck. Without it the game's own seed stands. A watcher ignores this.
    pub seed: Option<u64>,
    /// End a turn at a wait for a key or a pause, instead of passing it. "More..." is always passed.
    pub stop_at_keys: bool,
    /// Put each picture that is drawn in the output.
    pub pictures: bool,
    /// Note which condact prints each text, for [`Output::sources`](crate::Output::sources).
    pub sources: bool,
    /// Gather [`Coverage`](crate::Coverage) from the start.
    pub coverage: bool,
    /// Hears what a driver's turns sound.
    pub listener: Option<Listener>,
}
