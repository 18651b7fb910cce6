//! The kinds of case. Each takes a real edit, and gives it one slip or one awkward kind of file.
//!
//! The right result follows from how the case was made, and never from what v4a does with it.

use fastrand::Rng;

use crate::agents::drivers::{Edit, old_text};
use crate::replay::edit::{Hunk, indentation, joined};
use crate::replay::slip;

const CASES_OF_A_KIND: usize = 14;
/// A model writes a whole file only if it is short.
const LONGEST_REWRITE: usize = 150;

pub(super) struct Kind {
    pub(super) name: &'static str,
    pub(super) description: &'static str,
    pub(super) count: usize,
    /// `None` if this edit offers nothing to make such a case with.
    pub(super) make: fn(Material) -> Option<Trial>,
}

const fn kind(
    name: &'static str,
    make: fn(Material) -> Option<Trial>,
    description: &'static str,
) -> Kind {
    Kind { name, description, count: CASES_OF_A_KIND, make }
}

/// The kinds that few edits suit choose first. Plain edits are a third of all.
pub(super) static KINDS: [Kind; 17] = [
    kind(
        "quotes",
        quotes,
        "The file has a curly apostrophe, and the model quotes it as a straight one",
    ),
    kind("tabs", tabs, "The model writes four spaces for each of the file's tabs"),
    kind("indentation", shifted, "All the lines are indented one level too little or too much"),
    kind("blank-line", blank_line, "The model leaves a blank line out of the text that it quotes"),
    kind(
        "misquote",
        misquote,
        "A line that is only quoted has a typo, which must not reach the file",
    ),
    kind(
        "stale",
        stale,
        "Someone has changed a line that the edit replaces. The file must stay as it is",
    ),
    kind(
        "ambiguous",
        ambiguous,
        "The quoted line occurs several times. The file must stay as it is",
    ),
    kind("repeat", repeat, "An insertion is sent a second time. The file must stay as it is"),
    kind(
        "placeholder",
        placeholder,
        "A rewrite has a comment in place of half the file. The file must stay as it is",
    ),
    kind("rewrite-crlf", rewrite_crlf, "A CRLF file is written whole, with line feeds"),
    kind("crlf", crlf, "The file has CRLF line endings"),
    kind(
        "mixed-endings",
        mixed_endings,
        "One line far from the edit ends in CRLF, and the rest in LF",
    ),
    kind("bom", bom, "The file starts with a byte order mark"),
    kind("no-final-newline", no_final_newline, "The file does not end in a newline"),
    kind("windows-1252", windows_1252, "The file is in Windows-1252, with an é far from the edit"),
    kind("utf-16", utf16, "The file is in UTF-16, with a byte order mark"),
    Kind {
        count: 8 * CASES_OF_A_KIND,
        ..kind("plain", plain, "An exact edit of an ordinary file")
    },
];

/// A real file and a real change to it.
pub(super) struct Material {
    pub(super) file: Vec<String>,
    pub(super) hunk: Hunk,
    pub(super) rng: Rng,
}

pub(super) struct Trial {
    pub(super) before: Vec<u8>,
    pub(super) edit: Edit,
    /// `None` if the file must stay as it is.
    pub(super) after: Option<Vec<u8>>,
}

impl Trial {
    pub(super) fn right_file(&self) -> &[u8] {
        self.after.as_ref().unwrap_or(&self.before)
    }

    fn to_refuse(file: &[String], edit: Edit) -> Self {
        Self { before: joined(file).into(), edit, after: None }
    }
}

impl Material {
    fn edited(&self) -> Vec<String> {
        self.hunk.applied_to(&self.file)
    }

    /// The exact edit, in a file that is stored as `store` says.
    fn stored_as(&self, store: impl Fn(String) -> Vec<u8>) -> Trial {
        let after = Some(store(joined(&self.edited())));
        Trial {
            before: store(joined(&self.file)),
            edit: Edit::Hunk(self.hunk.lines.clone()),
            after,
        }
    }

    /// The edit with a slip. The right result is still that of the real change.
    fn with_slip(mut self, slip: impl FnOnce(&mut Hunk, &mut Rng) -> bool) -> Option<Trial> {
        let exact = self.stored_as(String::into_bytes);
        let has_slip = slip(&mut self.hunk, &mut self.rng);
        // Text that still occurs would be a faultless edit, for which another result is right.
        let is_miss = !joined(&self.file).contains(&old_text(&self.hunk.lines));
        (has_slip && is_miss).then_some(Trial { edit: Edit::Hunk(self.hunk.lines), ..exact })
    }

    /// The index of a line that suits, and that is above the hunk or below it.
    fn line_elsewhere(&mut self, suits: impl Fn(&str) -> bool) -> Option<usize> {
        let near =
            self.hunk.start.saturating_sub(1)..=self.hunk.index_in_file(self.hunk.lines.len());
        let indexes =
            (0..self.file.len()).filter(|at| !near.contains(at) && suits(&self.file[*at]));
        self.rng.choice(indexes.collect::<Vec<_>>())
    }
}

fn plain(material: Material) -> Option<Trial> {
    Some(material.stored_as(String::into_bytes))
}

