//! The one table of conditions and actions, read by everything that decodes, lists or runs them.

use std::fmt;

use crate::WordKind;

/// What a condact does with a flag's value or an object's place.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Access {
    Read,
    Write,
    ReadWrite,
}

impl Access {
    pub const fn reads(self) -> bool {
        !matches!(self, Self::Write)
    }

    pub const fn writes(self) -> bool {
        !matches!(self, Self::Read)
    }
}

/// What an argument means.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Operand {
    Location,
    /// A location, or else `NOT_CREATED`, `WORN`, `CARRIED` or `HERE`.
    Place,
    Object(Access),
    /// RAMLOAD writes every flag up to the one that it names.
    Flag(Access),
    Message,
    SystemMessage,
    Process,
    /// A word's number, or `NO_WORD`.
    Word(WordKind),
    /// A plain number, from 0 to this limit. Only the editor enforces it.
    Number(u8),
}

/// One step of an entry.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Condact {
    pub op: Op,
    /// Unused arguments are 0.
    pub args: [u8; 2],
    pub address: u16,
}

impl Condact {
    /// Each argument with its meaning.
    pub fn operands(&self) -> impl Iterator<Item = (Operand, u8)> + use<> {
        self.op.operands().iter().copied().zip(self.args)
    }
}

/// The name and plain numbers: `LET 60 1`.
impl fmt::Display for Condact {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.op.name())?;
        self.operands().try_for_each(|(_, value)| write!(f, " {value}"))
    }
}

enum Role {
    Condition,
    Action,
}

struct Row {
    name: &'static str,
    role: Role,
    operands: &'static [Operand],
}

macro_rules! condacts {
    ($($code:literal $op:ident $name:literal $role:ident $operands:tt)*) => {
        /// A condition or action. The value is the opcode.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[repr(u8)]
        pub enum Op { $($op = $code),* }

        impl Op {
            /// In opcode order.
            pub const ALL: &[Self] = &[$(Self::$op),*];
        }

        const ROWS: &[Row] = {
            use {Access::*, Operand::*, WordKind::*};
            &[$(Row { name: $name, role: Role::$role, operands: &$operands }),*]
        };
    };
}

impl Op {
    pub fn from_byte(opcode: u8) -> Option<Self> {
        Self::ALL.get(usize::from(opcode)).copied()
    }

    /// Letter case is ignored.
    pub fn from_name(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|op| op.name().eq_ignore_ascii_case(name))
    }

    pub const fn name(self) -> &'static str {
        ROWS[self as usize].name
    }

    pub const fn operands(self) -> &'static [Operand] {
        ROWS[self as usize].operands
    }

    /// Whether it only tests. Some actions, such as MOVE and GET, can end an entry too.
    pub const fn is_condition(self) -> bool {
        matches!(ROWS[self as usize].role, Role::Condition)
    }
}

