//! What happens to real files on Unix: metadata, links and permissions.
#![cfg(unix)]

use std::fs::{self, Permissions};
use std::os::unix::fs::{MetadataExt, PermissionsExt, chown};
use std::os::unix::process::CommandExt;
use std::path::Path;

use crate::{PROFILES, Ran, V4A, command, patch, read, run, text, tree};

const NOBODY: u32 = 65534;

fn chmod(path: impl AsRef<Path>, mode: u32) {
    fs::set_permissions(path, Permissions::from_mode(mode)).unwrap();
}

fn is_root(scratch: impl AsRef<Path>) -> bool {
    fs::metadata(scratch).unwrap().uid() == 0
}

/// Runs as a user whom permissions bind: `nobody` if the tests run as root.
fn run_unprivileged(dir: &Path, profile: &str, body: &str) -> Ran {
    run_unprivileged_with(dir, &["--profile", profile], body)
}

fn run_unprivileged_with(dir: &Path, flags: &[&str], body: &str) -> Ran {
    let programs = tempfile::tempdir().unwrap();
    let program = programs.path().join("v4a");
    // Copying in this process could leave the file open in a child that another test forks.
    run(&["cp", V4A, "v4a"], &programs, "").succeeded();
    chmod(&programs, 0o755);
    let mut command = command(&[program.to_str().unwrap(), "apply"], dir, patch(body));
    command.args(flags);
    if is_root(&programs) {
        command.uid(NOBODY).gid(NOBODY);
    }
    command.output().unwrap().into()
}

#[test]
fn an_update_keeps_mode_owner_attributes_and_hard_links() {
    for profile in PROFILES {
        let scratch = tree(&[("plain", "a\n"), ("linked", "a\nb\n")]);
        let at = |name| scratch.path().join(name);
        fs::hard_link(at("linked"), at("alias")).unwrap();
        if is_root(&scratch) {
            chown(at("plain"), Some(NOBODY), Some(NOBODY)).unwrap();
        }
        chmod(at("plain"), 0o2751);
        // Some file systems have no extended attributes.
        let _ = xattr::set(at("plain"), "user.origin", b"test");
        let metadata = || {
            let stat = fs::metadata(at("plain")).unwrap();
            (stat.mode(), stat.uid(), stat.gid(), xattr::get(at("plain"), "user.origin").ok())
        };
        let before = metadata();
        let body = "*** Update File: plain\n-a\n+A\n*** Update File: linked\n-a\n+A\n*** Update File: alias\n-b\n+B\n";
        run(&[V4A, "apply", "--profile", profile], &scratch, patch(body)).succeeded();
        assert_eq!(metadata(), before);
        assert_eq!(
            [text(at("plain")), text(at("linked")), text(at("alias"))],
            ["A\n", "A\nB\n", "A\nB\n"]
        );
        assert_eq!(fs::metadata(at("alias")).unwrap().nlink(), 2);
    }
}

#[test]
fn a_read_only_file_is_refused_and_a_read_only_directory_is_not() {
    for profile in PROFILES {
        let scratch =
            tree(&[("locked", "a\n"), ("theirs", "a\n"), ("d/f", "long\n"), ("d/g", "a\n")]);
        let at = |name| scratch.path().join(name);
        for (path, mode) in [
            ("", 0o777),
            ("locked", 0o444),
            ("theirs", 0o666),
            ("d/f", 0o666),
            ("d/g", 0o666),
            ("d", 0o555),
        ] {
            chmod(at(path), mode);
        }
        let (before, owner) = (read(&scratch), fs::metadata(at("theirs")).unwrap().uid());
        let update = "*** Update File: locked\n-a\n+b\n";
        run_unprivileged(scratch.path(), profile, update).failed(1, "locked");
        run(&[V4A, "apply", "--profile", profile], &scratch, patch(update)).failed(1, "locked");
        run_unprivileged(scratch.path(), profile, "*** Add File: d/new\n").failed(1, "d/new");
        assert_eq!(read(&scratch), before);
        let body = "*** Update File: d/f\n-long\n+s\n*** Update File: theirs\n-a\n+b\n";
        run_unprivileged(scratch.path(), profile, body).succeeded();
        run_unprivileged(&at("d"), profile, "*** Update File: g\n-a\n+b\n*** Update File: f\n+t\n")
            .succeeded();
        assert_eq!(
            [text(at("d/f")), text(at("d/g")), text(at("theirs"))],
            ["s\nt\n", "b\n", "b\n"]
        );
        assert_eq!(
            (fs::metadata(at("theirs")).unwrap().uid(), read(&scratch).iter().count()),
            (owner, 5)
        );
        chmod(at("d"), 0o755);
    }
}

