//! Sound files.

use std::io::Cursor;

/// A mono 16-bit .wav file of `samples`, played at `rate` a second.
///
/// # Panics
///
/// If `rate` is 0, or the samples pass the format's limit of 4 GiB.
pub fn wav(samples: &[i16], rate: u32) -> Vec<u8> {
    assert!(samples.len() < 0x7FFF_FF00, "a .wav file holds less than 4 GiB");
    let mut file = Cursor::new(Vec::with_capacity(44 + 2 * samples.len()));
    write_wav(&mut file, samples, rate).expect("writing to memory does not fail");
    file.into_inner()
}

fn write_wav(file: &mut Cursor<Vec<u8>>, samples: &[i16], rate: u32) -> hound::Result<()> {
    let spec = hound::WavSpec {
        channels: 1,
        sample_rate: rate,
        bits_per_sample: 16,
        sample_format: hound::SampleFormat::Int,
    };
    let mut writer = hound::WavWriter::new(file, spec)?;
    samples.iter().try_for_each(|&sample| writer.write_sample(sample))?;
    writer.finalize()
}
