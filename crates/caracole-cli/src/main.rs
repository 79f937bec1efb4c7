use std::process::ExitCode;

fn main() -> ExitCode {
    ExitCode::from(caracole_cli::run(std::env::args_os()))
}
