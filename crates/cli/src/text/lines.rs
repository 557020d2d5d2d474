//! Commands read one a line, from a file, a pipe or a terminal that does its own editing.

use std::io::{self, BufRead, BufReader, Read};

use encoding_rs_io::DecodeReaderBytes;
use pawprint_testing::read_commands;

/// No more of a line is kept, so that an endless one cannot fill the memory.
const LONGEST: usize = 4096;

/// Decodes UTF-16, which PowerShell writes, if the input starts with its byte order mark.
pub fn as_utf8(mut input: impl BufRead + 'static) -> io::Result<Box<dyn BufRead>> {
    // The decoder would wait for three bytes, and a first line may have only two.
    Ok(match input.fill_buf()? {
        [0xFF, 0xFE, ..] | [0xFE, 0xFF, ..] => {
            Box::new(BufReader::new(DecodeReaderBytes::new(input)))
        }
        _ => Box::new(input),
    })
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
    Ok(Some(String::from_utf8(bytes).map_err(|_| Unreadable::NotUtf8)))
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
