//! The map as a Graphviz graph.

use super::{Map, WayKind};

/// Inches between cells, for `neato`.
const PITCH: (f32, f32) = (2.6, 1.4);
const TITLE_COLUMNS: usize = 20;

impl Map {
    /// One edge for each way. `dot` makes its own layout; `neato` keeps the compass.
    pub fn to_dot(&self) -> String {
        let mut dot = format!("digraph {} {{\n  node [shape=box];\n", quoted(&self.title));
        for (id, cell) in self.cells_with_aside() {
            let label = textwrap::fill(&format!("{id} {}", self.room_title(id)), TITLE_COLUMNS);
            let (x, y) = (f32::from(cell.column) * PITCH.0, 0.0 - f32::from(cell.row) * PITCH.1);
            let start = if self.start == Some(id) { ", peripheries=2" } else { "" };
            dot += &format!("  {id} [label={}, pos=\"{x:.1},{y:.1}!\"{start}];\n", quoted(&label));
        }
        for way in &self.ways {
            let style = if way.kind == WayKind::Entry { ", style=dashed" } else { "" };
            dot +=
                &format!("  {} -> {} [label={}{style}];\n", way.from, way.to, quoted(&way.words));
        }
        dot + "}\n"
    }
}

/// Graphviz reads both backslash escapes and HTML entities in a label.
pub(super) fn quoted(text: &str) -> String {
    let text = text.replace('\\', "\\\\").replace('"', "\\\"").replace('&', "&amp;");
    format!("\"{}\"", text.replace('\n', "\\n"))
}
