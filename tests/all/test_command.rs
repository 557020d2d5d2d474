//! `pawprint test`: finding files, verdicts, reports and coverage.

use std::collections::BTreeSet;
use std::fs;
use std::io::{BufRead, BufReader};
use std::process::Stdio;
use std::sync::mpsc;
use std::time::Duration;

use serde_json::Value;

use crate::fixtures::castle;
use crate::sandbox::{Output, Sandbox};

/// A folder with a program that is no adventure, in which `PASSES` passes.
fn project() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.run(&sandbox.basic("basic.tap"), 50, "", &["--save", "game.z80"]);
    sandbox
}

const PASSES: &str = "** game: game.z80\n* quiet\n!zebra\n";
const FAILS: &str = "** game: game.z80\n* <loud> & \"odd\"\nzebra\x07\n";

fn test(sandbox: &Sandbox, arguments: &str) -> Output {
    sandbox.pawprint(&["test"].into_iter().chain(arguments.split_whitespace()).collect::<Vec<_>>())
}

fn text(sandbox: &Sandbox, name: &str) -> String {
    String::from_utf8(sandbox.read(name)).unwrap()
}

/// The files that have a line in the results.
fn files_run(output: &Output) -> Vec<&str> {
    let results = output.stdout.lines().filter_map(|line| line.strip_prefix("ok    "));
    results.map(|line| line.split(':').next().unwrap()).collect()
}

#[test]
fn only_tests_that_ran_and_passed_give_status_0() {
    let sandbox = project();
    fs::create_dir(sandbox.path("none")).unwrap();
    sandbox.write("good.test", PASSES);
    sandbox.write("bad.test", FAILS);
    sandbox.write("empty.test", "");
    sandbox.write("typo.test", "** game: game.z80\n* a\n{locaton 4}\n");
    sandbox.write("fragment.test", "** game: game.z80\n* _start\n!zebra\n");
    sandbox.write("gameless.test", PASSES.replace("game.z80", "lost.z80"));
    let cases = [
        ("good.test gameless.test", 2, "1 test could not be carried out"),
        ("good.test", 0, "1 passed, 0 failed"),
        ("good.test bad.test", 1, "1 passed, 1 failed"),
        ("bad.test", 1, "bad.test:3"),
        ("good.test bad.test --filter quiet", 0, "1 passed, 0 failed"),
        ("good.test --filter nonesuch", 2, "no test matches"),
        ("good.test --filter nonesuch --shard 1/2", 2, "no test matches"),
        ("good.test --shard 2/2", 0, "0 passed"),
        ("fragment.test", 2, "no tests to run"),
        ("good.test none", 2, "no *.test files under none"),
        ("lost.test", 2, "cannot read lost.test"),
        ("empty.test", 2, "empty.test:1"),
        ("good.test typo.test", 2, "typo.test:3"),
        ("good.test --shard 0/2", 2, "such as 2/4"),
        ("good.test --shard 3/2", 2, "such as 2/4"),
        ("good.test --jobs 0", 2, "--jobs"),
        ("good.test --coverage c.txt", 2, ".html, .json or .lcov"),
        ("good.test --min-coverage 101", 2, "0 to 100"),
        ("good.test --min-coverage NaN", 2, "0 to 100"),
        ("good.test --min-coverage 0", 2, "no PAW game"),
        ("good.test --junit good.test", 2, ".xml"),
    ];
    for (arguments, status, words) in cases {
        let output = test(&sandbox, arguments);
        assert_eq!(output.status, Some(status), "{arguments}: {output:?}");
        let said = if status == 2 { &output.stderr } else { &output.stdout };
        assert!(said.contains(words), "{arguments}: {output:?}");
        assert!(!output.stdout.contains(['\x1B', '\x07']), "{arguments}: {output:?}");
    }
}

#[test]
fn files_run_once_each_in_order_and_shards_share_them_out() {
    let sandbox = project();
    for folder in ["m", ".hidden"] {
        fs::create_dir(sandbox.path(folder)).unwrap();
        sandbox.write(&format!("{folder}/in.test"), PASSES.replace("game.z80", "../game.z80"));
    }
    for name in ["z.test", "a.TEST", "b.test", "._b.test", "notes.txt"] {
        sandbox.write(name, PASSES);
    }
    let inner = format!("m{}in.test", std::path::MAIN_SEPARATOR);
    let all = ["a.TEST", "b.test", &inner, "z.test"];
    for arguments in ["", "--jobs 1", "--jobs 3", ". b.test m"] {
        assert_eq!(files_run(&test(&sandbox, arguments)), all, "{arguments}");
    }
    let shards = [1, 2, 3].map(|shard| test(&sandbox, &format!("--shard {shard}/3")));
    let mut shared: Vec<_> = shards.iter().flat_map(files_run).collect();
    shared.sort();
    assert_eq!(shared, all);
}

