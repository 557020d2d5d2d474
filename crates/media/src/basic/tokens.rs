//! Encodes the statements of one line.

use super::lines::{LONGEST_LABEL, Labels};
use super::{ENTER, FIRST_KEYWORD, LARGEST_PROGRAM, NUMBER, REM, escapes, keywords, number, span};

const VAL_STRING: u8 = 174;
const VAL: u8 = 176;
const BIN: u8 = 196;
const THEN: u8 = 203;
const DEF_FN: u8 = 206;
const RANDOMIZE: u8 = 249;

#[derive(Default)]
pub(super) struct Encoder {
    pub body: Vec<u8>,
    pub as_zmakebas: Vec<u8>,
    /// Why the two differ.
    pub zmakebas_fault: Option<&'static str>,
    pub needs_128: bool,
    is_in_statement: bool,
    is_in_parameters: bool,
    /// How many characters the line has lost by its labels becoming numbers.
    shrinkage: isize,
}

impl Encoder {
    pub fn encode(mut text: &str, labels: &Labels) -> Result<Self, String> {
        let (mut line, mut last_keyword) = (Self::default(), None);
        // Past the limit the caller refuses the line, so the rest need not be read.
        while !text.trim_start().is_empty() && line.body.len() <= LARGEST_PROGRAM {
            text = text.trim_start();
            let found = keyword(text);
            text = match found {
                Some((code, rest)) => line.keyword(code, rest)?,
                None => line.other(text, labels, last_keyword == Some(BIN))?,
            };
            last_keyword = found.map(|(code, _)| code);
        }
        line.push(&[ENTER]);
        Ok(line)
    }

    fn push(&mut self, bytes: &[u8]) {
        self.body.extend(bytes);
        self.as_zmakebas.extend(bytes);
    }

    fn differ(&mut self, ours: &[u8], theirs: &[u8], what: &'static str) {
        self.body.extend(ours);
        self.as_zmakebas.extend(theirs);
        self.zmakebas_fault.get_or_insert(what);
    }

