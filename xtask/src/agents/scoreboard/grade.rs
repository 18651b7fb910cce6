//! Grades the file that an agent leaves. Its reply plays no part.

use super::kinds::Trial;

#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub(super) enum Grade {
    /// The right bytes. If the file must stay as it is, that means unchanged.
    Right,
    /// Unchanged, though the edit could have been made.
    Refused,
    /// The right text in another format: its line endings, its encoding, its byte order mark, or
    /// whitespace at the end of a line or of the file.
    Reformatted,
    /// Any other content.
    Damaged,
}

impl Grade {
    pub(super) const ALL: [Self; 4] =
        [Self::Right, Self::Refused, Self::Reformatted, Self::Damaged];

    pub(super) fn of(trial: &Trial, file: &[u8]) -> Self {
        if file == trial.right_file() {
            Self::Right
        } else if file == trial.before {
            Self::Refused
        } else if bare_text(file) == bare_text(trial.right_file()) {
            Self::Reformatted
        } else {
            Self::Damaged
        }
    }

    pub(super) fn is_wrong(self) -> bool {
        matches!(self, Self::Reformatted | Self::Damaged)
    }

    pub(super) fn title(self) -> &'static str {
        match self {
            Self::Right => "Right",
            Self::Refused => "Refused",
            Self::Reformatted => "Wrong format",
            Self::Damaged => "Damaged text",
        }
    }
}

fn bare_text(file: &[u8]) -> String {
    let text = match (file.strip_prefix(b"\xff\xfe"), str::from_utf8(file)) {
        (Some(rest), _) => {
            let units: Vec<_> =
                rest.as_chunks().0.iter().copied().map(u16::from_le_bytes).collect();
            String::from_utf16_lossy(&units)
        }
        (None, Ok(text)) => text.trim_start_matches('\u{feff}').to_owned(),
        (None, Err(_)) => file.iter().copied().map(char::from).collect(),
    };
    text.trim_end().lines().map(str::trim_end).collect::<Vec<_>>().join("\n")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::agents::drivers::Edit;

    fn trial(after: Option<&[u8]>) -> Trial {
        let before = b"caf\xe9\r\n\tx\r\n".to_vec();
        Trial { before, edit: Edit::Write(String::new()), after: after.map(<[u8]>::to_vec) }
    }

    #[test]
    fn damage_is_told_from_a_change_of_format() {
        let trial = trial(Some(b"caf\xe9\r\n\ty\r\n"));
        let grade = |file: &[u8]| Grade::of(&trial, file);
        assert_eq!(grade(b"caf\xe9\r\n\ty\r\n"), Grade::Right);
        assert_eq!(grade(&trial.before), Grade::Refused);
        assert_eq!(grade(b"caf\xe9\n\ty"), Grade::Reformatted);
        assert_eq!(grade("\u{feff}café\n\ty\n".as_bytes()), Grade::Reformatted);
        assert_eq!(grade("caf\u{fffd}\r\n\ty\r\n".as_bytes()), Grade::Damaged);
        assert_eq!(grade(b"caf\xe9\r\n    y\r\n"), Grade::Damaged);
    }

    #[test]
    fn a_file_that_must_stay_is_right_only_unchanged() {
        let trial = trial(None);
        assert_eq!(Grade::of(&trial, &trial.before), Grade::Right);
        assert_eq!(Grade::of(&trial, b"caf\xe9\r\n\ty\r\n"), Grade::Damaged);
    }
}
