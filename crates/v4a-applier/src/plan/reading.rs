//! Reads paths as a model meant them: without quotes, backslashes or git's prefixes.
//!
//! Whatever really has the written name wins, so this needs to see the tree.

use std::borrow::Cow;
use std::path::Path;

use foldhash::HashSet;
use unicode_normalization::UnicodeNormalization;
use v4a_parser::{FileOp, Patch};

use super::fault::Fault;
use super::view::View;
use crate::{Applier, ApplyError, Attempt, Cause, FileNote, Plan, limits};

/// A longer path is not looked for: its limits are checked only once it is read.
const LONGEST_PATH: usize = 4096;
const REMARKS: [&str; 4] = [" (new file)", " (new)", " (NEW FILE)", " (NEW)"];
const QUOTES: [(char, char); 6] =
    [('`', '`'), ('<', '>'), ('"', '"'), ('\'', '\''), ('“', '”'), ('‘', '’')];

/// A patch with the paths that were meant.
pub(crate) struct Reading<'p, 'a> {
    pub(crate) patch: Cow<'p, Patch<'a>>,
    /// By the index of the operation.
    notes: Vec<(usize, FileNote)>,
}

#[derive(Clone, Copy, Eq, PartialEq)]
enum Role {
    /// Its hunks will confirm that it is the file.
    Edited,
    Removed,
    Created,
    /// It is created or replaced, and nothing confirms which file is meant.
    Written,
}

impl Role {
    fn may_be_new(self) -> bool {
        matches!(self, Self::Created | Self::Written)
    }
}

struct Reader<'a> {
    view: View<'a>,
    /// The files that earlier operations create, and their directories.
    created: HashSet<String>,
    has_git_prefixes: bool,
}

impl<'p, 'a> Reading<'p, 'a> {
    /// Also refuses paths that are past the limits.
    pub(crate) fn of(applier: &Applier<'_>, written: &'p Patch<'a>) -> Result<Self, ApplyError> {
        let mut reading = Self { patch: Cow::Borrowed(written), notes: Vec::new() };
        let options = applier.options;
        limits::check_paths(written, &applier.directory, options)?;
        let is_literal = |op: &FileOp<'_>, path: &str| op.is_literal() || means_itself(path);
        let needs_no_repair = |op: &FileOp<'_>| op.paths().all(|path| is_literal(op, path));
        if !options.repair_paths || written.ops.iter().all(needs_no_repair) {
            return Ok(reading);
        }
        let view = View::new(applier);
        let mut reader = Reader { view, created: HashSet::default(), has_git_prefixes: false };
        let mut failures = Vec::new();
        for (index, op) in written.ops.iter().enumerate() {
            let role = match op {
                FileOp::Add { .. } => Role::Created,
                FileOp::Write { .. } => Role::Written,
                FileOp::Replace { replacements, .. } => match replacements.first() {
                    Some(first) if first.old.is_empty() => Role::Written,
                    _ => Role::Edited,
                },
                FileOp::Update { hunks, .. } if !hunks.is_empty() => Role::Edited,
                FileOp::Update { .. } | FileOp::Delete { .. } | FileOp::Insert { .. } => {
                    Role::Removed
                }
            };
            for (position, (path, role)) in op.paths().zip([role, Role::Created]).enumerate() {
                match reader.read(path, role, position == 1, is_literal(op, path)) {
                    Ok(meant) if meant == path => {}
                    Ok(meant) => reading.replace(index, position, path, meant),
                    Err(cause) => failures
                        .push(Fault { path, attempt: Attempt::Write, cause }.of(applier, index)),
                }
            }
        }
        limits::check_paths(&reading.patch, &applier.directory, options)?;
        if failures.is_empty() { Ok(reading) } else { Err(ApplyError::new(failures)) }
    }

    fn replace(&mut self, index: usize, position: usize, written: &str, meant: String) {
        if let Some(path) = self.patch.to_mut().ops[index].paths_mut().nth(position) {
            *path = meant.clone().into();
        }
        self.notes.push((index, FileNote::Path { written: written.to_owned(), meant }));
    }

    /// Tells each change how its paths were read.
    pub(crate) fn annotate(&self, plan: &mut Plan) {
        for (op, note) in &self.notes {
            if let Ok(at) = plan.changes.binary_search_by_key(&Some(*op), |change| change.op) {
                plan.changes[at].notes.push(note.clone());
            }
        }
    }
}

