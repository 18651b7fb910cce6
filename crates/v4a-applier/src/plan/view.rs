//! The file system as the operations planned so far would leave it.

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::io::{self, ErrorKind};
use std::path::{Component, Path, PathBuf};

use foldhash::{HashMap, HashSet};
use v4a_parser::{FileOp, Patch};

use crate::change::{Effect, File, Node};
use crate::fs::platform;
use crate::spelling::{Spellings, folded};
use crate::{Applier, Attempt, Cause, Content, FileKind, Stat, paths};

const MOST_LINKS: usize = 40;
const LONGEST_COMMON_NAME: usize = 255;
/// No report has room for more suggestions, and each lists a directory.
pub(super) const MOST_SUGGESTIONS: usize = 64;

pub(super) struct View<'a> {
    applier: &'a Applier<'a>,
    nodes: HashMap<OsString, Option<Node>>,
    /// Directories that only the plan has. Nothing in them is on disk.
    new_directories: HashSet<OsString>,
    /// The names by which the plan has met each file that has several.
    hard_links: HashMap<(u64, u64), BTreeSet<PathBuf>>,
    spellings: Option<Spellings>,
    bytes_to_record: u64,
    suggestions: usize,
}

/// Where a written path leads.
pub(super) struct Target {
    /// With links resolved.
    pub(super) path: PathBuf,
    pub(super) node: Option<Node>,
    /// Outermost first.
    pub(super) missing_directories: Vec<PathBuf>,
    /// If a link's target names a missing directory: what fails when trying to write there.
    pub(super) dangles: Option<Attempt>,
}

impl Target {
    pub(super) fn existing_directory(&self) -> &Path {
        paths::parent(self.missing_directories.first().unwrap_or(&self.path))
    }

    /// The identity of the file here, if it has several names.
    pub(super) fn linked_file(&self) -> Option<(u64, u64)> {
        match self.node {
            Some(Node::File(File { inode: Some((id, 2..)), .. })) => Some(id),
            _ => None,
        }
    }

    pub(super) fn becomes(
        self,
        after: Option<Node>,
        source: Option<PathBuf>,
        attempt: Attempt,
    ) -> Effect {
        Effect { path: self.path, before: self.node, after, source, attempt }
    }
}

impl<'a> View<'a> {
    pub(super) fn new(applier: &'a Applier<'a>) -> Self {
        Self {
            applier,
            nodes: HashMap::default(),
            new_directories: HashSet::default(),
            hard_links: HashMap::default(),
            spellings: None,
            bytes_to_record: applier.options.max_recorded_bytes,
            suggestions: 0,
        }
    }

    /// A view in which the patch's paths, however they are spelt, lead to one name for each file.
    pub(super) fn for_patch(applier: &'a Applier<'a>, patch: &Patch<'_>) -> Self {
        let written = patch.ops.iter().flat_map(FileOp::paths);
        Self { spellings: Spellings::if_needed(applier.fs.root(), written), ..Self::new(applier) }
    }

    pub(super) fn root(&self) -> &Path {
        self.applier.fs.root()
    }

    /// Removes a directory, and those in it, if the plan has left no file there.
    pub(super) fn remove_if_emptied(&mut self, target: Target) -> Option<Vec<Effect>> {
        let is_removable = matches!(target.node, Some(Node::Directory))
            && target.path != self.root()
            && self.applier.sees_all_files;
        let (mut directories, mut searched) = (vec![is_removable.then_some(target.path)?], 0);
        while let Some(directory) = directories.get(searched).cloned() {
            let is_new = self.new_directories.contains(directory.as_os_str());
            let stored = if is_new { Vec::new() } else { self.applier.fs.list(&directory).ok()? };
            let planned =
                self.nodes.keys().map(PathBuf::from).filter(|it| it.parent() == Some(&directory));
            let inside: BTreeSet<_> =
                planned.chain(stored.iter().map(|it| directory.join(it))).collect();
            for path in inside {
                match self.node(&path).ok()? {
                    None => {}
                    Some(Node::Directory) if !path.file_name().is_some_and(paths::is_git) => {
                        directories.push(path)
                    }
                    Some(_) => return None,
                }
            }
            searched += 1;
        }
        let removal = |path| Effect {
            path,
            before: Some(Node::Directory),
            after: None,
            source: None,
            attempt: Attempt::Write,
        };
        let effects: Vec<_> = directories.into_iter().rev().map(removal).collect();
        self.record(&effects);
        Some(effects)
    }

