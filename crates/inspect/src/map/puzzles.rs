//! The puzzle chart: deeds in rows, each below those that it needs.

use std::collections::BTreeMap;

use super::dot::quoted;
use super::xml;
use crate::subject::shorten;

const WIDTH: i32 = 160;
const HEIGHT: i32 = 40;
const GAP: i32 = 14;
const ROW: i32 = HEIGHT + 30;
const MARGIN: i32 = 24;
const LINE: i32 = 16;
/// Characters to a line of a box.
const COLUMNS: usize = 20;
const CAPTION_COLUMNS: usize = 90;
/// Holds a line of the caption.
const LEAST_WIDTH: i32 = 640;

/// The deeds that a game's win depends on, and which needs which.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Puzzles {
    pub title: String,
    /// In an order in which they can be done. The last wins, if the game is solved.
    pub deeds: Vec<Deed>,
    /// If the game is not solved, sentences that say what stopped the plan.
    pub unsolved: Option<String>,
}

/// A command that changes the game.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Deed {
    pub command: String,
    /// The name of the room in which it is typed.
    pub room: String,
    /// Earlier deeds, by index, less those that the others need in their turn.
    pub needs: Vec<usize>,
}

/// Where things stand, with rows counted from the bottom.
struct Places {
    rows: Vec<usize>,
    /// By deed and row: the middle of its box or, in lower rows, of its line as it passes.
    x: BTreeMap<(usize, usize), i32>,
}

impl Puzzles {
    fn caption(&self) -> String {
        match &self.unsolved {
            None => "What the win depends on. Each deed needs those that lead down to it.".into(),
            Some(why) => format!("Not solved: this is only as far as the plan got. {why}"),
        }
    }

    fn is_win(&self, deed: usize) -> bool {
        self.unsolved.is_none() && deed + 1 == self.deeds.len()
    }

    /// Each need with the deed that has it, in the order of the latter.
    fn arrows(&self) -> impl DoubleEndedIterator<Item = (usize, usize)> {
        self.deeds.iter().enumerate().flat_map(|(to, deed)| {
            deed.needs.iter().filter(move |&&from| from < to).map(move |&from| (from, to))
        })
    }

    /// A Graphviz graph, with an edge from each deed to those that need it.
    pub fn to_dot(&self) -> String {
        let plain = |text: &str| text.replace(char::is_control, " ");
        let caption = textwrap::fill(&plain(&self.caption()), CAPTION_COLUMNS);
        let mut dot = format!(
            "digraph {} {{\n  label={};\n  labelloc=t;\n  node [shape=box];\n",
            quoted(&plain(&self.title)),
            quoted(&caption)
        );
        for (id, deed) in self.deeds.iter().enumerate() {
            let label = quoted(&format!("{}\n{}", plain(&deed.command), plain(&deed.room)));
            let win = if self.is_win(id) { ", peripheries=2" } else { "" };
            dot += &format!("  {id} [label={label}{win}];\n");
        }
        dot.extend(self.arrows().map(|(from, to)| format!("  {from} -> {to};\n")));
        dot + "}\n"
    }

