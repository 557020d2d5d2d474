//! `pawprint build`: PAW source or a BASIC listing to a tape or snapshot.

use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result, bail, ensure};
use pawprint_compiler::{Borrowed, BuildOptions, Built, Program};
use pawprint_database::{Code, Interpreter, Origin};
use pawprint_inspect::{Finding, FindingPlace, LintCode, Severity, Subject, lint};
use pawprint_loader::{Listing, Options};
use pawprint_machine::Machine;
use pawprint_media::{Model, SnapshotFormat, Tape};

use crate::files::Content;
use crate::game::{GameOptions, parse_model};
use crate::subject::learn_from_source;
use crate::{files, note};

#[derive(clap::Args)]
pub struct Build {
    /// The game's source, in InPAWS's language, or a BASIC listing
    source: PathBuf,

    /// The file to write: .tap, .tzx, .z80, .sna or .szx [default: SOURCE, ending in .tap]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

    /// Use Gilsoft's interpreter, and what EXTERN calls, from a game or editor that you own
    #[arg(long, value_name = "GAME")]
    interpreter: Option<PathBuf>,

    /// The file to take from a zip: from SOURCE if that is one, or else from GAME
    #[arg(long, value_name = "NAME")]
    entry: Option<String>,

    /// The game to take from a GAME with several, counting from 1
    #[arg(long, value_name = "N", requires = "interpreter")]
    part: Option<NonZeroUsize>,

    /// With 48, refuse to use the 128K's pages; also the machine of a snapshot
    #[arg(long, value_name = "48|128", value_parser = parse_model)]
    model: Option<Model>,

    /// Make a snapshot of a 128K in USR 0 mode
    #[arg(long)]
    usr0: bool,

    /// The source's encoding if it is not UTF-8, such as windows-1252
    #[arg(long, value_name = "NAME")]
    encoding: Option<String>,

    /// Set a switch for #ifdef
    #[arg(short = 'D', long, value_name = "NAME")]
    define: Vec<String>,

    /// For BASIC: depart from zmakebas's tape where that would not run, as with DEF FN
    #[arg(long)]
    mend: bool,
}

pub fn run(arguments: Build) -> Result<ExitCode> {
    let source = &arguments.source;
    let beside_source = || source.with_extension("tap");
    let output = arguments.output.clone().unwrap_or_else(beside_source);
    let format = Format::of(&output)?;
    let is_snapshot = matches!(format, Format::Snapshot(_));
    ensure!(
        is_snapshot || !arguments.usr0,
        "{}: a tape cannot ask for USR 0 mode; write a snapshot, or give --usr0 when you play it",
        output.display()
    );
    let content = if is_snapshot { Content::Snapshot } else { Content::Tape };
    // Before the work, and again in writing, when it is known what the source includes.
    arguments.interpreter.iter().chain([source]).for_each(|it| pawprint_files::protect(it));
    files::check(&output, content)?;

    let mut loading = GameOptions::default().options_for(source)?;
    (loading.model, loading.encoding) = (arguments.model, arguments.encoding.clone());
    (loading.defines, loading.usr0) = (arguments.define.clone(), arguments.usr0);
    let text = files::read(source)?;
    let mut lending = GameOptions { part: arguments.part, ..GameOptions::default() };
    match text.starts_with(b"PK") || arguments.interpreter.is_none() {
        true => loading.entry = arguments.entry.clone(),
        false => lending.entry = arguments.entry.clone(),
    }
    let name = || source.display().to_string();
    let listing = Listing::read(&text, &loading).with_context(name)?;
    let is_game = listing.is_none();
    let (tape, report) = match listing {
        Some(listing) => {
            loading.model = loading.model.or(listing.model());
            build_listing(listing, &arguments, is_snapshot)?
        }
        None => build_game(&arguments, &text, &loading, &lending)?,
    };
    let mut bytes = if matches!(format, Format::Tzx) { tape.to_tzx() } else { tape.to_tap() };
    loading.entry = None;
    let not_written = || match &arguments.interpreter {
        Some(game) => format!(
            "{} is not written, as the interpreter from {} fails; take it from another game",
            output.display(),
            game.display()
        ),
        None => format!("{} is not written", output.display()),
    };
    let started = is_game.then(|| load_to_start(&bytes, &loading).with_context(not_written));
    let started = started.transpose()?;
    if let Format::Snapshot(format) = format {
        let machine = match started {
            Some(machine) => machine,
            None => pawprint_loader::load(&bytes, &loading)?.machine,
        };
        bytes = machine.snapshot().write(format)?;
    }
    files::write_as(&output, &bytes, content)?;
    write!(io::stdout(), "{}: {report}", output.display())?;
    Ok(ExitCode::SUCCESS)
}

