//! Random trees, and patches that mostly fit them.
//!
//! No case touches a deliberate difference from Codex: files are UTF-8 without a BOM, no line is
//! the start of another, and a patch with stacked headers, a plain move or a move onto the same
//! file is drawn again.

use std::collections::BTreeMap;

use fastrand::Rng;
use v4a_conformance::{Entry, Tree};

/// Represents the working directory in a patch.
pub(crate) const ROOT: &str = "{{root}}";

const FILES: [&str; 6] = ["a.txt", "b", "d/c.rs", "d/e/f", "é g", "../beside"];
const ODD_PATHS: [&str; 6] = ["d", "b/below", "new/dir/h", " b", "link", "missing"];
const LINES: [&str; 16] = [
    "alpha",
    "alpha",
    "beta = 1;",
    "}",
    "}",
    "",
    "",
    "    return x",
    "\tgamma()",
    "it's - \"so\"",
    "x - y",
    "naïve ✓",
    "*** End Patch",
    "@@",
    "+plus",
    "EOF",
];
const STRAY_LINES: [&str; 18] = [
    "",
    " ",
    "\t",
    "stray",
    "@@",
    "@@x",
    "@@ -1,2 +1,2 @@",
    "*** End of File",
    "*** End Patch",
    " *** End Patch",
    "*** Begin Patch",
    "*** Environment ID: e",
    "*** Environment ID:",
    "*** Move to: moved",
    "*** Add File:",
    "*** Update File: b",
    "*** Other",
    "+",
];
const WRAPPERS: [(&str, &str); 10] = [
    ("<<EOF\n", "\nEOF"),
    ("<<'EOF'\n", "\nEOF\n"),
    ("<<\"EOF\"\n", "\n EOF \n\n"),
    ("<<EOF\n", "\n"),
    ("<<EOF\n", "\n\nEOF"),
    ("<<'END'\n", "\nEND"),
    ("\n \n", "\n\u{a0}\n"),
    ("```\n", "\n```"),
    ("\u{feff}", ""),
    ("", "\nDone."),
];

#[derive(Debug)]
pub(crate) struct Case {
    pub(crate) tree: Tree,
    pub(crate) patch: String,
    pub(crate) as_argument: bool,
}

struct Generator {
    rng: Rng,
    /// The lines of each file, as the patch's author last knew them.
    files: BTreeMap<&'static str, Vec<String>>,
    patch: Vec<String>,
}

impl Case {
    pub(crate) fn generate(seed: u64) -> Self {
        let mut rng = Rng::with_seed(seed);
        loop {
            let mut generator =
                Generator { rng: rng.fork(), files: BTreeMap::new(), patch: Vec::new() };
            let tree = generator.tree();
            generator.operations();
            generator.damage();
            if !differs_on_purpose(&generator.patch) {
                return Self { tree, patch: generator.text(), as_argument: rng.bool() };
            }
        }
    }
}

fn differs_on_purpose(patch: &[String]) -> bool {
    let lines: Vec<_> = patch
        .iter()
        .map(|line| line.trim_end())
        .filter(|line| *line != "*** End of File")
        .collect();
    let opens_hunk = |line: &str| line == "@@" || line.starts_with("@@ ");
    let file = |line: &str| {
        line.rsplit([':', '/'])
            .find(|name| !name.is_empty())
            .map(|name| name.trim().replace("link", "a.txt"))
    };
    lines.windows(2).any(|pair| {
        let moves = pair[0].starts_with("*** Move to:");
        opens_hunk(pair[0]) && opens_hunk(pair[1])
            || moves && pair[1].trim_start().starts_with("***")
            || pair[1].starts_with("*** Move to:") && file(pair[0]) == file(pair[1])
    })
}

impl Generator {
    fn one_in(&mut self, odds: u32) -> bool {
        self.rng.u32(..odds) == 0
    }

    fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.rng.usize(..items.len())]
    }

    fn line(&mut self) -> String {
        let line = if self.one_in(4) {
            format!("n{} = 0;", self.rng.u8(..30))
        } else {
            self.pick(&LINES).into()
        };
        if self.one_in(6) { self.loosened(&line) } else { line }
    }

    fn lines(&mut self, most: usize) -> Vec<String> {
        (0..self.rng.usize(..=most)).map(|_| self.line()).collect()
    }

    fn loosened(&mut self, line: &str) -> String {
        let space = self.pick(&[
            " ", "  ", "\t", "\u{a0}", "\u{3000}", "\u{b}", "\u{c}", "\u{85}", "\u{2028}",
            "\u{200b}",
        ]);
        match self.rng.u8(..7) {
            0 | 1 => format!("{line}{space}"),
            2 if space != "\u{200b}" => format!("{space}{line}"),
            3 => line.replace('-', self.pick(&["‐", "–", "―", "−", "⁃"])),
            4 => line
                .replace('\'', self.pick(&["‘", "‛", "′"]))
                .replace('"', self.pick(&["“", "‟", "«"])),
            5 => line.replace(
                ' ',
                self.pick(&["\u{a0}", "\u{2001}", "\u{2002}", "\u{200a}", "\u{202f}", "\u{205f}"]),
            ),
            _ => line.trim().into(),
        }
    }

    fn tree(&mut self) -> Tree {
        let mut tree = Tree::default();
        for path in &FILES[..5] {
            if *path != "a.txt" && self.one_in(8) {
                continue;
            }
            let most = self.pick(&[2, 8, 8, 40]);
            let lines = self.lines(most);
            let endings = self.pick(&[
                &["\n"][..],
                &["\n"],
                &["\n"],
                &["\r\n"],
                &["\r"],
                &["\n", "\r\n", "\r"],
            ]);
            let mut text: String =
                lines.iter().map(|line| format!("{line}{}", self.pick(endings))).collect();
            if self.one_in(5) {
                text.truncate(text.trim_end_matches(['\r', '\n']).len());
            }
            tree.insert(path, Entry::file(text, None));
            self.files.insert(path, lines);
        }
        // Codex cannot delete a dangling link, so the link's target is never deleted or moved.
        tree.insert("link", Entry::Symlink("a.txt".into()));
        tree
    }

    fn path(&mut self, may_vanish: bool) -> (&'static str, String) {
        let path = if self.one_in(12) {
            self.pick(&ODD_PATHS)
        } else {
            self.pick(&FILES[usize::from(may_vanish)..])
        };
        let spelt = match self.rng.u8(..16) {
            0 => format!("./{path}"),
            1 => format!("{ROOT}/{path}"),
            2 => format!("nowhere/../{path}"),
            3 => format!("{}/", path.replace('/', "//")),
            _ => path.into(),
        };
        (path, spelt)
    }

    fn marker(&mut self, text: String) {
        let (left, right) = (self.one_in(30), self.one_in(12));
        self.patch.push(format!(
            "{}{text}{}",
            if left { "  " } else { "" },
            if right { " \t" } else { "" }
        ));
    }

    fn operations(&mut self) {
        self.marker("*** Begin Patch".into());
        if self.one_in(12) {
            self.marker("*** Environment ID: remote".into());
        }
        for _ in 0..self.pick(&[1, 1, 1, 1, 2, 2, 3, 5]) {
            let choice = self.rng.u8(..10);
            let (path, spelt) = self.path(choice == 2 || choice == 3);
            match choice {
                0 | 1 => {
                    self.marker(format!("*** Add File: {spelt}"));
                    let lines = self.lines(4);
                    self.patch.extend(lines.iter().map(|line| format!("+{line}")));
                    self.files.insert(path, lines);
                }
                2 => self.marker(format!("*** Delete File: {spelt}")),
                _ => {
                    self.marker(format!("*** Update File: {spelt}"));
                    if choice == 3 {
                        let (_, destination) = self.path(false);
                        self.marker(format!("*** Move to: {destination}"));
                    }
                    self.hunks(if path == "link" { "a.txt" } else { path });
                }
            }
        }
        self.marker("*** End Patch".into());
    }

    fn hunks(&mut self, path: &str) {
        let file = self.files.get(path).cloned().unwrap_or_default();
        let mut at = 0;
        for number in 0..self.pick(&[1, 1, 1, 2, 2, 3, 9]) {
            let from = if self.one_in(20) { 0 } else { at };
            let start = self.rng.usize(from..=file.len().min(from + 4));
            if start > from && self.one_in(4) {
                let header = &file[self.rng.usize(from..start)];
                let header = if self.one_in(4) { self.loosened(header) } else { header.clone() };
                self.patch.push(format!("@@ {header}"));
            } else if number > 0 || !self.one_in(4) {
                self.marker("@@".into());
            }
            at = self.rng.usize(start..=file.len().min(start + 4));
            for line in &file[start..at] {
                let line = if self.one_in(8) { self.loosened(line) } else { line.clone() };
                let prefix =
                    self.pick(if line.is_empty() { &[" ", "", "-"] } else { &[" ", " ", "-"] });
                self.added_lines(4);
                self.patch.push(format!("{prefix}{line}"));
            }
            self.added_lines(if at == start { 1 } else { 2 });
            if self.one_in(8) {
                let blank = self.pick(&["", " ", "-", "+"]);
                self.patch.push(blank.into());
                self.added_lines(4);
            }
            if self.one_in(if at == file.len() { 4 } else { 40 }) {
                self.marker("*** End of File".into());
            }
        }
    }

    fn added_lines(&mut self, odds: u32) {
        if self.one_in(odds) {
            for _ in 0..self.rng.u8(1..3) {
                let line = self.line();
                self.patch.push(format!("+{line}"));
            }
        }
    }

    fn damage(&mut self) {
        while self.one_in(5) && self.patch.len() > 1 {
            let at = self.rng.usize(..self.patch.len());
            match self.rng.u8(..8) {
                0 => drop(self.patch.remove(at)),
                1 => self.patch[at] = self.patch[at].chars().skip(1).collect(),
                2 => self.patch.truncate(at + 1),
                3 => self.patch[at].push('\r'),
                _ => {
                    let stray = self.pick(&STRAY_LINES);
                    self.patch.insert(at, stray.into());
                }
            }
        }
    }

    fn text(&mut self) -> String {
        let plain = ("", self.pick(&["\n", "\n", ""]));
        let (before, after) = if self.one_in(6) { self.pick(&WRAPPERS) } else { plain };
        let text = format!("{before}{}{after}", self.patch.join("\n"));
        if self.one_in(10) { text.replace('\n', "\r\n") } else { text }
    }
}
