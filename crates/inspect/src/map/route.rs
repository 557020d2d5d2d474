//! Finds a path for each link that keeps out of the boxes and off the other links.
//!
//! Paths run on a lattice with [`PITCH`] points to a cell: a room's box spans [`BOX`] of them and
//! the rest are the gutter. A compass exit leaves by its own side or corner of the box.

use std::cmp::Reverse;
use std::collections::{BTreeSet, BinaryHeap, HashMap};

use super::link::Link;
use super::{Cell, Direction, Layout, Way};

pub(super) const BOX: i32 = 6;
pub(super) const PITCH: i32 = 10;
/// Points of gutter above and to the left of each box.
pub(super) const GUTTER: i32 = PITCH - BOX;

pub(super) type Point = (i32, i32);

/// Clockwise from north. A heading is an index into this.
const STEPS: [Point; 8] = [(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)];
/// Where links that are not compass exits may meet a box, with the heading away from it.
const SPARE_PORTS: [(Point, usize); 8] = [
    ((1, 0), 0),
    ((5, 0), 0),
    ((6, 1), 2),
    ((6, 5), 2),
    ((5, 6), 4),
    ((1, 6), 4),
    ((0, 5), 6),
    ((0, 1), 6),
];

const STRAIGHT: i32 = 10;
const DIAGONAL: i32 = 15;
const TURN: i32 = 8;
const CROSSING: i32 = 50;
const WRONG_SIDE: i32 = 40;
/// What a path may cost, beyond the distance if it follows the compass. Past that a line is
/// harder to follow than a note of where it leads.
const BUDGET: i32 = 480;
/// A command is written in its box anyway, so its line must be short to be worth having.
const COMMAND_BUDGET: i32 = 230;
/// A point that no further path may touch.
const CLOSED: u8 = 0b1111;

pub(super) struct Route {
    /// From the edge of the near room's box to the edge of the far one's.
    pub points: Vec<Point>,
    /// For each end, whether the place where it meets the box shows its direction.
    pub by_compass: [bool; 2],
}

#[derive(Clone, Copy)]
struct Port {
    at: Point,
    heading: usize,
    cost: i32,
    by_compass: bool,
}

pub(super) struct Router<'a> {
    layout: &'a Layout,
    size: Point,
    /// For each point, a bit for each of the four axes along which it cannot be passed.
    blocked: Vec<u8>,
    /// The points just outside the ports that compass exits will want.
    reserved: BTreeSet<Point>,
    used_ports: BTreeSet<Point>,
    joined: BTreeSet<(u8, u8)>,
}

pub(super) fn corner(cell: Cell) -> Point {
    (i32::from(cell.column) * PITCH + GUTTER, i32::from(cell.row) * PITCH + GUTTER)
}

fn ahead((x, y): Point, heading: usize) -> Point {
    (x + STEPS[heading].0, y + STEPS[heading].1)
}

fn distance(from: Point, to: Point) -> i32 {
    let (x, y) = ((to.0 - from.0).abs(), (to.1 - from.1).abs());
    x.min(y) * DIAGONAL + (x - y).abs() * STRAIGHT
}

fn compass_port(cell: Cell, direction: Option<Direction>) -> Option<Port> {
    let (step, (x, y)) = (direction?.step()?, corner(cell));
    let at = (x + (step.0 + 1) * BOX / 2, y + (step.1 + 1) * BOX / 2);
    Some(Port { at, heading: STEPS.iter().position(|&s| s == step)?, cost: 0, by_compass: true })
}

impl<'a> Router<'a> {
    pub fn new(layout: &'a Layout, links: &[Link]) -> Self {
        let size = corner(Cell { column: layout.columns(), row: layout.rows() });
        let exit = |way: &Way| compass_port(layout.cell(way.from)?, way.direction);
        let exits = links.iter().flat_map(Link::ways).filter_map(exit);
        let mut router = Self {
            layout,
            size,
            blocked: vec![0; (size.0 * size.1) as usize],
            reserved: exits.map(|port| ahead(port.at, port.heading)).collect(),
            used_ports: BTreeSet::new(),
            joined: BTreeSet::new(),
        };
        for (left, top) in layout.cells().map(|(_, cell)| corner(cell)) {
            for y in top..=top + BOX {
                (left..=left + BOX).for_each(|x| router.block((x, y), CLOSED));
            }
        }
        router
    }

