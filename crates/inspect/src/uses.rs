//! Lists who reads and who writes an item.

use std::io::{self, Write};

use pawprint_database::{Access, Entry, WordKind};
use serde_json::json;

use crate::{Item, Match, Place, Subject, Use, Xref};

impl Subject {
    /// Where a reference stands and what stands there, such as
    /// `process 0 entry 3, GET LAMP: LET 38 5 ; location = The hall`.
    ///
    /// # Panics
    ///
    /// If the place is from another database's [`Xref`].
    pub fn describe_place(&self, place: Place) -> String {
        let database = self.database();
        let row = |process: u8, entry: usize| -> (String, &Entry) {
            let row = &database.processes[usize::from(process)].entries[entry];
            (format!("process {process} entry {entry}, {}", self.entry_heading(row)), row)
        };
        match place {
            Place::Heading { process, entry } => row(process, entry).0,
            Place::Condact(site) => {
                let (heading, row) = row(site.process, site.entry);
                let condact = &row.condacts[site.condact];
                match self.explain(condact).as_str() {
                    "" => format!("{heading}: {condact}"),
                    comment => format!("{heading}: {condact} ; {comment}"),
                }
            }
            Place::Exit { location, exit } => {
                let exit = database.locations[usize::from(location)].exits[exit];
                let word = self.word_name(WordKind::Verb, exit.word);
                format!("exit {word} from {}", self.describe(Item::Location(location)))
            }
            Place::ObjectStart(id) => format!("start of {}", self.describe(Item::Object(id))),
            Place::ObjectWords(id) => format!("name of {}", self.describe(Item::Object(id))),
            Place::Picture(id) => format!("picture of {}", self.describe(Item::Location(id))),
        }
    }
}

/// Lists the uses of each item under headings, those that name it before those that imply it.
pub fn write_uses(subject: &Subject, items: &[Item], mut out: impl Write) -> io::Result<()> {
    let xref = Xref::new(subject.database());
    for (index, &item) in items.iter().enumerate() {
        writeln!(out, "{}{}", if index == 0 { "" } else { "\n" }, subject.describe(item))?;
        let (written, read) = headings(item);
        let groups = [(written, Access::writes as fn(_) -> _), (read, Access::reads)];
        for implicit in [false, true] {
            for (heading, belongs) in groups {
                let is_here = |used: &&Use| used.implicit == implicit && belongs(used.access);
                let uses: Vec<_> = xref.uses(item).iter().filter(is_here).collect();
                if !uses.is_empty() {
                    let how = if implicit { ", without naming it" } else { "" };
                    writeln!(out, "\n{heading}{how} ({}):", uses.len())?;
                }
                for used in uses {
                    writeln!(out, "  {}", subject.describe_place(used.place))?;
                }
            }
        }
        if xref.uses(item).is_empty() {
            writeln!(out, "\nNothing in the database refers to it.")?;
        }
        if let Some(remark) = remark(subject, item) {
            writeln!(out, "\n{remark}")?;
        }
    }
    Ok(())
}

/// The same as one line of JSON.
pub fn write_uses_json(subject: &Subject, items: &[Item], mut out: impl Write) -> io::Result<()> {
    let xref = Xref::new(subject.database());
    let of_use = |used: &Use| {
        let mut value = match used.place {
            Place::Condact(at) => {
                json!({"in": "condact", "process": at.process, "entry": at.entry, "condact": at.condact})
            }
            Place::Heading { process, entry } => {
                json!({"in": "heading", "process": process, "entry": entry})
            }
            Place::Exit { location, exit } => {
                json!({"in": "exit", "location": location, "exit": exit})
            }
            Place::ObjectStart(object) => json!({"in": "start", "object": object}),
            Place::ObjectWords(object) => json!({"in": "words", "object": object}),
            Place::Picture(location) => json!({"in": "picture", "location": location}),
        };
        value["reads"] = used.access.reads().into();
        value["writes"] = used.access.writes().into();
        value["implicit"] = used.implicit.into();
        value["text"] = subject.describe_place(used.place).into();
        value
    };
    let of_item = |&item: &Item| {
        let uses: Vec<_> = xref.uses(item).iter().map(of_use).collect();
        json!({"kind": item.kind(), "id": item.number(), "uses": uses})
    };
    writeln!(
        out,
        "{}",
        json!({"schema": 1, "items": items.iter().map(of_item).collect::<Vec<_>>()})
    )
}

/// What [`find`](crate::find()) gave, as one line of JSON.
pub fn write_matches_json(matches: &[Match], mut out: impl Write) -> io::Result<()> {
    let one = |m: &Match| json!({"kind": m.item.kind(), "id": m.item.number(), "text": m.text});
    writeln!(
        out,
        "{}",
        json!({"schema": 1, "matches": matches.iter().map(one).collect::<Vec<_>>()})
    )
}

fn headings(item: Item) -> (&'static str, &'static str) {
    match item {
        Item::Flag(_) | Item::Word(..) => ("Written by", "Read by"),
        Item::Object(_) => ("Written (moved) by", "Read by"),
        Item::Location(_) => ("Written (the player or an object is put there) by", "Read by"),
        Item::Message(_) | Item::SystemMessage(_) => ("", "Printed by"),
        Item::Process(_) => ("", "Called by"),
    }
}

/// Uses that no table shows.
fn remark(subject: &Subject, item: Item) -> Option<String> {
    match item {
        Item::Flag(0..=10 | 29 | 31..=36 | 38..=49 | 58)
        | Item::SystemMessage(0 | 2..=8 | 32..=35)
        | Item::Process(0..=2) => Some("The interpreter's main loop uses it too.".into()),
        Item::Object(id) => {
            let noun = subject.database().objects.get(usize::from(id))?.noun;
            let word = subject.charmap.word(subject.database().word(WordKind::Noun, noun)?);
            Some(format!("AUTOG and its like can also reach it by its noun, {word} (noun:{noun})."))
        }
        _ => None,
    }
}
