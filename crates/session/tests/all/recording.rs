//! What is recorded at any pace passes as a test.

use pawprint_session::{MemoryStore, Pace, Store};
use pawprint_testing::{Heading, Suite, TestFile};

use crate::rig::{SOURCE, location, options, play, start, text};

#[test]
fn a_recording_begun_in_play_passes_through_luck_undo_and_changes_of_pace() {
    for [first, second] in [[Pace::Scripted, Pace::Frames], [Pace::Frames, Pace::Untimed]] {
        let store = MemoryStore::default();
        let mut session = start(options(&store, first));
        play(&mut session, "n,/record a.test,roll,n,roll,/undo,s,roll");
        session.set_pace(second);
        play(&mut session, "roll,s,/undo 9,roll,/record off,n");

        let text = check_passes(&store);
        assert!(text.to_lowercase().matches("> roll").count() >= 4, "{text}");
    }
}

#[test]
fn an_unseen_recording_fixes_the_luck_and_needs_a_snapshot_only_where_a_test_would_differ() {
    let store = MemoryStore::default();
    play(&mut start(options(&store, Pace::Scripted)), "n,n,save,pos");
    store.write("a.paw".as_ref(), SOURCE.as_bytes()).unwrap();
    let (mut options, mut heading) = (options(&store, Pace::Live), Heading::default());
    heading.game = "a.paw".into();
    (options.record, options.is_recording_unseen) = (Some(("a.test".into(), heading)), true);
    let mut session = start(options);
    play(&mut session, "roll,n,roll,/undo 2,roll");
    session.set_pace(Pace::Frames);
    play(&mut session, "roll");
    session.set_pace(Pace::Untimed);
    let text = check_passes(&store);
    assert!(text.contains(">{seed ") && !text.contains(".szx"), "{text}");
    assert_eq!(text.to_lowercase().matches("> roll").count(), 3, "{text}");

    play(&mut session, "load,pos,roll");
    assert_eq!(location(&session), 2);
    assert!(check_passes(&store).contains("a-1.szx"));
}

fn check_passes(store: &MemoryStore) -> String {
    let folder = tempfile::tempdir().unwrap();
    for name in store.list("".as_ref()).into_iter().filter(|name| name.starts_with('a')) {
        std::fs::write(folder.path().join(&name), store.read(name.as_ref()).unwrap()).unwrap();
    }
    let text = text(store, "a.test");
    let file = TestFile::parse(folder.path().join("a.test"), &text).unwrap();
    let report = Suite::new(vec![file], &Default::default()).run(|_| {});
    assert!(report.passed(), "{text}\n{:#?}", report.results);
    text
}
