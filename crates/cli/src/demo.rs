//! The demo adventure. Its source is carried in the program, and is built like anyone else's.

use std::path::Path;

/// The GAME that means the demo. A file of that name is `./demo`.
pub const NAME: &str = "demo";

/// Where its files seem to be, so that none is taken for a file of the user's.
const FOLDER: &str = "<demo>";

macro_rules! sources {
    ($($name:literal),*) => {
        &[$(($name, include_bytes!(concat!("../../../assets/demo/", $name)))),*]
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
