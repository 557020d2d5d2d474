//! The compiler through its public interface.

mod language;
mod source_errors;
mod source_input;
