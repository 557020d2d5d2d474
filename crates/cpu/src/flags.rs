//! The bits of F, and the parts of it that depend on a result alone.

pub const C: u8 = 0x01;
pub const N: u8 = 0x02;
pub const PV: u8 = 0x04;
pub const X: u8 = 0x08;
pub const H: u8 = 0x10;
pub const Y: u8 = 0x20;
pub const Z: u8 = 0x40;
pub const S: u8 = 0x80;
pub const XY: u8 = X | Y;

/// Flags by result, in one block so that a single base address reaches them all.
struct Tables {
    szxy: [u8; 256],
    szxyp: [u8; 256],
    inc: [u8; 256],
    dec: [u8; 256],
    /// By the carries into bits 4 to 8.
    carries: [u8; 32],
}

const TABLES: &Tables = &{
    let mut tables =
        Tables { szxy: [0; 256], szxyp: [0; 256], inc: [0; 256], dec: [0; 256], carries: [0; 32] };
    let mut index = 0;
    while index < 256 {
        let result = index as u8;
        let szxy = result & (S | XY) | when(result == 0, Z);
        tables.szxy[index] = szxy;
        tables.szxyp[index] = szxy | when(result.count_ones().is_multiple_of(2), PV);
        tables.inc[index] = szxy | when(result & 15 == 0, H) | when(result == 0x80, PV);
        tables.dec[index] = szxy | when(result & 15 == 15, H) | when(result == 0x7F, PV) | N;
        // Overflow is a carry into bit 7 that differs from the carry out of it.
        let (half, overflow, carry) =
            (result & 1, (result >> 3 ^ result >> 4) & 1, result >> 4 & 1);
        tables.carries[index % 32] =
            when(half != 0, H) | when(overflow != 0, PV) | when(carry != 0, C);
        index += 1;
    }
    tables
};

#[inline(always)]
pub const fn when(condition: bool, flags: u8) -> u8 {
    if condition { flags } else { 0 }
}

#[inline(always)]
pub fn szxy(result: u8) -> u8 {
    TABLES.szxy[usize::from(result)]
}

/// As [`szxy`], with P/V as parity.
#[inline(always)]
pub fn szxyp(result: u8) -> u8 {
    TABLES.szxyp[usize::from(result)]
}

/// H, P/V and C, from the carries into each bit of a sum or difference (operands XOR result).
#[inline(always)]
pub fn carry_flags(carries: u32) -> u8 {
    TABLES.carries[(carries >> 4) as usize % 32]
}

/// Every flag but C after an INC that gave `result`.
#[inline(always)]
pub fn after_inc(result: u8) -> u8 {
    TABLES.inc[usize::from(result)]
}

/// Every flag but C after a DEC that gave `result`.
#[inline(always)]
pub fn after_dec(result: u8) -> u8 {
    TABLES.dec[usize::from(result)]
}
