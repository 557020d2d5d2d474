//! Reading .dsk images, and agreeing with cpmtools about them.

use std::process::Command;

use pawprint_corpus::dsk::{self, TRACK_SIZE};
use pawprint_corpus::has_tool;
use pawprint_media::{Disk, Header, Media, MediaError, open};

use crate::opening::zip;
use crate::tapes::program_tap;

/// Where the directory's track starts, in the image of a disk with one reserved track.
const TRACK_1: usize = 256 + TRACK_SIZE;

fn read(image: &[u8]) -> Result<Disk, MediaError> {
    let Media::Disk(disk) = open(image, None)?.media else { panic!("not a disk") };
    Ok(disk)
}

/// In order of name. The second needs three directory entries.
fn files() -> Vec<(String, Vec<u8>)> {
    let noise = |size| std::iter::repeat_with(|| fastrand::u8(..)).take(size).collect();
    fastrand::seed(1);
    vec![
        ("DISK".into(), noise(128)),
        ("GAME.A".into(), noise(33_024)),
        ("GAME.B".into(), noise(1024)),
    ]
}

#[test]
fn a_disk_gives_its_files_in_each_numbering() {
    for first_id in [1, 0x41, 0xC1] {
        let disk = read(&dsk::image(first_id, &files())).unwrap();
        assert!(disk.files == files(), "{first_id:#X}");
        assert_eq!((disk.faults, disk.protection), (Vec::new(), None));
    }
}

#[test]
fn a_disk_gives_the_files_that_cpmtools_wrote() {
    if !has_tool("dskform") || !has_tool("cpmcp") {
        return;
    }
    let folder = tempfile::tempdir().unwrap();
    let run = |line: String| {
        let (tool, rest) = line.split_once(' ').unwrap();
        let output =
            Command::new(tool).args(rest.split(' ')).current_dir(&folder).output().unwrap();
        assert!(output.status.success(), "{line}: {output:?}");
    };
    let formats =
        [("pcw180", "pcw"), ("cpcsys", "cpcsys"), ("cpcdata", "cpcdata"), ("pcw720", "cf2dd")];
    for (kind, (format, system)) in formats.iter().flat_map(|it| [("dsk", it), ("edsk", it)]) {
        run(format!("dskform -type {kind} -format {format} a.dsk"));
        let on_disk = format!("-f {system} -T {kind} a.dsk");
        for (name, bytes) in files().into_iter().chain([("GONE".into(), vec![1; 3000])]).rev() {
            std::fs::write(folder.path().join("file"), bytes).unwrap();
            run(format!("cpmcp {on_disk} file 0:{name}"));
        }
        run(format!("cpmrm {on_disk} 0:gone"));
        run(format!("cpmchattr {on_disk} rs 0:game.a"));
        let disk = read(&std::fs::read(folder.path().join("a.dsk")).unwrap()).unwrap();
        assert!(disk.files == files(), "{kind} {format}: {:?}", disk.faults);
    }
}

#[test]
fn a_disks_files_take_the_names_and_order_that_they_have_on_tape() {
    let file = |name: &str| (name.to_owned(), dsk::code_file(0x9300, b"abc"));
    let files = [file("GAME.B"), file("GAME.ASM"), ("BARE".into(), vec![1; 200]), file("GAME.A")];
    let tape = read(&dsk::image(1, &files)).unwrap().to_tape();
    let headers = tape.data_blocks().filter_map(Header::parse);
    let found: Vec<_> = headers.map(|it| (it.name, it.parameter1, it.length)).collect();
    assert_eq!(found, [b"GAME     A", b"GAME     B", b"GAME      "].map(|name| (*name, 0x9300, 3)));
}

#[test]
fn a_disk_that_cannot_be_read_is_called_damaged_or_protected() {
    let whole = dsk::image(1, &files());
    let patched = |patches: &[(usize, u8)]| {
        let mut image = whole.clone();
        patches.iter().for_each(|&(at, byte)| image[at] = byte);
        image
    };
    // The first sector's entry in a track's list, and the directory's first entry.
    let (sector, entry) = (TRACK_1 + 24, TRACK_1 + 256);
    let cases = [
        (whole[..100].to_vec(), "damaged: the image is cut short"),
        (whole[..TRACK_1].to_vec(), "sector 1 of track 1, which is missing, as the image is cut"),
        (whole[..30_000].to_vec(), "damaged: the file \"GAME.A\" needs sector"),
        (
            patched(&[(sector + 4, 0x20)]),
            "damaged: its directory needs sector 1 of track 1, which was",
        ),
        (
            patched(&[(TRACK_1, 0)]),
            "damaged: its directory needs sector 1 of track 1, which is missing",
        ),
        (patched(&[(entry + 1, 0)]), "damaged: its directory is garbled"),
        (patched(&[(entry + 64, 0xE5)]), "damaged: the file \"GAME.A\" is incomplete"),
        (patched(&[(sector + 2, 0x77)]), "copy-protected: track 1 has"),
        (patched(&[(sector + 3, 6), (sector + 4, 0x20)]), "copy-protected: track 1 has"),
        (dsk::image(0x11, &[]), "not formatted as a +3's"),
    ];
    for (image, cause) in cases {
        let message = read(&image).map_or_else(|it| it.to_string(), |it| it.faults[0].to_string());
        assert!(message.contains(cause), "{cause}: {message}");
    }
    let disk = read(&patched(&[(sector + 20 * TRACK_SIZE + 3, 6)])).unwrap();
    assert!(disk.protection.is_some() && disk.files == files(), "protection that spares the files");
}

#[test]
fn a_disk_is_taken_from_a_zip_only_if_there_is_no_tape() {
    let (image, tape) = (dsk::image(1, &files()), program_tap("game"));
    let entry = |files: &[(&str, &[u8])]| open(&zip(files), None).unwrap().entry.unwrap();
    assert_eq!(entry(&[("a.dsk", &image), ("other.tap", &tape)]), "other.tap");
    assert_eq!(entry(&[("Side B.dsk", &image), ("Side A.dsk", &image)]), "Side A.dsk");
}

#[test]
fn mutated_disks_are_read_or_refused() {
    let (whole, mut random) = (dsk::image(1, &files()), fastrand::Rng::with_seed(3));
    let mut refused = 0;
    for _ in 0..1000 {
        let mut image = whole.clone();
        image[512..520].copy_from_slice(&[0, 0, 40, 9, 2, 1, 3, 2]);
        for _ in 0..random.usize(1..12) {
            let start = [48, 256, 512, TRACK_1, TRACK_1 + 256][random.usize(..5)];
            image[start + random.usize(..48)] = [0, 1, 2, 0xFF, random.u8(..)][random.usize(..5)];
        }
        refused += usize::from(read(&image).map(|disk| disk.to_tape()).is_err());
    }
    assert!((50..950).contains(&refused), "{refused} refused, so one outcome is barely tried");
}
