//! Tab completion: of files' names here, and of all else by the session.

use pawprint_session::Session;
use pawprint_session::commands::{self, Command};
use rustyline::completion::{Completer, FilenameCompleter};

pub struct Completion {
    completes_words: bool,
    session: Option<pawprint_session::Completer>,
}

impl Completion {
    pub fn new(completes_words: bool) -> Self {
        Self { completes_words, session: None }
    }

    /// Call before each line is read.
    pub fn follow(&mut self, session: &Session) {
        self.session = Some(session.completer());
    }
}

impl Completer for Completion {
    type Candidate = String;

    fn complete(
        &self,
        line: &str,
        cursor: usize,
        _: &rustyline::Context,
    ) -> rustyline::Result<(usize, Vec<String>)> {
        let typed = &line[..cursor];
        let command =
            (typed.starts_with('/') && typed.contains(' ')).then(|| commands::parse(typed));
        if let Some(Ok((
            Command::Tape
            | Command::Script
            | Command::Record
            | Command::Restore
            | Command::Map
            | Command::Picture,
            _,
        ))) = command
        {
            let (start, paths) = FilenameCompleter::new().complete_path(line, cursor)?;
            return Ok((start, paths.into_iter().map(|path| path.replacement).collect()));
        }
        let session = self.session.as_ref();
        let session = session.filter(|_| self.completes_words || typed.starts_with('/'));
        Ok(session.map(|session| session.complete(typed)).unwrap_or_default())
    }
}

impl rustyline::Helper for Completion {}
impl rustyline::highlight::Highlighter for Completion {}
impl rustyline::validate::Validator for Completion {}
impl rustyline::hint::Hinter for Completion {
    type Hint = String;
}
