//! `pawprint inspect`: shows a game's database and live state.

use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};
use pawprint_compiler::write_source;
use pawprint_explorer::Solver;
use pawprint_inspect::{self as inspect, Section, SectionError, Subject};

use crate::files::Content;
use crate::subject::SubjectOptions;
use crate::{basic, files, map, note};

const BUFFER_SIZE: usize = 64 << 10;

#[derive(clap::Args, Debug)]
pub struct Inspect {
    /// A snapshot, tape, disk, zip, source file or BASIC listing, or "demo"
    game: PathBuf,

    /// What to list: summary (the default), locations, connections, messages, system-messages,
    /// objects, vocabulary, response, processes, dictionary, fonts, udgs, shades, colours,
    /// pictures, flags, state or all; or basic, which works for any program
    #[arg(conflicts_with_all = ["find", "uses"], value_parser = parse_topic)]
    section: Option<Topic>,

    /// List only the location, message, process or other item with this number
    number: Option<u8>,

    /// Print JSON: the whole game, or the results of --find or --uses
    #[arg(long)]
    json: bool,

    /// Write the whole game to this file, as one page to explore in a browser
    #[arg(long, value_name = "FILE", conflicts_with_all = ["section", "json", "find", "uses"])]
    html: Option<PathBuf>,

    /// With --html: solve the game, and add its puzzle chart to the page
    #[arg(long, requires = "html", conflicts_with_all = ["section", "json", "find", "uses"])]
    puzzles: bool,

    /// Print the whole game as source, which "pawprint build" turns back into it
    #[arg(long, conflicts_with_all = ["section", "json", "find", "uses"])]
    source: bool,

    /// Search the texts and words, whatever their case, accents and padding
    #[arg(long, value_name = "TEXT", conflicts_with = "uses")]
    find: Option<String>,

    /// List who reads and writes a flag, object, location, message, system-message, word or
    /// process, as in flag:38 or object:lamp
    #[arg(long, value_name = "KIND:WHICH")]
    uses: Option<String>,

    /// Write each location's picture to this folder, as NUMBER.png
    #[arg(long, value_name = "DIR")]
    pictures: Option<PathBuf>,

