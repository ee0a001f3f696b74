//! The list of records to normalize. Lines are only ever added or ticked.
//!
//! It is adrgate's own file, and has this one format whatever the records are written in.

use std::sync::Arc;

use foldhash::HashMap;

use crate::base::{Result, Text};
use crate::command::Draft;

pub const PATH: &str = "docs/reference/adr-checklist.md";
const OPENING: &str = "# ADR checklist\n\n`adrgate normalize` ticks each record that it restructures, and never touches a ticked one.\n\n";

pub struct Checklist {
    old: Option<Arc<Text>>,
    /// The file's lines, with their endings.
    lines: Vec<String>,
    /// For each record's path, its line and where the mark stands in it.
    entries: HashMap<String, (usize, usize)>,
}

impl Checklist {
    pub fn read(draft: &Draft) -> Result<Checklist> {
        let old = draft.text(PATH)?;
        let lines: Vec<String> =
            old.as_deref().map_or(OPENING, |old| old).split_inclusive('\n').map(str::to_owned).collect();
        let mut entries = HashMap::default();
        for (at, line) in lines.iter().enumerate() {
            let item = crate::base::text::without_bom(line).trim_start_matches([' ', '-', '*', '+']);
            let rest = ["[ ]", "[x]", "[X]"].iter().find_map(|mark| item.strip_prefix(mark)).unwrap_or("");
            let mark = line.len() - item.len() + 1;
            // Titles and paths may both hold brackets, and a person may have added a remark.
            for (open, _) in rest.match_indices('(') {
                for (close, _) in rest[open..].match_indices(')') {
                    entries.insert(rest[open + 1..open + close].to_owned(), (at, mark));
                }
            }
        }
        Ok(Checklist { old, lines, entries })
    }

    /// Appends the record unless it is listed. Returns whether it is ticked.
    pub fn enter(&mut self, entry: &str, path: &str) -> bool {
        if let Some(&(line, mark)) = self.entries.get(path) {
            return !self.lines[line][mark..].starts_with(' ');
        }
        let newline = self.old.as_ref().map_or("\n", |old| old.newline());
        if let Some(last) = self.lines.last_mut()
            && !last.ends_with('\n')
        {
            last.push_str(newline);
        }
        self.entries.insert(path.to_owned(), (self.lines.len(), "- [".len()));
        self.lines.push(format!("- [ ] {entry} ({path}){newline}"));
        false
    }

    pub fn tick(&mut self, paths: &[String]) {
        for &(line, mark) in paths.iter().filter_map(|path| self.entries.get(path)) {
            self.lines[line].replace_range(mark..=mark, "x");
        }
    }

    pub fn write(&self, draft: &mut Draft) {
        if !self.entries.is_empty() {
            draft.write(PATH, self.old.as_ref(), self.lines.concat());
        }
    }
}
