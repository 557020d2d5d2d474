//! What each of the author's flags is evidently for, judged by how the rules use it.

use pawprint_database::{
    ANY_WORD, ByteSet, Condact, Database, Entry, NO_WORD, Op, Operand, Score, Target, Value,
    WordKind, flag,
};

use crate::Subject;
use crate::xref::meaning_of_flag;

/// How deep PROCESS calls can go.
const DEEPEST_CALL: usize = 9;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Role {
    Score,
    Character,
    Location,
    ObjectPlace,
    Word,
    Random,
    Countdown,
    Counter,
    Switch,
    Stage,
    Scratch,
    Unset,
}

impl Role {
    fn name(self) -> &'static str {
        match self {
            Self::Score => "the score",
            Self::Character => "a character's place",
            Self::Location => "a location",
            Self::ObjectPlace => "an object's place",
            Self::Word => "a word",
            Self::Random => "a random number",
            Self::Countdown => "a countdown",
            Self::Counter => "a counter",
            Self::Switch => "a switch",
            Self::Stage => "one of several states",
            Self::Scratch => "a working value",
            Self::Unset => "set by no rule",
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Purpose {
    role: Role,
    /// For example `set by OPEN DOOR`.
    setter: Option<String>,
}

/// A verb and a noun, each `NO_WORD` if it may be any.
type Command = [u8; 2];

/// All that the rules do with one flag.
#[derive(Clone, Default)]
struct Evidence {
    is_used: bool,
    stores: Vec<Value>,
    /// The commands that raise it or give it a value other than 0, and the processes that do so
    /// whatever is typed.
    commands: Vec<Command>,
    processes: Vec<u8>,
    falls_by_itself: bool,
    meets_player: bool,
    moves_player: bool,
    is_score: bool,
}

impl Subject {
    /// What one of the author's flags evidently is, such as `a switch`. None if no rule names it.
    pub fn flag_role(&self, number: u8) -> Option<&'static str> {
        Some(self.purpose(number)?.role.name())
    }

    /// For example `set by OPEN DOOR`.
    pub(crate) fn flag_setter(&self, number: u8) -> Option<&str> {
        self.purpose(number)?.setter.as_deref()
    }

    /// For example `a switch, set by OPEN DOOR`.
    pub(crate) fn flag_purpose(&self, number: u8) -> Option<String> {
        let role = self.flag_role(number)?;
        Some(self.flag_setter(number).map_or(role.into(), |setter| format!("{role}, {setter}")))
    }

    pub(crate) fn flag_holds_location(&self, number: u8) -> bool {
        self.purpose(number).is_some_and(|it| matches!(it.role, Role::Character | Role::Location))
    }

    fn purpose(&self, number: u8) -> Option<&Purpose> {
        let all = self.purposes.get_or_init(|| {
            let judge = |(number, evidence): (u8, Evidence)| {
                (evidence.is_used && flag::name(number).is_none())
                    .then(|| Purpose { role: evidence.role(), setter: evidence.setter(self) })
            };
            (0..=u8::MAX).zip(gather(self.database())).map(judge).collect()
        });
        all[usize::from(number)].as_ref()
    }
}

fn gather(database: &Database) -> Vec<Evidence> {
    let mut all = vec![Evidence::default(); 256];
    if let Some(score) = Score::find(database) {
        all[usize::from(score.flag)].is_score = true;
    }
    for ((process, table), caller) in (0..=u8::MAX).zip(&database.processes).zip(callers(database))
    {
        for entry in &table.entries {
            // Outside the response table and what it calls, a heading is only a label.
            let command = caller.map(|it| narrowed(it, entry)).filter(|it| *it != [NO_WORD; 2]);
            for condact in &entry.condacts {
                note_reads(&mut all, condact);
                // EXTERN's number is seldom meant as a flag.
                for (target, value) in condact.effects().filter(|_| condact.op != Op::Extern) {
                    if let Target::Flag(number) = target {
                        all[usize::from(number)].note_store(value, command, process);
                    }
                }
            }
        }
    }
    all
}

fn note_reads(all: &mut [Evidence], condact: &Condact) {
    for (index, (operand, number)) in condact.operands().enumerate() {
        // RAMLOAD's number is only a limit.
        if !matches!(operand, Operand::Flag(_)) || condact.op == Op::RamLoad {
            continue;
        }
        let evidence = &mut all[usize::from(number)];
        evidence.is_used = true;
        match (condact.op, condact.args[1 - index]) {
            (Op::Same | Op::NotSame, flag::LOCATION) => evidence.meets_player = true,
            (Op::CopyFF, flag::LOCATION) if index == 0 => evidence.moves_player = true,
            _ => {}
        }
    }
}

/// For each process that a response can reach, what the commands that reach it have in common.
fn callers(database: &Database) -> Vec<Option<Command>> {
    let mut callers = vec![None; 256];
    callers[0] = Some([NO_WORD; 2]);
    for _ in 0..DEEPEST_CALL {
        for (process, table) in database.processes.iter().enumerate().take(callers.len()) {
            let Some(caller) = callers[process] else { continue };
            for entry in &table.entries {
                let command = narrowed(caller, entry);
                for call in entry.condacts.iter().filter(|it| it.op == Op::Process) {
                    let known = callers[usize::from(call.args[0])].get_or_insert(command);
                    *known =
                        [0, 1].map(|i| if known[i] == command[i] { known[i] } else { NO_WORD });
                }
            }
        }
    }
    callers
}

fn narrowed(command: Command, entry: &Entry) -> Command {
    let word = |own, outer| if own == ANY_WORD || own == NO_WORD { outer } else { own };
    [word(entry.verb, command[0]), word(entry.noun, command[1])]
}

impl Evidence {
    fn note_store(&mut self, value: Value, command: Option<Command>, process: u8) {
        if value != Value::Number(0) {
            self.stores.push(value);
        }
        match (value, command) {
            (Value::Minus(1), None) => self.falls_by_itself = true,
            (Value::Number(0) | Value::Minus(_) | Value::MinusFlag(_), _) => {}
            (_, Some(command)) => self.commands.push(command),
            (_, None) => self.processes.push(process),
        }
    }