impl Reader<'_> {
    fn read(
        &mut self,
        written: &str,
        role: Role,
        is_destination: bool,
        is_literal: bool,
    ) -> Result<String, Cause> {
        let mut meant = written.to_owned();
        if !is_literal {
            meant = self.meant(written, role, is_destination)?;
            if role.may_be_new() && names_a_directory(&meant) {
                return Err(Cause::UnclearPath(
                    "it ends in '/', so it names a directory. Add a file inside it, such as .gitkeep",
                ));
            } else if meant.len() <= LONGEST_PATH {
                meant = self.as_stored(&meant);
            }
        }
        if role.may_be_new() && meant.len() <= LONGEST_PATH {
            let ancestors = Path::new(&meant).ancestors().filter_map(Path::to_str);
            for path in ancestors.take_while(|path| !path.is_empty()) {
                if !self.created.insert(path.to_owned()) {
                    break;
                }
            }
        }
        Ok(meant)
    }

    fn meant(&mut self, written: &str, role: Role, is_destination: bool) -> Result<String, Cause> {
        let mut path = written.to_owned();
        if !self.is_real(&path, role) {
            path = undecorated(written).to_owned();
            if path.starts_with(['`', '"']) || path.ends_with('`') || is_octal(written) {
                return Err(Cause::UnclearPath(
                    "it has quotes or escapes around or in it; write the plain path",
                ));
            }
        }
        if self.is_real(&path, role) {
            return Ok(path);
        }
        let first = path.split('/').next().unwrap_or_default();
        if let Some(why) = why_foreign(&path)
            && !self.exists(first)
        {
            return Err(Cause::ForeignPath(why));
        }
        if path.contains('\\') && !cfg!(windows) {
            path = self.without_backslashes(&path)?;
        }
        if self.has_git_prefix(&path, role, is_destination) {
            self.has_git_prefixes = true;
            path.drain(..2);
        }
        Ok(path)
    }

    /// The path with each name in the Unicode form that exists.
    fn as_stored(&mut self, path: &str) -> String {
        path.split_inclusive('/').fold(String::new(), |above, name| {
            let forms = [name.to_owned()].into_iter().chain(unicode_forms(name));
            let mut paths = forms.filter(|_| !name.is_ascii()).map(|form| format!("{above}{form}"));
            paths
                .find(|path| self.exists(path.trim_end_matches('/')))
                .unwrap_or_else(|| format!("{above}{name}"))
        })
    }

    fn exists(&mut self, path: &str) -> bool {
        self.created.contains(path)
            || path.len() <= LONGEST_PATH
                && match self.view.target(path, false) {
                    Ok(target) => target.node.is_some(),
                    // Whether a denied file is there is not told either.
                    Err(cause) => matches!(cause, Cause::Denied),
                }
    }

    /// Whether all that is odd about the path is really there.
    fn is_real(&mut self, path: &str, role: Role) -> bool {
        let in_real_directory =
            path.rsplit_once('/').filter(|(_, name)| role.may_be_new() && is_plain(name));
        self.exists(path) || in_real_directory.is_some_and(|(directory, _)| self.exists(directory))
    }

    /// A backslash separates names, unless it may escape a character for Markdown or a shell.
    fn without_backslashes(&mut self, path: &str) -> Result<String, Cause> {
        let (separated, unescaped) = (separated(path), path.replace('\\', ""));
        let may_be_escaped = path
            .split('\\')
            .skip(1)
            .all(|after| after.starts_with(|c: char| " _*[]()#&'".contains(c)))
            && path.matches('_').count() == path.matches("\\_").count();
        if !may_be_escaped || self.is_real(&separated, Role::Created) {
            Ok(separated)
        } else if self.exists(&unescaped) {
            Ok(unescaped)
        } else {
            Err(Cause::UnclearPath(
                "its backslashes may separate names or escape characters; write '/' between names, and escape nothing",
            ))
        }
    }

    fn has_git_prefix(&mut self, path: &str, role: Role, is_destination: bool) -> bool {
        let Some((prefix @ ("a" | "b"), rest)) = path.split_once('/') else { return false };
        if rest.is_empty()
            || rest.starts_with('/')
            || self.exists(path)
            || role != Role::Edited && self.exists(prefix)
        {
            return false;
        }
        match (role, rest.split_once('/')) {
            (Role::Edited | Role::Removed, _) => self.exists(rest),
            (Role::Created, _) if self.has_git_prefixes => true,
            // A file may well be moved into a new `b`, with the directories that it had.
            (Role::Created, Some((directory, _))) => {
                prefix == "b" && !is_destination && self.exists(directory)
            }
            // A write replaces whatever is there, so a wrong guess would destroy another file.
            (Role::Created, None) | (Role::Written, _) => false,
        }
    }
}

