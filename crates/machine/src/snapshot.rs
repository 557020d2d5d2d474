//! Between a machine and a snapshot of it.

use pawprint_cpu::{Cpu, Last};
use pawprint_media::{Registers, Snapshot};

use crate::Machine;
use crate::paging::Paging;
use crate::timing::Timing;

/// Builds one register set from the other: the fields that they share, then those given.
macro_rules! convert {
    ($from:expr => $to:ident { $($field:ident: $value:expr),* }) => {
        convert!(@shared $from => $to { $($field: $value),* }
            af bc de hl af2 bc2 de2 hl2 ix iy sp pc memptr i r im iff1 iff2 halted)
    };
    (@shared $from:expr => $to:ident { $($field:ident: $value:expr),* } $($shared:ident)*) => {
        $to { $($shared: $from.$shared,)* $($field: $value),* }
    };
}

impl Machine {
    /// The machine that a snapshot describes, with the Sinclair ROMs and an empty tape deck.
    pub fn from_snapshot(snapshot: &Snapshot) -> Self {
        let mut machine = Self::with_banks(snapshot.model, snapshot.banks.clone());
        let registers = &snapshot.registers;
        machine.cpu = convert!(registers => Cpu {
            q: if registers.flags_just_set { registers.af as u8 } else { 0 },
            last: if registers.after_ei { Last::Ei } else { Last::Ordinary }
        });
        machine.t = snapshot.t_state % Timing::of(snapshot.model).frame;
        let ports = &mut machine.ports;
        ports.paging = Paging::new(snapshot.model, snapshot.paging);
        ports.ula = snapshot.ula_port;
        ports.issue2 = snapshot.issue2;
        ports.ay_selected = snapshot.ay_selected & 15;
        for (register, &value) in snapshot.ay_registers.iter().enumerate() {
            ports.set_ay_register(register, value);
        }
        machine
    }

    /// The state that snapshot files keep: not the ROMs, the tape, held keys or the frame count.
    pub fn snapshot(&self) -> Snapshot {
        let mut snapshot = Snapshot::new(self.model());
        snapshot.registers = convert!(self.cpu => Registers {
            flags_just_set: self.cpu.q != 0,
            after_ei: matches!(self.cpu.last, Last::Ei | Last::Prefix)
        });
        snapshot.banks.clone_from(&self.banks);
        snapshot.paging = self.paging();
        snapshot.ula_port = self.ports.ula;
        snapshot.t_state = self.t;
        snapshot.ay_selected = self.ports.ay_selected;
        snapshot.ay_registers = self.ports.ay_registers;
        snapshot.issue2 = self.ports.issue2;
        snapshot
    }
}
