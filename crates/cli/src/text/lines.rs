//! Commands read one a line, from a file, a pipe or a terminal that does its own editing.

use std::io::{self, BufRead, BufReader, Read};

use pawprint_media::TextReader;
use pawprint_testing::read_commands;

/// No more of a line is kept, so that an endless one cannot fill the memory.
const LONGEST: usize = 4096;

/// Standard input as UTF-8, from UTF-16 too, which PowerShell writes. Nothing is read yet.
pub fn piped() -> impl BufRead {
    BufReader::new(TextReader::new(BufReader::new(io::stdin())))
}

/// The next line, or why it cannot be a command; nothing at the end of the input.
pub fn read(input: &mut impl BufRead) -> io::Result<Option<Result<String, Unreadable>>> {
    let mut bytes = Vec::new();
    if input.take(LONGEST as u64).read_until(b'\n', &mut bytes)? == 0 {
        return Ok(None);
    }
    if bytes.len() == LONGEST && !bytes.ends_with(b"\n") {
        input.skip_until(b'\n')?;
        return Ok(Some(Err(Unreadable::Endless)));
    }
    let line = String::from_utf8(bytes).ok().filter(|it| !it.contains(char::REPLACEMENT_CHARACTER));
    Ok(Some(line.ok_or(Unreadable::NotUtf8)))
}

/// The commands in what was typed or pasted: without byte order marks, control codes, the spaces
/// around them, or blank lines.
pub fn commands(text: &str) -> impl Iterator<Item = String> {
    let tidy = |line: &str| {
        let line = line.replace('\t', " ");
        line.replace(|it: char| it.is_control() || it == '\u{FEFF}', "").trim().to_owned()
    };
    text.split(['\r', '\n']).map(tidy).filter(|line| !line.is_empty())
}

/// As [`commands`], read as a test reads a list: without `#` comments or a leading `>`.
pub fn listed_commands(text: &str) -> impl Iterator<Item = String> {
    let listed = commands(text).flat_map(|line| read_commands(&line));
    listed.map(|command| command.text).filter(|text| !text.is_empty())
}

#[derive(Clone, Copy, Debug, thiserror::Error)]
pub enum Unreadable {
    #[error("that line is far longer than the 125 characters that PAW takes")]
    Endless,
    #[error("that line is not UTF-8; save the commands as UTF-8")]
    NotUtf8,
}
