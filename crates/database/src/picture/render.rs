//! Carries out a drawstring's commands.

use super::canvas::{COLUMNS, Canvas, Colours, Field, HEIGHT, ROWS};
use super::{Budget, DrawAction, DrawCommand, Drawing, Pen, PictureProblem, fill};
use crate::Database;

const MAX_GOSUB_DEPTH: u8 = 10;
const LAST_FONT: u8 = 5;
/// What any command costs of the budget, besides its pixels.
const COMMAND_COST: usize = 16;

/// Draws a location's picture as the interpreter does on entering it: on a screen cleared to the
/// picture's own colours, starting in the game's default character set. A subroutine is drawn
/// the same way, with the pen at the bottom left, so [`PictureProblem::OffScreen`] is no fault in
/// one. `rom_font` is character set 0.
pub fn draw_picture(database: &Database, location: u8, rom_font: &[u8; 768]) -> Drawing {
    let colour = database.locations.get(usize::from(location)).map_or(7, |it| it.picture.colour);
    let mut renderer = Renderer {
        database,
        rom_font,
        font: rom_font,
        canvas: Canvas::new(colour),
        position: (0, 0),
        budget: Budget::default(),
    };
    renderer.select_font(database.defaults.charset);
    let problem = renderer.draw(location, 0, 0).err();
    Drawing { screen: renderer.canvas.screen, problem }
}

struct Renderer<'a> {
    database: &'a Database,
    rom_font: &'a [u8; 768],
    font: &'a [u8; 768],
    canvas: Canvas,
    /// The pen. A long move can leave it above the screen.
    position: (u8, u8),
    budget: Budget,
}