fn unicode_forms(text: &str) -> [String; 2] {
    [text.nfc().collect(), text.nfd().collect()]
}

fn names_a_directory(path: &str) -> bool {
    path.ends_with('/') || path.ends_with("/.")
}

fn means_itself(path: &str) -> bool {
    is_plain(path) && path.is_ascii() && !names_a_directory(path)
}

/// Whether the path has no decoration, prefix or escape.
fn is_plain(path: &str) -> bool {
    undecorated(path).len() == path.len()
        && !path.contains(['\\', '`', '"'])
        && !(path.starts_with("a/") || path.starts_with("b/"))
        && why_foreign(path).is_none()
}

/// Every other path that the written one may be read as.
pub(crate) fn alternatives(written: &str) -> Vec<String> {
    if means_itself(written) {
        return Vec::new();
    }
    let bare = undecorated(written);
    let spellings = [separated(bare), bare.replace('\\', "")];
    let unprefixed =
        spellings.iter().filter_map(|path| path.strip_prefix("a/").or(path.strip_prefix("b/")));
    let unprefixed: Vec<_> = unprefixed.map(str::to_owned).collect();
    let paths = spellings.into_iter().chain(unprefixed);
    paths.flat_map(|path| unicode_forms(&path).into_iter().chain([path])).collect()
}

fn separated(path: &str) -> String {
    path.replace("\\\\", "/").replace('\\', "/")
}

/// The path without spaces before it, a remark after it, a marker's or Markdown's stars, quotes, and
/// a Markdown link to itself.
fn undecorated(path: &str) -> &str {
    let bare =
        REMARKS.iter().find_map(|remark| path.strip_suffix(remark)).unwrap_or(path).trim_start();
    let starless = match bare.strip_suffix("**") {
        Some(rest) => rest.trim_end_matches('*').trim_end().trim_start_matches('*').trim_start(),
        None => bare,
    };
    let unquoted = |(open, close): (char, char)| {
        let inner = starless.strip_prefix(open)?.strip_suffix(close)?;
        Some(inner).filter(|inner| !inner.contains(close))
    };
    let linked = || {
        let (text, target) = starless.strip_prefix('[')?.strip_suffix(')')?.split_once("](")?;
        Some(text).filter(|text| target.ends_with(text))
    };
    Some(QUOTES.into_iter().find_map(unquoted).or_else(linked).unwrap_or(starless))
        .filter(|it| !it.is_empty())
        .unwrap_or(path)
}

/// Whether the path is in git's quotes, with bytes written as numbers.
fn is_octal(path: &str) -> bool {
    let starts_with_byte =
        |text: &str| matches!(text.as_bytes(), [b'2' | b'3', b'0'..=b'7', b'0'..=b'7', ..]);
    path.starts_with('"') && path.split('\\').skip(1).any(starts_with_byte)
}

/// Why the path starts somewhere that only a shell, a browser or Windows knows.
fn why_foreign(path: &str) -> Option<&'static str> {
    let (first, rest) =
        path.split_once(['/', '\\']).map_or((path, None), |(first, rest)| (first, Some(rest)));
    let variable = first.strip_prefix('$').map(|name| name.trim_matches(['{', '}']));
    let variable = variable.or_else(|| first.strip_prefix('%')?.strip_suffix('%'));
    let is_variable = |name: &str| {
        !name.is_empty() && name.bytes().all(|byte| byte.is_ascii_uppercase() || byte == b'_')
    };
    let is_drive = matches!(first.as_bytes(), [letter, b':'] if letter.is_ascii_alphabetic());
    Some(match rest {
        _ if first == "~" => "'~' is not expanded",
        None => return None,
        Some(_) if first.starts_with('~') => "'~' is not expanded",
        Some(_) if variable.is_some_and(is_variable) => "variables are not expanded",
        Some(_) if is_drive || path.starts_with('\\') => {
            (!cfg!(windows)).then_some("it is a path of Windows")?
        }
        Some(rest) if first.ends_with(':') && rest.starts_with('/') => "it is a URL",
        Some(_) => return None,
    })
}
