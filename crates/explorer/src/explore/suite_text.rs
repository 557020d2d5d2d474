//! Lays playthroughs out as a test file, with what several begin with written once.

use std::collections::HashSet;

/// A file that is larger than this checks less of what it has checked before.
const MOST_BYTES: usize = 1_900_000;
/// The checks that a repeated step does without, as the file must shrink.
const ECONOMIES: [&[&str]; 3] =
    [&[], &["{exact}", "{prompt}"], &["{exact}", "{prompt}", "{changes"]];
/// A shorter beginning is not worth a name.
const FEWEST_SHARED_STEPS: usize = 4;
/// Well within what a test file allows.
const DEEPEST_INCLUDE: usize = 100;

/// One step of a playthrough.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Played {
    /// With its checks.
    pub text: String,
    pub command: String,
    /// Where it was typed.
    pub room: String,
    pub ending: Option<String>,
}

/// The file, which starts with `top`.
pub(super) fn write(top: &str, mut tests: Vec<Vec<Played>>) -> String {
    tests.sort_by(|a, b| b.cmp(a));
    tests.dedup_by(|shorter, kept| kept.starts_with(shorter));
    let mut text = String::new();
    for spared in ECONOMIES {
        let (names, checked) = Default::default();
        let mut writer = Writer { text: top.into(), spared, names, checked };
        writer.group(&tests, Beginning::default());
        text = writer.text;
        if text.len() <= MOST_BYTES {
            break;
        }
    }
    text
}

/// Steps that are already written.
#[derive(Clone, Copy, Default)]
struct Beginning<'a> {
    name: Option<&'a str>,
    steps: usize,
    includes: usize,
}

struct Writer<'a> {
    text: String,
    spared: &'a [&'a str],
    names: HashSet<String>,
    /// The command and the output of each step so far.
    checked: HashSet<(&'a str, Vec<&'a str>)>,
}

impl<'a> Writer<'a> {
    /// The tests are sorted, and none is the start of another.
    fn group(&mut self, tests: &'a [Vec<Played>], beginning: Beginning) {
        let (first, last) = match tests {
            [] => return,
            [only] => return drop(self.test("", &only[beginning.steps..], beginning)),
            [first, .., last] => (first, last),
        };
        let steps = first.iter().zip(last).take_while(|(a, b)| a == b).count();
        let is_worth_naming =
            steps >= beginning.steps + FEWEST_SHARED_STEPS && beginning.includes < DEEPEST_INCLUDE;
        let name =
            is_worth_naming.then(|| self.test("_", &first[beginning.steps..steps], beginning));
        let beginning = match name.as_deref() {
            None => beginning,
            name => Beginning { name, steps, includes: beginning.includes + 1 },
        };
        tests.chunk_by(|a, b| a[steps] == b[steps]).for_each(|it| self.group(it, beginning));
    }

    /// Gives the test's name.
    fn test(&mut self, prefix: &str, steps: &'a [Played], beginning: Beginning) -> String {
        let title = format!("{prefix}{}", title(steps));
        let numbered = (2..).map(|number| format!("{title} ({number})"));
        let mut names = [title.clone()].into_iter().chain(numbered);
        let name = names.find(|name| self.names.insert(name.clone())).unwrap_or_default();
        self.text += &format!("\n* {name}\n");
        self.text.extend(beginning.name.map(|name| format!(">{{include}} {name}\n")));
        for step in steps {
            let output = step.text.lines().filter(|line| line.starts_with("{exact}")).collect();
            let is_new = self.checked.insert((&step.command, output));
            let is_kept =
                |line: &&str| is_new || !self.spared.iter().any(|it| line.starts_with(it));
            self.text.extend(step.text.split_inclusive('\n').filter(is_kept));
        }
        name
    }
}

/// For example `from Hall through 3 rooms to JUMP in Cliff: death "You fall."`.
fn title(steps: &[Played]) -> String {
    let (Some(first), Some(last)) = (steps.first(), steps.last()) else { return String::new() };
    let rooms: HashSet<_> = steps.iter().map(|step| &step.room).collect();
    let way = match rooms.len() {
        1 => "up to".to_owned(),
        2 if first.room != last.room => format!("from {} to", first.room),
        count => format!("from {} through {count} rooms to", first.room),
    };
    let ending = last.ending.as_ref().map(|it| format!(": {it}")).unwrap_or_default();
    let title = format!("{way} {} in {}{ending}", last.command, last.room);
    title.replace(char::is_control, " ").trim_end().into()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn playthrough(commands: &str, output: &str) -> Vec<Played> {
        let step = |command: char| Played {
            text: format!("> {command}\n{{exact}} {output}\n{{changes none}}\n"),
            command: command.into(),
            room: "Hall".into(),
            ending: None,
        };
        commands.chars().map(step).collect()
    }

    #[test]
    fn a_shared_beginning_is_written_once_and_namesakes_are_numbered() {
        let text = write("", ["ABCDE", "ABCDFE", "AB"].map(|it| playthrough(it, "OK")).into());
        let outline: Vec<_> = text.lines().filter(|it| it.starts_with(['*', '>'])).collect();
        assert_eq!(
            outline.join("/"),
            "* _up to D in Hall/> A/> B/> C/> D/\
             * up to E in Hall/>{include} _up to D in Hall/> F/> E/\
             * up to E in Hall (2)/>{include} _up to D in Hall/> E"
        );
    }

    #[test]
    fn only_a_file_that_is_too_large_checks_a_repeated_text_once() {
        for (length, checks) in [(10, 4), (MOST_BYTES / 3, 2)] {
            let text = write("", vec![playthrough("ABAB", &"x".repeat(length))]);
            assert_eq!(text.matches("{exact}").count(), checks);
            assert_eq!(text.matches("{changes").count(), 4);
        }
    }
}