    /// A whole SVG file, which can also be put inside an HTML page.
    pub fn to_svg(&self) -> String {
        let Places { rows, x } = self.places();
        let mut body = String::new();
        let mut top = 40;
        for line in textwrap::wrap(&self.caption(), CAPTION_COLUMNS) {
            top += LINE;
            body +=
                &format!("<text class=\"left\" x=\"{MARGIN}\" y=\"{top}\">{}</text>\n", xml(&line));
        }
        let highest = rows.iter().copied().max().unwrap_or(0);
        let y = |row: usize| top + MARGIN + (highest - row) as i32 * ROW;
        for (from, to) in self.arrows() {
            let mut path = format!("M{},{}", x[&(from, rows[from])], y(rows[from]) + HEIGHT);
            for row in (rows[to]..rows[from]).rev() {
                let is_last = row == rows[to];
                let (start, end) =
                    (x[&(from, row + 1)], x[&(if is_last { to } else { from }, row)]);
                let (foot, bend) = (y(row), y(row) - (ROW - HEIGHT) / 2);
                path += &format!("C{start},{bend} {end},{bend} {end},{foot}");
                if !is_last {
                    path += &format!("v{HEIGHT}");
                }
            }
            body += &format!("<path d=\"{path}\"/>\n");
        }
        for (id, deed) in self.deeds.iter().enumerate() {
            body += &deed.draw(self.is_win(id), x[&(id, rows[id])], y(rows[id]));
        }
        let width = x.values().map(|x| x + WIDTH / 2 + MARGIN).fold(LEAST_WIDTH, i32::max);
        let (height, title) = (y(0) + HEIGHT + MARGIN, xml(&self.title));
        format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" class=\"pawprint-map\" width=\"{width}\" \
             height=\"{height}\" viewBox=\"0 0 {width} {height}\" aria-label=\"Puzzles of {title}\">\n\
             <style>\n{}</style>\n<rect class=\"paper\" width=\"{width}\" height=\"{height}\"/>\n\
             <text class=\"heading left\" x=\"{MARGIN}\" y=\"34\">{title}</text>\n{body}</svg>\n",
            include_str!("svg/style.css"),
        )
    }

    /// Each deed goes in the lowest row that it can, as near as may be above what it leads to.
    fn places(&self) -> Places {
        let mut rows = vec![0; self.deeds.len()];
        let mut next = vec![Vec::new(); self.deeds.len()];
        for (from, to) in self.arrows().rev() {
            rows[from] = rows[from].max(rows[to] + 1);
            next[from].push(to);
        }
        let mut x = BTreeMap::new();
        for row in 0..=rows.iter().copied().max().unwrap_or(0) {
            let wish = |deed: usize| {
                let below = next[deed].iter().filter(|&&to| rows[to] < row);
                let below: Vec<i32> = below
                    .map(|&to| x[&(if rows[to] + 1 == row { to } else { deed }, row - 1)])
                    .collect();
                let mean = below.iter().sum::<i32>() / below.len().max(1) as i32;
                (rows[deed] == row || !below.is_empty()).then_some((mean, deed))
            };
            let mut wishes: Vec<_> =
                (0..rows.len()).filter(|&deed| rows[deed] >= row).filter_map(wish).collect();
            wishes.sort_unstable();
            let (mut edge, mut pushed, mut placed) = (i32::MIN, 0, Vec::new());
            for (wish, deed) in wishes {
                let half = if rows[deed] == row { WIDTH / 2 } else { 0 };
                let middle = wish.max(edge + half);
                (edge, pushed) = (middle + half + GAP, pushed + middle - wish);
                placed.push((deed, middle));
            }
            let back = pushed / placed.len().max(1) as i32;
            x.extend(placed.into_iter().map(|(deed, middle)| ((deed, row), middle - back)));
        }
        let shift = MARGIN + WIDTH / 2 - x.values().copied().min().unwrap_or(0);
        x.values_mut().for_each(|x| *x += shift);
        Places { rows, x }
    }
}

impl Deed {
    fn draw(&self, is_win: bool, x: i32, top: i32) -> String {
        let class = if is_win { "deed start" } else { "deed" };
        let [command, room] = [&self.command, &self.room].map(|text| xml(&shorten(text, COLUMNS)));
        format!(
            "<g class=\"{class}\"><title>{}\n{}</title>\
             <rect x=\"{}\" y=\"{top}\" width=\"{WIDTH}\" height=\"{HEIGHT}\" rx=\"3\"/>\
             <text class=\"number\" x=\"{x}\" y=\"{}\">{command}</text>\
             <text class=\"note source\" x=\"{x}\" y=\"{}\">{room}</text></g>\n",
            xml(&self.command),
            xml(&self.room),
            x - WIDTH / 2,
            top + LINE + 1,
            top + 2 * LINE - 1,
        )
    }
}
