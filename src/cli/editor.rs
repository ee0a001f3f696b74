//! The editor that `--edit` opens a record in.

use std::path::{Path, PathBuf};
use std::process::Command;

use crate::base::{Error, Result};
use crate::load::Side;
use crate::snapshot::Workspace;

/// As in git, the editor is a piece of shell, such as `code --wait`.
pub struct Editor(String);

impl Editor {
    pub fn find() -> Result<Editor> {
        let command = |name| std::env::var(name).ok().filter(|editor| !editor.trim().is_empty());
        command("VISUAL").or_else(|| command("EDITOR")).map(Editor).ok_or_else(|| {
            Error::new("`--edit` needs an editor, and EDITOR is not set").help("set it, or leave out `--edit`")
        })
    }

    pub fn open(&self, file: &Path) -> Result<()> {
        let Editor(editor) = self;
        // The shell reads the path from a variable, so nothing in it needs quoting.
        if shell(editor).env("ADRGATE_RECORD", file).status().is_ok_and(|status| status.success()) {
            return Ok(());
        }
        Err(Error::new(format!("the editor `{editor}` failed"))
            .help("the record is there all the same; open it by hand"))
    }
}

/// The file that holds the record at `address`, which for an entry is more than a path.
pub fn file_of(workspace: &Workspace, side: &Side, address: &str) -> PathBuf {
    workspace.root.join(side.record_at(address).map_or(address, |record| &record.path))
}

#[cfg(not(windows))]
fn shell(editor: &str) -> Command {
    let mut shell = Command::new("sh");
    shell.args(["-c", &format!("{editor} \"$ADRGATE_RECORD\"")]);
    shell
}

/// `cmd` does not understand the escapes that Rust puts into an ordinary argument.
#[cfg(windows)]
fn shell(editor: &str) -> Command {
    use std::os::windows::process::CommandExt;
    let mut shell = Command::new("cmd");
    shell.raw_arg(format!("/S /C \"{editor} \"%ADRGATE_RECORD%\"\""));
    shell
}