#[test]
fn only_update_writes_a_golden_file() {
    let sandbox = project();
    sandbox.write("a.test", "** game: game.z80\n* picture\n{screen golden.png}\n");
    assert_eq!(test(&sandbox, "").status, Some(1));
    assert!(!sandbox.path("golden.png").exists());
    let updated = test(&sandbox, "--update");
    assert!(updated.status == Some(0) && updated.stdout.contains("golden.png"), "{updated:?}");
    assert_eq!(test(&sandbox, "").status, Some(0));
}

#[test]
fn junit_is_well_formed_whatever_a_test_says() {
    let sandbox = project();
    sandbox.write("a.test", FAILS);
    sandbox.write("b.test", PASSES);
    assert_eq!(test(&sandbox, "--junit reports/junit.xml").status, Some(1));
    let xml = text(&sandbox, "reports/junit.xml");
    let document = roxmltree::Document::parse(&xml).unwrap();
    let all = |tag, attribute| -> Vec<_> {
        let nodes = document.descendants().filter(|node| node.has_tag_name(tag));
        nodes.map(|node| node.attribute(attribute).unwrap()).collect()
    };
    assert_eq!([all("testsuites", "tests"), all("testsuites", "failures")], [["2"], ["1"]]);
    assert_eq!(all("testsuite", "failures"), ["1", "0"]);
    assert_eq!(all("testcase", "name"), ["<loud> & \"odd\"", "quiet"]);
    assert_eq!(all("testcase", "file"), ["a.test", "b.test"]);
    assert!(matches!(all("failure", "message")[..], [message] if message.contains("zebra")));
}

#[test]
fn a_closed_pipe_does_not_turn_a_failure_into_a_pass() {
    let sandbox = project();
    sandbox.write("a.test", FAILS);
    let (_, closed) = std::io::pipe().unwrap();
    let output = sandbox.command().arg("test").stdout(closed).output().unwrap();
    assert_eq!((output.status.code(), &output.stderr[..]), (Some(1), &[][..]));
}

#[test]
fn watch_runs_again_when_a_test_or_its_game_changes() {
    let sandbox = project();
    sandbox.write("a.test", PASSES.replace("game.z80", "later.z80"));
    let mut command = sandbox.command();
    let (reader, writer) = std::io::pipe().unwrap();
    command.args(["test", "--watch"]).stdin(Stdio::null());
    let mut child = command.stdout(writer.try_clone().unwrap()).stderr(writer).spawn().unwrap();
    drop(command);
    let (sender, lines) = mpsc::channel();
    let mut printed = BufReader::new(reader).lines().map_while(Result::ok);
    std::thread::spawn(move || printed.try_for_each(|line| sender.send(line)));
    let next_run = || {
        let lines = std::iter::from_fn(|| lines.recv_timeout(Duration::from_secs(60)).ok());
        lines.take_while(|line| !line.contains("watching for changes")).collect::<String>()
    };
    let without_game = next_run();
    sandbox.write("later.z80", sandbox.read("game.z80"));
    let with_game = next_run();
    sandbox.write("b.test", FAILS);
    let with_new_test = next_run();
    child.kill().unwrap();
    child.wait().unwrap();
    assert!(without_game.contains("later.z80"), "{without_game}");
    assert!(with_game.contains("1 passed, 0 failed"), "{with_game}");
    assert!(with_new_test.contains("1 passed, 1 failed"), "{with_new_test}");
}

/// `castle.test` and `moon.test` each play a part of their game.
fn walkthroughs() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("castle.z80", fs::read(castle()).unwrap());
    assert_eq!(sandbox.pawprint(&["build", "demo", "-o", "moon.z80"]).status, Some(0));
    for (name, commands) in [("castle", "u\nget torch\nd\nopen door\nn"), ("moon", "get all\ne")] {
        sandbox.write(&format!("{name}.txt"), commands);
        let file = format!("** game: {name}.z80\n* win\n>{{commands {name}.txt}}\n!zebra\n");
        sandbox.write(&format!("{name}.test"), file);
    }
    sandbox
}