impl Renderer<'_> {
    fn draw(&mut self, location: u8, scale: u8, depth: u8) -> Result<(), PictureProblem> {
        let found = self.database.locations.get(usize::from(location));
        let picture = &found.ok_or(PictureProblem::NoSuchLocation { location })?.picture;
        for command in picture.commands.iter().take_while(|command| !command.is_end()) {
            self.budget.spend(COMMAND_COST)?;
            self.perform(command, scale, depth)?;
        }
        if picture.damaged { Err(PictureProblem::Damaged { location }) } else { Ok(()) }
    }

    fn perform(
        &mut self,
        command: &DrawCommand,
        scale: u8,
        depth: u8,
    ) -> Result<(), PictureProblem> {
        // Division rounds towards zero, so a shape shrinks alike in all directions.
        let eighths = if scale == 0 { 8 } else { i16::from(scale & 7) };
        let scaled = |dx: i16, dy: i16| (dx % 256 * eighths / 8, dy % 256 * eighths / 8);
        let pen_at = self.position;
        let beside_pen = |dx, dy| wrapped(pen_at, scaled(dx, dy), command.points_down());
        match command.action {
            DrawAction::Plot { x, y, pen } => self.plot(x, y, pen),
            DrawAction::Line { dx, dy, pen: Pen { over: true, inverse: true } } => {
                self.position = beside_pen(dx, dy);
                Ok(())
            }
            DrawAction::Line { dx, dy, pen } => self.line(scaled(dx, dy), pen),
            DrawAction::Block { height, width, column, row } => {
                let count = usize::from(width) + 1;
                for row in usize::from(row)..=usize::from(row) + usize::from(height) {
                    let first = row * usize::from(COLUMNS) + usize::from(column);
                    self.canvas.colour_cells(first, count);
                }
                self.budget.spend(count * (usize::from(height) + 1))
            }
            DrawAction::Fill { dx, dy } => self.fill(beside_pen(dx, dy), [0xFF; 8]),
            DrawAction::Shade { dx, dy, pattern, inverse } => {
                let [a, b] = [pattern & 15, pattern >> 4].map(|n| self.database.shades[n as usize]);
                let flip = if inverse { 0xFF } else { 0 };
                self.fill(
                    beside_pen(dx, dy),
                    std::array::from_fn(|line| (a[line] | b[line]) ^ flip),
                )
            }
            DrawAction::Gosub { .. } if depth == MAX_GOSUB_DEPTH => Err(PictureProblem::TooDeep),
            DrawAction::Gosub { location, scale } => self.draw(location, scale, depth + 1),
            DrawAction::Text { character, font, column, row, pen } => {
                if column >= COLUMNS || row >= ROWS {
                    return Err(PictureProblem::OffScreen);
                }
                self.select_font(font);
                let glyph = self.glyph(character).filter(|_| font <= LAST_FONT);
                let glyph = glyph.ok_or(PictureProblem::NotACharacter { character, font })?;
                self.canvas.print(glyph, column, row, pen);
                Ok(())
            }
            DrawAction::Paper(value) => set(&mut self.canvas.colours, Field::Paper, value),
            DrawAction::Bright(value) => set(&mut self.canvas.colours, Field::Bright, value),
            DrawAction::Ink(value) => set(&mut self.canvas.colours, Field::Ink, value),
            DrawAction::Flash(value) => set(&mut self.canvas.colours, Field::Flash, value),
            DrawAction::End => Ok(()),
        }
    }

    fn plot(&mut self, x: u8, y: u8, pen: Pen) -> Result<(), PictureProblem> {
        self.position = on_screen((x, y))?;
        self.canvas.plot(x, y, pen);
        Ok(())
    }

    /// The pixels of BASIC's DRAW, which leaves out the one that it starts from.
    fn line(&mut self, (dx, dy): (i16, i16), pen: Pen) -> Result<(), PictureProblem> {
        let (long, short) = (dx.abs().max(dy.abs()), dx.abs().min(dy.abs()));
        let diagonal = (dx.signum() as i8, dy.signum() as i8);
        let straight = if dx.abs() == long { (diagonal.0, 0) } else { (0, diagonal.1) };
        let mut drift = long / 2;
        for _ in 0..long {
            drift += short;
            let step = if drift < long { straight } else { diagonal };
            drift %= long;
            let x = self.position.0.checked_add_signed(step.0).ok_or(PictureProblem::OffScreen)?;
            self.plot(x, self.position.1.wrapping_add_signed(step.1), pen)?;
        }
        self.budget.spend(long as usize * 4)
    }

    fn fill(&mut self, start: (u8, u8), pattern: [u8; 8]) -> Result<(), PictureProblem> {
        fill::fill(&mut self.canvas, on_screen(start)?, &pattern, &mut self.budget)
    }

    /// A set that the game lacks leaves the choice as it was.
    fn select_font(&mut self, font: u8) {
        self.font = match usize::from(font).checked_sub(1) {
            None => self.rom_font,
            Some(index) => self.database.fonts.get(index).unwrap_or(self.font),
        };
    }

    fn glyph(&self, character: u8) -> Option<[u8; 8]> {
        let code = usize::from(character);
        match character {
            32..=127 => Some(self.font.as_chunks().0[code - 32]),
            128..=143 => Some(std::array::from_fn(|line| {
                let quarters = if line < 4 { code } else { code >> 2 };
                [0x00, 0x0F, 0xF0, 0xFF][quarters & 3]
            })),
            144.. => self.database.udgs.get(code - 144).copied(),
            _ => None,
        }
    }
}

/// Wraps round the edge that the offset points to, but only once, though an offset can be longer
/// than the screen's height.
fn wrapped((x, y): (u8, u8), (dx, dy): (i16, i16), down: bool) -> (u8, u8) {
    let height = i16::from(HEIGHT);
    let y = match i16::from(y) + dy {
        y if y < 0 => y + height,
        y if y >= height && !down => y - height,
        y => y,
    };
    ((i16::from(x) + dx) as u8, y as u8)
}

fn on_screen((x, y): (u8, u8)) -> Result<(u8, u8), PictureProblem> {
    if y < HEIGHT { Ok((x, y)) } else { Err(PictureProblem::OffScreen) }
}

fn set(colours: &mut Colours, field: Field, value: u8) -> Result<(), PictureProblem> {
    colours.set(field, value).ok_or(PictureProblem::InvalidColour { value })
}
