//! Guesses which name a mistyped one stands for.

/// A word up to this long is one edit from many others, so its first letter must be right.
const SHORT_WORD: usize = 4;
/// From this length, the start of a name stands for it, as a word's stored letters do in PAW.
const SHORTEST_PREFIX: usize = 4;

/// The one of `known` that `typed` is most likely a slip for, if any is near. Case does not count.
pub fn did_you_mean<'a>(typed: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let typed = typed.to_lowercase();
    let length = typed.chars().count();
    let near = known.into_iter().filter_map(|name| {
        let lower = name.to_lowercase();
        let distance = strsim::osa_distance(&typed, &lower);
        let is_slip = distance <= (length + 1) / 3
            && (length > SHORT_WORD || lower.chars().next() == typed.chars().next());
        let is_prefix = length >= SHORTEST_PREFIX && lower.starts_with(&typed);
        (is_slip || is_prefix).then_some((distance, name))
    });
    near.min().map(|(_, name)| name)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_likely_slip_gets_a_suggestion() {
        let known = ["undo", "set", "restore", "restart", "MESSAGE", "transcript", "cañón"];
        let cases = [
            ("two letters change places", "udno", Some("undo")),
            ("case does not count", "mesage", Some("MESSAGE")),
            ("the nearest wins", "restare", Some("restart")),
            ("a name cut short", "trans", Some("transcript")),
            ("a long word's first letter", "nessage", Some("MESSAGE")),
            ("letters are counted, not bytes", "canon", Some("cañón")),
            ("another short word", "get", None),
            ("nothing like it", "xyzzy", None),
            ("nothing at all", "", None),
        ];
        for (why, typed, meant) in cases {
            assert_eq!(did_you_mean(typed, known), meant, "{why}");
        }
    }
}
