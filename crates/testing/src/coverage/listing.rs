//! The rules as lines of text, for coverage tools to show where a game has no source.

use std::path::Path;

use pawprint_inspect::{FindingPlace as Place, Subject};

use super::lcov::Lines;

/// The listing, and where its entries and condacts lie once it is saved as `path`.
pub(super) fn listing(subject: &Subject, path: &Path) -> (String, Lines) {
    let (mut rows, mut lines) = (Vec::new(), Lines::new());
    let mut add = |place: Option<Place>, code: String, comment: String| {
        rows.push(if comment.is_empty() { code } else { format!("{code:19} ; {comment}") });
        lines.extend(place.map(|place| (place, (path.to_owned(), rows.len()))));
    };
    for (process, table) in (0..=u8::MAX).zip(&subject.database().processes) {
        add(None, format!("Process {process}"), String::new());
        for (entry, row) in table.entries.iter().enumerate() {
            let place = Place::Entry { process, entry };
            add(Some(place), format!("  {}", subject.entry_heading(row)), place.to_string());
            for (condact, step) in row.condacts.iter().enumerate() {
                let place = Place::Condact { process, entry, condact };
                add(Some(place), format!("    {}", subject.condact(step)), subject.explain(step));
            }
        }
    }
    (rows.iter().map(|row| row.replace(char::is_control, " ") + "\n").collect(), lines)
}
