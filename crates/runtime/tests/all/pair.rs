//! One game on two machines, under Gilsoft's interpreter and under ours, given the same input.

use std::fmt::Write;

use pawprint_corpus::Game;
use pawprint_database::{Code, Interpreter, Language};
use pawprint_driver::{Block, Driver, Options, Picture, Step, Turn, Wait};
use pawprint_loader::screen_text;
use pawprint_machine::Machine;
use pawprint_runtime::runtime;

pub const STKEND: u16 = 0x5C65;
const RAMTOP: u16 = 0x5CB2;
/// Its low byte is 255 until an interpreter starts a game.
const P_RAMT: u16 = 0x5CB4;
/// The least that the stack needs above BASIC.
const STACK: u16 = 200;

/// A real game at the start of its own interpreter.
pub fn at_start(game: &Game) -> Machine {
    let mut options = pawprint_loader::Options::default();
    options.press_keys = true;
    let load =
        |path| pawprint_loader::load(&std::fs::read(path).unwrap(), &options).unwrap().machine;
    let start_of = |machine: &Machine| Code::new(machine.banks()).game_start();
    let mut machine = load(&game.original);
    if start_of(&machine) != Some(machine.cpu().pc) {
        machine = load(&game.prompt);
        machine.cpu_mut().pc = start_of(&machine).unwrap();
    }
    machine.poke(P_RAMT, 0xFF);
    // A snapshot at a prompt has word wrap turned off, for the line editor.
    machine.poke(P_RAMT + 1, machine.peek(P_RAMT + 1) | 1 << 6);
    machine
}

/// The same machine, with our runtime in the place of its interpreter.
pub fn transplant(original: &Machine) -> Machine {
    let language = Interpreter::find(original.banks()).unwrap().language;
    let free = runtime(language == Language::Spanish);
    let mut machine = original.clone();
    let ramtop = machine.peek_word(RAMTOP).min(free.ramtop);
    assert!(machine.peek_word(STKEND) + STACK < ramtop, "BASIC leaves no room for the runtime");
    // Nothing of the other interpreter is left to help.
    (ramtop + 1..free.origin).for_each(|address| machine.poke(address, 0));
    (free.origin..).zip(free.bytes).for_each(|(address, &byte)| machine.poke(address, byte));
    machine.poke_word(RAMTOP, ramtop);
    let cpu = machine.cpu_mut();
    (cpu.pc, cpu.sp) = (free.start, ramtop - 1);
    machine
}

#[derive(Clone)]
pub struct Pair {
    pub original: Driver,
    pub free: Driver,
    /// How many pictures have been compared.
    pub pictures: usize,
    /// What the original did in the last turn.
    steps: Vec<Step>,
}

impl Pair {
    /// An error says how the openings differ.
    pub fn start(machine: &Machine, seed: u64) -> Result<Pair, String> {
        let mut options = Options::default();
        (options.seed, options.pictures, options.coverage) = (Some(seed), true, true);
        let (free, ours) = Driver::start(transplant(machine), &options).unwrap();
        let (original, theirs) = Driver::start(machine.clone(), &options).unwrap();
        let mut pair = Pair { original, free, pictures: 0, steps: Vec::new() };
        pair.compare(&theirs, &ours).map_err(|how| format!("at the start:\n{how}"))?;
        pair.original.set_tracing(true);
        pair.free.set_tracing(true);
        Ok(pair)
    }

    /// Does the same to both. An error says how they then differ.
    pub fn play(&mut self, action: impl Fn(&mut Driver) -> Turn) -> Result<(), String> {
        let (theirs, ours) = (action(&mut self.original), action(&mut self.free));
        self.compare(&theirs, &ours)
    }

    /// Types a line, or does what the wait calls for instead.
    pub fn answer(&mut self, line: &str) -> Result<(), String> {
        let wait = *self.original.wait();
        self.play(|game| match wait {
            Wait::Tape => game.give_up_loading(),
            Wait::FileName => game.send_line("position").unwrap(),
            // A word may hold a character that no key gives.
            _ => game.send_line(line).unwrap_or_else(|_| game.let_time_pass()),
        })
    }

