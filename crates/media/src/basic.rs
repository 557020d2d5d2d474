//! Sinclair BASIC, from a listing to the bytes of a program.
//!
//! Each line has a number, higher than the last. Keywords may be in either case, and `GO TO` and
//! its like may be one word. Empty lines, and those that start with `#`, are skipped. Syntax is
//! left for the Spectrum to check.

/// The code of the first of the [`KEYWORDS`].
pub const FIRST_KEYWORD: u8 = 165;

/// In the order of their codes.
#[rustfmt::skip]
pub const KEYWORDS: [&str; 91] = [
    "RND", "INKEY$", "PI", "FN", "POINT", "SCREEN$", "ATTR", "AT", "TAB", "VAL$", "CODE", "VAL",
    "LEN", "SIN", "COS", "TAN", "ASN", "ACS", "ATN", "LN", "EXP", "INT", "SQR", "SGN", "ABS",
    "PEEK", "IN", "USR", "STR$", "CHR$", "NOT", "BIN", "OR", "AND", "<=", ">=", "<>", "LINE",
    "THEN", "TO", "STEP", "DEF FN", "CAT", "FORMAT", "MOVE", "ERASE", "OPEN #", "CLOSE #",
    "MERGE", "VERIFY", "BEEP", "CIRCLE", "INK", "PAPER", "FLASH", "BRIGHT", "INVERSE", "OVER",
    "OUT", "LPRINT", "LLIST", "STOP", "READ", "DATA", "RESTORE", "NEW", "BORDER", "CONTINUE",
    "DIM", "REM", "FOR", "GO TO", "GO SUB", "INPUT", "LOAD", "LIST", "LET", "PAUSE", "NEXT",
    "POKE", "PRINT", "PLOT", "RUN", "SAVE", "RANDOMIZE", "IF", "CLS", "DRAW", "CLEAR", "RETURN",
    "COPY",
];

const BIN: u8 = 196;
const DEF_FN: u8 = 206;
const REM: u8 = 234;
/// Comes before the five bytes of a number's value.
const NUMBER: u8 = 14;
const ENTER: u8 = 13;
const LAST_LINE: u16 = 9999;

/// What is wrong with a listing.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line} of the listing {fault}")]
#[non_exhaustive]
pub struct BasicError {
    /// Counted from 1 in the text. It is not BASIC's line number.
    pub line: usize,
    pub fault: String,
}

/// The program as it lies in memory or on tape.
pub fn tokenize(listing: &str) -> Result<Vec<u8>, BasicError> {
    let (mut program, mut previous) = (Vec::new(), None);
    for (index, text) in listing.trim_start_matches('\u{FEFF}').lines().enumerate() {
        let text = text.trim();
        if text.is_empty() || text.starts_with('#') {
            continue;
        }
        let error = |fault: String| BasicError { line: index + 1, fault };
        let (digits, rest) = text.split_at(span(text.as_bytes(), u8::is_ascii_digit));
        let number = digits.parse().ok().filter(|&number: &u16| number <= LAST_LINE);
        let number = number.ok_or_else(|| error("must start with a number up to 9999".into()))?;
        if let Some(previous) = previous.replace(number).filter(|&previous| previous >= number) {
            return Err(error(format!("is numbered {number}, but comes after {previous}")));
        }
        let codes: Result<Vec<_>, _> = rest.chars().map(code).collect();
        let body = codes.and_then(|codes| statements(&codes)).map_err(error)?;
        let length = u16::try_from(body.len()).map_err(|_| error("is too long".into()))?;
        program.extend([number.to_be_bytes(), length.to_le_bytes()].as_flattened());
        program.extend(body);
    }
    Ok(program)
}

fn code(letter: char) -> Result<u8, String> {
    match letter {
        '£' => Ok(96),
        '©' => Ok(127),
        '↑' => Ok(b'^'),
        '\t' => Ok(b' '),
        ' '..='~' => Ok(letter as u8),
        _ => Err(format!("has {letter:?}, which the Spectrum lacks; use CHR$")),
    }
}

