//! Replays a test that has failed, to say what its failing steps did and to leave snapshots.

use std::ops::Range;
use std::path::PathBuf;

use pawprint_database::State;
use pawprint_driver::{Site, Turn};
use pawprint_inspect::{FindingPlace as Place, Subject, diff_states};
use pawprint_media::SnapshotFormat;

use super::player::Player;
use super::script::Script;
use super::trial::Trial;
use super::{TestResult, disk};

/// The most characters of a name in a file's name, and of a text beside its entry.
const LONGEST: usize = 40;

/// A step that failed.
pub(super) struct Spot {
    pub line: usize,
    /// Counted through the whole test. None for the opening.
    pub moves: Range<usize>,
    /// Indexes into the test's failures.
    pub failures: Range<usize>,
}

pub(super) fn explain(trial: &Trial, script: &Script, spots: &[Spot], result: &mut TestResult) {
    let Ok((mut player, opening)) = Player::start(trial, script.opens_with_key, true) else {
        return;
    };
    let mut moves = script.scenes.iter().flat_map(|scene| &scene.moves);
    let mut made = 0;
    // Of a list of commands, only the last is traced.
    let mut last = opening;
    let mut advance = |player: &mut Player, last: &mut Turn, to: usize| {
        for next in moves.by_ref().take(to - std::mem::replace(&mut made, to)) {
            match player.make(next) {
                Ok(Some(turn)) => *last = turn,
                Ok(None) => {}
                Err(_) => last.output = Default::default(),
            }
        }
    };
    for spot in spots {
        advance(&mut player, &mut last, spot.moves.start);
        let before = player.driver.state();
        let snapshot = player.driver.machine().snapshot().write(SnapshotFormat::Z80).ok();
        let left =
            snapshot.and_then(|file| leave(trial, spot.line, "z80", &file, &mut result.notes));
        advance(&mut player, &mut last, spot.moves.end);

        let changes = before.zip(player.driver.state());
        let changes = changes.map(|(before, after)| describe(&before, &after, player.subject()));
        let sources = player.subject().map(|subject| sources(&last, subject));
        for failure in &mut result.failures[spot.failures.clone()] {
            failure.changes = changes.clone().unwrap_or_default();
            failure.sources = sources.clone().unwrap_or_default();
            failure.files.extend(left.clone());
        }
    }
}

/// Writes a file about a failure at a line. If that cannot be done, a note says so.
pub(super) fn leave(
    trial: &Trial,
    line: usize,
    extension: &str,
    bytes: &[u8],
    notes: &mut Vec<String>,
) -> Option<PathBuf> {
    let Trial { file, test, options, .. } = trial;
    if options.refresh {
        return None;
    }
    let stem = file.path.file_stem().unwrap_or_default().to_string_lossy();
    // Tests' names may differ only in what a file's name cannot hold; their lines always differ.
    let name = format!("{}-{}-{}-line{line}", plain(&stem), test.line, plain(&test.name));
    let home = file.path.parent().unwrap_or(&file.path);
    let folder = match &options.artefacts {
        Some(folder) => {
            let parts = home.components().map(|part| plain(&part.as_os_str().to_string_lossy()));
            folder.join(parts.collect::<PathBuf>())
        }
        None => home.join("failures"),
    };
    let path = folder.join(format!("{name}.{extension}"));
    disk::write(&path, bytes, pawprint_files::Content::of(bytes))
        .map_err(|error| notes.push(error))
        .ok()
        .map(|()| path)
}

fn plain(name: &str) -> String {
    let words =
        name.split(|it: char| !it.is_alphanumeric() && it != '_').filter(|it| !it.is_empty());
    words.collect::<Vec<_>>().join("-").chars().take(LONGEST).collect()
}

fn describe(before: &State, after: &State, subject: Option<&Subject>) -> Vec<String> {
    let lines = diff_states(before, after, subject).into_iter().map(|change| {
        let name =
            if change.name.is_empty() { String::new() } else { format!(" ({})", change.name) };
        format!("{}{name}: {} -> {}", change.topic, change.before.join(" "), change.after.join(" "))
    });
    lines.collect()
}

fn sources(turn: &Turn, subject: &Subject) -> Vec<String> {
    let describe = |(site, text): (Option<Site>, String)| {
        let Site { process, entry: number, condact } = site?;
        let place = Place::Condact { process, entry: number.into(), condact: condact.into() };
        let origin = subject.source_position(place);
        let origin = origin.unwrap_or_else(|| format!("process {process}, entry {number}"));
        let table = subject.database().processes.get(usize::from(process))?;
        let entry = table.entries.get(usize::from(number))?;
        let condact = subject.condact(entry.condacts.get(usize::from(condact))?);
        let mut text = text.split_whitespace().collect::<Vec<_>>().join(" ");
        if let Some((end, _)) = text.char_indices().nth(LONGEST) {
            text.replace_range(end.., "…");
        }
        let heading = subject.entry_heading(entry);
        Some(format!("{origin} ({heading}), {condact}: \"{text}\""))
    };
    turn.output.sources().into_iter().filter_map(describe).collect()
}
