//! `pawprint explain`, the page that it writes, and its examples.

use pawprint::Game;
use pawprint_database::{Op, flag, system_message_summary};
use pawprint_inspect::reference::{Example, WORLD};

use crate::sandbox::Sandbox;

#[test]
fn each_condact_has_an_example_that_builds_and_gives_its_reply() {
    let failure = |&op: &Op| {
        let name = op.name();
        let Example { entries, typed, reply, .. } = Example::of(op).expect(name);
        assert!(entries.split([' ', ';']).any(|word| word == name), "{op}");
        let source = format!("{WORLD} RESPONSE {{ {entries} }}");
        let mut game = Game::open(source.as_bytes()).expect(name);
        for line in typed {
            game.play(line).expect(name);
        }
        let said = game.text().split_whitespace().collect::<Vec<_>>().join(" ");
        (!said.contains(reply)).then(|| format!("{op}: {said}"))
    };
    assert_eq!(Op::ALL.iter().filter_map(failure).collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn each_system_flag_and_message_has_an_entry() {
    for number in 0..=u8::MAX {
        assert_eq!(flag::summary(number).is_some(), flag::name(number).is_some(), "{number}");
        assert_eq!(system_message_summary(number).is_some(), number <= 54, "{number}");
    }
}

#[test]
fn the_page_is_current() {
    let page = include_str!("../../docs/reference.md").replace('\r', "");
    let written = Sandbox::new().pawprint(&["explain", "--markdown"]).stdout;
    assert!(page == written, "run: pawprint explain --markdown > docs/reference.md");
}

#[test]
fn explain_finds_a_topic_however_it_is_written() {
    let cases = [
        ("AutoG", 0, "> get key"),
        ("mode 3 1", 0, "MODE mode options (an action)"),
        ("FLAG 40", 0, "flag 40 (screen_mode)"),
        ("flag40", 0, "flag 40 (screen_mode)"),
        ("flag:dark", 0, "flag 0 (dark)"),
        ("score", 0, "flag 30 (score)"),
        ("flag 61", 0, "author's own"),
        ("sysmess", 0, "SYSMESS sysmess"),
        ("SysMess 8", 0, "system message 8"),
        ("sm8", 0, "system message 8"),
        ("", 0, "DOALL"),
        ("flag 256", 2, "from 0 to 255"),
        ("sysmess x", 2, "from 0 to 255"),
        ("dooall", 2, "did you mean DOALL?"),
        ("40", 2, "try AUTOG, flag 40"),
    ];
    let sandbox = Sandbox::new();
    for (topic, status, expected) in cases {
        let words: Vec<_> = ["explain"].into_iter().chain(topic.split_whitespace()).collect();
        let output = sandbox.pawprint(&words);
        let text = if status == 0 { &output.stdout } else { &output.stderr };
        assert!(output.status == Some(status) && text.contains(expected), "{topic}: {output:?}");
    }
}

#[test]
fn the_debugger_helps_with_commands_and_with_paw() {
    let script = "help autog\nhelp flag 40\nhelp move\nhelp flags\n";
    let output = Sandbox::new().pipe(&["debug", "demo"], script);
    for expected in ["AUTOG (an", "(screen_mode)", "move OBJECT to", "MOVE flag", "every flag"] {
        assert!(output.stdout.contains(expected), "{expected}: {output:?}");
    }
}

#[test]
fn a_bare_flag_is_named_after_what_sets_it_in_every_report() {
    let sandbox = Sandbox::new();
    let game = |rule| format!("{WORLD} RESPONSE {{ GET KEY: SET 61 DONE; {rule} }}");
    sandbox.build("old.tap", &game(""), &[]);
    sandbox.build("new.tap", &game("WAIT _: ZERO 61 OK;"), &[]);
    for command in [
        "inspect new.tap response",
        "inspect new.tap flags",
        "inspect new.tap --source",
        "diff old.tap new.tap",
        "debug new.tap",
    ] {
        let output = sandbox.pipe(&command.split(' ').collect::<Vec<_>>(), "> wait\nwhy\n");
        assert!(output.stdout.contains("a switch, set by GET KEY"), "{command}: {output:?}");
    }
    let json = sandbox.pawprint(&["inspect", "new.tap", "--json"]).stdout;
    let roles = r#""flag_roles":[{"id":61,"name":"flag 61, set by GET KEY","role":"a switch"}]"#;
    assert!(json.contains(roles), "{json}");
}
