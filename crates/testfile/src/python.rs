//! Respells Python's regular expressions, which RegTest takes, where `fancy-regex` reads them otherwise.

const WORD: &str = "0-9A-Za-z_";

pub(super) fn respell(expression: &str) -> String {
    let (mut rest, mut respelt) = (expression, String::new());
    let (mut is_in_class, mut is_ascii) = (false, false);
    // What `is_ascii` was outside each open group.
    let mut outer = Vec::new();
    while let Some(character) = take(&mut rest) {
        match character {
            '\\' => respelt += &escape(&mut rest, is_in_class, is_ascii),
            '[' if !is_in_class => {
                is_in_class = true;
                respelt.push('[');
                for (start, spelling) in [('^', "^"), (']', r"\]")] {
                    if let Some(after) = rest.strip_prefix(start) {
                        respelt += spelling;
                        rest = after;
                    }
                }
            }
            '[' => match posix_class(rest) {
                Some((name, after)) => {
                    respelt += &format!("[:{name}:]");
                    rest = after;
                }
                None => respelt += r"\[",
            },
            '&' | '~' if is_in_class => respelt += &code(character.into()),
            '(' if !is_in_class => {
                let (flags, after) = flags(rest).unwrap_or(("", rest));
                let (kept, is_global) = (flags.replace(['a', 'u'], ""), after.starts_with(')'));
                outer.push(is_ascii);
                is_ascii = flags.contains('a') || (is_ascii && !flags.contains('u'));
                rest = after;
                if flags.is_empty() {
                    respelt.push('(');
                } else if is_global {
                    outer.pop();
                    rest = &after[1..];
                    respelt.extend((!kept.is_empty()).then(|| format!("(?{kept})")));
                } else {
                    respelt += &format!("(?{kept}");
                }
            }
            _ => {
                match character {
                    ']' => is_in_class = false,
                    ')' if !is_in_class => is_ascii = outer.pop().unwrap_or(is_ascii),
                    _ => {}
                }
                respelt.push(character);
            }
        }
    }
    respelt
}

fn take(rest: &mut &str) -> Option<char> {
    let character = rest.chars().next()?;
    *rest = &rest[character.len_utf8()..];
    Some(character)
}

fn code(number: u32) -> String {
    format!(r"\x{{{number:X}}}")
}

/// The letters of `?ai)` or `?a:`, and what follows them.
fn flags(text: &str) -> Option<(&str, &str)> {
    let text = text.strip_prefix('?')?;
    let (flags, after) = text.split_at(text.find(|it| !"aimsux-".contains(it))?);
    (!flags.is_empty() && after.starts_with([')', ':'])).then_some((flags, after))
}

/// Python has no `[:alpha:]`, but nobody who writes it means its letters.
fn posix_class(text: &str) -> Option<(&str, &str)> {
    let (name, after) = text.strip_prefix(':')?.split_once(":]")?;
    (!name.is_empty() && name.bytes().all(|it| it.is_ascii_lowercase())).then_some((name, after))
}

fn escape(rest: &mut &str, is_in_class: bool, is_ascii: bool) -> String {
    // Outside a class, one or two digits are a back-reference, unless the first is 0.
    let digits = rest.bytes().take(3).take_while(|it| (b'0'..=b'7').contains(it)).count();
    if let Ok(number) = u32::from_str_radix(&rest[..digits], 8)
        && (digits == 3 || is_in_class || rest.starts_with('0'))
    {
        *rest = &rest[digits..];
        return code(number);
    }
    let Some(letter) = take(rest) else { return "\\".into() };
    let class = |members| format!("[{}{members}]", if letter.is_uppercase() { "^" } else { "" });
    match letter {
        'Z' => r"\z".into(),
        '<' | '>' => letter.into(),
        'b' if is_in_class => code(8),
        'w' | 'W' if is_ascii => class(WORD),
        'd' | 'D' if is_ascii => class("0-9"),
        's' | 'S' if is_ascii => class(r"\x20\x09-\x0D"),
        'b' if is_ascii => format!("(?:(?<=[{WORD}])(?![{WORD}])|(?<![{WORD}])(?=[{WORD}]))"),
        'B' if is_ascii => format!("(?:(?<=[{WORD}])(?=[{WORD}])|(?<![{WORD}])(?![{WORD}]))"),
        _ => format!("\\{letter}"),
    }
}
