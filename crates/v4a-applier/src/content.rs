//! A file's bytes, as slices of shared buffers.

use std::borrow::Cow;
use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use v4a_matcher::Edit;

/// Content that is edited again is joined first if it has more pieces than this.
const MOST_PIECES: usize = 1024;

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

    pub(crate) fn edited(&self, edits: &[Edit]) -> Self {
        if self.0.len() > MOST_PIECES {
            return Self::from(self.bytes().into_owned()).edited(edits);
        }
        let added: Vec<_> = edits.iter().map(|edit| &edit.text[..]).collect();
        let added = Arc::new(added.concat());
        let mut pieces = Vec::with_capacity(self.0.len() + 2 * edits.len());
        let (mut old, mut old_start) = (self.0.iter().peekable(), 0);
        let mut keep = |kept: Range<usize>, pieces: &mut Vec<Piece>| {
            while let Some(Piece { buffer, range }) = old.peek() {
                let old_end = old_start + range.len();
                let (start, end) = (kept.start.max(old_start), kept.end.min(old_end));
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
        let (mut at, mut added_at) = (0, 0);
        for edit in edits {
            keep(at..edit.range.start, &mut pieces);
            let range = added_at..added_at + edit.text.len();
            (at, added_at) = (edit.range.end, range.end);
            pieces.push(Piece { buffer: added.clone(), range });
        }
        keep(at..usize::MAX, &mut pieces);
        Self(pieces.into())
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
