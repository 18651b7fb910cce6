//! Runs `zenpatch` as a command: the patch on stdin, the files in the working directory.
//!
//! The library maps texts by path to texts by path, so the adapter does the reading and writing.

use std::collections::BTreeMap;
use std::path::Path;
use std::process::ExitCode;
use std::{fs, io};

use zenpatch::Vfs;

const CRASHED: u8 = 70;

fn read_files() -> io::Result<Vfs> {
    let mut files = Vfs::new();
    for entry in walkdir::WalkDir::new(".") {
        let entry = entry?;
        if entry.file_type().is_file() {
            let path = entry.path().strip_prefix(".").unwrap_or(entry.path());
            files.insert(path.to_string_lossy().into_owned(), fs::read_to_string(path)?);
        }
    }
    Ok(files)
}

fn write_files(before: &Vfs, after: &Vfs) -> io::Result<()> {
    before.keys().filter(|path| !after.contains_key(*path)).try_for_each(fs::remove_file)?;
    // Sorted, so that a failing write leaves the same tree in every run.
    for (path, text) in BTreeMap::from_iter(after) {
        Path::new(path).parent().map_or(Ok(()), fs::create_dir_all)?;
        fs::write(path, text)?;
    }
    Ok(())
}

fn apply(before: &Vfs) -> Result<(), Box<dyn std::error::Error>> {
    let after = zenpatch::apply(&io::read_to_string(io::stdin())?, before)?;
    Ok(write_files(before, &after)?)
}

fn main() -> ExitCode {
    match read_files().map(|before| apply(&before)) {
        Ok(Ok(())) => ExitCode::SUCCESS,
        Ok(Err(refusal)) => {
            eprintln!("{refusal}");
            ExitCode::FAILURE
        }
        Err(error) => {
            eprintln!("cannot read the working directory: {error}");
            ExitCode::from(CRASHED)
        }
    }
}
