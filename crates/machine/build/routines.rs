//! The code that is fused: where PAW games and BASIC programs spend their time.
//!
//! Each instruction here adds to the time of a build and to the size of the browser's player.

/// The first and last address of each stretch of BASIC's ROM. A stretch also starts wherever a
/// program comes in from outside, and wherever the driver sets a breakpoint.
pub const ROM: &[(u16, u16)] = &[
    (0x0010, 0x0010), // RST 10, to print
    (0x0018, 0x0023), // GET-CHAR, NEXT-CHAR
    (0x0074, 0x007F),
    (0x028E, 0x029D), // KEY-SCAN
    (0x02AB, 0x02B2),
    (0x02BF, 0x02DB), // KEYBOARD
    (0x03D1, 0x03F4), // BEEPER's loop, for the click of a key
    (0x0A7D, 0x0A7F),
    (0x0A80, 0x0A86), // PO-CHANGE
    (0x0AD9, 0x0AF0), // PO-ABLE, PO-STORE
    (0x0B03, 0x0B15), // PO-FETCH
    (0x0B24, 0x0B2A), // PO-ANY
    (0x0B65, 0x0B83), // PO-CHAR
    (0x0B93, 0x0BD2), // PR-ALL
    (0x0BDB, 0x0BF0), // PO-ATTR
    (0x0BFA, 0x0BFE),
    (0x0C08, 0x0C09),
    (0x0C22, 0x0C38), // PO-EACH, which prints a token
    (0x0C3B, 0x0C54), // PO-SAVE, PO-SEARCH
    (0x0CF0, 0x0CF4),
    (0x0DD9, 0x0DFB), // CL-SET
    (0x0E05, 0x0E36), // CL-SCROLL
    (0x0E4A, 0x0E67), // CL-LINE
    (0x0E9B, 0x0EAB), // CL-ADDR
    (0x11DC, 0x11ED), // RAM-CHECK
    (0x15F2, 0x1600), // PRINT-A-2
    (0x162C, 0x162C),
    (0x16DB, 0x16E4), // INDEXER
    (0x1F05, 0x1F14), // TEST-ROOM
    (0x2258, 0x2272), // CO-TEMP
    (0x22AA, 0x22CA), // PIXEL-ADD
    (0x22E5, 0x2304), // PLOT-SUB
    (0x24BA, 0x24F6), // DRAW-LINE
    // The calculator
    (0x2D7F, 0x2D8B),
    (0x2E7B, 0x2E92),
    (0x2EEC, 0x2F0A),
    (0x2F8B, 0x3005),
    (0x300F, 0x3016),
    (0x303E, 0x3072),
    (0x307C, 0x309A),
    (0x30C0, 0x30C9),
    (0x30F0, 0x3147),
    (0x316C, 0x3182),
    (0x3195, 0x31AC),
    (0x3293, 0x32C4),
    (0x335B, 0x3361),
    (0x3362, 0x3364),
    (0x3365, 0x33A1),
    (0x33A9, 0x33B3),
    (0x33C0, 0x3404),
    (0x3406, 0x341A),
    (0x342D, 0x3448),
    (0x346E, 0x3482),
    (0x34E9, 0x351A),
    (0x3687, 0x369F),
];

/// The paths that PAW's inner loops mostly take, known by their shapes, each with the RAM bank that it may be anywhere in.
/// `??` is any operand, or any instruction of one byte, which is then left to its handler.
pub const RAM: &[(usize, &str)] = &[
    // Looking a word up, letter by letter.
    (
        2,
        "21 ?? ?? FD CB ?? AE 16 ?? 0A B7 20 02 ?? ?? BE 28 04 FD CB ?? EE 03 23 15 20 EE \
     FD CB ?? 6E 20 04 ?? ?? ?? ?? 03 03 18 D7",
    ),
    // Passing over an entry for another verb.
    (5, "AF BE 20 ??"),
    (5, "7E 23 DD CB ?? 7E 20 06 FD CB ?? 5E 28 ?? FE FF 28 ?? FE 01 28 ?? DD BE ?? 20 ??"),
    (5, "23 23 23 18 ??"),
    // Filling a pixel, colouring its cell as PO-ATTR does, and looking at the next row.
    (2, "7E A3 20 ?? D9 7A D9 A3 B6 77 CD ?? ??"),
    (2, "E5 D5 7C 0F 0F 0F E6 03 F6 58 67 ED 5B 8F 5C 7E AB A2 AB 77 D1 E1 C9"),
    (2, "79 B7 28 ?? CB 4A 20 ?? D9 5F 79 B7 CA ?? ??"),
    (2, "7E D9 A3 20 01 37 CB 42 C2 ?? ?? 30 ??"),
    (2, "0D CB 23 D2 ?? ??"),
];
