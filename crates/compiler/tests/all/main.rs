//! The compiler through its public interface.

mod build;
mod language;
mod round_trip;
mod source_errors;
mod source_input;
