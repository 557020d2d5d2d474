//! The beeper and the AY chip, synthesised after the frame from its [`Signals`].
//!
//! Each change of level becomes a band-limited step, and a high-pass filter removes DC.

mod ay;

use blip_buf::BlipBuf;

use crate::signals::Event;
use crate::{Machine, Signals};
use ay::Ay;

/// By bits 4 (EAR) and 3 (MIC) of the ULA port. With the AY at its loudest, the sum leaves a
/// quarter of the 16-bit range for the filter's overshoot.
const BEEPER_LEVELS: [i32; 4] = [0, 850, 8600, 9000];

const MIN_SAMPLE_RATE: u32 = 1_000;
/// `blip_buf` makes at most 4,000 samples a frame.
const MAX_SAMPLE_RATE: u32 = 192_000;
/// A frame's last instruction may end this many T-states into the next.
const MAX_OVERRUN: u32 = 100;

/// A synthesiser. It holds the phases of the AY's generators, which no program can observe.
pub struct Audio {
    sample_rate: u32,
    steps: BlipBuf,
    ay: Ay,
    samples: Vec<i16>,
}

impl Audio {
    /// A synthesiser for `sample_rate` Hz, brought into the range 1,000 to 192,000.
    pub fn new(sample_rate: u32) -> Audio {
        let sample_rate = sample_rate.clamp(MIN_SAMPLE_RATE, MAX_SAMPLE_RATE);
        // A frame is a little under 1/50 s.
        let capacity = sample_rate / 50 + 16;
        Audio {
            sample_rate,
            steps: BlipBuf::new(capacity),
            ay: Ay::default(),
            samples: vec![0; capacity as usize],
        }
    }

    /// Samples a second.
    pub fn sample_rate(&self) -> u32 {
        self.sample_rate
    }

    /// The mono sound of the frame that `machine` has just recorded in `signals`. Fractions of a
    /// sample carry over, so the count varies by one and never drifts.
    ///
    /// Only changes within the frame make a sound, so skipping frames or switching to another
    /// machine does not click.
    pub fn render(&mut self, machine: &Machine, signals: &Signals) -> &[i16] {
        let frame = machine.model().frame_t_states();
        self.steps.set_rates(machine.model().clock_hz().into(), self.sample_rate.into());

        let mut beeper = beeper_level(signals.start.ula_port);
        self.ay.adopt(&signals.start.ay_registers);
        for &(t, ref event) in &signals.events {
            match *event {
                Event::UlaPort(value) => {
                    let before = std::mem::replace(&mut beeper, beeper_level(value));
                    if beeper != before {
                        self.steps.add_delta(t.min(frame + MAX_OVERRUN), beeper - before);
                    }
                }
                Event::Ay { register, value } => {
                    self.ay.write(t.min(frame), register, value, &mut self.steps);
                }
                Event::Paging(_) => {}
            }
        }
        self.ay.end_frame(frame, &mut self.steps);
        self.steps.end_frame(frame);
        let count = self.steps.read_samples(&mut self.samples, false);
        &self.samples[..count]
    }
}

fn beeper_level(ula_port: u8) -> i32 {
    BEEPER_LEVELS[usize::from(ula_port >> 3 & 3)]
}
