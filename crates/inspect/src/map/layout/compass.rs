//! Positions that obey as many compass links as can be obeyed together.
//!
//! A link fixes an order and not a distance: a room to the east is in the same row and at least
//! one column on. So a loop with sides of unequal length closes by stretching.

use super::{Point, minus, plus};
use crate::map::link::Link;

pub(super) const ROOMS: usize = 256;

/// A compass link that the plan obeys, seen from one end.
#[derive(Clone, Copy)]
pub(super) struct Tie {
    pub room: usize,
    pub step: Point,
}

pub(super) struct Plan {
    /// Each room's position within its region.
    pub at: [Point; ROOMS],
    /// Rooms that are tied together, however indirectly, have the same number here.
    pub region: [usize; ROOMS],
    pub ties: Vec<Vec<Tie>>,
}

impl Plan {
    /// The plan, and the links that it does not obey.
    pub fn new<'a>(links: &[Link<'a>]) -> (Self, Vec<Link<'a>>) {
        let mut plan = Self {
            at: [[0, 0]; ROOMS],
            region: std::array::from_fn(|room| room),
            ties: vec![Vec::new(); ROOMS],
        };
        let loose = links.iter().copied().filter(|link| !plan.obey(link)).collect();
        (plan, loose)
    }

    fn obey(&mut self, link: &Link) -> bool {
        let Some((x, y)) = link.heading().and_then(|heading| heading.step()) else { return false };
        let (from, to) = (usize::from(link.out.from), usize::from(link.out.to));
        let (step, reverse) = ([x, y], [-x, -y]);
        let taken = |room: usize, step| self.ties[room].iter().any(|tie| tie.step == step);
        if taken(from, step) || taken(to, reverse) {
            return false;
        }
        if self.region[from] != self.region[to] {
            let (shift, joining) = (minus(plus(self.at[from], step), self.at[to]), self.region[to]);
            for room in 0..ROOMS {
                if self.region[room] == joining {
                    self.region[room] = self.region[from];
                    self.at[room] = plus(self.at[room], shift);
                }
            }
        } else if minus(self.at[to], self.at[from]).map(i32::signum) != step {
            // A maze is made of uncertain links, and is not worth bending the map for.
            let before = self.at;
            if !(link.is_certain() && (0..2).all(|axis| self.stretch(from, to, axis, step[axis]))) {
                self.at = before;
                return false;
            }
        }
        self.ties[from].push(Tie { room: to, step });
        self.ties[to].push(Tie { room: from, step: reverse });
        true
    }

    /// Pushes `to` until it is on the side `sign` of `from`, unless that would push `from` too.
    fn stretch(&mut self, from: usize, to: usize, axis: usize, sign: i32) -> bool {
        loop {
            let side = (self.at[to][axis] - self.at[from][axis]).signum();
            if side == sign {
                return true;
            }
            let towards = (sign - side).signum();
            let moved = self.pushed_with(to, axis, towards);
            if moved.contains(&from) {
                return false;
            }
            moved.into_iter().for_each(|room| self.at[room][axis] += towards);
        }
    }

    /// `room`, and all that must go with it for every tie to hold if it moves `distance`.
    pub fn pushed_with(&self, room: usize, axis: usize, distance: i32) -> Vec<usize> {
        self.group(room, |near, tie| {
            let gap = self.at[tie.room][axis] - self.at[near][axis];
            (gap - distance).signum() != tie.step[axis]
        })
    }

    /// The rooms reached from `room` along the ties that `follows` accepts.
    pub fn group(&self, room: usize, follows: impl Fn(usize, &Tie) -> bool) -> Vec<usize> {
        let (mut group, mut seen, mut next) = (vec![room], [false; ROOMS], 0);
        seen[room] = true;
        while let Some(&near) = group.get(next) {
            for tie in &self.ties[near] {
                if !seen[tie.room] && follows(near, tie) {
                    seen[tie.room] = true;
                    group.push(tie.room);
                }
            }
            next += 1;
        }
        group
    }
}
