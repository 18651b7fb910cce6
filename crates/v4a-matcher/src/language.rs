//! Every guess about a file's language: its comments, strings, blocks and indentation.

mod blocks;
mod indent_map;
mod literals;
mod shape;
mod sibling;
mod syntax;

pub(crate) use self::blocks::{anchor_row, block_end, ends_enclosing_block, gap_leaves_block};
pub(crate) use self::indent_map::{IndentMap, Indents, Pair, texts};
pub(crate) use self::literals::{Literal, literals};
pub use self::shape::is_dots;
pub(crate) use self::shape::{
    Heading, code, code_hash, columns, depth, end_hashes, indentation, is_comment_or_directive,
    is_lookalike, opens_block,
};
pub(crate) use self::sibling::outside_blocks;
pub use self::syntax::Language;
pub(crate) use self::syntax::has_open_bracket;
