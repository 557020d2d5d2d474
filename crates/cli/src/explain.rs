//! `pawprint explain`: the reference to PAW, an entry at a time.

use std::process::ExitCode;

use anyhow::Result;
use pawprint_inspect::reference;

use crate::stdout;

#[derive(clap::Args)]
pub struct Explain {
    /// A condact such as AUTOG, "flag 40" or "sysmess 8". Without one, the topics are listed
    topic: Vec<String>,

    /// Print the whole reference, as Markdown
    #[arg(long, conflicts_with = "topic")]
    markdown: bool,
}

pub fn run(Explain { topic, markdown }: Explain) -> Result<ExitCode> {
    stdout::print(&match (markdown, topic.is_empty()) {
        (true, _) => reference::markdown(),
        (_, true) => reference::index() + "\n",
        _ => reference::look_up(&topic.join(" "))? + "\n",
    })?;
    Ok(ExitCode::SUCCESS)
}
