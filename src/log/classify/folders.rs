//! A folder named like a record is one record, unless it is a year or a topic that holds several.

use foldhash::HashSet;

use super::{Candidate, FileKind, records, records_mut};
use crate::base::{paths, words};
use crate::document::name::Name;
use crate::document::vocabulary::naming::MAIN_FILES;
use crate::log::LeftOut;

pub fn settle(candidates: &mut [Candidate], dir: &str) {
    let mut record_folders = settle_front_pages(candidates, dir);
    for file in candidates {
        let is_main_file = file.is_folder && file.is_record();
        if is_main_file || paths::parent(&file.path) == dir {
            continue;
        }
        if is_within_any(&file.path, &record_folders) {
            file.kind = FileKind::Other(LeftOut::Attachment);
        } else if let Some(name) = name_from_folder(file) {
            record_folders.insert(paths::parent(&file.path).to_owned());
            file.name = name;
            file.is_folder = true;
        }
    }
}

/// Decides which front pages are records, and returns their folders.
fn settle_front_pages(candidates: &mut [Candidate], dir: &str) -> HashSet<String> {
    let holding_records: HashSet<String> = records(candidates)
        .filter(|file| !file.is_folder && file.name.follows_a_scheme() && file.folder() != dir)
        .map(|file| file.folder().to_owned())
        .collect();
    let mut fronts: Vec<&mut Candidate> = records_mut(candidates).filter(|record| record.is_folder).collect();
    // `README.md` comes before `README.ja.md`.
    fronts.sort_by_key(|front| front.path.len());

    let mut record_folders = HashSet::default();
    for front in fronts {
        let folder = paths::parent(&front.page.path);
        if holding_records.contains(folder) && !front.document.reads_as_record() {
            front.kind = FileKind::Index;
        } else if is_within_any(&front.path, &record_folders) {
            front.kind = FileKind::Other(LeftOut::Attachment);
        } else {
            record_folders.insert(folder.to_owned());
        }
    }
    record_folders
}

fn is_within_any(path: &str, folders: &HashSet<String>) -> bool {
    paths::ancestors(path).any(|above| folders.contains(above))
}

/// `0007-slug/decision.md` goes by its folder's name.
fn name_from_folder(file: &Candidate) -> Option<Name> {
    if !file.is_record() || file.name.follows_a_scheme() {
        return None;
    }
    let name = Name::read(paths::file_name(paths::parent(&file.path)));
    let is_main_file = MAIN_FILES.contains(&words::fold(&file.name.stem).as_str());
    (is_main_file && name.follows_a_scheme() && !name.slug().is_empty()).then_some(name)
}
