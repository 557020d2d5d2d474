//! The demo adventure. Its source is carried in the program, and is built like anyone else's.
//! The `pawprint` command shares this, but it is not a stable interface.

use std::path::Path;

use pawprint_loader::{Options, SourceFile};
use pawprint_session::{Error, Game};

/// The GAME that means the demo. A file of that name is `./demo`.
pub const NAME: &str = "demo";

/// Where its files seem to be, so that none is taken for a file of the user's.
const FOLDER: &str = "<demo>";

macro_rules! sources {
    ($($name:literal),*) => {
        &[$(($name, include_bytes!(concat!("../assets/demo/", $name)))),*]
    };
}

const SOURCES: &[(&str, &[u8])] = sources![
    "moon.paw",
    "words.paw",
    "world.paw",
    "rules.paw",
    "puzzles.paw",
    "scenery.paw",
    "actions.paw",
    "pictures.paw"
];

pub fn is_named_by(path: &Path) -> bool {
    path.as_os_str() == NAME
}

/// The contents of the demo, or of a file that it includes.
pub fn file(path: &Path) -> Option<&'static [u8]> {
    if is_named_by(path) {
        return Some(b"#include \"<demo>/moon.paw\"\n");
    }
    let name = path.strip_prefix(FOLDER).ok()?;
    SOURCES.iter().find(|(known, _)| name == Path::new(known)).map(|&(_, bytes)| bytes)
}

/// Reads one of the demo's files, or else a file on disk.
pub fn read(path: &Path) -> std::io::Result<Vec<u8>> {
    file(path).map_or_else(|| pawprint_files::read(path), |bytes| Ok(bytes.to_vec()))
}

/// The options with which the loader finds the demo's source.
pub fn options() -> Options {
    let mut options = Options::default();
    options.source = Some(SourceFile { path: NAME.into(), read });
    options
}

pub fn load() -> Result<Game, Error> {
    let mut game = Game::load(NAME.as_ref(), &read(NAME.as_ref())?, &options())?;
    game.is_known_by_memory = true;
    game.lasting_name = Some(NAME.into());
    Ok(game)
}
