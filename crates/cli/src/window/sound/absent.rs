//! A Linux build without the `sound` feature, whose speaker is silent.

pub(crate) struct Speaker;

impl Speaker {
    pub fn open() -> Self {
        crate::note(
            "this build has no sound (install libasound2-dev and build with `--features sound`); \
             playing silently",
        );
        Self
    }

    pub fn poll(&mut self) -> Option<u32> {
        None
    }

    pub fn play(&self, _: &[i16]) {}
}
