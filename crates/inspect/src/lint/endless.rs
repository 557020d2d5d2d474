//! A DESC in process 1 or 2 that leads back to itself, so that the player is never asked again.

use pawprint_database::{Changes, Condact, Op, flag};

use super::flow::{live, may_end_table, may_skip};
use super::{Code, Linter, Place, Severity};

/// What the interpreter alters as it describes a location.
const RESTLESS_FLAGS: [u8; 7] = [
    flag::DESCRIBE_TIMER,
    flag::DARK_DESCRIBE_TIMER,
    flag::UNLIT_DESCRIBE_TIMER,
    flag::PICTURE_CONTROL,
    flag::SCROLL_TOP,
    flag::SCREEN_MODE,
    flag::SPLIT_LINE,
];

/// Whether this can break the loop, from however deep a call.
fn escapes(op: Op) -> bool {
    matches!(op, Op::End | Op::Reset | Op::Load | Op::RamLoad | Op::Quit | Op::Extern)
}

impl Linter<'_> {
    pub(super) fn check_descriptions(&mut self) {
        for process in [1, 2] {
            let Some(place) = self.endless_desc(process) else { continue };
            let message = format!(
                "DESC starts process {process} again, and nothing that led here has changed, so the \
                 game describes the location for ever; guard it with a flag that the entry alters"
            );
            self.report(Code::EndlessDescription, Severity::Error, place, message);
        }
    }

    fn endless_desc(&self, process: u8) -> Option<Place> {
        let flow = self.flow;
        // All that may change between one pass and the next.
        let mut changes =
            Changes { flags: RESTLESS_FLAGS.into_iter().collect(), ..Changes::default() };
        if process == 2 {
            if flow.may_run(1, escapes) {
                return None;
            }
            changes.include(flow.changes(&Condact { op: Op::Process, args: [1, 0], address: 0 }));
        }
        for (_, entry, row) in flow.entries().filter(|it| it.0 == process) {
            let condacts = live(row);
            for condact in condacts {
                let leaves = match condact.op {
                    Op::Desc => false,
                    Op::Process => flow.may_run(condact.args[0], escapes),
                    op => escapes(op) || op.ends_table() || may_end_table(op),
                };
                if leaves {
                    return None;
                }
                changes.include(flow.changes(condact));
            }
            let holds_again = |condact: &Condact| {
                !may_skip(condact.op)
                    || condact.condition().is_some_and(|it| !changes.affect(it.variable))
            };
            let is_matched = changes.flags.contains(flag::MATCH_WORDS)
                && row.heading_conditions().next().is_some();
            if condacts.last().is_some_and(|last| last.op == Op::Desc)
                && !is_matched
                && condacts.iter().all(holds_again)
            {
                return Some(Place::Condact { process, entry, condact: condacts.len() - 1 });
            }
        }
        None
    }
}
