//! Reads the numbers and names that follow a command.

use std::path::Path;

use pawprint_cpu::Cpu;
use pawprint_database::{CARRIED, HERE, NOT_CREATED, WORN, WordKind, did_you_mean, flag};
use pawprint_driver::Site;
use pawprint_inspect::{FindingPlace as Place, Item, QueryError, Subject};

use super::DebugError;

/// Decimal, or hexadecimal after `$`, `#` or `0x`.
pub(super) fn number(text: &str, most: u16) -> Result<u16, DebugError> {
    let lower = text.to_ascii_lowercase();
    let parsed = match lower.strip_prefix(['$', '#']).or(lower.strip_prefix("0x")) {
        Some(digits) => u16::from_str_radix(digits, 16),
        None => lower.parse(),
    };
    let number = parsed.ok().filter(|&number| number <= most);
    number.ok_or_else(|| format!("\"{text}\" is not a number from 0 to {most}").into())
}

pub(super) fn byte(text: &str) -> Result<u8, DebugError> {
    number(text, u8::MAX.into()).map(|number| number as u8)
}

pub(super) fn count(text: &str, default: u16) -> Result<u16, DebugError> {
    match text {
        "" => Ok(default),
        _ => (number(text, u16::MAX).ok().filter(|&count| count > 0))
            .ok_or_else(|| format!("\"{text}\" is not a count from 1 to 65535").into()),
    }
}

