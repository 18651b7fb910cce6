//! Turns a verdict against a hunk into its refusal.

use super::rules::Verdict;
use crate::cost::Slip;
use crate::error::{Candidate, HunkErrorKind};
use crate::locate::{Place, Refusal, Shortlist};
use crate::text::Text;

const LISTED_PLACES: usize = 12;

pub(crate) fn refusal<'s>(
    text: &Text<'_>,
    list: &Shortlist<'s>,
    verdict: Verdict<'s>,
) -> Refusal<'s> {
    let line = |offset| text.line_number(offset);
    match verdict {
        Verdict::Nowhere => list.refusal(HunkErrorKind::not_found(list.hunk), &[]),
        Verdict::AboveAnchor(offset) => list.refusal(HunkErrorKind::AboveAnchor(line(offset)), &[]),
        Verdict::Rival { own, rival } if !rival.has(Slip::Applied) && !rival.span.overlaps(own) => {
            let kind =
                HunkErrorKind::Rival { line: line(own.start), rival: line(rival.span.start) };
            list.refusal(kind, &[rival])
        }
        Verdict::Rival { rival: place, .. } | Verdict::NotEditable(place) => {
            list.refusal(why_not_editable(text, list, &place), &[place])
        }
    }
}

fn why_not_editable(text: &Text<'_>, list: &Shortlist<'_>, place: &Place<'_>) -> HunkErrorKind {
    use Slip::*;
    let differs = [ChangedLine, GoneLine, Lookalike, OtherLine, UnlikeLine].map(|it| place.has(it));
    let kinds = [
        (Applied, HunkErrorKind::AlreadyApplied as fn(usize) -> HunkErrorKind),
        (NotAtEnd, HunkErrorKind::NotAtEnd),
        (UnclearGap, HunkErrorKind::UnclearGap),
        (UnclearBlankLines, HunkErrorKind::UnclearBlankLines),
    ];
    let mut kinds = kinds.into_iter().filter(|_| !differs.contains(&true));
    let kind =
        kinds.find_map(|(slip, kind)| Some(kind(text.line_number(place.fault(slip)?.rows.start))));
    kind.unwrap_or_else(|| HunkErrorKind::not_found(list.hunk))
}

pub(crate) fn ambiguous<'s>(
    text: &Text<'_>,
    list: &Shortlist<'s>,
    places: &[Place<'s>],
) -> Refusal<'s> {
    let listed = &places[..places.len().min(LISTED_PLACES)];
    let candidate =
        |place: &Place<'s>| Candidate { line: text.line_number(place.span.start), header: None };
    let candidates = listed.iter().map(candidate).collect();
    list.refusal(HunkErrorKind::Ambiguous { candidates, count: places.len() }, listed)
}
