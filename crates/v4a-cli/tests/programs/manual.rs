//! Runs the manual's `console` examples, and compares what they print.
#![cfg(unix)]

use std::path::Path;

use crate::{Ran, V4A, command, text, tree};

/// The script of a block, and the output shown between its commands.
fn split(block: &str) -> (String, String) {
    let (mut script, mut shown, mut in_heredoc) =
        (String::from("exec 2>&1\n"), String::new(), false);
    for line in block.split_inclusive('\n') {
        match line.strip_prefix("$ ") {
            _ if in_heredoc => script += line,
            Some(command) => script += command,
            None => shown += line,
        }
        in_heredoc = line.contains("<<'EOF'") || in_heredoc && line != "EOF\n";
    }
    (script, shown)
}

#[test]
fn console_examples_print_what_they_show() {
    // `cargo xtask released` names the checkout of a release, to run the examples of its manual.
    let own = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let repository = std::env::var_os("V4A_MANUAL").map_or(own, Into::into);
    let path = format!(
        "{}:{}",
        Path::new(V4A).parent().unwrap().display(),
        std::env::var("PATH").unwrap()
    );
    for page in ["README.md", "docs/command-line.md", "docs/integrating.md"] {
        // The blocks of a page build on each other.
        let (manual, scratch) = (text(repository.join(page)), tree(&[]));
        let blocks: Vec<_> = manual
            .split("```console\n")
            .skip(1)
            .map(|rest| &rest[..rest.find("```\n").unwrap()])
            .collect();
        assert!(!blocks.is_empty(), "{page} has no examples");
        for (script, shown) in blocks.into_iter().map(split) {
            let ran: Ran = command(&["sh", "-c", &script], &scratch, "")
                .env("PATH", &path)
                .output()
                .unwrap()
                .into();
            assert_eq!(ran.stdout, shown, "in {page}:\n{script}");
        }
    }
}
