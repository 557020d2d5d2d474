//! Every real game, as its users have it.

use crate::sandbox::Sandbox;

/// Gets through titles and "More...". At a prompt, ENTER on an empty line does nothing.
pub const TO_THE_PROMPT: &str = r"\n\n\n\n\n\n\n\n\n\n\n\n";

#[test]
fn every_game_loads_and_runs_with_no_option() {
    let Some(corpus) = pawprint_corpus::find() else { return };
    let sandbox = Sandbox::new();
    for game in corpus.games() {
        let output = sandbox.run(&game.original, 300, "", &["--save", "screen.scr"]);
        assert_eq!(output.stderr, "", "{}", game.name);
        assert!(!output.stdout.contains("Sinclair Research"), "{} has reset", game.name);
        let inked = sandbox.read("screen.scr")[..6144].iter().filter(|&&byte| byte != 0).count();
        assert!(inked > 50, "{} shows nothing", game.name);
    }
}

#[test]
fn every_paw_game_answers_typed_keys() {
    let Some(corpus) = pawprint_corpus::find() else { return };
    let sandbox = Sandbox::new();
    for game in corpus.paw_games() {
        // That snapshot is of the editor.
        let file = if game.name == "pawguide" { &game.prompt } else { &game.original };
        let run =
            |file, frames, keys: &str| sandbox.run(file, frames, keys, &["--save", "now.szx"]);
        let now = sandbox.path("now.szx");
        // One key at a time and no further than needed, since many prompts time out.
        let mut screen = run(file, 0, "").stdout;
        for _ in 0..80 {
            if screen.to_uppercase().contains("QQ") {
                break;
            }
            screen = run(&now, 150, "qq").stdout;
        }
        assert!(screen.to_uppercase().contains("QQ"), "{} does not echo:\n{screen}", game.name);

        let answer = run(&now, 150, r"\n");
        if game.name == "castle-coris-2" {
            // Its first question is the name of a position from part 1.
            assert!(answer.stderr.contains(r#"no save called "QQ""#), "{answer:?}");
            continue;
        }
        let is_new = |line: &&str| !screen.contains(line.trim()) && !line.contains("QQ");
        let letters = |line: &str| line.chars().filter(char::is_ascii_alphabetic).count();
        let has_words = answer.stdout.lines().filter(is_new).any(|line| letters(line) >= 4);
        assert!(has_words, "{}:\n{screen}\n{}", game.name, answer.stdout);
    }
}
