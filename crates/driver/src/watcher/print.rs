//! Turns the codes that reach a print routine into events, leaving out what is not the story.

use std::sync::Arc;

use pawprint_database::{Charmap, Database};
use pawprint_machine::Machine;

use crate::output::Event;
use crate::{Output, Site, rom};

const FIRST_TOKEN: u8 = 165;
const AT: u8 = 22;
const TAB: u8 = 23;
/// In the database's header: how many fonts there are, then their address.
const FONT_COUNT: u16 = 0x9449;
const FONT_SIZE: u16 = 768;

const INK: u8 = 0x07;
const PAPER: u8 = 0x38;
const BRIGHT: u8 = 0x40;
const FLASH: u8 = 0x80;
const BLACK_ON_WHITE: u8 = 0x38;

/// What came before the first hook that tells what the interpreter is doing.
#[derive(Clone)]
pub(super) struct Opening {
    pub screen: String,
    /// A word was waiting to be wrapped when the screen was read.
    pub lacks_word: bool,
    pub scene: Option<Event>,
    pub events: Vec<Event>,
}

#[derive(Clone, Default)]
pub(super) struct Printer {
    output: Output,
    pub opening: Option<Box<Opening>>,
    /// The stream is the cursor and the echo of keys.
    pub is_editing: bool,
    /// The stream is "More..." or an error report, until its key.
    pub is_notice: bool,
    /// The stream is the ROM's "Bytes: NAME" or the like.
    pub is_naming_file: bool,
    pub is_drawing: bool,
    /// The number of the picture that was last begun.
    pub picture: Option<u8>,
    /// A picture is drawn but for its last letter, which waits in the word buffer.
    pub is_picture_due: bool,
    in_prompt: bool,
    pub source: Option<Site>,
    source_told: Option<Site>,
    /// The game's usual attribute, which is no style at all.
    usual_colours: u8,
    /// The attribute and inverse that the output was last told of, unless they are the usual.
    colours_told: Option<(u8, bool)>,
}

impl Printer {
    pub fn set_game(&mut self, charmap: &Arc<Charmap>, database: Option<&Arc<Database>>) {
        self.output.set_game(charmap.clone(), database.cloned());
        self.usual_colours = database.map_or(BLACK_ON_WHITE, |database| {
            let paper = database.defaults.paper & 7;
            let contrast = if paper < 4 { 7 } else { 0 };
            let ink = Some(database.defaults.ink).filter(|&ink| ink < 8).unwrap_or(contrast);
            u8::from(database.defaults.bright == 1) * BRIGHT + (paper << 3) + ink
        });
    }

    pub fn take(&mut self) -> Output {
        if self.opening.is_none() {
            (self.colours_told, self.source_told) = (None, None);
        }
        let taken = self.output.take();
        // The rest of a prompt is still a prompt.
        if self.in_prompt && !self.is_editing {
            self.output.push(Event::Prompt);
        }
        taken
    }

    pub fn push(&mut self, event: Event) {
        match &mut self.opening {
            Some(opening) => opening.events.push(event),
            None => self.output.push(event),
        }
    }

    pub fn start_afresh(&mut self) {
        self.end_prompt();
        (self.is_editing, self.is_notice, self.is_drawing, self.source) = Default::default();
        self.is_naming_file = false;
    }

    pub fn begin_prompt(&mut self) {
        self.push(Event::Prompt);
        (self.in_prompt, self.source, self.source_told) = (true, None, None);
    }

    pub fn end_prompt(&mut self) {
        if std::mem::take(&mut self.in_prompt) {
            self.push(Event::Resume);
        }
    }

    pub fn clear(&mut self) {
        self.push(Event::Clear);
        self.colours_told = None;
    }

    pub fn forget_colours(&mut self) {
        self.colours_told = None;
    }

    fn is_muted(&self, machine: &Machine) -> bool {
        let to_printer = machine.peek(rom::FLAGS) & rom::TO_PRINTER != 0;
        self.is_editing || self.is_notice || self.is_naming_file || self.is_drawing || to_printer
    }

