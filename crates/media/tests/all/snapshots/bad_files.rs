use pawprint_media::SnapshotError;

use super::*;

#[test]
fn damage_is_described_by_what_was_found_and_what_was_expected() {
    let [z80, sna, szx] = FORMATS.map(|format| write(&Snapshot::new(Model::Spectrum128), format));
    let sna_48k = write(&Snapshot::new(Model::Spectrum48), Sna);
    // A blank page is a 3-byte header and 65 runs.
    let page = 3 + 65 * 4;
    let first_bank = szx.windows(4).position(|id| id == b"RAMP").unwrap();
    let cases = [
        (z80[..40].to_vec(), "its header is cut short, with 40 of its 86 bytes"),
        (z80[..100].to_vec(), "page 3 is cut short, with 11 of its 260 bytes"),
        (z80[..86 + 2 * page].to_vec(), "it has 2 of its 8 RAM banks, and bank 2 is missing"),
        (patched(&z80, &[(91, 250)]), "page 3 unpacks to 16379 bytes, not 16384"),
        (patched(&z80, &[(86 + page - 2, 65)]), "page 3 unpacks to more than 16384 bytes"),
        (patched(&z80, &[(88 + page, 3)]), "it holds RAM bank 0 twice"),
        (patched(&z80, &[(29, 3)]), "its interrupt mode is 3"),
        (version_1()[..70].to_vec(), "its memory unpacks to 1920 bytes, not 49152"),
        (version_1()[..1054].to_vec(), "not followed by the end marker"),
        (patched(&sna, &[(49_181, 5)]), "it has 131103 bytes, not the 147487"),
        (patched(&sna_48k, &[(24, 0x10)]), "SP is 0x10FE"),
        (szx[..30].to_vec(), "its Z80R block is cut short, with 14 of its 37 bytes"),
        (patched(&szx, &[(15, 0xFF)]), "of its 4278190117 bytes"),
        (patched(&szx, &[(8, b'?')]), "it has no Z80R block"),
        (patched(&szx, &[(53, b'?')]), "it has no SPCR block"),
        (szx[..first_bank].to_vec(), "it has 0 of its 8 RAM banks"),
        (patched(&szx, &[(first_bank + 8, 0)]), "bytes, not 16384"),
        (patched(&szx, &[(szx.len() - 1, 0x55)]), "RAM bank 7 is not a sound zlib stream"),
    ];
    for (file, words) in cases {
        let error = Snapshot::read(&file).unwrap_err();
        assert!(matches!(error, SnapshotError::Damaged { .. }), "{error}");
        assert!(error.to_string().contains(words), "{error}\nlacks: {words}");
    }
}

#[test]
fn padding_after_a_z80_is_ignored_even_to_the_size_of_a_sna() {
    for mut file in [version_1(), write(&Snapshot::new(Model::Spectrum48), Z80)] {
        let expected = Snapshot::read(&file).unwrap();
        file.resize(49_179, 0x1A);
        assert_eq!(Snapshot::read(&file), Ok(expected));
    }
}

#[test]
fn text_and_noise_are_not_snapshots_even_at_the_size_of_one() {
    let mut rng = Rng::with_seed(5);
    let sizes = [0, 1, 30, 32, 86, 6912, 49_179, 49_182, 131_103, 147_487];
    let lines = ["GET THE LAMP\r\n", "get the lamp\n"];
    let texts = lines.map(|line| sizes.map(|size| line.bytes().cycle().take(size).collect()));
    let noise = (0..500).map(|index| {
        let mut file = vec![0; if index % 2 == 0 { 49_182 } else { rng.usize(..70_000) }];
        rng.fill(&mut file);
        file
    });
    for file in texts.into_iter().flatten().chain(noise) {
        assert_eq!(Snapshot::read(&file), Err(SnapshotError::Unrecognised { size: file.len() }));
    }
}

fn examples() -> Vec<Vec<u8>> {
    let snapshots = MODELS.into_iter().flat_map(|model| [Snapshot::new(model), random(model, 6)]);
    let files = snapshots.flat_map(|snapshot| FORMATS.map(|format| write(&snapshot, format)));
    files.chain([version_1()]).collect()
}

#[test]
fn a_truncated_file_is_refused() {
    let mut rng = Rng::with_seed(7);
    for file in examples() {
        for size in (0..130).chain((0..40).map(|_| rng.usize(..file.len()))) {
            assert!(Snapshot::read(&file[..size]).is_err(), "{size} of {} bytes", file.len());
        }
    }
}

#[test]
fn a_mutated_file_is_refused_or_gives_a_possible_machine() {
    let mut rng = Rng::with_seed(8);
    for original in examples() {
        for _ in 0..200 {
            let mut file = original.clone();
            for _ in 0..rng.usize(1..5) {
                let offset = if rng.bool() { rng.usize(..130) } else { rng.usize(..file.len()) };
                file[offset] = [0, 0xED, 0xFF, rng.u8(..)][rng.usize(..4)];
            }
            if let Ok(snapshot) = Snapshot::read(&file) {
                assert!(snapshot.registers.im <= 2 && snapshot.ay_selected < 16);
                assert!(snapshot.t_state < snapshot.model.frame_t_states());
                assert!(snapshot.model == Model::Spectrum128 || snapshot.paging == 0);
            }
        }
    }
}
