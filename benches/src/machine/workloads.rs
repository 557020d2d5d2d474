//! What the two machines are given to run.

use std::iter::repeat_n;

use pawprint_machine::{Keys, Machine};
use pawprint_media::{Model, Snapshot};

/// One emulated minute.
pub const FRAMES: usize = 3000;
/// Redescribe and inventory, which keep the game where it is however often they are given.
const COMMANDS: [&str; 2] = ["r\n", "i\n"];

pub struct Workload {
    pub start: Snapshot,
    /// The keys held in each frame.
    pub keys: Vec<Keys>,
}

/// Floating-point arithmetic and printing, in 128 BASIC.
pub fn basic_loop() -> Workload {
    let line = "for i=1 to 1e9: print at 0,0;i,sqr i: next i\n";
    let menu = [Keys::DOWN, Keys::ENTER].into_iter().flat_map(|keys| press(keys, 50));
    let mut machine = Machine::new(Model::Spectrum128);
    play(&mut machine, pause(150).chain(menu).chain(typed(line, 12)).chain(pause(100)));
    let start = machine.snapshot();
    play(&mut machine, pause(20));
    assert!(machine.screen()[..] != start.banks[5][..6912], "the BASIC loop is not printing");
    Workload { start, keys: pause(FRAMES).collect() }
}

/// The schedule of keys is fixed beforehand, by a rehearsal that types each command as soon as the
/// answer to the last has stopped changing the screen.
pub fn game_answering(game: &[u8]) -> Workload {
    let start = game_waiting(game).start;
    let mut machine = Machine::from_snapshot(&start);
    let mut keys = Vec::new();
    let mut commands = COMMANDS.iter().cycle();
    let mut is_answering = false;
    while keys.len() < FRAMES {
        let (screen, played) = (*machine.screen(), keys.len());
        if is_answering {
            keys.extend(pause(3));
        } else {
            keys.extend(typed(commands.next().expect("they go round"), 2));
        }
        play(&mut machine, keys[played..].iter().copied());
        is_answering = *machine.screen() != screen;
    }
    keys.truncate(FRAMES);
    Workload { start, keys }
}

/// Sixty commands on one line, for a peer that takes no keys. It ends with the last answer.
pub fn game_answering_one_line(game: &[u8]) -> Workload {
    const STILL_FRAMES: usize = 50;
    let mut machine = Machine::from_snapshot(&game_waiting(game).start);
    play(&mut machine, typed(&format!("{}i\n", "r.".repeat(59)), 8));
    let start = machine.snapshot();
    let (mut frames, mut last_change) = (0, 0);
    while frames < FRAMES && frames < last_change + STILL_FRAMES {
        let screen = *machine.screen();
        machine.run_frame();
        frames += 1;
        if *machine.screen() != screen {
            last_change = frames;
        }
    }
    assert!(last_change > 300, "the game stopped answering after {last_change} frames");
    Workload { start, keys: pause(last_change).collect() }
}

pub fn game_waiting(game: &[u8]) -> Workload {
    let start = Snapshot::read(game).expect("the game is a snapshot");
    Workload { start, keys: pause(FRAMES).collect() }
}

fn play(machine: &mut Machine, frames: impl Iterator<Item = Keys>) {
    for keys in frames {
        machine.set_keys(keys);
        machine.run_frame();
    }
}

fn typed(text: &str, gap: usize) -> impl Iterator<Item = Keys> {
    let chords = text.chars().flat_map(|letter| Keys::for_char(letter).expect("it has a key"));
    chords.flat_map(move |keys| press(keys, gap))
}

fn press(keys: Keys, gap: usize) -> impl Iterator<Item = Keys> {
    repeat_n(keys, 2).chain(pause(gap))
}

fn pause(frames: usize) -> impl Iterator<Item = Keys> {
    repeat_n(Keys::NONE, frames)
}
