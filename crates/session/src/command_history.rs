//! The commands typed so far, for Up and Down to step through.

#[derive(Default)]
pub(crate) struct CommandHistory {
    lines: Vec<String>,
    /// How many lines back the one on show is; 0 is the one being written.
    steps_back: usize,
    draft: String,
}

impl CommandHistory {
    pub fn add(&mut self, line: &str) {
        let line = line.trim();
        if !line.is_empty() && self.lines.last().is_none_or(|last| last != line) {
            self.lines.push(line.to_owned());
        }
        self.rewind();
    }

    pub fn rewind(&mut self) {
        self.steps_back = 0;
    }

    /// The line to show in place of `typed`, one older (1) or newer (-1), if there is one.
    pub fn step(&mut self, back: isize, typed: &str) -> Option<&str> {
        let steps = self.steps_back.checked_add_signed(back).filter(|&n| n <= self.lines.len())?;
        if std::mem::replace(&mut self.steps_back, steps) == 0 {
            typed.clone_into(&mut self.draft);
        }
        Some(self.lines.get(self.lines.len() - steps).unwrap_or(&self.draft))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn steps_skip_repeats_stop_at_the_ends_and_come_back_to_the_draft() {
        let mut history = CommandHistory::default();
        ["N", "LOOK", " ", "LOOK "].into_iter().for_each(|line| history.add(line));
        let cases = [
            (-1, "GE", None),
            (1, "GE", Some("LOOK")),
            (1, "LOOK", Some("N")),
            (1, "N", None),
            (-1, "N", Some("LOOK")),
            (-1, "LOOK", Some("GE")),
        ];
        for (back, typed, expected) in cases {
            assert_eq!(history.step(back, typed), expected, "{back} from {typed}");
        }
    }
}
