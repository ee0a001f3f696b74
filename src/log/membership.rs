//! How a log was found, which files belong to it, and what their names say. The side that is read and other branches both ask here.

use std::collections::BTreeSet;
use std::sync::Arc;

use crate::base::paths;
use crate::config::{Policy, Subfolders};
use crate::document::id::Written;
use crate::document::name::{self, Name};
use crate::document::vocabulary::folders;

/// A log, as far as it is known before any file is read.
#[derive(Clone, Copy)]
pub struct Membership<'a> {
    pub dir: &'a str,
    pub found_by: &'a FoundBy,
    pub policy: &'a Policy,
}

/// Why a document in a log's folder is not one of its records.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum LeftOut {
    Excluded,
    InSubfolder,
    NamedOtherwise,
    LeavesTheRepository,
    Alias,
    NotARecord,
    Attachment,
    Include,
    RepeatsNumbers,
}

impl LeftOut {
    pub const fn describe(self) -> &'static str {
        match self {
            LeftOut::Excluded => "`exclude` leaves it out",
            LeftOut::InSubfolder => "the profile skips subfolders",
            LeftOut::NamedOtherwise => "it is not named like the log's records",
            LeftOut::LeavesTheRepository => "it is a symlink that leaves the repository",
            LeftOut::Alias => "it is a symlink to another document, or to nothing",
            LeftOut::NotARecord => "it is not named like a record and does not read as one",
            LeftOut::Attachment => "it accompanies a record",
            LeftOut::Include => "it only includes another document",
            LeftOut::RepeatsNumbers => "its folder repeats the log's numbers, and it does not read as a record",
        }
    }
}

impl Membership<'_> {
    /// Whether any file of the repository is the log's concern.
    pub fn holds(&self, path: &str) -> bool {
        paths::is_within(path, self.dir) && self.reaches(path)
    }

    /// Whether a file below the log's folder is its concern at all. A log at the root has no say in vendored trees.
    pub fn reaches(&self, path: &str) -> bool {
        if self.dir.is_empty() && folders::is_in_foreign_folder(path) {
            return false;
        }
        let folder = paths::parent(path);
        if self.found_by.spans(folder) {
            return true;
        }
        if !name::is_front_page(path) {
            return false;
        }
        // Above the topics stands their index, except at the root, where the front page is the repository's.
        if folder == self.dir {
            return !folder.is_empty();
        }
        self.found_by.spans(paths::parent(folder)) && Name::of(path).follows_a_scheme()
    }

    /// Why a document within the log's reach is not even read.
    pub fn leaves_out(&self, path: &str) -> Option<LeftOut> {
        let within = paths::below(path, self.dir).unwrap_or(path);
        if self.policy.exclude.iter().any(|glob| glob.covers(within)) {
            return Some(LeftOut::Excluded);
        }
        if self.policy.subfolders == Subfolders::Skip && within.contains('/') {
            return Some(LeftOut::InSubfolder);
        }
        if self.goes_by_names() && !name::is_front_page(path) {
            let name = Name::of(path);
            if !name.says_record() && !name.is_draft() && !name.suggests_template() {
                return Some(LeftOut::NamedOtherwise);
            }
        }
        None
    }

    /// Whether the folder holds other things too, so that only a name like `ADR-7-…` makes a record.
    pub fn goes_by_names(&self) -> bool {
        *self.found_by == FoundBy::RecordNames
    }

    /// Whether the document stands for the subfolder around it, as `0007-slug/README.md` does.
    pub fn fronts_a_folder(&self, path: &str) -> bool {
        name::is_front_page(path) && paths::parent(path) != self.dir
    }

    /// The name that a document goes by. A declared pattern may say where the number is, in a name of no usual shape.
    pub fn name_of(&self, path: &str) -> Name {
        let name = if self.fronts_a_folder(path) { Name::of(path) } else { Name::read(paths::stem(path)) };
        self.as_declared(&name).unwrap_or(name)
    }

    fn as_declared(&self, name: &Name) -> Option<Name> {
        let policy = self.policy;
        let captures = policy.filename.iter().find_map(|pattern| pattern.captures(&name.stem, &policy.prefix))?;
        let digits = captures.number?;
        if name.number().is_some_and(|id| id.digits == digits) {
            return None;
        }
        let number = name.stem[digits.clone()].parse().ok()?;
        let id = Written { prefix: String::new(), number, suffix: String::new(), end: digits.end, digits };
        let slug_start = captures.text.map_or(name.stem.len(), |slug| slug.start);
        Some(Name::declared(&name.stem, id, slug_start))
    }

    /// Whether the name fits one of the patterns that the settings declare.
    pub fn declares(&self, name: &Name) -> bool {
        self.policy.filename.iter().any(|pattern| pattern.captures(&name.stem, &self.policy.prefix).is_some())
    }

    /// Whether the name makes a record even if it says "template". Where every document is a record, only the
    /// number zero is left for a template.
    pub fn rules_out_template(&self, name: &Name) -> bool {
        self.policy.warns_on_other_names() && name.number().is_some_and(|id| id.number != 0)
    }

    pub fn is_record_name(&self, name: &Name) -> bool {
        if self.goes_by_names() { name.says_record() } else { name.follows_a_scheme() || self.declares(name) }
    }
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum FoundBy {
    Flag,
    Settings,
    AdrDir,
    FolderName,
    /// By documents named like `ADR-7-…`, in a folder that may hold other things.
    RecordNames,
    /// By the name of the one file that it is kept in, and by the ids in its headings.
    FileName,
    /// By what the documents in these folders say. Whatever else lies below the log's folder is no part of it.
    Contents(Arc<BTreeSet<String>>),
}

