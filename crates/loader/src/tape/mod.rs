//! Starts a tape: picks a program and a model, by trying them.

mod parts;
mod trial;

use pawprint_database::{Build, Game, Glance, Interpreter};
use pawprint_machine::Machine;
use pawprint_media::{Model, Tape};

use crate::{LoadError, Options, boot};
use parts::{Part, Program};
use trial::{Outcome, Trial};

/// Bounds the time spent on a tape full of programs that fail.
const MAX_PROGRAMS_TRIED: usize = 12;

/// A minute. Only loading from the signal takes so long.
const SLOW_LOAD_FRAMES: u64 = 3000;
const NEEDS_128: &str = "this game needs a 128K Spectrum; leave out --model";

/// Where to leave the machine.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Until {
    TapeStarts,
    ProgramStarts,
}

struct Attempt<'a> {
    part: &'a Part,
    program: &'a Program,
    trial: Trial,
}

/// How many parts [`Options::part`] can choose from.
pub fn count_parts(tape: &Tape) -> usize {
    parts::find(tape).len()
}

/// The name of each part: its program's or, past the last program, that of a database with none.
pub fn part_names(tape: &Tape) -> Vec<String> {
    let programs = parts::find(tape);
    let databases = Game::all_on_tape(tape).into_iter().skip(programs.len()).map(|(name, _)| name);
    programs.iter().map(|part| part.programs[0].name.clone()).chain(databases).collect()
}

pub(crate) fn load(
    tape: &Tape,
    options: &Options,
    until: Until,
    notes: &mut Vec<String>,
) -> Result<Machine, LoadError> {
    let parts = parts::find(tape);
    let no_program = || LoadError::NoProgram { contents: parts::describe_data(tape) };
    let mut candidates: Vec<&Part> = parts.iter().collect();
    if let Some(asked) = options.part.filter(|_| !parts.is_empty()) {
        candidates.retain(|part| part.number == asked);
        if candidates.is_empty() {
            return Err(LoadError::NoSuchPart { asked, parts: parts::list(parts.iter()) });
        }
    }
    // A notice or a utility at the start of the tape is not what the user came for.
    let has_adventure = parts.iter().any(|part| part.has_database);
    candidates.sort_by_key(|part| has_adventure && part.is_slight());

    let Attempt { part, program, trial } =
        first_that_runs(tape, &candidates, options).ok_or_else(no_program)?;
    let model = trial.machine.model();
    let lacks_memory = trial.outcome == Outcome::AdventureLacksMemory
        || part.has_extra_pages && model == Model::Spectrum48 && options.model.is_some();
    match trial.outcome {
        Outcome::Failed(cause) => {
            let cause = if lacks_memory { NEEDS_128 } else { cause };
            return Err(LoadError::DoesNotLoad { program: program.name.clone(), model, cause });
        }
        _ if lacks_memory => notes.push(NEEDS_128.into()),
        Outcome::BasicError => {
            notes.push(format!("\"{}\" stops with an error report from BASIC", program.name));
        }
        _ => {}
    }
    let is_gilsofts =
        || Interpreter::find(trial.machine.banks()).is_some_and(|it| it.build != Build::Free);
    if options.usr0 && part.has_extra_pages && is_gilsofts() {
        notes.push(
            "Gilsoft's interpreter cannot use the 128K's pages in USR 0 mode; leave out --usr0"
                .into(),
        );
    }
    if options.part.is_none() && parts.len() > 1 {
        let others = parts::list(parts.iter().filter(|other| other.number != part.number));
        notes.push(format!("took {}; --part picks another: {others}", parts::list([part])));
    }

    Ok(match until {
        Until::TapeStarts => cue(tape, program, model, options),
        Until::ProgramStarts if options.real_tape => {
            trial::run(cue(tape, program, model, options), part, options.press_keys).machine
        }
        Until::ProgramStarts => trial.machine,
    })
}

/// Tries programs until one runs. If none does, gives the one that got furthest.
fn first_that_runs<'a>(tape: &Tape, parts: &[&'a Part], options: &Options) -> Option<Attempt<'a>> {
    let options = &Options { real_tape: false, ..options.clone() };
    let programs = parts.iter().flat_map(|&part| part.programs.iter().map(move |p| (part, p)));
    let mut best: Option<Attempt> = None;
    for (part, program) in programs.take(MAX_PROGRAMS_TRIED) {
        let trial = on_best_model(tape, part, program, options);
        // An introduction whose menu we cannot work must not keep a script from the game.
        let is_stuck = options.press_keys && part.has_database && trial.outcome == Outcome::Running;
        let runs = trial.outcome.rank() >= Outcome::Running.rank() && !is_stuck;
        if let Some(earlier) = &best
            && earlier.part.number != part.number
            && earlier.trial.outcome == Outcome::Running
        {
            break;
        }
        if best.as_ref().is_none_or(|best| trial.outcome.rank() > best.trial.outcome.rank()) {
            best = Some(Attempt { part, program, trial });
        }
        if runs {
            break;
        }
    }
    best
}

fn on_best_model(tape: &Tape, part: &Part, program: &Program, options: &Options) -> Trial {
    let try_on = |model| trial::run(cue(tape, program, model, options), part, options.press_keys);
    if let Some(model) = options.model.or(options.usr0.then_some(Model::Spectrum128)) {
        return try_on(model);
    }
    let expected = if part.has_extra_pages { Some(Model::Spectrum128) } else { tape.model_hint() };
    let first = try_on(expected.unwrap_or(Model::Spectrum48));
    let is_settled = match first.outcome {
        // Blocks left over may be a larger edition, which the loader offers only to a 128K.
        Outcome::Adventure => expected.is_some() || first.blocks_reached >= part.end,
        // A second slow load is not worth its time if all that there is has gone into a 48K.
        Outcome::Running => {
            let has_all = first.blocks_reached >= part.end && part.fits_48k();
            expected.is_some() || has_all && first.machine.frames() > SLOW_LOAD_FRAMES
        }
        _ => false,
    };
    if is_settled {
        return first;
    }
    let second = try_on(match first.machine.model() {
        Model::Spectrum48 => Model::Spectrum128,
        Model::Spectrum128 => Model::Spectrum48,
    });
    let merit = |trial: &Trial| {
        let has_pages = Glance::find(trial.machine.banks()).is_some_and(|game| game.needs_128());
        (trial.outcome.rank(), has_pages || trial.used_128, trial.blocks_reached)
    };
    if merit(&second) > merit(&first) { second } else { first }
}

/// A machine that is about to load `program`.
fn cue(tape: &Tape, program: &Program, model: Model, options: &Options) -> Machine {
    let mut machine = boot::enter(program.command, model, options);
    machine.deck_mut().insert(tape.clone());
    machine.deck_mut().seek(program.block);
    machine
}
