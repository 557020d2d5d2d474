//! Puts a game inside the browser's player, to make one file that plays anywhere.
//! The `pawprint` command and the site share this, but it is not a stable interface.

use std::collections::HashSet;
use std::io::{Cursor, Write};
use std::ops::Range;

use base64::prelude::{BASE64_STANDARD, Engine};
use pawprint_session::Error;
use serde_json::{Value, json};
use zip::write::{SimpleFileOptions, ZipWriter};

const GAME_ELEMENT: &str = r#"<script type="application/json" id="published">"#;
/// The site's index.html has this, and is of no use without the files beside it.
const SITE_SCRIPT: &str = r#"<script type="module" src="#;

/// A game, and how the player is to offer it.
#[derive(Clone, Debug)]
pub struct Published {
    pub title: String,
    /// The name of the game's file.
    pub name: String,
    /// None for the demo, which the player has.
    pub bytes: Option<Vec<u8>>,
    /// With `part`, where play starts, as the loader's options take them.
    pub entry: Option<String>,
    pub part: Option<usize>,
    /// Whether inspecting and hints are offered.
    pub has_spoilers: bool,
}

/// `player`, the text of player.html, with `game` in place of any that it held.
pub fn page(player: &str, game: &Published) -> Result<String, Error> {
    let (title, data) = blanks(player)
        .ok_or_else(|| Error::msg("this is not pawprint's player.html, which `make web` builds"))?;
    Ok([
        &player[..title.start],
        &game.title.replace('&', "&amp;").replace('<', "&lt;"),
        &player[title.end..data.start],
        // Nothing else can end a script element, or keep it from ending.
        &game.to_json().to_string().replace('<', "\\u003c"),
        &player[data.end..],
    ]
    .concat())
}

/// Whether a page is the player, with or without a game.
pub fn is_player(page: &str) -> bool {
    blanks(page).is_some()
}

/// Where the title and the game go.
fn blanks(player: &str) -> Option<(Range<usize>, Range<usize>)> {
    let title = content(player, "<title>", "</title>")?;
    let data = content(player, GAME_ELEMENT, "</script>")?;
    (title.end < data.start && !player.contains(SITE_SCRIPT)).then_some((title, data))
}

fn content(page: &str, opening: &str, closing: &str) -> Option<Range<usize>> {
    let start = page.find(opening)? + opening.len();
    Some(start..start + page[start..].find(closing)?)
}

impl Published {
    /// `Published` of web/src/protocol.ts, which leaves out what is absent.
    fn to_json(&self) -> Value {
        let mut game =
            json!({ "title": self.title, "name": self.name, "hasSpoilers": self.has_spoilers });
        if let Some(bytes) = &self.bytes {
            game["base64"] = BASE64_STANDARD.encode(bytes).into();
        }
        if let Some(entry) = &self.entry {
            game["part"]["entry"] = entry.as_str().into();
        }
        if let Some(number) = self.part {
            game["part"]["number"] = number.into();
        }
        if let Some(part) = game.get_mut("part") {
            part["name"] = self.entry.as_deref().unwrap_or(&self.name).into();
        }
        game
    }
}

/// A zip of `files`, the same bytes each time. Of files that share a name, it has the first.
pub fn zip(files: &[(String, Vec<u8>)]) -> Vec<u8> {
    let write = || -> zip::result::ZipResult<Vec<u8>> {
        let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
        let mut names = HashSet::new();
        for (name, bytes) in files.iter().filter(|(name, _)| names.insert(name)) {
            zip.start_file(name, SimpleFileOptions::default())?;
            zip.write_all(bytes)?;
        }
        Ok(zip.finish()?.into_inner())
    };
    write().expect("writing to memory cannot fail")
}
