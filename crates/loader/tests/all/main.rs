mod build;
mod real;
mod snapshots;
mod tapes;
