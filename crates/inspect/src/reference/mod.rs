//! The reference to PAW's condacts, system flags and system messages, for a terminal or as a page.

use pawprint_database::{Op, did_you_mean, flag, system_message_summary};

/// The columns that an entry fills in a terminal.
const WIDTH: usize = 78;
const ARGUMENTS: &str = "\
A condition that is false sends play on to the next entry. `loc` is a location; `loc+` may also be \
252 (not created), 253 (worn), 254 (carried) or 255 (here). SM8 is system message 8.";

/// The source of the game that every example is a part of.
pub const WORLD: &str = include_str!("world.paw");

/// A use of a condact, in the response table of [`WORLD`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Example {
    pub entries: &'static str,
    pub typed: Vec<&'static str>,
    /// Part of the last reply, with its lines joined.
    pub reply: &'static str,
}

impl Example {
    pub fn of(op: Op) -> Option<Self> {
        include_str!("examples.txt").lines().find_map(|line| {
            let [name, entries, typed, reply] = line.split(" | ").collect::<Vec<_>>()[..] else {
                return None;
            };
            (name == op.name()).then(|| Self { entries, typed: typed.split(", ").collect(), reply })
        })
    }

    fn lines(&self) -> Vec<String> {
        let entries = self.entries.split_inclusive("; ").map(|entry| entry.trim_end().to_owned());
        let typed = self.typed.iter().map(|line| format!("> {line}"));
        entries.chain(typed).chain([self.reply.to_owned()]).collect()
    }
}

