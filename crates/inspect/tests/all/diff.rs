use pawprint_database::{Database, State};
use pawprint_inspect::{Change, Difference, Topic, diff, diff_states};

use crate::sketch::{scrambled, sketch};

fn headlines(differences: &[Difference]) -> String {
    let headline = |found: &Difference| format!("{:?} {}", found.change, found.topic);
    differences.iter().map(headline).collect::<Vec<_>>().join(", ")
}

#[test]
#[rustfmt::skip]
fn each_edit_is_one_difference() {
    let cases = [
        ("message Hi", "message Hi", ""),
        ("message Hi; 1 _ _: MES 0", "message Ho; 1 _ _: MES 0", "Changed message 0"),
        ("system Hi", "", "Removed system message 55"),
        ("", "room Attic", "Added location 2"),
        ("", "exit 1 1", "Changed exits of location 1"),
        ("", "gosub 1 0", "Changed picture 1"),
        ("object 0", "container 0", "Changed object 1"),
        ("verb GET 20; 0 20 _: OK", "verb TAKE 20; verb GET 20; 0 20 _: OK", "Added word TAKE"),
        ("verb GET 20", "noun GET 20", "Changed word GET"),
        ("0 20 _: OK; 0 22 _: OK", "0 20 _: OK; 0 21 _: OK; 0 22 _: OK", "Added process 0 entry 1"),
        ("0 20 _: OK; 0 21 _: OK", "0 21 _: OK", "Removed process 0 entry 0"),
        ("0 20 _: OK", "0 21 _: CLS", "Removed process 0 entry 0, Added process 0 entry 0"),
        ("0 20 _: AT 1 OK", "0 21 _: AT 1 OK", "Changed process 0 entry 0"),
        ("1 _ _: AT 1 SET 60 DESC", "1 _ _: CLS; 1 _ _: AT 1 SET 61 DESC",
            "Added process 1 entry 0, Changed process 1 entry 1, formerly 0"),
        ("1 _ _: CLS; 1 _ _: AT 1 SET 60 DESC", "1 _ _: AT 1 SET 61 DESC",
            "Removed process 1 entry 0, Changed process 1 entry 0, formerly 1"),
        ("", "3 _ _: CLS", "Added process 3, Added process 3 entry 0"),
    ];
    for (old, new, expected) in cases {
        assert_eq!(headlines(&diff(&sketch(old), &sketch(new))), expected, "{old} / {new}");
    }
}

#[test]
fn what_is_drawn_counts_and_where_it_is_stored_does_not() {
    type Edit = fn(&mut Database);
    let cases: &[(Edit, &str)] = &[
        (
            |new| new.fonts[0][8] = 1,
            "changed font 1\n  - 33: [00, 00, 00, 00, 00, 00, 00, 00]\n  + 33: [01, 00, 00, 00, 00, 00, 00, 00]",
        ),
        (|new| new.fonts.clear(), "removed font 1"),
        (|new| new.defaults.border = 2, "changed defaults\n  - border 0\n  + border 2"),
        (|new| new.messages[0].bytes.extend([16, 2]), "changed message 0\n  - Hi\n  + Hi{16}{2}"),
        (
            |new| new.processes[1].entries[0].condacts[1].args[0] = 9,
            "changed process 1 entry 0\n    _ _\n      CLS\n  -   PAUSE 5\n  +   PAUSE 9",
        ),
        (|new| new.messages[0].address = 9, ""),
        (|new| new.processes[1].entries[0].condacts[0].address = 9, ""),
    ];
    let mut old = sketch("message Hi; 1 _ _: CLS PAUSE 5");
    old.game.database.fonts.push([0; 768]);
    for (edit, expected) in cases {
        let mut new = old.clone();
        edit(&mut new.game.database);
        let shown: String = diff(&old, &new).iter().map(ToString::to_string).collect();
        let uncommented: Vec<&str> =
            shown.lines().filter_map(|line| line.split(" ; ").next()).collect();
        assert_eq!(uncommented.join("\n"), *expected);
    }
}

#[test]
fn states_differ_in_flags_and_objects_but_not_in_the_rubbish_after_them() {
    let game = sketch("");
    let old = State::at_start(game.database());
    let mut new = old.clone();
    (new.flags[38], new.flags[60], new.objects[0], new.objects[9]) = (1, 7, 1, 99);
    let shown =
        |game| diff_states(&old, &new, game).iter().map(ToString::to_string).collect::<Vec<_>>();
    assert_eq!(
        shown(None),
        ["flag 38 (location): 0 -> 1", "flag 60: 0 -> 7", "object 0: carried -> location 1"]
    );
    assert_eq!(
        shown(Some(&game))[2],
        "object 0 (A lamp): carried -> location 1 \"A yard open to the sky\""
    );
}

#[test]
fn the_entries_added_and_removed_account_for_any_two_tables() {
    let mut random = fastrand::Rng::with_seed(5);
    for _ in 0..200 {
        let (old, new) = (scrambled(&mut random), scrambled(&mut random));
        assert_eq!(diff(&old, &old), []);
        let differences = diff(&old, &new);
        let count = |change| {
            let entries =
                differences.iter().filter(|found| matches!(found.topic, Topic::Entry { .. }));
            entries.filter(|found| found.change == change).count()
        };
        let [before, after] = [&old, &new].map(|subject| {
            subject.database().processes.iter().map(|table| table.entries.len()).sum::<usize>()
        });
        assert_eq!(before + count(Change::Added), after + count(Change::Removed));
        for difference in differences {
            assert!(!difference.to_string().contains(|c: char| c.is_control() && c != '\n'));
        }
    }
}
