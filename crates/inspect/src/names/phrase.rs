//! Finds the noun phrase by which a description names its place.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use super::LONGEST;
use super::lexicon::Class::{self, *};
use super::lexicon::{Classes, Lexicon, fold, is_abbreviation};

/// Later sentences tell of what is in a place, or beyond it.
const SENTENCES: usize = 4;
/// An opening is the game's own once this many different descriptions have it.
const STOCK_USES: usize = 3;
const LONGEST_OPENING: usize = 5;
/// How many words of a noun phrase are kept, or else fewer until the name fits.
const MOST_WORDS: usize = 4;

struct Word<'a> {
    text: &'a str,
    folded: String,
    classes: Classes,
    /// A comma, dash or bracket follows.
    ends_clause: bool,
}

/// The first few sentences.
fn sentences<'a>(text: &'a str, lexicon: &Lexicon) -> Vec<Vec<Word<'a>>> {
    let is_inner = |it: char| it.is_alphanumeric() || "'’-".contains(it);
    let mut sentences: Vec<Vec<Word>> = vec![Vec::new()];
    for piece in text.split_inclusive(|it| !is_inner(it)) {
        let text = piece.trim_matches(|it: char| !it.is_alphanumeric());
        let Some(sentence) = sentences.last_mut() else { break };
        if !text.is_empty() {
            let folded = fold(text);
            sentence.push(Word {
                text,
                classes: lexicon.classes(&folded),
                folded,
                ends_clause: false,
            });
        }
        let Some(last) = sentence.last_mut() else { continue };
        last.ends_clause |= piece.ends_with([',', ';', ':', '(', ')']) || piece.trim() == "-";
        if piece.ends_with(['!', '?']) || piece.ends_with('.') && !is_abbreviation(text) {
            if sentences.len() == SENTENCES {
                break;
            }
            sentences.push(Vec::new());
        }
    }
    sentences.retain(|sentence| !sentence.is_empty());
    sentences
}

/// Reads one game's descriptions.
pub(super) struct Phrases {
    lexicon: &'static Lexicon,
    /// The words that the game puts before a preposition of place, such as "Ada stood".
    openings: Vec<Vec<String>>,
    /// What the game calls the player.
    heroes: BTreeSet<String>,
}

impl Phrases {
    pub fn new(lexicon: &'static Lexicon, descriptions: &[String]) -> Self {
        let mut uses = BTreeMap::<Vec<String>, usize>::new();
        for description in descriptions.iter().collect::<BTreeSet<_>>() {
            let words = description.split_whitespace().take(LONGEST_OPENING + 1);
            let words: Vec<String> = words.map(fold).collect();
            let is_preposition = |it: &String| lexicon.is(it, Within) || lexicon.is(it, Beside);
            // A noun alone is no opening, and nor is a place: "Trees in", "The path runs along".
            if let Some(end @ 2..) = words.iter().position(is_preposition)
                && !words[..end].iter().any(|word| lexicon.is(word, Place))
                && !(end == 2 && lexicon.is(&words[0], Determiner))
            {
                *uses.entry(words[..end].to_vec()).or_default() += 1;
            }
        }
        uses.retain(|_, uses| *uses >= STOCK_USES);
        let heroes = uses.keys().map(|opening| opening[0].clone());
        let heroes = heroes.filter(|word| !lexicon.is(word, Grammar)).collect();
        Self { lexicon, heroes, openings: uses.into_keys().collect() }
    }

    pub fn name(&self, description: &str) -> Option<String> {
        let sentences = sentences(description, self.lexicon);
        let all: Vec<_> = sentences.iter().map(|words| Sentence { game: self, words }).collect();
        let first = all.first()?;
        let later = || all[1..].iter().filter_map(Sentence::whereabouts);
        let found = (first.whereabouts())
            .or_else(|| first.identity())
            .or_else(|| first.subject().filter(|name| name.is_place))
            .or_else(|| later().find(|name| name.is_place))
            .or_else(|| all.iter().find_map(|sentence| sentence.place(true)))
            .or_else(|| first.place(false))
            .or_else(|| later().next())
            .or_else(|| all.iter().find_map(|sentence| sentence.place(false)))
            .or_else(|| first.subject())
            .or_else(|| first.opening_words())?;
        // "A room full of guards. It is the Guard Room."
        let told = all.iter().take(2).filter(|_| found.is_vague).find_map(Sentence::identity);
        let name = told.filter(|name| name.is_place && !name.is_vague).unwrap_or(found).text;
        let mut letters = name.chars();
        Some(letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect())
    }
}