impl fmt::Display for Op {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

condacts! {
    0 At "AT" Condition [Location]
    1 NotAt "NOTAT" Condition [Location]
    2 AtGt "ATGT" Condition [Location]
    3 AtLt "ATLT" Condition [Location]
    4 Present "PRESENT" Condition [Object(Read)]
    5 Absent "ABSENT" Condition [Object(Read)]
    6 Worn "WORN" Condition [Object(Read)]
    7 NotWorn "NOTWORN" Condition [Object(Read)]
    8 Carried "CARRIED" Condition [Object(Read)]
    9 NotCarr "NOTCARR" Condition [Object(Read)]
    10 Chance "CHANCE" Condition [Number(99)]
    11 Zero "ZERO" Condition [Flag(Read)]
    12 NotZero "NOTZERO" Condition [Flag(Read)]
    13 Eq "EQ" Condition [Flag(Read), Number(255)]
    14 Gt "GT" Condition [Flag(Read), Number(255)]
    15 Lt "LT" Condition [Flag(Read), Number(255)]
    16 Adject1 "ADJECT1" Condition [Word(Adjective)]
    17 Adverb "ADVERB" Condition [Word(Adverb)]
    18 Inven "INVEN" Action []
    19 Desc "DESC" Action []
    20 Quit "QUIT" Action []
    21 End "END" Action []
    22 Done "DONE" Action []
    23 Ok "OK" Action []
    24 AnyKey "ANYKEY" Action []
    25 Save "SAVE" Action []
    26 Load "LOAD" Action []
    27 Turns "TURNS" Action []
    28 Score "SCORE" Action []
    29 Cls "CLS" Action []
    30 DropAll "DROPALL" Action []
    31 AutoG "AUTOG" Action []
    32 AutoD "AUTOD" Action []
    33 AutoW "AUTOW" Action []
    34 AutoR "AUTOR" Action []
    35 Pause "PAUSE" Action [Number(255)]
    36 Timeout "TIMEOUT" Condition []
    37 Goto "GOTO" Action [Location]
    38 Message "MESSAGE" Action [Message]
    39 Remove "REMOVE" Action [Object(ReadWrite)]
    40 Get "GET" Action [Object(ReadWrite)]
    41 Drop "DROP" Action [Object(ReadWrite)]
    42 Wear "WEAR" Action [Object(ReadWrite)]
    43 Destroy "DESTROY" Action [Object(Write)]
    44 Create "CREATE" Action [Object(Write)]
    45 Swap "SWAP" Action [Object(ReadWrite), Object(ReadWrite)]
    46 Place "PLACE" Action [Object(Write), Place]
    47 Set "SET" Action [Flag(Write)]
    48 Clear "CLEAR" Action [Flag(Write)]
    49 Plus "PLUS" Action [Flag(ReadWrite), Number(255)]
    50 Minus "MINUS" Action [Flag(ReadWrite), Number(255)]
    51 Let "LET" Action [Flag(Write), Number(255)]
    52 NewLine "NEWLINE" Action []
    53 Print "PRINT" Action [Flag(Read)]
    54 SysMess "SYSMESS" Action [SystemMessage]
    55 IsAt "ISAT" Condition [Object(Read), Place]
    56 CopyOF "COPYOF" Action [Object(Read), Flag(Write)]
    57 CopyOO "COPYOO" Action [Object(Read), Object(Write)]
    58 CopyFO "COPYFO" Action [Flag(Read), Object(Write)]
    59 CopyFF "COPYFF" Action [Flag(Read), Flag(Write)]
    60 ListObj "LISTOBJ" Action []
    61 Extern "EXTERN" Action [Number(255)]
    62 RamSave "RAMSAVE" Action []
    63 RamLoad "RAMLOAD" Action [Flag(Write)]
    64 Beep "BEEP" Action [Number(255), Number(255)]
    65 Paper "PAPER" Action [Number(9)]
    66 Ink "INK" Action [Number(9)]
    67 Border "BORDER" Action [Number(7)]
    68 Prep "PREP" Condition [Word(Preposition)]
    69 Noun2 "NOUN2" Condition [Word(Noun)]
    70 Adject2 "ADJECT2" Condition [Word(Adjective)]
    71 Add "ADD" Action [Flag(Read), Flag(ReadWrite)]
    72 Sub "SUB" Action [Flag(Read), Flag(ReadWrite)]
    73 Parse "PARSE" Action []
    74 ListAt "LISTAT" Action [Place]
    75 Process "PROCESS" Action [Process]
    76 Same "SAME" Condition [Flag(Read), Flag(Read)]
    77 Mes "MES" Action [Message]
    78 Charset "CHARSET" Action [Number(255)]
    79 NotEq "NOTEQ" Condition [Flag(Read), Number(255)]
    80 NotSame "NOTSAME" Condition [Flag(Read), Flag(Read)]
    81 Mode "MODE" Action [Number(4), Number(3)]
    82 Line "LINE" Action [Number(20)]
    83 Time "TIME" Action [Number(255), Number(7)]
    84 Picture "PICTURE" Action [Location]
    85 DoAll "DOALL" Action [Place]
    86 Prompt "PROMPT" Action [SystemMessage]
    87 Graphic "GRAPHIC" Action [Number(3)]
    88 IsNotAt "ISNOTAT" Condition [Object(Read), Place]
    89 Weigh "WEIGH" Action [Object(Read), Flag(Write)]
    90 PutIn "PUTIN" Action [Object(ReadWrite), Location]
    91 TakeOut "TAKEOUT" Action [Object(ReadWrite), Location]
    92 NewText "NEWTEXT" Action []
    93 Ability "ABILITY" Action [Number(255), Number(255)]
    94 Weight "WEIGHT" Action [Flag(Write)]
    95 Random "RANDOM" Action [Flag(Write)]
    96 Input "INPUT" Action [Number(7)]
    97 SaveAt "SAVEAT" Action []
    98 BackAt "BACKAT" Action []
    99 PrintAt "PRINTAT" Action [Number(20), Number(31)]
    100 WhatO "WHATO" Action []
    101 Reset "RESET" Action [Location]
    102 PutO "PUTO" Action [Place]
    103 NotDone "NOTDONE" Action []
    104 AutoP "AUTOP" Action [Location]
    105 AutoT "AUTOT" Action [Location]
    106 Move "MOVE" Action [Flag(ReadWrite)]
    107 Protect "PROTECT" Action []
}
