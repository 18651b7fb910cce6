//! The conformance suite for the `apply_patch` format.
