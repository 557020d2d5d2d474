use std::collections::BTreeSet;

use pawprint_database::{Game, Warning};
use pawprint_inspect::{Finding, LintCode, Severity, Subject, lint, lint_parts};
use pawprint_media::Snapshot;

use crate::sketch::{scrambled, sketch};

fn summary(findings: &[Finding]) -> String {
    let line = |found: &Finding| format!("{} {} at {}", found.severity, found.code, found.place);
    findings.iter().map(line).collect::<Vec<_>>().join(", ")
}

/// What is found, a sketch with the mistake, and innocent twins of it.
/// A twin that starts with `+` is the faulty sketch with more statements.
#[rustfmt::skip]
const CASES: &[(&str, &str, &[&str])] = &[
    ("error past-end-of-table at process 0 entry 0 condact 1", "0 20 _: AT 1 MESSAGE 0", &["+message Hi"]),
    ("error past-end-of-table at process 1 entry 0 condact 0", "1 _ _: LET 38 2", &["1 _ _: LET 38 1"]),
    ("error past-end-of-table at process 1 entry 0 condact 0", "1 _ _: CREATE 1", &["+object 252"]),
    ("error past-end-of-table at process 1 entry 0 condact 0", "1 _ _: PROCESS 3", &["+3 _ _: DONE"]),
    ("error past-end-of-table at process 1 entry 0 condact 0", "1 _ _: SYSMESS 55", &["+system Hi"]),
    ("error past-end-of-table at location 1 exit 1", "exit 1 2", &["+room"]),
    ("error past-end-of-table at picture 1 command 0", "gosub 1 2", &["+room The roof of every house"]),
    ("warning past-end-of-table at process 1 entry 0 condact 0", "1 _ _: AT 2", &["1 _ _: ATLT 2"]),
    ("warning past-end-of-table at process 1 entry 0 condact 0", "1 _ _: PLACE 0 9", &["1 _ _: PLACE 0 253"]),
    ("warning past-end-of-table at process 1 entry 0 condact 1", "1 _ _: DONE GOTO 9", &["1 _ _: DONE GOTO 1"]),
    ("error not-a-container at process 0 entry 0 condact 0", "room; object 0; object 0; 0 20 _: AUTOP 2",
        &["room; object 0; container 0; 0 20 _: AUTOP 2"]),
    ("warning container-without-location at object 2", "object 0; container 0", &["+room Inside of the old bag"]),
    ("note container-without-location at object 1", "container 0", &["object 0"]),
    ("warning container-without-location at object 1", "container 0; 0 20 _: AUTOP 1", &[]),
    ("note object-never-appears at object 2", "room; object 0; container 252", &["+0 20 _: AUTOT 2", "+1 _ _: LET 51 2"]),
    ("error process-recursion at process 3 entry 0 condact 0", "1 _ _: PROCESS 3; 3 _ _: PROCESS 3",
        &["1 _ _: PROCESS 3 PROCESS 3; 3 _ _: DONE PROCESS 3"]),
    ("warning process-recursion at process 1 entry 0 condact 1",
        "1 _ _: CHANCE 9 PROCESS 3; 3 _ _: PROCESS 1", &["1 _ _: CHANCE 9 PROCESS 3; 3 _ _: PROCESS 2"]),
    ("warning unreachable-location at location 2", "room Attic; exit 2 0; 0 20 _: AT 0 PLUS 38 1", &[
        "+exit 1 2", "+0 21 _: GOTO 2", "+0 21 _: LET 38 2", "+0 21 _: AT 1 PLUS 38 1", "+0 21 _: RESET 2",
        "+0 21 _: COPYFF 60 38; 2 _ _: LET 60 2", "+0 21 _: COPYOF 0 38; 2 _ _: PLACE 0 2",
        "+0 21 _: RANDOM 38", "room; exit 2 0",
    ]),
    ("warning unreachable-location at location 2, warning unreachable-location at location 3",
        "room Attic; room Roof; exit 2 3; exit 3 2", &["+exit 0 3"]),
    ("note unreachable-location at location 2", "room A cell with no way out", &["room Spare", "+1 _ _: PICTURE 2"]),
    ("note unreachable-location at location 2", "room Attic; exit 2 0; 0 20 _: EXTERN 1", &["+0 21 _: EXTERN 38"]),
    ("warning object-never-appears at object 1", "object 252; 0 20 _: CARRIED 1 DESTROY 1", &[
        "+1 _ _: CREATE 1", "+1 _ _: PLACE 1 1", "+1 _ _: SWAP 0 1", "+1 _ _: COPYOO 0 1",
        "+1 _ _: COPYFO 38 1", "+0 21 _: WHATO PUTO 254", "+1 _ _: LET 51 1 PUTO 255",
    ]),
    ("note object-never-appears at object 1", "object 252; 0 20 50: WHATO PUTO 1; 0 21 _: WHATO EQ 54 254 PUTO 1",
        &["+0 22 51: WHATO PUTO 1"]),
    ("note object-never-appears at object 1", "room; object 2", &["+container 0", "+1 _ _: LISTAT 2"]),
    ("warning shadowed-entry at process 0 entry 1", "0 20 _: DONE; 0 20 50: OK", &[
        "0 20 50: DONE; 0 20 _: OK", "0 20 _: CLS; 0 20 50: OK", "0 20 _: AUTOG; 0 20 50: OK",
        "0 20 _: QUIT; 0 20 50: OK", "0 20 _: CHANCE 50 DONE; 0 20 50: OK", "0 20 _: PARSE DONE; 0 20 50: OK",
        "0 20 _: RAMLOAD 255 DESC; 0 20 50: OK", "0 20 _: MOVE 38 DESC; 0 20 50: OK",
        "0 20 _: CLS AT 1 DONE; 0 20 50: OK", "0 20 _: PROCESS 3; 0 20 50: OK; 3 _ _: DONE",
        "0 20 _: DONE; 0 21 _: LET 33 20; 0 20 50: OK", "0 20 50: DONE; 0 20 60: DOALL 255; 0 20 50: OK",
        "0 20 _: DONE; 0 21 _: PROCESS 3; 0 20 50: OK; 3 _ _: LET 33 20",
    ]),
    ("warning shadowed-entry at process 0 entry 1", "0 20 _: PRESENT 0 LT 31 9 INVEN; 0 20 _: EQ 31 3 CARRIED 0 OK", &[
        "0 20 _: CARRIED 0 INVEN; 0 20 _: PRESENT 0 OK", "0 20 _: ABSENT 0 INVEN; 0 20 _: ISAT 0 1 OK",
        "0 20 _: AT 1 DONE; 0 20 _: GOTO 1; 0 20 _: AT 1 OK",
    ]),
    ("warning shadowed-entry at process 2 entry 1", "2 20 _: AT 1 DONE; 2 21 _: AT 1 CLS", &["+2 _ _: LET 58 128"]),
    ("warning impossible-entry at process 1 entry 0", "1 _ _: AT 0 AT 1 CLS", &["1 _ _: AT 0 GOTO 1 AT 1 CLS"]),
    ("warning flag-never-set at process 1 entry 0 condact 0", "1 _ _: NOTZERO 60 MINUS 60 1; 2 _ _: CLEAR 60 EQ 60 1", &[
        "+0 20 _: SET 60", "+0 20 _: PLUS 60 1", "+0 20 _: COPYFF 38 60", "+0 20 _: WEIGH 0 60",
        "+0 20 _: ADD 31 60", "+0 20 _: EXTERN 60", "1 _ _: NOTZERO 1 EQ 33 20 GT 55 1 ZERO 0",
    ]),
    ("warning flag-never-set at process 1 entry 0 condact 0", "1 _ _: EQ 5 1; 0 20 _: LOAD", &["+0 21 _: LET 5 9"]),
    ("note flag-never-set at process 1 entry 0 condact 0", "1 _ _: EQ 60 1; 0 20 _: AT 0 LOAD", &["+0 21 _: SET 60"]),
    ("warning word-collision at vocabulary", "noun SCREWDRIVER 50; noun SCREW 51", &["noun SCREWDRIVER 50; noun SCREW 50"]),
    ("warning word-collision at vocabulary", "verb LIGHT 50; noun LIGHTER 50", &["verb LIGHT 50; noun LAMP 50"]),
    ("note message-never-printed at message 0", "message Hi; 1 _ _: DONE MES 0", &["+2 _ _: MES 0", "message"]),
    ("note message-never-printed at system message 55", "system Hi", &["+1 _ _: PROMPT 55", "+1 _ _: LET 42 55"]),
    ("error endless-description at process 1 entry 0 condact 0", "1 _ _: DESC", &[
        "1 _ _: CHANCE 50 DESC", "1 _ _: AT 0 DONE; 1 _ _: DESC", "1 _ _: PROCESS 3 DESC; 3 _ _: AT 1 END",
    ]),
    ("error endless-description at process 2 entry 0 condact 2", "2 _ _: AT 1 CLS DESC", &[
        "2 _ _: AT 1 GOTO 0 DESC", "+1 _ _: GOTO 0", "2 _ _: AT 1 PROCESS 3 DESC; 3 _ _: GOTO 0",
        "2 _ _: NOTZERO 2 DESC; 0 20 _: LET 2 3",
    ]),
    ("note process-never-called at process 3", "3 _ _: CLS", &["+2 _ _: PROCESS 3"]),
];