    pub(super) fn record(&mut self, effects: &[Effect]) {
        for effect in effects {
            if let Some(spellings) = &mut self.spellings {
                spellings.record(effect);
            }
            match &effect.after {
                Some(Node::Directory) => {
                    self.new_directories.insert(effect.path.clone().into());
                }
                Some(Node::File(File { inode: Some((id, 2..)), .. })) => {
                    self.hard_links.entry(*id).or_default().insert(effect.path.clone());
                }
                _ => {}
            }
            self.nodes.insert(effect.path.clone().into(), effect.after.clone());
        }
    }

    /// Resolves a written path, and refuses it if the options do.
    pub(super) fn target(&mut self, written: &str, follow: bool) -> Result<Target, Cause> {
        let (root, options) = (self.applier.fs.root(), self.applier.options);
        let absolute = self.applier.locate(Path::new(written)).map_err(|cause| {
            paths::check_names(Path::new(written), root, options).err().unwrap_or(cause)
        })?;
        paths::check_names(&absolute, root, options)?;
        let target = self.resolve(&absolute, follow).map_err(|error| {
            paths::check_inside(&absolute, root, options).err().unwrap_or(error.into())
        })?;
        if !(target.path.as_os_str() == absolute.as_os_str() && absolute.starts_with(root)) {
            paths::check_inside(&target.path, root, options)?;
        }
        let is_directory = matches!(target.node, Some(Node::Directory));
        let ignores_case =
            || Spellings::default().ignores_case(self.applier.fs, target.existing_directory());
        if [&absolute, &target.path]
            .iter()
            .any(|it| options.deny.has(it, root, is_directory, ignores_case))
            || self.applier.is_behind_denied_link(&target.path, is_directory)
        {
            return Err(Cause::Denied);
        }
        Ok(target)
    }

    /// Where a move leads that only changes the case of a name, on a file system that ignores case.
    pub(super) fn respelling(&mut self, path: &str, destination: &str) -> Option<Target> {
        self.spellings.as_ref()?;
        let name = Path::new(destination).file_name()?;
        let stored = self.target(path, false).ok()?.path;
        let respelt = stored.with_file_name(name);
        let is_respelt = Path::new(path).file_name() != Some(name)
            && respelt != stored
            && folded(&respelt) == folded(&stored)
            && self.target(destination, false).ok()?.path == stored;
        is_respelt.then_some(Target {
            path: respelt,
            node: None,
            missing_directories: Vec::new(),
            dangles: None,
        })
    }

    pub(super) fn leads_to_directory(&mut self, link: &Path) -> bool {
        self.resolve(link, true).is_ok_and(|target| matches!(target.node, Some(Node::Directory)))
    }

    pub(super) fn resolve(&mut self, absolute: &Path, follow: bool) -> io::Result<Target> {
        let root = self.applier.fs.root();
        // Starting from a directory that is known spares a deep path its whole walk.
        let is_known =
            |path: &&Path| matches!(self.nodes.get(path.as_os_str()), Some(Some(Node::Directory)));
        let (start, rest) = match (absolute.parent().filter(is_known), absolute.file_name()) {
            (Some(parent), Some(name)) => (parent, Path::new(name)),
            _ => absolute.strip_prefix(root).map_or((Path::new(""), absolute), |rest| (root, rest)),
        };
        let mut path = PathBuf::with_capacity(absolute.as_os_str().len());
        path.push(start);
        let mut target = Target {
            path,
            node: Some(Node::Directory),
            missing_directories: Vec::new(),
            dangles: None,
        };
        self.walk(&mut target, rest, follow, &mut 0)?;
        Ok(target)
    }

