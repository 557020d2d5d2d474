//! Holds the inner loop to the meaning that the database gives each condact.

use std::array;

use fastrand::Rng;
use pawprint_database::{CARRIED, Condact, Entry, HERE, Location, NOT_CREATED, Op, Process};
use pawprint_database::{NO_WORD, Target, Value, WORN, flag};

use super::turn::Next;
use super::*;

/// Of locations, of objects and of words: so few that arguments and states often agree.
const COUNT: u8 = 4;
const TRIALS: usize = 1000;

fn byte(rng: &mut Rng) -> u8 {
    let edges = [127, 128, flag::LOCATION, flag::OBJECT, NOT_CREATED, WORN, CARRIED, HERE];
    if rng.bool() { rng.u8(..COUNT) } else { rng.choice(edges).unwrap() }
}

/// Runs a condact with random arguments on random worlds. `check` is given the world before and
/// after and where play goes next, unless the condact abandons the tables.
fn trials(op: Op, mut check: impl FnMut(&Condact, &World, &World, Option<Next>)) {
    let object =
        |noun| Object { noun, container: noun < 2, wearable: noun > 0, ..Object::default() };
    let room = |to| Location { exits: vec![Exit { word: to, to: 0 }], ..Location::default() };
    let database = Database {
        locations: (0..COUNT).map(room).collect(),
        objects: (0..COUNT).map(object).collect(),
        ..Database::default()
    };
    let rules = Rules::new(&database, Build::Free);
    let mut rng = Rng::with_seed(op as u64);
    let mut bytes = || array::from_fn(|_| byte(&mut rng));
    let pool: [[u8; 256]; 64] = array::from_fn(|_| bytes());
    for _ in 0..TRIALS {
        let [flags, objects, saved] = [(); 3].map(|()| *rng.choice(&pool).unwrap());
        let (saved, seed) = (Some([saved; 2]), rng.u8(..));
        let mut before = World { flags, objects, saved, seed, has_extern: false };
        before.set(flag::LOCATION, rng.u8(..COUNT));
        if rng.bool() {
            // A player who names an object and has room for it, so that GET and its kin can work.
            before.set(flag::NOUN1, rng.u8(..COUNT));
            before.set(flag::ADJECTIVE1, NO_WORD);
            before.set(flag::MAX_CARRIED, u8::MAX);
        }
        // No object that exists is at 255, which ends their list.
        before.objects.iter_mut().for_each(|place| *place %= HERE);
        let condact = Condact { op, args: [byte(&mut rng), byte(&mut rng)], address: 0 };
        let entry = Entry { condacts: vec![condact], ..Entry::default() };
        let table = Table::new(&Process { entries: vec![entry], ..Process::default() });
        let mut after = before.clone();
        let next = Turn::new(&rules, &mut after, &mut ()).run_step(&table.bodies[0].steps[0]);
        check(&condact, &before, &after, next.ok());
    }
}

#[test]
fn a_condition_passes_when_the_database_says_that_it_holds() {
    for &op in Op::ALL.iter().filter(|&&op| op.is_condition() && op != Op::Chance) {
        let mut seen = [false; 2];
        trials(op, |condact, world, _, next| {
            let holds = condact.condition().unwrap().holds(&world.flags, &world.objects);
            assert_eq!(next == Some(Next::Condact), holds, "{condact}");
            seen[usize::from(holds)] = true;
        });
        assert_eq!(seen, [true; 2], "{op} was not tried both ways");
    }
}

#[test]
fn a_condact_alters_only_its_changes_and_goes_on_only_if_it_does_not_end_the_table() {
    for &op in Op::ALL {
        let mut goes_on = false;
        trials(op, |condact, before, after, next| {
            let changes = condact.changes();
            for n in 0..=255 {
                let flag_fits = before.flag(n) == after.flag(n) || changes.flags.contains(n);
                assert!(flag_fits, "{condact} alters flag {n}");
                let place_fits = before.place(n) == after.place(n) || changes.objects.contains(n);
                assert!(place_fits, "{condact} moves object {n}");
            }
            goes_on |= matches!(next, Some(Next::Condact | Next::DoAll));
        });
        assert_eq!(goes_on, !op.ends_table(), "{op}");
    }
}

#[test]
fn an_action_stores_what_its_effects_say() {
    for &op in Op::ALL {
        trials(op, |condact, before, after, next| {
            for (target, value) in condact.effects().filter(|_| next == Some(Next::Condact)) {
                let place = |object| (before.place(object), after.place(object));
                let (old, new) = match target {
                    Target::Flag(number) => (before.flag(number), after.flag(number)),
                    Target::Object(object) => place(object),
                    Target::CurrentObject => place(before.flag(flag::OBJECT)),
                    Target::NamedObject => place(after.flag(flag::OBJECT)),
                    Target::EveryObject => place(0),
                };
                let expected = match value {
                    Value::Number(n) => n,
                    Value::Plus(n) => old.saturating_add(n),
                    Value::Minus(n) => old.saturating_sub(n),
                    Value::PlusFlag(n) => old.saturating_add(before.flag(n)),
                    Value::MinusFlag(n) => old.saturating_sub(before.flag(n)),
                    Value::Flag(n) => before.flag(n),
                    Value::PlaceOf(object) => before.place(object),
                    Value::Transfer(from, to) if old == before.resolve(from) => to,
                    Value::Transfer(..) if target == Target::EveryObject => continue,
                    Value::Transfer(..) => panic!("{condact} moves an object from {old}"),
                    Value::Random => new.clamp(1, 100),
                    // Every exit of the test's map leads there.
                    Value::Exit => 0,
                    Value::NamedObject | Value::EachObject | Value::Unknown => continue,
                };
                let is_flag = matches!(target, Target::Flag(_));
                let expected = if is_flag { expected } else { before.resolve(expected) };
                assert_eq!(new, expected, "{condact}: {target:?}");
            }
        });
    }
}
