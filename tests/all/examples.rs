//! The two programs in `examples/`.

use std::path::{Path, PathBuf};
use std::process::Command;

use pawprint_machine::{Keys, Typist};

use crate::sandbox::Sandbox;

const EXAMPLES: [&str; 2] = ["banker", "startrader"];

fn listing(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("examples/{name}/{name}.bas"))
}

#[test]
fn their_tests_pass() {
    for name in EXAMPLES {
        let folder = listing(name).with_file_name("");
        let output = Sandbox::new().pawprint(&["test", folder.to_str().unwrap(), "--failures=."]);
        assert_eq!(output.status, Some(0), "{}{}", output.stdout, output.stderr);
    }
}

#[test]
fn their_tapes_equal_those_of_zmakebas() {
    if !pawprint_corpus::has_tool("zmakebas") {
        return;
    }
    for name in EXAMPLES {
        let (sandbox, file) = (Sandbox::new(), listing(name));
        assert_eq!(sandbox.pawprint(&["build", file.to_str().unwrap(), "-o", "it.tap"]).stderr, "");
        let options = ["-l", "-a", "10", "-n", name, "-o", "-"];
        let theirs = Command::new("zmakebas").args(options).arg(file).output().unwrap();
        assert!(sandbox.read("it.tap") == theirs.stdout, "{name}");
    }
}

#[test]
fn neither_break_nor_cursor_down_stops_them() {
    let cases = [
        ("banker", ["2\nn\n100\n1 2 30\n", "1 2 5\n"], "Account 2 has 135"),
        ("startrader", ["2\n", "7\n"], "Entrepreneur or Corporate?"),
    ];
    for (name, lines, expected) in cases {
        let loaded =
            pawprint_loader::load(&std::fs::read(listing(name)).unwrap(), &Default::default());
        let (mut machine, mut typist) = (loaded.unwrap().machine, Typist::new());
        for line in lines {
            typist.push(Keys::DOWN);
            typist.type_text(line).unwrap();
            while !typist.is_idle() {
                typist.drive(&mut machine);
                machine.run_frame();
            }
            for frame in 0..2000 {
                machine.set_keys(if frame < 10 { Keys::BREAK } else { Keys::NONE });
                machine.run_frame();
            }
        }
        let screen = pawprint_loader::screen_text(&machine);
        assert!(screen.contains(expected), "{screen}");
    }
}
