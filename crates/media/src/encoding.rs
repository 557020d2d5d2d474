//! Turns the bytes of whatever users write into text. A byte order mark outranks a named encoding.

use std::io::{self, BufRead, Read};

use encoding_rs::{Decoder, Encoding, UTF_8};

/// DOS editors end a file with this, and `copy` adds it as a single byte even to UTF-16.
const CTRL_Z: u8 = 0x1A;

/// The encoding with this label, or UTF-8 if there is none. The error is a label that is unknown.
pub fn text_encoding(label: Option<&str>) -> Result<&'static Encoding, &str> {
    label.map_or(Ok(UTF_8), |it| Encoding::for_label_no_replacement(it.as_bytes()).ok_or(it))
}

pub struct DecodedText {
    pub text: String,
    /// The name of the encoding that was used.
    pub encoding: &'static str,
    /// Whether some bytes did not fit it, and became U+FFFD.
    pub is_malformed: bool,
}

/// Decodes a whole file, as UTF-8 unless told otherwise, and drops a final Ctrl-Z.
pub fn decode_text(bytes: &[u8], encoding: Option<&'static Encoding>) -> DecodedText {
    let bytes = bytes.strip_suffix(&[CTRL_Z]).filter(|it| it.len() % 2 == 0).unwrap_or(bytes);
    let (text, encoding, is_malformed) = encoding.unwrap_or(UTF_8).decode(bytes);
    let text = text.trim_end_matches(char::from(CTRL_Z)).to_owned();
    DecodedText { text, encoding: encoding.name(), is_malformed }
}

/// As [`decode_text`], for a pipe: gives UTF-8 as soon as any has come.
pub struct TextReader<R> {
    input: R,
    /// None once the input has ended.
    decoder: Option<Decoder>,
    decoded: io::Cursor<Vec<u8>>,
    last_byte: Option<u8>,
}

impl<R: BufRead> TextReader<R> {
    pub fn new(input: R) -> Self {
        let decoder = Some(UTF_8.new_decoder());
        Self { input, decoder, decoded: io::Cursor::default(), last_byte: None }
    }
}

impl<R: BufRead> Read for TextReader<R> {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        loop {
            let count = self.decoded.read(out)?;
            let Some(decoder) = self.decoder.as_mut().filter(|_| count == 0 && !out.is_empty())
            else {
                return Ok(count);
            };
            let bytes = self.input.fill_buf()?;
            let has_ended = bytes.is_empty();
            let room = decoder.max_utf8_buffer_length(bytes.len());
            let mut text = String::with_capacity(room.ok_or(io::ErrorKind::OutOfMemory)?);
            // Half a character at the end is a fault, unless it is Ctrl-Z.
            let is_last = has_ended && self.last_byte != Some(CTRL_Z);
            let (_, used, _) = decoder.decode_to_string(bytes, &mut text, is_last);
            self.last_byte = bytes.last().copied();
            self.input.consume(used);
            self.decoded = io::Cursor::new(text.into_bytes());
            if has_ended {
                self.decoder = None;
            }
        }
    }
}
