//! Finds the game in a zip.

use std::io::{Cursor, Read};

use zip::ZipArchive;

use super::names::{file_name, first_part, stem_and_extension, tokens};
use super::{MAX_FILE_SIZE, MAX_ZIP_ENTRIES, Media, MediaError, Opened, recognise};
use crate::{Header, HeaderKind};

/// How much is unpacked in search of a game before the user is asked to name it.
const MAX_SEARCHED: u64 = 2 * MAX_FILE_SIZE;
const GAME_EXTENSIONS: [&str; 6] = ["tap", "tzx", "pzx", "z80", "sna", "szx"];

struct Archive<'a> {
    zip: ZipArchive<Cursor<&'a [u8]>>,
    unpacked: u64,
}

#[derive(Clone)]
struct File {
    index: usize,
    path: String,
}

/// What a file is good for, best first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Usefulness {
    GameTape,
    Snapshot,
    /// Still a candidate, so that part 2 is not silently played in place of a damaged part 1.
    DamagedGame,
    /// Only its database can be played, without the game's own code.
    Disk,
    Listing,
    DataTape,
    Screen,
}

/// Every file in a zip, with its path: source is not one file, but all that it names.
pub fn unzip(bytes: &[u8]) -> Result<Vec<(String, Vec<u8>)>, MediaError> {
    let (mut archive, files) = list(bytes)?;
    let unpack = |file: &File| {
        if archive.unpacked > MAX_SEARCHED {
            return Err(MediaError::TooLarge);
        }
        Ok((file.shown(), archive.unpack(file).map_err(|cause| inside(file, cause))?))
    };
    files.iter().map(unpack).collect()
}

fn list(bytes: &[u8]) -> Result<(Archive<'_>, Vec<File>), MediaError> {
    let zip = ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
    if zip.len() > MAX_ZIP_ENTRIES {
        return Err(MediaError::TooManyEntries { count: zip.len() });
    }
    let mut files: Vec<File> = (0..zip.len())
        .filter_map(|index| Some(File { index, path: zip.name_for_index(index)?.to_owned() }))
        .filter(|file| !is_clutter(&file.path))
        .collect();
    files.sort_by_cached_key(|file| tokens(&file.path));
    Ok((Archive { zip, unpacked: 0 }, files))
}

pub(super) fn open(bytes: &[u8], entry: Option<&str>) -> Result<Opened, MediaError> {
    let (mut archive, files) = list(bytes)?;
    let (file, others) = match entry {
        Some(wanted) => (named(&files, wanted)?, Vec::new()),
        None => archive.evident_game(&files)?,
    };
    let media = archive.media(&file).map_err(|cause| inside(&file, cause))?;
    Ok(Opened { media, entry: Some(file.shown()), other_entries: shown(&others) })
}

