//! Reads and decodes files, and obeys `#` directives, to give one run of tokens.

use std::collections::HashSet;
use std::io;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use pawprint_media::{DecodedText, decode_text, text_encoding};

use super::CompileOptions;
use super::diagnostic::{Report, brief};
use super::scanner::{Kind, Scanner, Span, Token, in_word, plain};

const MAX_DEPTH: usize = 32;
/// These two count a file each time that it is read, since includes can multiply.
const MAX_FILES: usize = 1000;
const MAX_BYTES: usize = 4 << 20;

const DIRECTIVES: [&str; 6] = ["include", "define", "ifdef", "ifndef", "else", "endif"];
const BUILT_IN: [(&str, &str); 2] =
    [("english", include_str!("english.paw")), ("spanish", include_str!("spanish.paw"))];

pub(super) struct Source {
    pub path: PathBuf,
    pub text: Rc<str>,
}

/// An open `#ifdef` or `#ifndef`.
struct Condition {
    span: Span,
    outer_holds: bool,
    holds: bool,
    past_else: bool,
}

pub(super) struct Input<'a> {
    files: &'a dyn Fn(&Path) -> io::Result<Vec<u8>>,
    options: &'a CompileOptions,
    pub sources: Vec<Source>,
    tokens: Vec<Token>,
    switches: HashSet<String>,
    /// The files being read, outermost first.
    open: Vec<usize>,
    files_read: usize,
    bytes_read: usize,
    over_limit: bool,
}

pub(super) fn with_plain_line_ends(text: &str) -> String {
    text.replace("\r\n", "\n").replace('\r', "\n")
}

impl<'a> Input<'a> {
    pub fn new(
        files: &'a dyn Fn(&Path) -> io::Result<Vec<u8>>,
        options: &'a CompileOptions,
    ) -> Self {
        let given = options.defines.iter().map(String::as_str);
        let switches = given.chain(["PAWSPECTRUM", "PAWPRINT"]).map(str::to_uppercase).collect();
        Self {
            files,
            options,
            sources: Vec::new(),
            tokens: Vec::new(),
            switches,
            open: Vec::new(),
            files_read: 0,
            bytes_read: 0,
            over_limit: false,
        }
    }

    /// The tokens of the whole program, the last of them `End`.
    pub fn tokens(&mut self, path: &Path, report: &mut Report) -> Vec<Token> {
        for name in self.options.defines.iter().filter(|name| !name.chars().all(in_word)) {
            let rule = "a switch is a name of letters, digits and `_`, with no value";
            report.fatal(Span::default(), format!("cannot define `{}`: {rule}", brief(name)));
        }
        match self.text(path, Span::default(), report) {
            Some(file) => self.scan(file, false, report),
            None => self.sources.push(Source { path: path.into(), text: "".into() }),
        }
        let span = self.tokens.last().map_or(Span::default(), |last| last.span);
        self.tokens.push(Token { kind: Kind::End, span });
        std::mem::take(&mut self.tokens)
    }

    /// The path of a file that is named at `span`.
    pub fn beside(&self, span: Span, name: &str) -> PathBuf {
        self.sources[span.place().file].path.with_file_name("").join(name)
    }

    /// Counts a file against the limits, and says whether it is within them.
    fn admit(&mut self, size: usize, span: Span, report: &mut Report) -> bool {
        self.files_read += 1;
        self.bytes_read += size;
        if !self.over_limit && (self.files_read > MAX_FILES || self.bytes_read > MAX_BYTES) {
            self.over_limit = true;
            let limits = format!("{} MiB or {MAX_FILES} files", MAX_BYTES >> 20);
            report.fatal(span, format!("the source, with its includes, is more than {limits}"));
        }
        !self.over_limit
    }

    pub fn bytes(&mut self, path: &Path, span: Span, report: &mut Report) -> Option<Vec<u8>> {
        if self.over_limit {
            return None;
        }
        let read = (self.files)(path);
        let admitted = self.admit(read.as_ref().map_or(0, Vec::len), span, report);
        let failed = |error| report.fatal(span, format!("cannot read {}: {error}", path.display()));
        read.map_err(failed).ok().filter(|_| admitted)
    }

    /// Reads a text file into `sources`, and gives its index.
    pub fn text(&mut self, path: &Path, span: Span, report: &mut Report) -> Option<usize> {
        let unknown = |label| format!("unknown encoding `{label}`; try windows-1252 or utf-8");
        let encoding = text_encoding(self.options.encoding.as_deref());
        let encoding = encoding.map_err(|label| report.fatal(span, unknown(label))).ok()?;
        let bytes = self.bytes(path, span, report)?;
        let DecodedText { text, encoding, is_malformed } = decode_text(&bytes, Some(encoding));
        let text = with_plain_line_ends(&text);
        let file = self.add(path.into(), &text);
        if is_malformed {
            let before = text.split(char::REPLACEMENT_CHARACTER).next().unwrap_or("");
            let line = before.split('\n').count() as u32;
            let column = before.chars().rev().take_while(|&c| c != '\n').count() as u32 + 1;
            let message = format!(
                "this file is not {encoding}; name its encoding, as in `--encoding windows-1252`"
            );
            report.fatal(Span { file: file as u16, line, column, ..Span::default() }, message);
        }
        (!is_malformed).then_some(file)
    }

