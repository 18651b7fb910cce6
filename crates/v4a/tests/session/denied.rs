//! No spelling of a denied path, in any kind of call, gives its content or its name away.

use fastrand::Rng;
use serde_json::{Value, json};
use v4a::{Deny, Options, Session, Workspace};

use crate::{files, patch, read_files, write_files};

const SECRET: &str = "hunter2";

fn spelling(rng: &mut Rng, root: &str) -> String {
    let names = [
        ".env",
        ".ENV",
        "secrets/key",
        "secrets/",
        "secrets",
        "Secrets/key",
        "src/prod.pem",
        "link",
        "door/key",
        "key",
        "src/prod.pen",
        "secret/key",
        ".",
    ];
    let mut path = names[rng.usize(..names.len())].to_owned();
    for _ in 0..rng.usize(..3) {
        path = match rng.u8(..11) {
            0 => format!("./{path}"),
            1 => format!("src/../{path}"),
            2 => format!("{root}/{path}"),
            3 => format!("a/{path}"),
            4 => format!("b/{path}"),
            5 => format!("`{path}`"),
            6 => format!("\"{path}\""),
            7 => format!("{path} (new file)"),
            8 => path.replace('/', "\\"),
            9 => path.replace('/', "//"),
            _ => format!("{path}/."),
        };
    }
    path
}

fn calls(path: &str) -> Vec<Value> {
    let patches = [
        patch(&format!("*** Update File: {path}\n-token = hunter\n+x\n")),
        patch(&format!("*** Update File: {path}\n+x\n")),
        patch(&format!("*** Update File: {path}\n*** Move to: moved\n+x\n")),
        patch(&format!("*** Update File: src/open\n*** Move to: {path}\n")),
        patch(&format!("*** Delete File: {path}\n@@\n")),
        patch(&format!("*** Delete File: {path}\n")),
        format!(
            "diff --git a/{path} b/{path}\n--- a/{path}\n+++ b/{path}\n@@ -1 +1 @@\n-token = hunter\n+x\n"
        ),
    ];
    let others = [
        json!({"command": "view", "path": path}),
        json!({"command": "insert", "path": path, "insert_line": 0, "insert_text": "x"}),
        json!({"file_path": path, "old_string": "token = hunter3", "new_string": "x"}),
        json!({"file_path": path, "old_string": "token", "new_string": "x"}),
        json!({"file_path": path, "content": "x"}),
        json!({"workdir": path, "command": "view", "path": "key"}),
        json!({"workdir": path, "command": "view", "path": "."}),
        json!({"command": format!("cd '{path}' && apply_patch <<'EOF'\n{}EOF", patch("*** Delete File: key\n"))}),
    ];
    let inputs = patches.into_iter().map(|it| json!({"input": it})).chain(others);
    inputs.map(|input| json!({"type": "tool_use", "id": "c", "input": input})).collect()
}

#[test]
fn a_denied_file_shows_in_no_reply_diff_or_suggestion() {
    let secret = format!("token = {SECRET}\n");
    let tree = files(&[
        (".env", &secret),
        ("secrets/key", &secret),
        ("src/prod.pem", &secret),
        ("src/open", "1\n"),
    ]);
    let scratch = tempfile::tempdir().unwrap();
    write_files(scratch.path(), &tree);
    #[cfg(unix)]
    for (target, link) in [(".env", "link"), ("secrets", "door")] {
        std::os::unix::fs::symlink(target, scratch.path().join(link)).unwrap();
    }
    let (before, mut denied) = (read_files(scratch.path()), 0);
    for seed in 0..300 {
        let rng = &mut Rng::with_seed(seed);
        let mut options = if rng.bool() { Options::safe() } else { Options::codex() };
        (options.apply.deny, options.apply.confine) =
            (Deny::new([".env*", "secrets/", "/src/*.pem"]).unwrap(), true);
        let session = Session::new(Workspace::open(&scratch, options).unwrap());
        let path = spelling(rng, scratch.path().to_str().unwrap());
        for call in calls(&path) {
            let details = session.handle(&call).details();
            let told = json!([details, String::from_utf8(session.diff()).unwrap()]).to_string();
            let is_named =
                |name: &&str| told.contains(name) && !path.contains(name) && !path.contains("door");
            assert!(
                !told.contains(SECRET) && !["prod.pem", "secrets"].iter().any(is_named),
                "{call}: {told}"
            );
            denied += usize::from(details.errors.iter().any(|it| it.code == "denied"));
            while session.undo().is_ok() {}
        }
        assert_eq!(read_files(scratch.path()), before, "{path}");
    }
    assert!(denied > 900, "{denied}");
}

#[test]
#[cfg(unix)]
fn a_pattern_holds_with_a_leading_dot_in_either_normal_form_and_for_a_workdir() {
    let scratch = tempfile::tempdir().unwrap();
    write_files(
        scratch.path(),
        &files(&[(".env", SECRET), ("cle\u{301}", SECRET), ("vault/k", SECRET)]),
    );
    std::os::unix::fs::symlink("vault", scratch.path().join("secrets")).unwrap();
    let mut options = Options::safe();
    options.apply.deny = Deny::new(["./.env", "cl\u{e9}", "secrets/"]).unwrap();
    let session = Session::new(Workspace::open(&scratch, options).unwrap());
    for (path, workdir) in [(".env", ""), ("cle\u{301}", ""), ("k", "secrets")] {
        let input = json!({"command": "view", "path": path, "workdir": workdir});
        let reply = session.handle(&json!({"type": "tool_use", "id": "c", "input": input}));
        assert_eq!(crate::code(reply.result.unwrap_err()), "denied", "{path}");
    }
}

#[test]
#[cfg(unix)]
fn a_denied_link_denies_its_target() {
    let scratch = tempfile::tempdir().unwrap();
    std::fs::write(scratch.path().join("production.txt"), "KEY=1\n").unwrap();
    std::os::unix::fs::symlink("production.txt", scratch.path().join(".env")).unwrap();
    let mut options = Options::safe();
    options.apply.deny = v4a::Deny::new([".env"]).unwrap();
    let session = v4a::Session::new(v4a::Workspace::open(&scratch, options).unwrap());
    let viewed = session.view("production.txt", v4a::ViewOptions::default());
    assert_eq!(crate::code(viewed.unwrap_err()), "denied");
}
