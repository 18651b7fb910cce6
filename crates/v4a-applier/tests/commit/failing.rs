//! A file system whose calls fail on demand, and that can lack features or ignore letter case.

use std::ffi::OsString;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering};

use v4a_applier::{Content, Disk, FileSystem, Lock, Metadata, Rename, Stat};

#[derive(Debug, PartialEq)]
pub(crate) enum Event {
    Created(PathBuf),
    Flushed(PathBuf),
    /// A rename or a removal has taken away what was at this path.
    Displaced(PathBuf),
}

pub(crate) struct Failing<F> {
    disk: Disk,
    calls: AtomicUsize,
    /// Given a call's number, whether it fails.
    fails: F,
    /// The calls that bear on what a power failure leaves, in order.
    pub(crate) log: Mutex<Vec<Event>>,
    pub(crate) can_exchange: bool,
    pub(crate) has_times: bool,
    pub(crate) ignores_case: bool,
}

impl<F: Fn(usize) -> bool> Failing<F> {
    pub(crate) fn new(root: impl AsRef<Path>, fails: F) -> Self {
        Self {
            disk: crate::disk(root),
            calls: AtomicUsize::new(0),
            fails,
            log: Mutex::default(),
            can_exchange: true,
            has_times: true,
            ignores_case: false,
        }
    }

    pub(crate) fn calls(&self) -> usize {
        self.calls.load(Ordering::Relaxed)
    }

    /// Closes its directories, which on Windows nobody else can remove. Returns the number of calls.
    pub(crate) fn end(self) -> usize {
        self.calls()
    }

    fn call(&self) -> io::Result<&Disk> {
        let fails = (self.fails)(self.calls.fetch_add(1, Ordering::Relaxed));
        if fails { Err(io::ErrorKind::StorageFull.into()) } else { Ok(&self.disk) }
    }

    fn record(&self, event: Event) {
        self.log.lock().unwrap().push(event);
    }

    /// The path with each name that exists spelt as it is stored.
    fn stored(&self, path: &Path) -> PathBuf {
        let Some(name) = path.file_name().filter(|_| self.ignores_case) else { return path.into() };
        let directory = self.stored(path.parent().unwrap());
        let names = std::fs::read_dir(&directory).into_iter().flatten();
        let stored =
            names.map(|entry| entry.unwrap().file_name()).find(|it| it.eq_ignore_ascii_case(name));
        directory.join(stored.as_deref().unwrap_or(name))
    }

    fn shown(&self, mut stat: Stat) -> Stat {
        stat.modified.take_if(|_| !self.has_times);
        stat
    }

    /// A write gets half way only if it is the first call to fail; after a kill nothing happens.
    fn is_first_failure(&self) -> bool {
        self.calls() < 2 || !(self.fails)(self.calls() - 2)
    }
}

impl<F: Fn(usize) -> bool + Send + Sync> FileSystem for Failing<F> {
    fn root(&self) -> &Path {
        self.disk.root()
    }

    fn stat(&self, path: &Path) -> io::Result<Option<Stat>> {
        Ok(self.call()?.stat(&self.stored(path))?.map(|stat| self.shown(stat)))
    }

    fn read_link(&self, path: &Path) -> io::Result<PathBuf> {
        self.call()?.read_link(&self.stored(path))
    }

    fn read(&self, path: &Path, limit: u64) -> io::Result<(Content, Stat)> {
        self.call()?
            .read(&self.stored(path), limit)
            .map(|(content, stat)| (content, self.shown(stat)))
    }

    fn list(&self, directory: &Path) -> io::Result<Vec<OsString>> {
        self.call()?.list(&self.stored(directory))
    }

    fn check_writable(&self, path: &Path) -> io::Result<()> {
        self.call()?.check_writable(&self.stored(path))
    }

    fn create(&self, path: &Path, content: &Content, metadata: Metadata<'_>) -> io::Result<()> {
        let disk = self.call().inspect_err(|_| {
            if self.is_first_failure() {
                let _ = self.disk.create(
                    path,
                    &content.bytes()[..content.len() / 2].to_vec().into(),
                    metadata,
                );
            }
        });
        if !content.is_empty() {
            self.record(Event::Created(path.into()));
        }
        disk?.create(&self.stored(path), content, metadata)
    }

    fn create_link(&self, path: &Path, target: &Path) -> io::Result<()> {
        self.call()?.create_link(&self.stored(path), target)
    }

    fn duplicate(&self, from: &Path, to: &Path) -> io::Result<()> {
        self.call()?.duplicate(&self.stored(from), &self.stored(to))
    }

    fn overwrite(&self, path: &Path, content: &Content) -> io::Result<()> {
        let disk = self.call().inspect_err(|_| {
            if self.is_first_failure() {
                let mut file = std::fs::File::options().write(true).open(path).unwrap();
                io::Write::write_all(&mut file, &content.bytes()[..content.len() / 2]).unwrap();
            }
        });
        disk?.overwrite(&self.stored(path), content)
    }

    fn rename(&self, from: &Path, to: &Path, how: Rename) -> io::Result<()> {
        if how == Rename::Exchange && !self.can_exchange {
            return Err(io::ErrorKind::Unsupported.into());
        }
        for path in [from, to].into_iter().filter(|path| path.exists()) {
            self.record(Event::Displaced(path.into()));
        }
        self.call()?.rename(&self.stored(from), &self.stored(to), how)
    }

    fn remove_file(&self, path: &Path) -> io::Result<()> {
        self.record(Event::Displaced(path.into()));
        self.call()?.remove_file(&self.stored(path))
    }

    fn create_dir(&self, path: &Path) -> io::Result<()> {
        self.call()?.create_dir(&self.stored(path))
    }

    fn remove_dir(&self, path: &Path) -> io::Result<()> {
        self.call()?.remove_dir(&self.stored(path))
    }

    /// Only counted: flushing shows in no tree, and is slow.
    fn sync(&self, path: &Path) -> io::Result<()> {
        self.record(Event::Flushed(path.into()));
        self.call().map(drop)
    }

    fn try_lock(&self, path: &Path) -> io::Result<Lock> {
        self.call()?.try_lock(&self.stored(path))
    }
}
