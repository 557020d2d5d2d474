//! Commands read one a line, from a file, a pipe or a terminal that does its own editing.

use std::io::{self, BufRead, Read};

/// No more of a line is kept, so that an endless one cannot fill the memory.
const LONGEST: usize = 4096;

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

#[derive(Clone, Copy, Debug, thiserror::Error)]
pub enum Unreadable {
    #[error("that line is far longer than the 125 characters that PAW takes")]
    Endless,
    #[error("that line is not UTF-8; save the commands as UTF-8")]
    NotUtf8,
}
