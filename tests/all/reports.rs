//! What `pawprint test` writes for other programs, and the job that runs it, as their readers take them.

use serde_json::{Value, json};

use crate::sandbox::Sandbox;

/// Line 11 ends one entry and begins another. Line 12 stops before its condition.
const GAME: &str = r#"#include <english>
FLAG rung 60;
VOCABULARY { NOUN 2: "S"; NOUN 5: "N"; VERB: "RING"; VERB: "PRAY"; VERB: "SING"; }
LOCATION porch { "Cold."; CONNECTIONS { N TO tower }; }
LOCATION tower { "High."; CONNECTIONS { S TO porch }; }
OBJECT torch { "A light"; INITIALLYAT CARRIED; }
RESPONSE {
  RING _:
    AT tower MESSAGE "Dong <b>!" DONE;
  RING _: ZERO rung
    DONE; PRAY _: CARRIED torch DONE;
  SING _: DONE NOTZERO rung;
}
"#;

fn project() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("game.paw", GAME);
    sandbox.write("a.test", "** game: game.paw\n* ring\n> ring\n> sing\n{location porch}\n");
    sandbox
}

/// The file that is named last.
fn report(sandbox: &Sandbox, arguments: &[&str], status: i32) -> String {
    let output = sandbox.pawprint(&[&["test"], arguments].concat());
    assert_eq!(output.status, Some(status), "{output:?}");
    String::from_utf8(sandbox.read(arguments[arguments.len() - 1])).unwrap()
}

#[test]
fn lcov_functions_lines_and_branches_agree() {
    let lcov = report(&project(), &["--coverage", "c.lcov"], 0);
    let records = |kind| lcov.lines().filter_map(move |line| line.strip_prefix(kind));
    let mut starts: Vec<_> = records("FN:").map(|it| it.split(',').next().unwrap()).collect();
    starts.sort();
    assert_eq!(starts, ["10", "10", "12", "8"]);
    assert_eq!(Vec::from_iter(records("DA:")), ["8,1", "9,1", "10,1", "11,1", "12,1"]);
    assert_eq!(Vec::from_iter(records("BRDA:12,")), ["0,0,-", "0,1,-", "1,0,1"]);
}

#[test]
fn lcov_of_the_demo_names_a_file_that_exists() {
    let sandbox = Sandbox::new();
    sandbox.write("a.test", "** game: demo\n* east\n> east\nVillage Green\n");
    let lcov = report(&sandbox, &["--coverage", "c.lcov"], 0);
    let files: Vec<_> = lcov.lines().filter_map(|line| line.strip_prefix("SF:")).collect();
    assert_eq!(files, ["c-demo.lst"]);
    assert!(sandbox.path(files[0]).is_file());
}

#[test]
fn junit_has_times_which_are_zero_unless_asked_for() {
    let sandbox = project();
    let times = |arguments: &[&str]| -> Vec<f64> {
        let xml = report(&sandbox, arguments, 0);
        let document = roxmltree::Document::parse(&xml).unwrap();
        let elements = document.descendants().filter(|node| node.is_element());
        elements.map(|node| node.attribute("time").unwrap().parse().unwrap()).collect()
    };
    assert_eq!(times(&["--junit", "j.xml"]), [0.0; 3]);
    let measured = times(&["--junit-times", "--junit", "j.xml"]);
    assert!(measured[0] > 0.0 && measured == [measured[0]; 3], "{measured:?}");
}

#[test]
fn junit_tells_of_a_mistake_in_a_test_file() {
    let cases: [(&[u8], _); 2] = [
        (b"** game: game.paw\n* typo\n> ring\n{flga 1 = 1}\n", "b.test:4: "),
        (b"* caf\xE9\n", "save it as UTF-8"),
    ];
    for (text, expected) in cases {
        let sandbox = project();
        sandbox.write("b.test", text);
        let xml = report(&sandbox, &["--junit", "reports/j.xml"], 2);
        let document = roxmltree::Document::parse(&xml).unwrap();
        assert_eq!(document.root_element().attribute("errors"), Some("1"), "{xml}");
        let error = document.descendants().find(|node| node.has_tag_name("error")).unwrap();
        assert!(error.attribute("message").unwrap().contains(expected), "{xml}");
    }
}

