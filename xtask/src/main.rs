//! Development tasks, run as `cargo xtask TASK`.

mod tools;

fn main() {}
