//! The CPU against outside test suites, another emulator, and itself.

mod board;
mod differential;
mod disassembly;
mod fuse;
mod halves;
mod interrupts;
mod run;
mod single_step;
mod zexall;

/// Fails with the count and the first few, so that one run shows how wide a fault is.
#[track_caller]
fn assert_no_failures(failures: &[String]) {
    let first = failures[..failures.len().min(12)].join("\n");
    assert!(failures.is_empty(), "{} cases failed, starting with:\n{first}", failures.len());
}
