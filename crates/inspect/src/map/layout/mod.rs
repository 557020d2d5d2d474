//! Gives each room a cell of a grid.
//!
//! Compass links that agree with each other join rooms into regions (`compass`), which are
//! stretched until they are tidy (`tidy`). Regions are then set beside those that their other
//! links lead to, and what results is packed onto the page (`pack`).

mod compass;
mod pack;
mod tidy;

use std::collections::{BTreeMap, BTreeSet};

use super::Way;
use super::link::links;

/// Column and row, or a step between two cells.
type Point = [i32; 2];

/// A place on the grid. North is towards row 0 and west towards column 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell {
    pub column: u16,
    pub row: u16,
}

/// Rooms on a grid, no two in one cell. The same rooms and ways always give the same cells.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Layout {
    cells: BTreeMap<u8, Cell>,
}

impl Layout {
    /// Lays out just `rooms`. Ways that begin or end elsewhere are ignored.
    pub fn new<'a>(
        rooms: impl IntoIterator<Item = u8>,
        ways: impl IntoIterator<Item = &'a Way>,
    ) -> Self {
        let rooms: BTreeSet<u8> = rooms.into_iter().collect();
        let within = |way: &&Way| rooms.contains(&way.from) && rooms.contains(&way.to);
        let links = links(ways.into_iter().filter(within));
        let (mut plan, loose) = compass::Plan::new(&links);
        let mut regions: BTreeMap<usize, Vec<usize>> = BTreeMap::new();
        for room in rooms.into_iter().map(usize::from) {
            regions.entry(plan.region[room]).or_default().push(room);
        }
        let regions: Vec<Vec<usize>> = regions.into_values().collect();
        for region in regions.iter().filter(|region| region.len() > 2) {
            tidy::tidy(&mut plan, region);
        }
        let cell = |(room, [column, row]): (usize, Point)| {
            (room as u8, Cell { column: column as u16, row: row as u16 })
        };
        Self { cells: pack::pack(&plan, regions, &loose).into_iter().map(cell).collect() }
    }

    pub fn cell(&self, room: u8) -> Option<Cell> {
        self.cells.get(&room).copied()
    }

    /// Every room with its cell, by room number.
    pub fn cells(&self) -> impl Iterator<Item = (u8, Cell)> + '_ {
        self.cells.iter().map(|(&room, &cell)| (room, cell))
    }

    pub fn columns(&self) -> u16 {
        self.cells.values().map(|cell| cell.column + 1).max().unwrap_or(0)
    }

    pub fn rows(&self) -> u16 {
        self.cells.values().map(|cell| cell.row + 1).max().unwrap_or(0)
    }
}

fn plus(a: Point, b: Point) -> Point {
    [a[0] + b[0], a[1] + b[1]]
}

fn minus(a: Point, b: Point) -> Point {
    [a[0] - b[0], a[1] - b[1]]
}

/// The points of a straight line, without its ends.
fn between(from: Point, to: Point) -> impl Iterator<Item = Point> {
    let span = minus(to, from);
    let steps = span[0].abs().max(span[1].abs());
    let rounded = move |length: i32, step: i32| (2 * length * step + steps).div_euclid(2 * steps);
    (1..steps).map(move |step| plus(from, span.map(|length| rounded(length, step))))
}

/// The steps to the cells within `reach`, ring by ring.
fn around(reach: i32) -> impl Iterator<Item = Point> {
    (1..=reach).flat_map(|ring| {
        (-ring..ring).flat_map(move |n| [[n, -ring], [ring, n], [-n, ring], [-ring, -n]])
    })
}
