use pawprint_machine::{Machine, screen_text};
use pawprint_media::Model::Spectrum48;

type Font = [u8; 768];

const PICTURE: [u8; 8] = [1, 2, 4, 8, 16, 32, 64, 129];

fn blank() -> Machine {
    let mut machine = Machine::new(Spectrum48);
    machine.banks_mut()[5][6144..6912].fill(0x38);
    machine.poke_word(0x5C36, 0x3C00);
    machine
}

fn rom_font() -> Font {
    *blank().roms().font(Spectrum48)
}

fn bold_font() -> Font {
    rom_font().map(|row| row | row >> 1)
}

fn glyph(font: &Font, code: u8) -> [u8; 8] {
    font.as_chunks().0[usize::from(code - 32)]
}

/// `font`, with the first code of each pair drawn like the second.
fn with_twins(mut font: Font, twins: impl IntoIterator<Item = (u8, u8)>) -> Font {
    for (code, like) in twins {
        font.as_chunks_mut().0[usize::from(code - 32)] = glyph(&font, like);
    }
    font
}

fn draw(machine: &mut Machine, row: usize, cells: impl IntoIterator<Item = [u8; 8]>) {
    for (column, cell) in cells.into_iter().enumerate() {
        for (line, bits) in cell.into_iter().enumerate() {
            machine.banks_mut()[5][row / 8 * 2048 + line * 256 + row % 8 * 32 + column] = bits;
        }
    }
}

fn print(machine: &mut Machine, row: usize, font: &Font, text: &str) {
    draw(machine, row, text.bytes().map(|code| glyph(font, code)));
}

fn lines(machine: &Machine, fonts: &[&Font]) -> Vec<String> {
    screen_text(machine, fonts).lines().map(str::to_owned).collect()
}

#[test]
fn rom_font_font_in_use_and_extra_fonts_are_read_plain_or_inverse() {
    let (in_use, extra) = (bold_font(), rom_font().map(|row| row << 1));
    let mut machine = blank();
    (0x9000..).zip(in_use).for_each(|(addr, byte)| machine.poke(addr, byte));
    machine.poke_word(0x5C36, 0x8F00);
    print(&mut machine, 0, &rom_font(), " `5 ^ \x7F  ");
    print(&mut machine, 9, &in_use, "In use");
    print(&mut machine, 10, &in_use.map(|row| !row), "Inverse  ");
    print(&mut machine, 23, &extra, "Extra");
    let mut expected = [""; 24];
    (expected[0], expected[9], expected[10]) = (" £5 ↑ ©", "In use", "Inverse");
    assert_eq!(lines(&machine, &[]), expected);
    expected[23] = "Extra";
    assert_eq!(lines(&machine, &[&extra]), expected);
}

#[test]
fn codes_that_share_a_shape_are_told_apart_by_their_word() {
    let alike = with_twins(bold_font(), [(b'I', b'l'), (b'1', b'l'), (b'0', b'O')]);
    let capitals = with_twins(bold_font(), (b'a'..=b'z').zip(b'A'..));
    let cases = [
        (&alike, "I look. It is all OIL", "I look. It is all OIL"),
        (&alike, "Only 10 of 2100, or 0", "Only 10 of 2100, or 0"),
        (&capitals, "Go north", "GO NORTH"),
    ];
    for (font, printed, expected) in cases {
        let mut machine = blank();
        print(&mut machine, 0, font, printed);
        assert_eq!(lines(&machine, &[font])[0], expected);
    }
}

#[test]
fn a_shape_in_two_fonts_is_read_in_the_font_of_its_neighbours() {
    let mut symbols = [0; 768];
    symbols[8..16].copy_from_slice(&glyph(&bold_font(), b'e'));
    let mut machine = blank();
    print(&mut machine, 0, &bold_font(), "the end");
    assert_eq!(lines(&machine, &[&symbols, &bold_font()])[0], "the end");
}

#[test]
fn pictures_and_hidden_text_are_spaces_but_block_graphics_are_not() {
    let [a, line] = [b'a', b'_'].map(|code| glyph(&rom_font(), code));
    let corner = [0xF0, 0xF0, 0xF0, 0xF0, 0, 0, 0, 0];
    let mut machine = blank();
    draw(&mut machine, 0, [PICTURE, line, line, corner, [0xFF; 8], a]);
    draw(&mut machine, 2, [corner, corner.map(|row| !row), [0x0F; 8], line]);
    draw(&mut machine, 4, [a, line, PICTURE]);
    draw(&mut machine, 6, [a, a]);
    machine.poke(0x5800 + 6 * 32, 0x3F);
    assert_eq!(lines(&machine, &[])[..7], ["     a", "", "▘▟▐_", "", "a_", "", " a"]);
}
