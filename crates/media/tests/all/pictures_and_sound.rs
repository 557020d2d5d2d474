use std::io::Cursor;

use pawprint_media::{Image, SCREEN_SIZE, wav};

#[test]
fn a_screen_is_drawn_in_the_order_that_the_ula_reads_it() {
    let cases = [
        ("the top bit is leftmost", 0x0000, 0x80, (0, 0)),
        ("the next byte is to the right", 0x0001, 0x01, (15, 0)),
        ("256 bytes on is one line down", 0x0100, 0x80, (0, 1)),
        ("32 bytes on is one cell down", 0x0020, 0x80, (0, 8)),
        ("2048 bytes on is one third down", 0x0800, 0x80, (0, 64)),
        ("the last pixel", 0x17FF, 0x01, (255, 191)),
    ];
    for (why, offset, bits, (x, y)) in cases {
        let mut screen = [0; SCREEN_SIZE];
        screen[offset] = bits;
        // Flashing, bright, blue paper, red ink.
        screen[6144 + y / 8 * 32 + x / 8] = 0b1100_1010;
        let image = Image::from_screen(&screen);
        assert_eq!(image.pixels[y * 256 + x], 10, "{why}");
        assert_eq!(image.pixels.iter().filter(|&&colour| colour == 9).count(), 63, "{why}");
    }
}

#[test]
fn a_png_of_odd_width_decodes_to_the_palettes_colours() {
    let file = Image { width: 3, height: 2, pixels: vec![1, 2, 4, 15, 8, 14] }.to_png();
    let mut decoder = png::Decoder::new(Cursor::new(file));
    decoder.set_transformations(png::Transformations::EXPAND);
    let mut rgb = [0; 18];
    let frame = decoder.read_info().unwrap().next_frame(&mut rgb).unwrap();
    assert_eq!((frame.width, frame.height), (3, 2));
    assert_eq!(rgb, [0, 0, 215, 215, 0, 0, 0, 215, 0, 255, 255, 255, 0, 0, 0, 255, 255, 0]);
}

#[test]
fn a_wav_is_mono_16_bit_pcm() {
    let file = wav(&[1, -2], 44_100);
    assert_eq!(&file[..16], b"RIFF\x28\0\0\0WAVEfmt ");
    assert_eq!(file[20..28], [1, 0, 1, 0, 0x44, 0xAC, 0, 0]);
    assert_eq!(&file[34..], b"\x10\0data\x04\0\0\0\x01\0\xFE\xFF");
}
