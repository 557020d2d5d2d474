mod build;
mod pictures;
mod real;
mod snapshots;
mod tapes;