impl FoundBy {
    pub fn contents<'a>(folders: impl IntoIterator<Item = &'a str>) -> FoundBy {
        FoundBy::Contents(Arc::new(folders.into_iter().map(str::to_owned).collect()))
    }

    pub fn describe(&self) -> &'static str {
        match self {
            FoundBy::Flag => "named by --log",
            FoundBy::Settings => "named in .adrgate.yml",
            FoundBy::AdrDir => "named by .adr-dir",
            FoundBy::FolderName => "found by its folder's name",
            FoundBy::RecordNames => "found by its records' names",
            FoundBy::FileName => "found by its name and its headings",
            FoundBy::Contents(_) => "found by what its records say",
        }
    }

    /// Whether someone said that it is a log, so that it is one even while it is empty.
    pub fn is_named(&self) -> bool {
        matches!(self, FoundBy::Flag | FoundBy::Settings | FoundBy::AdrDir)
    }

    pub fn is_by_contents(&self) -> bool {
        matches!(self, FoundBy::Contents(_))
    }

    /// Whether only its documents gave the log away, so that its folder may hold other things too.
    pub fn shares_its_folder(&self) -> bool {
        matches!(self, FoundBy::RecordNames | FoundBy::Contents(_))
    }

    /// Whether `folder`, which is the log's own or lies below it, is part of the log.
    pub fn spans(&self, folder: &str) -> bool {
        match self {
            FoundBy::Contents(folders) => folders.contains(folder),
            _ => true,
        }
    }
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Located {
    pub dir: String,
    pub found_by: FoundBy,
}

pub type LogWithPolicy = (Located, Arc<Policy>);

impl Located {
    pub fn membership<'a>(&'a self, policy: &'a Policy) -> Membership<'a> {
        Membership { dir: &self.dir, found_by: &self.found_by, policy }
    }

    /// Whether a document below its folder may be a record, as far as names tell before its settings are known.
    pub fn may_hold(&self, path: &str) -> bool {
        let name = Name::of(path);
        let is_front_page = name::is_front_page(path);
        if name.suggests_template() || is_front_page && paths::parent(path) == self.dir {
            return false;
        }
        let location = if is_front_page { paths::parent(path) } else { path };
        match self.found_by {
            FoundBy::RecordNames => name.says_record(),
            FoundBy::Contents(_) => name.follows_a_scheme() && self.spans(paths::parent(location)),
            _ => name.follows_a_scheme() || !name::may_be_index(path),
        }
    }

    /// Whether `folder` is part of the log.
    pub fn spans(&self, folder: &str) -> bool {
        paths::is_within(folder, &self.dir) && self.found_by.spans(folder)
    }
}
