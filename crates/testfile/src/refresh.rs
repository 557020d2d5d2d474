//! Rewrites recorded checks in place, and leaves every other byte of a file as it is.

use std::collections::HashMap;

use super::{Check, CheckKind};

/// New lines for a recorded check.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Refresh {
    /// The numbers of the check's lines.
    old: Vec<usize>,
    new: Vec<String>,
}

impl Check {
    /// What would make this check say `actual`: the output, the prompt or the list of changes. An
    /// `{ended}` is taken out. There is none for a check in a form that recording never writes.
    pub fn refresh(&self, actual: &str, of_same_step: &[Check]) -> Option<Refresh> {
        if self.vital || self.negated {
            return None;
        }
        let has_exact = of_same_step.iter().any(|it| matches!(it.kind, CheckKind::Exact(_)));
        let line = |word, text| format!("{{{word}}} {text}").trim_end().to_owned();
        let new = match &self.kind {
            CheckKind::Exact(_) => actual.split('\n').map(|text| line("exact", text)).collect(),
            CheckKind::Prompt(_) => vec![line("prompt", actual)],
            CheckKind::Changes(it) if it.is_literal() => vec![format!("{{changes {actual}}}")],
            CheckKind::State(it) if has_exact && it.to_string() == "ended" => Vec::new(),
            _ => return None,
        };
        Some(Refresh { old: [&[self.line], &self.more_lines[..]].concat(), new })
    }
}

impl Refresh {
    /// Applies refreshes to the text that their checks were read from.
    pub fn apply<'a>(refreshes: impl IntoIterator<Item = &'a Refresh>, text: &str) -> String {
        let mut replacements = HashMap::new();
        for Refresh { old, new } in refreshes {
            // Line for line, so that a comment among them stays by its line. The last takes the rest.
            for (index, &line) in old.iter().enumerate() {
                let end = if index + 1 == old.len() { new.len() } else { index + 1 };
                replacements.insert(line, new.get(index..end).unwrap_or_default());
            }
        }
        let (mut rewritten, mut line_end) = (String::new(), "\n");
        for (number, line) in (1..).zip(super::lines(text)) {
            let (content, end) = line.split_at(line.trim_end_matches(['\r', '\n']).len());
            line_end = if end.is_empty() { line_end } else { end };
            match replacements.get(&number) {
                None => rewritten += line,
                Some([]) => {}
                Some(new) => {
                    let indent = &content[..content.len() - content.trim_start().len()];
                    rewritten.extend([indent, &new.join(&format!("{line_end}{indent}")), end]);
                }
            }
        }
        rewritten
    }
}
