use pawprint_media::basic::BasicError;

/// Why a game could not be built.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BuildError {
    #[error("the database is {excess} bytes too large for page {page}; {remedy}")]
    TooLarge { page: u8, excess: usize, remedy: &'static str },

    #[error("there are {count} {what}, and PAW allows {most}")]
    TooMany { what: &'static str, count: usize, most: usize },

    #[error("{what} {number} cannot go on page {page}, as {reason}")]
    WrongPage { what: &'static str, number: usize, page: u8, reason: &'static str },

    #[error("in the BASIC for EXTERN, {0}")]
    Basic(#[from] BasicError),

    #[error(
        "the BASIC and machine code for EXTERN leave the interpreter {excess} bytes too little \
         room to work in; shorten them, or put the code higher"
    )]
    NoRoom { excess: usize },

    #[error(
        "the {length} bytes of machine code at {address} run into the interpreter, which starts \
         at {origin}; the highest address for them is {}",
        usize::from(*origin).saturating_sub(*length)
    )]
    CodeOverlaps { address: u16, length: usize, origin: u16 },

    #[error("Gilsoft's interpreter is not in this game, so it cannot be taken from it")]
    NoInterpreter,

    #[error(
        "this game's interpreter has been changed to call machine code, so it cannot run BASIC; \
         take it from another game"
    )]
    CannotRunBasic,
}