    fn keyword<'a>(&mut self, code: u8, rest: &'a str) -> Result<&'a str, String> {
        let before = self.as_zmakebas.len();
        match code {
            VAL_STRING => self.differ(&[code], &[VAL, b'$'], "VAL$"),
            _ => self.push(&[code]),
        }
        self.needs_128 |= code < FIRST_KEYWORD;
        (self.is_in_statement, self.is_in_parameters) = (code != THEN, code == DEF_FN);
        if code != REM {
            return Ok(rest);
        }
        let mut rest = rest.strip_prefix(' ').unwrap_or(rest);
        while !rest.is_empty() {
            rest = self.character(rest)?;
        }
        // zmakebas then loses the remark, which does no harm.
        if self.shrinkage > 0 {
            self.as_zmakebas.truncate(before);
        }
        Ok(rest)
    }

    fn other<'a>(
        &mut self,
        text: &'a str,
        labels: &Labels,
        is_binary: bool,
    ) -> Result<&'a str, String> {
        let was_in_statement = std::mem::replace(&mut self.is_in_statement, !text.starts_with(':'));
        match text.as_bytes()[0] {
            b'"' => self.string(text, labels),
            b'@' => {
                let (line, rest) = label(text, labels)?;
                let number = line.to_string();
                self.number(&number, false)?;
                self.shrinkage += (text.len() - rest.len()) as isize - number.len() as isize;
                Ok(rest)
            }
            _ if number::is_next(text) && !was_in_statement => {
                Err("has a statement that starts with a number; is GO TO missing?".into())
            }
            _ if number::is_next(text) => self.number(text, is_binary),
            first if first.is_ascii_alphabetic() && was_in_statement => self.name(text),
            first if first.is_ascii_alphabetic() => Err(format!(
                "has a statement that starts with {:.40}, which is no keyword; is it misspelt, or is LET missing?",
                &text[..span(text, |it| it.is_ascii_alphanumeric())]
            )),
            // DEF FN keeps room after each parameter for its value.
            first @ (b',' | b')') if self.is_in_parameters => {
                let last = self.body.last();
                if last.is_some_and(|&last| last == b'$' || last.is_ascii_alphabetic()) {
                    self.differ(&[NUMBER, 0, 0, 0, 0, 0], &[], "DEF FN with a parameter");
                }
                self.is_in_parameters = first == b',';
                self.character(text)
            }
            _ => self.character(text),
        }
    }

    /// Tabs only lay out the listing.
    fn character<'a>(&mut self, text: &'a str) -> Result<&'a str, String> {
        if let Some(rest) = text.strip_prefix('\t') {
            return Ok(rest);
        }
        let (code, rest) = escapes::read(text)?;
        self.push(&[code]);
        Ok(rest)
    }

    fn string<'a>(&mut self, text: &'a str, labels: &Labels) -> Result<&'a str, String> {
        let mut text = self.character(text)?;
        while !text.starts_with('"') {
            if text.is_empty() {
                return Err("has a string with no closing quote".into());
            }
            // A label that stands alone gives its line's number here too.
            let found = text.starts_with('@').then(|| label(text, labels).ok()).flatten();
            text = match found.filter(|(_, rest)| rest.starts_with([' ', ':'])) {
                Some((line, rest)) => {
                    self.push(line.to_string().as_bytes());
                    rest
                }
                None => self.character(text)?,
            };
            if self.body.len() > LARGEST_PROGRAM {
                return Ok("");
            }
        }
        self.character(text)
    }

    fn number<'a>(&mut self, text: &'a str, is_binary: bool) -> Result<&'a str, String> {
        let (length, value) = number::read(text, is_binary)?;
        self.push(&[&text.as_bytes()[..length], &[NUMBER], &value].concat());
        Ok(&text[length..])
    }

    /// The letters of a name and the digits after them, since a keyword may follow those.
    fn name<'a>(&mut self, text: &'a str) -> Result<&'a str, String> {
        let letters = span(text, |it| it.is_ascii_alphabetic());
        let digits = span(&text[letters..], |it| it.is_ascii_digit());
        let (name, rest) = text.split_at(letters + digits);
        self.push(name.as_bytes());
        // zmakebas takes all but the first digit for a number, which BASIC bears at a name's end.
        if digits > 1 {
            let (_, value) = number::read(&name[letters + 1..], false)?;
            self.as_zmakebas.extend([NUMBER].into_iter().chain(value));
            if rest.starts_with(|it: char| it.is_ascii_alphabetic()) && keyword(rest).is_none() {
                self.differ(&[], &[], "a name with a letter after two digits");
            }
        }
        Ok(rest)
    }
}

/// The line of the label that the text starts with, and the rest.
fn label<'a>(text: &'a str, labels: &Labels) -> Result<(u16, &'a str), String> {
    let labels = labels
        .as_ref()
        .ok_or("has a label, but the listing has line numbers; use one or the other")?;
    let text = &text[1..];
    let end =
        |belongs: fn(&u8) -> bool| text.bytes().take(LONGEST_LABEL + 1).take_while(belongs).count();
    let whole = end(|&it| it.is_ascii_graphic() && it != b':');
    let word = end(|&it| it.is_ascii_alphanumeric() || it == b'_');
    let found =
        [whole, word].into_iter().find_map(|end| Some((*labels.get(&text[..end])?, &text[end..])));
    found.ok_or_else(|| format!("names @{}, which no line has as its label", &text[..whole]))
}

/// The longest keyword that the text starts with, unless it is the start of a name.
fn keyword(text: &str) -> Option<(u8, &str)> {
    let after = |name: &str| {
        let rest = name.split(' ').try_fold(text, |text, word| {
            let (start, rest) = text.trim_start().split_at_checked(word.len())?;
            start.eq_ignore_ascii_case(word).then_some(rest)
        })?;
        let is_letter = |it: char| it.is_ascii_alphabetic();
        (!name.ends_with(is_letter) || !rest.starts_with(is_letter)).then_some(rest)
    };
    let spellings = keywords().chain([(RANDOMIZE, "RANDOMISE")]);
    spellings
        .filter_map(|(code, name)| Some((code, after(name)?)))
        .min_by_key(|(_, rest)| rest.len())
}

pub(super) fn starts_statement(text: &str) -> bool {
    keyword(text).is_some_and(|(code, _)| !(FIRST_KEYWORD..DEF_FN).contains(&code))
}
