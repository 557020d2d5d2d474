//! Reads a name from a fixed list as people type it: in any case, and cut short.

/// The value whose name, or one of whose other names, is meant. Otherwise the first names of the
/// candidates: several if the text is ambiguous, none if it is unknown.
pub(crate) fn choose<T: Copy>(
    typed: &str,
    choices: &[(T, &[&'static str])],
) -> Result<T, Vec<&'static str>> {
    let typed = letters(typed);
    let matching = |fits: &dyn Fn(String) -> bool| -> Vec<_> {
        choices.iter().filter(|(_, names)| names.iter().any(|name| fits(letters(name)))).collect()
    };
    let singular = typed.strip_suffix('s').unwrap_or(&typed);
    let mut found = matching(&|name| name == typed || name == singular);
    if found.is_empty() && !typed.is_empty() {
        found = matching(&|name| name.starts_with(&typed));
    }
    match found[..] {
        [&(value, _)] => Ok(value),
        _ => Err(found.iter().map(|(_, names)| names[0]).collect()),
    }
}

fn letters(text: &str) -> String {
    text.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}
