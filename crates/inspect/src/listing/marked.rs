//! A text with its control codes spelt out.

use std::fmt::Write;

use pawprint_database::{Piece, pieces};

use crate::Subject;

/// For example `{ink 2}Stop!\n`. Each `\n` that it shows is followed by a real line break.
pub(super) fn marked(subject: &Subject, bytes: &[u8]) -> String {
    let mut text = String::with_capacity(bytes.len());
    let mut font = subject.charmap.text_font();
    for piece in pieces(bytes) {
        if let Piece::Font(chosen) = piece
            && usize::from(chosen) <= subject.database().fonts.len()
        {
            font = chosen;
        }
        // Writing to a string cannot fail.
        let _ = match piece {
            Piece::Char(code) => match subject.charmap.char(font, code) {
                Some(letter) => text.write_char(letter),
                None => write!(text, "{{{code}}}"),
            },
            Piece::ObjectName => text.write_char('_'),
            Piece::NewLine => text.write_str("\\n\n"),
            Piece::Keyword(keyword) => write!(text, "{{{}}}", keyword.name()),
            Piece::Comma => text.write_str("{comma}"),
            Piece::Left => text.write_str("{left}"),
            Piece::Right => text.write_str("{right}"),
            Piece::Font(number) => write!(text, "{{font {number}}}"),
            Piece::Ink(value) => write!(text, "{{ink {value}}}"),
            Piece::Paper(value) => write!(text, "{{paper {value}}}"),
            Piece::Flash(value) => write!(text, "{{flash {value}}}"),
            Piece::Bright(value) => write!(text, "{{bright {value}}}"),
            Piece::Inverse(value) => write!(text, "{{inverse {value}}}"),
            Piece::Over(value) => write!(text, "{{over {value}}}"),
            Piece::At(row, column) => write!(text, "{{at {row},{column}}}"),
            Piece::Tab(column) => write!(text, "{{tab {column}}}"),
            Piece::Unknown(code) => write!(text, "{{{code}}}"),
            _ => text.write_str("{?}"),
        };
    }
    text
}
