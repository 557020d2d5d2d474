//! The encodings that users may name for their text.

use encoding_rs::{Encoding, UTF_8};

/// The encoding with this label, or UTF-8 if there is none. The error is a label that is unknown.
pub fn text_encoding(label: Option<&str>) -> Result<&'static Encoding, &str> {
    label.map_or(Ok(UTF_8), |it| Encoding::for_label_no_replacement(it.as_bytes()).ok_or(it))
}
