//! Applies one written patch, judges the result, and counts the verdicts.

use std::path::Path;
use std::process::Command;

use anyhow::Result;
use fastrand::Rng;

use super::edit::FILE;
use crate::tools;

/// A patch to try on one file.
pub(super) struct Attempt {
    pub(super) before: String,
    pub(super) patch: String,
    /// The file afterwards, or `None` if the patch must be refused.
    pub(super) goal: Option<String>,
    /// Whether nothing else in the file is like its hunks, so that a refusal is a loss.
    pub(super) is_lone: bool,
}

#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub(super) enum Verdict {
    Right,
    Refused,
    Wrong,
}

pub(super) struct Judge {
    pub(super) seed: u64,
    pub(super) only: String,
    pub(super) show_refused: Option<String>,
}

impl Attempt {
    fn verdict(&self, result: Option<&[u8]>) -> Verdict {
        match result {
            None => Verdict::Refused,
            Some(_) if result == self.goal.as_deref().map(str::as_bytes) => Verdict::Right,
            Some(_) => Verdict::Wrong,
        }
    }

    /// The verdict on another program, which reads the patch from standard input.
    pub(super) fn by_peer(&self, program: &Path, args: &[&str]) -> Result<Verdict> {
        let scratch = tempfile::tempdir()?;
        let file = scratch.path().join(FILE);
        std::fs::write(&file, &self.before)?;
        let mut command = Command::new(program);
        let output = tools::feed(command.args(args), scratch.path(), self.patch.as_bytes())?;
        let result = output.status.success().then(|| std::fs::read(&file)).transpose()?;
        Ok(self.verdict(result.as_deref()))
    }
}

impl Judge {
    pub(super) fn rng(&self, edit_index: usize) -> Rng {
        Rng::with_seed(self.seed << 32 | edit_index as u64)
    }

    /// Our verdict, and our message if the patch was refused. Wrong edits are printed.
    pub(super) fn ours(&self, kind: &str, edit: &str, attempt: &Attempt) -> (Verdict, String) {
        let mut files = [(FILE.to_owned(), attempt.before.clone().into_bytes())].into();
        // The patch names a neutral file, so the language is taken from the real one's name.
        let mut options = v4a::Options::safe();
        options.apply.matching.language = v4a_matcher::Language::of_file(edit);
        let error = options.apply_in_memory(&attempt.patch, &mut files).err();
        let verdict = attempt.verdict(error.is_none().then(|| &files[FILE][..]));
        let message = error.map(|error| error.to_string()).unwrap_or_default();
        let is_asked_for = self.show_refused.as_ref().is_some_and(|text| kind.contains(text));
        if verdict == Verdict::Wrong {
            let wanted = attempt.goal.as_ref().unwrap_or(&attempt.before);
            let result = String::from_utf8_lossy(&files[FILE]);
            let diff = similar::TextDiff::from_lines(wanted.as_str(), &*result);
            println!("== Wrong: {kind}: {edit}\n{}{}\n", attempt.patch, diff.unified_diff());
        } else if verdict == Verdict::Refused && is_asked_for && attempt.is_lone {
            println!("== Refused: {kind}: {edit}\n{}{message}\n", attempt.patch);
        }
        (verdict, message)
    }
}

#[derive(Clone, Copy, Default)]
pub(super) struct Tally {
    pub(super) right: usize,
    pub(super) refused: usize,
    pub(super) wrong: usize,
}

impl Tally {
    pub(super) fn of(verdicts: impl IntoIterator<Item = Verdict>) -> Self {
        let mut tally = Self::default();
        for verdict in verdicts {
            *match verdict {
                Verdict::Right => &mut tally.right,
                Verdict::Refused => &mut tally.refused,
                Verdict::Wrong => &mut tally.wrong,
            } += 1;
        }
        tally
    }

    pub(super) fn total(self) -> usize {
        self.right + self.refused + self.wrong
    }

    /// Three cells of a table.
    pub(super) fn cells(self) -> String {
        match self.total() {
            0 => "– | – | –".into(),
            _ => format!("{} | {} | {}", self.right, self.refused, self.wrong),
        }
    }
}

/// Rounded down, so that a miss never shows as 100%.
pub(super) fn percent(part: usize, whole: usize) -> String {
    let tenths = (1000 * part).checked_div(whole);
    tenths.map_or("–".into(), |tenths| format!("{:.1}%", tenths as f64 / 10.0))
}