/// A topic that the reference lacks.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum TopicError {
    #[error("\"{0}\" is no condact, flag or system message; try AUTOG, flag 40 or sysmess 8")]
    Unknown(String),
    #[error("nothing is called \"{typed}\"; did you mean {meant}?")]
    Misspelt { typed: String, meant: &'static str },
    #[error("\"{0}\" needs a number from 0 to 255 after it")]
    Number(&'static str),
}

/// The entry for `AUTOG`, `flag 40`, `screen_mode` or `sysmess 8`, in any letter case. A name that
/// a condact and a flag share gives both.
pub fn look_up(topic: &str) -> Result<String, TopicError> {
    let topic = topic.trim().to_lowercase();
    let after = |kinds: &[&str]| {
        let rest = kinds.iter().find_map(|kind| topic.strip_prefix(kind))?;
        (!rest.starts_with(char::is_alphabetic)).then(|| rest.trim_start_matches([' ', ':']))
    };
    if let Some(which) = after(&["flag"]) {
        let number = which.parse().ok().or_else(|| flag::by_name(which));
        return number.map(flag_entry).ok_or(TopicError::Number("flag"));
    }
    let message = after(&["system message", "system-message", "sysmessage", "sysmess", "sm"]);
    if let Some(which) = message.filter(|_| Op::from_name(&topic).is_none()) {
        return which.parse().map(message_entry).map_err(|_| TopicError::Number("sysmess"));
    }
    // A line of a listing will do: `MODE 3 1`.
    let name = topic.split_whitespace().next().unwrap_or_default();
    let entries = [Op::from_name(name).map(condact_entry), flag::by_name(&topic).map(flag_entry)];
    let entries: Vec<_> = entries.into_iter().flatten().collect();
    if !entries.is_empty() {
        return Ok(entries.join("\n\n"));
    }
    let names = Op::ALL.iter().map(|op| op.name()).chain((0..=u8::MAX).filter_map(flag::name));
    Err(match did_you_mean(&topic, names) {
        Some(meant) => TopicError::Misspelt { typed: topic, meant },
        None => TopicError::Unknown(topic),
    })
}

/// The names of all that has an entry.
pub fn index() -> String {
    let names = |are_conditions| {
        let ops = by_name().into_iter().filter(|op| op.is_condition() == are_conditions);
        ops.map(Op::name).collect::<Vec<_>>().join(" ")
    };
    let flags: Vec<_> = (0..=u8::MAX).filter_map(flag::name).collect();
    [
        entry("Conditions", &names(true)),
        entry("Actions", &names(false)),
        entry("System flags, by name or as \"flag 40\"", &flags.join(" ")),
        entry("System messages", "\"sysmess 0\" to \"sysmess 54\""),
        textwrap::fill(&ARGUMENTS.replace('`', ""), WIDTH),
    ]
    .join("\n\n")
}

/// The whole reference, which is docs/reference.md.
pub fn markdown() -> String {
    let prose = |text: &str| text.replace(" _", " `_`");
    let mut page = format!(
        "# PAW reference\n\n\
         `pawprint explain AUTOG`, `explain flag 40` and `explain sysmess 8` print one entry, as \
         does the debugger's `help`.\n`pawprint explain --markdown` writes this page.\n\n\
         [Condacts](#condacts), [system flags](#system-flags), \
         [system messages](#system-messages), [the examples' game](#the-examples-game)\n\n\
         ## Condacts\n\n{ARGUMENTS}\n\n\
         An example shows entries of the response table, what is typed, and part of the last reply \
         on one line.\n"
    );
    for op in by_name() {
        let summary = format!("`{}`, {}. {}", op.usage(), kind(op), prose(op.summary()));
        page += &format!("\n### {op}\n\n{}\n", textwrap::fill(&summary, 120));
        if let Some(example) = Example::of(op) {
            page += &format!("\n```text\n{}\n```\n", example.lines().join("\n"));
        }
    }
    page += "\n## System flags\n\nFlags 11 to 28, and 60 up, are the author's.\n\n\
             | Flag | Name | Meaning |\n| --- | --- | --- |\n";
    for number in 0..=u8::MAX {
        if let Some((name, summary)) = flag::name(number).zip(flag::summary(number)) {
            page += &format!("| {number} | `{name}` | {} |\n", prose(summary));
        }
    }
    page += "\n## System messages\n\nEach game words them in its own way. Those from 55 up are \
             the author's.\n\n| Message | Use |\n| --- | --- |\n";
    for number in 0..=u8::MAX {
        page.extend(system_message_summary(number).map(|it| format!("| {number} | {it} |\n")));
    }
    page + &format!(
        "\n## The examples' game\n\nTo try an example, add its entries to this \
         [source](source.md), inside `RESPONSE {{ }}`.\n\n```text\n{}\n```\n",
        WORLD.lines().collect::<Vec<_>>().join("\n")
    )
}

fn by_name() -> Vec<Op> {
    let mut ops = Op::ALL.to_vec();
    ops.sort_by_key(|op| op.name());
    ops
}

fn kind(op: Op) -> &'static str {
    if op.is_condition() { "a condition" } else { "an action" }
}

fn condact_entry(op: Op) -> String {
    let mut text = entry(&format!("{} ({})", op.usage(), kind(op)), op.summary());
    if let Some(example) = Example::of(op) {
        text += &format!("\n\n  For example:\n    {}", example.lines().join("\n    "));
    }
    text
}

fn flag_entry(number: u8) -> String {
    match flag::name(number).zip(flag::summary(number)) {
        Some((name, summary)) => entry(&format!("flag {number} ({name})"), summary),
        None => entry(
            &format!("flag {number}"),
            "Free for the author's own use. \"pawprint inspect GAME flags\" says what a game does \
             with it.",
        ),
    }
}

fn message_entry(number: u8) -> String {
    let summary = system_message_summary(number);
    let summary = summary.unwrap_or("Free for the author's own use, with SYSMESS or PROMPT.");
    entry(&format!("system message {number} (SM{number})"), summary)
}

fn entry(title: &str, text: &str) -> String {
    format!("{title}\n{}", textwrap::indent(&textwrap::fill(text, WIDTH - 2), "  "))
}
