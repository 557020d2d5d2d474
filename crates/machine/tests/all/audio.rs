use pawprint_machine::{Audio, Machine, Signals};
use pawprint_media::Model::{Spectrum48, Spectrum128};

use crate::program::{STAY, out, running};

const RATE: u32 = 44_100;

fn listen(audio: &mut Audio, machine: &mut Machine, frames: usize) -> Vec<i16> {
    let (mut signals, mut samples) = (Signals::default(), Vec::new());
    for _ in 0..frames {
        machine.record_frame(&mut signals);
        samples.extend(audio.render(machine, &signals));
    }
    samples
}

fn sound_of(mut machine: Machine, frames: usize) -> Vec<i16> {
    listen(&mut Audio::new(RATE), &mut machine, frames)
}

fn set_ay(registers: &[(u8, u8)]) -> Vec<u8> {
    let set = |&(register, value)| [out(0xFFFD, register), out(0xBFFD, value)].concat();
    registers.iter().flat_map(set).collect()
}

fn ay_playing(registers: &[(u8, u8)]) -> Machine {
    running(Spectrum128, 0, &[set_ay(registers), STAY.into()].concat())
}

/// Flips `bits` of the ULA port every `32 + 13 * delay` T, plus contention.
fn beeping(bits: u8, delay: u8) -> Vec<u8> {
    // XOR bits; OUT (FE),A; LD B,delay; DJNZ $; JR back
    vec![0xEE, bits, 0xD3, 0xFE, 0x06, delay, 0x10, 0xFE, 0x18, 0xF6]
}

/// Rising zero crossings a second, once the DC filter has settled.
fn pitch(samples: &[i16]) -> f64 {
    let settled = &samples[4410..];
    let rises = settled.windows(2).filter(|pair| pair[0] < 0 && pair[1] >= 0).count();
    rises as f64 * f64::from(RATE) / settled.len() as f64
}

fn swing(samples: &[i16]) -> i32 {
    i32::from(*samples.iter().max().unwrap()) - i32::from(*samples.iter().min().unwrap())
}

#[test]
fn the_beeper_sounds_at_the_pitch_of_its_loop() {
    let samples = sound_of(running(Spectrum48, 0, &beeping(0x10, 200)), 100);
    let expected = 3_500_000.0 / (2.0 * (32.0 + 13.0 * 200.0));
    assert!((pitch(&samples) - expected).abs() < 2.0, "{} Hz", pitch(&samples));
}

#[test]
fn mic_is_much_quieter_than_ear_and_the_border_is_silent() {
    let loudness = |bits| swing(&sound_of(running(Spectrum48, 0, &beeping(bits, 200)), 10)[4410..]);
    let [border, mic, ear] = [0x07, 0x08, 0x10].map(loudness);
    assert!(border == 0 && mic > 0 && ear > 5 * mic, "{border}, {mic}, {ear}");
}

#[test]
fn each_ay_channel_sounds_at_the_clock_over_16_periods() {
    for (channel, period) in [(0, 252u16), (1, 1000), (2, 30)] {
        let [low, high] = period.to_le_bytes();
        let tone = [(2 * channel, low), (2 * channel + 1, high)];
        let registers = [tone, [(7, !(1 << channel)), (8 + channel, 15)]].concat();
        let heard = pitch(&sound_of(ay_playing(&registers), 100));
        let expected = 1_773_450.0 / 16.0 / f64::from(period);
        assert!((heard - expected).abs() < 1.0, "channel {channel}: {heard} Hz, not {expected}");
    }
}

#[test]
fn noise_changes_level_on_half_of_its_shifts() {
    let heard = pitch(&sound_of(ay_playing(&[(6, 31), (7, !8), (8, 15)]), 200));
    let expected = 1_773_450.0 / 16.0 / 31.0 / 4.0;
    assert!((heard / expected - 1.0).abs() < 0.1, "{heard} Hz, not {expected}");
}

#[test]
fn envelopes_have_their_documented_shapes() {
    #[rustfmt::skip]
    let shapes = [
        r"\__", r"\__", r"\__", r"\__", "/__", "/__", "/__", "/__",
        r"\\\", r"\__", r"\/\", r"\^^", "///", "/^^", r"/\/", "/__",
    ];
    for (shape, expected) in (0..).zip(shapes) {
        // An envelope period of 0x600 makes a ramp 9,778 samples long.
        let registers = [(0, 50), (7, !1), (12, 6), (13, shape), (8, 16)];
        let samples = sound_of(ay_playing(&registers), 34);
        let ramp = |ramp: &[i16]| match [1000, 8500].map(|at| swing(&ramp[at..at + 100]) > 2000) {
            [true, false] => '\\',
            [false, true] => '/',
            [true, true] => '^',
            [false, false] => '_',
        };
        assert_eq!(samples.chunks_exact(9778).map(ramp).collect::<String>(), expected, "{shape}");
    }
}

#[test]
fn a_steady_level_steps_and_then_decays_to_exact_silence() {
    let cases = [
        ("the speaker", running(Spectrum48, 0, &[out(0xFE, 0x18), STAY.into()].concat())),
        ("a volume register as a DAC", ay_playing(&[(7, 0xFF), (8, 15)])),
    ];
    for (why, machine) in cases {
        let samples = sound_of(machine, 25);
        assert!(swing(&samples[..100]) > 4000, "{why}");
        assert!(samples[10_000..].iter().all(|&sample| sample == 0), "{why}");
    }
}

#[test]
fn everything_at_full_volume_does_not_clip() {
    let levels = set_ay(&[(7, 0xFF), (8, 15), (9, 15), (10, 15)]);
    let samples = sound_of(running(Spectrum128, 0, &[levels, beeping(0x18, 255)].concat()), 50);
    assert!(swing(&samples) > 24_000);
    assert!(samples.iter().all(|sample| sample.unsigned_abs() < 30_000));
}

#[test]
fn switching_machines_does_not_click() {
    let mut charged = running(
        Spectrum128,
        0,
        &[set_ay(&[(7, 0xFF), (8, 15)]), out(0xFE, 0x18), STAY.into()].concat(),
    );
    charged.run_frame();
    let (mut audio, mut quiet) = (Audio::new(RATE), running(Spectrum48, 60_000, &STAY));
    for _ in 0..2 {
        assert_eq!(swing(&listen(&mut audio, &mut quiet, 2)), 0);
        assert_eq!(swing(&listen(&mut audio, &mut charged, 2)), 0);
    }
}

#[test]
fn the_sample_count_never_drifts() {
    for model in [Spectrum48, Spectrum128] {
        for rate in [0, 8_000, 44_100, 48_000, 192_000, u32::MAX] {
            let (mut audio, mut machine) = (Audio::new(rate), running(model, 0, &beeping(0x10, 1)));
            let count = listen(&mut audio, &mut machine, 200).len() as u64;
            let t_states = 200 * u64::from(model.frame_t_states());
            let expected = t_states * u64::from(audio.sample_rate()) / u64::from(model.clock_hz());
            assert_eq!(count, expected, "{model} at {rate} Hz");
        }
    }
}
