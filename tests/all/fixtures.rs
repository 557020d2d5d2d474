//! Small games for tests that need only some game.

use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use crate::sandbox::Sandbox;

/// The inventory after `u` and `get torch` in the castle.
pub const HAS_TORCH: &str = "You have with you:\nan unlit torch.";

/// A sequel to the castle, which starts by asking for a position saved on the battlements.
pub const PART_TWO: &str = r#"
    #include <english>
    LOCATION gate { "Part two."; }
    LOCATION road { "The story goes on."; }
    LOCATION inn { "An inn."; }
    OBJECT lamp { "a lamp"; }
    OBJECT torch { "a torch"; }
    OBJECT helmet { "a helmet"; }
    OBJECT horse { "a horse"; }
    PROCESS 1 { _ _: AT gate LOAD; }
"#;

/// A snapshot of [`pawprint_corpus::CASTLE`] at its first prompt, built once for all tests.
pub fn castle() -> &'static Path {
    static PATH: LazyLock<PathBuf> = LazyLock::new(|| {
        let sandbox = Sandbox::new();
        let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join("castle.z80");
        let tape = sandbox.build("castle.tap", pawprint_corpus::CASTLE, &[]);
        sandbox.run(&tape, 100, "", &["--save", path.to_str().unwrap()]);
        path
    });
    &PATH
}
