//! The `mazejudge` command.

mod cli;

fn main() -> std::process::ExitCode {
    (cli::main() as u8).into()
}
