//! Whole-number expressions, with Rust's order of operators. A true comparison is 1.

use super::first_word;

type Symbol<'a> = &'a dyn Fn(&str) -> Result<i64, String>;
type Operation = fn(i64, i64) -> Option<i64>;

/// Each with its precedence. One that starts like another comes before it.
const OPERATORS: [(&str, u8, Operation); 15] = [
    ("<<", 5, |a, b| a.checked_shl(b.try_into().ok()?)),
    (">>", 5, |a, b| a.checked_shr(b.try_into().ok()?)),
    ("==", 1, |a, b| Some((a == b).into())),
    ("!=", 1, |a, b| Some((a != b).into())),
    ("<=", 1, |a, b| Some((a <= b).into())),
    (">=", 1, |a, b| Some((a >= b).into())),
    ("<", 1, |a, b| Some((a < b).into())),
    (">", 1, |a, b| Some((a > b).into())),
    ("|", 2, |a, b| Some(a | b)),
    ("^", 3, |a, b| Some(a ^ b)),
    ("&", 4, |a, b| Some(a & b)),
    ("+", 6, i64::checked_add),
    ("-", 6, i64::checked_sub),
    ("*", 7, i64::checked_mul),
    ("/", 7, i64::checked_div),
];

pub fn evaluate(text: &str, here: i64, symbol: Symbol) -> Result<i64, String> {
    let mut parser = Parser { rest: text, here, symbol };
    let value = parser.binary(0)?;
    match parser.rest.trim() {
        "" => Ok(value),
        rest => Err(format!("expected an operator at `{rest}`")),
    }
}

struct Parser<'a> {
    rest: &'a str,
    here: i64,
    symbol: Symbol<'a>,
}

impl Parser<'_> {
    fn eat(&mut self, token: &str) -> bool {
        self.rest.trim_start().strip_prefix(token).map(|rest| self.rest = rest).is_some()
    }

    /// Takes in operators that bind more tightly than `floor`.
    fn binary(&mut self, floor: u8) -> Result<i64, String> {
        let mut value = self.term()?;
        while let Some(&(sign, precedence, operation)) =
            OPERATORS.iter().find(|(sign, ..)| self.rest.trim_start().starts_with(sign))
            && precedence > floor
        {
            self.eat(sign);
            let right = self.binary(precedence)?;
            value =
                operation(value, right).ok_or(format!("{value} {sign} {right} has no value"))?;
        }
        Ok(value)
    }

    fn term(&mut self) -> Result<i64, String> {
        if self.eat("(") {
            let value = self.binary(0)?;
            return if self.eat(")") { Ok(value) } else { Err("a bracket is left open".into()) };
        }
        if self.eat("-") {
            return Ok(-self.term()?);
        }
        if self.eat("~") {
            return Ok(!self.term()?);
        }
        let start = self.rest.trim_start();
        if let [b'\'', character, b'\'', ..] = *start.as_bytes() {
            self.rest = &start[3..];
            return Ok(character.into());
        }
        let prefixed = [("$", 16), ("%", 2)].into_iter().find(|(prefix, _)| self.eat(prefix));
        let radix = prefixed.map_or(10, |(_, radix)| radix);
        let word;
        (word, self.rest) = first_word(self.rest);
        match word.chars().next() {
            None if radix == 16 => Ok(self.here),
            Some(first) if radix == 10 && !first.is_ascii_digit() => (self.symbol)(word),
            _ => i64::from_str_radix(word, radix)
                .map_err(|_| format!("expected a value at `{start}`")),
        }
    }
}