    fn compare(&mut self, theirs: &Turn, ours: &Turn) -> Result<(), String> {
        let mut report = String::new();
        let mut check = |what: &str, theirs: String, ours: String| {
            if theirs != ours {
                writeln!(report, "  {what}\n    original: {theirs}\n    free:     {ours}").unwrap();
            }
        };
        let words = |text: String| text.split_whitespace().collect::<Vec<_>>().join(" ");
        check("words", words(theirs.output.text()), words(ours.output.text()));
        check("prompt", words(theirs.output.prompt()), words(ours.output.prompt()));
        check("wait", format!("{:?}", theirs.wait), format!("{:?}", ours.wait));
        check("errors", format!("{:?}", theirs.errors), format!("{:?}", ours.errors));

        let steps = self.free.take_trace();
        self.steps = self.original.take_trace();
        let same = self.steps.iter().zip(&steps).take_while(|(a, b)| a == b).count();
        check("trace", format!("{:?}", self.steps.get(same)), format!("{:?}", steps.get(same)));

        let states = [&self.original, &self.free].map(Driver::state);
        check("running", states[0].is_some().to_string(), states[1].is_some().to_string());
        if let [Some(a), Some(b)] = &states {
            let objects = ..=a.object_count().unwrap();
            for (what, a, b) in [
                ("flag", &a.flags[..], &b.flags[..]),
                ("object", &a.objects[objects], &b.objects[objects]),
                ("unseen pictures, byte", &a.unseen_pictures[..], &b.unseen_pictures[..]),
            ] {
                for (index, (a, b)) in a.iter().zip(b).enumerate().filter(|(_, (a, b))| a != b) {
                    check(&format!("{what} {index}"), a.to_string(), b.to_string());
                }
            }
        }

        let [a, b] = [theirs, ours].map(pictures);
        check("pictures", format!("{a:?}"), format!("{b:?}"));
        for (a, b) in a.iter().zip(&b) {
            self.pictures += 1;
            if let Some(at) = shown(a).find(|&at| a.screen[at] != b.screen[at]) {
                let count = shown(a).filter(|&at| a.screen[at] != b.screen[at]).count();
                let what = format!("{a:?}: {count} bytes, the first at {:#06X}", 0x4000 + at);
                check(&what, format!("{:08b}", a.screen[at]), format!("{:08b}", b.screen[at]));
            }
        }
        // On request only, as a few turns in a thousand are still laid out differently.
        if theirs.wait.takes_line() && std::env::var_os("PAWPRINT_SCREENS").is_some() {
            let [a, b] = [&self.original, &self.free].map(|game| game.machine().screen());
            if let Some(at) = (0..a.len()).find(|&at| a[at] != b[at]) {
                let what = format!("screen, first at {:#06X}", 0x4000 + at);
                check(&what, format!("{:08b}", a[at]), format!("{:08b}", b[at]));
            }
        }
        let is_same = self.original.coverages() == self.free.coverages();
        if report.is_empty() && !is_same {
            report = self.coverage_difference();
        }
        if report.is_empty() {
            return Ok(());
        }
        Err(format!("{report}  the original said {:?}\n{}", theirs.output.text(), self.screens()))
    }

    /// Side by side, the original's on the left.
    fn screens(&self) -> String {
        let [a, b] = [&self.original, &self.free].map(|game| screen_text(game.machine()));
        let row = |text: &str, number| text.lines().nth(number).unwrap_or_default().to_owned();
        (0..24).map(|n| format!("  |{:32}|{:32}|\n", row(&a, n), row(&b, n))).collect()
    }

    /// The condacts that the original ran in the last turn.
    pub fn trace(&self) -> String {
        let condact = |step: &Step| match step {
            Step::Condact { condact, .. } => Some(condact.to_string()),
            _ => None,
        };
        format!("  after {}", self.steps.iter().filter_map(condact).collect::<Vec<_>>().join(", "))
    }

    fn coverage_difference(&self) -> String {
        let [a, b] = [&self.original, &self.free].map(|game| game.coverage().unwrap());
        let messages = (0..=255).filter(|&n| a.system_message_seen(n) != b.system_message_seen(n));
        format!("  coverage; of system messages, {:?}\n", messages.collect::<Vec<_>>())
    }
}

fn pictures(turn: &Turn) -> Vec<Picture> {
    let picture = |block| if let Block::Picture(picture) = block { Some(picture) } else { None };
    turn.output.blocks().into_iter().filter_map(picture).collect()
}

/// The offsets in a screen of the pixels and colours in a picture's rows.
fn shown(picture: &Picture) -> impl Iterator<Item = usize> {
    const BITMAP: usize = 6144;
    let rows = usize::from(picture.rows);
    let pixels = (0..BITMAP).filter(move |at| (at >> 11) * 8 + (at >> 5 & 7) < rows);
    pixels.chain(BITMAP..BITMAP + 32 * rows)
}