    fn role(&self) -> Role {
        let any = |test: fn(Value) -> bool| self.stores.iter().copied().any(test);
        let all = |test: fn(Value) -> bool| self.stores.iter().copied().all(test);
        let number = |value: &Value| if let Value::Number(it) = value { Some(*it) } else { None };
        let numbers = self.stores.iter().filter_map(number).collect::<ByteSet>().iter().count();
        // A copy of the player's location that MOVE changes is only looking for exits.
        let walks = any(is_exit) && (numbers > 0 || !any(|it| it == Value::Flag(flag::LOCATION)));
        let roams = walks || (numbers > 1 && self.processes.len() > 1);
        let is_word = |value| match value {
            Value::Flag(from) => matches!(meaning_of_flag(from, 0), Some(Operand::Word(_))),
            _ => false,
        };
        if self.stores.is_empty() {
            Role::Unset
        } else if self.is_score {
            Role::Score
        } else if self.meets_player && !self.moves_player && roams {
            Role::Character
        } else if self.meets_player || all(|it| is_exit(it) || it == Value::Flag(flag::LOCATION)) {
            Role::Location
        } else if all(|it| matches!(it, Value::PlaceOf(_))) {
            Role::ObjectPlace
        } else if all(is_word) {
            Role::Word
        } else if all(|it| it == Value::Random) {
            Role::Random
        } else if !all(|it| matches!(it, Value::Number(_) | Value::Plus(_) | Value::Minus(_))) {
            Role::Scratch
        } else if self.falls_by_itself && !any(|it| it == Value::Plus(1)) {
            Role::Countdown
        } else if !all(|it| matches!(it, Value::Number(_))) {
            Role::Counter
        } else if numbers == 1 {
            Role::Switch
        } else {
            Role::Stage
        }
    }

    /// Names the command that most often sets the flag, and by choice one with both its words.
    fn setter(&self, subject: &Subject) -> Option<String> {
        let rank = |command: &&Command| {
            let times = self.commands.iter().filter(|it| it == command).count();
            (command.map(|word| word != NO_WORD), times)
        };
        let Some(&[verb, noun]) = self.commands.iter().rev().max_by_key(rank) else {
            let first = self.processes.first()?;
            let more = if self.processes.iter().all(|it| it == first) { "" } else { " and others" };
            return Some(format!("set in process {first}{more}"));
        };
        let mut words = subject.word_name(WordKind::Verb, verb);
        if noun != NO_WORD {
            words = format!("{words} {}", subject.word_name(WordKind::Noun, noun));
        }
        let is_alone =
            self.processes.is_empty() && self.commands.iter().all(|it| *it == [verb, noun]);
        Some(format!("set by {words}{}", if is_alone { "" } else { " and others" }))
    }
}

fn is_exit(value: Value) -> bool {
    value == Value::Exit
}
