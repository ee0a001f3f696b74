//! What a conversation has been told. It is kept in git's folder, a file for each conversation.

use std::path::PathBuf;
use std::time::Duration;

use foldhash::HashSet;

use crate::base::text::stable_hash;
use crate::snapshot::Workspace;
use crate::write;

/// A conversation that has been quiet for this long is forgotten.
const KEPT_FOR: Duration = Duration::from_secs(7 * 24 * 60 * 60);

pub struct Memory {
    /// Outside git there is no file, and nothing is remembered.
    file: Option<PathBuf>,
    told: HashSet<String>,
    unsaved: String,
}

impl Memory {
    pub fn open(workspace: &Workspace, conversation: &str) -> Memory {
        let file =
            workspace.git.as_ref().map(|git| git.own_dir().join("adrgate-agents").join(stable_hash(conversation)));
        let text = file.as_ref().and_then(|file| std::fs::read_to_string(file).ok()).unwrap_or_default();
        Memory { file, told: text.lines().map(str::to_owned).collect(), unsaved: String::new() }
    }

    pub fn has(&self, fact: &str) -> bool {
        self.told.contains(&stable_hash(fact))
    }

    pub fn add(&mut self, fact: &str) {
        self.unsaved += &(stable_hash(fact) + "\n");
    }

    pub fn forget(&self) {
        self.file.iter().for_each(|file| _ = write::remove(file));
    }

    /// Where saving fails, something is told twice, which is better than not at all.
    pub fn save(self) {
        let Some((file, folder)) = self.file.as_ref().and_then(|file| Some((file, file.parent()?))) else { return };
        if self.told.is_empty() {
            let is_old = |file: &PathBuf| {
                file.metadata()
                    .and_then(|it| it.modified())
                    .is_ok_and(|at| at.elapsed().is_ok_and(|age| age > KEPT_FOR))
            };
            let files = folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.path());
            files.filter(is_old).for_each(|file| _ = write::remove(&file));
        }
        if !self.unsaved.is_empty() {
            let _ = write::append(file, &self.unsaved);
        }
    }
}