fn span(text: &[u8], belongs: impl Fn(&u8) -> bool) -> usize {
    text.iter().take_while(|&byte| belongs(byte)).count()
}

fn statements(mut text: &[u8]) -> Result<Vec<u8>, String> {
    let mut out = Vec::new();
    let (mut last_keyword, mut in_parameters) = (0, false);
    while let [first, rest @ ..] = text.trim_ascii_start() {
        text = text.trim_ascii_start();
        if let Some((keyword, rest)) = keyword(text) {
            out.push(keyword);
            (text, last_keyword, in_parameters) = (rest, keyword, keyword == DEF_FN);
            if keyword == REM {
                out.extend(rest.strip_prefix(b" ").unwrap_or(rest));
                break;
            }
            continue;
        }
        let is_binary = std::mem::take(&mut last_keyword) == BIN;
        let (length, value) = match first {
            b'"' => {
                let end = rest.iter().position(|&byte| byte == b'"');
                (end.ok_or("has a string with no closing quote")? + 2, None)
            }
            b'0'..=b'9' | b'.' => number(text, is_binary).map(|(length, it)| (length, Some(it)))?,
            _ => (span(text, u8::is_ascii_alphanumeric).max(1), None),
        };
        // DEF FN keeps room after each parameter for its value.
        if in_parameters && b",)".contains(first) && out.last() != Some(&b'(') {
            out.extend([NUMBER, 0, 0, 0, 0, 0]);
        }
        in_parameters &= *first != b')';
        out.extend(&text[..length]);
        out.extend(value.into_iter().flat_map(|value| [NUMBER].into_iter().chain(value)));
        text = &text[length..];
    }
    out.push(ENTER);
    Ok(out)
}

/// The longest keyword that the text starts with, unless it is the start of a name.
fn keyword(text: &[u8]) -> Option<(u8, &[u8])> {
    let after = |name: &str| {
        let rest = name.split(' ').try_fold(text, |text, word| {
            let (start, rest) = text.trim_ascii_start().split_at_checked(word.len())?;
            start.eq_ignore_ascii_case(word.as_bytes()).then_some(rest)
        })?;
        let runs_on = name.ends_with(char::is_alphabetic)
            && rest.first().is_some_and(u8::is_ascii_alphabetic);
        (!runs_on).then_some(rest)
    };
    let found = (FIRST_KEYWORD..=u8::MAX).zip(KEYWORDS);
    found.filter_map(|(code, name)| Some((code, after(name)?))).min_by_key(|(_, rest)| rest.len())
}

/// The length of the number that the text starts with, and its value in the calculator's form.
fn number(text: &[u8], is_binary: bool) -> Result<(usize, [u8; 5]), String> {
    let mut length = span(text, |byte| byte.is_ascii_digit() || *byte == b'.');
    if let [b'e' | b'E', rest @ ..] = &text[length..] {
        let sign = usize::from(matches!(rest.first(), Some(b'+' | b'-')));
        let digits = span(&rest[sign..], u8::is_ascii_digit);
        length += if digits > 0 { 1 + sign + digits } else { 0 };
    }
    let spelling = String::from_utf8_lossy(&text[..length]);
    let value = match is_binary {
        true => u16::from_str_radix(&spelling, 2).ok().map(f64::from),
        false => spelling.parse().ok(),
    };
    let bytes = value.and_then(five_bytes);
    Ok((length, bytes.ok_or(format!("has {spelling}, which is no number that BASIC can hold"))?))
}

fn five_bytes(value: f64) -> Option<[u8; 5]> {
    if value == f64::from(value as u16) {
        let [low, high] = (value as u16).to_le_bytes();
        return Some([0, 0, low, high, 0]);
    }
    // Rounds 52 bits of fraction to 31. A carry runs on into the exponent, as it should.
    let bits = (value.to_bits() + (1 << 20)) >> 21;
    let exponent = u8::try_from((bits >> 31).checked_sub(1022 - 128)?).ok()?;
    let [a, b, c, d] = (bits as u32 & 0x7FFF_FFFF).to_be_bytes();
    Some([exponent, a, b, c, d])
}
