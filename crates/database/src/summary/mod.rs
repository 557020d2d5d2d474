//! What each condact, system flag and system message is for, in a few words.

mod condacts;
mod flags;
mod system_messages;

pub use flags::flag_summary;
pub use system_messages::system_message_summary;
