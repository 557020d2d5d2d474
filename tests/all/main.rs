//! End-to-end tests of the binary.

mod games;
mod run;
mod sandbox;
mod saves;
mod window;
