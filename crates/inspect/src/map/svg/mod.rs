//! The map as a picture. Every way is either a line, or a note in the box of the room it leaves.

mod boxes;

use std::collections::{BTreeMap, BTreeSet};

use super::link::{Link, links};
use super::route::{self, BOX, GUTTER, PITCH, Point, Route, Router};
use super::{FEWEST_COLUMNS, Map, Way, WayKind, xml};
use boxes::{Note, RoomBox, WIDTH};

/// Pixels between the tracks of a gutter.
const TRACK: i32 = 11;
const MARGIN: i32 = GUTTER * TRACK;
const COLUMN: i32 = WIDTH + MARGIN;
/// The height of the heading and the legend.
const TOP: i32 = 84;
const ASIDE_GAP: i32 = 10;
/// Longer words do not fit on a badge, and go in the box.
const BADGE_LETTERS: usize = 5;

impl Map {
    /// A whole SVG file, which can also be put inside an HTML page. Each room is a `g` element
    /// with its number in `data-location`, and a note of a way has the other room's in `data-to`.
    pub fn to_svg(&self) -> String {
        let is_placed = |room| self.layout.cell(room).is_some();
        let links = links(self.ways.iter().filter(|way| is_placed(way.from) && is_placed(way.to)));
        let mut router = Router::new(&self.layout, &links);
        let routes: Vec<(Link, Route)> =
            links.iter().filter_map(|link| Some((*link, router.route(link)?))).collect();
        let mut notes = self.notes(&routes);
        let mut room_box = |id| RoomBox::new(self, id, notes.remove(&id).unwrap_or_default());

        let boxes: Vec<_> =
            self.layout.cells().map(|(id, cell)| (id, cell, room_box(id))).collect();
        let mut heights = vec![0; self.layout.rows().into()];
        for (_, cell, room_box) in &boxes {
            let height = &mut heights[usize::from(cell.row)];
            *height = room_box.height().max(*height);
        }
        let grid = Grid::new(heights);
        let mut body: String = routes.iter().map(|(link, route)| grid.line(link, route)).collect();
        for (id, cell, room_box) in &boxes {
            let class = if self.start == Some(*id) { "room start" } else { "room" };
            let height = grid.heights[usize::from(cell.row)];
            body += &room_box.draw(class, grid.pixel(route::corner(*cell)), height);
        }
        body.extend(routes.iter().map(|(link, route)| grid.badges(link, route)));

        let width = i32::from(self.layout.columns().max(FEWEST_COLUMNS)) * COLUMN + MARGIN;
        let aside: Vec<RoomBox> = self.aside().into_iter().map(room_box).collect();
        let height = draw_aside(&mut body, &aside, width, grid.tops[grid.heights.len()] + MARGIN);
        let title = xml(&self.title);
        format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" class=\"pawprint-map\" width=\"{width}\" \
             height=\"{height}\" viewBox=\"0 0 {width} {height}\" aria-label=\"Map of {title}\">\n\
             <style>\n{}</style>\n<rect class=\"paper\" width=\"{width}\" height=\"{height}\"/>\n\
             <text class=\"heading left\" x=\"{MARGIN}\" y=\"34\">{title}</text>\n{}{body}</svg>\n",
            include_str!("style.css"),
            include_str!("legend.svg"),
        )
    }

    /// For each room, the exits that no line explains, and where it is reached from unseen.
    fn notes(&self, routes: &[(Link, Route)]) -> BTreeMap<u8, Vec<Note>> {
        let key = |way: &Way| (way.from, way.to, way.direction);
        let drawn: BTreeSet<_> = routes.iter().flat_map(|(link, _)| link.ways()).map(key).collect();
        let mut neighbours: BTreeSet<(u8, u8)> =
            drawn.iter().map(|&(from, to, _)| (from, to)).collect();
        neighbours.extend(self.ways.iter().map(|way| (way.to, way.from)));
        let mut notes: BTreeMap<u8, Vec<Note>> = BTreeMap::new();
        let mut sources: BTreeMap<u8, Vec<Note>> = BTreeMap::new();
        for way in &self.ways {
            let is_explained = drawn.contains(&key(way)) && (way.words.is_empty() || is_bare(way));
            // A close-up is no exit, so the box set aside for it says how to get there.
            if self.layout.cell(way.to).is_none() && self.layout.cell(way.from).is_some() {
                sources.entry(way.to).or_default().push(Note::way_in(way));
                continue;
            }
            if !is_explained {
                notes.entry(way.from).or_default().push(Note::exit(way));
            }
            if neighbours.insert((way.from, way.to)) {
                sources.entry(way.to).or_default().push(Note::source(format!("from {}", way.from)));
            }
        }
        for jump in &self.jumps {
            let text = format!("from many {}", jump.words).trim_end().to_owned();
            sources.entry(jump.to).or_default().push(Note::source(text));
        }
        for (room, sources) in sources {
            notes.entry(room).or_default().extend(sources);
        }
        for (id, room) in self.numbered_rooms() {
            notes.entry(id).or_default().extend(room.remarks.iter().cloned().map(Note::source));
        }
        notes
    }
}

