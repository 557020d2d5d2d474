//! One game being played.

use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result};
use pawprint_database::{Glance, Language};
use pawprint_driver::{Driver, Listener};
use pawprint_session::commands::{self, Command};
use pawprint_session::{AUTOSAVE, Game, Options, Pace, Part, Reply, Search, Session, Start};
use pawprint_testfile::Heading;
use serde_json::{Value, json};
use wasm_bindgen::prelude::*;

use crate::{Storage, refusal};

/// Where the recording goes, with its snapshots beside it.
pub(crate) const RECORDING_FOLDER: &str = "recording";
pub(crate) const RECORDING: &str = "recording/playthrough.test";

/// The worker hears nothing during a slice, so this is how long a cancelled search can linger.
const SLICE_TURNS: u64 = 400_000;

#[wasm_bindgen]
pub struct Player {
    pub(crate) session: Session,
    pub(crate) data: Storage,
    /// What the session writes for the player, which the page offers as downloads.
    pub(crate) files: Storage,
    pub(crate) file: GameFile,
    /// The screen as the page last had it.
    pub(crate) shown: Vec<u8>,
    pub(crate) samples: Vec<i16>,
    /// It stops the Spectrum view, so that no time limit runs out meanwhile.
    pub(crate) search: Option<Search>,
    listener: Listener,
    is_paw: bool,
    opening: Option<Reply>,
}

pub(crate) struct GameFile {
    pub name: String,
    /// `None` for the demo.
    pub bytes: Option<Vec<u8>>,
    pub entry: Option<String>,
    pub part: Option<usize>,
}

fn describe(parts: Vec<Part>) -> Value {
    let part = |it: Part| json!({"name": it.name, "entry": it.entry, "number": it.number});
    parts.into_iter().map(part).collect()
}

/// The games in a file, if there are several.
#[wasm_bindgen]
pub fn parts(bytes: &[u8]) -> String {
    describe(Part::all_in(bytes)).to_string()
}

impl GameFile {
    fn load(&self) -> Result<Game> {
        let Some(bytes) = &self.bytes else { return pawprint::demo::load() };
        let mut options = pawprint_loader::Options::default();
        (options.entry, options.part) = (self.entry.clone(), self.part);
        options.skip_editor = true;
        let read = |_: &Path| Err(std::io::Error::other("put it in a zip with the main file"));
        options.source = Some(pawprint_loader::SourceFile { path: self.name.clone().into(), read });
        Game::load(self.name.as_ref(), bytes, &options)
    }

    fn heading(&self) -> Heading {
        let mut heading = Heading::default();
        heading.game = match self.bytes {
            Some(_) => format!("./{}", self.name.replace(char::is_control, "")),
            None => pawprint::demo::NAME.into(),
        };
        (heading.entry, heading.part) = (self.entry.clone(), self.part);
        heading
    }
}

/// A PAW game may lie beyond a title screen.
fn is_paw(game: &Game) -> bool {
    Glance::find(game.machine.banks()).is_some()
        || Driver::start(game.machine.clone(), &Default::default())
            .is_ok_and(|(driver, _)| driver.database().is_some())
}

#[wasm_bindgen]
impl Player {
    /// With no `bytes`, the demo.
    #[wasm_bindgen(constructor)]
    #[allow(clippy::too_many_arguments, reason = "a script can pass only plain values")]
    pub fn new(
        data: &Storage,
        name: String,
        bytes: Option<Vec<u8>>,
        entry: Option<String>,
        part: Option<usize>,
        resumes: bool,
        has_hints: bool,
        sample_rate: u32,
    ) -> Result<Player, JsError> {
        let file = GameFile { name, bytes, entry, part };
        let game = file.load().map_err(refusal)?;
        let (is_paw, files, listener) = (is_paw(&game), Storage::new(), Listener::default());
        listener.set_sample_rate(Some(sample_rate).filter(|&rate| rate > 0));
        let mut options = Options::default();
        options.pace = if is_paw { Pace::Live } else { Pace::Frames };
        options.start = if resumes { Start::Resume } else { Start::Beginning };
        options.record = is_paw.then(|| (RECORDING.into(), file.heading()));
        (options.autosave, options.is_recording_unseen) = (true, true);
        (options.data, options.files) = (Arc::new(data.clone()), Arc::new(files.clone()));
        (options.no_hints, options.hands_over_searches) = (!has_hints, true);
        options.listener = Some(listener.clone());
        let (mut session, opening) = Session::start(game, options).map_err(refusal)?;
        if sample_rate > 0 {
            session.listen(sample_rate);
        }
        let (data, opening, shown, samples) = (data.clone(), Some(opening), Vec::new(), Vec::new());
        Ok(Self {
            session,
            data,
            files,
            file,
            shown,
            samples,
            search: None,
            listener,
            is_paw,
            opening,
        })
    }

