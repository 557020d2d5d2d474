//! The map so far, drawn over the picture.

use deunicode::deunicode;
use pawprint_inspect::{Direction, Layout, Way};
use pawprint_machine::Video;

use super::overlay::{COLUMNS, LINE_HEIGHT, Overlay, TITLE};

type Point = [i32; 2];

/// The part of the picture that shows rooms, between the title and the present room's name.
const VIEW_CORNER: Point = [12, 16];
const VIEW_SIZE: Point = [296, 196];
const LETTER_WIDTH: i32 = 6;
const NAME_COLUMNS: usize = 10;
const NAME_LINES: usize = 3;
const HALF_BOX: Point = [33, 15];
/// From one room to the next.
const PITCH: Point = [76, 42];

const INK: u8 = 0;
const PAPER: u8 = 7;
const ROOM: u8 = 15;
const PRESENT_ROOM: u8 = 14;
const OTHER_WAY: u8 = 2;

pub(super) struct MapView {
    titles: Vec<String>,
    ways: Vec<Way>,
    here: Option<u8>,
    layout: Layout,
    /// The point of the map that is at the view's top left.
    origin: Point,
}

impl MapView {
    /// Rooms are indices into `titles`. The view opens on the room `here`.
    pub fn new(titles: Vec<String>, ways: Vec<Way>, here: Option<u8>) -> Self {
        let layout = Layout::new((0..=u8::MAX).take(titles.len()), &ways);
        let mut view = Self { titles, ways, here, layout, origin: [0, 0] };
        let centre = here.and_then(|room| view.centre(room)).unwrap_or_default();
        view.origin = [0, 1].map(|axis| centre[axis] - VIEW_SIZE[axis] / 2);
        view.scroll([0, 0]);
        view
    }

    /// Moves by rooms, as far as the map's edge. A map that fits stays centred.
    pub fn scroll(&mut self, by: Point) {
        self.origin = [0, 1].map(|axis| match self.overhang(axis) {
            spare @ ..=0 => spare / 2,
            most => (self.origin[axis] + by[axis] * PITCH[axis]).clamp(0, most),
        });
    }

    pub fn draw(&self, overlay: &Overlay, picture: &mut [u8]) {
        let title = match self.overhang(0) > 0 || self.overhang(1) > 0 {
            true => "Map     Arrows scroll     Esc closes",
            false => "Map                       Esc closes",
        };
        let here = self.here.and_then(|room| self.titles.get(usize::from(room)));
        let (top, bottom) = (VIEW_CORNER[1] as usize, (VIEW_CORNER[1] + VIEW_SIZE[1]) as usize);
        overlay.draw_line(picture, top - LINE_HEIGHT, title, COLUMNS, TITLE);
        overlay.draw_line(picture, bottom, here.map_or("", |title| title), COLUMNS, TITLE);

        let mut sheet = Sheet { picture, origin: self.origin, overlay };
        sheet.fill(self.origin, VIEW_SIZE, PAPER);
        for way in self.ways.iter().filter(|way| way.from != way.to) {
            self.draw_way(&mut sheet, way);
        }
        for (room, title) in (0..=u8::MAX).zip(&self.titles) {
            let Some(centre) = self.centre(room) else { continue };
            sheet.room(centre, title, if Some(room) == self.here { PRESENT_ROOM } else { ROOM });
        }
    }

    /// A compass way leaves by its own side of the box. Any other is dotted, and leaves by a
    /// place on the top or bottom that no compass way uses.
    fn draw_way(&self, sheet: &mut Sheet, way: &Way) {
        let (Some(from), Some(to)) = (self.centre(way.from), self.centre(way.to)) else { return };
        let step = way.direction.and_then(Direction::step);
        let [x, y] = match (step, way.direction) {
            (Some((east, south)), _) => [east * HALF_BOX[0], south * HALF_BOX[1]],
            (_, Some(Direction::Up)) => [HALF_BOX[0] / 2, -HALF_BOX[1]],
            (_, Some(Direction::Down)) => [-HALF_BOX[0] / 2, HALF_BOX[1]],
            _ if to[1] == from[1] => [(to[0] - from[0]).signum() * HALF_BOX[0], 0],
            _ => [0, (to[1] - from[1]).signum() * HALF_BOX[1]],
        };
        let aside = if step.is_some() { 0 } else { 6 };
        let [dx, dy] = if y == 0 { [0, aside] } else { [aside, 0] };
        let (start, end) = ([from[0] + x + dx, from[1] + y + dy], [to[0] - x + dx, to[1] - y + dy]);
        let colour = if step.is_some() { INK } else { OTHER_WAY };
        let length = (end[0] - start[0]).abs().max((end[1] - start[1]).abs()).max(1);
        for n in (0..=length).filter(|n| step.is_some() || n % 4 < 2) {
            sheet.plot([0, 1].map(|a| start[a] + (end[a] - start[a]) * n / length), colour);
        }
        // A blob marks each end that the player has left by.
        sheet.fill(start.map(|at| at - 2), [5, 5], colour);
    }