#[test]
fn each_mistake_is_found_and_its_innocent_twins_are_not() {
    for &(expected, faulty, twins) in CASES {
        assert_eq!(summary(&lint(&sketch(faulty))), expected, "{faulty}");
        for twin in twins {
            let twin = twin.replace('+', &format!("{faulty}; "));
            assert_eq!(summary(&lint(&sketch(&twin))), "", "{twin}");
        }
    }
}

#[test]
fn parts_are_checked_against_each_other() {
    let sequel = "0 20 _: AT 0 LOAD; 1 _ _: EQ 60 1 CARRIED 1 RESET 1; object 252";
    let cases = [
        ("object 0; 0 20 _: LET 60 1 SAVE", sequel, ""),
        ("object 0; 0 20 _: SAVE", sequel, "warning flag-never-set at process 1 entry 0 condact 0"),
        ("room", "0 20 _: AT 0 LOAD", "error parts-disagree at game"),
        ("object 0", "0 20 _: AT 0 LOAD", "error parts-disagree at game"),
        ("room", "0 20 _: LOAD", "warning parts-disagree at game"),
    ];
    for (first, second, expected) in cases {
        let findings = lint_parts(&[sketch(first), sketch(second)]);
        assert_eq!(summary(&findings), expected, "{first} / {second}");
        assert!(findings.iter().all(|finding| finding.part == 1));
    }
}