#[test]
fn every_coverage_format_tells_the_same_story() {
    let sandbox = walkthroughs();
    let output =
        test(&sandbox, "castle.test --coverage c.json --coverage c.lcov --coverage c.html");
    assert_eq!(output.status, Some(0), "{output:?}");
    let json: Value = serde_json::from_slice(&sandbox.read("c.json")).unwrap();
    let figures =
        |kind: &str| ["covered", "total"].map(|key| json["totals"][kind][key].as_u64().unwrap());
    let [ran, condacts] = figures("condacts");
    assert_eq!(condacts, 46, "as counted in the source");
    assert!(0 < ran && ran < condacts);

    let (lcov, html) = (text(&sandbox, "c.lcov"), text(&sandbox, "c.html"));
    assert!(output.stdout.contains(&format!(" {ran} of {condacts}\n")), "{output:?}");
    let [entered, entries] = figures("entries");
    assert!(lcov.contains(&format!("LF:{}\nLH:{}\n", entries + condacts, entered + ran)));
    assert!(lcov.contains(&format!("BRF:{}\n", 2 * figures("conditions")[1])));
    let marked = |label: &str| html.matches(&format!(">{label}<")).count() as u64;
    assert_eq!(marked("never run") + marked("never reached"), condacts - ran);
    assert_eq!(html.matches(">both ways<").count() as u64, figures("conditions")[0]);

    // The solution gets the torch and never saves.
    assert!(lcov.contains("SF:c-castle.lst\n"));
    let listing = text(&sandbox, "c-castle.lst");
    let hits = |condact: &str| -> BTreeSet<bool> {
        let lines = (1..).zip(listing.lines()).filter(|(_, line)| line.trim_end() == condact);
        lines.map(|(number, _)| lcov.contains(&format!("\nDA:{number},1\n"))).collect()
    };
    assert!(hits("    AUTOG").contains(&true));
    assert_eq!(hits("    SAVE"), [false].into());

    let percent = 100 * ran / condacts;
    for (least, status) in [(percent, 0), (percent + 1, 1)] {
        let output = test(&sandbox, &format!("castle.test --min-coverage {least}%"));
        assert_eq!(output.status, Some(status), "{output:?}");
    }
}

#[test]
fn several_games_have_a_page_each_and_the_same_bytes_on_any_number_of_cores() {
    let sandbox = walkthroughs();
    let names = "c.html c-castle.html c-moon.html c.lcov c-moon.lst c.json j.xml";
    let [one, two] = [1, 2].map(|jobs| {
        let reports = "--coverage c.html --coverage c.lcov --coverage c.json --junit j.xml";
        let output = test(&sandbox, &format!("--jobs {jobs} {reports}"));
        assert_eq!(output.status, Some(0), "{output:?}");
        names.split(' ').map(|name| text(&sandbox, name)).chain([output.stdout]).collect::<Vec<_>>()
    });
    assert!(one == two);
    assert!(one[0].contains("href=\"c-moon.html#coverage\""));
    assert_eq!(one[3].matches("end_of_record").count(), 2);
}

#[test]
fn an_update_never_writes_over_the_test_or_its_game() {
    for line in [">{save game.z80}", "{transcript ./game.z80}", "{transcript a.test}"] {
        let sandbox = project();
        sandbox.write("a.test", format!("{PASSES}{line}\n"));
        let inputs = || ["a.test", "game.z80"].map(|name| sandbox.read(name));
        let before = inputs();
        let output = test(&sandbox, "--update");
        assert!(output.status == Some(2) && output.stdout.contains("another name"), "{output:?}");
        assert!(inputs() == before, "{line}");
    }
}

#[test]
fn what_a_step_did_is_told_once_however_many_checks_fail() {
    let sandbox = Sandbox::new();
    let steps = "> u\nzebra\nyak\n> d\n{flag tally = 1}\n{location 250}\n";
    sandbox.write("a.test", format!("** game: {}\n* a\n{steps}", castle().display()));
    let said = test(&sandbox, "").stdout;
    let counts = ["a.test:", "changed:", "snapshot from"].map(|it| said.matches(it).count());
    assert_eq!(counts, [5, 2, 2], "{said}");
    assert!(said.contains("no flag is called \"tally\"") && said.contains("no location 250"));
}
