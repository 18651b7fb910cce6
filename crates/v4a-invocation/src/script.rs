//! Recognises the scripts whose only effect is to hand a patch to `apply_patch`.

use crate::PROGRAMS;
use crate::powershell::{self, DOUBLE_QUOTES, SINGLE_QUOTES};
use crate::shell::Shell;

const BLANK: [char; 2] = [' ', '\t'];
const SPACE: [char; 3] = [' ', '\t', '\n'];
const ENDS_WORD: [char; 10] = [' ', '\t', '\n', '&', '|', ';', '<', '>', '(', ')'];

/// The patch and the `cd` directory.
pub(crate) fn recognise(shell: Shell, script: &str) -> Option<(String, Option<String>)> {
    let mut cursor = Cursor { rest: script.trim_start_matches(SPACE), shell };
    let workdir = if cursor.keyword("cd") { Some(cursor.directory()?) } else { None };
    let patch = if shell == Shell::Pwsh && cursor.rest.starts_with('@') {
        cursor.here_string()?
    } else {
        cursor.heredoc()?
    };
    let is_over = cursor.rest.trim_start_matches([' ', '\t', '\n', '\r']).is_empty();
    (is_over && !script.contains('\0')).then_some((patch, workdir))
}

struct Cursor<'a> {
    rest: &'a str,
    shell: Shell,
}

/// A shell word with its quotes removed.
#[derive(Default)]
struct Word {
    text: String,
    is_quoted: bool,
    /// Whether, as a path, the shell would make something else of it.
    expands: bool,
}

impl Cursor<'_> {
    fn symbol(&mut self, symbol: &str) -> Option<()> {
        self.rest = self.rest.trim_start_matches(BLANK).strip_prefix(symbol)?;
        Some(())
    }

    fn keyword(&mut self, keyword: &str) -> bool {
        let rest = self.rest.trim_start_matches(BLANK).strip_prefix(keyword);
        let ends = |rest: &&str| {
            rest.is_empty()
                || rest.starts_with(ENDS_WORD)
                || self.shell != Shell::Posix && rest.starts_with('\r')
        };
        rest.filter(ends).map(|rest| self.rest = rest).is_some()
    }

    fn program(&mut self) -> Option<()> {
        PROGRAMS.iter().any(|program| self.keyword(program)).then_some(())
    }

    /// `PATH &&`
    fn directory(&mut self) -> Option<String> {
        let path = match self.shell {
            Shell::Pwsh => {
                let (path, rest) = powershell::literal_path(
                    self.rest.strip_prefix(BLANK)?.trim_start_matches(BLANK),
                )?;
                self.rest = rest;
                path
            }
            Shell::Posix | Shell::Cmd => self.word().filter(|word| !word.expands)?.text,
        };
        self.symbol("&&")?;
        self.rest = self.rest.trim_start_matches(SPACE);
        (!path.is_empty() && !path.starts_with(['-', '+'])).then_some(path)
    }

    fn word(&mut self) -> Option<Word> {
        self.rest = self.rest.trim_start_matches(BLANK);
        let start = self.rest;
        let mut word = Word::default();
        while let Some(c) = self.rest.chars().next().filter(|c| !ENDS_WORD.contains(c)) {
            let is_first = self.rest.len() == start.len();
            self.rest = &self.rest[c.len_utf8()..];
            match c {
                '\'' | '"' => self.quoted(c, &mut word)?,
                '\\' if self.shell == Shell::Posix => {
                    let escaped = self.rest.chars().next().filter(|c| *c != '\n')?;
                    self.rest = &self.rest[escaped.len_utf8()..];
                    word.text.push(escaped);
                    word.is_quoted = true;
                }
                '$' | '`' => return None,
                '#' if is_first => return None,
                _ => {
                    word.expands |= match c {
                        '*' | '?' | '[' | '{' => true,
                        '~' => is_first || word.text.ends_with(['=', ':']),
                        '=' => is_first,
                        _ => false,
                    };
                    word.text.push(c);
                }
            }
        }
        // This shell expands inside quotes too, and a single quote is no quote to it.
        let written = &start[..start.len() - self.rest.len()];
        word.expands |= self.shell == Shell::Cmd && written.contains(['%', '^', '*', '?', '\'']);
        (self.rest.len() < start.len()).then_some(word)
    }

    fn quoted(&mut self, quote: char, word: &mut Word) -> Option<()> {
        let (text, rest) = self.rest.split_once(quote)?;
        let has_escape =
            self.shell == Shell::Posix && (text.ends_with('\\') || text.contains("\\\\"));
        if text.contains('\n') || quote == '"' && (has_escape || text.contains(['$', '`'])) {
            return None;
        }
        self.rest = rest;
        word.text.push_str(text);
        word.is_quoted = true;
        Some(())
    }

    /// `apply_patch <<X` or `cat <<X | apply_patch`, and the body.
    fn heredoc(&mut self) -> Option<String> {
        let is_piped = self.keyword("cat");
        if !is_piped {
            self.program()?;
        }
        self.symbol("<<")?;
        let strips_tabs = self.rest.strip_prefix('-').map(|rest| self.rest = rest).is_some();
        let delimiter = self.word()?;
        if is_piped {
            self.symbol("|").and_then(|()| self.program())?;
        }
        self.symbol("\n")?;
        let mut body = String::with_capacity(self.rest.len() + 1);
        while !self.rest.is_empty() {
            let (line, rest) = self.rest.split_once('\n').unwrap_or((self.rest, ""));
            self.rest = rest;
            let stripped = if strips_tabs { line.trim_start_matches('\t') } else { line };
            if line == delimiter.text || stripped == delimiter.text {
                break;
            }
            body.extend([stripped, "\n"]);
        }
        (delimiter.is_quoted || !body.contains(['$', '`', '\\'])).then_some(body)
    }

    /// `@'…'@ | apply_patch`. The pipe ends the text with a newline.
    fn here_string(&mut self) -> Option<String> {
        let expands = self.symbol("@'").is_none();
        if expands {
            self.symbol("@\"")?;
        }
        self.symbol("\n").or_else(|| self.symbol("\r\n"))?;
        let quotes = if expands { DOUBLE_QUOTES } else { SINGLE_QUOTES };
        let closes =
            |line: &&str| line.strip_prefix(quotes).is_some_and(|rest| rest.starts_with('@'));
        let length =
            self.rest.split_inclusive('\n').take_while(|line| !closes(line)).map(str::len).sum();
        let (body, rest) = self.rest.split_at(length);
        self.rest = rest.strip_prefix(quotes)?.strip_prefix('@')?;
        self.symbol("|").and_then(|()| self.program())?;
        (!expands || !body.contains(['$', '`'])).then(|| body.to_owned())
    }
}
