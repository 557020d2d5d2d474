//! End-to-end tests of the binary.

mod basic;
mod build;
mod debug;
mod demo;
mod examples;
mod explore;
mod fixtures;
mod games;
mod inspect;
mod letters;
mod lint_and_diff;
mod manuals;
mod map;
mod outputs;
mod record;
mod released;
mod run;
mod sandbox;
mod saves;
mod source_names;
mod terminal;
mod test_command;
mod text;
mod text_files;
mod usage;
mod window;
