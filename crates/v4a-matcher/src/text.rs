//! A file as lines: how they are split, compared and found. Nothing here knows a language.

mod budget;
mod edit;
mod encoding;
mod numbers;
mod rows;
mod search;
mod similarity;
mod tier;

pub(crate) use self::budget::{Budget, Exhausted};
pub use self::edit::Edit;
pub(crate) use self::edit::splice;
pub use self::encoding::Encoding;
pub(crate) use self::encoding::refuse_binary;
pub(crate) use self::numbers::split_numbers;
pub(crate) use self::rows::{Row, Span, Text, final_ending};
pub(crate) use self::search::{KeyIndex, Pattern, Searcher};
pub(crate) use self::similarity::{common_prefix, most_similar_row, similarity};
pub use self::tier::{Tier, plain_character};
pub(crate) use self::tier::{is_blank, letters};
