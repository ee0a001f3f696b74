//! Exit code 2, told to a person and to a program that asked for JSON.

use std::process::ExitCode;

use super::Terminal;
use crate::base::{Error, phrasing};
use crate::report;

pub fn could_not_run(error: &Error, terminal: &Terminal) -> ExitCode {
    terminal.error(error);
    tell_program(error, terminal)
}

/// Clap also ends this way for `--help` and `--version`, which are no failures.
pub fn not_parsed(error: &clap::Error) -> ExitCode {
    if !error.use_stderr() {
        error.exit();
    }
    let _ = error.print();
    let text = error.render().to_string();
    let (message, help) = text.split_once("\n\n").unwrap_or((&text, ""));
    let message = phrasing::one_line(message.strip_prefix("error: ").unwrap_or(message));
    tell_program(&Error::new(message).help(help.trim()), &Terminal::new(clap::ColorChoice::Never))
}

fn tell_program(error: &Error, terminal: &Terminal) -> ExitCode {
    // A second document would spoil the first for its reader.
    if asks_for_json() && !terminal.has_printed() {
        let _ = terminal.print_data(&report::json::failure(error));
    }
    ExitCode::from(2)
}

/// Reads the arguments as they were typed, since clap gives nothing back from a line that it refuses.
fn asks_for_json() -> bool {
    let arguments: Vec<_> = std::env::args_os().skip(1).take_while(|argument| argument != "--").collect();
    arguments.iter().any(|argument| argument == "--format=json")
        || arguments.windows(2).any(|pair| pair[0] == "--format" && pair[1] == "json")
}
