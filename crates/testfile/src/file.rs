//! Sorts a file's lines into settings, tests, steps and checks.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use pawprint_database::Charmap;
use pawprint_media::Model;

use super::action;
use super::include::{self, Draft, Piece};
use super::{CheckKind, SyntaxError, Test, TestFile, check, path_in};

const MOST_BYTES: usize = 16 << 20;
/// A file with more mistakes than this is probably no test file.
const MOST_ERRORS: usize = 50;

#[derive(Default)]
struct Reader {
    file: TestFile,
    game_line: Option<usize>,
    preamble: Draft,
    drafts: Vec<Draft>,
    numbers: HashMap<String, usize>,
}

impl TestFile {
    /// Reads the text of the file at `path`, or gives its mistakes in order of line.
    pub fn parse(path: impl AsRef<Path>, text: &str) -> Result<TestFile, Vec<SyntaxError>> {
        let refuse = |message: &str| Err(vec![SyntaxError { line: 1, message: message.into() }]);
        if text.len() > MOST_BYTES {
            return refuse("a test file may have at most 16 MiB; split it");
        }
        if text.contains('\0') {
            return refuse("this is not UTF-8 text; save it as UTF-8");
        }
        let folder = path.as_ref().parent().unwrap_or(Path::new(""));
        let mut reader = Reader::default();
        reader.file.path = path.as_ref().into();
        let errors = super::meaningful_lines(text).filter_map(|(line, text)| {
            reader.read(line, text, folder).err().map(|message| SyntaxError { line, message })
        });
        let mut errors: Vec<_> = errors.take(MOST_ERRORS).collect();
        if errors.len() < MOST_ERRORS {
            reader.finish(&mut errors);
        }
        errors.sort_by_key(|error| error.line);
        errors.truncate(MOST_ERRORS);
        if errors.is_empty() { Ok(reader.file) } else { Err(errors) }
    }
}

impl Reader {
    fn read(&mut self, line: usize, text: &str, folder: &Path) -> Result<(), String> {
        if let Some(setting) = text.strip_prefix("**") {
            return self.read_setting(line, setting, folder);
        }
        if let Some(name) = text.strip_prefix('*') {
            return self.start_test(line, name.trim());
        }
        let draft =
            self.drafts.last_mut().ok_or("this is in no test; start one with \"* name\"")?;
        if let Some(source) = text.strip_prefix('>').map(str::trim) {
            draft.pieces.push(Piece::parse(line, source, folder)?);
            return Ok(());
        }
        let check = check::parse(line, text, folder)?;
        let checks = draft.pieces.last_mut().map_or(&mut draft.test.opening, |p| &mut p.checks);
        let earlier = checks.iter_mut().rev().filter(|c| matches!(c.kind, CheckKind::Exact(_)));
        if let CheckKind::Exact(more) = &check.kind
            && let Some(earlier) = { earlier }.next()
            && let CheckKind::Exact(text) = &mut earlier.kind
        {
            text.push_line(more);
            earlier.more_lines.push(line);
            earlier.vital |= check.vital;
        } else {
            checks.push(check);
        }
        Ok(())
    }

    fn start_test(&mut self, line: usize, name: &str) -> Result<(), String> {
        let namesake = self.numbers.insert(name.into(), self.drafts.len());
        let test = Test { name: name.into(), line, ..Test::default() };
        self.drafts.push(Draft { test, pieces: Vec::new() });
        match namesake.map(|number| self.drafts[number].test.line) {
            _ if name.is_empty() => Err("this test has no name".into()),
            Some(first) => Err(format!("line {first} already starts a test called \"{name}\"")),
            None => Ok(()),
        }
    }

    fn read_setting(&mut self, line: usize, text: &str, folder: &Path) -> Result<(), String> {
        // RegTest takes a row of stars for a comment.
        let Some((key, value)) = text.split_once(':') else { return Ok(()) };
        let (key, value) = (key.trim().to_lowercase(), value.trim());
        match (key.as_str(), self.drafts.last_mut()) {
            ("interpreter" | "remformat" | "checkclass", _) => {}
            ("game", Some(Draft { test, .. })) => {
                test.game_line = line;
                test.game = Some(game_in(folder, value)?);
            }
            ("game", None) => {
                self.game_line = Some(line);
                self.file.game = Some(game_in(folder, value)?);
            }
            ("charmap", None) => {
                let charmap = value.trim_matches('"').parse::<Charmap>();
                self.file.charmap = Some(charmap.map_err(|error| error.to_string())?);
            }
            ("seed", None) => self.file.seed = Some(action::seed(value)?),
            ("entry", None) => self.file.entry = Some(value.into()),
            ("encoding", None) => self.file.encoding = Some(value.trim_matches('"').into()),
            ("define", None) => {
                let names = value.split(|it: char| it == ',' || it.is_whitespace());
                self.file.defines.extend(names.filter(|it| !it.is_empty()).map(String::from));
            }
            ("part", None) => {
                let part = value.parse().ok().filter(|&part| part > 0);
                self.file.part = Some(part.ok_or("a part is a number from 1")?);
            }
            ("model", None) => {
                self.file.model = Some(match value.trim_end_matches(['k', 'K']) {
                    "48" => Model::Spectrum48,
                    "128" => Model::Spectrum128,
                    _ => return Err("the model is 48 or 128".into()),
                });
            }
            ("usr0", None) => {
                self.file.usr0 = match value.to_lowercase().as_str() {
                    "yes" | "true" | "on" | "1" => true,
                    "no" | "false" | "off" | "0" => false,
                    _ => return Err("usr0 is yes or no".into()),
                };
            }
            ("pre" | "precommand", None) => {
                self.preamble.pieces.push(Piece::parse(line, value, folder)?);
            }
            (
                "charmap" | "seed" | "entry" | "part" | "model" | "usr0" | "encoding" | "define"
                | "pre" | "precommand",
                Some(_),
            ) => {
                return Err(format!("\"** {key}:\" must come before the first test"));
            }
            _ => {
                return Err(format!(
                    "\"{key}\" is not a setting; the settings are game, charmap, seed, entry, \
                     part, model, usr0, encoding, define and pre"
                ));
            }
        }
        Ok(())
    }

    fn finish(&mut self, errors: &mut Vec<SyntaxError>) {
        let mut complain =
            |line, message: &str| errors.push(SyntaxError { line, message: message.into() });
        let mut runnable = self.drafts.iter().map(|d| &d.test).filter(|test| !test.is_fragment());
        if runnable.clone().next().is_none() {
            complain(1, "this file has no tests to run; start one with \"* name\"");
        }
        if let Some(test) = runnable.find(|test| self.game_line.is_none() && test.game_line == 0) {
            complain(test.line, "this test has no game; put \"** game: FILE\" at the top");
        }
        self.file.tests = include::splice(&self.drafts, &self.numbers, &self.preamble, errors);
        for test in self.file.tests.iter_mut().filter(|test| test.game.is_none()) {
            test.game_line = self.game_line.unwrap_or(test.line);
        }
    }
}

/// The built-in game is in no folder.
fn game_in(folder: &Path, name: &str) -> Result<PathBuf, String> {
    if name.trim_matches('"') == "demo" { Ok("demo".into()) } else { path_in(folder, name) }
}
