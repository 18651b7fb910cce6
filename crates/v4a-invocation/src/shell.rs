//! Which shell an argv starts, and with what script.

#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub(crate) enum Shell {
    Posix,
    Pwsh,
    Cmd,
}

pub(crate) fn script_of<'a>(argv: &[&'a str]) -> Option<(Shell, &'a str)> {
    let [program, flags @ .., script] = argv else { return None };
    let name = program.rsplit(['/', '\\']).next()?.to_ascii_lowercase();
    let flags_are = |wanted: &[&str]| {
        flags.len() == wanted.len()
            && flags.iter().zip(wanted).all(|(a, b)| a.eq_ignore_ascii_case(b))
    };
    let shell = match name.strip_suffix(".exe").unwrap_or(&name) {
        "bash" | "zsh" | "sh" if matches!(flags, ["-c" | "-lc"]) => Shell::Posix,
        "pwsh" | "powershell"
            if flags_are(&["-Command"]) || flags_are(&["-NoProfile", "-Command"]) =>
        {
            Shell::Pwsh
        }
        "cmd" if flags_are(&["/c"]) => Shell::Cmd,
        _ => return None,
    };
    Some((shell, script))
}
