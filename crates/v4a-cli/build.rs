//! Links release builds statically on Linux, where loading libraries is a fifth of a typical run.
//!
//! `-C target-feature=+crt-static` would do it, but a package cannot ask for that flag, and a
//! workspace that sets it can build neither procedural macros nor the Python module.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs, io};

/// What the standard library asks the linker for.
const LIBRARIES: [&str; 7] = ["c", "dl", "gcc_s", "m", "pthread", "rt", "util"];
const ARCHIVES: [&str; 4] = ["libc.a", "libm.a", "libgcc.a", "libgcc_eh.a"];
const STATIC_START_FILE: &str = "rcrt1.o";

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=build.rs");
    let setting = |name| env::var(name).unwrap_or_default();
    let is_plain_release = setting("PROFILE") == "release"
        && setting("TARGET").ends_with("-linux-gnu")
        && setting("TARGET") == setting("HOST")
        && setting("RUSTC_LINKER").is_empty()
        && setting("CARGO_ENCODED_RUSTFLAGS").is_empty();
    if !is_plain_release {
        return Ok(());
    }
    let archives: Option<Vec<_>> = ARCHIVES.into_iter().map(locate).collect();
    let (Some(archives), Some(_)) = (archives, locate(STATIC_START_FILE)) else { return Ok(()) };
    // The linker looks here first, and finds a script where it expects each shared library.
    let directory = PathBuf::from(setting("OUT_DIR"));
    let script = format!("GROUP(\"{}\")", archives.join("\" \""));
    for library in LIBRARIES {
        fs::write(directory.join(format!("lib{library}.a")), &script)?;
    }
    println!("cargo::rustc-link-arg-bins=-L{}", directory.display());
    println!("cargo::rustc-link-arg-bins=-static-pie");
    Ok(())
}

fn locate(file: &str) -> Option<String> {
    let found = Command::new("cc").arg(format!("-print-file-name={file}")).output().ok()?;
    let path = String::from_utf8(found.stdout).ok()?.trim().to_owned();
    // The compiler prints the bare name if it has no such file.
    Path::new(&path).is_absolute().then_some(path)
}
