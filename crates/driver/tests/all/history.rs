use pawprint_driver::History;
use pawprint_machine::Machine;
use pawprint_media::{Model, SCREEN_SIZE};

#[test]
fn any_mix_of_turns_undos_and_redos_gives_back_the_very_machines_pushed() {
    let mut random = fastrand::Rng::with_seed(1);
    let (mut history, mut machine) = (History::new(), Machine::new(Model::Spectrum128));
    assert_eq!((history.undo(), history.redo(), history.present()), (None, None, None));
    history.push(&machine, 0);
    let (mut past, mut future) = (vec![(machine.clone(), 0)], Vec::new());
    for turn in 1..500 {
        match random.u8(..4) {
            0 if past.len() == 1 => assert_eq!(history.undo(), None),
            0 => {
                future.extend(past.pop());
                assert_eq!(history.undo().as_ref(), past.last());
            }
            1 => {
                assert_eq!(history.redo().as_ref(), future.last());
                past.extend(future.pop());
            }
            _ => {
                machine.run_frame();
                for _ in 0..random.u8(..20) {
                    machine.banks_mut()[random.usize(..8)][random.usize(..16384)] = random.u8(..);
                }
                history.push(&machine, turn);
                past.push((machine.clone(), turn));
                future.clear();
            }
        }
        assert_eq!((history.undoable(), history.redoable()), (past.len() - 1, future.len()));
        machine = history.present().unwrap().0;
    }
}

#[test]
fn the_oldest_turns_give_way_to_the_limits_and_the_rest_stay_right() {
    // No picture costs more than noise. All of RAM, with its pieces' numbers, is 136 KiB of the 24 MiB.
    let cases = [
        ("a picture every turn", SCREEN_SIZE, 1_001, 1_000..=1_000),
        ("all of RAM every turn", 8 * 16384, 200, 175..=180),
        ("very many turns", 1, 5_100, 4_999..=4_999),
    ];
    for (why, changed, turns, kept) in cases {
        let after = |turn: u64| {
            let mut machine = Machine::new(Model::Spectrum128);
            fastrand::Rng::with_seed(turn)
                .fill(&mut machine.banks_mut().as_flattened_mut()[..changed]);
            machine
        };
        let mut history = History::new();
        (0..turns).for_each(|turn| history.push(&after(turn), turn));
        assert!(kept.contains(&history.undoable()), "{why}: {}", history.undoable());
        let (oldest, turn) = std::iter::from_fn(|| history.undo()).last().unwrap();
        assert!(oldest == after(turn), "{why}");
    }
}