impl Archive<'_> {
    fn media(&mut self, file: &File) -> Result<Media, MediaError> {
        recognise(&self.unpack(file)?)
    }

    fn unpack(&mut self, file: &File) -> Result<Vec<u8>, MediaError> {
        let packed = self.zip.by_index(file.index).map_err(damaged)?;
        if packed.size() > MAX_FILE_SIZE {
            return Err(MediaError::TooLarge);
        }
        let mut bytes = Vec::new();
        // The stated size may be a lie.
        let outcome = packed.take(MAX_FILE_SIZE + 1).read_to_end(&mut bytes);
        self.unpacked += bytes.len() as u64;
        outcome.map_err(damaged)?;
        Ok(bytes)
    }

    /// The file to open, and the other candidates.
    fn evident_game(&mut self, files: &[File]) -> Result<(File, Vec<File>), MediaError> {
        let mut candidates = Vec::new();
        let mut refusal = None;
        for file in files {
            if self.unpacked > MAX_SEARCHED {
                return Err(MediaError::TooMuchToSearch);
            }
            match self.media(file) {
                // A readme may well start with LOAD or READ.
                Ok(Media::Listing(_)) if !has_extension(&file.path, &["bas"]) => {}
                Ok(media) => candidates.push((file, usefulness(&media))),
                Err(_) if has_extension(&file.path, &GAME_EXTENSIONS) => {
                    candidates.push((file, Usefulness::DamagedGame));
                }
                Err(MediaError::Disk(_)) => candidates.push((file, Usefulness::Disk)),
                Err(MediaError::Empty | MediaError::Text | MediaError::Unrecognised) => {}
                Err(cause) => refusal = refusal.or(Some(inside(file, cause))),
            }
        }
        let Some(best) = candidates.iter().map(|&(_, usefulness)| usefulness).min() else {
            return Err(refusal.unwrap_or(MediaError::NoGameInZip { entries: shown(files) }));
        };
        let mut rivals = candidates.clone();
        rivals.retain(|&(_, usefulness)| usefulness <= best.max(Usefulness::DamagedGame));
        let paths: Vec<&str> = rivals.iter().map(|(file, _)| &file.path[..]).collect();
        let (chosen, _) = first_part(&paths)
            .and_then(|first| {
                first.iter().map(|&at| rivals[at]).min_by_key(|&(_, usefulness)| usefulness)
            })
            .ok_or_else(|| MediaError::SeveralGames {
                candidates: rivals.iter().map(|(file, _)| file.shown()).collect(),
            })?;
        candidates.retain(|&(file, usefulness)| {
            file.index != chosen.index && usefulness != Usefulness::Screen
        });
        Ok((chosen.clone(), candidates.into_iter().map(|(file, _)| file.clone()).collect()))
    }
}

/// The file that the user means, by the strictest reading that matches any.
fn named(files: &[File], wanted: &str) -> Result<File, MediaError> {
    let fold = |path: &str| path.trim().replace('\\', "/").trim_start_matches("./").to_lowercase();
    let folded = fold(wanted);
    let readings: [&dyn Fn(&str) -> bool; 5] = [
        &|path| path == wanted,
        &|path| fold(path) == folded,
        &|path| fold(path).ends_with(&format!("/{folded}")),
        &|path| fold(file_name(path)) == file_name(&folded),
        &|path| fold(stem_and_extension(path).0) == folded,
    ];
    for matches in readings {
        let found: Vec<File> = files.iter().filter(|it| matches(&it.shown())).cloned().collect();
        match &found[..] {
            [] => {}
            [file] => return Ok(file.clone()),
            _ => return Err(MediaError::SeveralGames { candidates: shown(&found) }),
        }
    }
    Err(MediaError::NoSuchEntry { wanted: wanted.to_owned(), entries: shown(files) })
}

fn usefulness(media: &Media) -> Usefulness {
    match media {
        Media::Snapshot(_) => Usefulness::Snapshot,
        Media::Disk(_) => Usefulness::Disk,
        Media::Listing(_) => Usefulness::Listing,
        Media::Screen(_) => Usefulness::Screen,
        Media::Tape(tape) => {
            let mut headers = tape.data_blocks().filter_map(Header::parse);
            let is_all_signal = tape.data_blocks().next().is_none();
            if is_all_signal || headers.any(|header| header.kind == HeaderKind::Program) {
                Usefulness::GameTape
            } else {
                Usefulness::DataTape
            }
        }
    }
}

fn has_extension(path: &str, among: &[&str]) -> bool {
    let (_, extension) = stem_and_extension(path);
    among.iter().any(|it| extension.eq_ignore_ascii_case(it))
}

/// Folders, and the files that macOS adds beside the real ones.
fn is_clutter(path: &str) -> bool {
    let name = file_name(path);
    name.is_empty()
        || name.starts_with("._")
        || name == ".DS_Store"
        || path.split(['/', '\\']).any(|folder| folder == "__MACOSX")
}

impl File {
    /// The path, safe to print.
    fn shown(&self) -> String {
        self.path.replace(char::is_control, "?")
    }
}

fn shown(files: &[File]) -> Vec<String> {
    files.iter().map(File::shown).collect()
}

fn damaged(cause: impl ToString) -> MediaError {
    MediaError::BadZip { cause: cause.to_string() }
}

fn inside(file: &File, cause: MediaError) -> MediaError {
    MediaError::InZip { entry: file.shown(), cause: Box::new(cause) }
}
