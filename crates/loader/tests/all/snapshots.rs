use pawprint_loader::{LoadError, Options, boot, load};
use pawprint_media::Model::{Spectrum48, Spectrum128};
use pawprint_media::{SCREEN_SIZE, SnapshotFormat};

use crate::build::{options, play};

#[test]
fn a_48k_snapshot_goes_to_a_128k_and_back() {
    let mut machine = boot(Spectrum48, &Options::default());
    for (model, keys, answer) in [(Spectrum128, "p6*7\n", "42"), (Spectrum48, "p9*9\n", "81")] {
        let file = machine.snapshot().write(SnapshotFormat::Szx).unwrap();
        machine = load(&file, &options(|o| o.model = Some(model))).unwrap().machine;
        assert_eq!(machine.model(), model);
        assert!(play(&mut machine, keys, 100).contains(answer), "{model}");
    }
}

#[test]
fn a_snapshot_that_uses_the_128k_is_not_made_a_48k() {
    let menu = boot(Spectrum128, &Options::default()).snapshot();
    let file = menu.write(SnapshotFormat::Z80).unwrap();
    let refusal = load(&file, &options(|o| o.model = Some(Spectrum48))).err();
    assert!(matches!(refusal, Some(LoadError::Needs128 { .. })));
}

#[test]
fn a_screen_stays_on_show() {
    let mut random = fastrand::Rng::with_seed(1);
    let screen: [u8; SCREEN_SIZE] = std::array::from_fn(|_| random.u8(..));
    let mut machine = load(&screen, &Options::default()).unwrap().machine;
    play(&mut machine, "x", 200);
    assert!(machine.screen() == &screen);
}
