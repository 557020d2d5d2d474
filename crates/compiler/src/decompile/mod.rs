//! A database as source text that builds the same database again.

mod graphics;
mod rules;
mod strings;
mod words;

use std::fmt;

use pawprint_database::{
    CARRIED, Charmap, Condact, Database, Defaults, Language, NO_WORD, NOT_CREATED, Op, Text, WORN,
    WordKind,
};

use strings::{Letters, quoted};
use words::Words;

/// The column at which comments line up.
const COMMENT_COLUMN: usize = 28;

/// Writes a database as source. `charmap` tells which codes to write as accented letters, and
/// `explain` says what a condact's numbers stand for, or nothing. Neither changes what is built.
pub fn write_source(
    database: &Database,
    title: &str,
    charmap: &Charmap,
    explain: &dyn Fn(&Condact) -> String,
) -> String {
    let (letters, words) = (Letters::new(charmap), Words::new(database));
    Source { database, title, charmap, letters, words, explain }.to_string()
}

struct Source<'a> {
    database: &'a Database,
    title: &'a str,
    charmap: &'a Charmap,
    letters: Letters<'a>,
    words: Words<'a>,
    explain: &'a dyn Fn(&Condact) -> String,
}

impl fmt::Display for Source<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.settings(f)?;
        self.pages(f)?;
        self.words.declare(f)?;
        self.locations(f)?;
        self.objects(f)?;
        self.texts(f, "MESSAGES", &self.database.messages)?;
        self.texts(f, "SYSMESSAGES", &self.database.system_messages)?;
        self.processes(f)?;
        self.pictures(f)?;
        self.characters(f)?;
        self.dictionary(f)
    }
}

impl Source<'_> {
    fn settings(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let database = self.database;
        let title: Vec<u8> = self.title.bytes().filter(u8::is_ascii).take(10).collect();
        if !title.is_empty() {
            writeln!(f, "TITLE {};", quoted(&title))?;
        }
        let language = if database.language == Language::Spanish { "SPANISH" } else { "ENGLISH" };
        writeln!(f, "LANGUAGE {language};\nVERSION {};", database.version)?;
        self.letters.declare(f)?;

        let Defaults { charset, ink, paper, flash, bright, inverse, over, border } =
            database.defaults;
        write!(f, "\nDEFAULTS {{")?;
        for (name, value, count) in [
            ("INK", ink, 8),
            ("PAPER", paper, 8),
            ("BORDER", border, 8),
            ("FLASH", flash, 2),
            ("BRIGHT", bright, 2),
            ("INVERSE", inverse, 2),
            ("OVER", over, 2),
            ("CHARSET", charset, database.fonts.len() + 1),
        ] {
            write!(f, " {name}: {};", number(value, count))?;
        }
        writeln!(f, " }}")
    }

    fn pages(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Database { pages, locations, messages, .. } = self.database;
        for page in pages.iter().map(|page| page.number).filter(|&page| page != 0) {
            let location = locations.iter().take_while(|it| it.text.page < page).count();
            let message = messages.iter().take_while(|it| it.page < page).count();
            writeln!(f, "PAGE {page} LOCATION {location} MESSAGE {message};")?;
        }
        Ok(())
    }

    fn locations(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (id, location) in self.database.locations.iter().enumerate() {
            writeln!(f, "\nLOCATION {id} {{\n  {};", self.letters.quoted(&location.text))?;
            if !location.exits.is_empty() {
                writeln!(f, "  CONNECTIONS {{")?;
                for exit in &location.exits {
                    let word = self.words.name(WordKind::Verb, exit.word);
                    let code = format!("    {word} TO {}", self.location(exit.to));
                    commented(f, &code, &self.location_title(exit.to))?;
                }
                writeln!(f, "  }};")?;
            }
            writeln!(f, "}}")?;
        }
        Ok(())
    }

    fn objects(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (id, object) in self.database.objects.iter().enumerate() {
            writeln!(f, "\nOBJECT {id} {{\n  {};", self.letters.quoted(&object.text))?;
            let code = format!("  INITIALLYAT {};", self.place(object.start));
            let is_in_room = object.start < NOT_CREATED;
            let comment = if is_in_room { self.location_title(object.start) } else { "".into() };
            commented(f, &code, &comment)?;
            if [object.noun, object.adjective] != [NO_WORD; 2] {
                let noun = self.words.name(WordKind::Noun, object.noun);
                let adjective = self.words.name(WordKind::Adjective, object.adjective);
                writeln!(f, "  WORDS {noun} {adjective};")?;
            }
            writeln!(f, "  WEIGHT {};", object.weight)?;
            match (object.container, object.wearable) {
                (true, true) => writeln!(f, "  PROPERTY CONTAINER, CLOTHING;")?,
                (true, false) => writeln!(f, "  PROPERTY CONTAINER;")?,
                (false, true) => writeln!(f, "  PROPERTY CLOTHING;")?,
                (false, false) => {}
            }
            writeln!(f, "}}")?;
        }
        Ok(())
    }

    fn texts(&self, f: &mut fmt::Formatter<'_>, keyword: &str, texts: &[Text]) -> fmt::Result {
        writeln!(f, "\n{keyword} {{")?;
        for (id, text) in texts.iter().enumerate() {
            writeln!(f, "  {id}: {};", self.letters.quoted(text))?;
        }
        writeln!(f, "}}")
    }

    fn dictionary(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let tokens: Vec<_> = self.database.dictionary.iter().map(|token| quoted(token)).collect();
        let rows: Vec<_> = tokens.chunks(10).map(|row| row.join(", ")).collect();
        if rows.is_empty() {
            return Ok(());
        }
        writeln!(f, "\nDICTIONARY {{\n  {}\n}}", rows.join(",\n  "))
    }

    fn location(&self, id: u8) -> String {
        number(id, self.database.locations.len())
    }

    fn place(&self, place: u8) -> String {
        match place {
            NOT_CREATED => "NOTCREATED".into(),
            WORN => "WORN".into(),
            CARRIED => "CARRIED".into(),
            _ => self.location(place),
        }
    }

    fn location_title(&self, id: u8) -> String {
        (self.explain)(&Condact { op: Op::Goto, args: [id, 0], address: 0 })
    }
}

/// A number, marked as unchecked unless it is below `count`.
fn number(value: u8, count: usize) -> String {
    format!("{}{value}", if usize::from(value) < count { "" } else { "!" })
}

fn commented(f: &mut fmt::Formatter<'_>, code: &str, comment: &str) -> fmt::Result {
    match comment.replace(char::is_control, " ").trim() {
        "" => writeln!(f, "{code}"),
        comment => writeln!(f, "{code:COMMENT_COLUMN$} // {comment}"),
    }
}
