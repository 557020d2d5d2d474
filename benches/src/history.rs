//! What undo costs in memory and time, over 1,000 turns that each draw another room's picture.

use std::alloc::System;
use std::collections::BTreeSet;

use cpu_time::ThreadTime;
use pawprint_database::{Game, flag};
use pawprint_driver::History;
use pawprint_machine::{Machine, Typist};
use pawprint_media::Snapshot;
use stats_alloc::{INSTRUMENTED_SYSTEM, Region, StatsAlloc};

use crate::table::Table;

const NAME: &str = "undo: bardic-rite, a picture every turn";
const TURNS: usize = 1000;
const TARGET_MEGABYTES: f64 = 50.0;
const FEWEST_STROKES: usize = 10;
const FRAMES_TO_DRAW: u32 = 500;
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
    let file = std::fs::read(corpus.game("bardic-rite").prompt).expect("it is in the corpus");
    let start = Machine::from_snapshot(&Snapshot::read(&file).expect("it is a snapshot"));
    let game = Game::from_banks(start.banks(), start.model()).expect("it is a PAW game");
    let flags = game.interpreter.expect("it is running").flags_address;
    let rooms = (0..=u8::MAX).zip(&game.database.locations);
    let pictured = rooms.filter(|(_, room)| room.picture.commands.len() >= FEWEST_STROKES);
    // Each turn sets out from the start, since some rooms end the game.
    let visit = |(location, _)| {
        let (mut machine, mut typist) = (start.clone(), Typist::new());
        machine.poke(flags + u16::from(flag::LOCATION), location);
        machine.poke(flags + u16::from(flag::PICTURE_CONTROL), ALWAYS_DRAW);
        typist.type_text("r\n").expect("it has keys");
        for _ in 0..FRAMES_TO_DRAW {
            typist.drive(&mut machine);
            machine.run_frame();
        }
        machine
    };
    let visits: Vec<Machine> = pictured.map(visit).collect();
    let top_third = |machine: &Machine| machine.screen()[..2048].to_vec();
    let pictures = visits.iter().map(top_third).collect::<BTreeSet<_>>().len();

    if pictures < visits.len() {
        return table.fail(NAME, "some turns drew no picture of their own");
    }

    let (mut history, clock) = (History::new(), ThreadTime::now());
    visits.iter().cycle().take(TURNS + 1).for_each(|machine| history.push(machine, ()));
    let pushing = clock.elapsed();
    let (kept, region) = (history.undoable(), Region::new(HEAP));
    drop(history);
    let megabytes = region.change().bytes_deallocated as f64 / 1e6;
    if kept < TURNS || megabytes > TARGET_MEGABYTES {
        return table.fail(NAME, &format!("{kept} turns were kept, in {megabytes:.1} MB"));
    }
    table.add_alone(NAME, "turns", TURNS as f64 / pushing.as_secs_f64());
    table.note(format!(
        "Undo keeps {kept} turns, round {pictures} pictures, in {megabytes:.1} MB of heap \
         (the target is under {TARGET_MEGABYTES})."
    ));
}
