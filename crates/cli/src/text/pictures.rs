//! A game's pictures, drawn in the terminal by whichever means it has.

use std::fmt::Write;

use base64::prelude::{BASE64_STANDARD, Engine};
use pawprint_media::{Image, PALETTE};

/// Cells are twice as tall as wide, so this many show a picture as large as 32 columns of its text.
const GRAPHICS_COLUMNS: usize = 64;
/// Terminals blur what they enlarge, so they are sent more pixels than they need.
const SHARP_SCALE: usize = 3;
/// Sixels are sized in pixels. Few terminals have cells narrower than this.
const CELL_WIDTH: usize = 8;
/// The most that kitty takes in one escape code.
const KITTY_CHUNK: usize = 4096;

/// How pictures are drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pictures {
    Kitty,
    Iterm,
    Sixel,
    Blocks { true_colour: bool },
}

/// What the user may ask for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Choice {
    /// The best that the terminal is known to show
    #[default]
    Auto,
    /// kitty's graphics
    Kitty,
    /// iTerm2's inline images
    Iterm,
    /// DEC's sixel graphics
    Sixel,
    /// Coloured half-block characters
    Blocks,
    /// No pictures
    #[value(alias = "none")]
    Off,
}

impl Pictures {
    /// The way to draw on the terminal that the environment describes. The caller knows whether
    /// there is a terminal at all.
    pub fn detect(choice: Choice) -> Option<Self> {
        Self::choose(choice, |name| std::env::var(name).unwrap_or_default())
    }

    fn choose(choice: Choice, variable: impl Fn(&str) -> String) -> Option<Self> {
        let (term, program) = (variable("TERM"), variable("TERM_PROGRAM"));
        let is_set = |name| !variable(name).is_empty();
        let term_is = |names: &[&str]| names.iter().any(|name| term.starts_with(name));
        let true_colour = matches!(&*variable("COLORTERM"), "truecolor" | "24bit");
        let blocks = Self::Blocks { true_colour };
        Some(match choice {
            Choice::Off => return None,
            Choice::Kitty => Self::Kitty,
            Choice::Iterm => Self::Iterm,
            Choice::Sixel => Self::Sixel,
            Choice::Blocks => blocks,
            Choice::Auto if is_set("NO_COLOR") || term_is(&["dumb", "vt"]) => return None,
            // A multiplexer inherits its terminal's variables, but swallows graphics.
            Choice::Auto if is_set("TMUX") || is_set("ZELLIJ") || term_is(&["tmux", "screen"]) => {
                blocks
            }
            Choice::Auto if term_is(&["xterm-kitty", "xterm-ghostty"]) => Self::Kitty,
            Choice::Auto if matches!(&*program, "iTerm.app" | "WezTerm" | "mintty") => Self::Iterm,
            Choice::Auto if term_is(&["foot", "mlterm", "contour"]) => Self::Sixel,
            Choice::Auto => blocks,
        })
    }

    /// What to print, from the start of a line, to draw `image` within `columns`. It ends with a
    /// new line, or is empty if the picture is blank.
    pub fn show(self, image: &Image, columns: usize) -> String {
        let Some(image) = crop(image) else { return String::new() };
        let columns = columns.max(1);
        let cells = columns.min(GRAPHICS_COLUMNS);
        match self {
            Self::Kitty => {
                // Given only columns, kitty keeps the height in pixels and squashes the picture.
                let rows = (cells * image.height + image.width) / (2 * image.width);
                kitty(&enlarge(&image, SHARP_SCALE).to_png(), cells, rows.max(1))
            }
            Self::Iterm => iterm(&enlarge(&image, SHARP_SCALE).to_png(), cells),
            Self::Sixel => sixel(&enlarge(&image, (cells * CELL_WIDTH / image.width).max(1))),
            Self::Blocks { true_colour } => blocks(&image, columns, true_colour),
        }
    }
}

fn rgb(pixel: u8) -> [u8; 3] {
    let [_, channels @ ..] = PALETTE[usize::from(pixel)].to_be_bytes();
    channels
}

/// Drops the rows at top and bottom that are all background, which is the colour of the last pixel:
/// that is where a game leaves room for its text.
fn crop(image: &Image) -> Option<Image> {
    let background = rgb(*image.pixels.last()?);
    let is_drawn = |&pixel: &u8| rgb(pixel) != background;
    let top = image.pixels.iter().position(is_drawn)? / image.width;
    let end = image.pixels.iter().rposition(is_drawn)? / image.width + 1;
    let pixels = image.pixels[top * image.width..end * image.width].to_vec();
    Some(Image { width: image.width, height: end - top, pixels })
}

fn enlarge(image: &Image, scale: usize) -> Image {
    let mut pixels = Vec::with_capacity(image.pixels.len() * scale * scale);
    for row in image.pixels.chunks(image.width).flat_map(|row| std::iter::repeat_n(row, scale)) {
        pixels.extend(row.iter().flat_map(|&pixel| std::iter::repeat_n(pixel, scale)));
    }
    Image { width: image.width * scale, height: image.height * scale, pixels }
}

