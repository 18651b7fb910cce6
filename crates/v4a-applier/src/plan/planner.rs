//! From one operation to its change: the operations of a patch, and what all operations share.

mod edits;

use std::hash::{BuildHasher, Hash, Hasher};
use std::path::{Path, PathBuf};

use bstr::ByteSlice;
use foldhash::HashMap;
use v4a_matcher::{Encoding, Language, MatchOptions};
use v4a_parser::{FileOp, Hunk, Patch};

use super::at_once::AtOnce;
use super::fault::{Fault, blame};
use super::format;
use super::view::{Target, View};
use crate::change::{Effect, File, Node};
use crate::checks::{self, Form};
use crate::{Applier, Attempt, Cause, Change, ChangeKind, Content, EditForm, FileNote, paths};

/// An error quotes at most this many bytes of a line.
const LONGEST_QUOTE: usize = 160;

pub(super) struct Planner<'a> {
    applier: &'a Applier<'a>,
    patch: &'a Patch<'a>,
    /// The index of the operation that is being planned.
    index: usize,
    view: View<'a>,
    at_once: AtOnce<'a>,
    /// The operations, until a hard link makes it necessary to look ahead at their paths.
    unseen: &'a [FileOp<'a>],
    /// The files that an Add of the same path would replace.
    deleted: HashMap<PathBuf, File>,
    /// Whether a move may write its destination and then fail to remove its source, as in Codex.
    may_half_move: bool,
}

impl<'a> Planner<'a> {
    pub(super) fn new(applier: &'a Applier<'a>, patch: &'a Patch<'a>, may_half_move: bool) -> Self {
        Self {
            applier,
            patch,
            index: 0,
            view: View::for_patch(applier, patch),
            at_once: AtOnce::of(patch),
            unseen: &patch.ops,
            deleted: HashMap::default(),
            may_half_move,
        }
    }

