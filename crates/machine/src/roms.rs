//! The ROM images: Sinclair's, which arrive with the build, or the user's own.

use std::sync::{Arc, LazyLock};

use pawprint_media::{BANK_SIZE, Model, ROM_FONT};

type Rom = [u8; BANK_SIZE];

/// The ROMs of both models. Clones share the images.
#[derive(Clone, PartialEq, Eq)]
pub struct Roms(Arc<Images>);

#[derive(Clone, PartialEq, Eq)]
struct Images {
    basic_48: Rom,
    editor_128: Rom,
    basic_128: Rom,
    has_sinclair_basic: bool,
}

/// A file that is not the size of a Spectrum's ROM.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "it has {size} bytes, but a ROM has 16384 (48 BASIC) or 32768 (the 128K's ROM 0, then its ROM 1)"
)]
pub struct RomError {
    size: usize,
}

impl Default for Roms {
    fn default() -> Self {
        static SINCLAIR: LazyLock<Roms> = LazyLock::new(|| {
            Roms(Arc::new(Images {
                basic_48: *include_bytes!(concat!(env!("OUT_DIR"), "/48.rom")),
                editor_128: *include_bytes!(concat!(env!("OUT_DIR"), "/128-0.rom")),
                basic_128: *include_bytes!(concat!(env!("OUT_DIR"), "/128-1.rom")),
                has_sinclair_basic: true,
            }))
        });
        SINCLAIR.clone()
    }
}

impl Roms {
    /// 16 KiB replace the BASIC ROM of both models; 32 KiB replace the pair of the 128K.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, RomError> {
        let mut roms = Self::default();
        let sinclair = Self::default();
        let images = Arc::make_mut(&mut roms.0);
        match bytes.as_chunks::<BANK_SIZE>() {
            (&[basic], []) => (images.basic_48, images.basic_128) = (basic, basic),
            (&[editor, basic], []) => (images.editor_128, images.basic_128) = (editor, basic),
            _ => return Err(RomError { size: bytes.len() }),
        }
        images.has_sinclair_basic =
            [images.basic_48, images.basic_128] == [sinclair.0.basic_48, sinclair.0.basic_128];
        Ok(roms)
    }

    /// The ROM that holds 48 BASIC and the font.
    pub fn basic(&self, model: Model) -> &[u8; BANK_SIZE] {
        match model {
            Model::Spectrum48 => &self.0.basic_48,
            Model::Spectrum128 => &self.0.basic_128,
        }
    }

    /// Characters 32 to 127, eight bytes each.
    pub fn font(&self, model: Model) -> &[u8; BANK_SIZE - ROM_FONT] {
        self.basic(model).last_chunk().expect("the font is a part of the ROM")
    }

    #[inline]
    pub(crate) fn has_sinclair_basic(&self) -> bool {
        self.0.has_sinclair_basic
    }

    pub(crate) fn editor(&self) -> &Rom {
        &self.0.editor_128
    }
}

impl std::fmt::Debug for Roms {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(if *self == Self::default() { "Roms(Sinclair)" } else { "Roms(custom)" })
    }
}
