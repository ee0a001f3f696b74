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
mod engine;
mod finding;
#[cfg(fuzzing)]
pub mod fuzzing;
#[cfg(all(test, not(fuzzing)))]
mod fuzzing;
mod index;
mod log;
mod markup;
mod report;
mod rules;
mod side;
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
