//! Text encodings: all of them, or UTF-8 alone in a build without the feature `encodings`.

#[cfg(feature = "encodings")]
mod all;
#[cfg(not(feature = "encodings"))]
mod utf8_only;

#[cfg(feature = "encodings")]
pub use self::all::Encoding;
#[cfg(not(feature = "encodings"))]
pub use self::utf8_only::Encoding;

/// Whether the file starts like binary data, or like UTF-16 without a BOM.
pub(crate) fn looks_wide(file: &[u8]) -> bool {
    let head = &file[..file.len().min(1024)];
    memchr::memchr_iter(0, head).count() * 4 > head.len()
}
