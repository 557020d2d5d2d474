//! PAW games, built and real, and the conformance tapes.

use pawprint_compiler::{build, compile};
use pawprint_corpus::{CASTLE, Corpus};
use pawprint_database::{Game, Glance};
use pawprint_loader::Options;
use pawprint_machine::Machine;
use pawprint_media::Model::{Spectrum48, Spectrum128};
use pawprint_media::{Media, Tape, block};

use crate::build::*;

fn blocks(corpus: &Corpus, game: &str) -> Blocks {
    let tape = Tape::read(&std::fs::read(corpus.game(game).original).unwrap()).unwrap();
    tape.data_blocks().map(<[u8]>::to_vec).collect()
}

fn built(source: &str) -> Blocks {
    let program = compile("game.paw".as_ref(), &|_| Ok(source.into()), &Default::default());
    let program = program.unwrap();
    let tape = build(&program.database, &program.extras, &Default::default()).unwrap().tape;
    tape.data_blocks().map(<[u8]>::to_vec).collect()
}

/// Which game is at its start, where it seeds its random numbers from the frame counter.
fn started(loaded: &pawprint_loader::Loaded) -> Option<u32> {
    let reads_frames = loaded.machine.peek_word(loaded.machine.cpu().pc + 1) == 0x5C78;
    Glance::find(loaded.machine.banks()).filter(|_| reads_frames).map(|game| game.fingerprint())
}

#[test]
fn paw_tapes_stop_at_the_games_start_on_the_right_model() {
    let Some(corpus) = pawprint_corpus::find() else { return };
    let mut tapes = 0;
    for game in corpus.paw_games() {
        let file = std::fs::read(&game.original).unwrap();
        if !matches!(pawprint_media::open(&file, None).unwrap().media, Media::Tape(_)) {
            continue;
        }
        tapes += 1;
        let loaded = pawprint_loader::load(&file, &Options::default()).unwrap();
        let model = if game.is_128k { Spectrum128 } else { Spectrum48 };
        assert_eq!(loaded.machine.model(), model, "{}", game.name);
        assert_eq!(loaded.notes, [""; 0], "{}", game.name);

        let at_prompt = std::fs::read(&game.prompt).unwrap();
        let at_prompt = pawprint_loader::load(&at_prompt, &Options::default()).unwrap().machine;
        let expected = Glance::find(at_prompt.banks()).unwrap().fingerprint();
        assert_eq!(started(&loaded), Some(expected), "{}", game.name);

        let decode = |machine: &Machine| Game::from_snapshot(&machine.snapshot()).unwrap();
        let (at_start, at_prompt) = (decode(&loaded.machine), decode(&at_prompt));
        assert!(at_start.state.is_none() && at_start.warnings.is_empty(), "{}", game.name);
        let (ours, theirs) = (at_start.database, at_prompt.database);
        assert!(ours.locations == theirs.locations && ours.processes == theirs.processes);
    }
    assert!(tapes >= 6);
}

#[test]
fn conformance_tapes_show_their_picture_with_and_without_the_real_signal() {
    let Some(corpus) = pawprint_corpus::find() else { return };
    let pattern = corpus.read("conformance/formats/pattern.scr");
    let tapes = "standard.tap standard.zip standard.tzx turbo.tzx tone-loop.tzx direct-info.tzx";
    for name in tapes.split(' ') {
        for real_tape in [false, true] {
            let file = corpus.read(&format!("conformance/formats/{name}"));
            let loaded = pawprint_loader::load(&file, &options(|o| o.real_tape = real_tape));
            let mut machine = loaded.unwrap().machine;
            machine.run_frame();
            assert_eq!(machine.cpu().pc, 0x8100, "{name} {real_tape}");
            assert!(machine.screen()[..] == pattern, "{name} {real_tape}");
        }
    }
}

#[test]
fn a_paw_game_is_found_among_other_things() {
    let Some(corpus) = pawprint_corpus::find() else { return };
    let (small, large) = (blocks(&corpus, "hibernated1"), blocks(&corpus, "the-beast"));
    let alone =
        |game: &Blocks| started(&load(std::slice::from_ref(game), &Options::default()).unwrap());
    let title = basic("title", "PAUSE 0 : LOAD \"\"");
    let junk = vec![block(0xFF, &[1; 100])];
    let cases = [
        ("after a notice that waits", vec![game("notice"), small.clone()], None, &small),
        ("between data", vec![junk.clone(), large.clone(), junk], None, &large),
        ("before a 128K game", vec![small.clone(), large.clone()], None, &small),
        ("as part 2", vec![small.clone(), large.clone()], Some(2), &large),
        ("behind a title", vec![title.clone(), large.clone()], None, &large),
    ];
    for (why, files, part, wanted) in cases {
        let loaded = load(&files, &options(|o| (o.part, o.press_keys) = (part, true))).unwrap();
        assert_eq!(started(&loaded).expect(why), alone(wanted).unwrap(), "{why}");
        assert_eq!(loaded.machine.model() == Spectrum128, *wanted == large, "{why}");
    }
    let at_title = load(&[title, large], &Options::default()).unwrap();
    assert_eq!((started(&at_title), at_title.machine.model()), (None, Spectrum128));
}

#[test]
fn a_128k_game_forced_onto_a_48k_is_noted() {
    let forced = options(|o| (o.model, o.press_keys) = (Some(Spectrum48), true));
    let own = built(&format!("{CASTLE} PAGE 1 LOCATION stables;"));
    let real = pawprint_corpus::locate().map(|corpus| blocks(&corpus, "the-beast"));
    for large in [own].into_iter().chain(real) {
        let said = match load(&[large], &forced) {
            Ok(loaded) => loaded.notes.concat(),
            Err(error) => error.to_string(),
        };
        assert!(said.contains("needs a 128K"), "{said}");
    }
}
