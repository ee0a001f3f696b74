//! New text on its way into the work tree: synced, owned as the file that it replaces, and hidden from git.

use std::fs::{self, File, Metadata};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

/// A scratch folder stands beside each file that is written, since a rename is atomic only within a file system.
const FOLDER: &str = ".adrgate-tmp";

/// Makes the scratch folder in `folder`, and `folder` too if need be.
pub fn open(folder: &Path) -> io::Result<()> {
    create_folders(folder)?;
    clear(folder);
    let scratch = folder.join(FOLDER);
    fs::create_dir(&scratch)?;
    // So that `git add -A` stages nothing of a run that was killed, the folder ignores itself. Its rule is written
    // under the one name that git never lists, since it hides nothing while it is still empty.
    fs::write(scratch.join(".git"), "*\n")?;
    fs::rename(scratch.join(".git"), scratch.join(".gitignore"))
}

/// Removes the scratch folder in `folder`. What cannot be removed does no harm, and the next run tries again.
pub fn clear(folder: &Path) {
    let _ = fs::remove_dir_all(folder.join(FOLDER));
}

/// Writes what is to become `file`, whose folder is [`open`]. `number` tells it from the others there.
pub fn stage(file: &Path, number: usize, text: &str) -> io::Result<PathBuf> {
    let folder = file.parent().unwrap_or(Path::new("."));
    let path = folder.join(FOLDER).join(number.to_string());
    let mut staged = File::create_new(&path)?;
    match fs::metadata(file) {
        Ok(old) => {
            take_owner(&path, &old);
            staged.set_permissions(old.permissions())?;
        }
        Err(_) => leave_to_owner_of(&path, folder),
    }
    staged.write_all(text.as_bytes())?;
    staged.sync_data()?;
    Ok(path)
}

pub fn create_folders(folder: &Path) -> io::Result<()> {
    let missing: Vec<&Path> = folder.ancestors().take_while(|above| !above.exists()).collect();
    for new in missing.into_iter().rev() {
        match fs::create_dir(new) {
            Err(cause) if cause.kind() != ErrorKind::AlreadyExists => return Err(cause),
            _ => leave_to_owner_of(new, new.parent().unwrap_or(new)),
        }
    }
    Ok(())
}

/// Only root can give a file away. Anyone else keeps at least its group, where they are in it.
#[cfg(unix)]
fn take_owner(path: &Path, model: &Metadata) {
    use std::os::unix::fs::{MetadataExt, lchown};
    let _ = lchown(path, Some(model.uid()), Some(model.gid())).or_else(|_| lchown(path, None, Some(model.gid())));
}

#[cfg(not(unix))]
fn take_owner(_: &Path, _: &Metadata) {}

/// What root makes in someone's folder, as in a container, must stay theirs to edit.
#[cfg(unix)]
pub fn leave_to_owner_of(path: &Path, folder: &Path) {
    let is_roots = fs::symlink_metadata(path).is_ok_and(|made| std::os::unix::fs::MetadataExt::uid(&made) == 0);
    if is_roots && let Ok(folder) = fs::metadata(folder) {
        take_owner(path, &folder);
    }
}

#[cfg(not(unix))]
pub fn leave_to_owner_of(_: &Path, _: &Path) {}
