//! What may be written where, and the writing of it.

use std::fs::{self, File, Metadata};
use std::io::{self, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};

use pawprint_media::{Media, MediaError, SCREEN_SIZE};
use same_file::Handle;

use crate::{drafts, folder_of, inputs, peek};

/// How much of a file is looked at to tell that it is text.
const SAMPLE_SIZE: u64 = 4096;
/// As many as Linux follows.
const MOST_LINKS: usize = 40;

/// What an output holds, which decides what it may replace.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Content {
    /// No game file: a report, a picture, a test.
    Other,
    Tape,
    Disk,
    Screen,
    Snapshot,
    /// A snapshot that may replace the one that it was run from.
    LaterSnapshot,
}

impl Content {
    pub fn of(bytes: &[u8]) -> Self {
        match pawprint_media::open(bytes, None).map(|opened| opened.media) {
            Ok(Media::Tape(_)) | Err(MediaError::Tape(_)) => Self::Tape,
            Ok(Media::Snapshot(_)) | Err(MediaError::Snapshot(_)) => Self::Snapshot,
            Ok(Media::Disk(_)) | Err(MediaError::Disk(_)) => Self::Disk,
            Ok(Media::Screen(_)) => Self::Screen,
            _ => Self::Other,
        }
    }
}

/// Whether [`write_as`] would be refused, for asking before long work.
pub fn check(path: &Path, content: Content) -> io::Result<()> {
    let Some(facts) = writable(path)? else { return Ok(()) };
    if inputs::is_stdin(path, &facts) {
        return Err(refusal("the standard input"));
    }
    if !facts.is_file() {
        return Ok(());
    }
    // What is too large to read is no game.
    let old = peek(path).unwrap_or_default();
    let is_zip = old.starts_with(b"PK\x03\x04");
    let held = if is_zip { Content::Other } else { Content::of(&old) };
    let what = match (held, content) {
        (Content::Snapshot, Content::LaterSnapshot) => return Ok(()),
        _ if inputs::contains(path) => "an input",
        // Any bytes at all can be a screen.
        (_, Content::Screen) if old.len() == SCREEN_SIZE => return Ok(()),
        _ if is_zip => "a zip",
        (Content::Other, _) if !old.is_empty() && is_named_as_source(path) => "source",
        (Content::Other, _) => return Ok(()),
        _ if held == content => return Ok(()),
        (Content::Tape, _) => "a tape",
        (Content::Disk, _) => "a disk image",
        (Content::Screen, _) => "a Spectrum screen",
        (Content::Snapshot | Content::LaterSnapshot, _) => "a snapshot",
    };
    Err(refusal(what))
}

/// As [`write_as`], going by the bytes.
pub fn write(path: &Path, bytes: &[u8]) -> io::Result<()> {
    write_as(path, bytes, Content::of(bytes))
}

/// As [`replace`], but never over an input, or a game file of another kind.
pub fn write_as(path: &Path, bytes: &[u8], content: Content) -> io::Result<()> {
    check(path, content)?;
    replace(path, bytes)
}

/// Replaces a file with `bytes`, keeping its mode, or leaves it as it was. A link, a FIFO or a
/// device is written through.
pub fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let old = writable(path)?;
    match &old {
        Some(old) if !old.is_file() => {
            return stream(File::options().write(true).open(path)?, bytes);
        }
        // As with `/dev/stdout` under `>> log`, where the shell holds the file open.
        Some(_) if inputs::is_open_as(path, Handle::stdout()) => {
            return stream(io::stdout(), bytes);
        }
        Some(_) if inputs::is_open_as(path, Handle::stderr()) => {
            return stream(io::stderr(), bytes);
        }
        _ => {}
    }
    let target = past_links(path);
    let draft = drafts::empty(folder_of(&target))?;
    if let Some(old) = old {
        #[cfg(unix)]
        {
            use std::os::unix::fs::{MetadataExt, fchown};
            // Only root may give a file away.
            let _ = fchown(draft.as_file(), Some(old.uid()), Some(old.gid()));
        }
        if draft.as_file().metadata()?.permissions() != old.permissions() {
            draft.as_file().set_permissions(old.permissions())?;
        }
    }
    drafts::fill(draft, bytes)?.persist(&target)?;
    Ok(())
}

/// Writes a new file whole, or fails with [`ErrorKind::AlreadyExists`].
pub fn create(path: &Path, bytes: &[u8]) -> io::Result<()> {
    drafts::draft(folder_of(path), bytes)?.persist_noclobber(path)?;
    Ok(())
}

/// Opens a text to add to, unless it is an input or a game file.
pub fn append(path: &Path) -> io::Result<File> {
    check(path, Content::Other)?;
    if path.is_file() {
        let mut start = Vec::new();
        File::open(path)?.take(SAMPLE_SIZE).read_to_end(&mut start)?;
        if start.contains(&0) {
            return Err(io::Error::other("it is not a UTF-8 text file; choose another name"));
        }
    }
    File::options().append(true).create(true).open(path)
}

/// What is at `path`, if anything, so long as it may be written.
fn writable(path: &Path) -> io::Result<Option<Metadata>> {
    let facts = match fs::metadata(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
        facts => facts?,
    };
    if facts.is_dir() {
        return Err(io::Error::new(ErrorKind::IsADirectory, "it is a folder; name a file"));
    }
    // By the mode, which would not stop root.
    if facts.permissions().readonly() {
        let advice = "it is read-only; make it writable, or choose another name";
        return Err(io::Error::new(ErrorKind::PermissionDenied, advice));
    }
    if facts.is_file() {
        // Renaming over another user's file needs no leave but the folder's.
        File::options().append(true).open(path)?;
    }
    Ok(Some(facts))
}

fn refusal(what: &str) -> io::Error {
    io::Error::other(format!("it is {what}, which this would overwrite; choose another name"))
}

fn is_named_as_source(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default();
    ["paw", "bas"].iter().any(|known| extension.eq_ignore_ascii_case(known))
}

/// A reader that has seen enough is no failure.
fn stream(mut out: impl Write, bytes: &[u8]) -> io::Result<()> {
    match out.write_all(bytes).and_then(|()| out.flush()) {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
        outcome => outcome,
    }
}

/// Where symbolic links lead, even if nothing is there yet.
fn past_links(path: &Path) -> PathBuf {
    let mut path = path.to_owned();
    for _ in 0..MOST_LINKS {
        let Ok(next) = fs::read_link(&path) else { break };
        path = folder_of(&path).join(next);
    }
    path
}
