//! Encodings that need tables, such as Latin-1 and Shift_JIS.

use encoding_rs::{EncoderResult, Encoding};

use crate::error::MatchError;

#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub(super) struct Legacy(&'static Encoding);

pub(super) fn standard_name(label: &str) -> Option<&'static str> {
    let find = |label: &str| Encoding::for_label(label.as_bytes());
    find(label).or_else(|| find(&label.replace(['-', '_'], ""))).map(Encoding::name)
}

impl Legacy {
    pub(super) fn named(name: &str) -> Option<Self> {
        Encoding::for_label(name.as_bytes()).filter(|found| found.is_ascii_compatible()).map(Self)
    }

    pub(super) fn decode(self, file: &[u8]) -> String {
        self.0.decode_without_bom_handling(file).0.into_owned()
    }

    pub(super) fn encode(self, text: &str) -> Result<Vec<u8>, MatchError> {
        // No character takes more than twice as many bytes as in UTF-8.
        let mut bytes = Vec::with_capacity(2 * text.len() + 16);
        match self
            .0
            .new_encoder()
            .encode_from_utf8_to_vec_without_replacement(text, &mut bytes, true)
        {
            (EncoderResult::Unmappable(character), _) => {
                Err(MatchError::Unencodable { character, encoding: self.0.name() })
            }
            _ => self.check_round_trip(text, &bytes).map(|()| bytes),
        }
    }

    /// Some encoders put a look-alike in place of a character: Shift_JIS has `\` for `¥`.
    fn check_round_trip(self, text: &str, bytes: &[u8]) -> Result<(), MatchError> {
        let decoded = self.decode(bytes);
        match text.chars().zip(decoded.chars()).find(|(given, read)| given != read) {
            Some((character, _)) => {
                Err(MatchError::Unencodable { character, encoding: self.0.name() })
            }
            None => Ok(()),
        }
    }
}
