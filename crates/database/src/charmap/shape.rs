//! Reads a glyph as a mark and a body, and measures the body against a font's own letters.

/// What sets a letter apart from the plain character that it is made from.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Mark {
    Acute,
    /// An accent that is clearly not the top of a stem, as `í` needs.
    LooseAcute,
    Diaeresis,
    Tilde,
    Cedilla,
    /// The dot of a sign that has been turned over.
    Dot,
}

/// The plain characters, each with a drawing to fall back on: the ROM's font is not in a database,
/// and an ornate font may have borrowed its accents from a plain one.
const BASES: [(u8, &[u8]); 16] = [
    (b'a', &[0x70, 0x08, 0x78, 0x88, 0x78]),
    (b'e', &[0x70, 0x88, 0xF8, 0x80, 0x70]),
    (b'i', &[0x60, 0x20, 0x20, 0x20, 0x70]),
    (b'o', &[0x70, 0x88, 0x88, 0x88, 0x70]),
    (b'u', &[0x88, 0x88, 0x88, 0x88, 0x70]),
    (b'n', &[0xF0, 0x88, 0x88, 0x88, 0x88]),
    (b'c', &[0x70, 0x80, 0x80, 0x80, 0x70]),
    (b'A', &[0x78, 0x84, 0xFC, 0x84, 0x84]),
    (b'E', &[0xFC, 0x80, 0xF8, 0x80, 0xFC]),
    (b'I', &[0xF8, 0x20, 0x20, 0x20, 0xF8]),
    (b'O', &[0x78, 0x84, 0x84, 0x84, 0x78]),
    (b'U', &[0x84, 0x84, 0x84, 0x84, 0x78]),
    (b'N', &[0xC4, 0xA4, 0x94, 0x8C, 0x84]),
    (b'C', &[0x78, 0x84, 0x80, 0x84, 0x78]),
    (b'?', &[0x20, 0x40, 0x80, 0x88, 0x70]),
    (b'!', &[0x80, 0x80, 0x80, 0x80, 0x80]),
];

/// Small letters come first, so that they win ties.
const LETTERS: [(char, u8, Mark); 18] = [
    ('á', b'a', Mark::Acute),
    ('é', b'e', Mark::Acute),
    ('í', b'i', Mark::LooseAcute),
    ('ó', b'o', Mark::Acute),
    ('ú', b'u', Mark::Acute),
    ('ü', b'u', Mark::Diaeresis),
    ('ñ', b'n', Mark::Tilde),
    ('ç', b'c', Mark::Cedilla),
    ('¿', b'?', Mark::Dot),
    ('¡', b'!', Mark::Dot),
    ('Á', b'A', Mark::Acute),
    ('É', b'E', Mark::Acute),
    ('Í', b'I', Mark::LooseAcute),
    ('Ó', b'O', Mark::Acute),
    ('Ú', b'U', Mark::Acute),
    ('Ü', b'U', Mark::Diaeresis),
    ('Ñ', b'N', Mark::Tilde),
    ('Ç', b'C', Mark::Cedilla),
];

const SHORTEST_BODY: usize = 4;
/// Added to the distance from a drawing that is not the font's own.
const FOREIGN: u32 = 4;
/// Added for each row that squashing a letter loses, unless it only repeats its neighbour.
const LOST_ROW: u32 = 3;

/// Rows of pixels pushed into the bottom left corner, so that position does not matter.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Body {
    pixels: u64,
    height: usize,
    ink: u32,
}

impl Body {
    fn new(rows: &[u8]) -> Body {
        let rows = trim(rows);
        let margin = columns(rows).leading_zeros() % 8;
        let pixels = rows.iter().fold(0, |all, &row| all << 8 | u64::from(row << margin));
        Body { pixels, height: rows.len(), ink: pixels.count_ones() }
    }

    fn row(self, from_bottom: usize) -> u8 {
        (self.pixels >> (8 * from_bottom)) as u8
    }

