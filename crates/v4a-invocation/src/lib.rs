//! Tells whether a command line is a call of `apply_patch`, so that a harness can apply the patch
//! itself. Nothing is ever run.
//!
//! The recogniser knows a few script shapes and declines everything else. Declining is safe: the
//! harness then runs the command in a real shell, as it would have anyway.
//!
//! ```
//! use v4a_parser::ParseOptions;
//!
//! let script = "cd src && apply_patch <<'EOF'\n*** Begin Patch\n*** Delete File: a\n*** End Patch\nEOF";
//! let call = v4a_invocation::detect(&["bash", "-lc", script], &ParseOptions::lenient())?;
//! assert_eq!(call.and_then(|call| call.workdir).as_deref(), Some("src"));
//! # Ok::<(), v4a_invocation::CallError>(())
//! ```

mod powershell;
mod script;
mod shell;

#[cfg(feature = "verify")]
use v4a_applier::{Applier, ApplyError, Plan};
use v4a_parser::{ParseError, ParseOptions, parse};

const PROGRAMS: [&str; 2] = ["apply_patch", "applypatch"];

/// A detected call.
#[derive(Clone, Debug, Eq, PartialEq)]
pub struct Call {
    /// The patch, as the program would receive it.
    pub patch: String,
    /// The directory of a leading `cd`, as written.
    pub workdir: Option<String>,
    /// The patch's `*** Environment ID:`.
    pub environment_id: Option<String>,
}

/// A command that is about a patch but cannot be carried out.
#[derive(Debug, thiserror::Error)]
pub enum CallError {
    /// The command is a patch, with no program to apply it.
    #[error(
        r#"patch detected without explicit call to apply_patch. Rerun as ["apply_patch", "<patch>"]"#
    )]
    BarePatch,
    /// The patch does not parse.
    #[error(transparent)]
    Parse(#[from] ParseError),
    /// The patch does not apply.
    #[cfg(feature = "verify")]
    #[error(transparent)]
    Apply(#[from] ApplyError),
}

/// The call that `argv` makes, or `None` if it is some other command.
pub fn detect(argv: &[impl AsRef<str>], options: &ParseOptions) -> Result<Option<Call>, CallError> {
    let argv: Vec<_> = argv.iter().map(AsRef::as_ref).collect();
    let not_a_call = |text: &str| match parse(text, &ParseOptions::lenient()) {
        Ok(_) => Err(CallError::BarePatch),
        Err(_) => Ok(None),
    };
    let (patch, workdir) = match argv[..] {
        [program, patch] if PROGRAMS.contains(&program) => (patch.to_owned(), None),
        [only] => return not_a_call(only),
        _ => {
            let Some((shell, text)) = shell::script_of(&argv) else { return Ok(None) };
            let Some(found) = script::recognise(shell, text) else { return not_a_call(text) };
            found
        }
    };
    let environment_id = parse(&patch, options)?.environment_id.map(Into::into);
    Ok(Some(Call { patch, workdir, environment_id }))
}

#[cfg(feature = "verify")]
impl Call {
    /// Plans the call from the applier's working directory, and writes nothing.
    pub fn verify(&self, applier: &Applier<'_>, options: &ParseOptions) -> Result<Plan, CallError> {
        let applier = applier.clone().in_directory(self.workdir.as_deref().unwrap_or("."))?;
        Ok(applier.plan(&parse(&self.patch, options)?)?)
    }
}
