//! The parts of a game that lie outside its database.

/// What goes on a game's tape beside the interpreter and the database.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Extras {
    /// The name that the tape shows as it loads.
    pub title: String,
    /// A loading screen.
    pub screen: Option<Box<[u8; 6912]>>,
    /// A listing of the BASIC lines that EXTERN runs.
    pub basic: Option<String>,
    /// Machine code for EXTERN, and its address if the author chose one.
    pub code: Option<(Option<u16>, Vec<u8>)>,
}
