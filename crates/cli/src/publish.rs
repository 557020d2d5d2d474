//! `pawprint publish`: the browser's player and a game, as one file.

use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result, bail, ensure};
use pawprint::demo;
use pawprint::publish::{Published, page, zip};
use pawprint_compiler::BuildOptions;
use pawprint_loader::Listing;
use pawprint_media::{SnapshotFormat, unzip};
use pawprint_session::Game;

use crate::files::{self, Content};
use crate::game::GameOptions;
use crate::note;

#[cfg(feature = "player")]
const PLAYER: Option<&str> = Some(include_str!(env!("PAWPRINT_PLAYER")));
#[cfg(not(feature = "player"))]
const PLAYER: Option<&str> = None;

/// What itch.io looks for in a zip.
const INDEX: &str = "index.html";

#[derive(clap::Args)]
#[command(mut_args = hide_if_not_carried)]
pub struct Publish {
    /// The game, or its parts in order
    #[arg(value_name = "GAME", required = true)]
    games: Vec<PathBuf>,

    /// The file to write: .html, or .zip for itch.io
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,

    /// The page's title [default: the first GAME's name]
    #[arg(long, value_name = "TEXT")]
    title: Option<String>,

    /// Leave out inspecting and hints
    #[arg(long)]
    no_spoilers: bool,

    /// The site's player.html, if this pawprint was built without one
    #[arg(long, value_name = "FILE")]
    player: Option<PathBuf>,

    #[command(flatten)]
    loading: GameOptions,
}

/// A game in a form that needs no other file and no option.
struct File {
    name: String,
    bytes: Vec<u8>,
    /// As the loader's options, for a game that is still one of several.
    entry: Option<String>,
    part: Option<usize>,
}

fn hide_if_not_carried(option: clap::Arg) -> clap::Arg {
    let is_hidden = matches!(option.get_id().as_str(), "tape" | "rom" | "real_tape" | "charmap");
    option.hide(is_hidden)
}

pub fn run(arguments: Publish) -> Result<ExitCode> {
    let Publish { games, output, loading, .. } = &arguments;
    ensure!(
        loading.tape.is_none()
            && loading.rom.is_none()
            && !loading.real_tape
            && loading.charmap.is_none(),
        "a page cannot carry --tape, --rom, --real-tape or --charmap; leave them out"
    );
    let is_zip = is_zip(output)?;
    let player = player(arguments.player.as_deref())?;
    games.iter().for_each(|game| pawprint_files::protect(game));
    // Any other zip may be somebody's game, and is spared.
    let is_earlier_zip = is_zip && is_published_zip(output);
    if !is_earlier_zip {
        files::check(output, Content::Other)?;
    }

    let page = page(&player, &published(&arguments)?)
        .with_context(|| arguments.player.clone().unwrap_or_default().display().to_string())?;
    let bytes = if is_zip { zip(&[(INDEX.into(), page.into())]) } else { page.into() };
    match is_earlier_zip {
        true => files::replace(output, &bytes)?,
        false => files::write(output, &bytes)?,
    }
    writeln!(io::stdout(), "{}: {} KB", output.display(), bytes.len().div_ceil(1000))?;
    Ok(ExitCode::SUCCESS)
}

fn is_zip(output: &Path) -> Result<bool> {
    match output.extension().unwrap_or_default().to_string_lossy().to_lowercase().as_str() {
        "zip" => Ok(true),
        "html" | "htm" => Ok(false),
        _ => bail!("{}: the name must end in .html or .zip", output.display()),
    }
}

fn is_published_zip(path: &Path) -> bool {
    let old = path.is_file().then(|| pawprint_files::peek(path).ok()).flatten().unwrap_or_default();
    matches!(unzip(&old).as_deref(), Ok([(name, page)])
        if name == INDEX && pawprint::publish::is_player(&String::from_utf8_lossy(page)))
}

fn player(path: Option<&Path>) -> Result<String> {
    match path {
        Some(path) => Ok(String::from_utf8_lossy(&files::read(path)?).into_owned()),
        None => PLAYER.map(str::to_owned).context(
            "this pawprint was built without the player. In pawprint's source, `make web` builds \
             one that has it; or save player.html from pawprint's site and give --player FILE",
        ),
    }
}

