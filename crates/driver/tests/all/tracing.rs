//! The trace, coverage and stops, on our interpreter and every build of the real one.

use std::collections::{BTreeMap, BTreeSet};

use pawprint_corpus::commands::RandomCommands;
use pawprint_corpus::{Game, castle, castle_and_real_games};
use pawprint_database::{CARRIED, Condact, Database, HERE, Op, WORN};
use pawprint_driver::{
    Chance, Change, Coverage, Driver, Options, Outcome, Site, Step, Stopped, Stops, Turn, Wait,
};

use crate::playing;

fn one_of_each_build() -> Vec<Game> {
    let games = castle_and_real_games().into_iter();
    let builds = games.map(|game| ((game.interpreter.clone(), game.is_128k), game));
    BTreeMap::from_iter(builds).into_values().collect()
}

fn start(game: &Game) -> (Driver, RandomCommands) {
    let (driver, _) = playing::start(game, &Options::default());
    let commands = RandomCommands::new(driver.database().unwrap(), driver.charmap(), 5);
    (driver, commands)
}

/// Gives the game what it waits for, unless it is gone.
fn play(driver: &mut Driver, command: &str) -> Option<Turn> {
    match driver.wait() {
        wait if wait.is_final() => None,
        Wait::Line { .. } => Some(driver.send_line(command).unwrap()),
        _ => Some(playing::answer(driver).1),
    }
}

fn sites(database: &Database) -> impl Iterator<Item = Site> {
    (0..=u8::MAX).zip(&database.processes).flat_map(|(process, table)| {
        (0..).zip(&table.entries).flat_map(move |(entry, list)| {
            (0..list.condacts.len() as u16).map(move |condact| Site { process, entry, condact })
        })
    })
}

fn condact_at(database: &Database, site: Site) -> Condact {
    let entries = &database.processes[usize::from(site.process)].entries;
    entries[usize::from(site.entry)].condacts[usize::from(site.condact)]
}

/// What a condition means, given the traced values.
fn holds(condact: Condact, values: [Option<u8>; 2], here: u8) -> Option<bool> {
    let ([first, second], value) = (condact.args, values[0]?);
    let place = if second == HERE { here } else { second };
    Some(match condact.op {
        Op::At | Op::Adject1 | Op::Adverb | Op::Prep | Op::Noun2 | Op::Adject2 => value == first,
        Op::NotAt => value != first,
        Op::AtGt => value > first,
        Op::AtLt => value < first,
        Op::Present => [here, WORN, CARRIED].contains(&value),
        Op::Absent => ![here, WORN, CARRIED].contains(&value),
        Op::Worn => value == WORN,
        Op::NotWorn => value != WORN,
        Op::Carried => value == CARRIED,
        Op::NotCarr => value != CARRIED,
        Op::IsAt => value == place,
        Op::IsNotAt => value != place,
        Op::Chance => value <= first,
        Op::Zero => value == 0,
        Op::NotZero => value != 0,
        Op::Eq => value == second,
        Op::NotEq => value != second,
        Op::Gt => value > second,
        Op::Lt => value < second,
        Op::Same => Some(value) == values[1],
        Op::NotSame => Some(value) != values[1],
        _ => return None,
    })
}

