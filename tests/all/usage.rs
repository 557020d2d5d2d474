//! How the command line is read.

use crate::sandbox::Sandbox;

#[test]
fn options_may_come_before_the_command() {
    let sandbox = Sandbox::new();
    sandbox.basic("basic.tap");
    let lines = [
        "run basic.tap --frames 9 --keys play --screen-text",
        "--frames 9 run basic.tap --keys play --screen-text",
        "--screen-text --keys play --frames=9 run basic.tap",
    ];
    let outputs = lines.map(|line| sandbox.pawprint(&line.split(' ').collect::<Vec<_>>()));
    for output in &outputs {
        assert_eq!((output.status, &output.stdout), (Some(0), &outputs[0].stdout), "{output:?}");
    }
}

#[test]
fn a_mistake_on_the_command_line_is_named() {
    let cases = [
        ("inspct game.z80", "did you mean 'inspect'?"),
        ("tets", "did you mean 'test'?"),
        ("one.z80 two.z80", "unexpected argument 'two.z80'"),
        ("--scale 2 lint game.z80", "unexpected argument '--scale'"),
        ("--entry map game.zip", "cannot read game.zip"),
    ];
    for (line, expected) in cases {
        let output = Sandbox::new().pawprint(&line.split(' ').collect::<Vec<_>>());
        assert!(output.status == Some(2) && output.stderr.contains(expected), "{line}: {output:?}");
    }
}
