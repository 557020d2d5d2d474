//! Joins rows into paragraphs, undoing what the author did to fit 32 columns.

use super::lexicon::Lexicon;
use super::row::{COLUMNS, Cell, End, Row};
use super::typeset::Part;
use super::{Block, Span, verbatim};

/// Authors centre by eye, so the two margins may differ by this much.
const OFF_CENTRE: usize = 3;
/// Two spaces after a full stop are a typist's habit; more are padding.
const PADDING: usize = 3;
/// A hand-broken row of prose is at least this wide.
const NEARLY_FULL: usize = 22;
const SHORTEST_RULE: usize = 8;
/// For a rule that repeats one sign.
const SHORTEST_PLAIN_RULE: usize = 3;
/// Parts that English joins to a word without a hyphen.
const PREFIXES: &[&str] = &["com", "con", "des", "dis", "ex", "im", "mis", "pro", "un"];
const SUFFIXES: &[&str] =
    &["able", "ably", "ed", "ful", "ing", "ings", "ly", "ment", "ness", "ous", "sion", "tion"];

/// How a row leads into the next.
#[derive(Clone, Copy, PartialEq)]
enum Joint {
    Break,
    Space,
    /// The word goes on.
    Tight,
    /// The word goes on, and the hyphen is not part of it.
    Unhyphenate,
}

pub(super) fn blocks(parts: Vec<Part>, lexicon: Option<&Lexicon>) -> Vec<Block> {
    let mut blocks = Vec::new();
    let mut last_status = Vec::new();
    for part in parts {
        match part {
            Part::Rows(mut rows) => {
                if let Some(lexicon) = lexicon {
                    lexicon.spell_out(&mut rows);
                }
                blocks.extend(paragraphs(&rows, lexicon));
            }
            Part::Verbatim(rows) => blocks.extend(verbatim::paragraphs(&rows)),
            Part::Status(rows) => {
                let status = status(&rows, lexicon);
                if status != last_status {
                    blocks.extend_from_slice(&status);
                    last_status = status;
                }
            }
            Part::Picture(picture) => blocks.push(Block::Picture(picture)),
            Part::Clear => blocks.push(Block::Clear),
        }
    }
    tidy(blocks)
}

/// Keeps an empty line only between two texts, and one clearing of several.
fn tidy(blocks: Vec<Block>) -> Vec<Block> {
    let mut tidy: Vec<Block> = Vec::with_capacity(blocks.len());
    let mut gap = None;
    for block in blocks {
        match block {
            Block::Paragraph { ref spans, .. } if spans.is_empty() => gap = Some(block),
            Block::Clear if tidy.last() == Some(&Block::Clear) => {}
            _ => {
                let has_text = |block: &Block| !block.spans().is_empty();
                tidy.extend(
                    gap.take().filter(|_| has_text(&block) && tidy.last().is_some_and(has_text)),
                );
                tidy.push(block);
            }
        }
    }
    tidy
}

/// A row to a line, with a double space between fields, unless the rows are wrapped prose.
fn status(rows: &[Row], lexicon: Option<&Lexicon>) -> Vec<Block> {
    let wraps = |row: &Row, _: &Row| matches!(row.end, End::Wrap { spaces: 1 }) && !has_fields(row);
    let lines = rows.chunk_by(wraps).flat_map(|rows| match rows {
        [row] if !is_ornament(row) => vec![spans(&row.cells[row.extent()], 2)],
        _ => paragraphs(rows, lexicon).iter().map(|block| block.spans().to_vec()).collect(),
    });
    lines.filter(|spans| !spans.is_empty()).map(Block::Status).collect()
}

