//! Source text to a [`Database`]: `scanner` makes tokens, `input` obeys the directives, `parser`
//! builds the `syntax` of the declarations, and `resolve` turns their names into numbers.

mod diagnostic;
mod input;
mod parser;
mod resolve;
mod scanner;
mod syntax;

use std::io;
use std::path::Path;

use pawprint_database::{Database, Names, SourceLine, SourceMap};
use pawprint_media::decode_text;

use crate::Extras;
use diagnostic::Report;
pub use diagnostic::{Diagnostic, Diagnostics, Severity};
use input::Input;
use scanner::{Kind, Scanner};

/// The [`Text::page`](pawprint_database::Text) of a text that may go wherever it fits.
pub(crate) const ANY_PAGE: u8 = 255;

/// A game as its source describes it, not yet laid out in memory.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Program {
    /// Addresses are 0. A text's page is the one asked for, or 255 for wherever it fits.
    pub database: Database,
    pub names: Names,
    pub lines: SourceMap,
    /// Where each drawing command was written, by location. Those of `GRAPHICS` have no lines.
    pub picture_lines: Vec<Vec<SourceLine>>,
    pub extras: Extras,
    pub warnings: Vec<Diagnostic>,
}

#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct CompileOptions {
    /// A label such as `windows-1252`, for files that have no byte order mark. Otherwise UTF-8.
    pub encoding: Option<String>,
    /// Switches for `#ifdef`.
    pub defines: Vec<String>,
}

/// Compiles the file at `path`. It and every file that it names are read through `files`.
pub fn compile(
    path: &Path,
    files: &dyn Fn(&Path) -> io::Result<Vec<u8>>,
    options: &CompileOptions,
) -> Result<Program, Diagnostics> {
    let mut report = Report::default();
    let mut input = Input::new(files, options);
    let tokens = input.tokens(path, &mut report);
    // What follows the loss of a file or a declaration would be mostly its echoes.
    let syntax = (!report.lost).then(|| parser::parse(&tokens, &mut report));
    let syntax = syntax.filter(|_| !report.lost);
    let program = syntax.map(|syntax| resolve::resolve(&syntax, &mut input, &mut report));
    let failed = report.has_errors();
    let diagnostics = report.finish(&input.sources);
    match program {
        Some(program) if !failed => Ok(Program { warnings: diagnostics.list, ..program }),
        _ => Err(diagnostics),
    }
}

/// Whether a file is text with an `#include`, or a block such as `LOCATION id {`, near its start.
pub fn looks_like_source(bytes: &[u8]) -> bool {
    const BLOCKS: &str = "DEFAULTS VOCABULARY LOCATION OBJECT MESSAGES SYSMESSAGES RESPONSE \
                          PROCESS CHARACTERS GRAPHICS";
    let text = decode_text(&bytes[..bytes.len().min(1 << 16)], None).text;
    if text.contains('\0') {
        return false;
    }
    let text = input::with_plain_line_ends(&text);
    let mut scanner = Scanner::new(&text, 0, false);
    let tokens: Vec<_> = std::iter::from_fn(|| scanner.token(&mut Report::default())).collect();
    tokens.iter().enumerate().any(|(index, token)| {
        let after = &tokens[index + 1..];
        let mut past_id = after.iter().take(3).skip_while(|t| matches!(t.kind, Kind::Word(_)));
        match after {
            [next, ..] if token.is('#') => next.is_word("include"),
            _ => {
                BLOCKS.split(' ').any(|block| token.is_word(block))
                    && past_id.next().is_some_and(|next| next.is('{'))
            }
        }
    })
}
