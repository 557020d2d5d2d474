//! `pawprint build`: source to a tape or snapshot.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result, bail, ensure};
use pawprint_compiler::{Borrowed, BuildOptions, Built, CompileOptions};
use pawprint_media::{Model, SnapshotFormat};

use crate::game::{GameOptions, parse_model, read_for_source};
use crate::{files, note};

#[derive(clap::Args)]
pub struct Build {
    /// The game's source, in InPAWS's language
    source: PathBuf,

    /// The file to write: .tap, .z80, .sna or .szx [default: SOURCE, ending in .tap]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

    /// Use Gilsoft's interpreter, and what EXTERN calls, from a game that you own
    #[arg(long, value_name = "GAME")]
    interpreter: Option<PathBuf>,

    /// With 48, refuse to use the 128K's pages; also the machine of a snapshot
    #[arg(long, value_name = "48|128", value_parser = parse_model)]
    model: Option<Model>,

    /// The source's encoding if it is not UTF-8, such as windows-1252
    #[arg(long, value_name = "NAME")]
    encoding: Option<String>,

    /// Set a switch for #ifdef
    #[arg(short = 'D', long, value_name = "NAME")]
    define: Vec<String>,
}

pub fn run(arguments: Build) -> Result<ExitCode> {
    let source = &arguments.source;
    let beside_source = || source.with_extension("tap");
    let output = arguments.output.clone().unwrap_or_else(beside_source);
    let format = snapshot_format(&output)?;
    for input in arguments.interpreter.iter().chain([source]) {
        let is_input = output.canonicalize().is_ok_and(|it| input.canonicalize().ok() == Some(it));
        ensure!(!is_input, "this would overwrite {}; name another file with -o", input.display());
    }

    let mut compile = CompileOptions::default();
    (compile.encoding, compile.defines) = (arguments.encoding, arguments.define);
    let program = pawprint_compiler::compile(source, &read_for_source, &compile)
        .map_err(pawprint_loader::LoadError::Source)
        .with_context(|| source.display().to_string())?;
    program.warnings.iter().for_each(note);

    let mut options = BuildOptions::default();
    options.model = arguments.model;
    options.interpreter = arguments.interpreter.as_deref().map(borrow).transpose()?;
    let built = pawprint_compiler::build(&program.database, &program.extras, &options)
        .with_context(|| source.display().to_string())?;

    let mut bytes = built.tape.to_tap();
    if let Some(format) = format {
        let mut loading = pawprint_loader::Options::default();
        loading.model = arguments.model;
        bytes = pawprint_loader::load(&bytes, &loading)?.machine.snapshot().write(format)?;
    }
    files::write(&output, &bytes)?;
    report(&output, &built, &mut io::stdout().lock())?;
    Ok(ExitCode::SUCCESS)
}

/// None for a tape.
fn snapshot_format(path: &Path) -> Result<Option<SnapshotFormat>> {
    Ok(match path.extension().unwrap_or_default().to_string_lossy().to_lowercase().as_str() {
        "tap" => None,
        "z80" => Some(SnapshotFormat::Z80),
        "sna" => Some(SnapshotFormat::Sna),
        "szx" => Some(SnapshotFormat::Szx),
        _ => bail!("{}: the name must end in .tap, .z80, .sna or .szx", path.display()),
    })
}

fn borrow(game: &Path) -> Result<Borrowed> {
    let machine = GameOptions::default().load_unattended(game)?;
    Borrowed::from_banks(machine.banks()).with_context(|| game.display().to_string())
}

fn report(output: &Path, built: &Built, out: &mut impl Write) -> io::Result<()> {
    let model = if built.pages.len() > 1 { "the 128K" } else { "any Spectrum" };
    writeln!(out, "{}: a game for {model}", output.display())?;
    for page in &built.pages {
        writeln!(out, "page {}: {:5} bytes used, {:5} free", page.number, page.used, page.free)?;
    }
    let places =
        [("flags", Some(built.flags)), ("EXTVEC", Some(built.extvec)), ("code", built.code)];
    for (name, address) in places {
        if let Some(address) = address {
            writeln!(out, "{name} at {address} (${address:04X})")?;
        }
    }
    writeln!(out, "{} bytes free for EXTERN's BASIC and code", built.spare)
}
