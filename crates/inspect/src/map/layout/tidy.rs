//! Slides groups of rooms, keeping every tie, while that makes a region easier to read.

use std::collections::BTreeSet;

use super::compass::{Plan, ROOMS, Tie};
use super::{Point, around, between, minus, plus};

const SHARED_CELL: i32 = 400;
const LINK_THROUGH_ROOM: i32 = 40;
const CROSSING: i32 = 20;
const CELL_OF_LENGTH: i32 = 2;
const CELL_OFF_DIAGONAL: i32 = 1;

const PASSES: usize = 12;
/// How many rooms may be tried in new places, for each room of a region. It bounds the time that
/// a tangle takes.
const EFFORT: usize = 1200;
/// How far rooms may jump to get past an obstacle.
const JUMP: i32 = 3;

pub(super) fn tidy(plan: &mut Plan, region: &[usize]) {
    let effort = EFFORT * region.len();
    let mut sheet = Sheet { marks: vec![Marks::default(); 1 << 16], cost: 0, effort };
    sheet.draw(plan, region, 1);
    let branches = branches(plan, region);
    for _ in 0..PASSES {
        let before = sheet.cost;
        branches.iter().for_each(|branch| sheet.swing(plan, branch));
        region.iter().for_each(|&room| sheet.push(plan, room));
        if sheet.cost == before {
            break;
        }
    }
    separate(plan, region);
}

/// Rooms that hang from the rest of a region by one tie, and so can move as one.
struct Branch {
    root: usize,
    tie: Tie,
    rooms: Vec<usize>,
}

/// Smallest first.
fn branches(plan: &Plan, region: &[usize]) -> Vec<Branch> {
    let ties = region.iter().flat_map(|&root| plan.ties[root].iter().map(move |&tie| (root, tie)));
    let branch = |(root, tie): (usize, Tie)| {
        let rooms = plan.group(tie.room, |near, next| (near, next.room) != (tie.room, root));
        (rooms.len() * 2 <= region.len()).then_some(Branch { root, tie, rooms })
    };
    let mut branches: Vec<Branch> = ties.filter_map(branch).collect();
    branches.sort_by_key(|branch| branch.rooms.len());
    branches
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
    effort: usize,
}

fn index([x, y]: Point) -> usize {
    usize::from(x as u8) << 8 | usize::from(y as u8)
}

fn doubled(point: Point) -> Point {
    plus(point, point)
}

impl Sheet {
    /// Tries the branch at other distances from its root.
    fn swing(&mut self, plan: &mut Plan, Branch { root, tie, rooms }: &Branch) {
        let span = minus(plan.at[tie.room], plan.at[*root]);
        let is_troubled = rooms.iter().any(|&room| self.is_troubled(plan, room));
        let mut steps = vec![minus(tie.step, span)];
        if is_troubled {
            steps.extend(around(1));
            steps.extend((2..=JUMP).map(|jump| tie.step.map(|unit| unit * jump)));
        }
        steps.retain(|&step| step != [0, 0] && plus(span, step).map(i32::signum) == tie.step);
        self.slide(plan, rooms, &steps);
    }

    /// Tries the room, and whatever it pushes, in each direction that might help.
    fn push(&mut self, plan: &mut Plan, room: usize) {
        for (axis, sign) in [(0, 1), (0, -1), (1, 1), (1, -1)] {
            let is_slack = |tie: &Tie| (plan.at[tie.room][axis] - plan.at[room][axis]) * sign > 1;
            let is_pulled = plan.ties[room].iter().any(is_slack);
            let reach = if self.is_troubled(plan, room) { JUMP } else { i32::from(is_pulled) };
            for distance in (1..=reach).map(|distance| distance * sign) {
                let mut step = [0, 0];
                step[axis] = distance;
                let group = plan.pushed_with(room, axis, distance);
                if self.slide(plan, &group, &[step]) {
                    break;
                }
            }
        }
    }

    /// Moves `group` by the best of `steps`, if any is better than staying.
    fn slide(&mut self, plan: &mut Plan, group: &[usize], steps: &[Point]) -> bool {
        if steps.is_empty() || self.effort == 0 {
            return false;
        }
        self.effort = self.effort.saturating_sub(group.len() * steps.len());
        let (mut best, mut moved) = ((self.cost, [0, 0]), [0, 0]);
        let mut go_to = |sheet: &mut Self, step: Point| {
            if step != moved {
                sheet.draw(plan, group, -1);
                for &room in group {
                    plan.at[room] = plus(plan.at[room], minus(step, moved));
                }
                sheet.draw(plan, group, 1);
                moved = step;
            }
        };
        for &step in steps {
            go_to(self, step);
            if self.cost < best.0 {
                best = (self.cost, step);
            }
        }
        go_to(self, best.1);
        best.1 != [0, 0]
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
