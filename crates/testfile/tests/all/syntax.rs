//! Reading test files.

use pawprint_database::{CARRIED, Database, NOT_CREATED, State, WORN};
use pawprint_testfile::{
    Action, Changes, Check, CheckKind, Condition, Luck, Reference, Refresh, TestFile, read_commands,
};

fn parse(text: &str) -> TestFile {
    TestFile::parse("suite/a.test", text).unwrap()
}

fn check(line: &str) -> Check {
    parse(&format!("** game: g\n* t\n{line}")).tests[0].opening[0].clone()
}

fn error_lines(text: &str) -> Vec<usize> {
    TestFile::parse("a.test", text).unwrap_err().iter().map(|error| error.line).collect()
}

#[test]
fn steps_are_read_as_regtest_and_people_write_them() {
    let cases = [
        (">  Take Lamp", Action::Line("Take Lamp".into())),
        (">", Action::Line(String::new())),
        (">{line} {x}", Action::Line("{x}".into())),
        (">{fileref_prompt} pos", Action::Line("pos".into())),
        (">{char}", Action::Key('\r')),
        (">{CHAR} Space", Action::Key(' ')),
        (">{char} 5", Action::Key('5')),
        (">{char} }", Action::Key('}')),
        (">{char} 65", Action::Key('A')),
        (">{char} 0x41", Action::Key('A')),
        (">{timer}", Action::Timer),
        (">{arrange} 80 24", Action::Nothing),
        (">{Set Flag 30=5}", Action::SetFlag { flag: Reference::Number(30), value: 5 }),
        (">{seed 7}", Action::Seed(7)),
        (">{chance FAIL}", Action::Chance(Luck::Fail)),
        (r">{commands lists\Win it.txt}", Action::Commands("suite/lists/Win it.txt".into())),
        (">{tape} \"b.tap\"", Action::Tape("suite/b.tap".into())),
    ];
    for (line, action) in cases {
        assert_eq!(parse(&format!("** game: g\n* t\n{line}")).tests[0].steps[0].action, action);
    }
}

#[test]
fn text_is_looked_for_within_one_line() {
    let output = "A lamp, a <lamp>.\n* aaa *";
    let cases = [
        ("lamp", 2),
        ("Lamp", 0),
        ("{count=2} aa", 2),
        ("{text} * a", 1),
        (r"/\.\s+\*", 0),
        (r"/(?i)^a LAMP", 1),
        (r"/(?P<it>lamp).*(?P=it)", 1),
        (r"/(?<!<)lamp(?=,)", 1),
        (r"/\<lamp\>\.\Z", 1),
        (r"/a{,2} \*", 1),
        (r"/[[<]lamp[]>]", 1),
        (r"/[&&,~~]", 1),
        (r"/\101\040[\154]amp", 1),
        (r"/(a)\1", 1),
        (r"/(?ai)\bLAMP\b[\W]", 2),
        ("{graphic} {count=0} zebra", 0),
    ];
    for (line, expected) in cases {
        let CheckKind::Text { pattern, .. } = check(line).kind else { panic!("{line}") };
        assert_eq!(pattern.count(output), Ok(expected), "{line}");
    }
    let stacked = check("{Vital} !{status}{count=3} x");
    assert!(stacked.vital && stacked.negated && stacked.on_screen);
}

#[test]
fn the_ascii_flag_narrows_classes_for_as_long_as_it_holds() {
    for (line, expected) in [(r"/^\w+$", 1), (r"/(?a)^\w+$", 0), (r"/(?a:\w\b)\w", 1)] {
        let CheckKind::Text { pattern, .. } = check(line).kind else { panic!("{line}") };
        assert_eq!(pattern.count("año"), Ok(expected), "{line}");
    }
}

#[test]
fn a_precommand_is_any_step() {
    let file = parse("** game: g\n** pre: {include} _a\n** pre: {char} y\n* t\nx\n* _a\n>{timer}");
    let actions: Vec<_> = file.tests[0].steps.iter().map(|step| step.action.clone()).collect();
    assert_eq!(actions, [Action::Timer, Action::Key('y')]);
    for mistake in ["{includ} t", "{include} nothing"] {
        assert_eq!(error_lines(&format!("** game: g\n** pre: {mistake}\n* t\nx")), [2]);
    }
}