    /// Plans the operation with this index, after those before it.
    pub(super) fn change(&mut self, index: usize) -> Result<Change, Fault<'a>> {
        let op = &self.patch.ops[index];
        self.index = index;
        self.applier.check_cancelled().map_err(blame(op.path(), Attempt::Write))?;
        let created = op.move_to().or(matches!(op, FileOp::Add { .. }).then(|| op.path()));
        let mut effects =
            match created.filter(|_| self.is_literal() && self.applier.options.all_or_nothing) {
                Some(path) => self
                    .at_once
                    .clear(&mut self.view, index, path)
                    .map_err(blame(path, Attempt::Write))?,
                None => Vec::new(),
            };
        let mut change = self.operation(op)?;
        self.view.record(&change.effects);
        effects.append(&mut change.effects);
        Ok(Change { op: Some(index), effects, ..change })
    }

    /// Whether git itself wrote the operation.
    fn is_literal(&self) -> bool {
        self.patch.ops[self.index].is_literal()
    }

    fn operation<'p>(&mut self, op: &'p FileOp<'_>) -> Result<Change, Fault<'p>> {
        match op {
            FileOp::Add { path, content, is_executable, .. } => {
                self.add(path, content, *is_executable)
            }
            FileOp::Delete { path, quoted, .. } => {
                self.delete(path, quoted.as_ref()).map_err(blame(path, Attempt::Delete))
            }
            FileOp::Update { path, move_to, hunks, .. } => {
                self.update(path, move_to.as_deref(), hunks)
            }
            FileOp::Replace { path, replacements, order } => {
                self.replace(path, replacements, *order)
            }
            FileOp::Write { path, content, may_replace } => self.write(path, content, *may_replace),
            FileOp::Insert { path, after, text } => self.insert(path, *after, text),
        }
    }

    fn add<'p>(
        &mut self,
        path: &'p str,
        text: &str,
        is_executable: bool,
    ) -> Result<Change, Fault<'p>> {
        let options = self.applier.options;
        let mut target = self.view.target(path, true).map_err(blame(path, Attempt::Write))?;
        let mut change = Change::new(ChangeKind::Add, path);
        let replaced = self.deleted.remove(&target.path);
        let old = match (&target.node, &replaced) {
            // git's text is the file's very bytes.
            _ if self.is_literal() || !options.protect_content => None,
            (Some(Node::File(_)), _) if options.overwrite => self.view.content(&mut target).ok(),
            (_, replaced) => replaced.as_ref().and_then(|file| file.content.clone()),
        };
        let content = self
            .whole_content(&target.path, text, old, &mut change)
            .map_err(blame(path, Attempt::Write))?;
        if replaced.is_some() && !self.is_literal() {
            change.form = EditForm::PatchOverFile;
        }
        let mut mode =
            replaced.as_ref().and_then(|file| file.mode).filter(|_| options.protect_content);
        if is_executable {
            // A file that is written over keeps its mode.
            let is_plain = |node: &Node| matches!(node, Node::File(old) if !old.is_executable());
            if !options.has_modes || target.node.as_ref().is_some_and(is_plain) {
                return Err(blame(path, Attempt::Write)(Cause::Mode));
            }
            mode = Some(mode.map_or(0o755, |mode| mode | (mode & 0o444) >> 2));
        }
        let new = Node::File(File::new(content.clone(), mode));
        self.make_room(path, &mut target, &new, &mut change)?;
        if target.node.is_some() {
            self.rewrite(target, content, &mut change).map_err(blame(path, Attempt::Write))?;
        } else {
            change.effects.push(target.becomes(Some(new), None, Attempt::Write));
        }
        Ok(change)
    }

    /// The bytes for a text that takes the place of `old`, or is a new file's.
    fn whole_content(
        &self,
        file: &Path,
        text: &str,
        old: Option<Content>,
        change: &mut Change,
    ) -> Result<Content, Cause> {
        let matching = self.matching(file);
        let old = old.as_ref().map(Content::bytes);
        self.judge(old.as_deref(), Form::Whole(text), &matching)?;
        let given = format::as_given(text, matching.encoding);
        let bytes = match old {
            Some(old) => {
                let kept = format::like(&old, text, matching.encoding)?;
                if given.as_ref() != Ok(&kept) {
                    change.notes.push(FileNote::FormatKept);
                }
                kept
            }
            None => given?,
        };
        let content = Content::from(bytes);
        change.new = Some(content.clone());
        Ok(content)
    }

    /// Every operation that adds text goes through here. What git itself wrote is a true change.
    fn judge(
        &self,
        old: Option<&[u8]>,
        form: Form<'_>,
        of_file: &MatchOptions,
    ) -> Result<(), Cause> {
        if self.applier.options.protect_content && !self.is_literal() {
            checks::judge(old, form, of_file)?;
        }
        Ok(())
    }

    fn delete(&mut self, path: &str, quoted: Option<&Hunk<'_>>) -> Result<Change, Cause> {
        let mut target = self.existing(path, false)?;
        if let Some(quoted) = quoted {
            let mut file = self.existing(path, true)?;
            let content = self.view.content(&mut file)?;
            check_quote(&content, quoted, &self.matching(&file.path))?;
            target = self.existing(path, false)?;
        }
        self.view.record_content(&mut target);
        self.view.check_writable(paths::parent(&target.path))?;
        if let Some(Node::File(file)) = &target.node {
            self.deleted.insert(target.path.clone(), file.clone());
        }
        let old = target.node.as_ref().and_then(Node::content).cloned();
        let effects = vec![target.becomes(None, None, Attempt::Delete)];
        Ok(Change { old, effects, ..Change::new(ChangeKind::Delete, path) })
    }

    fn update<'p>(
        &mut self,
        path: &'p str,
        move_to: Option<&'p str>,
        hunks: &[Hunk<'_>],
    ) -> Result<Change, Fault<'p>> {
        let reading = blame::<Cause>(path, Attempt::Read);
        let mut change =
            Change { move_to: move_to.map(str::to_owned), ..Change::new(ChangeKind::Update, path) };
        let mut source = self.existing(path, !hunks.is_empty()).map_err(&reading)?;
        let mut edited = None;
        if hunks.is_empty() {
            self.view.record_content(&mut source);
        } else {
            let old = self.view.content(&mut source).map_err(&reading)?;
            let bytes = old.bytes();
            let matching = self.matching(&source.path);
            let placed = v4a_matcher::place(&bytes, hunks, &matching);
            let placed = placed.map_err(blame(path, Attempt::Read))?;
            self.judge(Some(&bytes), Form::Hunks(hunks), &matching).map_err(&reading)?;
            change.fingerprint = Some(fingerprint(hunks.iter().flat_map(|hunk| &hunk.lines)));
            edited = Some(old.edited(&placed.edits));
            change.hunks = placed.hunks;
        }
        change.old = source.node.as_ref().and_then(Node::content).cloned();
        change.new = edited.clone().or_else(|| change.old.clone());
        match (move_to, edited) {
            (Some(destination), edited) if !self.is_same_file(path, destination) => {
                self.relocate(path, source, edited, destination, &mut change)?;
            }
            (_, Some(edited)) => {
                self.rewrite(source, edited, &mut change).map_err(blame(path, Attempt::Write))?
            }
            (_, None) => change.unchanged = true,
        }
        Ok(change)
    }

    /// The options for finding text in the file at this absolute path.
    fn matching(&self, file: &Path) -> MatchOptions {
        let options = self.applier.options;
        let mut matching = options.matching.clone();
        matching.encoding = options.encoding_of(file, self.applier.fs.root());
        if matching.language == Language::default() {
            matching.language = Language::of_file(self.patch.ops[self.index].path());
        }
        matching
    }

    fn is_same_file(&mut self, path: &str, other: &str) -> bool {
        let mut resolved = |path| self.view.target(path, true).map(|target| target.path);
        matches!((resolved(path), resolved(other)), (Ok(a), Ok(b)) if a == b)
            && self.view.respelling(path, other).is_none()
    }

    fn relocate<'p>(
        &mut self,
        path: &'p str,
        mut source: Target,
        edited: Option<Content>,
        destination: &'p str,
        change: &mut Change,
    ) -> Result<(), Fault<'p>> {
        let removing = blame::<Cause>(path, Attempt::RemoveOriginal);
        let writing = blame::<Cause>(destination, Attempt::Write);
        let is_file = matches!(source.node, Some(Node::File(_)));
        let mut target = match self.view.respelling(path, destination) {
            Some(target) => target,
            None => self.view.target(destination, is_file).map_err(&writing)?,
        };
        if !is_file
            && self.applier.options.protect_git
            && target.path.file_name().is_some_and(paths::is_git_modules)
        {
            return Err(writing(Cause::UnclearPath(
                "git allows no symbolic link named .gitmodules",
            )));
        }
        if is_file && target.node.is_some() && !self.applier.options.overwrite {
            // Only the bytes can tell whether the destination holds the same.
            self.view.content(&mut source).map_err(blame(path, Attempt::Read))?;
        }
        let moved = match (source.node.clone(), edited) {
            (Some(Node::File(file)), Some(edited))
                if file.is_read_only() && file.content.as_ref() != Some(&edited) =>
            {
                return Err(blame(path, Attempt::Write)(Cause::ReadOnly));
            }
            (Some(Node::File(file)), Some(edited)) => Node::File(File::new(edited, file.mode)),
            (node, _) => node.unwrap_or(Node::Special),
        };
        if let (Some(Node::File(a)), Some(Node::File(b))) = (&source.node, &target.node)
            && matches!(a.inode, Some((_, 1)))
            && a.inode == b.inode
        {
            let message =
                "this file system takes both names for one file; move it by way of a third name";
            return Err(writing(std::io::Error::other(message).into()));
        }
        self.make_room(destination, &mut target, &moved, change)?;
        if self.deleted.contains_key(&target.path) && !self.is_literal() {
            change.form = EditForm::PatchOverFile;
        }
        if target.node.is_some() {
            self.view.check_file_writable(&target).map_err(&writing)?;
            self.view.check_writable(paths::parent(&target.path)).map_err(&writing)?;
        }
        change.effects.push(target.becomes(Some(moved), Some(source.path), Attempt::Write));
        // The name goes, which for an edit through a link is not the file that was read.
        let mut name = self.existing(path, false).map_err(&removing)?;
        self.view.record_content(&mut name);
        if !self.may_half_move {
            self.view.check_writable(paths::parent(&name.path)).map_err(&removing)?;
        }
        change.effects.push(name.becomes(None, None, Attempt::RemoveOriginal));
        Ok(())
    }

    /// Gives an existing file new content.
    fn rewrite(
        &mut self,
        target: Target,
        content: Content,
        change: &mut Change,
    ) -> Result<(), Cause> {
        let Some(Node::File(old)) = &target.node else { return Err(Cause::Special) };
        change.unchanged = old.content.as_ref() == Some(&content);
        let new = Node::File(File { inode: old.inode, ..File::new(content, old.mode) });
        if change.unchanged && self.applier.options.protect_content {
            let source = Some(target.path.clone());
            change.idle_effects.push(target.becomes(Some(new), source, Attempt::Write));
            return Ok(());
        }
        self.view.check_file_writable(&target)?;
        if target.linked_file().is_some() {
            // Every name of the file that the patch uses, even later, must show the change.
            for path in std::mem::take(&mut self.unseen).iter().flat_map(FileOp::paths) {
                let _ = self.view.target(path, true);
            }
        }
        let others = self.view.other_names(&target)?;
        for name in std::iter::once(target).chain(others) {
            let source = Some(name.path.clone());
            change.effects.push(name.becomes(Some(new.clone()), source, Attempt::Write));
        }
        Ok(())
    }

    /// Checks that `new` may be put at the target, and plans the directories above it.
    fn make_room<'p>(
        &mut self,
        path: &'p str,
        target: &mut Target,
        new: &Node,
        change: &mut Change,
    ) -> Result<(), Fault<'p>> {
        let writing = blame::<Cause>(path, Attempt::Write);
        match &target.node {
            Some(Node::Directory) => return Err(writing(Cause::Directory)),
            Some(Node::Special) => return Err(writing(Cause::Special)),
            Some(Node::File(_)) => {
                change.overwritten = Some(self.view.content(target).map_err(&writing)?)
            }
            Some(Node::Link(_)) => {}
            None => {
                let attempt = if target.missing_directories.is_empty() {
                    Attempt::Write
                } else {
                    Attempt::CreateParents
                };
                if let Some(attempt) = target.dangles {
                    let message =
                        "a symbolic link on the way points to a directory that does not exist";
                    return Err(blame(path, attempt)(std::io::Error::new(
                        std::io::ErrorKind::NotFound,
                        message,
                    )));
                }
                self.view
                    .check_writable(target.existing_directory())
                    .map_err(blame(path, attempt))?;
                change.effects.extend(target.missing_directories.iter().map(|directory| Effect {
                    path: directory.clone(),
                    before: None,
                    after: Some(Node::Directory),
                    source: None,
                    attempt,
                }));
                return Ok(());
            }
        }
        let options = self.applier.options;
        change.form = EditForm::PatchOverFile;
        if options.overwrite || Node::same(target.node.as_ref(), Some(new)) {
            return Ok(());
        }
        let is_empty = change.overwritten.as_ref().is_some_and(Content::is_empty);
        if !(options.protect_content && is_empty && change.kind == ChangeKind::Add) {
            return Err(writing(Cause::Exists));
        }
        change.notes.push(FileNote::FilledEmpty);
        Ok(())
    }

    /// The file, or with `follow` off also the link, that the path names.
    fn existing(&mut self, path: &str, follow: bool) -> Result<Target, Cause> {
        let target = match self.at_once.set_aside_for(self.index) {
            Some(aside) => self.view.resolve(aside, false)?,
            None => self.view.target(path, follow)?,
        };
        match &target.node {
            None => Err(Cause::Missing { suggestion: self.view.close_name(path, &target) }),
            Some(Node::Directory) => Err(Cause::Directory),
            Some(Node::Special) => Err(Cause::Special),
            Some(Node::Link(_)) if self.view.leads_to_directory(&target.path) => {
                Err(Cause::Directory)
            }
            Some(Node::Link(_) | Node::File(_)) => Ok(target),
        }
    }
}

fn fingerprint(parts: impl Iterator<Item = impl Hash>) -> u64 {
    let mut hasher = foldhash::quality::FixedState::default().build_hasher();
    parts.for_each(|part| part.hash(&mut hasher));
    hasher.finish()
}

/// Refuses to delete a file unless the hunk removes all its text.
fn check_quote(content: &Content, quote: &Hunk<'_>, options: &MatchOptions) -> Result<(), Cause> {
    // Only a line feed ends a line for git, which also quotes a BOM.
    if content.bytes().lines().eq(quote.old_lines().map(str::as_bytes)) {
        return Ok(());
    }
    let mut rest = content.clone();
    if quote.old_lines().any(|line| !line.trim().is_empty()) {
        let placed = v4a_matcher::place(&content.bytes(), std::slice::from_ref(quote), options)?;
        rest = content.edited(&placed.edits);
    }
    let rest = Encoding::decode_file(&rest.bytes(), options.encoding);
    match rest.lines().find(|line| !line.trim().is_empty()) {
        Some(line) => {
            Err(Cause::NotAsQuoted(line[..line.floor_char_boundary(LONGEST_QUOTE)].into()))
        }
        None => Ok(()),
    }
}