    fn add(&mut self, path: PathBuf, text: &str) -> usize {
        self.sources.iter().position(|source| source.path == path).unwrap_or_else(|| {
            self.sources.push(Source { path, text: text.into() });
            self.sources.len() - 1
        })
    }

    fn scan(&mut self, file: usize, built_in: bool, report: &mut Report) {
        let text = Rc::clone(&self.sources[file].text);
        let mut scanner = Scanner::new(&text, file as u16, built_in);
        let mut conditions: Vec<Condition> = Vec::new();
        // Text for another system need not be valid for this one.
        let mut ignored = Report::default();
        self.open.push(file);
        loop {
            let active = conditions.last().is_none_or(|last| last.outer_holds && last.holds);
            match scanner.token(if active { &mut *report } else { &mut ignored }) {
                None => break,
                Some(token) if token.is('#') => {
                    self.directive(token.span, &mut scanner, &mut conditions, active, report);
                }
                Some(token) if active => self.tokens.push(token),
                Some(_) => {}
            }
        }
        self.open.pop();
        for condition in conditions {
            report.fatal(condition.span, "this has no `#endif` in its file");
        }
    }

    fn directive(
        &mut self,
        hash: Span,
        scanner: &mut Scanner,
        conditions: &mut Vec<Condition>,
        active: bool,
        report: &mut Report,
    ) {
        let token = scanner.token(report);
        let span = token.as_ref().map_or(hash, |token| token.span);
        let name = token.as_ref().and_then(Token::word).unwrap_or("").to_lowercase();
        let mut switch = |report: &mut Report| {
            let switch = scanner.token(report).and_then(|next| next.word().map(str::to_uppercase));
            switch.unwrap_or_else(|| {
                report.fatal(span, format!("`#{name}` needs the name of a switch"));
                String::new()
            })
        };
        match name.as_str() {
            "ifdef" | "ifndef" => {
                let holds = self.switches.contains(&switch(report)) == (name == "ifdef");
                conditions.push(Condition { span, outer_holds: active, holds, past_else: false });
            }
            "else" => match conditions.last_mut() {
                Some(last) if !last.past_else => (last.holds, last.past_else) = (!last.holds, true),
                _ => report.error(span, "`#else` with no `#ifdef` to belong to"),
            },
            "endif" => {
                if conditions.pop().is_none() {
                    report.error(span, "`#endif` with no `#ifdef` to end");
                }
            }
            _ if !active => {}
            "define" => {
                let switch = switch(report);
                let given = self.options.defines.iter().any(|name| name.to_uppercase() == switch);
                if !self.switches.insert(switch.clone()) && !given {
                    report.error(span, format!("`{}` is already defined", brief(&switch)));
                }
            }
            "include" => self.include(span, scanner, report),
            _ => {
                report.lost = true;
                report.unknown(span, "directive", &name, DIRECTIVES);
            }
        }
    }

    fn include(&mut self, span: Span, scanner: &mut Scanner, report: &mut Report) {
        let usage = "`#include` needs a \"file\", <english> or <spanish>";
        match scanner.token(report) {
            Some(Token { kind: Kind::String(name), span }) => {
                let path = self.beside(span, &plain(&name));
                if self.open.iter().any(|&open| self.sources[open].path == path) {
                    report.fatal(span, format!("{} includes itself", path.display()));
                } else if self.open.len() > MAX_DEPTH {
                    report.fatal(span, format!("includes nest more than {MAX_DEPTH} deep"));
                } else if let Some(file) = self.text(&path, span, report) {
                    self.scan(file, false, report);
                }
            }
            Some(token) if token.is('<') => {
                let name = scanner.token(report);
                let closed = scanner.token(report).is_some_and(|token| token.is('>'));
                let found = name.and_then(|name| BUILT_IN.iter().find(|row| name.is_word(row.0)));
                let Some((name, text)) = found.filter(|_| closed) else {
                    return report.fatal(span, usage);
                };
                if self.admit(text.len(), span, report) {
                    let file = self.add(format!("<{name}>").into(), &with_plain_line_ends(text));
                    self.scan(file, true, report);
                }
            }
            _ => report.fatal(span, usage),
        }
    }
}
