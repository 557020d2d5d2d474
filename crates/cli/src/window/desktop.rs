//! macOS and Windows, which redraw an uncovered window and enlarge it on a dense screen themselves.

use std::ops::Range;

use super::canvas::{Canvas, Size};

pub(super) struct Screen;

impl Screen {
    pub fn open() -> Result<Self, String> {
        Ok(Self)
    }

    /// minifb does not tell, so this is a small laptop's.
    pub fn size(&self) -> Size {
        (1366, 768)
    }

    pub fn attach(&mut self, _: &minifb::Window) {}

    pub fn show(
        &mut self,
        window: &mut minifb::Window,
        canvas: &Canvas,
        changed: Option<Range<usize>>,
    ) {
        let (width, height) = canvas.size();
        // Windows repaints from the last buffer given, so it is given again after any resize.
        if changed.is_some() || canvas.pixels().is_empty() {
            // This fails only for a buffer smaller than its stated size.
            let _ = window.update_with_buffer(canvas.pixels(), width, height);
        }
    }
}
