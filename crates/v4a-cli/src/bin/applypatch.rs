//! A drop-in for Codex's program of this name.

fn main() -> std::process::ExitCode {
    v4a_cli::drop_in(std::env::args_os().skip(1))
}
