//! The run-length coding of .z80 files: `ED ED count byte`.

use std::sync::LazyLock;

use memchr::memmem::Finder;

const ESCAPE: u8 = 0xED;
const SHORTEST_RUN: usize = 5;

static RUN: LazyLock<Finder> = LazyLock::new(|| Finder::new(&[ESCAPE; 2]));

pub(super) fn has_run(packed: &[u8]) -> bool {
    RUN.find(packed).is_some()
}

/// Fills `memory` exactly and returns what is left of `packed`, or says what went wrong.
pub(super) fn unpack<'a>(mut packed: &'a [u8], memory: &mut [u8]) -> Result<&'a [u8], String> {
    let size = memory.len();
    let mut filled = 0;
    loop {
        // One byte more than there is room for, to see a run that starts on the last byte.
        let ahead = &packed[..packed.len().min(size - filled + 1)];
        let literals = RUN.find(ahead).unwrap_or(ahead.len()).min(size - filled);
        memory[filled..][..literals].copy_from_slice(&packed[..literals]);
        filled += literals;
        packed = &packed[literals..];
        if filled == size {
            return Ok(packed);
        }
        let Some((&[_, _, count, byte], rest)) = packed.split_first_chunk() else {
            return Err(format!("unpacks to {filled} bytes, not {size}"));
        };
        let Some(run) = memory.get_mut(filled..filled + usize::from(count)) else {
            return Err(format!("unpacks to more than {size} bytes"));
        };
        run.fill(byte);
        filled += run.len();
        packed = rest;
    }
}

pub(super) fn pack(mut memory: &[u8]) -> Vec<u8> {
    let mut packed = Vec::with_capacity(memory.len());
    while let Some(&byte) = memory.first() {
        let mut count = memory.iter().take(255).take_while(|&&next| next == byte).count();
        if count >= SHORTEST_RUN || (byte == ESCAPE && count > 1) {
            packed.extend([ESCAPE, ESCAPE, count as u8, byte]);
        } else {
            if byte == ESCAPE {
                // A run straight after a lone ED would read as starting at that ED.
                count = memory.len().min(2);
            }
            packed.extend_from_slice(&memory[..count]);
        }
        memory = &memory[count..];
    }
    packed
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn runs_pack_and_unpack_as_the_format_describes() {
        let cases: &[(&str, &[u8], &[u8])] = &[
            ("four alike stay literal", &[7; 4], &[7; 4]),
            ("five alike are a run", &[7; 5], &[0xED, 0xED, 5, 7]),
            ("two EDs are a run", &[0xED; 2], &[0xED, 0xED, 2, 0xED]),
            ("a last ED is literal", &[1, 0xED], &[1, 0xED]),
            ("no run follows a lone ED", &[0xED, 0, 0, 0, 0, 0, 0], &[0xED, 0, 0xED, 0xED, 5, 0]),
            ("a run holds at most 255", &[0xED; 256], &[0xED, 0xED, 255, 0xED, 0xED]),
        ];
        for &(why, memory, packed) in cases {
            assert_eq!(pack(memory), packed, "{why}");
            let mut unpacked = vec![0x55; memory.len()];
            assert_eq!(unpack(packed, &mut unpacked), Ok(&[][..]), "{why}");
            assert_eq!(unpacked, memory, "{why}");
        }
    }

    #[test]
    fn data_of_the_wrong_length_is_refused() {
        let cases: &[(&[u8], &str)] = &[
            (&[1, 2], "unpacks to 2 bytes, not 4"),
            (&[1, 0xED, 0xED, 3], "unpacks to 1 bytes, not 4"),
            (&[1, 2, 3, 0xED, 0xED, 2, 9], "unpacks to more than 4 bytes"),
        ];
        for &(packed, problem) in cases {
            assert_eq!(unpack(packed, &mut [0; 4]), Err(problem.to_owned()));
        }
    }
}