#[test]
fn the_coverage_page_lists_each_gap_under_its_cause() {
    let sandbox = project();
    let html = report(&sandbox, &["--coverage", "c.json", "--coverage", "c.html"], 0);
    let json: Value = serde_json::from_slice(&sandbox.read("c.json")).unwrap();
    let lists: Vec<_> = html.split("<details class=\"gaps\"").skip(1).collect();
    let list = |heading: &str| {
        let list = lists.iter().find(|it| it.contains(&format!("<h3>{heading}: "))).expect(heading);
        let list = list.split("</details>").next().unwrap();
        let count = list.matches("<li>").count();
        assert!(list.contains(&format!("<span class=\"count\">{count}<")), "{list}");
        (list, json!(count))
    };
    for (cause, condact, line) in
        [("passed", ">AT<", 9), ("failed", ">ZERO<", 10), ("reached", ">CARRIED<", 11)]
    {
        let (list, count) = list(&format!("Conditions never {cause}"));
        assert!(list.contains(condact) && list.contains(&format!(">game.paw:{line}<")), "{list}");
        assert_eq!(json["totals"]["conditions"][format!("never_{cause}")], count);
    }
    assert!(list("Messages not seen").0.contains("Dong &lt;b&gt;!"));
    assert!(list("Rooms not seen").0.contains("High"));
    let messages = json["games"][0]["messages"].as_array().unwrap();
    assert!(messages.iter().any(|it| it["text"] == "Dong <b>!" && it["covered"] == false));
}

#[test]
fn a_container_is_a_location_but_not_a_room_to_be_reached() {
    let sandbox = Sandbox::new();
    let game = r#"#include <english>
        LOCATION porch 0 { "Cold."; } LOCATION inside 1 { "Lining."; } LOCATION crypt 2 { "Sealed."; }
        OBJECT torch 0 { "A light"; } OBJECT bag 1 { "A bag"; PROPERTY CONTAINER; }"#;
    sandbox.write("game.paw", game);
    sandbox.write("a.test", "** game: game.paw\n* opening\nCold\n");
    let html = report(&sandbox, &["--coverage", "c.json", "--coverage", "c.html"], 0);
    let json: Value = serde_json::from_slice(&sandbox.read("c.json")).unwrap();
    assert_eq!(json["totals"]["locations"], json!({ "covered": 1, "total": 3 }));
    assert_eq!(json["totals"]["rooms"], json!({ "covered": 1, "total": 2 }));
    assert!(html.contains("Rooms not seen: <span class=\"count\">1<"));
}

#[test]
#[cfg(unix)]
fn a_new_games_job_says_which_variable_to_set() {
    let sandbox = Sandbox::new();
    assert!(sandbox.pawprint(&["new", "."]).stdout.contains("PAWPRINT_REPOSITORY"));
    let job = String::from_utf8(sandbox.read(".github/workflows/test.yml")).unwrap();
    let script = job.split_once("run: |\n").unwrap().1.split_once("      - ").unwrap().0;
    let run = |address| {
        let mut shell = std::process::Command::new("sh");
        shell.args(["-c", &format!("cargo() {{ echo \"$@\"; }}\n{script}")]);
        let output = shell.env("PAWPRINT_REPOSITORY", address).output().unwrap();
        (output.status.success(), String::from_utf8(output.stdout).unwrap())
    };
    let (is_installed, said) = run("");
    assert!(!is_installed && said.starts_with("::error::Set the variable PAWPRINT_REPOSITORY"));
    assert_eq!(run("there"), (true, "install --locked --git there pawprint\n".into()));
}
