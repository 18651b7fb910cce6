//! Seeded workloads: files, an edit of them as a patch and as a unified diff, and the result.

use std::collections::BTreeMap;

const NAMES: [&str; 12] = [
    "cursor", "depth", "entry", "frame", "header", "item", "limit", "reader", "scope", "total",
    "weight", "width",
];

/// An edit of some files.
#[derive(Clone, Default)]
pub struct Workload {
    /// The files before, by path.
    pub before: BTreeMap<String, Vec<u8>>,
    /// The files afterwards. The same as before if the edit must be refused.
    pub after: BTreeMap<String, Vec<u8>>,
    /// The edit with exact line numbers. `None` if it needs a loose match.
    pub unified: Option<String>,
    /// Each file's path and hunks.
    operations: Vec<(String, Vec<String>)>,
}

/// Code-like lines. Five in eight are unique, and the rest are blank or boilerplate.
pub fn source(count: usize, seed: u64) -> Vec<String> {
    let mut rng = fastrand::Rng::with_seed(seed);
    let mut name = || NAMES[rng.usize(..NAMES.len())];
    let line = |index: usize| match index % 8 {
        0 => String::new(),
        1 => "    }".into(),
        5 => "        continue;".into(),
        _ => format!(
            "        let {}_{index} = {}.{}({}, \"{}\");",
            name(),
            name(),
            name(),
            name(),
            name()
        ),
    };
    (0..count).map(line).collect()
}

fn joined(lines: &[String]) -> Vec<u8> {
    (lines.join("\n") + "\n").into_bytes()
}

impl Workload {
    /// Changes the line at each position, with `above` lines of context above it and three below.
    #[must_use]
    pub fn edit(
        mut self,
        path: &str,
        lines: &[String],
        positions: impl IntoIterator<Item = usize>,
        above: usize,
    ) -> Self {
        let (mut after, mut hunks) = (lines.to_vec(), Vec::new());
        let unified = self.unified.get_or_insert_default();
        *unified += &format!("--- a/{path}\n+++ b/{path}\n");
        for at in positions {
            after[at] += " // edited";
            let context = |lines: &[String]| {
                lines.iter().map(|line| format!(" {line}\n")).collect::<String>()
            };
            let (top, bottom) = (context(&lines[at - above..at]), context(&lines[at + 1..at + 4]));
            let body = format!("{top}-{}\n+{}\n{bottom}", lines[at], after[at]);
            *unified += &format!("@@ -{0},{1} +{0},{1} @@\n{body}", at - above + 1, above + 4);
            hunks.push(body);
        }
        self.before.insert(path.into(), joined(lines));
        self.after.insert(path.into(), joined(&after));
        self.operations.push((path.into(), hunks));
        self
    }

    /// One file of `lines` lines, with `hunks` changes spread evenly, the last near its end.
    pub fn spread(lines: usize, hunks: usize) -> Self {
        let step = lines / hunks / 8 * 8;
        Self::default().edit("file", &source(lines, 0), (1..=hunks).map(|hunk| hunk * step - 5), 3)
    }

    /// A file of one line repeated, and a hunk with `context` of them.
    pub fn repetitive(lines: usize, context: usize) -> Self {
        let mut file = vec!["    0,".to_owned(); lines + 4];
        file[lines] = "    1,".into();
        Self::default().edit("file", &file, [lines], context)
    }

    /// Records that differ in one line, and hunks that each change one such line.
    pub fn records(lines: usize, hunks: usize) -> Self {
        let record = |id: usize| {
            let fields = [
                r#""kind": "row","#,
                r#""active": true,"#,
                &format!(r#""id": {id},"#),
                r#""tags": [],"#,
                r#""owner": null,"#,
                r#""size": 0"#,
            ];
            ["  {".into()]
                .into_iter()
                .chain(fields.map(|field| format!("    {field}")))
                .chain(["  },".into()])
        };
        let file: Vec<_> = (0..lines / 8).flat_map(record).collect();
        Self::default().edit(
            "file",
            &file,
            (0..hunks).map(|hunk| hunk * (lines / 8 / hunks) * 8 + 3),
            3,
        )
    }

    /// Takes two spaces off every line of the patch.
    #[must_use]
    pub fn shifted(mut self) -> Self {
        let shift = |line: &str| format!("{}{}", &line[..1], &line[3..]);
        for hunk in self.operations.iter_mut().flat_map(|(_, hunks)| hunks) {
            *hunk = hunk.split_inclusive('\n').map(shift).collect();
        }
        Self { unified: None, ..self }
    }

    /// One change in each of `count` small files.
    pub fn many_files(count: usize) -> Self {
        let add = |workload: Self, index: usize| {
            workload.edit(
                &format!("dir{}/file{index}", index % 40),
                &source(200, index as u64),
                [99],
                3,
            )
        };
        (0..count).fold(Self::default(), add)
    }

    /// Misquotes every removed line, so that the edit must be refused.
    #[must_use]
    pub fn missing(mut self) -> Self {
        let hunks = self.operations.iter_mut().flat_map(|(_, hunks)| hunks);
        hunks
            .chain(&mut self.unified)
            .for_each(|text| *text = text.replace("\n-        let", "\n-        mut"));
        Self { after: self.before.clone(), ..self }
    }

    /// Writes the hunks from the bottom up.
    #[must_use]
    pub fn reversed(mut self) -> Self {
        self.operations.iter_mut().for_each(|(_, hunks)| hunks.reverse());
        Self { unified: None, ..self }
    }

    /// Rewrites the patch's context lines, so that they match only loosely.
    #[must_use]
    pub fn quoting(mut self, from: &str, to: &str) -> Self {
        let quote =
            |line: &str| if line.starts_with(' ') { line.replace(from, to) } else { line.into() };
        for hunk in self.operations.iter_mut().flat_map(|(_, hunks)| hunks) {
            *hunk = hunk.split_inclusive('\n').map(quote).collect();
        }
        Self { unified: None, ..self }
    }

    /// The edit in our format.
    pub fn patch(&self) -> String {
        let operation = |(path, hunks): &(String, Vec<String>)| {
            format!("*** Update File: {path}\n@@\n{}", hunks.join("@@\n"))
        };
        format!(
            "*** Begin Patch\n{}*** End Patch\n",
            self.operations.iter().map(operation).collect::<String>()
        )
    }
}
