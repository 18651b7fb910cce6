//! Fetches the files that a patch names, in as few rounds of calls as the host allows.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use futures_util::future::join_all;
use v4a_parser::{FileOp, Patch};

use super::{Found, Host, HostApplier};
use crate::paths;
use crate::plan::alternatives;
use crate::{Attempt, Cause, Failure};

pub(super) type Files = BTreeMap<PathBuf, Found>;

impl<H: Host> HostApplier<'_, H> {
    pub(super) async fn read_files(
        &self,
        patch: &Patch<'_>,
        directory: &Path,
    ) -> Result<Files, Failure> {
        let absolute = |written: &str| paths::join(directory, Path::new(written));
        let mut named = Vec::new();
        for written in patch.ops.iter().flat_map(FileOp::paths) {
            let path = absolute(written);
            let checked = if paths::is_well_formed(written) {
                self.check_path(&path)
            } else {
                Err(Cause::BadPath)
            };
            match checked {
                _ if path == self.root => {}
                Ok(()) => named.push((written, path)),
                Err(cause) => return Err(self.unreadable(written, &path, cause)),
            }
        }
        let mut found = Files::new();
        if self.concurrency > 1 {
            // Directories come first, so that no round lies between reading a file and writing it.
            let created = patch.ops.iter().filter_map(|op| {
                op.move_to()
                    .or(matches!(op, FileOp::Add { .. } | FileOp::Write { .. }).then(|| op.path()))
            });
            let created: Vec<_> = created.map(absolute).collect();
            let above = created
                .iter()
                .flat_map(|path| path.ancestors().skip(1).take_while(|it| *it != self.root));
            let above = above
                .filter(|it| it.starts_with(self.root) && named.iter().all(|(_, path)| path != it));
            self.read_directories(above.map(Path::to_owned).collect(), &mut found).await;
        }
        self.read_each(&named, &mut found).await?;
        let missing =
            named.iter().filter(|(_, path)| matches!(found.get(path), Some(Found::Nothing)));
        let others = missing.flat_map(|(written, _)| {
            alternatives(written).into_iter().map(|it| (*written, absolute(&it)))
        });
        // The planner refuses such a path too, if it is the one that is meant.
        let others: Vec<_> =
            others.filter(|(_, path)| path != self.root && self.check_path(path).is_ok()).collect();
        self.read_each(&others, &mut found).await?;
        // A file may be where a missing path needs a directory.
        while !self.cancel.is_cancelled() {
            let missing = found.iter().filter(|(_, entry)| matches!(entry, Found::Nothing));
            let parents = missing.map(|(path, _)| paths::parent(path));
            let unknown: BTreeSet<_> = parents
                .filter(|it| *it != self.root && !found.contains_key(*it))
                .map(Path::to_owned)
                .collect();
            if unknown.is_empty() {
                break;
            }
            self.read_directories(unknown, &mut found).await;
        }
        Ok(found)
    }

    /// Reads each path that is not known yet. It comes with its spelling in the patch.
    pub(super) async fn read_each(
        &self,
        paths: &[(&str, PathBuf)],
        found: &mut Files,
    ) -> Result<(), Failure> {
        let mut seen = BTreeSet::new();
        let unknown: Vec<_> =
            paths.iter().filter(|(_, it)| !found.contains_key(it) && seen.insert(it)).collect();
        for round in unknown.chunks(self.concurrency) {
            self.check_cancelled()
                .map_err(|cause| self.unreadable(round[0].0, &round[0].1, cause))?;
            let entries = join_all(round.iter().map(|(_, path)| self.read(path))).await;
            for ((written, path), entry) in round.iter().zip(entries) {
                found.insert(
                    path.clone(),
                    entry.map_err(|error| self.unreadable(written, path, error.into()))?,
                );
            }
        }
        Ok(())
    }

    async fn read_directories(&self, paths: BTreeSet<PathBuf>, found: &mut Files) {
        for round in Vec::from_iter(paths)
            .chunks(self.concurrency)
            .take_while(|_| !self.cancel.is_cancelled())
        {
            let entries = join_all(round.iter().map(|path| self.read_directory(path))).await;
            found.extend(round.iter().cloned().zip(entries));
        }
    }

    /// Hosts fail in many ways to read a directory, but unlike a glitch they do so every time.
    async fn read_directory(&self, path: &Path) -> Found {
        match self.read(path).await {
            Ok(entry) => entry,
            Err(_) => self.read(path).await.unwrap_or(Found::Directory),
        }
    }

    pub(super) async fn read(&self, path: &Path) -> io::Result<Found> {
        match self.host.read(&self.name(path)).await {
            Ok(bytes) => Ok(bytes.map_or(Found::Nothing, |bytes| Found::File(bytes.into()))),
            Err(error) => match error.kind() {
                ErrorKind::IsADirectory => Ok(Found::Directory),
                ErrorKind::NotFound | ErrorKind::NotADirectory => Ok(Found::Nothing),
                _ => Err(error),
            },
        }
    }

    fn unreadable(&self, written: &str, path: &Path, cause: Cause) -> Failure {
        Failure { path: written.to_owned(), ..self.failure(path, Attempt::Read, cause) }
    }
}