    /// The link's path, or `None` if it is better told in words.
    pub fn route(&mut self, link: &Link) -> Option<Route> {
        let (from, to) = (link.out.from, link.out.to);
        let pair = (from.min(to), from.max(to));
        if link.heading().is_none() && self.joined.contains(&pair) {
            return None;
        }
        let (near, far) = (self.layout.cell(from)?, self.layout.cell(to)?);
        let (a, b) = (corner(near), corner(far));
        let side = ((b.0 - a.0).signum(), (b.1 - a.1).signum());
        let follows_compass = link.heading().and_then(Direction::step) == Some(side);
        let budget = match link.heading() {
            None => COMMAND_BUDGET,
            Some(_) if follows_compass => BUDGET + distance(a, b),
            Some(_) => BUDGET,
        };
        if distance(a, b) > budget {
            return None;
        }
        let arrival = link.out.direction.filter(|_| follows_compass).map(Direction::opposite);
        let starts = self.ports(near, link.out.direction, None);
        let ends = match link.back {
            Some(back) => self.ports(far, back.direction, None),
            None => self.ports(far, None, arrival),
        };
        let route = self.search(&starts, &ends, budget)?;
        self.joined.insert(pair);
        self.used_ports.extend([route.points[0], route.points[route.points.len() - 1]]);
        for run in route.points.windows(3) {
            let [before, after] =
                [0, 1].map(|n| (run[n + 1].0 - run[n].0, run[n + 1].1 - run[n].1));
            let axis = STEPS.iter().position(|&step| step == before && step == after);
            self.block(run[1], axis.map_or(CLOSED, |heading| 1 << (heading % 4)));
        }
        Some(route)
    }

    /// Where a link may meet the box in `cell`, if it is the `exit` of that room, or else comes
    /// in one way from the side `arrival`.
    fn ports(&self, cell: Cell, exit: Option<Direction>, arrival: Option<Direction>) -> Vec<Port> {
        let is_free = |port: &Port| !self.used_ports.contains(&port.at);
        let is_unwanted = |port: &Port| !self.reserved.contains(&ahead(port.at, port.heading));
        let own = compass_port(cell, exit).or(compass_port(cell, arrival).filter(is_unwanted));
        if let Some(port) = own.filter(is_free) {
            return vec![port];
        }
        let (left, top) = corner(cell);
        let spare = |((x, y), heading)| {
            let cost = match (exit, heading) {
                (Some(Direction::Up), 1..) | (Some(Direction::Down), 0..=3 | 5..) => WRONG_SIDE,
                _ => 0,
            };
            Port { at: (left + x, top + y), heading, cost, by_compass: false }
        };
        SPARE_PORTS.into_iter().map(spare).filter(is_free).collect()
    }

    fn block(&mut self, (x, y): Point, axes: u8) {
        self.blocked[(y * self.size.0 + x) as usize] |= axes;
    }

    fn blocked(&self, (x, y): Point) -> u8 {
        let inside = (1..self.size.0).contains(&x) && (1..self.size.1).contains(&y);
        if inside { self.blocked[(y * self.size.0 + x) as usize] } else { CLOSED }
    }

    /// A*, keeping only the best arrival at each point.
    fn search(&self, starts: &[Port], ends: &[Port], budget: i32) -> Option<Route> {
        let remaining = |at| ends.iter().map(|end| distance(at, end.at) + end.cost).min();
        let is_doorstep = |at| starts.iter().chain(ends).any(|p| ahead(p.at, p.heading) == at);
        let mut came_from: HashMap<Point, Point> = HashMap::new();
        let mut queue = BinaryHeap::new();
        for start in starts {
            let at = ahead(start.at, start.heading);
            if self.blocked(at) == 0 {
                let cost = start.cost + STRAIGHT;
                queue.push((Reverse(cost + remaining(at)?), cost, at, start.heading));
            }
        }
        while let Some((_, cost, at, heading)) = queue.pop() {
            if came_from.contains_key(&at) {
                continue;
            }
            came_from.insert(at, ahead(at, (heading + 4) % 8));
            if let Some(end) = ends.iter().find(|end| end.at == at) {
                let mut points: Vec<Point> =
                    std::iter::successors(Some(at), |at| came_from.get(at).copied()).collect();
                points.reverse();
                let start = starts.iter().find(|start| start.at == points[0])?;
                return Some(Route { points, by_compass: [start.by_compass, end.by_compass] });
            }
            // Paths cross without turning, so that the eye can follow each.
            let turns: &[i32] = if self.blocked(at) == 0 { &[0, 1, -1, 2, -2] } else { &[0] };
            for turn in turns {
                let heading = (heading as i32 + turn).rem_euclid(8) as usize;
                let next = ahead(at, heading);
                let mut cost = cost + distance(at, next) + TURN * turn.abs();
                match ends.iter().find(|end| end.at == next && ahead(next, end.heading) == at) {
                    Some(end) => cost += end.cost,
                    None if self.blocked(next) & (1 << (heading % 4)) != 0 => continue,
                    None if self.reserved.contains(&next) && !is_doorstep(next) => continue,
                    None if self.blocked(next) != 0 => cost += CROSSING,
                    None => {}
                }
                let estimate = cost + remaining(next)?;
                if estimate <= budget {
                    queue.push((Reverse(estimate), cost, next, heading));
                }
            }
        }
        None
    }
}
