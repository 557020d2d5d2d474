//! BASIC listings.

use std::path::Path;

use pawprint_compiler::looks_like_source;
use pawprint_media::basic::Program;
use pawprint_media::{Media, MediaError, Model, Opened, decode_text, text_encoding};

use crate::{LoadError, Options};

/// A BASIC program that was given as text.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Listing {
    /// The file's, without its extension.
    pub name: String,
    pub program: Program,
}

impl Listing {
    /// `None` if the file is of another kind.
    pub fn read(bytes: &[u8], options: &Options) -> Result<Option<Self>, LoadError> {
        Self::find(&pawprint_media::open(bytes, options.entry.as_deref()), bytes, options)
    }

    /// The machine that the program needs, if any will not do: PLAY and SPECTRUM are the 128K's.
    pub fn model(&self) -> Option<Model> {
        self.program.needs_128().then_some(Model::Spectrum128)
    }

    pub(crate) fn find(
        opened: &Result<Opened, MediaError>,
        bytes: &[u8],
        options: &Options,
    ) -> Result<Option<Self>, LoadError> {
        let path = options.source.as_ref().map_or(Path::new("listing"), |file| &file.path);
        // The name decides only where the content fits both languages, or neither.
        let is_named = is_named_basic(path);
        let (text, path) = match opened {
            Ok(Opened { media: Media::Listing(text), entry: Some(entry), .. })
                if is_named_basic(entry.as_ref()) || !looks_like_source(text) =>
            {
                (&text[..], Path::new(entry))
            }
            Ok(Opened { media: Media::Listing(_), entry: None, .. })
                if is_named || !looks_like_source(bytes) =>
            {
                (bytes, path)
            }
            Err(MediaError::Text) if is_named && !looks_like_source(bytes) => (bytes, path),
            _ => return Ok(None),
        };
        if options.part.is_some_and(|asked| asked != 1) {
            return Err(LoadError::PartOfNoTape);
        }
        let encoding = text_encoding(options.encoding.as_deref())
            .map_err(|label| LoadError::UnknownEncoding { label: label.into() })?;
        let program = Program::parse(&decode_text(text, Some(encoding)).text)?;
        if program.bytes().is_empty() {
            return Err(LoadError::EmptyListing);
        }
        Ok(Some(Self {
            name: path.file_stem().unwrap_or_default().to_string_lossy().into(),
            program,
        }))
    }
}

fn is_named_basic(path: &Path) -> bool {
    path.extension().is_some_and(|it| it.eq_ignore_ascii_case("bas"))
}
