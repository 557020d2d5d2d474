//! Tests of the public interface, one module a topic.

mod basic;
mod disks;
mod opening;
mod pictures_and_sound;
mod pzx;
mod snapshots;
mod tapes;
