//! Sets regions beside those they are linked to, making islands, and the islands on the page.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use super::compass::Plan;
use super::{Point, around, between, minus, plus};
use crate::map::Direction;
use crate::map::link::Link;

/// How many cells from its neighbour the linked room of a region may be set.
const REACH: i32 = 3;
/// A region of up to this many rooms may touch another. Larger ones would seem to merge.
const ANNEX: usize = 3;

#[derive(Default)]
struct Island {
    rooms: BTreeMap<usize, Point>,
    /// Cells with a room in them or a link across them.
    taken: BTreeSet<Point>,
}

impl Island {
    fn of(plan: &Plan, region: &[usize]) -> Self {
        let mut island = Self::default();
        for &room in region {
            let at = plan.at[room];
            island.rooms.insert(room, at);
            island.taken.insert(at);
            island
                .taken
                .extend(plan.ties[room].iter().flat_map(|tie| between(at, plan.at[tie.room])));
        }
        island
    }

    fn add(&mut self, other: Island, shift: Point) {
        self.rooms.extend(other.rooms.into_iter().map(|(room, at)| (room, plus(at, shift))));
        self.taken.extend(other.taken.into_iter().map(|at| plus(at, shift)));
    }

    fn has_space_for(&self, other: &Island, shift: Point) -> bool {
        let margin = i32::from(other.rooms.len().min(self.rooms.len()) > ANNEX);
        let is_free = |at| !self.taken.contains(&at);
        let cells = || other.taken.iter().map(|&at| plus(at, shift));
        cells().all(is_free) && cells().all(|at| around(margin).all(|step| is_free(plus(at, step))))
    }

    /// The shift that sets `other` best for `link`, which leads there from this island.
    fn berth(&self, other: &Island, link: &Link) -> Option<Point> {
        let near = self.rooms[&usize::from(link.out.from)];
        let far = other.rooms[&usize::from(link.out.to)];
        let mut steps: Vec<Point> = around(REACH).collect();
        steps.sort_by_key(|&step| {
            let obstacles = between(near, plus(near, step)).filter(|at| self.taken.contains(at));
            awkwardness(link.heading(), step) + 4 * obstacles.count() as i32
        });
        let mut shifts = steps.into_iter().map(|step| minus(plus(near, step), far));
        shifts.find(|&shift| self.has_space_for(other, shift))
    }

    /// The top left cell, and the size.
    fn bounds(&self) -> (Point, Point) {
        let along = |axis: usize| self.rooms.values().map(move |at| at[axis]);
        let low = [0, 1].map(|axis| along(axis).min().unwrap_or(0));
        (low, [0, 1].map(|axis| along(axis).max().unwrap_or(0) - low[axis] + 1))
    }
}

/// How badly `step` shows a move: short is good, and up belongs above.
fn awkwardness(heading: Option<Direction>, [x, y]: Point) -> i32 {
    let wrong_side = match heading {
        Some(Direction::Up) => 3 * (y.signum() + 1),
        Some(Direction::Down) => 3 * (1 - y.signum()),
        _ => heading.and_then(Direction::step).map_or(0, |(east, south)| {
            3 * ((x.signum() - east).abs() + (y.signum() - south).abs())
        }),
    };
    3 * x.abs().max(y.abs()) + x.abs().min(y.abs()) + wrong_side
}

/// Every room's cell on the page.
pub(super) fn pack(
    plan: &Plan,
    regions: Vec<Vec<usize>>,
    loose: &[Link],
) -> BTreeMap<usize, Point> {
    let mut islands: Vec<Island> = regions.iter().map(|region| Island::of(plan, region)).collect();
    let mut island_of = [0; super::compass::ROOMS];
    for (island, region) in regions.iter().enumerate() {
        region.iter().for_each(|&room| island_of[room] = island);
    }
    // Lone rooms first: they need the cells next to their neighbours, and fit nowhere else.
    let mut loose = loose.to_vec();
    loose.sort_by_key(|link| {
        let size = |room: u8| regions[island_of[usize::from(room)]].len();
        (link.heading().is_none(), size(link.out.from).min(size(link.out.to)) > ANNEX)
    });
    let mut failures = BTreeMap::new();
    for link in &loose {
        let [near, far] = [link.out.from, link.out.to].map(|room| island_of[usize::from(room)]);
        // Two islands with many links between them are not tried for every one.
        let failed: &mut u8 = failures.entry((near, far)).or_default();
        if near == far || *failed > 2 {
            continue;
        }
        let Some(shift) = islands[near].berth(&islands[far], link) else {
            *failed += 1;
            continue;
        };
        let joining = std::mem::take(&mut islands[far]);
        joining.rooms.keys().for_each(|&room| island_of[room] = near);
        let ends = [
            islands[near].rooms[&link.out.from.into()],
            plus(joining.rooms[&link.out.to.into()], shift),
        ];
        islands[near].add(joining, shift);
        islands[near].taken.extend(between(ends[0], ends[1]));
    }
    islands.retain(|island| !island.rooms.is_empty());
    fill_page(islands)
}

/// Largest first, each island takes the topmost place where it fits, on a page about square.
fn fill_page(mut islands: Vec<Island>) -> BTreeMap<usize, Point> {
    islands.sort_by_key(|island| Reverse(island.rooms.len()));
    let sizes = || islands.iter().map(|island| island.bounds().1);
    let area: i32 = sizes().map(|[width, height]| width * height).sum();
    let width = sizes().map(|[width, _]| width).fold(area.isqrt() + 1, i32::max);
    let mut page = Island::default();
    for island in islands {
        let (corner, size) = island.bounds();
        let places = (0..).flat_map(|row| (0..=width - size[0]).map(move |column| [column, row]));
        let shift = (places.map(|place| minus(place, corner)))
            .find(|&shift| page.has_space_for(&island, shift))
            .expect("the page has no bottom");
        page.add(island, shift);
    }
    page.rooms
}
