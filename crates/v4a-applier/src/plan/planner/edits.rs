//! Plans the operations that editing tools send: replacements, insertions and whole files.

use v4a_parser::{FileOp, Order, Replacement};

use super::{Planner, fingerprint};
use crate::change::Node;
use crate::checks::Form;
use crate::plan::fault::{Fault, blame};
use crate::plan::view::Target;
use crate::{
    Attempt, Cause, Change, ChangeKind, Content, EditForm, FileNote, ReplaceError, replace,
};

impl Planner<'_> {
    pub(super) fn write<'p>(
        &mut self,
        path: &'p str,
        text: &str,
        may_replace: bool,
    ) -> Result<Change, Fault<'p>> {
        if !self.is_file(path) {
            return Ok(Change { form: EditForm::Write, ..self.add(path, text, false)? });
        }
        let writing = blame::<Cause>(path, Attempt::Write);
        if !may_replace {
            return Err(writing(Cause::NotNew));
        }
        let (target, old) = self.read(path).map_err(&writing)?;
        let mut change = Change::new(ChangeKind::Update, path);
        change.form = EditForm::Write;
        change.old = Some(old.clone());
        let content = self.whole_content(&target.path, text, Some(old), &mut change);
        self.rewrite(target, content.map_err(&writing)?, &mut change).map_err(&writing)?;
        Ok(change)
    }

    pub(super) fn replace<'p>(
        &mut self,
        path: &'p str,
        replacements: &[Replacement<'_>],
        order: Order,
    ) -> Result<Change, Fault<'p>> {
        let reading = blame::<Cause>(path, Attempt::Read);
        if replacements.first().is_some_and(|first| first.old.is_empty()) && !self.is_file(path) {
            let text = self.text_of_new_file(replacements).map_err(&reading)?;
            return self.write(path, &text, false);
        }
        let (target, old) = self.read(path).map_err(&reading)?;
        let matching = self.matching(&target.path);
        let replaced = replace::replace(&old, replacements, order, &matching)
            .map_err(|(index, error)| reading(self.refusal(index, error)))?;
        self.judge(Some(&old.bytes()), Form::Replacements(replacements), &matching)
            .map_err(&reading)?;
        let mut change = Change::new(ChangeKind::Update, path);
        change.form = EditForm::Replacements(replaced.lines);
        change.fingerprint = Some(fingerprint(replacements.iter()));
        for note in replaced.notes.into_iter().map(FileNote::Replacement) {
            if !change.notes.contains(&note) {
                change.notes.push(note);
            }
        }
        self.edited(target, old, replaced.content, change).map_err(blame(path, Attempt::Write))
    }

    pub(super) fn insert<'p>(
        &mut self,
        path: &'p str,
        after: usize,
        text: &str,
    ) -> Result<Change, Fault<'p>> {
        let reading = blame::<Cause>(path, Attempt::Read);
        let (target, old) = self.read(path).map_err(&reading)?;
        let matching = self.matching(&target.path);
        let mut inserted = replace::insert(&old, after, text, matching.encoding)
            .map_err(|error| reading(self.refusal(0, error)))?;
        self.judge(Some(&old.bytes()), Form::Insertion(text), &matching).map_err(&reading)?;
        let mut change = Change::new(ChangeKind::Update, path);
        change.form = EditForm::Insertion(inserted.lines.pop().unwrap_or_default());
        self.edited(target, old, inserted.content, change).map_err(blame(path, Attempt::Write))
    }

    /// An empty old text creates a file, and later replacements then edit what it holds.
    fn text_of_new_file(&self, replacements: &[Replacement<'_>]) -> Result<String, Cause> {
        let mut matching = self.applier.options.matching.clone();
        matching.encoding = None;
        let empty = Content::from(Vec::new());
        let replaced = replace::replace(&empty, replacements, Order::InSequence, &matching)
            .map_err(|(index, error)| self.refusal(index, error))?;
        Ok(String::from_utf8_lossy(&replaced.content.bytes()).into())
    }

    fn is_file(&mut self, path: &str) -> bool {
        self.view.target(path, true).is_ok_and(|target| matches!(target.node, Some(Node::File(_))))
    }

    fn read(&mut self, path: &str) -> Result<(Target, Content), Cause> {
        let mut target = self.existing(path, true)?;
        let content = self.view.content(&mut target)?;
        Ok((target, content))
    }

    fn edited(
        &mut self,
        target: Target,
        old: Content,
        new: Content,
        mut change: Change,
    ) -> Result<Change, Cause> {
        let limit = self.applier.options.max_file_bytes;
        if new.len() as u64 > limit {
            return Err(Cause::TooLarge(limit));
        }
        change.old = Some(old);
        change.new = Some(new.clone());
        self.rewrite(target, new, &mut change)?;
        Ok(change)
    }

    /// The model counts its edits across all operations, so the error does too.
    fn refusal(&self, index_in_op: usize, error: ReplaceError) -> Cause {
        let edits_in = |op: &FileOp<'_>| match op {
            FileOp::Replace { replacements, .. } => replacements.len(),
            _ => 1,
        };
        let in_earlier_ops: usize = self.patch.ops[..self.index].iter().map(edits_in).sum();
        Cause::Replace { earlier_edits: in_earlier_ops + index_in_op, error: Box::new(error) }
    }
}
