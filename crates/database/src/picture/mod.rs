//! Pictures, which are stored as drawing commands.

mod command;

pub use command::{DrawAction, DrawCommand, Pen};
