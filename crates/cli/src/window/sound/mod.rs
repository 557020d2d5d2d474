//! Sound output: always built on macOS and Windows, and on Linux with the `sound` feature.

mod device;
mod link;
mod queue;
mod speaker;

pub(super) use speaker::Speaker;
