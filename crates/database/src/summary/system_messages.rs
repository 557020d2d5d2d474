//! What each system message is for.

/// When the interpreter prints a system message. Those from 55 up are the author's.
pub const fn system_message_summary(number: u8) -> Option<&'static str> {
    Some(match number {
        0 => "Replaces the description in the dark.",
        1 => "Introduces LISTOBJ's list.",
        2..=4 => "A prompt for a command, picked about 3 times in 10 while flag 42 is 0.",
        5 => "A prompt for a command, picked about 1 time in 10 while flag 42 is 0.",
        6 => "The reply to a phrase with no known verb or noun.",
        7 => "The reply to a direction (a word below 14) that no entry or connection handles.",
        8 => {
            "The reply to any other command that nothing handles. AUTOG and its like say it of a \
             noun that no object has."
        }
        9 => "Introduces INVEN's list.",
        10 => "Marks a worn object in INVEN's list.",
        11 => "INVEN's list when the player has nothing.",
        12 => "QUIT's question: whether the player means it.",
        13 => "END's question: whether to play again.",
        14 => "END's farewell, if the player will not play again.",
        15 => "What OK prints.",
        16 => "Asks for a key, during ANYKEY.",
        17 => "Comes before the number that TURNS prints.",
        18 => "The word for a turn, after the number that TURNS prints.",
        19 => "Makes SM18 plural, unless there was one turn.",
        20 => "Ends what TURNS prints.",
        21 => "Comes before the number that SCORE prints.",
        22 => "Comes after the number that SCORE prints.",
        23 => "REMOVE or AUTOR refuses: the player wears no such thing, and none is at hand.",
        24 => "DROP or PUTIN refuses: the object is being worn.",
        25 => "GET or TAKEOUT refuses: the player has the object already.",
        26 => "GET or AUTOG refuses: the object is not here.",
        27 => "GET or TAKEOUT refuses: the player carries as many objects as flag 37 allows.",
        28 => "DROP, WEAR or PUTIN refuses: the object is neither with the player nor here.",
        29 => "WEAR refuses: the object is worn already.",
        30 => "Never printed. Its first letter, a capital, answers yes to QUIT.",
        31 => "Never printed. Its first letter, a capital, answers no to END.",
        32 => "Asks for a key after a screenful, if MODE's option 1 is on.",
        33 => "Marks the start of the line that the player types.",
        34 => "The cursor, which must be one character wide.",
        35 => "Printed when the time to type runs out.",
        36 => "GET or TAKEOUT has worked.",
        37 => "WEAR has worked.",
        38 => "REMOVE has worked.",
        39 => "DROP has worked.",
        40 => "WEAR refuses: the object is no clothing.",
        41 => "REMOVE refuses: the object is no clothing.",
        42 => "REMOVE refuses: the player carries as many objects as flag 37 allows.",
        43 => "GET or TAKEOUT refuses: the load would weigh more than flag 52 allows.",
        44 => "PUTIN has worked. The container's name and SM51 follow.",
        45 => {
            "TAKEOUT refuses: the object lies here, outside the container. The container's name \
             and SM51 follow."
        }
        46 => "Goes between objects that are listed in a sentence.",
        47 => "Goes before the last object that is listed in a sentence.",
        48 => "Ends a sentence that lists objects.",
        49 => "DROP, WEAR or PUTIN refuses: the object lies here, and is not carried.",
        50 => "REMOVE refuses: the object is carried or lies here, and is not worn.",
        51 => "Ends the sentence after a container's name.",
        52 => {
            "TAKEOUT or AUTOT refuses: the container holds no such thing. The container's name \
             and SM51 follow."
        }
        53 => "LISTAT's list when the place is empty.",
        54 => {
            "Asks for a file's name, for SAVE and LOAD. Early interpreters leave it to the \
             author."
        }
        _ => return None,
    })
}
