//! The title, and the files that go on the tape beside the database.

use crate::Extras;
use crate::source::diagnostic::Report;
use crate::source::input::Input;
use crate::source::scanner::plain;
use crate::source::syntax::{Data, Literal, Syntax};

pub(super) fn extras(syntax: &Syntax, input: &mut Input, report: &mut Report) -> Extras {
    let stem = input.sources[0].path.file_stem().unwrap_or_default().to_string_lossy();
    let title = syntax.title.map_or(stem.into(), |title| plain(title.units));
    let screen = syntax.screen.and_then(|name| sized_file(name, "screen", input, report));
    let basic = syntax.basic.and_then(|name| {
        let file = input.text(&input.beside(name.span, &plain(name.units)), name.span, report)?;
        Some(input.sources[file].text.to_string())
    });
    let code = syntax.code.as_ref().and_then(|(address, data)| {
        let bytes = match data {
            Data::File(name) => file(*name, input, report)?,
            Data::Listed(numbers) => numbers.values.iter().map(|&(byte, _)| byte as u8).collect(),
        };
        Some((*address, bytes))
    });
    Extras { title, screen, basic, code }
}

fn file(name: Literal, input: &mut Input, report: &mut Report) -> Option<Vec<u8>> {
    input.bytes(&input.beside(name.span, &plain(name.units)), name.span, report)
}

pub(super) fn sized_file<const SIZE: usize>(
    name: Literal,
    kind: &str,
    input: &mut Input,
    report: &mut Report,
) -> Option<Box<[u8; SIZE]>> {
    let wrong_size =
        |bytes: Vec<u8>| format!("a {kind} is {SIZE} bytes, and this file is {}", bytes.len());
    let sized = file(name, input, report)?.try_into().map_err(wrong_size);
    sized.map_err(|message| report.error(name.span, message)).ok()
}
