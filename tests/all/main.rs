//! End-to-end tests of the binary.

mod build;
mod debug;
mod demo;
mod explore;
mod games;
mod inspect;
mod letters;
mod lint_and_diff;
mod map;
mod record;
mod run;
mod sandbox;
mod saves;
mod source_names;
mod terminal;
mod test_command;
mod text;
mod usage;
mod window;
