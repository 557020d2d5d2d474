//! What is recorded at any pace passes as a test.

use pawprint_session::{MemoryStore, Pace, Store};
use pawprint_testing::{Suite, TestFile};

use crate::rig::{options, play, start, text};

#[test]
fn a_recording_begun_in_play_passes_through_luck_undo_and_changes_of_pace() {
    for [first, second] in [[Pace::Scripted, Pace::Frames], [Pace::Frames, Pace::Untimed]] {
        let store = MemoryStore::default();
        let mut session = start(options(&store, first));
        play(&mut session, "n,/record a.test,roll,n,roll,/undo,s,roll");
        session.set_pace(second);
        play(&mut session, "roll,s,/undo 9,roll,/record off,n");

        let folder = tempfile::tempdir().unwrap();
        for name in store.list("".as_ref()).into_iter().filter(|name| name.starts_with('a')) {
            std::fs::write(folder.path().join(&name), store.read(name.as_ref()).unwrap()).unwrap();
        }
        let text = text(&store, "a.test");
        assert!(text.to_lowercase().matches("> roll").count() >= 4, "{text}");
        let file = TestFile::parse(&folder.path().join("a.test"), &text).unwrap();
        let report = Suite::new(vec![file], &Default::default()).run(|_| {});
        assert!(report.passed(), "{text}\n{:#?}", report.results);
    }
}
