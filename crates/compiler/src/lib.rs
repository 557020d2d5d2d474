//! PAW adventures from source text, in the language that `docs/source.md` describes.

mod build;
mod decompile;
mod extras;
mod source;

pub use build::{Borrowed, BuildError, BuildOptions, Built, build};
pub use decompile::write_source;
pub use extras::Extras;
pub use source::{
    CompileOptions, Diagnostic, Diagnostics, Program, Severity, compile, looks_like_source,
};