    #[command(flatten)]
    options: SubjectOptions,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Topic {
    Database(Section),
    Basic,
}

fn parse_topic(text: &str) -> Result<Topic, String> {
    let typed = text.trim().to_lowercase();
    match text.parse() {
        Ok(section) => Ok(Topic::Database(section)),
        Err(_) if !typed.is_empty() && "basic".starts_with(&typed) => Ok(Topic::Basic),
        Err(error @ SectionError::Unknown) => Err(format!("{error}, basic")),
        Err(error) => Err(error.to_string()),
    }
}

pub fn run(arguments: Inspect) -> Result<ExitCode> {
    if arguments.section == Some(Topic::Basic) {
        return list_basic(&arguments);
    }
    arguments.check()?;
    let subject = arguments.options.open(&arguments.game)?;
    if let Some(path) = &arguments.html {
        files::check(path, Content::Other)?;
    }
    if let Some(folder) = &arguments.pictures {
        write_pictures(&subject, folder)?;
    }
    if let Some(path) = &arguments.html {
        let solve = || map::puzzles(&arguments.game, &arguments.options.game);
        let (solver, puzzles) = arguments.puzzles.then(solve).transpose()?.unzip();
        // A game may have had to be rebuilt to be played.
        let solver = solver.filter(|it| it.subject().database() == subject.database());
        let solver = solver.or_else(|| Solver::new(&subject));
        let endings = solver.map(|it| it.endings_for_report()).unwrap_or_default();
        files::write(
            path,
            inspect::html_with_design(&subject, &endings, puzzles.as_ref()).as_bytes(),
        )?;
    }
    let writes_files = arguments.pictures.is_some() || arguments.html.is_some();

    let mut out = BufWriter::with_capacity(BUFFER_SIZE, io::stdout().lock());
    if arguments.source {
        let explain = |condact: &_| subject.explain(condact);
        let source = write_source(subject.database(), &subject.title, &subject.charmap, &explain);
        out.write_all(source.as_bytes())?;
    } else if let Some(text) = &arguments.find {
        print_matches(&subject, text, arguments.json, &mut out)?;
    } else if let Some(query) = &arguments.uses {
        let write = if arguments.json { inspect::write_uses_json } else { inspect::write_uses };
        write(&subject, &subject.look_up(query)?, &mut out)?;
    } else if arguments.json {
        inspect::write_json(&subject, &mut out)?;
    } else if arguments.section.is_some() || !writes_files {
        let section = arguments.section().unwrap_or_default();
        if !inspect::write_listing(&subject, section, arguments.number, &mut out)? {
            let game = arguments.game.display();
            if let Some(number) = arguments.number {
                anyhow::bail!("{game}: there is no number {number} in its {section}");
            }
            note(format_args!("{game}: it has no {section}"));
        }
    }
    out.flush()?;
    Ok(ExitCode::SUCCESS)
}

fn list_basic(arguments: &Inspect) -> Result<ExitCode> {
    let Inspect { game, number, json, pictures, options, .. } = arguments;
    ensure!(
        number.is_none() && !json && pictures.is_none(),
        "\"basic\" is listed whole and as text; leave out the number, --json and --pictures"
    );
    let listing = basic::listing(game, &options.game)?;
    if listing.is_empty() {
        note(format_args!("{}: it has no BASIC", game.display()));
    }
    io::stdout().write_all(listing.as_bytes())?;
    Ok(ExitCode::SUCCESS)
}

impl Inspect {
    fn section(&self) -> Option<Section> {
        match self.section? {
            Topic::Database(section) => Some(section),
            Topic::Basic => None,
        }
    }

    fn check(&self) -> Result<()> {
        use Section::{All, Colours, Response, State, Summary};
        let is_blank = self.find.as_ref().is_some_and(|text| text.trim().is_empty());
        ensure!(!is_blank, "--find needs some text to look for");
        if let (Some(section), Some(_)) = (self.section(), self.number) {
            let is_whole = matches!(section, All | Colours | Response | State | Summary);
            ensure!(!is_whole, "\"{section}\" takes no number");
        }
        if self.json && self.section().is_some_and(|section| section != All) {
            note("--json gives every section");
        }
        Ok(())
    }
}

fn print_matches(subject: &Subject, text: &str, json: bool, out: &mut impl Write) -> Result<()> {
    let matches = inspect::find(subject, text);
    if json {
        return Ok(inspect::write_matches_json(&matches, out)?);
    }
    if matches.is_empty() {
        note(format_args!("no text or word holds \"{text}\""));
    }
    Ok(matches.iter().try_for_each(|found| writeln!(out, "{}: {}", found.item, found.text))?)
}

fn write_pictures(subject: &Subject, folder: &Path) -> Result<()> {
    let subroutines = folder.join("subroutines");
    let mut drawings = Vec::new();
    for id in 0..=u8::MAX {
        let Some((image, problem)) = subject.picture(id) else { continue };
        let is_picture = subject.has_picture(id);
        // Out of its caller's setting a subroutine may well leave the screen.
        if let Some(problem) = problem.filter(|_| is_picture) {
            note(format_args!("warning: the picture of location {id} is unfinished: {problem}"));
        }
        let folder = if is_picture { folder } else { &subroutines };
        let path = folder.join(format!("{id:03}.png"));
        files::check(&path, Content::Other)?;
        drawings.push((path, image));
    }
    std::fs::create_dir_all(folder).with_context(|| format!("cannot make {}", folder.display()))?;
    for (path, image) in &drawings {
        files::keep(path, &image.to_png())?;
    }
    note(format_args!("drawings written to {}: {}", folder.display(), drawings.len()));
    Ok(())
}
