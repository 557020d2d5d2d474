//! `pawprint new`: a small game with its test and a CI job, for an author to start from.

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};

use crate::files;

const FILES: [(&str, &str); 5] = [
    ("game.paw", include_str!("../../../assets/new/game.paw")),
    ("tests/walkthrough.test", include_str!("../../../assets/new/walkthrough.test")),
    ("README.md", include_str!("../../../assets/new/README.md")),
    (".github/workflows/test.yml", include_str!("../../../assets/new/test.yml")),
    (".gitignore", include_str!("../../../assets/new/gitignore")),
];

#[derive(clap::Args)]
pub struct New {
    /// The folder to write in, which is made if need be. No file is overwritten
    #[arg(value_name = "DIR")]
    folder: PathBuf,
}

pub fn run(New { folder }: New) -> Result<ExitCode> {
    let planned = FILES.map(|(name, text)| (folder.join(name), text));
    for (path, _) in &planned {
        let is_free = path.symlink_metadata().is_err();
        ensure!(
            is_free,
            "{} already exists, so nothing was written; name a new folder",
            path.display()
        );
    }
    for (path, text) in &planned {
        files::make_folder_of(path)?;
        pawprint_files::create(path, text.as_bytes())
            .with_context(|| format!("cannot write {}", path.display()))?;
    }
    let mut out = io::stdout().lock();
    for (path, _) in &planned {
        writeln!(out, "wrote {}", path.display())?;
    }
    writeln!(out, "In that folder, try `pawprint play game.paw` and `pawprint test`.")?;
    writeln!(out, "On GitHub, first set the variable PAWPRINT_REPOSITORY, as README.md tells.")?;
    Ok(ExitCode::SUCCESS)
}
