//! How each condact is written, and what it does.

use crate::{Op, Operand};

impl Op {
    /// The name and arguments, as [`summary`](Self::summary) calls them: `PLACE obj loc+`.
    pub fn usage(self) -> String {
        let named: &[&str] = match self {
            Op::Swap | Op::CopyOO => &["obj1", "obj2"],
            Op::Same | Op::NotSame | Op::Add | Op::Sub | Op::CopyFF => &["flag1", "flag2"],
            Op::Beep => &["length", "pitch"],
            Op::Mode => &["mode", "options"],
            Op::Time => &["n", "options"],
            Op::Input => &["options"],
            Op::Ability => &["count", "weight"],
            Op::PrintAt => &["row", "column"],
            _ => &[],
        };
        let plain = |operand| match operand {
            Operand::Location => "loc",
            Operand::Place => "loc+",
            Operand::Object(_) => "obj",
            Operand::Flag(_) => "flag",
            Operand::Message => "msg",
            Operand::SystemMessage => "sysmess",
            Operand::Process => "process",
            Operand::Word(_) => "word",
            Operand::Number(_) => "n",
        };
        let arguments = self.operands().iter().enumerate();
        let names = arguments.map(|(index, &it)| named.get(index).copied().unwrap_or(plain(it)));
        names.fold(self.name().to_owned(), |usage, name| format!("{usage} {name}"))
    }

