//! Machine code that loads a database, for an interpreter that has had its own loader disabled.

/// Code for `origin` that loads two files into each of `pages`, then jumps to `start`.
/// Its first 17 bytes take each file's header, so it is entered at the address returned.
pub(super) fn assemble(origin: u16, pages: &[u8], start: u16) -> (Vec<u8>, u16) {
    const HEADER_SIZE: u8 = 17;
    let mut code = vec![0; HEADER_SIZE.into()];
    let mut put = |bytes: &[u8], address: Option<u16>| {
        let here = origin + code.len() as u16;
        code.extend(bytes.iter().copied().chain(address.into_iter().flat_map(u16::to_le_bytes)));
        here
    };

    let block = put(&[0x37, 0xCD], Some(0x0556)); // scf; call LD-BYTES
    put(&[0xD8, 0xCF, 0x1A], None); // ret c; report "Tape loading error"

    let file = put(&[0xDD, 0x21], Some(origin)); // ld ix,header
    put(&[0x11, HEADER_SIZE, 0, 0xAF, 0xCD], Some(block)); // ld de,17; xor a; call block
    put(&[0xDD, 0x2A], Some(origin + 13)); // ld ix,(the file's address)
    put(&[0xED, 0x5B], Some(origin + 11)); // ld de,(its length)
    put(&[0x3E, 0xFF, 0xC3], Some(block)); // ld a,255; jp block

    let page = put(&[0xF6, 0x10, 0x32], Some(0x5B5C)); // or BASIC's ROM; ld (BANKM),a
    put(&[0x01, 0xFD, 0x7F, 0xED, 0x79, 0xC9], None); // ld bc,$7FFD; out (c),a; ret

    let entry = put(&[], None);
    for &number in pages {
        put(&[0x3E, number, 0xCD], Some(page)); // ld a,number; call page
        put(&[0xCD], Some(file));
        put(&[0xCD], Some(file));
    }
    put(&[0xAF, 0xCD], Some(page)); // xor a; call page
    put(&[0xC3], Some(start));
    (code, entry)
}
