//! Turns a database into pages of memory, and those into a tape that loads and starts itself.

mod borrowed;
mod compress;
mod error;
mod image;
mod page_loader;
mod place;
mod program;
mod tape;

use pawprint_database::{Database, Page, Text};
use pawprint_media::{Model, Tape};

use crate::Extras;
pub use borrowed::Borrowed;
use compress::{Dictionary, Prose};
pub use error::BuildError;
use image::{Image, Texts};
use place::Placement;
use program::Program;

/// How often the dictionary is made again to favour pages that overflow.
const RETRIES: usize = 2;
const FAVOUR: u32 = 4;

/// What the author may decide.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct BuildOptions {
    /// The 48K forbids extra pages. Otherwise they are used if needed.
    pub model: Option<Model>,
    /// Gilsoft's interpreter, in place of the free runtime.
    pub interpreter: Option<Borrowed>,
}

/// A finished game.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Built {
    pub tape: Tape,
    pub pages: Vec<Page>,
    /// The address of flag 0.
    pub flags: u16,
    /// The address that EXTERN calls.
    pub extvec: u16,
    /// Where the author's machine code lies.
    pub code: Option<u16>,
    /// How many more bytes of BASIC and machine code there is room for.
    pub spare: usize,
}

/// Makes a self-loading tape. A location or message goes on the page that its text names or, if
/// that is 255, wherever it fits. A damaged picture is left empty.
pub fn build(
    database: &Database,
    extras: &Extras,
    options: &BuildOptions,
) -> Result<Built, BuildError> {
    let mut program = Program::new(database.language, options.interpreter.as_ref(), extras)?;
    let images = encode(database, options)?;
    if options.interpreter.as_ref().is_some_and(Borrowed::cannot_load) {
        program.add_page_loader(&images.iter().map(|it| it.frame.number).collect::<Vec<_>>());
    }
    Ok(Built {
        tape: tape::record(&program, extras, &images),
        pages: images.iter().map(Image::page).collect(),
        flags: program.flags,
        extvec: program.extvec,
        code: program.code,
        spare: program.spare,
    })
}

fn encode(database: &Database, options: &BuildOptions) -> Result<Vec<Image>, BuildError> {
    image::check_counts(database)?;
    let plus3 = options.interpreter.as_ref().is_some_and(Borrowed::is_plus3);
    let frames = place::frames(options.model, plus3);
    let attempt = |prose: &[Prose], dictionary: &Dictionary| {
        let texts = Texts::new(database, prose, dictionary);
        Placement::new(database, &texts, &frames).map(|placement| (texts, placement))
    };

    let mut prose = compress::prose(database);
    // A database that was read from a game keeps its dictionary, unless that leaves it too large.
    let mut inherited = Dictionary::inherit(&database.dictionary, &prose);
    let mut least: Option<Placement> = None;
    for _ in 0..=RETRIES + usize::from(inherited.is_some()) {
        let is_inherited = inherited.is_some();
        let dictionary = inherited.take().unwrap_or_else(|| Dictionary::choose(&prose));
        let (texts, placement) = attempt(&prose, &dictionary)?;
        if placement.excess() == 0 {
            if options.interpreter.is_some() {
                placement.check_for_gilsoft()?;
            }
            return Ok(placement.images(database, &texts));
        }
        if !is_inherited {
            for (text, page) in prose.iter_mut().zip(placement.page_of_each_text(database)) {
                text.weight *= if placement.overflows(page) { FAVOUR } else { 1 };
            }
        }
        least = least.into_iter().chain([placement]).min_by_key(Placement::excess);
    }
    Err(least.expect("there was an attempt").error(options.model))
}

/// Every text: of objects, system messages, locations and messages, in that order.
fn all_texts(database: &Database) -> impl Iterator<Item = &Text> {
    let objects = database.objects.iter().map(|object| &object.text);
    let locations = database.locations.iter().map(|location| &location.text);
    objects.chain(&database.system_messages).chain(locations).chain(&database.messages)
}
