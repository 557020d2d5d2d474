//! Addresses in Sinclair's ROMs and among their system variables.

pub(crate) const RESET: u16 = 0x0000;
/// Where RST 16 leads. The digits of a number come straight here.
pub(crate) const PRINT: u16 = 0x15F2;
/// Every load of a block ends here.
pub(crate) const BLOCK_DONE: u16 = 0x053F;
pub(crate) const LOAD_BYTES: u16 = 0x0556;
/// BASIC has stopped and is about to print its report.
pub(crate) const REPORT: u16 = 0x1303;
/// The same in the 128K's editor ROM.
pub(crate) const REPORT_128: u16 = 0x0321;
pub(crate) const INPUT: u16 = 0x2089;
pub(crate) const RND: u16 = 0x25F8;
/// The RET by which USR enters machine code, whose address is in BC.
pub(crate) const USR: u16 = 0x34BB;

/// The system variable that holds one less than the report's code.
pub(crate) const ERR_NR: u16 = 0x5C3A;
/// The system variable with bits for "a key has been seen" and "this is 128 BASIC".
pub(crate) const FLAGS: u16 = 0x5C3B;
/// The 128K's copy of its paging port.
pub(crate) const BANK_M: u16 = 0x5B5C;
