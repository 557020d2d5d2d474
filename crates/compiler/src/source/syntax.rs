//! The declarations of a program as written, each kind in source order, with names unresolved.

use pawprint_database::{DrawCommand, Language, Op, SourceLine, WordKind};

use super::scanner::{Span, Unit};

#[derive(Default)]
pub(super) struct Syntax<'a> {
    pub defaults: Vec<(Name<'a>, Reference<'a>)>,
    pub constants: Vec<(Name<'a>, u8)>,
    pub flags: Vec<Id<'a>>,
    pub substitutions: Vec<(Literal<'a>, Literal<'a>)>,
    pub words: Vec<Synonyms<'a>>,
    pub words_unsorted: bool,
    pub locations: Vec<Location<'a>>,
    pub objects: Vec<Object<'a>>,
    pub messages: Vec<Message<'a>>,
    pub system_messages: Vec<Message<'a>>,
    pub tables: Vec<Table<'a>>,
    pub pictures: Vec<(Reference<'a>, Picture<'a>)>,
    pub graphics: Option<Numbers>,
    pub characters: Option<Numbers>,
    pub udgs: Vec<Shape>,
    pub shades: Vec<Shape>,
    pub fonts: Vec<Font<'a>>,
    pub pages: Vec<Page<'a>>,
    pub title: Option<Literal<'a>>,
    pub language: Option<Language>,
    pub version: u8,
    pub dictionary: Vec<Literal<'a>>,
    pub screen: Option<Literal<'a>>,
    pub basic: Option<Literal<'a>>,
    pub code: Option<(Option<u16>, Data<'a>)>,
}

#[derive(Clone, Copy)]
pub(super) struct Name<'a> {
    pub text: &'a str,
    pub span: Span,
}

#[derive(Clone, Copy)]
pub(super) struct Literal<'a> {
    pub units: &'a [Unit],
    pub span: Span,
}

/// What an item is declared as: a name, a number or both. A message written in an entry has neither.
#[derive(Clone, Copy, Default)]
pub(super) struct Id<'a> {
    pub name: Option<&'a str>,
    pub number: Option<u8>,
    pub span: Span,
}

#[derive(Clone, Copy)]
pub(super) struct Reference<'a> {
    pub target: Target<'a>,
    pub span: Span,
}

#[derive(Clone, Copy)]
pub(super) enum Target<'a> {
    /// A name, a number, `*` or `_`.
    Word(&'a str),
    Unchecked(u8),
    /// An index into the messages or system messages.
    Inline(usize),
}

pub(super) struct Synonyms<'a> {
    pub kind: WordKind,
    pub number: Option<u8>,
    pub span: Span,
    /// Each with whether it is unchecked.
    pub spellings: Vec<(Literal<'a>, bool)>,
}

pub(super) struct Location<'a> {
    pub id: Id<'a>,
    pub text: Literal<'a>,
    pub exits: Vec<[Reference<'a>; 2]>,
    pub pictures: Vec<Picture<'a>>,
}

pub(super) struct Object<'a> {
    pub id: Id<'a>,
    pub text: Literal<'a>,
    pub start: Option<Reference<'a>>,
    pub words: Option<[Reference<'a>; 2]>,
    pub weight: u8,
    pub container: bool,
    pub wearable: bool,
}

pub(super) struct Message<'a> {
    pub id: Id<'a>,
    pub text: Literal<'a>,
}

/// One block of a process, or its bare declaration.
pub(super) struct Table<'a> {
    pub id: Id<'a>,
    pub unsorted: bool,
    pub entries: Vec<Entry<'a>>,
}

pub(super) struct Entry<'a> {
    pub headings: Vec<[Reference<'a>; 2]>,
    /// Each step is its alternatives.
    pub steps: Vec<Vec<Condact<'a>>>,
}

pub(super) struct Condact<'a> {
    pub op: Op,
    pub args: Vec<Reference<'a>>,
    pub span: Span,
}

pub(super) struct Picture<'a> {
    pub span: Span,
    pub colour: u8,
    /// A GOSUB comes with its location.
    pub commands: Vec<(DrawCommand, Option<Reference<'a>>)>,
    pub lines: Vec<SourceLine>,
}

pub(super) struct Numbers {
    pub span: Span,
    pub values: Vec<(u16, Span)>,
}

pub(super) struct Shape {
    pub span: Span,
    pub code: u8,
    pub rows: [u8; 8],
}

pub(super) struct Font<'a> {
    pub span: Span,
    pub number: u8,
    pub file: Option<Literal<'a>>,
    pub shapes: Vec<Shape>,
}

pub(super) enum Data<'a> {
    File(Literal<'a>),
    Listed(Numbers),
}

pub(super) struct Page<'a> {
    pub span: Span,
    pub number: u8,
    pub location: Option<Reference<'a>>,
    pub message: Option<Reference<'a>>,
}
