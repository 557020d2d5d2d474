//! Sound output: always built on macOS and Windows, and on Linux with the `sound` feature.

#[cfg_attr(all(target_os = "linux", not(feature = "sound")), path = "absent.rs")]
mod device;
#[cfg(any(test, feature = "sound", not(target_os = "linux")))]
mod queue;

pub(super) use device::Speaker;
