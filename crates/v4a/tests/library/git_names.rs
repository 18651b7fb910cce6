//! The guard on `.git`, against git's own.

use std::process::Command;

use crate::{Files, patch};

#[test]
fn every_name_that_git_refuses_is_refused() {
    let scratch = tempfile::tempdir().unwrap();
    let git = |args: &[&str]| {
        let mut git = Command::new("git");
        git.env("GIT_CONFIG_GLOBAL", "/dev/null").current_dir(scratch.path());
        git.args(["-c", "core.protectNTFS=true", "-c", "core.protectHFS=true"])
            .args(args)
            .output()
            .unwrap()
    };
    git(&["init"]);
    let blob = String::from_utf8(git(&["hash-object", "-w", "/dev/null"]).stdout).unwrap();
    let stems = [
        ".git",
        ".GiT",
        "git~1",
        "GIT~1",
        "git~2",
        ".gi",
        "git",
        ".g\u{200c}it",
        "\u{feff}.git",
        ".git\u{202e}",
        ".gi\u{206f}T",
        ".g\u{200b}it",
    ];
    let ends = ["", ".", " ", ". .", ":x", "::$INDEX_ALLOCATION", " :x", "x", ".x", "\\hooks"];
    let mut refused = 0;
    for start in ["", "d/", "d\\"] {
        for path in stems.iter().flat_map(|stem| ends.map(|end| format!("{start}{stem}{end}/f"))) {
            let text = patch(&format!("*** Add File: {path}\n"));
            let error = v4a::apply_in_memory(&text, &mut Files::new()).err();
            if !git(&["update-index", "--add", "--cacheinfo", "100644", blob.trim(), &path])
                .status
                .success()
            {
                refused += 1;
                assert_eq!(
                    error.map(|error| error.to_json().errors[0].code.as_str()),
                    Some("protected_path"),
                    "{path}"
                );
            }
        }
    }
    assert!((100..300).contains(&refused), "git refused {refused} of 360 names");
}