pub(super) fn paragraphs(rows: &[Row], lexicon: Option<&Lexicon>) -> Vec<Block> {
    let mut paragraphs = Vec::new();
    let mut cells: Vec<Cell> = Vec::new();
    let mut first = 0;
    for (index, row) in rows.iter().enumerate() {
        if row.is_blank() || !is_ornament(row) {
            cells.extend(&row.cells[row.extent()]);
        }
        let next = rows.get(index + 1);
        match next.map_or(Joint::Break, |next| joint(&rows[first..index], row, next, lexicon)) {
            Joint::Space => cells.extend(cells.last().map(|&last| Cell { character: ' ', ..last })),
            Joint::Tight => {}
            Joint::Unhyphenate => {
                let hyphen = cells.iter().rposition(|cell| cell.character == '-');
                cells.drain(hyphen.map_or(0..0, |at| at..at + 1));
            }
            Joint::Break => {
                let centred = first == index && !cells.is_empty() && is_centred(row);
                paragraphs.push(Block::Paragraph { spans: spans(&cells, 1), centred });
                cells.clear();
                first = index + 1;
            }
        }
    }
    paragraphs
}

/// `before` holds the earlier rows of the paragraph.
fn joint(before: &[Row], row: &Row, next: &Row, lexicon: Option<&Lexicon>) -> Joint {
    if row.end == End::Left || is_ornament(row) || is_ornament(next) {
        return Joint::Break;
    }
    let (last, first) = (row.last_word(), next.first_word());
    let meets_margin = row.cells.len() == row.width() && next.indent() == 0;
    if row.end == (End::Wrap { spaces: 0 }) && meets_margin {
        return unspaced_joint(row, &last, &first, lexicon);
    }
    let goes_on = match row.end {
        End::Wrap { spaces } if spaces < PADDING => true,
        _ => prose_goes_on(before, row, next, lexicon),
    };
    let hyphenated = last.strip_suffix('-').filter(|head| head.ends_with(char::is_alphabetic));
    match hyphenated {
        _ if !goes_on => Joint::Break,
        Some(head) if first.starts_with(char::is_alphabetic) => {
            let tail = first.trim_end_matches(|sign: char| !sign.is_alphabetic());
            let is_affix = PREFIXES.contains(&head) || SUFFIXES.contains(&tail);
            if is_affix || lexicon.is_some_and(|lexicon| lexicon.is_one_word(head, &first)) {
                Joint::Unhyphenate
            } else if first.starts_with(char::is_lowercase) {
                Joint::Tight
            } else {
                Joint::Space
            }
        }
        _ if row.width() >= COLUMNS - 1
            && lexicon.is_some_and(|lexicon| lexicon.is_split(&last, &first)) =>
        {
            Joint::Tight
        }
        _ => Joint::Space,
    }
}

/// A control code let the row break where there is no space. At the very margin, that is usually
/// an author saving one.
fn unspaced_joint(row: &Row, last: &str, first: &str, lexicon: Option<&Lexicon>) -> Joint {
    let length = last.chars().count();
    let opens = last.ends_with(['(', '-', '¿', '¡']) || last == "\"";
    let closes = first.starts_with(['.', ',', ';', ':', '!', '?', ')', '\'', '-']) || first == "\"";
    let is_word = |word| lexicon.is_some_and(|lexicon| lexicon.is_word(word));
    let is_drop_capital =
        length == 1 && !matches!(last, "A" | "I") && last.starts_with(char::is_uppercase);
    if opens || closes || length == COLUMNS {
        Joint::Tight
    } else if last.ends_with(['.', ',', ';', ':', '!', '?']) {
        Joint::Space
    } else if is_drop_capital || lexicon.is_some_and(|lexicon| lexicon.recurs(last, first)) {
        Joint::Tight
    } else if row.width() == COLUMNS || is_word(last) && is_word(first) {
        Joint::Space
    } else {
        Joint::Tight
    }
}

