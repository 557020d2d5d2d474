//! The places to stop at, and the values to watch.

use pawprint_database::{Op, did_you_mean, flag};
use pawprint_driver::{Driver, Site};
use pawprint_inspect::{Item, Subject};

use super::command::{PLACES, split};
use super::timeline::Position;
use super::{DebugError, arguments, show};

pub(super) enum Breakpoint {
    Process(u8),
    Sites(Vec<Site>),
    /// With the arguments that it must begin with.
    Condact(Op, Vec<u8>),
    Message(Item),
    Room(u8),
    Address(u16),
    Watch(Item),
}

impl Breakpoint {
    pub fn read(text: &str, subject: &Subject, now: &Position) -> Result<Self, DebugError> {
        if let Some(sites) = arguments::sites_on_line(subject, text) {
            return sites.map(Self::Sites);
        }
        let (word, rest) = split(text);
        let at_entries = |text, condact| {
            let entries = arguments::entries(subject, text)?.into_iter();
            Ok(Self::Sites(
                entries.map(|(process, entry)| Site { process, entry, condact }).collect(),
            ))
        };
        let one = |kind| arguments::one(subject, kind, rest);
        let is_numbers = rest.split(' ').all(|word| word.bytes().all(|it| it.is_ascii_digit()));
        let op = Op::from_name(word);
        // "get lamp" is a heading, though GET is also a condact and the lamp an object.
        let is_named = !subject.named_in_source(split(rest).0).is_empty()
            && arguments::entries(subject, text).is_err();
        match &*word.to_lowercase() {
            "" => (now.site().map(|site| Self::Sites(vec![site])))
                .ok_or_else(|| format!("say where:\n{PLACES}").into()),
            "response" if rest.is_empty() => Ok(Self::Process(0)),
            "process" | "message" | "sysmess" if rest.is_empty() => {
                Self::condact(subject, word, "")
            }
            "process" if !rest.contains(' ') => one("process").map(Self::Process),
            "message" => one("message").map(Item::Message).map(Self::Message),
            "sysmess" => one("system message").map(Item::SystemMessage).map(Self::Message),
            "room" | "location" => one("location").map(Self::Room),
            "flag" | "object" => Self::watch(text, subject),
            "condact" => Self::condact(subject, split(rest).0, split(rest).1),
            "entry" if is_numbers && rest.split(' ').count() == 3 => {
                let (entry, condact) = rest.rsplit_once(' ').unwrap_or_default();
                let (process, index) = arguments::entries(subject, entry)?[0];
                let length =
                    show::entry_at(subject, process, index).map_or(0, |it| it.condacts.len());
                at_entries(entry, arguments::number(condact, length.saturating_sub(1) as u16)?)
            }
            "entry" | "process" | "response" => at_entries(text, 0),
            _ if word.starts_with(['*', '$']) && word != "*" => {
                arguments::address(text, now.driver.machine().cpu()).map(Self::Address)
            }
            _ if op.is_some() && (is_numbers || is_named) => Self::condact(subject, word, rest),
            _ if rest.is_empty() && word.starts_with(|it: char| it.is_ascii_digit()) => {
                Err(format!("say what {word} is:\n{PLACES}").into())
            }
            _ => at_entries(text, 0).map_err(|error| {
                let kinds = ["process", "entry", "message", "room", "location"].into_iter();
                match did_you_mean(word, kinds.chain(Op::ALL.iter().map(|op| op.name()))) {
                    Some(name) if op.is_none() => format!("{error}; did you mean {name}?").into(),
                    _ => format!("{error}; \"help break\" lists the places").into(),
                }
            }),
        }
    }

    fn condact(subject: &Subject, name: &str, values: &str) -> Result<Self, DebugError> {
        let op = Op::from_name(name).ok_or_else(|| {
            let nearest = did_you_mean(name, Op::ALL.iter().map(|op| op.name()));
            let advice = nearest.map(|name| format!("; did you mean {name}?")).unwrap_or_default();
            format!("\"{name}\" is no condact{advice}")
        })?;
        let value = |(index, text): (usize, &str)| {
            let fits = |item: &Item| {
                op.operands().get(index).and_then(|&it| Item::of(it, item.number())) == Some(*item)
            };
            let named = subject.named_in_source(text).into_iter().find(fits);
            named.map_or_else(|| arguments::byte(text), |item| Ok(item.number()))
        };
        let values: Vec<u8> =
            values.split_whitespace().enumerate().map(value).collect::<Result<_, _>>()?;
        match values.len() <= op.operands().len() {
            true => Ok(Self::Condact(op, values)),
            false => Err(format!("too many numbers: {op} takes {}", op.operands().len()).into()),
        }
    }

    pub fn watch(text: &str, subject: &Subject) -> Result<Self, DebugError> {
        match arguments::only(subject, text, arguments::items(subject, text)?)? {
            item @ (Item::Flag(_) | Item::Object(_)) => Ok(Self::Watch(item)),
            item => Err(format!("only flags and objects change; try \"break {item}\"").into()),
        }
    }

    /// The value whose change may stop the game.
    pub fn watched(&self, driver: &Driver) -> Option<u8> {
        match *self {
            Self::Room(_) => driver.flag(flag::LOCATION),
            Self::Watch(item) => show::value_of(driver, item),
            _ => None,
        }
    }

    /// Whether the game should stop, given what [`Self::watched`] was one hop ago.
    pub fn is_hit(&self, subject: &Subject, now: &Position, before: Option<u8>) -> bool {
        let condact = || show::condact_at(subject, now.site()?);
        let changed =
            || self.watched(&now.driver).filter(|&value| before.is_some_and(|it| it != value));
        match self {
            Self::Process(process) => now.has_entered(*process),
            Self::Sites(sites) => now.site().is_some_and(|site| sites.contains(&site)),
            Self::Condact(op, values) => {
                condact().is_some_and(|it| it.op == *op && it.args.starts_with(values))
            }
            Self::Message(item) => condact().is_some_and(|condact| {
                condact.op != Op::Prompt
                    && condact.operands().any(|(kind, value)| Item::of(kind, value) == Some(*item))
            }),
            Self::Room(room) => changed() == Some(*room),
            Self::Address(address) => now.is_stopped() && now.driver.machine().cpu().pc == *address,
            Self::Watch(_) => changed().is_some(),
        }
    }

    pub fn describe(&self, subject: &Subject) -> String {
        match self {
            Self::Process(process) => format!("process {process}"),
            Self::Sites(sites) => match sites[..] {
                [site] if site.condact > 0 => {
                    format!("{}, condact {}", show::heading_at(subject, site), site.condact)
                }
                [site] => show::heading_at(subject, site),
                _ => {
                    format!("{} entries from {}", sites.len(), show::heading_at(subject, sites[0]))
                }
            },
            Self::Condact(op, values) => {
                values.iter().fold(format!("every {op}"), |text, value| format!("{text} {value}"))
            }
            Self::Message(item) | Self::Watch(item) => subject.describe(*item),
            Self::Room(room) => subject.describe(Item::Location(*room)),
            Self::Address(address) => format!("address ${address:04X}"),
        }
    }

    pub fn kind(&self) -> &'static str {
        if matches!(self, Self::Watch(_)) { "Watch" } else { "Breakpoint" }
    }
}
