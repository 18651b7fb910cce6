//! Shows which files a patch touches, and how many lines, while its text is still arriving.

use v4a::{Options, Progress};

const PATCH: &str = "*** Begin Patch
*** Add File: notes.md
+# Notes
+First draft.
*** Update File: app.ini
-port = 80
+port = 81
*** End Patch
";

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut progress = Progress::new(&Options::safe());
    // A model sends a few characters at a time.
    for piece in PATCH.split_inclusive([' ', '\n']) {
        if progress.push(piece) {
            let files = progress.files().iter();
            let files: Vec<_> = files
                .map(|file| format!("{} +{} -{}", file.path, file.added, file.removed))
                .collect();
            println!("{}", v4a::printable(&files.join(", ")));
        }
    }
    println!("complete: {} operations", progress.finish()?.ops.len());
    Ok(())
}
