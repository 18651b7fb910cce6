//! Writing to stdout and stderr. A pipe gets the bytes as they are; a terminal gets no control
//! character from a file or a patch.

use std::ffi::OsString;
use std::fmt::Display;
use std::io::{self, IsTerminal, Write};
use std::process::ExitCode;

use v4a::printable;

pub(crate) fn write_stdout(bytes: &[u8]) -> io::Result<()> {
    let mut stdout = io::stdout().lock();
    if stdout.is_terminal() {
        stdout.write_all(printable(&String::from_utf8_lossy(bytes)).as_bytes())?;
    } else {
        stdout.write_all(bytes)?;
    }
    stdout.flush()
}

pub(crate) fn write_stderr(text: &str) {
    let mut stderr = io::stderr().lock();
    let text = if stderr.is_terminal() { printable(text) } else { text.into() };
    // There is nowhere left to report a failure to.
    let _ = stderr.write_all(text.as_bytes());
}

pub(crate) fn print(bytes: &[u8]) -> ExitCode {
    status(write_stdout(bytes))
}

/// A reader that has seen enough is no failure.
pub(crate) fn status(result: io::Result<()>) -> ExitCode {
    match result {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            fail(format_args!("v4a: {error}"))
        }
        _ => ExitCode::SUCCESS,
    }
}

pub(crate) fn fail(message: impl Display) -> ExitCode {
    write_stderr(&format!("{message}\n"));
    ExitCode::FAILURE
}

pub(crate) fn usage_error(message: impl Display) -> ExitCode {
    fail(message);
    ExitCode::from(2)
}

/// As [`clap::Parser::parse`], but an argument that an error quotes cannot act on a terminal.
pub fn parse_arguments<T: clap::Parser>() -> T {
    T::try_parse().unwrap_or_else(|error| {
        let harmless = |argument: OsString| printable(&argument.to_string_lossy()).into_owned();
        // clap's own colours are control characters too, so it gets harmless text to quote.
        match T::try_parse_from(std::env::args_os().map(harmless)) {
            Err(quoting) if quoting.kind() == error.kind() => quoting.exit(),
            _ => {
                write_stderr(&error.to_string());
                std::process::exit(error.exit_code())
            }
        }
    })
}

/// One line. It also escapes what JSON lets through but a terminal or a line reader would act on.
pub fn print_json(value: &impl serde::Serialize) -> io::Result<()> {
    let mut line = String::new();
    for c in serde_json::to_string(value)?.chars() {
        match c {
            '\u{7f}'..='\u{9f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => {
                line.push_str(&format!("\\u{:04x}", u32::from(c)));
            }
            _ => line.push(c),
        }
    }
    line.push('\n');
    let mut stdout = io::stdout().lock();
    stdout.write_all(line.as_bytes()).and_then(|()| stdout.flush())
}

pub(crate) fn print_diff(diff: &[u8]) -> io::Result<()> {
    let declines_colour = std::env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty());
    if declines_colour || !io::stdout().is_terminal() {
        return write_stdout(diff);
    }
    let mut stdout = io::BufWriter::new(io::stdout().lock());
    let mut in_header = false;
    for line in printable(&String::from_utf8_lossy(diff)).lines() {
        in_header = line.starts_with("diff --git ") || in_header && !line.starts_with("@@");
        let style = match line.as_bytes().first() {
            _ if in_header => "1",
            Some(b'@') => "36",
            Some(b'-') => "31",
            Some(b'+') => "32",
            _ => "0",
        };
        writeln!(stdout, "\x1b[{style}m{line}\x1b[0m")?;
    }
    stdout.flush()
}
