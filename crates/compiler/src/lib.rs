//! PAW adventures from source text, in the language that `docs/source.md` describes.
//!
//! - [`compile`] turns source into a [`Program`]: a database, and the [`Extras`] that go on its
//!   tape. Mistakes come back together as [`Diagnostics`], each with its file, line and column.
//! - [`build()`] lays a database out in memory and makes a self-loading tape, around pawprint's own
//!   interpreter or one [`Borrowed`] from a game. [`Built`] also says how much room is left.
//! - [`write_source`] goes the other way: any database as source that compiles back to it.
//! - [`looks_like_source`] tells source from other files.
//!
//! Nothing here emulates or touches the disk: the caller gives the function that reads files.
//!
//! ```
//! use pawprint_compiler::{BuildOptions, CompileOptions, build, compile};
//!
//! let source = r#"
//!     #include <english>
//!     VOCABULARY { VERB: "RING"; }
//!     LOCATION porch { "A cold porch."; }
//!     RESPONSE { RING _: MESSAGE "Dong!" DONE; }
//! "#;
//! let program = compile("bell.paw".as_ref(), &|_| Ok(source.into()), &CompileOptions::default())?;
//! assert_eq!(program.database.locations.len(), 1);
//! let tap = build(&program.database, &program.extras, &BuildOptions::default())?.tape.to_tap();
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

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
