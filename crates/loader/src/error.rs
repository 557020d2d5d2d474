use pawprint_compiler::{BuildError, Diagnostics};
use pawprint_database::DatabaseError;
use pawprint_media::basic::BasicError;
use pawprint_media::{MediaError, Model};

/// Why a file gave no running machine, or no game. The caller adds the file's name.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum LoadError {
    #[error(transparent)]
    Media(#[from] MediaError),

    #[error("the source has errors\n{0}")]
    Source(Diagnostics),

    #[error(transparent)]
    Build(#[from] BuildError),

    #[error(transparent)]
    Database(#[from] DatabaseError),

    #[error(transparent)]
    Basic(#[from] BasicError),

    #[error("the listing has no lines of BASIC")]
    EmptyListing,

    #[error("there is no encoding \"{label}\"; try windows-1252 or utf-8")]
    UnknownEncoding { label: String },

    #[error(
        "this is PAW's editor, and it did not start its interpreter when asked to; \
         give the editor's own tape, or a snapshot of it at its main menu"
    )]
    EditorStartsNoGame,

    #[error("this kind of file cannot be run")]
    NotRunnable,

    #[error(
        "this tape holds {contents}, but no program that starts by itself; \
         to LOAD it from a game or from BASIC, put it in the deck with --tape"
    )]
    NoProgram { contents: String },

    #[error("there is no part {asked} on this tape, which holds {parts}")]
    NoSuchPart { asked: usize, parts: String },

    #[error("part {part}: {cause}")]
    UnreadablePart { part: String, cause: DatabaseError },

    /// The game may be in another part, which a note names.
    #[error("{cause}{}", notes.iter().flat_map(|note| ["\n", note]).collect::<String>())]
    NoGame { cause: DatabaseError, notes: Vec<String> },

    #[error("--part picks a game from a tape or disk, and this is not a tape or disk")]
    PartOfNoTape,

    #[error("\"{program}\" does not load on a {model} Spectrum: {cause}")]
    DoesNotLoad { program: String, model: Model, cause: &'static str },

    #[error("this 128K snapshot cannot become a 48K one, as {reason}; leave out --model")]
    Needs128 { reason: &'static str },

    #[error("--usr0 is a mode of the 128K; leave out --model")]
    Usr0On48,

    #[error(
        "no PAW database was found on this disk, which holds {files}; a disk's programs cannot \
         be run, so use a tape or snapshot of the game"
    )]
    NoDatabaseOnDisk { files: String },

    #[error("there is no part {asked} on this disk, which holds {parts}")]
    NoSuchPartOnDisk { asked: usize, parts: String },
}
