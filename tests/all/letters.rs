//! Spanish letters on the screen and from the keyboard.

use crate::sandbox::Sandbox;

#[test]
fn a_spanish_screen_is_read_with_its_accents() {
    let Some(corpus) = pawprint_corpus::find() else { return };
    let sandbox = Sandbox::new();
    // The editor shows a typed code in the game's font.
    for (name, keys) in
        [("autobus", "cami%n"), ("jason-128sna", "cami%n"), ("supervivencia", "cami+n")]
    {
        let screen =
            |more| sandbox.run(&corpus.game(name).prompt, 150, keys, more).stdout.to_lowercase();
        assert!(screen(&[]).contains("camión"), "{name}: {}", screen(&[]));
        assert!(screen(&["--charmap", "none"]).contains(keys), "{name}");
        assert!(screen(&["--charmap", "-=ù, %=ò, +=ò"]).contains("camiòn"), "{name}");
    }
}

#[test]
fn accents_are_typed_as_the_vocabulary_spells_them() {
    let Some(corpus) = pawprint_corpus::find() else { return };
    let sandbox = Sandbox::new();
    for (name, shown) in [("jason-128sna", "ARAÑA CAMION"), ("supervivencia", "ARANA CAMION")] {
        let screen = sandbox.run(&corpus.game(name).prompt, 200, "araña camión", &[]).stdout;
        assert!(screen.contains(shown), "{name}: {screen}");
    }
}

#[test]
fn a_map_applies_to_any_program_and_a_bad_one_is_refused() {
    let sandbox = Sandbox::new();
    let basic = sandbox.basic("basic.tap");
    let screen = sandbox.run(&basic, 200, "\"cami%n", &["--charmap", "%=ó"]).stdout;
    assert!(screen.contains("camión"), "{screen}");

    let output = sandbox.pawprint(&["run", "basic.tap", "--frames", "1", "--charmap", "ó=%"]);
    assert_eq!(output.status, Some(2));
    assert!(output.stderr.contains("the code before ="), "{output:?}");
}