/// Gives the tape, and what to say of it.
fn build_game(
    arguments: &Build,
    text: &[u8],
    loading: &Options,
    lending: &GameOptions,
) -> Result<(Tape, String)> {
    let source = &arguments.source;
    let program =
        pawprint_loader::compile(text, loading).with_context(|| source.display().to_string())?;
    program.warnings.iter().for_each(note);

    let mut options = BuildOptions::default();
    options.model = arguments.model;
    options.interpreter =
        arguments.interpreter.as_deref().map(|game| borrow(game, lending)).transpose()?;
    let built = pawprint_compiler::build(&program.database, &program.extras, &options)
        .with_context(|| source.display().to_string())?;
    warn_of_faults(&program, arguments);
    let report = report(&built);
    Ok((built.tape, report))
}

/// Tells what lint is sure will go wrong in play. The game is built all the same, since the rest of
/// it may be worth trying.
fn warn_of_faults(program: &Program, arguments: &Build) {
    let mut subject = Subject::new("", program.database.clone().into());
    let origin = Origin { names: program.names.clone(), lines: program.lines.clone() };
    subject.origin = Some(origin.into());
    learn_from_source(&mut subject, program);
    subject.lacks_extern_code &= arguments.interpreter.is_none();
    for Finding { code, severity, place, message, .. } in lint(&subject) {
        let is_told = match code {
            LintCode::BlankGlyph | LintCode::ExternWithoutCode => true,
            LintCode::ContainerWithoutLocation => matches!(place, FindingPlace::Condact { .. }),
            _ => severity == Severity::Error,
        };
        if is_told {
            let elsewhere = || format!("{}: {place}", arguments.source.display());
            let place = subject.source_position(place).unwrap_or_else(elsewhere);
            note(format_args!("{place}: warning: {message} [{code}]"));
        }
    }
}

fn build_listing(listing: Listing, arguments: &Build, is_snapshot: bool) -> Result<(Tape, String)> {
    let (source, program) = (arguments.source.display(), listing.program);
    ensure!(
        arguments.interpreter.is_none() && arguments.define.is_empty(),
        "{source}: this is BASIC, and --interpreter and --define are for PAW source"
    );
    let is_mended = arguments.mend || is_snapshot;
    if let Some(fault) = program.zmakebas_fault().filter(|_| !is_mended) {
        note(format_args!(
            "{source}: warning: {fault}, which will fail on this tape as it does on zmakebas's; \
             --mend makes a tape that works"
        ));
    }
    let program = if is_mended { program } else { program.as_zmakebas() };
    let model = if program.needs_128() { "the 128K" } else { "any Spectrum" };
    let report = format!("{} bytes of BASIC for {model}\n", program.bytes().len());
    Ok((program.to_tape(&listing.name), report))
}

#[derive(Clone, Copy)]
enum Format {
    Tap,
    Tzx,
    Snapshot(SnapshotFormat),
}

impl Format {
    fn of(path: &Path) -> Result<Self> {
        Ok(match path.extension().unwrap_or_default().to_string_lossy().to_lowercase().as_str() {
            "tap" => Self::Tap,
            "tzx" => Self::Tzx,
            "z80" => Self::Snapshot(SnapshotFormat::Z80),
            "sna" => Self::Snapshot(SnapshotFormat::Sna),
            "szx" => Self::Snapshot(SnapshotFormat::Szx),
            _ => bail!("{}: the name must end in .tap, .tzx, .z80, .sna or .szx", path.display()),
        })
    }
}

/// Loads a tape, which must bring the machine to the start of its game.
fn load_to_start(tape: &[u8], loading: &Options) -> Result<Machine> {
    let machine = pawprint_loader::load(tape, loading)?.machine;
    let has_started = Code::new(machine.banks()).game_start() == Some(machine.cpu().pc);
    ensure!(has_started, "the tape loads, but its game does not start");
    Ok(machine)
}

fn borrow(game: &Path, options: &GameOptions) -> Result<Borrowed> {
    let machine = options.open_unattended(game)?.machine;
    // A disk, or a database alone, runs only because the loader has given it the free runtime.
    if Interpreter::find(machine.banks())
        .is_some_and(|it| it.build == pawprint_database::Build::Free)
    {
        let decoded = pawprint_loader::decode(&files::read(game)?, &options.options_for(game)?);
        ensure!(
            decoded.is_ok_and(|it| it.game.interpreter.is_some()),
            "{}: only a database can be read from this, and no interpreter; give --interpreter \
             a tape or snapshot of a game or of the editor",
            game.display()
        );
    }
    pawprint_loader::borrow_interpreter(&machine).with_context(|| game.display().to_string())
}

fn report(built: &Built) -> String {
    let model = if built.pages.len() > 1 { "the 128K" } else { "any Spectrum" };
    let mut out = format!("a game for {model}\n");
    for page in &built.pages {
        out += &format!("page {}: {:5} bytes used, {:5} free\n", page.number, page.used, page.free);
    }
    let places =
        [("flags", Some(built.flags)), ("EXTVEC", Some(built.extvec)), ("code", built.code)];
    for (name, address) in places {
        if let Some(address) = address {
            out += &format!("{name} at {address} (${address:04X})\n");
        }
    }
    out + &format!("{} bytes free for EXTERN's BASIC and code\n", built.spare)
}
