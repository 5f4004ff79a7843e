//! The `dualchess` program.

fn main() -> std::process::ExitCode {
    dualchess::cli::main()
}
