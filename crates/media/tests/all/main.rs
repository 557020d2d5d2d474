//! Tests of the public interface, one module a topic.

mod basic;
mod opening;
mod pictures_and_sound;
mod snapshots;
mod tapes;