    fn without_row(self, from_bottom: usize) -> Body {
        let below = (1 << (8 * from_bottom)) - 1;
        let pixels = self.pixels & below | self.pixels >> 8 & !below;
        Body { pixels, height: self.height - 1, ink: pixels.count_ones() }
    }

    /// The share of both bodies' ink that does not coincide, in percent.
    fn distance(self, other: Body) -> u32 {
        let right = |pixels: u64| pixels >> 1 & 0x7F7F_7F7F_7F7F_7F7F;
        let (a, b) = (self.pixels, other.pixels);
        let shifted = (right(a) & b).count_ones().max((a & right(b)).count_ones());
        100 - 200 * shifted.max((a & b).count_ones()) / (self.ink + other.ink).max(1)
    }

    /// The distance once the taller body has lost the rows that it can best spare.
    fn squashed_distance(self, other: Body) -> u32 {
        let (tall, short) = if self.height < other.height { (other, self) } else { (self, other) };
        if tall.height == short.height {
            return tall.distance(short);
        }
        if tall.height > short.height + 3 {
            return 100;
        }
        let repeats = |row: usize| row > 0 && tall.row(row) == tall.row(row - 1);
        // To lose several rows, only repeated ones are tried while there are any.
        let only_repeats = tall.height > short.height + 1 && (1..tall.height).any(repeats);
        // Of a run of equal rows, it makes no difference which is lost.
        let ends_run = |&row: &usize| row + 1 == tall.height || !repeats(row + 1);
        let rows = (0..tall.height).filter(ends_run).filter(|&row| !only_repeats || repeats(row));
        let cost = |row: usize| if repeats(row) { 1 } else { LOST_ROW };
        if tall.height == short.height + 3 && !only_repeats {
            return 100;
        }
        rows.map(|row| cost(row) + tall.without_row(row).squashed_distance(short))
            .fold(100, u32::min)
    }
}

/// The plain characters that accented ones are compared with.
pub(super) struct Alphabet {
    /// Each drawing's character, and what its distances are raised by.
    drawings: Vec<(u8, Body, u32)>,
    /// The fonts' signs turned over, dot and all, since an ornate dot may touch its stem.
    turned: Vec<(char, Body)>,
}

impl Alphabet {
    /// The letters of the given fonts, and plain drawings both thin and bold.
    pub fn new<'a>(fonts: impl IntoIterator<Item = &'a [u8; 768]>) -> Alphabet {
        let (mut drawings, mut turned) = (Vec::new(), Vec::new());
        for font in fonts {
            for (base, _) in BASES {
                let mut rows = glyph(font, base);
                if !base.is_ascii_alphabetic() {
                    let upright = Body::new(&rows);
                    rows.reverse();
                    let body = Body::new(&rows.map(u8::reverse_bits));
                    if body != upright && body.height > SHORTEST_BODY {
                        turned.push((if base == b'?' { '¿' } else { '¡' }, body));
                    }
                    // Authors turn these signs right round, or only upside down.
                    drawings.push((base, Body::new(undotted(&rows.map(u8::reverse_bits))), 0));
                }
                let is_dotted = b"i?!".contains(&base);
                drawings.push((
                    base,
                    Body::new(if is_dotted { undotted(&rows) } else { &rows }),
                    0,
                ));
            }
        }
        drawings.retain(|(_, body, _)| body.height >= SHORTEST_BODY);
        for (base, rows) in BASES {
            let bold: [u8; 5] = std::array::from_fn(|row| rows[row] | rows[row] >> 1);
            drawings.extend([rows, &bold].map(|rows| (base, Body::new(rows), FOREIGN)));
        }
        drawings.dedup();
        Alphabet { drawings, turned }
    }

    /// The letters whose mark the glyph has, each with how far its body is from theirs: 0 is the
    /// same, and 100 has nothing in common. A letter may come more than once.
    pub fn readings(&self, glyph: &[u8; 8]) -> Vec<(char, u32)> {
        let rows = trim(glyph);
        let whole = Body::new(rows);
        let turned = self.turned.iter().filter(|sign| sign.1 == whole);
        let mut readings: Vec<(char, u32)> = turned.map(|sign| (sign.0, 0)).collect();
        for size in 1..=3.min(rows.len().saturating_sub(SHORTEST_BODY)) {
            let (mark, below) = rows.split_at(size);
            let (above, tail) = rows.split_at(rows.len() - size);
            let (below_body, above_body) = (Body::new(below), Body::new(above));
            for (letter, base, kind) in LETTERS {
                let (mark, rest, body) = match kind {
                    Mark::Cedilla => (tail, above, above_body),
                    _ => (mark, below, below_body),
                };
                if body.height >= SHORTEST_BODY && kind.fits(mark, rest) {
                    let drawings = self.drawings.iter().filter(|drawing| drawing.0 == base);
                    let distances =
                        drawings.map(|&(_, it, cost)| cost + it.squashed_distance(body));
                    readings.push((letter, distances.fold(100, u32::min)));
                }
            }
        }
        readings
    }
}