fn kitty(png: &[u8], columns: usize, rows: usize) -> String {
    // Without q=2 the terminal may answer, and its answer would be read as a command.
    let mut keys = format!("a=T,f=100,c={columns},r={rows},q=2,");
    let mut codes = String::new();
    let mut chunks = png.chunks(KITTY_CHUNK / 4 * 3);
    while let Some(chunk) = chunks.next() {
        let (more, data) = (u8::from(chunks.len() > 0), BASE64_STANDARD.encode(chunk));
        let _ = write!(codes, "\x1b_G{}m={more};{data}\x1b\\", std::mem::take(&mut keys));
    }
    codes + "\n"
}

fn iterm(png: &[u8], columns: usize) -> String {
    let (size, data) = (png.len(), BASE64_STANDARD.encode(png));
    format!("\x1b]1337;File=inline=1;size={size};width={columns}:{data}\x07\n")
}

/// Bands of six rows, each drawn once for every colour in it.
fn sixel(image: &Image) -> String {
    let mut codes = format!("\x1bP0;1q\"1;1;{};{}", image.width, image.height);
    for colour in 0..PALETTE.len() as u8 {
        let [red, green, blue] = rgb(colour).map(|level| u32::from(level) * 100 / 255);
        let _ = write!(codes, "#{colour};2;{red};{green};{blue}");
    }
    for (number, band) in image.pixels.chunks(6 * image.width).enumerate() {
        if number > 0 {
            codes.push('-');
        }
        for colour in (0..PALETTE.len() as u8).filter(|colour| band.contains(colour)) {
            let column = |x: usize| {
                let upwards = band[x..].iter().step_by(image.width).rev();
                char::from(b'?' + upwards.fold(0, |bits, &p| bits << 1 | u8::from(p == colour)))
            };
            let columns: Vec<char> = (0..image.width).map(column).collect();
            let _ = write!(codes, "#{colour}");
            for run in columns.chunk_by(char::eq) {
                match run.len() {
                    ..4 => codes.extend(run),
                    count => _ = write!(codes, "!{count}{}", run[0]),
                }
            }
            codes.push('$');
        }
    }
    codes + "\x1b\\\n"
}

/// Each cell is two squares. A square shows the mean of its pixels, so thin lines fade but stay.
fn blocks(image: &Image, columns: usize, true_colour: bool) -> String {
    // A power of two keeps the squares in step with colour cells and shading patterns.
    let side = image.width.div_ceil(columns).next_power_of_two();
    let colour = |left: usize, top: usize| {
        let rows = image.pixels.chunks(image.width).skip(top).take(side);
        let square = rows.flat_map(|row| row[left..].iter().take(side));
        mean(square.copied()).map(|colour| colour_code(colour, true_colour))
    };
    let mut codes = String::new();
    for top in (0..image.height).step_by(2 * side) {
        let cell = |left| (colour(left, top), colour(left, top + side));
        let cells: Vec<_> = (0..image.width).step_by(side).map(cell).collect();
        for run in cells.chunk_by(PartialEq::eq) {
            for (layer, colour) in [(38, &run[0].0), (48, &run[0].1)] {
                if let Some(colour) = colour {
                    let _ = write!(codes, "\x1b[{layer};{colour}m");
                }
            }
            codes.extend(std::iter::repeat_n('▀', run.len()));
        }
        codes += "\x1b[0m\n";
    }
    codes
}

/// Light adds up as the square of a colour's level, nearly.
fn mean(pixels: impl Iterator<Item = u8> + Clone) -> Option<[u8; 3]> {
    let count = std::num::NonZero::new(pixels.clone().count())?;
    Some(std::array::from_fn(|channel| {
        let light = pixels.clone().map(|pixel| usize::from(rgb(pixel)[channel]).pow(2));
        (light.sum::<usize>() / count).isqrt() as u8
    }))
}

fn colour_code(colour: [u8; 3], true_colour: bool) -> String {
    /// The levels of the 6x6x6 cube that starts at colour 16.
    const CUBE: [u8; 6] = [0, 95, 135, 175, 215, 255];
    if true_colour {
        let [red, green, blue] = colour;
        return format!("2;{red};{green};{blue}");
    }
    let nearest = |level: u8| (0..6).min_by_key(|&step| CUBE[step].abs_diff(level)).unwrap_or(0);
    let [red, green, blue] = colour.map(nearest);
    format!("5;{}", 16 + 36 * red + 6 * green + blue)
}

#[cfg(test)]
mod tests {
    use std::process::Command;

    use super::*;

    fn image(rows: &[&[u8]]) -> Image {
        Image { width: rows[0].len(), height: rows.len(), pixels: rows.concat() }
    }

    /// Random runs of colour, with a last band of sixels that is not full.
    fn noise() -> Image {
        let mut random = fastrand::Rng::with_seed(1);
        let runs = std::iter::repeat_with(|| vec![random.u8(..16); random.usize(1..9)]);
        Image { width: 256, height: 100, pixels: runs.flatten().take(25_600).collect() }
    }

