//! `pawprint map`: draws a game's map.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Result, bail};
use pawprint_inspect::Map;

use crate::files::{self, Content};
use crate::subject::SubjectOptions;

#[derive(clap::Args)]
pub struct Arguments {
    /// A snapshot, tape, zip or source file, or "demo"
    game: PathBuf,

    /// The file to write: .svg (a picture), .dot (Graphviz) or .trizbort
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,

    #[command(flatten)]
    options: SubjectOptions,
}

pub fn run(arguments: Arguments) -> Result<ExitCode> {
    let extension = arguments.output.extension().unwrap_or_default().to_ascii_lowercase();
    let format = match extension.to_str() {
        Some("svg") => Map::to_svg,
        Some("dot" | "gv") => Map::to_dot,
        Some("trizbort") => Map::to_trizbort,
        _ => bail!(
            "{}: the name must end in .svg, .dot or .trizbort, to say which format to write",
            arguments.output.display()
        ),
    };
    let subject = arguments.options.open(&arguments.game)?;
    files::check(&arguments.output, Content::Other)?;
    let map = Map::new(&subject);
    files::write(&arguments.output, format(&map).as_bytes())?;
    Ok(ExitCode::SUCCESS)
}
