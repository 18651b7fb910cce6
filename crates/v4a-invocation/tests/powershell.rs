//! The directory of a leading `cd`, by PowerShell's quoting.

use std::process::Command;

use v4a_invocation::detect;
use v4a_parser::ParseOptions;

/// The pieces of the arguments that are tried on the real shell.
const PIECES: [&str; 30] = [
    "a", "t", "1", "0x", "kb", ".", " ", "\u{a0}", "'", "''", "’", "\"", "\"\"", "”", "`", "` ",
    "\\", "$", "#", "@", "-", "–", "+", ",", "=", "%", "!", "&", "{", "(",
];

fn directory(shell: [&str; 2], argument: &str) -> Option<String> {
    let script = format!(
        "cd {argument} && apply_patch <<'X'\n*** Begin Patch\n*** Delete File: f\n*** End Patch\nX"
    );
    detect(&[shell[0], shell[1], &script], &ParseOptions::lenient()).unwrap()?.workdir
}

fn in_powershell(argument: &str) -> Option<String> {
    directory(["pwsh", "-Command"], argument)
}

#[test]
fn quotes_and_backticks_are_read_as_powershell_does() {
    for (argument, meant) in [
        (r"C:\Users\me\src\", r"C:\Users\me\src\"),
        (r#""C:\Program Files\x\""#, r"C:\Program Files\x\"),
        (r"\\host\share", r"\\host\share"),
        ("'it''s'", "it's"),
        (r#""say ""hi""""#, r#"say "hi""#),
        ("‘a b’", "a b"),
        ("“a b”", "a b"),
        ("my` dir", "my dir"),
        ("\"`$5\"", "$5"),
        ("'$5'", "$5"),
        ("a'b c'd", "ab cd"),
        ("a=~b#c", "a=~b#c"),
    ] {
        assert_eq!(in_powershell(argument).as_deref(), Some(meant), "{argument}");
    }
}

#[test]
fn an_argument_that_means_something_else_is_declined() {
    for argument in [
        r"a\ b", "'a'b", "'it’s'", "a\u{a0}b", "a,b", "@a", "–a", "$a", "\"$a\"", "a`tb", "'a`b'",
        "'[a]'", "'~'", "'a*'", "Env:", r"HKLM:\x", "D:x", "-Path a", "'a",
    ] {
        assert_eq!(in_powershell(argument), None, "{argument}");
    }
}

#[test]
fn cmd_has_no_single_quotes() {
    let in_cmd = |argument| directory(["cmd", "/c"], argument);
    assert_eq!([in_cmd(r#""a b\""#), in_cmd("'a b'")], [Some(r"a b\".into()), None]);
}

#[test]
#[ignore = "needs pwsh"]
fn a_detected_directory_is_what_powershell_delivers() {
    let longer = |starts: &[String]| -> Vec<String> {
        starts.iter().flat_map(|start| PIECES.map(|piece| format!("{start}{piece}"))).collect()
    };
    let pairs = longer(&longer(&[String::new()]));
    let wrapped = |pair: &String| {
        [pair.clone(), format!("a{pair}a"), format!("'{pair}'"), format!("\"{pair}\"")]
    };
    let detected: Vec<_> = (pairs.iter().flat_map(wrapped))
        .filter_map(|argument| Some((in_powershell(&argument)?, argument)))
        .collect();
    assert!(detected.len() > 1000, "{}", detected.len());

    // A stand-in with the parameter of `cd` prints what it is given.
    let scratch = tempfile::tempdir().unwrap();
    let lines: Vec<_> =
        detected.iter().map(|(_, argument)| format!("Show {argument} && Next")).collect();
    std::fs::write(scratch.path().join("lines"), lines.join("\n")).unwrap();
    let script = "function Show { [CmdletBinding()] param([string]$Path) \"<$Path>\" }; function Next {}
        [Console]::OutputEncoding = [Text.UTF8Encoding]::new($false)
        foreach ($line in Get-Content lines) { try { Invoke-Expression $line } catch { 'failed' } }";
    let mut pwsh = Command::new("pwsh");
    pwsh.args(["-NoProfile", "-Command", script]).current_dir(&scratch).env("HOME", scratch.path());
    pwsh.env("POWERSHELL_TELEMETRY_OPTOUT", "1").env("POWERSHELL_UPDATECHECK", "Off");
    let printed = String::from_utf8(pwsh.output().unwrap().stdout).unwrap();
    assert_eq!(printed.lines().count(), detected.len());
    let differs = |((ours, _), theirs): &(&(String, String), &str)| format!("<{ours}>") != *theirs;
    assert_eq!(detected.iter().zip(printed.lines()).filter(differs).collect::<Vec<_>>(), []);
}
