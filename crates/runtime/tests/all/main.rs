//! The runtime, proven against the interpreter that it stands in for.

#[path = "../../assembler/mod.rs"]
mod assembler;
mod assembling;
mod corners;
mod externs;
mod generated;
mod generator;
mod pair;
mod pictures;
mod real;
mod rig;
mod tape;
mod wrapping;
