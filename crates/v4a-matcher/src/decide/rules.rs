//! The rules that decide between the places of one hunk. They see facts, and never the file.

use v4a_parser::{Hunk, LineKind};

use crate::cost::{self, Slip, Slips};
use crate::locate::{Place, has_kind};
use crate::options::MatchOptions;
use crate::text::{Span, is_blank};

/// Why the hunk is refused.
pub(crate) enum Verdict<'s> {
    Nowhere,
    /// Its old lines are at this offset, above its anchor.
    AboveAnchor(usize),
    NotEditable(Place<'s>),
    /// It could be applied at `own`, but `rival` is as likely to be meant.
    Rival {
        own: Span,
        rival: Place<'s>,
    },
}

struct Contest<'a, 's> {
    hunk: &'a Hunk<'s>,
    options: &'a MatchOptions,
    above_anchor: Option<usize>,
    /// Those that are still in the running.
    places: Vec<Place<'s>>,
    /// Those that lost by one slip.
    runners_up: Vec<Place<'s>>,
}

type Rule = for<'s> fn(&mut Contest<'_, 's>) -> Result<(), Verdict<'s>>;

/// Each under its name in the specification, in the order in which they apply.
const RULES: [(&str, Rule); 8] = [
    ("safe.anchor-binds", anchor_binds),
    ("safe.weak-rivals", weak_rivals),
    ("safe.cheapest-place", cheapest_place),
    ("safe.invisible-slips", invisible_slips),
    ("safe.editable-place", editable_place),
    ("safe.doubt-scope", doubt_scope),
    ("safe.doubt-context", doubt_context),
    ("safe.doubt-nested", doubt_nested),
];

/// Narrows places that are sorted by cost to those that only the order of the hunks can still tell
/// apart. These come in the file's order, and at least one can be edited.
pub(crate) fn decide<'s>(
    hunk: &Hunk<'s>,
    options: &MatchOptions,
    above_anchor: Option<usize>,
    places: Vec<Place<'s>>,
) -> Result<Vec<Place<'s>>, Verdict<'s>> {
    let mut contest = Contest { hunk, options, above_anchor, places, runners_up: Vec::new() };
    RULES.iter().try_for_each(|(_, rule)| rule(&mut contest))?;
    Ok(contest.places)
}

impl<'s> Contest<'_, 's> {
    fn editable(&self) -> impl Iterator<Item = &Place<'s>> {
        self.places.iter().filter(|place| place.is_editable(self.options))
    }
}

/// Old lines that occur exactly above the anchor were more likely meant than a poor match below it.
fn anchor_binds<'s>(contest: &mut Contest<'_, 's>) -> Result<(), Verdict<'s>> {
    let is_poor = contest.places.first().is_none_or(|best| best.cost >= cost::ABOVE_ANCHOR);
    contest
        .above_anchor
        .filter(|_| is_poor)
        .map_or(Ok(()), |above| Err(Verdict::AboveAnchor(above)))
}

/// Beside a place that can be edited, some that cannot say too little to compete.
fn weak_rivals<'s>(contest: &mut Contest<'_, 's>) -> Result<(), Verdict<'s>> {
    let editable: Vec<_> = contest.editable().take(cost::COMMON_LINE).cloned().collect();
    let only_removes = !has_kind(&contest.hunk.lines, LineKind::Added);
    let lacking_a_line = contest.places.iter().filter(|place| place.has(Slip::GoneLine)).count();
    let is_weak = |rival: &Place<'s>| {
        // Two braces side by side do not show that the lines between them were removed.
        let is_chance = only_removes && rival.context_letters < cost::LETTERS_OF_EVIDENCE;
        // Context without the removed line says little if it occurs all over the file, or if that
        // line is close by.
        let is_boilerplate = lacking_a_line > cost::FEW_STALE_PLACES;
        let is_close = editable.iter().any(|place| place.span.overlaps(rival.span));
        // Of two readings of one gap, the shorter is meant if only that is clear.
        let is_longer = editable.iter().any(|own| {
            (own.slips(), own.span.start)
                == (rival.slips().without(Slips::of([Slip::UnclearGap])), rival.span.start)
                && own.span.end < rival.span.end
        });
        rival.has(Slip::Applied) && is_chance
            || rival.has(Slip::UnclearGap) && is_longer
            || rival.has(Slip::GoneLine) && (is_boilerplate || is_close)
    };
    contest.places.retain(|place| editable.is_empty() || !is_weak(place));
    Ok(())
}