fn published(arguments: &Publish) -> Result<Published> {
    let (first, loading) = (&arguments.games[0], arguments.loading.past_editor());
    let mut game = prepare(first, &loading)?;
    let stem = first.file_stem().unwrap_or_default().to_string_lossy();
    if arguments.games.len() > 1 {
        let loading = GameOptions { entry: None, part: None, ..loading.clone() };
        let others = arguments.games[1..].iter().map(|path| prepare(path, &loading));
        game = join(format!("{stem}.zip"), game, others.collect::<Result<_>>()?)?;
    }
    let is_demo = arguments.games.len() == 1
        && demo::is_named_by(first)
        && loading.model.is_none()
        && !loading.usr0
        && loading.define.is_empty();
    Ok(Published {
        title: arguments.title.clone().unwrap_or_else(|| stem.into_owned()),
        name: if is_demo { demo::NAME.into() } else { game.name },
        bytes: (!is_demo).then_some(game.bytes),
        entry: game.entry,
        part: game.part,
        has_spoilers: !arguments.no_spoilers,
    })
}

/// Refuses what does not load. Source and listings become tapes.
fn prepare(path: &Path, loading: &GameOptions) -> Result<File> {
    let bytes = files::read(path)?;
    let mut options = loading.options_for(path)?;
    options.press_keys = true;
    let game = Game::load(path, &bytes, &options)?;
    game.notes.iter().for_each(|text| note(format_args!("{}: {text}", path.display())));

    let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
    let made = |extension, bytes| File {
        name: Path::new(&name).with_extension(extension).to_string_lossy().into_owned(),
        bytes,
        entry: None,
        part: None,
    };
    let file = if game.origin.is_some() {
        let program = pawprint_loader::compile(&bytes, &options)?;
        let mut build = BuildOptions::default();
        build.model = options.model;
        let built = pawprint_compiler::build(&program.database, &program.extras, &build)?;
        made("tap", built.tape.to_tap())
    } else if let Some(listing) = Listing::read(&bytes, &options)? {
        made("tap", listing.program.to_tape(&listing.name).to_tap())
    } else {
        let part = loading.part.map(NonZeroUsize::get);
        File { name: name.clone(), bytes, entry: loading.entry.clone(), part }
    };

    // The page chooses the machine by itself, and only a snapshot can overrule it.
    let asked = options.model.take();
    (options.entry, options.part) = (file.entry.clone(), file.part);
    let own_choice = || pawprint_loader::load(&file.bytes, &options).map(|it| it.machine.model());
    if options.usr0 || asked.is_some() && own_choice().ok() != asked {
        let (path, option) = (path.display(), if options.usr0 { "--usr0" } else { "--model" });
        note(format_args!("{path}: for {option}, a snapshot of its start is published"));
        return Ok(made("szx", game.machine.snapshot().write(SnapshotFormat::Szx)?));
    }
    Ok(file)
}

/// One zip of all the parts. They are numbered, since a zip's games go by the order of their names.
fn join(name: String, first: File, others: Vec<File>) -> Result<File> {
    let part = first.part;
    let mut entry = None;
    let mut entries = Vec::new();
    for file in [first].into_iter().chain(others) {
        let (start, parts) = unpack(file)?;
        for (old_name, bytes) in parts {
            let file_name = old_name.rsplit(['/', '\\']).next().unwrap_or_default();
            let new_name = format!("{} {}", entries.len() + 1, file_name.trim());
            let new_name = new_name.replace(char::is_control, "");
            if old_name == start {
                entry.get_or_insert_with(|| new_name.clone());
            }
            entries.push((new_name, bytes));
        }
    }
    let bytes = zip(&entries);
    pawprint_media::open(&bytes, entry.as_deref()).context("the parts together")?;
    Ok(File { name, bytes, entry, part })
}

/// A zip's entry: its path, and its bytes.
type Entry = (String, Vec<u8>);

/// The name of the game that a file starts with, and all its games: a zip cannot hold a zip.
fn unpack(file: File) -> Result<(String, Vec<Entry>)> {
    let Some(start) = pawprint_media::open(&file.bytes, file.entry.as_deref())?.entry else {
        return Ok((file.name.clone(), vec![(file.name, file.bytes)]));
    };
    let mut games = vec![start.clone()];
    if let Ok(opened) = pawprint_media::open(&file.bytes, None) {
        games.extend(opened.entry.into_iter().chain(opened.other_entries));
    }
    let mut entries = unzip(&file.bytes)?;
    entries.retain(|(name, _)| games.contains(name));
    Ok((start, entries))
}
