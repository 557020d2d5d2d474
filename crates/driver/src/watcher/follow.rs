//! What each hook means.

use std::sync::Arc;

use pawprint_database::{Build, Op, flag};
use pawprint_machine::Machine;

use super::{Reader, Waiting, Watcher};
use crate::hooks::Hook;
use crate::output::Event;
use crate::{Picture, RunError, Site, Wait, rom};

const RAM: u16 = 0x4000;
const SCREEN_ROWS: u8 = 24;
const END_OF_ENTRY: u8 = 0xFF;
/// A program that reports errors for ever must not fill the host's memory with them.
const MAX_ERRORS: usize = 1000;

impl Watcher {
    pub(super) fn follow(&mut self, machine: &Machine, address: u16, hook: Hook) {
        let is_in_other_rom = hook.is_in_128_rom() == machine.basic_rom_is_paged();
        if address < RAM && hook != Hook::Reset && is_in_other_rom {
            return;
        }
        if matches!(hook, Hook::Start) || (!self.is_running && hook == Hook::Describe) {
            self.start_game(machine);
        }
        if address >= RAM && !self.is_running {
            // The editor shares these routines, and a game that is under way says so.
            if !matches!(hook, Hook::Entry | Hook::Prompt) {
                return self.follow_idle_interpreter(machine, hook);
            }
            self.start_game(machine);
        }
        if self.hooks.is_detailed && self.is_running {
            self.observe(machine, hook);
        }
        self.close_opening(machine, hook);
        self.capture_picture_if_whole(machine, hook);
        // Such a wait has no hook at its end, but the interpreter is plainly at work again.
        if matches!(hook, Hook::Describe | Hook::Prompt | Hook::AnyKey | Hook::Error) {
            self.waiting = None;
        }

        if hook == Hook::Prompt {
            self.scene(machine).into_iter().for_each(|scene| self.printer.push(scene));
        } else if hook == Hook::Picture && !self.printer.is_drawing {
            self.printer.picture = self.picture_number(machine);
        }

        let (cpu, printer) = (machine.cpu(), &mut self.printer);
        match hook {
            Hook::Start
            | Hook::Condact
            | Hook::Table
            | Hook::TableEnd
            | Hook::Sentence
            | Hook::SystemMessage
            | Hook::Chance => {}
            Hook::Describe => printer.source = None,
            Hook::Entry => {
                let depth = self.game().map_or(0, |layout| layout.depth(machine));
                if let Some(entry) = self.entries.get_mut(usize::from(depth)) {
                    *entry = cpu.hl.wrapping_sub(1);
                }
                let process = self.game().map_or(0, |layout| layout.process(machine));
                self.last_entry = (process, cpu.hl.wrapping_sub(1));
            }
            Hook::Char => self.print(machine),
            Hook::RomChar => {
                if machine.peek_word(machine.peek_word(rom::CURCHL)) == rom::PRINT_OUT {
                    self.print(machine);
                }
            }
            Hook::Parameter => printer.parameter(machine),
            Hook::Clear => {
                printer.clear();
                self.quiet_frames = 0;
            }
            Hook::SaveAt => printer.push(Event::SaveAt),
            Hook::BackAt => printer.push(Event::BackAt),
            Hook::More => printer.is_notice = true,
            Hook::AnyKey | Hook::Prompt => printer.begin_prompt(),
            Hook::Editor | Hook::RomEditor => printer.is_editing = true,
            Hook::Accept => {
                self.accepted_line = self.line(machine, self.typed_length(machine));
            }
            Hook::InputEnd => {
                printer.is_editing = false;
                printer.end_prompt();
            }
            Hook::RomInputEnd | Hook::Report128 => {
                if std::mem::take(&mut printer.is_editing) {
                    printer.push(Event::NewLine);
                }
            }
            Hook::FileFound => printer.is_naming_file = true,
            Hook::FileFoundEnd => printer.is_naming_file = false,
            Hook::Picture => (printer.is_drawing, self.quiet_frames) = (true, 0),
            Hook::PictureEnd => {
                printer.is_drawing = cpu.a() != 0;
                printer.is_picture_due = !printer.is_drawing && self.options.pictures;
                self.capture_picture_if_whole(machine, hook);
            }
            Hook::Error => self.report_error(machine),
            Hook::Wait(kind) => self.begin_wait(machine, kind),
            Hook::WaitEnd | Hook::ReportEnd128 => self.end_wait(),
            Hook::Reset => {
                printer.start_afresh();
                self.is_running = false;
                self.waiting = Some(Waiting { wait: Wait::Reset, reader: Reader::Nobody });
            }
            Hook::NewCode => self.find_interpreter(machine),
        }
    }

    /// A loader may print through the interpreter before it starts a game.
    fn follow_idle_interpreter(&mut self, machine: &Machine, hook: Hook) {
        match hook {
            Hook::Char if self.hooks.layout.as_ref().is_some_and(|found| found.is_in(machine)) => {
                self.print(machine);
            }
            Hook::Parameter => self.printer.parameter(machine),
            _ => {}
        }
    }

