//! The programs that call adrgate: git's hooks and their managers, GitHub Actions, editors and coding agents.

pub mod agent;
pub mod commit_hook;
pub mod editor;
pub mod github;
pub mod install;
pub mod push;
pub mod sync;