    fn centre(&self, room: u8) -> Option<Point> {
        let cell = self.layout.cell(room)?;
        let cell = [cell.column, cell.row].map(i32::from);
        Some([0, 1].map(|axis| cell[axis] * PITCH[axis] + PITCH[axis] / 2))
    }

    /// By how many pixels the map is larger than the view.
    fn overhang(&self, axis: usize) -> i32 {
        i32::from([self.layout.columns(), self.layout.rows()][axis]) * PITCH[axis] - VIEW_SIZE[axis]
    }
}

/// Draws in the map's own coordinates, leaving out what is beyond the view.
struct Sheet<'a> {
    picture: &'a mut [u8],
    origin: Point,
    overlay: &'a Overlay,
}

impl Sheet<'_> {
    fn plot(&mut self, at: Point, colour: u8) {
        self.fill(at, [1, 1], colour);
    }

    /// Tells whether any of it is in view.
    fn fill(&mut self, corner: Point, size: Point, colour: u8) -> bool {
        let [columns, rows] = [0, 1].map(|axis| {
            let clip = |at: i32| {
                ((at - self.origin[axis]).clamp(0, VIEW_SIZE[axis]) + VIEW_CORNER[axis]) as usize
            };
            clip(corner[axis])..clip(corner[axis] + size[axis])
        });
        for row in rows.clone() {
            self.picture[row * Video::WIDTH..][columns.clone()].fill(colour);
        }
        !columns.is_empty() && !rows.is_empty()
    }

    fn room(&mut self, centre: Point, title: &str, paper: u8) {
        let corner = [0, 1].map(|axis| centre[axis] - HALF_BOX[axis]);
        if !self.fill(corner, HALF_BOX.map(|half| 2 * half + 1), INK) {
            return;
        }
        self.fill(corner.map(|at| at + 1), HALF_BOX.map(|half| 2 * half - 1), paper);
        // The font's small letters are narrow enough to be set closer.
        let title = deunicode(title).to_lowercase();
        let mut lines = textwrap::wrap(&title, NAME_COLUMNS);
        lines.truncate(NAME_LINES);
        for (row, line) in (0..).zip(&lines) {
            let left = centre[0] - line.len() as i32 * LETTER_WIDTH / 2;
            let top = centre[1] + 1 + 9 * row - 9 * lines.len() as i32 / 2;
            for (column, letter) in (0..).zip(line.chars()) {
                for (y, bits) in (0..).zip(self.overlay.glyph(letter)) {
                    for x in (0..8).filter(|x| bits << x & 0x80 != 0) {
                        self.plot([left + column * LETTER_WIDTH + x, top + y], INK);
                    }
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const BACKGROUND: u8 = 3;

    fn drawn(view: &MapView) -> Vec<u8> {
        let mut picture = vec![BACKGROUND; Video::WIDTH * Video::HEIGHT];
        view.draw(&Overlay::new(), &mut picture);
        picture
    }

    fn corridor(rooms: u8, direction: Direction, here: u8) -> MapView {
        let ways = (1..rooms).map(|room| Way::new(room - 1, room, Some(direction)));
        MapView::new(vec!["日本 camión ".repeat(9); rooms.into()], ways.collect(), Some(here))
    }

    #[test]
    fn the_map_opens_on_the_present_room_and_stays_off_the_pictures_edge() {
        let marked = |view| drawn(&view).iter().filter(|&&pixel| pixel == PRESENT_ROOM).count();
        let whole = marked(corridor(1, Direction::East, 0));
        assert!(whole > 0);
        for direction in [Direction::East, Direction::North, Direction::SouthWest, Direction::Up] {
            for here in [0, 15, 29] {
                let view = corridor(30, direction, here);
                let picture = drawn(&view);
                let rows: Vec<&[u8]> = picture.chunks(Video::WIDTH).collect();
                let sides = rows.iter().flat_map(|row| [&row[0], &row[Video::WIDTH - 1]]);
                let mut edge = sides.chain(rows[0]).chain(rows[Video::HEIGHT - 1]);
                assert!(edge.all(|&pixel| pixel == BACKGROUND));
                assert_eq!(marked(view), whole, "{direction:?} {here}");
            }
        }
    }

    #[test]
    fn scrolling_stops_at_the_maps_edge() {
        let mut view = corridor(30, Direction::East, 0);
        let first = drawn(&view);
        view.scroll([99, 99]);
        assert_eq!(view.origin, corridor(30, Direction::East, 29).origin);
        assert!(!drawn(&view).contains(&PRESENT_ROOM));
        view.scroll([-99, 0]);
        assert!(drawn(&view) == first);
    }
}
