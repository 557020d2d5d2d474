//! How many items a table has. The header, the footer and the table's own length each say, and a
//! protected game may lie in the first two.

use crate::layout::{View, footer, header};

/// Where a table of pointers is described.
pub(super) struct Table {
    pub name: &'static str,
    pub header_count: usize,
    pub footer_count: u16,
    /// The directory in the header, if the table can spread over pages.
    pub directory: Option<usize>,
    /// The footer's pointer to it. The next field points to the table that follows.
    field: u16,
}

pub(super) const PROCESSES: Table = Table {
    name: "processes",
    header_count: header::PROCESS_COUNT,
    footer_count: footer::PROCESS_COUNT,
    directory: None,
    field: footer::PROCESSES,
};
pub(super) const OBJECTS: Table = Table {
    name: "objects",
    header_count: header::OBJECT_COUNT,
    footer_count: footer::OBJECT_COUNT,
    directory: None,
    field: footer::OBJECT_TEXTS,
};
pub(super) const LOCATIONS: Table = Table {
    name: "locations",
    header_count: header::LOCATION_COUNT,
    footer_count: footer::LOCATION_COUNT,
    directory: Some(header::LOCATION_PAGES),
    field: footer::LOCATION_TEXTS,
};
pub(super) const MESSAGES: Table = Table {
    name: "messages",
    header_count: header::MESSAGE_COUNT,
    footer_count: footer::MESSAGE_COUNT,
    directory: Some(header::MESSAGE_PAGES),
    field: footer::MESSAGES,
};
pub(super) const SYSTEM_MESSAGES: Table = Table {
    name: "system messages",
    header_count: header::SYSTEM_MESSAGE_COUNT,
    footer_count: footer::SYSTEM_MESSAGE_COUNT,
    directory: None,
    field: footer::SYSTEM_MESSAGES,
};

impl Table {
    /// The number of items on a page, of which the header says that there are `stated`.
    pub fn count(&self, page: View, stated: usize) -> usize {
        let in_footer = usize::from(page.byte(self.footer_count));
        let is_credible = |count: usize| count > 0 && self.leads_to_items(page, count);
        match self.measure(page) {
            Some(measured) if measured == stated || measured == in_footer => measured,
            measured => {
                let claims = [measured.unwrap_or(0), stated, in_footer];
                claims.into_iter().filter(|&count| is_credible(count)).max().unwrap_or(stated)
            }
        }
    }

    /// The room between the table and the first item of the next one.
    fn measure(&self, page: View) -> Option<usize> {
        let next = self.field + 2;
        // An empty table has no first item, and its next bytes are not a pointer.
        let is_empty = next == footer::MESSAGES && page.byte(footer::MESSAGE_COUNT) == 0;
        let end = if is_empty { page.word(next) } else { page.pointer(next, 0)? };
        let size = usize::from(end.checked_sub(page.word(self.field))?);
        (size % 2 == 0 && size / 2 <= u8::MAX.into()).then_some(size / 2)
    }

    /// Whether so many pointers all lead to where items belong: after the table before this one.
    fn leads_to_items(&self, page: View, count: usize) -> bool {
        let is_first = self.field == footer::PROCESSES;
        let floor = if is_first { page.start() } else { page.word(self.field - 2) };
        let items = floor..page.word(self.field);
        (0..count)
            .all(|index| page.pointer(self.field, index).is_some_and(|at| items.contains(&at)))
    }
}
