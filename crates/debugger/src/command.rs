//! The debugger's commands: their names, their help, and how a line picks one.

use pawprint_database::did_you_mean;
use pawprint_inspect::reference::{self, TopicError};

use super::DebugError;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Verb {
    Type,
    Start,
    Key,
    Why,
    Break,
    Watch,
    Breakpoints,
    Delete,
    Step,
    Next,
    Finish,
    Continue,
    Back,
    Undo,
    Backtrace,
    List,
    Sentence,
    Print,
    Flags,
    Objects,
    Set,
    Move,
    Registers,
    Memory,
    Disassemble,
    StepInstruction,
    Poke,
    Help,
    Quit,
}

pub(super) struct Command {
    pub verb: Verb,
    /// The name, then short forms and those of gdb.
    names: &'static [&'static str],
    /// Empty if it takes none.
    arguments: &'static str,
    summary: &'static str,
}

const fn row(
    verb: Verb,
    names: &'static [&'static str],
    arguments: &'static str,
    summary: &'static str,
) -> Command {
    Command { verb, names, arguments, summary }
}

#[rustfmt::skip]
const GROUPS: &[(&str, &[Command])] = &[
    ("Playing", &[
        row(Verb::Type, &["type", ">"], "TEXT", "type a line to the game"),
        row(Verb::Start, &["start"], "TEXT", "type a line, and stop at its first condact"),
        row(Verb::Key, &["key"], "[KEY]", "press a key, or ENTER"),
        row(Verb::Why, &["why"], "[all]", "explain the last turn; all adds processes 1 and 2"),
    ]),
    ("Stopping", &[
        row(Verb::Break, &["break", "b"], "[PLACE]", "stop at a place; \"help break\" lists them"),
        row(Verb::Watch, &["watch", "w"], "THING", "stop when a flag or object changes"),
        row(Verb::Breakpoints, &["breakpoints", "info break", "info breakpoints", "info b"], "", "list breakpoints and watches"),
        row(Verb::Delete, &["delete", "d"], "[N]", "remove one of them, or all"),
    ]),
    ("Running", &[
        row(Verb::Step, &["step", "s"], "[N]", "run one condact"),
        row(Verb::Next, &["next", "n"], "[N]", "the same, but run a PROCESS whole"),
        row(Verb::Finish, &["finish"], "", "run to the end of this process"),
        row(Verb::Continue, &["continue", "c"], "", "run on; at a prompt, let time pass"),
        row(Verb::Back, &["back", "step back", "reverse-step", "rs"], "[N]", "go back one condact"),
        row(Verb::Undo, &["undo"], "", "take back the last command that changed the game"),
    ]),
    ("Looking and changing", &[
        row(Verb::Backtrace, &["backtrace", "bt", "where"], "", "show the calls that led here"),
        row(Verb::List, &["list", "l"], "[ENTRIES]", "show this entry, or: 0 12, process 3, get lamp"),
        row(Verb::Sentence, &["sentence"], "", "show what the parser understood"),
        row(Verb::Print, &["print", "p"], "THING", "show flag 30, score, object lamp, message 7..."),
        row(Verb::Flags, &["flags", "info flags"], "", "show every flag that is not 0"),
        row(Verb::Objects, &["objects", "info objects"], "", "show where every object is"),
        row(Verb::Set, &["set"], "FLAG = N", "change a flag"),
        row(Verb::Move, &["move"], "OBJECT to PLACE", "to carried, worn, here, nowhere or a location"),
    ]),
    ("Machine code", &[
        row(Verb::Registers, &["registers", "info registers"], "", "show the Z80's registers"),
        row(Verb::Memory, &["memory", "x"], "ADDRESS [N]", "show bytes; an address is 32768, $8000 or hl"),
        row(Verb::Disassemble, &["disassemble"], "[AT [N]]", "show instructions, from an address"),
        row(Verb::StepInstruction, &["stepi", "si"], "[N]", "run one instruction"),
        row(Verb::Poke, &["poke"], "ADDRESS N", "change a byte"),
    ]),
    ("Other", &[
        row(Verb::Help, &["help", "h", "?"], "[TOPIC]", "show this, a command, or AUTOG, flag 40, sysmess 8"),
        row(Verb::Quit, &["quit", "q", "exit"], "", "leave"),
    ]),
];