pub(super) fn pairs(cpu: &Cpu) -> [(&'static str, u16); 12] {
    let &Cpu { af, bc, de, hl, ix, pc, af2, bc2, de2, hl2, iy, sp, .. } = cpu;
    let names = ["AF", "BC", "DE", "HL", "IX", "PC", "AF'", "BC'", "DE'", "HL'", "IY", "SP"];
    let values = [af, bc, de, hl, ix, pc, af2, bc2, de2, hl2, iy, sp];
    std::array::from_fn(|at| (names[at], values[at]))
}

/// A number, or a register that holds one.
pub(super) fn address(text: &str, cpu: &Cpu) -> Result<u16, DebugError> {
    let text = text.trim_start_matches(['*', ' ']);
    let held = pairs(cpu).into_iter().find(|(name, _)| name.eq_ignore_ascii_case(text));
    held.map(|(_, value)| value)
        .or(number(text, u16::MAX).ok())
        .ok_or_else(|| format!("\"{text}\" is not an address, such as 32768, $8000 or hl").into())
}

/// What `flag 30`, `object lamp` or a bare `score` or `lamp` stands for.
pub(super) fn items(subject: &Subject, text: &str) -> Result<Vec<Item>, DebugError> {
    let mut declared = subject.named_in_source(text);
    declared.truncate(1);
    if !declared.is_empty() {
        return Ok(declared);
    }
    let bare = |kind| subject.look_up(&format!("{kind}:{text}")).ok();
    let is_number = text.bytes().all(|byte| byte.is_ascii_digit());
    let explicit = subject.look_up(text);
    match (bare("flag"), explicit) {
        (Some(flags), _) => Ok(flags),
        (None, Err(QueryError::Form { .. })) if is_number => Ok(vec![Item::Flag(byte(text)?)]),
        (None, Err(QueryError::Form { .. })) => bare("object").ok_or_else(|| unknown(text)),
        (None, found) => found.map_err(|error| refusal(error, text)),
    }
}

/// The one thing of a kind that a number or a name stands for. The kind may be spelt out.
pub(super) fn one(subject: &Subject, kind: &str, text: &str) -> Result<u8, DebugError> {
    let spelt_out = subject.look_up(text).ok().filter(|found| found[0].kind() == kind);
    let found = spelt_out.map_or_else(|| subject.look_up(&format!("{kind}:{text}")), Ok);
    only(subject, text, found.map_err(|error| refusal(error, text))?).map(Item::number)
}

pub(super) fn only(subject: &Subject, text: &str, items: Vec<Item>) -> Result<Item, DebugError> {
    if let [item] = items[..] {
        return Ok(item);
    }
    let lines: Vec<_> = items.iter().map(|&item| format!("  {}", subject.describe(item))).collect();
    Err(format!("\"{text}\" fits several; give the number of one:\n{}", lines.join("\n")).into())
}

fn refusal(error: QueryError, text: &str) -> DebugError {
    match error {
        QueryError::Form { .. } | QueryError::NoSuchName { .. } => unknown(text),
        QueryError::NoSuchNumber { query, last } => {
            QueryError::NoSuchNumber { query: query.replace(':', " "), last }.to_string().into()
        }
        error => error.to_string().into(),
    }
}

fn unknown(text: &str) -> DebugError {
    let name = text.rsplit(' ').next().unwrap_or(text);
    let advice = match did_you_mean(name, (0..=flag::RESERVED).filter_map(flag::name)) {
        Some(flag) => format!("did you mean \"{flag}\"?"),
        None => "give a kind and a number, such as flag 30, object 3 or location 4".to_owned(),
    };
    format!("nothing in this game answers to \"{text}\"; {advice}").into()
}

pub(super) fn place(subject: &Subject, text: &str) -> Result<u8, DebugError> {
    match &*text.to_lowercase() {
        "carried" | "254" => Ok(CARRIED),
        "worn" | "253" => Ok(WORN),
        "here" | "255" => Ok(HERE),
        "nowhere" | "not created" | "252" => Ok(NOT_CREATED),
        _ => one(subject, "location", text),
    }
}

/// The process and index of each entry meant by `0 12`, `process 3` or `get lamp`.
pub(super) fn entries(subject: &Subject, text: &str) -> Result<Vec<(u8, u16)>, DebugError> {
    let processes = &subject.database().processes;
    let lower = text.to_lowercase().replace([',', ':', '.'], " ");
    let is_filler = |word: &&str| matches!(*word, "process" | "entry");
    let words: Vec<&str> = lower.split_whitespace().filter(|word| !is_filler(word)).collect();
    let first = words.first().ok_or("give a process and an entry, such as 0 12")?;
    let is_process = |item: &Item| matches!(item, Item::Process(_));
    let is_named = subject.named_in_source(first).iter().any(is_process)
        && (lower.starts_with("process ") || subject.look_up(&format!("verb:{first}")).is_err());
    if is_named || *first == "response" || first.starts_with(|it: char| it.is_ascii_digit()) {
        let process = one(subject, "process", first)?;
        let count = processes[usize::from(process)].entries.len() as u16;
        let last = count.checked_sub(1).ok_or(format!("process {process} has no entries"))?;
        return match words[1..] {
            [] => Ok((0..count).map(|entry| (process, entry)).collect()),
            [entry] => Ok(vec![(process, number(entry, last)?)]),
            _ => Err("give a process and an entry, such as 0 12".into()),
        };
    }
    let is = |kind: WordKind, word: &str, number: u8| match word {
        "*" | "_" => matches!(&*subject.word_name(kind, number), "*" | "_"),
        _ => (subject.look_up(&format!("{kind}:{word}")))
            .is_ok_and(|found| found.iter().any(|item| item.number() == number)),
    };
    let numbers = |kind, word| (0..=u8::MAX).filter(|&number| is(kind, word, number)).collect();
    let verbs: Vec<u8> = numbers(WordKind::Verb, first);
    let nouns: Option<Vec<u8>> = words.get(1).map(|word| numbers(WordKind::Noun, word));
    let mut found = Vec::new();
    for (process, table) in (0..=u8::MAX).zip(processes) {
        let headed = (0..).zip(&table.entries).filter(|(_, entry)| {
            verbs.contains(&entry.verb) && nouns.as_ref().is_none_or(|it| it.contains(&entry.noun))
        });
        found.extend(headed.map(|(entry, _)| (process, entry)));
    }
    match found.is_empty() || words.len() > 2 {
        true => Err(format!("no entry is headed \"{text}\"").into()),
        false => Ok(found),
    }
}

/// In each entry that has something on `game.paw:12` or `:12`, the first condact from there on.
/// None if the text is not of that form.
pub(super) fn sites_on_line(
    subject: &Subject,
    text: &str,
) -> Option<Result<Vec<Site>, DebugError>> {
    let (file, line) = text.rsplit_once(':')?;
    let (file, line) = (file.trim(), line.trim().parse::<u32>().ok()?);
    if file.ends_with(|it: char| it.is_ascii_digit()) || file.eq_ignore_ascii_case("response") {
        return None;
    }
    let Some(origin) = &subject.origin else {
        return Some(Err("this game has no lines; debug its source file instead".into()));
    };
    let lower = |path: &Path| path.to_string_lossy().to_lowercase();
    let mut files = origin.lines.files.iter();
    let Some(path) = files.find(|it| Path::new(&lower(it)).ends_with(file.to_lowercase())) else {
        return Some(Err(format!("\"{file}\" is not one of this game's source files").into()));
    };
    let is_on_line = |place| subject.source_line(place) == Some((path, line));
    let mut sites = Vec::new();
    for (process, table) in (0..=u8::MAX).zip(&subject.database().processes) {
        for (entry, row) in table.entries.iter().enumerate() {
            let first = (0..row.condacts.len()).find(|&condact| {
                is_on_line(Place::Entry { process, entry })
                    || is_on_line(Place::Condact { process, entry, condact })
            });
            sites.extend(first.map(|it| Site { process, entry: entry as u16, condact: it as u16 }));
        }
    }
    Some(match sites.is_empty() {
        true => Err(format!("no entry or condact is written at {}:{line}", path.display()).into()),
        false => Ok(sites),
    })
}