#[test]
fn a_refresh_touches_only_the_lines_of_a_recorded_check() {
    let cases = [
        ("{exact} a\n# b\n{exact} c\nd", "x\n\n z", "{exact} x\n# b\n{exact}\n{exact}  z\nd"),
        ("{exact} a\r{exact} b\r{exact} c\rd", "", "{exact}\rd"),
        ("{prompt} a", "b >", "{prompt} b >"),
        ("{changes object 1 at 2}", "none", "{changes none}"),
        ("{ended}\n{exact} a", "", "{exact} a"),
    ];
    for (old, actual, new) in cases {
        let [old, new] = [old, new].map(|checks| format!("** game: g\n* t\n{checks}"));
        let checks = &parse(&old).tests[0].opening;
        assert_eq!(Refresh::apply(&checks[0].refresh(actual, checks), &old), new);
    }
    for by_hand in ["a", "{vital} {exact} a", "{changes flag 3 > 0}", "{ended}", "{location 1}"] {
        assert_eq!(check(by_hand).refresh("none", &[]), None, "{by_hand}");
    }
}

#[test]
fn exact_lines_are_the_whole_output() {
    let CheckKind::Exact(text) = check("{exact} * Hall\n{exact}\n{exact}   > {x}").kind else {
        panic!()
    };
    assert!(text.matches("* Hall  \n\n  > {x}\n"));
    for other in ["* Hall\n  > {x}", "* Hall\n\n> {x}", "* Hall\n\n  > {x}\nMore", "* Hall"] {
        assert!(!text.matches(other), "{other}");
    }
}

#[test]
fn every_mistake_is_reported_with_its_line() {
    let mistakes = [
        "{flag 30}",
        "{flag 300 = 1}",
        "{flag 30 => 1}",
        "{flag 30 = -1}",
        "{flag 30 = 1",
        "{flag 30 = 1} text",
        "{location}",
        "{object 3 lost}",
        "{ended now}",
        "{count=-1} x",
        "{count=2} {ended}",
        "{screen}",
        "!{screen a.png}",
        "{changes}",
        "{image=1}",
        "{nonsense}",
        "!",
        "/",
        "/(",
        ">{wibble}",
        ">{set flag 3 > 1}",
        ">{seed x}",
        ">{chance maybe}",
        ">{char} two",
        ">{mouse} 1 2",
        ">{include} nothing",
        ">{include} t",
        "** colour: red",
        "** seed: 1",
        "* t",
        "*",
    ];
    let text = format!("** game: g\n* t\n{}", mistakes[..29].join("\n"));
    assert_eq!(error_lines(&text), Vec::from_iter(3..32));
    for mistake in &mistakes[29..] {
        assert_eq!(error_lines(&format!("** game: g\n* t\n{mistake}")), [3]);
    }
    assert_eq!(error_lines(""), [1]);
    assert_eq!(error_lines("** game: g\n* _fragment\n> look"), [1]);
    assert_eq!(error_lines("# no game\n* t"), [2]);
    assert_eq!(error_lines("** game: g\n> look\n* t"), [2]);
}

#[test]
fn includes_bring_steps_and_their_checks() {
    let file = parse(
        "** game: g\n** interpreter: glulxe -q\n** pre: verbose\n*****\n\
         * a\n>{include} _b\nafter\n> two\n* _b\nopening\n> one\nown",
    );
    let steps = file.tests[0].steps.iter();
    let steps: Vec<_> = steps.map(|step| (step.line, &*step.source, step.checks.len())).collect();
    assert_eq!(steps, [(3, "verbose", 0), (11, "one", 2), (8, "two", 0)]);
    assert!(file.tests[0].opening.is_empty());
}

