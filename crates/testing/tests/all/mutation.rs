//! A recorded walkthrough catches every change to what a game says or does.

use pawprint_database::{Op, State, Text};
use pawprint_driver::{Coverage, Driver, Options, Site, Wait};
use pawprint_machine::Machine;
use pawprint_media::{Snapshot, SnapshotFormat};
use pawprint_testing::{Heading, Recorder, RunOptions, Suite, TestFile, read_commands};

/// For each game.
const MUTANTS: u64 = 50;

/// A byte that the walkthrough uses: its bank of RAM, its offset, and what it may become.
type Target = (usize, usize, Vec<u8>);

/// What a bare driver shows after the opening and each command, with no test file involved.
#[derive(PartialEq)]
struct Seen {
    text: String,
    prompt: String,
    state: Option<([u8; 256], Vec<u8>)>,
    is_broken: bool,
}

fn start(snapshot: &Snapshot, coverage: bool) -> (Driver, pawprint_driver::Turn) {
    let mut options = Options::default();
    options.coverage = coverage;
    Driver::start(Machine::from_snapshot(snapshot), &options).unwrap()
}

fn watch(snapshot: &Snapshot, commands: &[String]) -> impl Iterator<Item = Option<Seen>> {
    let (mut driver, opening) = start(snapshot, false);
    let mut opening = Some(opening);
    (0..=commands.len()).map(move |step| {
        let turn = opening.take().or_else(|| driver.send_line(&commands[step - 1]).ok())?;
        let lines: Vec<_> = turn.output.text().lines().map(|l| l.trim_end().to_owned()).collect();
        let parts = |state: State| {
            (state.flags, state.objects[..state.object_count().unwrap_or(0)].to_vec())
        };
        Some(Seen {
            text: lines.join("\n").trim_end().into(),
            prompt: turn.output.prompt().split_whitespace().collect::<Vec<_>>().join(" "),
            state: driver.state().map(parts),
            is_broken: !turn.errors.is_empty() || matches!(turn.wait, Wait::Hang { .. }),
        })
    })
}

fn record(snapshot: &Snapshot, commands: &[String]) -> (String, Driver) {
    let mut heading = Heading::default();
    heading.game = "game.szx".into();
    let mut recorder = Recorder::new(heading);
    let (mut driver, opening) = start(snapshot, true);
    recorder.begin(None);
    recorder.observe(&opening, &driver);
    for command in commands {
        recorder.line(command);
        recorder.observe(&driver.send_line(command).unwrap(), &driver);
    }
    (recorder.text(), driver)
}

/// The opcodes and arguments of the condacts that ran, and the first letters of the messages seen.
fn targets(snapshot: &Snapshot, driver: &Driver, coverage: &Coverage) -> [Vec<Target>; 2] {
    let database = driver.database().unwrap();
    let place = |page: u8, address: u16| {
        ([0, 5, 2, usize::from(page)][usize::from(address >> 14)], usize::from(address & 0x3FFF))
    };
    let mut condacts = Vec::new();
    for (process, table) in (0..).zip(&database.processes) {
        for (entry, row) in (0..).zip(&table.entries) {
            let ran = |(condact, _): &(u16, _)| {
                coverage.condact(Site { process, entry, condact: *condact }).ran
            };
            for (_, condact) in (0..).zip(&row.condacts).filter(ran) {
                let alike = |op: &Op| *op != condact.op && op.operands() == condact.op.operands();
                let opcodes =
                    (0..=u8::MAX).filter(|&byte| Op::from_byte(byte).is_some_and(|op| alike(&op)));
                let arguments =
                    condact.operands().map(|(_, n)| vec![n ^ 1, n ^ 2, n.wrapping_add(1)]);
                for (offset, values) in (0..).zip([opcodes.collect()].into_iter().chain(arguments))
                {
                    let (bank, at) = place(0, condact.address + offset);
                    condacts.extend((!values.is_empty()).then_some((bank, at, values)));
                }
            }
        }
    }
    let messages = (0..=u8::MAX).zip(&database.messages).filter(|(n, _)| coverage.message_seen(*n));
    let system = (0..=u8::MAX).zip(&database.system_messages);
    let system = system.filter(|(n, _)| coverage.system_message_seen(*n));
    let letter = |(_, text): (u8, &Text)| {
        let (bank, at) = place(text.page, text.address);
        // Texts are stored inverted.
        let is_printed = text.address != 0 && !snapshot.banks[bank][at] >= b' ';
        is_printed.then(|| (bank, at, b"qzxj".iter().map(|letter| !letter).collect()))
    };
    [condacts, messages.chain(system).filter_map(letter).collect()]
}

#[test]
fn every_mutant_that_shows_fails_at_the_first_command_it_affects() {
    let loaded = pawprint_loader::load(pawprint_corpus::CASTLE.as_bytes(), &Default::default());
    let (driver, _) = start(&loaded.unwrap().machine.snapshot(), false);
    let commands = ["n", "u", "get torch", "i", "d", "open door", "n", "drop torch", "look"];
    check_mutants("castle", &driver.machine().snapshot(), &commands.map(String::from));
}

#[test]
fn every_mutant_of_a_real_game_that_shows_fails_at_the_first_command_it_affects() {
    let Some(corpus) = pawprint_corpus::find() else { return };
    for name in ["pawguide", "supervivencia"] {
        let original = Snapshot::read(&std::fs::read(corpus.game(name).prompt).unwrap()).unwrap();
        let list = corpus.read(&format!("games/walkthroughs/{name}.txt"));
        let commands = read_commands(&String::from_utf8_lossy(&list));
        let commands: Vec<_> = commands.into_iter().map(|command| command.text).collect();
        check_mutants(name, &original, &commands);
    }
}

fn check_mutants(name: &str, original: &Snapshot, commands: &[String]) {
    let (text, driver) = record(original, commands);
    let targets = targets(original, &driver, driver.coverage().unwrap());
    let expected: Vec<_> = watch(original, commands).collect();

    let folder = tempfile::tempdir().unwrap();
    let file = TestFile::parse(folder.path().join("win.test"), &text).unwrap();
    let first_failing_step = |snapshot: &Snapshot| {
        let bytes = snapshot.write(SnapshotFormat::Szx).unwrap();
        std::fs::write(folder.path().join("game.szx"), bytes).unwrap();
        let report = Suite::new(vec![file.clone()], &RunOptions::default()).run(|_| {});
        let line = report.results[0].failures.first()?.line;
        Some(file.tests[0].steps.iter().filter(|step| step.line <= line).count())
    };
    assert_eq!(first_failing_step(original), None, "{name}");

    let mut caught = 0;
    for seed in 0..MUTANTS {
        let mut random = fastrand::Rng::with_seed(seed);
        let kind = &targets[usize::from(seed % 3 == 0)];
        let (bank, at, values) = &kind[random.u32(..kind.len() as u32) as usize];
        let mut mutant = original.clone();
        mutant.banks[*bank][*at] = values[random.u32(..values.len() as u32) as usize];
        let affected = watch(&mutant, commands).zip(&expected).position(|(a, b)| a != *b);
        assert_eq!(first_failing_step(&mutant), affected, "{name}, seed {seed}");
        caught += u64::from(affected.is_some());
    }
    println!("{name}: {caught} of {MUTANTS} mutants changed text or state, and were caught");
    assert!(caught > MUTANTS / 3, "{name}: only {caught} mutants changed anything");
}
