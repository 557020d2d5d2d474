//! What undo costs in memory and time, over 1,000 turns that each draw another room's picture.

use std::alloc::System;
use std::time::Duration;

use cpu_time::ThreadTime;
use pawprint_database::flag;
use pawprint_driver::{Driver, History, Options};
use pawprint_machine::Machine;
use pawprint_media::Snapshot;
use stats_alloc::{INSTRUMENTED_SYSTEM, Region, StatsAlloc};

use crate::table::Table;

const NAME: &str = "undo: lost-twilight, a picture every turn";
const TURNS: usize = 1000;
const TARGET_MEGABYTES: f64 = 50.0;
const ALWAYS_DRAW: u8 = 1 << 6;

#[global_allocator]
static HEAP: &StatsAlloc<System> = &INSTRUMENTED_SYSTEM;

pub fn measure(table: &mut Table) {
    if !table.wants(NAME) {
        return;
    }
    let Some(corpus) = pawprint_corpus::find() else {
        return table.note("The row for undo needs PAWPRINT_CORPUS.");
    };
    let file = std::fs::read(corpus.game("lost-twilight").prompt).expect("it is in the corpus");
    let machine = Machine::from_snapshot(&Snapshot::read(&file).expect("it is a snapshot"));
    let (start, _) = Driver::start(machine, &Options::default());
    let locations = &start.database().expect("it is a PAW game").locations;
    let pictured = (0..=u8::MAX).zip(locations).filter(|(_, room)| room.picture.commands.len() > 9);

    let (mut history, mut pushing) = (History::new(), Duration::ZERO);
    for (location, _) in pictured.cycle().take(TURNS + 1) {
        // Each turn sets out from the start, since some rooms end the game.
        let mut driver = start.clone();
        driver.set_flag(flag::LOCATION, location);
        driver.set_flag(flag::PICTURE_CONTROL, ALWAYS_DRAW);
        driver.send_line("r").expect("the game asks for a command");
        let clock = ThreadTime::now();
        let (machine, bookmark) = driver.split();
        history.push(machine, bookmark);
        pushing += clock.elapsed();
    }
    let (kept, region) = (history.undoable(), Region::new(HEAP));
    drop(history);
    let megabytes = region.change().bytes_deallocated as f64 / 1e6;
    if kept < TURNS || megabytes > TARGET_MEGABYTES {
        return table.fail(NAME, &format!("{kept} turns were kept, in {megabytes:.1} MB"));
    }
    table.add_alone(NAME, "turns", TURNS as f64 / pushing.as_secs_f64());
    table.note(format!(
        "Undo keeps {kept} turns in {megabytes:.1} MB of heap (the target is under {TARGET_MEGABYTES})."
    ));
}
