//! A change to files, complete in memory before anything is written.

use std::sync::Arc;

use similar::TextDiff;

use crate::base::{Text, paths};

/// The changes are in the order of writing: records, then other files, then indexes.
#[derive(Debug, Default)]
pub struct Patch {
    pub changes: Vec<FilePatch>,
}

#[derive(Debug, Clone)]
pub struct FilePatch {
    /// Where the file is now. `None` for a new one.
    pub from: Option<String>,
    pub to: String,
    /// The text as it was read, where it is edited.
    pub old: Option<Arc<Text>>,
    /// `None` for a file that only moves.
    pub new: Option<Arc<Text>>,
}

impl Patch {
    /// The patch as a unified diff that `git apply` reads.
    pub fn diff(&self) -> String {
        self.changes.iter().map(FilePatch::diff).collect()
    }
}

impl FilePatch {
    pub fn moves(&self) -> bool {
        self.from.as_ref().is_some_and(|from| *from != self.to)
    }

    /// Where the file is written, before it moves.
    pub fn source(&self) -> &str {
        self.from.as_ref().unwrap_or(&self.to)
    }

    pub fn folder(&self) -> &str {
        paths::parent(self.source())
    }

    /// The change in words, such as "moved a.md to b.md".
    pub fn describe(&self) -> String {
        match &self.from {
            None => format!("created {}", self.to),
            Some(from) if self.moves() => format!("moved {from} to {}", self.to),
            Some(_) => format!("updated {}", self.to),
        }
    }

    fn diff(&self) -> String {
        let (old_name, new_name) = (quoted(&format!("a/{}", self.source())), quoted(&format!("b/{}", self.to)));
        let mut out = format!("diff --git {old_name} {new_name}\n");
        if self.from.is_none() {
            out += "new file mode 100644\n";
        } else if self.moves() {
            out += &format!("rename from {}\nrename to {}\n", quoted(self.source()), quoted(&self.to));
        }
        // `similar` takes a lone CR for a line end and git does not, so the lines are split and ended here.
        let [old, new] = [&self.old, &self.new]
            .map(|text| text.as_deref().map_or("", |text| text).split_inclusive('\n').collect::<Vec<_>>());
        if old != new {
            out += &format!("--- {}\n+++ {new_name}\n", if self.from.is_none() { "/dev/null" } else { &old_name });
        }
        for hunk in TextDiff::from_slices(&old, &new).unified_diff().iter_hunks() {
            out += &format!("{}\n", hunk.header());
            for line in hunk.iter_changes() {
                let ending = if line.value().ends_with('\n') { "" } else { "\n\\ No newline at end of file\n" };
                out += &format!("{}{}{ending}", line.tag(), line.value());
            }
        }
        out
    }
}

/// A file's name, in C's quotes where git could not otherwise tell where it ends.
fn quoted(name: &str) -> String {
    if !name.contains(|c: char| c.is_ascii_control() || matches!(c, ' ' | '"' | '\\')) {
        return name.to_owned();
    }
    let mut out = String::from('"');
    for c in name.chars() {
        match c {
            '"' | '\\' => out.extend(['\\', c]),
            _ if c.is_ascii_control() => out += &format!("\\{:03o}", u32::from(c)),
            _ => out.push(c),
        }
    }
    out + "\""
}
