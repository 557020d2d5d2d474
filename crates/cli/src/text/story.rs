//! A turn as the items that a terminal shows: its story, or all that was printed.

use pawprint_driver::{Block, Output, Passage, Picture, Run, Span, Story, Style};

/// Fewer ornaments in a row are a bullet or a part of an icon.
const SHORTEST_RULE: usize = 12;

pub enum Item {
    Text(Vec<Span>),
    /// With the words drawn in it.
    Picture(Picture, String),
    /// A border or a divider.
    Rule,
    Gap,
}

fn text(spans: Vec<Span>) -> Item {
    if spans.iter().all(|span| span.text.trim().is_empty()) { Item::Gap } else { Item::Text(spans) }
}

pub fn printed(output: &Output) -> Vec<Item> {
    let item = |block| match block {
        Block::Picture(picture) => Item::Picture(picture, String::new()),
        block => text(block.spans().to_vec()),
    };
    output.blocks().into_iter().map(item).collect()
}

/// If it `is_spoken` there is no status line, so the room's heading is told, and there is no
/// colour, so emphasis is marked with asterisks.
pub fn told(story: &Story, is_spoken: bool) -> Vec<Item> {
    let span = |run: &Run| match run {
        Run::Text { span, is_emphasised: true } if is_spoken && !span.text.trim().is_empty() => {
            let words = span.text.trim();
            Some(Span { text: span.text.replacen(words, &format!("*{words}*"), 1), ..*span })
        }
        Run::Text { span, .. } => Some(span.clone()),
        Run::Ornament { .. } => None,
    };
    let is_long =
        |run: &Run| matches!(run, Run::Ornament { glyphs, .. } if glyphs.len() >= SHORTEST_RULE);
    let item = |passage: &Passage| match passage {
        Passage::Paragraph { runs, .. } => match text(runs.iter().filter_map(span).collect()) {
            Item::Gap if !is_spoken && runs.iter().any(is_long) => Item::Rule,
            item => item,
        },
        Passage::Picture { picture, words, .. } => Item::Picture(picture.clone(), words.clone()),
        _ => Item::Gap,
    };
    let heading = story.heading.clone().filter(|_| is_spoken);
    let heading = heading.map(|text| Item::Text(vec![Span { text, style: Style::default() }]));
    let mut items: Vec<Item> = heading.into_iter().chain(story.passages.iter().map(item)).collect();
    if !items.iter().any(|item| matches!(item, Item::Text(_))) {
        items.retain(|item| matches!(item, Item::Picture(..)));
    }
    items
}