    /// What it tests or does, in plain sentences. `SM8` is system message 8.
    pub const fn summary(self) -> &'static str {
        use Op::*;
        match self {
            At => "True if the player is at loc.",
            NotAt => "True if the player is anywhere but loc.",
            AtGt => "True if the number of the player's location is above loc.",
            AtLt => "True if the number of the player's location is below loc.",
            Present => {
                "True if obj is carried, worn or at the player's location. An object inside a \
                 container does not count."
            }
            Absent => "True if obj is neither carried, nor worn, nor at the player's location.",
            Worn => "True if the player wears obj.",
            NotWorn => "True unless the player wears obj.",
            Carried => "True if obj is in the player's hands. Wearing it does not count.",
            NotCarr => "True unless obj is in the player's hands, and so also if it is worn.",
            Chance => "True n times in a hundred, at random.",
            Zero => "True if flag holds 0.",
            NotZero => "True if flag holds anything but 0.",
            Eq => "True if flag holds n.",
            Gt => "True if flag holds more than n.",
            Lt => "True if flag holds less than n.",
            Adject1 => {
                "True if word is the adjective of the sentence's first noun. With _, true if that \
                 has none."
            }
            Adverb => "True if word is the sentence's adverb. With _, true if it has none.",
            Inven => {
                "Lists what the player carries and wears, a line each under SM9, or says SM11 if \
                 there is nothing. Then leaves the table as DONE does."
            }
            Desc => {
                "Leaves every table and any DOALL, describes the player's location, and runs \
                 process 1."
            }
            Quit => {
                "Asks SM12. The entry goes on if the answer starts with the letter in SM30; any \
                 other answer acts as DONE. It takes END to finish the game."
            }
            End => {
                "Asks SM13. An answer that starts with the letter in SM31 prints SM14 and resets \
                 the Spectrum; any other starts the game afresh."
            }
            Done => {
                "Leaves this table, with the command marked as handled. In a sub-process, the \
                 entry that called it goes on."
            }
            Ok => "Prints SM15, then leaves the table as DONE does.",
            AnyKey => "Waits for a key, with SM16 at the foot of the screen.",
            Save => {
                "Writes the position to tape, then describes the location. Later interpreters \
                 first ask for a name, with SM54."
            }
            Load => {
                "Reads a position from tape, then describes the location. Later interpreters \
                 first ask for a name, with SM54."
            }
            Turns => {
                "Says how many turns have been played, from flags 31 and 32, in the words of SM17 \
                 to SM20."
            }
            Score => "Prints flag 30 between SM21 and SM22.",
            Cls => {
                "Clears the screen, lets all of it scroll again, and resets the position that \
                 SAVEAT keeps."
            }
            DropAll => {
                "Puts all that the player carries or wears at the player's location, in silence."
            }
            AutoG => {
                "Does GET on the object that the sentence's first noun and adjective name, \
                 looking here first, then among what is carried and worn. If it is elsewhere, \
                 says SM26 (SM8 if no object has those words) and acts as DONE."
            }
            AutoD => {
                "Does DROP on the object that the sentence names, looking first among what is \
                 carried, then worn, then here. If it is elsewhere, says SM28 (SM8 if no object \
                 has those words) and acts as DONE."
            }
            AutoW => {
                "Does WEAR on the object that the sentence names, looking first among what is \
                 carried, then worn, then here. If it is elsewhere, says SM28 (SM8 if no object \
                 has those words) and acts as DONE."
            }
            AutoR => {
                "Does REMOVE on the object that the sentence names, looking first among what is \
                 worn, then carried, then here. If it is elsewhere, says SM23 (SM8 if no object \
                 has those words) and acts as DONE."
            }
            Pause => {
                "Waits for n fiftieths of a second, whatever keys are pressed. 0 stands for 256."
            }
            Timeout => "True if the last wait for a line ran out of time. TIME sets the limit.",
            Goto => "Moves the player to loc. The screen shows nothing of it until a DESC.",
            Message => "Prints msg, then does NEWLINE.",
            Remove => {
                "Moves obj from worn to carried, and says SM38. It refuses, and acts as DONE, if \
                 obj is not worn (SM50, SM23), is no clothing (SM41), or the player's hands are \
                 full (SM42)."
            }
            Get => {
                "Picks obj up, and says SM36. It refuses, and acts as DONE, if the player has it \
                 (SM25), it is not here (SM26), it is too heavy (SM43), or the player's hands are \
                 full (SM27)."
            }
            Drop => {
                "Puts obj down here, and says SM39. It refuses, and acts as DONE, if obj is worn \
                 (SM24) or not carried (SM49, SM28)."
            }
            Wear => {
                "Moves obj from carried to worn, and says SM37. It refuses, and acts as DONE, if \
                 obj is worn already (SM29), is not carried (SM49, SM28), or is no clothing \
                 (SM40)."
            }
            Destroy => "Takes obj out of play, to place 252, in silence.",
            Create => "Brings obj to the player's location from wherever it is, in silence.",
            Swap => {
                "Puts each of obj1 and obj2 where the other was. obj2 becomes the referenced \
                 object."
            }
            Place => "Puts obj at loc+, with no check and no message.",
            Set => "Stores 255 in flag.",
            Clear => "Stores 0 in flag.",
            Plus => "Raises flag by n, to no more than 255.",
            Minus => "Lowers flag by n, to no less than 0.",
            Let => "Stores n in flag.",
            NewLine => {
                "Starts a new line, and undoes the colours and character set that a text chose."
            }
            Print => "Prints the number that flag holds.",
            SysMess => "Prints a system message, and adds no new line.",
            IsAt => "True if obj is at loc+.",
            CopyOF => "Stores the place of obj in flag.",
            CopyOO => "Puts obj2 wherever obj1 is.",
            CopyFO => "Puts obj at the place that flag holds. A value of 255 is a run-time error.",
            CopyFF => "Stores the value of flag1 in flag2.",
            ListObj => {
                "Lists the objects at the player's location after SM1, and is silent if there are \
                 none. Flag 53 chooses the style, and records whether there were any."
            }
            Extern => {
                "Calls the game's own machine code with n, or its BASIC at line 100 + n. Does \
                 nothing in a game that has neither."
            }
            RamSave => {
                "Keeps a copy of the position in memory, for RAMLOAD. The copy outlasts a \
                 restart."
            }
            RamLoad => {
                "Brings back what RAMSAVE kept: every object's place, and the flags from 0 up to \
                 flag. It describes nothing. With no copy, it fails as a condition does."
            }
            Beep => {
                "Sounds a note for length hundredths of a second. A pitch of 120 is middle C, and \
                 a semitone is 2."
            }
            Paper => {
                "Chooses the background colour of text from now on: 0 to 7, 8 to keep what is \
                 there, or 9 to contrast with the ink."
            }
            Ink => {
                "Chooses the colour of text from now on: 0 to 7, 8 to keep what is there, or 9 to \
                 contrast with the paper."
            }
            Border => {
                "Colours the border: 0 black, 1 blue, 2 red, 3 magenta, 4 green, 5 cyan, 6 yellow \
                 or 7 white."
            }
            Prep => "True if word is the sentence's preposition. With _, true if it has none.",
            Noun2 => "True if word is the sentence's second noun. With _, true if it has none.",
            Adject2 => {
                "True if word is the adjective of the sentence's second noun. With _, true if \
                 that has none."
            }
            Add => "Raises flag2 by the value of flag1, to no more than 255.",
            Sub => "Lowers flag2 by the value of flag1, to no less than 0.",
            Parse => {
                "Makes the next phrase that the player put in quotes the sentence, for talking to \
                 characters. If it is understood, the table goes on at the next entry. The rest \
                 of this entry runs only if it is not."
            }
            ListAt => {
                "Lists the objects at loc+, or says SM53 if there are none. Flag 53 chooses the \
                 style, and records whether there were any."
            }
            Process => {
                "Runs another table, then goes on with this entry, even if that table ended in \
                 DONE. Calls nest up to nine deep."
            }
            Same => "True if flag1 and flag2 hold the same value.",
            Mes => "Prints msg, and stays on the same line.",
            Charset => {
                "Prints in character set n from now on, if the game has one. Set 0 is the \
                 Spectrum's own."
            }
            NotEq => "True if flag holds anything but n.",
            NotSame => "True if flag1 and flag2 hold different values.",
            Mode => {
                "Chooses how locations are shown, in flag 40: 0 a full-screen picture, then text; \
                 1 text that runs on; 2 a picture that scrolls away; 3 a picture that stays; 4 a \
                 description that stays. The options add up: 1 waits at each screenful, and 2 \
                 keeps pictures from colouring the border."
            }
            Line => {
                "Makes text start at row n below a picture, in modes 2 and 3. Flag 41 becomes 24 \
                 - n."
            }
            Time => {
                "Gives the player n times 1.28 seconds to type, or for ever if n is 0. The \
                 options add up: 1 times out only before the first key, 2 also at the wait after \
                 a screenful, and 4 also at ANYKEY."
            }
            Picture => "Draws the picture of loc over whatever is on the screen.",
            DoAll => {
                "Runs the rest of the table once for each object at loc+, with its words as the \
                 sentence's first noun and adjective. It passes over objects with no noun, and \
                 what the second noun names, which gives ALL EXCEPT. One DOALL cannot run inside \
                 another."
            }
            Prompt => {
                "Asks for commands with this system message from now on. PROMPT 0 goes back to \
                 picking one of SM2 to SM5 at random."
            }
            Graphic => {
                "Chooses when a location's picture is drawn, in flag 29: 0 on the first visit, 1 \
                 never, 2 every time."
            }
            IsNotAt => "True if obj is anywhere but loc+.",
            Weigh => {
                "Stores the weight of obj, with all that it contains, in flag. A container that \
                 weighs 0 makes its contents weightless."
            }
            PutIn => {
                "Moves obj from the player's hands into container number loc, and says SM44. It \
                 refuses as DROP does. It does not check that the container is present."
            }
            TakeOut => {
                "Moves obj from container number loc to the player's hands, and says SM36. It \
                 refuses as GET does, and if obj is not inside (SM45, SM52). It does not check \
                 that the container is present."
            }
            NewText => "Forgets the commands that remain on the line that the player typed.",
            Ability => {
                "Limits how many objects the player can carry (flag 37), and their weight with \
                 what is worn (flag 52)."
            }
            Weight => "Stores the weight of all that the player carries and wears in flag.",
            Random => "Stores a random number from 1 to 100 in flag.",
            Input => {
                "Chooses how commands are typed, in flag 49. The options add up: 1 types at the \
                 foot of the screen, 2 repeats the finished line in the text, and 4 gives back a \
                 line that a timeout cut short."
            }
            SaveAt => "Remembers where the next character would be printed, for BACKAT.",
            BackAt => "Prints on from the position that SAVEAT remembered.",
            PrintAt => "Prints on from this row and column, both counted from 0.",
            WhatO => {
                "Makes the object that the sentence names the referenced one, in flags 51 and 54 \
                 to 57. It prefers one that is carried, then worn, then here. Flag 51 is 255 if \
                 there is none."
            }
            Reset => {
                "Starts a new part of a game at loc, and describes it. What is carried, worn or \
                 in a container stays, what lies here comes along, and every other object returns \
                 to its start."
            }
            PutO => "Puts the referenced object at loc+, with no check and no message.",
            NotDone => {
                "Leaves this table, with the command marked as not handled, so that the \
                 location's connections are still tried."
            }
            AutoP => {
                "Does PUTIN on the object that the sentence names, looking first among what is \
                 carried, then worn, then here. If it is elsewhere, says SM28 (SM8 if no object \
                 has those words) and acts as DONE."
            }
            AutoT => {
                "Does TAKEOUT on the object that the sentence names, looking first in container \
                 number loc. If it is neither there nor present, says SM52 (SM8 if no object has \
                 those words) and acts as DONE."
            }
            Move => {
                "Takes flag as a location, and follows its connection for the sentence's verb, \
                 storing where that leads. With no such connection, it fails as a condition does. \
                 This is how characters walk."
            }
            Protect => {
                "Keeps the rows above the print position from scrolling, in modes 3 and 4, by \
                 setting flag 39."
            }
        }
    }
}