/// Whether the way is taken by typing a direction and nothing more.
fn is_bare(way: &Way) -> bool {
    way.direction.is_some()
        && way.words.chars().count() <= BADGE_LETTERS
        && !way.words.contains(' ')
}

/// Draws the rooms that have no cell from `top` down, and returns the height of the picture.
fn draw_aside(svg: &mut String, boxes: &[RoomBox], width: i32, mut top: i32) -> i32 {
    if boxes.is_empty() {
        return top;
    }
    *svg += &format!(
        "<text class=\"heading left\" x=\"{MARGIN}\" y=\"{}\">Off the map: title pages, close-ups, \
         endings, containers</text>\n",
        top + 16
    );
    top += 32;
    for row in boxes.chunks(((width - 2 * MARGIN + ASIDE_GAP) / (WIDTH + ASIDE_GAP)) as usize) {
        let height = row.iter().map(RoomBox::height).max().unwrap_or(0);
        for (column, room_box) in (0..).zip(row) {
            *svg +=
                &room_box.draw("room aside", (MARGIN + column * (WIDTH + ASIDE_GAP), top), height);
        }
        top += height + ASIDE_GAP;
    }
    top + MARGIN
}

/// Turns the router's points into pixels. Each row is as tall as its fullest box.
struct Grid {
    heights: Vec<i32>,
    /// Where the gutter above each row begins, and the one below the last.
    tops: Vec<i32>,
}

impl Grid {
    fn new(heights: Vec<i32>) -> Self {
        let mut tops = vec![TOP];
        for height in &heights {
            tops.push(tops[tops.len() - 1] + MARGIN + height);
        }
        Self { heights, tops }
    }

    fn pixel(&self, (x, y): Point) -> Point {
        let within = |point: i32, size: i32| {
            let point = point % PITCH;
            point.min(GUTTER) * TRACK + (point - GUTTER).max(0) * size / BOX
        };
        let row = (y / PITCH) as usize;
        let height = self.heights.get(row).copied().unwrap_or(0);
        (x / PITCH * COLUMN + within(x, WIDTH), self.tops[row] + within(y, height))
    }

    /// Each half of a line is in the style of the way that leaves from its end.
    fn line(&self, link: &Link, route: &Route) -> String {
        let points: Vec<Point> = route.points.iter().map(|&point| self.pixel(point)).collect();
        let (out, back) = (line_class(link.out), line_class(link.back.unwrap_or(link.out)));
        let middle = points.len() / 2;
        let mut svg = if out == back {
            path(out, &points)
        } else {
            path(out, &points[..=middle]) + &path(back, &points[middle..])
        };
        if let (None, [.., from, tip]) = (link.back, &points[..]) {
            let angle = f64::from(from.1 - tip.1).atan2(f64::from(from.0 - tip.0));
            let barb = |turn: f64| {
                let (y, x) = (angle + turn).sin_cos();
                (tip.0 + (x * 10.0).round() as i32, tip.1 + (y * 10.0).round() as i32)
            };
            svg += &path(&format!("{out} arrow"), &[barb(-0.5), *tip, barb(0.5)]);
        }
        svg
    }

    /// Names the direction at each end of a line whose place on the box does not.
    fn badges(&self, link: &Link, route: &Route) -> String {
        let ends = [route.points[0], route.points[route.points.len() - 1]];
        let badge = |(end, way): (usize, &Way)| {
            let (x, y) = self.pixel(ends[end]);
            let width = 8 + 6 * way.words.chars().count() as i32;
            // On the sides, it stands clear of the title.
            let x = x + match ends[end].0 % PITCH {
                0 => width / 2 - 4,
                GUTTER => 4 - width / 2,
                _ => 0,
            };
            format!(
                "<g class=\"badge\"><rect x=\"{}\" y=\"{}\" width=\"{width}\" height=\"13\" rx=\"6\"/>\
                 <text x=\"{x}\" y=\"{}\">{}</text></g>\n",
                x - width / 2,
                y - 7,
                y + 3,
                xml(&way.words)
            )
        };
        let ends = link.ways().enumerate();
        ends.filter(|&(end, way)| is_bare(way) && !route.by_compass[end]).map(badge).collect()
    }
}

fn line_class(way: &Way) -> &'static str {
    match way.kind {
        WayKind::Entry => "way entry",
        WayKind::Connection if way.step().is_none() => "way level",
        WayKind::Connection => "way",
    }
}

fn path(class: &str, points: &[Point]) -> String {
    let is_bend = |run: &&[Point]| {
        (run[1].0 - run[0].0) * (run[2].1 - run[1].1)
            != (run[1].1 - run[0].1) * (run[2].0 - run[1].0)
    };
    let bends = points.windows(3).filter(is_bend).map(|run| &run[1]);
    let corners = points.first().into_iter().chain(bends).chain(points.last());
    let corners: Vec<String> = corners.map(|(x, y)| format!("{x},{y}")).collect();
    format!("<path class=\"{class}\" d=\"M{}\"/>\n", corners.join(" "))
}
