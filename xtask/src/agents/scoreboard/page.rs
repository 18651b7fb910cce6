//! Writes the scoreboard's tables, its list of wrong files and its picture into the manual.

use std::fs;

use anyhow::{Context, Result};

use super::cases::Case;
use super::grade::Grade;
use super::kinds::KINDS;
use super::picture;
use super::tally::{self, Tally};
use crate::tools;

const PAGE: &str = "agent-scoreboard.md";
const CASES_PAGE: &str = "agent-scoreboard-cases.md";
const PICTURE: &str = "agent-scoreboard.svg";

pub(super) fn rewrite(tally: &Tally<'_>, cases: &[Case]) -> Result<()> {
    let docs = tools::workspace_root().join("docs");
    let mut page = fs::read_to_string(docs.join(PAGE))?;
    let sections = [
        ("summary", summary(tally)),
        ("kinds", kinds()),
        ("alone", by_kind(tally, false)),
        ("with v4a", by_kind(tally, true)),
        ("failures", failures_with_v4a(tally)),
    ];
    for (name, table) in sections {
        page =
            with_section(&page, name, &table).with_context(|| format!("{PAGE} lacks {name:?}"))?;
    }
    fs::write(docs.join(PAGE), page)?;
    fs::write(docs.join(CASES_PAGE), wrong_files(tally, cases))?;
    fs::write(docs.join(PICTURE), picture::draw(tally, cases.len()))?;
    println!("Rewrote docs/{PAGE}, docs/{CASES_PAGE} and docs/{PICTURE}.");
    Ok(())
}

/// Replaces the text between the comments `<!-- NAME -->` and `<!-- end -->`.
fn with_section(page: &str, name: &str, content: &str) -> Option<String> {
    let opening = format!("<!-- {name} -->\n");
    let (above, rest) = page.split_once(&opening)?;
    let below = &rest[rest.find("<!-- end -->")?..];
    Some(format!("{above}{opening}{content}{below}"))
}

fn row(cells: impl IntoIterator<Item = impl Into<String>>) -> String {
    format!("| {} |\n", cells.into_iter().map(Into::into).collect::<Vec<String>>().join(" | "))
}

pub(super) fn summary(tally: &Tally<'_>) -> String {
    let mut table = row(["Agent", ""].into_iter().chain(Grade::ALL.map(Grade::title)));
    table += "|---|---|--:|--:|--:|--:|\n";
    for agent in &tally.agents {
        for with_v4a in [false, true] {
            let names =
                [format!("{} {}", agent.title, agent.version), tally::mode(with_v4a).to_owned()];
            let counts = tally.counts(agent, with_v4a, None).map(|count| count.to_string());
            table += &row(names.into_iter().chain(counts));
        }
    }
    table
}

fn kinds() -> String {
    let mut table = "| Kind | Cases | What is awkward |\n|---|--:|---|\n".to_owned();
    for kind in &KINDS {
        table += &row([kind.name, &kind.count.to_string(), kind.description]);
    }
    table
}

fn by_kind(tally: &Tally<'_>, with_v4a: bool) -> String {
    let mut table = row(["Kind"].into_iter().chain(tally.agents.iter().map(|agent| agent.title)));
    table += &format!("|---|{}\n", "---|".repeat(tally.agents.len()));
    for kind in &KINDS {
        let counts =
            tally.agents.iter().map(|agent| tally.counts(agent, with_v4a, Some(kind.name)));
        let cells = counts.map(|counts| cell(counts, kind.name));
        table += &row([kind.name.to_owned()].into_iter().chain(cells));
    }
    table
}

/// The counts that are not zero. Those of wrong files link to their cases.
fn cell(counts: [usize; 4], kind: &str) -> String {
    let describe = |(grade, count): (Grade, usize)| match grade {
        Grade::Right => format!("{count} right"),
        Grade::Refused => format!("{count} refused"),
        Grade::Reformatted => format!("[{count} format]({CASES_PAGE}#{kind})"),
        Grade::Damaged => format!("[**{count} damaged**]({CASES_PAGE}#{kind})"),
    };
    let parts = Grade::ALL.into_iter().zip(counts).filter(|(_, count)| *count > 0).map(describe);
    parts.collect::<Vec<_>>().join(", ")
}

fn failures_with_v4a(tally: &Tally<'_>) -> String {
    let mut rows = String::new();
    for agent in &tally.agents {
        for grade in [Grade::Damaged, Grade::Reformatted] {
            let outcomes = tally.outcomes.iter().filter(|it| it.with_v4a && it.grade == grade);
            let names = outcomes.filter(|it| it.agent.agent == agent.agent).map(|it| &it.case.name);
            let links: Vec<_> =
                names.map(|name| format!("[{name}]({CASES_PAGE}#{name})")).collect();
            if !links.is_empty() {
                rows += &row([agent.title, grade.title(), &links.join(", ")]);
            }
        }
    }
    if rows.is_empty() {
        return "No file was wrong.\n".to_owned();
    }
    format!("| Agent | Result | Cases |\n|---|---|---|\n{rows}")
}

fn wrong_files(tally: &Tally<'_>, cases: &[Case]) -> String {
    let mut page = format!(
        "# The scoreboard's wrong files\n\n\
         `cargo xtask agents` writes this page. It lists each case of the [scoreboard]({PAGE}) in\n\
         which an agent left a wrong file. A command runs that case again, alone and with v4a. It shows\n\
         the call, the agent's reply, and how the file differs from the right one.\n"
    );
    let mut last_kind = "";
    for case in cases {
        let mut rows = String::new();
        for outcome in
            tally.outcomes.iter().filter(|it| it.case.name == case.name && it.grade.is_wrong())
        {
            let command = format!(
                "`cargo xtask agents --agent {} --case {}`",
                outcome.agent.agent, case.name
            );
            rows += &row([
                &tally::label(outcome.agent, outcome.with_v4a),
                outcome.grade.title(),
                &command,
            ]);
        }
        if rows.is_empty() {
            continue;
        }
        if last_kind != case.kind.name {
            last_kind = case.kind.name;
            page += &format!("\n## {last_kind}\n\n{}.\n", case.kind.description);
        }
        page += &format!("\n### {}\n\nFrom `{}`.\n\n", case.name, case.source);
        page += &format!("| Agent | Result | Command |\n|---|---|---|\n{rows}");
    }
    page
}
