//! Prints a snapshot's rooms and what leads to each: `cargo run --example rooms -- game.z80`.

use anyhow::{Context, Result};
use pawprint_database::Game;
use pawprint_inspect::{Item, Subject, Xref};
use pawprint_media::Snapshot;

fn main() -> Result<()> {
    let path = std::env::args().nth(1).context("give the path of a .z80, .sna or .szx")?;
    let snapshot = Snapshot::read(&std::fs::read(&path)?)?;
    let subject = Subject::new(path, Game::from_snapshot(&snapshot)?);
    let xref = Xref::new(subject.database());
    for (id, location) in (0..=u8::MAX).zip(&subject.database().locations) {
        println!("{id}: {}", subject.line(&location.text));
        for way_in in xref.uses(Item::Location(id)).iter().filter(|used| used.access.writes()) {
            println!("    <- {}", subject.describe_place(way_in.place));
        }
    }
    Ok(())
}
