//! Reads the screen as text, by matching each 8x8 cell against fonts.

use crate::Machine;

const COLUMNS: usize = 32;
const ROWS: usize = 24;
const ATTRIBUTES: usize = 6144;
const FONT_SIZE: usize = 768;
/// System variable: the address of the font in use, less 256.
const CHARS: u16 = 0x5C36;

/// By lit quarter: 1 top right, 2 top left, 4 bottom right, 8 bottom left.
const BLOCKS: [char; 16] =
    [' ', '▝', '▘', '▀', '▗', '▐', '▚', '▜', '▖', '▞', '▌', '▛', '▄', '▟', '▙', ' '];

/// The 24 lines on the screen, each ending in `\n` and with no trailing spaces.
///
/// Cells are matched, plain or inverse, against the font in use, `extra_fonts` (characters 32 to
/// 127) and the ROM's font. Block graphics become their Unicode forms. Pictures, solid cells and
/// text whose ink is its paper become spaces.
pub fn screen_text(machine: &Machine, extra_fonts: &[&[u8; FONT_SIZE]]) -> String {
    screen_text_with(machine, extra_fonts, &[])
}

/// As [`screen_text`], but a cell that shows one of `letters`, top row first, reads as its character.
pub fn screen_text_with(
    machine: &Machine,
    extra_fonts: &[&[u8; FONT_SIZE]],
    letters: &[([u8; 8], char)],
) -> String {
    let font_start = machine.peek_word(CHARS).wrapping_add(256);
    let in_use: [u8; FONT_SIZE] =
        std::array::from_fn(|i| machine.peek(font_start.wrapping_add(i as u16)));
    let mut fonts = vec![&in_use[..]];
    for &font in extra_fonts.iter().chain([&machine.roms().font(machine.model())]) {
        if !fonts.contains(&&font[..]) {
            fonts.push(font);
        }
    }
    let glyphs = sorted_glyphs(&fonts);

    let screen = machine.screen();
    let mut cells: Vec<Cell> =
        (0..ROWS * COLUMNS).map(|index| Cell::read(shape_at(screen, index), &glyphs)).collect();
    absorb_lines_into_pictures(&mut cells);

    let mut text = String::new();
    let letter_at = |index: usize| {
        let shape = either_way(shape_at(screen, index));
        let found = letters.iter().find(|(rows, _)| either_way(u64::from_be_bytes(*rows)) == shape);
        found.filter(|_| shape != 0).map(|&(_, letter)| letter)
    };
    for (line, row) in cells.chunks(COLUMNS).enumerate() {
        let readings: Vec<&[Glyph]> = (0..COLUMNS).map(|column| readings(row, column)).collect();
        text.extend(row.iter().enumerate().map(|(column, cell)| {
            letter_at(line * COLUMNS + column).unwrap_or_else(|| match *cell {
                Cell::Blank | Cell::Picture => ' ',
                Cell::Block(block) => block,
                Cell::Text(_) => to_unicode(choose_code(&readings, column)),
            })
        }));
        text.truncate(text.trim_end_matches(' ').len());
        text.push('\n');
    }
    text
}

/// One character of one font, plain or inverse.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Glyph {
    /// Top row in the top byte, inverted if need be to leave the last pixel clear, so that one
    /// search finds both plain and inverse text.
    shape: u64,
    font: usize,
    code: u8,
}

#[derive(Clone, Copy)]
enum Cell<'a> {
    Blank,
    Picture,
    Block(char),
    /// Every glyph of this shape, by font and then by code.
    Text(&'a [Glyph]),
}

