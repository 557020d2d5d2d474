//! The compiler through its public interface.

mod build;
mod language;
mod source_errors;
mod source_input;
mod round_trip;
