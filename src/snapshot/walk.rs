//! Walks folders in parallel, and finds what git would: tracked files, and others that no rule ignores.
//!
//! gix has a walker, but it runs on one thread and only inside a repository.

use std::ffi::OsString;
use std::fs::{self, FileType};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use super::ignores::{self, Ignores, Rules};
use super::tracked::{FileRange, Tracked};
use super::{Kind, Unlisted};
use crate::base::paths;

#[derive(Default)]
pub struct Walked {
    pub tracked: Vec<Seen<usize>>,
    pub untracked: Vec<Seen<String>>,
    pub unlisted: Vec<Unlisted>,
}

/// A file on disk, known by its path or by its position among the tracked files.
pub struct Seen<Name> {
    pub name: Name,
    pub kind: Kind,
    /// The file's path on disk, if git spells that otherwise.
    pub odd_name: Option<PathBuf>,
}

struct Walk<'a> {
    ignores: &'a Ignores,
    tracked: &'a Tracked,
    walked: Mutex<Walked>,
}

struct WalkedFolder {
    /// The folder's path as git spells it.
    dir: String,
    on_disk: PathBuf,
    is_spelled_otherwise: bool,
    around: Rules,
    tracked: FileRange,
}

struct Child {
    name: OsString,
    kind: FileType,
}

/// What lies in or below `dir`, in no order.
pub fn below(root: &Path, dir: &str, ignores: &Ignores, tracked: &Tracked) -> Walked {
    let Ok(around) = ignores.around(dir) else { return Walked::default() };
    let on_disk = root.join(dir);
    let top =
        WalkedFolder { dir: dir.to_owned(), on_disk, is_spelled_otherwise: false, around, tracked: tracked.all() };
    let walk = Walk { ignores, tracked, walked: Mutex::default() };
    rayon::in_place_scope(|scope| walk.visit(&top, scope));
    walk.walked.into_inner().unwrap_or_else(PoisonError::into_inner)
}

impl Walk<'_> {
    fn visit<'s>(&'s self, folder: &WalkedFolder, scope: &rayon::Scope<'s>) {
        let mut found = Walked::default();
        match children(&folder.on_disk) {
            Ok(children) if is_another_repository(folder, &children) => {
                found.untracked.push(Seen { name: folder.dir.clone(), kind: Kind::Submodule, odd_name: None });
            }
            Ok(children) => self.sort_out(folder, &children, &mut found, scope),
            Err(cause) if is_absence(&cause) => {}
            Err(cause) => found.unlisted.push(Unlisted { dir: folder.dir.clone(), cause: cause.to_string() }),
        }
        let mut walked = self.walked.lock().unwrap_or_else(PoisonError::into_inner);
        walked.tracked.append(&mut found.tracked);
        walked.untracked.append(&mut found.untracked);
        walked.unlisted.append(&mut found.unlisted);
    }

    fn sort_out<'s>(&'s self, folder: &WalkedFolder, children: &[Child], found: &mut Walked, scope: &rayon::Scope<'s>) {
        let own = children.iter().find(|child| child.name == ignores::FILE && child.kind.is_file());
        let own = own.map(|child| folder.on_disk.join(&child.name));
        let rules = self.ignores.within(&folder.dir, &folder.around, own.as_deref());
        for child in children.iter().filter(|child| child.name != ".git") {
            if let Some(kind) = kind_of(child.kind) {
                self.note_file(folder, child, kind, &rules, found);
            } else if child.kind.is_dir()
                && let Some(inner) = self.enter(folder, child, &rules)
            {
                scope.spawn(move |scope| self.visit(&inner, scope));
            }
        }
    }

    fn note_file(&self, folder: &WalkedFolder, child: &Child, kind: Kind, rules: &Rules, found: &mut Walked) {
        let mut path = paths::join(&folder.dir, &child.name.to_string_lossy());
        let mut is_odd = folder.is_spelled_otherwise || child.name.to_str().is_none();
        let mut position = self.tracked.position(&path, &folder.tracked);
        if position.is_none()
            && let Some(spelling) = self.tracked.respell(&path)
        {
            position = self.tracked.position(&spelling, &self.tracked.all());
            path = spelling;
            is_odd = true;
        }
        let odd_name = is_odd.then(|| folder.on_disk.join(&child.name));
        if let Some(position) = position {
            found.tracked.push(Seen { name: position, kind, odd_name });
        } else if self.ignores.matching(rules, &path, false).is_none() {
            found.untracked.push(Seen { name: path, kind, odd_name });
        }
    }

    /// The subfolder, unless it is ignored or a submodule.
    fn enter(&self, folder: &WalkedFolder, child: &Child, rules: &Rules) -> Option<WalkedFolder> {
        let mut dir = paths::join(&folder.dir, &child.name.to_string_lossy());
        let mut is_spelled_otherwise = folder.is_spelled_otherwise || child.name.to_str().is_none();
        let mut tracked = self.tracked.below(&dir);
        if tracked.is_empty()
            && let Some(spelling) = self.tracked.respell(&dir)
        {
            tracked = self.tracked.below(&spelling);
            dir = spelling;
            is_spelled_otherwise = true;
        }
        let staged = self.tracked.position(&dir, &folder.tracked).map(|at| self.tracked.files[at].entry.kind);
        if staged == Some(Kind::Submodule) || self.ignores.matching(rules, &dir, true).is_some() {
            return None;
        }
        let on_disk = folder.on_disk.join(&child.name);
        Some(WalkedFolder { dir, on_disk, is_spelled_otherwise, around: rules.clone(), tracked })
    }
}

fn children(folder: &Path) -> io::Result<Vec<Child>> {
    let mut children = Vec::new();
    // With the `.` this also fails for a folder that shows its names but lets no one open them.
    for entry in fs::read_dir(folder.join("."))? {
        let entry = entry?;
        match entry.file_type() {
            Ok(kind) => children.push(Child { name: entry.file_name(), kind }),
            Err(cause) if is_absence(&cause) => {}
            Err(cause) => return Err(cause),
        }
    }
    Ok(children)
}

/// A folder that holds tracked files stays ours, even when someone starts a repository in it.
fn is_another_repository(folder: &WalkedFolder, children: &[Child]) -> bool {
    !folder.dir.is_empty() && folder.tracked.is_empty() && children.iter().any(|child| child.name == ".git")
}

/// Whether an error says that nothing is there, rather than that we may not look.
pub fn is_absence(error: &io::Error) -> bool {
    matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory | ErrorKind::InvalidFilename)
}

pub fn kind_of(kind: FileType) -> Option<Kind> {
    if kind.is_symlink() { Some(Kind::Symlink) } else { kind.is_file().then_some(Kind::File) }
}
