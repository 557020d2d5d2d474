//! Enlarges the picture by a whole number, so that every pixel stays square and sharp.

use std::ops::Range;

use pawprint_machine::Video;
use pawprint_media::PALETTE;

/// A width and a height in the host's pixels.
pub(super) type Size = (usize, usize);

/// The scale of a new window: the largest that leaves a fifth of the screen to the desktop.
pub(super) fn first_scale((width, height): Size) -> usize {
    scale_within((width * 4 / 5, height * 4 / 5))
}

fn scale_within((width, height): Size) -> usize {
    (width / Video::WIDTH).min(height / Video::HEIGHT).max(1)
}

/// The window's pixels, kept between frames so that only what changed is enlarged again.
#[derive(Default)]
pub(super) struct Canvas {
    size: Size,
    pixels: Vec<u32>,
    /// The picture that `pixels` shows.
    picture: Vec<u8>,
    /// For each column and row of the window, the picture's column and row.
    columns: Vec<usize>,
    rows: Vec<usize>,
}

impl Canvas {
    pub fn size(&self) -> Size {
        self.size
    }

    /// 0x00RRGGBB, row by row.
    pub fn pixels(&self) -> &[u32] {
        &self.pixels
    }

    /// Shows `picture` in a window of `size`, and returns the window's rows that changed.
    pub fn paint(&mut self, picture: &[u8], size: Size) -> Option<Range<usize>> {
        if size != self.size {
            self.resize(size);
        } else if picture == self.picture {
            return None;
        }
        let width = size.0;
        let mut changed: Option<Range<usize>> = None;
        for (y, &row) in self.rows.iter().enumerate() {
            let span = row * Video::WIDTH..(row + 1) * Video::WIDTH;
            let line = &picture[span.clone()];
            if self.picture.get(span) == Some(line) {
                continue;
            }
            if y > 0 && self.rows[y - 1] == row {
                self.pixels.copy_within((y - 1) * width..y * width, y * width);
            } else {
                for (pixel, &column) in self.pixels[y * width..].iter_mut().zip(&self.columns) {
                    *pixel = PALETTE[usize::from(line[column])];
                }
            }
            changed.get_or_insert(y..y).end = y + 1;
        }
        picture.clone_into(&mut self.picture);
        changed
    }

    fn resize(&mut self, size: Size) {
        let scale = scale_within(size);
        // The margins repeat the picture's edge, which carries the border and its stripes outwards.
        let centred = |window: usize, picture: usize| {
            let source = |at: usize| (at + picture * scale / 2).saturating_sub(window / 2) / scale;
            (0..window).map(|at| source(at).min(picture - 1)).collect()
        };
        *self = Self {
            size,
            pixels: vec![0; size.0 * size.1],
            picture: Vec::new(),
            columns: centred(size.0, Video::WIDTH),
            rows: centred(size.1, Video::HEIGHT),
        };
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn red_dot_on_blue(x: usize, y: usize) -> Vec<u8> {
        let mut picture = vec![1; Video::WIDTH * Video::HEIGHT];
        picture[y * Video::WIDTH + x] = 2;
        picture
    }

    #[test]
    fn a_new_window_fills_most_of_the_screen() {
        let cases = [((1366, 768), 2), ((1920, 1080), 3), ((3840, 2160), 7), ((1080, 1920), 2)];
        for (screen, scale) in cases {
            assert_eq!(first_scale(screen), scale, "{screen:?}");
        }
    }

    #[test]
    fn a_pixel_is_a_square_and_the_margins_take_the_borders_colour() {
        let cases = [
            ("an exact fit", (640, 480), 2, (320, 240)),
            ("odd margins all round", (1001, 777), 3, (500, 388)),
            ("a wide window", (1900, 480), 2, (950, 240)),
            ("too small a window shows the middle", (100, 50), 1, (50, 25)),
        ];
        for (why, size, scale, (left, top)) in cases {
            let mut canvas = Canvas::default();
            assert_eq!(canvas.paint(&red_dot_on_blue(160, 120), size), Some(0..size.1), "{why}");
            for (at, &pixel) in canvas.pixels().iter().enumerate() {
                let in_dot = (left..left + scale).contains(&(at % size.0))
                    && (top..top + scale).contains(&(at / size.0));
                assert_eq!(pixel, PALETTE[if in_dot { 2 } else { 1 }], "{why}");
            }
        }
    }

    #[test]
    fn only_changed_rows_are_painted_again() {
        let (mut canvas, mut fresh, size) = (Canvas::default(), Canvas::default(), (960, 720));
        canvas.paint(&red_dot_on_blue(5, 10), size);
        assert_eq!(canvas.paint(&red_dot_on_blue(5, 10), size), None);
        assert_eq!(canvas.paint(&red_dot_on_blue(9, 11), size), Some(30..36));
        fresh.paint(&red_dot_on_blue(9, 11), size);
        assert!(canvas.pixels() == fresh.pixels());
    }

    #[test]
    fn a_minimised_window_has_nothing_to_paint() {
        let mut canvas = Canvas::default();
        canvas.paint(&red_dot_on_blue(0, 0), (320, 240));
        assert_eq!(canvas.paint(&red_dot_on_blue(0, 0), (0, 0)), None);
    }
}
