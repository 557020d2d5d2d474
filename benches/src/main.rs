//! Prints one table of pawprint's speed beside that of its peers, measured in the same run.
//!
//! `cargo bench` measures every row; `cargo bench -- WORD...` only those whose names hold every
//! word. Rows on real games need `PAWPRINT_CORPUS`.
//!
//! To add rows, write a module with a `fn measure(&mut Table)` and call it from `main`.

mod binary;
mod cloning;
mod commands;
mod cpu;
mod driver;
mod exploring;
mod history;
mod machine;
mod race;
#[path = "../../crates/explorer/tests/all/referee.rs"]
mod referee;
mod rules;
mod solving;
mod starting;
mod table;
mod testing;

use std::process::ExitCode;

fn main() -> ExitCode {
    // Cargo adds `--bench`.
    let words = std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    let mut table = table::Table::new(words);
    cpu::measure(&mut table);
    machine::measure(&mut table);
    cloning::measure(&mut table);
    starting::measure(&mut table);
    commands::measure(&mut table);
    history::measure(&mut table);
    driver::measure(&mut table);
    rules::measure(&mut table);
    testing::measure(&mut table);
    exploring::measure(&mut table);
    solving::measure(&mut table);
    table.finish()
}
