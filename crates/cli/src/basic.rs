//! `pawprint inspect GAME basic`, for any Spectrum program.

use std::path::Path;

use anyhow::{Context, Result};
use pawprint_driver::basic_listing;
use pawprint_loader::Listing;
use pawprint_media::{Header, HeaderKind, Media, Tape, basic};

use crate::files;
use crate::game::GameOptions;

const LAST_START_LINE: u16 = 9999;

/// A tape's programs, each under a comment that names it; then the one in memory once the game
/// has started, if that is another.
pub fn listing(path: &Path, game: &GameOptions) -> Result<String> {
    let (bytes, options) = (files::read(path)?, game.options_for(path)?);
    let given = Listing::read(&bytes, &options).with_context(|| path.display().to_string())?;
    if let Some(listing) = given {
        return Ok(basic::list(listing.program.bytes()));
    }
    let mut programs = match pawprint_media::open(&bytes, game.entry.as_deref()).map(|it| it.media)
    {
        Ok(Media::Tape(tape)) if game.part.is_none() => on_tape(&tape),
        // Only its database would be loaded, with BASIC of our own.
        Ok(Media::Disk(disk)) => return Ok(titled(&on_tape(&disk.to_tape()))),
        _ => Vec::new(),
    };
    match game.open_unattended(path).map(|game| basic_listing(&game.machine)) {
        Ok(text) if programs.is_empty() => return Ok(text),
        Err(error) if programs.is_empty() => return Err(error),
        Ok(text) if !text.is_empty() && programs.iter().all(|it| it.1 != text) => {
            programs.push(("In memory after loading".into(), text));
        }
        // A tape that does not load can still be read.
        _ => {}
    }
    Ok(titled(&programs))
}

fn titled(programs: &[(String, String)]) -> String {
    let parts: Vec<_> = programs.iter().map(|(title, text)| format!("# {title}\n{text}")).collect();
    parts.join("\n")
}

fn on_tape(tape: &Tape) -> Vec<(String, String)> {
    let program = |(header, data): (&[u8], &[u8])| {
        let header = Header::parse(header).filter(|it| it.kind == HeaderKind::Program)?;
        // Between the block's flag and its checksum; variables may follow the lines.
        let data = data.get(1..data.len().checked_sub(1)?)?;
        let lines = &data[..data.len().min(header.parameter2.into())];
        let mut title = format!("\"{}\"", header.printable_name());
        if header.parameter1 <= LAST_START_LINE {
            title += &format!(", starting at line {}", header.parameter1);
        }
        Some((title, basic::list(lines)))
    };
    tape.data_blocks().zip(tape.data_blocks().skip(1)).filter_map(program).collect()
}
