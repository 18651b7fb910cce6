//! `AsyncSession`: the corpus, confinement, and hosts that fail.

use std::cell::{Cell, RefCell};
use std::io;
use std::path::Path;
use std::task::{Context, Poll, Waker};

use v4a::{AsyncSession, Host, Options};
use v4a_conformance::{Corpus, Entry, Profile, Tree};

use crate::{Files, code, files, files_of, now, patch};

/// How far a failing write or removal gets.
#[derive(Clone, Copy, Debug)]
enum Damage {
    None,
    Torn,
    Complete,
}

struct Flaky<F> {
    files: RefCell<Files>,
    calls: Cell<usize>,
    fails: F,
    damage: Damage,
}

fn flaky<F: Fn(usize) -> bool>(files: &Files, damage: Damage, fails: F) -> Flaky<F> {
    Flaky { files: files.clone().into(), calls: 0.into(), fails, damage }
}

impl<F: Fn(usize) -> bool> Flaky<F> {
    fn count(&self, path: &str) -> io::Result<()> {
        assert!(path.split('/').all(|name| !matches!(name, "" | "." | "..")), "{path}");
        let call = self.calls.replace(self.calls.get() + 1);
        if (self.fails)(call) { Err(io::Error::other("the link is down")) } else { Ok(()) }
    }

    fn set(&self, path: &str, data: Option<&[u8]>) -> io::Result<()> {
        let (result, mut files) = (self.count(path), self.files.borrow_mut());
        match (result.as_ref().map_err(|_| self.damage), data) {
            (Err(Damage::None), _) | (Err(Damage::Torn), None) => None,
            (Err(Damage::Torn), Some(data)) => {
                files.insert(path.into(), data[..data.len() / 2].into())
            }
            (_, Some(data)) => files.insert(path.into(), data.into()),
            (_, None) => files.remove(path),
        };
        result
    }
}

impl<F: Fn(usize) -> bool> Host for Flaky<F> {
    async fn read(&self, path: &str) -> io::Result<Option<Vec<u8>>> {
        self.count(path)?;
        let files = self.files.borrow();
        if files.keys().any(|other| other.starts_with(&format!("{path}/"))) {
            return Err(io::ErrorKind::IsADirectory.into());
        }
        Ok(files.get(path).cloned())
    }
    async fn write(&self, path: &str, data: &[u8]) -> io::Result<()> {
        self.set(path, Some(data))
    }
    async fn remove(&self, path: &str) -> io::Result<()> {
        self.set(path, None)
    }
}

fn needs_link_or_mode(tree: &Tree) -> bool {
    tree.iter().any(|(path, entry)| match entry {
        Entry::File { mode, .. } => mode.is_some_and(|mode| mode & 0o200 == 0),
        // A host of files alone has no empty directory either.
        Entry::Directory => tree.iter().all(|(other, _)| other.parent() != Some(path)),
        _ => true,
    })
}

/// The disk, which the scenarios' own test judges, says what is right.
#[test]
fn a_host_gives_what_the_disk_does_in_every_safe_scenario_whichever_call_fails() {
    let (mut scenarios, mut failures) = (0, 0);
    for scenario in Corpus::embedded().unwrap().scenarios() {
        let Some(scratch) = crate::scratch(scenario) else { continue };
        let (root, text) = (scratch.stage().root(), String::from_utf8(scratch.stage().patch()));
        let tree = Tree::read(root).unwrap();
        let Ok(text) = text else { continue };
        let adds_executable = text.contains("new file mode 100755");
        // A tree that is read on Windows has no modes.
        let declared = scratch.stage().input().subtree("root");
        if !scenario.applies_to(Profile::Safe) || needs_link_or_mode(&declared) || adds_executable {
            continue;
        }
        let on_disk = v4a::Session::open(root)
            .unwrap()
            .apply(&text)
            .map(|report| report.to_string())
            .map_err(code);
        let (old, new) = (files_of(&tree), files_of(&Tree::read(root).unwrap()));
        let run = |damage, failing: usize| {
            let host = flaky(&old, damage, move |call| call == failing);
            let mut session = AsyncSession::with_options(host, Some(root), Options::safe());
            let result = now(session.apply(&text)).map(|report| report.to_string());
            (result.map_err(code), session.host().files.take(), session.host().calls.get())
        };
        let (result, after, calls) = run(Damage::None, usize::MAX);
        // A host can neither list nor remove a directory.
        if old.keys().any(|path| new.keys().any(|file| path.starts_with(&format!("{file}/")))) {
            assert_eq!((result, &after), (Err("not_a_file"), &old), "{}", scenario.name());
            continue;
        }
        assert_eq!((result, &after), (on_disk, &new), "{}", scenario.name());
        for damage in [Damage::None, Damage::Torn, Damage::Complete] {
            for failing in 0..calls {
                let (result, after, _) = run(damage, failing);
                let expected = if result.is_ok() { &new } else { &old };
                assert_eq!(&after, expected, "{}: {damage:?} at {failing}", scenario.name());
                failures += 1;
            }
        }
        scenarios += 1;
    }
    println!("{scenarios} scenarios, {failures} failures");
    assert!(scenarios > 200 && failures > 3 * scenarios);
}

