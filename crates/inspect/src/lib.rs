//! Reports on a PAW adventure. Nothing here emulates or touches the disk.
//!
//! Every report takes a [`Subject`]: a decoded game with the means to read its letters.
//! [`Xref`] says where each flag, object, location, message, word and process is used.

mod explain;
mod subject;
mod xref;

pub use subject::Subject;
pub use xref::{Item, Place, Site, Use, Xref};
