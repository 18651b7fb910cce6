//! Reads unified diffs, and git's lines inside an operation, on their way to [`Body`].
//!
//! A section that is exactly as git writes it is read by [`literal`]. Any other goes to the
//! [`lenient`] reader, which forgives a model's slips.

mod header;
mod lenient;
mod literal;
mod names;
mod prose;
mod section;

use std::borrow::Cow;

use self::lenient::Lenient;
use self::literal::{Literal, Step};
use crate::body::Body;
use crate::{ParseError, ParseErrorKind as Kind};

#[derive(Debug, Default)]
pub(crate) struct Unified<'a> {
    /// The section so far, while git may have written it.
    literal: Option<Literal<'a>>,
    lenient: Lenient,
}

impl<'a> Unified<'a> {
    /// A reader for text that has no envelope.
    pub(crate) fn bare() -> Self {
        Self { literal: None, lenient: Lenient::bare() }
    }

    pub(crate) fn has_files(&self) -> bool {
        self.lenient.has_files || self.literal.as_ref().is_some_and(|section| section.is_open)
    }

    /// Whether the last line may be part of a diff.
    pub(crate) fn is_busy(&self) -> bool {
        self.literal.is_some() || self.lenient.is_busy()
    }

    /// Says that the text is a mail, which may end in a signature.
    pub(crate) fn start_mail(&mut self) {
        self.lenient.prose.iter_mut().for_each(|prose| prose.is_mail = true);
    }

    /// The error for a change without hunks, which an envelope at line `number` would leave behind.
    pub(crate) fn pending_change(
        &mut self,
        body: &mut Body<'a>,
        number: usize,
    ) -> Option<ParseError> {
        match self.literal.as_ref().filter(|section| section.is_complete()) {
            Some(section) => {
                Some(Kind::OutsideEnvelope(section.lines[0].trim_end().into()).at(number))
            }
            None => self
                .end_literal(body, Step::Broken)
                .err()
                .or_else(|| self.lenient.pending_change(number)),
        }
    }

    /// Takes one line without its line feed.
    pub(crate) fn feed<'l>(
        &mut self,
        body: &mut Body<'a>,
        number: usize,
        raw: &'l str,
        keep: impl Fn(&'l str) -> Cow<'a, str>,
    ) -> Result<(), ParseError> {
        if let Some(section) = &mut self.literal {
            let prose = self.lenient.prose.as_ref();
            let step = match section.feed(body, raw, &keep, prose.is_some_and(|it| it.is_mail))? {
                Step::Taken => return Ok(()),
                Step::Broken if prose.is_some_and(|it| it.closes(raw)) && section.is_complete() => {
                    Step::Ended
                }
                step => step,
            };
            self.end_literal(body, step)?;
        }
        if raw.starts_with("diff --git ")
            && self.lenient.end_file(body, number, raw)?
            && let Some(section) = Literal::at(number, keep(raw))
        {
            self.literal = Some(section);
            return Ok(());
        }
        self.lenient.feed(body, number, raw, keep)
    }

    /// Ends the text or the envelope before line `next`. `is_closed` says that nothing is missing.
    pub(crate) fn finish(
        &mut self,
        body: &mut Body<'a>,
        next: usize,
        is_closed: bool,
    ) -> Result<(), ParseError> {
        let is_complete = self.literal.as_ref().is_some_and(Literal::is_complete);
        self.end_literal(body, if is_complete { Step::Ended } else { Step::Broken })?;
        self.lenient.finish(body, next, is_closed)
    }

    /// Closes the section, or has its lines read again if git did not write it.
    fn end_literal(&mut self, body: &mut Body<'a>, step: Step) -> Result<(), ParseError> {
        let Some(mut section) = self.literal.take() else { return Ok(()) };
        if step == Step::Ended {
            self.lenient.follow_counted_file();
            return section.close(body);
        }
        if section.is_open {
            body.discard_op();
        }
        (section.first..).zip(&section.lines).try_for_each(|(number, raw)| {
            self.lenient.feed(body, number, raw, |part| Cow::Owned(part.to_owned()))
        })
    }
}
