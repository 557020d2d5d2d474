//! A machine apart from its RAM, for those who keep many machines and store their RAM as differences.

use pawprint_cpu::Cpu;
use pawprint_media::Banks;

use crate::ports::Ports;
use crate::{Machine, Roms};

/// All of a [`Machine`] but its RAM: a few hundred bytes, which share its ROMs and tapes.
#[derive(Clone, PartialEq)]
pub struct Chassis {
    cpu: Cpu,
    roms: Roms,
    ports: Ports,
    t: u32,
    frames: u64,
    reported_breakpoint: Option<u16>,
}

impl Machine {
    /// With a copy of [`Self::banks`], this is the whole machine.
    pub fn chassis(&self) -> Chassis {
        Chassis {
            cpu: self.cpu,
            roms: self.roms.clone(),
            ports: self.ports.clone(),
            t: self.t,
            frames: self.frames,
            reported_breakpoint: self.reported_breakpoint,
        }
    }

    pub fn from_chassis(chassis: Chassis, banks: Box<Banks>) -> Self {
        let Chassis { cpu, roms, ports, t, frames, reported_breakpoint } = chassis;
        Self { cpu, banks, roms, ports, t, frames, reported_breakpoint }
    }
}
