//! Doubts an exact match that a numbered header points away from.

use super::contest::shows_its_result;
use super::{Judge, Stop};
use crate::align::{Aligner, Candidate, Quote, Region};
use crate::cost::{self, Slip};
use crate::slot::{Slot, is_anchor};
use crate::tier::is_blank;

impl<'s> Judge<'_, 's> {
    /// Numbers are often wrong, so they never move a hunk. But if they miss its only exact place, and
    /// they or their hint lead to one that differs by a single slip, the exact one may be a mere twin.
    pub(super) fn refuse_if_numbered_for_a_twin(
        &mut self,
        slot: &Slot<'s>,
    ) -> Result<(), Stop<'s>> {
        let Aligner { text, options, .. } = *self.aligner;
        let exact = slot.spans[slot.open.start];
        let is_missed = |(line, _): &(usize, &str)| *line != text.line_number(exact.start);
        let Some((line, hint)) = slot.numbers.filter(is_missed) else { return Ok(()) };
        if is_anchor(slot.hunk) || slot.open.len() > 1 {
            return Ok(());
        }
        let mut quotes = vec![Quote::old(slot.hunk)];
        quotes.extend(options.already_applied.then(|| Quote::result(slot.hunk)));
        let is_rival = |rival: &Candidate<'s>| {
            rival.cost == 1
                && rival.context_letters >= cost::LETTERS_PER_REPAIR
                && !rival.has(Slip::GoneLine)
                && !rival.span.overlaps(exact)
                && (!rival.has(Slip::Applied) || shows_its_result(text, rival))
        };
        let mut rivals = Vec::new();
        if let Some(row) = text.rows(text.start_of_line(line)).find(|row| !is_blank(row.content)) {
            for quote in quotes.iter().filter(|quote| quote.len() > 0) {
                rivals.push(self.aligner.starting_at(quote, row.start)?);
            }
        }
        let scopes =
            (!is_blank(hint.as_bytes())).then(|| self.headers.find(&[hint], false).ok()?).flatten();
        // git takes the hint from above the hunk's first line, which may be the first past the block.
        if let Some(&[span]) = scopes.as_ref().map(|scopes| &scopes.blocks[..])
            && (exact.end <= span.start || span.end < exact.start)
        {
            let admits = |rival: &Candidate<'s>| rival.span.overlaps(span) && is_rival(rival);
            rivals.extend(self.aligner.best(&quotes, &Region { span, admits: &admits }, 1)?);
        }
        rivals
            .iter()
            .find(|rival| is_rival(rival))
            .map_or(Ok(()), |rival| Err(slot.rivalry(text, exact, rival).into()))
    }
}
