//! Lists the corpus for `include_bytes!`, so that the runner works away from the checkout.

use std::error::Error;
use std::fmt::Write;
use std::path::PathBuf;
use std::{env, fs};

fn main() -> Result<(), Box<dyn Error>> {
    let package = PathBuf::from(env::var_os("CARGO_MANIFEST_DIR").ok_or("not run by cargo")?);
    // A checkout without symbolic links, as on Windows, has a plain file for the first.
    let corpus = [package.join("scenarios"), package.join("../../scenarios")]
        .into_iter()
        .find(|dir| dir.is_dir())
        .ok_or("the scenarios directory is missing")?;
    println!("cargo::rerun-if-changed={}", corpus.display());

    let mut table = String::from("&[\n");
    for entry in walkdir::WalkDir::new(&corpus).sort_by_file_name() {
        let entry = entry?;
        if entry.file_type().is_file() {
            let name = entry.path().strip_prefix(&corpus)?;
            writeln!(table, "({name:?}, include_bytes!({:?})),", entry.path())?;
        }
    }
    table.push(']');

    let out = PathBuf::from(env::var_os("OUT_DIR").ok_or("not run by cargo")?);
    Ok(fs::write(out.join("corpus.rs"), table)?)
}
