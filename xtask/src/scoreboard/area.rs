//! The part of the job that a scenario tests. A library may leave whole parts to its caller.

use std::path::Path;

use v4a_conformance::{Entry, Profile, Scenario};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Area {
    Envelope,
    Hunks,
    Operations,
    Disk,
}

pub(super) const AREAS: &[Area] = &[Area::Envelope, Area::Hunks, Area::Operations, Area::Disk];

/// A name that ends in `.` or `-` represents all that start with it. The first area that has a
/// rule of the scenario wins, and the rest are about the envelope.
const RULES: [(Area, &str); 3] = [
    (
        Area::Disk,
        "files.paths files.outside difference.control- safe.confined safe.git safe.path- \
         safe.namesakes",
    ),
    (
        Area::Operations,
        "files. difference.plain-move difference.move- safe.all-or-nothing safe.no-overwrite \
         safe.fill-empty safe.add- safe.hunk-in-add safe.quoted-delete safe.summary \
         safe.binary-rewrite safe.closing-tags safe.garbled-rewrite safe.mask",
    ),
    (
        Area::Hunks,
        "match. text. format.hunk- format.end-of-file difference.stacked- difference.header- \
         difference.bom safe.already-applied safe.ambiguity safe.anchor safe.anchor- \
         safe.another-name safe.backslashes safe.blank-context safe.cheapest-place \
         safe.closed-header safe.doubt- safe.entities safe.final-newline safe.garbled-text \
         safe.header- safe.indentation safe.inner-spacing safe.insertion safe.misquoted-context \
         safe.missing- safe.mojibake safe.nested-headers safe.new-ending safe.nfc safe.no-context \
         safe.numbers-alone safe.placeholder safe.removed-lines safe.reorder safe.sequence \
         safe.shared-context safe.sibling safe.skipped-context safe.unclear- \
         safe.deleted-twin safe.escaped-line-breaks",
    ),
];

pub(super) fn of(scenario: &Scenario, profile: Profile) -> Area {
    let input = scenario.stage(Path::new("/")).input();
    let needs_a_disk = input.iter().any(|(path, entry)| match entry {
        Entry::File { content, mode, .. } => mode.is_some() || str::from_utf8(content).is_err(),
        Entry::Directory => path != "root" && input.subtree(path).iter().next().is_none(),
        _ => true,
    });
    if needs_a_disk {
        return Area::Disk;
    }
    let cited = RULES.into_iter().find(|(_, names)| cites(scenario, profile, names));
    cited.map_or(Area::Envelope, |(area, _)| area)
}

pub(super) fn cites(scenario: &Scenario, profile: Profile, names: &str) -> bool {
    let is_named = |rule: &str, name: &str| {
        rule == name || name.ends_with(['.', '-']) && rule.starts_with(name)
    };
    scenario.rules(profile).iter().any(|rule| names.split(' ').any(|name| is_named(rule, name)))
}
