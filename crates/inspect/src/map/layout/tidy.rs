//! Slides groups of rooms, keeping every tie, while that makes a region easier to read.

use std::collections::BTreeSet;

use super::compass::{Plan, ROOMS};
use super::{Point, around, between, minus, plus};

const SHARED_CELL: i32 = 400;
const LINK_THROUGH_ROOM: i32 = 40;
const CROSSING: i32 = 12;
const CELL_OF_LENGTH: i32 = 2;
const CELL_OFF_DIAGONAL: i32 = 1;

const PASSES: usize = 12;
/// How many rooms may be tried in new places, for each room of a region. It bounds the time that
/// a tangle takes.
const EFFORT: usize = 800;

pub(super) fn tidy(plan: &mut Plan, region: &[usize]) {
    let mut sheet = Sheet { marks: vec![Marks::default(); 1 << 16], cost: 0 };
    sheet.draw(plan, region, 1);
    let mut effort = 0;
    for pass in 0..PASSES {
        let before = sheet.cost;
        for &room in region {
            // Longer jumps get past an obstacle; they wait until the easy gains are made.
            let reach = if pass > 0 && sheet.is_troubled(plan, room) { 4 } else { 1 };
            for distance in (1..=reach).flat_map(|distance| [distance, -distance]) {
                for axis in 0..2 {
                    let group = plan.pushed_with(room, axis, distance);
                    // Each member would propose the same group, so the rest leave it to one.
                    let in_line =
                        |tie: &super::compass::Tie| tie.step[axis] == 0 && tie.room < room;
                    let repeated = reach == 1 && plan.ties[room].iter().any(in_line);
                    if !repeated && group.len() < region.len() && effort < EFFORT * region.len() {
                        effort += group.len();
                        sheet.slide_if_better(plan, &group, axis, distance);
                    }
                }
            }
        }
        if pass > 0 && sheet.cost == before {
            break;
        }
    }
    separate(plan, region);
}

/// The last resort for rooms that still share a cell: one goes to the nearest free one.
fn separate(plan: &mut Plan, region: &[usize]) {
    let mut taken = BTreeSet::new();
    let homeless: Vec<_> = region.iter().filter(|&&room| !taken.insert(plan.at[room])).collect();
    for &room in homeless {
        let mut cells = around(ROOMS as i32).map(|step| plus(plan.at[room], step));
        plan.at[room] = cells.find(|&cell| taken.insert(cell)).expect("more cells than rooms");
    }
}

#[derive(Clone, Copy, Default)]
struct Marks {
    rooms: i16,
    links: i16,
}

/// What lies on each cell and between cells, with a running total of how bad that is. It wraps
/// at 128 cells, which at worst keeps two distant rooms out of line.
struct Sheet {
    marks: Vec<Marks>,
    cost: i32,
}

fn index([x, y]: Point) -> usize {
    usize::from(x as u8) << 8 | usize::from(y as u8)
}

fn doubled(point: Point) -> Point {
    plus(point, point)
}

impl Sheet {
    fn slide_if_better(&mut self, plan: &mut Plan, group: &[usize], axis: usize, distance: i32) {
        let before = self.cost;
        for distance in [distance, -distance] {
            self.draw(plan, group, -1);
            group.iter().for_each(|&room| plan.at[room][axis] += distance);
            self.draw(plan, group, 1);
            if self.cost < before {
                break;
            }
        }
    }

    /// Adds (`sign` 1) or removes (-1) some rooms and their ties.
    fn draw(&mut self, plan: &Plan, group: &[usize], sign: i16) {
        let mut is_member = [false; ROOMS];
        group.iter().for_each(|&room| is_member[room] = true);
        for &room in group {
            self.mark(doubled(plan.at[room]), Marks { rooms: sign, links: 0 });
            for tie in plan.ties[room].iter().filter(|tie| !is_member[tie.room] || room < tie.room)
            {
                let (from, to) = (plan.at[room.min(tie.room)], plan.at[room.max(tie.room)]);
                let [x, y] = minus(to, from).map(i32::abs);
                let skew = if x != 0 && y != 0 { (x - y).abs() } else { 0 };
                self.cost +=
                    i32::from(sign) * ((x + y) * CELL_OF_LENGTH + skew * CELL_OFF_DIAGONAL);
                for point in between(doubled(from), doubled(to)) {
                    self.mark(point, Marks { rooms: 0, links: sign });
                }
            }
        }
    }

    fn mark(&mut self, point: Point, change: Marks) {
        let marks = &mut self.marks[index(point)];
        self.cost -= marks.cost();
        marks.rooms += change.rooms;
        marks.links += change.links;
        self.cost += marks.cost();
    }

    fn is_troubled(&self, plan: &Plan, room: usize) -> bool {
        let here = doubled(plan.at[room]);
        let ties = plan.ties[room].iter().flat_map(|tie| between(here, doubled(plan.at[tie.room])));
        ties.chain([here]).any(|point| self.marks[index(point)].cost() > 0)
    }
}

impl Marks {
    fn cost(self) -> i32 {
        let (rooms, links) = (i32::from(self.rooms), i32::from(self.links));
        let pairs = |count: i32| count * (count - 1) / 2;
        pairs(rooms) * SHARED_CELL + rooms * links * LINK_THROUGH_ROOM + pairs(links) * CROSSING
    }
}
