//! Tests of the public interface, one module a topic.

mod pictures_and_sound;
mod snapshots;
