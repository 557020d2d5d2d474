//! The AY-3-8912's generators. Time jumps from one audible change to the next, so silence is free.

use blip_buf::BlipBuf;

/// The generators step once in 8 cycles of a clock that is half the CPU's.
const TICK_T_STATES: u32 = 16;

const NOISE_PERIOD: usize = 6;
const MIXER: usize = 7;
const VOLUME: usize = 8;
const ENVELOPE_PERIOD: usize = 11;
const ENVELOPE_SHAPE: usize = 13;

const USES_ENVELOPE: u8 = 0x10;

// The bits of the envelope shape.
const HOLD: u8 = 1;
const ALTERNATE: u8 = 2;
const ATTACK: u8 = 4;
const CONTINUE: u8 = 8;

/// One channel's output at each volume: published measurements, scaled to 5,000.
const LEVELS: [i32; 16] =
    [0, 69, 103, 146, 212, 309, 424, 685, 846, 1324, 1764, 2250, 2852, 3437, 4241, 5000];

/// Counts ticks up to a period that can change at any time.
#[derive(Clone, Copy, Default)]
struct Divider(u32);

impl Divider {
    fn ticks_left(self, period: u32) -> u32 {
        period.saturating_sub(self.0).max(1)
    }

    /// Returns how many periods ended.
    fn advance(&mut self, ticks: u32, period: u32) -> u32 {
        let Some(beyond) = ticks.checked_sub(self.ticks_left(period)) else {
            self.0 += ticks;
            return 0;
        };
        self.0 = beyond % period;
        1 + beyond / period
    }
}

pub(super) struct Ay {
    registers: [u8; 16],
    tones: [Divider; 3],
    /// A bit for each channel whose square wave is high.
    tones_high: u8,
    noise: Divider,
    noise_bits: u32,
    envelope: Divider,
    /// Steps since the envelope began; a ramp has 16.
    envelope_step: u32,
    /// T-state of the next tick.
    next_tick: u32,
    level: i32,
}

impl Default for Ay {
    fn default() -> Ay {
        Ay {
            registers: [0; 16],
            tones: [Divider(0); 3],
            tones_high: 0,
            noise: Divider(0),
            noise_bits: 1,
            envelope: Divider(0),
            envelope_step: 0,
            next_tick: 0,
            level: 0,
        }
    }
}

impl Ay {
    /// Takes over a machine's registers without a step in the output.
    pub fn adopt(&mut self, registers: &[u8; 16]) {
        if (registers[ENVELOPE_SHAPE] ^ self.registers[ENVELOPE_SHAPE]) & 15 != 0 {
            self.restart_envelope();
        }
        self.registers = *registers;
        self.level = self.mix();
    }

    pub fn write(&mut self, t: u32, register: u8, value: u8, steps: &mut BlipBuf) {
        self.run_until(t, steps);
        let register = usize::from(register & 15);
        self.registers[register] = value;
        if register == ENVELOPE_SHAPE {
            self.restart_envelope();
        }
        self.output(t, steps);
    }

    pub fn end_frame(&mut self, frame: u32, steps: &mut BlipBuf) {
        self.run_until(frame, steps);
        self.next_tick -= frame;
    }

    fn run_until(&mut self, t: u32, steps: &mut BlipBuf) {
        let tone_periods = [0, 2, 4].map(|register| (self.word(register) & 0xFFF).max(1));
        let noise_period = 2 * u32::from(self.registers[NOISE_PERIOD] & 31).max(1);
        let envelope_period = 2 * self.word(ENVELOPE_PERIOD).max(1);

        while self.next_tick < t {
            let mut ticks = (t - self.next_tick).div_ceil(TICK_T_STATES);
            let mut noise_is_heard = false;
            for (channel, period) in tone_periods.into_iter().enumerate() {
                if self.registers[VOLUME + channel] & USES_ENVELOPE != 0 && !self.envelope_holds() {
                    ticks = ticks.min(self.envelope.ticks_left(envelope_period));
                }
                if self.volume(channel) != 0 {
                    let switched_off = self.registers[MIXER] >> channel;
                    if switched_off & 1 == 0 {
                        ticks = ticks.min(self.tones[channel].ticks_left(period));
                    }
                    noise_is_heard |= switched_off & 8 == 0;
                }
            }

            // Unheard noise stands still: where its sequence resumes makes no audible difference.
            if noise_is_heard {
                ticks = ticks.min(self.noise.ticks_left(noise_period));
                if self.noise.advance(ticks, noise_period) != 0 {
                    let feedback = (self.noise_bits ^ self.noise_bits >> 3) & 1;
                    self.noise_bits = self.noise_bits >> 1 | feedback << 16;
                }
            }
            for (channel, period) in tone_periods.into_iter().enumerate() {
                let flips = self.tones[channel].advance(ticks, period);
                self.tones_high ^= (flips as u8 & 1) << channel;
            }
            self.envelope_step += self.envelope.advance(ticks, envelope_period);
            self.envelope_step = if self.envelope_holds() { 16 } else { self.envelope_step % 32 };

            self.next_tick += ticks * TICK_T_STATES;
            self.output(self.next_tick - TICK_T_STATES, steps);
        }
    }

    fn output(&mut self, t: u32, steps: &mut BlipBuf) {
        let level = self.mix();
        if level != self.level {
            steps.add_delta(t, level - self.level);
            self.level = level;
        }
    }

    fn mix(&self) -> i32 {
        let switched_off = self.registers[MIXER];
        let noise_high = if self.noise_bits & 1 == 0 { 0 } else { 7 };
        let high = (self.tones_high | switched_off) & (noise_high | switched_off >> 3);
        let sounding = (0..3).filter(|channel| high >> channel & 1 != 0);
        sounding.map(|channel| LEVELS[usize::from(self.volume(channel))]).sum()
    }

    fn volume(&self, channel: usize) -> u8 {
        let register = self.registers[VOLUME + channel];
        if register & USES_ENVELOPE == 0 { register & 15 } else { self.envelope_volume() }
    }

    fn restart_envelope(&mut self) {
        (self.envelope, self.envelope_step) = (Divider(0), 0);
    }

    fn envelope_holds(&self) -> bool {
        self.envelope_step >= 16 && self.registers[ENVELOPE_SHAPE] & (CONTINUE | HOLD) != CONTINUE
    }

    fn envelope_volume(&self) -> u8 {
        let has = |bit| self.registers[ENVELOPE_SHAPE] & bit != 0;
        let rises = has(ATTACK) != (has(ALTERNATE) && self.envelope_step >= 16);
        let step = (self.envelope_step % 16) as u8;
        match (self.envelope_holds(), rises) {
            (true, true) if has(CONTINUE) => 15,
            (true, _) => 0,
            (false, true) => step,
            (false, false) => 15 - step,
        }
    }

    fn word(&self, register: usize) -> u32 {
        u16::from_le_bytes([self.registers[register], self.registers[register + 1]]).into()
    }
}