struct Name {
    text: String,
    /// It has a noun that is known to be a place.
    is_place: bool,
    /// It is "a small room" or the like.
    is_vague: bool,
}

struct Sentence<'a> {
    game: &'a Phrases,
    words: &'a [Word<'a>],
}

impl Sentence<'_> {
    /// "You are standing in X", "as Ada entered X" or "Estás en X".
    fn whereabouts(&self) -> Option<Name> {
        let has = |opening: &&Vec<String>| {
            opening.iter().eq(self.words.iter().take(opening.len()).map(|word| &word.folded))
        };
        let stock = self.game.openings.iter().filter(has).map(Vec::len);
        let is_player = |&at: &usize| self.is(at, Player) || self.is_hero(at);
        // In "beds face you in rows" the player is not the subject.
        let has_verb = |&at: &usize| {
            self.game.lexicon.is_spanish
                || self.folded(at).contains('\'')
                || !(self.is(at + 1, Within) || self.is(at + 1, Beside))
        };
        let players = (0..self.words.len()).filter(is_player).filter(has_verb).map(|at| at + 1);
        let standing = self.ends_in(0, &["ing"]).then_some(1);
        stock.chain(players).chain(standing).find_map(|at| self.after_player(at))
    }

    fn after_player(&self, start: usize) -> Option<Name> {
        let is_preposition = |at| self.is(at, Within) || self.is(at, Beside);
        let is_verb = |at| {
            let is_gaze = ["looking", "gazing", "staring", "mirando"].contains(&self.folded(at));
            [Stance, Adverb, Player].iter().any(|&class| self.is(at, class))
                || self.ends_in(at, &["ing", "ly", "ando", "iendo"]) && !is_gaze
        };
        let is_link = |at| is_preposition(at) || self.is(at, Entering) || self.folded(at) == "to";
        let mut end = start;
        while (is_verb(end) || is_link(end) || self.is(end, Of)) && !self.words[end - 1].ends_clause
        {
            end += 1;
        }
        let first = (start..end).find(|&at| is_link(at))?;
        let last = (first..end).rfind(|&at| is_link(at) || self.is(at, Of))?;
        // Without an article, what follows "to" or "entered" is likely to be a verb.
        let needs_article = !is_preposition(last) && first == last;
        if self.words[last].ends_clause || needs_article && !self.is(last + 1, Determiner) {
            return None;
        }
        let is_kept = |&at: &usize| self.is(at, Beside) && self.folded(at - 1) != "surrounded";
        match (first..=last).find(is_kept) {
            Some(from) => self.name(from, last + 1),
            None if self.folded(last + 1) == "front" => self.name(last, last + 3),
            None => self.name_at(last + 1),
        }
    }

    /// "This is X", or "This drab room is clearly the X".
    fn identity(&self) -> Option<Name> {
        let copula = (0..5).find(|&at| self.is(at, Copula)).filter(|_| self.is(0, Pointer))?;
        let is_adverb = |at| self.is(at, Adverb) || self.ends_in(at, &["ly", "mente"]);
        let at = (copula + 1..self.words.len()).find(|&at| !is_adverb(at))?;
        let is_definite = ["the", "el", "la"].contains(&self.folded(at));
        match copula {
            0 | 1 if self.is(at, Determiner) => self.name_at(at),
            0 | 1 => self.name_at(at).filter(|name| name.is_place),
            _ => self.name_at(at).filter(|name| is_definite && name.is_place),
        }
    }

    /// The noun phrase that the sentence opens with, after any "Inside" or "There is".
    fn subject(&self) -> Option<Name> {
        let is_lead = |at| [Within, Adverb, Copula, Verb].iter().any(|&class| self.is(at, class));
        let at =
            (0..self.words.len()).find(|&at| !is_lead(at)).filter(|&at| !self.is(at, Compass))?;
        if self.is(at, Beside) { self.name(at, at + 1) } else { self.name_at(at) }
    }

    /// The phrase around the first place that is mentioned, or the first that is "this" one.
    fn place(&self, is_pointed_at: bool) -> Option<Name> {
        let start_of = |noun: usize| {
            let is_modifier = |at: usize| self.is_content(at) && !self.words[at].ends_clause;
            let start = (0..noun).rev().take_while(|&at| is_modifier(at)).last().unwrap_or(noun);
            let is_whole =
                start == 0 || [Determiner, Of, Within].iter().any(|&it| self.is(start - 1, it));
            if is_whole || !self.game.lexicon.is_spanish && noun - start < 2 { start } else { noun }
        };
        let mut starts = (0..self.words.len()).filter(|&at| self.is(at, Place)).map(start_of);
        let is_this = |at: usize| at > 0 && self.is(at - 1, Pointer) && self.is(at - 1, Determiner);
        let start = starts.find(|&at| !is_pointed_at || is_this(at))?;
        let part =
            (start.saturating_sub(3)..start).find(|&at| self.is(at, Part) && self.is(at + 1, Of));
        self.name_at(part.map_or(start, start_of))
    }

    /// For a text that names no place, such as a title page.
    fn opening_words(&self) -> Option<Name> {
        let ends =
            (1..=self.words.len().min(LONGEST)).rev().filter(|&end| !self.is(end - 1, Dangling));
        let text = ends.map(|end| self.join(0..end)).find(|it| it.chars().count() <= LONGEST)?;
        Some(Name { text, is_place: false, is_vague: false })
    }

    fn name_at(&self, at: usize) -> Option<Name> {
        self.name(at, at)
    }

    /// The noun phrase at `at` and those that "of" joins to it, after the preposition at `from`.
    fn name(&self, from: usize, at: usize) -> Option<Name> {
        let mut phrases = vec![self.noun_phrase(at)?];
        while let Some(last) = phrases.last().map(|phrase| phrase.end - 1) {
            let is_to =
                ["to", "a", "al"].contains(&self.folded(last + 1)) && self.is(last, Doorway);
            let is_joined = (self.is(last + 1, Of) || is_to) && !self.words[last].ends_clause;
            let next = self.noun_phrase(last + 2).filter(|_| is_joined);
            let Some(next) = next.filter(|next| !is_to || !self.is(next.end - 1, Compass)) else {
                break;
            };
            if self.is(last, Filler) {
                phrases.pop();
            }
            phrases.push(next);
        }
        let is_place = phrases
            .iter()
            .any(|phrase| self.is(phrase.end - 1, Place) || self.is(phrase.start, Place))
            || phrases.len() > 1 && self.is(phrases[0].end - 1, Part);
        let is_vague = from == at
            && phrases.len() == 1
            && self.is(phrases[0].end - 1, Vague)
            && phrases[0].clone().all(|at| self.words[at].text.starts_with(char::is_lowercase));
        // Adjectives go first, then the last "of".
        let counts = (1..=phrases.len()).rev();
        let lengths =
            counts.flat_map(|count| (1..=MOST_WORDS).rev().map(move |most| (count, most)));
        let mut texts = lengths.map(|(count, most)| self.spell(from..at, &phrases[..count], most));
        let text = texts.find(|text| text.chars().count() <= LONGEST)?;
        Some(Name { text, is_place, is_vague })
    }

    /// Joins noun phrases, each cut to the `most` words that are nearest to its noun.
    fn spell(&self, preposition: Range<usize>, phrases: &[Range<usize>], most: usize) -> String {
        let text = |at: usize| self.words[at].text;
        let mut words: Vec<&str> = preposition.clone().map(text).collect();
        let mut after_link = preposition.end;
        for (index, phrase) in phrases.iter().enumerate() {
            let most = if self.is(phrase.end - 1, Part) { most } else { most.max(2) };
            let kept = match self.game.lexicon.is_spanish {
                true => phrase.start..phrase.end.min(phrase.start + most),
                false => phrase.start.max(phrase.end.saturating_sub(most))..phrase.end,
            };
            if index > 0 {
                words.push(text(phrases[index - 1].end));
                after_link = phrases[index - 1].end + 1;
            }
            if !words.is_empty() && self.is(after_link, Determiner) {
                // "An" may not suit the word that now follows it.
                let is_parted = kept.start > after_link + 1 && !self.game.lexicon.is_spanish;
                words.push(if is_parted { "the" } else { text(after_link) });
            }
            words.extend(kept.map(text));
        }
        words.join(" ")
    }

    /// A noun with its adjectives. Of a list of adjectives, only the last is kept.
    fn noun_phrase(&self, at: usize) -> Option<Range<usize>> {
        let is_lead = |at| [Determiner, Adverb].iter().any(|&class| self.is(at, class));
        let start = (at..self.words.len()).find(|&at| !is_lead(at))?;
        let mut phrase = self.run(start)?;
        if self.game.lexicon.is_spanish {
            return Some(phrase);
        }
        loop {
            // "Small but dry", "burnt down hut".
            let is_and =
                self.is(phrase.end, And) || ["but", "down"].contains(&self.folded(phrase.end));
            let last = phrase.end - 1;
            let is_list = is_and || self.words[last].ends_clause;
            let after = (phrase.end + usize::from(is_and)..).find(|&at| !self.is(at, Adverb))?;
            let Some(next) = self.run(after).filter(|_| is_list) else { break };
            let is_modified_place = next.len() > 1 && self.is(next.end - 1, Place) && !is_and;
            let is_verb = next.len() == 1
                && self.is_verb_form(next.start)
                && !self.words[next.start].ends_clause;
            if self.is(last, Place) && !is_modified_place || is_verb {
                break;
            }
            phrase = next;
        }
        Some(phrase)
    }

    /// Words up to a comma, a word of grammar or what seems to be a verb.
    fn run(&self, start: usize) -> Option<Range<usize>> {
        // After an article, "outside" and "high" are not grammar.
        let is_noun = start > 0 && self.is(start - 1, Determiner) && !self.is(start, Dangling);
        if !(self.is_content(start) || is_noun && start < self.words.len()) {
            return None;
        }
        let mut end = start + 1;
        while self.is_content(end) && !self.words[end - 1].ends_clause {
            let is_last = !self.is_content(end + 1) || self.words[end].ends_clause;
            let has_object = self.is(end + 1, Determiner)
                && !self.is(end + 1, Of)
                && !self.words[end].ends_clause;
            let is_verb = match (start..end).any(|at| self.is(at, Place)) {
                true => self.is_verb_form(end) || has_object || self.is(end, Compass),
                false if self.ends_in(end - 1, &["'s"]) => false,
                false => {
                    is_last && self.is_verb_form(end) && (has_object || !self.ends_in(end, &["s"]))
                }
            };
            if is_verb && !self.is(end, Place) && !self.is(end, Part) && !self.is(end, Doorway) {
                break;
            }
            end += 1;
        }
        Some(start..end)
    }

    fn is_verb_form(&self, at: usize) -> bool {
        let is_small = self.words[at].text.starts_with(char::is_lowercase);
        match self.game.lexicon.is_spanish {
            true => self.ends_in(at, &["mente", "ando", "iendo"]) || self.folded(at + 1) == "por",
            false => {
                is_small
                    && self.ends_in(at, &["ed", "ing", "ly", "s"])
                    && !self.ends_in(at, &["'s", "ss"])
            }
        }
    }

    fn is_content(&self, at: usize) -> bool {
        at < self.words.len() && !self.is(at, Grammar) && !self.is_hero(at)
    }

    fn is_hero(&self, at: usize) -> bool {
        self.game.heroes.contains(self.folded(at))
    }

    fn is(&self, at: usize, class: Class) -> bool {
        self.words.get(at).is_some_and(|word| word.classes.has(class))
    }

    /// Short words, such as "bed" and "king", only seem to have an ending.
    fn ends_in(&self, at: usize, endings: &[&str]) -> bool {
        let word = self.folded(at);
        endings.iter().any(|ending| word.strip_suffix(ending).is_some_and(|stem| stem.len() > 2))
    }

    /// Empty past the end of the sentence.
    fn folded(&self, at: usize) -> &str {
        self.words.get(at).map_or("", |word| &word.folded)
    }

    fn join(&self, words: Range<usize>) -> String {
        words.map(|at| self.words[at].text).collect::<Vec<_>>().join(" ")
    }
}