#[test]
fn what_could_not_be_read_is_a_finding() {
    let mut subject = sketch("");
    subject.game.warnings.push(Warning::MissingPage { page: 1 });
    assert_eq!(summary(&lint(&subject)), "warning damaged-database at game");
}

#[test]
fn scrambled_databases_give_one_line_findings_and_no_panic() {
    let mut random = fastrand::Rng::with_seed(3);
    let mut codes = BTreeSet::new();
    for _ in 0..300 {
        for finding in lint_parts(&[scrambled(&mut random), scrambled(&mut random)]) {
            assert!(!finding.message.contains(char::is_control), "{finding:?}");
            codes.insert(finding.code);
        }
    }
    assert!(codes.len() >= 10, "the games are too alike: {codes:?}");
}

#[test]
fn the_manual_lists_every_code() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/lint-and-diff.md");
    let manual = std::fs::read_to_string(path).unwrap();
    for code in LintCode::ALL {
        assert!(manual.contains(&format!("| `{code}` |")), "{code}");
    }
}

#[test]
fn published_games_have_no_errors() {
    let Some(corpus) = pawprint_corpus::find() else { return };
    for game in corpus.paw_games() {
        let snapshot = Snapshot::read(&std::fs::read(&game.prompt).unwrap()).unwrap();
        let decoded = Game::from_banks(&snapshot.banks, snapshot.model).unwrap();
        let mut findings = lint(&Subject::new(&game.name, decoded));
        findings.retain(|finding| finding.severity == Severity::Error);
        assert_eq!(summary(&findings), "", "{}", game.name);
    }
}
