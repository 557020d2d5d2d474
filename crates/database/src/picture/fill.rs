//! PAW's fill. It is no flood fill, and pictures rely on the corners that it misses: it sweeps
//! down from its start and then up, and neither sweep ever turns back.

use super::canvas::{Canvas, HEIGHT};
use super::{Budget, PictureProblem};

/// A sweep that has this many branches waiting gives up on finding another.
const MAX_WAITING: usize = 29;

pub(super) fn fill(
    canvas: &mut Canvas,
    (x, y): (u8, u8),
    pattern: &[u8; 8],
    budget: &mut Budget,
) -> Result<(), PictureProblem> {
    let mut fill = Fill { canvas, pattern, budget, right_ends: [0; HEIGHT as usize] };
    for (y, step) in [(y, -1), (y + 1, 1)] {
        if y == HEIGHT || !fill.canvas.is_clear(x, y) {
            break;
        }
        fill.sweep((x, y), step)?;
    }
    Ok(())
}

struct Fill<'a> {
    canvas: &'a mut Canvas,
    pattern: &'a [u8; 8],
    budget: &'a mut Budget,
    /// Where each row's latest span ended. A pattern leaves pixels clear, so only this tells the
    /// fill where it has been.
    right_ends: [u8; HEIGHT as usize],
}

impl Fill<'_> {
    fn sweep(&mut self, start: (u8, u8), step: i8) -> Result<(), PictureProblem> {
        let mut waiting = vec![start];
        while let Some((x, y)) = waiting.pop() {
            let is_blocked = |x: &u8| !self.canvas.is_clear(*x, y);
            let right = (x..u8::MAX).find(|x| is_blocked(&(x + 1))).unwrap_or(u8::MAX);
            self.right_ends[usize::from(y)] = right;
            if is_blocked(&right) {
                continue;
            }
            let left = (0..right).rfind(is_blocked).map_or(0, |wall| wall + 1);
            self.budget.spend(usize::from(right - left) + 1)?;
            let gave_up_at = self.branch(left, right, y.wrapping_add_signed(step), &mut waiting);
            self.canvas.shade_span(gave_up_at.unwrap_or(left), right, y, self.pattern);
            if gave_up_at.is_some() {
                break;
            }
        }
        Ok(())
    }

    /// Queues each clear run of row `y` that borders the span, from right to left. Returns the x
    /// of the run that was one too many, if any.
    fn branch(&self, left: u8, right: u8, y: u8, waiting: &mut Vec<(u8, u8)>) -> Option<u8> {
        // An untouched row counts as visited at x = 0, so no fill passes down the left edge alone.
        let first_unvisited = self.right_ends.get(usize::from(y))?.checked_add(1)?;
        let mut in_run = false;
        for x in (left.max(first_unvisited)..=right).rev() {
            let is_clear = self.canvas.is_clear(x, y);
            if is_clear && !in_run {
                if waiting.len() == MAX_WAITING {
                    return Some(x);
                }
                waiting.push((x, y));
            }
            in_run = is_clear;
        }
        None
    }
}
