//! A diff-aware linter for architecture decision records.
//!
//! The command line is the interface; this library only exists to be its body.

mod base;
mod change;
mod check;
mod cli;
mod command;
mod config;
mod document;
mod edit;
mod finding;
#[cfg(fuzzing)]
pub mod fuzzing;
#[cfg(all(test, not(fuzzing)))]
mod fuzzing;
mod index;
mod integration;
mod load;
mod log;
mod markup;
mod numbering;
mod reference;
mod report;
mod rules;
mod search;
mod snapshot;
mod template;
#[cfg(test)]
mod testing;
mod write;
mod yaml;

/// Runs the command that the process's arguments name.
pub fn run() -> std::process::ExitCode {
    cli::run()
}
