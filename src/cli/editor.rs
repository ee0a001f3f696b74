//! The editor that `--edit` opens a record in.

use std::path::Path;
use std::process::Command;

use crate::base::{Error, Result};

/// As for git, it is a piece of shell, such as `code --wait`.
pub struct Editor(String);

impl Editor {
    pub fn find() -> Result<Editor> {
        let named = ["VISUAL", "EDITOR"]
            .into_iter()
            .find_map(|name| std::env::var(name).ok().filter(|editor| !editor.trim().is_empty()));
        named.map(Editor).ok_or_else(|| {
            Error::new("`--edit` needs an editor, and EDITOR is not set").help("set it, or leave out `--edit`")
        })
    }

    pub fn open(&self, file: &Path) -> Result<()> {
        let Editor(editor) = self;
        let status = if cfg!(windows) {
            Command::new("cmd").args(["/C", editor]).arg(file).status()
        } else {
            Command::new("sh").args(["-c", &format!("{editor} \"$0\"")]).arg(file).status()
        };
        if status.is_ok_and(|status| status.success()) {
            return Ok(());
        }
        Err(Error::new(format!("the editor `{editor}` failed"))
            .help("the record is there all the same; open it by hand"))
    }
}