    /// Takes the code in A, and tells whether it was output.
    pub fn character(&mut self, machine: &Machine, mute_lower_screen: bool) -> bool {
        if self.is_muted(machine) || (mute_lower_screen && !self.in_prompt && is_lower(machine)) {
            return false;
        }
        let event = match machine.cpu().a() {
            6 => Event::HalfTab,
            7 | 13 => Event::NewLine,
            8 => Event::Backspace,
            b' ' if is_filling_tab(machine) => return false,
            // A token comes again as its letters.
            FIRST_TOKEN.. | 9..b' ' => return false,
            // Authors pad with letters in the paper's colour, where PAW would drop a space.
            _ if is_invisible(machine) => {
                self.tell_colours(machine);
                Event::Char { code: b' ', font: font(machine) }
            }
            code => {
                self.tell_colours(machine);
                Event::Char { code, font: font(machine) }
            }
        };
        if self.source != self.source_told {
            self.source_told = self.source;
            self.push(Event::Source(self.source));
        }
        self.push(event);
        true
    }

    /// Colours need no watching here: their effect is read with each character.
    pub fn parameter(&mut self, machine: &Machine) {
        if self.is_muted(machine) {
            return;
        }
        match machine.peek_word(rom::TV_DATA).to_le_bytes() {
            [AT, _] if is_lower(machine) && self.in_prompt => {}
            [AT, _] if is_lower(machine) => self.push(Event::NewLine),
            [AT, row] => self.push(Event::At { row, column: machine.cpu().a() }),
            [TAB, column] => self.push(Event::Tab(column)),
            _ => {}
        }
    }

    fn tell_colours(&mut self, machine: &Machine) {
        let attribute = machine.peek(rom::ATTR_T);
        let inverse = machine.peek(rom::P_FLAG) & rom::INVERSE != 0;
        let unusual = attribute ^ self.usual_colours;
        let colours = (unusual != 0 || inverse).then_some((attribute, inverse));
        if std::mem::replace(&mut self.colours_told, colours) == colours {
            return;
        }
        self.push(Event::ResetColours);
        let changes = [
            // On other paper, the reader's usual ink might not show.
            (unusual & (INK | PAPER) != 0, Event::Ink(attribute & INK)),
            (unusual & PAPER != 0, Event::Paper((attribute & PAPER) >> 3)),
            (unusual & attribute & BRIGHT != 0, Event::Bright(true)),
            (attribute & FLASH != 0, Event::Flash(true)),
            (inverse, Event::Inverse(true)),
        ];
        for (_, event) in changes.into_iter().filter(|&(applies, _)| applies) {
            self.push(event);
        }
    }
}

fn is_lower(machine: &Machine) -> bool {
    machine.peek(rom::TV_FLAG) & rom::LOWER_SCREEN != 0
}

/// Ink and paper are one colour, and neither is left to what is on the screen or to contrast.
fn is_invisible(machine: &Machine) -> bool {
    let [attribute, kept] = machine.peek_word(rom::ATTR_T).to_le_bytes();
    attribute & INK == (attribute & PAPER) >> 3
        && kept & (INK | PAPER) == 0
        && machine.peek(rom::P_FLAG) & rom::CONTRAST == 0
}

/// The ROM carries out a tab by printing spaces.
fn is_filling_tab(machine: &Machine) -> bool {
    let stacked = |offset| machine.peek_word(machine.cpu().sp.wrapping_add(offset));
    stacked(4) == rom::FROM_NESTED_PRINT && stacked(8) == rom::FROM_TAB_FILL
}

/// The database's font that is in use, or else 0.
pub(super) fn font(machine: &Machine) -> u8 {
    let space = machine.peek_word(rom::CHARS).wrapping_add(8 * u16::from(b' '));
    let offset = space.wrapping_sub(machine.peek_word(FONT_COUNT + 1));
    let index = (offset / FONT_SIZE) as u8;
    let is_ours = offset.is_multiple_of(FONT_SIZE) && index < machine.peek(FONT_COUNT);
    if is_ours { index + 1 } else { 0 }
}
