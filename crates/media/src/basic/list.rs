//! From a program back to a listing.

use super::{ENTER, NUMBER, REM, escapes, keywords};

/// A line's number is lower, and the first byte of a variable is not.
const FIRST_VARIABLE: u8 = 64;
/// These are values, so no space follows them.
const CONSTANTS: [&str; 3] = ["RND", "INKEY$", "PI"];

/// Lists as much as there is, in plain ASCII that [`Program::parse`](super::Program::parse) reads.
pub fn list(mut program: &[u8]) -> String {
    let mut out = String::new();
    while let [high @ ..FIRST_VARIABLE, low, short, long, rest @ ..] = program {
        let length = usize::from(u16::from_le_bytes([*short, *long])).min(rest.len());
        let body;
        (body, program) = rest.split_at(length);
        out += &format!("{} ", u16::from_be_bytes([*high, *low]));
        statements(body.strip_suffix(&[ENTER]).unwrap_or(body), &mut out);
        out.push('\n');
    }
    out
}

fn statements(body: &[u8], out: &mut String) {
    let (mut is_quoted, mut is_remark, mut owes_space) = (false, false, false);
    let mut codes = body.iter().copied();
    while let Some(code) = codes.next() {
        let is_text = is_quoted || is_remark;
        if code == NUMBER && !is_text {
            codes.nth(4);
            continue;
        }
        if std::mem::take(&mut owes_space) && (is_remark || !b":;,) ".contains(&code)) {
            out.push(' ');
        }
        match keywords().find(|&(it, _)| it == code && !is_text) {
            Some((_, name)) => {
                let is_word = name.starts_with(char::is_alphabetic);
                if is_word
                    && out.ends_with(|it: char| it.is_alphanumeric() || "\")$:.".contains(it))
                {
                    out.push(' ');
                }
                *out += name;
                owes_space = is_word && !CONSTANTS.contains(&name) && !name.ends_with('#');
                is_remark = code == REM;
            }
            None => {
                is_quoted ^= code == b'"';
                escapes::write(code, out);
            }
        }
    }
}