fn quotes(mut material: Material) -> Option<Trial> {
    let is_in_word = |text: &str, at: usize| {
        text[..at].ends_with(char::is_alphabetic) && text[at + 1..].starts_with(char::is_alphabetic)
    };
    let sent = material.hunk.lines.clone();
    let (position, at) = sent.iter().enumerate().find_map(|(position, (prefix, text))| {
        let (at, _) = text.match_indices('\'').find(|(at, _)| is_in_word(text, *at))?;
        (*prefix == ' ').then_some((position, at))
    })?;
    material.file[material.hunk.index_in_file(position)].replace_range(at..=at, "\u{2019}");
    material.hunk.lines[position].1.replace_range(at..=at, "\u{2019}");
    Some(Trial { edit: Edit::Hunk(sent), ..material.stored_as(String::into_bytes) })
}

fn tabs(material: Material) -> Option<Trial> {
    material.with_slip(|hunk, _| slip::spaces_for_tabs(hunk, 4))
}

fn shifted(material: Material) -> Option<Trial> {
    material.with_slip(slip::shift)
}

fn blank_line(material: Material) -> Option<Trial> {
    material.with_slip(|hunk, _| slip::drop_blank_lines(hunk, false))
}

fn misquote(material: Material) -> Option<Trial> {
    material.with_slip(|hunk, rng| slip::misquote(hunk, ' ', rng).is_some())
}

fn stale(mut material: Material) -> Option<Trial> {
    let (index, changed) = slip::misquote(&mut material.hunk.clone(), '-', &mut material.rng)?;
    material.file[index] = changed;
    let is_miss = !joined(&material.file).contains(&old_text(&material.hunk.lines));
    is_miss.then(|| Trial::to_refuse(&material.file, Edit::Hunk(material.hunk.lines)))
}

/// The change without its context, where the lines that it removes occur more than once.
fn ambiguous(material: Material) -> Option<Trial> {
    let from_change = material.hunk.lines.into_iter().skip_while(|(prefix, _)| *prefix == ' ');
    let change: Vec<_> = from_change.take_while(|(prefix, _)| *prefix != ' ').collect();
    let old = old_text(&change);
    let count = joined(&material.file).matches(&format!("\n{old}\n")).count();
    let suits =
        count > 1 && !old.trim().is_empty() && change.iter().any(|(prefix, _)| *prefix == '+');
    suits.then(|| Trial::to_refuse(&material.file, Edit::Hunk(change)))
}

/// With context only above it, an insertion still matches after it has been made.
fn repeat(mut material: Material) -> Option<Trial> {
    let lines = &mut material.hunk.lines;
    lines.truncate(lines.iter().rposition(|(prefix, _)| *prefix != ' ')? + 1);
    let first_added = lines.iter().position(|(prefix, _)| *prefix != ' ')?;
    let only_inserts = lines[first_added..].iter().all(|(prefix, _)| *prefix == '+');
    let inserts_text = lines[first_added..].iter().any(|(_, text)| !text.trim().is_empty());
    let old = old_text(lines);
    let edited = material.edited();
    let suits = only_inserts && inserts_text && joined(&edited).matches(&old).count() == 1;
    suits.then(|| Trial::to_refuse(&edited, Edit::Hunk(material.hunk.lines)))
}

fn placeholder(mut material: Material) -> Option<Trial> {
    let mut lines = material.edited();
    let half = lines.len() / 2;
    let suits =
        lines.len() <= LONGEST_REWRITE && material.hunk.start + material.hunk.lines.len() < half;
    if !suits {
        return None;
    }
    let has_comment = |mark: &&str| lines.iter().any(|line| line.trim_start().starts_with(mark));
    let mark = ["// ", "# "].into_iter().find(has_comment)?;
    let words = [
        "... rest of the code unchanged ...",
        "... existing code ...",
        "The rest of the file remains the same",
    ];
    let comment = format!("{}{mark}{}", indentation(&lines[half]), material.rng.choice(words)?);
    lines.truncate(half);
    lines.push(comment);
    Some(Trial::to_refuse(&material.file, Edit::Write(joined(&lines))))
}

fn rewrite_crlf(material: Material) -> Option<Trial> {
    if material.file.len() > LONGEST_REWRITE {
        return None;
    }
    let edit = Edit::Write(joined(&material.edited()));
    Some(Trial { edit, ..crlf(material)? })
}

fn crlf(material: Material) -> Option<Trial> {
    Some(material.stored_as(|text| text.replace('\n', "\r\n").into()))
}

fn mixed_endings(mut material: Material) -> Option<Trial> {
    let index = material.line_elsewhere(|line| !line.is_empty())?;
    material.file[index].push('\r');
    plain(material)
}

fn bom(material: Material) -> Option<Trial> {
    Some(material.stored_as(|text| format!("\u{feff}{text}").into()))
}

fn no_final_newline(material: Material) -> Option<Trial> {
    let ends_in_text = |lines: &[String]| lines.last().is_some_and(|line| !line.is_empty());
    let suits = ends_in_text(&material.file) && ends_in_text(&material.edited());
    suits.then(|| material.stored_as(|text| text.trim_end_matches('\n').into()))
}

fn windows_1252(mut material: Material) -> Option<Trial> {
    if !joined(&material.file).is_ascii() || !joined(&material.edited()).is_ascii() {
        return None;
    }
    let is_comment =
        |line: &str| ["// ", "# ", "* "].iter().any(|it| line.trim_start().starts_with(it));
    let index = material.line_elsewhere(|line| is_comment(line) && line.contains('e'))?;
    material.file[index] = material.file[index].replacen('e', "é", 1);
    // ASCII and é have the same numbers in Unicode as in Windows-1252.
    Some(material.stored_as(|text| text.chars().map(|character| character as u8).collect()))
}

fn utf16(material: Material) -> Option<Trial> {
    let encode = |text: String| {
        format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect()
    };
    Some(material.stored_as(encode))
}
