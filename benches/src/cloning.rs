//! Cloning a 128K machine, beside a plain copy of as many bytes into a new allocation.

use std::hint::black_box;

use pawprint_machine::Machine;
use pawprint_media::Model;

use crate::race::{cpu_seconds, race};
use crate::table::{Row, Table};

const NAME: &str = "clone: a 128K machine";
const COPIES: u32 = 20_000;

pub fn measure(table: &mut Table) {
    if !table.wants(NAME) {
        return;
    }
    let mut machine = Machine::new(Model::Spectrum128);
    (0..100).for_each(|_| machine.run_frame());
    let bytes = machine.banks().concat();
    let times = race(|| copy(&machine), || copy(&bytes));
    table.add(Row { name: NAME, peer: "plain copy", amount: COPIES.into(), unit: "copies", times });
}

fn copy(value: &impl Clone) -> f64 {
    cpu_seconds(|| (0..COPIES).for_each(|_| drop(black_box(black_box(value).clone()))))
}
