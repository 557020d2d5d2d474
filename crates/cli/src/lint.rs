//! `pawprint lint`: finds authoring mistakes.

use std::fmt::Write;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::Result;
use pawprint_compiler::Diagnostic;
use pawprint_database::Game;
use pawprint_inspect::{Finding, FindingPlace, Severity, Subject, lint_parts};
use pawprint_loader::LoadError;
use pawprint_media::Media;
use serde_json::{Value, json};

use crate::subject::SubjectOptions;
use crate::{files, note, stdout};

#[derive(clap::Args)]
pub struct Lint {
    /// The game, or its parts in playing order
    #[arg(value_name = "GAME", required = true)]
    games: Vec<PathBuf>,

    /// Print the findings as JSON
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    options: SubjectOptions,
}

pub fn run(arguments: Lint) -> Result<ExitCode> {
    let (mut parts, mut from_compiler) = (Vec::new(), Vec::new());
    for path in &arguments.games {
        let (opened, warnings) = open_parts(&arguments.options, path)?;
        from_compiler.extend(warnings.into_iter().map(|warning| (parts.len(), warning)));
        parts.extend(opened);
    }
    let findings = lint_parts(&parts);
    let count = |severity| findings.iter().filter(|finding| finding.severity == severity).count();
    let [errors, warnings, notes] = [Severity::Error, Severity::Warning, Severity::Note].map(count);
    let warnings = warnings + from_compiler.len();

    let mut out = String::new();
    if arguments.json {
        let names: Vec<&str> = parts.iter().map(|part| part.title.as_str()).collect();
        let located = |found: &Finding| {
            let mut value = json!(found);
            if let Some((file, line)) = parts[found.part].source_line(found.place) {
                (value["file"], value["line"]) = (file.to_string_lossy().into(), line.into());
            }
            value
        };
        let compiled = from_compiler.iter().map(|(part, warning)| as_finding(*part, warning));
        let findings: Vec<_> = compiled.chain(findings.iter().map(located)).collect();
        let report = json!({
            "schema": 1, "parts": names, "findings": findings,
            "errors": errors, "warnings": warnings, "notes": notes,
        });
        writeln!(out, "{report:#}")?;
    } else {
        for (_, Diagnostic { path, line, message, code, .. }) in &from_compiler {
            let path = path.display().to_string().replace(char::is_control, "");
            writeln!(out, "{path}:{line}: warning: {message} [{code}]")?;
        }
        for found in &findings {
            let (part, place) = (&parts[found.part], found.place);
            let place = part.source_position(place).unwrap_or(format!("{}: {place}", part.title));
            writeln!(out, "{place}: {}: {} [{}]", found.severity, found.message, found.code)?;
        }
        writeln!(out, "errors: {errors}, warnings: {warnings}, notes: {notes}")?;
    }
    stdout::print(&out)?;
    Ok(ExitCode::from(u8::from(errors > 0)))
}

/// If `error` is that source did not compile, its faults in the form of lint's JSON.
pub fn compile_errors(error: &anyhow::Error) -> Option<Value> {
    let LoadError::Source(faults) = error.downcast_ref()? else { return None };
    let findings: Vec<_> = faults.list.iter().map(|fault| as_finding(0, fault)).collect();
    let warnings = findings.iter().filter(|it| it["severity"] == "warning").count();
    let errors = findings.len() - warnings + faults.unlisted;
    Some(json!({
        "schema": 1, "parts": [], "findings": findings,
        "errors": errors, "warnings": warnings, "notes": 0,
    }))
}

fn as_finding(part: usize, fault: &Diagnostic) -> Value {
    let severity = match fault.severity {
        pawprint_compiler::Severity::Error => Severity::Error,
        pawprint_compiler::Severity::Warning => Severity::Warning,
    };
    json!({
        "part": part, "code": fault.code, "severity": severity, "message": fault.message,
        "place": FindingPlace::Game,
        "file": fault.path.to_string_lossy(), "line": fault.line, "column": fault.column,
    })
}

/// Every different game in a file, titled as the user would name it, and the compiler's warnings.
fn open_parts(options: &SubjectOptions, path: &Path) -> Result<(Vec<Subject>, Vec<Diagnostic>)> {
    let name = path.display().to_string().replace(char::is_control, "");
    let opened = pawprint_media::open(&files::read(path)?, options.game.entry.as_deref());
    let count = match opened.map(|opened| opened.media) {
        Ok(Media::Tape(tape)) if options.game.part.is_none() => {
            pawprint_loader::count_parts(&tape).max(Game::all_on_tape(&tape).len())
        }
        Ok(Media::Disk(disk)) if options.game.part.is_none() => {
            Game::all_on_tape(&disk.to_tape()).len()
        }
        _ => 1,
    };
    let mut parts: Vec<Subject> = Vec::new();
    if count > 1 {
        for number in 1..=count {
            let mut options = options.clone();
            options.game.part = NonZeroUsize::new(number);
            match options.open(path) {
                // Tapes often carry the same game twice.
                Ok(part) if parts.iter().any(|seen| seen.database() == part.database()) => {}
                Ok(mut part) => {
                    part.title = format!("{name} part {number}");
                    parts.push(part);
                }
                Err(error) => note(format_args!("part {number} is not checked: {error:#}")),
            }
        }
    }
    if parts.is_empty() {
        let (mut part, warnings) = options.open_with_warnings(path)?;
        part.title = name;
        return Ok((vec![part], warnings));
    }
    Ok((parts, Vec::new()))
}
