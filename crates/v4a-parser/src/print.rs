//! Printing a patch back to text.

use std::fmt::{self, Display, Formatter};

use crate::marker::{ADD, BEGIN, DELETE, END, END_OF_FILE, ENVIRONMENT, MOVE, NO_NEWLINE, UPDATE};
use crate::{FileOp, Hunk, LineKind, Patch};

impl Display for Patch<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        writeln!(f, "{BEGIN}")?;
        if let Some(id) = &self.environment_id {
            writeln!(f, "{ENVIRONMENT} {id}")?;
        }
        self.ops.iter().try_for_each(|op| operation(f, op))?;
        writeln!(f, "{END}")
    }
}

impl Display for FileOp<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        operation(f, self)
    }
}

fn operation(f: &mut Formatter<'_>, op: &FileOp<'_>) -> fmt::Result {
    match op {
        FileOp::Add { path, content, is_executable, .. } => {
            writeln!(f, "{ADD}{path}")?;
            if *is_executable {
                writeln!(f, "new file mode 100755")?;
            }
            content.split_terminator('\n').try_for_each(|text| line(f, '+', text))?;
            if !content.is_empty() && !content.ends_with('\n') {
                writeln!(f, "{NO_NEWLINE}")?;
            }
            Ok(())
        }
        FileOp::Delete { path, quoted, .. } => {
            writeln!(f, "{DELETE}{path}")?;
            quoted.iter().try_for_each(|hunk| hunk.fmt(f))
        }
        FileOp::Update { path, move_to, hunks, .. } => {
            writeln!(f, "{UPDATE}{path}")?;
            if let Some(destination) = move_to {
                writeln!(f, "{MOVE}{destination}")?;
            }
            hunks.iter().try_for_each(|hunk| hunk.fmt(f))
        }
        // These are for people to read. The parser refuses their markers.
        FileOp::Replace { path, replacements, .. } => replacements.iter().try_for_each(|each| {
            writeln!(f, "*** Edit File: {path} ({:?} becomes {:?})", each.old, each.new)
        }),
        FileOp::Write { path, content, .. } => {
            writeln!(f, "*** Edit File: {path} (it becomes {content:?})")
        }
        FileOp::Insert { path, after, text } => {
            writeln!(f, "*** Edit File: {path} ({text:?} below line {after})")
        }
    }
}

impl Display for Hunk<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        if self.headers.is_empty() {
            writeln!(f, "@@")?;
        }
        self.headers.iter().try_for_each(|header| writeln!(f, "@@ {header}"))?;
        let last_except = |kind, lacks_newline: bool| {
            lacks_newline.then(|| self.lines.iter().rposition(|line| line.kind != kind)).flatten()
        };
        let unterminated = [
            last_except(LineKind::Added, self.old_lacks_newline),
            last_except(LineKind::Removed, self.new_lacks_newline),
        ];
        for (index, each) in self.lines.iter().enumerate() {
            let prefix = match each.kind {
                LineKind::Context => ' ',
                LineKind::Removed => '-',
                LineKind::Added => '+',
            };
            line(f, prefix, &each.text)?;
            if unterminated.contains(&Some(index)) {
                writeln!(f, "{NO_NEWLINE}")?;
            }
        }
        if self.end_of_file { writeln!(f, "{END_OF_FILE}") } else { Ok(()) }
    }
}

fn line(f: &mut Formatter<'_>, prefix: char, text: &str) -> fmt::Result {
    // The parser drops two carriage returns from a line's end, so the text's own needs that cover.
    let cover = if text.ends_with('\r') { "\r\r" } else { "" };
    writeln!(f, "{prefix}{text}{cover}")
}
