//! What each system flag is for.

use crate::flag;

/// What the interpreter does with a system flag.
pub const fn flag_summary(number: u8) -> Option<&'static str> {
    use flag::*;
    Some(match number {
        DARK => {
            "It is dark while this is not 0: SM0 replaces the description unless object 0, the \
             light, is present. Only the game's rules change it."
        }
        CARRIED_COUNT => {
            "How many objects the player carries, not counting those worn. The object actions \
             keep it right."
        }
        DESCRIBE_TIMER => "Falls by 1, down to 0, each time a location is described.",
        DARK_DESCRIBE_TIMER => {
            "Falls by 1, down to 0, each time a location is described while flag 0 is set."
        }
        UNLIT_DESCRIBE_TIMER => {
            "Falls by 1, down to 0, each time a location is too dark to describe."
        }
        TURN_TIMER_1..=TURN_TIMER_4 => "Falls by 1, down to 0, every turn, just after process 2.",
        DARK_TURN_TIMER => "Falls by 1, down to 0, every turn while flag 0 is set.",
        UNLIT_TURN_TIMER => {
            "Falls by 1, down to 0, every turn while flag 0 is set and object 0 is absent."
        }
        PICTURE_CONTROL => {
            "When pictures are drawn: 32 never, 64 every time, and 128 at the next description. \
             With none of these, on the first visit. GRAPHIC sets it."
        }
        SCORE => "The score, which SCORE prints. Only the game's rules change it.",
        TURNS_LOW => "The count of turns is this plus 256 times flag 32.",
        TURNS_HIGH => "The count of turns is 256 times this plus flag 31.",
        VERB => "The sentence's verb, or 255 for none. Changing it changes which entries match.",
        NOUN1 => {
            "The sentence's first noun, or 255 for none. Changing it changes which entries match."
        }
        ADJECTIVE1 => "The adjective of the first noun, or 255 for none. ADJECT1 tests it.",
        ADVERB => "The sentence's adverb, or 255 for none. ADVERB tests it.",
        MAX_CARRIED => "How many objects the player can carry: 4 at the start. ABILITY sets it.",
        LOCATION => "Where the player is. Storing a number here moves the player, as GOTO does.",
        SCROLL_TOP => "24 less the first row that scrolls, in modes 3 and 4. PROTECT sets it.",
        SCREEN_MODE => {
            "The screen mode, 0 to 4; plus 64 to wait at each screenful, and 128 to keep pictures \
             from colouring the border. MODE sets it."
        }
        SPLIT_LINE => {
            "24 less the row where text starts below a picture. A value outside 4 to 24 is taken \
             as 12. LINE sets it."
        }
        PROMPT => {
            "The system message that asks for a command, or 0 for one of SM2 to SM5 at random. \
             PROMPT sets it."
        }
        PREPOSITION => "The sentence's preposition, or 255 for none. PREP tests it.",
        NOUN2 => "The sentence's second noun, or 255 for none. NOUN2 tests it.",
        ADJECTIVE2 => "The adjective of the second noun, or 255 for none. ADJECT2 tests it.",
        PRONOUN_NOUN => {
            "The noun that IT stands for, or 255 for none. Nouns below 50 are names, and are \
             never kept here."
        }
        PRONOUN_ADJECTIVE => "The adjective of the noun that IT stands for, or 255 for none.",
        TIMEOUT => {
            "How long the player has to type, in steps of 1.28 seconds, or 0 for ever. TIME sets \
             it."
        }
        INPUT_CONTROL => {
            "The options of TIME (1, 2 and 4) and those of INPUT (as 8, 16 and 32). The \
             interpreter adds 64 while it holds a half-typed line, and 128 after a timeout."
        }
        DOALL_LOCATION => "The place whose objects DOALL is going through.",
        OBJECT => {
            "The referenced object, whose name a text prints for _, or 255 for none. WHATO and \
             most object actions set it."
        }
        STRENGTH => {
            "The weight that the player can carry and wear: 10 at the start. ABILITY sets it."
        }
        LIST_CONTROL => {
            "With 64, objects are listed in a sentence and not a line each. LISTOBJ and LISTAT \
             add 128 if they listed any, and take it away if not."
        }
        OBJECT_LOCATION => "Where the referenced object was when it became so.",
        OBJECT_WEIGHT => "The weight of the referenced object, with its contents.",
        OBJECT_CONTAINER => "128 if the referenced object is a container, or else 0.",
        OBJECT_WEARABLE => "128 if the referenced object can be worn, or else 0.",
        MATCH_WORDS => {
            "With 128, entries in processes 1 and 2 must match the sentence, as responses do. \
             That is undone whenever either process starts. Early interpreters ignore it."
        }
        RESERVED => "Set aside for the interpreter, which does not use it.",
        _ => return None,
    })
}
