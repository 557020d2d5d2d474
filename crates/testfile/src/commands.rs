//! Lists of commands, such as walkthroughs.

/// One line of a list.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Command {
    pub line: usize,
    pub text: String,
}

/// One command a line, with or without a `>` in front. Blank lines and `#` comments are skipped.
pub fn read_commands(text: &str) -> Vec<Command> {
    let command = |(line, text): (usize, &str)| Command {
        line,
        text: text.strip_prefix('>').unwrap_or(text).trim_start().to_owned(),
    };
    super::meaningful_lines(text).map(command).collect()
}
