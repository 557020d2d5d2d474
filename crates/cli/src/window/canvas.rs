//! Fits the picture to a window of any size. Its pixels stay square and even: where the edge of one
//! falls within a pixel of the window's, that one mixes the two colours.

use std::ops::Range;

use pawprint_machine::Video;
use pawprint_media::PALETTE;

/// A width and a height in the host's pixels.
pub(super) type Size = (usize, usize);

/// The parts into which a window's pixel is divided between two of the picture's.
const WHOLE: u32 = 256;

/// The scale of a new window: the largest that leaves a fifth of the screen to the desktop.
pub(super) fn first_scale((width, height): Size) -> usize {
    (width * 4 / 5 / Video::WIDTH).min(height * 4 / 5 / Video::HEIGHT).max(1)
}

/// The picture's columns, or rows, that one of the window's shows.
#[derive(Clone, Copy, PartialEq)]
struct Source {
    first: usize,
    second: usize,
    /// How much of [`WHOLE`] the second has.
    share: u32,
}

impl Source {
    /// For each of the window's. The margins repeat the picture's edge, which carries the border
    /// and its stripes outwards.
    fn all(window: usize, picture: usize, scale: f64) -> Vec<Self> {
        let margin = ((window as f64 - picture as f64 * scale) / 2.0).max(0.0).floor();
        let within = |at: f64| (at as usize).min(picture - 1);
        let source = |at: usize| {
            let start = at as f64 - margin;
            let first = (start / scale).floor();
            let beyond = (start + 1.0 - (first + 1.0) * scale).max(0.0);
            let share = (beyond * f64::from(WHOLE)).round() as u32;
            let second = if share == 0 { first } else { first + 1.0 };
            Self { first: within(first), second: within(second), share }
        };
        (0..window).map(source).collect()
    }

    fn mix(self, colour: impl Fn(usize) -> u32) -> u32 {
        let first = colour(self.first);
        if self.share == 0 {
            return first;
        }
        let second = colour(self.second);
        let channels = |mask: u32| {
            (((first & mask) * (WHOLE - self.share) + (second & mask) * self.share) / WHOLE) & mask
        };
        channels(0xFF00FF) | channels(0x00FF00)
    }
}

/// The window's pixels, kept between frames so that only what changed is enlarged again.
#[derive(Default)]
pub(super) struct Canvas {
    size: Size,
    pixels: Vec<u32>,
    /// The picture that `pixels` shows.
    picture: Vec<u8>,
    columns: Vec<Source>,
    rows: Vec<Source>,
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
            let span = row.first * Video::WIDTH..(row.second + 1) * Video::WIDTH;
            if self.picture.get(span.clone()) == Some(&picture[span]) {
                continue;
            }
            if y > 0 && self.rows[y - 1] == row {
                self.pixels.copy_within((y - 1) * width..y * width, y * width);
            } else {
                let line: [u32; Video::WIDTH] = std::array::from_fn(|x| {
                    row.mix(|y| PALETTE[usize::from(picture[y * Video::WIDTH + x])])
                });
                for (pixel, column) in self.pixels[y * width..].iter_mut().zip(&self.columns) {
                    *pixel = column.mix(|x| line[x]);
                }
            }
            changed.get_or_insert(y..y).end = y + 1;
        }
        picture.clone_into(&mut self.picture);
        changed
    }

    fn resize(&mut self, size: Size) {
        let fit = |window: usize, picture: usize| window.max(1) as f64 / picture as f64;
        let scale = fit(size.0, Video::WIDTH).min(fit(size.1, Video::HEIGHT));
        *self = Self {
            size,
            pixels: vec![0; size.0 * size.1],
            picture: Vec::new(),
            columns: Source::all(size.0, Video::WIDTH, scale),
            rows: Source::all(size.1, Video::HEIGHT, scale),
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
            ("odd margins", (960, 777), 3, (480, 388)),
            ("a wide window", (1900, 480), 2, (950, 240)),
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
    fn at_any_size_the_picture_fills_the_window_and_its_pixels_are_equal() {
        for (size, scale) in [((800, 600), 2.5), ((1366, 700), 700.0 / 240.0), ((240, 400), 0.75)] {
            for x in 100..104 {
                let mut canvas = Canvas::default();
                canvas.paint(&red_dot_on_blue(x, x), size);
                let red: u32 = canvas.pixels().iter().map(|pixel| pixel >> 16).sum();
                let area = f64::from(red) / f64::from(PALETTE[2] >> 16);
                let allowance = if scale < 1.0 { 0.5 } else { 0.1 };
                assert!((area - scale * scale).abs() < allowance, "{size:?}, {x}: {area}");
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
