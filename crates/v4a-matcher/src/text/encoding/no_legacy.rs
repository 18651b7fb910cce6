//! Takes the place of `legacy.rs` in a build without the feature `encodings`, which has none of them.

use crate::error::MatchError;

#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub(super) struct Legacy(std::convert::Infallible);

pub(super) fn standard_name(_label: &str) -> Option<&'static str> {
    None
}

impl Legacy {
    pub(super) fn named(_name: &str) -> Option<Self> {
        None
    }

    pub(super) fn decode(self, _file: &[u8]) -> String {
        match self.0 {}
    }

    pub(super) fn encode(self, _text: &str) -> Result<Vec<u8>, MatchError> {
        match self.0 {}
    }
}
