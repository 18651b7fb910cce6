//! No encoding can be named, and a file that declares another than UTF-8 is refused.

use crate::error::MatchError;
use crate::placed::Edit;

/// A text encoding. Without the feature `encodings` there is none.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub struct Encoding(std::convert::Infallible);

impl Encoding {
    /// Finds none.
    pub fn for_label(_label: &str) -> Option<Self> {
        None
    }

    /// The bytes of a new file with this text.
    pub fn encode_file(self, _text: &str) -> Result<Vec<u8>, MatchError> {
        match self.0 {}
    }

    /// A file's text as an editor holds it, without a BOM. Bytes that are not valid become U+FFFD.
    pub fn decode_file(file: &[u8], _named: Option<Self>) -> String {
        String::from_utf8_lossy(file.strip_prefix("\u{feff}".as_bytes()).unwrap_or(file)).into()
    }

    pub(crate) fn of_file(file: &[u8], _named: Option<Self>) -> Result<Option<Self>, MatchError> {
        match file {
            [0xff, 0xfe, ..] | [0xfe, 0xff, ..] | [0, 0, 0xfe, 0xff, ..] => {
                Err(MatchError::UnsupportedEncoding)
            }
            _ => Ok(None),
        }
    }

    pub(crate) fn decode(self, _file: &[u8]) -> String {
        match self.0 {}
    }

    pub(crate) fn translate(self, _: &mut [Edit], _: &str, _: &[u8]) -> Result<(), MatchError> {
        match self.0 {}
    }
}
