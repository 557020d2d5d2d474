//! Sets a game's text at a width, in colours that can be read on any background.

use anstyle::{Ansi256Color, AnsiColor};
use pawprint_driver::{Span, Style};

/// By Spectrum colour. The terminal's theme suits these to its background, but black or white may
/// be that background, and its ordinary blue is often too dark.
const INKS: [Option<AnsiColor>; 8] = [
    None,
    Some(AnsiColor::BrightBlue),
    Some(AnsiColor::Red),
    Some(AnsiColor::Magenta),
    Some(AnsiColor::Green),
    Some(AnsiColor::Cyan),
    Some(AnsiColor::Yellow),
    None,
];

/// The Spectrum's colours, from dark to light, in the part of the palette that no theme changes.
const FIXED: [u8; 8] = [16, 19, 124, 127, 40, 44, 184, 231];
const FIRST_LIGHT_COLOUR: u8 = 4;

fn terminal_style(style: Style) -> anstyle::Style {
    let fixed = |colour: u8| Some(Ansi256Color(FIXED[usize::from(colour & 7)]).into());
    let mut result = anstyle::Style::new();
    if let Some(paper) = style.paper {
        let is_light = |colour: u8| colour >= FIRST_LIGHT_COLOUR;
        let ink = style.ink.filter(|&ink| is_light(ink) != is_light(paper));
        let ink = ink.unwrap_or(if is_light(paper) { 0 } else { 7 });
        result = result.fg_color(fixed(ink)).bg_color(fixed(paper));
    } else if let Some(ink) = style.ink {
        result = INKS[usize::from(ink & 7)].map_or(result.bold(), |ink| ink.on_default());
    }
    if style.bright || style.flash {
        result = result.bold();
    }
    if style.inverse { result.invert() } else { result }
}

/// A paragraph as lines of at most `width` columns, each with its own colour codes and line end.
pub fn paragraph(spans: &[Span], width: Option<usize>, is_coloured: bool) -> String {
    let text: String = spans.iter().map(|span| span.text.as_str()).collect();
    let (mut result, mut done) = (String::new(), 0);
    for line in width.map_or_else(|| vec![text.as_str().into()], |it| textwrap::wrap(&text, it)) {
        let start = done + text[done..].find(&*line).unwrap_or(0);
        done = start + line.len();
        let mut span_end = 0;
        for span in spans {
            let span_start = span_end;
            span_end += span.text.len();
            let piece = text.get(span_start.max(start)..span_end.min(done)).unwrap_or_default();
            let is_styled = is_coloured && !piece.is_empty();
            let style = if is_styled { terminal_style(span.style) } else { Default::default() };
            result += &format!("{style}{piece}{style:#}");
        }
        result.push('\n');
    }
    result
}

#[cfg(test)]
mod tests {
    use super::*;

    fn span(text: &str, ink: Option<u8>, paper: Option<u8>) -> Span {
        let mut style = Style::default();
        (style.ink, style.paper) = (ink, paper);
        Span { text: text.to_owned(), style }
    }

    #[test]
    fn no_colour_depends_on_the_terminals_background() {
        let cases = [
            ("black may be the background", Some(0), None, "1m"),
            ("so may white", Some(7), None, "1m"),
            ("a paper brings its own ink", None, Some(6), "38;5;16m\x1b[48;5;184m"),
            ("red on blue is too faint", Some(2), Some(1), "38;5;231m\x1b[48;5;19m"),
            ("yellow on blue is kept", Some(6), Some(1), "38;5;184m\x1b[48;5;19m"),
        ];
        for (why, ink, paper, codes) in cases {
            let expected = format!("\x1b[{codes}x\x1b[0m\n");
            assert_eq!(paragraph(&[span("x", ink, paper)], None, true), expected, "{why}");
        }
    }

    #[test]
    fn colours_take_no_room_and_end_with_each_line() {
        let spans = [span("un ", None, None), span("camión rojo", Some(2), None)];
        assert_eq!(paragraph(&spans, Some(9), false), "un camión\nrojo\n");
        let coloured = "un \x1b[31mcamión\x1b[0m\n\x1b[31mrojo\x1b[0m\n";
        assert_eq!(paragraph(&spans, Some(9), true), coloured);
    }
}