    fn start_game(&mut self, machine: &Machine) {
        if !self.hooks.layout.as_ref().is_some_and(|layout| layout.is_in(machine)) {
            return;
        }
        self.read_database(machine);
        self.printer.start_afresh();
        (self.is_running, self.waiting, self.entries) = (true, None, Default::default());
        self.starts = self.starts.wrapping_add(1);
    }

    /// Notes the source of the text to come.
    pub(super) fn follow_condact(&mut self, machine: &Machine) {
        // After these, whatever is printed next is the interpreter's own.
        let is_mute = |op: Op| {
            op.is_condition() || matches!(op, Op::Done | Op::NotDone | Op::Process | Op::Move)
        };
        let opcode = machine.cpu().a();
        let may_print = opcode != END_OF_ENTRY && !Op::from_byte(opcode).is_some_and(is_mute);
        self.printer.source = if may_print { self.site(machine) } else { None };
    }

    /// At [`Hook::Condact`], that which is about to run.
    pub(super) fn site(&self, machine: &Machine) -> Option<Site> {
        let (cpu, process) = (machine.cpu(), self.game()?.process(machine));
        let entry = self.entry_index(process, cpu.hl.wrapping_sub(1))?;
        let table = &self.database.as_ref()?.processes[usize::from(process)];
        let condacts = &table.entries[usize::from(entry)].condacts;
        let condact = condacts.binary_search_by_key(&cpu.bc, |condact| condact.address).ok()?;
        Some(Site { process, entry, condact: condact as u16 })
    }

    fn print(&mut self, machine: &Machine) {
        // "Start tape" is answered at once, so it is no part of the story.
        let is_saving = self.game().is_some_and(|layout| layout.last_ran(machine, Op::Save));
        if self.printer.character(machine, is_saving) {
            self.quiet_frames = 0;
        }
    }

    fn capture_picture_if_whole(&mut self, machine: &Machine, hook: Hook) {
        if !self.printer.is_picture_due {
            return;
        }
        let length = self.game().and_then(|layout| layout.pending_word);
        let is_whole = length.is_none_or(|length| machine.peek(length) == 0);
        let cannot_wait = match hook {
            Hook::Char => machine.cpu().a() >= b' ',
            _ => matches!(hook, Hook::Clear | Hook::Picture | Hook::Wait(_)),
        };
        if is_whole || cannot_wait {
            self.printer.is_picture_due = false;
            self.capture_picture(machine);
        }
    }

    fn capture_picture(&mut self, machine: &Machine) {
        const PICTURE_ROWS: u8 = 22;
        let Some(layout) = self.game() else { return };
        let flag = |number| machine.peek(layout.flag_address(number));
        let rows = match (flag(flag::SCREEN_MODE) & 7, flag(flag::SPLIT_LINE)) {
            (2 | 3, line @ 4..=23) => SCREEN_ROWS - line,
            (2 | 3, line) if line != SCREEN_ROWS => SCREEN_ROWS / 2,
            _ => PICTURE_ROWS,
        };
        let (bitmap, colours) = machine.screen().split_at(6144);
        let colours = &colours[..32 * usize::from(rows)];
        if bitmap.iter().all(|&byte| byte == 0) && colours.iter().all(|&one| one == colours[0]) {
            return;
        }
        let (location, screen) = (flag(flag::LOCATION), Arc::new(*machine.screen()));
        let number = self.printer.picture;
        self.printer.push(Event::Picture(Picture { location, number, screen, rows }));
    }

    /// At [`Hook::Picture`]. Gilsoft's interpreter counts from the first location in the RAM page.
    fn picture_number(&self, machine: &Machine) -> Option<u8> {
        if self.game()?.interpreter.build == Build::Free {
            return Some(machine.cpu().a());
        }
        let locations = (0..=u8::MAX).zip(&self.database.as_ref()?.locations);
        let mut in_page = locations.filter(|(_, it)| it.text.page == machine.paging() & 7);
        in_page.nth(machine.cpu().de.into()).map(|(number, _)| number)
    }

    pub(super) fn scene(&self, machine: &Machine) -> Option<Event> {
        let layout = self.game()?;
        let flag = |number| machine.peek(layout.flag_address(number));
        let fixed_rows = match (flag(flag::SCREEN_MODE) & 7, flag(flag::SCROLL_TOP)) {
            (3 | 4, top @ 4..=SCREEN_ROWS) => SCREEN_ROWS - top,
            (3 | 4, _) => SCREEN_ROWS / 2,
            _ => 0,
        };
        Some(Event::Scene { location: flag(flag::LOCATION), fixed_rows })
    }

    fn report_error(&mut self, machine: &Machine) {
        self.printer.start_afresh();
        self.printer.is_notice = true;
        // Report 0 is how a game ends. A reset or the editor follows its key.
        let number = machine.peek(rom::ERR_NR).wrapping_add(1);
        if number == 0 {
            self.waiting = Some(Waiting { wait: Wait::Reset, reader: Reader::Nobody });
        } else if self.errors.len() < MAX_ERRORS {
            let (process, entry) = self.place(machine).unzip();
            self.errors.push(RunError { number, process, entry });
        }
    }
}
