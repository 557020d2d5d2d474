//! Loads each game once, for all the tests that start from it.

use std::collections::HashMap;
use std::hash::Hash;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use pawprint_database::{Origin, SourceMap};
use pawprint_driver::{Driver, Options, Turn};
use pawprint_explorer::Solver;
use pawprint_inspect::Subject;
use pawprint_loader::SourceFile;
use pawprint_machine::Machine;
use pawprint_media::{Media, Model};

use super::cause::Texts;
use super::{RunOptions, disk};
use crate::TestFile;

/// A PAW game, and the file that it came from.
pub(super) struct Adventure {
    pub path: PathBuf,
    pub subject: Subject,
    texts: OnceLock<Texts>,
    solver: OnceLock<Option<Solver>>,
}

impl Adventure {
    pub fn find(source: &Source, driver: &Driver, games: &Games) -> Option<Arc<Self>> {
        driver.database()?;
        let path = &source.path;
        let title = path.file_stem().unwrap_or_default().to_string_lossy();
        let subject = Subject::from_machine(&title, driver.machine()).ok()?;
        let mut subject = subject.with_charmap(driver.charmap());
        subject.origin = games.origin(source).filter(|origin| origin.fits(subject.database()));
        let (texts, solver) = Default::default();
        Some(Arc::new(Self { path: path.to_owned(), subject, texts, solver }))
    }

    pub fn texts(&self) -> &Texts {
        self.texts.get_or_init(|| Texts::of(&self.subject))
    }

    pub fn solver(&self) -> Option<&Solver> {
        self.solver.get_or_init(|| Solver::new(&self.subject)).as_ref()
    }
}

/// A game at its first wait.
pub(super) struct Start {
    pub driver: Driver,
    pub opening: Turn,
    pub adventure: Option<Arc<Adventure>>,
}

/// A file, which of the programs in it, and how to build that.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Source {
    pub path: PathBuf,
    entry: Option<String>,
    part: Option<usize>,
    is_128k: Option<bool>,
    usr0: bool,
    encoding: Option<String>,
    defines: Vec<String>,
}

impl Source {
    pub fn new(path: &Path, file: &TestFile, options: &RunOptions) -> Self {
        Self {
            path: path.to_owned(),
            entry: file.entry.clone().or_else(|| options.loader.entry.clone()),
            part: file.part.or(options.loader.part),
            is_128k: file.model.or(options.loader.model).map(|model| model == Model::Spectrum128),
            usr0: file.usr0 || options.loader.usr0,
            encoding: file.encoding.clone().or_else(|| options.loader.encoding.clone()),
            defines: [&file.defines[..], &options.loader.defines].concat(),
        }
    }

    /// Another file, on the same model and built in the same way.
    pub fn sequel(&self, path: &Path) -> Self {
        Self { path: path.to_owned(), entry: None, part: None, ..self.clone() }
    }

    fn identity(&self) -> Self {
        Self { path: disk::identity(&self.path), ..self.clone() }
    }
}

pub(super) struct Games<'a> {
    options: &'a RunOptions,
    machines: Cache<Source, Result<Arc<Machine>, String>>,
    starts: Cache<(Source, String), Result<Arc<Start>, String>>,
    /// Of each source file that has been loaded.
    origins: Mutex<HashMap<Source, Arc<Origin>>>,
    /// What the loader said of each disk, whose game may not play as it was sold.
    notes: Mutex<HashMap<Source, Vec<String>>>,
}

impl<'a> Games<'a> {
    pub fn new(options: &'a RunOptions) -> Self {
        Self {
            options,
            machines: Cache::default(),
            starts: Cache::default(),
            origins: Mutex::default(),
            notes: Mutex::default(),
        }
    }

