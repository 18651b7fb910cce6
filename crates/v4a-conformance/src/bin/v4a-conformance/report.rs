//! The results of a run, as JSON and as JUnit XML.

use anyhow::Result;
use quick_junit::{NonSuccessKind, Report, TestCase, TestCaseStatus, TestSuite};
use serde::Serialize;
use v4a_conformance::FailureKind;

#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Status {
    Passed,
    Failed,
    Skipped,
    /// It failed, and is listed as a known failure.
    KnownFailure,
    /// It is listed as a known failure, but passed or does not exist.
    Stale,
}

#[derive(Serialize)]
pub(crate) struct Record {
    pub(crate) name: String,
    pub(crate) rules: Vec<String>,
    pub(crate) status: Status,
    /// How it failed, if it did.
    pub(crate) kind: Option<FailureKind>,
    pub(crate) message: String,
}

pub(crate) fn json(suite: &str, records: &[Record]) -> Result<String> {
    let count = |status| records.iter().filter(|record| record.status == status).count();
    let report = serde_json::json!({
        "format": 1,
        "suite": suite,
        "counts": {
            "passed": count(Status::Passed),
            "failed": count(Status::Failed),
            "skipped": count(Status::Skipped),
            "known_failure": count(Status::KnownFailure),
            "stale": count(Status::Stale),
        },
        "cases": records,
    });
    Ok(serde_json::to_string_pretty(&report)? + "\n")
}

pub(crate) fn junit(suite: &str, records: &[Record]) -> Result<String> {
    let mut cases = TestSuite::new(suite);
    for record in records {
        let mut status = match record.status {
            Status::Passed => TestCaseStatus::success(),
            Status::Failed | Status::Stale => TestCaseStatus::non_success(NonSuccessKind::Failure),
            Status::Skipped | Status::KnownFailure => TestCaseStatus::skipped(),
        };
        status.set_description(record.message.as_str());
        let mut case = TestCase::new(record.name.escape_debug().to_string(), status);
        case.set_classname(suite);
        cases.add_test_case(case);
    }
    let mut report = Report::new("v4a-conformance");
    report.add_test_suite(cases);
    Ok(report.to_string()?)
}
