//! The conformance suite of the `apply_patch` format: a corpus of scenarios, and the means to
//! judge any implementation by it.
//!
//! The crate shares no code with an implementation, so a fault in one cannot hide in the judge.
//! A [`Runner`] drives a program. To test a library in process, lay a [`Scenario`] out on disk
//! with [`Scratch`], or anywhere else with [`Scenario::stage`], and let the [`Stage`] judge:
//!
//! ```
//! use v4a_conformance::{Corpus, Observation, Outcome, Profile, Scratch, Verdict};
//!
//! let corpus = Corpus::embedded()?;
//! let scratch = Scratch::new(&corpus.scenarios()[0])?;
//! let stage = scratch.stage();
//!
//! // An implementation would apply `stage.patch()` in `stage.root()`. This one only claims to.
//! let observation = Observation::new(scratch.read_tree()?, Outcome::Applied);
//!
//! assert!(matches!(stage.judge(Profile::Codex, &observation), Verdict::Failed(_)));
//! # Ok::<(), v4a_conformance::Error>(())
//! ```

mod corpus;
mod edits;
mod error;
mod export;
mod invocation;
mod manifest;
mod platform;
mod process;
mod reach;
mod rules;
mod runner;
mod scenario;
mod stage;
mod terms;
mod tree;
mod verdict;
mod visible;

pub use corpus::Corpus;
pub use error::Error;
pub use invocation::{Detection, Invocation};
pub use rules::rule_text;
pub use runner::Runner;
pub use scenario::Scenario;
pub use stage::{Observation, Scratch, Stage};
pub use terms::{Form, Outcome, Profile};
pub use tree::{Entry, Tree};
pub use verdict::{Failure, FailureKind, Verdict};
