//! Tells colour that singles out words from colour that a whole text or a heading has.

use super::{Passage, Run, Style};

/// More words than this in one colour are a passage of their own.
const MOST_WORDS: usize = 5;

pub(super) fn mark(passages: &mut [Passage]) {
    let paragraphs = passages.iter().filter_map(|passage| match passage {
        Passage::Paragraph { runs, .. } => Some(runs),
        _ => None,
    });
    let Some(usual) = commonest(paragraphs.flatten()) else { return };
    for passage in passages {
        if let Passage::Paragraph { runs, .. } = passage {
            mark_paragraph(runs, usual);
        }
    }
}

/// The style of a run that has something to say.
fn style(run: &Run) -> Option<Style> {
    match run {
        Run::Text { span, .. } if span.text.contains(char::is_alphanumeric) => Some(span.style),
        _ => None,
    }
}

fn commonest<'a>(runs: impl Iterator<Item = &'a Run>) -> Option<Style> {
    let mut counts: Vec<(Style, usize)> = Vec::new();
    for (style, length) in runs.filter_map(|run| Some((style(run)?, run.text().len()))) {
        match counts.iter_mut().find(|(counted, _)| *counted == style) {
            Some((_, count)) => *count += length,
            None => counts.push((style, length)),
        }
    }
    counts.into_iter().rev().max_by_key(|&(_, count)| count).map(|(style, _)| style)
}

fn mark_paragraph(runs: &mut [Run], usual: Style) {
    let has = |plain: &Style| runs.iter().any(|run| style(run) == Some(*plain));
    let plain = [usual, Style::default()].into_iter().find(has).or_else(|| commonest(runs.iter()));
    let whole: String = runs.iter().map(Run::text).collect();
    let mut end = 0;
    for run in runs {
        let start = end;
        end += run.text().len();
        let stands_out = style(run).is_some_and(|style| Some(style) != plain);
        if let Run::Text { span, is_emphasised } = run {
            *is_emphasised = stands_out && is_phrase(&whole[..start], &span.text, &whole[end..]);
        }
    }
}

/// Whether `text` is a few whole words, and no heading, label or sentence.
fn is_phrase(before: &str, text: &str, after: &str) -> bool {
    let joins = |left: &str, right: &str| {
        left.ends_with(char::is_alphanumeric) && right.starts_with(char::is_alphanumeric)
    };
    let (words, lead, rest) = (text.trim(), before.trim_end(), after.trim_start());
    let opens = !lead.contains(char::is_alphanumeric);
    let is_heading = opens
        && (words.ends_with(':') || rest.starts_with(|it: char| it.is_uppercase() || it == ':'));
    let stops = ['.', '!', '?'];
    let is_sentence = (opens || lead.ends_with(stops)) && words.ends_with(stops);
    !(joins(before, text) || joins(text, after) || is_heading || is_sentence)
        && words.split_whitespace().count() <= MOST_WORDS
}
