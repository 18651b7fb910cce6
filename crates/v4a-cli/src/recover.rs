//! `v4a recover`.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use v4a::{Options, Recovery, Workspace, printable};

use crate::output::{fail, print};

pub(crate) fn run(directory: &Path) -> ExitCode {
    match Workspace::open(directory, Options::safe()).and_then(|workspace| workspace.sweep()) {
        Ok(None) => print(b"Nothing to recover.\n"),
        Ok(Some(recovery)) if recovery.is_complete() => print(describe(&recovery).as_bytes()),
        Ok(Some(recovery)) => fail(describe(&recovery).trim_end()),
        Err(error) => fail(error),
    }
}

fn describe(recovery: &Recovery) -> String {
    let mut text = String::from(match (recovery.is_complete(), recovery.undone) {
        (true, true) => "Undid an interrupted patch.\n",
        (true, false) => "Tidied up after an interrupted patch.\n",
        (false, _) => "An interrupted patch could not be fully recovered.\n",
    });
    for (path, kept) in &recovery.left_alone {
        text += &format!("{} was edited since, and is left as it is.\n", path.display());
        if let Some(kept) = kept {
            text += &format!("  Its earlier content is in {}.\n", kept.display());
        }
    }
    text += &list(
        "These could not be restored, because their side files are gone:",
        &recovery.unrestored,
    );
    text += &list(
        "The other files are restored. What the patch had written to them is in:",
        &recovery.new_copies,
    );
    text += &list(
        "These side files have no journal in this tree. If the patch's root was further up, recover \
         there. Otherwise each may hold a file's old or new content; check them, then delete them:",
        &recovery.strays,
    );
    printable(&text).into()
}

fn list(heading: &str, paths: &[PathBuf]) -> String {
    let lines: String = paths.iter().map(|path| format!("  {}\n", path.display())).collect();
    if lines.is_empty() { lines } else { format!("{heading}\n{lines}") }
}
