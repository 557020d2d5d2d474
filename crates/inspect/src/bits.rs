//! The flags whose bits are separate settings.

use pawprint_database::flag::{INPUT_CONTROL, LIST_CONTROL, PICTURE_CONTROL, SCREEN_MODE};

const MODE_BITS: u8 = 7;

/// What the bits of a flag mean, and what it means that none is set.
fn table(flag: u8) -> Option<(&'static [(u8, &'static str)], &'static str)> {
    Some(match flag {
        PICTURE_CONTROL => (
            &[(32, "pictures off"), (64, "pictures always"), (128, "draw the next picture")],
            "pictures on the first visit",
        ),
        SCREEN_MODE => (&[(64, "wait at each screenful"), (128, "pictures leave the border")], ""),
        INPUT_CONTROL => (
            &[
                (1, "timeout only before the first key"),
                (2, "timeout after a screenful"),
                (4, "timeout at ANYKEY"),
                (8, "type at the foot of the screen"),
                (16, "repeat the typed line"),
                (32, "keep the line after a timeout"),
                (64, "a line is half typed"),
                (128, "timed out"),
            ],
            "no options",
        ),
        LIST_CONTROL => (
            &[(64, "list in a sentence"), (128, "objects were listed")],
            "list one object to a line",
        ),
        _ => return None,
    })
}

/// The meanings of these bits alone.
pub(crate) fn of_bits(flag: u8, bits: u8) -> Vec<&'static str> {
    let known = table(flag).into_iter().flat_map(|(bits, _)| bits);
    known.filter(|(bit, _)| bits & bit != 0).map(|&(_, meaning)| meaning).collect()
}

/// The meaning of a whole value, if the flag is one of these.
pub(crate) fn of_value(flag: u8, value: u8) -> Option<String> {
    let (_, plain) = table(flag)?;
    let mut parts = of_bits(flag, value);
    if flag == SCREEN_MODE {
        parts.insert(0, screen_mode(value & MODE_BITS));
    }
    Some(if parts.is_empty() { plain.into() } else { parts.join(", ") })
}

fn screen_mode(mode: u8) -> &'static str {
    match mode {
        0 => "full-screen pictures",
        1 => "continuous text",
        2 => "pictures scroll away",
        3 => "pictures stay",
        4 => "descriptions stay",
        _ => "no such mode",
    }
}
