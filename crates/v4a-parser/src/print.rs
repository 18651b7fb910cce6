//! Printing a patch back to text.

use std::fmt::{self, Display, Formatter};

use crate::marker::{ADD, BEGIN, DELETE, END, END_OF_FILE, ENVIRONMENT, MOVE, UPDATE};
use crate::{FileOp, Hunk, LineKind, Patch};

impl Display for Patch<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        writeln!(f, "{BEGIN}")?;
        if let Some(id) = &self.environment_id {
            writeln!(f, "{ENVIRONMENT} {id}")?;
        }
        self.ops.iter().try_for_each(|op| op.fmt(f))?;
        writeln!(f, "{END}")
    }
}

impl Display for FileOp<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Add { path, content } => {
                writeln!(f, "{ADD}{path}")?;
                content.split_terminator('\n').try_for_each(|text| line(f, '+', text))
            }
            Self::Delete { path } => writeln!(f, "{DELETE}{path}"),
            Self::Update { path, move_to, hunks } => {
                writeln!(f, "{UPDATE}{path}")?;
                if let Some(destination) = move_to {
                    writeln!(f, "{MOVE}{destination}")?;
                }
                hunks.iter().try_for_each(|hunk| hunk.fmt(f))
            }
        }
    }
}

impl Display for Hunk<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        if self.headers.is_empty() {
            writeln!(f, "@@")?;
        }
        self.headers.iter().try_for_each(|header| writeln!(f, "@@ {header}"))?;
        for each in &self.lines {
            let prefix = match each.kind {
                LineKind::Context => ' ',
                LineKind::Removed => '-',
                LineKind::Added => '+',
            };
            line(f, prefix, &each.text)?;
        }
        if self.end_of_file { writeln!(f, "{END_OF_FILE}") } else { Ok(()) }
    }
}

fn line(f: &mut Formatter<'_>, prefix: char, text: &str) -> fmt::Result {
    // The parser drops two carriage returns from a line's end, so the text's own needs that cover.
    let cover = if text.ends_with('\r') { "\r\r" } else { "" };
    writeln!(f, "{prefix}{text}{cover}")
}
