//! With v4a installed, hard edits give the right file, but for the differences in the manual.

use anyhow::{Result, bail, ensure};

use super::{MODEL_PAUSE, REPAIRED, TABBED, WITH_SPACES, expect_file};
use crate::agents::drivers::{Driver, Edit, Policy};
use crate::agents::programs::Programs;
use crate::agents::session::Session;

struct Case {
    name: &'static str,
    before: &'static [u8],
    edit: Edit,
    after: &'static [u8],
    /// What certain agents leave instead. A name with `+patches` is that way to edit alone.
    differences: Vec<(&'static str, &'static [u8])>,
}

impl Case {
    fn new(name: &'static str, before: &'static [u8], edit: Edit, after: &'static [u8]) -> Self {
        Self { name, before, edit, after, differences: Vec::new() }
    }

    /// No agent may change the file.
    fn refused(name: &'static str, before: &'static [u8], edit: Edit) -> Self {
        Self::new(name, before, edit, before)
    }

    fn but(mut self, agents: &[&'static str], leave: &'static [u8]) -> Self {
        self.differences.extend(agents.iter().map(|agent| (*agent, leave)));
        self
    }

    fn refused_by(self, agents: &[&'static str]) -> Self {
        let before = self.before;
        self.but(agents, before)
    }

    fn expected_of(&self, driver: &dyn Driver) -> &'static [u8] {
        let agent = driver.about().agent;
        let way = format!("{agent}+{}", driver.variant().unwrap_or_default());
        let difference = self.differences.iter().find(|(name, _)| *name == agent || *name == way);
        difference.map_or(self.after, |(_, left)| left)
    }
}

fn cases() -> Vec<Case> {
    let hunk = Edit::hunk;
    let write = |content: &str| Edit::Write(content.to_owned());
    let all_but_pi = ["claude", "codex", "copilot", "gemini", "opencode"];
    vec![
        Case::new("plain", b"a = 1\nb = 2\n", hunk("-b = 2\n+b = 3"), b"a = 1\nb = 3\n"),
        Case::new("tabs", TABBED.as_bytes(), hunk(WITH_SPACES), REPAIRED.as_bytes()),
        Case::new("dollars", b"cost\n", hunk("-cost\n+$& $$ $1"), b"$& $$ $1\n"),
        Case::new("crlf", b"one\r\ntwo\r\n", hunk(" one\n+half\n two"), b"one\r\nhalf\r\ntwo\r\n"),
        Case::new(
            "crlf_and_tabs",
            b"if a {\r\n\tgo()\r\n\tstop()\r\n}\r\n",
            hunk("     go()\n+    wait()\n     stop()"),
            b"if a {\r\n\tgo()\r\n\twait()\r\n\tstop()\r\n}\r\n",
        ),
        Case::new("mixed", b"one\ntwo\nsix\r\n", hunk("-one\n-two\n+1\n+2"), b"1\n2\nsix\r\n")
            .but(&["gemini"], b"1\r\n2\r\nsix\r\n")
            .but(&["opencode+"], b"1\r\n2\nsix\r\n")
            .but(&["copilot+patches"], b"1\n2\nsix\n"),
        Case::new("bom", b"\xef\xbb\xbfone\ntwo\n", hunk("-one\n+1"), b"\xef\xbb\xbf1\ntwo\n"),
        Case::new("no_final_newline", b"one\ntwo", hunk("-one\n+1"), b"1\ntwo")
            .but(&["codex", "opencode+patches"], b"1\ntwo\n"),
        Case::new("final_blank_line", b"one\ntwo\n\n", hunk("-one\n+1"), b"1\ntwo\n\n")
            .but(&["copilot+patches", "opencode+patches"], b"1\ntwo\n"),
        Case::new("latin1", b"# na\xefve\nn = 1\n", hunk("-n = 1\n+n = 2"), b"# na\xefve\nn = 2\n")
            .refused_by(&all_but_pi),
        Case::new("utf16", b"\xff\xfea\0\n\0b\0\n\0", hunk("-b\n+c"), b"\xff\xfea\0\n\0c\0\n\0")
            .refused_by(&all_but_pi[1..]),
        Case::new(
            "curly_quotes",
            "Don\u{2019}t stop.\nStep 1\n".as_bytes(),
            hunk(" Don't stop.\n-Step 1\n+Step 2"),
            "Don\u{2019}t stop.\nStep 2\n".as_bytes(),
        ),
        Case::new("rewrite_crlf", b"one\r\ntwo\r\n", write("one\nsix\n"), b"one\r\nsix\r\n")
            .refused_by(&["copilot"]),
        Case::refused("twins", b"[x]\non = 1\n[y]\non = 1\n", hunk("-on = 1\n+on = 0")),
        Case::refused(
            "stale",
            b"def wait():\n    seconds = 600\n    sleep(seconds)\n",
            hunk(" def wait():\n-    seconds = 500\n+    seconds = 5\n     sleep(seconds)"),
        ),
        Case::refused("sent_twice", b"use a;\nuse b;\n\nrun();\n", hunk(" use a;\n+use b;")),
        Case::refused(
            "placeholder",
            b"function one() {\n  return 1;\n}\n\n\
              function two() {\n  return 2;\n}\n\n\
              function six() {\n  return 6;\n}\n",
            write("function one() {\n  return +1;\n}\n\n// ... rest of the file unchanged ...\n"),
        ),
    ]
}

pub(super) fn hard_edits(driver: &'static dyn Driver, programs: &Programs) -> Result<()> {
    let mut session = Session::new(driver, programs, Policy::AcceptEdits)?;
    session.install()?;
    let cases = cases();
    let mut script = Vec::new();
    for case in &cases {
        session.put(case.name, case.before)?;
        let path = session.path(case.name);
        if driver.about().must_read_first {
            script.push(vec![driver.read(&path)]);
        }
        script.push(vec![driver.edit(&path, &case.edit)]);
    }
    session.run(script)?;
    let check = |case: &Case| expect_file(&session, case.name, case.expected_of(driver)).err();
    let failures: Vec<_> = cases.iter().filter_map(check).map(|error| error.to_string()).collect();
    if !failures.is_empty() {
        bail!("\n  {}", failures.join("\n  "));
    }
    session.pause = MODEL_PAUSE;
    patch_operations(&session)
}

/// A move with a slip, a plain move, Delete then Add, and a plain Delete.
fn patch_operations(session: &Session) -> Result<()> {
    // Codex rejects a move without a hunk before it asks the hook. The manual says so.
    let idle_hunk = if session.driver.about().agent == "codex" { "@@\n old\n" } else { "" };
    let patch = format!(
        "*** Begin Patch\n\
         *** Update File: a.go\n*** Move to: {}\n@@\n{WITH_SPACES}\n\
         *** Update File: c.txt\n*** Move to: d.txt\n{idle_hunk}\
         *** Delete File: e.txt\n*** Add File: e.txt\n+new\n\
         *** Delete File: f.txt\n\
         *** End Patch",
        session.path("moved/b.go")
    );
    let Some(call) = session.driver.patch(&patch) else { return Ok(()) };
    session.put("a.go", TABBED)?;
    for name in ["c.txt", "e.txt", "f.txt"] {
        session.put(name, "old\n")?;
    }
    let reads =
        ["a.go", "c.txt", "e.txt", "f.txt"].map(|it| session.driver.read(&session.path(it)));
    let results = session.run(vec![reads.into(), vec![call]])?.results;
    expect_file(session, "moved/b.go", REPAIRED).map_err(|it| it.context(results[&4].clone()))?;
    expect_file(session, "d.txt", "old\n")?;
    expect_file(session, "e.txt", "new\n")?;
    let remains = ["a.go", "c.txt", "f.txt"].iter().any(|name| session.get(name).is_some());
    ensure!(!remains, "a file that was moved or deleted is still there");
    Ok(())
}

/// An agent may ask the hook about all the calls of a turn before it runs any. The rewritten form
/// of one must not undo another, and one may build on another.
pub(super) fn edits_in_one_turn(driver: &'static dyn Driver, programs: &Programs) -> Result<()> {
    let session = Session::new(driver, programs, Policy::AcceptEdits)?;
    session.install()?;
    let gap = "\n// 1\n// 2\n// 3\n// 4\n";
    session.put("main.go", format!("package one\n{gap}{TABBED}"))?;
    let path = session.path("main.go");
    let hunks = ["-package one\n+package two", WITH_SPACES, "-package two\n+package six"];
    let edits = hunks.map(|hunk| driver.edit(&path, &Edit::hunk(hunk)));
    let results = session.run(vec![vec![driver.read(&path)], edits.into()])?.results;
    // Copilot CLI gives the hook no way to wait, so the third is refused. The manual says so.
    let name = if driver.about().agent == "copilot" { "two" } else { "six" };
    expect_file(&session, "main.go", format!("package {name}\n{gap}{REPAIRED}"))
        .map_err(|error| error.context(format!("{results:?}")))
}
