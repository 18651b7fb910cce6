//! Windows' paths, open files and pipes, with the real program.
#![cfg(windows)]

use std::fs::{self, File};
use std::os::windows::fs::OpenOptionsExt;
use std::path::Path;

use crate::{APPLY_PATCH, PROFILES, Ran, V4A, command, patch, read, run, text, tree};

const FILE_SHARE_READ: u32 = 1;
const FILE_SHARE_WRITE: u32 = 2;

fn apply(directory: impl AsRef<Path>, profile: &str, body: &str) -> Ran {
    run(&[V4A, "apply", "--profile", profile], directory, patch(body))
}

fn hold(path: impl AsRef<Path>, sharing: u32) -> File {
    File::options().read(true).share_mode(sharing).open(path).unwrap()
}

#[test]
fn every_spelling_of_a_path_inside_the_root_edits_the_file_and_keeps_its_name() {
    let scratch = tree(&[("root/Dir/File", "0\n")]);
    let root = scratch.path().join("root");
    let absolute = format!(r"{}\Dir\File", root.display());
    let spellings = [
        r"Dir\File".into(),
        "dir/FILE".into(),
        absolute.replace('\\', "/"),
        absolute.to_lowercase(),
        absolute[2..].into(),
        format!(r"\\?\{absolute}"),
        format!(r"{}Dir\File", &absolute[..2]),
    ];
    for (old, path) in spellings.iter().enumerate() {
        apply(&root, "safe", &format!("*** Update File: {path}\n-{old}\n+{}\n", old + 1))
            .succeeded();
    }
    assert_eq!(read(&scratch), read(tree(&[("root/Dir/File", "7\n")])));
}

#[test]
fn no_spelling_of_a_path_leaves_the_root() {
    let scratch = tree(&[("root/f", "")]);
    let (before, outside) = (read(&scratch), format!(r"{}\new", scratch.path().display()));
    for path in [r"..\new", &outside, &outside[2..], &format!(r"\\?\{outside}")] {
        apply(scratch.path().join("root"), "safe", &format!("*** Add File: {path}\n"))
            .failed(1, "outside the root");
    }
    assert_eq!(read(&scratch), before);
}

/// `cargo xtask windows` names a share of its own in this variable.
#[test]
fn files_may_be_on_a_network_share() {
    let Some(share) = std::env::var_os("V4A_TEST_SHARE") else {
        return eprintln!("skipped: V4A_TEST_SHARE names no share");
    };
    let (scratch, elsewhere) = (tempfile::tempdir_in(share).unwrap(), tree(&[]));
    fs::write(scratch.path().join("f"), "a\n").unwrap();
    let root = scratch.path().to_str().unwrap();
    let body = format!(
        "*** Update File: {root}\\f\n*** Move to: \\\\?\\UNC{}\\d\\g\n-a\n+b\n",
        &root[1..]
    );
    apply(&elsewhere, "safe", &body).failed(1, "outside the root");
    apply(&elsewhere, "codex", &body).succeeded();
    assert_eq!(read(&scratch), read(tree(&[("d/g", "b\n")])));
    run(&[V4A, "apply", "-C", root], &elsewhere, patch("*** Update File: d/g\n*** Move to: h\n"))
        .succeeded();
    assert_eq!(text(scratch.path().join("h")), "b\n");
}

