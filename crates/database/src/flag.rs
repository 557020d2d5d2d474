//! The flags that the interpreter gives a meaning. Flags 11 to 28 and 60 up are the author's.

pub use crate::summary::flag_summary as summary;

macro_rules! flags {
    ($($number:literal $constant:ident $name:literal)*) => {
        $(pub const $constant: u8 = $number;)*

        /// The name of a system flag.
        pub const fn name(flag: u8) -> Option<&'static str> {
            match flag {
                $($number => Some($name),)*
                _ => None,
            }
        }
    };
}

/// The system flag of this name, in any letter case and with `-` or a space for `_`.
pub fn by_name(wanted: &str) -> Option<u8> {
    let wanted = wanted.trim().to_ascii_lowercase().replace(['-', ' '], "_");
    (0..=RESERVED).find(|&flag| name(flag) == Some(&wanted))
}

/// Whether the interpreter uses the flag for the sentence, the screen or the turn count.
pub fn is_bookkeeping(number: u8) -> bool {
    matches!(number, 1 | 29 | 31..=36 | 39..=51 | 53..=59)
}

flags! {
    0 DARK "dark"
    1 CARRIED_COUNT "carried_count"
    2 DESCRIBE_TIMER "describe_timer"
    3 DARK_DESCRIBE_TIMER "dark_describe_timer"
    4 UNLIT_DESCRIBE_TIMER "unlit_describe_timer"
    5 TURN_TIMER_1 "turn_timer_1"
    6 TURN_TIMER_2 "turn_timer_2"
    7 TURN_TIMER_3 "turn_timer_3"
    8 TURN_TIMER_4 "turn_timer_4"
    9 DARK_TURN_TIMER "dark_turn_timer"
    10 UNLIT_TURN_TIMER "unlit_turn_timer"
    29 PICTURE_CONTROL "picture_control"
    30 SCORE "score"
    31 TURNS_LOW "turns_low"
    32 TURNS_HIGH "turns_high"
    33 VERB "verb"
    34 NOUN1 "noun1"
    35 ADJECTIVE1 "adjective1"
    36 ADVERB "adverb"
    37 MAX_CARRIED "max_carried"
    38 LOCATION "location"
    39 SCROLL_TOP "scroll_top"
    40 SCREEN_MODE "screen_mode"
    41 SPLIT_LINE "split_line"
    42 PROMPT "prompt"
    43 PREPOSITION "preposition"
    44 NOUN2 "noun2"
    45 ADJECTIVE2 "adjective2"
    46 PRONOUN_NOUN "pronoun_noun"
    47 PRONOUN_ADJECTIVE "pronoun_adjective"
    48 TIMEOUT "timeout"
    49 INPUT_CONTROL "input_control"
    50 DOALL_LOCATION "doall_location"
    51 OBJECT "object"
    52 STRENGTH "strength"
    53 LIST_CONTROL "list_control"
    54 OBJECT_LOCATION "object_location"
    55 OBJECT_WEIGHT "object_weight"
    56 OBJECT_CONTAINER "object_container"
    57 OBJECT_WEARABLE "object_wearable"
    58 MATCH_WORDS "match_words"
    59 RESERVED "reserved"
}
