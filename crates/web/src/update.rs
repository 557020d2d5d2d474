//! A reply as the page's `Update`.

use std::path::Path;

use base64::prelude::{BASE64_STANDARD, Engine};
use pawprint_driver::{Passage, Run, Style, Wait};
use pawprint_media::Image;
use pawprint_session::{Listing, Reply, picture_image, question};
use serde_json::{Value, json};

use crate::Player;
use crate::player::RECORDING_FOLDER;

pub(crate) fn png(image: &Image) -> String {
    BASE64_STANDARD.encode(image.to_png())
}

/// Only what differs from the usual, as the page keeps thousands of these.
fn styled(mut run: Value, style: Style) -> Value {
    let Style { ink, paper, inverse, .. } = style;
    let keys = [("ink", json!(ink)), ("paper", json!(paper)), ("inverse", json!(inverse))];
    for (key, value) in keys.into_iter().filter(|(_, it)| !it.is_null() && *it != false) {
        run[key] = value;
    }
    run
}

fn passage(passage: &Passage) -> Option<Value> {
    let run = |run: &Run| match run {
        Run::Text { span, is_emphasised: true } => {
            styled(json!({"text": span.text, "emphasis": true}), span.style)
        }
        Run::Text { span, .. } => styled(json!({"text": span.text}), span.style),
        Run::Ornament { glyphs, style } => styled(json!({"glyphs": glyphs}), *style),
    };
    Some(match passage {
        Passage::Paragraph { runs, centred } => {
            json!({"kind": "text", "runs": runs.iter().map(run).collect::<Value>(), "centred": centred})
        }
        Passage::Picture { picture, words, .. } => {
            let image = picture_image(picture)?;
            let (png, Image { width, height, .. }) = (png(&image), image);
            json!({"kind": "picture", "png": png, "width": width, "height": height, "words": words})
        }
        _ => json!({"kind": "clear"}),
    })
}

fn wait(wait: Wait) -> Value {
    let (kind, length) = match wait {
        Wait::Line { timeout } => ("line", timeout),
        Wait::Key { timeout } => ("key", timeout),
        Wait::Pause(length) => ("pause", Some(length)),
        Wait::Tape => ("tape", None),
        wait if wait.is_final() => ("over", None),
        _ => ("line", None),
    };
    json!({"kind": kind, "seconds": length.map(|length| length.as_secs_f64())})
}

impl Player {
    pub(crate) fn update(&mut self, reply: Reply) -> Value {
        let starts_search = reply.search.is_some();
        self.search = reply.search.or(self.search.take());
        let (session, story) = (&self.session, reply.story.unwrap_or_default());
        let changed = self.files.take_changed().into_iter();
        let files = changed.filter(|name| !Path::new(name).starts_with(RECORDING_FOLDER));
        let file = |name: String| json!({"base64": BASE64_STANDARD.encode(self.files.get(&name)), "name": name});
        json!({
            "typed": reply.typed,
            "heading": story.heading,
            "passages": story.passages.iter().filter_map(passage).collect::<Value>(),
            "question": reply.turn.as_ref().map(|turn| question(&turn.output)).unwrap_or_default(),
            "notes": reply.notes,
            "showsMap": matches!(reply.listing, Some(Listing::Map(_))),
            "table": if let Some(Listing::Table(rows)) = reply.listing { rows } else { Vec::new() },
            "startsSearch": starts_search,
            "hasQuit": reply.is_last,
            "wait": wait(*session.wait()),
            "status": session.status(),
            "room": session.room(),
            "files": files.map(file).collect::<Value>(),
        })
    }
}