#[test]
fn a_name_that_windows_would_take_for_another_is_refused() {
    let scratch = tree(&[("README", "kept\n")]);
    for profile in PROFILES {
        for (path, cause) in [
            ("README.", "dot or a space"),
            ("d /f", "dot or a space"),
            ("README:hidden", "stream"),
            ("README::$DATA", "stream"),
            ("NUL", "device"),
            ("d/con.txt", "device"),
            ("a<b", if profile == "safe" { "'<'" } else { "Failed to write file" }),
        ] {
            apply(&scratch, profile, &format!("*** Add File: {path}\n+new\n")).failed(1, cause);
        }
    }
    let told = run(&[V4A, "apply", "--json"], &scratch, patch("*** Add File: NUL\n")).stdout;
    assert!(told.contains(r#""code":"bad_path""#), "{told}");
    assert_eq!(read(&scratch), read(tree(&[("README", "kept\n")])));
}

#[test]
fn a_move_may_change_only_the_case() {
    for profile in PROFILES {
        let scratch = tree(&[("readme.md", "a\n")]);
        apply(&scratch, profile, "*** Update File: readme.md\n*** Move to: README.md\n")
            .succeeded();
        assert_eq!(read(&scratch), read(tree(&[("README.md", "a\n")])));
    }
}

#[test]
fn a_file_that_stays_open_is_refused_with_nothing_changed() {
    let edit = "*** Update File: held\n-a\n+b\n";
    let two_edits = format!("*** Update File: free\n-a\n+b\n{edit}");
    for (profile, body, sharing) in [
        ("codex", edit, FILE_SHARE_READ),
        ("safe", edit, 0),
        ("safe", &two_edits, FILE_SHARE_READ),
        ("safe", "*** Delete File: free\n*** Delete File: held\n", FILE_SHARE_READ),
        ("safe", "*** Update File: held\n*** Move to: d/new\n", FILE_SHARE_READ | FILE_SHARE_WRITE),
    ] {
        let scratch = tree(&[("free", "a\n"), ("held", "a\n")]);
        let (before, _held) = (read(&scratch), hold(scratch.path().join("held"), sharing));
        let cause =
            if profile == "safe" { "another program holds it open" } else { "Failed to write" };
        apply(&scratch, profile, body).failed(1, cause);
        drop(_held);
        assert_eq!(read(&scratch), before, "{body}");
    }
}

#[test]
fn a_file_that_is_let_go_meanwhile_is_edited() {
    let scratch = tree(&[("held", "a\n")]);
    let held = hold(scratch.path().join("held"), FILE_SHARE_READ);
    let mut child = command(&[APPLY_PATCH], &scratch, patch("*** Update File: held\n-a\n+b\n"))
        .spawn()
        .unwrap();
    // The staged file stays for as long as its rename is retried.
    while !scratch.path().join(".v4a-swap").exists() && child.try_wait().unwrap().is_none() {}
    std::thread::sleep(std::time::Duration::from_millis(50));
    drop(held);
    assert!(child.wait().unwrap().success());
    assert_eq!(read(&scratch), read(tree(&[("held", "b\n")])));
}

#[test]
fn a_holder_that_lets_others_write_is_no_obstacle_to_an_edit() {
    for profile in PROFILES {
        let scratch = tree(&[("held", "a\n")]);
        let _held = hold(scratch.path().join("held"), FILE_SHARE_READ | FILE_SHARE_WRITE);
        apply(&scratch, profile, "*** Update File: held\n-a\n+b\n").succeeded();
        assert_eq!(read(&scratch), read(tree(&[("held", "b\n")])));
    }
}

#[test]
fn a_read_only_file_can_be_moved_and_deleted_but_not_edited() {
    let scratch = tree(&[("f", "a\n")]);
    let permissions = |name| fs::metadata(scratch.path().join(name)).unwrap().permissions();
    let mut read_only = permissions("f");
    read_only.set_readonly(true);
    fs::set_permissions(scratch.path().join("f"), read_only).unwrap();
    apply(&scratch, "safe", "*** Update File: f\n*** Move to: g\n").succeeded();
    assert!(permissions("g").readonly());
    apply(&scratch, "safe", "*** Update File: g\n-a\n+b\n").failed(1, "read-only");
    apply(&scratch, "safe", "*** Delete File: g\n").succeeded();
    assert_eq!(read(&scratch).iter().count(), 0);
}

#[test]
fn a_path_may_be_longer_than_260_characters() {
    let (scratch, path) = (tree(&[]), format!("{}/", "d".repeat(100)).repeat(4) + "f");
    apply(&scratch, "safe", &format!("*** Add File: {path}\n+a\n")).succeeded();
    apply(&scratch, "safe", &format!("*** Update File: {path}\n-a\n+b\n")).succeeded();
    assert_eq!(text(scratch.path().join(path)), "b\n");
}

#[test]
fn what_powershell_pipes_arrives_whole_or_is_refused_by_name() {
    let piped = "*** Begin Patch\n*** Add File: f\n+日本語\n*** End Patch\r\n";
    let marked = format!("\u{feff}{piped}");
    let wide: Vec<_> = marked.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for input in [marked.as_bytes(), &wide] {
        let scratch = tree(&[]);
        run(&[APPLY_PATCH], &scratch, input).failed(1, "$OutputEncoding");
        run(&[V4A, "apply"], &scratch, input).succeeded();
        assert_eq!(text(scratch.path().join("f")), "日本語\n");
    }
    run(&[V4A, "apply"], tree(&[]).path(), piped.replace("日本語", "???"))
        .failed(1, "$OutputEncoding");
}
