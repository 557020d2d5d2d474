//! The jobs besides play: inspecting, recording and publishing.

use std::path::Path;

use pawprint::publish::{self, Published};
use pawprint_inspect::Subject;
use pawprint_session::Store;
use wasm_bindgen::prelude::*;

use crate::player::{RECORDING, RECORDING_FOLDER};
use crate::{Player, refusal};

#[wasm_bindgen]
impl Player {
    pub fn inspect(&self) -> Result<String, JsError> {
        let title = Path::new(&self.file.name).file_stem().unwrap_or_default().to_string_lossy();
        let mut subject =
            Subject::from_machine(&title, self.session.driver().machine()).map_err(refusal)?;
        subject.origin =
            self.session.game().origin.clone().filter(|it| it.fits(subject.database()));
        Ok(pawprint_inspect::html(&subject))
    }

    /// Whether [`Self::recording`] is a zip, with the snapshots that the test starts from.
    pub fn recording_has_snapshots(&self) -> bool {
        self.files.list(RECORDING_FOLDER.as_ref()).len() > 1
    }

    pub fn recording(&self) -> Vec<u8> {
        if !self.recording_has_snapshots() {
            return self.files.get(RECORDING);
        }
        let file =
            |name: String| (name.clone(), self.files.get(&format!("{RECORDING_FOLDER}/{name}")));
        let files = self.files.list(RECORDING_FOLDER.as_ref()).into_iter().map(file);
        let game = self.file.bytes.clone().map(|bytes| (self.file.name.clone(), bytes));
        publish::zip(&files.chain(game).collect::<Vec<_>>())
    }

    pub fn publish(
        &self,
        player: &str,
        title: String,
        has_spoilers: bool,
        is_zip: bool,
    ) -> Result<Vec<u8>, JsError> {
        let file = &self.file;
        let (name, bytes, entry) = (file.name.clone(), file.bytes.clone(), file.entry.clone());
        let game = Published { title, name, bytes, entry, part: file.part, has_spoilers };
        let page = publish::page(player, &game).map_err(refusal)?.into_bytes();
        Ok(if is_zip { publish::zip(&[("index.html".into(), page)]) } else { page })
    }
}
