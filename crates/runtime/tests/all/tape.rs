//! Saved positions, and the loader of databases.

use pawprint_corpus::Game;
use pawprint_database::{Interpreter, Op};
use pawprint_machine::Machine;
use pawprint_media::{Header, HeaderKind, Model, Tape, block};

use crate::rig::{Rig, at_prompt, run_to, store};

const POSITION_SIZE: u16 = 544;

/// An interpreter at the start of a condact's routine.
struct Player {
    machine: Machine,
    flags: u16,
    describe: u16,
}

impl Player {
    fn gilsoft(game: &Game, op: Op) -> Self {
        let mut machine = at_prompt(game);
        let found = Interpreter::find(machine.banks()).unwrap();
        let [pc, describe] =
            [op, Op::Desc].map(|op| machine.peek_word(found.routines_address + 2 * op as u16));
        let cpu = machine.cpu_mut();
        (cpu.pc, cpu.ix, cpu.halted) = (pc, found.flags_address, false);
        Self { machine, flags: found.flags_address, describe }
    }

    fn free(game: &Game, op: Op) -> Self {
        let mut rig = Rig::for_game(game);
        rig.enter(if op == Op::Save { "do_save" } else { "do_load" }, 0);
        Self { flags: rig.runtime.flags, describe: rig.label("describe"), machine: rig.machine }
    }

    /// Types, and returns the position once the condact is over.
    fn finish(&mut self, keys: &str) -> Vec<u8> {
        run_to(&mut self.machine, &[self.describe], keys);
        (0..POSITION_SIZE).map(|offset| self.machine.peek(self.flags + offset)).collect()
    }
}

#[test]
fn a_position_saved_by_either_interpreter_loads_in_the_other() {
    let Some(corpus) = pawprint_corpus::find() else { return };
    let interpreters: [fn(&Game, Op) -> Player; 2] = [Player::gilsoft, Player::free];
    for (game, name) in [("forest-stop", "MY GAME"), ("autobus", "LONGERTHANTEN")] {
        let game = corpus.game(game);
        let headers = [(0, 1), (1, 0)].map(|(from, to)| {
            let mut saver = interpreters[from](&game, Op::Save);
            store(&mut saver.machine, saver.flags + 100, b"a mark");
            let saved = saver.finish(&format!("{name}\r "));
            let blocks = saver.machine.deck_mut().take_saved();
            let header = Header::parse(&blocks[0]).unwrap();

            let mut loader = interpreters[to](&game, Op::Load);
            loader.machine.deck_mut().insert(Tape::from_blocks(blocks));
            assert_eq!(loader.finish(&format!("{name}\r")), saved, "{} from {from}", game.name);
            (header.kind, header.name, header.length, header.parameter1)
        });
        assert_eq!(headers[0], headers[1]);
    }
}

/// A database of these pages whose files hold little but their page's number, after a stray file.
fn database_tape(pages: &[u8]) -> Tape {
    let mut head = vec![0; 296];
    head.extend((0..).zip(pages).flat_map(|(first, &page)| [first, page]));
    head.resize(310, 0xFF);
    let mut files = vec![(b'$', 0x9300, vec![9; 400])];
    for (letter, &page) in (b'A'..).step_by(2).zip(pages) {
        files.push(if page == 0 {
            (letter, 0x9300, head.clone())
        } else {
            (letter, 0xC000, vec![page])
        });
        files.push((letter + 1, 0xFFFE, vec![0xAA, page]));
    }
    Tape::from_blocks(files.into_iter().flat_map(|(letter, start, bytes)| {
        let mut name = *b"game      ";
        name[9] = letter;
        let length = bytes.len() as u16;
        let header =
            Header { kind: HeaderKind::Code, name, length, parameter1: start, parameter2: 0 };
        [header.to_block(), block(0xFF, &bytes)]
    }))
}

#[test]
fn the_loader_puts_each_page_in_its_bank_or_says_that_there_is_none() {
    let cases: [(Model, &[u8], bool); 4] = [
        (Model::Spectrum48, &[0], true),
        (Model::Spectrum128, &[0, 1, 3, 4, 6, 7], true),
        (Model::Spectrum128, &[0, 1], true),
        (Model::Spectrum48, &[0, 1], false),
    ];
    for (model, pages, fits) in cases {
        let mut rig = Rig::bare(model);
        rig.machine.deck_mut().insert(database_tape(pages));
        // The shorter tapes are played as sound.
        rig.machine.deck_mut().set_instant(pages.len() > 2);
        rig.enter("extvec_load", 0);
        let stops = [rig.runtime.start, rig.label("fail")];
        let started = run_to(&mut rig.machine, &stops, "") == rig.runtime.start;
        assert_eq!((started, rig.machine.peek(0xFFFF)), (fits, 0), "{model:?} {pages:?}");
        if !fits {
            assert_eq!(rig.machine.cpu().a(), 4, "Out of memory");
            continue;
        }
        for &page in pages {
            let bank = &rig.machine.banks()[usize::from(page)];
            assert_eq!([bank[0], bank[0x3FFE], bank[0x3FFF]], [page, 0xAA, page]);
        }
    }
}