impl Mark {
    /// Whether `mark` could be this mark, given the `rest` of the glyph.
    fn fits(self, mark: &[u8], rest: &[u8]) -> bool {
        if mark.contains(&0) {
            return false;
        }
        let (top, bottom) = (mark[0], mark[mark.len() - 1]);
        let is_detached = rest[0] == 0;
        let is_one_stroke = mark.iter().all(|&row| strokes(row) == 1 && row.count_ones() <= 4);
        let is_slanted = top.trailing_zeros() < bottom.trailing_zeros();
        // The top of a round letter or of a stem lies wholly against the next row.
        let stands_out = is_detached || bottom != rest[0];
        match self {
            Mark::Acute => {
                let is_small = top.count_ones() <= 3 || is_detached;
                is_one_stroke && is_small && (is_slanted || mark.len() < 3 && stands_out)
            }
            Mark::LooseAcute => {
                let is_off_stem = bottom & rest[rest.len() / 2] == 0 && top.count_ones() <= 2;
                let leans = is_slanted && top.leading_zeros() > bottom.leading_zeros();
                is_one_stroke && (is_detached || leans || mark.len() == 1 && is_off_stem)
            }
            Mark::Diaeresis => top == bottom && strokes(top) == 2 && stands_out,
            Mark::Tilde => mark.len() < 3 && stands_out && (is_detached || width(mark) >= 3),
            Mark::Cedilla => mark.len() < 3 && is_one_stroke && top.count_ones() <= 2,
            Mark::Dot => is_detached && is_one_stroke && !is_slanted && width(mark) <= 3,
        }
    }
}

/// A character from 32 to 127.
pub(super) fn glyph(font: &[u8; 768], code: u8) -> [u8; 8] {
    font.as_chunks().0[usize::from(code - b' ')]
}

/// Whether a glyph is tall enough to be a letter with a mark.
pub(super) fn has_room_for_mark(glyph: &[u8; 8]) -> bool {
    trim(glyph).len() > SHORTEST_BODY + 1
}

pub(super) fn trim(rows: &[u8]) -> &[u8] {
    let end = rows.iter().rposition(|&row| row != 0).map_or(0, |last| last + 1);
    &rows[rows[..end].iter().take_while(|&&row| row == 0).count()..end]
}

/// What is below the dot. A dot that touches its stem is taken to fill the top two rows of seven.
fn undotted(rows: &[u8]) -> &[u8] {
    let rows = trim(rows);
    let gap = rows.iter().position(|&row| row == 0);
    &rows[gap.unwrap_or(rows.len().saturating_sub(5))..]
}

fn columns(rows: &[u8]) -> u8 {
    rows.iter().fold(0, |all, row| all | row)
}

pub(super) fn width(rows: &[u8]) -> u32 {
    let columns = columns(rows);
    8u32.saturating_sub(columns.leading_zeros() + columns.trailing_zeros())
}

pub(super) fn strokes(row: u8) -> u32 {
    (row & !(row >> 1)).count_ones()
}
