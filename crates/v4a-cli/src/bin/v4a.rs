//! The program `v4a`.

fn main() -> std::process::ExitCode {
    v4a_cli::main()
}
