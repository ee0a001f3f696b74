//! A diff-aware linter for architecture decision records.
//!
//! The command line is the interface; this library only exists to be its body.

mod check;
mod cli;
mod comparison;
mod config;
mod edit;
mod error;
mod finding;
#[cfg(fuzzing)]
pub mod fuzzing;
#[cfg(all(test, not(fuzzing)))]
mod fuzzing;
mod gate;
mod index;
mod log;
mod patch;
mod paths;
mod profile;
mod record;
mod repair;
mod report;
mod rules;
mod snapshot;
#[cfg(test)]
mod testing;
mod text;
mod write;
mod yaml;

/// Runs the command that the process's arguments name.
pub fn run() -> std::process::ExitCode {
    cli::run()
}
