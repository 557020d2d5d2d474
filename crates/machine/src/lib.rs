//! A cycle-exact ZX Spectrum 48K and 128K.

mod keyboard;

pub use keyboard::{Key, Keys};
