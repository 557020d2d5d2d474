//! The rarer letters of a built-in file, which take a UDG only if a text uses them, and then one
//! that the author has left free.

use std::collections::HashMap;
use std::ops::RangeInclusive;

use pawprint_database::Database;

use crate::source::diagnostic::Report;
use crate::source::scanner::Unit;
use crate::source::syntax::{Shape, Syntax};

const CODES: RangeInclusive<u8> = 144..=152;

pub(super) fn is_spare(shape: &Shape) -> bool {
    shape.span.built_in && CODES.contains(&shape.code)
}

pub(super) struct SpareLetters {
    /// Each letter's shape, and its code once it has one.
    letters: HashMap<char, ([u8; 8], Option<u8>)>,
    /// Highest first.
    free: Vec<u8>,
}

impl SpareLetters {
    pub fn new(syntax: &Syntax) -> Self {
        let (built_in, authored): (Vec<_>, Vec<_>) =
            syntax.substitutions.iter().copied().partition(|(from, _)| from.span.built_in);
        let mut letters = HashMap::new();
        for (from, to) in built_in {
            if let (&[Unit::Char(letter, _)], &[Unit::Byte(code)]) = (from.units, to.units)
                && let Some(shape) = syntax.udgs.iter().find(|it| is_spare(it) && it.code == code)
            {
                letters.insert(letter, (shape.rows, None));
            }
        }
        let mut free: Vec<u8> = CODES.rev().collect();
        for (from, to) in authored {
            if let [Unit::Char(letter, _)] = from.units {
                letters.remove(letter);
            }
            free.retain(|code| !to.units.iter().any(|it| matches!(it, Unit::Byte(b) if b == code)));
        }
        free.retain(|&code| {
            let listed = syntax.characters.iter().flat_map(|numbers| &numbers.values);
            listed.skip(usize::from(code - CODES.start()) * 8).take(8).all(|&(row, _)| row == 0)
                && syntax.udgs.iter().all(|shape| shape.span.built_in || shape.code != code)
        });
        Self { letters, free }
    }

    /// A spare letter's code, or any other unit as it is.
    pub fn replace(&mut self, unit: Unit, report: &mut Report) -> Unit {
        let Unit::Char(letter, span) = unit else { return unit };
        let Some((_, code)) = self.letters.get_mut(&letter) else { return unit };
        *code = code.or_else(|| self.free.pop());
        Unit::Byte(code.unwrap_or_else(|| {
            let remedy = "leave one of 144 to 152 undrawn, or give it a SUBCHAR";
            report.error(span, format!("no UDG is left for `{letter}`; {remedy}"));
            b'?'
        }))
    }

    pub fn draw(&self, database: &mut Database) {
        for &(rows, code) in self.letters.values() {
            if let Some(code) = code {
                database.udgs[usize::from(code - CODES.start())] = rows;
            }
        }
    }
}
