//! Finds PAW source, bare or in a zip, and compiles it with the files that it names.

use std::collections::HashSet;
use std::io;
use std::path::{Component, Path, PathBuf};

use pawprint_compiler::{CompileOptions, Program, looks_like_source};
use pawprint_media::{Media, MediaError, Opened, decode_text, unzip};

use crate::{LoadError, Options};

/// Where a source file lies, and how to read those that it names.
#[derive(Clone, Debug)]
pub struct SourceFile {
    pub path: PathBuf,
    pub read: fn(&Path) -> io::Result<Vec<u8>>,
}

/// A file in a zip: its path, and its bytes.
type Entry = (String, Vec<u8>);

pub(crate) enum Source<'a> {
    Bare(&'a [u8]),
    Zipped { main: String, entries: Vec<Entry> },
}

/// Compiles the source in a zip, or else the bytes themselves, whatever they look like.
pub fn compile(bytes: &[u8], options: &Options) -> Result<Program, LoadError> {
    let opened = pawprint_media::open(bytes, options.entry.as_deref());
    match (Source::find(&opened, bytes, options)?, opened) {
        (Some(source), _) => source.compile(options),
        (None, Err(error)) if bytes.starts_with(b"PK\x03\x04") => Err(error.into()),
        (None, Err(error @ MediaError::NotAZip { .. })) => Err(error.into()),
        (None, _) => Source::Bare(bytes).compile(options),
    }
}

impl<'a> Source<'a> {
    /// In a zip, a tape or snapshot comes before source, and source before a screen.
    pub fn find(
        opened: &Result<Opened, MediaError>,
        bytes: &'a [u8],
        options: &Options,
    ) -> Result<Option<Self>, LoadError> {
        let named = match opened {
            Err(MediaError::Text | MediaError::Unrecognised)
            | Ok(Opened { media: Media::Listing(_), entry: None, .. }) => {
                return Ok(looks_like_source(bytes).then_some(Self::Bare(bytes)));
            }
            Ok(Opened { media: Media::Listing(_), entry: Some(entry), .. })
            | Err(MediaError::InZip { entry, .. })
                if options.entry.is_some() =>
            {
                Some(entry)
            }
            _ if options.entry.is_some() => None,
            Ok(Opened { media: Media::Screen(_), entry: Some(_), .. })
            | Err(MediaError::NoGameInZip { .. } | MediaError::InZip { .. }) => {
                // What cannot be unpacked has been reported by the search for a game.
                let entries = unzip(bytes).unwrap_or_default();
                return Ok(main_file(&entries)?.map(|main| Self::Zipped { main, entries }));
            }
            _ => None,
        };
        let Some(main) = named.cloned() else { return Ok(None) };
        let entries = unzip(bytes)?;
        let is_source = entries.iter().any(|it| it.0 == main && looks_like_source(&it.1));
        Ok(is_source.then_some(Self::Zipped { main, entries }))
    }

    pub fn compile(&self, options: &Options) -> Result<Program, LoadError> {
        let file = options.source.as_ref();
        let path = file.map_or(Path::new("source"), |file| &file.path);
        let read = |wanted: &Path| match (self, file) {
            (Self::Zipped { entries, .. }, _) => {
                let wanted = wanted.strip_prefix(path).ok().and_then(folded);
                let found = entries.iter().find(|it| folded(it.0.as_ref()) == wanted);
                let found = found.filter(|_| wanted.is_some()).map(|(_, bytes)| bytes.clone());
                found.ok_or_else(|| io::Error::other("the zip has no such file"))
            }
            (Self::Bare(bytes), _) if wanted == path => Ok(bytes.to_vec()),
            (_, Some(file)) => (file.read)(wanted),
            (_, None) => Err(io::ErrorKind::NotFound.into()),
        };
        let main = match self {
            Self::Bare(_) => path.to_owned(),
            Self::Zipped { main, .. } => path.join(main.replace('\\', "/").trim_start_matches('/')),
        };
        let mut compile = CompileOptions::default();
        (compile.encoding, compile.defines) = (options.encoding.clone(), options.defines.clone());
        pawprint_compiler::compile(&main, &read, &compile).map_err(LoadError::Source)
    }
}

/// The one source file that no other includes.
fn main_file(entries: &[Entry]) -> Result<Option<String>, MediaError> {
    let sources: Vec<_> = entries.iter().filter(|(_, bytes)| looks_like_source(bytes)).collect();
    let name = |path: &str| path.rsplit(['/', '\\']).next().unwrap_or(path).to_lowercase();
    let mut included = HashSet::new();
    for (_, bytes) in &sources {
        let text = decode_text(bytes, None).text.to_lowercase();
        let quoted = text.split("#include").skip(1).map(|it| it.trim_start().strip_prefix('"'));
        included.extend(quoted.filter_map(|rest| Some(name(rest?.split_once('"')?.0))));
    }
    let mut candidates: Vec<_> = sources.iter().map(|(path, _)| path.clone()).collect();
    candidates.retain(|path| !included.contains(&name(path)));
    match candidates.len() {
        ..=1 => Ok(candidates.pop()),
        _ => Err(MediaError::SeveralGames { candidates }),
    }
}

/// One spelling of a path in a zip, which may come from Windows. None if it leads out of the zip.
fn folded(path: &Path) -> Option<PathBuf> {
    let path = path.to_string_lossy().replace('\\', "/").to_lowercase();
    let mut folded = PathBuf::new();
    for part in Path::new(&path).components() {
        match part {
            Component::Normal(name) => folded.push(name),
            Component::ParentDir => folded.pop().then_some(())?,
            _ => {}
        }
    }
    Some(folded)
}
