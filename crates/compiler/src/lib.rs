//! PAW adventures from source text, in the language that `docs/source.md` describes.

mod extras;

pub use extras::Extras;
