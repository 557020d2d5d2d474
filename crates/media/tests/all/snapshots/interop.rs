//! Fuse and SkoolKit must understand our files, and we theirs. Converting between two formats
//! tests both ways at once, and a mistake shared by our reader and writer cannot cancel out.

use std::path::Path;
use std::process::Command;

use pawprint_corpus::has_tool;

use super::*;

/// Runs a tool in a folder and returns what it printed.
fn run(folder: &Path, tool: &str, args: &[&str]) -> String {
    let output = Command::new(tool).args(args).current_dir(folder).output().unwrap();
    assert!(output.status.success(), "{tool} {args:?}: {output:?}");
    String::from_utf8_lossy(&output.stdout).into_owned()
}

fn convert(
    tool: &[&str],
    snapshot: &Snapshot,
    from: SnapshotFormat,
    to: SnapshotFormat,
) -> Snapshot {
    let folder = tempfile::tempdir().unwrap();
    let (ours, theirs) = (format!("ours{from}"), format!("theirs{to}"));
    std::fs::write(folder.path().join(&ours), write(snapshot, from)).unwrap();
    run(folder.path(), tool[0], &[&tool[1..], &[&ours, &theirs]].concat());
    Snapshot::read(&std::fs::read(folder.path().join(theirs)).unwrap()).unwrap()
}

#[test]
fn fuse_converts_each_format_to_each_other() {
    if !has_tool("snapconv") {
        return;
    }
    for (seed, model) in (10..14).zip(MODELS.into_iter().cycle()) {
        let snapshot = random(model, seed);
        for (from, to) in FORMATS.into_iter().flat_map(|from| FORMATS.map(|to| (from, to))) {
            let mut found = convert(&["snapconv"], &snapshot, from, to);
            let expected = kept(&kept(&snapshot, from), to);
            if from == Sna {
                // Fuse makes up what a .sna lacks.
                (found.t_state, found.issue2) = (0, false);
                (found.ay_selected, found.ay_registers) = (0, [0; 16]);
            }
            assert_eq!(found, expected, "{from} to {to}");
        }
    }
}

#[test]
fn every_bit_of_the_paging_port_survives_fuse() {
    if !has_tool("snapconv") {
        return;
    }
    for paging in (0..8).map(|bit| 1 << bit).chain([0, 0xFF]) {
        let snapshot = Snapshot { paging, ..Snapshot::new(Model::Spectrum128) };
        for (from, to) in [(Z80, Szx), (Szx, Sna), (Sna, Z80)] {
            assert_eq!(
                convert(&["snapconv"], &snapshot, from, to).paging,
                paging,
                "{from} to {to}"
            );
        }
    }
}

#[test]
fn fuse_finds_a_halted_cpu_on_its_halt() {
    if !has_tool("snapconv") {
        return;
    }
    let snapshot = round_trip::halted(1000, true);
    assert_eq!(convert(&["snapconv"], &snapshot, Szx, Szx), snapshot);
    assert_eq!(convert(&["snapconv"], &snapshot, Szx, Z80).registers.pc, 0x8000);
}

#[test]
fn skoolkit_reports_what_we_wrote() {
    if !has_tool("snapinfo.py") {
        return;
    }
    let folder = tempfile::tempdir().unwrap();
    for (model, format) in MODELS.into_iter().flat_map(|model| FORMATS.map(|to| (model, to))) {
        let snapshot = Snapshot { paging: 0xF9, ..random(model, 20) };
        let name = format!("ours{format}");
        std::fs::write(folder.path().join(&name), write(&snapshot, format)).unwrap();
        let report = run(folder.path(), "snapinfo.py", &[&name]);
        let report = report.split_whitespace().collect::<Vec<_>>().join(" ");
        let cpu = snapshot.registers;
        let pairs = [("PC", cpu.pc), ("IX", cpu.ix), ("IY", cpu.iy), ("HL", cpu.hl)];
        let mut expected =
            pairs.map(|(name, value)| format!("{name} {value} {value:04X}")).to_vec();
        expected.push(format!("A' {} {:02X}", cpu.af2 >> 8, cpu.af2 >> 8));
        expected.push(format!("Border: {}", snapshot.ula_port & 7));
        if format != Sna {
            expected.push(format!("T-states: {}", snapshot.t_state));
            expected.extend((model == Model::Spectrum128).then(|| "$7FFD: 249".to_owned()));
        }
        for words in expected {
            assert!(report.contains(&words), "{model} {format} lacks {words:?}: {report}");
        }
    }
}

#[test]
fn we_read_what_skoolkit_changed_and_what_it_left() {
    if !has_tool("snapmod.py") {
        return;
    }
    for (model, format) in MODELS.into_iter().flat_map(|model| [(model, Z80), (model, Szx)]) {
        let snapshot = random(model, 21);
        let mut expected = kept(&snapshot, format);
        let mut command = vec!["snapmod.py", "-r", "de=4660", "-s", "tstates=40000"];
        command.extend(["-p", "32768,^255"]);
        (expected.registers.de, expected.t_state) = (4660, 40_000);
        expected.banks[2][0] ^= 255;
        if model == Model::Spectrum128 {
            command.extend(["-s", "7ffd=254"]);
            expected.paging = 254;
        }
        assert_eq!(convert(&command, &snapshot, format, format), expected, "{model} {format}");
    }
}
