//! Runs that overlap, and a run that is killed, on every system.

use std::fs;
use std::process::Stdio;

use crate::{PROFILES, V4A, command, patch, read, run, text, tree};

/// Sixteen processes edit one file, each twenty of its lines, by the `(directory, path)` of its turn.
fn assert_no_edit_is_lost(ways: [(&str, &str); 3], link: fn(&str, &str) -> std::io::Result<()>) {
    for profile in PROFILES {
        let lines: String = (0..320).map(|line| format!("old {line}\n")).collect();
        let scratch = tree(&[("d/f", &lines), ("e/keep", "")]);
        let at = |path| scratch.path().join(path).display().to_string();
        link(&at("d/f"), &at("e/f")).unwrap();
        let entries = read(&scratch).iter().count();
        std::thread::scope(|scope| {
            for process in 0..16 {
                let (directory, path) = ways[process % 3];
                let directory = at(directory);
                scope.spawn(move || {
                    for line in process * 20..process * 20 + 20 {
                        let body = format!("*** Update File: {path}\n-old {line}\n+new {line}\n");
                        run(&[V4A, "apply", "--profile", profile], &directory, patch(&body))
                            .succeeded();
                    }
                });
            }
        });
        assert_eq!(text(at("d/f")), lines.replace("old", "new"));
        assert_eq!(read(&scratch).iter().count(), entries);
    }
}

#[test]
#[cfg(unix)]
fn sixteen_processes_keep_all_320_edits() {
    let ways = [("", "d/f"), ("d", "f"), ("", "e/f")];
    assert_no_edit_is_lost(ways, |file, link| std::os::unix::fs::symlink(file, link));
    assert_no_edit_is_lost(ways, |file, link| fs::hard_link(file, link));
}

#[test]
#[cfg(windows)]
fn sixteen_processes_keep_all_320_edits() {
    assert_no_edit_is_lost([("", "d/f"), ("d", "f"), ("", r"D\F")], |_, _| Ok(()));
}

#[test]
fn a_commit_that_is_killed_half_way_is_undone() {
    let names: Vec<_> = (1000..1400).map(|number| format!("d/{number}")).collect();
    let files: Vec<_> = names.iter().map(|name| (name.as_str(), "old\n")).collect();
    let body: String =
        names.iter().map(|name| format!("*** Update File: {name}\n-old\n+new\n")).collect();
    // The run may get to its end before the kill reaches it.
    let killed = (0..50).find_map(|_| {
        let scratch = tree(&files);
        let mut apply = command(&[V4A, "apply"], &scratch, patch(&body));
        let mut child = apply.stdout(Stdio::null()).spawn().unwrap();
        let is_new =
            |name| fs::read(scratch.path().join(name)).is_ok_and(|bytes| bytes == b"new\n");
        while !is_new(&names[0]) && child.try_wait().unwrap().is_none() {}
        let _ = child.kill();
        child.wait().unwrap();
        (is_new(&names[0]) && !is_new(&names[399])).then_some(scratch)
    });
    let scratch = killed.expect("no kill came half way");
    assert_eq!(
        run(&[V4A, "recover"], &scratch, "").succeeded().stdout,
        "Undid an interrupted patch.\n"
    );
    assert_eq!(read(&scratch), read(tree(&files)));
}