#[test]
fn includes_that_loop_or_swell_are_refused() {
    assert_eq!(error_lines("** game: g\n* a\n>{include} b\n* b\n>{include} a"), [5]);
    for (tests, copies, why) in [(80, 2, "million steps"), (5000, 1, "deep")] {
        let test = |n| format!("* t{n}\n{}", format!(">{{include}} t{}\n", n + 1).repeat(copies));
        let tests: String = (0..tests).map(test).chain([format!("* t{tests}\n> x")]).collect();
        let errors = TestFile::parse("a.test", &format!("** game: g\n{tests}")).unwrap_err();
        assert!(errors[0].message.contains(why), "{errors:?}");
    }
}

#[test]
fn an_editor_s_habits_change_nothing() {
    let clean = "** game: g\n\n* t\n> look\n{exact}  Hall\n{exact}\n/l$\n{flag 1 < 2}\n";
    let list = "# Start\nnorth\n\n> get lamp\n";
    let habits: [fn(&str) -> String; 5] = [
        |text| text.replace('\n', "\r\n"),
        |text| text.replace('\n', "\r"),
        |text| text.replace('\n', " \t\r\n  "),
        |text| format!("\u{FEFF}{text}"),
        |text| text.trim_end().into(),
    ];
    let commands = read_commands(list);
    let read: Vec<_> = commands.iter().map(|command| (command.line, &*command.text)).collect();
    assert_eq!(read, [(2, "north"), (4, "get lamp")]);
    for habit in habits {
        assert_eq!(parse(&habit(clean)), parse(clean));
        assert_eq!(read_commands(&habit(list)), commands);
    }
}

#[test]
fn conditions_say_what_is_so() {
    let (locations, objects) = (vec![Default::default(); 6], vec![Default::default(); 4]);
    let database = Database { locations, objects, ..Database::default() };
    let subject = pawprint_inspect::Subject::new("", database.into());
    let before = State::at_start(subject.database());
    let mut state = before.clone();
    (state.flags[30], state.flags[38]) = (10, 4);
    state.objects[..4].copy_from_slice(&[CARRIED, WORN, 4, NOT_CREATED]);
    let cases = [
        ("flag 30 = 10", true, "flag 30 = 10"),
        ("flag score > 10", false, "flag score = 10"),
        ("flag 30 >= 10", true, "flag 30 = 10"),
        ("flag 30 <= 9", false, "flag 30 = 10"),
        ("flag 30 < 11", true, "flag 30 = 10"),
        ("flag 30 != 10", false, "flag 30 = 10"),
        ("location 3", false, "location 4"),
        ("object 0 carried", true, "object 0 carried"),
        ("object 0 here", false, "object 0 carried"),
        ("object 1 absent", false, "object 1 worn"),
        ("object 2 here", true, "object 2 at 4"),
        ("object 2 at 5", false, "object 2 at 4"),
        ("object 3 absent", true, "object 3 not created"),
        ("ended", false, "not ended"),
    ];
    let ask =
        |text: &str| text.parse::<Condition>().unwrap().evaluate_state(&state, false, &subject);
    for (text, holds, actual) in cases {
        let found = ask(text).unwrap();
        assert_eq!((found.holds, &*found.actual), (holds, actual), "{text}");
        assert_eq!(text.parse::<Condition>().unwrap().to_string(), text);
    }
    assert!(ask("flag scroe = 1").is_err() && ask("object 250 absent").is_err());

    let mut after = before.clone();
    after.flags[30] = 1;
    for (list, holds) in [("flag score > 0", true), ("flag 30 = 2", false), ("none", false)] {
        let CheckKind::Changes(changes) = check(&format!("{{changes {list}}}")).kind else {
            panic!()
        };
        let found = changes.evaluate(Some(&before), Some(&after), Some(&subject)).unwrap();
        assert_eq!(found.holds, holds, "{list}");
    }
}

#[test]
fn changes_read_back_as_they_are_written() {
    let mut before = State::at_start(&Database::default());
    before.objects[0] = 1;
    let mut after = before.clone();
    (after.flags[30], after.flags[38], after.objects[0]) = (5, 2, WORN);
    let changes = Changes::between(&before, &after);
    assert_eq!(changes.to_string(), "location 2, object 0 worn, flag 30 = 5");
    assert_eq!(check(&format!("{{changes {changes}}}")).kind, CheckKind::Changes(changes));
}