    fn walk(
        &mut self,
        target: &mut Target,
        path: &Path,
        follow: bool,
        links: &mut usize,
    ) -> io::Result<()> {
        let mut components = path.components().peekable();
        while let Some(component) = components.next() {
            match target.node {
                Some(Node::Directory) => {}
                None if component == Component::ParentDir => return Err(ErrorKind::NotFound.into()),
                None => target.missing_directories.push(target.path.clone()),
                Some(_) => return Err(platform::not_a_directory()),
            }
            match component {
                Component::CurDir => {}
                Component::ParentDir => drop(target.path.pop()),
                Component::Prefix(_) | Component::RootDir => target.path.push(component),
                Component::Normal(name) => {
                    if name.len() > LONGEST_COMMON_NAME {
                        // Its directory may not exist yet, so the root answers whether it is too long.
                        self.applier.fs.stat(&self.applier.fs.root().join(name))?;
                    }
                    target.path.push(name);
                    if target.node.is_some() {
                        target.node = self.node_respelling(&mut target.path)?;
                    }
                }
            }
            let is_last = components.peek().is_none();
            if let Some(Node::Link(link)) =
                target.node.take_if(|node| matches!(node, Node::Link(_)) && (follow || !is_last))
            {
                *links += 1;
                if *links > MOST_LINKS {
                    return Err(platform::link_loop());
                }
                target.path.pop();
                target.node = Some(Node::Directory);
                self.walk(target, &link, true, links)?;
                if target.node.is_none() && !is_last {
                    target.dangles = Some(Attempt::CreateParents);
                } else if !target.missing_directories.is_empty() {
                    target.dangles = Some(Attempt::Write);
                }
            }
        }
        Ok(())
    }

    /// What is at the path, which becomes the path that the plan knows it by.
    fn node_respelling(&mut self, path: &mut PathBuf) -> io::Result<Option<Node>> {
        let fs = self.applier.fs;
        let Some(other) = self.spellings.as_mut().and_then(|known| known.other(fs, path)) else {
            return self.node(path);
        };
        // If the plan has removed it, a new file takes the name as written.
        let node = self.node(&other)?;
        if node.is_some() {
            *path = other;
        }
        Ok(node)
    }

    fn node(&mut self, path: &Path) -> io::Result<Option<Node>> {
        if let Some(node) = self.nodes.get(path.as_os_str()) {
            return Ok(node.clone());
        }
        if self.new_directories.contains(paths::parent(path).as_os_str()) {
            return Ok(None);
        }
        let fs = self.applier.fs;
        let Some(stat) = fs.stat(path)? else { return Ok(None) };
        let node = match stat.kind {
            FileKind::Directory => Node::Directory,
            FileKind::Special => Node::Special,
            FileKind::Link => Node::Link(fs.read_link(path)?),
            FileKind::File => {
                if stat.links > 1 {
                    self.hard_links.entry(stat.id).or_default().insert(path.to_owned());
                }
                return Ok(Some(Node::File(File {
                    content: None,
                    mode: Some(stat.mode),
                    inode: Some((stat.id, stat.links)),
                    stored: Some((path.to_owned(), stat)),
                })));
            }
        };
        self.nodes.insert(path.into(), Some(node.clone()));
        Ok(Some(node))
    }

    /// The file's other names, of those that the plan has met, each with its content read.
    pub(super) fn other_names(&mut self, target: &Target) -> Result<Vec<Target>, Cause> {
        let Some(id) = target.linked_file() else { return Ok(Vec::new()) };
        let mut others = Vec::new();
        for name in self.hard_links.get(&id).cloned().unwrap_or_default() {
            let mut other = self.resolve(&name, false)?;
            if other.path != target.path && other.linked_file() == Some(id) {
                self.content(&mut other)?;
                others.push(other);
            }
        }
        Ok(others)
    }

