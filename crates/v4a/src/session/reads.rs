//! What the model knows of each file, so that an edit which quotes nothing cannot drop the rest.
//!
//! A hunk or a replacement needs no earlier read, because it quotes the text that it changes. A write
//! and an insertion by line number do not. They are refused if the file has changed since the session
//! last saw or wrote it, and a write also if it would drop lines that a view left out.

use std::ops::Range;
use std::path::{Path, PathBuf};

use foldhash::{HashMap, HashSet};
use similar::DiffTag;
use v4a_applier::{EditForm, NetChange, line_ops};

use super::files::Files;
use crate::error_kind::{Unseen, UnseenKind};
use crate::{Change, Content, Delta, Encoding};

/// Past this, the largest files are known only by a hash, and a refusal cannot show their change.
const MOST_KEPT_BYTES: usize = 64 << 20;

#[derive(Default)]
pub(crate) struct Reads {
    /// By absolute path, with links resolved.
    files: HashMap<PathBuf, Seen>,
    kept_bytes: usize,
}

/// A file as the session last saw or wrote it.
#[derive(Clone)]
struct Seen {
    version: Version,
    /// Whether the model has read the file or written all of it, and not just edited a part.
    was_read: bool,
    /// For each line whether the model has seen it, unless it has seen all or read none.
    shown: Option<Vec<bool>>,
}

#[derive(Clone)]
enum Version {
    Kept(Content),
    Hashed([u8; 20]),
}

impl Version {
    fn is(&self, content: &Content) -> bool {
        match self {
            Self::Kept(kept) => kept == content,
            Self::Hashed(known) => *known == hash(content),
        }
    }

    fn content(&self) -> Option<&Content> {
        match self {
            Self::Kept(content) => Some(content),
            Self::Hashed(_) => None,
        }
    }
}

fn hash(content: &Content) -> [u8; 20] {
    let mut hash = sha1_smol::Sha1::new();
    content.pieces().for_each(|piece| hash.update(piece));
    hash.digest().bytes()
}

/// The lines as a view numbers them, without their endings.
pub(super) fn lines_of(text: &str) -> Vec<&str> {
    let ending = if text.contains('\n') { '\n' } else { '\r' };
    text.split_terminator(ending).map(|line| line.strip_suffix('\r').unwrap_or(line)).collect()
}

fn text_of(content: &Content, encoding: Option<Encoding>) -> String {
    Encoding::decode_file(&content.bytes(), encoding)
}

fn encoding_of(file: &Path, files: &dyn Files) -> Option<Encoding> {
    files.options().apply.encoding_of(file, &files.root().path)
}

impl Seen {
    fn whole(content: &Content) -> Self {
        Self { version: Version::Kept(content.clone()), was_read: true, shown: None }
    }

    fn kept_bytes(&self) -> usize {
        self.version.content().map_or(0, Content::len)
    }

    /// The file after a change that the model knows: the lines that it brings count as seen.
    fn after(&self, new: &Content, encoding: Option<Encoding>) -> Self {
        let carried_over = |(shown, old): (&Vec<bool>, &Content)| {
            let old = text_of(old, encoding);
            let new = text_of(new, encoding);
            let mut carried = Vec::new();
            for op in line_ops(&lines_of(&old), &lines_of(&new)) {
                match op.tag() {
                    DiffTag::Equal => carried.extend(shown.get(op.old_range()).unwrap_or_default()),
                    _ => carried.resize(op.new_range().end, true),
                }
            }
            carried
        };
        let shown = self.shown.as_ref().zip(self.version.content()).map(carried_over);
        Self { version: Version::Kept(new.clone()), was_read: self.was_read, shown }
    }
}

impl Reads {
    /// Takes note that the model has seen this content. `shown` says which lines, unless it was all.
    pub(super) fn mark(&mut self, file: PathBuf, content: &Content, mut shown: Option<Vec<bool>>) {
        let earlier =
            self.files.get(&file).filter(|seen| seen.was_read && seen.version.is(content));
        match (&mut shown, earlier.map(|seen| &seen.shown)) {
            (Some(now), Some(Some(before))) => {
                now.iter_mut().zip(before).for_each(|(now, before)| *now |= before);
            }
            (_, Some(None)) => shown = None,
            _ => {}
        }
        self.set(file, Some(Seen { shown, ..Seen::whole(content) }));
    }

    /// Fails if the plan changes text that the model has not seen and does not quote.
    pub(super) fn check(
        &self,
        plan: &v4a_applier::Plan,
        files: &dyn Files,
        needs_read: bool,
    ) -> Result<(), Unseen> {
        let mut blind = plan.changes().iter().filter(|it| it.form.quotes_nothing()).peekable();
        if blind.peek().is_none() || self.files.is_empty() && !needs_read {
            return Ok(());
        }
        let net = plan.net();
        // What is moved away is not lost.
        let moved: HashSet<_> = net.iter().filter_map(|it| it.moved_from.as_deref()).collect();
        let by_path: HashMap<_, _> = net.iter().map(|change| (&*change.path, change)).collect();
        for change in blind {
            let file = change.file().filter(|file| !moved.contains(file));
            let Some(net) = file.and_then(|file| by_path.get(file)) else { continue };
            let encoding = encoding_of(&net.path, files);
            if let Some(kind) = self.unseen_in(change, net, encoding, needs_read) {
                let path = change.move_to.as_ref().unwrap_or(&change.path).clone();
                return Err(Unseen { path, file: net.path.clone(), encoding, kind });
            }
        }
        Ok(())
    }