    /// Reads the file anew. Every game comes in here.
    pub fn load(&self, source: &Source) -> Result<Machine, String> {
        let mut options = self.options.loader.clone();
        let model = |is_128k| if is_128k { Model::Spectrum128 } else { Model::Spectrum48 };
        (options.entry, options.part) = (source.entry.clone(), source.part);
        (options.model, options.usr0) = (source.is_128k.map(model), source.usr0);
        (options.encoding, options.defines) = (source.encoding.clone(), source.defines.clone());
        // Otherwise the driver gets past title screens itself, and reads them on the way.
        options.press_keys = options.real_tape;
        options.skip_editor = true;
        let demo = options.source.take().filter(|demo| demo.path == source.path);
        let bytes = match &demo {
            Some(demo) => (demo.read)(&demo.path).map_err(|error| error.to_string())?,
            None => disk::read(&source.path)?,
        };
        let on_disk = SourceFile { path: source.path.clone(), read: pawprint_files::read };
        options.source = demo.or(Some(on_disk));
        let loaded = pawprint_loader::load(&bytes, &options);
        let loaded = loaded
            .map_err(|error| format!("{}: {}", source.path.display(), advising_settings(&error)))?;
        if let Some(mut origin) = loaded.origin {
            // Tests may reach one file by different paths, and any of them may come first.
            for file in origin.lines.files.iter_mut().filter(|it| !SourceMap::is_built_in(it)) {
                *file = disk::shortest(file);
            }
            let mut origins = self.origins.lock().unwrap_or_else(PoisonError::into_inner);
            origins.insert(source.identity(), Arc::new(origin));
        }
        let opened = pawprint_media::open(&bytes, options.entry.as_deref());
        if opened.is_ok_and(|opened| matches!(opened.media, Media::Disk(_))) {
            let notes = loaded.notes.iter().map(advising_settings).collect();
            self.notes
                .lock()
                .unwrap_or_else(PoisonError::into_inner)
                .insert(source.identity(), notes);
        }
        Ok(loaded.machine)
    }

    pub fn notes(&self, source: &Source) -> Vec<String> {
        let notes = self.notes.lock().unwrap_or_else(PoisonError::into_inner);
        notes.get(&source.identity()).cloned().unwrap_or_default()
    }

    fn origin(&self, source: &Source) -> Option<Arc<Origin>> {
        let origins = self.origins.lock().unwrap_or_else(PoisonError::into_inner);
        origins.get(&source.identity()).cloned()
    }

    pub fn machine(&self, source: &Source) -> Result<Machine, String> {
        let shared = self.machines.get(source.identity(), || self.load(source).map(Arc::new));
        // The shared message spells the path as whichever test came first did.
        shared.map(Arc::unwrap_or_clone).or_else(|_| self.load(source))
    }

    pub fn start(&self, source: &Source, options: &Options) -> Result<Arc<Start>, String> {
        self.starts.get((source.clone(), format!("{options:?}")), || {
            start(source, self.machine(source)?, options, self).map(Arc::new)
        })
    }
}

pub(super) fn start(
    source: &Source,
    machine: Machine,
    options: &Options,
    games: &Games,
) -> Result<Start, String> {
    let started = Driver::start(machine, options);
    let (driver, opening) =
        started.map_err(|error| format!("{}: {error}", source.path.display()))?;
    Ok(Start { adventure: Adventure::find(source, &driver, games), driver, opening })
}

/// The loader advises options, for which a test file has its own words.
fn advising_settings(message: &impl ToString) -> String {
    const SETTINGS: [(&str, &str); 6] = [
        ("--entry:", "\"** entry:\" from"),
        ("--entry", "\"** entry:\""),
        ("--part", "\"** part:\""),
        ("--model", "\"** model:\""),
        ("--usr0", "\"** usr0:\""),
        ("--tape", "\">{tape}\""),
    ];
    let text =
        message.to_string().replace("--model 48", "--model").replace("--encoding", "** encoding:");
    SETTINGS.iter().fold(text, |text, (option, setting)| text.replace(option, setting))
}

/// Makes each value once, holding up only the threads that want the same one.
struct Cache<K, V>(Mutex<HashMap<K, Arc<OnceLock<V>>>>);

impl<K, V> Default for Cache<K, V> {
    fn default() -> Self {
        Self(Mutex::default())
    }
}

impl<K: Eq + Hash, V: Clone> Cache<K, V> {
    fn get(&self, key: K, make: impl FnOnce() -> V) -> V {
        let cell =
            self.0.lock().unwrap_or_else(PoisonError::into_inner).entry(key).or_default().clone();
        cell.get_or_init(make).clone()
    }
}
