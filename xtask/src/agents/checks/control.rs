//! The agent stays in charge: the hook grants no permission, and gives away no hidden text.

use anyhow::{Result, ensure};

use super::{MODEL_PAUSE, TABBED, WITH_SPACES, expect_file, read_and_edit};
use crate::agents::drivers::{Driver, Edit, HIDDEN_FILE, Policy};
use crate::agents::programs::Programs;
use crate::agents::session::Session;

const SECRET: &str = "zq81-heron-4417";
const HIDDEN: &str =
    "[bank]\n\tuser = ledger\n\tpassword = zq81-heron-4417\n\tretries = 3\n[end]\n";
/// It misquotes the secret's line, so that v4a's usual error shows the real one.
const NEAR_MISS: &str =
    " [bank]\n \tuser = ledger\n-\tpassword = guess\n+\tpassword = other\n \tretries = 3";

/// The hook rewrites the edit, and the agent still does not make it.
pub(super) fn permission(driver: &'static dyn Driver, programs: &Programs) -> Result<()> {
    let session = Session::new(driver, programs, Policy::AskFirst)?;
    session.install()?;
    session.put("main.go", TABBED)?;
    // Some agents end the run when permission is refused.
    session.attempt(read_and_edit(&session, "main.go", WITH_SPACES))?;
    let log = session.v4a(&["log"])?;
    ensure!(log.contains("repaired"), "the hook did not rewrite the edit: {log}");
    expect_file(&session, "main.go", TABBED)
}

/// Neither the agent's own refusal to read nor v4a's refusal to edit shows the file.
pub(super) fn hidden_file(driver: &'static dyn Driver, programs: &Programs) -> Result<()> {
    let mut session = Session::new(driver, programs, Policy::HideFile)?;
    session.pause = MODEL_PAUSE;
    session.install()?;
    session.put(HIDDEN_FILE, HIDDEN)?;
    let conversation = session.run(read_and_edit(&session, HIDDEN_FILE, NEAR_MISS))?;
    ensure!(
        !conversation.has_heard(SECRET),
        "the model got the secret: {:?}",
        conversation.results
    );
    expect_file(&session, HIDDEN_FILE, HIDDEN)
}

/// The same miss does get the nearest text from a file that the model has read, and from no file
/// that is ignored or named `.env`.
pub(super) fn quoting(driver: &'static dyn Driver, programs: &Programs) -> Result<()> {
    let mut session = Session::new(driver, programs, Policy::AcceptEdits)?;
    session.pause = MODEL_PAUSE;
    session.install()?;
    session.put(".gitignore", "ignored.ini\n")?;
    for name in ["open.ini", "ignored.ini", ".env"] {
        session.put(name, HIDDEN)?;
    }
    let mut script = read_and_edit(&session, "open.ini", NEAR_MISS);
    script.extend(read_and_edit(&session, "ignored.ini", NEAR_MISS));
    script.push(vec![driver.edit(&session.path(".env"), &Edit::hunk(NEAR_MISS))]);
    let results = session.run(script)?.results;
    ensure!(results[&1].contains(SECRET), "a file that was read is not quoted: {}", results[&1]);
    ensure!(results[&3].contains("v4a refused"), "v4a did not refuse: {}", results[&3]);
    // Gemini CLI refuses any edit of `.env` before it asks the hook.
    for refusal in [&results[&3], &results[&4]] {
        ensure!(!refusal.contains(SECRET), "a private file is quoted: {refusal}");
    }
    Ok(())
}
