//! Pictures in the Spectrum's sixteen colours.

/// Bytes in a screen: the bitmap, then the attributes. A .scr file is exactly this.
pub const SCREEN_SIZE: usize = 6912;

const ATTRIBUTES: usize = 6144;

/// The colours as `0x00RRGGBB`. An index is blue in bit 0, red in 1, green in 2 and bright in 3.
pub const PALETTE: [u32; 16] = [
    0x000000, 0x0000D7, 0xD70000, 0xD700D7, 0x00D700, 0x00D7D7, 0xD7D700, 0xD7D7D7, //
    0x000000, 0x0000FF, 0xFF0000, 0xFF00FF, 0x00FF00, 0x00FFFF, 0xFFFF00, 0xFFFFFF,
];

/// A picture of any size.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Image {
    pub width: usize,
    pub height: usize,
    /// Indexes into [`PALETTE`], row by row from the top.
    pub pixels: Vec<u8>,
}

impl Image {
    /// The 256x192 picture of a screen, without a border and with FLASH in its first phase.
    pub fn from_screen(screen: &[u8; SCREEN_SIZE]) -> Self {
        let (width, height) = (256, 192);
        let mut pixels = Vec::with_capacity(width * height);
        for y in 0..height {
            let bitmap = &screen[(y & 0xC0) << 5 | (y & 0x07) << 8 | (y & 0x38) << 2..][..32];
            let attributes = &screen[ATTRIBUTES + y / 8 * 32..][..32];
            for (&bits, &attribute) in bitmap.iter().zip(attributes) {
                let paper = attribute >> 3 & 0x0F;
                let ink = attribute & 7 | paper & 8;
                let colour = |bit: u8| if bits & bit != 0 { ink } else { paper };
                pixels.extend_from_slice(&[128, 64, 32, 16, 8, 4, 2, 1].map(colour));
            }
        }
        Self { width, height, pixels }
    }

    /// An indexed PNG file.
    ///
    /// # Panics
    ///
    /// If the picture is empty, or `pixels` does not hold `width * height` values.
    pub fn to_png(&self) -> Vec<u8> {
        assert_eq!(self.pixels.len(), self.width * self.height, "pixels must fill the picture");
        let mut file = Vec::new();
        self.write_png(&mut file).expect("a picture with pixels can be encoded in memory");
        file
    }

    fn write_png(&self, file: &mut Vec<u8>) -> Result<(), png::EncodingError> {
        let mut encoder = png::Encoder::new(file, self.width as u32, self.height as u32);
        encoder.set_color(png::ColorType::Indexed);
        encoder.set_depth(png::BitDepth::Four);
        encoder.set_filter(png::Filter::NoFilter);
        let colours = PALETTE.iter().flat_map(|rgb| rgb.to_be_bytes().into_iter().skip(1));
        encoder.set_palette(colours.collect::<Vec<u8>>());
        let mut writer = encoder.write_header()?;
        let pairs = self.pixels.chunks(self.width).flat_map(|row| row.chunks(2));
        let packed = pairs.map(|pair| pair[0] << 4 | pair.get(1).map_or(0, |right| right & 0x0F));
        writer.write_image_data(&packed.collect::<Vec<u8>>())?;
        writer.finish()
    }
}