impl<'a> Cell<'a> {
    fn read(shape: u64, glyphs: &'a [Glyph]) -> Cell<'a> {
        if either_way(shape) == 0 {
            return Cell::Blank;
        }
        if let Some(block) = block_graphic(shape) {
            return Cell::Block(block);
        }
        let shape = either_way(shape);
        let from_first = &glyphs[glyphs.partition_point(|glyph| glyph.shape < shape)..];
        match from_first.iter().take_while(|glyph| glyph.shape == shape).count() {
            0 => Cell::Picture,
            count => Cell::Text(&from_first[..count]),
        }
    }

    /// Whether drawing often makes this shape by chance: a block, or a line right across the cell.
    fn is_geometric(self) -> bool {
        match self {
            Cell::Block(_) => true,
            Cell::Text(glyphs) => {
                let rows = glyphs[0].shape.to_be_bytes();
                rows.iter().all(|&row| row == 0 || row == 0xFF) || rows == [rows[0]; 8]
            }
            Cell::Blank | Cell::Picture => false,
        }
    }
}

fn either_way(shape: u64) -> u64 {
    if shape & 1 == 0 { shape } else { !shape }
}

fn sorted_glyphs(fonts: &[&[u8]]) -> Vec<Glyph> {
    let mut glyphs = Vec::with_capacity(fonts.len() * FONT_SIZE / 8);
    for (font, bytes) in fonts.iter().enumerate() {
        for (&rows, code) in bytes.as_chunks().0.iter().zip(b' '..) {
            glyphs.push(Glyph { shape: either_way(u64::from_be_bytes(rows)), font, code });
        }
    }
    glyphs.sort_unstable();
    glyphs
}

/// The visible pixels of a cell, counted along the rows from the top left.
fn shape_at(screen: &[u8], index: usize) -> u64 {
    let attribute = screen[ATTRIBUTES + index];
    if attribute & 7 == attribute >> 3 & 7 {
        return 0;
    }
    let top = index / 256 * 2048 + index % 256;
    u64::from_be_bytes(std::array::from_fn(|line| screen[top + line * 256]))
}

fn block_graphic(shape: u64) -> Option<char> {
    const QUARTERS: [u64; 4] = [0x0F0F_0F0F << 32, 0xF0F0_F0F0 << 32, 0x0F0F_0F0F, 0xF0F0_F0F0];
    let mut lit = 0;
    for (bit, quarter) in QUARTERS.into_iter().enumerate() {
        if shape & quarter == quarter {
            lit |= 1 << bit;
        } else if shape & quarter != 0 {
            return None;
        }
    }
    Some(BLOCKS[lit])
}

/// A picture's straight edges look like `_` or blocks. Those that join a picture are part of it,
/// unless they stand beside text.
fn absorb_lines_into_pictures(cells: &mut [Cell]) {
    let beside = |index: usize| {
        let column = index % COLUMNS;
        [(column > 0).then(|| index - 1), (column < COLUMNS - 1).then_some(index + 1)]
    };
    let is_text = |cell: Cell| matches!(cell, Cell::Text(_)) && !cell.is_geometric();
    let mut pictures: Vec<usize> =
        (0..cells.len()).filter(|&index| matches!(cells[index], Cell::Picture)).collect();
    while let Some(index) = pictures.pop() {
        let above_and_below = [index.checked_sub(COLUMNS), Some(index + COLUMNS)];
        for next in beside(index).into_iter().chain(above_and_below).flatten() {
            if cells.get(next).is_some_and(|cell| cell.is_geometric())
                && !beside(next).into_iter().flatten().any(|side| is_text(cells[side]))
            {
                cells[next] = Cell::Picture;
                pictures.push(next);
            }
        }
    }
}

/// The cell's glyphs in the font that explains the longest stretch of the row around it.
fn readings<'a>(row: &[Cell<'a>], column: usize) -> &'a [Glyph] {
    let Cell::Text(glyphs) = row[column] else { return &[] };
    if glyphs.iter().all(|glyph| glyph.code == glyphs[0].code) {
        return &glyphs[..1];
    }
    let stretch = |font: usize| {
        let explains = |cell: &Cell| match cell {
            Cell::Text(glyphs) => Some(glyphs.iter().any(|glyph| glyph.font == font)),
            _ => None,
        };
        let left = row[..column].iter().rev().filter_map(explains).take_while(|&yes| yes);
        let right = row[column..].iter().filter_map(explains).take_while(|&yes| yes);
        left.count() + right.count()
    };
    let by_font = glyphs.chunk_by(|a, b| a.font == b.font);
    by_font.min_by_key(|glyphs| std::cmp::Reverse(stretch(glyphs[0].font))).unwrap_or(glyphs)
}

/// Picks among codes that one font draws alike (l, I and 1; O and 0; both cases of a letter) by the
/// rest of the word.
fn choose_code(row: &[&[Glyph]], column: usize) -> u8 {
    let glyphs = row[column];
    if let [only] = glyphs {
        return only.code;
    }
    type Class = fn(&u8) -> bool;
    let (digit, capital, small): (Class, Class, Class) =
        (u8::is_ascii_digit, u8::is_ascii_uppercase, u8::is_ascii_lowercase);
    let find = |glyphs: &[Glyph], class: Class| glyphs.iter().map(|glyph| glyph.code).find(class);
    let can_be = |code: u8| glyphs.iter().any(|glyph| glyph.code == code);

    let in_word = |glyphs: &&&[Glyph]| find(glyphs, u8::is_ascii_alphanumeric).is_some();
    let before = row[..column].iter().rev().take_while(in_word).count();
    let after = row[column + 1..].iter().take_while(in_word).count();
    let word = &row[column - before..=column + after];
    let surely = |glyphs: &[Glyph], class: Class| glyphs.iter().all(|glyph| class(&glyph.code));

    let is_pronoun = word.len() == 1 && can_be(b'I');
    let is_number = !is_pronoun && word.iter().all(|glyphs| find(glyphs, digit).is_some());
    // "It" and "In", but "look" and "llave".
    let starts_with_i = before == 0
        && can_be(b'I')
        && can_be(b'l')
        && word.get(1).is_some_and(|next| !next.iter().any(|g| b"aeiouyl".contains(&g.code)));
    let order = if is_number {
        [digit, capital, small]
    } else if !starts_with_i && word.iter().any(|glyphs| surely(glyphs, small)) {
        [small, capital, digit]
    } else {
        [capital, small, digit]
    };
    order.into_iter().find_map(|class| find(glyphs, class)).unwrap_or(glyphs[0].code)
}

fn to_unicode(code: u8) -> char {
    match code {
        0x5E => '↑',
        0x60 => '£',
        0x7F => '©',
        _ => code.into(),
    }
}
