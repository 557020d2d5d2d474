//! The game as a whole: its summary and live state.

use maud::{Markup, html};
use pawprint_database::{CARRIED, State, WORN, flag};

use super::{Report, Section, numbered};
use crate::Item;

impl Report<'_> {
    pub(super) fn summary(&self, others: &[Section]) -> Section {
        let game = &self.subject.game;
        let body = html! {
            div.counts {
                @for section in others {
                    @if let Some(count) = section.count {
                        a.panel href={ "#" (section.id) } { b { (count) } (section.title) }
                    }
                }
            }
            (self.headline)
            @if !game.warnings.is_empty() {
                h3 { "Warnings" }
                ul.panel { @for warning in &game.warnings { li { (warning) } } }
            }
            @if let Some(state) = &game.state { h3 { "Where the game stands" } (self.state(state)) }
            h3 { "Database" }
            div.panel { (self.make_up()) }
        };
        let lead = "A PAW adventure, taken apart by pawprint. It gives away every puzzle.";
        Section { id: "summary", title: "Summary", count: None, lead, body }
    }

    fn make_up(&self) -> Markup {
        let database = self.subject.database();
        let entries = database.processes.iter().flat_map(|process| &process.entries);
        let condacts: usize = entries.clone().map(|entry| entry.condacts.len()).sum();
        html! {
            dl.facts {
                dt { "Version" }
                dd {
                    @if let Some(interpreter) = &self.subject.game.interpreter { "PAW " (interpreter) }
                    @else { "A database without an interpreter" }
                }
                @if let Some(model) = self.subject.model { dt { "Machine" } dd { (model) } }
                dt { "Language" } dd { (database.language) }
                dt { "Rules" } dd { (entries.count()) " entries, " (condacts) " condacts" }
                dt { "Texts" } dd { @if database.dictionary.is_empty() { "Not compressed" } @else { "Compressed" } }
                @for page in &database.pages {
                    @let percent = 100 * page.used / (page.used + page.free).max(1);
                    dt { "Page " (page.number) }
                    dd.memory {
                        span.gauge { i style={ "width:" (percent) "%" } {} }
                        small { (page.used) " bytes used, " (page.free) " free" }
                    }
                }
            }
        }
    }

    fn state(&self, state: &State) -> Markup {
        let id = state.location();
        let location = self.subject.database().locations.get(usize::from(id));
        let value = |flag: u8| state.flags[usize::from(flag)];
        let turns = u16::from_le_bytes([value(flag::TURNS_LOW), value(flag::TURNS_HIGH)]);
        let set = numbered(&state.flags).filter(|&(_, &value)| value != 0);
        html! {
            div.panel.location {
                div {
                    @if let Some(location) = location { (self.text(&location.text)) }
                    dl.facts {
                        dt { "Location" } dd { (self.location_link(id)) }
                        @for (term, place) in [("Here", id), ("Carried", CARRIED), ("Worn", WORN)] {
                            @if let Some(objects) = self.objects_at(place) { dt { (term) } dd.links { (objects) } }
                        }
                        dt { "Turns" } dd { (self.link(Item::Flag(flag::TURNS_LOW), turns)) }
                        dt { "Score" } dd { (self.link(Item::Flag(flag::SCORE), value(flag::SCORE))) }
                        dt { "Flags set" }
                        dd.links {
                            @for (flag, value) in set {
                                (self.link(Item::Flag(flag), html! { (self.subject.flag_name(flag)) " = " (value) })) " "
                            }
                        }
                    }
                }
                @if let Some(picture) = self.picture(id) { (picture) }
            }
        }
    }
}
