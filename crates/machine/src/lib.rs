//! A cycle-exact ZX Spectrum 48K and 128K.
//!
//! A [`Machine`] is a plain value with no frame buffer and no synthesiser: it is deterministic, `Send`
//! and cheap to clone. To see or hear a frame, have it logged in [`Signals`] and hand those to `Video`
//! and `Audio`; to watch a program, run with [`Breakpoints`]. None of that changes what the machine does.
//!
//! Emulated: paging with its lock and shadow screen, memory and I/O contention, the floating bus, the
//! keyboard matrix, a Kempston joystick, beeper, AY and tape. Not emulated: "snow", late ULA timings,
//! the +2A's and +3's own hardware, and other peripherals.
//!
//! ```
//! use pawprint_machine::Machine;
//! use pawprint_media::Model;
//!
//! let mut machine = Machine::new(Model::Spectrum48);
//! for _ in 0..100 {
//!     machine.run_frame();
//! }
//! assert_eq!(machine.ula_port() & 7, 7, "BASIC has started, with a white border");
//! ```

#![deny(unsafe_code)]

mod audio;
mod board;
mod breakpoints;
mod chassis;
mod contention;
mod cycles;
mod fused;
mod keyboard;
mod machine;
mod memory;
mod outlook;
mod paging;
mod ports;
mod roms;
mod run;
mod scratch;
mod screen_text;
mod signals;
mod snapshot;
mod tape;
mod timing;
mod typist;
mod video;
mod waiting;

pub use audio::Audio;
pub use breakpoints::Breakpoints;
pub use chassis::Chassis;
pub use keyboard::{Key, Keys};
pub use machine::Machine;
pub use pawprint_cpu::Cpu;
pub use roms::{RomError, Roms};
pub use run::Stop;
pub use screen_text::{screen_text, screen_text_with};
pub use signals::Signals;
pub use tape::{Deck, TapeActivity};
pub use typist::{Typist, UntypableChar};
pub use video::Video;
