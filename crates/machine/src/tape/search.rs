//! Decides which block answers a LOAD, as a user with both tapes to hand would.
//!
//! The order of preference is: what was saved since the tape went in, the tape ahead, the tape
//! behind, older saves. A tape is never wound past its next part in search of what it lacks.

use pawprint_media::{Header, HeaderKind, Sound, Tape};

use super::Deck;

/// What the ROM's block loader has been asked for.
#[derive(Clone, Copy)]
pub(super) enum Request {
    /// A header. Its kind and name are known when BASIC's LOAD is asking.
    Header {
        kind: Option<u8>,
        name: Option<[u8; 10]>,
    },
    Data {
        flag: u8,
        length: u16,
    },
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Answer {
    /// Whatever comes next on the tape.
    Next,
    Tape(usize),
    Save(usize),
    Nothing,
}

impl Request {
    fn fits(self, block: &[u8]) -> bool {
        match self {
            Self::Header { kind, name } => Header::parse(block).is_some_and(|header| {
                kind.is_none_or(|kind| kind == header.kind as u8)
                    && name.is_none_or(|name| name == header.name)
            }),
            Self::Data { flag, length } => {
                block.first() == Some(&flag) && block.len() == usize::from(length) + 2
            }
        }
    }
}

impl Deck {
    pub(super) fn search(&self, request: Request) -> Answer {
        let saves = self.saves.blocks();
        if let (Request::Data { .. }, Some(last)) = (request, self.saves.last_loaded)
            && last + 1 < saves.len()
            && Header::parse(&saves[last]).is_some()
        {
            return Answer::Save(last + 1);
        }
        let no_tape = Tape::default();
        let search = Search { deck: self, tape: self.tape().unwrap_or(&no_tape), request };
        match request {
            Request::Header { name: Some(_), .. } => search.named(),
            Request::Header { kind: Some(_), .. } => search.any_name(),
            Request::Header { kind: None, .. } => search.any_header(),
            Request::Data { .. } => search.data(),
        }
        .unwrap_or(Answer::Nothing)
    }
}

struct Search<'a> {
    deck: &'a Deck,
    tape: &'a Tape,
    request: Request,
}

impl Search<'_> {
    fn named(&self) -> Option<Answer> {
        self.fresh_save()
            .or_else(|| self.fit_ahead().map(|number| self.wind_on_to(number)))
            .or_else(|| self.behind().filter(|_| self.next() != Some(Sound::Other)))
            .or_else(|| self.save())
            .or_else(|| self.play_unknown())
    }

    /// `LOAD ""` means the next file. At the end of a game's tape it must not start part 1 again.
    fn any_name(&self) -> Option<Answer> {
        self.fit_ahead()
            .map(|_| Answer::Next)
            .or_else(|| self.play_unknown())
            .or_else(|| self.fresh_save())
            .or_else(|| self.behind().filter(|_| !self.has_program()))
            .or_else(|| self.save())
    }

    /// A program that compares headers for itself is shown the tape, then each save from the newest.
    fn any_header(&self) -> Option<Answer> {
        let saves = self.deck.saves.blocks();
        let is_header = |block: &std::sync::Arc<[u8]>| self.request.fits(block);
        let rejected = self.deck.saves.last_loaded.filter(|&last| is_header(&saves[last]));
        self.next().map(|_| Answer::Next).or_else(|| {
            saves[..rejected.unwrap_or(saves.len())].iter().rposition(is_header).map(Answer::Save)
        })
    }

    fn data(&self) -> Option<Answer> {
        let previous = self.deck.position().checked_sub(1).and_then(|it| self.tape.rom_block(it));
        let is_announced = previous.and_then(Header::parse).is_some();
        let next = self.next();
        if is_announced && next.is_some() {
            return Some(Answer::Next);
        }
        // Loaders read part of a block, or skip one, on purpose. So a game's tape is only wound
        // once it has run out or come to another program.
        let is_in_mid_game = match next {
            Some(Sound::Rom(_, block)) => !is_program(block) && self.has_program(),
            other => other.is_some(),
        };
        self.fresh_save()
            .or_else(|| match next {
                Some(Sound::Rom(_, block)) if self.request.fits(block) => Some(Answer::Next),
                _ if is_in_mid_game => self.save().or(Some(Answer::Next)),
                _ => None,
            })
            .or_else(|| self.fit_ahead().map(|number| self.wind_on_to(number)))
            .or_else(|| self.behind())
            .or_else(|| self.save())
            .or_else(|| self.play_unknown())
            .or(match next {
                Some(Sound::Rom(_, block)) if !is_program(block) => Some(Answer::Next),
                _ => None,
            })
    }

    fn ahead(&self) -> impl Iterator<Item = Sound<'_>> {
        self.tape.sounds_after(self.deck.cursor)
    }

    fn next(&self) -> Option<Sound<'_>> {
        self.ahead().next()
    }

    fn fit_ahead(&self) -> Option<usize> {
        self.ahead().find_map(|sound| match sound {
            Sound::Rom(number, block) if self.request.fits(block) => Some(number),
            _ => None,
        })
    }

    /// Plays on instead if something on the way might be the block, in a form that must be heard.
    fn wind_on_to(&self, number: usize) -> Answer {
        let is_target = |sound: &Sound| matches!(sound, Sound::Rom(it, _) if *it == number);
        let mut on_the_way = self.ahead().take_while(|sound| !is_target(sound)).peekable();
        if on_the_way.peek().is_none() || on_the_way.any(|sound| sound == Sound::Other) {
            Answer::Next
        } else {
            Answer::Tape(number)
        }
    }

    fn play_unknown(&self) -> Option<Answer> {
        self.ahead().any(|sound| sound == Sound::Other).then_some(Answer::Next)
    }

    fn behind(&self) -> Option<Answer> {
        let fits =
            |&number: &usize| self.tape.rom_block(number).is_some_and(|it| self.request.fits(it));
        (0..self.deck.position()).rfind(fits).map(Answer::Tape)
    }

    fn has_program(&self) -> bool {
        self.tape.data_blocks().any(is_program)
    }

    fn save(&self) -> Option<Answer> {
        self.deck.saves.blocks().iter().rposition(|it| self.request.fits(it)).map(Answer::Save)
    }

    fn fresh_save(&self) -> Option<Answer> {
        self.save().filter(|it| matches!(it, Answer::Save(at) if self.deck.saves.is_fresh(*at)))
    }
}

fn is_program(block: &[u8]) -> bool {
    Header::parse(block).is_some_and(|header| header.kind == HeaderKind::Program)
}
