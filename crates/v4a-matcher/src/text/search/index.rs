//! One pass over the text that finds the lines of all hunks at once.
//!
//! Lines are told apart by hash alone. A collision only adds a hit, and hits are always verified.

use std::collections::VecDeque;

use foldhash::{HashMap, HashMapExt};
use tinyvec::TinyVec;

use super::hash::{hash_key, hash_line, sketch};
use super::lines::for_each_line;
use crate::text::rows::{CHECKPOINT_SPACING, Checkpoint, Text};
use crate::text::tier::{Tier, is_blank, is_word_boundary};

/// Below this size, starting a thread costs more than it saves.
const PARALLEL_BYTES: usize = 2 << 20;
const ROLLING_BASE: u64 = 0x9e37_79b9_7f4a_7c15;

/// Most wanted lines occur once, and then need no allocation.
type Starts = TinyVec<[usize; 1]>;

/// Where wanted runs of a fixed number of lines start.
pub(super) struct Index {
    width: usize,
    ids: HashMap<u64, usize>,
    /// Of the wanted lines, if runs are one line long.
    sketches: Vec<u64>,
    /// The length of the shortest of those.
    shortest: usize,
    /// By id.
    starts: Vec<Starts>,
}

fn hash_run(lines: &[&[u8]]) -> u64 {
    lines.iter().fold(0, |hash, line| hash.wrapping_mul(ROLLING_BASE).wrapping_add(hash_line(line)))
}

/// What a pass over part of the text has seen. Counting its lines on the way spares another pass.
struct Found {
    starts: Vec<Starts>,
    checkpoints: Vec<Checkpoint>,
    lines: usize,
}

impl Found {
    fn followed_by(mut self, later: Self) -> Self {
        for (first, second) in self.starts.iter_mut().zip(later.starts) {
            if first.is_empty() { *first = second } else { first.extend_from_slice(&second) }
        }
        let shifted = |point: Checkpoint| Checkpoint {
            lines_before: self.lines + point.lines_before,
            ..point
        };
        self.checkpoints.extend(later.checkpoints.into_iter().map(shifted));
        self
    }
}

/// One bit for each wanted sketch. It rules out most lines without hashing all their bytes.
struct Filter(Vec<u64>);

impl Filter {
    fn of(sketches: &[u64]) -> Self {
        let mut filter = Self(vec![0; (sketches.len() / 2).next_power_of_two()]);
        for sketch in sketches {
            let word = filter.word(*sketch);
            filter.0[word] |= 1 << (sketch % 64);
        }
        filter
    }

    fn word(&self, sketch: u64) -> usize {
        (sketch >> 32) as usize & (self.0.len() - 1)
    }

    fn may_hold(&self, sketch: u64) -> bool {
        self.0[self.word(sketch)] >> (sketch % 64) & 1 == 1
    }
}

impl Index {
    pub(super) fn new(width: usize) -> Self {
        let (ids, sketches, starts) = Default::default();
        Self { width, ids, sketches, shortest: usize::MAX, starts }
    }

    pub(super) fn want(&mut self, run: &[&[u8]]) {
        let id = self.ids.len();
        self.ids.entry(hash_run(run)).or_insert(id);
        if let [line] = run {
            let key = Tier::Nfc.key(line);
            self.shortest = self.shortest.min(key.len());
            self.sketches.push(sketch(&key));
        }
    }

    /// `None` if the run was never wanted.
    pub(super) fn get(&self, run: &[&[u8]]) -> Option<&[usize]> {
        Some(&self.starts[*self.ids.get(&hash_run(run))?])
    }

    pub(super) fn fill(&mut self, text: &Text<'_>) {
        if self.width > 1 {
            self.starts = self.find_runs(text);
            return;
        }
        let (bytes, start, filter) = (text.bytes, text.start, &Filter::of(&self.sketches));
        let found = if bytes.len() < PARALLEL_BYTES {
            self.find_lines(bytes, start, filter)
        } else {
            let middle = text.row(bytes.len() / 2).map_or(bytes.len(), |row| row.next);
            let second_half = || self.find_lines(bytes, middle, filter);
            std::thread::scope(|scope| {
                let helper = std::thread::Builder::new().spawn_scoped(scope, second_half);
                let first = self.find_lines(&bytes[..middle], start, filter);
                let second = helper.ok().and_then(|helper| helper.join().ok());
                first.followed_by(second.unwrap_or_else(second_half))
            })
        };
        text.learn(found.checkpoints);
        self.starts = found.starts;
    }

