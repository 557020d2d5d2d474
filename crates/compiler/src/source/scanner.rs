//! The tokens of one file.

use std::iter::Peekable;
use std::str::Chars;

use pawprint_database::SourceLine;

use super::diagnostic::Report;

const NEW_LINE: u8 = 7;

/// A stretch of one line. The default stands for the main file as a whole.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Span {
    pub file: u16,
    pub line: u32,
    pub column: u32,
    pub width: u32,
    /// From a built-in include, whose declarations give way to the author's.
    pub built_in: bool,
}

impl Span {
    pub fn place(self) -> SourceLine {
        SourceLine { file: self.file.into(), line: self.line, column: self.column }
    }
}

/// One part of a string. Only characters are subject to SUBCHAR.
#[derive(Clone, Copy, Debug)]
pub(super) enum Unit {
    Byte(u8),
    Char(char, Span),
}

/// A string as a title or file name reads it.
pub(super) fn plain(units: &[Unit]) -> String {
    let character = |unit: &Unit| match *unit {
        Unit::Byte(NEW_LINE) => '^',
        Unit::Byte(byte) => byte.into(),
        Unit::Char(character, _) => character,
    };
    units.iter().map(character).collect()
}

#[derive(Debug)]
pub(super) enum Kind {
    /// A name, a number or a vocabulary word.
    Word(String),
    String(Vec<Unit>),
    Mark(char),
    End,
}

#[derive(Debug)]
pub(super) struct Token {
    pub kind: Kind,
    pub span: Span,
}

impl Token {
    pub fn is(&self, mark: char) -> bool {
        matches!(self.kind, Kind::Mark(found) if found == mark)
    }

    pub fn word(&self) -> Option<&str> {
        match &self.kind {
            Kind::Word(word) => Some(word),
            _ => None,
        }
    }

    pub fn is_word(&self, keyword: &str) -> bool {
        self.word().is_some_and(|word| word.eq_ignore_ascii_case(keyword))
    }
}

pub(super) fn in_word(character: char) -> bool {
    character.is_alphanumeric() || character == '_'
}

/// The value of a word that is all digits. One too large for any use saturates.
pub(super) fn number(word: &str) -> Option<u32> {
    word.bytes().all(|byte| byte.is_ascii_digit()).then(|| word.parse().unwrap_or(u32::MAX))
}

pub(super) struct Scanner<'a> {
    rest: Peekable<Chars<'a>>,
    /// The place of the next character.
    here: Span,
    /// The first string with a line that ends as a statement does. One missing quote turns every
    /// later string inside out, and this is the likely start of that.
    suspect: Option<Span>,
}

impl<'a> Scanner<'a> {
    pub fn new(text: &'a str, file: u16, built_in: bool) -> Self {
        let here = Span { file, line: 1, column: 1, width: 1, built_in };
        Self { rest: text.chars().peekable(), here, suspect: None }
    }

    fn take_if(&mut self, wanted: impl Fn(char) -> bool) -> Option<char> {
        let character = self.rest.next_if(|&next| wanted(next))?;
        self.here.column += 1;
        if character == '\n' {
            (self.here.line, self.here.column) = (self.here.line + 1, 1);
        }
        Some(character)
    }

    fn take_while(&mut self, wanted: impl Fn(char) -> bool) -> String {
        std::iter::from_fn(|| self.take_if(&wanted)).collect()
    }

    /// Spaces there are invisible, and editors leave them.
    fn is_at_line_end(&self) -> bool {
        self.rest.clone().find(|&next| !matches!(next, ' ' | '\t')) == Some('\n')
    }

    pub fn token(&mut self, report: &mut Report) -> Option<Token> {
        loop {
            let mut span = self.here;
            let kind = match self.take_if(|_| true)? {
                // Joined files have a Ctrl-Z or a byte order mark inside.
                c if c.is_whitespace() || c == '\x1A' || c == '\u{FEFF}' => continue,
                '/' if self.rest.peek() == Some(&'/') => {
                    self.take_while(|c| c != '\n');
                    continue;
                }
                '"' => Kind::String(self.string(span, report)),
                c if in_word(c) => Kind::Word(format!("{c}{}", self.take_while(in_word))),
                c => Kind::Mark(c),
            };
            if self.here.line == span.line {
                span.width = self.here.column - span.column;
            }
            return Some(Token { kind, span });
        }
    }

    fn string(&mut self, start: Span, report: &mut Report) -> Vec<Unit> {
        let mut units = Vec::new();
        loop {
            let span = self.here;
            match self.take_if(|_| true) {
                None => {
                    report.fatal(self.suspect.unwrap_or(start), "this string has no closing quote");
                    return units;
                }
                Some('"') => return units,
                Some('^') => units.push(Unit::Byte(NEW_LINE)),
                Some('\n') => {
                    if matches!(units.last(), Some(Unit::Char(';' | '}', _))) {
                        self.suspect.get_or_insert(start);
                    }
                    units.push(Unit::Char(' ', span));
                }
                Some('\\') if self.is_at_line_end() => {
                    self.take_while(char::is_whitespace);
                }
                Some('\\') => match self.take_if(|c| "\"\\{^".contains(c)) {
                    Some(escaped) => units.push(Unit::Char(escaped, span)),
                    None => report.error(span, r#"`\` goes only before `"`, `\`, `{` or `^`"#),
                },
                Some('{') => {
                    let code = self.take_while(|c| c.is_ascii_digit()).parse();
                    match (code, self.take_if(|c| c == '}')) {
                        (Ok(code), Some(_)) => units.push(Unit::Byte(code)),
                        _ => report
                            .error(span, r"expected a code from {0} to {255}; a brace is `\{`"),
                    }
                }
                Some(character) => units.push(Unit::Char(character, span)),
            }
        }
    }
}
