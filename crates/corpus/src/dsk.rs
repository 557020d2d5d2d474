//! Makes +3 disk images.

/// A track's header and its nine sectors.
pub const TRACK_SIZE: usize = 256 + 9 * 512;

/// A file as `SAVE "name" CODE` writes it.
pub fn code_file(address: u16, payload: &[u8]) -> Vec<u8> {
    let mut file = b"PLUS3DOS\x1A\x01\0".to_vec();
    file.extend((128 + payload.len() as u32).to_le_bytes());
    file.push(3);
    file.extend([payload.len() as u16, address].map(u16::to_le_bytes).as_flattened());
    file.resize(127, 0);
    file.push(file.iter().fold(0, |sum, &byte| byte.wrapping_add(sum)));
    [&file, payload].concat()
}

/// A standard image of 40 tracks, with interleaved sectors numbered from `first_id`.
pub fn image(first_id: u8, files: &[(String, Vec<u8>)]) -> Vec<u8> {
    let reserved_tracks = match first_id {
        0x41 => 2,
        0xC1 => 0,
        _ => 1,
    };
    let mut contents = [vec![0xE5; reserved_tracks * 9 * 512], file_system(files)].concat();
    contents.resize(40 * 9 * 512, 0xE5);
    let mut image = b"MV - CPCEMU Disk-File\r\nDisk-Info\r\n".to_vec();
    image.resize(48, 0);
    image.extend([[40, 1], (TRACK_SIZE as u16).to_le_bytes()].as_flattened());
    image.resize(256, 0);
    for (track, sectors) in (0..).zip(contents.chunks(9 * 512)) {
        let order = [0, 5, 1, 6, 2, 7, 3, 8, 4];
        let mut header =
            [&b"Track-Info\r\n\0\0\0\0"[..], &[track, 0, 0, 0, 2, 9, 82, 0xE5]].concat();
        header.extend(order.map(|at| [track, 0, first_id + at, 2, 0, 0, 0, 0]).as_flattened());
        header.resize(256, 0);
        image.extend(header);
        image.extend(order.iter().flat_map(|&at| &sectors[512 * usize::from(at)..][..512]));
    }
    image
}

fn file_system(files: &[(String, Vec<u8>)]) -> Vec<u8> {
    let (mut directory, mut blocks) = (Vec::new(), Vec::new());
    for (name, bytes) in files {
        let (stem, extension) = name.split_once('.').unwrap_or((name, ""));
        for (number, extent) in (0..).zip(bytes.chunks(16_384)) {
            directory.extend(format!("\0{stem:8}{extension:3}").bytes());
            directory.extend([number, 0, 0, extent.len().div_ceil(128) as u8]);
            for block in extent.chunks(1024) {
                directory.push(2 + (blocks.len() / 1024) as u8);
                blocks.extend(block);
                blocks.resize(blocks.len().next_multiple_of(1024), 0x1A);
            }
            directory.resize(directory.len().next_multiple_of(32), 0);
        }
    }
    directory.resize(2048, 0xE5);
    [directory, blocks].concat()
}
