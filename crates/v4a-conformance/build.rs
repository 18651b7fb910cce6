//! Builds the corpus and the specification's rules in, so that the runner works away from the checkout.

use std::error::Error;
use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::{env, fs};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

fn main() -> Result<()> {
    let package = PathBuf::from(env::var_os("CARGO_MANIFEST_DIR").ok_or("not run by cargo")?);
    // A checkout without symbolic links, as on Windows, has plain files in their place.
    let (corpus, spec) = if package.join("scenarios").is_dir() {
        (package.join("scenarios"), package.join("spec.md"))
    } else {
        (package.join("../../scenarios"), package.join("../../docs/spec.md"))
    };
    println!("cargo::rerun-if-changed={}", corpus.display());
    println!("cargo::rerun-if-changed={}", spec.display());

    let out = PathBuf::from(env::var_os("OUT_DIR").ok_or("not run by cargo")?);
    fs::write(out.join("corpus.rs"), files(&corpus)?)?;
    Ok(fs::write(out.join("rules.rs"), rules(&fs::read_to_string(spec)?))?)
}

fn files(corpus: &Path) -> Result<String> {
    let mut table = String::from("&[\n");
    for entry in walkdir::WalkDir::new(corpus).sort_by_file_name() {
        let entry = entry?;
        if entry.file_type().is_file() {
            let name = entry.path().strip_prefix(corpus)?;
            writeln!(table, "({name:?}, include_bytes!({:?})),", entry.path())?;
        }
    }
    Ok(table + "]")
}

/// A rule's text is its first line and the list below it. Its examples are left out.
fn rules(spec: &str) -> String {
    let mut rules: Vec<(&str, String)> = Vec::new();
    let mut is_in_rule = false;
    let mut is_in_example = false;
    for line in spec.lines() {
        if line.trim_start().starts_with("```") {
            is_in_example = !is_in_example;
        } else if is_in_example || line.is_empty() {
            continue;
        } else if let Some((name, text)) = start_of_rule(line) {
            rules.push((name, text.into()));
            is_in_rule = true;
        } else if let Some(item) = line.strip_prefix("  - ")
            && let Some((_, text)) = rules.last_mut()
            && is_in_rule
        {
            text.push(' ');
            text.push_str(item);
        } else {
            is_in_rule = false;
        }
    }
    format!("&{rules:?}")
}

fn start_of_rule(line: &str) -> Option<(&str, &str)> {
    let (name, text) = line.strip_prefix("- **`")?.split_once("`** ")?;
    name.contains('.').then_some((name, text))
}
