use pawprint_media::SnapshotError;
use serde_json::{Map, Value, json};

use super::*;

fn describe(snapshot: &Snapshot) -> Value {
    let cpu = snapshot.registers;
    let (machine, ram) = match snapshot.model {
        Model::Spectrum48 => ("48", [5, 2, 0].map(|bank| &snapshot.banks[bank][..]).concat()),
        Model::Spectrum128 => ("128", snapshot.banks.concat()),
    };
    json!({
        "machine": machine, "a": cpu.af >> 8, "f": cpu.af & 255, "bc": cpu.bc, "de": cpu.de,
        "hl": cpu.hl, "a2": cpu.af2 >> 8, "f2": cpu.af2 & 255, "bc2": cpu.bc2, "de2": cpu.de2,
        "hl2": cpu.hl2, "ix": cpu.ix, "iy": cpu.iy, "sp": cpu.sp, "pc": cpu.pc, "i": cpu.i,
        "r": cpu.r, "iff1": u8::from(cpu.iff1), "iff2": u8::from(cpu.iff2), "im": cpu.im,
        "border": snapshot.ula_port & 7, "port_7ffd": snapshot.paging,
        "ay_selected": snapshot.ay_selected, "ay": snapshot.ay_registers,
        "tstates": snapshot.t_state, "ram_sha1": sha1_smol::Sha1::from(ram).digest().to_string(),
    })
}

#[test]
fn every_variant_of_every_format_reads_to_its_known_state() {
    let Some(corpus) = pawprint_corpus::find() else { return };
    let index = corpus.read("conformance/formats/snapshots.json");
    let index: Map<String, Value> = serde_json::from_slice(&index).unwrap();
    assert!(index.len() >= 13);
    for (name, expected) in index {
        let file = corpus.read(&format!("conformance/formats/{name}"));
        let found = describe(&Snapshot::read(&file).expect(&name));
        for (field, value) in expected.as_object().unwrap() {
            assert_eq!(&found[field], value, "{field} of {name}");
        }
    }
}

#[test]
fn game_snapshots_are_read_and_game_tapes_are_not_taken_for_them() {
    let Some(corpus) = pawprint_corpus::find() else { return };
    let prompts = corpus.paw_games().into_iter().map(|game| game.prompt);
    let (mut snapshots, mut others) = (0, 0);
    for path in corpus.games().into_iter().map(|game| game.original).chain(prompts) {
        let file = std::fs::read(&path).unwrap();
        let result = Snapshot::read(&file);
        if path.extension().is_some_and(|extension| extension == "z80" || extension == "sna") {
            let snapshot = result.unwrap_or_else(|error| panic!("{path:?}: {error}"));
            assert_eq!(reread(&snapshot, Z80), snapshot, "{path:?}");
            snapshots += 1;
        } else {
            assert_eq!(result, Err(SnapshotError::Unrecognised { size: file.len() }), "{path:?}");
            others += 1;
        }
    }
    assert!(snapshots > 0 && others > 0);
}
