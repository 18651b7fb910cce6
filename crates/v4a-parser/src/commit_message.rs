//! The message above a commit's diff, as `git show` and `git format-patch` write it.
//!
//! A message may quote anything, even a diff. So a commit's lines are held until it has ended, when
//! it is known where its own diff starts.

#[derive(Debug)]
pub(crate) struct Commit {
    pub(crate) is_mail: bool,
    /// Whether git's summary or its signature has come, which both stand below the message.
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

    /// Whether git's summary of the changed files, and an empty line, stand right above this line.
    fn follows_summary(&self, at: usize) -> bool {
        let mut above = self.lines[..at].iter().rev();
        above.next().is_some_and(|line| matches!(&**line, "" | "\r"))
            && above.take_while(|line| line.starts_with(' ')).any(|line| is_total(line))
    }
}

fn is_total(line: &str) -> bool {
    let words = line.trim_start().trim_start_matches(|c: char| c.is_ascii_digit());
    words.starts_with(" file changed") || words.starts_with(" files changed")
}
