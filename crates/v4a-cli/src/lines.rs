//! Reads the lines of a JSON Lines protocol, up to a limit.

use std::io::{self, BufRead, Read};

use v4a::Options;

/// Enough of a line to hold the fields that name its call.
const HEAD_BYTES: usize = 4096;

/// One line that is not blank.
pub enum Line {
    /// All of it, without a BOM.
    Whole(Vec<u8>),
    /// The start of one that is past the limit. The rest has been skipped.
    TooLong(Vec<u8>),
}

/// The longest line, in bytes. A patch grows when it is escaped as JSON, twice over in a function
/// call.
pub fn longest_line(options: &Options) -> u64 {
    3 * options.parse.max_bytes as u64
}

/// The next line, or `None` at the end of the input.
pub fn read_line(input: &mut impl BufRead, limit: u64) -> io::Result<Option<Line>> {
    loop {
        let mut line = Vec::new();
        let length = input.by_ref().take(limit).read_until(b'\n', &mut line)? as u64;
        if length == 0 {
            return Ok(None);
        }
        if line.starts_with("\u{feff}".as_bytes()) {
            line.drain(.."\u{feff}".len());
        }
        if length == limit && !line.ends_with(b"\n") {
            let head = line[..HEAD_BYTES.min(line.len())].to_vec();
            drop(line);
            input.skip_until(b'\n')?;
            return Ok(Some(Line::TooLong(head)));
        }
        if !line.trim_ascii().is_empty() {
            return Ok(Some(Line::Whole(line)));
        }
    }
}
