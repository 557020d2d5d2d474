//! Answers QUIT and SAVE on the real interpreter, as the native rules take them to be answered.

use pawprint_driver::Wait;

/// In one turn.
const MOST_QUESTIONS: usize = 8;
const SAVE_NAME: &str = "POSITION";

/// Types answers until the game asks nothing more, and tells whether it came to that. `send` types a line
/// and gives the next wait, or `None` if play cannot go on.
pub(crate) fn answer_all(
    mut wait: Wait,
    yes: Option<&str>,
    mut send: impl FnMut(&str) -> Option<Wait>,
) -> bool {
    let mut questions = 0..MOST_QUESTIONS;
    while matches!(wait, Wait::YesNo | Wait::FileName) {
        let answer = if wait == Wait::YesNo { yes } else { Some(SAVE_NAME) };
        let Some(next) = questions.next().and(answer).and_then(&mut send) else { return false };
        wait = next;
    }
    true
}
