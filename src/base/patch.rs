//! A change to files, complete in memory before anything is written.

use std::sync::Arc;

use similar::TextDiff;

use crate::base::Text;

/// In the order of writing: records, then other files, then indexes.
#[derive(Debug, Default)]
pub struct Patch {
    pub changes: Vec<Change>,
}

#[derive(Debug, Clone)]
pub struct Change {
    /// Where the file is now. `None` for a new one.
    pub from: Option<String>,
    pub to: String,
    /// The text as it was read, where it is edited.
    pub old: Option<Arc<Text>>,
    /// `None` for a file that only moves.
    pub new: Option<Arc<Text>>,
}

impl Change {
    pub fn moves(&self) -> bool {
        self.from.as_ref().is_some_and(|from| *from != self.to)
    }

    /// Such as "moved a.md to b.md".
    pub fn describe(&self) -> String {
        match &self.from {
            None => format!("created {}", self.to),
            Some(from) if self.moves() => format!("moved {from} to {}", self.to),
            Some(_) => format!("updated {}", self.to),
        }
    }
}

impl Patch {
    /// A unified diff, as `git apply` reads it.
    pub fn diff(&self) -> String {
        let mut out = String::new();
        for change in &self.changes {
            let from = change.from.as_ref().unwrap_or(&change.to);
            out.push_str(&format!("diff --git a/{from} b/{}\n", change.to));
            match &change.from {
                None => out.push_str("new file mode 100644\n"),
                Some(from) if change.moves() => out.push_str(&format!("rename from {from}\nrename to {}\n", change.to)),
                Some(_) => {}
            }
            let [old, new] = [&change.old, &change.new].map(|text| text.as_deref().map_or("", |text| text));
            let old_name = change.from.as_ref().map_or("/dev/null".to_owned(), |from| format!("a/{from}"));
            out.push_str(
                &TextDiff::from_lines(old, new)
                    .unified_diff()
                    .header(&old_name, &format!("b/{}", change.to))
                    .to_string(),
            );
        }
        out
    }
}
