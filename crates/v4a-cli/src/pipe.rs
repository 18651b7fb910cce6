//! Recognises what PowerShell does to a patch that it pipes to a program.

use std::io::{self, ErrorKind};

/// A word in a script without Latin letters, after each character has become a question mark.
const LOST_WORD: &str = "???";
const BYTE_ORDER_MARKS: [&[u8]; 3] = [b"\xef\xbb\xbf", b"\xff\xfe", b"\xfe\xff"];
const SEND_UTF8: &str = "first run $OutputEncoding = [Text.UTF8Encoding]::new($false)";

/// Windows PowerShell 5.1 pipes text as ASCII, with `?` for every other character, and ends it with
/// CRLF. One `?` cannot be told from one that was meant; a run of them in such a patch is refused.
pub(crate) fn check_characters(patch: &str) -> io::Result<()> {
    let is_piped_ascii = patch.ends_with("\r\n") && patch.is_ascii();
    let is_garbled = |line: &str| line.starts_with(['+', '*']) && line.contains(LOST_WORD);
    match is_piped_ascii.then(|| patch.lines().position(is_garbled)).flatten() {
        None => Ok(()),
        Some(index) => Err(io::Error::new(
            ErrorKind::InvalidData,
            format!(
                "line {} has '{LOST_WORD}', which is what Windows PowerShell's pipe makes of text \
                 that is not ASCII; {SEND_UTF8}. If it is meant, give the patch as a file",
                index + 1
            ),
        )),
    }
}

/// Why Codex's reading fails on this input, if PowerShell's encoding is the cause.
pub(crate) fn encoding_hint(input: &[u8]) -> Option<String> {
    let is_marked = BYTE_ORDER_MARKS.iter().any(|mark| input.starts_with(mark));
    let is_wide = input.get(..2).is_some_and(|start| start.contains(&0));
    (is_marked || is_wide).then(|| {
        format!("the patch is UTF-16 or starts with a byte order mark. In PowerShell, {SEND_UTF8}")
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lost_words_are_refused_only_in_what_powershell_may_have_piped() {
        let piped = "*** Begin Patch\n*** Add File: f\n+title = \"????\"\n*** End Patch\r\n";
        assert!(check_characters(piped).unwrap_err().to_string().starts_with("line 3 has '???'"));
        assert!(check_characters(&piped.replace("title", "x").replace(": f", ": ???.md")).is_err());
        for whole in [
            piped.replace("\r\n", "\n"),
            piped.replace("title", "títle"),
            piped.replace("????", "a ?? b"),
            piped.replace('+', " "),
        ] {
            assert!(check_characters(&whole).is_ok(), "{whole}");
        }
    }

    #[test]
    fn marks_and_utf16_get_a_hint() {
        for input in [&b"\xef\xbb\xbf***"[..], b"\xff\xfe*\0", b"\xfe\xff\0*", b"*\0*\0", b"\0*\0*"]
        {
            assert!(encoding_hint(input).is_some_and(|hint| hint.contains("$OutputEncoding")));
        }
        assert_eq!([encoding_hint(b"*** Begin"), encoding_hint(b"")], [None, None]);
    }
}