    /// Call once, with what [`Self::new`] was told.
    pub fn opened(&mut self, resumes: bool) -> String {
        let opening = self.opening.take().unwrap_or_default();
        let language = self.session.driver().database().map(|database| database.language);
        let update = self.update(opening);
        let opened = json!({
            "id": self.session.game().id(),
            "isPaw": self.is_paw,
            "isResumed": resumes && self.session.saves().iter().any(|name| name == AUTOSAVE),
            "language": if language == Some(Language::Spanish) { "es" } else { "en" },
            "parts": describe(self.session.game().parts()),
            "update": update,
        });
        opened.to_string()
    }

    pub fn line(&mut self, line: &str) -> String {
        let command = line.starts_with('/').then(|| commands::parse(line).ok()).flatten();
        let reply = match command {
            // Only the player's files are downloaded.
            Some((Command::Picture, None)) => self.session.line("/picture picture.png"),
            // The note names a folder, which the page does not show.
            Some((Command::Saves, _)) => self.session.line(line).map(|mut reply| {
                reply.notes.retain(|_| reply.listing.is_none());
                reply
            }),
            _ => self.session.line(line),
        };
        self.answer(reply)
    }

    pub fn key(&mut self, key: char) -> String {
        let reply = self.session.key(key);
        self.answer(reply)
    }

    pub fn let_time_pass(&mut self) -> String {
        let reply = self.session.let_time_pass();
        self.answer(reply)
    }

    /// Runs a slice of the search, and tells whether that was the last.
    pub fn search_on(&mut self) -> bool {
        self.search.as_mut().is_none_or(|search| search.run_slice(SLICE_TURNS))
    }

    pub fn end_search(&mut self, is_cancelled: bool) -> String {
        let reply = match self.search.take().filter(|_| !is_cancelled) {
            Some(search) => self.session.finish_search(search),
            None => self.session.cancel_search(),
        };
        self.answer(Ok(reply))
    }

    pub fn set_by_frame(&mut self, is_by_frame: bool) -> String {
        self.shown.clear();
        let reply = self.session.set_pace(if is_by_frame { Pace::Frames } else { Pace::Live });
        self.answer(Ok(reply))
    }

    /// The start of the last word, in UTF-16 units, and what it could become.
    pub fn complete(&self, typed: &str) -> String {
        let (start, words) = self.session.complete(typed);
        json!([typed[..start].encode_utf16().count(), words]).to_string()
    }

    pub fn listen(&mut self, sample_rate: u32) {
        self.listener.set_sample_rate(Some(sample_rate).filter(|&rate| rate > 0));
        self.session.listen(sample_rate);
    }

    /// What has been sounded since the last call, by turn or by frame.
    pub fn sound(&mut self) -> Vec<f32> {
        let samples = self.listener.take().into_iter().chain(self.samples.drain(..));
        samples.map(|sample| f32::from(sample) / -f32::from(i16::MIN)).collect()
    }

    /// Goes on from a snapshot, or adds a tape to those that the game's LOAD finds.
    pub fn import_save(&mut self, name: &str, bytes: &[u8]) -> Result<String, JsError> {
        let reply = match pawprint_session::read_tape(name.as_ref(), bytes) {
            Ok(tape) => self.session.add_position(&tape),
            Err(_) => self.session.import(bytes),
        };
        let reply = reply.with_context(|| format!("cannot restore {name}")).map_err(refusal)?;
        Ok(self.answer(Ok(reply)))
    }

    fn answer(&mut self, reply: Result<Reply>) -> String {
        self.update(reply.unwrap_or_else(Reply::from)).to_string()
    }
}