#[test]
fn traced_outcomes_follow_from_the_values_and_coverage_is_the_sum_of_the_trace() {
    for game in castle_and_real_games() {
        let (name, (mut driver, mut commands)) = (&game.name, start(&game));
        driver.set_coverage(true);
        driver.set_tracing(true);
        for _ in 0..40 {
            play(&mut driver, &commands.command());
        }
        let trace = driver.take_trace();
        let (database, coverage) = (driver.database().unwrap(), driver.coverage().unwrap());
        let (mut ended, mut messages, mut judged) = (BTreeSet::new(), BTreeSet::new(), [0; 2]);
        for step in &trace {
            let &Step::Condact { site, condact, outcome, values, location, .. } = step else {
                continue;
            };
            assert_eq!(condact.op, condact_at(database, site).op, "{name}");
            if condact.op.is_condition() && condact.op != Op::Timeout {
                let holds = holds(condact, values, location).unwrap();
                let expected = if holds { Outcome::Passed } else { Outcome::Failed };
                assert_eq!(outcome, expected, "{name}: {step:?}");
                judged[usize::from(holds)] += 1;
            }
            ended.insert((site, outcome as u8));
            if matches!(condact.op, Op::Message | Op::Mes) {
                messages.insert(condact.args[0]);
            }
        }
        assert!(judged.iter().all(|&count| count > 0), "{name}: {judged:?}");
        assert!(trace.contains(&Step::Table(0)), "{name}");
        assert!(trace.iter().any(|step| matches!(step, Step::Sentence { .. })), "{name}");
        for site in sites(database) {
            let [ran, passed, failed] = [Outcome::Ran, Outcome::Passed, Outcome::Failed]
                .map(|outcome| ended.contains(&(site, outcome as u8)));
            let marks = coverage.condact(site);
            let expected = (ran || passed || failed, passed, failed);
            assert_eq!((marks.ran, marks.passed, marks.failed), expected, "{name}: {site:?}");
            if site.condact == 0 {
                assert_eq!(coverage.entry_ran(site.process, site.entry), marks.ran, "{name}");
            }
        }
        let seen = (0..=u8::MAX).filter(|&number| coverage.message_seen(number));
        assert_eq!(BTreeSet::from_iter(seen), messages, "{name}");
        // No condact prints the marker before the cursor.
        assert!(coverage.system_message_seen(33), "{name}");
    }
}

#[test]
fn traced_changes_lead_from_one_state_to_the_next() {
    check_traced_changes(&castle(), "u\nget torch\nd\nopen door\nn\ndrop torch\nget helmet");
}

#[test]
fn traced_changes_lead_from_one_state_to_the_next_in_a_real_game() {
    let Some(corpus) = pawprint_corpus::find() else { return };
    let commands = String::from_utf8(corpus.read("games/walkthroughs/pawguide.txt")).unwrap();
    check_traced_changes(&corpus.game("pawguide"), &commands);
}

fn check_traced_changes(game: &Game, commands: &str) {
    let (mut driver, _) = start(game);
    driver.set_tracing(true);
    let mut state = driver.state().unwrap();
    for command in commands.lines() {
        driver.send_line(command).unwrap();
        for step in driver.take_trace() {
            let (Step::Condact { changes, .. } | Step::Changes(changes)) = step else { continue };
            for change in changes {
                let (table, number, from, to) = match change {
                    Change::Flag { number, from, to } => (&mut state.flags, number, from, to),
                    Change::Object { number, from, to } => (&mut state.objects, number, from, to),
                };
                assert_eq!(std::mem::replace(&mut table[usize::from(number)], to), from);
            }
        }
        let now = driver.state().unwrap();
        assert_eq!((state.flags, state.objects), (now.flags, now.objects), "{command}");
    }
}

#[test]
fn coverage_and_tracing_change_neither_the_machine_nor_the_text() {
    for game in one_of_each_build() {
        let (mut plain, mut commands) = start(&game);
        let mut watched = plain.clone();
        watched.set_coverage(true);
        watched.set_tracing(true);
        for command in (0..20).map(|_| commands.command()) {
            assert_eq!(play(&mut watched, &command), play(&mut plain, &command), "{}", game.name);
            assert!(watched.machine() == plain.machine(), "{}: {command}", game.name);
        }
    }
}

#[test]
fn stopping_and_resuming_changes_nothing() {
    let [mut condacts, mut addresses, mut instructions] = [(); 3].map(|()| Stops::default());
    condacts.condacts = true;
    // The interrupt routine, and its keyboard scan.
    addresses.addresses = vec![0x0038, 0x02BF];
    instructions.instructions = true;
    let letters = |text: String| text.replace([' ', '\n'], "");
    for game in one_of_each_build() {
        for (stops, turns) in [(&condacts, 15), (&addresses, 3), (&instructions, 1)] {
            if stops.instructions && !game.is_spanish && game.name != castle().name {
                continue;
            }
            let (name, (mut plain, mut commands)) = (&game.name, start(&game));
            plain.set_coverage(true);
            plain.set_tracing(true);
            let (mut halting, mut count) = (plain.clone(), 0);
            halting.set_stops(stops.clone());
            for command in (0..turns).map(|_| commands.command()) {
                let Some(expected) = play(&mut plain, &command) else { break };
                let mut output = play(&mut halting, &command).unwrap().output;
                while let Wait::Stopped(stopped) = *halting.wait() {
                    if let Stopped::Address(pc) | Stopped::Instruction(pc) = stopped {
                        assert_eq!(halting.machine().cpu().pc, pc);
                    }
                    if count % 1000 == 7 {
                        halting = halting.clone();
                    }
                    output.append(halting.resume().output);
                    count += 1;
                }
                assert!(halting.machine() == plain.machine(), "{name}: {command}");
                assert_eq!(*halting.wait(), expected.wait, "{name}");
                assert_eq!(letters(output.columns32()), letters(expected.output.columns32()));
                assert_eq!(halting.take_trace(), plain.take_trace(), "{name}");
            }
            assert!(count > 0, "{name}");
            assert_eq!(halting.coverage(), plain.coverage(), "{name}");
        }
    }
}

