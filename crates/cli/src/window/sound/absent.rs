//! A Linux build without the `sound` feature, in which there can be no speaker.

use anyhow::{Result, bail};

pub(crate) enum Speaker {}

impl Speaker {
    pub fn open() -> Result<Self> {
        bail!("this build has no sound (install libasound2-dev and build with `--features sound`)")
    }

    pub fn sample_rate(&self) -> u32 {
        match *self {}
    }

    pub fn play(&self, _: &[i16]) {
        match *self {}
    }
}
