//! What the page shows beside the game.

use pawprint_inspect::{Direction, Layout, Way};
use pawprint_machine::Machine;
use pawprint_media::{Image, Snapshot};
use pawprint_session::{MapRoom, Store};
use serde_json::{Map, Value, json};
use wasm_bindgen::prelude::*;

use crate::update::png;
use crate::{Player, refusal};

#[wasm_bindgen]
impl Player {
    pub fn surroundings(&self) -> String {
        let map = self.session.map();
        let layout = Layout::new((0..=u8::MAX).take(map.rooms().len()), map.ways());
        let room = |(index, room): (u8, &MapRoom)| {
            let (column, row) = layout.cell(index).map_or((0, 0), |cell| (cell.column, cell.row));
            let untaken: Value = room.untaken.iter().map(|way| way.name()).collect();
            json!({"name": room.name, "column": column, "row": row, "untaken": untaken, "objects": room.objects})
        };
        let way = |way: &Way| {
            let direction = way.direction.map(Direction::name);
            json!({"from": way.from, "to": way.to, "direction": direction, "words": way.words})
        };
        let surroundings = json!({
            "rooms": (0..=u8::MAX).zip(map.rooms()).map(room).collect::<Value>(),
            "ways": map.ways().iter().map(way).collect::<Value>(),
            "here": map.here(),
            "carried": self.session.carried(),
        });
        surroundings.to_string()
    }

    pub fn cover(&self) -> String {
        let screen = || Image::from_screen(self.session.driver().machine().screen());
        png(&self.session.picture().unwrap_or_else(screen))
    }

    pub fn font(&self) -> String {
        let driver = self.session.driver();
        let (machine, charmap) = (driver.machine(), driver.charmap());
        let (fonts, udgs) =
            driver.database().map_or((&[][..], &[][..]), |it| (&it.fonts[..], &it.udgs[..]));
        let set = charmap.text_font();
        let font = set.checked_sub(1).and_then(|set| fonts.get(usize::from(set)));
        let font = font.unwrap_or(machine.roms().font(machine.model())).as_chunks::<8>().0;
        // Letters from other fonts and graphics come first, so that the text's own replace them.
        let others = charmap.shapes(machine.roms().basic(machine.model()), fonts, udgs);
        let own =
            (b' '..).zip(font).filter_map(|(code, &rows)| Some((rows, charmap.char(set, code)?)));
        let glyphs =
            others.into_iter().chain(own).map(|(rows, letter)| (letter.into(), json!(rows)));
        Value::from(glyphs.collect::<Map<_, _>>()).to_string()
    }

    /// pawprint's saves, then the game's own.
    pub fn saves(&self) -> String {
        let save = |name: String| {
            let info = self.session.describe_save(&name);
            let snapshot = Snapshot::read(&self.data.read(&info.file).unwrap_or_default()).ok();
            let png =
                snapshot.map(|it| png(&Image::from_screen(Machine::from_snapshot(&it).screen())));
            let date = self.data.written(&info.file.to_string_lossy());
            json!({"name": name, "date": date, "room": info.room, "turn": info.turn, "png": png})
        };
        let position = |(name, file): (String, std::path::PathBuf)| {
            let file = file.to_string_lossy();
            json!({"name": name, "date": self.data.written(&file), "tape": file})
        };
        let saves = self.session.saves().into_iter().map(save);
        saves
            .chain(self.session.positions().into_iter().map(position))
            .collect::<Value>()
            .to_string()
    }

    /// With no name, the game as it stands.
    pub fn export_save(&self, name: Option<String>) -> Result<Vec<u8>, JsError> {
        match name {
            Some(name) => self.data.read(&self.session.describe_save(&name).file).map_err(refusal),
            None => self.session.export().map_err(refusal),
        }
    }
}
