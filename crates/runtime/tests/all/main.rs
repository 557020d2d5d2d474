//! The runtime, proven against the interpreter that it stands in for.

mod pair;
mod real;