const SEVERAL: &str = "*** Update File: a\n-one\n+ONE\n*** Update File: b\n*** Move to: d/b\n\
    *** Delete File: c\n*** Add File: e\n+new\n";

#[test]
fn a_failed_rollback_names_all_that_remains_and_loses_no_moved_file() {
    let old = files(&[("a", "one\n"), ("b", "two\n"), ("c", "three\n")]);
    let mut unrestored = 0;
    for (first, length) in (0..20).flat_map(|first| [2, 3, 4, 99].map(|length| (first, length))) {
        for damage in [Damage::None, Damage::Torn, Damage::Complete] {
            let host = flaky(&old, damage, |call| (first..first + length).contains(&call));
            let mut session = AsyncSession::new(host);
            let Err(error) = now(session.apply(&patch(SEVERAL))) else { continue };
            let (outcome, after) = (error.to_json(), session.host().files.take());
            let differs = |path: &&str| old.get(*path) != after.get(*path);
            let changed: Vec<_> = ["a", "b", "c", "d/b", "e"].into_iter().filter(differs).collect();
            let named = outcome.errors.iter().filter(|problem| problem.code == "undo_failed");
            let named: Vec<_> = named.filter_map(|problem| problem.path.as_deref()).collect();
            assert!(changed.iter().all(|path| named.contains(path)), "{changed:?}: {error}");
            assert!(after.values().any(|bytes| bytes == b"two\n"), "{error}");
            assert_eq!(outcome.message.contains("Nothing was changed"), named.is_empty());
            if outcome.exact {
                let mut remaining: Vec<_> =
                    outcome.committed.iter().map(|file| &*file.path).collect();
                remaining.sort_unstable();
                assert_eq!(remaining, changed, "{error}");
            }
            unrestored += usize::from(!changed.is_empty());
        }
    }
    assert!(unrestored > 20);
}

#[test]
fn a_host_is_never_asked_for_a_path_outside() {
    let outside = ["../x", "/etc/x", "a/../../x", "..\\x", "\\x", "C:\\x", "/work2/x"];
    for (path, options) in
        outside.iter().flat_map(|it| [(it, Options::safe()), (it, Options::codex())])
    {
        let host = flaky(&Files::new(), Damage::None, |_| false);
        let mut session = AsyncSession::with_options(host, Some(Path::new("/work")), options);
        let error = now(session.apply(&patch(&format!("*** Add File: {path}\n+x\n")))).unwrap_err();
        assert_eq!((code(error), session.host().calls.get()), ("outside_root", 0), "{path}");
    }
}

#[test]
fn a_move_that_may_only_change_the_case_is_refused() {
    // This is what a host that ignores case shows.
    let mut session =
        AsyncSession::new(flaky(&files(&[("a", "x\n"), ("A", "x\n")]), Damage::None, |_| false));
    assert!(now(session.apply(&patch("*** Update File: a\n*** Move to: A\n"))).is_err());
    assert_eq!(session.host().files.take().len(), 2);
}

#[test]
fn a_failed_undo_of_a_move_keeps_one_copy() {
    let text = patch("*** Update File: a\n*** Move to: b\n");
    for damage in [Damage::None, Damage::Torn, Damage::Complete] {
        for (first, count) in (0..10).flat_map(|first| [(first, 1), (first, 2), (first, 100)]) {
            let failing = Cell::new((0, 0));
            let fails = |call| (failing.get().0..failing.get().1).contains(&call);
            let mut session = AsyncSession::new(flaky(&files(&[("a", "text\n")]), damage, fails));
            now(session.apply(&text)).unwrap();
            let start = session.host().calls.get() + first;
            failing.set((start, start + count));
            let _ = now(session.undo());
            let left = session.host().files.take();
            assert!(left.values().any(|bytes| bytes == b"text\n"), "{damage:?} {first}: {left:?}");
        }
    }
}

