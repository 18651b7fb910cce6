//! The directories that patches may touch: those of the command line, or else the client's.

use std::path::PathBuf;

use percent_encoding::percent_decode_str;
use serde_json::Value;
use v4a::{Error, Options, Session, Workspace};

pub(crate) struct Roots {
    /// `None` until there has been a root. Its history outlasts a change of roots.
    session: Option<Session>,
    source: Source,
    options: Options,
}

#[derive(Clone, Copy, Eq, PartialEq)]
enum Source {
    CommandLine,
    Client,
    /// The client has not named a usable root yet, or has changed its roots since.
    Unknown,
}

impl Roots {
    pub(crate) fn new(named: &[PathBuf], options: Options) -> Result<Self, Error> {
        let mut roots = Self { session: None, source: Source::Unknown, options };
        let opened = named.iter().map(|root| Workspace::open(root, roots.options.clone()));
        roots.replace(opened.collect::<Result<_, _>>()?, Source::CommandLine);
        Ok(roots)
    }

    /// `None` if the client must be asked first.
    pub(crate) fn session(&self) -> Option<Session> {
        self.session.clone().filter(|_| self.source != Source::Unknown)
    }

    pub(crate) fn forget_the_clients(&mut self) {
        if self.source == Source::Client {
            self.source = Source::Unknown;
        }
    }

    /// Takes the result of `roots/list`. A root that is no local directory is skipped, except the
    /// first: relative paths would silently start from another.
    pub(crate) fn take_the_clients(&mut self, listed: &Value) {
        let open = |root: &Value| {
            Workspace::open(path_of(root["uri"].as_str()?)?, self.options.clone()).ok()
        };
        let mut opened = listed["roots"].as_array().into_iter().flatten().map(open);
        if let Some(Some(first)) = opened.next() {
            self.replace(std::iter::once(first).chain(opened.flatten()).collect(), Source::Client);
        }
    }

    fn replace(&mut self, workspaces: Vec<Workspace>, source: Source) {
        let mut workspaces = workspaces.into_iter();
        let Some(first) = workspaces.next() else { return };
        let session = self.session.take().unwrap_or_else(|| Session::new(first.clone()));
        (self.session, self.source) = (Some(session.with_workspaces(first, workspaces)), source);
    }
}

fn path_of(uri: &str) -> Option<PathBuf> {
    let rest = uri.strip_prefix("file:")?;
    let path =
        rest.strip_prefix("//").map_or(rest, |it| it.strip_prefix("localhost").unwrap_or(it));
    let path = path.strip_prefix('/')?;
    let path = percent_decode_str(path).decode_utf8().ok()?;
    Some(if cfg!(windows) { path.into_owned() } else { format!("/{path}") }.into())
}
