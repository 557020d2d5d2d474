//! The map as box-drawing characters.
//!
//! A line is drawn only where it tells the truth: along the compass point that was typed, with no
//! room in its path. Every other way is listed below the boxes.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::RangeInclusive;

use pawprint_inspect::{Layout, Way};

use super::{PlayerMap, how, number};

/// Boxes are as wide as there is room for, within these limits.
const BOX_WIDTHS: RangeInclusive<i32> = 12..=22;
const BOX_HEIGHT: i32 = 3;
/// The space between boxes, which is where diagonals go.
const GAP: Point = (3, 1);
const PLAIN_FRAME: [char; 6] = ['┌', '┐', '└', '┘', '─', '│'];
const PLAYERS_FRAME: [char; 6] = ['╔', '╗', '╚', '╝', '═', '║'];

/// Column and row: of a room's cell, or of a character.
type Point = (i32, i32);

pub(super) fn draw(map: &PlayerMap, width: usize) -> String {
    let width = width.min(u16::MAX.into()) as i32;
    let layout = Layout::new(map.indices(), &map.ways);
    let all_columns = i32::from(layout.columns());
    let box_width =
        ((width + GAP.0) / all_columns - GAP.0).clamp(*BOX_WIDTHS.start(), *BOX_WIDTHS.end());

    // If the map is still too wide, show the columns around the player.
    let columns = ((width + GAP.0) / (box_width + GAP.0)).clamp(1, all_columns);
    let centre = map.here.and_then(|room| layout.cell(room)).map_or(0, |cell| cell.column);
    let first = (i32::from(centre) - columns / 2).clamp(0, all_columns - columns);
    let cells: BTreeMap<u8, Point> = (layout.cells())
        .map(|(room, cell)| (room, (i32::from(cell.column) - first, cell.row.into())))
        .filter(|(_, (column, _))| (0..columns).contains(column))
        .collect();

    let mut page = Page { box_width, marks: BTreeMap::new() };
    for (&room, &cell) in &cells {
        let frame = if Some(room) == map.here { PLAYERS_FRAME } else { PLAIN_FRAME };
        page.room(cell, frame, number(room), &map.rooms[usize::from(room)].name);
    }
    let taken: BTreeSet<Point> = cells.values().copied().collect();
    let mut listed = String::new();
    for way in &map.ways {
        match straight(way, &cells, &taken) {
            Some((from, step, length)) => {
                let is_return = |back: &Way| {
                    (back.from, back.to) == (way.to, way.from)
                        && straight(back, &cells, &taken).is_some()
                };
                page.line(from, step, length, !map.ways.iter().any(is_return));
            }
            None if cells.contains_key(&way.from) || cells.contains_key(&way.to) => {
                listed += &format!("{} → {}: {}\n", number(way.from), number(way.to), how(way));
            }
            None => {}
        }
    }
    let hidden = match map.rooms.len() - cells.len() {
        0 => String::new(),
        rooms => format!("Rooms off the sides: {rooms}\n"),
    };
    page.text() + &listed + &hidden
}

/// The first cell, the step and the number of steps of a way that can be drawn.
fn straight(
    way: &Way,
    cells: &BTreeMap<u8, Point>,
    taken: &BTreeSet<Point>,
) -> Option<(Point, Point, i32)> {
    let (from, to, step) = (*cells.get(&way.from)?, *cells.get(&way.to)?, way.direction?.step()?);
    let length = (to.0 - from.0).abs().max((to.1 - from.1).abs());
    let after = |steps: i32| (from.0 + step.0 * steps, from.1 + step.1 * steps);
    let is_diagonal = step.0 != 0 && step.1 != 0;
    let is_clear = (1..length).all(|steps| !is_diagonal && !taken.contains(&after(steps)));
    (after(length) == to && is_clear).then_some((from, step, length))
}

struct Page {
    box_width: i32,
    /// By row, then column.
    marks: BTreeMap<i32, BTreeMap<i32, char>>,
}

impl Page {
    fn corner(&self, (column, row): Point) -> Point {
        (column * (self.box_width + GAP.0), row * (BOX_HEIGHT + GAP.1))
    }

    fn room(&mut self, cell: Point, frame: [char; 6], number: usize, title: &str) {
        let [top_left, top_right, bottom_left, bottom_right, across, side] = frame;
        let inside = self.box_width as usize - 2;
        let rule = |length| across.to_string().repeat(length);
        let title = match title.chars().count() > inside {
            true => format!("{title:.0$}…", inside - 1),
            false => format!("{title:^inside$}"),
        };
        let rows = [
            format!("{top_left}{number}{}{top_right}", rule(inside - number.to_string().len())),
            format!("{side}{title}{side}"),
            format!("{bottom_left}{}{bottom_right}", rule(inside)),
        ];
        let (left, top) = self.corner(cell);
        for (y, row) in (top..).zip(rows) {
            self.marks.entry(y).or_default().extend((left..).zip(row.chars()));
        }
    }

    /// A way that has been taken in one direction only ends in an arrow.
    fn line(&mut self, from: Point, step: Point, length: i32, is_one_way: bool) {
        let (left, top) = self.corner(from);
        let (across, down) = self.corner((length, length));
        let (stroke, arrow, count) = match step {
            (1, 0) => ('─', '→', across - self.box_width),
            (-1, 0) => ('─', '←', across - self.box_width),
            (0, 1) => ('│', '↓', down - BOX_HEIGHT),
            (0, -1) => ('│', '↑', down - BOX_HEIGHT),
            (1, 1) => ('╲', '↘', 1),
            (-1, -1) => ('╲', '↖', 1),
            (1, -1) => ('╱', '↗', 1),
            _ => ('╱', '↙', 1),
        };
        let beside = |step: i32, size: i32| [-1, size / 2, size][(step + 1) as usize];
        // A diagonal stands in the middle of the gap.
        let x = left + beside(step.0, self.box_width) + step.0 * step.1.abs();
        let y = top + beside(step.1, BOX_HEIGHT);
        for n in 0..count {
            let new = if is_one_way && n == count - 1 { arrow } else { stroke };
            let row = self.marks.entry(y + step.1 * n).or_default();
            let mark = row.entry(x + step.0 * n).or_insert(new);
            if *mark != new {
                *mark = if step.0 * step.1 == 0 { '┼' } else { '╳' };
            }
        }
    }

    /// Rows with nothing in them shrink to one.
    fn text(&self) -> String {
        let (mut text, mut last) = (String::new(), None);
        for (&y, row) in &self.marks {
            if last.replace(y).is_some_and(|last| y > last + 1) {
                text.push('\n');
            }
            let end = row.keys().next_back().copied().unwrap_or(0);
            text.extend((0..=end).map(|x| row.get(&x).unwrap_or(&' ')));
            text.push('\n');
        }
        text
    }
}
