//! Tests of the public interface.

mod mutation;
mod run;
