//! Finds the real games and conformance data, which may not be redistributed and so live
//! outside the repository, in the folder that `PAWPRINT_CORPUS` names.
//!
//! ```
//! let Some(corpus) = pawprint_corpus::find() else { return };
//! assert!(!corpus.paw_games().is_empty());
//! ```

#[cfg(feature = "commands")]
pub mod commands;
pub mod dsk;
#[cfg(feature = "zexall")]
pub mod zexall;

use std::io::Write;
use std::path::PathBuf;

/// The source of a small game of our own, for tests that need only some game.
pub const CASTLE: &str = include_str!("castle.paw");
/// The source of a game that can be won, lost or spoilt in a few commands.
pub const VAULT: &str = include_str!("vault.paw");
/// The source of a game that no search can win or prove lost.
pub const DIALS: &str = include_str!("dials.paw");

/// The folder of outside test data.
#[derive(Clone, Debug)]
pub struct Corpus {
    root: PathBuf,
}

/// One row of `games/manifest.tsv`.
#[derive(Clone, Debug)]
pub struct Game {
    pub name: String,
    /// The game as its users have it: tape, snapshot or zip.
    pub original: PathBuf,
    /// A snapshot of it waiting at its first input. Only PAW games have one.
    pub prompt: PathBuf,
    pub is_paw: bool,
    pub is_128k: bool,
    pub is_spanish: bool,
    /// The manifest's description of the interpreter's build.
    pub interpreter: String,
    pub extern_condacts: u32,
}

/// [`CASTLE`] as a game, whose files are its source.
pub fn castle() -> Game {
    let source = PathBuf::from(concat!(env!("CARGO_MANIFEST_DIR"), "/src/castle.paw"));
    Game {
        name: "castle".into(),
        original: source.clone(),
        prompt: source,
        is_paw: true,
        is_128k: false,
        is_spanish: false,
        interpreter: "pawprint".into(),
        extern_condacts: 0,
    }
}

/// The castle, then every real PAW game if there is a corpus: for a rule that holds for any game.
pub fn castle_and_real_games() -> Vec<Game> {
    [castle()].into_iter().chain(locate().iter().flat_map(Corpus::paw_games)).collect()
}

/// The corpus, or `None` after saying aloud that the calling test is skipped.
pub fn find() -> Option<Corpus> {
    let corpus = locate();
    if corpus.is_none() {
        skip("PAWPRINT_CORPUS is not set");
    }
    corpus
}

/// The corpus, for a test that has a game of its own and so is not skipped without it.
pub fn locate() -> Option<Corpus> {
    let root = std::env::var_os("PAWPRINT_CORPUS").filter(|root| !root.is_empty())?;
    let root = PathBuf::from(root);
    assert!(
        root.join("games").is_dir(),
        "PAWPRINT_CORPUS={} has no games folder; give an absolute path",
        root.display()
    );
    Some(Corpus { root })
}

/// Whether an outside program is on the PATH. Without it the calling test is skipped aloud,
/// unless `PAWPRINT_REQUIRE_TOOLS` is set, as in CI: then the test fails.
pub fn has_tool(name: &str) -> bool {
    let path = std::env::var_os("PATH").unwrap_or_default();
    let found = std::env::split_paths(&path).any(|folder| folder.join(name).is_file());
    if !found {
        assert!(std::env::var_os("PAWPRINT_REQUIRE_TOOLS").is_none(), "{name} is not installed");
        skip(&format!("{name} is not installed"));
    }
    found
}

fn skip(reason: &str) {
    let thread = std::thread::current();
    let test = thread.name().unwrap_or("a test");
    // Not `eprintln!`, which the test harness would hide.
    let _ = writeln!(std::io::stderr(), "SKIPPED {test}: {reason}");

    // For the count that `make test` ends with. Tests of one name differ by their process.
    if let Some(path) = std::env::var_os("PAWPRINT_SKIP_LOG") {
        let line = format!("{} {test}\t{reason}\n", std::process::id());
        let log = std::fs::File::options().create(true).append(true).open(path);
        log.and_then(|mut log| log.write_all(line.as_bytes())).expect("the skip log is writable");
    }
}

impl Corpus {
    pub fn path(&self, relative: &str) -> PathBuf {
        self.root.join(relative)
    }

    pub fn read(&self, relative: &str) -> Vec<u8> {
        std::fs::read(self.path(relative)).unwrap_or_else(|error| panic!("{relative}: {error}"))
    }

    /// Every game in the manifest, PAW or not.
    pub fn games(&self) -> Vec<Game> {
        let manifest = self.read("games/manifest.tsv");
        let game = |row: &str| {
            let cells: Vec<&str> = row.split('\t').collect();
            Game {
                name: cells[0].to_owned(),
                original: self.path(&format!("games/{}", cells[1])),
                prompt: self.path(&format!("games/prompt/{}.z80", cells[0])),
                is_paw: cells[2] == "paw",
                is_128k: cells[5] == "128",
                is_spanish: cells[6] == "es",
                interpreter: cells[7].to_owned(),
                extern_condacts: cells[10].parse().unwrap_or(0),
            }
        };
        String::from_utf8_lossy(&manifest).lines().skip(1).map(game).collect()
    }

    pub fn paw_games(&self) -> Vec<Game> {
        self.games().into_iter().filter(|game| game.is_paw).collect()
    }

    pub fn game(&self, name: &str) -> Game {
        let found = self.games().into_iter().find(|game| game.name == name);
        found.unwrap_or_else(|| panic!("{name} is not in the manifest"))
    }
}
