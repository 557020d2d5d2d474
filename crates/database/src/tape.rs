//! Databases on tape. Each page is two files: its low part, then its high part and footer.

use pawprint_media::{BANK_SIZE, Banks, Header, Model, Tape};

use crate::layout::{BASE, Head, PAGES, View, WINDOW, footer, header};
use crate::{DatabaseError, Game, Warning};

const MAX_DATABASES: usize = 64;

/// A data block, with the header before it.
#[derive(Clone, Copy)]
struct File<'a> {
    header: Option<Header>,
    bytes: &'a [u8],
    is_intact: bool,
}

impl<'a> File<'a> {
    fn ends_at(&self, end: usize) -> bool {
        self.header.is_some_and(|header| usize::from(header.parameter1) + self.bytes.len() == end)
    }

    /// Without the letter that the editor puts last.
    fn database_name(&self) -> String {
        let name = |mut header: Header| {
            header.name[9] = b' ';
            header.printable_name()
        };
        self.header.map(name).unwrap_or_default()
    }

    /// The footer that the file ends with, and the number of its page.
    fn footer(&self) -> Option<(View<'a>, u8)> {
        let view = View::new(self.bytes)?;
        let page = view.byte(footer::PAGE);
        let signs = [view.has_marker(), view.has_rising_pointers(BASE), self.ends_at(0x10000)];
        let is_footer = signs.into_iter().filter(|&sign| sign).count() >= 2;
        (is_footer && PAGES.contains(&page)).then_some((view, page))
    }
}

/// The files of one database, each with its page and address. None if it is incomplete.
struct Found<'a> {
    name: String,
    files: Vec<(File<'a>, u8, u16)>,
}

pub(crate) fn games(tape: &Tape) -> Vec<(String, Result<Game, DatabaseError>)> {
    let mut found: Vec<Found> = Vec::new();
    let mut interpreter = None;
    // A game's own loader may bring the other pages before page 0.
    let mut early_pages = Vec::new();
    let mut files = files(tape).peekable();
    while let Some(file) = files.next()
        && found.len() <= MAX_DATABASES
    {
        let (low, high) = match file.footer() {
            Some(_) => (None, Some(file)),
            None => (Some(file), files.next_if(|next| next.footer().is_some())),
        };
        let Some((high, (top, page))) = high.and_then(|high| Some((high, high.footer()?))) else {
            if Head::at_start_of(file.bytes).is_some() {
                found.push(Found { name: file.database_name(), files: Vec::new() });
            } else if file.ends_at(BASE.into()) {
                interpreter = Some((file, 0, BASE - file.bytes.len() as u16));
            }
            continue;
        };
        let base = if page == 0 { BASE } else { top.word(footer::LOW_START).max(WINDOW) };
        // A page can also be saved whole, in one file.
        let mut pieces = vec![(high, page, top.start())];
        match low {
            Some(low) if top.start() > base && is_low_part(low, top, base) => {
                pieces.push((low, page, base));
            }
            _ if top.start() > base => {
                if page == 0 {
                    found.push(Found { name: high.database_name(), files: Vec::new() });
                }
                continue;
            }
            _ => {}
        }
        if page == 0 {
            pieces.splice(..0, interpreter.take().into_iter().chain(early_pages.drain(..)));
            found.push(Found { name: high.database_name(), files: pieces });
        } else if let Some(last) = found.last_mut().filter(|last| last.lacks(page)) {
            last.files.extend(pieces);
        } else {
            early_pages.retain(|&(_, held, _)| held != page);
            early_pages.extend(pieces);
        }
    }
    let decode = |(index, found): (usize, Found)| match index {
        MAX_DATABASES => (found.name, Err(DatabaseError::TooManyDatabases { limit: index })),
        _ => (found.name.clone(), found.decode()),
    };
    found.into_iter().enumerate().map(decode).collect()
}

fn is_low_part(file: File, top: View, base: u16) -> bool {
    file.header.is_some_and(|header| header.parameter1 == base)
        || usize::from(base) + file.bytes.len() == top.word(footer::LOW_END).into()
}

fn files(tape: &Tape) -> impl Iterator<Item = File<'_>> {
    let mut last_header = None;
    tape.data_blocks().filter_map(move |block| {
        let header = std::mem::replace(&mut last_header, Header::parse(block));
        let ([_, bytes @ .., _], None) = (block, last_header) else { return None };
        let header = header.filter(|header| usize::from(header.length) == bytes.len());
        Some(File { header, bytes, is_intact: block.iter().fold(0, |sum, byte| sum ^ byte) == 0 })
    })
}

impl Found<'_> {
    /// Whether its directory calls for a page that has not come yet.
    fn lacks(&self, page: u8) -> bool {
        let has_pages = |&(file, _, start): &(File, u8, u16)| {
            let header = file.bytes.get(BASE.checked_sub(start)?.into()..)?.first_chunk()?;
            let directory = Head(header).directory(header::LOCATION_PAGES);
            Some(directory.is_none_or(|runs| runs.iter().any(|run| run.page == page)))
        };
        self.files.iter().find_map(has_pages) == Some(true)
            && self.files.iter().all(|&(_, held, _)| held != page)
    }

    fn decode(&self) -> Result<Game, DatabaseError> {
        if self.files.is_empty() {
            return Err(DatabaseError::Incomplete);
        }
        let mut banks: Box<Banks> = Box::new([[0; BANK_SIZE]; 8]);
        for &(file, page, start) in &self.files {
            for (address, &byte) in (usize::from(start)..0x10000).zip(file.bytes) {
                if let Some(bank) = [None, Some(5), Some(2), Some(page)][address / BANK_SIZE] {
                    banks[usize::from(bank)][address % BANK_SIZE] = byte;
                }
            }
        }
        let mut game = Game::from_banks(&banks, Model::Spectrum128)?;
        let damaged = self.files.iter().filter(|(file, ..)| !file.is_intact);
        game.warnings.extend(damaged.map(|&(_, page, _)| Warning::Checksum { page }));
        Ok(game)
    }
}
