//! Text that an editor has not saved, checked as if it were in its file.

use std::io::Read;
use std::path::Path;

use crate::base::{Error, Result, paths};
use crate::check::{Comparison, Filter, Gate};
use crate::report::Report;
use crate::snapshot::{Found, MAX_FILE_BYTES, Snapshot, Workspace};

pub struct Unsaved<'a> {
    /// The file's name, as it was typed.
    name: &'a Path,
    bytes: Vec<u8>,
}

impl<'a> Unsaved<'a> {
    /// Stops one byte past the size limit, which is enough for the text to count as too large.
    pub fn read(name: &'a Path, input: impl Read) -> Result<Unsaved<'a>> {
        let mut bytes = Vec::new();
        let mut limited = input.take(MAX_FILE_BYTES as u64 + 1);
        limited.read_to_end(&mut bytes).map_err(|cause| Error::io("read", "standard input", cause))?;
        Ok(Unsaved { name, bytes })
    }

    /// The findings in this file alone. An editor sends any file, so one that no log holds is no failure.
    pub fn check(
        &self,
        workspace: &Workspace,
        mut gate: Gate,
        mut sides: Comparison,
        filter: Filter,
    ) -> Result<Report> {
        gate.options.allow_empty = true;
        let mut names = Vec::new();
        if let Ok(path) = workspace.path(self.name) {
            let real = real_path(&sides.after, &path)?;
            sides.after.put(&real, &self.bytes);
            names = vec![path, real];
        }
        let mut run = gate.run(&sides, workspace.git.as_ref())?;
        run.verdict.findings.retain(|finding| names.contains(&finding.place.path));
        run.verdict.allowed.retain(|finding| names.contains(&finding.place.path));
        let name = self.name.display();
        run.description += &if names.iter().any(|path| run.after.log_at(path).is_some()) {
            format!("; reporting only on the unsaved {name}")
        } else {
            format!("; the unsaved {name} is in no decision log")
        };
        Ok(Report::with_tried_repairs(&gate, &run, &Filter { paths: names, wants_edits: true, ..filter }))
    }
}

/// Where saving would put the text, once symlinks are followed.
fn real_path(snapshot: &Snapshot, path: &str) -> Result<String> {
    match snapshot.find(path) {
        Found::File(real) => return Ok(real),
        Found::Folder(_) => {
            return Err(Error::new(format!("`--stdin-filename` names {}, which is a folder", paths::display(path)))
                .help("name the file that the text would be saved in"));
        }
        Found::Outside | Found::Nothing => {}
    }
    let folder = paths::parent(path);
    Ok(match (snapshot.find(folder), paths::below(path, folder)) {
        (Found::Folder(real), Some(name)) => paths::join(&real, name),
        _ => path.to_owned(),
    })
}
