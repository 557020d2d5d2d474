//! Screens as pixels, whichever way a PNG file stores them.

use std::io::Cursor;
use std::path::Path;

use pawprint_machine::{Machine, Video};
use pawprint_media::{Image, PALETTE};

use super::disk;

/// No screen is anywhere near so wide or high.
const LONGEST_SIDE: u32 = 2048;
/// Between the panels of a comparison.
const GAP: usize = 8;
const GREY: [u8; 3] = [0x80; 3];
const RED: [u8; 3] = [0xFF, 0, 0];

#[derive(PartialEq)]
pub(super) struct Picture {
    width: usize,
    height: usize,
    pixels: Vec<[u8; 3]>,
}

/// The screen without its border, unless the golden picture is a screenshot that has one.
pub(super) fn capture(machine: &Machine, golden: Option<&Picture>) -> Image {
    if golden.is_some_and(|it| (it.width, it.height) == (Video::WIDTH, Video::HEIGHT)) {
        let mut video = Video::new();
        video.draw_still(machine);
        return video.image();
    }
    Image::from_screen(machine.screen())
}

impl From<&Image> for Picture {
    fn from(image: &Image) -> Self {
        let colour = |&index: &u8| {
            let [_, red, green, blue] = PALETTE[usize::from(index)].to_be_bytes();
            [red, green, blue]
        };
        let pixels = image.pixels.iter().map(colour).collect();
        Self { width: image.width, height: image.height, pixels }
    }
}

impl Picture {
    pub fn read(path: &Path) -> Result<Self, String> {
        Self::decode(&disk::peek(path)?).map_err(|error| {
            format!(
                "{} is not a PNG of a screen ({error}); --update writes it anew",
                path.display()
            )
        })
    }

    fn decode(file: &[u8]) -> Result<Self, Box<dyn std::error::Error>> {
        let mut decoder = png::Decoder::new(Cursor::new(file));
        decoder.set_transformations(png::Transformations::normalize_to_color8());
        let mut reader = decoder.read_info()?;
        let (width, height) = reader.info().size();
        let size = reader.output_buffer_size().filter(|_| width.max(height) <= LONGEST_SIDE);
        let mut bytes = vec![0; size.ok_or_else(|| format!("it is {width}x{height}"))?];
        let frame = reader.next_frame(&mut bytes)?;
        let samples = bytes[..frame.buffer_size()].chunks_exact(frame.color_type.samples());
        let pixels = samples.map(|samples| match *samples {
            [red, green, blue, ..] => [red, green, blue],
            _ => [samples[0]; 3],
        });
        let (width, height) = (frame.width as usize, frame.height as usize);
        Ok(Self { width, height, pixels: pixels.collect() })
    }

    /// In words.
    pub fn difference_from(&self, golden: &Self) -> String {
        let Self { width, height, .. } = self;
        if (*width, *height) != (golden.width, golden.height) {
            return format!(
                "the screen is {width}x{height}, not {}x{}",
                golden.width, golden.height
            );
        }
        let count = self.pixels.iter().zip(&golden.pixels).filter(|(a, b)| a != b).count();
        format!("pixels that differ: {count}")
    }

    fn at(&self, x: usize, y: usize) -> Option<[u8; 3]> {
        (x < self.width && y < self.height).then(|| self.pixels[y * self.width + x])
    }
}

/// A PNG file of three panels: expected, actual, and a faded copy with the differences in red.
pub(super) fn comparison(expected: &Picture, actual: &Picture) -> Vec<u8> {
    let (panel, height) = (expected.width.max(actual.width), expected.height.max(actual.height));
    let width = 3 * panel + 2 * GAP;
    let faded = |pixel: [u8; 3]| [0xC0 + pixel.iter().map(|part| part / 12).sum::<u8>(); 3];
    let pixel = |across: usize, y: usize| {
        let x = across % (panel + GAP);
        match across / (panel + GAP) {
            0 => expected.at(x, y),
            1 => actual.at(x, y),
            _ if expected.at(x, y) == actual.at(x, y) => actual.at(x, y).map(faded),
            _ => Some(RED),
        }
    };
    let pixels = (0..width * height).flat_map(|at| pixel(at % width, at / width).unwrap_or(GREY));
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, width as u32, height as u32);
    encoder.set_color(png::ColorType::Rgb);
    let written = encoder.write_header().and_then(|mut writer| {
        writer.write_image_data(&pixels.collect::<Vec<u8>>())?;
        writer.finish()
    });
    written.expect("a picture with pixels can be encoded in memory");
    file
}