    #[test]
    fn the_terminal_decides_unless_the_user_has() {
        let blocks = |true_colour| Some(Pictures::Blocks { true_colour });
        let cases = [
            (Choice::Auto, "TERM=xterm-kitty", Some(Pictures::Kitty)),
            (Choice::Auto, "TERM=xterm TERM_PROGRAM=iTerm.app", Some(Pictures::Iterm)),
            (Choice::Auto, "TERM=foot-extra", Some(Pictures::Sixel)),
            (Choice::Auto, "TERM=xterm-256color", blocks(false)),
            (Choice::Auto, "TERM=xterm COLORTERM=truecolor", blocks(true)),
            (Choice::Auto, "TERM=screen TERM_PROGRAM=iTerm.app", blocks(false)),
            (Choice::Auto, "TERM=dumb", None),
            (Choice::Auto, "TERM=xterm-kitty NO_COLOR=1", None),
            (Choice::Sixel, "TERM=xterm NO_COLOR=1", Some(Pictures::Sixel)),
            (Choice::Off, "TERM=xterm-kitty", None),
        ];
        for (choice, environment, expected) in cases {
            let variable = |name: &str| {
                let mut pairs = environment.split(' ').filter_map(|pair| pair.split_once('='));
                pairs.find(|pair| pair.0 == name).unwrap_or_default().1.to_owned()
            };
            assert_eq!(Pictures::choose(choice, variable), expected, "{environment}");
        }
    }

    #[test]
    fn blank_rows_are_cropped_only_at_top_and_bottom() {
        let drawn = image(&[&[0, 8], &[2, 0], &[0, 0], &[4, 4], &[8, 0]]);
        assert_eq!(crop(&drawn), Some(image(&[&[2, 0], &[0, 0], &[4, 4]])));
        assert_eq!(Pictures::Kitty.show(&image(&[&[7, 7]]), 80), "");
    }

    #[test]
    fn a_half_block_shows_two_squares_and_fits_the_width() {
        let flag = image(&[&[10, 10], &[9, 9], &[12, 0]]);
        assert_eq!(
            Pictures::Blocks { true_colour: false }.show(&flag, 80),
            "\x1b[38;5;196m\x1b[48;5;21m▀▀\x1b[0m\n\x1b[38;5;46m▀\x1b[38;5;16m▀\x1b[0m\n"
        );
        let shown = |image, columns| Pictures::Blocks { true_colour: true }.show(&image, columns);
        assert_eq!(shown(image(&[&[15, 0], &[0, 0]]), 1), "\x1b[38;2;180;180;180m▀\x1b[0m\n");
        for (columns, width) in [(0, 1), (40, 32), (80, 64), (128, 128), (500, 256)] {
            assert!(shown(noise(), columns).lines().all(|line| line.matches('▀').count() == width));
        }
    }

    #[test]
    fn kitty_and_iterm_are_sent_the_whole_png() {
        let png = BASE64_STANDARD.encode(enlarge(&noise(), SHARP_SCALE).to_png());
        assert!(Pictures::Iterm.show(&noise(), 40).ends_with(&format!("width=40:{png}\x07\n")));

        let codes = Pictures::Kitty.show(&noise(), 80);
        let (keys, data): (Vec<_>, Vec<_>) =
            codes.split("\x1b\\").filter_map(|code| code.split_once(';')).unzip();
        let [first, middle @ .., last] = &keys[..] else { panic!("only one chunk") };
        // Cells are twice as tall as wide.
        let rows = (32.0 * noise().height as f32 / noise().width as f32).round();
        assert_eq!(
            (*first, *last),
            (&*format!("\x1b_Ga=T,f=100,c=64,r={rows},q=2,m=1"), "\x1b_Gm=0")
        );
        assert!(middle.iter().all(|&keys| keys == "\x1b_Gm=1"));
        assert!(data.iter().all(|chunk| chunk.len() <= KITTY_CHUNK));
        assert_eq!(data.concat(), png);
    }

    #[test]
    fn imagemagick_reads_sixels_back_as_the_same_picture() {
        if !pawprint_corpus::has_tool("convert") {
            return;
        }
        let folder = tempfile::tempdir().unwrap();
        std::fs::write(folder.path().join("a.sixel"), Pictures::Sixel.show(&noise(), 80)).unwrap();
        let convert = |arguments: &[&str]| {
            Command::new("convert").args(arguments).current_dir(&folder).output().unwrap().stdout
        };
        // Version 6 turns any sixels black if asked for raw pixels in one step.
        convert(&["a.sixel", "a.png"]);
        let read = convert(&["a.png", "-depth", "8", "rgb:-"]);
        let sent: Vec<u8> = enlarge(&noise(), 2).pixels.into_iter().flat_map(rgb).collect();
        assert_eq!(read.len(), sent.len());
        // Sixel colours are percentages.
        assert!(read.iter().zip(sent).all(|(read, sent)| read.abs_diff(sent) <= 2));
    }
}