fn stop_at_condacts(driver: &mut Driver) {
    let mut stops = Stops::default();
    stops.condacts = true;
    driver.set_stops(stops);
}

#[test]
fn the_call_stack_leads_through_process_calls_to_the_stop() {
    let mut deepest = 0;
    for game in one_of_each_build() {
        let (mut driver, mut commands) = start(&game);
        stop_at_condacts(&mut driver);
        for _ in 0..10 {
            play(&mut driver, &commands.command());
            while let Wait::Stopped(Stopped::Condact(site)) = *driver.wait() {
                let stack = driver.call_stack();
                assert_eq!(stack[0], site);
                assert!(stack.last().unwrap().process <= 2, "{}: {stack:?}", game.name);
                for pair in stack.windows(2) {
                    let call = condact_at(driver.database().unwrap(), pair[1]);
                    assert_eq!((call.op, call.args[0]), (Op::Process, pair[0].process));
                }
                deepest = deepest.max(stack.len());
                assert!(driver.send_line("LOOK").is_err());
                driver.resume();
            }
        }
    }
    assert!(deepest >= 3);
}

#[test]
fn a_forced_chance_goes_that_way_and_still_draws_its_number() {
    let mut drawn = BTreeSet::new();
    for game in castle_and_real_games() {
        let (mut driver, mut commands) = start(&game);
        stop_at_condacts(&mut driver);
        driver.set_tracing(true);
        for _ in 0..5 {
            play(&mut driver, &commands.command());
            while let Wait::Stopped(Stopped::Condact(site)) = *driver.wait() {
                driver.take_trace();
                if condact_at(driver.database().unwrap(), site).op == Op::Chance {
                    let [pass, fail, free] =
                        [Chance::Pass, Chance::Fail, Chance::Random].map(|way| {
                            let mut copy = driver.clone();
                            copy.set_chance(way);
                            copy.resume();
                            match copy.take_trace()[0] {
                                Step::Condact { outcome, values, .. } => {
                                    (outcome, values[0].unwrap())
                                }
                                ref step => panic!("{step:?}"),
                            }
                        });
                    assert_eq!(
                        [pass, fail],
                        [(Outcome::Passed, free.1), (Outcome::Failed, free.1)]
                    );
                    drawn.insert(free.1);
                }
                driver.resume();
            }
        }
    }
    assert!(drawn.len() > 10, "{drawn:?}");
}

#[test]
fn coverage_sees_rooms_and_objects_and_merges() {
    let (mut stayed, _) = start(&castle());
    stayed.set_coverage(true);
    let mut moved = stayed.clone();
    let database = stayed.database().unwrap().clone();
    let mut objects = 0..database.objects.len() as u8;
    let hidden = objects.find(|&number| !stayed.coverage().unwrap().object_seen(number)).unwrap();
    moved.move_object(hidden, CARRIED);
    moved.send_line("U").unwrap();
    let rooms = [&stayed, &moved].map(|driver| driver.state().unwrap().location());
    let seen = |coverage: &Coverage| {
        (rooms.map(|room| coverage.location_seen(room)), coverage.object_seen(hidden))
    };
    let mut sum = stayed.coverage().unwrap().clone();
    assert_eq!(seen(&sum), ([true, false], false));
    sum.merge(moved.coverage().unwrap());
    assert_eq!(seen(&sum), ([true, true], true));
    assert_eq!(Some(&sum), moved.coverage());

    let mut other = Coverage::new(&Database::default());
    other.merge(&sum);
    assert_eq!(seen(&other), ([false, false], false));
}
