//! Golden files and snapshots.

use std::io::Cursor;

use super::Project;

/// DI; LD A,byte; LD (0x4000),A; and a loop.
fn drawing(byte: u8) -> Project {
    Project::program(&[0xF3, 0x3E, byte, 0x32, 0, 0x40, 0x18, 0xFE])
}

fn pixels(file: &[u8]) -> (u32, Vec<u8>) {
    let mut decoder = png::Decoder::new(Cursor::new(file));
    decoder.set_transformations(png::Transformations::EXPAND);
    let mut reader = decoder.read_info().unwrap();
    let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
    (reader.next_frame(&mut bytes).unwrap().width, bytes)
}

#[test]
fn screens_are_compared_by_pixel_and_written_only_on_update() {
    let project = drawing(0b1000_0000);
    project.expect(&[("{screen new/a.png}", "is missing"), ("{screen game.z80}", "end in .png")]);
    assert!(!project.path("new").exists());
    assert_eq!(project.test("{screen new/a.png}", true).written, [project.path("new/a.png")]);
    let golden = project.read("new/a.png");

    let mut plain = Vec::new();
    let mut encoder = png::Encoder::new(&mut plain, 256, 192);
    encoder.set_color(png::ColorType::Rgb);
    encoder.write_header().unwrap().write_image_data(&pixels(&golden).1).unwrap();
    project.write("rgb.png", plain);
    project.write("cut.png", &golden[..60]);
    project.expect(&[
        ("{screen new/a.png};{screen rgb.png}", ""),
        ("{screen cut.png}", "is not a PNG"),
    ]);
    assert!(project.test("{screen rgb.png}", true).written.is_empty());

    let changed = drawing(0b1100_0000);
    changed.write("a.png", &golden);
    let failure = changed.test("{screen a.png}", false).failures.remove(0);
    assert_eq!(failure.actual, "pixels that differ: 1");
    assert_eq!(changed.read("a.png"), golden);
    let (width, sheet) = pixels(&std::fs::read(&failure.files[0]).unwrap());
    let red: Vec<_> = sheet.chunks(3).enumerate().filter(|(_, it)| *it == [255, 0, 0]).collect();
    assert_eq!((red.len(), red[0].0), (1, width as usize - 255));
    assert!(changed.test("{screen a.png}", true).passed());
    changed.expect(&[("{screen a.png}", "")]);
}

#[test]
fn a_transcript_is_all_output_so_far_however_it_was_saved() {
    let project = Project::adventure();
    let test = "> look;> e;{transcript t.txt};> w";
    project.expect(&[(test, "is missing")]);
    assert!(project.test(test, true).passed());
    let golden = String::from_utf8(project.read("t.txt")).unwrap();
    assert!(golden.starts_with("I am in") && golden.contains("\n\n> look\nYou see nothing"));
    assert!(!golden.contains("> w"));
    let windows = format!("\u{FEFF}{}", golden.trim_end().replace('\n', "  \r\n"));
    project.write("t.txt", &windows);
    project.expect(&[(test, ""), ("> i;> e;{transcript t.txt}", "+ > i")]);
    assert_eq!(project.read("t.txt"), windows.as_bytes());
}

#[test]
fn an_update_cannot_give_one_golden_file_two_contents() {
    let project = Project::adventure();
    let mut options = pawprint_testing::RunOptions::default();
    options.update = true;
    let tests =
        "* a\n> e\n{transcript t.txt}\n* b\n{transcript ./t.txt}\n* c\n> e\n{transcript t.txt}";
    let results = project.run(tests, &options).results;
    assert_eq!(results.iter().map(|it| it.passed()).collect::<Vec<_>>(), [true, false, true]);
    assert!(!project.test("{screen s.png};> e;{screen s.png}", true).passed());
}

#[test]
fn a_saved_snapshot_starts_other_tests_and_is_replaced_only_on_update() {
    let project = Project::adventure();
    let tests = "* later\n** game: deep.z80\n{location 3}\n* first\n> e\n>{save deep.z80}";
    let report = project.run(tests, &Default::default());
    assert!(report.passed(), "{:?}", report.results);
    let saved = project.read("deep.z80");
    let result = project.test(">{save deep.z80}", false);
    assert!(result.notes[0].contains("--update") && project.read("deep.z80") == saved);
    project.test(">{save deep.z80}", true);
    project
        .expect(&[(">{part deep.z80};{location 1}", ""), (">{save deep.txt}", "must end in .z80")]);
}