    pub(super) fn content(&mut self, target: &mut Target) -> Result<Content, Cause> {
        let limit = self.applier.options.max_file_bytes;
        self.read(target, limit).map_err(|error| match error.kind() {
            ErrorKind::FileTooLarge => Cause::TooLarge(limit),
            ErrorKind::UnexpectedEof => Cause::Changed,
            _ => error.into(),
        })
    }

    /// Reads a file that only the delta needs. Deleting or moving it works without.
    pub(super) fn record_content(&mut self, target: &mut Target) {
        let limit = match &target.node {
            // Without a time, only the bytes can show that it has changed by the commit.
            Some(Node::File(File { stored: Some((_, Stat { modified: None, .. })), .. })) => {
                self.bytes_to_record.max(self.applier.options.max_file_bytes)
            }
            _ => self.bytes_to_record,
        };
        if let Ok(content) = self.read(target, limit) {
            self.bytes_to_record = self.bytes_to_record.saturating_sub(content.len() as u64);
        }
    }

    fn read(&mut self, target: &mut Target, limit: u64) -> io::Result<Content> {
        let Some(Node::File(file)) = &mut target.node else {
            return Err(ErrorKind::InvalidInput.into());
        };
        if let (None, Some((path, stat))) = (&file.content, &mut file.stored) {
            let content;
            (content, *stat) = self.applier.fs.read(path, limit)?;
            file.content = Some(content);
            // Later operations must see these bytes, not those of a second reading.
            self.nodes.insert(target.path.clone().into(), Some(Node::File(file.clone())));
        }
        file.content.clone().ok_or_else(|| ErrorKind::InvalidInput.into())
    }

    pub(super) fn check_writable(&self, directory: &Path) -> Result<(), Cause> {
        if self.new_directories.contains(directory.as_os_str()) {
            return Ok(());
        }
        Ok(self.applier.fs.check_writable(directory)?)
    }

    /// A rename would replace a read-only file without asking, so the question is asked here.
    pub(super) fn check_file_writable(&self, target: &Target) -> Result<(), Cause> {
        let Some(Node::File(file)) = &target.node else { return Ok(()) };
        if file.is_read_only() {
            return Err(Cause::ReadOnly);
        }
        file.stored.as_ref().map_or(Ok(()), |(path, _)| Ok(self.applier.fs.check_writable(path)?))
    }

    /// The written path with its first missing name replaced by the closest one in that directory.
    pub(super) fn close_name(&mut self, written: &str, target: &Target) -> Option<String> {
        self.suggestions += 1;
        if !self.applier.options.matching.unique || self.suggestions > MOST_SUGGESTIONS {
            return None;
        }
        let missing =
            target.missing_directories.first().unwrap_or(&target.path).file_name()?.to_str()?;
        let stem =
            |name: &str| name.rsplit_once('.').map_or(name, |(stem, _)| stem).trim().to_lowercase();
        let closeness = |name: &str| {
            let whole = strsim::normalized_damerau_levenshtein(
                &name.to_lowercase(),
                &missing.to_lowercase(),
            );
            let stems = strsim::normalized_damerau_levenshtein(&stem(name), &stem(missing));
            whole.midpoint(stems)
        };
        let names = self.applier.fs.list(target.existing_directory()).ok()?;
        let names = names.iter().filter_map(|name| name.to_str()).filter(|name| *name != missing);
        let names =
            names.filter(|name| !self.applier.hides(&target.existing_directory().join(name), true));
        let scored =
            names.map(|name| (closeness(name), name)).filter(|(closeness, _)| *closeness >= 0.6);
        let (_, closest) = scored.max_by(|a, b| a.0.total_cmp(&b.0).then(b.1.cmp(a.1)))?;
        let mut parts: Vec<_> = written.split('/').collect();
        let position = parts.iter().rposition(|part| *part == missing)?;
        parts[position] = closest;
        Some(parts.join("/"))
    }
}
