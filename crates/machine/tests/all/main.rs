//! The machine, tested through its public interface.

mod audio;
mod program;
mod screen_text;
mod typing;
mod video;
