use super::*;

/// The same state as a .z80 with the long header and as a .szx, each with its code for a machine.
fn relabelled(snapshot: &Snapshot, z80: (u8, bool), szx: u8, port_1ffd: u8) -> [Vec<u8>; 2] {
    let variant = u8::from(z80.1) << 7;
    let mut z80 = patched(&write(snapshot, Z80), &[(30, 55), (34, z80.0), (37, variant)]);
    z80.insert(86, port_1ffd);
    [z80, patched(&write(snapshot, Szx), &[(6, szx), (63, port_1ffd)])]
}

#[test]
fn later_models_run_as_a_128k_unless_they_need_their_own_hardware() {
    let (plus_2, plus_2a, plus_3) = (((12, false), 3), ((13, false), 4), ((7, false), 5));
    let cases = [
        ("a +2 in its program", plus_2, 0x00, 0, 0x8000, None),
        ("a +2 has no port 0x1FFD", plus_2, 0x13, 1, 0x8000, None),
        ("a +2A in 48 BASIC", plus_2a, 0x10, 4, 0x0038, None),
        ("a +3 locked, its motor on", plus_3, 0x37, 12, 0x0038, None),
        ("a +2 in its editor", plus_2, 0x07, 0, 0x0038, Some("+2 while it was running")),
        ("the 128K's variant is the +2", ((4, true), 3), 0, 0, 0x0038, Some("+2 while")),
        ("a +3 in +3DOS", plus_3, 0x07, 4, 0x0100, Some("+3 while it was running")),
        ("the +3's variant is the +2A", ((7, true), 4), 0x10, 1, 0x8000, Some("+2A while")),
        ("a +3 with only RAM", plus_3, 0x10, 5, 0x8000, Some("special paging")),
        ("a Pentagon", ((9, false), 7), 0x10, 0, 0x8000, Some("of a Pentagon")),
        ("a Scorpion", ((10, false), 10), 0x10, 0, 0x8000, Some("of a Scorpion")),
        ("a Timex", ((128, false), 12), 0x10, 0, 0x8000, Some("of a Timex TS2068")),
        ("no known code", ((99, false), 99), 0x10, 0, 0x8000, Some(" 99)")),
    ];
    let mut snapshot = kept(&random(Model::Spectrum128, 3), Z80);
    for (why, (z80, szx), paging, port_1ffd, pc, refusal) in cases {
        (snapshot.paging, snapshot.registers.pc) = (paging, pc);
        for file in relabelled(&snapshot, z80, szx, port_1ffd) {
            let result = Snapshot::read(&file);
            match refusal {
                None => assert_eq!(result.as_ref(), Ok(&snapshot), "{why}"),
                Some(words) => assert!(result.unwrap_err().to_string().contains(words), "{why}"),
            }
        }
    }
}

#[test]
fn a_16k_runs_as_a_48k_with_empty_upper_memory() {
    let mut snapshot = kept(&random(Model::Spectrum48, 4), Z80);
    let files = relabelled(&snapshot, (0, true), 0, 0);
    snapshot.banks[2].fill(0);
    snapshot.banks[0].fill(0);
    for file in files {
        assert_eq!(Snapshot::read(&file).as_ref(), Ok(&snapshot));
    }
}

#[test]
fn a_peripheral_matters_only_while_its_rom_is_paged_in() {
    let cases = [
        (Model::Spectrum48, Z80, vec![(34, 1)], (36, 0xFF), "Interface 1"),
        (Model::Spectrum48, Z80, vec![(34, 3)], (59, 0xFF), "MGT"),
        (Model::Spectrum128, Sna, vec![], (49_182, 1), "TR-DOS"),
    ];
    for (model, format, fitted, paged, name) in cases {
        let file = patched(&write(&Snapshot::new(model), format), &fitted);
        assert_eq!(Snapshot::read(&file), Ok(Snapshot::new(model)), "{name}");
        let error = Snapshot::read(&patched(&file, &[paged])).unwrap_err();
        assert!(error.to_string().contains(name), "{error}");
    }
}

#[test]
fn a_szx_is_refused_only_while_an_interfaces_rom_is_paged_in() {
    let snapshot = Snapshot::new(Model::Spectrum48);
    let cases = [(b"IF1\0", 4, "Interface 1"), (b"PLSD", 1, "MGT"), (b"B128", 4, "TR-DOS")];
    for (id, paged, name) in cases {
        let with =
            |flags| [&write(&snapshot, Szx)[..], id, &[40, 0, 0, 0, flags], &[0; 39]].concat();
        assert_eq!(Snapshot::read(&with(!paged)).as_ref(), Ok(&snapshot), "{name}");
        let error = Snapshot::read(&with(paged)).unwrap_err();
        assert!(error.to_string().contains(name), "{error}");
    }
}

#[test]
fn a_szx_holds_the_t_states_that_the_interrupt_has_left() {
    const HOLD_INT_REQ_CYCLES: usize = 49;
    for (model, t_state, left) in [(0, 0, 32), (0, 10, 22), (0, 32, 0), (1, 32, 4), (1, 300, 0)] {
        let snapshot = Snapshot { t_state, ..Snapshot::new(MODELS[model]) };
        assert_eq!(write(&snapshot, Szx)[HOLD_INT_REQ_CYCLES], left, "{t_state}");
    }
}