    fn find_lines(&self, bytes: &[u8], from: usize, filter: &Filter) -> Found {
        let starts = vec![Starts::new(); self.ids.len()];
        let mut found = Found { starts, checkpoints: Vec::new(), lines: 0 };
        let (mut next_checkpoint, mut lines, shortest) = (from, 0, self.shortest);
        for_each_line(bytes, from, |start, line, is_ascii| {
            if (!is_ascii || line.len() >= shortest && filter.may_hold(sketch(line)))
                && let Some(id) = self.ids.get(&hash_line(line))
            {
                found.starts[*id].push(start);
                // The number of a line near a hit will be asked for.
                if next_checkpoint < start + CHECKPOINT_SPACING * 3 / 4 {
                    next_checkpoint = start;
                }
            }
            if start >= next_checkpoint {
                found.checkpoints.push(Checkpoint { offset: start, lines_before: lines });
                next_checkpoint = start + CHECKPOINT_SPACING;
            }
            lines += 1;
        });
        Found { lines, ..found }
    }

    fn find_runs(&self, text: &Text<'_>) -> Vec<Starts> {
        let mut starts = vec![Starts::new(); self.ids.len()];
        let oldest_weight = ROLLING_BASE.wrapping_pow(self.width as u32 - 1);
        let (mut window, mut hash) = (VecDeque::new(), 0u64);
        for row in text.rows(text.start) {
            let line = hash_line(row.content);
            hash = hash.wrapping_mul(ROLLING_BASE).wrapping_add(line);
            window.push_back((row.start, line));
            if window.len() == self.width
                && let Some((start, oldest)) = window.pop_front()
            {
                if let Some(id) = self.ids.get(&hash) {
                    starts[*id].push(start);
                }
                hash = hash.wrapping_sub(oldest.wrapping_mul(oldest_weight));
            }
        }
        starts
    }
}

/// Where lines start that share a key with one of the wanted lines.
pub(crate) struct KeyIndex(HashMap<u64, Vec<usize>>);

impl KeyIndex {
    pub(crate) fn new<'l, const N: usize>(
        text: &Text<'_>,
        wanted: impl Iterator<Item = &'l [u8]>,
        keys: impl Fn(&[u8]) -> [u64; N],
    ) -> Self {
        let mut starts: HashMap<_, _> =
            wanted.flat_map(&keys).map(|key| (key, Vec::new())).collect();
        for_each_line(text.bytes, text.start, |start, line, _| {
            for key in keys(line).into_iter().filter(|_| !is_blank(line)) {
                starts.get_mut(&key).into_iter().for_each(|starts| starts.push(start));
            }
        });
        Self(starts)
    }

    pub(crate) fn get(&self, key: u64) -> &[usize] {
        self.0.get(&key).map_or(&[], Vec::as_slice)
    }
}

/// Where lines start that begin with one of the headers.
pub(super) struct PrefixIndex(HashMap<u64, Vec<usize>>);

impl PrefixIndex {
    pub(super) fn new<'h>(text: &Text<'_>, headers: impl Iterator<Item = &'h [u8]>) -> Self {
        let (mut starts, mut lengths) = (HashMap::new(), Vec::new());
        for key in headers.map(|header| Tier::Nfc.key(header)) {
            starts.insert(hash_key(&key), Vec::new());
            lengths.push(key.len());
        }
        lengths.sort_unstable();
        lengths.dedup();
        for row in text.rows(text.start) {
            let key = Tier::Nfc.key(row.content);
            for &length in lengths.iter().take_while(|length| **length <= key.len()) {
                if let Some(starts) = starts.get_mut(&hash_key(&key[..length]))
                    && is_word_boundary(&key, length)
                {
                    starts.push(row.start);
                }
            }
        }
        Self(starts)
    }

    pub(super) fn get(&self, header: &[u8]) -> &[usize] {
        self.0.get(&hash_line(header)).map_or(&[], Vec::as_slice)
    }
}