pub(super) const PLACES: &str = "\
break process 3     on entering a process; \"response\" is process 0
break entry 0 12    at entry 12 of process 0; a third number picks a condact
break get lamp      at each entry with that heading
break game.paw:12   at a line of the source; :12 is in the main file
break GOTO          at each condact of a kind; \"GOTO 4\" with that argument
break message 7     before it is printed; also sysmess 7, or some of its words
break room 4        when the player arrives; also by a word of its title
break *$8000        at a Z80 address
break               here";

fn commands() -> impl Iterator<Item = &'static Command> {
    GROUPS.iter().flat_map(|(_, commands)| *commands)
}

/// The full name of each command, for completion.
pub fn command_names() -> impl Iterator<Item = &'static str> {
    commands().map(|command| command.names[0])
}

/// The first word, and the rest.
pub(super) fn split(line: &str) -> (&str, &str) {
    line.split_once(' ').map_or((line, ""), |(word, rest)| (word, rest.trim()))
}

/// The command that a tidy line names, in full or by its first letters, and its arguments.
pub(super) fn read(line: &str) -> Result<(&'static Command, &str), DebugError> {
    let named = |name: &str| commands().find(|it| it.names.contains(&&*name.to_lowercase()));
    let (word, rest) = line.strip_prefix('>').map_or(split(line), |rest| (">", rest.trim()));
    let (second, after) = split(rest);
    if let Some(command) = named(&format!("{word} {second}")) {
        return Ok((command, after));
    }
    let word = word.to_lowercase();
    let begun: Vec<_> = commands().filter(|it| it.names[0].starts_with(&word)).collect();
    match (named(&word), &begun[..]) {
        (Some(command), _) | (None, &[command]) => Ok((command, rest)),
        (None, []) => {
            let advice = match did_you_mean(&word, command_names()) {
                Some(name) => format!("did you mean \"{name}\"?"),
                None => "\"help\" lists them.".to_owned(),
            };
            Err(format!("\"{word}\" is no command; {advice} To tell the game: > {line}").into())
        }
        (None, several) => {
            let names: Vec<_> = several.iter().map(|command| command.names[0]).collect();
            Err(format!("\"{word}\" could be {}", names.join(" or ")).into())
        }
    }
}

impl Command {
    /// Refuses arguments that are missing or not wanted.
    pub fn check(&self, arguments: &str) -> Result<(), DebugError> {
        let is_wrong = match arguments {
            "" => self.arguments.starts_with(char::is_alphabetic) && self.verb != Verb::Type,
            _ => self.arguments.is_empty(),
        };
        if is_wrong { Err(self.misuse()) } else { Ok(()) }
    }

    pub fn misuse(&self) -> DebugError {
        format!("use \"{}\": {}", self.usage(), self.summary).into()
    }

    fn usage(&self) -> String {
        format!("{} {}", self.names[0], self.arguments).trim_end().to_owned()
    }
}

pub(super) fn help(topic: &str) -> Result<Vec<String>, DebugError> {
    if !topic.is_empty() {
        let is_command = commands().any(|it| it.names.contains(&&*topic.to_lowercase()));
        let (command, entry) = match (read(topic), reference::look_up(topic)) {
            (Ok((command, _)), Ok(entry)) if is_command => (command, Some(entry)),
            (_, Ok(entry)) => return Ok(entry.lines().map(str::to_owned).collect()),
            (_, Err(error @ TopicError::Number(_)))
            | (Err(_), Err(error @ TopicError::Misspelt { .. })) => {
                return Err(error.to_string().into());
            }
            (command, Err(_)) => (command?.0, None),
        };
        let mut lines = vec![format!("{}: {}", command.usage(), command.summary)];
        lines.extend((command.verb == Verb::Break).then(|| PLACES.to_owned()));
        let others = &command.names[1..];
        lines.extend((!others.is_empty()).then(|| format!("Also: {}", others.join(", "))));
        lines.extend(entry.map(|entry| format!("\nIn PAW, {entry}")));
        return Ok(lines);
    }
    let mut lines = Vec::new();
    for (title, commands) in GROUPS {
        lines.push(format!("{title}:"));
        lines.extend(commands.iter().map(|command| {
            let short = command.names[1..].iter().find(|name| name.len() <= 2).unwrap_or(&"");
            format!("  {short:<3}{:<22} {}", command.usage(), command.summary)
        }));
    }
    lines.push("An empty line repeats a step, and goes on with memory or disassemble.".to_owned());
    Ok(lines)
}
