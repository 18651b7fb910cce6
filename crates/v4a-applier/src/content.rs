//! A file's bytes, as slices of shared buffers.

use std::borrow::Cow;
use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use v4a_matcher::Edit;

/// Content that is edited again is joined first if it has more pieces than this.
const MOST_PIECES: usize = 1024;

/// Where splices are closer than this many bytes on average, pieces would cost more than a copy.
const SMALLEST_SHARED: usize = 128;

/// A range of bytes, and the bytes that take its place.
pub(crate) struct Splice<'a> {
    pub(crate) range: Range<usize>,
    pub(crate) text: Cow<'a, [u8]>,
}

/// The bytes of a file. An edited file shares all that is unchanged with the old one, and a clone
/// shares everything, so memory stays near one copy until someone asks for the bytes in one piece.
#[derive(Clone)]
pub struct Content(Arc<[Piece]>);

#[derive(Clone)]
struct Piece {
    buffer: Arc<Vec<u8>>,
    range: Range<usize>,
}

impl Content {
    /// The bytes, in order, without copying.
    pub fn pieces(&self) -> impl Iterator<Item = &[u8]> {
        self.0.iter().map(|piece| &piece.buffer[piece.range.clone()])
    }

    /// The bytes in one piece.
    pub fn bytes(&self) -> Cow<'_, [u8]> {
        let mut pieces = self.pieces();
        match self.0.len() {
            0 | 1 => pieces.next().unwrap_or_default().into(),
            _ => pieces.collect::<Vec<_>>().concat().into(),
        }
    }

    /// The number of bytes.
    pub fn len(&self) -> usize {
        self.0.iter().map(|piece| piece.range.len()).sum()
    }

    /// Whether there are no bytes.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The same bytes in one buffer.
    pub(crate) fn joined(&self) -> Self {
        match self.bytes() {
            Cow::Borrowed(_) => self.clone(),
            Cow::Owned(bytes) => bytes.into(),
        }
    }

    pub(crate) fn edited(&self, edits: &[Edit]) -> Self {
        let mut splices = Vec::with_capacity(edits.len());
        for edit in edits {
            splices.push(Splice { range: edit.range.clone(), text: Cow::Borrowed(&edit.text) });
        }
        self.spliced(&splices)
    }

    /// The splices are in order, and apart.
    pub(crate) fn spliced(&self, splices: &[Splice<'_>]) -> Self {
        if splices.len() * SMALLEST_SHARED > self.len() {
            return self.spliced_by_copying(splices);
        } else if self.0.len() > MOST_PIECES {
            return self.joined().spliced(splices);
        }
        let added: Vec<_> = splices.iter().map(|splice| &splice.text[..]).collect();
        let added = Arc::new(added.concat());
        let mut pieces = Vec::with_capacity(self.0.len() + 2 * splices.len());
        let mut old = self.0.iter().peekable();
        let mut old_start = 0;
        let mut keep = |kept: Range<usize>, pieces: &mut Vec<Piece>| {
            while let Some(Piece { buffer, range }) = old.peek() {
                let old_end = old_start + range.len();
                let start = kept.start.max(old_start);
                let end = kept.end.min(old_end);
                if start < end {
                    let range = range.start + start - old_start..range.start + end - old_start;
                    pieces.push(Piece { buffer: buffer.clone(), range });
                }
                if old_end > kept.end {
                    break;
                }
                old_start = old_end;
                old.next();
            }
        };
        let mut kept_from = 0;
        let mut added_from = 0;
        for splice in splices {
            keep(kept_from..splice.range.start, &mut pieces);
            let range = added_from..added_from + splice.text.len();
            kept_from = splice.range.end;
            added_from = range.end;
            pieces.push(Piece { buffer: added.clone(), range });
        }
        keep(kept_from..usize::MAX, &mut pieces);
        Self(pieces.into())
    }

    fn spliced_by_copying(&self, splices: &[Splice<'_>]) -> Self {
        let old = self.bytes();
        let added: usize = splices.iter().map(|splice| splice.text.len()).sum();
        let removed: usize = splices.iter().map(|splice| splice.range.len()).sum();
        let mut new = Vec::with_capacity((old.len() + added).saturating_sub(removed));
        let mut kept_from = 0;
        for splice in splices {
            new.extend_from_slice(old.get(kept_from..splice.range.start).unwrap_or_default());
            new.extend_from_slice(&splice.text);
            kept_from = splice.range.end;
        }
        new.extend_from_slice(old.get(kept_from..).unwrap_or_default());
        new.into()
    }
}

impl From<Vec<u8>> for Content {
    fn from(bytes: Vec<u8>) -> Self {
        Self(Arc::new([Piece { range: 0..bytes.len(), buffer: Arc::new(bytes) }]))
    }
}

impl PartialEq for Content {
    fn eq(&self, other: &Self) -> bool {
        if self.len() != other.len() {
            return false;
        }
        let (mut theirs, mut rest) = (other.pieces(), &[][..]);
        self.pieces().all(|mut piece| {
            while !piece.is_empty() {
                while rest.is_empty() {
                    let Some(next) = theirs.next() else { return false };
                    rest = next;
                }
                let length = piece.len().min(rest.len());
                if !std::ptr::eq(piece.as_ptr(), rest.as_ptr()) && piece[..length] != rest[..length]
                {
                    return false;
                }
                (piece, rest) = (&piece[length..], &rest[length..]);
            }
            true
        })
    }
}

impl Eq for Content {}

impl fmt::Debug for Content {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        bstr::BStr::new(&self.bytes()).fmt(f)
    }
}
