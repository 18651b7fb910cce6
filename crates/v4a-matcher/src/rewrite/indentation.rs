//! Indents a hunk's added lines for the file.

use std::borrow::Cow;

use v4a_parser::{Line, LineKind};

use super::habits::{likeliest, mapped};
use super::neighbours::runs;
use crate::language::{IndentMap, Indents, Language, Literal, indentation, literals, texts};
use crate::text::{Text, is_blank};

/// How to indent a hunk's added lines.
#[derive(Clone, Eq, PartialEq)]
pub(super) enum Indentation {
    /// One map explains all its old lines.
    Even(IndentMap),
    /// None does, so each run of added lines has the map of its neighbour.
    ByRun(Vec<IndentMap>),
}

impl Indentation {
    pub(super) const AS_WRITTEN: Self = Self::Even(IndentMap::Same);

    /// For a hunk whose old lines are, one for one, in the rows from `start` on. `None` if it is
    /// unclear how to indent some added line.
    pub(super) fn infer(text: &Text<'_>, start: usize, lines: &[Line<'_>]) -> Option<Self> {
        let indents = Indents::new(text, start, lines);
        if texts(lines, LineKind::Added).next().is_none() || indents.is_unshifted() {
            return Some(Self::AS_WRITTEN);
        }
        let maps = indents.maps();
        let [removed, added] =
            [LineKind::Removed, LineKind::Added].map(|it| move || texts(lines, it));
        if removed().eq(added()) {
            // It was meant to change indentation, and has lost just that.
            maps.first()?;
        } else if removed().map(<[u8]>::trim_ascii).eq(added().map(<[u8]>::trim_ascii))
            && !removed().map(indentation).eq(added().map(indentation))
        {
            // It only mends indentation. A model miscounts just that, so only context is evidence.
            let mut context = indents.pairs.iter().filter(|pair| !pair.removed).peekable();
            context.peek()?;
            if context.all(|pair| pair.written == pair.actual) {
                return Some(Self::AS_WRITTEN);
            } else if maps.is_empty() {
                indents.expanded_tab()?;
            }
        }
        if maps.iter().any(|(_, map)| mapped(map, lines).is_some()) {
            return likeliest(text, start, &indents, maps).map(Self::Even);
        }
        let maps = runs(text, start, lines).into_iter().map(|run| run.map(text, &indents));
        maps.collect::<Option<_>>().map(Self::ByRun)
    }

    pub(super) fn maps(&self) -> &[IndentMap] {
        match self {
            Self::Even(map) => std::slice::from_ref(map),
            Self::ByRun(maps) => maps,
        }
    }

    /// The lines, with the added ones indented. `None` if that would change the text of a string,
    /// or put a line at a depth that its neighbours do not allow.
    pub(super) fn apply<'l>(
        &self,
        text: &Text<'_>,
        language: Language,
        start: usize,
        lines: &'l [Line<'l>],
    ) -> Option<Cow<'l, [Line<'l>]>> {
        let mut new = Cow::Borrowed(lines);
        if *self == Self::AS_WRITTEN {
            return Some(new);
        }
        let literals = literals(language, lines);
        for (index, run) in runs(text, start, lines).iter().enumerate() {
            let map = match self {
                Self::Even(map) => map,
                Self::ByRun(maps) => &maps[index],
            };
            let added = run.positions.clone().filter(|at| lines[*at].kind == LineKind::Added);
            for at in added.clone().filter(|at| !lines[*at].text.is_empty()) {
                let line = &lines[at].text;
                let written = indentation(line.as_bytes());
                let Some(own) = map.map(written).filter(|own| own != written) else { continue };
                match literals[at] {
                    Some(Literal::AtMargin) => {}
                    Some(Literal::Unproven) => return None,
                    None => {
                        let own = String::from_utf8_lossy(&own);
                        new.to_mut()[at].text = format!("{own}{}", &line[written.len()..]).into();
                    }
                }
            }
            let code = added.filter(|at| literals[*at].is_none()).map(|at| new[at].text.as_bytes());
            let mut code = code.filter(|line| !is_blank(line));
            let ends = code.next().map(|first| (first, code.next_back().unwrap_or(first)));
            if ends.is_some_and(|ends| !run.suits_its_neighbours(text, language, ends)) {
                return None;
            }
        }
        Some(new)
    }
}
