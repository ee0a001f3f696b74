use std::process::ExitCode;

fn main() -> ExitCode {
    adrgate::run()
}
