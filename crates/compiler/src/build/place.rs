//! Shares the locations and messages among the pages.

use pawprint_database::Database;
use pawprint_database::layout::{BASE, PAGES, WINDOW};
use pawprint_media::Model;

use super::BuildError;
use super::image::{Frame, Image, Share, Texts, location_size};
use crate::source::ANY_PAGE;

/// Interpreters for the +3 leave page 7 and the start of page 6 to its disk system.
const PLUS3_PAGE_6: u16 = 0xD000;

/// The pages that may be used.
pub(super) fn frames(model: Option<Model>, plus3: bool) -> Vec<Frame> {
    let frame = |number| match number {
        0 => Some(Frame { number, start: BASE }),
        _ if model == Some(Model::Spectrum48) => None,
        6 if plus3 => Some(Frame { number, start: PLUS3_PAGE_6 }),
        7 if plus3 => None,
        _ => Some(Frame { number, start: WINDOW }),
    };
    PAGES.into_iter().filter_map(frame).collect()
}

/// A location or message.
struct Item {
    size: isize,
    /// The index of the frame that the author asked for.
    asked: Option<usize>,
}

/// Where everything goes, whether or not it fits.
pub(super) struct Placement {
    frames: Vec<Frame>,
    /// The bytes left in each frame.
    room: Vec<isize>,
    /// The index of each item's frame.
    locations: Vec<usize>,
    messages: Vec<usize>,
    is_directed: bool,
}

impl Placement {
    pub fn new(database: &Database, texts: &Texts, frames: &[Frame]) -> Result<Self, BuildError> {
        let locations = database.locations.iter().zip(&texts.locations);
        let locations = locations.map(|(it, text)| (it.text.page, text.len() + location_size(it)));
        let locations = items("location", locations, frames)?;
        let messages = database.messages.iter().zip(&texts.messages);
        let messages =
            items("message", messages.map(|(it, text)| (it.page, text.len() + 2)), frames)?;

        let empty = |&frame: &Frame| {
            let share = [Share { frame, locations: 0..0, messages: 0..0 }];
            Image::new(database, texts, &share[0], &share).gap()
        };
        let mut room: Vec<_> = frames.iter().map(empty).collect();
        let mut later = locations.iter().skip(1).chain(messages.iter().skip(1));
        let is_directed = later.any(|item| item.asked.is_some());
        for item in locations.iter().chain(&messages) {
            if let Some(index) = item.asked {
                room[index] -= item.size;
            }
        }
        let (locations, messages) = (spill(&locations, &mut room), spill(&messages, &mut room));
        Ok(Self { frames: frames.to_vec(), room, locations, messages, is_directed })
    }

    /// Gilsoft's interpreter cannot see past a page that has no locations, nor past page 0 if that
    /// has no messages.
    pub fn check_for_gilsoft(&self) -> Result<(), BuildError> {
        let first_message = &self.messages[..self.messages.len().min(1)];
        for (what, indexes) in [("location", &self.locations[..]), ("message", first_message)] {
            let highest = |number: usize| number.checked_sub(1).map_or(0, |it| indexes[it] + 1);
            if let Some(number) = (0..indexes.len()).find(|&it| indexes[it] > highest(it)) {
                let page = self.frames[indexes[number]].number;
                let reason = "Gilsoft's interpreter needs one on each earlier page";
                return Err(BuildError::WrongPage { what, number, page, reason });
            }
        }
        Ok(())
    }

    /// The bytes for which there is no room.
    pub fn excess(&self) -> usize {
        self.room.iter().map(|&room| room.min(0).unsigned_abs()).sum()
    }

    pub fn overflows(&self, index: usize) -> bool {
        self.room[index] < 0
    }

    /// The index of each text's frame, in the order of [`super::all_texts`].
    pub fn page_of_each_text(&self, database: &Database) -> impl Iterator<Item = usize> {
        let on_first =
            std::iter::repeat_n(0, database.objects.len() + database.system_messages.len());
        on_first.chain(self.locations.iter().chain(&self.messages).copied())
    }

    /// Names the first page that overflows.
    pub fn error(&self, model: Option<Model>) -> BuildError {
        let index = (0..self.room.len()).find(|&index| self.overflows(index)).unwrap_or(0);
        let mut movable = self.locations.iter().skip(1).chain(self.messages.iter().skip(1));
        let holds_items = index > 0 || movable.any(|&at| at == index);
        let remedy = if model == Some(Model::Spectrum48) {
            "shorten it, or leave out --model 48 to use the 128K's pages"
        } else if !holds_items {
            "shorten what can go nowhere else: processes, objects, system messages, words and fonts"
        } else if self.is_directed {
            "shorten what is there, or move it with PAGE"
        } else {
            "every page is full, so shorten the texts or pictures"
        };
        let (page, excess) = (self.frames[index].number, self.room[index].unsigned_abs());
        BuildError::TooLarge { page, excess, remedy }
    }

    pub fn images(&self, database: &Database, texts: &Texts) -> Vec<Image> {
        let last = self.locations.last().max(self.messages.last()).copied().unwrap_or(0);
        let share = |index: usize| {
            let run = |of: &[usize]| {
                of.partition_point(|&at| at < index)..of.partition_point(|&at| at <= index)
            };
            let frame = self.frames[index];
            Share { frame, locations: run(&self.locations), messages: run(&self.messages) }
        };
        let shares: Vec<_> = (0..=last).map(share).collect();
        shares.iter().map(|share| Image::new(database, texts, share, &shares)).collect()
    }
}

/// Checks the page that each item asks for.
fn items(
    what: &'static str,
    pages_and_sizes: impl Iterator<Item = (u8, usize)>,
    frames: &[Frame],
) -> Result<Vec<Item>, BuildError> {
    let mut reached = 0;
    let item = |(number, (page, size)): (usize, (u8, usize))| {
        // Gilsoft's interpreter looks for the first of each kind on page 0.
        let page = if number == 0 && page == ANY_PAGE { 0 } else { page };
        let asked = frames.iter().position(|frame| frame.number == page);
        let reason = match asked {
            Some(index) if index < reached => "an earlier one is on a later page",
            None if PAGES.contains(&page) && frames.len() == 1 => "a 48K has only page 0",
            None if PAGES.contains(&page) => "an interpreter for the +3 has no such page",
            None if page != ANY_PAGE => "the pages are 0, 1, 3, 4, 6 and 7",
            _ => {
                reached = asked.unwrap_or(reached);
                return Ok(Item { size: size as isize, asked });
            }
        };
        Err(BuildError::WrongPage { what, number, page, reason })
    };
    pages_and_sizes.enumerate().map(item).collect()
}

/// Puts each free item on the first page that has room and keeps the numbers in order.
fn spill(items: &[Item], room: &mut [isize]) -> Vec<usize> {
    let mut index = 0;
    let place = |(number, item): (usize, &Item)| {
        let last = items[number..].iter().find_map(|item| item.asked).unwrap_or(room.len() - 1);
        if item.asked.is_some() {
            index = last;
        } else {
            index = (index..last).find(|&index| room[index] >= item.size).unwrap_or(last);
            room[index] -= item.size;
        }
        index
    };
    items.iter().enumerate().map(place).collect()
}