/// Whether a row that the author ended, with a new line or with padding, ended only for lack of room.
fn prose_goes_on(before: &[Row], row: &Row, next: &Row, lexicon: Option<&Lexicon>) -> bool {
    let (last, first) = (row.last_word(), next.first_word());
    let inside_text = lexicon
        .filter(|_| row.end == End::NewLine)
        .map(|lexicon| lexicon.has_line_end(&last, &first));
    if inside_text == Some(false) {
        return false;
    }
    let inset = row.indent().min(next.indent());
    let is_full = row.width() + 1 + first.chars().count() > COLUMNS - inset;
    let are_titles = is_centred(row) && is_centred(next) && row.content().len() < NEARLY_FULL;
    if first.starts_with(char::is_lowercase) && !are_titles {
        let is_phrase = row.content().iter().any(Cell::is_blank) || !before.is_empty();
        let is_cut_short = last.ends_with(|last: char| last.is_alphabetic() || last == '-');
        let is_wide = next.indent() == 0 && row.width() >= NEARLY_FULL;
        return is_full && !last.ends_with(':')
            || is_wide && !ends_sentence(&last)
            || inside_text == Some(true) && is_phrase && is_cut_short;
    }
    if next.indent() > 0 {
        // An inset block of prose has its rows justified to one width.
        let same_inset = next.indent() == row.indent() && row.width() + inset + 1 >= COLUMNS;
        let justified = row.text().trim().contains("  ") || !before.is_empty();
        return same_inset && justified && !ends_sentence(&last) && !has_fields(next);
    }
    if before.is_empty() && (is_centred(row) || is_heading(row) && !is_heading(next)) {
        return false;
    }
    if ends_sentence(&last) {
        let by_hand = |row: &Row| !matches!(row.end, End::Wrap { spaces: ..PADDING });
        let may_have_wrapped = row.end == End::Unknown && row.indent() <= PADDING;
        return is_full && (may_have_wrapped || before.last().is_some_and(by_hand));
    }
    is_full && !has_fields(row)
}

fn ends_sentence(word: &str) -> bool {
    word.trim_end_matches(['"', '\'', ')', '”', '’']).ends_with(['.', '!', '?', ':'])
}

fn is_centred(row: &Row) -> bool {
    let columns = if row.is_blank() { row.extent() } else { row.indent()..row.width() };
    columns.start >= 2 && columns.start.abs_diff(COLUMNS.saturating_sub(columns.end)) <= OFF_CENTRE
}

fn is_heading(row: &Row) -> bool {
    !row.cells.iter().any(|cell| cell.character.is_lowercase())
}

/// Whether a gap too wide for justified text sets parts of the row apart.
fn has_fields(row: &Row) -> bool {
    row.content().windows(PADDING + 2).any(|cells| cells.iter().all(Cell::is_blank))
}

/// Blank, all graphics, or a rule made of signs.
pub(super) fn is_ornament(row: &Row) -> bool {
    let signs = || row.cells.iter().filter(|cell| !cell.is_blank()).map(|cell| cell.character);
    let says_something = |sign: char| sign.is_alphanumeric() || matches!(sign, '.' | '?' | '!');
    if signs().any(says_something) {
        return false;
    }
    let count = signs().count();
    count == 0
        || count >= SHORTEST_RULE
        || count >= SHORTEST_PLAIN_RULE && signs().min() == signs().max()
}

/// Groups cells by style, keeping at most `widest_gap` spaces in a row.
pub(super) fn spans(cells: &[Cell], widest_gap: usize) -> Vec<Span> {
    let mut spans = Vec::new();
    let mut gap = 0;
    for cells in cells.chunk_by(|a, b| a.style == b.style) {
        let style = cells[0].style;
        let mut text = String::with_capacity(cells.len());
        for cell in cells {
            gap = if cell.character == ' ' { gap + 1 } else { 0 };
            if gap <= widest_gap {
                text.push(cell.character);
            }
        }
        match spans.last_mut() {
            _ if text.is_empty() => {}
            Some(Span { text: earlier, style: last }) if *last == style => *earlier += &text,
            _ => spans.push(Span { text, style }),
        }
    }
    spans
}