#[test]
fn an_undo_claims_no_success_over_a_torn_file() {
    let old = files(&[("a", "one\ntwo\n"), ("b", "one\ntwo\n")]);
    let text = patch("*** Update File: a\n-one\n+ONE\n*** Update File: b\n-one\n+ONE\n");
    let mut torn = 0;
    for first in 0..12 {
        let is_down = Cell::new(true);
        let fails = |call| is_down.get() && call >= first;
        let mut session = AsyncSession::new(flaky(&old, Damage::Torn, fails));
        let _ = now(session.apply(&text));
        is_down.set(false);
        torn += usize::from(session.host().files.borrow().values().any(|bytes| bytes.len() < 8));
        let is_undone = now(session.undo()).is_ok();
        assert!(!is_undone || session.host().files.take() == old, "from call {first}");
    }
    assert!(torn > 0);
}

#[test]
fn an_async_approver_decides() {
    let host = flaky(&Files::new(), Damage::None, |_| false);
    let mut session = AsyncSession::new(host).with_review(|plan| async move {
        if plan.files().len() == 1 { Ok(plan) } else { Err(v4a::Rejection::default()) }
    });
    let two = patch("*** Add File: a\n*** Add File: b\n");
    assert_eq!(now(session.apply(&two)).map(drop).map_err(code), Err("not_approved"));
    now(session.apply(&patch("*** Add File: c\n"))).unwrap();
    assert_eq!(session.host().files.take(), files(&[("c", "")]));
}

/// Each call takes one turn of the executor, so calls that are sent together end together.
struct Slow<F> {
    inner: Flaky<F>,
    running: Cell<usize>,
    /// The most calls that were running at once, in each round.
    rounds: RefCell<Vec<usize>>,
}

impl<F> Slow<F> {
    async fn wait(&self) {
        if self.running.replace(self.running.get() + 1) == 0 {
            self.rounds.borrow_mut().push(0);
        }
        self.rounds.borrow_mut().last_mut().into_iter().for_each(|calls| *calls += 1);
        let mut has_waited = false;
        std::future::poll_fn(|context| {
            context.waker().wake_by_ref();
            if std::mem::replace(&mut has_waited, true) { Poll::Ready(()) } else { Poll::Pending }
        })
        .await;
        self.running.set(self.running.get() - 1);
    }
}

impl<F: Fn(usize) -> bool> Host for Slow<F> {
    async fn read(&self, path: &str) -> io::Result<Option<Vec<u8>>> {
        self.wait().await;
        self.inner.read(path).await
    }
    async fn write(&self, path: &str, data: &[u8]) -> io::Result<()> {
        self.wait().await;
        self.inner.write(path, data).await
    }
    async fn remove(&self, path: &str) -> io::Result<()> {
        self.wait().await;
        self.inner.remove(path).await
    }
}

#[test]
fn eight_files_take_four_rounds_and_end_all_old_or_all_new_whichever_call_fails() {
    let old =
        files(&[("a", "one\n"), ("b", "two\n"), ("c", "three\n"), ("f", "1\n"), ("g", "1\n")]);
    let text = patch(&format!(
        "{SEVERAL}*** Update File: f\n+2\n*** Update File: g\n+2\n*** Add File: h/i/j\n+3\n"
    ));
    let run = |damage, failing: usize| {
        let inner = flaky(&old, damage, move |call| call == failing);
        let mut session =
            AsyncSession::new(Slow { inner, running: 0.into(), rounds: Default::default() })
                .with_concurrency(8);
        let is_applied = {
            let mut applying = std::pin::pin!(session.apply(&text));
            let mut poll = || applying.as_mut().poll(&mut Context::from_waker(Waker::noop()));
            loop {
                if let Poll::Ready(result) = poll() {
                    break result.is_ok();
                }
            }
        };
        (is_applied, session.host().inner.files.take(), session.host().rounds.take())
    };
    let (is_applied, new, rounds) = run(Damage::None, usize::MAX);
    assert!(is_applied && new.len() == 6);
    assert_eq!(rounds, [3, 8, 6, 2]);
    for damage in [Damage::None, Damage::Torn, Damage::Complete] {
        for failing in 0..rounds.iter().sum() {
            let (is_applied, after, _) = run(damage, failing);
            assert_eq!(&after, if is_applied { &new } else { &old }, "{damage:?} at {failing}");
        }
    }
}

#[test]
fn a_host_may_ignore_case_or_run_windows_so_all_such_spellings_are_denied() {
    let mut options = Options::safe();
    options.apply.deny = v4a::Deny::new([".env", "/secrets/"]).unwrap();
    for path in [".ENV", "d/.env.", ".env::$DATA", "Secrets\\key", "`.env`", "a/secrets/key"] {
        let old = files(&[(".env", "hunter2\n"), ("secrets/key", "hunter2\n")]);
        let mut session =
            AsyncSession::with_options(flaky(&old, Damage::None, |_| false), None, options.clone());
        let error =
            now(session.apply(&patch(&format!("*** Update File: {path}\n-hunter\n")))).unwrap_err();
        assert_eq!(code(error), "denied", "{path}");
    }
}