    fn unseen_in(
        &self,
        change: &Change,
        net: &NetChange,
        encoding: Option<Encoding>,
        needs_read: bool,
    ) -> Option<UnseenKind> {
        let old = net.old.as_ref().filter(|old| !old.is_link)?.content.as_ref();
        // An empty file holds nothing to lose.
        if old.is_some_and(Content::is_empty) {
            return None;
        }
        let seen = self.files.get(&net.path);
        if needs_read && (old.is_none() || !seen.is_some_and(|seen| seen.was_read)) {
            return Some(UnseenKind::File);
        }
        let (seen, old) = seen.zip(old)?;
        if !seen.version.is(old) {
            let earlier = seen.version.content().cloned();
            return Some(UnseenKind::Change { earlier, present: old.clone() });
        }
        let shown = seen.shown.as_ref()?;
        if let EditForm::Insertion(lines) = &change.form {
            let mut neighbours = shown.iter().take(lines.start).skip(lines.start.saturating_sub(2));
            let is_unseen = needs_read && !neighbours.any(|is_shown| *is_shown);
            return is_unseen.then_some(UnseenKind::Place(lines.start));
        }
        let new = text_of(net.new.as_ref()?.content.as_ref()?, encoding);
        let dropped = dropped_unseen_lines(&text_of(old, encoding), shown, &new);
        (!dropped.is_empty()).then_some(UnseenKind::Lines(dropped))
    }

    /// A refusal that shows a change counts as a read. Otherwise a formatter would jam every write.
    pub(super) fn learn_from(&mut self, refusal: &Unseen) {
        if let UnseenKind::Change { present, .. } = &refusal.kind {
            let seen = self.files.get(&refusal.file).map(|it| it.after(present, refusal.encoding));
            self.set(refusal.file.clone(), seen);
        }
    }

    /// Takes in the session's own commit.
    pub(super) fn follow(&mut self, delta: &Delta, files: &dyn Files) {
        let is_written_whole = |change: &&Change| {
            change.op().is_some()
                && change.move_to.is_none()
                && (change.old.is_none() || change.form == EditForm::Write)
        };
        let written: HashSet<_> =
            delta.changes().iter().filter(is_written_whole).filter_map(Change::file).collect();
        let net = delta.net();
        let old_contents: HashMap<_, _> = net
            .iter()
            .filter_map(|it| Some((&*it.path, it.old.as_ref()?.content.as_ref()?)))
            .collect();
        let seen_after = |change: &NetChange| {
            let new = change.new.as_ref().filter(|new| !new.is_link)?.content.as_ref()?;
            if written.contains(&*change.path) {
                return Some(Seen::whole(new));
            }
            let origin = change.moved_from.as_deref().unwrap_or(&change.path);
            match self.files.get(origin).zip(old_contents.get(origin)) {
                Some((seen, old)) if seen.version.is(old) => {
                    Some(seen.after(new, encoding_of(&change.path, files)))
                }
                // Someone else's change remains unseen.
                Some((stale, _)) => Some(stale.clone()),
                None => Some(Seen { was_read: false, ..Seen::whole(new) }),
            }
        };
        let all_seen: Vec<_> = net.iter().map(seen_after).collect();
        for (change, seen) in net.iter().zip(all_seen) {
            self.set(change.path.clone(), seen);
        }
    }

    fn set(&mut self, file: PathBuf, seen: Option<Seen>) {
        self.kept_bytes += seen.as_ref().map_or(0, Seen::kept_bytes);
        let replaced = match seen {
            Some(seen) => self.files.insert(file, seen),
            None => self.files.remove(&file),
        };
        self.kept_bytes -= replaced.as_ref().map_or(0, Seen::kept_bytes);
        if self.kept_bytes > MOST_KEPT_BYTES && self.files.len() > 1 {
            self.hash_largest_files();
        }
    }

    /// It makes some room to spare, so that it runs rarely.
    fn hash_largest_files(&mut self) {
        let mut by_size: Vec<_> = self.files.values_mut().collect();
        by_size.sort_by_cached_key(|seen| seen.kept_bytes());
        while let Some(largest) = by_size.pop_if(|_| self.kept_bytes > MOST_KEPT_BYTES / 8 * 7) {
            self.kept_bytes -= largest.kept_bytes();
            if let Some(content) = largest.version.content() {
                largest.version = Version::Hashed(hash(content));
            }
        }
    }
}

/// The lines, counted from 1, that the model has not seen and that its new text lacks.
fn dropped_unseen_lines(old: &str, shown: &[bool], new: &str) -> Vec<Range<usize>> {
    let mut kept: HashMap<&str, usize> = HashMap::default();
    for line in lines_of(new) {
        *kept.entry(line.trim()).or_default() += 1;
    }
    let mut dropped: Vec<Range<usize>> = Vec::new();
    for ((number, line), is_shown) in (1..).zip(lines_of(old)).zip(shown) {
        let last_range = dropped.last_mut().filter(|range| range.end == number);
        match (kept.get_mut(line.trim()), last_range) {
            _ if *is_shown => {}
            (Some(count @ 1..), _) => *count -= 1,
            (_, Some(range)) => range.end += 1,
            (_, None) if line.trim().is_empty() => {}
            (_, None) => dropped.push(number..number + 1),
        }
    }
    dropped
}
