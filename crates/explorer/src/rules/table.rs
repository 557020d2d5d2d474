//! A process table, arranged so that most entries are passed over at a glance.

use pawprint_database::{ANY_WORD, Condact, NO_WORD, Op, Process, Variable};

use super::World;

pub(super) struct Table {
    pub headings: Vec<Heading>,
    pub bodies: Vec<Body>,
    /// For each verb in turn, a bit for each entry that it matches.
    by_verb: Vec<u64>,
}

#[derive(Clone, Copy)]
pub(super) struct Heading {
    /// `None` matches any.
    pub noun: Option<u8>,
    /// The entry's first condact if that tests a flag; otherwise always true.
    pub guard: FlagTest,
}

pub(super) struct Body {
    pub steps: Box<[Step]>,
    /// The index that follows the last condition.
    pub conditions_end: usize,
}

#[derive(Clone, Copy)]
pub(super) struct Step {
    pub op: Op,
    pub args: [u8; 2],
    pub marks_done: bool,
    /// What the condact comes to, if it only compares a flag with a number.
    pub test: Option<FlagTest>,
}

/// True if a flag has one of `count` values, from `lowest` upward and round through 0.
#[derive(Clone, Copy)]
pub(super) struct FlagTest {
    flag: u8,
    lowest: u8,
    count: u16,
}

impl FlagTest {
    const ALWAYS: Self = Self { flag: 0, lowest: 0, count: 256 };

    fn of(condact: &Condact) -> Option<Self> {
        let condition = condact.condition()?;
        let (Variable::Flag(flag), values) = (condition.variable, condition.values) else {
            return None;
        };
        let lowest = values.iter().find(|value| !values.contains(value.wrapping_sub(1)));
        Some(Self { flag, lowest: lowest.unwrap_or(0), count: values.iter().count() as u16 })
    }

    pub fn holds(self, world: &World) -> bool {
        u16::from(world.flag(self.flag).wrapping_sub(self.lowest)) < self.count
    }
}

impl Step {
    fn new(condact: &Condact) -> Self {
        let Condact { op, args, .. } = *condact;
        // PROCESS never marks the command as done; the others do if they succeed.
        let is_plain = !matches!(op, Op::Process | Op::Parse | Op::Move | Op::RamLoad);
        Self { op, args, marks_done: is_plain && !op.is_condition(), test: FlagTest::of(condact) }
    }
}

impl Table {
    pub fn new(process: &Process) -> Self {
        let particular = |word: u8| (word != ANY_WORD && word != NO_WORD).then_some(word);
        let width = process.entries.len().div_ceil(64);
        let mut table = Self { headings: vec![], bodies: vec![], by_verb: vec![0; 256 * width] };
        for (index, entry) in process.entries.iter().enumerate() {
            for verb in particular(entry.verb).map_or(0..=255, |verb| verb..=verb) {
                table.by_verb[usize::from(verb) * width + index / 64] |= 1 << (index % 64);
            }
            let guard = entry.condacts.first().and_then(FlagTest::of).unwrap_or(FlagTest::ALWAYS);
            table.headings.push(Heading { noun: particular(entry.noun), guard });
            let last = entry.condacts.iter().rposition(|condact| condact.op.is_condition());
            table.bodies.push(Body {
                steps: entry.condacts.iter().map(Step::new).collect(),
                conditions_end: last.map_or(0, |last| last + 1),
            });
        }
        table
    }

    /// The first entry, from `from` on, whose words match the sentence.
    #[inline]
    pub fn next_match(&self, from: usize, verb: u8, noun: u8) -> Option<usize> {
        let width = self.by_verb.len() / 256;
        let mut wanted = u64::MAX << (from % 64);
        for word in from / 64..width {
            let mut bits = self.by_verb[usize::from(verb) * width + word] & wanted;
            while bits != 0 {
                let index = word * 64 + bits.trailing_zeros() as usize;
                if self.headings[index].noun.is_none_or(|own| own == noun) {
                    return Some(index);
                }
                bits &= bits - 1;
            }
            wanted = u64::MAX;
        }
        None
    }
}