fn cheapest_place<'s>(contest: &mut Contest<'_, 's>) -> Result<(), Verdict<'s>> {
    let least = contest.places.first().ok_or(Verdict::Nowhere)?.cost;
    let dearer = contest.places.extract_if(.., |place| place.cost > least);
    contest.runners_up = dearer.filter(|place| place.cost == least + 1).collect();
    Ok(())
}

/// A model cannot see trailing whitespace or the form of a quote, so such a slip is far likelier
/// than any other. Only the hunk's own result still competes with it.
fn invisible_slips<'s>(contest: &mut Contest<'_, 's>) -> Result<(), Verdict<'s>> {
    let tier =
        |place: &Place<'s>| (place.slips() == Slips::of([Slip::Loose])).then_some(place.tier);
    if let Some(strictest) = contest.places.iter().filter_map(tier).min() {
        contest.places.retain(|place| place.has(Slip::Applied) || tier(place) == Some(strictest));
    }
    Ok(())
}

fn editable_place<'s>(contest: &mut Contest<'_, 's>) -> Result<(), Verdict<'s>> {
    if contest.editable().next().is_some() {
        return Ok(());
    }
    let rank = |place: &Place<'s>| (place.has(Slip::Applied), place.likeness);
    let likeliest = contest.places.iter().reduce(|a, b| if rank(b) > rank(a) { b } else { a });
    Err(likeliest.cloned().map_or(Verdict::Nowhere, Verdict::NotEditable))
}

/// An exact match beyond the scope and a flawed place inside that cost the same are a coin toss,
/// unless the hunk's numbers hit that place.
fn doubt_scope<'s>(contest: &mut Contest<'_, 's>) -> Result<(), Verdict<'s>> {
    let exact = contest.places.iter().find(|place| !place.is_aligned());
    let rival = contest.places.iter().find(|place| place.is_aligned());
    match exact.zip(rival) {
        Some((exact, rival)) if !contest.editable().any(|place| place.is_numbered) => {
            Err(Verdict::Rival { own: exact.span, rival: rival.clone() })
        }
        _ => Ok(()),
    }
}

/// A runner-up that needs the winner's repair too, and beyond that has only changed since the hunk
/// was written, stays in the running. The winner may be a mere copy of what it once was.
fn doubt_context<'s>(contest: &mut Contest<'_, 's>) -> Result<(), Verdict<'s>> {
    let Some(winner) = contest.editable().next().cloned() else { return Ok(()) };
    let filled =
        |lines: &mut dyn Iterator<Item = &str>| lines.filter(|it| !is_blank(it.as_bytes())).count();
    let grows = filled(&mut contest.hunk.new_lines()) > filled(&mut contest.hunk.old_lines());
    contest.runners_up.retain(|rival| {
        let is_apart = !rival.span.overlaps(winner.span);
        let is_stale = match rival.has(Slip::Applied) {
            true => is_apart || grows,
            false => is_apart && rival.is_stale() && rival.context_letters > 0,
        };
        is_stale
            && winner.repairs().count() > 0
            && winner.repairs().without(rival.slips()).count() == 0
    });
    if contest.runners_up.len() <= cost::FEW_STALE_PLACES {
        contest.places.append(&mut contest.runners_up);
    }
    Ok(())
}

/// The order of the hunks cannot tell apart places that lie in one another.
fn doubt_nested<'s>(contest: &mut Contest<'_, 's>) -> Result<(), Verdict<'s>> {
    contest.places.sort_by_key(|place| place.span);
    let is_nested =
        |[a, b]: &&[Place<'s>; 2]| a.span.start == b.span.start || a.span.end >= b.span.end;
    let Some([a, b]) = contest.places.array_windows().find(is_nested) else { return Ok(()) };
    let (own, rival) = if b.is_editable(contest.options) { (b, a) } else { (a, b) };
    Err(Verdict::Rival { own: own.span, rival: rival.clone() })
}
