//! What a conversation has been told. It is kept in git's folder, a file for each conversation.

use std::collections::BTreeSet;
use std::io;
use std::path::PathBuf;
use std::time::{Duration, SystemTime};

use crate::base::text::stable_hash;
use crate::snapshot::Workspace;
use crate::write;

/// A conversation that has been quiet for this long is forgotten.
const KEPT_FOR: Duration = Duration::from_secs(7 * 24 * 60 * 60);

/// The kinds of fact. Each is stored as its letter and a hash.
#[derive(Clone, Copy)]
#[repr(u8)]
pub enum Fact {
    /// A record, a title or the overview that was told.
    Told = b't',
    /// A finding that was told after an edit.
    Reported = b'r',
    /// An error that the agent was sent back for.
    SentBack = b's',
    /// A finding that was there before the agent did anything.
    Inherited = b'i',
}

pub struct Memory {
    /// Outside git there is no file, and nothing is remembered.
    file: Option<PathBuf>,
    saved: BTreeSet<String>,
    lines: BTreeSet<String>,
}

fn line(kind: Fact, fact: &str) -> String {
    format!("{}{}", char::from(kind as u8), stable_hash(fact))
}

impl Memory {
    pub fn open(workspace: &Workspace, conversation: &str) -> Memory {
        let file =
            workspace.git.as_ref().map(|git| git.own_dir().join("adrgate-agents").join(stable_hash(conversation)));
        let text = file.as_ref().and_then(|file| std::fs::read_to_string(file).ok()).unwrap_or_default();
        let saved: BTreeSet<String> = text.lines().map(str::to_owned).collect();
        Memory { file, lines: saved.clone(), saved }
    }

    pub fn is_empty(&self) -> bool {
        self.lines.is_empty()
    }

    pub fn has(&self, kind: Fact, fact: &str) -> bool {
        self.lines.contains(&line(kind, fact))
    }

    /// Returns whether the fact is new.
    pub fn add(&mut self, kind: Fact, fact: &str) -> bool {
        self.lines.insert(line(kind, fact))
    }

    /// Forgets the facts of this kind, except for `kept`.
    pub fn keep_only(&mut self, kind: Fact, kept: &[String]) {
        let kept: BTreeSet<String> = kept.iter().map(|fact| line(kind, fact)).collect();
        self.lines.retain(|known| !known.starts_with(char::from(kind as u8)) || kept.contains(known));
    }

    /// Whether anything was last forgotten longer ago than `age`. Forgetting makes the file anew.
    pub fn is_older_than(&self, age: Duration) -> bool {
        self.file.as_ref().is_some_and(|file| is_past(file.metadata().and_then(|it| it.created()), age))
    }

    /// Where saving fails, something is told twice, which is better than not at all.
    pub fn save(self) {
        let Some((file, folder)) = self.file.as_ref().and_then(|file| Some((file, file.parent()?))) else { return };
        if self.saved.is_empty() {
            let is_old = |file: &PathBuf| is_past(file.metadata().and_then(|it| it.modified()), KEPT_FOR);
            let files = folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.path());
            files.filter(is_old).for_each(|file| _ = write::remove(&file));
        }
        // Hooks may run side by side, so lines are only added unless one must go.
        let is_rewritten = !self.saved.is_subset(&self.lines) && write::remove(file).is_ok();
        let new = self.lines.iter().filter(|line| is_rewritten || !self.saved.contains(*line));
        let text: String = new.flat_map(|line| [line, "\n"]).collect();
        if !text.is_empty() {
            let _ = write::append(file, &text);
        }
    }
}

fn is_past(time: io::Result<SystemTime>, age: Duration) -> bool {
    time.is_ok_and(|time| time.elapsed().is_ok_and(|elapsed| elapsed > age))
}
