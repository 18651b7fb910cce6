//! The message above a commit's diff, as `git show` and `git format-patch` write it.
//!
//! A message may quote anything, even a diff. So a commit's lines are held until it has ended, when
//! it is known where its own diff starts.

#[derive(Debug)]
pub(crate) struct Commit {
    pub(crate) is_mail: bool,
    /// Whether git's summary or its signature has come, which both are below the message.
    is_past_message: bool,
    lines: Vec<String>,
}

impl Commit {
    /// The commit that this line starts, if it does.
    pub(crate) fn at(line: &str) -> Option<Self> {
        let (word, rest) = line.trim_start_matches('\u{feff}').split_once(' ')?;
        let is_mail = word == "From";
        let names_a_commit = (is_mail || word == "commit")
            && rest.bytes().take_while(u8::is_ascii_hexdigit).count() >= 7;
        (names_a_commit && (!is_mail || rest.trim_end().ends_with(" Mon Sep 17 00:00:00 2001")))
            .then(|| Self { is_mail, is_past_message: false, lines: Vec::new() })
    }

    /// Whether a line such as `commit 1234567 upstream` would still be a part of this one's message.
    pub(crate) fn may_quote(&self, next: &Self) -> bool {
        self.is_mail && !next.is_mail && !self.is_past_message
    }

    pub(crate) fn push(&mut self, line: &str) {
        self.is_past_message |= is_total(line) || line.trim_end() == "--";
        self.lines.push(line.to_owned());
    }

    /// Each line, or `None` for one of the message.
    pub(crate) fn lines(&self) -> impl Iterator<Item = Option<&str>> {
        let starts_file = |at: &usize| self.lines[*at].starts_with("diff --");
        let mut files = (0..self.lines.len()).filter(starts_file);
        let first = files.clone().next().unwrap_or(0);
        let diff = files.rfind(|at| self.is_mail && self.follows_summary(*at)).unwrap_or(first);
        (0..).zip(&self.lines).map(move |(at, line)| {
            let is_message = (1..diff).contains(&at) && (self.is_mail || line.starts_with("    "));
            (!is_message).then_some(&**line)
        })
    }

    /// In a mail without git's summary, the index of a line that shows the diff above it to be a part
    /// of the message. git writes nothing between the files of a diff, and names each file once.
    pub(crate) fn line_after_quoted_diff(&self) -> Option<usize> {
        let starts_file = |at: &usize| self.lines[*at].starts_with("diff --");
        let files: Vec<_> = (0..self.lines.len()).filter(starts_file).collect();
        if !self.is_mail || files.iter().any(|at| self.follows_summary(*at)) {
            return None;
        }
        // The message ends in an empty line. A binary patch does too, but is refused anyway.
        let mut later_files = files.iter().skip(1);
        let below_message = later_files.find(|at| matches!(&*self.lines[**at - 1], "" | "\r"))?;
        let above = &self.lines[files[0]..*below_message];
        let is_binary = above.iter().any(|line| line.starts_with("GIT binary patch"));
        // Mailers strip the space of a blank context line, but then they do so everywhere.
        let last_filled = above.iter().rfind(|line| !line.trim().is_empty())?;
        let ends_in_prose = !last_filled.starts_with([' ', '+', '-', '\\']) || last_filled == "---";
        let is_named_twice = above.contains(&self.lines[*below_message]);
        // A message that quotes a diff has words to introduce it.
        let mut body = self.lines[..files[0]].iter().skip_while(|line| !line.trim().is_empty());
        let is_introduced = body.any(|line| !line.trim().is_empty());
        let is_quoted =
            ends_in_prose || is_named_twice || is_introduced && !is_short_of_its_counts(above);
        (!is_binary && is_quoted).then_some(*below_message)
    }

    /// The index of the header which says that the mail's diff is an attachment.
    pub(crate) fn start_of_attachment(&self) -> Option<usize> {
        let mut headers = self.lines.iter().take_while(|line| !line.trim().is_empty());
        headers.position(|line| self.is_mail && line.starts_with("Content-Type: multipart/"))
    }

    /// Whether git's summary of the changed files, and an empty line, are right above this line.
    fn follows_summary(&self, at: usize) -> bool {
        let mut above = self.lines[..at].iter().rev();
        above.next().is_some_and(|line| matches!(&**line, "" | "\r"))
            && above.take_while(|line| line.starts_with(' ')).any(|line| is_total(line))
    }
}

/// Whether the last hunk of these lines needs the empty line at their end as context.
fn is_short_of_its_counts(lines: &[String]) -> bool {
    let Some(header) = lines.iter().rposition(|line| line.starts_with("@@ -")) else {
        return false;
    };
    let old_range = lines[header].split(' ').nth(1).unwrap_or_default();
    let counted = old_range.split_once(',').and_then(|(_, count)| count.parse().ok()).unwrap_or(1);
    let old_lines = lines[header + 1..].iter().filter(|line| !line.starts_with(['+', '\\']));
    old_lines.count() <= counted
}

fn is_total(line: &str) -> bool {
    let words = line.trim_start().trim_start_matches(|c: char| c.is_ascii_digit());
    words.starts_with(" file changed") || words.starts_with(" files changed")
}
