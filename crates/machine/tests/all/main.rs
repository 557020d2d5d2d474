//! The machine, tested through its public interface.

mod audio;
mod memory;
mod plain;
mod probe;
mod program;
mod screen_text;
mod tape;
mod timing;
mod typing;
mod video;
