//! What stands at the top level of a program.

use pawprint_database::{Language, WordKind};

use super::{Parsed, Parser};
use crate::source::syntax::{Data, Id, Literal, Location, Message, Object, Page, Synonyms};

pub(super) const KEYWORDS: &str = "DEFAULTS CONSTANT FLAG SUBCHAR VOCABULARY LOCATION OBJECT \
    MESSAGES SYSMESSAGES PROCESS RESPONSE CHARACTERS GRAPHICS PICTURE UDG SHADE FONT PAGE TITLE \
    LANGUAGE VERSION DICTIONARY SCREEN BASIC CODE";
const SINGLES: &str = "CHARACTERS GRAPHICS TITLE LANGUAGE VERSION DICTIONARY SCREEN BASIC CODE";
const WORD_KINDS: &str = "VERB ADVERB NOUN ADJECTIVE PREPOSITION CONJUNCTION PRONOUN RESERVED";

impl<'a> Parser<'a, '_> {
    pub(super) fn declaration(&mut self) -> Parsed {
        let keyword = self.keyword("declaration", KEYWORDS)?;
        let span = self.previous();
        if self.singles.contains(&keyword) && !span.built_in {
            self.report.error(span, format!("a game can have only one {keyword}"));
        } else if SINGLES.split(' ').any(|single| single == keyword) && !span.built_in {
            self.singles.push(keyword);
        }
        match keyword {
            "DEFAULTS" => _ = self.block(Self::default_value)?,
            "VOCABULARY" => {
                self.syntax.words_unsorted |= self.eat_word("UNSORTED");
                self.declaring_block(Self::synonyms)?;
            }
            "LOCATION" => self.location()?,
            "OBJECT" => self.object()?,
            "MESSAGES" => {
                self.declaring_block(|p| p.message().map(|m| p.syntax.messages.push(m)))?
            }
            "SYSMESSAGES" => {
                self.declaring_block(|p| p.message().map(|m| p.syntax.system_messages.push(m)))?;
            }
            "PROCESS" => self.id().and_then(|id| self.table(id))?,
            "RESPONSE" => self.table(Id { name: None, number: Some(0), span })?,
            "CHARACTERS" => self.syntax.characters = Some(self.numbers(255)?),
            "GRAPHICS" => self.syntax.graphics = Some(self.numbers(u16::MAX)?),
            "PICTURE" => {
                let picture = (self.reference("a location")?, self.picture(span)?);
                self.syntax.pictures.push(picture);
            }
            "UDG" => self.shape(144..=162).map(|shape| self.syntax.udgs.push(shape))?,
            "SHADE" => self.shape(0..=15).map(|shape| self.syntax.shades.push(shape))?,
            "FONT" => self.font()?,
            "DICTIONARY" => {
                self.block(|p| {
                    p.string().map(|entry| p.syntax.dictionary.push(entry))?;
                    p.eat(',');
                    Ok(())
                })?;
            }
            _ => self.statement(keyword).and_then(|()| self.end_statement())?,
        }
        Ok(())
    }

    /// A declaration that ends with `;`.
    fn statement(&mut self, keyword: &str) -> Parsed {
        match keyword {
            "CONSTANT" => {
                let constant = (self.name()?, self.byte()?);
                self.syntax.constants.push(constant);
            }
            "FLAG" => {
                let (name, number) = (self.name()?, self.optional_byte()?);
                self.syntax.flags.push(Id { name: Some(name.text), number, span: name.span });
            }
            "SUBCHAR" => {
                let substitution = (self.string()?, self.string()?);
                self.syntax.substitutions.push(substitution);
            }
            "PAGE" => {
                let (span, number) = (self.peek().span, self.byte()?);
                let mut first =
                    |kind| self.eat_word(kind).then(|| self.reference("a name or number"));
                let (location, message) = (first("LOCATION"), first("MESSAGE"));
                let (location, message) = (location.transpose()?, message.transpose()?);
                if location.is_none() && message.is_none() {
                    return self.expected("LOCATION or MESSAGE");
                }
                self.syntax.pages.push(Page { span, number, location, message });
            }
            "LANGUAGE" => {
                let spanish = self.keyword("language", "ENGLISH SPANISH")? == "SPANISH";
                if self.syntax.language.is_none() || !self.previous().built_in {
                    let language = if spanish { Language::Spanish } else { Language::English };
                    self.syntax.language = Some(language);
                }
            }
            "VERSION" => self.syntax.version = self.byte()?,
            "TITLE" => self.syntax.title = Some(self.string()?),
            "SCREEN" => self.syntax.screen = Some(self.string()?),
            "BASIC" => self.syntax.basic = Some(self.string()?),
            _ => {
                let data = match self.at_string() {
                    true => Data::File(self.string()?),
                    false => Data::Listed(self.numbers(255)?),
                };
                let address = self.eat_word("AT").then(|| self.number(0..=u16::MAX));
                self.syntax.code = Some((address.transpose()?, data));
            }
        }
        Ok(())
    }

    fn default_value(&mut self) -> Parsed {
        let key = self.word("a setting such as INK")?;
        self.expect(':')?;
        let value = self.reference("a number")?;
        self.syntax.defaults.push((key, value));
        self.end_statement()
    }

    fn synonyms(&mut self) -> Parsed {
        let name = self.keyword("kind of word", WORD_KINDS)?;
        let kind = WordKind::ALL.into_iter().find(|kind| kind.name().eq_ignore_ascii_case(name));
        let span = self.peek().span;
        let number = if self.eat('!') { Some(self.byte()?) } else { self.optional_byte()? };
        self.expect(':')?;
        let mut spellings = Vec::new();
        while spellings.is_empty() || self.eat(',') {
            let unchecked = self.eat('!');
            spellings.push((self.string()?, unchecked));
        }
        let kind = kind.unwrap_or(WordKind::Reserved);
        self.syntax.words.push(Synonyms { kind, number, span, spellings });
        self.end_statement()
    }

    fn message(&mut self) -> Parsed<Message<'a>> {
        let id = self.id()?;
        self.expect(':')?;
        let text = self.string()?;
        self.end_statement()?;
        Ok(Message { id, text })
    }

    /// Parses `{ "text"; member... }`, and gives the text.
    fn described(&mut self, mut member: impl FnMut(&mut Self) -> Parsed) -> Parsed<Literal<'a>> {
        let mut text = Literal { units: &[], span: self.peek().span };
        let mut first = true;
        self.block(|p| {
            if !std::mem::take(&mut first) {
                return member(p);
            }
            text = p.string()?;
            p.end_statement()
        })?;
        if first {
            self.report.error(text.span, "expected a description, in quotes, in this block");
        }
        Ok(text)
    }

    fn location(&mut self) -> Parsed {
        let id = self.id()?;
        let (mut exits, mut pictures) = (Vec::new(), Vec::new());
        let text = self.described(|p| {
            if p.keyword("part of a location", "CONNECTIONS PICTURE")? == "PICTURE" {
                return p.picture(p.previous()).map(|picture| pictures.push(picture));
            }
            p.block(|p| {
                let word = p.reference("a direction")?;
                if !p.eat_word("TO") {
                    return p.expected("TO");
                }
                p.reference("a location").map(|to| exits.push([word, to]))
            })
            .map(drop)
        })?;
        self.syntax.locations.push(Location { id, text, exits, pictures });
        Ok(())
    }

    fn object(&mut self) -> Parsed {
        let id = self.id()?;
        let (mut start, mut words, mut weight) = (None, None, 1);
        let (mut container, mut wearable) = (false, false);
        let text = self.described(|p| {
            match p.keyword("property", "INITIALLYAT WORDS WEIGHT PROPERTY")? {
                "INITIALLYAT" => start = Some(p.reference("a location")?),
                "WORDS" => {
                    words = Some([p.reference("a noun")?, p.reference("an adjective or `_`")?])
                }
                "WEIGHT" => weight = p.up_to(63)?,
                _ => loop {
                    match p.keyword("property", "CONTAINER CLOTHING")? {
                        "CONTAINER" => container = true,
                        _ => wearable = true,
                    }
                    if !p.eat(',') {
                        break;
                    }
                },
            }
            p.end_statement()
        })?;
        self.syntax.objects.push(Object { id, text, start, words, weight, container, wearable });
        Ok(())
    }
}
