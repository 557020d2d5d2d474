//! Tokens to declarations. After a fault it skips to the next member or declaration.

mod declarations;
mod entries;
mod graphics;

use std::ops::RangeInclusive;

use super::diagnostic::{Report, brief};
use super::scanner::{Kind, Span, Token, number};
use super::syntax::{Id, Literal, Name, Reference, Syntax, Target};

/// A fault that has been reported.
struct Failed;
type Parsed<T = ()> = Result<T, Failed>;

struct Parser<'a, 'r> {
    tokens: &'a [Token],
    next: usize,
    report: &'r mut Report,
    syntax: Syntax<'a>,
    /// The declarations met that a program may have only one of.
    singles: Vec<&'static str>,
}

/// The last token must be `End`.
pub(super) fn parse<'a>(tokens: &'a [Token], report: &mut Report) -> Syntax<'a> {
    let syntax = Syntax::default();
    let mut parser = Parser { tokens, next: 0, report, syntax, singles: Vec::new() };
    while !parser.at_end() {
        if !parser.eat(';') && parser.declaration().is_err() {
            parser.report.lost = true;
            parser.skip_to_declaration();
        }
    }
    parser.syntax
}

impl<'a> Parser<'a, '_> {
    fn peek(&self) -> &'a Token {
        self.ahead(0)
    }

    fn ahead(&self, distance: usize) -> &'a Token {
        &self.tokens[(self.next + distance).min(self.tokens.len() - 1)]
    }

    fn previous(&self) -> Span {
        self.tokens[self.next.saturating_sub(1)].span
    }

    fn at_end(&self) -> bool {
        matches!(self.peek().kind, Kind::End)
    }

    fn at_number(&self) -> bool {
        self.peek().word().and_then(number).is_some()
    }

    fn at_string(&self) -> bool {
        matches!(self.peek().kind, Kind::String(_))
    }

    fn advance_if(&mut self, matches: bool) -> bool {
        self.next += usize::from(matches && !self.at_end());
        matches
    }

    fn eat(&mut self, mark: char) -> bool {
        self.advance_if(self.peek().is(mark))
    }

    fn eat_word(&mut self, keyword: &str) -> bool {
        self.advance_if(self.peek().is_word(keyword))
    }

    fn fail<T>(&mut self, span: Span, message: impl Into<String>) -> Parsed<T> {
        self.report.error(span, message);
        Err(Failed)
    }

    fn expected<T>(&mut self, wanted: &str) -> Parsed<T> {
        let found = match &self.peek().kind {
            Kind::Word(word) => format!("`{}`", brief(word)),
            Kind::String(_) => "a string".into(),
            Kind::Mark(mark) => format!("`{mark}`"),
            Kind::End => "the end of the source".into(),
        };
        self.fail(self.peek().span, format!("expected {wanted}, found {found}"))
    }

    fn expect(&mut self, mark: char) -> Parsed {
        if self.eat(mark) { Ok(()) } else { self.expected(&format!("`{mark}`")) }
    }

    /// Takes a `;`. One missing at the end of a line is reported there and taken as read.
    fn end_statement(&mut self) -> Parsed {
        let (last, next) = (self.previous(), self.peek());
        if !next.is(';') && (next.is('}') || next.span.line != last.line) {
            self.report.error(last, "expected `;` after this");
            return Ok(());
        }
        self.expect(';')
    }

    fn word(&mut self, wanted: &str) -> Parsed<Name<'a>> {
        let Some(text) = self.peek().word() else { return self.expected(wanted) };
        self.next += 1;
        Ok(Name { text, span: self.previous() })
    }

    /// Takes one of `known`, which are in capitals and parted by spaces.
    fn keyword(&mut self, kind: &str, known: &'static str) -> Parsed<&'static str> {
        let Name { text, span } = self.word(&format!("a {kind}"))?;
        known.split(' ').find(|word| word.eq_ignore_ascii_case(text)).ok_or_else(|| {
            self.report.unknown(span, kind, text, known.split(' '));
            Failed
        })
    }

    fn name(&mut self) -> Parsed<Name<'a>> {
        if !self.peek().word().is_some_and(|word| word.starts_with(char::is_alphabetic)) {
            return self.expected("a name");
        }
        self.word("a name")
    }

    /// A number out of range is reported, and parsing goes on with the nearest in range.
    fn number(&mut self, range: RangeInclusive<u16>) -> Parsed<u16> {
        let Some(value) = self.peek().word().and_then(number) else {
            return self.expected("a number");
        };
        self.next += 1;
        let (low, high) = range.into_inner();
        let nearest = value.clamp(low.into(), high.into());
        if nearest != value {
            self.report.error(self.previous(), format!("this must be from {low} to {high}"));
        }
        Ok(nearest as u16)
    }

    fn up_to(&mut self, high: u8) -> Parsed<u8> {
        Ok(self.number(0..=high.into())? as u8)
    }

    fn byte(&mut self) -> Parsed<u8> {
        self.up_to(u8::MAX)
    }

    fn optional_byte(&mut self) -> Parsed<Option<u8>> {
        self.at_number().then(|| self.byte()).transpose()
    }

    /// The number after `keyword`, if that comes next.
    fn option(&mut self, keyword: &str, high: u8) -> Parsed<Option<u8>> {
        self.eat_word(keyword).then(|| self.up_to(high)).transpose()
    }

    fn string(&mut self) -> Parsed<Literal<'a>> {
        let Kind::String(units) = &self.peek().kind else { return self.expected("a string") };
        self.next += 1;
        Ok(Literal { units, span: self.previous() })
    }

    fn id(&mut self) -> Parsed<Id<'a>> {
        let span = self.peek().span;
        let name = if self.at_number() { None } else { Some(self.name()?.text) };
        Ok(Id { name, number: self.optional_byte()?, span })
    }

    fn reference(&mut self, wanted: &str) -> Parsed<Reference<'a>> {
        let span = self.peek().span;
        let target = if self.eat('!') {
            Target::Unchecked(self.byte()?)
        } else if self.eat('*') {
            Target::Word("*")
        } else {
            Target::Word(self.word(wanted)?.text)
        };
        Ok(Reference { target, span })
    }

    /// Parses `{ member... }`. A member that fails is skipped, and the answer is then false.
    fn block(&mut self, mut member: impl FnMut(&mut Self) -> Parsed) -> Parsed<bool> {
        let open = self.peek().span;
        self.expect('{')?;
        let mut whole = true;
        while !self.eat('}') {
            if self.at_end() || self.at_outer_block() {
                self.report.error(open, "this `{` has no closing `}`");
                break;
            } else if !self.eat(';') && member(self).is_err() {
                whole = false;
                self.skip_member();
            }
        }
        Ok(whole)
    }

    /// A block whose members declare names.
    fn declaring_block(&mut self, member: impl FnMut(&mut Self) -> Parsed) -> Parsed {
        self.report.lost |= !self.block(member)?;
        Ok(())
    }

    /// Whether what comes next opens a block that no other block can hold.
    fn at_outer_block(&self) -> bool {
        let keywords = ["LOCATION", "OBJECT", "RESPONSE", "PROCESS", "MESSAGES", "VOCABULARY"];
        let mut past_id = (1..=3).map(|n| self.ahead(n)).skip_while(|t| t.word().is_some());
        keywords.iter().any(|keyword| self.peek().is_word(keyword))
            && past_id.next().is_some_and(|token| token.is('{'))
    }

    /// Skips past a `;` or an inner block, or up to the `}` that ends this one.
    fn skip_member(&mut self) {
        let mut depth = 0;
        while !(self.at_end() || self.at_outer_block() || (depth == 0 && self.peek().is('}'))) {
            let token = self.peek();
            self.next += 1;
            depth += i32::from(token.is('{')) - i32::from(token.is('}'));
            if depth == 0 && (token.is(';') || token.is('}')) {
                return;
            }
        }
    }

    fn skip_to_declaration(&mut self) {
        loop {
            self.skip_member();
            while self.eat('}') || self.eat(';') {}
            let mut keywords = declarations::KEYWORDS.split(' ');
            if self.at_end() || keywords.any(|keyword| self.peek().is_word(keyword)) {
                return;
            }
        }
    }
}