#[test]
fn an_unchanged_file_keeps_its_time() {
    let scratch = tree(&[("f", "a\n")]);
    let file = fs::File::open(scratch.path().join("f")).unwrap();
    file.set_modified(std::time::UNIX_EPOCH).unwrap();
    run(&[V4A, "apply"], &scratch, patch("*** Update File: f\n-a\n+a\n")).succeeded();
    assert_eq!(fs::metadata(scratch.path().join("f")).unwrap().mtime(), 0);
}

#[test]
fn an_edit_under_one_hard_link_outlives_that_name() {
    let (edit_a, edit_b) = ("*** Update File: a\n-1\n+one\n", "*** Update File: b\n-2\n+two\n");
    let endings = [
        "*** Delete File: a\n",
        "*** Update File: a\n*** Move to: c\n+3\n",
        "*** Delete File: a\n*** Add File: a\n+new\n",
    ];
    for (profile, ending) in
        PROFILES.into_iter().flat_map(|profile| endings.map(|ending| (profile, ending)))
    {
        for body in [[edit_a, edit_b, ending], [edit_b, edit_a, ending], [edit_a, ending, edit_b]] {
            let scratch = tree(&[("a", "1\n2\n")]);
            fs::hard_link(scratch.path().join("a"), scratch.path().join("b")).unwrap();
            let argv = [V4A, "apply", "--diff", "--profile", profile];
            let diff = run(&argv, &scratch, patch(&body.concat())).succeeded().stdout;
            assert_eq!(text(scratch.path().join("b")), "one\ntwo\n", "{profile}: {body:?}");
            assert!(diff.contains("+++ b/b\n@@ -1,2 +1,2 @@\n-1\n-2\n+one\n+two\n"), "{diff}");
        }
    }
}

#[test]
fn a_write_past_the_size_limit_is_undone() {
    for profile in PROFILES {
        let scratch = tree(&[("a", &"line\n".repeat(600))]);
        fs::hard_link(scratch.path().join("a"), scratch.path().join("b")).unwrap();
        let (before, body) =
            (read(&scratch), format!("*** Update File: a\n{}", "+more\n".repeat(2000)));
        let script = "ulimit -f 8 && exec \"$0\" apply --profile $1";
        run(&["sh", "-c", script, V4A, profile], &scratch, patch(&body)).failed(1, "a");
        assert_eq!(read(&scratch), before);
    }
}

#[test]
fn what_is_unusual_but_harmless_is_not_refused() {
    let large = "x".repeat(2 << 20);
    let scratch =
        tree(&[("f", "a\n"), (".v4a-swap/stuck", ""), ("large", &large), ("copy", &large)]);
    for body in ["*** Update File: f\n-a\n+b\n", "*** Update File: large\n*** Move to: copy\n"] {
        run(&[V4A, "apply"], &scratch, patch(body)).succeeded();
    }
    assert_eq!(
        read(&scratch),
        read(tree(&[("f", "b\n"), (".v4a-swap/stuck", ""), ("copy", &large)]))
    );
}

#[test]
fn a_large_file_of_the_same_size_and_time_is_not_the_same_file() {
    let scratch = tree(&[("a", &"a".repeat(2 << 20)), ("b", &"b".repeat(2 << 20))]);
    for name in ["a", "b"] {
        fs::File::open(scratch.path().join(name))
            .unwrap()
            .set_modified(std::time::UNIX_EPOCH)
            .unwrap();
    }
    run(&[V4A, "apply"], &scratch, patch("*** Update File: a\n*** Move to: b\n"))
        .failed(1, "exists");
}

#[test]
fn a_move_does_not_edit_a_read_only_file() {
    for profile in PROFILES {
        let scratch = tree(&[("f", "a\n")]);
        chmod(scratch.path().join("f"), 0o444);
        let apply = |body| run(&[V4A, "apply", "--profile", profile], &scratch, patch(body));
        apply("*** Update File: f\n*** Move to: g\n-a\n+b\n").failed(1, "f");
        assert_eq!(text(scratch.path().join("f")), "a\n");
        let before = read(&scratch);
        apply("*** Update File: f\n*** Move to: g\n*** Update File: g\n*** Move to: f\n")
            .succeeded();
        assert_eq!(read(&scratch), before);
    }
}

#[test]
fn a_dry_run_foresees_a_source_that_cannot_be_removed() {
    for profile in PROFILES {
        let scratch = tree(&[("d/f", "a\n")]);
        chmod(&scratch, 0o777);
        chmod(scratch.path().join("d"), 0o555);
        let flags = ["--profile", profile, "--dry-run"];
        let ran =
            run_unprivileged_with(scratch.path(), &flags, "*** Update File: d/f\n*** Move to: g\n");
        chmod(scratch.path().join("d"), 0o755);
        ran.failed(1, "d/f");
    }
}
